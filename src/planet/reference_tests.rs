//! Keeps `docs/modifiers.md` in step with the code.

#[path = "../../tests/examples/mod.rs"]
mod examples;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use examples::{PATH, REFERENCE, planet_around, sections, xml_blocks};

use super::modifiers::Kind;
use super::{LoadOptions, formula, read_bodies};
use crate::document::Document;

/// One attribute in a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Row {
    section: &'static str,
    /// `*` is any child.
    element: &'static str,
    attribute: &'static str,
    default: Option<&'static str>,
}

impl Row {
    fn is_of(&self, element: &str) -> bool {
        self.element == element || (self.element == "*" && element != "Modifier")
    }
}

fn quoted(text: &'static str) -> Vec<&'static str> {
    text.split('`').skip(1).step_by(2).collect()
}

/// A type's own section, those whose attributes it takes, and that of every modifier.
fn sections_of(name: &str) -> Vec<(&'static str, &'static str)> {
    let (_, own) = sections().find(|(heading, _)| *heading == name).unwrap();
    let links = own.lines().find(|line| line.starts_with("It also takes")).unwrap_or_default();
    let is_linked = |heading: &str| {
        links
            .contains(&format!("(#{})", heading.to_lowercase().replace(' ', "-").replace('\'', "")))
    };
    sections()
        .filter(|(heading, _)| [name, "Every modifier"].contains(heading) || is_linked(heading))
        .collect()
}

fn rows(section: &'static str, text: &'static str) -> Vec<Row> {
    let table = text.lines().skip_while(|line| !line.starts_with("| attribute")).skip(2);
    let row = |line: &'static str| {
        let [names, defaults] = [1, 2].map(|cell| quoted(line.split('|').nth(cell).unwrap()));
        names.into_iter().enumerate().map(move |(index, name)| {
            let (element, attribute) = name.split_once('/').unwrap_or(("Modifier", name));
            Row { section, element, attribute, default: defaults.get(index).copied() }
        })
    };
    table.take_while(|line| line.starts_with('|')).flat_map(row).collect()
}

/// An example of `kind`, with a row's attribute set or taken out wherever it belongs.
fn with(example: &str, kind: &str, row: Row, value: Option<&str>) -> String {
    let change = |tag: &str| {
        let (name, rest) = tag.split_at(tag.find([' ', '/', '>']).unwrap_or(0));
        if name.is_empty()
            || !row.is_of(name)
            || (name == "Modifier" && !rest.contains(&format!("\"{kind}\"")))
        {
            return tag.to_owned();
        }
        let rest = match rest.split_once(&format!(" {}=\"", row.attribute)) {
            Some((before, after)) => [before, after.split_once('"').unwrap().1].concat(),
            None => rest.to_owned(),
        };
        let set = value.map(|value| format!(" {}=\"{value}\"", row.attribute));
        [name, &set.unwrap_or_default(), &rest].concat()
    };
    example.split('<').map(change).collect::<Vec<_>>().join("<")
}

/// All that an example computes, or else its first error.
fn outcome(example: &str) -> Result<String, String> {
    let xml = planet_around(example);
    let document = Document::parse(PATH, &xml).unwrap();
    let body =
        read_bodies(document.root(), &LoadOptions::default(), Path::new(PATH).parent().unwrap())
            .remove(0);
    let terrain = body.definition.terrain;
    match body.has_error {
        true => Err(body.diagnostics[0].message.clone()),
        false => {
            Ok(format!("{:?}", (terrain.graph, terrain.height, terrain.look, terrain.strengths)))
        }
    }
}

fn documented() -> impl Iterator<Item = (&'static Kind, &'static str, Vec<Row>)> {
    Kind::all().filter(|kind| kind.has_effect()).map(|kind| {
        let sections = sections_of(kind.name());
        let (_, own) = sections.iter().find(|(heading, _)| *heading == kind.name()).unwrap();
        let all = sections.iter().flat_map(|(heading, text)| rows(heading, text));
        (kind, xml_blocks(own).next().unwrap(), all.collect())
    })
}

