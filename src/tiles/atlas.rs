//! The textures that hold every resident tile.

use glam::UVec2;
use wgpu::TextureFormat::{R32Float, Rgba8Unorm, Rgba16Float};

use super::bindings::{texture, texture_bytes};
use crate::lod::Slot;
use crate::surface::TILE_CELLS;

/// Heights have a border of one sample. Shading needs none: its outer samples lie on the edge.
pub(super) const HEIGHTS_SIDE: u32 = TILE_CELLS + 3;
const SHADING_SIDE: u32 = TILE_CELLS + 1;
pub(super) const TILE_BYTES: u64 =
    (4 * HEIGHTS_SIDE * HEIGHTS_SIDE + 20 * SHADING_SIDE * SHADING_SIDE) as u64;
/// Whatever the budget, there is room for a few whole bodies.
const FEWEST_COLUMNS: u32 = 8;

#[derive(Clone)]
pub(crate) struct Atlas {
    /// Relative to each tile's base.
    pub heights: wgpu::TextureView,
    /// Three layers: the square root of the colour, with the smoothness; the shares of rock, grass,
    /// sand and snow; and how thickly each kind of plant grows.
    pub looks: wgpu::TextureView,
    /// The normal, which is longer the more metallic the ground is; and the height above the sea.
    pub reliefs: wgpu::TextureView,
    /// In tiles.
    size: UVec2,
}

impl Atlas {
    /// The largest that fits `bytes` and the device.
    pub fn new(device: &wgpu::Device, bytes: u64) -> Self {
        let widest = device.limits().max_texture_dimension_2d / HEIGHTS_SIDE;
        let tiles =
            (bytes / TILE_BYTES).clamp(FEWEST_COLUMNS.pow(2).into(), widest.pow(2).into()) as u32;
        let size = UVec2::new(tiles.isqrt(), (tiles / tiles.isqrt()).min(widest));
        let layer = |label, side: u32, format, layers| {
            texture(
                device,
                label,
                (size * side).extend(layers),
                format,
                wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::COPY_SRC,
            )
        };
        Self {
            heights: layer("tile heights", HEIGHTS_SIDE, R32Float, 1),
            looks: layer("tile looks", SHADING_SIDE, Rgba8Unorm, 3),
            reliefs: layer("tile reliefs", SHADING_SIDE, Rgba16Float, 1),
            size,
        }
    }

    pub fn layers(&self) -> [&wgpu::TextureView; 3] {
        [&self.heights, &self.looks, &self.reliefs]
    }

    pub fn capacity(&self) -> usize {
        self.size.element_product() as usize
    }

    pub fn cell(&self, Slot(index): Slot) -> [u32; 2] {
        [index % self.size.x, index / self.size.x]
    }

    pub fn bytes(&self) -> u64 {
        self.layers().map(texture_bytes).iter().sum()
    }
}
