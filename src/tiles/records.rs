//! The Rust side of the compute shaders' structs.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};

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
    pub above_sea: f32,
    pub step: f32,
    pub padding: f32,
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
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct StampRecord {
    start: Vec3,
    per_radius: f32,
    run: Vec3,
    effect: u32,
    amounts: [f32; 4],
}

/// Appends a region's stamps, relative to its `anchor` and `base`. Returns the ranges of those that
/// shape it and those that paint it.
pub(super) fn append_stamps(
    records: &mut Vec<StampRecord>,
    stamps: &[&Stamp],
    anchor: DVec3,
    base: f64,
) -> [[u32; 2]; 2] {
    [false, true].map(|paints| {
        let (first, mut last_edit) = (records.len(), 0);
        for stamp in
            stamps.iter().filter(|stamp| matches!(stamp.effect, Effect::Paint { .. }) == paints)
        {
            let continues = std::mem::replace(&mut last_edit, stamp.order.0) == stamp.order.0;
            let (effect, amounts) = match stamp.effect {
                Effect::Hill { rise } => (0, [rise, 0.0, 0.0, 0.0]),
                Effect::Crater { depth } => (1, [-depth, 0.0, 0.0, 0.0]),
                Effect::Ditch { depth } => (2 + u32::from(continues), [-depth, 0.0, 0.0, 0.0]),
                Effect::Level { heights: [first, last] } => {
                    (4, [first - base, last - first, 0.0, 0.0])
                }
                Effect::Paint { colour, opacity } => (5, colour.extend(opacity).to_array()),
            };
            records.push(StampRecord {
                start: (stamp.start - anchor).as_vec3(),
                per_radius: stamp.radius.recip() as f32,
                run: (stamp.run / stamp.radius).as_vec3(),
                effect,
                amounts: amounts.map(|amount| amount as f32),
            });
        }
        [first as u32, records.len() as u32]
    })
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
        assert_layout!(&tiles, "Stamp", StampRecord { start, per_radius, run, effect, amounts });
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
                above_sea,
                step
            }
        );
        assert_layout!(
            &points,
            "Point",
            PointRecord { square, cells, first_row, slope, shaping_stamps, painting_stamps }
        );
    }
}
