//! Everyday formulas, spelled in the primitives.

use glam::{DMat3, DVec3};

use super::{Graph, Value};

/// The slope that makes a ramp over an empty range a step.
const STEP: f64 = 1e20;

impl Graph {
    pub fn scale(&mut self, x: Value, factor: f64) -> Value {
        let factor = self.number(factor);
        self.mul(x, factor)
    }

    pub fn offset(&mut self, x: Value, amount: f64) -> Value {
        let amount = self.number(amount);
        self.add(x, amount)
    }

    pub fn negate(&mut self, x: Value) -> Value {
        self.sub(Value::ZERO, x)
    }

    pub fn abs(&mut self, x: Value) -> Value {
        let negated = self.negate(x);
        self.max(x, negated)
    }

    /// -1, 0 or 1.
    pub fn sign(&mut self, x: Value) -> Value {
        let (positive, negative) = (self.less(Value::ZERO, x), self.less(x, Value::ZERO));
        self.sub(positive, negative)
    }

    /// `1 - x`.
    pub fn complement(&mut self, x: Value) -> Value {
        self.sub(Value::ONE, x)
    }

    /// `sum + a * b`.
    pub fn add_product(&mut self, sum: Value, a: Value, b: Value) -> Value {
        let product = self.mul(a, b);
        self.add(sum, product)
    }

    pub fn sum(&mut self, terms: impl IntoIterator<Item = Value>) -> Value {
        terms.into_iter().fold(Value::ZERO, |sum, term| self.add(sum, term))
    }

    pub fn mix(&mut self, from: Value, to: Value, share: Value) -> Value {
        let change = self.sub(to, from);
        self.add_product(from, change, share)
    }

    /// Maps 0 to `from` and 1 to `to`.
    pub fn lerp(&mut self, [from, to]: [f64; 2], share: Value) -> Value {
        let change = self.scale(share, to - from);
        self.offset(change, from)
    }

    /// 0 up to `from` and 1 past `to`. A reversed range ramps down, and an empty one is a step.
    pub fn ramp(&mut self, x: Value, [from, to]: [f64; 2]) -> Value {
        let past = self.offset(x, -from);
        let share = self.scale(past, (1.0 / (to - from)).clamp(-STEP, STEP));
        self.saturate(share)
    }

    pub fn dot(&mut self, vector: [Value; 3], with: DVec3) -> Value {
        let terms = [0, 1, 2].map(|axis| self.scale(vector[axis], with[axis]));
        self.sum(terms)
    }

    pub fn transform(&mut self, matrix: DMat3, vector: [Value; 3]) -> [Value; 3] {
        [0, 1, 2].map(|axis| self.dot(vector, matrix.row(axis)))
    }

    pub fn distance(&mut self, vector: [Value; 3], to: DVec3) -> Value {
        let squares = [0, 1, 2].map(|axis| {
            let difference = self.offset(vector[axis], -to[axis]);
            self.mul(difference, difference)
        });
        let (sum, half) = (self.sum(squares), self.number(0.5));
        self.power(sum, half)
    }
}
