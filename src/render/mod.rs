//! Draws bodies into a view's own targets, and from there into the host's pass.

mod air;
mod casters;
mod clouds;
mod develop;
mod effects;
mod frame;
mod houses;
mod instances;
mod lighting;
mod meshes;
mod options;
mod picture;
mod pipelines;
mod plants;
mod recorder;
mod renderer;
mod resources;
mod shadows;
mod sights;
mod stages;
mod targets;
mod terrain;
mod tiling;
mod timer;
mod uniforms;
mod view;

pub use casters::Caster;
pub use effects::Effects;
pub use lighting::Lighting;
pub use options::{DebugView, Depth, Quality, Settings, Target, ViewOptions};
pub use renderer::{Renderer, Stats};
pub use view::View;
