//! Moves the camera, and keeps it above the ground.

mod gestures;
#[cfg(test)]
mod tests;
mod walking;

use std::f64::consts::FRAC_PI_2;

use terrane::glam::{DMat3, DQuat, DVec2, DVec3, UVec2};
use terrane::{Body, Camera, LatLon, Vantage, ViewOptions};

use super::controls::Controls;
pub use gestures::on_sphere;

/// Metres.
const LOWEST_FLIGHT: f64 = 1.0;
/// In radii.
const FARTHEST: f64 = 100.0;
/// In altitudes a second.
const FLYING_SPEED: f64 = 1.0;
const HURRY: f64 = 4.0;

pub struct Pilot {
    /// The lens and the sun.
    base: Camera,
    /// Says whether there is a sea to stay above.
    pub options: ViewOptions,
    /// Turns +Y straight up, and -Z to the heading. Carrying it along has no trouble at the poles.
    level: DQuat,
    pitch: f64,
    /// What is left of a tilt that the camera came with, from another body.
    tilt: DQuat,
    from_centre: f64,
    /// Above the ground or the sea, or the floor that is walked on.
    pub altitude: f64,
    /// While walking: how fast the walker is rising.
    pub walking: Option<f64>,
}

impl Pilot {
    pub fn new(body: &Body, camera: Camera, options: ViewOptions) -> Self {
        let (up, from_centre) = camera.eye.normalize_and_length();
        let right = camera.right().reject_from_normalized(up).normalize_or(camera.up());
        let level = DQuat::from_mat3(&DMat3::from_cols(right, up, right.cross(up)));
        let pitch = pitch_of(&camera).clamp(-FRAC_PI_2, FRAC_PI_2);
        let tilt = (level * DQuat::from_rotation_x(pitch)).inverse() * camera.orientation;
        let mut pilot = Self {
            base: camera,
            options,
            level,
            pitch,
            tilt,
            from_centre,
            altitude: 0.0,
            walking: None,
        };
        pilot.step(body, &Controls::default(), camera.size, 0.0);
        pilot
    }

    /// Goes over to another load of the body. If the radius differs, it keeps its place near the
    /// ground, and its view of the whole from afar.
    pub fn follow(&mut self, before: &Body, now: &Body) {
        self.base.body = now.id();
        let (ratio, lift) = (now.radius() / before.radius(), self.from_centre - before.radius());
        if ratio != 1.0 {
            self.from_centre =
                now.radius() + if lift > 0.1 * before.radius() { lift * ratio } else { lift };
        }
    }

    pub fn camera(&self, size: UVec2) -> Camera {
        let mut camera = self.base;
        camera.eye = self.up() * self.from_centre;
        camera.orientation =
            (self.level * DQuat::from_rotation_x(self.pitch) * self.tilt).normalize();
        camera.size = size;
        camera
    }

    /// Of the last frame.
    pub fn size(&self) -> UVec2 {
        self.base.size
    }

    /// Local solar time.
    pub fn hour(&self) -> f64 {
        (12.0 + (self.place().lon - LatLon::under(self.base.sun).lon) / 15.0).rem_euclid(24.0)
    }

    pub fn pass_hours(&mut self, hours: f64) {
        self.base.sun = DQuat::from_rotation_y(-(15.0 * hours).to_radians()) * self.base.sun;
    }

    /// Its view, as people say it.
    pub fn vantage(&self, body: &Body) -> Vantage {
        let [lat, lon, altitude, heading, pitch, fov, hour] = [
            self.place().lat,
            self.place().lon,
            self.from_centre - self.ground(body),
            self.heading(),
            self.pitch.to_degrees(),
            self.base.fov,
            self.hour(),
        ]
        .map(Some);
        Vantage { lat, lon, altitude, heading, pitch, fov, hour }
    }

    pub fn place(&self) -> LatLon {
        LatLon::under(self.up())
    }

    /// Degrees from north.
    pub fn heading(&self) -> f64 {
        self.place().heading_of(self.level * DVec3::NEG_Z).rem_euclid(360.0)
    }

