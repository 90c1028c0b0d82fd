//! Where bodies stand in each other's skies.
//!
//! A camera says where the sun is in its body's frame, and the whole system is turned about that
//! body to agree. Each other body is turned so that its `ground` view has the hour that it names.

use glam::{DMat3, DQuat, DVec3};

use super::{Body, BodyId, Camera, World};
use crate::planet::{SUN_DISTANCE, Vantage};

/// Our own sun's, for a file that has none.
const SUN_RADIUS: f64 = 6.96e8;

/// A body's frame within another: that of a camera's body, or a host's world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// Of its centre.
    pub position: DVec3,
    /// Turns its directions into the other frame's.
    pub rotation: DQuat,
}

/// Turns X to `sun`, and Y as close to north as that allows.
fn facing(sun: DVec3) -> DQuat {
    let sun = sun.normalize_or(DVec3::X);
    let north = DVec3::Y.reject_from_normalized(sun).normalize_or(DVec3::Z);
    DQuat::from_mat3(&DMat3::from_cols(sun, north, sun.cross(north)))
}

impl Body {
    fn position(&self) -> Option<DVec3> {
        self.surface.definition().position
    }

    fn usual_sun(&self) -> DVec3 {
        let ground = self.views().iter().find(|(name, _)| name.eq_ignore_ascii_case("ground"));
        ground.or(self.views().first()).map_or(Vantage::default(), |&(_, vantage)| vantage).sun()
    }
}

impl World {
    /// From a body to the sun, and the sun's radius.
    fn sun_from(&self, body: &Body) -> (DVec3, f64) {
        let star = self.bodies.iter().find(|star| star.is_star());
        let place = star.and_then(Body::position).unwrap_or_default();
        let way = body
            .position()
            .map(|position| place - position)
            .filter(|way| way.length() > body.radius());
        (
            way.unwrap_or(DVec3::X * SUN_DISTANCE),
            star.filter(|_| way.is_some()).map_or(SUN_RADIUS, Body::radius),
        )
    }

    /// Turns the system's directions into those of a body that has this sun.
    pub(crate) fn system_to(&self, body: &Body, sun: DVec3) -> DQuat {
        facing(sun) * facing(self.sun_from(body).0).inverse()
    }

    /// In radians.
    pub(crate) fn sun_radius(&self, body: &Body) -> f64 {
        let (way, radius) = self.sun_from(body);
        (radius / way.length()).min(0.5)
    }

    /// Where a body is for a camera. Nothing, unless it is the camera's own or both have orbits.
    pub fn pose(&self, camera: &Camera, body: BodyId) -> Option<Pose> {
        if body == camera.body {
            return Some(Pose { position: DVec3::ZERO, rotation: DQuat::IDENTITY });
        }
        let (home, other) = (self.get(camera.body)?, self.get(body)?);
        let to_home = self.system_to(home, camera.sun);
        Some(Pose {
            position: to_home * (other.position()? - home.position()?),
            rotation: (to_home * self.system_to(other, other.usual_sun()).inverse()).normalize(),
        })
    }

    /// The same view, in the frame of another body that has a [`pose`](Self::pose).
    pub fn camera_from(&self, camera: &Camera, body: BodyId) -> Option<Camera> {
        let Pose { position, rotation } = self.pose(camera, body)?;
        Some(Camera {
            body,
            eye: rotation.inverse() * (camera.eye - position),
            orientation: rotation.inverse() * camera.orientation,
            sun: if body == camera.body { camera.sun } else { self[body].usual_sun() },
            ..*camera
        })
    }

    /// The inverse of [`camera_from`](Self::camera_from): `camera`'s view, with `home`'s body and sun.
    pub fn camera_within(&self, camera: &Camera, home: &Camera) -> Option<Camera> {
        let Pose { position, rotation } = self.pose(home, camera.body)?;
        Some(Camera {
            body: home.body,
            eye: position + rotation * camera.eye,
            orientation: rotation * camera.orientation,
            sun: home.sun,
            ..*camera
        })
    }
}
