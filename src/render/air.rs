//! One body's atmosphere: its tables, and what an eye sees of it. See `air_tables.wgsl`.

use glam::{DVec3, UVec3, Vec3};
use wgpu::TextureViewDimension::{D2, D3};
use wgpu::{TextureUsages, TextureView};

use super::Quality;
use super::recorder::Recorder;
use super::resources::{LIGHT, texture, uniform};
use super::stages::Stage;
use crate::planet;
use crate::surface::Surface;
use crate::world::Camera;

/// The air ends so many of its heights up, where it is too thin to see.
const HEIGHTS: f64 = 11.0;
/// The ozone's depth is that of this many of the gas's heights at its thickest.
const OZONE_HEIGHTS: f64 = 1.9;

uniform! {
    /// What each medium does to light is given for a metre at `level`.
    "air": struct Air {
        gas: Vec3,
        gas_height: f32,
        haze: Vec3,
        haze_height: f32,
        ozone: Vec3,
        haze_extinction: f32,
        /// Distances from the centre: of the sea or height 0, and of the sea or the lowest ground.
        level: f32,
        bottom: f32,
        thickness: f32,
        forwardness: f32,
        /// How far green's extinction lies from red's towards blue's.
        green: f32,
        padding: f32,
        more_padding: glam::Vec2,
    }
}

uniform! {
    "aerial": struct Aerial {
        /// The level direction towards the sun.
        sunward: Vec3,
        /// Of the eye, above the air's bottom.
        height: f32,
        padding: Vec3,
        to_horizon: f32,
    }
}

/// The radius of the ball that hides the sun and ends the air.
pub(super) fn bottom(surface: &Surface) -> f64 {
    let floor = surface.definition().sea.map_or_else(|| surface.extent()[0], |sea| sea.level);
    (surface.radius() + floor).max(1e-3 * surface.radius())
}

/// The distance from the centre that the air's and the clouds' heights count from.
pub(super) fn level(surface: &Surface) -> f64 {
    surface.radius() + surface.definition().sea.map_or(0.0, |sea| sea.level)
}

/// The distance from the centre at which the air ends.
pub(super) fn top(surface: &Surface) -> f64 {
    level(surface).max(bottom(surface))
        + HEIGHTS * surface.definition().sky.air.map_or(0.0, |air| air.gas_height)
}

impl Air {
    pub fn new(surface: &Surface) -> Self {
        let (bottom, level) = (bottom(surface), level(surface));
        let airless = Self {
            bottom: bottom as f32,
            level: level as f32,
            gas_height: 1.0,
            thickness: 1.0,
            ..Self::default()
        };
        let Some(planet::Air {
            gas_height,
            haze_height,
            gas_depth,
            ozone_depth,
            haze_depth,
            haze_colour,
            forwardness,
        }) = surface.definition().sky.air
        else {
            return airless;
        };
        let [red, green, blue] = gas_depth.to_array();
        Self {
            gas: (gas_depth / gas_height).as_vec3(),
            gas_height: gas_height as f32,
            haze: (haze_colour * haze_depth / haze_height).as_vec3(),
            haze_height: haze_height as f32,
            ozone: (ozone_depth / (OZONE_HEIGHTS * gas_height)).as_vec3(),
            haze_extinction: (haze_depth / haze_height) as f32,
            thickness: (top(surface) - bottom) as f32,
            forwardness: forwardness as f32,
            green: if red == blue {
                0.5
            } else {
                ((green - red) / (blue - red)).clamp(0.0, 1.0) as f32
            },
            ..airless
        }
    }
}

impl Aerial {
    pub fn new(surface: &Surface, camera: &Camera) -> Self {
        let (zenith, bottom) = (camera.eye.normalize_or(DVec3::Y), bottom(surface));
        let height = (camera.eye.length() - bottom).max(1e-8 * bottom);
        Self {
            sunward: camera
                .sun
                .reject_from_normalized(zenith)
                .normalize_or(zenith.any_orthonormal_vector())
                .as_vec3(),
            height: height as f32,
            padding: Vec3::ZERO,
            to_horizon: (height * (2.0 * bottom + height)).sqrt() as f32,
        }
    }
}

pub(super) const STAGES: [Stage; 4] =
    [Stage::Transmittances, Stage::Scatterings, Stage::Irradiances, Stage::Aerial];

pub(super) struct Tables {
    /// What they were made for.
    air: Air,
    quality: Quality,
    fixed: [(&'static str, TextureView); 3],
    aerial: [TextureView; 2],
}

impl Tables {
    pub fn suit(&self, air: &Air, quality: Quality) -> bool {
        bytemuck::bytes_of(&self.air) == bytemuck::bytes_of(air) && self.quality == quality
    }

    /// The uniform `air` must be set.
    pub fn new(recorder: &mut Recorder<'_>, air: Air, quality: Quality) -> Self {
        let tables = [
            ("transmittances", Stage::Transmittances, [128, 64]),
            ("scatterings", Stage::Scatterings, [48, 16]),
            ("irradiances", Stage::Irradiances, [64, 16]),
        ];
        let fixed = tables.map(|(name, stage, [width, height])| {
            let table = texture(
                recorder.device,
                name,
                (UVec3::new(width, height, 1), D2),
                LIGHT,
                TextureUsages::STORAGE_BINDING,
            );
            recorder.set_texture("new_table", &table);
            recorder.compute(stage, UVec3::new(width / 8, height / 8, 1));
            recorder.set_texture(name, &table);
            (name, table)
        });
        let size =
            if quality == Quality::Low { UVec3::new(24, 64, 20) } else { UVec3::new(64, 128, 40) };
        let aerial = [(); 2].map(|()| {
            texture(recorder.device, "aerial", (size, D3), LIGHT, TextureUsages::STORAGE_BINDING)
        });
        Self { air, quality, fixed, aerial }
    }

    /// Binds them. If the eye `has_moved`, what it sees is found again.
    pub fn bind(&self, recorder: &mut Recorder<'_>, has_moved: bool) {
        self.fixed.iter().for_each(|(name, table)| recorder.set_texture(name, table));
        for (names, table) in
            [["new_aerial_even", "aerial_even"], ["new_aerial_haze", "aerial_haze"]]
                .into_iter()
                .zip(&self.aerial)
        {
            names.into_iter().for_each(|name| recorder.set_texture(name, table));
        }
        if has_moved {
            let size = self.aerial[0].texture().size();
            recorder.compute(Stage::Aerial, UVec3::new(size.width / 8, size.height / 8, 1));
        }
    }

    pub fn textures(&self) -> impl Iterator<Item = &TextureView> {
        self.fixed.iter().map(|(_, table)| table).chain(&self.aerial)
    }
}
