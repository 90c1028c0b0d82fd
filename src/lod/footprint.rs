//! A box around a tile's ground.

use glam::{DMat3, DVec2, DVec3, DVec4};

use crate::sphere::{Cap, TileId};

/// A tile on the unit sphere, in a frame of its own whose z points up through its middle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Footprint {
    pub cap: Cap,
    to_local: DMat3,
    least: DVec3,
    most: DVec3,
}

impl Footprint {
    pub fn new(tile: TileId) -> Self {
        let cap = tile.cap();
        let across = (tile.direction(DVec2::X) - tile.direction(DVec2::NEG_X))
            .reject_from_normalized(cap.centre)
            .normalize();
        let to_local = DMat3::from_cols(across, cap.centre.cross(across), cap.centre).transpose();
        let outline = [-1.0, 0.0, 1.0]
            .into_iter()
            .flat_map(|x| [-1.0, 0.0, 1.0].map(|y| to_local * tile.direction(DVec2::new(x, y))));
        let (least, most) = outline
            .fold((DVec3::Z, DVec3::Z), |(least, most), point| (least.min(point), most.max(point)));
        // An edge can bulge a little between the points that were tried.
        let margin = DVec3::new(1.02, 1.02, 1.0);
        Self { cap, to_local, least: least * margin, most: most * margin }
    }

    /// The box between two distances from the body's centre, as seen from `eye`.
    #[inline(always)]
    pub fn bounds(&self, [inner, outer]: [f64; 2], eye: DVec3) -> Bounds<'_> {
        let least = (self.least * outer).with_z(self.least.z * inner);
        let most = self.most * outer;
        Bounds {
            to_local: &self.to_local,
            centre: least.midpoint(most) - self.to_local * eye,
            half: (most - least) / 2.0,
        }
    }
}

/// A box in a tile's frame, with the eye at the origin.
pub(crate) struct Bounds<'f> {
    to_local: &'f DMat3,
    centre: DVec3,
    half: DVec3,
}

impl Bounds<'_> {
    /// From the eye to the nearest point, without signs.
    pub fn gap(&self) -> DVec3 {
        (self.centre.abs() - self.half).max(DVec3::ZERO)
    }

    /// From the eye.
    pub fn middle(&self) -> DVec3 {
        self.to_local.transpose() * self.centre
    }

    /// How far the box reaches from its middle along a unit direction.
    pub fn reach_along(&self, direction: DVec3) -> f64 {
        (*self.to_local * direction).abs().dot(self.half)
    }

    pub fn diagonal(&self) -> f64 {
        2.0 * self.half.length()
    }

    /// Whether the box, grown by `margin` up and down, lies wholly behind one of four planes through
    /// the eye, given as the x, y and z of their normals.
    #[inline(always)]
    pub fn is_behind_any(&self, &[x, y, z]: &[DVec4; 3], margin: f64) -> bool {
        let (half, mut ahead) = (self.half + DVec3::Z * margin, DVec4::ZERO);
        for axis in 0..3 {
            let row = self.to_local.row(axis);
            let normals = x * row.x + y * row.y + z * row.z;
            ahead += normals * self.centre[axis] + normals.abs() * half[axis];
        }
        ahead.min_element() < 0.0
    }
}
