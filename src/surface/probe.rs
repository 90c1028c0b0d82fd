//! How one place got its values.

use std::collections::BTreeMap;

use super::Surface;
use crate::planet::{Step, Tap, Tapped};
use crate::program::{Program, Value};
use crate::sphere::LatLon;

/// Metres over which the slope is taken.
const SPACING: f64 = 1.0;

/// What one modifier did at one place.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Turn {
    /// Where it starts in its file, from 1.
    pub line: usize,
    /// The last part of its `type`.
    pub kind: &'static str,
    /// Its `name`, which may be empty.
    pub name: String,
    /// The pass that it ran in.
    pub pass: String,
    /// For a biome's modifier: that biome's index, and its strength here.
    pub biome: Option<(usize, f64)>,
    /// What it read.
    pub inputs: Vec<Reading>,
    /// What it wrote. A biome's height and colour are as they would be at full strength.
    pub outputs: Vec<Reading>,
    /// Each of its operations that had no finite result here.
    pub troubles: Vec<String>,
}

/// A number that a modifier read or wrote.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// Such as `height`, `slot 3` or a slot's name.
    pub name: String,
    /// The number.
    pub value: f64,
    /// For the height and the colour, which are sums: what this modifier added.
    pub change: Option<f64>,
    /// For an output: what shows it all over the body.
    pub tap: Option<Tap>,
}

impl Surface {
    /// The modifiers that run at a place, in order.
    pub fn probe(&self, place: LatLon) -> Vec<Turn> {
        let terrain = &self.definition().terrain;
        let mut graph = terrain.graph.clone();
        let (mut keys, mut outputs) = (Vec::new(), Vec::new());
        for (index, step) in terrain.trace.steps.iter().enumerate() {
            let tapped = step.inputs.iter().chain(&step.outputs);
            let values = tapped.flat_map(|tapped| tapped.before.into_iter().chain([tapped.value]));
            let hazards = step.hazards.iter().flat_map(|hazard| hazard.values);
            for value in values.chain(hazards).chain([step.presence]) {
                keys.push((index, value));
                outputs.push(step.seen(&mut graph, value));
            }
        }
        let program = Program::new(&graph, terrain.height, &outputs);
        let (_, numbers) = self.run_with_normals(&program, [place], SPACING);
        let numbers: BTreeMap<(usize, Value), [f64; 1]> = keys.into_iter().zip(numbers).collect();
        let steps = terrain.trace.steps.iter().enumerate();
        steps
            .filter_map(|(index, step)| self.turn(index, step, |value| numbers[&(index, value)][0]))
            .collect()
    }

    fn turn(&self, index: usize, step: &Step, number: impl Fn(Value) -> f64) -> Option<Turn> {
        let reading = |tapped: &Tapped, tap| Reading {
            name: tapped.quantity.name(&self.definition().terrain.biome_names),
            value: number(tapped.value),
            change: tapped.before.map(|before| number(tapped.value) - number(before)),
            tap,
        };
        let outputs = (0..).zip(&step.outputs);
        (number(step.presence) != 0.0).then(|| Turn {
            line: *step.lines.start(),
            kind: step.kind,
            name: step.name.clone(),
            pass: format!("{:?}", step.pass),
            biome: step.biome.map(|biome| (biome, number(step.presence))),
            inputs: step.inputs.iter().map(|input| reading(input, None)).collect(),
            outputs: outputs
                .map(|(at, output)| reading(output, Some(Tap { output: Some((index, at)) })))
                .collect(),
            troubles: step
                .hazards
                .iter()
                .filter_map(|hazard| hazard.trouble(hazard.values.map(&number)))
                .collect(),
        })
    }
}
