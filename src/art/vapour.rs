//! The noise that clouds are made of.

use glam::Vec4;
use rayon::prelude::*;

use super::Texture;
use super::noise::{fractal, nearest};

const SIDE: usize = 64;

/// Smooth drifts, large billows, small billows, and other drifts. Each has a mean of a half.
pub(super) fn texture() -> Texture {
    let texel = |index: usize| {
        let point = [index % SIDE, index / SIDE % SIDE, index / SIDE / SIDE]
            .map(|at| at as f32 / SIDE as f32);
        let [large, middle, small] =
            [4, 9, 19].map(|cells| 0.52 - nearest(point, cells, cells as u32).distances[0]);
        let [first, second] = [1, 2].map(|seed| fractal(point, 4, 3, 0.5, seed));
        let billows = 0.75 * large + 0.42 * middle + 0.22 * small + 0.22 * second;
        Vec4::new(0.42 * first, billows, middle + 0.6 * small, 0.42 * second) + 0.5
    };
    Texture::new(
        [SIDE; 3],
        true,
        (0..SIDE.pow(3)).into_par_iter().map(texel).collect(),
        |texel, _| texel,
    )
}
