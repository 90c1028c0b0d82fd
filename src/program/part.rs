//! Cuts a long stage into parts, each of which is a dispatch of its own.
//!
//! The time that a driver takes to compile a function grows about with the square of its length.

use std::collections::BTreeSet;

use super::op::{Op, Value};
use super::stage::{Stage, Step};

/// Few bodies have more.
const MOST_OPS: usize = 700;

pub(super) struct Part {
    pub steps: Vec<Step>,
    /// What it takes from earlier parts.
    pub borrowed: BTreeSet<Value>,
}

/// The last part borrows the stage's outputs too.
pub(super) fn parts(stage: &Stage) -> Vec<Part> {
    let pieces = cut(stage, &stage.steps, &mut 0);
    let last = pieces.len() - 1;
    let mut is_made = vec![false; stage.ops.len()];
    let part = |(index, steps): (usize, Vec<Step>)| {
        let made = made_by(&steps);
        let mut borrowed: BTreeSet<Value> = conditions_in(&steps).into_iter().collect();
        borrowed.extend(made.iter().flat_map(|value| stage.ops[value.0].operands()));
        borrowed.extend(stage.outputs.iter().filter(|_| index == last));
        borrowed.retain(|value| is_made[value.0]);
        made.into_iter()
            .flat_map(|value| stage.with_parts(value))
            .for_each(|x| is_made[x.0] = true);
        Part { steps, borrowed }
    };
    pieces.into_iter().enumerate().map(part).collect()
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
