//! Modifiers that change the height.

use super::{Kind, Node, Pass, Stack};
use crate::program::{MIRROR, Value};
use crate::sphere::{Cap, LatLon};

pub(super) const KINDS: &[Kind] = &[
    Kind::game("VertexData.AddHeight", Pass::Height, add_height),
    Kind::game("VertexData.UpdateFinalHeight", Pass::Height, update_final_height),
    Kind::game("VertexData.RadialFlatten", Pass::HeightFinal, radial_flatten),
    Kind::documented("Flatten", Pass::Height, flatten),
];

fn add_height(node: Node<'_>, stack: &mut Stack) {
    let amount = stack.graph.number(node.get("height", 0.0));
    stack.add_height(node, amount);
}

fn update_final_height(node: Node<'_>, stack: &mut Stack) {
    let amount = stack.read(node, "dataIndex");
    if node.get("ignoreBiomeStrengthScale", false) && stack.biome.is_some() {
        stack.add_height_to(node, amount, |layer| &mut layer.unscaled_height);
    } else {
        stack.add_height(node, amount);
    }
}

fn radial_flatten(node: Node<'_>, stack: &mut Stack) {
    let [lat, lon] = node.get("latLong", [0.0; 2]);
    let inner = node.within("innerRadius", 0.0..=1e12, 0.0);
    let outer = node.within("outerRadius", inner..=1e12, inner);
    let chords = [inner, outer].map(|metres| Cap::reach_of(metres / stack.radius));
    let graph = &mut stack.graph;
    let distance = graph.distance(Value::POSITION, LatLon::new(lat, lon).up() * MIRROR);
    let outward = graph.ramp(distance, chords);
    let kept = graph.power_of(outward, node.within("falloffPower", 0.01..=100.0, 1.0));
    let flat = graph.complement(kept);
    level(node, stack, flat);
}

fn flatten(node: Node<'_>, stack: &mut Stack) {
    let mask = stack.read_mask(node, "maskDataIndex");
    let flat = stack.graph.saturate(mask);
    let flat = if node.get("smoothStep", false) { stack.graph.smooth(flat) } else { flat };
    level(node, stack, flat);
}

/// Takes the height a `share` of the way to the elevation.
fn level(node: Node<'_>, stack: &mut Stack, share: Value) {
    let (height, elevation) = (stack.read_height(), stack.graph.number(node.get("elevation", 0.0)));
    let rise = stack.graph.sub(elevation, height);
    let change = stack.graph.mul(rise, share);
    stack.add_height(node, change);
}
