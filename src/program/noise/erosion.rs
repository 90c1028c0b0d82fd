//! Gullies that run down a slope, and branch.
//!
//! Each octave lays stripes along the slope that those before it leave, so small gullies run down
//! the sides of larger ones. It spares their crests and beds, which therefore stay unbroken. The
//! idea is that of Clay John, Felix Westin and Rune Skovbo Johansen.

use glam::{DVec2, DVec3};

use super::basis::gradient;
use super::lattice::{ROUNDER, blend, corner, corner_vector, fade};
use super::{Basis, Fractal, Octave, Shape};
use crate::program::plan::{Plan, Quadratic, Sampled};
use crate::program::wide::{each, widest};
use crate::program::{Region, Span};

/// `erosion.wgsl` must agree on these three. Stripes to a cell.
const STRIPES: f64 = 1.1;
/// How far an octave's sides turn the next octave's gullies.
const BRANCHING: f64 = 1.6;
/// The room that is left even on a crest. Without it, crests are smooth curves.
const LEAST_ROOM: f64 = 0.2;
/// The first gullies' frequency, over that of the hills.
const FIRST_GULLIES: f64 = 2.3;
/// An octave joins the quadratics if the region reaches less than this many of its cells.
const SMOOTH_REACH: f64 = 1.0 / 2048.0;
/// The slope of a sum of octaves, over the sum of their amplitudes times their frequencies. No
/// useful limit can be proved; the worst in millions of trials is 12.
const STEEPEST: f64 = 20.0;
/// Likewise its second derivative, with the squares of the frequencies. The worst is 2,080.
const MOST_BENT: f64 = 3200.0;

/// How far gullies raise and lower [`Self::hills`]. It takes only the body's own position.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Erosion {
    /// That of the hills, and then the gullies'.
    pub(in crate::program) octaves: Vec<Octave>,
}

/// What the octaves so far hand to the next.
#[derive(Clone, Copy, Default)]
struct Ground {
    height: f64,
    /// Which way is up the slope.
    slope: DVec3,
    /// How deep the next gullies may cut: least on a crest or in a bed, and most on an open side.
    room: f64,
    /// 1 on a crest and -1 in a bed.
    crest: f64,
}

impl Erosion {
    pub(in crate::program) const FOLDED: usize = 6;

    /// Hills of height 1 and this `frequency`. Gullies start at `depth` and shrink by `gain` as
    /// they halve in width, down to the frequency `finest`.
    pub fn new(seed: i32, [frequency, finest]: [f64; 2], depth: f64, gain: f64) -> Self {
        let gullies = (0..32).map(|index| {
            let frequency = frequency * FIRST_GULLIES * 2.0_f64.powi(index);
            Basis::Gradient.octave(seed, index as usize + 1, frequency, depth * gain.powi(index))
        });
        let mut octaves = vec![Basis::Gradient.octave(seed, 0, frequency, 0.0)];
        octaves.extend(gullies.take_while(|octave| octave.frequency * STRIPES <= finest));
        Self { octaves }
    }

    /// The noise whose slopes the gullies run down.
    pub fn hills(&self) -> Fractal {
        let octave = Octave { amplitude: 1.0, ..self.octaves[0] };
        Fractal::new(Basis::Gradient, Shape::Plain, vec![octave], 1.0)
    }

    pub(in crate::program) fn at<const N: usize>(&self, points: &[DVec3; N]) -> [f64; N] {
        ground(&self.octaves, points).map(|ground| ground.height)
    }

    pub(in crate::program) fn over(&self, Region { centre, along, reach }: Region) -> Span {
        let length = along.length();
        let change = |octave: &Octave| {
            let cells = length * octave.frequency;
            (MOST_BENT * cells / 2.0).min(STEEPEST) * cells + STEEPEST * reach * octave.frequency
        };
        // An octave that may do anything within the region need not be run.
        let followed = &self.octaves[..self.octaves.partition_point(|octave| change(octave) < 1.0)];
        let slack =
            self.octaves.iter().map(|octave| octave.amplitude.abs() * change(octave).min(1.0));
        let [behind, ahead] =
            ground(followed, &[centre - along, centre + along]).map(|end| end.height);
        Span { trend: (ahead - behind) / 2.0, ..Span::around(behind.midpoint(ahead), slack.sum()) }
    }

