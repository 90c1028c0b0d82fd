//! Sends the pilot to a view, a place, a village or another body.

use terrane::{BodyId, Camera, LatLon, Vantage};

use super::glide::Glide;
use super::scene::Scene;
use super::travel::Travel;
use crate::cli::named_view;

impl Scene {
    fn fly_to(&mut self, goal: Camera) {
        let from = self.pilot.camera(goal.size);
        (self.glide, self.travel) =
            (Some(Glide::new(self.body(), from, goal, &self.options)), Travel::default());
    }

    fn camera_at(&self, vantage: Vantage) -> Camera {
        self.body().camera_above(vantage, self.pilot.size(), |place| {
            self.options.floor(self.body(), place)
        })
    }

    pub fn fly_to_view(&mut self, vantage: Vantage) {
        self.fly_to(self.camera_at(vantage));
    }

    /// Ends looking at a place from a distance, the more level the closer. With no hour, the sun stays.
    pub fn fly_to_see(&mut self, place: LatLon, distance: f64, hour: Option<f64>) {
        let now = self.pilot.camera(self.pilot.size());
        let pitch = -(28.0 + 260.0 * distance / self.body().radius()).min(90.0);
        let (lat, lon, heading) = (Some(place.lat), Some(place.lon), Some(self.pilot.heading()));
        let mut goal = self.camera_at(Vantage {
            lat,
            lon,
            altitude: Some(0.0),
            heading,
            pitch: Some(pitch),
            fov: Some(now.fov),
            hour,
        });
        goal.eye -= goal.forward() * distance;
        goal.sun = if hour.is_some() { goal.sun } else { now.sun };
        self.fly_to(goal);
    }

    /// By daylight. Returns whether there is one.
    pub fn go_to_village(&mut self) -> bool {
        self.body()
            .nearest_village(self.pilot.place())
            .map(|village| self.fly_to_see(village, 150.0, Some(10.0)))
            .is_some()
    }

    pub fn go_to_body(&mut self, body: BodyId) {
        let (size, goal) = (self.pilot.size(), &self.world[body]);
        self.glide = None;
        if self.world.pose(&self.camera(size), body).is_some() {
            return self.travel.set_out(self.camera(size), goal, size);
        }
        let arrived = self.arrive(goal.camera(named_view(goal, "orbit").unwrap_or_default(), size));
        arrived.unwrap_or_else(|error| self.problems.fail(&error));
    }
}
