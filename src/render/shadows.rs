//! The sun's shadow maps.
//!
//! Their sizes come from one fixed ladder, and each moves only by whole texels. So a shadow's edge
//! stays where it is however the camera moves or turns.

use glam::{DVec3, UVec3, Vec3, Vec4};
use wgpu::{TextureUsages, TextureView, TextureViewDimension};

use super::Quality;
use super::frame::Lens;
use super::resources::{DEPTH, texture, uniform};
use crate::lod::{Bounds, Eye};

/// The half width of the finest map, in metres.
const FINEST: f64 = 11.0;
/// In radii: how far sunward a caster can be. A mountain's shadow at dawn is about that long.
const REACH: f64 = 0.04;

uniform! {
    "cascades": struct Cascades {
        /// With the way to the sun, the maps' axes.
        across: Vec3,
        /// Metres.
        reach: f32,
        upward: Vec3,
        /// The pixels by which drawn ground may be out.
        error: f32,
        /// Each map's middle along those axes, and its half width.
        boxes: [Vec4; 6],
    }
}

pub(super) struct ShadowMaps {
    pub all: TextureView,
    pub layers: Vec<TextureView>,
    pub quality: Quality,
}

impl ShadowMaps {
    pub fn new(device: &wgpu::Device, quality: Quality) -> Self {
        // `shadows.wgsl` must agree on the counts.
        let (side, count) = if quality == Quality::High { (1536, 6) } else { (1024, 4) };
        let shape = (UVec3::new(side, side, count), TextureViewDimension::D2Array);
        let all = texture(device, "shadow maps", shape, DEPTH, TextureUsages::RENDER_ATTACHMENT);
        let layer = |base_array_layer| {
            let dimension = Some(TextureViewDimension::D2);
            all.texture().create_view(&wgpu::TextureViewDescriptor {
                dimension,
                base_array_layer,
                array_layer_count: Some(1),
                ..Default::default()
            })
        };
        Self { layers: (0..count).map(layer).collect(), all, quality }
    }

    /// Finest first.
    pub fn fit(&self, eye: &Eye) -> Vec<Cascade> {
        let (camera, surface) = (&eye.camera, &eye.surface);
        let (zenith, sun) = (camera.eye.normalize_or(DVec3::Y), camera.sun.normalize());
        let across = DVec3::Y.cross(sun).normalize_or(DVec3::X);
        let axes = [across, sun.cross(across), sun];
        let ground = surface.height(zenith).max(eye.sea.unwrap_or(f64::MIN));
        let altitude = camera.eye.length() - surface.radius() - ground;
        let [least, most] = surface.extent();
        let (ratio, whole) = (
            if self.quality == Quality::High { 5.5_f64 } else { 9.0 },
            1.3 * (surface.radius() + most),
        );
        // The ladder starts where the nearest ground is, and one map of the whole body ends it.
        let skipped = ((altitude - 30.0).max(FINEST) / FINEST).log(ratio).floor() as i32;
        let reach = (REACH * surface.radius()).max(4.0 * (most - least));
        let cascade = |index: i32| {
            let half = (FINEST * ratio.powi(skipped + index)).min(whole);
            let texel = 2.0 * half / f64::from(self.all.texture().width());
            let middle = if half == whole {
                DVec3::ZERO
            } else {
                camera.eye + camera.forward() * 0.55 * half
            };
            let snapped =
                axes.map(|axis| (middle.dot(axis) / texel).round() * texel - camera.eye.dot(axis));
            Cascade { axes, middle: snapped.into(), half, texel, reach }
        };
        let mut cascades: Vec<Cascade> = (0..self.layers.len() as i32).map(cascade).collect();
        cascades.dedup_by_key(|cascade| cascade.half);
        cascades
    }
}

/// One map's box.
#[derive(Clone, Copy)]
pub(super) struct Cascade {
    axes: [DVec3; 3],
    /// From the eye, along the axes.
    middle: DVec3,
    pub half: f64,
    pub texel: f64,
    reach: f64,
}

impl Cascade {
    /// Whether ground within these bounds can cast a shadow in it.
    pub fn is_shaded_by(&self, bounds: &Bounds) -> bool {
        let gaps = DVec3::from_array(self.axes.map(|axis| bounds.middle().dot(axis))) - self.middle;
        let reach = DVec3::from_array(self.axes.map(|axis| bounds.reach_along(axis)))
            + self.half * DVec3::new(1.0, 1.0, 2.0);
        gaps.x.abs() < reach.x
            && gaps.y.abs() < reach.y
            && (-reach.z..reach.z + self.reach).contains(&gaps.z)
    }

    /// Depth is 0 at the far side, so that its precision lies where the shadows fall.
    pub fn lens(&self) -> Lens {
        let row = |axis: usize, start: f64, size: f64| {
            (self.axes[axis].extend(start - self.middle[axis]) / size).as_vec4()
        };
        Lens {
            x: row(0, 0.0, self.half),
            y: row(1, 0.0, self.half),
            z: row(2, 2.0 * self.half, 4.0 * self.half + self.reach),
            w: Vec4::W,
            toward: self.axes[2].as_vec3().extend(0.0),
        }
    }
}

impl Cascades {
    pub fn new(cascades: &[Cascade], error: f64) -> Self {
        // A map that is not needed holds no point.
        let unused = Vec4::new(1e30, 1e30, 1e30, 1.0);
        Self {
            across: cascades[0].axes[0].as_vec3(),
            reach: cascades[0].reach as f32,
            upward: cascades[0].axes[1].as_vec3(),
            error: (0.5 * error) as f32,
            boxes: std::array::from_fn(|index| {
                cascades
                    .get(index)
                    .map_or(unused, |cascade| cascade.middle.extend(cascade.half).as_vec4())
            }),
        }
    }
}
