//! Trigonometry, spelled in the primitives.

use std::f64::consts::PI;

use glam::DVec3;

use super::{Graph, Unary, Value};

impl Graph {
    pub fn sine_and_cosine(&mut self, turns: Value) -> [Value; 2] {
        [turns, self.offset(turns, 0.25)].map(|turns| self.unary(Unary::Sine, turns))
    }

    /// In radians.
    pub fn atan2(&mut self, y: Value, x: Value) -> Value {
        let across = self.abs(x);
        let angle = self.angle_ahead(y, across);
        let (is_behind, is_below) = (self.less(x, Value::ZERO), self.less(y, Value::ZERO));
        let half_turn = self.lerp([PI, -PI], is_below);
        let mirrored = self.sub(half_turn, angle);
        self.select(is_behind, mirrored, angle)
    }

    /// [`Self::atan2`] for an `x` of 0 or more. By half angles, so that no quotient grows large.
    fn angle_ahead(&mut self, y: Value, x: Value) -> Value {
        let length = self.length([x, y]);
        let sum = self.add(length, x);
        let tangent = self.div(y, sum);
        let half = self.unary(Unary::Arctangent, tangent);
        self.scale(half, 2.0)
    }

    /// The radians from a unit `direction` to the position.
    pub fn angle_from(&mut self, direction: DVec3) -> Value {
        let [near, far] = [direction, -direction].map(|end| self.distance(Value::POSITION, end));
        let half = self.angle_ahead(near, far);
        self.scale(half, 2.0)
    }

    /// In radians.
    pub fn latitude(&mut self) -> Value {
        let [x, y, z] = Value::POSITION;
        let from_axis = self.length([x, z]);
        self.angle_ahead(y, from_axis)
    }

    /// In radians, from -pi to pi.
    pub fn longitude(&mut self) -> Value {
        let [x, _, z] = Value::POSITION;
        let eastward = self.negate(x);
        self.atan2(eastward, z)
    }
}
