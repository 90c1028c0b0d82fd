//! A smooth flight to another view of the same body.

use terrane::{Body, Camera, ViewOptions};

use super::pilot::Pilot;
use crate::flight::{eased, flight};

const CAMERAS: usize = 400;

pub struct Glide {
    path: Vec<Camera>,
    seconds: f64,
    gone: f64,
}

impl Glide {
    pub fn new(body: &Body, from: Camera, to: Camera, options: &ViewOptions) -> Self {
        let altitude = |camera: &Camera| {
            (camera.eye.length()
                - body.radius()
                - options.floor(body, terrane::LatLon::under(camera.eye)))
            .max(1.0)
        };
        let path = flight(body, from, to, CAMERAS, |place| options.floor(body, place));
        let folds: f64 = path
            .windows(2)
            .step_by(8)
            .map(|pair| 8.0 * pair[0].eye.distance(pair[1].eye) / altitude(&pair[0]))
            .sum();
        Self { path, seconds: (1.0 + 0.3 * folds).min(8.0), gone: 0.0 }
    }

    /// Moves the pilot on. Returns whether there is further to go.
    pub fn carry(&mut self, pilot: &mut Pilot, body: &Body, seconds: f64) -> bool {
        self.gone += seconds;
        let along = eased(self.gone, [0.0, self.seconds]) * (CAMERAS - 1) as f64;
        let (mut camera, next) = (self.path[along as usize], self.path[along.ceil() as usize]);
        camera.eye = camera.eye.lerp(next.eye, along.fract());
        camera.orientation = camera.orientation.slerp(next.orientation, along.fract());
        pilot.take_over(body, camera);
        self.gone < self.seconds
    }
}
