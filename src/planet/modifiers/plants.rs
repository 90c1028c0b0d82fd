//! Says where trees, boulders and grass stand.

use super::{Kind, Node, Pass, Stack};
use crate::planet::colour::Colour;
use crate::planet::look::{FIRST_PLANT, MATERIALS, Plant, Species};
use crate::planet::trace::Quantity;
use crate::program::Value;

pub(super) const KINDS: &[Kind] = &[Kind::own("Plants", Pass::Final, plants)];

const PLANTS: &[(&str, Plant)] = &[
    ("Conifer", Plant::Conifer),
    ("Broadleaf", Plant::Broadleaf),
    ("Boulder", Plant::Boulder),
    ("Grass", Plant::Grass),
];

fn plants(node: Node<'_>, stack: &mut Stack) {
    let (kind, mask) = (node.choice("kind", PLANTS), stack.read_mask(node, "maskDataIndex"));
    let before = stack.species[kind as usize].unwrap_or(kind.usual());
    stack.species[kind as usize] = Some(Species {
        size: node.within("size", 0.01..=200.0, before.size),
        colour: node.optional::<Colour>("color").map(|colour| colour.0).or(before.colour),
    });
    let [full, none] = node.get("slopeRange", [0.15, 0.25]);
    let slope = stack.read_slope(node, node.spot_of("pass"));
    let (graph, density) = (&mut stack.graph, node.within("density", 0.0..=1.0, 1.0));
    let (level, mask) = (graph.ramp(slope, [none, full]), graph.saturate(mask));
    let share = graph.mul(level, mask);
    let share = graph.scale(share, density);
    grow(stack, kind, share);
    stack.trace.output(Quantity::Density, share, None);
}

fn grow(stack: &mut Stack, kind: Plant, share: Value) {
    let (part, before) = (FIRST_PLANT + kind as usize, stack.layer().look);
    stack.layer().look[part] = stack.graph.add(before[part], share);
}

/// For a body from the game: boulders on all but snow, and with weather, grass and trees where it
/// has its grass texture. Trees stand thicker the darker that is.
pub(in crate::planet) fn usual_plants(stack: &mut Stack, is_temperate: bool) {
    let (look, graph) = (stack.common.look, &mut stack.graph);
    let [rock, grass, _, _, dirt] = MATERIALS.map(|(_, part)| look[part]);
    let (stony, darkness) = (graph.add(rock, dirt), graph.ramp(look[1], [0.14, 0.03]));
    let (wooded, polar) = (graph.mul(grass, darkness), graph.abs(Value::POSITION[1]));
    let cold = graph.ramp(polar, [0.55, 0.8]);
    let conifers = graph.mul(wooded, cold);
    let shares = [conifers, graph.sub(wooded, conifers), graph.scale(stony, 0.25), grass];
    for (kind, share) in Plant::ALL.into_iter().zip(shares) {
        if share != Value::ZERO && (is_temperate || kind == Plant::Boulder) {
            stack.species[kind as usize] = Some(kind.usual());
            grow(stack, kind, share);
        }
    }
}
