//! Sub-biomes: the looks that a biome takes by height or by a slot, on the flat and on slopes.

use super::{Kind, Node, Pass, Stack, ranges};
use crate::planet::colour::Colour;
use crate::planet::look::{FIRST_MATERIAL, FIRST_PLANT, read_look};
use crate::planet::trace::Quantity;
use crate::program::{Graph, Value};

pub(super) const KINDS: &[Kind] = &[
    Kind::game("VertexData.Biomes.SingleValueBasedSubBiomes", Pass::Height, by_slot),
    Kind::game("VertexData.Biomes.AltitudeBasedSubBiomes", Pass::Height, by_altitude),
    Kind::game("VertexData.Biomes.ApplyBiomeData", Pass::Final, apply_biome_data),
    Kind::documented("SingleSubBiome", Pass::Height, single),
];

/// A recorded list. Only its selector travels to the Final pass, however long the list is.
pub(in crate::planet) struct SubBiomes {
    pub selector: Value,
    /// None for a list among the common modifiers, which counts everywhere.
    biome: Option<usize>,
    follows_height: bool,
    /// In the ledger.
    entry: usize,
    ranges: Vec<[f64; 2]>,
    looks: Vec<SubBiome>,
}

#[derive(Default)]
struct SubBiome {
    flat: [f64; FIRST_PLANT],
    steep: [f64; FIRST_PLANT],
    slope_range: [f64; 2],
}

fn by_slot(node: Node<'_>, stack: &mut Stack) {
    let selector = stack.read(node, "dataIndexInput");
    record(node, stack, selector, false, listed(node, "range"));
}

fn by_altitude(node: Node<'_>, stack: &mut Stack) {
    let variance = match node.get("heightVarianceUsesCommonData", false) {
        true => stack.in_common(|stack| stack.read(node, "heightVarianceDataIndex")),
        false => stack.read(node, "heightVarianceDataIndex"),
    };
    let height = stack.read_height();
    let graph = &mut stack.graph;
    let variance = graph.scale(variance, node.get("heightVarianceAmount", 0.0));
    let blend =
        node.optional("heightVarianceBlend").map_or(Value::ONE, |range| graph.ramp(height, range));
    let selector = graph.add_product(height, variance, blend);
    record(node, stack, selector, true, listed(node, "altitude"));
}

fn single(node: Node<'_>, stack: &mut Stack) {
    record(node, stack, Value::ZERO, false, vec![([0.0; 2], node)]);
}

/// Each `SubBiome`, after its range.
fn listed<'d>(node: Node<'d>, range: &'static str) -> Vec<([f64; 2], Node<'d>)> {
    let entries = node.children("SubBiome").into_iter();
    entries.map(|entry| (entry.required(range).unwrap_or_default(), entry)).collect()
}

fn record(
    node: Node<'_>,
    stack: &mut Stack,
    selector: Value,
    follows_height: bool,
    entries: Vec<([f64; 2], Node<'_>)>,
) {
    if stack.pass.is_finishing() && stack.biome.is_some() {
        node.error_at("pass", "a biome's sub-biomes must be chosen before the Final pass".into());
    }
    stack.trace.output(Quantity::Selector, selector, None);
    let looks = entries
        .iter()
        .map(|(_, entry)| {
            entry.child("Data").map(|data| read_data(data, &stack.textures)).unwrap_or_default()
        })
        .collect();
    stack.sub_biomes.push(SubBiomes {
        selector,
        biome: stack.running_biome(),
        follows_height,
        entry: stack
            .ledger
            .add(node.spot(), "with no ApplyBiomeData after it, this choice of sub-biome".into()),
        looks,
        ranges: entries.into_iter().map(|(range, _)| range).collect(),
    });
}

fn read_data(data: Node<'_>, textures: &[usize]) -> SubBiome {
    data.ignore(&["name"]);
    let [flat, steep] = ["PrimaryData", "SlopeData"].map(|name| {
        let look = data.child(name)?;
        look.ignore(&["emissiveness", "tireTrackStrength"]);
        Some(read_look(look, look.get("color", Colour::default()), textures))
    });
    let flat = flat.unwrap_or_default();
    SubBiome { flat, steep: steep.unwrap_or(flat), slope_range: data.get("slopeRange", [0.1, 0.2]) }
}

fn apply_biome_data(node: Node<'_>, stack: &mut Stack) {
    stack.read_slope(node, node.spot_of("pass"));
    let running = stack.running_biome();
    // Within a biome only its own lists apply, and its strength is counted later.
    let lists = stack.sub_biomes.iter().filter(|list| running.is_none() || list.biome == running);
    let looks: Vec<_> = lists
        .map(|list| {
            stack.ledger.use_entry(list.entry);
            let scaled_by = list.biome.filter(|_| running.is_none());
            list.look(
                &mut stack.graph,
                scaled_by.map_or(Value::ONE, |index| stack.strengths[index]),
            )
        })
        .collect();
    let sum: [Value; FIRST_PLANT] =
        std::array::from_fn(|part| stack.graph.sum(looks.iter().map(|look| look[part])));
    stack.add_look(&sum);
}

impl SubBiomes {
    /// Ground that an edit has raised or lowered takes the look of its new altitude.
    pub fn carry(&mut self, graph: &mut Graph, edited_by: Value) {
        self.selector = graph.carry(self.selector);
        if self.follows_height {
            self.selector = graph.add(self.selector, edited_by);
        }
    }

    fn look(&self, graph: &mut Graph, strength: Value) -> [Value; FIRST_PLANT] {
        let mut sum = [Value::ZERO; FIRST_PLANT];
        for (weight, look) in
            ranges::weights(graph, self.selector, &self.ranges).into_iter().zip(&self.looks)
        {
            let steepness = graph.ramp(Value::SLOPE, look.slope_range);
            for (channel, sum) in sum.iter_mut().enumerate() {
                let ends = [look.flat[channel], look.steep[channel]];
                // Most materials are absent from most sub-biomes, and cost nothing there.
                let is_absent = channel >= FIRST_MATERIAL && ends == [0.0; 2];
                let mixed = if is_absent { Value::ZERO } else { graph.lerp(ends, steepness) };
                *sum = graph.add_product(*sum, mixed, weight);
            }
        }
        graph.masked(sum, strength)
    }
}
