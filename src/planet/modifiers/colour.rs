//! Modifiers that colour the ground.

use super::{Kind, Node, Pass, Stack};
use crate::planet::colour::{Colour, Gradient};
use crate::planet::look::{FIRST_MATERIAL, FIRST_PLANT, SMOOTHNESS, read_finish};
use crate::planet::paint::by_biome;
use crate::program::{Graph, Value};

pub(super) const KINDS: &[Kind] = &[
    Kind::game("VertexData.AltitudeColorGradient", Pass::Final, altitude_color_gradient),
    Kind::game("VertexData.ColorBands", Pass::Final, color_bands),
    Kind::game("VertexData.DebugVisualize", Pass::Final, debug_visualize),
    Kind::game("VertexData.Biomes.DebugVisualizeBiomes", Pass::Final, debug_visualize_biomes),
    Kind::documented("AddColor", Pass::Final, add_color),
    Kind::documented("ColorBlend", Pass::Final, color_blend),
    Kind::documented("DebugFace", Pass::Final, debug_face),
];

const BIOME_COLOURS: [&str; 16] = [
    "c0", "c1", "c2", "c3", "c4", "c5", "c6", "c7", "c8", "c9", "c10", "c11", "c12", "c13", "c14",
    "c15",
];

fn altitude_color_gradient(node: Node<'_>, stack: &mut Stack) {
    node.ignore(&["textureIndex"]);
    let height = stack.read_height();
    let share =
        stack.graph.ramp(height, [node.get("minAltitude", 0.0), node.get("maxAltitude", 1000.0)]);
    if let Some(gradient) = node.required::<Gradient>("color") {
        let colour = gradient.lower(&mut stack.graph, share);
        stack.add_look(&colour);
    }
}

/// Bands lie end to end. Each has a core of its own colour between two blends that reach halfway
/// to its neighbours'.
fn color_bands(node: Node<'_>, stack: &mut Stack) {
    node.ignore_children(&["RandomColorBands"]);
    let read =
        |band: Node<'_>| (band.get("color", Colour::default()), band.get("weights", [1.0_f64; 3]));
    let bands: Vec<_> = node.list("ColorBands", "ColorBand").into_iter().map(read).collect();
    let (mut keys, mut end) = (Vec::new(), 0.0);
    for (index, &(colour, weights)) in bands.iter().enumerate() {
        let [lower, core, upper] = weights.map(|weight| weight.max(0.0));
        let start = end + if index == 0 { 0.0 } else { lower };
        end = start + core;
        keys.extend([(start, colour), (end, colour)]);
        if let Some((next, _)) = bands.get(index + 1) {
            end += upper;
            keys.push((end, Colour(colour.0.midpoint(next.0))));
        }
    }
    let share = input_share(node, stack);
    let along = stack.graph.scale(share, end);
    let colour = Gradient::new(keys).lower(&mut stack.graph, along);
    stack.add_look(&colour);
}

fn add_color(node: Node<'_>, stack: &mut Stack) {
    let colour = ["dataIndexR", "dataIndexG", "dataIndexB"].map(|name| stack.read(node, name));
    stack.add_look(&colour);
}

/// From the source, the destination and the source's alpha.
type Factor = fn(&mut Graph, [Value; 3]) -> Value;

const FACTORS: &[(&str, Factor)] = &[
    ("SrcAlpha", |_, [_, _, alpha]| alpha),
    ("OneMinusSrcAlpha", |graph, [_, _, alpha]| graph.complement(alpha)),
    ("Zero", |_, _| Value::ZERO),
    ("One", |_, _| Value::ONE),
    ("SrcColor", |_, [source, _, _]| source),
    ("OneMinusSrcColor", |graph, [source, _, _]| graph.complement(source)),
    ("DstColor", |_, [_, destination, _]| destination),
    ("OneMinusDstColor", |graph, [_, destination, _]| graph.complement(destination)),
];

/// The mask says how much of the blend's result is taken, so it works with any factors.
fn color_blend(node: Node<'_>, stack: &mut Stack) {
    let (mask, before) = (stack.read_mask(node, "maskDataIndex"), stack.look());
    let graph = &mut stack.graph;
    let source = node.required::<Colour>("color").unwrap_or_default().lower(graph);
    let (mask, alpha) =
        (graph.saturate(mask), graph.number(node.within("opacity", 0.0..=1.0, 1.0)));
    let factors = [
        node.choice("sourceFactor", FACTORS),
        node.optional_choice("destinationFactor", FACTORS).unwrap_or(FACTORS[1].1),
    ];
    let change = [0, 1, 2].map(|channel| {
        let [of_source, of_before] =
            factors.map(|factor| factor(graph, [source[channel], before[channel], alpha]));
        let kept = graph.mul(before[channel], of_before);
        let blended = graph.add_product(kept, source[channel], of_source);
        let change = graph.sub(blended, before[channel]);
        graph.mul(change, mask)
    });
    let mut change = change.to_vec();
    if ["material", "textureIndex", "smoothness", "metallicness"].map(|name| node.text(name))
        != [None; 4]
    {
        let (finish, share) = (read_finish(node, &stack.textures), stack.graph.mul(mask, alpha));
        let names_material = finish[FIRST_MATERIAL..].contains(&1.0);
        for part in SMOOTHNESS..if names_material { FIRST_PLANT } else { FIRST_MATERIAL } {
            let wanted = stack.graph.number(finish[part]);
            let gap = stack.graph.sub(wanted, before[part]);
            change.push(stack.graph.mul(gap, share));
        }
    }
    stack.add_look(&change);
}

/// Red, green and blue for X+, Y+ and Z+, and their complements for the faces opposite.
fn debug_face(_: Node<'_>, stack: &mut Stack) {
    let graph = &mut stack.graph;
    let sizes = Value::POSITION.map(|axis| graph.abs(axis));
    let is_face = [0, 1, 2].map(|axis| {
        let other = graph.max(sizes[(axis + 1) % 3], sizes[(axis + 2) % 3]);
        graph.less(other, sizes[axis])
    });
    let outward = [0, 1, 2].map(|axis| graph.mul(is_face[axis], Value::POSITION[axis]));
    let outward = graph.sum(outward);
    let is_opposite = graph.less(outward, Value::ZERO);
    let colour = is_face.map(|is_face| {
        let difference = graph.sub(is_face, is_opposite);
        graph.abs(difference)
    });
    stack.overlay(colour);
}

fn debug_visualize(node: Node<'_>, stack: &mut Stack) {
    let share = input_share(node, stack);
    let colour = node
        .child("Gradient")
        .map_or_else(Gradient::diverging, Gradient::read)
        .lower(&mut stack.graph, share);
    stack.overlay(colour);
}

fn debug_visualize_biomes(node: Node<'_>, stack: &mut Stack) {
    let given = BIOME_COLOURS.map(|name| node.optional(name));
    let colour = by_biome(&mut stack.graph, &stack.strengths, |index| *given.get(index)?);
    stack.overlay(colour);
}

fn input_share(node: Node<'_>, stack: &mut Stack) -> Value {
    let x = stack.read(node, "dataIndex");
    stack.graph.ramp(x, [node.get("minInputValue", -1.0), node.get("maxInputValue", 1.0)])
}