    /// Returns whether the next frame will differ too, with the same keys held.
    pub fn step(&mut self, body: &Body, controls: &Controls, size: UVec2, seconds: f64) -> bool {
        if controls.toggle_walking {
            self.toggle_walking();
        }
        let focal_length = self.camera(size).focal_length();
        let turn = (controls.look
            + if self.walking.is_some() { -controls.orbit } else { DVec2::ZERO })
            / focal_length;
        self.level = (self.level * DQuat::from_rotation_y(-turn.x)).normalize();
        self.pitch -= turn.y;
        self.pass_hours(controls.clock * seconds);
        self.base.size = size;
        let seconds_hurried = seconds * if controls.hurry { HURRY } else { 1.0 };
        let is_falling = match self.walking {
            Some(rising) => self.walk(body, controls, rising, [seconds, seconds_hurried]),
            None => {
                self.fly(body, controls, size, seconds_hurried);
                false
            }
        };
        self.pitch = self.pitch.clamp(-FRAC_PI_2, FRAC_PI_2);
        let is_tilted = self.tilt.xyz().length() > 1e-4;
        self.tilt =
            self.tilt.slerp(DQuat::IDENTITY, if is_tilted { -(-seconds).exp_m1() } else { 1.0 });
        is_falling
            || is_tilted
            || controls.thrust != DVec3::ZERO
            || controls.look != DVec2::ZERO
            || controls.clock != 0.0
    }

    fn fly(&mut self, body: &Body, controls: &Controls, size: UVec2, seconds: f64) {
        let lowest = LOWEST_FLIGHT.min(body.radius());
        let pace = self.altitude.max(2.0 * lowest);
        let [right, lift, back] = controls.thrust.to_array();
        let way =
            DQuat::from_rotation_x(self.pitch) * DVec3::new(right, 0.0, back) + DVec3::Y * lift;
        // The ground in the middle of the picture follows the pointer.
        let steepness = self.pitch.sin().abs().max(0.3);
        let dragged = controls.orbit * DVec2::new(1.0, 1.0 / steepness) * pace
            / steepness
            / self.camera(size).focal_length();
        let flown = DVec2::new(way.x, way.z) * FLYING_SPEED * seconds * pace.min(body.radius());
        self.move_over(body, flown - dragged);

        let approached =
            (self.altitude * (-controls.approach).exp()).clamp(lowest, FARTHEST * body.radius());
        if controls.approach != 0.0 {
            self.pitch += self.tipping(body, approached);
            self.from_centre += approached - self.altitude;
        }
        self.from_centre += pace * (way.y * FLYING_SPEED * seconds).exp_m1();
        let ground = self.ground(body);
        self.altitude = (self.from_centre - ground).clamp(lowest, FARTHEST * body.radius());
        self.from_centre = ground + self.altitude;
    }

    /// Coming closer tips the view up towards the horizon, by as much as it would a default view.
    fn tipping(&self, body: &Body, altitude: f64) -> f64 {
        let natural = |altitude: f64| {
            let vantage = Vantage {
                altitude: Some(altitude),
                fov: Some(self.base.fov),
                ..Vantage::default()
            };
            pitch_of(&body.camera_above(vantage, self.size(), |_| 0.0))
        };
        natural(altitude) - natural(self.altitude)
    }

    /// Flies on from a camera.
    pub fn take_over(&mut self, body: &Body, camera: Camera) {
        *self = Self::new(body, camera, self.options);
    }

    /// Moves by metres of ground, to the right and back.
    fn move_over(&mut self, body: &Body, metres: DVec2) {
        let arc = metres / (self.from_centre - self.altitude).max(body.radius() / 2.0);
        if arc != DVec2::ZERO {
            self.level =
                (self.level * DQuat::from_scaled_axis(DVec3::new(arc.y, 0.0, -arc.x))).normalize();
        }
    }

    fn up(&self) -> DVec3 {
        self.level * DVec3::Y
    }

    /// The distance from the body's centre to what is under the camera.
    fn ground(&self, body: &Body) -> f64 {
        body.radius() + self.options.floor(body, self.place())
    }
}

fn pitch_of(camera: &Camera) -> f64 {
    let up = camera.eye.normalize();
    camera.forward().dot(up).atan2(camera.up().dot(up))
}
