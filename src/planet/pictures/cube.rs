//! Unrolls a strip of cube faces into an equirectangular map.

use glam::{DVec2, DVec3};

use super::decode::Picture;
use crate::program::MIRROR;
use crate::sphere::LatLon;

/// For X+, X-, Y+, Y-, Z+ and Z-: outward, and rightward and downward in the image. This is the
/// layout of Direct3D and Unity.
pub(crate) const FACES: [[DVec3; 3]; 6] = [
    [DVec3::X, DVec3::NEG_Z, DVec3::NEG_Y],
    [DVec3::NEG_X, DVec3::Z, DVec3::NEG_Y],
    [DVec3::Y, DVec3::X, DVec3::Z],
    [DVec3::NEG_Y, DVec3::X, DVec3::NEG_Z],
    [DVec3::Z, DVec3::X, DVec3::NEG_Y],
    [DVec3::NEG_Z, DVec3::NEG_X, DVec3::NEG_Y],
];

/// One line of a map of this size.
pub(super) fn line(
    strip: &Picture,
    channel: usize,
    [width, height]: [usize; 2],
    row: usize,
) -> Vec<f32> {
    let side = strip.size[1];
    let texel = |face: usize, at: DVec2| {
        // A texel past a face's edge is the nearest of the next face.
        let ([outward, right, down], across) = (FACES[face], (at + 0.5) * 2.0 / side as f64 - 1.0);
        let (face, at) = locate(outward + right * across.x + down * across.y, side);
        let [column, row] = (at + 0.5).to_array().map(|part| (part as usize).min(side - 1));
        f64::from(strip.at(face * side + column, row, channel))
    };
    let lat = 90.0 - 180.0 * (row as f64 + 0.5) / height as f64;
    let value = |column: usize| {
        let lon = 360.0 * (column as f64 + 0.5) / width as f64 - 180.0;
        let (face, at) = locate(LatLon::new(lat, lon).up() * MIRROR, side);
        let (first, share) = (at.floor(), at.fract_gl());
        let [above, below] = [0.0, 1.0].map(|down| {
            let [left, right] =
                [0.0, 1.0].map(|right| texel(face, first + DVec2::new(right, down)));
            left + (right - left) * share.x
        });
        (above + (below - above) * share.y) as f32
    };
    (0..width).map(value).collect()
}

/// The face that a direction meets, and where, in texels from the middle of its first.
fn locate(direction: DVec3, side: usize) -> (usize, DVec2) {
    let axis = direction.abs().max_position();
    let face = 2 * axis + usize::from(direction[axis] < 0.0);
    let [outward, right, down] = FACES[face].map(|axis| axis.dot(direction));
    (face, (DVec2::new(right, down) / outward + 1.0) * side as f64 / 2.0 - 0.5)
}
