//! `VertexDataNoise`, and the noise attributes that `Craters` shares with it.

use glam::DVec3;

use super::{Kind, Node, Pass, Stack};
use crate::program::noise::{Basis, Fractal, Octave, Permutation, Shape, Warp};
use crate::program::{Field, Graph, Value};

pub(super) const KINDS: &[Kind] = &[Kind::new("VertexDataNoise", Pass::Height, |node, stack| {
    noise(node, stack);
})];

const MOST_OCTAVES: i32 = 64;
/// In cells to a radius. Past this, f64 cannot place a point within its cell to an f32's precision.
pub(super) const HIGHEST_FREQUENCY: f64 = 1e12;

#[derive(Clone, Copy, PartialEq)]
enum Layers {
    One,
    Fractal,
    Eroded,
}

type BasisOf = fn(i32) -> Basis;
const VALUE: BasisOf = |seed| Basis::Value(Permutation::of_values(seed));
const PERLIN: BasisOf = |seed| Basis::Perlin(Permutation::of_gradients(seed));
const GRADIENT: BasisOf = |_| Basis::Gradient;

const NOISE_TYPES: &[(&str, (BasisOf, Layers))] = &[
    ("GradientFractal", (GRADIENT, Layers::Fractal)),
    ("Gradient", (GRADIENT, Layers::One)),
    ("PerlinFractal", (PERLIN, Layers::Fractal)),
    ("Perlin", (PERLIN, Layers::One)),
    ("ValueFractal", (VALUE, Layers::Fractal)),
    ("Value", (VALUE, Layers::One)),
    ("ValueFractalWithDerivative", (VALUE, Layers::Eroded)),
];

#[derive(Clone, Copy)]
enum Sum {
    Fbm,
    Rigid,
    RigidV2,
    RigidPowerV2,
}

const FRACTAL_TYPES: &[(&str, Sum)] = &[
    ("FBM", Sum::Fbm),
    ("RigidMulti", Sum::Rigid),
    ("RigidMultiV2", Sum::RigidV2),
    ("RigidMultiPowerV2", Sum::RigidPowerV2),
];

/// Writes the noise to its slot, and returns it.
pub(super) fn noise(node: Node<'_>, stack: &mut Stack) -> Value {
    node.ignore(&["lockSeed", "seedSyncId"]);
    let mask = stack.read_mask(node, "maskDataIndex");
    let graph = &mut stack.graph;
    let unwarped = (Value::POSITION, 1.0);
    let (position, stretch) = node
        .children("DomainWarping")
        .into_iter()
        .fold(unwarped, |before, warp| warped(warp, graph, before));
    let (fractal, bias) = fractal(node, stretch);
    let sum = graph.noise(fractal, position);
    let centred = graph.offset(sum, bias);
    let scaled = graph.scale(centred, node.get("strength", 1.0));
    let mut masked = graph.mul(scaled, mask);
    graph.gate(mask, [&mut masked]);
    stack.write(node, "dataIndex", masked);
    masked
}

