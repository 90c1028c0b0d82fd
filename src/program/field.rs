//! Functions of a position that each engine runs in code of its own.

use glam::DVec3;

use super::map::Projection;
use super::noise::{Erosion, Fractal, Octave, Permutation, Warp};
use super::plan::Plan;
use super::{Region, Span};

#[derive(Clone, Debug)]
pub(crate) enum Field {
    Fractal(Fractal),
    /// Gives a moved position. The others give one number.
    Warp(Warp),
    Erosion(Erosion),
    Map(Projection),
}

/// A WGSL function, and the source that it needs beyond `noise.wgsl`.
pub(super) struct Routine {
    pub name: String,
    pub sources: Vec<String>,
}

impl Field {
    pub(super) fn output_count(&self) -> usize {
        if matches!(self, Self::Warp(_)) { 3 } else { 1 }
    }

    /// How many quadratics each of its plans has.
    pub(super) fn folded_count(&self) -> usize {
        if matches!(self, Self::Erosion(_)) { Erosion::FOLDED } else { self.output_count() }
    }

    pub(super) fn octaves(&self) -> &[Octave] {
        match self {
            Self::Fractal(fractal) => &fractal.octaves,
            Self::Warp(warp) => &warp.octaves,
            Self::Erosion(erosion) => &erosion.octaves,
            Self::Map(_) => &[],
        }
    }

    pub(super) fn permutation(&self) -> Option<&Permutation> {
        let Self::Fractal(fractal) = self else { return None };
        fractal.basis.permutation()
    }

    /// A size that no output passes, where no part of the position passes `position`.
    pub(super) fn size(&self, position: f64) -> f64 {
        let amplitudes: f64 = self.octaves().iter().map(|octave| octave.amplitude.abs()).sum();
        match self {
            Self::Fractal(fractal) => amplitudes * fractal.basis.limits().size().max(1.0),
            Self::Warp(_) => amplitudes + position,
            Self::Erosion(_) => amplitudes,
            Self::Map(projection) => projection.size(),
        }
    }

    /// The outputs, followed by zeros.
    pub(super) fn at<const N: usize>(&self, points: &[DVec3; N]) -> [DVec3; N] {
        let only = match self {
            Self::Fractal(fractal) => fractal.at(points),
            Self::Warp(warp) => return warp.at(points),
            Self::Erosion(erosion) => erosion.at(points),
            Self::Map(projection) => points.map(|point| projection.at(point)),
        };
        only.map(|only| DVec3::ZERO.with_x(only))
    }

    /// Bounds on the outputs, followed by zeros.
    pub(super) fn over(&self, region: Region) -> [Span; 3] {
        let only = match self {
            Self::Fractal(fractal) => fractal.over(region),
            Self::Warp(warp) => {
                let moved = warp.over(region);
                return [0, 1, 2].map(|axis| moved.axis(axis));
            }
            Self::Erosion(erosion) => erosion.over(region),
            Self::Map(projection) => projection.over(region),
        };
        [only, Span::default(), Span::default()]
    }

    /// How a shader gets the outputs' differences from `anchor`, with samples `spacing` apart.
    pub(super) fn plan(&self, region: Region, anchor: DVec3, spacing: f64) -> Plan {
        match self {
            Self::Fractal(fractal) => fractal.plan(region, anchor.x, spacing),
            Self::Warp(warp) => warp.plan(region, anchor, spacing),
            Self::Erosion(erosion) => erosion.plan(region, anchor.x, spacing),
            Self::Map(projection) => projection.plan(region, anchor.x, spacing),
        }
    }

    pub(super) fn routine(&self) -> Routine {
        let (name, source) = match self {
            Self::Fractal(fractal) => return fractal.routine(),
            Self::Warp(_) => ("warp", include_str!("../../shaders/warp.wgsl")),
            Self::Erosion(_) => ("erosion", include_str!("../../shaders/erosion.wgsl")),
            Self::Map(_) => ("map", include_str!("../../shaders/map.wgsl")),
        };
        Routine { name: name.to_owned(), sources: vec![source.to_owned()] }
    }
}
