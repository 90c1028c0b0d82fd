//! Addresses on a sphere: latitude and longitude, and the tiles of a cube-sphere.

mod lat_lon;
mod tile;

pub use lat_lon::LatLon;
pub(crate) use tile::{Cap, TileId, survey_places};
