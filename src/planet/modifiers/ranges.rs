//! Lists of ascending, overlapping ranges, which choose biomes and sub-biomes.

use crate::program::{Graph, Value};

/// The weight of each range at `x`. They sum to 1.
///
/// The first range that ends above `x`, or else the last, is chosen. Where it overlaps the next,
/// the weight passes over to that one.
pub(super) fn weights(graph: &mut Graph, x: Value, ranges: &[[f64; 2]]) -> Vec<Value> {
    let mut weights = vec![Value::ZERO; ranges.len()];
    let mut unchosen = Value::ONE;
    for (index, pair) in ranges.windows(2).enumerate() {
        let ([_, end], [next_start, _]) = (pair[0], pair[1]);
        let limit = graph.number(end);
        let below = graph.less(x, limit);
        let chosen = graph.mul(unchosen, below);
        unchosen = graph.sub(unchosen, chosen);
        let share = graph.ramp(x, [next_start.min(end), end]);
        weights[index + 1] = graph.mul(chosen, share);
        let kept = graph.sub(chosen, weights[index + 1]);
        weights[index] = graph.add(weights[index], kept);
    }
    if let Some(last) = weights.last_mut() {
        *last = graph.add(*last, unchosen);
    }
    weights
}
