//! The Rust side of the compute shaders' structs.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};

use super::{GpuError, bindings};
use crate::sphere::TileId;
use crate::surface::TILE_CELLS;
use crate::surface::edits::{Effect, Stamp};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Patch {
    u_axis: Vec3,
    middle_u: f32,
    v_axis: Vec3,
    middle_v: f32,
    normal: Vec3,
    cell_size: f32,
}

impl From<TileId> for Patch {
    fn from(tile: TileId) -> Self {
        let ([u_axis, v_axis, normal], middle) =
            (tile.axes().map(DVec3::as_vec3), tile.middle().as_vec2());
        let cell_size = (2.0 * tile.half_side() / f64::from(TILE_CELLS)) as f32;
        Self { u_axis, middle_u: middle.x, v_axis, middle_v: middle.y, normal, cell_size }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct JobRecord {
    pub square: Patch,
    pub cell: [u32; 2],
    pub first_row: u32,
    pub index: u32,
    pub shaping_stamps: [u32; 2],
    pub painting_stamps: [u32; 2],
    pub radius: f32,
    pub base: f32,
    pub step: f32,
    pub lift: f32,
    pub sea_level: f32,
    pub first_texel: u32,
    pub first_sheet: u32,
    pub is_edited: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct PointRecord {
    pub square: Patch,
    pub cells: [f32; 2],
    pub first_row: u32,
    pub slope: f32,
    pub shaping_stamps: [u32; 2],
    pub painting_stamps: [u32; 2],
    pub base: f32,
    pub first_texel: u32,
    pub padding: [f32; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct StampRecord {
    from_start: Vec3,
    per_radius: f32,
    run: Vec3,
    effect: u32,
    amounts: [f32; 4],
}

/// What the regions of one batch read beside their tables.
#[derive(Default)]
pub(super) struct Extras {
    pub stamps: Vec<StampRecord>,
    texels: Vec<u32>,
}

impl Extras {
    /// Returns where they start.
    pub fn add_texels(&mut self, texels: &[u32]) -> u32 {
        self.texels.extend(texels);
        (self.texels.len() - texels.len()) as u32
    }

    /// The stamps, then the texels.
    pub fn upload(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
    ) -> Result<[wgpu::TextureView; 2], GpuError> {
        use wgpu::TextureFormat::{R32Uint, Rgba32Uint};
        Ok([
            bindings::listed(device, queue, "edits in one place", Rgba32Uint, &self.stamps, 2048)?,
            bindings::listed(device, queue, "texels of maps", R32Uint, &self.texels, 4096)?,
        ])
    }
}

/// Where a region's stamps are among the records.
pub(super) struct Stamped {
    pub shaping: [u32; 2],
    pub painting: [u32; 2],
    /// What the shader's edited heights are relative to: the natural anchor, moved as the round
    /// stamps move it.
    pub base: f64,
}

pub(super) fn append_stamps(
    records: &mut Vec<StampRecord>,
    stamps: &[&Stamp],
    anchor: DVec3,
    mut base: f64,
) -> Stamped {
    let [shaping, painting] = [false, true].map(|paints| {
        let (first, mut last_edit) = (records.len(), 0);
        for stamp in stamps.iter().filter(|stamp| stamp.paints() == paints) {
            let continues =
                f64::from(std::mem::replace(&mut last_edit, stamp.order.0) == stamp.order.0);
            let (from_start, change) =
                ((anchor - stamp.start) / stamp.radius, stamp.effect.change(base));
            let (effect, amounts) = match stamp.effect {
                Effect::Hill { .. } => (0, [change, 0.0, 0.0, 0.0]),
                Effect::Crater { .. } => (1, [change, 0.0, 0.0, 0.0]),
                Effect::Level { .. } => (2, [change, 0.0, 0.0, 0.0]),
                Effect::Ditch { .. } => (3, [change, 0.0, continues, 0.0]),
                Effect::Road { heights: [first, last] } => {
                    (4, [first - base, last - first, continues, 0.0])
                }
                Effect::Paint { colour, opacity } => (5, colour.extend(opacity).to_array()),
                Effect::Clear { share } => (6, [0.0, 0.0, 0.0, share]),
            };
            if matches!(
                stamp.effect,
                Effect::Hill { .. } | Effect::Crater { .. } | Effect::Level { .. }
            ) {
                base += change * stamp.profile(from_start.length());
            }
            records.push(StampRecord {
                from_start: from_start.as_vec3(),
                per_radius: stamp.radius.recip() as f32,
                run: (stamp.run / stamp.radius).as_vec3(),
                effect,
                amounts: amounts.map(|amount| amount as f32),
            });
        }
        [first as u32, records.len() as u32]
    });
    Stamped { shaping, painting, base }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::World;
    use crate::planet::Paint;
    use crate::program::Kernel;
    use crate::tiles::shader::{assert_layout, points_source, tiles_source};

    #[test]
    fn layouts_match_the_shaders() {
        let kernel = Kernel::new(World::built_in().bodies()[0].surface.painted(Paint::Natural));
        let (tiles, points) = (tiles_source(&kernel), points_source(&kernel));
        assert_layout!(
            &tiles,
            "Patch",
            Patch { u_axis, middle_u, v_axis, middle_v, normal, cell_size }
        );
        assert_layout!(
            &tiles,
            "Stamp",
            StampRecord { from_start, per_radius, run, effect, amounts }
        );
        assert_layout!(
            &tiles,
            "Job",
            JobRecord {
                square,
                cell,
                first_row,
                index,
                shaping_stamps,
                painting_stamps,
                radius,
                base,
                step,
                lift,
                sea_level,
                first_texel,
                first_sheet,
                is_edited
            }
        );
        assert_layout!(
            &points,
            "Point",
            PointRecord {
                square,
                cells,
                first_row,
                slope,
                shaping_stamps,
                painting_stamps,
                base,
                first_texel
            }
        );
    }
}
