//! Finds a point's lattice cell, hashes its corners and blends between them.

use std::ops::{Add, Mul, Sub};

use glam::{DVec3, I64Vec3};

/// A cell's key is the sum of its coordinates times these, so a neighbour's is one addition away.
const STRIDES: [u32; 3] = [0x9e37_79b1, 0x85eb_ca77, 0xc2b2_ae3d];

/// The greatest first and second derivatives of a faded [`blend`] of corners no larger than 1.
pub(super) const BLEND_STEEPEST: f64 = 3.75;
pub(super) const BLEND_MOST_BENT: f64 = 14.1;

/// One layer of noise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Octave {
    /// Cells in a unit of position.
    pub frequency: f64,
    pub amplitude: f64,
    /// Makes this octave unlike the others.
    pub key: u32,
    /// Moves the lattice, in cells.
    pub shift: DVec3,
}

impl Octave {
    /// Octave `index` of a noise that needs no table.
    pub fn hashed(seed: i32, index: usize, frequency: f64, amplitude: f64) -> Self {
        let key = scramble(scramble(scramble(seed as u32 ^ STRIDES[0])).wrapping_add(index as u32));
        Self { frequency, amplitude, key: scramble(key), shift: DVec3::ZERO }
    }

    /// The cell that holds `point`, and where in it, from 0 to 1.
    #[inline]
    pub(super) fn locate(&self, point: DVec3) -> (I64Vec3, DVec3) {
        let at = point * self.frequency + self.shift;
        // `floor` is a library call on baseline x86-64.
        let cell = I64Vec3::from_array(at.to_array().map(|x| {
            let whole = x as i64;
            whole.wrapping_sub(i64::from(x < whole as f64))
        }));
        (cell, at - cell.as_dvec3())
    }

    #[inline]
    pub(super) fn hashed_key(&self, cell: I64Vec3) -> u32 {
        (0..3).fold(self.key, |key, axis| {
            key.wrapping_add((cell[axis] as u32).wrapping_mul(STRIDES[axis]))
        })
    }
}

#[inline]
pub(super) fn scramble(key: u32) -> u32 {
    (key ^ (key >> 15)).wrapping_mul(0x2c1b_3c6d)
}

/// Corner `index` of the unit cell, x changing fastest.
#[inline]
pub(super) fn corner(index: usize) -> DVec3 {
    DVec3::new((index & 1) as f64, (index >> 1 & 1) as f64, (index >> 2) as f64)
}

/// A random vector in the cube from -1 to 1, for one corner of the cell with this key.
#[inline]
pub(super) fn corner_vector(key: u32, index: usize) -> DVec3 {
    vector_of(corner_hash(key, index))
}

#[inline]
pub(super) fn corner_hash(key: u32, index: usize) -> u32 {
    scramble(
        (0..3).fold(key, |key, axis| key.wrapping_add(STRIDES[axis] * (index as u32 >> axis & 1))),
    )
}

/// Three random numbers from -1 to 1.
#[inline]
pub(super) fn vector_of(hash: u32) -> DVec3 {
    // The added bit keeps the vector from being zero.
    let [x, y, z] = [hash | 1, hash << 10, hash << 20].map(|bits| f64::from(bits as i32));
    DVec3::new(x, y, z) * (1.0 / 2_147_483_648.0)
}

#[inline]
pub(super) fn fade(t: DVec3) -> DVec3 {
    t * t * t * (t * (t * 6.0 - 15.0) + 10.0)
}

/// The derivative by cell of a [`blend`] of fixed corners, by the [`fade`] of `t`.
pub(super) fn blend_derivative(corners: [f64; 8], t: DVec3) -> DVec3 {
    let rise =
        |bit: usize| std::array::from_fn(|index| corners[index | bit] - corners[index & !bit]);
    DVec3::from_array([1, 2, 4].map(|bit| blend(rise(bit), fade(t))))
        * 30.0
        * t
        * t
        * (t - 1.0)
        * (t - 1.0)
}

/// Trilinear interpolation.
#[inline]
pub(super) fn blend<T>(corners: [T; 8], share: DVec3) -> T
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f64, Output = T>,
{
    let mix = |a: T, b: T, share: f64| a + (b - a) * share;
    let [a, b, c, d] = [0, 1, 2, 3].map(|index| mix(corners[index], corners[index + 4], share.z));
    mix(mix(a, c, share.y), mix(b, d, share.y), share.x)
}
