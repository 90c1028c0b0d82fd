//! Modifiers that colour the ground.

use super::{Kind, Node, Pass, Stack};
use crate::planet::colour::{Colour, Gradient};
use crate::planet::paint::by_biome;
use crate::program::Value;

pub(super) const KINDS: &[Kind] = &[
    Kind::new("AltitudeColorGradient", Pass::Final, altitude_color_gradient),
    Kind::new("ColorBands", Pass::Final, color_bands),
    Kind::new("DebugVisualize", Pass::Final, debug_visualize),
    Kind::new("DebugVisualizeBiomes", Pass::Final, debug_visualize_biomes),
];

const BIOME_COLOURS: [&str; 16] = [
    "c0", "c1", "c2", "c3", "c4", "c5", "c6", "c7", "c8", "c9", "c10", "c11", "c12", "c13", "c14",
    "c15",
];

fn altitude_color_gradient(node: Node<'_>, stack: &mut Stack) {
    node.ignore(&["textureIndex"]);
    let height = stack.height();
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
