//! Where a picture is taken from.

use glam::{DMat3, DQuat, DVec2, DVec3, UVec2};

use super::{Body, BodyId};
use crate::planet::Vantage;
use crate::sphere::LatLon;
use crate::surface::Ray;

/// The share of the picture that a whole body fills.
const WHOLE_BODY: f64 = 0.86;

/// An eye in the frame of one body. [`Body::camera`] makes one; then set any field.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The body whose frame the rest is in. The others stand about it as its sun says.
    pub body: BodyId,
    /// Metres from the body's centre.
    pub eye: DVec3,
    /// Turns -Z to the way that the camera looks, and +Y to the top of the picture.
    pub orientation: DQuat,
    /// The vertical field of view, in degrees.
    pub fov: f64,
    /// Of the picture, in pixels.
    pub size: UVec2,
    /// The unit direction towards the sun.
    pub sun: DVec3,
    /// Seconds. It moves the clouds and the waves.
    pub time: f64,
    /// The lower left and upper right of the part that fills the viewport, where the whole runs from -1 to 1.
    pub(crate) shown: [DVec2; 2],
    /// The host's pixels, where the camera is made from its matrices.
    pub(crate) viewport: Option<UVec2>,
    /// The host's depth is the first plus the second over the distance along the view.
    pub(crate) depth_terms: Option<[f64; 2]>,
}

impl Camera {
    /// The unit direction that it looks in.
    pub fn forward(&self) -> DVec3 {
        self.orientation * DVec3::NEG_Z
    }

    /// The unit direction to the picture's right.
    pub fn right(&self) -> DVec3 {
        self.orientation * DVec3::X
    }

    /// The unit direction to the picture's top.
    pub fn up(&self) -> DVec3 {
        self.orientation * DVec3::Y
    }

    /// The pixels that one metre takes at a distance of one metre.
    pub fn focal_length(&self) -> f64 {
        f64::from(self.size.y) / 2.0 / (self.fov.to_radians() / 2.0).tan()
    }

    /// Radians from the middle of the picture to its corner.
    pub(crate) fn angle_to_corner(&self) -> f64 {
        (self.size.as_dvec2().length() / 2.0 / self.focal_length()).atan()
    }

    /// The ray through a point of the picture, in pixels from its top left corner.
    pub fn ray(&self, pixel: DVec2) -> Ray {
        let (corner, step) = self.pixel_grid();
        let direction = (corner + pixel * step).extend(-self.focal_length());
        Ray::new(self.eye, self.orientation * direction.normalize())
    }

    /// Where a point of the body's frame is in the picture, in pixels from its top left corner.
    /// Nothing, if it is behind the eye.
    pub fn project(&self, point: DVec3) -> Option<DVec2> {
        let seen = self.orientation.inverse() * (point - self.eye);
        let (corner, step) = self.pixel_grid();
        (seen.z < 0.0).then(|| (seen.truncate() * self.focal_length() / -seen.z - corner) / step)
    }

    /// The viewport's top left corner and the step to its next pixel, a focal length from the eye.
    fn pixel_grid(&self) -> (DVec2, DVec2) {
        let [least, most] = self.shown.map(|edge| edge * self.size.as_dvec2() / 2.0);
        let step = (most - least) / self.viewport.unwrap_or(self.size).max(UVec2::ONE).as_dvec2();
        (least.with_y(most.y), step.with_y(-step.y))
    }

    /// Whether a picture can be taken with it.
    pub(crate) fn is_usable(&self) -> bool {
        self.eye.is_finite()
            && self.sun.try_normalize().is_some()
            && self.time.is_finite()
            && self.orientation.is_normalized()
            && self.fov > 0.0
            && self.fov < 180.0
    }
}

impl Body {
    /// The camera at a vantage. Its altitude counts from the sea where there is one.
    pub fn camera(&self, vantage: Vantage, size: UVec2) -> Camera {
        self.camera_above(vantage, size, |place| self.floor(place))
    }

    /// As [`Self::camera`], with the altitude counted from the height that `floor` gives.
    pub fn camera_above(
        &self,
        vantage: Vantage,
        size: UVec2,
        floor: impl Fn(LatLon) -> f64,
    ) -> Camera {
        let place = vantage.place();
        let (ground, fov) = (self.radius() + floor(place), vantage.fov.unwrap_or(50.0));
        let narrowest =
            (fov.to_radians() / 2.0).tan() * (f64::from(size.x) / f64::from(size.y)).min(1.0);
        let altitude = vantage
            .altitude
            .unwrap_or(ground / (WHOLE_BODY * narrowest).atan().sin().max(1e-6) - ground);
        // The horizon stands a third of the way down the picture, until the body fits in it.
        let dip = (ground / (ground + altitude.max(0.0))).acos().to_degrees();
        let pitch = vantage.pitch.unwrap_or(-(dip + fov / 6.0 + (dip - 40.0).max(0.0)).min(90.0));

        let level = DQuat::from_mat3(&DMat3::from_cols(place.east(), place.up(), -place.north()));
        let turn = DQuat::from_rotation_y(-vantage.heading.unwrap_or(0.0).to_radians());
        Camera {
            body: self.id(),
            eye: place.up() * (ground + altitude),
            orientation: level * turn * DQuat::from_rotation_x(pitch.to_radians()),
            fov,
            size,
            sun: vantage.sun(),
            time: 0.0,
            shown: [DVec2::NEG_ONE, DVec2::ONE],
            viewport: None,
            depth_terms: None,
        }
    }
}
