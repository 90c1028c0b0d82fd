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
            let started = Instant::now();
            let mut encoder = self.encoder();
            let stats = self.renderer.preload(&mut encoder, world, &self.view, camera)?;
            let prepare = started.elapsed();
            self.finish(encoder)?;
            if stats.compiling || (stats.building && stats.generated == 0) {
                std::thread::sleep(Duration::from_millis(2));
                continue;
            }
            frames.push(Frame { stats, prepare, total: started.elapsed() });
            if stats.settled {
                return Ok(frames);
            }
        }
        bail!("the picture had not settled after {MOST_FRAMES_TO_SETTLE} frames")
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
        let mut encoder = self.encoder();
        let stats = self.renderer.prepare(&mut encoder, world, &mut self.view, camera)?;
        let prepare = started.elapsed();
        let mut pass = cleared_pass(&mut encoder, "picture", self.target(camera.size));
        self.renderer.render(&mut pass, &self.view);
        drop(pass);
        self.finish(encoder)?;
        Ok(Frame { stats, prepare, total: started.elapsed() })
    }

    /// What the last frame was drawn into.
    pub fn drawn(&self) -> Result<&wgpu::Texture> {
        self.target.as_ref().context("no frame has been drawn")
    }

    /// The last frame.
    pub fn picture(&self) -> Result<image::RgbImage> {
        let target = self.drawn()?;
        let rgb = self.read(target)?.into_iter().flat_map(|[r, g, b, _]| [r, g, b]).collect();
        image::RgbImage::from_raw(target.width(), target.height(), rgb)
            .context("the picture is incomplete")
    }

    /// The last frame's metres from the eye, row by row, with infinity where there is no surface.
    pub fn distances(&self) -> Result<Vec<f32>> {
        let texels = self.read(self.view.distances().context("no frame has been drawn")?)?;
        Ok(texels
            .into_iter()
            .map(f32::from_le_bytes)
            .map(|metres| if metres > 0.0 { metres } else { f32::INFINITY })
            .collect())
    }

    fn target(&mut self, size: UVec2) -> &wgpu::Texture {
        let size = wgpu::Extent3d {
            width: size.x.max(1),
            height: size.y.max(1),
            depth_or_array_layers: 1,
        };
        self.target.take_if(|target| target.size() != size);
        self.target.get_or_insert_with(|| {
            self.gpu.device.create_texture(&wgpu::TextureDescriptor {
                label: Some("picture"),
                size,
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: FORMAT,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
                view_formats: &[],
            })
        })
    }

    /// The texels of a texture that has four bytes to each.
    pub fn read(&self, texture: &wgpu::Texture) -> Result<Vec<[u8; 4]>> {
        let row = (4 * texture.width()).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("texels to read"),
            size: u64::from(row) * u64::from(texture.height()),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(row),
            rows_per_image: None,
        };
        let mut encoder = self.encoder();
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., drop);
        self.finish(encoder)?;
        let bytes = buffer.get_mapped_range(..)?;
        Ok(bytes
            .chunks(row as usize)
            .flat_map(|row| &row.as_chunks().0[..texture.width() as usize])
            .copied()
            .collect())
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.gpu
            .device
            .create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("frame") })
    }

    /// Submits, and waits for the GPU.
    pub fn finish(&self, encoder: wgpu::CommandEncoder) -> Result<()> {
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(())
    }
}
