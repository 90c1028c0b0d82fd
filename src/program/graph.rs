//! Builds expressions. It shares equal ones, folds numbers, and keeps every value within an f32.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::noise::Fractal;
use super::op::{Binary, Op, Unary};
use super::{Curve, Field, LARGEST_VALUE, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Shared {
    Unary(Unary, Value),
    Binary(Binary, Value, Value),
    Carry(Value),
}

/// Expressions under construction.
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    pub(super) ops: Vec<Op>,
    /// By op: see [`Op::size`].
    sizes: Vec<f64>,
    shared: FxHashMap<Shared, Value>,
}

impl Graph {
    pub fn new() -> Self {
        let mut graph = Self { ops: Vec::new(), sizes: Vec::new(), shared: FxHashMap::default() };
        let positions = (0..3).map(Op::Position);
        let fixed = [Op::Number(0.0), Op::Number(1.0)].into_iter().chain(positions);
        fixed.chain([Op::Slope, Op::Data(0)]).for_each(|op| _ = graph.push(op));
        graph
    }

    pub fn op_count(&self) -> usize {
        self.ops.len()
    }

    /// About how many operations one point takes at most.
    pub fn work(&self) -> f64 {
        const PER_OCTAVE: usize = 150;
        let octaves =
            |op: &Op| if let Op::Field(field, _) = op { field.octaves().len().max(1) } else { 0 };
        self.ops.iter().map(|op| 1 + PER_OCTAVE * octaves(op)).sum::<usize>() as f64
    }

    /// A size that a value never passes.
    pub fn size(&self, value: Value) -> f64 {
        self.sizes[value.0]
    }

    /// Values made from now on are no less than this one.
    pub fn next_value(&self) -> Value {
        Value(self.ops.len())
    }

    /// A number that is never merged with an equal one, so that changing it compiles nothing.
    pub fn number(&mut self, number: f64) -> Value {
        self.push(Op::Number(number.clamp(-LARGEST_VALUE, LARGEST_VALUE)))
    }

    pub fn add(&mut self, a: Value, b: Value) -> Value {
        match (a, b) {
            (Value::ZERO, other) | (other, Value::ZERO) => other,
            _ => self.binary(Binary::Add, a.min(b), a.max(b)),
        }
    }

    pub fn sub(&mut self, a: Value, b: Value) -> Value {
        match b {
            Value::ZERO => a,
            _ if a == b => Value::ZERO,
            _ => self.binary(Binary::Sub, a, b),
        }
    }

    pub fn mul(&mut self, a: Value, b: Value) -> Value {
        match (a, b) {
            (Value::ZERO, _) | (_, Value::ZERO) => Value::ZERO,
            (Value::ONE, other) | (other, Value::ONE) => other,
            _ => self.binary(Binary::Mul, a.min(b), a.max(b)),
        }
    }

    /// `a / b`, or 0 where `b` is 0.
    pub fn div(&mut self, a: Value, b: Value) -> Value {
        let reciprocal = self.unary(Unary::Reciprocal, b);
        self.mul(a, reciprocal)
    }

    pub fn min(&mut self, a: Value, b: Value) -> Value {
        self.binary(Binary::Min, a, b)
    }

    pub fn max(&mut self, a: Value, b: Value) -> Value {
        self.binary(Binary::Max, a, b)
    }

    /// 1 where `a < b`, else 0.
    pub fn less(&mut self, a: Value, b: Value) -> Value {
        self.binary(Binary::Less, a, b)
    }

    pub fn power(&mut self, base: Value, exponent: Value) -> Value {
        self.binary(Binary::Power, base, exponent)
    }

    pub fn saturate(&mut self, x: Value) -> Value {
        match self.ops[x.0] {
            Op::Binary(Binary::Within, unlimited, _) => self.unary(Unary::Saturate, unlimited),
            _ => self.unary(Unary::Saturate, x),
        }
    }

    /// Limits `x` to between `-limit` and `limit`. That costs nothing where it cannot pass them.
    pub fn within(&mut self, x: Value, limit: f64) -> Value {
        if self.size(x) <= limit {
            return x;
        }
        let limit = self.number(limit);
        self.binary(Binary::Within, x, limit)
    }

    pub fn curve(&mut self, curve: &Arc<Curve>, x: Value) -> Value {
        match self.as_number(x) {
            Some(x) => self.number(curve.at(x)),
            None => {
                let y = self.push(Op::Curve(curve.clone(), x));
                self.within(y, LARGEST_VALUE)
            }
        }
    }

    pub fn noise(&mut self, fractal: Fractal, position: [Value; 3]) -> Value {
        let [noise] = self.field(Field::Fractal(fractal), position);
        noise
    }

    /// `N` must be the number of the field's outputs.
    pub fn field<const N: usize>(&mut self, field: Field, position: [Value; 3]) -> [Value; N] {
        debug_assert_eq!(N, field.output_count());
        let first = self.push(Op::Field(Arc::new(field), position));
        let outputs: [Value; N] =
            std::array::from_fn(|at| if at == 0 { first } else { self.push(Op::Further(first)) });
        outputs.map(|output| self.within(output, LARGEST_VALUE))
    }

    /// Makes each of `values` 0 where `condition` is 0, and skips their work there.
    pub fn gate<'v>(&mut self, condition: Value, values: impl IntoIterator<Item = &'v mut Value>) {
        let group = self.ops.len();
        for value in values {
            *value = match (condition, *value) {
                (Value::ONE, value) => value,
                (Value::ZERO, _) | (_, Value::ZERO) => Value::ZERO,
                (_, value) => self.push(Op::Gate { group, condition, value }),
            };
        }
    }

    /// Hands a value from the shaping stage to the finishing stage.
    pub fn carry(&mut self, value: Value) -> Value {
        match self.ops[value.0] {
            Op::Number(_) | Op::Position(_) => value,
            _ => self.share(Shared::Carry(value), Op::Carry(value)),
        }
    }

    pub fn unary(&mut self, kind: Unary, x: Value) -> Value {
        match self.as_number(x) {
            Some(x) => self.number(kind.apply(x)),
            None => self.share(Shared::Unary(kind, x), Op::Unary(kind, x)),
        }
    }

    fn binary(&mut self, kind: Binary, a: Value, b: Value) -> Value {
        match (self.as_number(a), self.as_number(b)) {
            (Some(a), Some(b)) => self.number(kind.apply(a, b)),
            _ => {
                let result = self.share(Shared::Binary(kind, a, b), Op::Binary(kind, a, b));
                self.within(result, LARGEST_VALUE)
            }
        }
    }

    /// The value's number, if it is the same everywhere.
    pub fn as_number(&self, value: Value) -> Option<f64> {
        match self.ops[value.0] {
            Op::Number(number) => Some(number),
            _ => None,
        }
    }

    fn share(&mut self, key: Shared, op: Op) -> Value {
        let next = self.next_value();
        let value = *self.shared.entry(key).or_insert(next);
        if value == next { self.push(op) } else { value }
    }

    fn push(&mut self, op: Op) -> Value {
        self.sizes.push(op.size(&self.ops, |operand| self.size(operand)));
        self.ops.push(op);
        Value(self.ops.len() - 1)
    }
}