    pub(in crate::program) fn plan(&self, region: Region, anchor: f64, spacing: f64) -> Plan {
        let is_smooth = |octave: &Octave| octave.frequency * region.reach < SMOOTH_REACH;
        let (smooth, rest) = self.octaves.split_at(self.octaves.partition_point(is_smooth));
        let folded = Quadratic::fit(region, |points| {
            ground(smooth, points).map(|Ground { height, slope, room, crest }| {
                [height - anchor, slope.x, slope.y, slope.z, room, crest]
            })
        });
        let sampled = rest.iter().map(|octave| {
            let (cell, within) = octave.locate(region.centre);
            Sampled::new(octave, octave.hashed_key(cell), within, spacing * STRIPES * 1.3)
        });
        let parameters = [f64::from(smooth.is_empty()), 0.0];
        Plan { folded: folded.to_vec(), sampled: sampled.collect(), parameters, ..Plan::default() }
    }
}

fn ground<const N: usize>(octaves: &[Octave], points: &[DVec3; N]) -> [Ground; N] {
    let Some((hills, gullies)) = octaves.split_first() else { return [Ground::default(); N] };
    widest!(|| {
        let ups: [DVec3; N] = each!(|lane| points[lane].normalize_or(DVec3::Y));
        let mut grounds: [Ground; N] = each!(|lane| uncarved(hills, ups[lane]));
        for octave in gullies {
            grounds = each!(|lane| carve(grounds[lane], octave, ups[lane]));
        }
        grounds
    })
}

#[inline(always)]
fn uncarved(hills: &Octave, up: DVec3) -> Ground {
    let (level, slope) = (gradient(hills, up), Basis::Gradient.derivative(hills, up));
    let steepness = 1.3 * rounded(up.cross(slope).length_squared());
    let room = steepness / (1.0 + steepness * steepness).sqrt();
    Ground { height: 0.0, slope, room, crest: level / (level * level + 0.1).sqrt() }
}

#[inline(always)]
fn carve(Ground { height, slope, room, crest }: Ground, octave: &Octave, up: DVec3) -> Ground {
    let across = up.cross(slope);
    // Both this and the stripes are scaled to unit length only softly. Otherwise each octave would
    // magnify the last one's sudden turns, until they were cracks.
    let across = across / (across.length_squared() + 0.5).sqrt();
    let (cell, within) = octave.locate(up);
    let key = octave.hashed_key(cell);
    let waves = each!(|index| {
        let turns =
            STRIPES * across.dot(within - corner(index)) + 0.5 * corner_vector(key, index).x;
        DVec2::new(wave(turns + 0.25), wave(turns))
    });
    let stripe: DVec2 = blend(waves, fade(within));
    let DVec2 { x: cosine, y: sine } = stripe / (stripe.length_squared() + 0.3).sqrt();
    let crest = crest + (cosine - crest) * room;
    let open = 1.05 * rounded(sine * sine);
    Ground {
        height: height + octave.amplitude * crest,
        slope: slope - across * (BRANCHING * sine),
        room: LEAST_ROOM + (1.0 - LEAST_ROOM) * room * (1.7 - 0.7 * room) * open * (2.0 - open),
        crest,
    }
}

/// A root with no sharp point at 0.
#[inline(always)]
fn rounded(square: f64) -> f64 {
    (square + 0.01).sqrt() - 0.1
}

/// Close to the sine of an angle in turns, and much cheaper.
#[inline(always)]
fn wave(turns: f64) -> f64 {
    let t = turns - ((turns + ROUNDER) - ROUNDER);
    t * (1.0 - 4.0 * t * t) * (5.96 - 10.22 * t * t)
}
