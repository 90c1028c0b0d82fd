//! Modifiers that put what is known of a place into slots.

use std::f64::consts::TAU;

use super::warps::rotation;
use super::{Kind, Node, Pass, Stack};
use crate::program::{Unary, Value};

pub(super) const KINDS: &[Kind] = &[
    Kind::game("VertexData.GetPosition", Pass::Height, get_position),
    Kind::game("VertexData.GetHeight", Pass::Height, get_height),
    Kind::game("VertexData.Biomes.GetCommonData", Pass::Height, get_common_data),
    Kind::game(
        "VertexData.Biomes.GetCombinedBiomeStrength",
        Pass::Height,
        get_combined_biome_strength,
    ),
    Kind::game("VertexData.PolarCapMask", Pass::Height, polar_cap_mask),
    Kind::documented("GetConstant", Pass::Height, |node, stack| {
        let value = stack.graph.number(node.get("value", 0.0));
        stack.write(node, "dataIndexOutput", value);
    }),
    Kind::documented("GetBiomeStrength", Pass::Height, |node, stack| {
        let strength = stack.read_strength(stack.biome_index(node, "biomeIndex"));
        stack.write(node, "dataIndexOutput", strength);
    }),
    Kind::documented("GetCurrentBiomeStrength", Pass::Height, get_current_biome_strength),
    Kind::documented("LongitudeLines", Pass::Height, longitude_lines),
];

fn get_position(node: Node<'_>, stack: &mut Stack) {
    ["rotationAxis", "rotationAngle"].into_iter().for_each(|name| node.own_attribute(name));
    let position = match (rotation(node), node.text("rotationAxis")) {
        (rotation, Some(_)) => stack.graph.transform(rotation, Value::POSITION),
        (_, None) => Value::POSITION,
    };
    for (attribute, value) in ["dataIndexX", "dataIndexY", "dataIndexZ"].into_iter().zip(position) {
        stack.write(node, attribute, value);
    }
}

fn get_height(node: Node<'_>, stack: &mut Stack) {
    let (combined, common) = (stack.read_height(), stack.common.height);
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
    let value = stack.in_common(|stack| stack.read(node, "dataIndexInput"));
    let entry = stack.write(node, "dataIndexOutput", value);
    // Outside a biome, its only purpose is to put a value where samples show it.
    if let Some(entry) = entry.filter(|_| stack.biome.is_none()) {
        stack.ledger.use_entry(entry);
    }
}

fn get_combined_biome_strength(node: Node<'_>, stack: &mut Stack) {
    let biomes = node.required::<Vec<String>>("biomeIndexes").unwrap_or_default().into_iter();
    let strengths: Vec<Value> = biomes
        .map(|biome| {
            stack.read_strength(stack.find_biome(node, node.spot_of("biomeIndexes"), &biome))
        })
        .collect();
    let sum = stack.graph.sum(strengths);
    stack.write(node, "dataIndexOutput", sum);
}

fn get_current_biome_strength(node: Node<'_>, stack: &mut Stack) {
    if stack.biome.is_none() {
        node.error("this belongs among a biome's modifiers; elsewhere use GetBiomeStrength".into());
    }
    stack.write(node, "dataIndexOutput", stack.presence());
}

/// 1 on each line, falling smoothly to 0.
fn longitude_lines(node: Node<'_>, stack: &mut Stack) {
    let warp = stack.read(node, "warpDataIndex");
    let graph = &mut stack.graph;
    let count = f64::from(node.within("count", 1..=1_000_000_000, 12));
    let longitude = graph.longitude();
    let lines = [
        graph.scale(longitude, count / TAU),
        graph.scale(Value::POSITION[1], -node.get("twist", 0.0) * count / 360.0),
        graph.scale(warp, -node.get("warp", 1.0) * count / 360.0),
        graph.number(0.5),
    ];
    let lines = graph.sum(lines);
    let within = graph.unary(Unary::Fraction, lines);
    let aside = graph.offset(within, -0.5);
    let aside = graph.abs(aside);
    let share = graph.ramp(aside, [node.within("width", 0.0..=1.0, 0.2) / 2.0, 0.0]);
    let line = graph.smooth(share);
    stack.write(node, "dataIndexOutput", line);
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
