//! Noise that repeats, for textures that tile. Points run from 0 to 1 over a repeat.

use std::array::from_fn;

use glam::{UVec3, Vec2, Vec3};

/// What a cell's place along one axis adds to its hash. It repeats every `cells`.
fn term(at: i32, cells: i32) -> u32 {
    (at.rem_euclid(cells) as u32 + 1).wrapping_mul(0x85eb_ca77)
}

/// Three numbers from 0 to 1.
#[inline(always)]
fn hashed<const N: usize>(terms: [u32; N], seed: u32) -> Vec3 {
    let mix = |key: u32| (key ^ (key >> 15)).wrapping_mul(0x2c1b_3c6d);
    let key =
        terms.iter().fold(seed.wrapping_mul(0x9e37_79b1), |key, &term| mix(key.wrapping_add(term)));
    let key = mix(mix(key));
    UVec3::new(key >> 22, key >> 12 & 1023, key >> 2 & 1023).as_vec3() / 1023.0
}

/// A stream of random numbers from 0 to 1.
pub(super) struct Dice(pub u32);

impl Dice {
    pub fn vector(&mut self) -> Vec3 {
        self.0 += 1;
        hashed([term(self.0 as i32, i32::MAX)], 1)
    }

    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.vector().x
    }
}

/// Gradient noise, from about -1 to 1.
pub(super) fn smooth<const N: usize>(point: [f32; N], cells: i32, seed: u32) -> f32 {
    let at = point.map(|part| (part + 8.0) * cells as f32);
    let sides = at.map(|at| {
        [0, 1].map(|step| {
            let away = at - (at as i32 + step) as f32;
            let t = 1.0 - away.abs();
            (term(at as i32 + step, cells), away, t * t * (3.0 - 2.0 * t))
        })
    });
    let mut sum = 0.0;
    for index in 0..1 << N {
        let corner: [_; N] = from_fn(|axis| sides[axis][index >> axis & 1]);
        let gradient = hashed::<N>(from_fn(|axis| corner[axis].0), seed) * 2.0 - 1.0;
        let slope: f32 = (0..N).map(|axis| corner[axis].1 * gradient[axis]).sum();
        sum += slope * corner.iter().map(|side| side.2).product::<f32>();
    }
    1.8 * sum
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
    let sides = at.map(|at| {
        [-1, 0, 1].map(|step| (term(at as i32 + step, cells), at - (at as i32 + step) as f32))
    });
    let (mut squares, mut found) = ([9.0_f32; 2], ([0; N], [0.0; N]));
    for index in 0..3_usize.pow(N as u32) {
        let corner: [_; N] =
            from_fn(|axis| sides[axis][[index % 3, index / 3 % 3, index / 9][axis]]);
        let cell: [u32; N] = from_fn(|axis| corner[axis].0);
        let centre = hashed(cell, seed);
        let away: [f32; N] = from_fn(|axis| corner[axis].1 - centre[axis]);
        let square: f32 = away.iter().map(|part| part * part).sum();
        found = if square < squares[0] { (cell, away) } else { found };
        squares = [squares[0].min(square), squares[1].min(squares[0].max(square))];
    }
    Nearest {
        distances: squares.map(f32::sqrt),
        away: Vec2::from_slice(&found.1),
        traits: hashed(found.0, seed + 77),
    }
}
