//! Going from one body to another, with no cut.
//!
//! The pilot flies in the frame of the nearest body. The picture stays in the frame of the body that
//! was left, since only that frame knows how its hour has turned it.

use terrane::glam::UVec2;
use terrane::{Body, BodyId, Camera, Vantage, World};

use crate::cli::named_view;
use crate::flight::voyage;

const SECONDS: f64 = 12.0;

#[derive(Default)]
pub struct Travel {
    home: Option<Camera>,
    /// Its ends, and the share of it that is done.
    voyage: Option<([Camera; 2], f64)>,
}

impl Travel {
    /// What is drawn, given the pilot's camera.
    pub fn camera(&self, world: &World, piloted: Camera) -> Camera {
        let under_way =
            self.voyage.and_then(|([from, to], share)| voyage(world, &from, &to, share));
        let mut camera =
            under_way.or_else(|| world.camera_within(&piloted, &self.home?)).unwrap_or(piloted);
        camera.size = piloted.size;
        camera
    }

    pub fn is_under_way(&self) -> bool {
        self.voyage.is_some()
    }

    pub fn goal(&self) -> Option<BodyId> {
        self.voyage.map(|([_, to], _)| to.body)
    }

    /// To see the whole of a body, from over its `ground` view, where the sun is up.
    pub fn set_out(&mut self, from: Camera, to: &Body, size: UVec2) {
        let Vantage { lat, lon, .. } = named_view(to, "ground").unwrap_or_default();
        let altitude = named_view(to, "orbit").unwrap_or_default().altitude;
        self.voyage = Some((
            [from, to.camera(Vantage { lat, lon, altitude, ..Vantage::default() }, size)],
            0.0,
        ));
    }

    /// Gives the camera that the pilot must take over, in the frame of its new body.
    pub fn step(&mut self, world: &World, piloted: Camera, seconds: f64) -> Option<Camera> {
        self.voyage
            .iter_mut()
            .for_each(|(_, share)| *share = (*share + seconds / SECONDS).min(1.0));
        let shown = self.camera(world, piloted);
        let goal = self.voyage.take_if(|(_, share)| *share == 1.0).map(|([_, to], _)| to.body);
        let altitude = |body: BodyId| {
            Some(world.camera_from(&shown, body)?.eye.length() - world[body].radius())
        };
        // The margin keeps two bodies from taking turns.
        let is_nearer = |&body: &BodyId| {
            altitude(body)
                .zip(altitude(piloted.body))
                .is_some_and(|(other, own)| other < 0.8 * own && own > 0.0)
        };
        let next = goal.or_else(|| {
            world.bodies().iter().map(Body::id).find(is_nearer).filter(|_| !self.is_under_way())
        })?;
        self.home = (next != shown.body).then_some(shown);
        world.camera_from(&shown, next)
    }
}
