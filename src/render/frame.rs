//! The uniforms that say how an eye sees one body.

use glam::{DVec2, DVec3, Vec2, Vec3, Vec4};

use super::resources::uniform;
use super::sights::Sight;
use super::stages::Features;
use super::{DebugView, Depth, ViewOptions};
use crate::planet::{self, Paint};
use crate::world::Camera;

/// `frame.wgsl` must agree.
const NEAR: f64 = 1e-3;
/// Metres. Every texture repeats a whole number of times within one of these.
const WRAPS: [f64; 2] = [1024.0, 524_288.0];
/// Seconds after which the waves repeat.
const CLOCK: f64 = 1024.0;

uniform! {
    /// Directions are in the body's frame.
    "frame": struct Frame {
        right: Vec3,
        /// The picture's half width and half height at a distance of 1.
        half_width: f32,
        up: Vec3,
        half_height: f32,
        forward: Vec3,
        /// Which debug view it is.
        style: u32,
        sun: Vec3,
        /// 1 for a body that shines by itself.
        glow: f32,
        /// Straight up from the eye.
        zenith: Vec3,
        from_centre: f32,
        /// The eye, less whole [`WRAPS`].
        near_origin: Vec3,
        /// The width of a pixel at a distance of 1.
        pixel: f32,
        far_origin: Vec3,
        time: f32,
        /// From a pixel's middle to where it is sampled, where the picture runs from -1 to 1.
        jitter: Vec2,
        /// From 0 to 1, and different in each frame that is blended.
        grain: f32,
        radius: f32,
        sun_radius: f32,
        /// 1 if the tiles under the sea hold the colour of the water, and not of its floor.
        flooded: f32,
        padding: Vec2,
    }
}

uniform! {
    /// What the host's pass takes.
    "host": struct Host {
        /// The middle and the half size of the part of the picture that fills its viewport.
        shown: Vec4,
        /// Its depth is the first plus the second over the distance along the view.
        depth_terms: Vec2,
        /// 1 if its own background shows.
        see_through: f32,
        /// The metres of water that its objects show through.
        sea_depth: f32,
        padding: Vec3,
        /// Those of the picture, a bit each.
        features: u32,
    }
}

uniform! {
    /// The rows of the matrix that projects points, for the eye or for the sun.
    "lens": struct Lens {
        x: Vec4,
        y: Vec4,
        z: Vec4,
        w: Vec4,
        /// The way to the lens is xyz, less w times the point.
        toward: Vec4,
    }
}

uniform! {
    "sea": struct Sea {
        shallow: Vec3,
        radius: f32,
        deep: Vec3,
        /// Of the eye, above it.
        height: f32,
        waves: f32,
        clarity: f32,
        padding: Vec2,
    }
}

uniform! {
    "rings": struct Rings {
        colour: Vec3,
        depth: f32,
        inner: f32,
        width: f32,
        seed: u32,
        padding: f32,
    }
}

/// What is the same for every body in one frame.
#[derive(Clone, Copy)]
pub(super) struct Shot {
    /// The picture's half width and half height at a distance of 1.
    pub half: DVec2,
    /// In pixels.
    pub jitter: DVec2,
    pub grain: f64,
    pub time: f64,
    pub debug: Option<DebugView>,
}

impl Frame {
    pub fn new(sight: &Sight, shot: &Shot) -> Self {
        let (camera, definition) = (&sight.eye.camera, sight.eye.surface.definition());
        let [near_origin, far_origin] =
            WRAPS.map(|wrap| camera.eye.rem_euclid(DVec3::splat(wrap)).as_vec3());
        Self {
            right: camera.right().as_vec3(),
            half_width: shot.half.x as f32,
            up: camera.up().as_vec3(),
            half_height: shot.half.y as f32,
            forward: camera.forward().as_vec3(),
            style: match shot.debug {
                Some(DebugView::Normals) => 2,
                Some(DebugView::Tiles) => 3,
                Some(DebugView::Error) => 4,
                Some(DebugView::Wireframe) => 5,
                _ => 0,
            },
            sun: camera.sun.normalize().as_vec3(),
            glow: f32::from(definition.is_star),
            zenith: camera.eye.normalize_or(DVec3::Y).as_vec3(),
            from_centre: camera.eye.length().max(1e-6) as f32,
            near_origin,
            pixel: camera.focal_length().recip() as f32,
            far_origin,
            time: shot.time.rem_euclid(CLOCK) as f32,
            jitter: (2.0 * shot.jitter / camera.size.as_dvec2()).as_vec2(),
            grain: shot.grain as f32,
            radius: definition.radius as f32,
            sun_radius: sight.sun_radius as f32,
            flooded: f32::from(sight.eye.tree.paint == Paint::Flooded),
            padding: Vec2::ZERO,
        }
    }

    pub fn lens(&self) -> Lens {
        let row =
            |axis: Vec3, half: f32, jitter: f32| (axis / half - self.forward * jitter).extend(0.0);
        Lens {
            x: row(self.right, self.half_width, self.jitter.x),
            y: row(self.up, self.half_height, self.jitter.y),
            z: Vec4::W * NEAR as f32,
            w: self.forward.extend(0.0),
            toward: Vec4::W,
        }
    }
}

impl Host {
    pub fn new(
        camera: &Camera,
        depth: Option<Depth>,
        options: &ViewOptions,
        features: Features,
    ) -> Self {
        let [least, most] = camera.shown.map(DVec2::as_vec2);
        Self {
            shown: Vec4::from((least.midpoint(most), (most - least) / 2.0)),
            depth_terms: DVec2::from(
                camera.depth_terms.or(depth.map(Depth::terms)).unwrap_or_default(),
            )
            .as_vec2(),
            see_through: options.see_through.into(),
            sea_depth: if options.clear_sea { planet::Sea::OPAQUE_DEPTH as f32 } else { 0.0 },
            padding: Vec3::ZERO,
            features: features.0.into(),
        }
    }
}

impl Sea {
    pub fn new(Sight { eye, .. }: &Sight) -> Self {
        let Some(sea) = eye.surface.definition().sea else { return Self::default() };
        // Water with no floor drawn behind it has no tile to take its colour from.
        let deep = match eye.tree.paint == Paint::Flooded {
            true => eye.surface.water_over(
                eye.camera.eye.normalize_or(DVec3::Y),
                sea.level - planet::Sea::OPAQUE_DEPTH,
            ),
            false => sea.deep,
        };
        let radius = eye.surface.radius() + sea.level;
        Self {
            shallow: sea.shallow.as_vec3(),
            radius: radius as f32,
            deep: deep.as_vec3(),
            height: (eye.camera.eye.length() - radius) as f32,
            waves: sea.waves as f32,
            clarity: sea.clarity as f32,
            padding: Vec2::ZERO,
        }
    }
}

impl Rings {
    pub fn new(
        planet::Rings { radii: [inner, outer], colour, depth, seed }: planet::Rings,
        radius: f64,
    ) -> Self {
        let [inner, width] = [inner, outer - inner].map(|radii| (radii * radius) as f32);
        Self { colour: colour.as_vec3(), depth: depth as f32, inner, width, seed, padding: 0.0 }
    }
}
