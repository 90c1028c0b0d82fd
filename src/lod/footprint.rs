//! A box around a tile's ground.

use glam::{DMat3, DVec2, DVec3, DVec4, Vec2};

use crate::sphere::{Cap, TileId};

/// A tile on the unit sphere, in a frame of its own whose z points up through its middle.
///
/// It is kept small, since each frame reads that of every tile and they barely fit a core's cache.
#[derive(Clone, Copy, Debug)]
pub(super) struct Footprint {
    pub cap: Cap,
    /// The frame's x.
    across: DVec3,
    /// The least and greatest x and y.
    corners: [Vec2; 2],
    /// The least z. The greatest is 1.
    lowest: f64,
}

#[inline(always)]
fn to_local(across: DVec3, up: DVec3) -> DMat3 {
    DMat3::from_cols(across, up.cross(across), up).transpose()
}

impl Footprint {
    pub fn new(tile: TileId) -> Self {
        let cap = tile.cap();
        let across = (tile.direction(DVec2::X) - tile.direction(DVec2::NEG_X))
            .reject_from_normalized(cap.centre)
            .normalize();
        let to_local = to_local(across, cap.centre);
        let outline = [-1.0, 0.0, 1.0]
            .into_iter()
            .flat_map(|x| [-1.0, 0.0, 1.0].map(|y| to_local * tile.direction(DVec2::new(x, y))));
        let (least, most) = outline
            .fold((DVec3::Z, DVec3::Z), |(least, most), point| (least.min(point), most.max(point)));
        // An edge can bulge a little between the points that were tried.
        let corners = [least, most].map(|corner| (1.02 * corner.truncate()).as_vec2());
        Self { cap, across, corners, lowest: least.z }
    }

    /// The box between two distances from the body's centre, as seen from `eye`.
    #[inline(always)]
    pub fn bounds(&self, [inner, outer]: [f64; 2], eye: DVec3) -> Bounds {
        let least = (self.corners[0].as_dvec2() * outer).extend(self.lowest * inner);
        let most = (self.corners[1].as_dvec2() * outer).extend(outer);
        let to_local = to_local(self.across, self.cap.centre);
        Bounds {
            to_local,
            centre: least.midpoint(most) - to_local * eye,
            half: (most - least) / 2.0,
        }
    }
}

/// A box in a tile's frame, with the eye at the origin.
pub(crate) struct Bounds {
    to_local: DMat3,
    centre: DVec3,
    half: DVec3,
}

impl Bounds {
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
        (self.to_local * direction).abs().dot(self.half)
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
