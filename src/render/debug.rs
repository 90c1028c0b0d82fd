//! Pictures of how the ground was made.

use crate::planet::{Legend, Paint, Tap};
use crate::world::Body;

/// A picture of how the ground was made. No sea is drawn over it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DebugView {
    /// A number that the modifiers make, from blue at its least to red at its greatest.
    Tap(Tap),
    /// A colour for each biome.
    Biomes,
    /// From blue at the lowest ground to red at the highest.
    Height,
    /// The normal in the body's frame, as a colour.
    Normals,
    /// A colour for each level, and the tiles' outlines.
    Tiles,
    /// Green for no error, orange for all that is allowed, and red for more.
    Error,
    /// The triangles.
    Wireframe,
}

impl DebugView {
    /// What its colours mean on a body, if they depend on the body. That takes a survey of some
    /// milliseconds, so keep the result.
    pub fn legend(self, body: &Body) -> Option<Legend> {
        body.surface.legend(self.paint())
    }

    pub(super) fn paint(self) -> Paint {
        match self {
            Self::Tap(tap) => Paint::Tap(tap),
            Self::Biomes => Paint::Biomes,
            Self::Height => Paint::Height,
            _ => Paint::Natural,
        }
    }
}
