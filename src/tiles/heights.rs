//! The heights of tiles, from the renderer's own generator and with no renderer.

use glam::{DVec2, DVec3};

use super::atlas::{HEIGHTS_SIDE, TILE_BYTES};
use super::{Atlas, Generator, GpuError, readback};
use crate::lod::{Job, Slot, TreeKey, spacing};
use crate::planet::Paint;
use crate::sphere::TileId;
use crate::surface::{Surface, TILE_CELLS};
use crate::world::Body;

/// One square of a body's quadtree. [`Renderer::new_tiles`](crate::Renderer::new_tiles) gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile(pub(crate) TileId);

impl Tile {
    /// Its samples, with their border.
    pub const SAMPLES: usize = HEIGHTS_SIDE.pow(2) as usize;

    /// The radians between its samples. Octaves with more than 0.8 cells to that are left out.
    pub fn spacing(self) -> f64 {
        spacing(self.0)
    }

    /// The unit direction of each sample.
    pub fn directions(self) -> impl Iterator<Item = DVec3> {
        (0..HEIGHTS_SIDE.pow(2)).map(move |index| {
            let cells = DVec2::new((index % HEIGHTS_SIDE).into(), (index / HEIGHTS_SIDE).into());
            self.0.direction((cells - 1.0) / f64::from(TILE_CELLS / 2) - 1.0)
        })
    }
}

/// Generates tiles as a [`Renderer`](crate::Renderer) does, but stops at their heights. Unlike a
/// renderer, it submits work and waits for it.
pub struct TileHeights {
    device: wgpu::Device,
    queue: wgpu::Queue,
    atlas: Atlas,
    generator: Generator,
    tree: TreeKey,
    surface: Surface,
}

impl TileHeights {
    /// The tiles that it holds at once.
    const BATCH: usize = 256;

    /// Compiles the body's shader.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, body: &Body) -> Result<Self, GpuError> {
        let (atlas, surface) =
            (Atlas::new(device, Self::BATCH as u64 * TILE_BYTES), body.surface.clone());
        let mut generator = Generator::new(device, queue, &atlas).of_heights_only();
        let tree = TreeKey { surface: surface.id(), paint: Paint::Natural };
        while !generator.request(tree, &surface)? {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        Ok(Self { device: device.clone(), queue: queue.clone(), atlas, generator, tree, surface })
    }

    /// Leaves the heights on the GPU, as a renderer does. This is for timing.
    pub fn generate(&mut self, tiles: &[Tile]) -> Result<(), GpuError> {
        tiles.chunks(Self::BATCH).try_for_each(|batch| self.submit(batch))?;
        self.finish().map(drop)
    }

    /// Metres above the body's radius: [`Tile::SAMPLES`] for each tile.
    pub fn read(&mut self, tiles: &[Tile]) -> Result<Vec<f64>, GpuError> {
        let (side, mut heights) = (HEIGHTS_SIDE as usize, Vec::new());
        for batch in tiles.chunks(Self::BATCH) {
            self.submit(batch)?;
            let (bases, texture) = (self.finish()?, self.atlas.heights.texture());
            let texels = readback::read_texture(&self.device, &self.queue, texture)?;
            let rows: Vec<_> = texels.as_chunks().0.chunks(texture.width() as usize).collect();
            for (slot, base) in (0..).zip(bases) {
                let [x, y] = self.atlas.cell(Slot(slot)).map(|at| at as usize * side);
                let own = rows[y..y + side].iter().flat_map(|row| &row[x..x + side]);
                heights.extend(own.map(|&texel| base + f64::from(f32::from_le_bytes(texel))));
            }
        }
        Ok(heights)
    }

    fn submit(&mut self, batch: &[Tile]) -> Result<(), GpuError> {
        let jobs: Vec<Job> = (0..)
            .zip(batch)
            .map(|(slot, tile)| Job::alone(self.tree, tile.0, Slot(slot)))
            .collect();
        let mut encoder = readback::encoder(&self.device, "tile heights");
        self.generator.record(&mut encoder, &jobs, |_| &self.surface)?;
        self.queue.submit([encoder.finish()]);
        Ok(())
    }

    /// Gives the height that each tile's own are relative to.
    fn finish(&mut self) -> Result<Vec<f64>, GpuError> {
        readback::wait(&self.device)?;
        let mut bases = Vec::new();
        self.generator.collect(|_, measurement| bases.push(measurement.map(|found| found.base)));
        bases.into_iter().collect::<Option<_>>().ok_or(GpuError::ReadBack("it did not run".into()))
    }
}
