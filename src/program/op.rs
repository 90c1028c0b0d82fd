//! The primitives.
//!
//! Each has a finite result for any finite operands, so no NaN or infinity can arise in either
//! engine. What has no value in mathematics is 0 here, and what grows too large is held at a limit.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::DVec3;

use super::{Curve, Field};

/// Planet files come from a left-handed engine. Without this their continents would be mirrored.
pub(crate) const MIRROR: DVec3 = DVec3::new(-1.0, 1.0, 1.0);
/// The product of two such values still fits an f32. `functions.wgsl` must agree.
pub(crate) const LARGEST_VALUE: f64 = 1e18;
/// In metres.
pub(crate) const LARGEST_HEIGHT: f64 = 1e9;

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
pub(crate) enum Unary {
    /// Limits to 0..1.
    Saturate,
    Reciprocal,
    Floor,
    /// `x - floor(x)`.
    Fraction,
    /// Of an angle in turns, which wraps with no rounding.
    Sine,
    /// In radians.
    Arctangent,
    Exponential,
    Logarithm,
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
    Power,
    /// Limits `a` to between `-b` and the number `b`.
    Within,
}

impl Unary {
    #[inline]
    pub(super) fn apply(self, x: f64) -> f64 {
        match self {
            Self::Saturate => x.clamp(0.0, 1.0),
            Self::Reciprocal if x.abs() < 1.0 / LARGEST_VALUE => 0.0,
            Self::Reciprocal => 1.0 / x,
            Self::Floor => x.floor(),
            Self::Fraction => x - x.floor(),
            Self::Sine => (TAU * (x - x.round())).sin(),
            Self::Arctangent => x.atan(),
            Self::Exponential => x.exp().min(LARGEST_VALUE),
            Self::Logarithm if x <= 0.0 => 0.0,
            Self::Logarithm => x.max(1.0 / LARGEST_VALUE).ln(),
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
            Self::Power if !has_power(a, b) => 0.0,
            Self::Power => a.powf(b).clamp(-LARGEST_VALUE, LARGEST_VALUE),
            Self::Within => a.max(-b).min(b),
        }
    }
}

/// Whether `base` to the power `exponent` is a real number.
pub(crate) fn has_power(base: f64, exponent: f64) -> bool {
    base > 0.0 || if base == 0.0 { exponent >= 0.0 } else { exponent.fract() == 0.0 }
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
    /// The first output of a field at a position. A `Further` follows at once for each other.
    Field(Arc<Field>, [Value; 3]),
    Further(Value),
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
            Self::Unary(_, a) | Self::Curve(_, a) | Self::Further(a) => vec![a],
            Self::Binary(_, a, b) | Self::Gate { condition: a, value: b, .. } => vec![a, b],
            Self::Field(_, position) => position.iter_mut().collect(),
        }
    }

    pub fn operands(&self) -> Vec<Value> {
        self.clone().operands_mut().into_iter().map(|operand| *operand).collect()
    }

    /// A size that the op's value never passes, from those of its operands.
    pub fn size(&self, ops: &[Self], of: impl Fn(Value) -> f64) -> f64 {
        match *self {
            Self::Number(number) => number.abs(),
            Self::Position(_) | Self::Slope | Self::Binary(Binary::Less, ..) => 1.0,
            Self::Data(_) => LARGEST_HEIGHT,
            Self::Carry(x) | Self::Further(x) | Self::Gate { value: x, .. } => of(x),
            Self::Unary(Unary::Saturate | Unary::Fraction | Unary::Sine, _) => 1.0,
            Self::Unary(Unary::Reciprocal, _) => LARGEST_VALUE,
            Self::Unary(Unary::Floor, x) => of(x).ceil(),
            Self::Unary(kind @ (Unary::Arctangent | Unary::Exponential), x) => kind.apply(of(x)),
            Self::Unary(Unary::Logarithm, _) => LARGEST_VALUE.ln(),
            Self::Binary(Binary::Add | Binary::Sub, a, b) => of(a) + of(b),
            Self::Binary(Binary::Mul, a, b) => of(a) * of(b),
            Self::Binary(Binary::Min | Binary::Max, a, b) => of(a).max(of(b)),
            Self::Binary(Binary::Power, base, exponent) => match ops[exponent.0] {
                Self::Number(exponent @ 0.0..) => Binary::Power.apply(of(base), exponent),
                _ => LARGEST_VALUE,
            },
            Self::Binary(Binary::Within, _, limit) => of(limit),
            Self::Curve(ref curve, x) => {
                let [least, most] = curve.range(-of(x), of(x), 0.0);
                most.max(-least)
            }
            Self::Field(ref field, position) => field.size(position.map(of).into_iter().sum()),
        }
    }
}
