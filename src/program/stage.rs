//! Cuts a graph down to what some outputs need, and orders the work.

use super::op::Op;
use super::{Graph, Value};

/// A planet's work, split where normals become known.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// Gives a vertex's data array: its height, then every value that `finish` needs.
    pub shape: Stage,
    /// Gives the wanted outputs from the data array and the slope.
    pub finish: Stage,
}

impl Program {
    pub fn new(graph: &Graph, height: Value, outputs: &[Value]) -> Self {
        let mut data = vec![height];
        let mut finish = Stage::new(graph, outputs);
        for op in &mut finish.ops {
            if let Op::Carry(value) = *op {
                *op = Op::Data(data.len());
                data.push(value);
            }
        }
        Self { shape: Stage::new(graph, &data), finish }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Step {
    Op(Value),
    /// `body` is needed only where `condition` is not 0. The `gates` bring its results out.
    Branch {
        condition: Value,
        body: Vec<Step>,
        gates: Vec<Value>,
    },
}

/// The live part of a graph, renumbered, with each op inside the innermost branch that may hold it.
#[derive(Clone, Debug)]
pub(crate) struct Stage {
    pub(super) ops: Vec<Op>,
    pub(super) steps: Vec<Step>,
    pub(super) outputs: Vec<Value>,
}

impl Stage {
    pub fn new(graph: &Graph, outputs: &[Value]) -> Self {
        let mut live = vec![false; graph.ops.len()];
        outputs.iter().for_each(|output| live[output.0] = true);
        for (index, op) in graph.ops.iter().enumerate().rev() {
            if live[index] {
                op.operands().iter().for_each(|operand| live[operand.0] = true);
            }
        }
        let mut renumbered = vec![Value::ZERO; graph.ops.len()];
        let mut ops = Vec::new();
        for (index, op) in graph.ops.iter().enumerate() {
            if live[index] || matches!(op, Op::Further(field) if live[field.0]) {
                let mut op = op.clone();
                op.operands_mut().into_iter().for_each(|operand| *operand = renumbered[operand.0]);
                renumbered[index] = Value(ops.len());
                ops.push(op);
            }
        }
        let outputs: Vec<Value> = outputs.iter().map(|output| renumbered[output.0]).collect();
        Self { steps: schedule(&ops, &outputs), ops, outputs }
    }

    /// The steps that make some values, each still within its branch.
    pub(super) fn steps_for(&self, values: impl IntoIterator<Item = Value>) -> Vec<Step> {
        let mut is_needed = vec![false; self.ops.len()];
        values.into_iter().for_each(|value| is_needed[value.0] = true);
        self.needed_of(&self.steps, &mut is_needed)
    }

    fn needed_of(&self, steps: &[Step], is_needed: &mut [bool]) -> Vec<Step> {
        let keeps = |value: &Value, is_needed: &mut [bool]| {
            if is_needed[value.0] {
                self.ops[value.0].operands().iter().for_each(|operand| is_needed[operand.0] = true);
            }
            is_needed[value.0]
        };
        let kept = |step: &Step| match step {
            Step::Op(value) => keeps(value, is_needed).then(|| step.clone()),
            &Step::Branch { condition, ref body, ref gates } => {
                let gates: Vec<Value> =
                    gates.iter().copied().filter(|gate| keeps(gate, is_needed)).collect();
                let body = self.needed_of(body, is_needed);
                let is_kept = !(body.is_empty() && gates.is_empty());
                is_needed[condition.0] |= is_kept;
                is_kept.then_some(Step::Branch { condition, body, gates })
            }
        };
        let mut steps: Vec<Step> = steps.iter().rev().filter_map(kept).collect();
        steps.reverse();
        steps
    }

    /// Whether a vector is the body's own position.
    pub(super) fn is_position(&self, vector: [Value; 3]) -> bool {
        (0..3).all(|axis| matches!(self.ops[vector[axis].0], Op::Position(own) if own == axis))
    }

    /// A value and, if it is a field, its further outputs.
    pub(super) fn with_further(&self, value: Value) -> impl Iterator<Item = Value> + use<> {
        let count =
            if let Op::Field(field, _) = &self.ops[value.0] { field.output_count() } else { 1 };
        (value.0..value.0 + count).map(Value)
    }

    pub fn output_count(&self) -> usize {
        self.outputs.len()
    }
}

/// The body of a branch, or the whole stage. A scope's index is greater than its parent's.
struct Scope {
    parent: usize,
    /// Last first. A branch comes with the index of its body's scope.
    steps: Vec<(Step, Option<usize>)>,
}

fn schedule(ops: &[Op], outputs: &[Value]) -> Vec<Step> {
    let mut scopes = vec![Scope { parent: 0, steps: Vec::new() }];
    let mut homes: Vec<Option<usize>> = vec![None; ops.len()];
    outputs.iter().for_each(|output| homes[output.0] = Some(0));
    let same_group = |&a: &usize, &b: &usize| matches!((&ops[a], &ops[b]), (Op::Gate { group: a, .. }, Op::Gate { group: b, .. }) if a == b);
    let indices: Vec<usize> = (0..ops.len()).collect();
    for run in indices.chunk_by(same_group).rev() {
        let wanted_in = run.iter().filter_map(|&index| homes[index]);
        let Some(home) = wanted_in.reduce(|a, b| enclosing(&scopes, a, b)) else { continue };
        let mut uses = Vec::new();
        if let Op::Gate { condition, .. } = ops[run[0]] {
            let body = scopes.len();
            scopes.push(Scope { parent: home, steps: Vec::new() });
            uses.push((condition, home));
            uses.extend(run.iter().map(|&gate| (ops[gate].operands()[1], body)));
            let gates = run.iter().copied().map(Value).collect();
            scopes[home]
                .steps
                .push((Step::Branch { condition, body: Vec::new(), gates }, Some(body)));
        } else {
            uses.extend(ops[run[0]].operands().into_iter().map(|operand| (operand, home)));
            scopes[home].steps.push((Step::Op(Value(run[0])), None));
        }
        for (operand, scope) in uses {
            let home = &mut homes[operand.0];
            *home = Some(home.map_or(scope, |other| enclosing(&scopes, scope, other)));
        }
    }
    assemble(&mut scopes, 0)
}

/// The innermost scope that holds both.
fn enclosing(scopes: &[Scope], mut a: usize, mut b: usize) -> usize {
    while a != b {
        (a, b) = (a.min(b), scopes[a.max(b)].parent);
    }
    a
}

fn assemble(scopes: &mut [Scope], scope: usize) -> Vec<Step> {
    let steps = std::mem::take(&mut scopes[scope].steps).into_iter().rev();
    steps
        .map(|(mut step, inner)| {
            if let (Step::Branch { body, .. }, Some(inner)) = (&mut step, inner) {
                *body = assemble(scopes, inner);
            }
            step
        })
        .collect()
}
