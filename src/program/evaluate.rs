//! The f64 engine. It runs a stage over `N` places at once.

use std::array::from_fn;

use glam::DVec3;
use rayon::prelude::*;

use super::Field;
use super::op::{Binary, MIRROR, Op, Value};
use super::stage::{Program, Stage, Step};
use super::wide::{WIDTH, each};

/// Places that [`in_batches`] takes at once.
pub(crate) const LANES: usize = 16;

/// What a stage reads, for `N` places.
pub(crate) struct Inputs<'a, const N: usize> {
    pub position: [DVec3; N],
    pub slope: [f64; N],
    /// The shaping stage's outputs.
    pub data: &'a [[f64; N]],
}

impl<const N: usize> Inputs<'_, N> {
    /// All that a shaping stage needs.
    pub fn at(position: [DVec3; N]) -> Self {
        Self { position, slope: [0.0; N], data: &[] }
    }
}

impl Stage {
    /// The stage's outputs, each for all `N` places.
    pub fn evaluate<const N: usize>(&self, inputs: &Inputs<'_, N>) -> Vec<[f64; N]> {
        let mut machine =
            Machine { ops: &self.ops, inputs, values: vec![[0.0; N]; self.ops.len()] };
        machine.run(&self.steps, [true; N]);
        self.outputs.iter().map(|output| machine.values[output.0]).collect()
    }
}

impl Program {
    /// The outputs, each for all `N` places. `edited` changes the height at a position.
    pub fn evaluate<const N: usize>(
        &self,
        position: [DVec3; N],
        slope: [f64; N],
        edited: impl Fn(DVec3, f64) -> f64,
    ) -> Vec<[f64; N]> {
        let mut data = self.shape.evaluate(&Inputs::at(position));
        data[0] = from_fn(|lane| edited(position[lane], data[0][lane]));
        self.finish.evaluate(&Inputs { position, slope, data: &data })
    }
}

/// Maps `items` on all cores, [`LANES`] at a time. The last batch is padded with its last item.
pub(crate) fn in_batches<I: Copy + Sync, O: Send>(
    items: &[I],
    map: impl Fn([I; LANES]) -> [O; LANES] + Sync,
) -> Vec<O> {
    let batches = items.par_chunks(LANES).with_min_len(4).flat_map_iter(|batch| {
        map(from_fn(|lane| batch[lane.min(batch.len() - 1)])).into_iter().take(batch.len())
    });
    batches.collect()
}

struct Machine<'a, const N: usize> {
    ops: &'a [Op],
    inputs: &'a Inputs<'a, N>,
    values: Vec<[f64; N]>,
}

impl<const N: usize> Machine<'_, N> {
    /// Costly ops skip the lanes that are not `active`.
    fn run(&mut self, steps: &[Step], active: [bool; N]) {
        for step in steps {
            match step {
                Step::Op(value) => self.compute(*value, active),
                Step::Branch { condition, body, gates } => {
                    let open =
                        from_fn(|lane| active[lane] && self.values[condition.0][lane] != 0.0);
                    if open.contains(&true) {
                        self.run(body, open);
                        gates.iter().for_each(|&gate| self.compute(gate, open));
                    }
                }
            }
        }
    }

    #[inline]
    fn compute(&mut self, Value(index): Value, active: [bool; N]) {
        let values = &self.values;
        let result = match &self.ops[index] {
            Op::Number(number) => [*number; N],
            Op::Position(axis) => {
                self.inputs.position.map(|position| position[*axis] * MIRROR[*axis])
            }
            Op::Slope => self.inputs.slope,
            Op::Data(slot) => self.inputs.data[*slot],
            Op::Unary(kind, x) => values[x.0].map(|x| kind.apply(x)),
            Op::Binary(kind, a, b) => binary(*kind, &values[a.0], &values[b.0]),
            Op::Curve(curve, x) => only(active, |lane| curve.at(values[x.0][lane])),
            Op::Gate { value, .. } => only(active, |lane| values[value.0][lane]),
            Op::Field(field, position) => return self.sample(index, field, *position, active),
            Op::Further(_) | Op::Carry(_) => return,
        };
        self.values[index] = result;
    }

    /// Packs the active lanes into whole vectors.
    fn sample(&mut self, index: usize, field: &Field, position: [Value; 3], active: [bool; N]) {
        let (mut lanes, mut count) = ([0; N], 0);
        for (lane, is_active) in active.into_iter().enumerate() {
            lanes[count] = lane;
            count += usize::from(is_active);
        }
        for lanes in lanes[..count].chunks(WIDTH) {
            match lanes {
                [_] => self.sample_lanes::<1>(index, field, position, lanes),
                _ => self.sample_lanes::<WIDTH>(index, field, position, lanes),
            }
        }
    }

    fn sample_lanes<const W: usize>(
        &mut self,
        index: usize,
        field: &Field,
        [x, y, z]: [Value; 3],
        lanes: &[usize],
    ) {
        let outputs = field.at::<W>(&each!(|at| {
            let (values, lane) = (&self.values, lanes[at.min(lanes.len() - 1)]);
            DVec3::new(values[x.0][lane], values[y.0][lane], values[z.0][lane])
        }));
        for (part, values) in self.values[index..][..field.output_count()].iter_mut().enumerate() {
            lanes.iter().zip(outputs).for_each(|(&lane, output)| values[lane] = output[part]);
        }
    }
}

fn only<T: Default, const N: usize>(active: [bool; N], compute: impl Fn(usize) -> T) -> [T; N] {
    from_fn(|lane| if active[lane] { compute(lane) } else { T::default() })
}

/// Branches once for the commonest kinds, so that their lanes vectorise.
#[inline]
fn binary<const N: usize>(kind: Binary, a: &[f64; N], b: &[f64; N]) -> [f64; N] {
    let lanes = |kind: Binary| from_fn(|lane| kind.apply(a[lane], b[lane]));
    match kind {
        Binary::Add => lanes(Binary::Add),
        Binary::Mul => lanes(Binary::Mul),
        other => lanes(other),
    }
}
