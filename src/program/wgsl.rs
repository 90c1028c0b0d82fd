//! Writes a stage as the body of a WGSL function.
//!
//! A value has two forms. `v7` is the value itself in f32, which is good enough for colours and is
//! exactly 0 where it should be. `d7` is its difference from its anchor, which keeps its precision
//! however small the region. Heights and noise positions use the second. Only the forms that
//! something needs are written.

use std::collections::BTreeSet;

use super::graph::{Binary, Op, Unary, Value};
use super::noise::{Basis, Fractal, Shape};
use super::stage::{Stage, Step};
use super::table::{Entry, Layout};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Whole,
    Difference,
}

use Form::{Difference, Whole};

pub(super) struct Writer<'a> {
    stage: &'a Stage,
    stage_index: usize,
    layout: &'a mut Layout,
    /// By op and form.
    needed: Vec<[bool; 2]>,
    depth: usize,
    pub text: String,
    /// The basis and shape of each instance of `fractal.wgsl` that the text calls.
    pub fractals: BTreeSet<(&'static str, &'static str)>,
}

impl<'a> Writer<'a> {
    /// Writes all that is needed for the stage's outputs in the given `forms`.
    pub fn new(
        stage: &'a Stage,
        stage_index: usize,
        layout: &'a mut Layout,
        forms: &[Form],
    ) -> Self {
        let needed = needed_forms(stage, forms);
        let (text, fractals) = Default::default();
        let mut writer = Self { stage, stage_index, layout, needed, depth: 1, text, fractals };
        writer.steps(&stage.steps);
        writer
    }

    /// An expression for one form of a value that has been written.
    pub fn name(&mut self, value: Value, form: Form) -> String {
        match (&self.stage.ops[value.0], form) {
            (Op::Number(_), Whole) => self.number(Entry::Anchor(value)),
            (Op::Number(_), Difference) => "0.0".to_owned(),
            (_, Whole) => format!("v{}", value.0),
            (_, Difference) => format!("d{}", value.0),
        }
    }

    pub fn line(&mut self, line: &str) {
        self.text.extend(std::iter::repeat_n("    ", self.depth).chain([line, "\n"]));
    }

    fn number(&mut self, entry: Entry) -> String {
        let word = self.layout.place(self.stage_index, entry, &self.stage.ops);
        format!("floats({}u).{}", word / 4, ["x", "y", "z", "w"][word % 4])
    }

    fn row(&mut self, entry: Entry) -> String {
        format!("{}u", self.layout.place(self.stage_index, entry, &self.stage.ops) / 4)
    }

    fn forms(&self, value: Value) -> Vec<Form> {
        let order = match &self.stage.ops[value.0] {
            Op::Number(_) => return Vec::new(),
            op if differs_from_whole(op, &self.stage.ops) => [Whole, Difference],
            _ => [Difference, Whole],
        };
        order.into_iter().filter(|&form| self.needed[value.0][form as usize]).collect()
    }

    fn steps(&mut self, steps: &[Step]) {
        for step in steps {
            match step {
                Step::Op(value) => {
                    for form in self.forms(*value) {
                        let (name, formula) = (self.name(*value, form), self.formula(*value, form));
                        self.line(&format!("let {name} = {formula};"));
                    }
                }
                Step::Branch { condition, body, gates } => self.branch(*condition, body, gates),
            }
        }
    }

    fn branch(&mut self, condition: Value, body: &[Step], gates: &[Value]) {
        let forms = |&gate: &Value| self.forms(gate).into_iter().map(move |form| (gate, form));
        let results: Vec<(Value, Form)> = gates.iter().flat_map(forms).collect();
        for &(gate, form) in &results {
            let shut = match form {
                Whole => "0.0".to_owned(),
                Difference => format!("-{}", self.number(Entry::Anchor(gate))),
            };
            let name = self.name(gate, form);
            self.line(&format!("var {name} = {shut};"));
        }
        let condition = self.name(condition, Whole);
        self.line(&format!("if {condition} != 0.0 {{"));
        self.depth += 1;
        self.steps(body);
        for &(gate, form) in &results {
            let (name, formula) = (self.name(gate, form), self.formula(gate, form));
            self.line(&format!("{name} = {formula};"));
        }
        self.depth -= 1;
        self.line("}");
    }

    fn formula(&mut self, value: Value, form: Form) -> String {
        let (stage, Value(index)) = (self.stage, value);
        match (&stage.ops[index], form) {
            (op, Difference) if differs_from_whole(op, &stage.ops) => {
                format!("v{index} - {}", self.number(Entry::Anchor(value)))
            }
            (op, Whole) if is_whole_from_difference(op, self.needed[index]) => self.anchored(value),
            (Op::Slope, _) => "slope".to_owned(),
            (Op::Data(0), _) => "height".to_owned(),
            (Op::Data(slot), _) => format!("load({slot}u)"),
            (op, Whole) => {
                let operands: Vec<String> =
                    op.operands().iter().map(|&x| self.name(x, Whole)).collect();
                self.apply(value, &operands)
            }
            (op, Difference) => self.difference(value, op),
        }
    }

    /// A function of plain numbers.
    fn apply(&mut self, value: Value, operands: &[String]) -> String {
        let (a, b) = (&operands[0], &operands[operands.len() - 1]);
        match &self.stage.ops[value.0] {
            Op::Unary(Unary::Saturate, _) => format!("saturate({a})"),
            Op::Unary(Unary::Reciprocal, _) => format!("reciprocal({a})"),
            Op::Binary(Binary::Add, ..) => format!("{a} + {b}"),
            Op::Binary(Binary::Sub, ..) => format!("{a} - {b}"),
            Op::Binary(Binary::Mul, ..) => format!("{a} * {b}"),
            Op::Binary(Binary::Min, ..) => format!("min({a}, {b})"),
            Op::Binary(Binary::Max, ..) => format!("max({a}, {b})"),
            Op::Binary(Binary::Less, ..) => format!("f32({a} < {b})"),
            Op::Binary(Binary::Power, ..) => format!("power({a}, {b})"),
            Op::Curve(..) => format!("curve({}, {a})", self.row(Entry::Pieces(value))),
            _ => b.clone(),
        }
    }

