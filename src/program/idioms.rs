//! Everyday formulas, spelled in the primitives.

use glam::{DMat3, DVec3};

use super::{Graph, LARGEST_VALUE, Value};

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
        let share = self.scale(past, (1.0 / (to - from)).clamp(-LARGEST_VALUE, LARGEST_VALUE));
        self.saturate(share)
    }

    /// Eases a share from 0 to 1 in and out.
    pub fn smooth(&mut self, share: Value) -> Value {
        let (square, rest) = (self.mul(share, share), self.lerp([3.0, 1.0], share));
        self.mul(square, rest)
    }

    pub fn clamp(&mut self, x: Value, least: Value, most: Value) -> Value {
        let raised = self.max(x, least);
        self.min(raised, most)
    }

    /// `yes` where `condition` is 1, and `no` where it is 0, each exactly.
    pub fn select(&mut self, condition: Value, yes: Value, no: Value) -> Value {
        let (otherwise, chosen) = (self.complement(condition), self.mul(yes, condition));
        self.add_product(chosen, no, otherwise)
    }

    /// Each of `values` times `mask`. Their work is skipped where it is 0.
    pub fn masked<const N: usize>(&mut self, values: [Value; N], mask: Value) -> [Value; N] {
        let mut masked = values.map(|value| self.mul(value, mask));
        self.gate(mask, &mut masked);
        masked
    }

    pub fn power_of(&mut self, base: Value, exponent: f64) -> Value {
        let exponent = self.number(exponent);
        self.power(base, exponent)
    }

    pub fn length<const N: usize>(&mut self, vector: [Value; N]) -> Value {
        let squares = vector.map(|part| self.mul(part, part));
        let sum = self.sum(squares);
        self.power_of(sum, 0.5)
    }

    pub fn dot(&mut self, vector: [Value; 3], with: DVec3) -> Value {
        let terms = [0, 1, 2].map(|axis| self.scale(vector[axis], with[axis]));
        self.sum(terms)
    }

    pub fn transform(&mut self, matrix: DMat3, vector: [Value; 3]) -> [Value; 3] {
        [0, 1, 2].map(|axis| self.dot(vector, matrix.row(axis)))
    }

    pub fn distance(&mut self, vector: [Value; 3], to: DVec3) -> Value {
        let gap = [0, 1, 2].map(|axis| self.offset(vector[axis], -to[axis]));
        self.length(gap)
    }
}
