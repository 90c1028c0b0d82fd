//! A GPU planet renderer on wgpu: true scale, from orbit to the ground.
//!
//! A [`World`] holds the bodies of a planet file and answers questions about them with no GPU. A
//! [`Renderer`] draws it on your device, through any number of [`View`]s:
//!
//! ```no_run
//! # fn host(device: &wgpu::Device, queue: &wgpu::Queue, encoder: &mut wgpu::CommandEncoder,
//! #     pass: &mut wgpu::RenderPass) -> Result<(), Box<dyn std::error::Error>> {
//! use terrane::{Renderer, Settings, Vantage, World, glam::UVec2};
//!
//! let world = World::built_in();
//! let mut renderer = Renderer::new(device, queue, Settings::default())?;
//! let mut view = renderer.view(wgpu::TextureFormat::Bgra8UnormSrgb)?;
//!
//! // Each frame:
//! let camera = world.body("earthlike")?.camera(Vantage::default(), UVec2::new(1280, 720));
//! renderer.prepare(encoder, &world, &mut view, &camera)?;
//! renderer.render(pass, &view);
//! # Ok(()) }
//! ```
//!
//! The ground can be changed at any time, and asked about from any thread:
//!
//! ```
//! use terrane::{Edit, LatLon, World};
//!
//! let mut world = World::built_in();
//! let (body, at) = (world.body("earthlike")?.id(), LatLon::new(12.0, 34.0));
//! let before = world[body].height(at);
//! world.edit(body, [Edit::Crater { at, radius: 40.0, depth: 8.0 }])?;
//! assert!((before - world[body].height(at) - 8.0).abs() < 1e-6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod art;
mod document;
pub mod export;
pub mod houses;
mod lod;
mod planet;
mod program;
mod render;
mod sphere;
mod surface;
mod tiles;
mod world;

pub use {glam, wgpu};

pub use document::{Diagnostic, Element, Extension, LoadError, Severity};
pub use planet::{Image, Legend, LoadOptions, ModifierType, Tap, Vantage};
pub use render::{
    Caster, DebugView, Depth, Effects, Lighting, Quality, Renderer, Settings, Stats, Target, View,
    ViewOptions,
};
pub use sphere::LatLon;
pub use surface::edits::{Edit, EditError, EditFile, SaveError};
pub use surface::villages::{House, PlaceError};
pub use surface::{Chunk, ChunkKey, Ground, Ray, Reading, Sample, Turn};
pub use tiles::{GpuError, Tile, TileHeights, sample_on_gpu, tile_shader};
pub use world::{
    Body, BodyError, BodyId, Camera, CameraError, Foothold, Hit, HostCamera, ModifierOutline, Pose,
    QueryError, World,
};

/// Plumbing that the `terrane` program shares with the library. It may change in any release.
#[doc(hidden)]
pub mod plumbing {
    pub use crate::document::{
        read_piped_text, read_text, root_name, write_atomically, write_text,
    };
    pub use crate::houses::source::position_among;
    pub use crate::tiles::{read_texture, wait};
}
