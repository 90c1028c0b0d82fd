//! Finds the fields that a shader can run in one loop.
//!
//! Drivers copy a function into each place that calls it, and the time that they take grows much
//! faster than the copies do. A loop has one copy, however many fields it runs.

use std::collections::BTreeMap;

use super::op::{Op, Value};
use super::stage::{Stage, Step};

/// A stage with more fields than this bundles those of its branches too. They then run all over a
/// tile, unless their branch is shut all over it.
const CROWDED: usize = 32;

/// A loop over fewer fields costs more to run than it saves in compiling.
const FEWEST: usize = 4;

/// Groups of fields with one function. None needs another of its own bundle, or of a later one.
pub(super) fn bundles(stage: &Stage, is_sheet: impl Fn(Value) -> bool) -> Vec<Vec<Value>> {
    let is_run =
        |index: usize| matches!(stage.ops[index], Op::Field(..)) && !is_sheet(Value(index));
    let is_crowded = (0..stage.ops.len()).filter(|&index| is_run(index)).count() > CROWDED;
    let mut is_free = vec![is_crowded; stage.ops.len()];
    for step in &stage.steps {
        if let Step::Op(value) = step {
            is_free[value.0] = true;
        }
    }
    // The longest chain of fields that ends in each op. Nothing, if a gate stands before it.
    let mut depths: Vec<Option<usize>> = Vec::new();
    let mut bundles = BTreeMap::<(usize, String), Vec<Value>>::new();
    for (index, op) in stage.ops.iter().enumerate() {
        let before = op.operands().iter().try_fold(0, |most, x| Some(depths[x.0]?.max(most)));
        depths.push(match (op, before) {
            (Op::Gate { .. }, _) => None,
            (Op::Field(field, _), Some(depth)) if is_free[index] && is_run(index) => {
                bundles.entry((depth, field.routine().name)).or_default().push(Value(index));
                Some(depth + 1)
            }
            _ => before,
        });
    }
    bundles.into_values().filter(|members| members.len() >= FEWEST).collect()
}
