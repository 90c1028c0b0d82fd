//! Modifiers that add natural ground. Their sizes are in metres, so they suit a body of any radius.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::noise::HIGHEST_FREQUENCY;
use super::{Kind, Node, Pass, Stack};
use crate::program::noise::{Basis, Craters, Erosion, Fractal, Shape};
use crate::program::{Curve, Field, Graph, Key, MIRROR, Unary, Value};
use crate::sphere::LatLon;

pub(super) const KINDS: &[Kind] = &[
    Kind::own("ErodedMountains", Pass::Height, eroded_mountains),
    Kind::own("CraterField", Pass::Height, crater_field),
    Kind::own("Dunes", Pass::Height, dunes),
    Kind::own("Mesas", Pass::Height, mesas),
    Kind::own("Canyons", Pass::Height, canyons),
];

const LENGTHS: RangeInclusive<f64> = 0.01..=1e10;
const MOST_LAYERS: i32 = 32;

/// Adds `height` under the mask, and writes `detail` under the mask to the slot that `name` gives.
fn raise(node: Node<'_>, stack: &mut Stack, height: Value, (name, detail): (&'static str, Value)) {
    let mask = stack.read_mask(node, "maskDataIndex");
    let [height, detail] = stack.graph.masked([height, detail], mask);
    stack.add_height(node, height);
    stack.write(node, name, detail);
}

/// The cells to a radius, for cells of this many metres.
fn frequency(stack: &Stack, metres: f64) -> f64 {
    (stack.radius / metres).min(HIGHEST_FREQUENCY)
}

/// Hills from about -0.7 to 0.7, and what gullies add to them.
fn eroded_hills(node: Node<'_>, stack: &mut Stack, size: f64, depth: f64) -> [Value; 2] {
    let sizes = [node.within("size", LENGTHS, size), node.within("finest", LENGTHS, 5.0)];
    let depth = depth * node.within("gullies", 0.0..=10.0, 1.0);
    let gain = node.within("roughness", 0.0..=0.75, 0.5);
    let erosion = Erosion::new(
        stack.seed(node, "seed"),
        sizes.map(|size| frequency(stack, size)),
        depth,
        gain,
    );
    let hills = stack.graph.noise(erosion.hills(), Value::POSITION);
    let [gullies] = stack.graph.field(Field::Erosion(erosion), Value::POSITION);
    [hills, gullies]
}

fn eroded_mountains(node: Node<'_>, stack: &mut Stack) {
    let [hills, gullies] = eroded_hills(node, stack, 14_000.0, 0.2);
    let (graph, height) = (&mut stack.graph, node.get("height", 3000.0));
    let ground = graph.add(hills, gullies);
    let ground = graph.lerp([0.5 * height, height], ground);
    let ridges = graph.scale(gullies, 3.0);
    raise(node, stack, ground, ("ridgeDataIndex", ridges));
}

fn crater_field(node: Node<'_>, stack: &mut Stack) {
    let largest = node.within("largest", LENGTHS, 100_000.0).min(stack.radius / 2.0);
    let smallest = node.within("smallest", LENGTHS, 5.0).min(largest);
    let (depth, complex_from) =
        (node.get("depth", 0.2), node.within("complexFrom", LENGTHS, 15_000.0));
    let frequency_of = |diameter: f64| frequency(stack, diameter / (2.0 * Craters::RADIUS));
    let craters = Craters {
        density: node.within("density", 0.0..=1.0, 0.8),
        simple_from: frequency_of(complex_from),
    };
    let diameters =
        (0..40).map(|index| largest / 2.0_f64.powi(index)).take_while(|&size| size >= smallest);
    let seed = stack.seed(node, "seed");
    let fractal = |basis: Basis, amplitude: &dyn Fn(f64) -> f64| {
        let octave = |(index, size)| basis.octave(seed, index, frequency_of(size), amplitude(size));
        let octaves = diameters.clone().enumerate().map(octave).collect();
        // A crater is much narrower than its cell, so it fades sooner than a noise would.
        Fractal::new(basis, Shape::Plain, octaves, 2.5)
    };
    // Large craters slump, and their depth grows far more slowly than their width.
    let height = fractal(Basis::Craters(craters), &|size| {
        depth * size * (complex_from / size).min(1.0).powf(0.7)
    });
    let ejecta = fractal(Basis::Ejecta(craters), &|_| 1.0);
    let [height, ejecta] =
        [height, ejecta].map(|fractal| stack.graph.noise(fractal, Value::POSITION));
    let ejecta = stack.graph.saturate(ejecta);
    raise(node, stack, height, ("ejectaDataIndex", ejecta));
}

