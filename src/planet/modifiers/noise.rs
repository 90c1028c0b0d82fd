//! `VertexDataNoise`, and the noise attributes that `Craters` shares with it.

use super::warps::warped;
use super::{Kind, Node, Pass, Stack};
use crate::program::Value;
use crate::program::noise::{Basis, Fractal, Measure, Permutation, Shape};

pub(super) const KINDS: &[Kind] =
    &[Kind::game("VertexData.VertexDataNoise", Pass::Height, |node, stack| {
        noise(node, stack);
    })];

const MOST_OCTAVES: i32 = 64;
/// In cells to a radius. Past this, f64 cannot place a point within its cell to an f32's precision.
pub(super) const HIGHEST_FREQUENCY: f64 = 1e12;

#[derive(Clone, Copy, PartialEq)]
enum Layers {
    None,
    One,
    Fractal,
    Eroded,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Gradient,
    Perlin,
    Value,
    Cellular,
}

const NOISE_TYPES: &[(&str, (Source, Layers))] = &[
    ("GradientFractal", (Source::Gradient, Layers::Fractal)),
    ("Gradient", (Source::Gradient, Layers::One)),
    ("PerlinFractal", (Source::Perlin, Layers::Fractal)),
    ("Perlin", (Source::Perlin, Layers::One)),
    ("ValueFractal", (Source::Value, Layers::Fractal)),
    ("Value", (Source::Value, Layers::One)),
    ("ValueFractalWithDerivative", (Source::Value, Layers::Eroded)),
    ("Cellular", (Source::Cellular, Layers::One)),
    ("CellularLN", (Source::Cellular, Layers::One)),
    ("CellularFractal", (Source::Cellular, Layers::Fractal)),
    ("None", (Source::Value, Layers::None)),
];

const MEASURES: &[(&str, Measure)] = &[
    ("Distance", Measure::Nearest),
    ("CellValue", Measure::CellValue),
    ("Distance2", Measure::Second),
    ("Distance2Add", Measure::Sum),
    ("Distance2Sub", Measure::Difference),
    ("Distance2Mul", Measure::Product),
    ("Distance2Div", Measure::Ratio),
];

#[derive(Clone, Copy)]
enum Sum {
    Fbm,
    Billow,
    Rigid,
    RigidV2,
    RigidPowerV2,
}

const FRACTAL_TYPES: &[(&str, Sum)] = &[
    ("FBM", Sum::Fbm),
    ("Billow", Sum::Billow),
    ("RigidMulti", Sum::Rigid),
    ("RigidMultiV2", Sum::RigidV2),
    ("RigidMultiPowerV2", Sum::RigidPowerV2),
];

/// Writes the noise to its slot, and returns it.
pub(super) fn noise(node: Node<'_>, stack: &mut Stack) -> Value {
    node.ignore(&["lockSeed", "seedSyncId"]);
    let mask = stack.read_mask(node, "maskDataIndex");
    let unwarped = (Value::POSITION, 1.0);
    let warps = node.children("DomainWarping").into_iter();
    let (position, stretch) = warps.fold(unwarped, |before, warp| warped(warp, stack, before));
    let (fractal, bias) = fractal(node, stack, stretch);
    let graph = &mut stack.graph;
    let sum = graph.noise(fractal, position);
    let centred = graph.offset(sum, bias);
    let scaled = graph.scale(centred, node.get("strength", 1.0));
    let [masked] = graph.masked([scaled], mask);
    stack.write(node, "dataIndex", masked);
    masked
}

/// The fractal, and what is added to its sum.
fn fractal(node: Node<'_>, stack: &mut Stack, stretch: f64) -> (Fractal, f64) {
    let ((source, layers), seed) =
        (node.choice("noiseType", NOISE_TYPES), stack.seed(node, "seed"));
    let measure = node.choice("cellularReturnType", MEASURES);
    node.choice("cellularDistanceFunction", &[("Euclidean", ())]);
    let basis = match source {
        Source::Gradient => Basis::Gradient,
        Source::Perlin => Basis::Perlin(Permutation::of_gradients(seed)),
        Source::Value => Basis::Value(Permutation::of_values(seed)),
        Source::Cellular => Basis::Cellular(measure),
    };
    let sum = node.choice("fractalType", FRACTAL_TYPES);
    let power = node.within("powerExponent", 0.01..=100.0, 2.0);
    let strength = node.within("slopeErosionStrength", 0.0..=1e6, 1.0);
    node.choice("fractalWithDerivativeType", &[("IQSlopeErosion", ())]);
    node.choice("fractalLacunarityType", &[("Default", ())]);

    let mut series = series(node);
    let manual = node.choice("fractalAmplitudeType", &[("Default", false), ("Manual", true)]);
    let listed: Vec<f64> = node.get("fractalAmplitudes", Vec::new());
    if layers == Layers::None {
        series.clear();
    } else if layers == Layers::One {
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

    match (source, layers, sum) {
        (Source::Gradient, ..) | (Source::Cellular, Layers::Fractal, _) => {
            let name = node.text("noiseType").unwrap_or(NOISE_TYPES[0].0);
            node.report.extension(node.spot_of("noiseType"), format!("the noise type {name}"));
        }
        (Source::Cellular, ..) => _ = stack.stand_ins.insert("cellular noise"),
        (_, Layers::Eroded, _) => _ = stack.stand_ins.insert("IQSlopeErosion"),
        (_, Layers::Fractal, Sum::RigidV2) => _ = stack.stand_ins.insert("RigidMultiV2"),
        (_, Layers::Fractal, Sum::RigidPowerV2) => _ = stack.stand_ins.insert("RigidMultiPowerV2"),
        _ => {}
    }

    let unit = normaliser(&series);
    let (shape, first, rest, bias) = match (layers, sum) {
        (Layers::Eroded, _) => (Shape::Eroded { strength }, unit, unit, 0.0),
        (Layers::None | Layers::One, _) | (_, Sum::Fbm) => (Shape::Plain, unit, unit, 0.0),
        (_, Sum::Billow) => (Shape::Ridged, -2.0 * unit, -2.0 * unit, 1.0),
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
pub(super) fn series(node: Node<'_>) -> Vec<(f64, f64)> {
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
pub(super) fn normaliser(series: &[(f64, f64)]) -> f64 {
    let total: f64 = series.iter().map(|(_, amplitude)| amplitude).sum();
    if total.abs() < 1e-15 { 0.0 } else { 1.0 / total }
}
