//! One house's place on the ground.

use std::sync::{Arc, Mutex, OnceLock};

use glam::{DMat3, DQuat, DVec2, DVec3, Vec2Swizzles, Vec3, Vec3Swizzles};

use super::house::Stance;
use crate::houses::{Cells, HouseSite, Layer};
use crate::sphere::{Cap, LatLon};

/// Metres that eaves, steps and clutter may reach past the walls.
pub(super) const APRON: f64 = 1.2;

#[derive(Debug)]
pub(crate) struct Plot {
    pub(super) site: HouseSite,
    pub(super) shell: Cells,
    pub(super) whole: OnceLock<Option<Cells>>,
    pub(super) lot: Lot,
    /// Of its walls.
    pub(super) height: f64,
    /// As it last stood.
    pub(super) stance: Mutex<Option<Arc<Stance>>>,
}

/// A rectangle on the ground.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lot {
    /// From the house's frame to the body's.
    pub rotation: DQuat,
    /// The x and z of its middle in the house's frame, and its half width and half depth.
    pub middle: DVec2,
    pub half: DVec2,
    /// Of the body.
    pub radius: f64,
}

impl Lot {
    pub fn new(shell: &Cells, at: LatLon, heading: f64, radius: f64) -> Self {
        let [least, most] = shell.bounds().map(|corner| corner.xz().as_dvec2());
        let (up, (sin, cos)) = (at.up(), heading.to_radians().sin_cos());
        let front = at.north() * cos + at.east() * sin;
        Self {
            rotation: DQuat::from_mat3(&DMat3::from_cols(up.cross(front), up, front)),
            middle: least.midpoint(most),
            half: (most - least) / 2.0,
            radius,
        }
    }

    pub fn up(&self) -> DVec3 {
        self.rotation * DVec3::Y
    }

    /// The unit direction to a point, given by its x and z from the middle.
    pub fn direction(&self, from_middle: DVec2) -> DVec3 {
        (self.rotation * from_middle.extend(self.radius).xzy()).normalize()
    }

    /// As [`Self::direction`], for a point in the house's frame.
    pub fn under(&self, point: Vec3) -> DVec3 {
        self.direction(point.xz().as_dvec2() - self.middle)
    }

    pub fn corners(&self, margin: f64) -> [DVec3; 4] {
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
            .map(|way| self.direction((self.half + margin) * DVec2::from(way)))
    }

    pub fn cap(&self) -> Cap {
        Cap { centre: self.up(), reach: (self.half.length() + 2.0 * APRON) / self.radius }
    }

    /// Whether the line between two unit directions comes within `margin` metres along its axes.
    pub fn is_crossed_by(&self, ends: [DVec3; 2], margin: f64) -> bool {
        let [from, to] = ends.map(|end| self.rotation.inverse() * end * self.radius);
        let (half, middle, run) =
            (self.half + margin, from.midpoint(to).xz(), (to - from).xz() / 2.0);
        from.y > 0.0
            && middle.abs().cmplt(half + run.abs()).all()
            && middle.perp_dot(run).abs() <= half.dot(run.yx().abs())
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let crosses = |a: &Self, b: &Self| {
            let corners = b.corners(APRON);
            (0..4).any(|side| a.is_crossed_by([corners[side], corners[(side + 1) % 4]], APRON))
        };
        self.cap().overlaps(other.cap()) && (crosses(self, other) || crosses(other, self))
    }
}

impl Plot {
    pub(super) fn new(site: HouseSite, shell: Cells, radius: f64) -> Self {
        Self {
            lot: Lot::new(&shell, site.at, site.heading, radius),
            height: shell.bounds()[1].y.into(),
            site,
            shell,
            whole: OnceLock::new(),
            stance: Mutex::default(),
        }
    }

    pub fn cap(&self) -> Cap {
        self.lot.cap()
    }

    /// Where its front door is, in its own frame.
    pub(super) fn door(&self) -> Option<Vec3> {
        self.shell.entrance().map(|door| door.slot(Layer::Wall).position())
    }
}
