//! Decides which tiles exist and how each is drawn. Nothing here touches a GPU: [`Forest`] hands
//! out [`Job`]s, takes back [`Measurement`]s, and gives each eye a list of [`Piece`]s.

mod adopt;
mod balance;
mod eye;
mod footprint;
mod forest;
mod heap;
mod node;
mod pool;
mod refresh;
mod relief;
mod select;
#[cfg(test)]
mod tests;

pub(crate) use eye::Eye;
pub(crate) use footprint::Bounds;
pub(crate) use forest::{Forest, Job, Ticket, TreeKey};
pub(crate) use pool::Slot;
pub(crate) use relief::{
    MESHES, Measurement, least_stamp_radius, mesh_cells, sampled_cap, spacing,
};
pub(crate) use select::Piece;
