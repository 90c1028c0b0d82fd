//! Times each peer on the work that `terrane bench heights --save-work` has saved, on all cores.
//!
//! A peer is handed its vertices ready-made. It drops the octaves that terrane drops, and skips the
//! ridges where their mask is shut.

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Context, Result};
use fastnoise2::SafeNode;
use fastnoise2::generator::prelude::*;
use noise::NoiseFn;
use quick_noise::simd::SimdSliceIterExt;
use quick_noise::{BatchNoise, Fbm, Perlin, Ridged};
use rayon::prelude::*;

/// terrane leaves out an octave with this many cells to a sample.
const FINEST: f64 = 0.8;
const RIDGES: usize = 2;
const ROUNDS: usize = 9;
/// The floats in the widest vector.
const WIDTH: usize = 16;

#[derive(Clone, Copy)]
struct Layer {
    frequency: f64,
    octaves: usize,
    strength: f64,
}

/// Continents, mask, ridges and detail.
type Stack = [Layer; 4];

struct Tile<'w> {
    stack: Stack,
    points: &'w [[f64; 3]],
    axes: [Vec<f32>; 3],
}

impl<'w> Tile<'w> {
    fn new(stack: Stack, numbers: &'w [f64]) -> Self {
        let (spacing, points) = (numbers[0], numbers[1..].as_chunks::<3>().0);
        let kept = |layer: Layer| {
            let is_shown =
                |&octave: &usize| layer.frequency * f64::from(1 << octave) * spacing < FINEST;
            Layer { octaves: (0..layer.octaves).take_while(is_shown).count(), ..layer }
        };
        let padded = points.iter().cycle().take(points.len().next_multiple_of(WIDTH));
        let axes = [0, 1, 2].map(|axis| padded.clone().map(|point| point[axis] as f32).collect());
        Self { stack: stack.map(kept), points, axes }
    }

    /// `fill` writes the noise of the layer with an index.
    fn heights(&self, [sum, mask, noise]: &mut [Vec<f32>; 3], fill: impl Fn(usize, &mut [f32])) {
        for buffer in [&mut *sum, &mut *mask, &mut *noise] {
            buffer.resize(self.axes[0].len(), 0.0);
        }
        let strengths = self.stack.map(|layer| layer.strength as f32);
        fill(0, sum);
        sum.iter_mut().for_each(|sum| *sum *= strengths[0]);
        if self.stack[RIDGES].octaves > 0 {
            fill(1, mask);
            mask.iter_mut().for_each(|mask| *mask = (0.5 + strengths[1] * *mask).clamp(0.0, 1.0));
            if mask.iter().any(|&mask| mask > 0.0) {
                fill(RIDGES, noise);
                let masked = mask.iter().zip(&*noise).map(|(mask, noise)| mask * noise);
                sum.iter_mut()
                    .zip(masked)
                    .for_each(|(sum, ridge)| *sum += strengths[RIDGES] * ridge);
            }
        }
        if self.stack[3].octaves > 0 {
            fill(3, noise);
            sum.iter_mut().zip(&*noise).for_each(|(sum, noise)| *sum += strengths[3] * noise);
        }
        black_box(sum);
    }
}

fn quick_noise(tile: &Tile<'_>, index: usize, out: &mut [f32]) {
    let ([x, y, z], layer) =
        (tile.axes.each_ref().map(|axis| axis.simd_iter_static()), tile.stack[index]);
    macro_rules! fill {
        ($sum:ty) => {
            BatchNoise::<3, $sum, Perlin>::builder(x, y, z)
                .octaves(layer.octaves)
                .frequency(layer.frequency as f32)
                .fill(out)
        };
    }
    if index == RIDGES { fill!(Ridged) } else { fill!(Fbm) }
}

