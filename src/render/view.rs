//! What belongs to one picture.

use std::sync::Arc;

use super::screen::Targets;
use super::{Target, ViewOptions};

/// One picture of a world: its options and its own targets. Make it with
/// [`Renderer::view`](crate::Renderer::view).
///
/// The renderer keeps the tiles that a view last needed until the view is dropped.
pub struct View {
    /// How it draws.
    pub options: ViewOptions,
    pub(super) target: Target,
    pub(super) presenter: wgpu::RenderPipeline,
    pub(super) frame: wgpu::Buffer,
    pub(super) frame_group: wgpu::BindGroup,
    /// Nothing until it has been prepared at some size.
    pub(super) targets: Option<Targets>,
    /// Tells the renderer which view this is, and that it still exists.
    pub(super) token: Arc<()>,
}

impl View {
    /// The metres from the eye to the surface seen through each pixel's centre, as of the last
    /// `prepare`, or 0 where there is none. It is `R32Float`, and can be sampled or copied.
    pub fn distances(&self) -> Option<&wgpu::Texture> {
        self.targets.as_ref().map(|targets| targets.composed.depth.texture())
    }
}
