//! Generated houses, in three steps that need no GPU.
//!
//! 1. A [`Pipeline`] makes [`Cells`]: a grid that holds named parts.
//! 2. [`BuildData::extract`] sorts them into floors and rooms, and finds each part's builder in a [`Skin`].
//! 3. [`BuildData::build`] makes a [`Building`]: instances of a few meshes.
//!
//! ```
//! use terrane::houses::{BuildData, Footing, Pipeline, Skin};
//!
//! let cells = Pipeline::open("cottage")?.run(7)?;
//! let skin = Skin::open("village")?;
//! let building = BuildData::extract(&cells, &skin)?.build(Footing::level(&cells));
//! assert!(building.instances().count() > cells.parts().count());
//! # Ok::<(), terrane::LoadError>(())
//! ```
//!
//! A house's frame is in metres, with +Y up, the ground floor at 0 and the front towards +Z.

mod block;
mod build;
mod cells;
mod dice;
mod draft;
mod extract;
mod grid;
mod mesh;
mod nodes;
mod pipeline;
mod run;
mod site;
mod skin;
mod solid;
pub(crate) mod source;

use crate::document::Node;
pub use build::{Building, Footing, Group, Instance};
pub use cells::{Cell, Cells, Opening, Part, Room, Usage};
pub(crate) use dice::Dice;
pub use draft::{Draft, NodeOutline};
pub use extract::{BuildData, FloorData, Item, RoomData, RoomLight};
pub use grid::{CELL, CellId, Facing, Layer, Place, STOREY, Slot, Spot};
pub use mesh::Mesh;
pub use nodes::{Kind, Port, Wire};
pub use pipeline::Pipeline;
pub use run::Preview;
pub use site::{HouseSite, Site, VillageSite};
pub use skin::{Finish, Skin};
pub use solid::Solid;
pub(crate) use source::{beside, passed_on};
use source::{position_among, read_source};

/// Of a part, a role, a tag or a material. It is in lower case.
type Name = smol_str::SmolStr;

fn name_of(text: &str) -> Name {
    text.trim().to_lowercase().into()
}

/// The names in an attribute that has commas between them.
fn names_in(node: Node<'_>, attribute: &'static str) -> Vec<Name> {
    let list = node.text(attribute).unwrap_or_default();
    list.split(',').map(name_of).filter(|name| !name.is_empty()).collect()
}
