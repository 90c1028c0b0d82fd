//! Cuts a long stage into parts, each of which is a dispatch of its own.
//!
//! The time that a driver takes to compile a function grows about with the square of its length.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::op::{Op, Value};
use super::stage::{Stage, Step};

/// In one part. Few bodies need a second.
const MOST_OPS: usize = 700;

pub(super) struct Part {
    pub steps: Vec<Step>,
    made: BTreeSet<Value>,
    /// What it takes from earlier parts.
    pub borrowed: BTreeSet<Value>,
}

/// The last part borrows the stage's outputs too.
pub(super) fn parts(stage: &Stage) -> Vec<Part> {
    let pieces = cut(stage, &stage.steps, &mut 0);
    let last = pieces.len() - 1;
    let mut is_made = vec![false; stage.ops.len()];
    let part = |(index, steps): (usize, Vec<Step>)| {
        let written = made_by(&steps).into_iter().flat_map(|value| stage.with_further(value));
        // A field's further outputs are made with it, even if their steps come after a cut.
        let made: BTreeSet<Value> = written.filter(|value| !is_made[value.0]).collect();
        let mut borrowed: BTreeSet<Value> = conditions_in(&steps).into_iter().collect();
        borrowed.extend(made.iter().flat_map(|value| stage.ops[value.0].operands()));
        borrowed.extend(stage.outputs.iter().filter(|_| index == last));
        borrowed.retain(|value| is_made[value.0]);
        made.iter().for_each(|value| is_made[value.0] = true);
        Part { steps, made, borrowed }
    };
    pieces.into_iter().enumerate().map(part).collect()
}

/// Gives each borrowed value as many slots of the data array as its `width`. `count` is the slots
/// taken so far.
pub(super) fn lent_slots(
    parts: &[Part],
    width: impl Fn(Value) -> usize,
    count: &mut usize,
) -> FxHashMap<Value, Vec<usize>> {
    let (mut slots, mut free) = (FxHashMap::<Value, Vec<usize>>::default(), Vec::new());
    // Backwards, a slot is in use from its value's last borrower to the part that makes it.
    for part in parts.iter().rev() {
        // A part loads all that it borrows before it stores anything, so the two may share slots.
        free.extend(part.made.iter().filter_map(|value| slots.get(value)).flatten());
        for &value in &part.borrowed {
            let take = |_| free.pop().unwrap_or_else(|| std::mem::replace(count, *count + 1));
            slots.entry(value).or_insert_with(|| (0..width(value)).map(take).collect());
        }
    }
    slots
}

/// `taken` counts the ops of the part so far. A branch that is cut has its gates in its last piece.
fn cut(stage: &Stage, steps: &[Step], taken: &mut usize) -> Vec<Vec<Step>> {
    let (mut done, mut open) = (Vec::new(), Vec::new());
    for step in steps {
        match step {
            Step::Op(value) => {
                if *taken >= MOST_OPS {
                    done.push(std::mem::take(&mut open));
                    *taken = 0;
                }
                *taken += usize::from(!matches!(stage.ops[value.0], Op::Number(_)));
                open.push(step.clone());
            }
            &Step::Branch { condition, ref body, ref gates } => {
                let mut pieces = cut(stage, body, taken);
                let last = pieces.pop().unwrap_or_default();
                for body in pieces {
                    open.push(Step::Branch { condition, body, gates: Vec::new() });
                    done.push(std::mem::take(&mut open));
                }
                *taken += gates.len();
                open.push(Step::Branch { condition, body: last, gates: gates.clone() });
            }
        }
    }
    done.push(open);
    done
}

pub(super) fn made_by(steps: &[Step]) -> Vec<Value> {
    let of_step = |step: &Step| match step {
        Step::Op(value) => vec![*value],
        Step::Branch { body, gates, .. } => [&made_by(body), &gates[..]].concat(),
    };
    steps.iter().flat_map(of_step).collect()
}

fn conditions_in(steps: &[Step]) -> Vec<Value> {
    let of_step = |step: &Step| match step {
        Step::Op(_) => Vec::new(),
        Step::Branch { condition, body, .. } => [&conditions_in(body), &[*condition][..]].concat(),
    };
    steps.iter().flat_map(of_step).collect()
}
