//! Puts houses on bodies, and asks about them.

use std::sync::Arc;

use glam::{DVec3, Vec3Swizzles};

use super::{Body, BodyId, Hit, World};
use crate::houses::{Site, Skin};
use crate::sphere::{Cap, LatLon};
use crate::surface::Ray;
use crate::surface::villages::{House, PlaceError};

/// Metres.
const WIDEST_SEARCH: f64 = 50_000.0;
/// A ray is searched for houses in stretches of this many metres, up to this far over the highest ground.
const STRETCH: f64 = 200.0;
const TALLEST: f64 = 1000.0;
/// Metres from its plot that a house's steps may reach.
const STEPS: f64 = 20.0;

/// Where a walker's step ends. Heights are above the body's radius.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Foothold {
    /// In the body's frame. They have slid along walls and climbed steps, but have not fallen.
    pub feet: DVec3,
    /// The height of the floor, stair or roof under them, if there is one.
    pub floor: Option<f64>,
    /// The height of what is over the walker's head, if anything is.
    pub ceiling: Option<f64>,
}

impl World {
    /// Puts houses or villages on a body, with their pads and paths. If one is refused, none is added.
    pub fn place(
        &mut self,
        body: BodyId,
        sites: impl IntoIterator<Item = impl Into<Site>>,
    ) -> Result<(), PlaceError> {
        let mut surface = self.get(body).ok_or(PlaceError::Nowhere)?.surface.clone();
        sites.into_iter().try_for_each(|site| surface.place(&site.into()))?;
        Arc::make_mut(&mut self.bodies)[body.0].surface = surface;
        Ok(())
    }

    /// Removes the houses and villages that were put at given places, by its file too.
    pub fn clear_placed(&mut self, body: BodyId) {
        if let Some(body) = Arc::make_mut(&mut self.bodies).get_mut(body.0) {
            body.surface.clear_placed();
        }
    }

    /// Dresses every house in one skin, or with none in its own again. No pipeline runs for it. A house
    /// with a part that the skin lacks keeps its own.
    pub fn set_skin(&mut self, skin: Option<&Skin>) {
        Arc::make_mut(&mut self.bodies)
            .iter_mut()
            .for_each(|body| body.surface.skin = skin.cloned());
    }
}

impl Body {
    /// Whether it has rules for villages, or placed houses.
    pub fn has_houses(&self) -> bool {
        self.surface.has_villages()
    }

    /// The houses that come `within` so many metres of a place, up to 50 km, nearest first.
    pub fn houses_near(&self, place: LatLon, within: f64) -> Vec<House> {
        let (centre, mut houses) =
            (place.up(), self.houses_about(place.up(), within.min(WIDEST_SEARCH)));
        houses.sort_by_cached_key(|house| house.site().at.up().distance(centre).to_bits());
        houses
    }

    /// The middle of the nearest village or placed house. Past some tens of villages' spacing it is one
    /// of the nearest. That takes up to a tenth of a second.
    pub fn nearest_village(&self, place: LatLon) -> Option<LatLon> {
        self.surface.nearest_village(place.up()).map(LatLon::under)
    }

    fn houses_about(&self, point: DVec3, within: f64) -> Vec<House> {
        let cap = point
            .try_normalize()
            .map(|centre| Cap { centre, reach: within.max(0.0) / self.radius() });
        cap.iter()
            .flat_map(|&cap| self.surface.plots_in(cap))
            .map(|plot| self.surface.house_on(&plot))
            .collect()
    }

    /// As [`Self::raycast`], and houses stop it too. Gives the house, if it meets one. Doors are shut.
    pub fn raycast_with_houses(&self, ray: Ray) -> Option<(Hit, Option<House>)> {
        let (ground, direction) = (self.raycast(ray), ray.direction.try_normalize()?);
        let reach = ground.map_or(ray.reach, |hit| hit.distance);
        let span = self
            .surface
            .span_below_highest(ray.origin, direction, TALLEST)
            .filter(|_| self.has_houses());
        let [mut from, end] = span.map_or([0.0; 2], |span| [span.x, span.y.min(reach)]);
        while from < end {
            let (start, length) = (ray.origin + direction * from, STRETCH.min(end - from));
            let meets = |house: House| {
                let is_near = (0..=(length / STEPS) as u32).any(|step| {
                    house.distance(start + direction * STEPS * f64::from(step)) < 2.0 * STEPS
                });
                let way = (house.rotation().inverse() * direction).as_vec3();
                Some((
                    is_near.then(|| {
                        house.solid().raycast(house.to_house(start), way, length as f32)
                    })??,
                    house,
                ))
            };
            let hits = self
                .houses_about(start + direction * length / 2.0, STEPS + length / 2.0)
                .into_iter()
                .filter_map(meets);
            if let Some((distance, house)) = hits.min_by(|a, b| a.0.total_cmp(&b.0)) {
                let distance = from + f64::from(distance);
                return Some((
                    Hit { distance, point: ray.origin + direction * distance },
                    Some(house),
                ));
            }
            from = (from + STRETCH).max(from * (1.0 + 1e-12));
        }
        ground.map(|hit| (hit, None))
    }

    /// Moves a walker's feet by a level step, as far as the houses about allow. The ground is not
    /// looked at: stand the walker on the higher of [`Self::height`] and [`Foothold::floor`].
    pub fn walk(&self, feet: DVec3, step: DVec3) -> Foothold {
        let mut houses = self.houses_about(feet, STEPS + step.length().min(STRETCH));
        houses.retain(|house| {
            house.distance(feet) < f64::from(house.footing().steps) + 3.0 + step.length()
        });
        let mut foothold = Foothold { feet: feet + step, floor: None, ceiling: None };
        for house in &houses {
            let start = house.to_house(feet);
            let wanted = house.to_house(foothold.feet);
            foothold.feet += house.rotation()
                * (house.solid().walk(start.with_y(wanted.y), (wanted - start).xz()) - wanted)
                    .as_dvec3();
        }
        for house in &houses {
            let at = house.to_house(foothold.feet);
            let height = |y: f32| house.to_body(at.with_y(y)).length() - self.radius();
            foothold.floor = foothold
                .floor
                .into_iter()
                .chain(house.solid().floor(at).map(height))
                .reduce(f64::max);
            foothold.ceiling = foothold
                .ceiling
                .into_iter()
                .chain(house.solid().ceiling(at).map(height))
                .reduce(f64::min);
        }
        foothold
    }
}
