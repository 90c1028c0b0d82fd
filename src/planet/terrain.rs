//! Runs a body's modifiers through the passes, giving one expression for each result.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::layer::Layer;
use super::ledger::Absent;
use super::look::{Look, Species, padded};
use super::modifiers::{Modifier, usual_plants};
use super::slots::{SLOT_COUNT, Slot};
use super::stack::{Pass, Setting, Stack};
use super::trace::Trace;
use super::{LoadOptions, Sea, hazard, order};
use crate::document::Node;
use crate::program::{Graph, LARGEST_HEIGHT, Program, Value};

const MOST_MODIFIERS: usize = 4000;
const MOST_BIOMES: usize = 256;

/// A body's ground, as expressions in one graph.
#[derive(Clone, Debug)]
pub(crate) struct Terrain {
    pub graph: Graph,
    /// Of the shaping stage. The rest are of the finishing stage.
    pub height: Value,
    pub look: Look,
    /// By [`Plant`](super::Plant), for those that grow at all.
    pub species: [Option<Species>; 4],
    /// The colour of the sea, if there is one.
    pub water: [Value; 3],
    /// Whether any modifier changes that colour.
    pub has_water_pass: bool,
    pub slots: [Value; SLOT_COUNT],
    pub strengths: Vec<Value>,
    pub biome_names: Vec<String>,
    pub trace: Trace,
    /// The files that its modifiers read.
    pub sources: Vec<PathBuf>,
    /// What uses terrane's formula in place of the game's.
    pub stand_ins: BTreeSet<&'static str>,
}

impl Terrain {
    /// `body` is the element that may hold a `Terrain`.
    pub(super) fn read(
        body: Node<'_>,
        node: Option<Node<'_>>,
        setting: &Setting<'_>,
        sea: Option<Sea>,
        options: &LoadOptions,
    ) -> Self {
        let mut absent = Vec::new();
        let (biome_names, lists) =
            node.map(|node| read_lists(node, options, &mut absent)).unwrap_or_default();
        let (common, biomes) = lists.split_first().map_or((&[][..], &[][..]), |(a, b)| (a, b));
        let mut stack = Stack::new(setting, biome_names);
        for pass in [Pass::Biome, Pass::Height, Pass::HeightFinal] {
            run_pass(&mut stack, pass, common, biomes);
        }
        stack.common.height = stack.graph.within(stack.common.height, LARGEST_HEIGHT);
        let height = stack.common.height;
        carry_into_final(&mut stack);
        run_pass(&mut stack, Pass::Final, common, biomes);
        if setting.is_from_game && stack.species == [None; 4] {
            usual_plants(&mut stack, setting.is_temperate);
        }
        let look = final_look(&mut stack);

        let [r, g, b] = sea.map_or([Value::ZERO; 3], |sea| sea.colour(&mut stack.graph));
        let Layer { slots, height: final_height, .. } = stack.common;
        stack.common =
            Layer { slots, height: final_height, look: padded(&[r, g, b]), ..Layer::new() };
        run_pass(&mut stack, Pass::Water, common, biomes);
        let [red, green, blue, ..] = final_look(&mut stack);
        let water = [red, green, blue];

        stack.ledger.report_unwritten(&stack.trace.steps, &absent, body.report);
        if !body.report.has_error() {
            stack.ledger.report_unused(body.report);
            hazard::survey(&stack.graph, height, &stack.trace.steps, body.report);
        }
        let slot =
            |number| stack.common.slots.get(&Slot::Numbered(number)).map(|&(value, _)| value);
        Self {
            slots: std::array::from_fn(|number| slot(number).unwrap_or(Value::ZERO)),
            graph: stack.graph,
            height,
            look,
            species: stack.species,
            water,
            has_water_pass: stack.trace.steps.iter().any(|step| step.pass == Pass::Water),
            strengths: stack.strengths,
            biome_names: stack.biome_names,
            trace: stack.trace,
            sources: stack.sources,
            stand_ins: stack.stand_ins,
        }
    }

    /// `outputs` are of the finishing stage.
    pub fn program(&self, outputs: &[Value]) -> Program {
        Program::new(&self.graph, self.height, outputs)
    }
}

/// The biomes' names, and the enabled modifiers in running order: the common ones, then each biome's.
fn read_lists<'d>(
    terrain: Node<'d>,
    options: &LoadOptions,
    absent: &mut Vec<Absent<'d>>,
) -> (Vec<String>, Vec<Vec<Modifier<'d>>>) {
    terrain.ignore(&["uvSizeExponent"]);
    terrain.ignore_children(&["QualitySettings"]);
    let mut options = options.clone();
    terrain.own_attribute("symbols");
    options.symbols.extend(terrain.get("symbols", Vec::new()));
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
        let read = |node| Modifier::read(node, index > 0, &options, absent);
        let modifiers: Vec<_> = order::by_hierarchy(list).into_iter().filter_map(read).collect();
        order::report_moved(&modifiers);
        modifiers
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
    common
        .slots
        .values_mut()
        .map(|(value, _)| value)
        .chain(strengths)
        .for_each(|value| *value = graph.carry(*value));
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
    let mut look = common.look;
    look[..3].copy_from_slice(&[r, g, b]);
    look
}
