//! A map at one size.
//!
//! Past 60 degrees, lines have fewer texels as they shorten. So texels stay roughly square, and a
//! pole gathers no spikes.

use std::f64::consts::{PI, TAU};

use rayon::prelude::*;

use super::line::{Line, covered, cubic_weights, narrowed};
use super::{Place, Precision};

/// No level is made that has fewer lines.
const FEWEST_LINES: usize = 32;

#[derive(Debug)]
pub(super) struct Level {
    pub lines: Vec<Line>,
    /// At the equator.
    width: usize,
    precision: Precision,
    /// The values at the north and south poles.
    pub poles: [f64; 2],
}

/// The texels of line `index`.
fn width_of([width, height]: [usize; 2], index: usize) -> usize {
    let from_axis = (PI * (index as f64 + 0.5) / height as f64).sin();
    width.min((2.0 * width as f64 * from_axis).ceil() as usize)
}

impl Level {
    pub fn new(
        size: [usize; 2],
        precision: Precision,
        line: impl Fn(usize) -> Vec<f32> + Sync,
    ) -> Self {
        let lines: Vec<Line> = (0..size[1])
            .into_par_iter()
            .map(|index| Line::new(narrowed(line(index), width_of(size, index)), precision))
            .collect();
        let poles = [0, size[1] - 1].map(|index| narrowed(lines[index].to_vec(), 1)[0].into());
        Self { lines, width: size[0], precision, poles }
    }

    pub fn halved(&self) -> Option<Self> {
        let size = [self.width, self.lines.len()].map(|count| count.div_ceil(2));
        let line = |index| {
            let mut sum = vec![0.0; width_of(size, index)];
            for (part, share) in covered(self.lines.len(), size[1], index) {
                let texels = narrowed(self.lines[part].to_vec(), sum.len());
                sum.iter_mut().zip(texels).for_each(|(sum, texel)| *sum += texel * share);
            }
            sum
        };
        (size[1] >= FEWEST_LINES).then(|| Self::new(size, self.precision, line))
    }

    pub fn height(&self) -> f64 {
        self.lines.len() as f64
    }

    /// The line whose middle is at a place.
    pub fn row(&self, down: f64) -> f64 {
        down * self.height() - 0.5
    }

    pub fn lines_to_pole(&self, place: Place) -> f64 {
        place.down.min(1.0 - place.down) * self.height()
    }

    /// The most texels to a radian, in any direction, within `extent` of `centre`.
    pub fn density(&self, centre: Place, extent: Place) -> f64 {
        let lines = (self.lines_to_pole(centre) - extent.down * self.height()).max(0.5);
        // Interpolation draws on lines up to two further from the pole, which are wider.
        let from_axis = |lines: f64| (PI * (lines / self.height()).min(0.5)).sin();
        let widest =
            (self.width as f64).min(2.0 * self.width as f64 * from_axis(lines + 2.0) + 1.0);
        (widest / (TAU * from_axis(lines))).max(self.height() / PI)
    }

    /// A line, and the turns to add to places on it. Past a pole, lines go on down the far side.
    pub fn line(&self, row: i64) -> (&Line, f64) {
        let height = self.lines.len();
        let row = row.rem_euclid(2 * height as i64) as usize;
        if row < height {
            (&self.lines[row], 0.0)
        } else {
            (&self.lines[2 * height - 1 - row], 0.5)
        }
    }

    pub fn at(&self, place: Place) -> f64 {
        let row = self.row(place.down);
        let above = row.floor();
        let lines = (above as i64 - 1..).map(|row| self.line(row));
        let parts = cubic_weights(row - above).into_iter().zip(lines);
        let value: f64 =
            parts.map(|(weight, (line, turn))| weight * line.at(place.across + turn)).sum();
        // Inside the first line there are no texels, and every longitude must come to one value.
        let inside = (1.0 - 2.0 * self.lines_to_pole(place)).max(0.0);
        value + (self.poles[usize::from(place.down > 0.5)] - value) * inside * inside
    }
}
