//! Functions from one slot to another.

use std::sync::Arc;

use super::{Kind, Node, Pass, Stack};
use crate::document::{FromText, comma_list};
use crate::program::{Curve, Graph, Key, Value};

pub(super) const KINDS: &[Kind] = &[
    Kind::game("VertexData.RemapLinear", Pass::Height, |node, stack| remap(node, stack, linear)),
    Kind::game("VertexData.RemapLinearDual", Pass::Height, |node, stack| {
        remap(node, stack, linear_dual)
    }),
    Kind::game("VertexData.RemapCurve", Pass::Height, |node, stack| remap(node, stack, curve)),
    Kind::game("VertexData.Clamp", Pass::Height, |node, stack| remap(node, stack, clamp)),
    Kind::game("VertexData.GenerateHeight", Pass::Height, |node, stack| {
        remap(node, stack, generate_height)
    }),
];

pub(super) fn remap(
    node: Node<'_>,
    stack: &mut Stack,
    function: fn(Node<'_>, &mut Graph, Value) -> Value,
) {
    let input = stack.read(node, "dataIndexInput");
    let output = function(node, &mut stack.graph, input);
    stack.write(node, "dataIndexOutput", output);
}

fn linear(node: Node<'_>, graph: &mut Graph, x: Value) -> Value {
    let share = graph.ramp(x, [node.get("fromMinValue", -1.0), node.get("fromMaxValue", 1.0)]);
    graph.lerp([node.get("toMinValue", 0.0), node.get("toMaxValue", 1.0)], share)
}

fn linear_dual(node: Node<'_>, graph: &mut Graph, x: Value) -> Value {
    let (size, negative) = (graph.abs(x), graph.less(x, Value::ZERO));
    let (mapped, sign) = (linear(node, graph, size), graph.lerp([1.0, -1.0], negative));
    graph.mul(mapped, sign)
}

fn curve(node: Node<'_>, graph: &mut Graph, x: Value) -> Value {
    node.required("curve").map_or(x, |curve| graph.curve(&Arc::new(curve), x))
}

fn clamp(node: Node<'_>, graph: &mut Graph, x: Value) -> Value {
    let [least, most] =
        [node.get("clampMin", 0.0), node.get("clampMax", 1.0)].map(|end| graph.number(end));
    graph.clamp(x, least, most)
}

fn generate_height(node: Node<'_>, graph: &mut Graph, x: Value) -> Value {
    let [from, to] = [node.get("inputMinValue", -1.0), node.get("inputMaxValue", 1.0)];
    let [low, high] = [node.get("minHeight", 0.0), node.get("maxHeight", 1.0)];
    let ratio = |rise: f64, run: f64| if run == 0.0 { 0.0 } else { rise / run };
    if node.choice("generateHeightType", &[("LerpMinToMax", false), ("LerpToFromZero", true)]) {
        let (negative, positive) = (graph.min(x, Value::ZERO), graph.max(x, Value::ZERO));
        let parts =
            [graph.scale(negative, ratio(low, from)), graph.scale(positive, ratio(high, to))];
        graph.sum(parts)
    } else {
        let rate = ratio(high - low, to - from);
        let scaled = graph.scale(x, rate);
        graph.offset(scaled, low - from * rate)
    }
}

/// A number in a curve's key. The game marks a step with an infinite slope.
struct KeyNumber(f64);

impl FromText for KeyNumber {
    fn from_text(text: &str) -> Result<Self, String> {
        text.parse()
            .ok()
            .filter(|number: &f64| number.is_infinite())
            .map_or_else(|| f64::from_text(text), Ok)
            .map(Self)
    }
}

impl FromText for Curve {
    fn from_text(text: &str) -> Result<Self, String> {
        let mut keys = Vec::new();
        for key in text.split('|').filter(|key| !key.trim().is_empty()) {
            let numbers: Vec<KeyNumber> =
                comma_list(key).map_err(|why| format!("has a key whose every part {why}"))?;
            keys.push(match numbers.iter().map(|number| number.0).collect::<Vec<_>>()[..] {
                [x, y, slope_in, slope_out, ..] if x.is_finite() && y.is_finite() => {
                    Key { x, y, slope_in, slope_out }
                }
                _ => {
                    return Err(format!(
                        "has the key `{}`, which is not x,y,inSlope,outSlope",
                        key.trim()
                    ));
                }
            });
        }
        keys.sort_by(|a, b| a.x.total_cmp(&b.x));
        Ok(Self::hermite(&keys))
    }
}
