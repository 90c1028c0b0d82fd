//! One octave of each kind of noise.

use glam::{DVec3, IVec3};

use super::lattice::{
    BLEND_MOST_BENT, BLEND_STEEPEST, blend, blend_derivative, corner, corner_vector, fade,
};
use super::{Craters, Measure, Octave, Permutation};
use crate::program::limits::Limits;
use crate::program::wide::{WIDTH, each, widest};
use crate::program::{Region, Span};

/// The greatest distance that [`Basis::Cells`] reports. Up to here, the nearest centre belongs to
/// one of the cell's own corners.
pub(crate) const CELL_REACH: f64 = 0.5;
/// Gives [`Basis::Gradient`] the spread of [`Basis::Perlin`].
const GRADIENT_GAIN: f64 = 1.4;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Basis {
    /// The game's value noise.
    Value(Box<Permutation>),
    /// The game's Perlin noise.
    Perlin(Box<Permutation>),
    /// Gradient noise that needs no table and does not repeat.
    Gradient,
    /// The distance in cells to the nearest centre. Each centre is a lattice point moved by up to
    /// `jitter`, which is at most a half.
    Cells { jitter: f64 },
    /// Worley noise.
    Cellular(Measure),
    /// The height of craters. This and the next take only the body's own position.
    Craters(Craters),
    /// How much of the ground those craters have freshly covered.
    Ejecta(Craters),
    /// 1, until its octave fades. It hides a pattern that is too fine for a tile's samples.
    Steady,
}

impl Basis {
    /// Octave `index` of a fractal with this basis.
    pub fn octave(&self, seed: i32, index: usize, frequency: f64, amplitude: f64) -> Octave {
        let octave = Octave::hashed(seed, index, frequency, amplitude);
        match self {
            Self::Value(table) | Self::Perlin(table) => {
                Octave { key: table.shuffle(index).into(), ..octave }
            }
            // Unshifted, every octave would be 0 at the poles.
            Self::Gradient | Self::Craters(_) | Self::Ejecta(_) => {
                Octave { shift: corner_vector(octave.key, 0), ..octave }
            }
            Self::Cells { .. } | Self::Cellular(_) | Self::Steady => octave,
        }
    }

    pub(in crate::program) fn permutation(&self) -> Option<&Permutation> {
        match self {
            Self::Value(table) | Self::Perlin(table) => Some(table),
            _ => None,
        }
    }

    /// All that the noise needs to know of a cell, in 32 bits.
    pub(super) fn key(&self, octave: &Octave, cell: IVec3) -> u32 {
        match self.permutation() {
            Some(_) => table_key(octave, cell),
            None => octave.hashed_key(cell),
        }
    }

    #[inline(always)]
    pub(super) fn at<const N: usize>(&self, octave: &Octave, points: &[DVec3; N]) -> [f64; N] {
        match self {
            Self::Value(table) => each!(|lane| value(table, octave, points[lane])),
            Self::Perlin(table) => each!(|lane| perlin(table, octave, points[lane])),
            Self::Gradient => each!(|lane| gradient(octave, points[lane])),
            Self::Cells { jitter } => each!(|lane| {
                let (cell, within) = octave.locate(points[lane]);
                nearest_two(octave.hashed_key(cell), within, *jitter)[0].min(CELL_REACH)
            }),
            Self::Cellular(measure) => each!(|lane| measure.at(octave, points[lane])),
            Self::Craters(craters) => each!(|lane| craters.at(octave, points[lane])[0]),
            Self::Ejecta(craters) => each!(|lane| craters.at(octave, points[lane])[1]),
            Self::Steady => [1.0; N],
        }
    }

    /// The derivative by cell of value and gradient noise. Other kinds report none.
    #[inline(always)]
    pub(super) fn derivative(&self, octave: &Octave, point: DVec3) -> DVec3 {
        let (cell, t) = octave.locate(point);
        match self {
            Self::Value(table) => blend_derivative(corner_values(table, octave, cell), t),
            Self::Gradient => {
                let vectors = each!(|index| corner_vector(octave.hashed_key(cell), index));
                let dots = each!(|index| vectors[index].dot(t - corner(index)));
                GRADIENT_GAIN * (blend(vectors, fade(t)) + blend_derivative(dots, t))
            }
            _ => DVec3::ZERO,
        }
    }

    /// The blends are linear in the corners' numbers, so the worst corners are known, and a search
    /// over place and direction gives their limits.
    pub(in crate::program) fn limits(&self) -> Limits {
        let (range, steepest, most_bent) = match self {
            Self::Value(_) => ([-1.0, 1.0], BLEND_STEEPEST, Some(BLEND_MOST_BENT)),
            Self::Perlin(_) => ([-1.04, 1.04], BLEND_STEEPEST, Some(14.5)),
            Self::Gradient => {
                let [size, steepest, most_bent] = [1.5, 4.63, 17.4].map(|x| x * GRADIENT_GAIN);
                ([-size, size], steepest, Some(most_bent))
            }
            Self::Cells { .. } => ([0.0, CELL_REACH], 1.0, None),
            Self::Steady => ([1.0, 1.0], 0.0, None),
            Self::Cellular(measure) => return measure.limits(),
            Self::Craters(_) => return Craters::HEIGHT_LIMITS,
            Self::Ejecta(_) => return Craters::EJECTA_LIMITS,
        };
        Limits { range, steepest, most_bent }
    }

    #[inline(always)]
    pub(super) fn over(&self, octave: &Octave, region: Region) -> Span {
        let cells = octave.frequency.abs() * (region.along.length() + region.reach);
        match self {
            Self::Cellular(Measure::CellValue)
                if cells < self.smooth_reach(octave, region.centre) =>
            {
                Span::around(self.at(octave, &[region.centre])[0], 0.0)
            }
            _ => self.limits().over(
                region,
                octave.frequency,
                #[inline(always)]
                |mark| self.at(octave, &[region.marks()[mark]])[0],
            ),
        }
    }

