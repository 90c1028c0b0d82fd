//! Fractal displacement of a position.

use glam::DVec3;

use super::Octave;
use super::lattice::{BLEND_MOST_BENT, BLEND_STEEPEST, blend, corner_vector, fade};
use crate::program::Region;
use crate::program::plan::{FOLD_REACH, Plan, Quadratic, Sampled};
use crate::program::wide::{each, widest};

/// Each octave moves the position by a blend of unit vectors, and the next starts from there.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Warp {
    pub octaves: Vec<Octave>,
    /// How much faster than the body's position the incoming position moves.
    pub stretch: f64,
}

impl Warp {
    pub(in crate::program) fn at<const N: usize>(&self, points: &[DVec3; N]) -> [DVec3; N] {
        displace_all(&self.octaves, *points)
    }

    /// Where the points of `region` can go.
    pub(in crate::program) fn over(&self, region: Region) -> Region {
        self.octaves.iter().fold(region, displace_region)
    }

    /// How a shader gets the position's difference from `anchor`, with samples `spacing` apart.
    pub(in crate::program) fn plan(&self, region: Region, anchor: DVec3, spacing: f64) -> Plan {
        let smooth = self.octaves.iter().scan(region, |region, octave| {
            let cells = octave.frequency.abs() * region.reach;
            *region = displace_region(*region, octave);
            (cells < FOLD_REACH).then_some(())
        });
        let (smooth, rest) = self.octaves.split_at(smooth.count());
        let folded = Quadratic::fit(region, |points| {
            displace_all(smooth, *points).map(|point| (point - anchor).to_array())
        });
        // The shader's offset is from `anchor` all along, so that nothing is left to subtract.
        let sampled = rest.iter().map(|octave| {
            let (cell, within) = octave.locate(anchor);
            Sampled::new(octave, octave.hashed_key(cell), within, spacing * self.stretch)
        });
        Plan { folded: folded.to_vec(), sampled: sampled.collect(), ..Plan::default() }
    }
}

fn displace_all<const N: usize>(octaves: &[Octave], mut points: [DVec3; N]) -> [DVec3; N] {
    widest!(|| {
        for octave in octaves {
            points = each!(|lane| displace(points[lane], octave));
        }
        points
    })
}

#[inline(always)]
fn displace(point: DVec3, octave: &Octave) -> DVec3 {
    let (cell, within) = octave.locate(point);
    let key = octave.hashed_key(cell);
    let corners = each!(|index| corner_vector(key, index).normalize());
    point + blend(corners, fade(within)) * octave.amplitude
}

fn displace_region(Region { centre, along, reach }: Region, octave: &Octave) -> Region {
    let [length, width] = [along.length(), reach].map(|size| size * octave.frequency.abs());
    let level = BLEND_STEEPEST * (length + width);
    let tilted = BLEND_MOST_BENT * length * length / 2.0 + BLEND_STEEPEST * width;
    let (centre, along, slack) = if level.min(tilted) >= 1.0 {
        (centre, along, 1.0)
    } else if tilted < level {
        let [behind, ahead] = displace_all(&[*octave], [centre - along, centre + along]);
        (behind.midpoint(ahead), (ahead - behind) / 2.0, tilted)
    } else {
        (displace_all(&[*octave], [centre])[0], along, level)
    };
    Region { centre, along, reach: reach + slack * octave.amplitude.abs() }
}
