//! The least and greatest texels of any part of a map.

use rayon::prelude::*;

use super::Place;
use super::level::Level;

/// The finest grid's cells are at most so many lines high.
const BLOCK: usize = 8;
const NONE: [f32; 2] = [f32::INFINITY, f32::NEG_INFINITY];

/// Grids of ranges. Grid `n` has `2^n` cells each way.
#[derive(Debug)]
pub(super) struct Extremes(Vec<Vec<[f32; 2]>>);

fn joined(a: [f32; 2], b: [f32; 2]) -> [f32; 2] {
    [a[0].min(b[0]), a[1].max(b[1])]
}

impl Extremes {
    pub fn of(level: &Level) -> Self {
        let height = level.lines.len();
        let side = height.div_ceil(BLOCK).next_power_of_two();
        let mut finest = vec![NONE; side * side];
        finest.par_chunks_mut(side).enumerate().for_each(|(row, cells)| {
            for line in &level.lines[row * height / side..((row + 1) * height).div_ceil(side)] {
                let texels = line.to_vec();
                for (column, cell) in cells.iter_mut().enumerate() {
                    let under =
                        column * texels.len() / side..((column + 1) * texels.len()).div_ceil(side);
                    *cell =
                        texels[under].iter().fold(*cell, |range, &texel| joined(range, [texel; 2]));
                }
            }
        });
        let halved = |grid: &Vec<[f32; 2]>| {
            let side = grid.len().isqrt();
            let cell = |index: usize| {
                let first = index / (side / 2) * 2 * side + index % (side / 2) * 2;
                [0, 1, side, side + 1]
                    .iter()
                    .fold(NONE, |range, step| joined(range, grid[first + step]))
            };
            (side > 1).then(|| (0..grid.len() / 4).map(cell).collect())
        };
        let mut grids: Vec<_> = std::iter::successors(Some(finest), halved).collect();
        grids.reverse();
        Self(grids)
    }

    pub fn of_all(&self) -> [f64; 2] {
        self.0[0][0].map(f64::from)
    }

    /// Of the texels that `level` interpolates between, anywhere within `extent` of `centre`.
    pub fn around(&self, level: &Level, centre: Place, extent: Place) -> [f64; 2] {
        let down = extent.down + 2.0 / level.height();
        let rows = [centre.down - down, centre.down + down];
        let across = match rows[0] <= 0.0 || rows[1] >= 1.0 {
            true => 0.5,
            false => {
                let [first, last] =
                    rows.map(|down| level.line(level.row(down).round() as i64).0.width());
                (extent.across + 2.0 / first.min(last) as f64).min(0.5)
            }
        };
        // A coarser grid where the part is wide or high keeps this to a few dozen cells.
        let depth = ((0.5 / down).min(4.0 / across).log2() as usize + 1).min(self.0.len() - 1);
        let (grid, side) = (&self.0[depth], 1_i64 << depth);
        let cell = |share: f64| (share * side as f64).floor() as i64;
        let mut range = NONE;
        for row in cell(rows[0]).max(0)..=cell(rows[1]).min(side - 1) {
            for column in cell(centre.across - across)..=cell(centre.across + across) {
                range = joined(range, grid[(row * side + column.rem_euclid(side)) as usize]);
            }
        }
        range.map(f64::from)
    }
}
