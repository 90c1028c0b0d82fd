//! What is known of the ground within a tile.

use std::array::from_fn;

use crate::sphere::{Cap, TileId};
use crate::surface::TILE_CELLS;
use crate::surface::edits::Influence;

/// A tile can be drawn as any of this many meshes. Mesh 0 has a vertex at every sample, and each
/// of the rest has half as many to a side.
pub(crate) const MESHES: usize = 5;
/// Allows for the luck of a few probes.
const PROBE_MARGIN: f64 = 1.15;
/// A mesh's worst miss is at most this many times its error. `tiles.wgsl` must agree.
pub(super) const WORST_TO_USUAL: f64 = 2.0;
/// No error counts for more than this many times the distance between vertices. The error at a
/// sheer cliff never falls, and would otherwise be chased to the finest level.
pub(super) const STEEPEST: f64 = 4.0;

pub(crate) fn mesh_cells(mesh: usize) -> u32 {
    TILE_CELLS >> mesh
}

/// The distance between a tile's samples, in radians.
pub(crate) fn spacing(tile: TileId) -> f64 {
    TileId::arc(tile.level) / f64::from(TILE_CELLS)
}

/// A tile's own cap, grown to hold the border of samples that its normals need.
pub(crate) fn sampled_cap(own: Cap) -> Cap {
    Cap { reach: own.reach * 1.06, ..own }
}

/// Smaller stamps could fall between a tile's samples, so it leaves them out.
pub(crate) fn least_stamp_radius(tile: TileId) -> f64 {
    0.75 * spacing(tile)
}

/// What the generator found in a tile. Lengths are in metres.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Measurement {
    /// The height that the tile's stored heights are relative to.
    pub base: f64,
    /// The least and greatest heights of its samples.
    pub heights: [f64; 2],
    /// What 99 points in 100 stay within. For mesh 0 they are probes of the ground with every
    /// octave, and for the others the samples.
    pub misses: [f64; MESHES],
    /// Of the stamps that were left out.
    pub left_out: Influence,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Relief {
    /// The least and greatest heights of the true ground.
    pub heights: [f64; 2],
    /// How far each mesh is from the true ground, curvature apart.
    pub errors: [f32; MESHES],
}

impl Relief {
    pub fn measured(measurement: &Measurement, radius: f64) -> Self {
        let Measurement { heights: [least, most], misses, left_out, .. } = *measurement;
        // At a crease that the probes missed, the error halves with the spacing.
        let unsampled = PROBE_MARGIN * misses[0];
        let finest = unsampled.max(misses[1] / 2.0);
        let margin = 1.5 * WORST_TO_USUAL * finest;
        let sampled = [least - margin, most + margin];
        let heights = left_out.widen(sampled);
        let widening = (sampled[0] - heights[0]).max(heights[1] - sampled[1]);
        let mut worst = finest.max(widening.min(STEEPEST * left_out.widest * radius));
        let errors = from_fn(|mesh| {
            worst = worst.max(if mesh == 0 { finest } else { misses[mesh].hypot(unsampled) });
            worst as f32
        });
        Self { heights, errors }
    }

    /// A guess at a child, which lets a descent go on before any measurement is back.
    pub fn of_child(&self, middle_height: f64) -> Self {
        let spread = (self.heights[1] - self.heights[0]) / 4.0;
        Self {
            heights: [middle_height - spread, middle_height + spread],
            errors: self.errors.map(|error| error / 3.0),
        }
    }

    /// Returns whether that changed anything.
    pub fn include(&mut self, [least, most]: [f64; 2]) -> bool {
        let before = self.heights;
        self.heights = [before[0].min(least), before[1].max(most)];
        self.heights != before
    }
}
