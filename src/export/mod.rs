//! Maps and meshes for other programs. They include villages' pads and edits, need no GPU, and are
//! written in bounded memory. A file appears under its name only once it is whole.
//!
//! ```
//! use terrane::export::{Layer, Projection, write_map};
//!
//! let (world, folder) = (terrane::World::built_in(), tempfile::tempdir()?);
//! let projection = Projection::Equirectangular { width: 64 };
//! let path = folder.path().join("moon.png");
//! let [black, white] = write_map(world.body("moon")?, Layer::Height, projection, &path, |_| {})?;
//! assert!(black < 0.0 && 0.0 < white);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod glb;
mod map;
mod mesh;
mod projection;

pub use map::{Layer, write_map};
pub use mesh::{Houses, write_mesh};
pub use projection::{Projection, Square};

/// Why nothing was written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// It cannot be done as it was asked for.
    #[error("{0}")]
    Request(String),
    /// The file could not be written.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

fn require(holds: bool, why: impl Into<String>) -> Result<(), ExportError> {
    if holds { Ok(()) } else { Err(ExportError::Request(why.into())) }
}
