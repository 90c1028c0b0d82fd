//! Cuts out the part of a map that a shader needs for one region. `map.wgsl` reads it.

use std::f64::consts::{PI, TAU};

use super::Place;
use super::level::Level;

/// The words before the first line's, and then those of each line.
const HEADER: usize = 5;
const PER_LINE: usize = 3;

/// Texels are given less `anchor`, so that f32 keeps their differences.
pub(super) fn cut(level: &Level, centre: Place, extent: Place, anchor: f64) -> Vec<u32> {
    let bits = |number: f64| (number as f32).to_bits();
    // Cubic interpolation needs one before and two after, and rounding one more each way.
    let covering = |from: f64, to: f64| from.floor() as i64 - 2..to.floor() as i64 + 4;
    let [top, bottom] =
        [-extent.down, extent.down].map(|down| level.row((centre.down + down).clamp(0.0, 1.0)));
    let rows = covering(top, bottom);
    let mut words = [
        level.row(centre.down).floor() - rows.start as f64,
        level.row(centre.down).rem_euclid(1.0),
        level.height() / PI,
        level.poles[0] - anchor,
        level.poles[1] - anchor,
    ]
    .map(bits)
    .to_vec();
    words.resize(HEADER + PER_LINE * rows.clone().count(), 0);
    for (index, (line, turn)) in rows.map(|row| level.line(row)).enumerate() {
        let [left, middle, right] = [-extent.across, 0.0, extent.across]
            .map(|aside| line.column(centre.across + turn + aside));
        let (columns, at) = (covering(left, right), middle.floor());
        let start = words.len() as i64 + at as i64 - columns.start;
        words[HEADER + PER_LINE * index..][..PER_LINE].copy_from_slice(&[
            start as u32,
            bits(middle - at),
            bits(line.width() as f64 / TAU),
        ]);
        words.extend(line.texels(columns).map(|texel| bits(texel - anchor)));
    }
    words
}
