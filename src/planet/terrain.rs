//! Runs a body's modifiers through the six stages, giving one expression for each result.

use super::modifiers::Modifier;
use super::order::by_hierarchy;
use super::slots::SLOT_COUNT;
use super::stack::{Layer, Look, Pass, Stack};
use crate::document::Node;
use crate::program::{Graph, Value};

const MOST_MODIFIERS: usize = 4000;
const MOST_BIOMES: usize = 256;

/// A body's ground, as expressions in one graph.
#[derive(Clone, Debug)]
pub(crate) struct Terrain {
    pub graph: Graph,
    /// Of the shaping stage. The rest are of the finishing stage.
    pub height: Value,
    pub look: Look,
    pub slots: [Value; SLOT_COUNT],
    pub strengths: Vec<Value>,
    pub biome_names: Vec<String>,
    pub modifier_count: usize,
}

impl Terrain {
    pub(super) fn read(node: Option<Node<'_>>, radius: f64) -> Self {
        let (biome_names, lists) = node.map(read_lists).unwrap_or_default();
        let (common, biomes) = lists.split_first().map_or((&[][..], &[][..]), |(a, b)| (a, b));
        let mut strengths = vec![Value::ZERO; biomes.len().max(1)];
        strengths[0] = Value::ONE;
        let (graph, common_layer) = (Graph::new(), Layer::new());
        let mut stack = Stack {
            graph,
            radius,
            pass: Pass::Biome,
            common: common_layer,
            biome: None,
            strengths,
            sub_biomes: Vec::new(),
        };
        for pass in [Pass::Biome, Pass::Height, Pass::HeightFinal] {
            run_pass(&mut stack, pass, common, biomes);
        }
        let height = stack.common.height;
        carry_into_final(&mut stack);
        run_pass(&mut stack, Pass::Final, common, biomes);
        Self {
            look: final_look(&mut stack),
            graph: stack.graph,
            height,
            slots: stack.common.slots.numbered,
            strengths: stack.strengths,
            biome_names,
            modifier_count: lists.iter().map(Vec::len).sum(),
        }
    }
}

/// The biomes' names, and the enabled modifiers in running order: the common ones, then each biome's.
fn read_lists(terrain: Node<'_>) -> (Vec<String>, Vec<Vec<Modifier<'_>>>) {
    terrain.ignore(&["uvSizeExponent"]);
    terrain.ignore_children(&["QualitySettings"]);
    let biomes = terrain.list("Biomes", "Biome");
    let owners = [&terrain].into_iter().chain(&biomes);
    let lists: Vec<Vec<Node<'_>>> =
        owners.map(|owner| owner.list("Modifiers", "Modifier")).collect();
    let counts = [
        (lists.iter().map(Vec::len).sum(), MOST_MODIFIERS, "modifiers"),
        (biomes.len(), MOST_BIOMES, "biomes"),
    ];
    if let Some((count, most, what)) = counts.into_iter().find(|(count, most, _)| count > most) {
        terrain.refuse(format!("{count} {what} are more than the limit of {most}"));
        return Default::default();
    }
    let names = biomes.iter().enumerate().map(|(index, biome)| {
        biome.ignore(&["hierarchy"]);
        biome.get("name", format!("biome {index}"))
    });
    let modifiers = lists.into_iter().enumerate().map(|(index, list)| {
        by_hierarchy(list).into_iter().filter_map(|node| Modifier::read(node, index > 0)).collect()
    });
    (names.collect(), modifiers.collect())
}

fn run_pass(stack: &mut Stack, pass: Pass, common: &[Modifier<'_>], biomes: &[Vec<Modifier<'_>>]) {
    stack.pass = pass;
    common.iter().for_each(|modifier| modifier.run(stack));
    // Biomes are summed only after all have run, so that none sees another's height.
    let layers: Vec<Layer> =
        (0..).zip(biomes).map(|(index, own)| run_biome(stack, index, own)).collect();
    for mut layer in layers {
        for (sum, share) in stack.common.sums_mut().zip(layer.sums_mut()) {
            *sum = stack.graph.add(*sum, *share);
        }
    }
}

/// What one biome adds in the running pass, scaled by its strength and skipped where it has none.
fn run_biome(stack: &mut Stack, index: usize, modifiers: &[Modifier<'_>]) -> Layer {
    let (recorded, first_own) = (stack.sub_biomes.len(), stack.graph.next_value());
    stack.biome = Some((index, Layer::new()));
    modifiers.iter().for_each(|modifier| modifier.run(stack));
    let mut layer = std::mem::replace(stack.layer(), Layer::new());
    stack.biome = None;

    let (graph, strength) = (&mut stack.graph, stack.strengths[index]);
    layer.sums_mut().for_each(|sum| *sum = graph.mul(*sum, strength));
    layer.height = graph.add(layer.height, layer.unscaled_height);
    let selectors = stack.sub_biomes[recorded..].iter_mut().map(|list| &mut list.selector);
    // A selector that is common to several biomes then takes one slot of the data array, not one each.
    graph.gate(
        strength,
        layer.sums_mut().chain(selectors.filter(|selector| **selector >= first_own)),
    );
    layer
}

fn carry_into_final(Stack { graph, common, strengths, sub_biomes, .. }: &mut Stack) {
    let natural_height = graph.carry(common.height);
    let edited_by = graph.sub(Value::HEIGHT, natural_height);
    sub_biomes.iter_mut().for_each(|list| list.carry(graph, edited_by));
    common.slots.values_mut().chain(strengths).for_each(|value| *value = graph.carry(*value));
    common.sums_mut().for_each(|sum| *sum = graph.carry(*sum));
    common.height = Value::HEIGHT;
}

fn final_look(Stack { graph, common, .. }: &mut Stack) -> Look {
    let uncovered = graph.complement(common.overlay[3]);
    let uncovered = if uncovered == Value::ZERO { uncovered } else { graph.saturate(uncovered) };
    let [r, g, b] = [0, 1, 2].map(|channel| {
        let tinted =
            graph.add_product(common.look[channel], common.look[channel], common.tint[channel]);
        graph.add_product(common.overlay[channel], tinted, uncovered)
    });
    [r, g, b, common.look[3]]
}
