//! Takes the terraces out of an 8-bit map.
//!
//! Rounding turns a gentle slope into flats and steps, which no interpolation removes. So texels are
//! blurred wherever the map bends no more than rounding explains, and none moves so far that it
//! would round to another byte.

use rayon::prelude::*;

const STEP: f32 = 1.0 / 255.0;
/// The distances, in texels, over which each pass blurs. Flats up to 64 texels wide become slopes.
const STRIDES: [usize; 8] = [1, 2, 4, 8, 16, 32, 2, 1];

/// `original` gives a line as it was.
pub(super) fn remove_steps(lines: &mut Vec<Vec<f32>>, original: impl Fn(usize) -> Vec<f32> + Sync) {
    let (height, mut spare) = (lines.len(), lines.clone());
    for stride in STRIDES {
        spare.par_iter_mut().zip(&*lines).for_each(|(blurred, line)| {
            let shift = stride % line.len();
            let [before, after] =
                [line.len() - shift, shift].map(|first| [&line[first..], &line[..first]].concat());
            blur(blurred, [&before, line, &after]);
        });
        lines.par_iter_mut().enumerate().for_each(|(row, blurred)| {
            let stride = stride.min(row).min(height - 1 - row);
            blur(blurred, [row - stride, row, row + stride].map(|row| &spare[row][..]));
        });
    }
    lines.par_iter_mut().enumerate().for_each(|(row, line)| {
        for (texel, was) in line.iter_mut().zip(original(row)) {
            *texel = texel.clamp(was - STEP / 2.0, was + STEP / 2.0);
        }
    });
}

fn blur(blurred: &mut [f32], [before, middle, after]: [&[f32]; 3]) {
    for (((blurred, before), middle), after) in
        blurred.iter_mut().zip(before).zip(middle).zip(after)
    {
        let bend = before + after - 2.0 * middle;
        *blurred = middle + bend / 4.0 * (2.0 - bend.abs() / STEP).clamp(0.0, 1.0);
    }
}
