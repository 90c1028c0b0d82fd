//! Choices that change what a planet file gives.

/// How to read a planet file.
///
/// ```
/// use terrane::{LatLon, LoadOptions, World};
///
/// let other = LoadOptions { seed: 7, ..LoadOptions::default() }.built_in();
/// let height = |world: &World| world.bodies()[0].height(LatLon::new(12.0, 34.0));
/// assert_ne!(height(&other), height(&World::built_in()));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LoadOptions {
    /// Gives another world of the same kind. It is added to the file's own, so 0 changes nothing.
    pub seed: i64,
    /// Defined beside the file's own, for modifiers that symbols turn on and off.
    pub symbols: Vec<String>,
    /// Whether to leave out modifiers of types that terrane lacks, with a warning for each type.
    pub skip_unknown: bool,
}
