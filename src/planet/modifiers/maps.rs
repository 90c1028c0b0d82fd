//! Modifiers that read images.

use std::path::Path;
use std::sync::Arc;

use super::{Kind, Node, Pass, Stack};
use crate::document::{Topic, suggestion};
use crate::planet::colour::Colour;
use crate::planet::pictures::{self, Wanted};
use crate::program::map::Projection;
use crate::program::{Curve, Field, Value};

pub(super) const KINDS: &[Kind] = &[
    Kind::own("HeightMap", Pass::Height, height_map),
    Kind::own("MapData", Pass::Height, |node, stack| data(node, stack, Wanted::Channel)),
    Kind::own("ColorMap", Pass::Final, color_map),
    Kind::documented("CubemapData", Pass::Height, |node, stack| {
        data(node, stack, Wanted::CubeChannel)
    }),
];

const CHANNELS: &[(&str, usize)] = &[("Red", 0), ("Green", 1), ("Blue", 2), ("Alpha", 3)];

/// The end of a message about a missing file, if its folder has one of nearly that name.
fn alike(path: &Path) -> String {
    let entries = std::fs::read_dir(path.with_file_name(".")).into_iter().flatten().flatten();
    let names: Vec<String> = entries.map(|entry| entry.file_name().display().to_string()).collect();
    let typed = path.file_name().filter(|_| !path.exists()).map(|name| name.display().to_string());
    typed.map_or_else(String::new, |typed| suggestion(&typed, names.iter().map(String::as_str)))
}

/// The wanted channels at the position, and whether they are measurements and not shares of 1.
fn sample(node: Node<'_>, stack: &mut Stack, wanted: Wanted) -> Option<(Vec<Value>, bool)> {
    let west = node.get("centerLongitude", 0.0) / 360.0 - 0.5;
    let name = node.required::<String>("path")?;
    let supplied =
        stack.images.iter().find(|(own, _)| *own == name).map(|(_, image)| image.load(wanted));
    // A file written on Windows works everywhere.
    let path = stack.folder.join(name.replace('\\', "/"));
    stack.sources.extend(supplied.is_none().then(|| path.clone()));
    let (maps, facts) = supplied
        .unwrap_or_else(|| pictures::load(&path, wanted))
        .map_err(|why| {
            node.error_at("path", format!("cannot use {}: {why}{}", path.display(), alike(&path)))
        })
        .ok()?;
    if facts.gaps > 0 {
        let message = format!(
            "{} of the numbers in {} are missing, and read as 0",
            facts.gaps,
            path.display()
        );
        node.report.say(Topic::Warning, node.spot_of("path"), message);
    }
    let fields = maps.into_iter().map(|map| Field::Map(Projection { map, west }));
    let graph = &mut stack.graph;
    let channel = |field| {
        let [value] = graph.field(field, Value::POSITION);
        // Cubics overshoot at an edge, but black and white are the ends of a range.
        if facts.is_raw { value } else { graph.saturate(value) }
    };
    Some((fields.map(channel).collect(), facts.is_raw))
}

fn height_map(node: Node<'_>, stack: &mut Stack) {
    let range = [node.get("minHeight", 0.0), node.get("maxHeight", 1.0)];
    let mask = stack.read_mask(node, "maskDataIndex");
    let sampled = sample(node, stack, Wanted::Channel(node.choice("channel", CHANNELS)));
    if matches!(sampled, Some((_, false))) && node.text("maxHeight").is_none() {
        node.error(
            "this image does not hold metres, so give `maxHeight`: the height of its white".into(),
        );
    }
    let is_scaled = ["minHeight", "maxHeight"].into_iter().find(|name| node.text(name).is_some());
    if let (Some(name), Some((channels, true))) = (is_scaled, &sampled)
        && stack.graph.size(channels[0]) > 10.0
    {
        let message = "this image holds metres, and not shares of 1, so leave out `minHeight` and `maxHeight`";
        node.error_at(name, format!("{message}; MapData can scale it"));
    }
    let metres = stack.graph.lerp(range, sampled.map_or(Value::ZERO, |(channels, _)| channels[0]));
    let [masked] = stack.graph.masked([metres], mask);
    stack.add_height(node, masked);
}

fn data(node: Node<'_>, stack: &mut Stack, wanted: fn(usize) -> Wanted) {
    let sampled = sample(node, stack, wanted(node.choice("channel", CHANNELS)));
    let range = [node.get("minValue", 0.0), node.get("maxValue", 1.0)];
    let value = stack.graph.lerp(range, sampled.map_or(Value::ZERO, |(channels, _)| channels[0]));
    stack.write(node, "dataIndexOutput", value);
}

fn color_map(node: Node<'_>, stack: &mut Stack) {
    let mask = stack.read_mask(node, "maskDataIndex");
    let (channels, is_linear) =
        sample(node, stack, Wanted::Colour).unwrap_or((vec![Value::ZERO; 3], true));
    let keys =
        (0..=255).map(|byte| f64::from(byte) / 255.0).map(|c| (c, Colour::srgb(c, c, c).0.x));
    let (to_linear, graph) = (Arc::new(Curve::linear(&keys.collect::<Vec<_>>())), &mut stack.graph);
    let colour = [0, 1, 2].map(|index| {
        if is_linear { channels[index] } else { graph.curve(&to_linear, channels[index]) }
    });
    let colour = graph.masked(colour, mask);
    stack.add_look(&colour);
}
