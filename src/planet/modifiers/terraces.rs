//! Modifiers that turn a slope into steps.

use super::remap::remap;
use super::{Kind, Node, Pass};
use crate::program::{Graph, Value};

pub(super) const KINDS: &[Kind] = &[
    Kind::documented("Terraces", Pass::Height, |node, stack| remap(node, stack, by_positions)),
    Kind::documented("Terraces2", Pass::Height, |node, stack| remap(node, stack, by_sections)),
];

const MOST_STEPS: usize = 256;
const EXPONENTS: std::ops::RangeInclusive<f64> = 0.01..=100.0;

/// A step, which ends where the next starts.
struct Section {
    start: f64,
    /// The share of it that is level.
    flatness: f64,
    exponent: f64,
}

fn by_positions(node: Node<'_>, graph: &mut Graph, x: Value) -> Value {
    let exponent = node.within("exponent", EXPONENTS, 3.0);
    let starts = node.required::<Vec<f64>>("positions").unwrap_or(vec![0.0; 2]).into_iter();
    stepped(
        node,
        graph,
        x,
        starts.map(|start| Section { start, flatness: 0.0, exponent }).collect(),
    )
}

fn by_sections(node: Node<'_>, graph: &mut Graph, x: Value) -> Value {
    let read = |section: Node<'_>| Section {
        start: section.required("start").unwrap_or_default(),
        flatness: section.within("flatness", 0.0..=1.0, 0.5),
        exponent: section.within("slopeExponent", EXPONENTS, 1.0),
    };
    stepped(node, graph, x, node.children("Section").into_iter().map(read).collect())
}

/// Below the first start and above the last, `x` stays as it is.
fn stepped(node: Node<'_>, graph: &mut Graph, x: Value, mut sections: Vec<Section>) -> Value {
    if !(2..=MOST_STEPS).contains(&sections.len()) {
        node.error(format!("terraces need from 2 to a limit of {MOST_STEPS} positions"));
        return x;
    }
    sections.sort_by(|a, b| a.start.total_cmp(&b.start));
    let [first, last] = [0, sections.len() - 1].map(|index| graph.number(sections[index].start));
    let beyond = graph.sub(x, last);
    let mut parts = vec![graph.min(x, first), graph.max(beyond, Value::ZERO)];
    for pair in sections.windows(2) {
        let (&Section { start, flatness, exponent }, end) = (&pair[0], pair[1].start);
        let share = graph.ramp(x, [start + flatness * (end - start), end]);
        let share = graph.power_of(share, exponent);
        parts.push(graph.scale(share, end - start));
    }
    graph.sum(parts)
}
