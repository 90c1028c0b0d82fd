//! Modifiers that set biome strengths.

use super::{Kind, Node, Pass, Stack, ranges};
use crate::planet::trace::Quantity;
use crate::program::Value;

pub(super) const KINDS: &[Kind] = &[
    Kind::game("VertexData.Biomes.SimpleBiomes", Pass::Biome, |node, stack| {
        set(node, stack, simple_biomes)
    }),
    Kind::game("VertexData.Biomes.LayeredBiomes", Pass::Biome, |node, stack| {
        set(node, stack, layered_biomes)
    }),
    Kind::game("VertexData.Biomes.AddBiome", Pass::Biome, |node, stack| {
        set(node, stack, add_biome)
    }),
    Kind::game("VertexData.Biomes.HemisphereBiomeSwap", Pass::Biome, |node, stack| {
        set(node, stack, hemisphere_swap)
    }),
    Kind::documented("SimpleBiomeRedistribution", Pass::Biome, |node, stack| {
        set(node, stack, redistribution)
    }),
];

fn set(node: Node<'_>, stack: &mut Stack, strengths: fn(Node<'_>, &mut Stack) -> Vec<Value>) {
    if stack.pass != Pass::Biome {
        node.error_at("pass", "biome strengths can change only in the Biome pass".into());
    }
    let after = strengths(node, stack);
    for (index, (&after, &before)) in after.iter().zip(&stack.strengths).enumerate() {
        if after != Value::ZERO || before != Value::ZERO {
            stack.trace.output(Quantity::Strength(index), after, None);
        }
    }
    stack.strengths = after;
}

fn simple_biomes(node: Node<'_>, stack: &mut Stack) -> Vec<Value> {
    let (x, entries) = (stack.read(node, "dataIndexInput"), node.children("Biome"));
    if entries.is_empty() {
        node.error("this modifier needs at least one <Biome>".into());
    }
    let ranges: Vec<[f64; 2]> =
        entries.iter().map(|entry| entry.required("range").unwrap_or_default()).collect();
    let mut strengths = vec![Value::ZERO; stack.strengths.len()];
    for (entry, weight) in entries.into_iter().zip(ranges::weights(&mut stack.graph, x, &ranges)) {
        let index = stack.biome_index(entry, "index");
        strengths[index] = stack.graph.add(strengths[index], weight);
    }
    strengths
}

/// Shares one biome's strength out by a range list.
fn redistribution(node: Node<'_>, stack: &mut Stack) -> Vec<Value> {
    let (shares, source) =
        (simple_biomes(node, stack), stack.biome_index(node, "sourceBiomeIndex"));
    let mut strengths = stack.strengths.clone();
    let whole = std::mem::replace(&mut strengths[source], Value::ZERO);
    strengths
        .into_iter()
        .zip(shares)
        .map(|(kept, share)| stack.graph.add_product(kept, whole, share))
        .collect()
}

/// Layers draw in order on a budget of 1. One that asks for more than is left is scaled down.
fn layered_biomes(node: Node<'_>, stack: &mut Stack) -> Vec<Value> {
    let mut strengths = vec![Value::ZERO; stack.strengths.len()];
    let mut left = Value::ONE;
    for layer in node.children("BiomeLayer") {
        let wishes: Vec<(usize, Value)> = layer
            .children("BiomeInput")
            .into_iter()
            .flat_map(|input| wishes(input, stack))
            .collect();
        let graph = &mut stack.graph;
        let asked = graph.sum(wishes.iter().map(|&(_, wish)| wish));
        let granted = graph.min(asked, left);
        // The floor keeps the quotient tame where next to nothing is asked for.
        let floor = graph.number(1e-4);
        let limit = graph.max(left, floor);
        let limit = graph.max(asked, limit);
        let share = graph.div(left, limit);
        let share = graph.saturate(share);
        for (index, wish) in wishes {
            strengths[index] = graph.add_product(strengths[index], wish, share);
        }
        left = graph.sub(left, granted);
    }
    let default = stack.biome_index(node, "defaultBiomeIndex");
    strengths[default] = stack.graph.add(strengths[default], left);
    strengths
}

/// The biomes that one input asks for, and how much of each.
fn wishes(input: Node<'_>, stack: &mut Stack) -> Vec<(usize, Value)> {
    let x = stack.read(input, "dataIndexInput");
    let mut wishes = vec![(stack.biome_index(input, "primaryBiomeIndex"), stack.graph.saturate(x))];
    let kinds = [
        ("SingleBiome", None),
        ("DualBiome_NegativeAndPositive", Some(Value::ZERO)),
        ("DualBiome_PositiveAndRemainder", Some(Value::ONE)),
    ];
    input.ignore(&["otherBiomeIndex"]);
    if let Some(whole) = input.choice("inputType", &kinds) {
        let rest = stack.graph.sub(whole, x);
        wishes.push((stack.biome_index(input, "otherBiomeIndex"), stack.graph.saturate(rest)));
    }
    wishes
}

fn add_biome(node: Node<'_>, stack: &mut Stack) -> Vec<Value> {
    let (x, index) = (stack.read(node, "dataIndexInput"), stack.biome_index(node, "biomeIndex"));
    let graph = &mut stack.graph;
    let gain = graph.saturate(x);
    let kept = graph.complement(gain);
    let mut strengths: Vec<Value> =
        stack.strengths.iter().map(|&strength| graph.mul(strength, kept)).collect();
    strengths[index] = graph.add(strengths[index], gain);
    strengths
}

fn hemisphere_swap(node: Node<'_>, stack: &mut Stack) -> Vec<Value> {
    let [source, target] =
        ["sourceBiomeIndex", "targetBiomeIndex"].map(|name| stack.biome_index(node, name));
    let (graph, mut strengths) = (&mut stack.graph, stack.strengths.clone());
    let is_south = graph.less(Value::POSITION[1], Value::ZERO);
    let moved = graph.mul(strengths[source], is_south);
    strengths[source] = graph.sub(strengths[source], moved);
    strengths[target] = graph.add(strengths[target], moved);
    strengths
}
