//! What one view sees of a tile, and how badly it wants it finer.

use glam::DVec4;

use super::node::Node;
use super::relief::STEEPEST;
use super::{Bounds, MESHES, TreeKey, spacing};
use crate::planet::Sea;
use crate::surface::{Surface, TILE_CELLS};
use crate::world::Camera;

/// The share of the allowed error that meshes may use. The rest covers what measuring misses.
const USABLE_ERROR: f64 = 0.9;
/// Tiles out of view stay this much coarser, so that a turn finds them nearly ready.
const ASIDE: f64 = 0.25;
/// Flat ground seen edge on needs fewer samples, but never fewer than at this sine of the angle.
const MOST_GRAZING: f64 = 0.12;
/// Corners in the outline of a sphere catch the eye long before bumps of that size do.
const CURVATURE_WEIGHT: f64 = 3.0;
/// Pixels by which the frustum is widened, since skirts reach out of their tiles.
const FRUSTUM_MARGIN: f64 = 12.0;

/// One view's needs.
#[derive(Clone, Debug)]
pub(crate) struct Eye {
    pub tree: TreeKey,
    pub surface: Surface,
    pub camera: Camera,
    /// The height error that is allowed, in pixels.
    pub error: f64,
    /// How far apart shading samples may lie, in pixels.
    pub sharpness: f64,
    /// The sea's level, if it is drawn.
    pub sea: Option<f64>,
    pub culling: bool,
    /// Whether a mesh's error is taken to be its vertex spacing.
    pub by_distance_alone: bool,
}

impl Eye {
    pub fn wants_the_same_as(&self, other: &Self) -> bool {
        let wants =
            |eye: &Self| (eye.tree, eye.camera, eye.error, eye.sharpness, eye.sea, eye.culling);
        wants(self) == wants(other) && self.surface.differences(&other.surface).is_empty()
    }

    /// The sea's level, if it is drawn and the eye is above it.
    pub fn sea_below(&self) -> Option<f64> {
        self.sea.filter(|level| self.camera.eye.length() > self.surface.radius() + level)
    }
}

/// An eye, ready to judge the tiles of one frame.
pub(super) struct Judge<'e> {
    pub eye: &'e Eye,
    radius: f64,
    focal_length: f64,
    /// The x, y and z of the normals of the frustum's four sides, which point into it.
    planes: [DVec4; 3],
    /// The radius of a ball that nothing is seen through, and the distance to its horizon.
    core: Option<(f64, f64)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Visibility {
    InView,
    Aside,
    BeyondHorizon,
}

pub(super) struct Sight {
    pub visibility: Visibility,
    /// Pixels to a metre, at the nearest and the farthest point.
    pub scale: [f64; 2],
    /// The sine of the steepest angle at which level ground in it is seen.
    facing: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Need {
    /// Above 1, the tile should be split.
    pub urgency: f64,
    /// The coarsest that keeps the promised error.
    pub mesh: usize,
}

impl<'e> Judge<'e> {
    /// `lowest` is the least height on the body.
    pub fn new(eye: &'e Eye, lowest: f64) -> Self {
        let (camera, radius) = (&eye.camera, eye.surface.radius());
        let focal_length = camera.focal_length();
        let half = camera.size.as_dvec2() / 2.0 + FRUSTUM_MARGIN;
        let sides = [
            (camera.right(), half.x),
            (-camera.right(), half.x),
            (camera.up(), half.y),
            (-camera.up(), half.y),
        ];
        let planes = sides.map(|(side, half)| side * focal_length + camera.forward() * half);
        let planes = [0, 1, 2].map(|axis| planes.map(|normal| normal[axis]).into());
        let from_centre = camera.eye.length();
        let sea = eye.sea_below();
        let core = (radius + sea.map_or(lowest, |level| lowest.max(level - Sea::OPAQUE_DEPTH)))
            * (1.0 - 1e-9);
        let core = (0.0 < core && core < from_centre)
            .then(|| (core, (from_centre * from_centre - core * core).sqrt()));
        Self { eye, radius, focal_length, planes, core }
    }

    #[inline(always)]
    pub fn bounds(&self, node: &Node) -> Bounds {
        let radii = node.relief.heights.map(|height| (self.radius + height).max(0.0));
        node.footprint.bounds(radii, self.eye.camera.eye)
    }

    #[inline(always)]
    pub fn sight(&self, node: &Node) -> Sight {
        let bounds = self.bounds(node);
        let gap = bounds.gap();
        let distance = gap.length().max(1e-4);
        let top = (self.radius + node.relief.heights[1]).max(0.0) + node.swing;
        let is_beyond = |(core, horizon): (f64, f64)| {
            top < core || distance - node.swing > horizon + (top * top - core * core).sqrt()
        };
        let visibility = if !self.eye.culling {
            Visibility::InView
        } else if self.core.is_some_and(is_beyond) {
            Visibility::BeyondHorizon
        } else if bounds.is_behind_any(&self.planes, node.swing) {
            Visibility::Aside
        } else {
            Visibility::InView
        };
        let scale =
            [distance, distance + bounds.diagonal()].map(|distance| self.focal_length / distance);
        Sight { visibility, scale, facing: gap.z / distance + node.footprint.cap.reach }
    }

    /// What the most demanding eye needs of a tile.
    #[inline(always)]
    pub fn strictest(judges: &[Self], node: &Node) -> Need {
        let mut strictest = Need { urgency: 0.0, mesh: MESHES - 1 };
        for judge in judges.iter().filter(|judge| judge.eye.tree == node.tree) {
            let Need { urgency, mesh } = judge.need(node);
            strictest =
                Need { urgency: strictest.urgency.max(urgency), mesh: strictest.mesh.min(mesh) };
        }
        strictest
    }

    #[inline(always)]
    fn need(&self, node: &Node) -> Need {
        let sight = self.sight(node);
        let weight = match sight.visibility {
            Visibility::InView => 1.0,
            Visibility::Aside => ASIDE,
            Visibility::BeyondHorizon => 0.0,
        };
        let [least, most] = node.relief.heights;
        let between_samples = spacing(node.tile) * (self.radius + most).abs();
        let slope =
            (most - least) / (f64::from(TILE_CELLS) * between_samples).max(f64::MIN_POSITIVE);
        let blur = between_samples * (sight.facing + slope).clamp(MOST_GRAZING, 1.0).sqrt()
            / self.eye.sharpness;
        let allowed = USABLE_ERROR * self.eye.error;
        // Errors grow from each mesh to the next.
        let mut mesh = 0;
        for coarser in 1..MESHES {
            mesh += usize::from(self.mesh_error(node, coarser) * sight.scale[0] <= allowed);
        }
        Need {
            urgency: weight * sight.scale[0] * blur.max(self.mesh_error(node, 0) / allowed),
            mesh,
        }
    }

    /// In metres.
    #[inline(always)]
    pub fn mesh_error(&self, node: &Node, mesh: usize) -> f64 {
        let arc = spacing(node.tile) * f64::from(1 << mesh);
        let between_vertices = arc * (self.radius + node.relief.heights[1]).abs();
        let sag = between_vertices * arc / 4.0;
        let measured = f64::from(node.relief.errors[mesh]).min(STEEPEST * between_vertices)
            + CURVATURE_WEIGHT * sag;
        if self.eye.by_distance_alone { between_vertices } else { measured }
    }
}
