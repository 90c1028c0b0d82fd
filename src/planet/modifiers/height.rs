//! Modifiers that change the height.

use super::{Kind, Node, Pass, Stack};
use crate::program::{MIRROR, Value};
use crate::sphere::{Cap, LatLon};

pub(super) const KINDS: &[Kind] = &[
    Kind::new("AddHeight", Pass::Height, add_height),
    Kind::new("UpdateFinalHeight", Pass::Height, update_final_height),
    Kind::new("RadialFlatten", Pass::HeightFinal, radial_flatten),
];

fn add_height(node: Node<'_>, stack: &mut Stack) {
    let amount = stack.graph.number(node.get("height", 0.0));
    stack.add_height(node, amount);
}

fn update_final_height(node: Node<'_>, stack: &mut Stack) {
    let amount = stack.read(node, "dataIndex");
    if node.get("ignoreBiomeStrengthScale", false) && stack.biome.is_some() {
        stack.may_change_height(node);
        let before = stack.layer().unscaled_height;
        stack.layer().unscaled_height = stack.graph.add(before, amount);
    } else {
        stack.add_height(node, amount);
    }
}

fn radial_flatten(node: Node<'_>, stack: &mut Stack) {
    let [lat, lon] = node.get("latLong", [0.0; 2]);
    let inner = node.within("innerRadius", 0.0..=1e12, 0.0);
    let outer = node.within("outerRadius", inner..=1e12, inner);
    let chords = [inner, outer].map(|metres| Cap::reach_of(metres / stack.radius));
    let height = stack.height();

    let graph = &mut stack.graph;
    let distance = graph.distance(Value::POSITION, LatLon::new(lat, lon).up() * MIRROR);
    let outward = graph.ramp(distance, chords);
    let power = graph.number(node.within("falloffPower", 0.01..=100.0, 1.0));
    let kept = graph.power(outward, power);
    let (flat, elevation) = (graph.complement(kept), graph.number(node.get("elevation", 0.0)));
    let rise = graph.sub(elevation, height);
    let change = graph.mul(rise, flat);
    stack.add_height(node, change);
}
