//! Equirectangular maps.
//!
//! A map never goes to the GPU whole. Each tile takes the window that it covers, from the level
//! whose texels are as far apart as its samples, so a map may be larger than any texture.

mod extremes;
mod level;
mod line;
mod window;

use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use glam::DVec3;

use super::limits::Limits;
use super::plan::{Plan, Quadratic};
use super::{Region, Span};
use extremes::Extremes;
use level::Level;
pub(crate) use line::Precision;

/// A quadratic stands in for the map where a region reaches less than this many texels.
const SMOOTH_REACH: f64 = 1.0 / 1024.0;
/// A window is at most about twice so many lines high, whatever the spacing.
const MOST_REACH: f64 = 128.0;
/// Cubic interpolation passes its texels' range by at most this share of it.
const OVERSHOOT: f64 = 0.29;

/// One number for each place. Its first line is the northernmost.
#[derive(Debug)]
pub(crate) struct Map {
    /// Each half the size of the one before.
    levels: Vec<Level>,
    extremes: Extremes,
}

impl Map {
    /// `line` gives the `width` texels of one of `height` lines.
    pub fn new(
        [width, height]: [usize; 2],
        precision: Precision,
        line: impl Fn(usize) -> Vec<f32> + Sync,
    ) -> Self {
        let finest = Level::new([width, height], precision, line);
        let extremes = Extremes::of(&finest);
        Self { levels: std::iter::successors(Some(finest), Level::halved).collect(), extremes }
    }
}

/// A map, laid over a body. It takes only the body's own position.
#[derive(Clone, Debug)]
pub(crate) struct Projection {
    pub map: Arc<Map>,
    /// The longitude of its left edge, in turns.
    pub west: f64,
}

/// A place on a map.
#[derive(Clone, Copy, Debug)]
struct Place {
    /// In turns from the left edge.
    across: f64,
    /// From 0 at the north pole to 1 at the south.
    down: f64,
}

/// How far a region of this `reach` may run from its centre, across and down.
fn extent(centre: Place, reach: f64) -> Place {
    let from_axis = (PI * centre.down).sin();
    let across = if reach < from_axis { (reach / from_axis).asin() / TAU } else { 0.5 };
    Place { across, down: if reach < 1.0 { reach.asin() / PI } else { 1.0 } }
}

impl Projection {
    fn place(&self, DVec3 { x, y, z }: DVec3) -> Place {
        let longitude = if x == 0.0 && z == 0.0 { 0.0 } else { (-x).atan2(z) };
        Place { across: longitude / TAU - self.west, down: (x * x + z * z).sqrt().atan2(y) / PI }
    }

    pub(super) fn size(&self) -> f64 {
        let [least, most] = self.map.extremes.of_all();
        most.max(-least) + OVERSHOOT * (most - least)
    }

    pub(super) fn at(&self, point: DVec3) -> f64 {
        self.map.levels[0].at(self.place(point))
    }

    pub(super) fn over(&self, region: Region) -> Span {
        let (finest, centre) = (&self.map.levels[0], self.place(region.centre));
        let radius = region.centre.length();
        let reach = region.along.length() + region.reach;
        let extent = extent(centre, reach / radius);
        let [least, most] = self.map.extremes.around(finest, centre, extent);
        let spread = most - least;
        let is_polar = finest.lines_to_pole(centre) - extent.down * finest.height() < 3.0;
        let limits = Limits {
            range: [least - OVERSHOOT * spread, most + OVERSHOOT * spread],
            steepest: spread * if is_polar { 12.0 } else { 2.7 },
            most_bent: (!is_polar).then_some(15.0 * spread),
        };
        let density = finest.density(centre, extent) / (radius - reach).max(1e-9);
        limits.over(region, density, |mark| self.at(region.marks()[mark]))
    }

    pub(super) fn plan(&self, region: Region, anchor: f64, spacing: f64) -> Plan {
        let (levels, centre) = (&self.map.levels, self.place(region.centre));
        let lines = levels[0].height() / PI;
        if region.reach * lines < SMOOTH_REACH * levels[0].lines_to_pole(centre).min(1.0) {
            let folded =
                Quadratic::fit(region, |points| points.map(|point| [self.at(point) - anchor]))
                    .to_vec();
            return Plan { folded, ..Plan::default() };
        }
        let halvings = (spacing.max(region.reach / MOST_REACH) * lines).log2().round() as usize;
        let level = &levels[halvings.min(levels.len() - 1)];
        Plan {
            texels: window::cut(level, centre, extent(centre, region.reach), anchor),
            ..Plan::default()
        }
    }
}
