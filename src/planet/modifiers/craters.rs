//! The game's two crater modifiers. Its formulas are not public, so these are terrane's own.
//!
//! A crater *field* is the distance to the nearest centre, in crater radii. A curve turns that
//! into a profile: 0 is the centre, about 0.85 the rim, and 1 open ground.

use std::sync::Arc;

use glam::DMat3;

use super::noise::{HIGHEST_FREQUENCY, noise};
use super::warps::rotation;
use super::{Kind, Node, Pass, Stack};
use crate::program::noise::{Basis, CELL_REACH, Fractal, Shape};
use crate::program::{Curve, Graph, Key, Value};

pub(super) const KINDS: &[Kind] = &[
    Kind::game("VertexData.CratersFast", Pass::Height, craters_fast),
    Kind::game("VertexData.Craters", Pass::Height, craters),
];

/// In lattice cells.
const CRATER_RADIUS: f64 = 0.3;
/// How far a noise of 1 at strength 1 moves a rim, as a share of its distance from the centre.
const ROUGHNESS: f64 = 0.12;
const MOST_PASSES: i32 = 32;

/// One size of crater.
struct Layer {
    seed: i32,
    frequency: f64,
    randomness: f64,
    rotation: DMat3,
    depth: f64,
    roughness: Value,
}

impl Layer {
    fn field(&self, graph: &mut Graph) -> Value {
        let basis = Basis::Cells { jitter: self.randomness / 2.0 };
        let octave = basis.octave(self.seed, 0, self.frequency, 1.0 / CRATER_RADIUS);
        let position = graph.transform(self.rotation, Value::POSITION);
        let field = graph.noise(Fractal::new(basis, Shape::Plain, vec![octave], 1.0), position);
        // However rough, ground that is out of every crater's reach stays open.
        let floor = graph.number(CRATER_RADIUS / CELL_REACH - 1.0);
        let roughness = graph.max(self.roughness, floor);
        graph.add_product(field, field, roughness)
    }
}

fn craters_fast(node: Node<'_>, stack: &mut Stack) {
    stack.stand_ins.insert("CratersFast");
    let [a, b] =
        ["craterNoiseADataIndex", "craterNoiseBDataIndex"].map(|name| stack.read(node, name));
    let mask = stack.read_mask(node, "maskDataIndex");
    let mut layers = Vec::new();
    for pass in node.children("Pass") {
        pass.ignore(&["name", "lockSeed", "seedSyncId"]);
        let share = stack.graph.number(pass.get("noiseLerp", 0.0));
        let noise = stack.graph.mix(a, b, share);
        let layer = Layer {
            seed: stack.seed(pass, "seed"),
            frequency: pass.within("frequency", 0.0..=HIGHEST_FREQUENCY, 10.0),
            randomness: pass.within("randomness", 0.0..=1.0, 1.0),
            rotation: rotation(pass),
            depth: pass.get("maxDepth", 0.0),
            roughness: stack.graph.scale(noise, ROUGHNESS * pass.get("noiseStrength", 1.0)),
        };
        layers.extend(pass.get("enabled", true).then_some(layer));
    }
    if layers.len() > MOST_PASSES as usize {
        return node.error(format!("more crater passes than the limit of {MOST_PASSES}"));
    }
    let Dug { inside, .. } = dig(node, stack, &layers, "curve", mask);
    let least_field = stack.graph.complement(inside);
    stack.write(node, "heightNoiseMinOutputDataIndex", least_field);
}

fn craters(node: Node<'_>, stack: &mut Stack) {
    stack.stand_ins.insert("Craters");
    node.ignore(&["craterNoisePowerValue"]);
    let noise = noise(node, stack);
    let mask = stack.read_mask(node, "craterMaskDataIndex");
    let roughness =
        stack.graph.scale(noise, 2.0 * ROUGHNESS * node.get("craterNoiseStrength", 1.0));
    let (seed, depth) = (stack.seed(node, "craterSeed"), node.get("craterDepth", 0.0));
    let frequency = node.within("craterFrequency", 0.0..=1e3, 10.0);
    // Each further pass is half the size.
    let layers = (0..node.within("craterPasses", 1..=MOST_PASSES, 1)).map(|pass| Layer {
        seed: pass.wrapping_add(seed),
        frequency: frequency * 2.0_f64.powi(pass),
        randomness: 1.0,
        rotation: DMat3::IDENTITY,
        depth: depth / 2.0_f64.powi(pass),
        roughness,
    });
    let Dug { profile, .. } = dig(node, stack, &layers.collect::<Vec<_>>(), "craterCurve", mask);
    stack.write(node, "heightNoiseOutputDataIndex", profile);
}

struct Dug {
    /// The sum of the curve's values.
    profile: Value,
    /// 1 at a crater's centre, falling to 0 on open ground.
    inside: Value,
}

/// Changes the height and tints the ground: floors by one variance, and raised parts by the other.
fn dig(
    node: Node<'_>,
    stack: &mut Stack,
    layers: &[Layer],
    curve: &'static str,
    mask: Value,
) -> Dug {
    let curve = Arc::new(node.optional(curve).unwrap_or_else(bowl));
    let graph = &mut stack.graph;
    let (mut height, mut profile, mut least_field) = (Value::ZERO, Value::ZERO, Value::ONE);
    for layer in layers {
        let field = layer.field(graph);
        let (shaped, depth) = (graph.curve(&curve, field), graph.number(layer.depth));
        height = graph.add_product(height, shaped, depth);
        profile = graph.add(profile, shaped);
        least_field = graph.min(least_field, field);
    }
    let inside = graph.complement(least_field);
    let mut results = [graph.mul(height, mask), graph.mul(profile, mask), inside];
    graph.gate(mask, &mut results);
    let [height, profile, inside] = results;

    let [low, high] =
        ["minHeightColorVariance", "maxHeightColorVariance"].map(|name| node.get(name, [0.0; 3]));
    let (sunk, raised) = (graph.ramp(profile, [0.0, -1.0]), graph.saturate(profile));
    for channel in 0..3 {
        let parts = [
            stack.graph.scale(sunk, low[channel]),
            stack.graph.scale(raised, high[channel]),
            stack.layer().tint[channel],
        ];
        stack.layer().tint[channel] = stack.graph.sum(parts);
    }
    stack.add_height(node, height);
    Dug { profile, inside }
}

fn bowl() -> Curve {
    let keys = [(0.0, -1.0, 0.0, 0.0), (0.8, 0.15, 2.5, -1.5), (1.0, 0.0, 0.0, 0.0)];
    Curve::hermite(&keys.map(|(x, y, slope_in, slope_out)| Key { x, y, slope_in, slope_out }))
}
