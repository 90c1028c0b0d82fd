//! Colours chosen by height, slope and a slot, through range lists within range lists.

use super::{Kind, Node, Pass, Stack, ranges};
use crate::planet::colour::Colour;
use crate::planet::look::{Look, padded, read_look};
use crate::program::Value;

pub(super) const KINDS: &[Kind] = &[
    Kind::documented("AltitudeSlopeBiomeColorAndTexture", Pass::Final, |node, stack| {
        table(node, stack, [0, 1, 2])
    }),
    Kind::documented("BiomeAltitudeSlopeColorAndTexture", Pass::Final, |node, stack| {
        table(node, stack, [2, 0, 1])
    }),
];

const MOST_ENTRIES: usize = 64;

/// `order` says how the three kinds of list nest.
fn table(node: Node<'_>, stack: &mut Stack, order: [usize; 3]) {
    let lists = [
        ("Altitude", stack.read_height()),
        ("Slope", stack.read_slope(node, node.spot_of("pass"))),
        ("Biome", stack.read(node, "dataIndexInput")),
    ];
    let look = look_within(node, stack, &order.map(|index| lists[index]));
    stack.add_look(&look);
}

/// An element has a look of its own unless it holds a list. Any kind of list may be left out.
fn look_within(node: Node<'_>, stack: &mut Stack, lists: &[(&'static str, Value)]) -> Look {
    let Some((&(name, selector), inner)) = lists.split_first() else {
        let parts =
            read_look(node, node.required::<Colour>("color").unwrap_or_default(), &stack.textures);
        return padded(&parts.map(|part| stack.graph.number(part)));
    };
    let entries = node.children(name);
    if entries.is_empty() {
        return look_within(node, stack, inner);
    } else if entries.len() > MOST_ENTRIES {
        node.refuse(format!("more <{name}>s than the limit of {MOST_ENTRIES}"));
        return padded(&[]);
    }
    let ranges: Vec<[f64; 2]> =
        entries.iter().map(|entry| entry.required("range").unwrap_or_default()).collect();
    let weights = ranges::weights(&mut stack.graph, selector, &ranges);
    entries.into_iter().zip(weights).fold(padded(&[]), |sum, (entry, weight)| {
        let look = look_within(entry, stack, inner);
        std::array::from_fn(|part| stack.graph.add_product(sum[part], look[part], weight))
    })
}
