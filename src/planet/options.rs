//! Choices that change what a planet file gives.

use std::sync::Arc;

use super::Image;
use crate::document::{Element, FromText};

/// What a modifier of a host's own type hands on to those of its parts that do not say.
const DEFAULTS: [&str; 4] = ["name", "pass", "hierarchy", "enabled"];
/// The lists that it adds to those of its parts.
const SYMBOLS: [&str; 2] = ["enabledWithSymbols", "disabledWithSymbols"];

/// How to read a planet file.
///
/// ```
/// use terrane::{LatLon, LoadOptions, World};
///
/// let other = LoadOptions { seed: 7, ..LoadOptions::default() }.built_in();
/// let height = |world: &World| world.bodies()[0].height(LatLon::new(12.0, 34.0));
/// assert_ne!(height(&other), height(&World::built_in()));
/// ```
#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    /// Gives another world of the same kind. It is added to the file's own, so 0 changes nothing.
    pub seed: i64,
    /// Defined beside the file's own, for modifiers that symbols turn on and off.
    pub symbols: Vec<String>,
    /// Whether to leave out modifiers of types that terrane lacks, with a warning for each type.
    pub skip_unknown: bool,
    /// Each stands in for the file whose `path` is its name.
    pub images: Vec<(String, Image)>,
    /// The host's own.
    pub modifier_types: Vec<ModifierType>,
}

type Expand = dyn Fn(&Element) -> Result<Vec<Element>, String> + Send + Sync;

/// A modifier type of the host's own. It is made of terrane's modifiers and formulas, and so runs on
/// both engines, exact to a centimetre, with no shader to write. See `examples/custom_modifier.rs`.
#[derive(Clone)]
pub struct ModifierType {
    name: String,
    expand: Arc<Expand>,
}

impl ModifierType {
    /// `expand` gives the modifiers that take the place of one with this `type`, or else a message,
    /// which becomes an error at its line.
    pub fn new(
        name: &str,
        expand: impl Fn(&Element) -> Result<Vec<Element>, String> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.to_owned(), expand: Arc::new(expand) }
    }

    /// Nothing, if the modifier is of another type.
    pub(crate) fn expand(&self, given: &Element) -> Option<Result<Vec<Element>, String>> {
        let inherit = |made: Element, name: &str| match (made.text(name), given.text(name)) {
            (None, Some(value)) => made.with(name, value),
            (Some(own), Some(value)) if SYMBOLS.contains(&name) => {
                let both = format!("{own},{value}");
                made.with(name, both)
            }
            (_, Some(value)) if name == "enabled" && bool::from_text(value) != Ok(true) => {
                made.with(name, value)
            }
            _ => made,
        };
        let all = |made: Vec<Element>| {
            let names = || DEFAULTS.into_iter().chain(SYMBOLS);
            made.into_iter().map(|made| names().fold(made, inherit)).collect()
        };
        given.text("type")?.eq_ignore_ascii_case(&self.name).then(|| (self.expand)(given).map(all))
    }
}

impl std::fmt::Debug for ModifierType {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "ModifierType({})", self.name)
    }
}
