//! Generates tiles on the GPU. It needs no [`Renderer`](crate::Renderer).

mod atlas;
mod awaited;
pub(crate) mod bindings;
mod dispatch;
mod error;
mod generator;
mod heights;
mod kernels;
mod lookups;
mod pass;
mod readback;
mod records;
mod sampler;
pub(crate) mod shader;
mod table;
mod workers;

pub(crate) use atlas::Atlas;
pub(crate) use awaited::Awaited;
pub use error::GpuError;
pub(crate) use generator::Generator;
pub use heights::{Tile, TileHeights};
pub use readback::{read_texture, wait};
pub(crate) use records::Patch;
pub use sampler::sample_on_gpu;
pub use shader::tile_shader;
pub(crate) use workers::{Later, Workers};
