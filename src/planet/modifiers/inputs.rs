//! Modifiers that put what is known of a place into slots.

use super::{Kind, Node, Pass, Stack};
use crate::program::Value;

pub(super) const KINDS: &[Kind] = &[
    Kind::new("GetPosition", Pass::Height, get_position),
    Kind::new("GetHeight", Pass::Height, get_height),
    Kind::new("GetCommonData", Pass::Height, get_common_data),
    Kind::new("GetCombinedBiomeStrength", Pass::Height, get_combined_biome_strength),
    Kind::new("PolarCapMask", Pass::Height, polar_cap_mask),
];

fn get_position(node: Node<'_>, stack: &mut Stack) {
    for (attribute, value) in
        ["dataIndexX", "dataIndexY", "dataIndexZ"].into_iter().zip(Value::POSITION)
    {
        stack.write(node, attribute, value);
    }
}

fn get_height(node: Node<'_>, stack: &mut Stack) {
    let (combined, common) = (stack.height(), stack.common.height);
    let own = stack.biome.as_ref().map_or(Value::ZERO, |(_, layer)| layer.height);
    let choices = [
        ("Default", combined),
        ("CombinedHeight", combined),
        ("CommonHeight", common),
        ("BiomeHeight", own),
    ];
    let mut height = node.choice("heightType", &choices);
    if node.get("includeRadius", false) {
        height = stack.graph.offset(height, stack.radius);
    }
    stack.write(node, "dataIndexOutput", height);
}

fn get_common_data(node: Node<'_>, stack: &mut Stack) {
    let value = stack.read_common(node, "dataIndexInput");
    stack.write(node, "dataIndexOutput", value);
}

fn get_combined_biome_strength(node: Node<'_>, stack: &mut Stack) {
    let indices = node.required::<Vec<i32>>("biomeIndexes").unwrap_or_default().into_iter();
    let strengths: Vec<Value> = indices
        .map(|index| stack.strengths[stack.existing_biome(node, "biomeIndexes", index)])
        .collect();
    let sum = stack.graph.sum(strengths);
    stack.write(node, "dataIndexOutput", sum);
}

fn polar_cap_mask(node: Node<'_>, stack: &mut Stack) {
    let [north, south] = ["NorthPole", "SouthPole"]
        .map(|pole| node.child(pole).map_or(Value::ZERO, |pole| cap(pole, stack)));
    let graph = &mut stack.graph;
    let (south, is_south) = (graph.negate(south), graph.less(Value::POSITION[1], Value::ZERO));
    let is_north = graph.complement(is_south);
    let mask = graph.mul(north, is_north);
    let mask = graph.add_product(mask, south, is_south);
    stack.write(node, "dataIndexOutput", mask);
}

fn cap(pole: Node<'_>, stack: &mut Stack) -> Value {
    let noise = stack.read(pole, "dataIndexInputNoise");
    let graph = &mut stack.graph;
    let polar = graph.abs(Value::POSITION[1]);
    let mut by_angle = |values: [f64; 2], angles: [f64; 2]| {
        let inward = graph.ramp(polar, angles.map(|angle| angle.to_radians().cos()));
        graph.lerp(values, inward)
    };
    let adjustment = by_angle(
        [pole.get("adjustmentValueOuter", 0.0), pole.get("adjustmentValueInner", 1.0)],
        [pole.get("adjustmentValueOuterAngle", 20.0), pole.get("adjustmentValueInnerAngle", 0.0)],
    );
    let fade = by_angle(
        [pole.get("noiseFadeOuter", 1.0), pole.get("noiseFadeInner", 1.0)],
        [pole.get("noiseFadeOuterAngle", 20.0), pole.get("noiseFadeInnerAngle", 0.0)],
    );
    let value = graph.add_product(adjustment, fade, noise);
    let [from, to] = [pole.get("linearRemapMin", 0.0), pole.get("linearRemapMax", 1.0)];
    if pole.get("linearRemapMaxClamped", true) {
        return graph.ramp(value, [from, to]);
    }
    let (past, width) = (graph.offset(value, -from), graph.number(to - from));
    let share = graph.div(past, width);
    graph.max(share, Value::ZERO)
}
