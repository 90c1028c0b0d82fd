//! The primitives, and a builder that shares equal expressions and folds numbers.

use std::sync::Arc;

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::Curve;
use super::noise::{Fractal, Warp};

/// Planet files come from a left-handed engine. Without this their continents would be mirrored.
pub(crate) const MIRROR: DVec3 = DVec3::new(-1.0, 1.0, 1.0);

/// A number that may differ from place to place: the index of the [`Op`] that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Value(pub(super) usize);

impl Value {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1);
    /// The unit position as planet files know it: in the body's frame, times [`MIRROR`].
    pub const POSITION: [Self; 3] = [Self(2), Self(3), Self(4)];
    /// `1 - normal . up`. Only the finishing stage has it.
    pub const SLOPE: Self = Self(5);
    /// The height after edits. Only the finishing stage has it.
    pub const HEIGHT: Self = Self(6);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Unary {
    /// Limits to 0..1.
    Saturate,
    /// `1 / x`, or 0 at 0.
    Reciprocal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Binary {
    Add,
    Sub,
    Mul,
    Min,
    Max,
    /// 1 where `a < b`, else 0.
    Less,
    /// `a` to the power `b`, or 0 where that has no value.
    Power,
}

impl Unary {
    #[inline]
    pub fn apply(self, x: f64) -> f64 {
        match self {
            Self::Saturate => x.clamp(0.0, 1.0),
            Self::Reciprocal if x == 0.0 => 0.0,
            Self::Reciprocal => 1.0 / x,
        }
    }
}

impl Binary {
    #[inline]
    pub fn apply(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Add => a + b,
            Self::Sub => a - b,
            Self::Mul => a * b,
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Less => f64::from(a < b),
            Self::Power if (a == 0.0 && b < 0.0) || (a < 0.0 && b.fract() != 0.0) => 0.0,
            Self::Power => a.powf(b),
        }
    }
}

/// One primitive. Its operands always stand before it.
#[derive(Clone, Debug)]
pub(super) enum Op {
    /// The same everywhere. Shaders read it from a buffer, so its value never shapes their text.
    Number(f64),
    Position(usize),
    Slope,
    /// A value of the shaping stage, as the finishing stage sees it.
    Carry(Value),
    /// A slot of the data array. Slot 0 is the height, and each `Carry` becomes one of the rest.
    Data(usize),
    Unary(Unary, Value),
    Binary(Binary, Value, Value),
    Curve(Arc<Curve>, Value),
    Noise(Arc<Fractal>, [Value; 3]),
    /// The x of a moved position. Two `Part`s follow it at once, with y and z.
    Warp(Arc<Warp>, [Value; 3]),
    Part(Value),
    /// `value` where `condition` is not 0, else 0. Work that only the gates of one `group` need is
    /// skipped where they are shut. A group's gates stand together.
    Gate {
        group: usize,
        condition: Value,
        value: Value,
    },
}

impl Op {
    /// The operands within the op's own stage.
    pub fn operands_mut(&mut self) -> Vec<&mut Value> {
        match self {
            Self::Number(_) | Self::Position(_) | Self::Slope | Self::Carry(_) | Self::Data(_) => {
                vec![]
            }
            Self::Unary(_, a) | Self::Curve(_, a) | Self::Part(a) => vec![a],
            Self::Binary(_, a, b) | Self::Gate { condition: a, value: b, .. } => vec![a, b],
            Self::Noise(_, position) | Self::Warp(_, position) => position.iter_mut().collect(),
        }
    }

    pub fn operands(&self) -> Vec<Value> {
        self.clone().operands_mut().into_iter().map(|operand| *operand).collect()
    }
}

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
    shared: FxHashMap<Shared, Value>,
}

impl Graph {
    pub fn new() -> Self {
        let mut ops = vec![Op::Number(0.0), Op::Number(1.0)];
        ops.extend((0..3).map(Op::Position));
        ops.extend([Op::Slope, Op::Data(0)]);
        Self { ops, shared: FxHashMap::default() }
    }

    /// Values made from now on are no less than this one.
    pub fn next_value(&self) -> Value {
        Value(self.ops.len())
    }

    /// A number that is never merged with an equal one, so that changing it compiles nothing.
    pub fn number(&mut self, number: f64) -> Value {
        self.push(Op::Number(number))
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
        self.unary(Unary::Saturate, x)
    }

    pub fn curve(&mut self, curve: &Arc<Curve>, x: Value) -> Value {
        match self.as_number(x) {
            Some(x) => self.number(curve.at(x)),
            None => self.push(Op::Curve(curve.clone(), x)),
        }
    }

    pub fn noise(&mut self, fractal: Fractal, position: [Value; 3]) -> Value {
        self.push(Op::Noise(Arc::new(fractal), position))
    }

    pub fn warp(&mut self, warp: Warp, position: [Value; 3]) -> [Value; 3] {
        let x = self.push(Op::Warp(Arc::new(warp), position));
        [x, self.push(Op::Part(x)), self.push(Op::Part(x))]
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

    fn unary(&mut self, kind: Unary, x: Value) -> Value {
        match self.as_number(x) {
            Some(x) => self.number(kind.apply(x)),
            None => self.share(Shared::Unary(kind, x), Op::Unary(kind, x)),
        }
    }

    fn binary(&mut self, kind: Binary, a: Value, b: Value) -> Value {
        match (self.as_number(a), self.as_number(b)) {
            (Some(a), Some(b)) => self.number(kind.apply(a, b)),
            _ => self.share(Shared::Binary(kind, a, b), Op::Binary(kind, a, b)),
        }
    }

    fn as_number(&self, value: Value) -> Option<f64> {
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
        self.ops.push(op);
        Value(self.ops.len() - 1)
    }
}
