//! Which place each pixel of a map is of.

use glam::{DMat3, DQuat, DVec2, DVec3};

use super::{ExportError, require};
use crate::planet::CUBE_FACES;
use crate::program::MIRROR;
use crate::sphere::LatLon;

/// As for the maps that a planet reads.
const MOST_PIXELS: u64 = 1 << 28;

/// How a body is laid flat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// North at the top and longitude 0 in the middle, as the `HeightMap` modifier reads it.
    Equirectangular {
        /// In pixels. It is half as high.
        width: u32,
    },
    /// A strip of the faces X+, X-, Y+, Y-, Z+ and Z-, as Unity and the `CubemapData` modifier read it.
    Cube {
        /// Of a face, in pixels.
        side: u32,
    },
    /// For the terrain of Unity, Unreal or Godot.
    Square(Square),
}

/// A square of ground with north at the top. Its outer samples lie on its edges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Square {
    /// Its middle.
    pub at: LatLon,
    /// Along a side.
    pub metres: f64,
    /// Along a side.
    pub samples: u32,
}

impl Square {
    /// From x east, y up and z south at its middle, to the body's frame.
    pub(super) fn rotation(self) -> DQuat {
        DQuat::from_mat3(&DMat3::from_cols(self.at.east(), self.at.up(), -self.at.north()))
    }

    pub(super) fn place(self, [column, row]: [u32; 2], radius: f64) -> LatLon {
        let from_middle = (DVec2::new(column.into(), row.into()) / f64::from(self.samples - 1)
            - 0.5)
            * self.metres;
        LatLon::under(self.rotation() * DVec3::new(from_middle.x, radius, from_middle.y))
    }
}

impl Projection {
    /// In pixels.
    pub fn size(self) -> [u32; 2] {
        match self {
            Self::Equirectangular { width } => [width, width / 2],
            Self::Cube { side } => [side.saturating_mul(6), side],
            Self::Square(square) => [square.samples; 2],
        }
    }

    pub(super) fn check(self, radius: f64) -> Result<(), ExportError> {
        let [width, height] = self.size();
        require(
            height >= 2 && u64::from(width) * u64::from(height) <= MOST_PIXELS,
            format!("a map is at least 2 pixels high, and has a limit of {MOST_PIXELS} in all"),
        )?;
        let Self::Square(Square { at, metres, .. }) = self else { return Ok(()) };
        require(
            at.lat.abs() <= 90.0 && at.lon.is_finite(),
            "a square needs a latitude from -90 to 90, and a finite longitude",
        )?;
        require(
            metres > 0.0 && metres <= radius,
            format!("a square's side must be more than 0, and at most the radius of {radius} m"),
        )
    }

    /// The usual metres from one pixel to the next.
    pub(super) fn spacing(self, radius: f64) -> f64 {
        match self {
            Self::Equirectangular { width } => std::f64::consts::TAU * radius / f64::from(width),
            Self::Cube { side } => std::f64::consts::FRAC_PI_2 * radius / f64::from(side),
            Self::Square(square) => square.metres / f64::from(square.samples - 1),
        }
    }

    pub(super) fn place(self, pixel @ [column, row]: [u32; 2], radius: f64) -> LatLon {
        let share = |at: u32, of: u32| (f64::from(at) + 0.5) / f64::from(of) * 2.0 - 1.0;
        match self {
            Self::Equirectangular { width } => {
                LatLon::new(-90.0 * share(row, width / 2), 180.0 * share(column, width))
            }
            Self::Cube { side } => {
                let [outward, right, down] = CUBE_FACES[(column / side) as usize];
                LatLon::under(
                    (outward + right * share(column % side, side) + down * share(row, side))
                        * MIRROR,
                )
            }
            Self::Square(square) => square.place(pixel, radius),
        }
    }
}
