//! Moves that keep a point of the ground under the pointer.

use std::f64::consts::FRAC_PI_2;

use terrane::glam::{DQuat, DVec2, DVec3, UVec2};
use terrane::{Body, Ray};

use super::Pilot;
use crate::viewer::controls::Controls;

impl Pilot {
    /// While flying, takes the drag and the scroll to go round a point and towards it.
    pub fn circle(&mut self, body: &Body, pivot: DVec3, controls: &mut Controls, size: UVec2) {
        if self.walking.is_some() || (controls.orbit, controls.approach) == (DVec2::ZERO, 0.0) {
            return;
        }
        let (mut camera, turn) =
            (self.camera(size), std::mem::take(&mut controls.orbit) * -4.0 / f64::from(size.y));
        let tip = (self.pitch + turn.y).clamp(-FRAC_PI_2, 0.0) - self.pitch;
        let turn = DQuat::from_axis_angle(self.up(), turn.x)
            * DQuat::from_axis_angle(camera.right(), if turn.y == 0.0 { 0.0 } else { tip });
        camera.eye = pivot
            + turn * (camera.eye - pivot) * (-std::mem::take(&mut controls.approach) / 2.0).exp();
        camera.orientation = (turn * camera.orientation).normalize();
        self.take_over(body, camera);
    }

    /// Comes `folds` factors of e closer to a point, which stays where it is in the picture.
    pub fn approach(&mut self, body: &Body, point: DVec3, folds: f64) {
        let (mut camera, share) = (self.camera(self.size()), (-folds).exp());
        // It tips no further than leaves the point well below the horizon.
        let room = ((camera.eye - point).normalize().dot(point.normalize()).asin() - 0.3).max(0.0);
        let turn = DQuat::from_axis_angle(
            camera.right(),
            self.tipping(body, self.altitude * share).min(room),
        );
        camera.eye = point + turn * (camera.eye - point) * share;
        camera.orientation = (turn * camera.orientation).normalize();
        self.take_over(body, camera);
    }

    /// Turns the body until a point of it is on a ray. Returns false if it cannot well be.
    pub fn drag(&mut self, grip: DVec3, ray: Ray) -> bool {
        // Near the horizon, a pixel would throw the eye far away.
        let held = on_sphere(ray, grip.length())
            .filter(|held| held.distance(grip) < grip.distance(ray.origin));
        let Some([from, to]) = held.map(|held| [held, grip].map(DVec3::normalize)) else {
            return false;
        };
        let (axis, sine) = from.cross(to).normalize_and_length();
        self.level =
            (DQuat::from_axis_angle(axis, sine.atan2(from.dot(to))) * self.level).normalize();
        true
    }
}

/// Where a ray with a unit direction enters a sphere about the body's centre.
pub fn on_sphere(Ray { origin, direction, .. }: Ray, radius: f64) -> Option<DVec3> {
    let distance = -origin.dot(direction)
        - (radius * radius - origin.reject_from_normalized(direction).length_squared()).sqrt();
    (distance > 0.0).then(|| origin + direction * distance)
}
