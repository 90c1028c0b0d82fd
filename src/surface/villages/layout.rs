//! Lays a village out: streets that wind from its middle, and houses that face them.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3};

use super::plot::{APRON, Lot};
use super::{PlaceError, Plot, REACH, Village};
use crate::document::Colour;
use crate::houses::{Cells, Dice, HouseSite, VillageSite};
use crate::sphere::{Cap, LatLon};
use crate::surface::Surface;
use crate::surface::edits::{Edit, Effect, Stamp, next_serial};

/// Metres between a street's points, and how many it has at most.
const PACE: f64 = 7.0;
const MOST_POINTS: usize = 20;
const STREET_WIDTH: f64 = 3.2;
/// The steepest rise of a street, and of the ground under a house.
const STEEPEST: [f64; 2] = [0.24, 0.26];
/// Metres from a house or a street to the nearest trunk.
const CLEARING: f64 = 6.0;
/// The seeds that one house is given, and the houses that find no place before a village is full.
const MOST_TRIES: u8 = 6;

/// Points east and north of the village's middle, with their natural heights.
type Street = Vec<(DVec2, f64)>;

struct Surveyor<'s> {
    surface: &'s Surface,
    site: &'s VillageSite,
    dice: Dice,
    streets: Vec<Street>,
    /// With the metres from its front wall to the middle of its street.
    plots: Vec<(Plot, f64)>,
}

impl Surface {
    pub(super) fn lay_out_village(&self, site: &VillageSite) -> Result<Village, PlaceError> {
        let mut surveyor = Surveyor {
            surface: self,
            site,
            dice: Dice(3).and(site.seed),
            streets: Vec::new(),
            plots: Vec::new(),
        };
        surveyor.lay_streets();
        surveyor.line_streets()?;
        surveyor.finish()
    }

    pub(super) fn lay_out_house(&self, site: &HouseSite) -> Result<Village, PlaceError> {
        let plot = Plot::new(site.clone(), site.pipeline.shell(site.seed)?, self.radius());
        if !self
            .natural_heights(plot.lot.corners(APRON))
            .into_iter()
            .all(|height| self.is_dry(height))
        {
            return Err(PlaceError::Wet);
        }
        let stamps = self.stamps_of(&plot, 1.5, VillageSite::EARTH);
        let reach = stamps
            .iter()
            .map(|stamp| stamp.cap().centre.distance(plot.lot.up()) + stamp.cap().reach)
            .fold(0.0, f64::max);
        Ok(Village {
            serial: next_serial(),
            cap: Cap { reach, ..plot.cap() },
            plots: vec![Arc::new(plot)],
            stamps,
            streets: Vec::new(),
        })
    }

    /// First its pad; then its clearing, the bare ground under it, and a path that leads `path` metres from its front.
    fn stamps_of(
        &self,
        plot @ Plot { lot, .. }: &Plot,
        path: f64,
        [r, g, b]: [f64; 3],
    ) -> Vec<Stamp> {
        let stroke = |ends: [DVec3; 2], metres: f64, effect: Effect| {
            Stamp::stroke(ends, metres / self.radius(), effect)
        };
        let (height, size) =
            (self.natural_heights(lot.corners(0.0)).iter().sum::<f64>() / 4.0, lot.half.length());
        let earth = |opacity: f64| Effect::Paint { colour: Colour::srgb(r, g, b).0, opacity };
        let mut stamps = vec![
            stroke([lot.up(); 2], 1.7 * size + 2.0, Effect::Road { heights: [height; 2] }),
            stroke([lot.up(); 2], 2.0 * (size + CLEARING / 2.0), Effect::Clear { share: 1.0 }),
        ];
        let floor: Vec<_> =
            plot.shell.cells().map(|(id, _)| id).take_while(|id| id.storey == 0).collect();
        let rows = floor.chunk_by(|a, b| a.z == b.z && a.x + 1 == b.x);
        stamps.extend(rows.map(|row| {
            stroke([row[0], row[row.len() - 1]].map(|id| lot.under(id.middle())), 2.1, earth(0.8))
        }));
        let onward = |door: Vec3| {
            [door, door.with_z((lot.middle.y + lot.half.y + path) as f32)].map(|end| lot.under(end))
        };
        stamps.extend(plot.door().map(|door| stroke(onward(door), 1.1, earth(1.0))));
        stamps
    }
}

