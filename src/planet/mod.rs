//! What a planet file says: its bodies, and their modifiers lowered to an expression graph.

mod body;
mod colour;
mod formula;
mod hazard;
mod layer;
mod ledger;
mod look;
mod modifiers;
mod options;
mod orbit;
mod order;
mod paint;
mod pictures;
#[cfg(test)]
mod reference_tests;
mod sky;
mod slots;
mod stack;
mod terrain;
mod trace;
mod view;
mod villages;

pub(crate) use body::{Definition, Outcome, SUN_DISTANCE, Sea, read_bodies};
pub(crate) use look::{Plant, Species};
pub use options::{LoadOptions, ModifierType};
pub use paint::Legend;
pub(crate) use paint::Paint;
pub(crate) use pictures::CUBE_FACES;
pub use pictures::Image;
pub(crate) use sky::{Air, Clouds, Rings};
pub(crate) use slots::SLOT_COUNT;
pub(crate) use terrain::Terrain;
pub use trace::Tap;
pub(crate) use trace::{Step, Tapped};
pub use view::Vantage;
pub(crate) use villages::Villages;
