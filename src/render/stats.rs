//! The figures of a frame.

use std::time::Duration;

/// What one call of [`Renderer::prepare`](crate::Renderer::prepare) did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Whether the view shows this world. It may still be coarse.
    pub ready: bool,
    /// Whether a shader is still compiling. Until it is done, the view shows the body as
    /// it last did: an earlier load of it, another debug view, or nothing.
    pub compiling: bool,
    /// Whether houses are being built on another thread. Until then, the view shows those it had.
    pub building: bool,
    /// Whether further frames would look the same, with the same camera and world.
    pub settled: bool,
    /// Tiles drawn.
    pub tiles: usize,
    /// Triangles of the ground, skirts included. Those of shadows and plants are not counted.
    pub triangles: u64,
    /// Houses that are in range, in view or not.
    pub houses: usize,
    /// With the one of [`Renderer::render`](crate::Renderer::render).
    pub draw_calls: u32,
    /// Tiles generated.
    pub generated: usize,
    /// Tiles in use by any view, parents included.
    pub resident: usize,
    /// Held by the renderer and this view.
    pub gpu_bytes: u64,
    /// The CPU time spent choosing splits, merges and the tiles to draw.
    pub selection_time: Duration,
}