#[test]
fn it_lists_each_type_with_its_pass_and_all_that_a_formula_knows() {
    let headings: BTreeSet<&str> =
        REFERENCE.lines().filter_map(|line| line.strip_prefix("### ")).collect();
    assert_eq!(headings, documented().map(|(kind, ..)| kind.name()).collect());
    for kind in Kind::all() {
        let (heading, wanted) = match kind.has_effect() {
            true => (kind.name(), format!("Pass: {:?}.", kind.pass)),
            false => ("Accepted with no effect", format!("`{}`", kind.name())),
        };
        assert!(
            sections().any(|section| section.0 == heading && section.1.contains(&wanted)),
            "{heading}: {wanted}"
        );
    }
    let functions = formula::FUNCTIONS.iter().map(|(name, ..)| *name).chain(formula::FORMS);
    for name in functions.chain(formula::VARIABLES.iter().map(|(name, _)| *name)) {
        assert!(
            ["`", "("].iter().any(|end| REFERENCE.contains(&format!("`{name}{end}"))),
            "{name}"
        );
    }
}

#[test]
fn it_lists_just_the_attributes_elements_and_choices_that_are_read() {
    let (mut unread, mut read) = (BTreeSet::new(), BTreeSet::<Row>::new());
    for (kind, example, rows) in documented() {
        let (name, xml) = (kind.name(), planet_around(example));
        let text: String = sections_of(name).into_iter().map(|(_, text)| text).collect();
        let is_mentioned =
            |word: &str| ["`", "/"].iter().any(|end| text.contains(&format!("`{word}{end}")));
        let document = Document::parse(PATH, &xml).unwrap();
        read_bodies(document.root(), &LoadOptions::default(), Path::new(PATH).parent().unwrap());
        let terrain = document.root().child("Terrain").unwrap();
        let lists = terrain.list("Biomes", "Biome").into_iter().chain([terrain]);
        let modifiers = lists.flat_map(|owner| owner.list("Modifiers", "Modifier"));
        for (element, attributes, children) in
            modifiers.filter(|node| node.text("type") == Some(name)).flat_map(|node| node.asked())
        {
            for attribute in attributes {
                let row = rows.iter().find(|row| row.attribute == attribute && row.is_of(&element));
                let is_aside =
                    |line: &str| !line.starts_with('|') && line.contains(&format!("`{attribute}`"));
                assert!(
                    row.is_some() || attribute == "name" || text.lines().any(is_aside),
                    "{name}: {element}/{attribute}"
                );
                read.extend(row);
            }
            children.iter().for_each(|child| assert!(is_mentioned(child), "{name}: <{child}>"));
        }
        for &row in &rows {
            let refusal =
                outcome(&with(example, name, row, Some("?????"))).err().unwrap_or_default();
            let choices = refusal
                .split_once("choose from ")
                .into_iter()
                .flat_map(|(_, list)| list.split(", "));
            choices.for_each(|choice| assert!(is_mentioned(choice), "{name}: {choice}"));
        }
        unread.extend(rows);
    }
    unread.retain(|row| !read.contains(row));
    assert_eq!(unread, BTreeSet::new());
}

#[test]
fn leaving_an_attribute_out_is_the_same_as_giving_its_default() {
    // A number's default is only tested by an example in which that number matters.
    let mut matters: BTreeMap<Row, bool> = BTreeMap::new();
    for (kind, example, rows) in documented() {
        for row in rows {
            let Some(default) = row.default else { continue };
            let given = |value: Option<&str>| outcome(&with(example, kind.name(), row, value));
            let left_out = given(None);
            assert!(
                left_out.is_ok() && left_out == given(Some(default)),
                "{}: {row:?}",
                kind.name()
            );
            let (first, rest) = default.split_at(default.find(',').unwrap_or(default.len()));
            if let Ok(number) = first.parse::<f64>() {
                let others = [number + 1.0, number / 2.0]
                    .map(|other| given(Some(&format!("{other}{rest}"))));
                *matters.entry(row).or_default() |=
                    others.iter().any(|other| other.is_ok() && *other != left_out);
            }
        }
    }
    matters.retain(|_, matters| !*matters);
    assert_eq!(matters, BTreeMap::new());
}