/// Crests lie across the wind. Where two noises are both 0, one crest forks into two.
fn dunes(node: Node<'_>, stack: &mut Stack) {
    let crests = frequency(stack, node.within("spacing", LENGTHS, 300.0));
    let ([lat, lon], seed) = (node.get("windFrom", [90.0, 0.0]), stack.seed(node, "seed"));
    let graph = &mut stack.graph;
    let mut noise = |basis: Basis, index: usize, share: f64| {
        let octave = basis.octave(seed, index, crests * share, 1.0);
        graph.noise(Fractal::new(basis, Shape::Plain, vec![octave], 1.0), Value::POSITION)
    };
    let [east, north, bends, wiggles] = [(0, 0.2), (1, 0.2), (2, 0.07), (3, 0.9)]
        .map(|(index, share)| noise(Basis::Gradient, index, share));
    let shown = noise(Basis::Steady, 0, 2.0);
    let (downwind, forks) =
        (graph.angle_from(LatLon::new(lat, lon).up() * MIRROR), graph.atan2(north, east));
    let turns = [(downwind, crests), (forks, 1.0 / TAU), (bends, 2.0), (wiggles, 0.16)];
    let turns = turns.map(|(part, weight)| graph.scale(part, weight));
    let turns = graph.sum(turns);
    let within = graph.unary(Unary::Fraction, turns);
    // A long back, a sharp crest and a short slip face, about a mean of 0.
    let profile = curve(&[[0.0, -0.47, 0.0, 0.0], [0.74, 0.53, 1.1, -5.5], [1.0, -0.47, 0.0, 0.0]]);
    let dune = graph.curve(&profile, within);
    let from_fork = graph.length([east, north]);
    let size = graph.curve(
        &curve(&[[0.0, 0.0, 0.0, 2.6], [0.6, 1.0, 0.6, 0.6], [1.2, 1.2, 0.0, 0.0]]),
        from_fork,
    );
    let dune = graph.mul(dune, size);
    let [dune] = graph.masked([dune], shown);
    let share = graph.offset(dune, 0.47);
    let height = graph.scale(share, node.get("height", 30.0));
    raise(node, stack, height, ("crestDataIndex", share));
}

fn mesas(node: Node<'_>, stack: &mut Stack) {
    let [hills, gullies] = eroded_hills(node, stack, 5000.0, 0.12);
    let graph = &mut stack.graph;
    let (ground, edge) =
        (graph.add(hills, gullies), 0.6 - 1.2 * node.within("coverage", 0.0..=1.0, 0.35));
    let inward = graph.ramp(ground, [edge - 0.15, edge + 0.05]);
    let level = strata(node, graph, inward, 2);
    let height = graph.scale(level, node.get("height", 250.0));
    raise(node, stack, height, ("levelDataIndex", level));
}

/// A canyon follows each line on which eroded hills are at 0, so it winds and has side canyons.
fn canyons(node: Node<'_>, stack: &mut Stack) {
    let [hills, gullies] = eroded_hills(node, stack, 40_000.0, 0.16);
    let graph = &mut stack.graph;
    let (ground, width) =
        (graph.add(hills, gullies), 0.6 * node.within("width", 0.001..=1.0, 0.25));
    let from_bed = graph.abs(ground);
    let outward = graph.ramp(from_bed, [0.04 * width, width]);
    let level = strata(node, graph, outward, 4);
    let height = graph.lerp([-node.get("depth", 900.0), 0.0], level);
    raise(node, stack, height, ("levelDataIndex", level));
}

/// Turns a slope from 0 to 1 into layers of rock, each with a bench, a scree and a cliff.
fn strata(node: Node<'_>, graph: &mut Graph, share: Value, default_layers: i32) -> Value {
    let layers = f64::from(node.within("layers", 1..=MOST_LAYERS, default_layers));
    // Irrational steps make the layers differ in thickness.
    let edge = |layer: f64, step: f64| {
        (layer + if layer % layers == 0.0 { 0.0 } else { 0.5 * ((layer * step).fract() - 0.5) })
            / layers
    };
    let keys = (0..layers as i32).map(f64::from).flat_map(|layer| {
        let [[left, right], [bottom, top]] =
            [0.755, 0.57].map(|step| [layer, layer + 1.0].map(|at| edge(at, step)));
        let (width, rise) = (right - left, top - bottom);
        [[0.0, 0.0, 0.0, 0.0], [0.72, 0.5, 1.5, 4.0], [0.81, 0.96, 2.0, 0.5], [1.0, 1.0, 0.0, 0.0]]
            .map(|[x, y, into, out]| {
                [left + x * width, bottom + y * rise, into * rise / width, out * rise / width]
            })
    });
    graph.curve(&curve(&keys.collect::<Vec<_>>()), share)
}

fn curve(keys: &[[f64; 4]]) -> Arc<Curve> {
    let keys = keys.iter().map(|&[x, y, slope_in, slope_out]| Key { x, y, slope_in, slope_out });
    Arc::new(Curve::hermite(&keys.collect::<Vec<_>>()))
}
