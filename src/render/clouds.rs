//! One body's clouds: where they have drifted to, and its map of weather.

use glam::{DQuat, DVec3, UVec3, Vec2, Vec3};
use wgpu::TextureViewDimension::{Cube, D2Array};
use wgpu::{TextureFormat, TextureUsages};

use super::air;
use super::recorder::Recorder;
use super::resources::{texture, uniform, viewed_as};
use super::stages::Stage;
use crate::lod::Eye;
use crate::planet;

const WEATHER_SIDE: u32 = 512;
/// The optical depth of the whole layer at its densest.
const DEPTH: f64 = 70.0;
/// In thicknesses: the repeat of the noise that gives single clouds. The broadest is 32 times that.
const PERIOD: f64 = 3.4;

uniform! {
    "clouds": struct Clouds {
        colour: Vec3,
        /// The weather is cloudy above this.
        threshold: f32,
        /// The eye in the drifting frame, less whole repeats.
        origin: Vec3,
        period: f32,
        /// The cosine and sine of the angle by which that frame has turned.
        turn: Vec2,
        /// From the centre.
        base: f32,
        thickness: f32,
        /// Of the eye, above the base.
        height: f32,
        density: f32,
        seed: u32,
        padding: f32,
    }
}

impl Clouds {
    pub fn new(clouds: planet::Clouds, eye: &Eye, time: f64) -> Self {
        let (base, period) =
            (air::level(&eye.surface) + clouds.altitude, PERIOD * clouds.thickness);
        let angle = -clouds.wind * time / base;
        Self {
            colour: clouds.colour.as_vec3(),
            threshold: (0.72 - 0.72 * clouds.coverage
                + 0.5 * (0.05 - clouds.coverage).max(0.0) / 0.05) as f32,
            origin: (DQuat::from_rotation_y(angle) * eye.camera.eye)
                .rem_euclid(DVec3::splat(32.0 * period))
                .as_vec3(),
            period: period as f32,
            turn: Vec2::new(angle.cos() as f32, angle.sin() as f32),
            base: base as f32,
            thickness: clouds.thickness as f32,
            height: (eye.camera.eye.length() - base) as f32,
            density: (DEPTH / clouds.thickness) as f32,
            seed: clouds.seed,
            padding: 0.0,
        }
    }
}

/// The uniform `clouds` must be set.
pub(super) fn weather(recorder: &mut Recorder<'_>) -> wgpu::TextureView {
    let size = UVec3::new(WEATHER_SIDE, WEATHER_SIDE, 6);
    let faces = texture(
        recorder.device,
        "weather",
        (size, D2Array),
        TextureFormat::Rgba8Unorm,
        TextureUsages::STORAGE_BINDING,
    );
    recorder.set_texture("new_weather", &faces);
    recorder.compute(Stage::Weather, size / UVec3::new(8, 8, 1));
    viewed_as(faces.texture(), Cube)
}