/// The fractal, and what is added to its sum.
fn fractal(node: Node<'_>, stretch: f64) -> (Fractal, f64) {
    let (basis, layers) = node.choice("noiseType", NOISE_TYPES);
    let seed = node.get("seed", 0);
    let basis = basis(seed);
    let sum = node.choice("fractalType", FRACTAL_TYPES);
    let power = node.within("powerExponent", 0.01..=100.0, 2.0);
    let strength = node.within("slopeErosionStrength", 0.0..=1e6, 1.0);
    node.choice("fractalWithDerivativeType", &[("IQSlopeErosion", ())]);
    node.choice("fractalLacunarityType", &[("Default", ())]);

    let mut series = series(node);
    let manual = node.choice("fractalAmplitudeType", &[("Default", false), ("Manual", true)]);
    let listed: Vec<f64> = node.get("fractalAmplitudes", Vec::new());
    if layers == Layers::One {
        series.truncate(1);
    } else if manual {
        if listed.len() < series.len() {
            let (octaves, listed) = (series.len(), listed.len());
            node.error_at(
                "fractalAmplitudes",
                format!("`fractalAmplitudes` has {listed} numbers for {octaves} octaves"),
            );
        }
        series.iter_mut().zip(listed).for_each(|((_, amplitude), listed)| *amplitude = listed);
    }

    let unit = normaliser(&series);
    let (shape, first, rest, bias) = match (layers, sum) {
        (Layers::Eroded, _) => (Shape::Eroded { strength }, unit, unit, 0.0),
        (Layers::One, _) | (_, Sum::Fbm) => (Shape::Plain, unit, unit, 0.0),
        (_, Sum::RigidV2) => (Shape::Ridged, 2.0 * unit, 2.0 * unit, -1.0),
        (_, Sum::RigidPowerV2) => (Shape::Sharpened { power }, 2.0 * unit, 2.0 * unit, -1.0),
        (_, Sum::Rigid) => {
            series[0].1 = 1.0;
            (Shape::Ridged, 1.0, -1.0, 0.0)
        }
    };
    let octaves = series.into_iter().enumerate().map(|(index, (frequency, amplitude))| {
        basis.octave(seed, index, frequency, amplitude * if index == 0 { first } else { rest })
    });
    let octaves = octaves.collect();
    (Fractal::new(basis, shape, octaves, stretch), bias)
}

/// Each octave's frequency and amplitude.
fn series(node: Node<'_>) -> Vec<(f64, f64)> {
    node.choice("interpolation", &[("Quintic", ())]);
    let frequency = node.within("frequency", -HIGHEST_FREQUENCY..=HIGHEST_FREQUENCY, 1.0);
    let (lacunarity, gain): (f64, f64) =
        (node.get("lacunarity", 2.0), node.within("gain", -100.0..=100.0, 0.5));
    let octaves = 0..node.within("octaves", 1..=MOST_OCTAVES, 1);
    let series: Vec<_> =
        octaves.map(|index| (frequency * lacunarity.powi(index), gain.powi(index))).collect();
    if series.iter().any(|(frequency, _)| frequency.abs() > HIGHEST_FREQUENCY) {
        node.error_at(
            "octaves",
            format!(
                "the last of these `octaves` passes the frequency limit of {HIGHEST_FREQUENCY:e}"
            ),
        );
    }
    series
}

/// What makes the amplitudes sum to 1.
fn normaliser(series: &[(f64, f64)]) -> f64 {
    let total: f64 = series.iter().map(|(_, amplitude)| amplitude).sum();
    if total == 0.0 { 0.0 } else { 1.0 / total }
}

/// Takes and gives a position, with how much faster than the body's own it moves.
fn warped(
    node: Node<'_>,
    graph: &mut Graph,
    (position, stretch): ([Value; 3], f64),
) -> ([Value; 3], f64) {
    #[derive(Clone, Copy)]
    enum Type {
        Fractal,
        Scaled,
        None,
    }
    node.ignore(&["lockSeed", "seedSyncId"]);
    let (series, seed, amplitude) = (series(node), node.get("seed", 0), node.get("amplitude", 0.1));
    let scale = DVec3::from_array(node.get("warpScale", [1.0; 3]));
    match node.choice(
        "domainWarpingType",
        &[("Fractal", Type::Fractal), ("Scaled", Type::Scaled), ("None", Type::None)],
    ) {
        Type::None => (position, stretch),
        Type::Scaled => (
            [0, 1, 2].map(|axis| graph.scale(position[axis], scale[axis])),
            stretch * scale.abs().max_element(),
        ),
        Type::Fractal => {
            let unit = amplitude * normaliser(&series);
            let octaves = series.iter().enumerate().map(|(index, &(frequency, share))| {
                Octave::hashed(seed, index, frequency, share * unit)
            });
            (
                graph.field(Field::Warp(Warp { octaves: octaves.collect(), stretch }), position),
                stretch,
            )
        }
    }
}
