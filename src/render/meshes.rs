//! The index lists that all tiles share. A vertex is only its number in the grid.

use std::ops::Range;

use crate::lod::{MESHES, mesh_cells};

/// Set in the index of a vertex that hangs below the tile's edge. `terrain.wgsl` must agree.
const SKIRT: u16 = 0x2000;

/// All the meshes' indices, and where each one's are.
pub(super) fn indices() -> (Vec<u16>, [Range<u32>; MESHES]) {
    let mut indices = Vec::new();
    let ranges = std::array::from_fn(|mesh| {
        let (first, cells) = (indices.len() as u32, mesh_cells(mesh) as u16);
        let vertex = |(x, y): (u16, u16)| y * (cells + 1) + x;
        for (x, y) in (0..cells).flat_map(|y| (0..cells).map(move |x| (x, y))) {
            indices.extend(
                [(x, y), (x + 1, y), (x + 1, y + 1), (x, y), (x + 1, y + 1), (x, y + 1)]
                    .map(vertex),
            );
        }
        for side in 0..4 {
            // Anticlockwise round the tile.
            let border = |step: u16| {
                vertex([(step, 0), (cells, step), (cells - step, cells), (0, cells - step)][side])
            };
            for (from, to) in (0..cells).map(|step| (border(step), border(step + 1))) {
                indices.extend([from, from | SKIRT, to | SKIRT, from, to | SKIRT, to]);
            }
        }
        first..indices.len() as u32
    });
    (indices, ranges)
}
