//! The ground's close-up materials, and the sea's waves.
//!
//! A texel holds changes from the ground's own colour and normal: of brightness, of the slope along
//! each axis, and of warmth. Each has a mean of 0, so a material fades away with distance.

use std::f32::consts::TAU;

use glam::{Vec2, Vec4};
use rayon::prelude::*;

use super::Texture;
use super::noise::{Dice, fractal, nearest, smooth};

const SIDE: usize = 512;

/// The height in repeats, the brightness and the warmth, at a point.
type Material = fn([f32; 2]) -> [f32; 3];

pub(super) fn texture() -> Texture {
    // In the order of `materials.wgsl`.
    let layers: [Material; 8] = [rock, grass, sand, snow, dirt, mottle, canopy, waves];
    Texture::new(
        [SIDE, SIDE, layers.len()],
        false,
        layers.into_iter().flat_map(layer).collect(),
        |texel, _| texel,
    )
}

fn layer(material: Material) -> Vec<Vec4> {
    let point = |index: usize| [index % SIDE, index / SIDE].map(|at| at as f32 / SIDE as f32);
    let samples: Vec<[f32; 3]> =
        (0..SIDE * SIDE).into_par_iter().map(|index| material(point(index))).collect();
    let mean =
        |part: usize| samples.iter().map(|sample| sample[part]).sum::<f32>() / samples.len() as f32;
    let (brightness, warmth) = (mean(1), mean(2));
    let texel = |index: usize| {
        let height =
            |x: usize, y: usize| samples[(index / SIDE + y) % SIDE * SIDE + (index + x) % SIDE][0];
        let slope =
            Vec2::new(height(1, 0) - height(SIDE - 1, 0), height(0, 1) - height(0, SIDE - 1))
                * SIDE as f32
                / 2.0;
        let [_, own_brightness, own_warmth] = samples[index];
        Vec4::new(
            (own_brightness - brightness) / 2.0,
            slope.x / 4.0,
            slope.y / 4.0,
            (own_warmth - warmth) / 2.0,
        ) + 128.0 / 255.0
    };
    (0..SIDE * SIDE).map(texel).collect()
}

/// A point, pushed about so that straight borders wander.
fn bent(point: [f32; 2], cells: i32, amount: f32, seed: u32) -> [f32; 2] {
    [0, 1].map(|axis| point[axis] + amount * fractal(point, cells, 3, 0.5, seed + axis as u32))
}

/// Broken slabs in three sizes, each with a tilt of its own.
fn rock(point: [f32; 2]) -> [f32; 3] {
    let (rough, wandering) = (fractal(point, 16, 5, 0.62, 1), bent(point, 6, 0.03, 2));
    let mut sum = [0.0035 * rough, 0.2 * rough, 0.3 * smooth(point, 9, 4)];
    for cells in [5, 12, 29] {
        let slab = nearest(wandering, cells, cells as u32);
        let (inward, open) = (
            slab.distances[1] - slab.distances[0],
            (smooth(point, cells, 9) * 1.6 + 0.3).clamp(0.0, 1.0),
        );
        let tilt = slab.away.dot(slab.traits.truncate() - 0.5);
        sum[0] += (0.5 * tilt * (inward * 7.0).min(1.0) + 0.12 * inward.min(0.4)) / cells as f32;
        sum[1] += 0.16 * slab.traits.z - 0.45 * open * (1.0 - inward * 14.0).max(0.0);
        sum[2] += 0.2 * slab.traits.x;
    }
    sum
}

/// Matted tufts.
fn grass(point: [f32; 2]) -> [f32; 3] {
    let (tufts, blades) =
        (fractal(point, 10, 3, 0.75, 11), fractal(bent(point, 20, 0.014, 12), 96, 2, 0.9, 14));
    [
        0.004 * tufts + 0.001 * blades,
        0.2 * tufts + 0.42 * blades,
        0.4 * fractal(point, 8, 5, 0.9, 15),
    ]
}

/// Ripples and grains.
fn sand(point: [f32; 2]) -> [f32; 3] {
    let phase = TAU * (13.0 * point[0] + 6.0 * point[1] + 0.8 * fractal(point, 5, 2, 0.4, 21));
    let (ripple, grains) = (
        (phase + 0.45 * phase.sin()).sin() * (0.7 + 0.5 * smooth(point, 6, 22)),
        smooth(point, 256, 23),
    );
    [0.0021 * ripple + 0.0002 * grains, 0.035 * ripple + 0.17 * grains, 0.1 * ripple]
}

/// A crust that the wind has carved.
fn snow(point: [f32; 2]) -> [f32; 3] {
    let (drifts, grains) =
        (fractal(bent(point, 4, 0.05, 31), 6, 5, 0.46, 33), smooth(point, 200, 34));
    [0.011 * (drifts + 0.5 * drifts.abs()) + 0.0002 * grains, 0.04 * drifts + 0.06 * grains, 0.0]
}

/// Clods and pebbles.
fn dirt(point: [f32; 2]) -> [f32; 3] {
    let (clods, wandering) = (fractal(point, 8, 6, 0.66, 41), bent(point, 32, 0.006, 42));
    let mut sum = [0.0042 * clods, 0.17 * clods, 0.25 * smooth(point, 11, 44)];
    for cells in [17, 43, 97] {
        let pebble = nearest(wandering, cells, cells as u32);
        let radius = 0.4 * pebble.traits.x.powi(3) + 1e-3;
        let dome = (1.0 - (pebble.distances[0] / radius).powi(2)).max(0.0).sqrt();
        sum[0] += 0.7 * dome * radius / cells as f32;
        sum[1] += (dome * 3.0).min(1.0) * (pebble.traits.y - 0.3) * 0.6;
    }
    sum
}

/// Any soft ground, from too far to see what it is.
fn mottle(point: [f32; 2]) -> [f32; 3] {
    let lumps = fractal(point, 7, 6, 0.6, 51);
    [
        0.0026 * lumps,
        0.11 * fractal(point, 7, 6, 0.95, 52) + 0.05 * lumps,
        0.2 * fractal(point, 6, 5, 0.85, 53),
    ]
}

/// The crowns of trees.
fn canopy(point: [f32; 2]) -> [f32; 3] {
    let crown = nearest(bent(point, 24, 0.008, 61), 18, 63);
    let dome = 1.0 - crown.distances[0].powi(2);
    [0.035 * dome, 0.9 * dome + 0.4 * crown.traits.x, 0.7 * crown.traits.y]
}

/// Sharp-crested waves from many directions. The last part is the web that foam and caustics make.
fn waves(point: [f32; 2]) -> [f32; 3] {
    let (mut dice, wandering) = (Dice(71), Vec2::from(bent(point, 4, 0.018, 72)));
    let wave = |index: i32| {
        let count =
            (Vec2::from_angle(dice.between(-1.2, 1.2)) * 3.0 * 1.13_f32.powi(index)).round();
        let rise = (TAU * (count.dot(wandering) + dice.between(0.0, 1.0))).sin();
        (rise + 0.25 * rise * rise) * 0.0042 / count.length()
    };
    let (height, web) =
        ((0..18).map(wave).sum::<f32>(), nearest(bent(point, 12, 0.025, 74), 13, 76).distances);
    [height, 110.0 * height, 0.9 * (1.0 - (web[1] - web[0]) * 3.5).max(0.0).powi(2)]
}
