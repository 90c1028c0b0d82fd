//! A host with no window: draws frames into a texture, and reads them back.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use terrane::glam::UVec2;
use terrane::{Camera, Renderer, Settings, Stats, View, ViewOptions, World, wgpu};

use crate::gpu::{Gpu, cleared_pass};

/// egui blends in sRGB, so it wants a format that does no conversion.
pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const MOST_FRAMES_TO_SETTLE: u32 = 5000;

/// With no frame rate to keep, a large budget settles in the fewest frames.
pub fn unhurried() -> Settings {
    Settings { tiles_per_frame: 256, ..Settings::default() }
}

pub struct Offscreen {
    pub gpu: Gpu,
    pub renderer: Renderer,
    pub view: View,
    target: Option<wgpu::Texture>,
}

/// One frame's figures.
#[derive(Clone, Copy)]
pub struct Frame {
    pub stats: Stats,
    /// CPU time in the renderer.
    pub prepare: Duration,
    /// Until the GPU was done too.
    pub total: Duration,
}

impl Offscreen {
    pub fn new(gpu: &Gpu, settings: Settings, options: ViewOptions) -> Result<Self> {
        let renderer = Renderer::new(&gpu.device, &gpu.queue, settings)?;
        let mut view = renderer.view(FORMAT)?;
        view.options = options;
        Ok(Self { gpu: gpu.clone(), renderer, view, target: None })
    }

    /// Generates tiles without drawing until no more are wanted. Returns the frames that it took,
    /// less those spent waiting for shaders and houses.
    pub fn settle(&mut self, world: &World, camera: &Camera) -> Result<Vec<Frame>> {
        let mut frames = Vec::new();
        while frames.len() < MOST_FRAMES_TO_SETTLE as usize {
            let frame @ Frame { stats, .. } = self.preload(world, camera)?;
            if stats.compiling || (stats.building && stats.generated == 0) {
                std::thread::sleep(Duration::from_millis(2));
                continue;
            }
            frames.push(frame);
            if stats.settled {
                return Ok(frames);
            }
        }
        bail!("the picture had not settled after {MOST_FRAMES_TO_SETTLE} frames")
    }

    /// One frame's tiles, with no drawing.
    pub fn preload(&mut self, world: &World, camera: &Camera) -> Result<Frame> {
        let (started, mut encoder) = (Instant::now(), self.gpu.encoder());
        let stats = self.renderer.preload(&mut encoder, world, &self.view, camera)?;
        let prepare = started.elapsed();
        self.gpu.finish(encoder)?;
        Ok(Frame { stats, prepare, total: started.elapsed() })
    }

    /// Draws frames until more would add nothing. Returns the first, and how many it took to settle.
    pub fn finished(&mut self, world: &World, camera: &Camera) -> Result<(Frame, usize)> {
        let frames = self.settle(world, camera)?.len();
        let first = self.frame(world, camera)?;
        let mut stats = first.stats;
        while !stats.settled {
            stats = self.frame(world, camera)?.stats;
        }
        Ok((first, frames))
    }

    /// Draws one frame as the viewer would, and waits for it.
    pub fn frame(&mut self, world: &World, camera: &Camera) -> Result<Frame> {
        let started = Instant::now();
        let mut encoder = self.gpu.encoder();
        let stats = self.renderer.prepare(&mut encoder, world, &mut self.view, camera)?;
        let prepare = started.elapsed();
        let mut pass = cleared_pass(&mut encoder, "picture", self.target(camera.size));
        self.renderer.render(&mut pass, &self.view);
        drop(pass);
        self.gpu.finish(encoder)?;
        Ok(Frame { stats, prepare, total: started.elapsed() })
    }

    /// What the last frame was drawn into.
    pub fn drawn(&self) -> Result<&wgpu::Texture> {
        self.target.as_ref().context("no frame has been drawn")
    }

    /// The last frame.
    pub fn picture(&self) -> Result<image::RgbImage> {
        self.gpu.picture(self.drawn()?)
    }

    /// The last frame's metres from the eye, row by row, with infinity where there is no surface.
    pub fn distances(&self) -> Result<Vec<f32>> {
        let texels = self.gpu.read(self.view.distances().context("no frame has been drawn")?)?;
        Ok(texels
            .into_iter()
            .map(f32::from_le_bytes)
            .map(|metres| if metres > 0.0 { metres } else { f32::INFINITY })
            .collect())
    }

    fn target(&mut self, size: UVec2) -> &wgpu::Texture {
        self.target.take_if(|target| UVec2::new(target.width(), target.height()) != size);
        self.target.get_or_insert_with(|| self.gpu.target(size, FORMAT))
    }
}
