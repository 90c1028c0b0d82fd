//! Writes a stage as the bodies of WGSL functions, one for each of its parts.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::bundle::bundles;
use super::form::Form::{self, Difference, Whole};
use super::form::{differs_from_whole, is_whole_from_difference, needed_forms};
use super::op::{Binary, Op, Unary, Value};
use super::part::{Part, lent_slots, parts};
use super::stage::{Stage, Step};
use super::table::{Entry, Layout};

pub(super) struct Writer<'a> {
    stage: &'a Stage,
    stage_index: usize,
    layout: &'a mut Layout,
    /// By op and form.
    needed: Vec<[bool; 2]>,
    /// Where each field that has been run in a loop has left its result.
    bundled: FxHashMap<Value, String>,
    /// By op.
    is_written: Vec<bool>,
    /// For each value that a later part borrows, a slot of the data array for each form.
    lent: FxHashMap<Value, Vec<usize>>,
    depth: usize,
    /// Of all parts but the last.
    pub earlier: Vec<String>,
    pub text: String,
    /// The WGSL of the fields that the text calls.
    pub sources: BTreeSet<String>,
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
        let is_written = vec![false; stage.ops.len()];
        let (bundled, lent, earlier, text, sources) = Default::default();
        let mut writer = Self {
            stage,
            stage_index,
            layout,
            needed,
            bundled,
            is_written,
            lent,
            depth: 1,
            earlier,
            text,
            sources,
        };
        let parts = parts(stage);
        let mut slots = writer.layout.slots;
        writer.lent = lent_slots(&parts, |value| writer.forms(value).len(), &mut slots);
        writer.layout.slots = slots;
        for (index, part) in parts.iter().enumerate() {
            writer.earlier.extend((index > 0).then(|| std::mem::take(&mut writer.text)));
            writer.part(part);
        }
        writer
    }

    fn part(&mut self, Part { steps, borrowed, .. }: &Part) {
        for &value in borrowed {
            for (slot, name) in self.slots_of(value) {
                self.line(&format!("let {name} = load({slot}u);"));
            }
        }
        let is_sheet = |value| self.layout.sheet(self.stage_index, value).is_some();
        bundles(self.stage, steps, is_sheet).iter().for_each(|members| self.bundle(members));
        self.steps(steps);
    }

    /// The slot and the name of each form of a value, if it is lent.
    fn slots_of(&mut self, value: Value) -> Vec<(usize, String)> {
        let Some(slots) = self.lent.get(&value).cloned() else { return Vec::new() };
        (slots.into_iter())
            .zip(self.forms(value))
            .map(|(slot, form)| (slot, self.name(value, form)))
            .collect()
    }

    fn lend(&mut self, value: Value) {
        for (slot, name) in self.slots_of(value) {
            self.line(&format!("store({slot}u, {name});"));
        }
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
        let (function, word) = if let Entry::Anchor(value) = entry
            && let Op::Number(number) = self.stage.ops[value.0]
        {
            ("constants", self.layout.place_constant(self.stage_index, value, number))
        } else {
            ("floats", self.layout.place(self.stage_index, entry, &self.stage.ops))
        };
        format!("{function}({}u).{}", word / 4, ["x", "y", "z", "w"][word % 4])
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

    /// Runs fields in one loop, before all that does not make their positions.
    fn bundle(&mut self, members: &[Value]) {
        let ops = &self.stage.ops;
        let Op::Field(field, _) = &ops[members[0].0] else { return };
        let positions: Vec<String> = members
            .iter()
            .map(|member| {
                let axes = ops[member.0].operands();
                self.write_with_operands(&axes);
                let axes: Vec<String> =
                    axes.iter().map(|&axis| self.name(axis, Difference)).collect();
                format!("vec3f({})", axes.join(", "))
            })
            .collect();
        // Placed one after another, their rows are evenly spaced.
        let place =
            |&value: &Value| self.layout.place(self.stage_index, Entry::Field(value), ops) / 4;
        let rows: Vec<usize> = members.iter().map(place).collect();
        let (id, name, count) = (members[0].0, field.routine().name, members.len());
        let position = if positions.iter().all(|position| *position == positions[0]) {
            positions[0].clone()
        } else {
            self.line(&format!("var at{id} = array({});", positions.join(", ")));
            format!("at{id}[index]")
        };
        let kind = if field.output_count() == 1 { "f32" } else { "vec3f" };
        self.line(&format!("var all{id}: array<{kind}, {count}>;"));
        self.line(&format!("for (var index = 0u; index < {count}u; index++) {{"));
        let row = format!("{}u + {}u * index", rows[0], rows[1] - rows[0]);
        self.line(&format!("    all{id}[index] = {name}({row}, {position});"));
        self.line("}");
        let results = (0..).map(|index| format!("all{id}[{index}]"));
        self.bundled.extend(members.iter().copied().zip(results));
    }

    fn write_with_operands(&mut self, values: &[Value]) {
        let (mut needed, mut waiting) = (BTreeSet::new(), values.to_vec());
        while let Some(value) = waiting.pop() {
            if !self.is_written[value.0] && needed.insert(value) {
                waiting.extend(self.stage.ops[value.0].operands());
            }
        }
        needed.into_iter().for_each(|value| self.write(value));
    }

    /// A field's outputs are written together, since only its own part has the vector of them.
    fn write(&mut self, value: Value) {
        for value in self.stage.with_further(value) {
            if !std::mem::replace(&mut self.is_written[value.0], true) {
                for form in self.forms(value) {
                    let (name, formula) = (self.name(value, form), self.formula(value, form));
                    self.line(&format!("let {name} = {formula};"));
                }
                self.lend(value);
            }
        }
    }

    fn steps(&mut self, steps: &[Step]) {
        for step in steps {
            match step {
                Step::Op(value) => self.write(*value),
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
        for &gate in gates {
            self.is_written[gate.0] = true;
            self.lend(gate);
        }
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
            Op::Unary(Unary::Arctangent, _) => format!("angle_of({a}, 1.0)"),
            Op::Unary(Unary::Exponential, _) => format!("exponential({a})"),
            Op::Unary(Unary::Logarithm, _) => format!("logarithm({a})"),
            Op::Binary(Binary::Within, ..) => format!("clamp({a}, -{b}, {b})"),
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
            Op::Binary(Binary::Within, x, limit) => {
                let [anchor, limit] = [value, limit].map(|of| self.number(Entry::Anchor(of)));
                format!(
                    "clamp({}, -{limit} - {anchor}, {limit} - {anchor})",
                    self.rebased(x, value)
                )
            }
            Op::Unary(kind @ (Unary::Floor | Unary::Fraction | Unary::Sine), x) => {
                let function = format!("{kind:?}").to_lowercase();
                format!("{function}_from({}, d{})", self.number(Entry::Fraction(x)), x.0)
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
            Op::Field(..) if let Some(sheet) = self.layout.sheet(self.stage_index, value) => {
                format!("sheet({sheet}u)")
            }
            Op::Field(ref field, position) => {
                let routine = field.routine();
                self.sources.extend(routine.sources);
                let offset = position.map(|axis| self.name(axis, Difference)).join(", ");
                let row = self.row(Entry::Field(value));
                let own = format!("{}({row}, vec3f({offset}))", routine.name);
                let call = self.bundled.remove(&value).unwrap_or(own);
                if field.output_count() == 1 {
                    return call;
                }
                self.line(&format!("let w{} = {call};", value.0));
                format!("w{}.x", value.0)
            }
            Op::Further(field) => format!("w{}.{}", field.0, ["x", "y", "z"][value.0 - field.0]),
            Op::Number(_) | Op::Slope | Op::Carry(_) | Op::Data(_) => "0.0".to_owned(),
        }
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
