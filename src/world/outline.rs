//! A planet file's modifiers as an editor sees them.

use super::Body;
use crate::document::{Document, Node};
use crate::planet::{Step, Tapped};

/// One modifier of a body's file, enabled or not.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ModifierOutline {
    /// Its place among all of the file's modifiers.
    index: usize,
    /// Where it starts, from 1.
    pub line: usize,
    /// The index of the biome that it is in.
    pub biome: Option<usize>,
    /// The pass that it runs in, and its place in the running order. Nothing, if it does not run.
    pub turn: Option<(String, usize)>,
    /// As they are written.
    pub attributes: Vec<(String, String)>,
    /// The names of the slots and other numbers that it reads.
    pub reads: Vec<String>,
    /// Those that it writes.
    pub writes: Vec<String>,
}

/// Each with the name of its body and the index of its biome.
fn modifiers_in(root: Node<'_>) -> Vec<(String, Option<usize>, Node<'_>)> {
    let mut found = Vec::new();
    for body in if root.is("SolarSystem") { root.children("Planet") } else { vec![root] } {
        let (name, Some(terrain)) = (body.get("name", "planet".to_owned()), body.child("Terrain"))
        else {
            continue;
        };
        let biomes = terrain
            .list("Biomes", "Biome")
            .into_iter()
            .enumerate()
            .map(|(index, biome)| (Some(index), biome));
        for (biome, owner) in [(None, terrain)].into_iter().chain(biomes) {
            found.extend(
                owner
                    .list("Modifiers", "Modifier")
                    .into_iter()
                    .map(|node| (name.clone(), biome, node)),
            );
        }
    }
    found
}

impl Body {
    /// Its modifiers, from the text that it was loaded from.
    pub fn modifiers(&self, xml: &str) -> Vec<ModifierOutline> {
        let (Ok(document), terrain) =
            (Document::parse("", xml), &self.surface.definition().terrain)
        else {
            return Vec::new();
        };
        let names = |tapped: &[Tapped]| {
            let mut names: Vec<String> =
                tapped.iter().map(|tapped| tapped.quantity.name(&terrain.biome_names)).collect();
            names.dedup();
            names
        };
        let own = modifiers_in(document.root())
            .into_iter()
            .enumerate()
            .filter(|(_, (body, ..))| body == self.name());
        let outline = |(index, (_, biome, node)): (usize, (String, Option<usize>, Node<'_>))| {
            let step: Option<(usize, &Step)> =
                terrain.trace.steps.iter().enumerate().find(|(_, step)| step.spot == node.spot());
            ModifierOutline {
                index,
                line: *node.lines().start(),
                biome,
                turn: step.map(|(place, step)| (format!("{:?}", step.pass), place)),
                attributes: node
                    .attributes()
                    .map(|(name, text)| (name.to_owned(), text.to_owned()))
                    .collect(),
                reads: step.map(|(_, step)| names(&step.inputs)).unwrap_or_default(),
                writes: step.map(|(_, step)| names(&step.outputs)).unwrap_or_default(),
            }
        };
        own.map(outline).collect()
    }
}

impl ModifierOutline {
    /// An attribute's text. Its name may be in any letter case.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.attributes
            .iter()
            .find(|(own, _)| own.eq_ignore_ascii_case(name))
            .map(|(_, text)| text.as_str())
    }

    /// Sets one of its attributes in its file's text, or with no value takes it out. Every other byte
    /// stays as it was. If the text has changed since and this modifier is not in it, nothing is set.
    pub fn set(&mut self, xml: &mut String, name: &str, value: Option<&str>) {
        let changed = |document: Document<'_>| {
            let all = modifiers_in(document.root()).into_iter().enumerate();
            let (_, (.., node)) = all
                .filter(|(_, (.., node))| self.describes(*node))
                .min_by_key(|(index, _)| index.abs_diff(self.index))?;
            Some(node.with_attribute(name, value))
        };
        if let Some(text) = Document::parse("", xml).ok().and_then(changed) {
            *xml = text;
            let place = self.attributes.iter().position(|(own, _)| own.eq_ignore_ascii_case(name));
            let old = place
                .map_or(self.attributes.len()..self.attributes.len(), |place| place..place + 1);
            self.attributes.splice(old, value.map(|value| (name.to_owned(), value.to_owned())));
        }
    }

    fn describes(&self, node: Node<'_>) -> bool {
        let is_own = |(name, text): (&str, &str)| self.text(name).map(str::trim) == Some(text);
        node.attributes().count() == self.attributes.len() && node.attributes().all(is_own)
    }
}
