//! Finds the noises that a shader can run in one loop.
//!
//! Drivers copy a function into each place that calls it, and the time that they take grows much
//! faster than the copies do. A loop has one copy, however many noises it runs.

use std::collections::BTreeMap;

use super::op::{Op, Value};
use super::stage::{Stage, Step};

/// A stage with more fields than this bundles those of its branches too. They then run all over a
/// tile, unless their branch is shut all over it.
const CROWDED: usize = 32;

/// By the name of their function: single numbers of the body's own position, two or more of each.
pub(super) fn bundles(stage: &Stage) -> BTreeMap<String, Vec<Value>> {
    let fields = stage.ops.iter().filter(|op| matches!(op, Op::Field(..))).count();
    let unbranched = |step: &Step| if let Step::Op(value) = step { Some(*value) } else { None };
    let candidates: Vec<Value> = match fields > CROWDED {
        true => (0..stage.ops.len()).map(Value).collect(),
        false => stage.steps.iter().filter_map(unbranched).collect(),
    };
    let mut bundles = BTreeMap::<String, Vec<Value>>::new();
    for value in candidates {
        if let Op::Field(field, position) = &stage.ops[value.0]
            && field.output_count() == 1
            && stage.is_position(*position)
        {
            bundles.entry(field.routine().name).or_default().push(value);
        }
    }
    bundles.retain(|_, members| members.len() > 1);
    bundles
}
