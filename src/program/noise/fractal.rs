//! Sums of octaves.

use glam::DVec3;

use super::lattice::BLEND_MOST_BENT;
use super::{Basis, Octave};
use crate::program::field::Routine;
use crate::program::plan::{FOLD_REACH, Plan, Quadratic, Sampled};
use crate::program::wide::{WIDTH, each, widest};
use crate::program::{Region, Span};

const TEMPLATE: &str = include_str!("../../../shaders/fractal.wgsl");

/// What is done to each octave before it is summed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    Plain,
    /// `1 - |n|`.
    Ridged,
    /// `1 - |n|` to a positive power.
    Sharpened {
        power: f64,
    },
    /// Value noise, damped where it is steep so far: `n / (1 + strength |sum of derivatives|^2)`.
    Eroded {
        strength: f64,
    },
}

impl Shape {
    #[inline(always)]
    fn apply(self, noise: f64) -> f64 {
        match self {
            Self::Plain | Self::Eroded { .. } => noise,
            Self::Ridged => 1.0 - noise.abs(),
            Self::Sharpened { power } => (1.0 - noise.abs()).max(0.0).powf(power),
        }
    }

    fn is_creased(self) -> bool {
        matches!(self, Self::Ridged | Self::Sharpened { .. })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fractal {
    pub(in crate::program) basis: Basis,
    shape: Shape,
    pub(in crate::program) octaves: Vec<Octave>,
    /// The mean of a shaped octave, which stands in for one that has faded.
    mean: f64,
    /// How much faster than the body's position the sampled position moves.
    stretch: f64,
}

impl Fractal {
    pub fn new(basis: Basis, shape: Shape, octaves: Vec<Octave>, stretch: f64) -> Self {
        let is_centred =
            matches!(basis, Basis::Value(_) | Basis::Perlin(_) | Basis::Gradient | Basis::Steady);
        let mean = if shape.is_creased() || !is_centred {
            // An irrational stride spreads the samples evenly within their cells.
            const SAMPLES: u32 = 1024;
            let stride = DVec3::new(1.819_172_513, 3.671_043_607, 5.549_700_478);
            let is_on_sphere = matches!(basis, Basis::Craters(_) | Basis::Ejecta(_));
            let octave = basis.octave(0, 0, if is_on_sphere { 1e9 } else { 1.0 }, 1.0);
            let aside = if is_on_sphere { DVec3::X } else { DVec3::ZERO };
            let samples = (0..SAMPLES)
                .map(|index| basis.at(&octave, &[aside + stride * f64::from(index)])[0]);
            samples.map(|noise| shape.apply(noise)).sum::<f64>() / f64::from(SAMPLES)
        } else {
            0.0
        };
        Self { basis, shape, octaves, mean, stretch }
    }

    /// The shape's number, then the basis's.
    fn parameters(&self) -> [f64; 2] {
        match (&self.basis, self.shape) {
            (Basis::Craters(craters) | Basis::Ejecta(craters), _) => {
                [craters.density, craters.simple_from]
            }
            (basis, shape) => [
                match shape {
                    Shape::Sharpened { power: number } | Shape::Eroded { strength: number } => {
                        number
                    }
                    Shape::Plain => 0.0,
                    Shape::Ridged => 1.0,
                },
                match *basis {
                    Basis::Cells { jitter } => jitter,
                    Basis::Cellular(measure) => f64::from(measure as u8),
                    _ => 0.0,
                },
            ],
        }
    }

    /// Whether `block.wgsl` can run it.
    pub(in crate::program) fn suits_a_sheet(&self) -> bool {
        self.basis == Basis::Gradient && matches!(self.shape, Shape::Plain | Shape::Ridged)
    }

    pub(in crate::program) fn routine(&self) -> Routine {
        let (basis, source) = self.basis.routine();
        let instance = |shape| Some(TEMPLATE.replace("BASIS", basis).replace("SHAPE", shape));
        let (shape, instance) = match self.shape {
            Shape::Plain => ("plain", instance("plain")),
            Shape::Ridged => ("ridged", instance("ridged")),
            Shape::Sharpened { .. } => ("sharpened", instance("sharpened")),
            Shape::Eroded { .. } => ("eroded", None),
        };
        let sources = source.map(str::to_owned).into_iter().chain(instance).collect();
        Routine { name: format!("{shape}_{basis}"), sources }
    }

    pub(in crate::program) fn at<const N: usize>(&self, points: &[DVec3; N]) -> [f64; N] {
        self.sum(&self.octaves, points)
    }

    fn sum<const N: usize>(&self, octaves: &[Octave], points: &[DVec3; N]) -> [f64; N] {
        widest!(|| {
            let (mut sums, mut slopes) = ([0.0; N], [DVec3::ZERO; N]);
            for octave in octaves {
                let noise = self.basis.at(octave, points);
                let term = |shape: Shape, lane: usize| octave.amplitude * shape.apply(noise[lane]);
                // Each arm knows its shape, so that its lanes vectorise.
                let terms: [f64; N] = match self.shape {
                    Shape::Plain => each!(|lane| term(Shape::Plain, lane)),
                    Shape::Ridged => each!(|lane| term(Shape::Ridged, lane)),
                    Shape::Sharpened { .. } => each!(|lane| term(self.shape, lane)),
                    Shape::Eroded { strength } => {
                        slopes = each!(
                            |lane| slopes[lane] + self.basis.derivative(octave, points[lane])
                        );
                        let damping = |lane: usize| 1.0 + strength * slopes[lane].length_squared();
                        each!(|lane| term(Shape::Plain, lane) / damping(lane))
                    }
                };
                sums = each!(|lane| sums[lane] + terms[lane]);
            }
            sums
        })
    }

    /// Bounds on the sum.
    pub(in crate::program) fn over(&self, region: Region) -> Span {
        widest!(|| self.bound(region))
    }

    #[inline(always)]
    fn bound(&self, region: Region) -> Span {
        let (mut sum, mut slope, mut slope_slack) = (Span::default(), DVec3::ZERO, 0.0);
        let mut noises = [Span::default(); WIDTH];
        for (index, octave) in self.octaves.iter().enumerate() {
            if index % WIDTH == 0 {
                noises = self
                    .basis
                    .over_each(&self.octaves[index..self.octaves.len().min(index + WIDTH)], region);
            }
            let noise = noises[index % WIDTH];
            let shaped = match self.shape {
                Shape::Plain => noise,
                Shape::Ridged if !noise.may_be_zero() => {
                    noise.scaled(-noise.anchor.signum()).plus(Span::around(1.0, 0.0))
                }
                Shape::Ridged | Shape::Sharpened { .. } => {
                    let [least, most] = noise.ends();
                    let nearest_crest = 0.0_f64.max(least).min(most);
                    Span::holding(
                        self.shape.apply(noise.anchor),
                        [least, most, nearest_crest].map(|n| self.shape.apply(n)),
                    )
                }
                Shape::Eroded { strength } => {
                    let cells = octave.frequency.abs() * (region.along.length() + region.reach);
                    slope += self.basis.derivative(octave, region.centre);
                    slope_slack += BLEND_MOST_BENT * cells;
                    let damping = |change: f64| {
                        1.0 / (1.0 + strength * (slope.length() + change).max(0.0).powi(2))
                    };
                    noise.times(Span::holding(
                        damping(0.0),
                        [-slope_slack, slope_slack].map(damping),
                    ))
                }
            };
            sum = sum.plus(shaped.scaled(octave.amplitude));
        }
        sum
    }

    /// How a shader gets the sum's difference from `anchor`, with samples `spacing` apart.
    pub(in crate::program) fn plan(&self, region: Region, anchor: f64, spacing: f64) -> Plan {
        let (smooth, rest): (Vec<Octave>, Vec<Octave>) =
            self.octaves.iter().partition(|octave| self.is_smooth(octave, region));
        let [mut folded] =
            Quadratic::fit(region, |points| self.sum(&smooth, points).map(|sum| [sum]));
        folded.constant +=
            rest.iter().map(|octave| octave.amplitude * self.mean).sum::<f64>() - anchor;
        let sampled = rest.iter().map(|octave| {
            let (cell, within) = octave.locate(region.centre);
            Sampled::new(octave, self.basis.key(octave, cell), within, spacing * self.stretch)
        });
        Plan {
            folded: vec![folded],
            sampled: sampled.collect(),
            mean: self.mean,
            parameters: self.parameters(),
            texels: Vec::new(),
        }
    }

    /// Whether a quadratic can stand in for an octave.
    fn is_smooth(&self, octave: &Octave, region: Region) -> bool {
        let cells = octave.frequency.abs() * region.reach;
        cells < FOLD_REACH
            && cells < self.basis.smooth_reach(octave, region.centre)
            && match self.shape {
                Shape::Plain => true,
                Shape::Ridged | Shape::Sharpened { .. } => {
                    !self.basis.over(octave, region).may_be_zero()
                }
                Shape::Eroded { .. } => false,
            }
    }
}
