//! The two forms that a value has in a shader, and which of them a stage needs.
//!
//! `v7` is the value itself in f32, which is good enough for colours and is exactly 0 where it
//! should be. `d7` is its difference from its anchor, which keeps its precision however small the
//! region. Heights and the positions of fields use the second.

use Form::{Difference, Whole};

use super::Stage;
use super::op::{Binary, Op, Unary};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Whole,
    Difference,
}

/// Ops with no difference formula of their own: the anchor is subtracted from the whole.
pub(super) fn differs_from_whole(op: &Op, ops: &[Op]) -> bool {
    match op {
        Op::Binary(Binary::Power, _, exponent) => !matches!(ops[exponent.0], Op::Number(_)),
        _ => matches!(op, Op::Slope | Op::Data(_) | Op::Binary(Binary::Less, ..)),
    }
}

/// Ops whose whole is their anchor plus their difference: those that come in no other form, and
/// curves that would otherwise be searched twice.
pub(super) fn is_whole_from_difference(op: &Op, needed: [bool; 2]) -> bool {
    match op {
        Op::Curve(..) => needed[Difference as usize],
        Op::Unary(kind, _) => matches!(kind, Unary::Floor | Unary::Fraction | Unary::Sine),
        _ => matches!(op, Op::Position(_) | Op::Field(..) | Op::Further(_)),
    }
}

/// By op and form.
pub(super) fn needed_forms(stage: &Stage, output_forms: &[Form]) -> Vec<[bool; 2]> {
    let mut needed = vec![[false; 2]; stage.ops.len()];
    for (output, &form) in stage.outputs.iter().zip(output_forms) {
        needed[output.0][form as usize] = true;
    }
    for (index, op) in stage.ops.iter().enumerate().rev() {
        let [whole, difference] = needed[index];
        let of_operands = if differs_from_whole(op, &stage.ops) {
            [whole || difference, false]
        } else if is_whole_from_difference(op, needed[index]) {
            [false, whole || difference]
        } else {
            [whole, difference]
        };
        needed[index] = [whole || of_operands[0], difference || of_operands[1]];
        let mut operands = op.operands();
        if let Op::Gate { condition, .. } = op {
            needed[condition.0][Whole as usize] = true;
            operands.remove(0);
        }
        for operand in operands {
            needed[operand.0] = [0, 1].map(|form| needed[operand.0][form] || of_operands[form]);
        }
    }
    needed
}
