//! Runs a stage once for a whole region, in f64.
//!
//! A shader has only f32, which cannot tell two places half a metre apart on an Earth-sized body.
//! So it computes each value as a small difference from its *anchor*, the value at the region's
//! centre. This pass finds the anchors, and bounds on every value as well.

use super::op::{Binary, MIRROR, Op, Value};
use super::stage::{Stage, Step};
use super::{Region, Span};

/// What a stage's values do over one region.
pub(super) struct Anchors<'s> {
    pub stage: &'s Stage,
    /// Of the position as files know it.
    position: Region,
    spans: Vec<Span>,
    /// By op. False for one that was not asked for, or whose branch is shut all over the region.
    is_used: Vec<bool>,
}

impl Stage {
    /// Limits that the first output keeps all over `region`.
    pub fn bounds(&self, region: Region) -> Span {
        Anchors::new(self, &self.steps, region).span(self.outputs[0])
    }
}

impl<'s> Anchors<'s> {
    pub fn new(stage: &'s Stage, steps: &[Step], Region { centre, along, reach }: Region) -> Self {
        let position = Region { centre: centre * MIRROR, along: along * MIRROR, reach };
        let (spans, is_used) =
            (vec![Span::default(); stage.ops.len()], vec![false; stage.ops.len()]);
        let mut anchors = Self { stage, position, spans, is_used };
        anchors.run(steps);
        anchors
    }

    pub fn span(&self, value: Value) -> Span {
        self.spans[value.0]
    }

    pub fn is_used(&self, value: Value) -> bool {
        self.is_used[value.0]
    }

    /// Where a vector may point.
    pub fn region(&self, vector: [Value; 3]) -> Region {
        // Three spans make a box, whose corners the position itself never reaches.
        match self.stage.is_position(vector) {
            true => self.position,
            false => Region::holding(vector.map(|axis| self.span(axis))),
        }
    }

    fn run(&mut self, steps: &[Step]) {
        for step in steps {
            match step {
                Step::Op(value) => self.compute(*value),
                Step::Branch { condition, .. } if self.span(*condition).is_zero() => {}
                Step::Branch { body, gates, .. } => {
                    self.run(body);
                    gates.iter().for_each(|&gate| self.compute(gate));
                }
            }
        }
    }

    fn compute(&mut self, Value(index): Value) {
        self.is_used[index] = true;
        self.spans[index] = match self.stage.ops[index] {
            Op::Number(number) => Span::around(number, 0.0),
            Op::Position(axis) => self.position.axis(axis),
            Op::Slope | Op::Data(_) | Op::Carry(_) => Span::UNKNOWN,
            Op::Unary(kind, x) => self.span(x).unary(kind),
            Op::Binary(Binary::Mul, a, b) if let Op::Number(factor) = self.stage.ops[b.0] => {
                self.span(a).scaled(factor)
            }
            Op::Binary(kind, a, b) => self.span(a).binary(kind, self.span(b)),
            Op::Curve(ref curve, x) => self.span(x).through(curve),
            Op::Gate { condition, value, .. } => self.span(value).gated(self.span(condition)),
            Op::Field(ref field, position) => {
                let outputs = field.over(self.region(position));
                let count = field.output_count();
                return self.spans[index..][..count].copy_from_slice(&outputs[..count]);
            }
            Op::Further(_) => return,
        };
    }
}
