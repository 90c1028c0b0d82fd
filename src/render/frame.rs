//! The uniform that every drawing stage reads.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};

use super::{DebugView, Depth};
use crate::lod::Eye;
use crate::planet::Paint;
use crate::sphere::LatLon;

pub(super) const SOURCE: &str = include_str!("../../shaders/frame.wgsl");

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Frame {
    right: Vec3,
    half_width: f32,
    up: Vec3,
    half_height: f32,
    forward: Vec3,
    style: u32,
    sun: Vec3,
    glow: f32,
    zenith: Vec3,
    sea_radius: f32,
    shallow_water: Vec3,
    eye_above_sea: f32,
    deep_water: Vec3,
    depth_offset: f32,
    depth_scale: f32,
    flooded: f32,
    padding: [f32; 2],
}

impl Frame {
    pub fn new(eye: &Eye, debug: Option<DebugView>, depth: Option<Depth>) -> Self {
        let (camera, definition) = (&eye.camera, eye.surface.definition());
        let half = camera.size.as_dvec2() / 2.0 / camera.focal_length();
        let sea_radius = eye.sea.map_or(0.0, |level| definition.radius + level);
        let [depth_offset, depth_scale] =
            depth.map_or([0.0; 2], Depth::terms).map(|term| term as f32);
        let is_flooded = eye.tree.paint == Paint::Flooded;
        // Water with no floor drawn behind it has no tile to take its colour from.
        let deep_water = match is_flooded {
            true => eye.surface.samples(&[LatLon::under(camera.eye)], 1.0)[0].water,
            false => definition.sea.map_or(DVec3::ZERO, |sea| sea.deep),
        };
        Self {
            right: camera.right().as_vec3(),
            half_width: half.x as f32,
            up: camera.up().as_vec3(),
            half_height: half.y as f32,
            forward: camera.forward().as_vec3(),
            style: match debug {
                None => 0,
                Some(DebugView::Tap(_) | DebugView::Biomes | DebugView::Height) => 1,
                Some(DebugView::Normals) => 2,
                Some(DebugView::Tiles) => 3,
                Some(DebugView::Error) => 4,
                Some(DebugView::Wireframe) => 5,
            },
            sun: camera.sun.normalize_or_zero().as_vec3(),
            glow: f32::from(definition.is_star),
            zenith: camera.eye.normalize_or_zero().as_vec3(),
            sea_radius: sea_radius as f32,
            shallow_water: definition.sea.map_or(Vec3::ZERO, |sea| sea.shallow.as_vec3()),
            eye_above_sea: (camera.eye.length() - sea_radius) as f32,
            deep_water: deep_water.as_vec3(),
            depth_offset,
            depth_scale,
            flooded: f32::from(is_flooded),
            padding: [0.0; 2],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tiles::shader::assert_layout;

    #[test]
    fn the_layout_matches_the_shader() {
        assert_layout!(
            SOURCE,
            "Frame",
            Frame {
                right,
                half_width,
                up,
                half_height,
                forward,
                style,
                sun,
                glow,
                zenith,
                sea_radius,
                shallow_water,
                eye_above_sea,
                deep_water,
                depth_offset,
                depth_scale,
                flooded
            }
        );
    }
}
