//! Noise that repeats, for textures that tile. Points run from 0 to 1 over a repeat.

use glam::{Vec2, Vec3};

/// Three numbers from 0 to 1.
fn hashed<const N: usize>(cell: [i32; N], cells: i32, seed: u32) -> Vec3 {
    let mix = |key: u32| (key ^ (key >> 15)).wrapping_mul(0x2c1b_3c6d);
    let key = cell.iter().fold(seed.wrapping_mul(0x9e37_79b1), |key, at| {
        mix(key.wrapping_add((at.rem_euclid(cells) as u32 + 1).wrapping_mul(0x85eb_ca77)))
    });
    let key = mix(mix(key));
    Vec3::from_array([22, 12, 2].map(|shift| (key >> shift & 1023) as f32 / 1023.0))
}

/// A stream of random numbers from 0 to 1.
pub(super) struct Dice(pub u32);

impl Dice {
    pub fn vector(&mut self) -> Vec3 {
        self.0 += 1;
        hashed([self.0 as i32], i32::MAX, 1)
    }

    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.vector().x
    }
}

/// Gradient noise, from about -1 to 1.
pub(super) fn smooth<const N: usize>(point: [f32; N], cells: i32, seed: u32) -> f32 {
    let at = point.map(|part| (part + 8.0) * cells as f32);
    let corner = |index: usize| {
        let cell: [i32; N] =
            std::array::from_fn(|axis| at[axis] as i32 + (index >> axis & 1) as i32);
        let gradient = hashed(cell, cells, seed) * 2.0 - 1.0;
        let (weight, slope) = (0..N).fold((1.0, 0.0), |(weight, slope), axis| {
            let away = at[axis] - cell[axis] as f32;
            let t = 1.0 - away.abs();
            (weight * t * t * (3.0 - 2.0 * t), slope + away * gradient[axis])
        });
        weight * slope
    };
    1.8 * (0..1 << N).map(corner).sum::<f32>()
}

pub(super) fn fractal<const N: usize>(
    point: [f32; N],
    cells: i32,
    octaves: u32,
    gain: f32,
    seed: u32,
) -> f32 {
    (0..octaves)
        .map(|octave| gain.powi(octave as i32) * smooth(point, cells << octave, seed + 31 * octave))
        .sum()
}

/// The scattered centre that is nearest to a point.
pub(super) struct Nearest {
    /// In cells, to it and to the next.
    pub distances: [f32; 2],
    /// From it to the point.
    pub away: Vec2,
    /// Random numbers of its own, from 0 to 1.
    pub traits: Vec3,
}

pub(super) fn nearest<const N: usize>(point: [f32; N], cells: i32, seed: u32) -> Nearest {
    let at = point.map(|part| (part + 8.0) * cells as f32);
    let (mut squares, mut found) = ([9.0_f32; 2], ([0; N], [0.0; N]));
    for index in 0..3_i32.pow(N as u32) {
        let cell: [i32; N] =
            std::array::from_fn(|axis| at[axis] as i32 + index / 3_i32.pow(axis as u32) % 3 - 1);
        let centre = hashed(cell, cells, seed);
        let away: [f32; N] =
            std::array::from_fn(|axis| at[axis] - cell[axis] as f32 - centre[axis]);
        let square: f32 = away.iter().map(|part| part * part).sum();
        found = if square < squares[0] { (cell, away) } else { found };
        squares = [squares[0].min(square), squares[1].min(squares[0].max(square))];
    }
    Nearest {
        distances: squares.map(f32::sqrt),
        away: Vec2::from_slice(&found.1),
        traits: hashed(found.0, cells, seed + 77),
    }
}
