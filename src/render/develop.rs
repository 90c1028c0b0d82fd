//! What a view remembers from frame to frame, to smooth edges and noise by blending them.

use glam::{DMat3, DQuat, DVec2, Vec2, Vec3, Vec4};

use super::frame::Frame;
use super::resources::uniform;
use crate::world::Camera;

/// A still picture is the mean of so many frames.
const SAMPLES: u32 = 8;

uniform! {
    "develop": struct Develop {
        /// The last frame's axes, over its half width and half height.
        right: Vec3,
        /// The share of the last picture that is kept.
        memory: f32,
        up: Vec3,
        /// 1 if nothing has changed since.
        stillness: f32,
        forward: Vec3,
        /// 1 if the exposure follows the light.
        adaptation: f32,
        /// From the last eye to this one.
        motion: Vec3,
        padding: f32,
        /// Where the sun is in the picture, and its radius there.
        sun: Vec4,
        /// The system's axes, which the stars are fixed to.
        star_x: Vec3,
        padding_x: f32,
        star_y: Vec3,
        padding_y: f32,
        star_z: Vec3,
        padding_z: f32,
    }
}

#[derive(Default)]
pub(super) struct History {
    last: Option<(Camera, Frame)>,
    /// How many frames the last picture is the mean of.
    weight: u32,
    /// For how many frames nothing has changed.
    still: u32,
    frames: u32,
}

impl History {
    pub fn start_frame(&mut self, is_still: bool, is_blended: bool) {
        self.still = if is_still && self.last.is_some() { self.still + 1 } else { 0 };
        self.frames = if self.still > 0 { self.still } else { self.frames + 1 };
        if !is_blended {
            (self.weight, self.still) = (0, SAMPLES);
        } else if self.still == 1 {
            // What was blended while things moved is a little blurred, so it counts for little.
            self.weight = self.weight.min(1);
        }
    }

    pub fn forget(&mut self) {
        self.last = None;
    }

    /// Whether more frames would add nothing.
    pub fn is_complete(&self) -> bool {
        self.last.is_some() && self.still + 1 >= SAMPLES
    }

    /// Where in its pixel this frame samples. The last of a still picture takes the middle, so
    /// that its distances are exact.
    pub fn jitter(&self) -> DVec2 {
        let index = f64::from(self.frames % SAMPLES);
        let spread = DVec2::new(index + 0.5, (index * 3.0 + 4.5) % 8.0) / 8.0 - 0.5;
        if self.still + 1 >= SAMPLES { DVec2::ZERO } else { spread }
    }

    pub fn grain(&self) -> f64 {
        f64::from(self.frames % SAMPLES * 3 % SAMPLES) / f64::from(SAMPLES)
            * f64::from(self.still < SAMPLES)
    }

    /// `stars` turns the system's directions into the body's.
    pub fn finish_frame(
        &mut self,
        camera: &Camera,
        frame: &Frame,
        stars: DQuat,
        adapts: bool,
    ) -> Develop {
        let last =
            self.last.replace((*camera, *frame)).filter(|(last, _)| last.body == camera.body);
        let (weight, (last_camera, last)) =
            (last.map_or(0, |_| self.weight), last.unwrap_or((*camera, *frame)));
        self.weight = (weight + 1).min(SAMPLES);
        let (ahead, half) =
            (frame.sun.dot(frame.forward), Vec2::new(frame.half_width, frame.half_height));
        let sun = Vec2::new(frame.sun.dot(frame.right), -frame.sun.dot(frame.up))
            / half
            / ahead.max(1e-6)
            * 0.5
            + 0.5;
        let (spread, stars) =
            (frame.sun_radius.max(frame.pixel) / half * 0.5, DMat3::from_quat(stars).as_mat3());
        Develop {
            right: last.right / last.half_width,
            memory: weight as f32 / (weight + 1) as f32,
            up: last.up / last.half_height,
            stillness: f32::from(self.still > 1),
            forward: last.forward,
            adaptation: f32::from(adapts),
            motion: (camera.eye - last_camera.eye).as_vec3(),
            sun: if ahead > 0.0 {
                Vec4::new(sun.x, sun.y, spread.x, spread.y)
            } else {
                Vec4::NEG_ONE.with_z(0.0).with_w(0.0)
            },
            star_x: stars.x_axis,
            star_y: stars.y_axis,
            star_z: stars.z_axis,
            ..Develop::default()
        }
    }
}
