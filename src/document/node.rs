//! Reads typed values from an element.
//!
//! A bad value leaves a message on the document and reads as its default, so that one pass finds
//! every fault.

use std::cell::RefCell;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::tree::{Attribute, Element};
use super::{FromText, Report, Topic, closest};

/// An element of a [`Document`](super::Document). Names match in any letter case.
#[derive(Clone, Copy)]
pub(crate) struct Node<'d> {
    pub report: &'d Report<'d>,
    pub(super) element: &'d Element,
}

impl<'d> Node<'d> {
    pub fn name(self) -> &'d str {
        &self.element.name
    }

    pub fn is(self, name: &str) -> bool {
        self.name().eq_ignore_ascii_case(name)
    }

    /// The children that have one of `names`, in file order.
    pub fn children_among(self, names: &[&'static str]) -> Vec<Self> {
        names.iter().for_each(|name| remember(&self.element.known_children, name));
        self.all_children().filter(|child| names.iter().any(|name| child.is(name))).collect()
    }

    pub fn children(self, name: &'static str) -> Vec<Self> {
        self.children_among(&[name])
    }

    /// The child of a kind that may stand at most once.
    pub fn child(self, name: &'static str) -> Option<Self> {
        let found = self.children(name);
        for extra in found.iter().skip(1) {
            extra.refuse(format!("<{}> may hold only one <{name}>", self.name()));
        }
        found.first().copied()
    }

    /// The `item`s inside the child `list`.
    pub fn list(self, list: &'static str, item: &'static str) -> Vec<Self> {
        self.child(list).map_or_else(Vec::new, |list| list.children(item))
    }

    /// An attribute's text, without surrounding blanks.
    pub fn text(self, name: &'static str) -> Option<&'d str> {
        remember(&self.element.known_attributes, name);
        self.attribute(name).map(|attribute| attribute.value.as_str())
    }

    pub fn optional<T: FromText>(self, name: &'static str) -> Option<T> {
        let text = self.text(name)?;
        T::from_text(text).map_err(|why| self.error_at(name, format!("`{name}` {why}"))).ok()
    }

    pub fn get<T: FromText>(self, name: &'static str, default: T) -> T {
        self.optional(name).unwrap_or(default)
    }

    pub fn required<T: FromText>(self, name: &'static str) -> Option<T> {
        if self.text(name).is_none() {
            self.error(format!("<{}> needs `{name}`", self.name()));
        }
        self.optional(name)
    }

    /// An attribute's value, which must lie in `range` if it is given.
    pub fn optional_within<T>(self, name: &'static str, range: RangeInclusive<T>) -> Option<T>
    where
        T: FromText + PartialOrd + Display,
    {
        let value = self.optional(name)?;
        if !range.contains(&value) {
            let (least, most) = range.into_inner();
            self.error_at(name, format!("`{name}` is {value}, but must be from {least} to {most}"));
            return None;
        }
        Some(value)
    }

    pub fn within<T>(self, name: &'static str, range: RangeInclusive<T>, default: T) -> T
    where
        T: FromText + PartialOrd + Display,
    {
        self.optional_within(name, range).unwrap_or(default)
    }

    /// One of a few named values, if the attribute is given.
    pub fn optional_choice<T: Copy>(self, name: &'static str, choices: &[(&str, T)]) -> Option<T> {
        let text = self.text(name)?;
        let found = choices.iter().find(|(choice, _)| choice.eq_ignore_ascii_case(text));
        if found.is_none() {
            let names = choices.iter().map(|(choice, _)| *choice);
            let advice = match closest(text, names.clone()) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("choose from {}", names.collect::<Vec<_>>().join(", ")),
            };
            self.error_at(name, format!("`{name}` cannot be `{text}`; {advice}"));
        }
        found.map(|&(choice, value)| {
            self.note_case(self.spot_of(name), text, choice);
            value
        })
    }

    /// One of a few named values. The first is the default.
    pub fn choice<T: Copy>(self, name: &'static str, choices: &[(&str, T)]) -> T {
        self.optional_choice(name, choices).unwrap_or(choices[0].1)
    }

    /// Whether this root's `formatVersion` is one that this release reads. Absent means 1.
    pub fn is_readable_version(self, newest: i32) -> bool {
        let version = self.get("formatVersion", 1);
        if version > newest {
            self.refuse(format!("formatVersion {version} is newer than {newest}; update terrane"));
        }
        version <= newest
    }

    /// An error that makes anything else in the element not worth reporting.
    pub fn refuse(self, message: String) {
        self.error(message);
        self.skip();
    }

    /// Accepts attributes that have no effect here.
    pub fn ignore(self, names: &[&'static str]) {
        names.iter().for_each(|name| remember(&self.element.known_attributes, name));
    }

    /// Accepts children that have no effect here, with all that they hold.
    pub fn ignore_children(self, names: &[&'static str]) {
        self.children_among(names).into_iter().for_each(Self::skip);
    }

    /// Accepts this element with all that it holds.
    pub fn skip(self) {
        self.element.skipped.set(true);
    }

    pub fn error(self, message: String) {
        self.report.say(Topic::Error, self.spot(), message);
    }

    /// An error at an attribute, or at the element if it lacks that attribute.
    pub fn error_at(self, name: &str, message: String) {
        self.report.say(Topic::Error, self.spot_of(name), message);
    }

    /// Whether any attribute has this text, which is in lower case.
    pub fn mentions(self, text: &str) -> bool {
        self.element.attributes.iter().any(|attribute| attribute.value.to_lowercase() == text)
    }

    /// Each attribute's name and text.
    pub fn attributes(self) -> impl Iterator<Item = (&'d str, &'d str)> {
        self.element
            .attributes
            .iter()
            .map(|attribute| (attribute.name.as_str(), attribute.value.as_str()))
    }

    /// Notes an attribute that the game does not have, if it is given.
    pub fn own_attribute(self, name: &str) {
        if self.attribute(name).is_some() {
            self.report.extension(self.spot_of(name), format!("the attribute `{name}`"));
        }
    }

    pub(super) fn all_children(self) -> impl Iterator<Item = Self> {
        self.element.children.iter().map(move |element| Self { element, ..self })
    }

    pub(super) fn attribute(self, name: &str) -> Option<&'d Attribute> {
        self.element.attributes.iter().find(|attribute| attribute.name.eq_ignore_ascii_case(name))
    }
}

fn remember(known: &RefCell<Vec<&'static str>>, name: &'static str) {
    let mut known = known.borrow_mut();
    if !known.contains(&name) {
        known.push(name);
    }
}
