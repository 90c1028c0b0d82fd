//! Finds the fields that a shader can run in one loop.
//!
//! Drivers copy a function into each place that calls it, and the time that they take grows much
//! faster than the copies do. A loop has one copy, however many fields it runs.

use std::collections::BTreeMap;

use super::op::{Op, Value};
use super::part::made_by;
use super::stage::{Stage, Step};

/// A part with more fields than this bundles those of its branches too. They then run all over a
/// tile, unless their branch is shut all over it.
const CROWDED: usize = 24;

/// A loop over fewer fields costs more to run than it saves in compiling.
const FEWEST: usize = 4;

/// Groups of fields with one function. None needs another of its own bundle, or of a later one.
pub(super) fn bundles(
    stage: &Stage,
    steps: &[Step],
    is_sheet: impl Fn(Value) -> bool,
) -> Vec<Vec<Value>> {
    let mut made = made_by(steps);
    made.sort_unstable();
    let is_run = |value: Value| matches!(stage.ops[value.0], Op::Field(..)) && !is_sheet(value);
    let is_crowded = made.iter().filter(|&&value| is_run(value)).count() > CROWDED;
    let mut is_free = vec![is_crowded; stage.ops.len()];
    for step in steps {
        if let Step::Op(value) = step {
            is_free[value.0] = true;
        }
    }
    // The longest chain of fields that ends in each op. Nothing, if a gate stands before it.
    let mut depths = vec![Some(0); stage.ops.len()];
    let mut bundles = BTreeMap::<(usize, String), Vec<Value>>::new();
    for value in made {
        let op = &stage.ops[value.0];
        let before = op.operands().iter().try_fold(0, |most, x| Some(depths[x.0]?.max(most)));
        depths[value.0] = match (op, before) {
            (Op::Gate { .. }, _) => None,
            (Op::Field(field, _), Some(depth)) if is_free[value.0] && is_run(value) => {
                bundles.entry((depth, field.routine().name)).or_default().push(value);
                Some(depth + 1)
            }
            _ => before,
        };
    }
    bundles.into_values().filter(|members| members.len() >= FEWEST).collect()
}
