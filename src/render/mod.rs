//! Draws bodies into a view's own targets, and then into the host's pass.

mod frame;
mod meshes;
mod options;
mod pipeline;
mod renderer;
mod screen;
mod terrain;
mod view;

pub use options::{DebugView, Depth, Quality, Settings, Target, ViewOptions};
pub use renderer::{Renderer, Stats};
pub use view::View;
