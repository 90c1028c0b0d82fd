//! Finds a point's lattice cell, hashes its corners and blends between them.

use std::ops::{Add, Mul, Sub};

use glam::{DVec3, IVec3};

use crate::program::wide::each;

/// A cell's key is the sum of its coordinates times these, so a neighbour's is one addition away.
const STRIDES: [u32; 3] = [0x9e37_79b1, 0x85eb_ca77, 0xc2b2_ae3d];

/// The greatest first and second derivatives of a faded [`blend`] of corners no larger than 1.
pub(super) const BLEND_STEEPEST: f64 = 3.75;
pub(super) const BLEND_MOST_BENT: f64 = 14.1;

/// Adding this rounds a number, and leaves the whole part in the lowest bits.
pub(super) const ROUNDER: f64 = (3_u64 << 51) as f64;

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
    #[inline(always)]
    pub(super) fn locate(&self, point: DVec3) -> (IVec3, DVec3) {
        let at = point * self.frequency + self.shift;
        let floor = at.floor();
        let DVec3 { x, y, z } = floor + ROUNDER;
        (IVec3::new(x.to_bits() as i32, y.to_bits() as i32, z.to_bits() as i32), at - floor)
    }

    #[inline(always)]
    pub(super) fn hashed_key(&self, cell: IVec3) -> u32 {
        let steps = cell.as_uvec3().wrapping_mul(STRIDES.into());
        self.key.wrapping_add(steps.x).wrapping_add(steps.y).wrapping_add(steps.z)
    }
}

#[inline(always)]
pub(super) fn scramble(key: u32) -> u32 {
    (key ^ (key >> 15)).wrapping_mul(0x2c1b_3c6d)
}

/// Corner `index` of the unit cell, x changing fastest.
#[inline(always)]
pub(super) fn corner(index: usize) -> DVec3 {
    DVec3::new((index & 1) as f64, (index >> 1 & 1) as f64, (index >> 2) as f64)
}

/// A random vector in the cube from -1 to 1, for one corner of the cell with this key.
#[inline(always)]
pub(super) fn corner_vector(key: u32, index: usize) -> DVec3 {
    vector_of(corner_hash(key, index))
}

#[inline(always)]
pub(super) fn corner_hash(key: u32, index: usize) -> u32 {
    let step = |axis: usize| STRIDES[axis] * (index as u32 >> axis & 1);
    scramble(key.wrapping_add(step(0).wrapping_add(step(1)).wrapping_add(step(2))))
}

/// Three random numbers from -1 to 1.
#[inline(always)]
pub(super) fn vector_of(hash: u32) -> DVec3 {
    // The added bit keeps the vector from being zero.
    let bits = IVec3::new((hash | 1) as i32, (hash << 10) as i32, (hash << 20) as i32);
    bits.as_dvec3() * (1.0 / 2_147_483_648.0)
}

#[inline(always)]
pub(super) fn fade(t: DVec3) -> DVec3 {
    t * t * t * (t * (t * 6.0 - 15.0) + 10.0)
}

/// The derivative by cell of a [`blend`] of fixed corners, by the [`fade`] of `t`.
#[inline(always)]
pub(super) fn blend_derivative(corners: [f64; 8], t: DVec3) -> DVec3 {
    let rise = |bit: usize| each!(|index| corners[index | bit] - corners[index & !bit]);
    let rises =
        DVec3::new(blend(rise(1), fade(t)), blend(rise(2), fade(t)), blend(rise(4), fade(t)));
    rises * 30.0 * t * t * (t - 1.0) * (t - 1.0)
}

/// Trilinear interpolation.
#[inline(always)]
pub(super) fn blend<T>(corners: [T; 8], share: DVec3) -> T
where
    T: Copy + Default + Add<Output = T> + Sub<Output = T> + Mul<f64, Output = T>,
{
    let mix = |a: T, b: T, share: f64| a + (b - a) * share;
    let [a, b, c, d] = each!(|index| mix(corners[index], corners[index + 4], share.z));
    mix(mix(a, c, share.y), mix(b, d, share.y), share.x)
}