/// For each count of octaves.
fn fastnoise_nodes(index: usize, layer: Layer) -> Vec<SafeNode> {
    let node = |octaves: usize| match (index, octaves as i32) {
        (RIDGES, octaves) => {
            perlin().ridged(0.5, 0.0, octaves, 2.0).domain_scale(layer.frequency as f32).build().0
        }
        (_, octaves) => {
            perlin().fbm(0.5, 0.0, octaves, 2.0).domain_scale(layer.frequency as f32).build().0
        }
    };
    (0..=layer.octaves).map(node).collect()
}

fn exact_height(source: &noise::Perlin, stack: &Stack, point: [f64; 3]) -> f64 {
    let sum = |index: usize, shape: fn(f64) -> f64| {
        let Layer { frequency, octaves, strength } = stack[index];
        let scales = (0..octaves).map(|octave| f64::from(1 << octave));
        let term =
            |scale: f64| shape(source.get(point.map(|axis| axis * frequency * scale))) / scale;
        strength / 2.0 * scales.map(term).sum::<f64>()
    };
    let mask = (0.5 + sum(1, |noise| noise)).clamp(0.0, 1.0);
    let ridges = if mask > 0.0 { mask * sum(RIDGES, |noise| 1.0 - 2.0 * noise.abs()) } else { 0.0 };
    sum(0, |noise| noise) + ridges + sum(3, |noise| noise)
}

/// The least milliseconds that `work` takes.
fn timed(work: impl Fn()) -> f64 {
    let once = |_| {
        let started = Instant::now();
        work();
        started.elapsed().as_secs_f64() * 1e3
    };
    (0..ROUNDS).map(once).fold(f64::INFINITY, f64::min)
}

fn main() -> Result<()> {
    let bytes = std::fs::read(std::env::args_os().nth(1).context("name the saved work")?)?;
    let numbers: Vec<f64> =
        bytes.as_chunks().0.iter().map(|&bytes| f64::from_le_bytes(bytes)).collect();
    let stack: Stack = std::array::from_fn(|index| Layer {
        frequency: numbers[3 * index],
        octaves: numbers[3 * index + 1] as usize,
        strength: numbers[3 * index + 2],
    });
    let each = 1 + 3 * numbers[13] as usize;
    let (tiles, queries) = numbers[14..].split_at(numbers[12] as usize * each);
    let tiles: Vec<Tile<'_>> =
        tiles.chunks(each).map(|numbers| Tile::new(stack, numbers)).collect();

    let on_tiles = |fill: &(dyn Fn(&Tile<'_>, usize, &mut [f32]) + Sync)| {
        timed(|| {
            tiles.par_iter().for_each_init(Default::default, |buffers, tile| {
                tile.heights(buffers, |index, out| fill(tile, index, out));
            });
        })
    };
    let nodes: Vec<_> =
        stack.into_iter().enumerate().map(|(index, layer)| fastnoise_nodes(index, layer)).collect();
    let fastnoise = |tile: &Tile<'_>, index: usize, out: &mut [f32]| {
        let ([x, y, z], node) = (&tile.axes, &nodes[index][tile.stack[index].octaves]);
        node.gen_position_array_3d(out, x, y, z, 0.0, 0.0, 0.0, 0);
    };
    let source = noise::Perlin::new(0);
    let exact = |stack: &Stack, points: &[[f64; 3]]| {
        black_box(
            points.iter().map(|&point| exact_height(&source, stack, point)).collect::<Vec<_>>(),
        );
    };
    let rounding = |point: &[f64; 3]| {
        point.iter().map(|&x| (x - f64::from(x as f32)).powi(2)).sum::<f64>().sqrt()
    };
    let figures = serde_json::json!({
        "quick-noise": on_tiles(&quick_noise),
        "fastnoise2": on_tiles(&fastnoise),
        "noise": timed(|| tiles.par_iter().for_each(|tile| exact(&tile.stack, tile.points))),
        "queries": timed(|| queries.as_chunks().0.par_chunks(1024).for_each(|points| exact(&stack, points))),
        "rounding": tiles.iter().flat_map(|tile| tile.points).map(rounding).fold(0.0, f64::max),
    });
    println!("{figures}");
    Ok(())
}
