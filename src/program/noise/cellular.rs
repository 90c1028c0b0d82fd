//! Worley noise: a centre in each cell, and the distances to the nearest of them.

use glam::{DVec3, IVec3};

use super::Octave;
use super::lattice::{corner_hash, scramble, vector_of};
use crate::program::limits::Limits;

/// How far a centre may lie from the middle of its cell, along each axis.
const JITTER: f64 = 0.4;
/// Up to this distance, a centre is in one of the 27 cells that are searched.
const REACH: f64 = 1.5 - JITTER;

/// What is made of the nearest two centres. `cellular.wgsl` lists them in this order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Measure {
    /// A random number from -1 to 1 for each centre.
    CellValue,
    Nearest,
    Second,
    Sum,
    Difference,
    Product,
    Ratio,
}

impl Measure {
    pub(super) fn at(self, octave: &Octave, point: DVec3) -> f64 {
        let (distances, hash) = nearest_three(octave, point);
        let [first, second, _] = distances.map(|distance| distance.min(REACH));
        match self {
            Self::CellValue => vector_of(scramble(hash)).x,
            Self::Nearest => first,
            Self::Second => second,
            Self::Sum => first + second,
            Self::Difference => second - first,
            Self::Product => first * second,
            Self::Ratio => first / second,
        }
    }

    pub(super) fn limits(self) -> Limits {
        // Centres lie so far apart, and the second is half as far from any point.
        let closest = 1.0 - 2.0 * JITTER;
        let (range, steepest) = match self {
            Self::CellValue => ([-1.0, 1.0], f64::MAX),
            Self::Nearest | Self::Second => ([0.0, REACH], 1.0),
            Self::Sum => ([0.0, 2.0 * REACH], 2.0),
            Self::Difference => ([0.0, REACH], 2.0),
            Self::Product => ([0.0, REACH * REACH], 2.0 * REACH),
            Self::Ratio => ([0.0, 1.0], 4.0 / closest),
        };
        Limits { range, steepest, most_bent: None }
    }

    /// How many cells lie between `point` and any crease, step or cone's tip.
    pub(super) fn smooth_reach(self, octave: &Octave, point: DVec3) -> f64 {
        let ([first, second, third], _) = nearest_three(octave, point);
        let [second, third] = [second, third].map(|distance| distance.min(REACH));
        let to_border = (second - first) / 2.0;
        match self {
            Self::CellValue => to_border,
            Self::Nearest => to_border.min(first / 32.0),
            _ => to_border.min(first / 32.0).min((third - second) / 2.0),
        }
    }
}

/// The distances in cells, and the hash of the nearest.
fn nearest_three(octave: &Octave, point: DVec3) -> ([f64; 3], u32) {
    let (cell, within) = octave.locate(point);
    let (mut squares, mut nearest) = ([f64::INFINITY; 3], 0);
    for index in 0..27 {
        let step = IVec3::new(index % 3, index / 3 % 3, index / 9) - 1;
        let hash = corner_hash(octave.hashed_key(cell.wrapping_add(step)), 0);
        let centre = step.as_dvec3() + 0.5 + vector_of(hash) * JITTER;
        let (square, [first, second, third]) = (centre.distance_squared(within), squares);
        nearest = if square < first { hash } else { nearest };
        squares = [first.min(square), second.min(first.max(square)), third.min(second.max(square))];
    }
    (squares.map(f64::sqrt), nearest)
}
