//! Generates tiles on the GPU. It needs no [`Renderer`](crate::Renderer).

mod atlas;
mod awaited;
pub(crate) mod bindings;
mod generator;
mod kernels;
mod records;
mod sampler;
pub(crate) mod shader;

pub(crate) use atlas::Atlas;
pub(crate) use awaited::Awaited;
pub(crate) use generator::Generator;
pub(crate) use records::Patch;
pub use sampler::sample_on_gpu;
pub use shader::{GpuError, tile_shader};