    fn difference(&mut self, value: Value, op: &Op) -> String {
        let is_number = |x: Value| matches!(self.stage.ops[x.0], Op::Number(_));
        match *op {
            Op::Position(axis) => ["-offset.x", "offset.y", "offset.z"][axis].to_owned(),
            Op::Binary(Binary::Add, fixed, x) | Op::Binary(Binary::Add | Binary::Sub, x, fixed)
                if is_number(fixed) =>
            {
                format!("d{}", x.0)
            }
            Op::Binary(Binary::Mul, fixed, x) | Op::Binary(Binary::Mul, x, fixed)
                if is_number(fixed) =>
            {
                format!("d{} * {}", x.0, self.number(Entry::Anchor(fixed)))
            }
            Op::Binary(Binary::Add | Binary::Sub, a, b) => {
                let operands = [a, b].map(|x| self.name(x, Difference));
                self.apply(value, &operands)
            }
            Op::Binary(Binary::Mul, a, b) => {
                let (anchor, whole) = (self.number(Entry::Anchor(a)), self.anchored(b));
                format!("{anchor} * d{} + d{} * ({whole})", b.0, a.0)
            }
            Op::Binary(Binary::Min | Binary::Max, a, b) => {
                let operands = [a, b].map(|x| self.rebased(x, value));
                self.apply(value, &operands)
            }
            Op::Gate { value: inner, .. } => self.rebased(inner, value),
            Op::Unary(Unary::Saturate, x) => {
                format!(
                    "saturate_from({}, {})",
                    self.number(Entry::Anchor(value)),
                    self.rebased(x, value)
                )
            }
            Op::Unary(_, x) | Op::Curve(_, x) | Op::Binary(_, x, _) => {
                let mut operands = vec![self.anchored(x)];
                operands.extend(op.operands().get(1).map(|&exponent| self.name(exponent, Whole)));
                let (row, far) = (self.row(Entry::Nearby(value)), self.apply(value, &operands));
                let (index, x) = (value.0, x.0);
                self.line(&format!("var n{index} = nearby({row}, d{x});"));
                self.line(&format!(
                    "if !n{index}.holds {{ n{index}.change = {far} - n{index}.anchor; }}"
                ));
                format!("n{index}.change")
            }
            Op::Noise(ref fractal, position) => {
                let (basis, shape) = function_names(fractal);
                if !matches!(fractal.shape, Shape::Eroded { .. }) {
                    self.fractals.insert((basis, shape));
                }
                format!("{shape}_{basis}({})", self.noise_arguments(value, position))
            }
            Op::Warp(_, position) => {
                let arguments = self.noise_arguments(value, position);
                self.line(&format!("let w{} = warp({arguments});", value.0));
                format!("w{}.x", value.0)
            }
            Op::Part(warp) => format!("w{}.{}", warp.0, ["x", "y", "z"][value.0 - warp.0]),
            Op::Number(_) | Op::Slope | Op::Carry(_) | Op::Data(_) => "0.0".to_owned(),
        }
    }

    fn noise_arguments(&mut self, noise: Value, position: [Value; 3]) -> String {
        let offset = position.map(|axis| self.name(axis, Difference)).join(", ");
        format!("{}, vec3f({offset})", self.row(Entry::Noise(noise)))
    }

    /// A value, from its anchor and its difference.
    fn anchored(&mut self, value: Value) -> String {
        format!("{} + d{}", self.number(Entry::Anchor(value)), value.0)
    }

    /// A value's difference from the anchor of another.
    fn rebased(&mut self, value: Value, onto: Value) -> String {
        format!("{} + {}", self.name(value, Difference), self.number(Entry::Gap(value, onto)))
    }
}

fn function_names(fractal: &Fractal) -> (&'static str, &'static str) {
    let basis = match fractal.basis {
        Basis::Value(_) => "value",
        Basis::Perlin(_) => "perlin",
        Basis::Gradient => "gradient",
        Basis::Cells { .. } => "cells",
    };
    let shape = match fractal.shape {
        Shape::Plain => "plain",
        Shape::Ridged => "ridged",
        Shape::Sharpened { .. } => "sharpened",
        Shape::Eroded { .. } => "eroded",
    };
    (basis, shape)
}

/// Ops with no difference formula of their own: the anchor is subtracted from the whole.
fn differs_from_whole(op: &Op, ops: &[Op]) -> bool {
    match op {
        Op::Binary(Binary::Power, _, exponent) => !matches!(ops[exponent.0], Op::Number(_)),
        _ => matches!(op, Op::Slope | Op::Data(_) | Op::Binary(Binary::Less, ..)),
    }
}

/// Ops whose whole is their anchor plus their difference: those that come in no other form, and
/// curves that would otherwise be searched twice.
fn is_whole_from_difference(op: &Op, needed: [bool; 2]) -> bool {
    match op {
        Op::Curve(..) => needed[Difference as usize],
        _ => matches!(op, Op::Position(_) | Op::Noise(..) | Op::Warp(..) | Op::Part(_)),
    }
}

fn needed_forms(stage: &Stage, output_forms: &[Form]) -> Vec<[bool; 2]> {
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
