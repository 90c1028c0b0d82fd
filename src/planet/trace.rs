//! A record of what each modifier reads and writes, so that any of it can be shown later.

use std::ops::RangeInclusive;

use super::hazard::Hazard;
use super::slots::Slot;
use super::stack::Pass;
use crate::document::{FromText, Spot, suggestion};
use crate::program::{Graph, Value};

/// One of the numbers that a body's modifiers make: a slot or the height, just after some modifier.
///
/// [`Body::tap`](crate::Body::tap) and [`Body::probe`](crate::Body::probe) give them. They belong
/// to that body, and mean nothing once its file has been loaded again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tap {
    /// The indices of a step and of one of its outputs. Nothing, for a slot that is still 0.
    pub(crate) output: Option<(usize, usize)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Quantity {
    Slot(Slot),
    Height,
    Slope,
    /// A channel.
    Colour(usize),
    /// Of a biome.
    Strength(usize),
    /// The number by which sub-biomes are chosen.
    Selector,
    /// Of plants.
    Density,
}

impl Quantity {
    pub fn name(&self, biome_names: &[String]) -> String {
        match self {
            Self::Slot(Slot::Named(name)) => name.clone(),
            Self::Slot(slot) => slot.to_string(),
            Self::Height => "height".into(),
            Self::Slope => "slope".into(),
            Self::Colour(channel) => ["red", "green", "blue"][*channel].into(),
            Self::Strength(index) => {
                format!("{} strength", biome_names.get(*index).map_or("biome", |name| name))
            }
            Self::Density => "density".into(),
            Self::Selector => "sub-biome selector".into(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Tapped {
    pub quantity: Quantity,
    pub value: Value,
    /// For a sum that modifiers add to.
    pub before: Option<Value>,
}

/// One modifier's turn.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub spot: Spot,
    pub lines: RangeInclusive<usize>,
    pub kind: &'static str,
    pub name: String,
    pub pass: Pass,
    pub biome: Option<usize>,
    /// Not 0 where it runs.
    pub presence: Value,
    pub inputs: Vec<Tapped>,
    pub outputs: Vec<Tapped>,
    pub hazards: Vec<Hazard>,
}

impl Step {
    /// One of its values, as the finishing stage sees it.
    pub fn seen(&self, graph: &mut Graph, value: Value) -> Value {
        if self.pass.is_finishing() { value } else { graph.carry(value) }
    }
}

/// In running order. The last is the one that is running.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trace {
    pub steps: Vec<Step>,
}

impl Trace {
    /// Returns `value`.
    pub(super) fn input(&mut self, quantity: Quantity, value: Value) -> Value {
        if let Some(Step { inputs, .. }) = self.steps.last_mut()
            && !inputs.iter().any(|input| input.quantity == quantity && input.value == value)
        {
            inputs.push(Tapped { quantity, value, before: None });
        }
        value
    }

    pub(super) fn output(&mut self, quantity: Quantity, value: Value, before: Option<Value>) {
        let Some(Step { outputs, .. }) = self.steps.last_mut() else { return };
        match outputs.iter_mut().find(|output| output.quantity == quantity) {
            Some(output) => output.value = value,
            None => outputs.push(Tapped { quantity, value, before }),
        }
    }

    /// Nothing, if the tap is of a slot that is still 0, or of another body.
    pub fn tapped(&self, tap: Tap) -> Option<(&Step, &Tapped)> {
        let (step, output) = tap.output?;
        let step = self.steps.get(step)?;
        Some((step, step.outputs.get(output)?))
    }

    /// Of the modifiers that are like the one that `tap` is of in `earlier`, it takes the nearest.
    pub fn matching(&self, earlier: &Self, tap: Tap) -> Option<Tap> {
        let ((was, tapped), (place, _)) = (earlier.tapped(tap)?, tap.output?);
        let alike = self
            .steps
            .iter()
            .enumerate()
            .filter(|(_, step)| (step.kind, step.biome) == (was.kind, was.biome));
        let outputs = alike.filter_map(|(index, step)| {
            let output =
                step.outputs.iter().position(|output| output.quantity == tapped.quantity)?;
            Some((step.name != was.name, index.abs_diff(place), (index, output)))
        });
        outputs.min().map(|(.., output)| Tap { output: Some(output) })
    }

    /// A slot, or with none the height, as the modifier on `line` leaves it. With no line, it is
    /// the common slot at the end, or else the last that a biome has by that name.
    pub fn find(&self, slot: Option<&str>, line: Option<usize>) -> Result<Tap, String> {
        let slot =
            slot.map(|text| Slot::from_text(text.trim()).map_err(|why| format!("that {why}")));
        let quantity = slot.transpose()?.map_or(Quantity::Height, Quantity::Slot);
        let on = |line| {
            let found = self.steps.iter().rposition(|step| step.lines.contains(&line));
            found.ok_or_else(|| format!("no modifier of this body runs on line {line}"))
        };
        let last = line.map(on).transpose()?;
        let steps = &self.steps[..last.map_or(self.steps.len(), |last| last + 1)];
        let latest = |is_seen: &dyn Fn(&Step) -> bool| {
            steps.iter().enumerate().rev().filter(|(_, step)| is_seen(step)).find_map(
                |(index, step)| {
                    Some((
                        index,
                        step.outputs.iter().position(|output| output.quantity == quantity)?,
                    ))
                },
            )
        };
        let common = || latest(&|step| step.biome.is_none());
        let output = match last.map(|last| &steps[last]).filter(|step| step.biome.is_some()) {
            Some(at) => {
                latest(&|step| (step.biome, step.pass) == (at.biome, at.pass)).or_else(|| {
                    common().filter(|_| !matches!(quantity, Quantity::Slot(Slot::Numbered(_))))
                })
            }
            None if line.is_none() && matches!(quantity, Quantity::Slot(Slot::Named(_))) => {
                common().or_else(|| latest(&|_| true))
            }
            None => common(),
        };
        match (&quantity, output) {
            (Quantity::Slot(Slot::Named(name)), None) => {
                let outputs = steps.iter().flat_map(|step| &step.outputs);
                let names = outputs.filter_map(|output| match &output.quantity {
                    Quantity::Slot(Slot::Named(other)) if other != name => Some(other.as_str()),
                    _ => None,
                });
                let by = line.map_or_else(String::new, |line| format!(" by line {line}"));
                Err(format!("nothing has written slot `{name}`{by}{}", suggestion(name, names)))
            }
            _ => Ok(Tap { output }),
        }
    }
}
