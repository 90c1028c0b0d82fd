//! What lies over the natural ground: first the pads and paths of villages, then the user's edits.

use std::sync::Arc;

use glam::DVec3;

use super::Surface;
use super::edits::{Influence, Stamp, apply};
use super::villages::Village;
use crate::houses::Dice;
use crate::program::{Region, Span};
use crate::sphere::Cap;

/// Metres. Tiles that leave out stamps of this radius know nothing of villages.
const COARSEST: f64 = 32.0;
/// Metres. A pad or a path takes its height from natural ground that is no further off than this.
const BORROWED: f64 = 60.0;
/// Metres. Bounds over more than this do not lay villages out.
const EXACT: f64 = 100.0;

fn touching(villages: &[Arc<Village>], cap: Cap) -> Vec<&Stamp> {
    villages.iter().flat_map(|village| &village.stamps).filter(|stamp| stamp.touches(cap)).collect()
}

impl Surface {
    pub(super) fn worked_height(&self, up: DVec3, natural: f64) -> f64 {
        let spot = Cap { centre: up, reach: 0.0 };
        self.edits.height(up, apply::shape(&touching(&self.villages_in(spot), spot), up, natural))
    }

    pub(super) fn worked_colour(&self, up: DVec3, natural: DVec3) -> DVec3 {
        let spot = Cap { centre: up, reach: 0.0 };
        self.edits.colour(up, apply::paint(&touching(&self.villages_in(spot), spot), up, natural))
    }

    /// Gives `look` the stamps that touch `cap` and have at least `least_radius`, in order, and the
    /// influence of the smaller ones.
    pub fn with_stamps<T>(
        &self,
        cap: Cap,
        least_radius: f64,
        look: impl FnOnce(&[&Stamp], Influence) -> T,
    ) -> T {
        let villages = if least_radius * self.radius() < COARSEST {
            self.villages_in(cap)
        } else {
            Vec::new()
        };
        let (mut stamps, small): (Vec<&Stamp>, Vec<&Stamp>) =
            touching(&villages, cap).into_iter().partition(|stamp| stamp.radius >= least_radius);
        let (edits, left_out) = self.edits.near(cap, least_radius);
        stamps.extend(edits);
        look(
            &stamps,
            small
                .into_iter()
                .filter(|stamp| !stamp.paints())
                .map(Influence::of)
                .fold(left_out, Influence::and),
        )
    }

    /// Whether [`Self::with_stamps`] would be quick. If not, it soon will be.
    pub fn request_villages(&self, cap: Cap, least_radius: f64) -> bool {
        least_radius * self.radius() >= COARSEST || self.lay_out_in_background(cap)
    }

    /// The stamps that only one of two versions of this ground has.
    pub fn differences<'s>(&'s self, other: &'s Self) -> Vec<&'s Stamp> {
        let mut stamps = self.edits.differences(&other.edits);
        stamps.extend(self.placed.differences(&other.placed).flat_map(|village| &village.stamps));
        stamps
    }

    /// Differs whenever the edits and placed houses that shape the ground in `cap` do.
    pub fn revision(&self, cap: Cap) -> u64 {
        let placed = self.placed.near(cap, self.radius());
        placed
            .iter()
            .fold(Dice(self.edits.revision(cap)), |sum, village| sum.and(village.serial as i64))
            .0
    }

    /// Limits that the height keeps all over a region of directions.
    pub fn bounds(&self, region: Region) -> Span {
        let cap = Cap { centre: region.centre, reach: region.along.length() + region.reach };
        let natural = |reach: f64| self.natural.height.bounds(Region { reach, ..region });
        let worked = if cap.reach * self.radius() < EXACT {
            apply::bound(&touching(&self.villages_in(cap), cap), region, natural(region.reach))
        } else if self.may_have_village(region) {
            natural(region.reach + BORROWED / self.radius()).plus(Span::around(0.0, 1.0))
        } else {
            natural(region.reach)
        };
        self.edits.bounds(region, worked)
    }
}