    /// As [`Self::over`], for up to [`WIDTH`] octaves. Gradient noise runs them side by side.
    #[inline(always)]
    pub(super) fn over_each(&self, octaves: &[Octave], region: Region) -> [Span; WIDTH] {
        let (mut spans, mut known) = ([Span::default(); WIDTH], [None::<[f64; WIDTH]>; 3]);
        for (lane, octave) in octaves.iter().enumerate() {
            spans[lane] = match self {
                Self::Gradient => self.limits().over(
                    region,
                    octave.frequency,
                    #[inline(always)]
                    |mark| {
                        known[mark].get_or_insert_with(|| gradients(octaves, region.marks()[mark]))
                            [lane]
                    },
                ),
                _ => self.over(octave, region),
            };
        }
        spans
    }

    /// The name of its WGSL function, and the source that it needs beyond `noise.wgsl`.
    pub(super) fn routine(&self) -> (&'static str, Option<&'static str>) {
        let permutation = Some(include_str!("../../../shaders/permutation.wgsl"));
        let cellular = Some(include_str!("../../../shaders/cellular.wgsl"));
        let crater = Some(include_str!("../../../shaders/crater.wgsl"));
        match self {
            Self::Value(_) => ("value", permutation),
            Self::Perlin(_) => ("perlin", permutation),
            Self::Gradient => ("gradient", None),
            Self::Cells { .. } => ("cells", cellular),
            Self::Cellular(_) => ("cellular", cellular),
            Self::Craters(_) => ("crater", crater),
            Self::Ejecta(_) => ("ejecta", crater),
            Self::Steady => ("steady", None),
        }
    }

    /// How many cells from `point` the noise is sure to stay close to a quadratic.
    pub(super) fn smooth_reach(&self, octave: &Octave, point: DVec3) -> f64 {
        let jitter = match self {
            Self::Cells { jitter } => jitter,
            Self::Cellular(measure) => return measure.smooth_reach(octave, point),
            Self::Craters(_) | Self::Ejecta(_) => return Craters::SMOOTH_REACH,
            _ => return f64::INFINITY,
        };
        let (cell, within) = octave.locate(point);
        let [first, second] = nearest_two(octave.hashed_key(cell), within, *jitter);
        match first - CELL_REACH {
            beyond if beyond > 0.0 => beyond.min(within.min(1.0 - within).min_element()),
            // Creases lie between two centres and at the limit, and a cone's tip at the centre.
            short => ((-short).min(second - first) / 2.0).min(first / 32.0),
        }
    }
}

/// Of up to [`WIDTH`] octaves.
fn gradients(octaves: &[Octave], point: DVec3) -> [f64; WIDTH] {
    widest!(|| {
        let last = octaves.len() - 1;
        let places: [(u32, DVec3); WIDTH] = each!(|lane| keyed(&octaves[lane.min(last)], point));
        each!(|lane| gradient_in(places[lane]))
    })
}

#[inline(always)]
fn value(table: &Permutation, octave: &Octave, point: DVec3) -> f64 {
    let (cell, within) = octave.locate(point);
    blend(corner_values(table, octave, cell), fade(within))
}

#[inline(always)]
fn perlin(table: &Permutation, octave: &Octave, point: DVec3) -> f64 {
    let (cell, within) = octave.locate(point);
    let gradients = table.corners(table_key(octave, cell));
    blend(each!(|index| perlin_dot(gradients[index], within - corner(index))), fade(within))
}

#[inline(always)]
pub(super) fn gradient(octave: &Octave, point: DVec3) -> f64 {
    gradient_in(keyed(octave, point))
}

/// The key of a point's cell, and where in it the point is.
#[inline(always)]
fn keyed(octave: &Octave, point: DVec3) -> (u32, DVec3) {
    let (cell, within) = octave.locate(point);
    (octave.hashed_key(cell), within)
}

#[inline(always)]
fn gradient_in((key, within): (u32, DVec3)) -> f64 {
    let dots = each!(|index| corner_vector(key, index).dot(within - corner(index)));
    GRADIENT_GAIN * blend(dots, fade(within))
}

#[inline(always)]
fn table_key(octave: &Octave, cell: IVec3) -> u32 {
    let z = (cell.z as u8).wrapping_add(octave.key as u8);
    u32::from_le_bytes([cell.x as u8, cell.y as u8, z, 0])
}

#[inline(always)]
fn corner_values(table: &Permutation, octave: &Octave, cell: IVec3) -> [f64; 8] {
    let bytes = table.corners(table_key(octave, cell));
    each!(|index| f64::from(bytes[index]) * (1.0 / 127.5) - 1.0)
}

/// Perlin's gradients point to the middles of a cube's twelve edges.
#[inline(always)]
fn perlin_dot(gradient: u8, offset: DVec3) -> f64 {
    let first = if gradient < 8 { offset.x } else { offset.y };
    let second = if gradient < 4 { offset.y } else { offset.z };
    first * (1.0 - f64::from(gradient << 1 & 2)) + second * (1.0 - f64::from(gradient & 2))
}

/// The distances to the two nearest of the centres at a cell's corners.
#[inline(always)]
fn nearest_two(key: u32, within: DVec3, jitter: f64) -> [f64; 2] {
    let squares = (0..8).fold([f64::INFINITY; 2], |[first, second], index| {
        let centre = corner(index) + corner_vector(key, index) * jitter;
        let square = centre.distance_squared(within);
        [first.min(square), second.min(first.max(square))]
    });
    squares.map(f64::sqrt)
}
