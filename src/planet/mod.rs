//! What a planet file says: its bodies, and their modifiers lowered to an expression graph.

mod body;
mod colour;
mod modifiers;
mod order;
mod paint;
mod slots;
mod stack;
mod terrain;
mod view;

pub(crate) use body::{Definition, read_bodies};
pub(crate) use colour::Colour;
pub(crate) use paint::Paint;
pub(crate) use slots::SLOT_COUNT;
pub(crate) use terrain::Terrain;
pub use view::Vantage;