impl Surveyor<'_> {
    fn direction(&self, point: DVec2) -> DVec3 {
        let at = self.site.at;
        (at.up() * self.surface.radius() + at.east() * point.x + at.north() * point.y).normalize()
    }

    fn lay_streets(&mut self) {
        let count = (2 + self.site.houses / 12).min(5);
        let [middle] = self.surface.natural_heights([self.site.at.up()]);
        for index in 0..count {
            let dice = self.dice.and(index);
            let mut angle = TAU
                * (self.dice.share() + (f64::from(index) + 0.3 * dice.share()) / f64::from(count));
            let mut street: Street = vec![(DVec2::ZERO, middle)];
            while let Some(&(from, below)) = street.last().filter(|_| street.len() < MOST_POINTS) {
                angle += 0.2 * (dice.and(street.len() as i64 / 4).share() - 0.5);
                let point = from + DVec2::from_angle(angle) * PACE;
                let [height] = self.surface.natural_heights([self.direction(point)]);
                if !self.surface.is_dry(height.min(below))
                    || (height - below).abs() > STEEPEST[0] * PACE
                {
                    break;
                }
                street.push((point, height));
            }
            self.streets.push(street);
        }
    }

    fn pieces(&self) -> impl Iterator<Item = [DVec3; 2]> {
        self.streets
            .iter()
            .flat_map(|street| street.windows(2))
            .map(|ends| [0, 1].map(|end| self.direction(ends[end].0)))
    }

    fn design(&self, index: u32) -> Result<(HouseSite, Cells), PlaceError> {
        let attempt = |attempt: u8| {
            let dice = self.dice.and(1000 + index).and(attempt);
            let pipeline = self
                .site
                .landmark
                .as_ref()
                .filter(|_| index == 0)
                .or(dice.weighted(&self.site.pipelines))
                .ok_or(PlaceError::NoRoom)?;
            let site = HouseSite {
                seed: (dice.and(1).0 >> 40) as i64,
                ..HouseSite::new(self.site.at, pipeline.clone(), self.site.skin.clone())
            };
            Ok((site.clone(), pipeline.shell(site.seed)?))
        };
        (1..MOST_TRIES).fold(attempt(0), |outcome, next| outcome.or_else(|_| attempt(next)))
    }

    /// Fills both sides of every street, from the middle outwards. A house that fails or finds no place
    /// is left out.
    fn line_streets(&mut self) -> Result<(), PlaceError> {
        let pieces: Vec<[DVec3; 2]> = self.pieces().collect();
        // For each side of each street, the metres that are taken or will not do.
        let mut tried = vec![3.0; 2 * self.streets.len()];
        let (mut used, mut misfits, mut failure) = (vec![1; self.streets.len()], 0, None);
        for index in 0..self.site.houses.min(VillageSite::MOST_HOUSES) {
            let Ok((design, shell)) = self.design(index).map_err(|why| failure = Some(why)) else {
                continue;
            };
            let (dice, mut ahead) = (self.dice.and(2000 + index), tried.clone());
            let setback = STREET_WIDTH / 2.0 + 2.2 + 2.5 * dice.share();
            let Some((site, side)) = self.find_place(&design, &shell, setback, &mut ahead, &pieces)
            else {
                misfits += 1;
                if misfits == MOST_TRIES { break } else { continue }
            };
            let plot = Plot::new(site, shell, self.surface.radius());
            used[side / 2] =
                used[side / 2].max(((ahead[side] + 2.0 * plot.lot.half.x) / PACE) as usize + 2);
            ahead[side] += 2.0 * (plot.lot.half.x + APRON) + 5.0 * dice.and(1).share().powi(2);
            self.plots.push((plot, setback));
            tried = ahead;
        }
        self.streets.iter_mut().zip(used).for_each(|(street, used)| street.truncate(used));
        failure.filter(|_| self.plots.is_empty()).map_or(Ok(()), Err)
    }

    /// With the side of a street that it is on.
    fn find_place(
        &self,
        design: &HouseSite,
        shell: &Cells,
        setback: f64,
        tried: &mut [f64],
        pieces: &[[DVec3; 2]],
    ) -> Option<(HouseSite, usize)> {
        let half = Lot::new(shell, design.at, 0.0, self.surface.radius()).half;
        loop {
            let has_room = |&side: &usize| {
                tried[side] + half.x < (self.streets[side / 2].len() - 1) as f64 * PACE
            };
            let side =
                (0..tried.len()).filter(has_room).min_by(|&a, &b| tried[a].total_cmp(&tried[b]))?;
            let (along, street) = ((tried[side] + half.x) / PACE, &self.streets[side / 2]);
            let (from, to) = (street[along as usize].0, street[along as usize + 1].0);
            let front = (to - from).perp().normalize() * if side % 2 == 0 { 1.0 } else { -1.0 };
            let middle = from.lerp(to, along.fract()) - front * (setback + half.y);
            let at = LatLon::under(self.direction(middle));
            let heading = at.heading_of(self.direction(middle + front) - at.up());
            let is_inside = middle.length() + 2.0 * (half.length() + CLEARING) < REACH;
            if is_inside
                && self.is_free(
                    &Lot::new(shell, at, heading, self.surface.radius()),
                    setback,
                    pieces,
                )
            {
                return Some((HouseSite { at, heading, ..design.clone() }, side));
            }
            tried[side] += 2.0;
        }
    }

    fn is_free(&self, lot: &Lot, setback: f64, streets: &[[DVec3; 2]]) -> bool {
        let blocks_front = |own: &Lot, setback: f64, other: &Lot| {
            other.is_crossed_by(
                [-1.0, 1.0].map(|side| {
                    own.direction(DVec2::new(side * own.half.x, own.half.y + setback / 2.0))
                }),
                APRON,
            )
        };
        let is_apart = |(other, other_setback): &(Plot, f64)| {
            !lot.overlaps(&other.lot)
                && !blocks_front(lot, setback, &other.lot)
                && !blocks_front(&other.lot, *other_setback, lot)
        };
        self.plots.iter().all(is_apart)
            && !streets.iter().any(|&ends| lot.is_crossed_by(ends, STREET_WIDTH / 2.0 + APRON))
            && {
                let heights = self.surface.natural_heights(lot.corners(APRON));
                let [least, most] = [f64::min, f64::max]
                    .map(|pick| heights.into_iter().reduce(pick).unwrap_or(0.0));
                self.surface.is_dry(least) && most - least < STEEPEST[1] * 2.0 * lot.half.length()
            }
    }

    fn finish(self) -> Result<Village, PlaceError> {
        let (radius, up, colour) =
            (self.surface.radius(), self.site.at.up(), self.site.path_colour);
        let widest = self
            .plots
            .iter()
            .map(|(plot, _)| plot.lot.up().distance(up))
            .reduce(f64::max)
            .ok_or(PlaceError::NoRoom)?;
        let mut stamps = vec![Stamp::stroke(
            [up; 2],
            (2.0 * widest).min(REACH / radius),
            Effect::Clear { share: 0.85 },
        )];
        let of_plots = self
            .plots
            .iter()
            .flat_map(|(plot, setback)| self.surface.stamps_of(plot, *setback, colour));
        let (paint, pads): (Vec<Stamp>, Vec<Stamp>) = of_plots.partition(Stamp::paints);
        // As one edit the pads share out the ground by nearness, and none spoils its neighbour.
        let serial = next_serial();
        stamps.extend(pads.into_iter().map(|pad| Stamp { order: (serial, 0), ..pad }).chain(paint));
        // One road runs out along each street and back, so that they meet at one height.
        let there_and_back =
            self.streets.iter().flat_map(|street| street.iter().chain(street.iter().rev().skip(1)));
        let points =
            there_and_back.map(|&(point, height)| (LatLon::under(self.direction(point)), height));
        let road =
            Edit::Road { points: points.collect(), width: STREET_WIDTH, colour: Some(colour) };
        let is_outward = |stamp: &Stamp| stamp.run.dot(stamp.cap().centre - up) > 0.0;
        stamps.extend(Stamp::all_of(&road, radius)?.into_iter().filter(is_outward));
        let streets: Vec<[DVec3; 2]> = self.pieces().collect();
        stamps.extend(streets.iter().map(|&ends| {
            Stamp::stroke(ends, (STREET_WIDTH + CLEARING) / radius, Effect::Clear { share: 1.0 })
        }));
        let plots = self.plots.into_iter().map(|(plot, _)| Arc::new(plot)).collect();
        Ok(Village {
            serial: next_serial(),
            cap: Cap { centre: up, reach: REACH / radius },
            plots,
            stamps,
            streets,
        })
    }
}
