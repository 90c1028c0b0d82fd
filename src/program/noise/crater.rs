//! One octave of impact craters.
//!
//! Each lattice point may hold one. Those that lie close to the unit sphere are dropped straight
//! onto it, so every crater is round and whole, and no place on the body is special.

use glam::{DVec2, DVec3};

use super::Octave;
use super::lattice::{corner, corner_hash, scramble, vector_of};
use crate::program::limits::Limits;
use crate::program::wide::each;

/// In cells. With these, all that a crater changes lies within a cell of its lattice point.
const JITTER: f64 = 0.35;
const MOST_LIFT: f64 = 0.35;
/// The square of how many radii its ejecta reach.
const BLANKET: f64 = 4.4;
/// The rim's height over the ground, where the depth from rim to floor is 1.
const RIM: f64 = 0.24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Craters {
    /// The share of lattice points that hold a crater.
    pub density: f64,
    /// From this frequency up they are bowls. Larger ones have flat floors and central peaks.
    pub simple_from: f64,
}

impl Craters {
    /// Of an octave's largest, in cells. Its smallest is half that.
    pub const RADIUS: f64 = 0.26;
    /// A rim is sharp, so a quadratic follows it only so many cells.
    pub(super) const SMOOTH_REACH: f64 = 1.0 / 4096.0;
    /// Half as much again as the worst in ten million trials. Eight craters could overlap, but
    /// bounds that allowed for it would make every ray slow.
    pub(super) const HEIGHT_LIMITS: Limits =
        Limits { range: [-1.9, 0.45], steepest: 27.0, most_bent: None };
    pub(super) const EJECTA_LIMITS: Limits =
        Limits { range: [0.0, 2.8], steepest: 14.0, most_bent: None };

    /// The height, in depths of the largest crater; and the ejecta.
    #[inline(always)]
    pub(super) fn at(&self, octave: &Octave, point: DVec3) -> [f64; 2] {
        let (up, cells) = (point.normalize_or(DVec3::Y), octave.frequency);
        let (cell, within) = octave.locate(up);
        let key = octave.hashed_key(cell);
        let complexity = (1.0 - cells / self.simple_from).clamp(0.0, 1.0);
        let craters: [DVec2; 8] = each!(|index| {
            let hash = corner_hash(key, index);
            let gap = corner(index) + vector_of(hash) * JITTER - within;
            let [chance, size, youth] = (vector_of(scramble(hash)) * 0.5 + 0.5).to_array();
            // The centre's distance from the body's middle, less the point's, with nothing large subtracted.
            let growth = (2.0 * gap.dot(up) + gap.length_squared() / cells) / cells;
            let ratio = (1.0 + growth).max(1e-6).sqrt();
            let lift = growth * cells / (1.0 + ratio);
            let presence = ((MOST_LIFT - lift.abs()) * 20.0).min((self.density - chance) * 50.0);
            let size = 0.5 + 0.5 * size * size;
            let square = (gap.length_squared() - lift * lift)
                / ratio.max(1.0)
                / (Self::RADIUS * size).powi(2);
            let edge = 1.0 - (square / BLANKET).powi(2);
            let share = presence.min(1.0) * edge * edge * edge;
            let depth = size * (0.3 + 0.7 * youth * youth);
            let crater = DVec2::new(
                share * depth * profile(square, complexity, 0.4 - 0.32 * youth),
                share * youth.powi(4) / (1.0 + 0.25 * square * square),
            );
            if presence > 0.0 && square < BLANKET { crater } else { DVec2::ZERO }
        });
        craters.into_iter().sum::<DVec2>().to_array()
    }
}

/// The height where the square of the distance from the centre, in radii, is `square`. An old
/// crater has more `rounding`.
#[inline(always)]
fn profile(square: f64, complexity: f64, rounding: f64) -> f64 {
    let softly_apart = |a: f64, b: f64, by: f64| ((a - b) * (a - b) + by * by).sqrt();
    let (wall, floor) = ((square - 1.0) * (1.0 + 1.2 * complexity), -1.0);
    let peak = 0.55 * complexity / (1.0 + 30.0 * square).powi(2);
    let cavity = (wall + floor + softly_apart(wall, floor, 0.15)) / 2.0 + peak;
    let apron = RIM * (1.3 / (square * square + 0.3) - 1.0);
    RIM + (cavity + apron - softly_apart(cavity, apron, rounding)) / 2.0
}
