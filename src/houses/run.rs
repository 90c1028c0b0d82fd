//! Runs a pipeline's nodes.

use std::rc::Rc;

use super::nodes::{Action, Given, Wire};
use super::pipeline::{Definition, Graph};
use super::{Cells, Dice, Pipeline, Spot, name_of};
use crate::document::LoadError;

/// What there is at one node.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Preview {
    /// The house that it gives, or else the one that it selects from.
    pub cells: Cells,
    /// What it selects.
    pub selection: Vec<Spot>,
}

impl Pipeline {
    /// The whole house. An error names the node that failed.
    pub fn run(&self, seed: i64) -> Result<Cells, LoadError> {
        self.house(seed, true)
    }

    /// All that can be seen from outside, which is as [`Self::run`] makes it and takes less time.
    pub fn shell(&self, seed: i64) -> Result<Cells, LoadError> {
        self.house(seed, !self.0.is_separable)
    }

    /// What there is at the node with this name. There is nothing, if it has no such node.
    pub fn preview(&self, seed: i64, node: &str) -> Result<Preview, LoadError> {
        let steps = &self.0.main.steps;
        let Some(index) = steps.iter().position(|step| step.name == name_of(node)) else {
            return Ok(Preview::default());
        };
        let Value { house, selection } = Run::main(&self.0, seed, true).value(Some(index))?;
        let reads_house =
            steps[index].kind.ports.first().is_some_and(|port| port.wire == Wire::House);
        let house = match house {
            None if reads_house => {
                Run::main(&self.0, seed, true).value(steps[index].inputs[0])?.house
            }
            house => house,
        };
        Ok(Preview {
            cells: house.map(Rc::unwrap_or_clone).unwrap_or_default(),
            selection: selection.as_deref().unwrap_or_default().to_vec(),
        })
    }

    fn house(&self, seed: i64, has_inside: bool) -> Result<Cells, LoadError> {
        let Value { house, .. } = Run::main(&self.0, seed, has_inside).value(self.0.main.result)?;
        let stands = house
            .as_ref()
            .and_then(|house| house.cells.keys().next())
            .is_some_and(|lowest| lowest.storey == 0);
        if let Some(last) =
            self.0.main.result.filter(|_| !stands).map(|index| &self.0.main.steps[index])
        {
            let why = format!(
                "with seed {seed}, `{}` gives a house with no cell on the ground",
                last.name
            );
            return Err(LoadError::Invalid(vec![
                self.0.bookmarks[usize::from(last.maker)].saying(&why),
            ]));
        }
        Ok(Cells {
            seed,
            bookmarks: self.0.bookmarks.clone(),
            ..house.map(Rc::unwrap_or_clone).unwrap_or_default()
        })
    }
}

/// A node gives one of the two, and a graph may be given both.
#[derive(Clone, Default)]
struct Value {
    house: Option<Rc<Cells>>,
    selection: Option<Rc<[Spot]>>,
}

/// The node that failed, and why.
type Failure = (u16, Rc<str>);

struct Run<'r> {
    definition: &'r Definition,
    graph: &'r Graph,
    seed: i64,
    dice: Dice,
    has_inside: bool,
    given: Value,
    /// Each node's outcome, with how many have yet to read it. The last takes it, which saves a copy.
    kept: Vec<Option<(Result<Value, Failure>, usize)>>,
}

impl<'r> Run<'r> {
    fn main(definition: &'r Definition, seed: i64, has_inside: bool) -> Self {
        let (graph, dice) = (&definition.main, Dice(0).and(seed));
        Self {
            definition,
            graph,
            seed,
            dice,
            has_inside,
            given: Value::default(),
            kept: vec![None; graph.steps.len()],
        }
    }

    fn value(&mut self, source: Option<usize>) -> Result<Value, LoadError> {
        self.read(source).map_err(|(maker, why)| {
            LoadError::Invalid(vec![self.definition.bookmarks[usize::from(maker)].saying(&why)])
        })
    }

    fn read(&mut self, source: Option<usize>) -> Result<Value, Failure> {
        let Some(index) = source else { return Ok(self.given.clone()) };
        let (outcome, readers) = self.kept[index]
            .take()
            .unwrap_or_else(|| (self.perform(index), self.graph.steps[index].readers));
        self.kept[index] = (readers > 1).then(|| (outcome.clone(), readers - 1));
        outcome
    }

    fn perform(&mut self, index: usize) -> Result<Value, Failure> {
        let (step, seed) = (&self.graph.steps[index], self.seed);
        let dice = self.dice.and(step.dice.0 as i64);
        if step.kind.is_inside && !self.has_inside {
            return self.read(step.inputs[0]);
        } else if let Action::Choose { chance } = step.action {
            let first = usize::from(dice.share() >= chance);
            return self.read(step.inputs[first]).or_else(|_| self.read(step.inputs[1 - first]));
        }
        let (mut house, mut selections) = (None, Vec::new());
        for (port, &input) in step.kind.ports.iter().zip(&step.inputs) {
            let value = self.read(input)?;
            match port.wire {
                Wire::House => house = value.house,
                Wire::Selection => selections.push(value.selection),
            }
        }
        let selection = |index: usize| selections.get(index).and_then(Option::as_deref);
        let given = Given { dice, within: selection(0), with: selection(1).unwrap_or_default() };
        let failure =
            |why: String| (step.maker, format!("with seed {seed}, `{}` {why}", step.name).into());
        let mut house = house.unwrap_or_default();
        match &step.action {
            Action::Select(select) => {
                let mut spots = select(&given, &house).map_err(failure)?;
                spots.sort_unstable();
                spots.dedup();
                return Ok(Value { house: None, selection: Some(spots.into()) });
            }
            Action::Change(change) => change(&given, Rc::make_mut(&mut house)).map_err(failure)?,
            Action::Call { template } => {
                let (_, graph) = self
                    .definition
                    .templates
                    .iter()
                    .find(|(name, _)| name == template)
                    .expect("calls are checked as they are read");
                let given = Value { house: Some(house), selection: selections.pop().flatten() };
                return Self { graph, dice, given, kept: vec![None; graph.steps.len()], ..*self }
                    .read(graph.result);
            }
            Action::Choose { .. } => {}
        }
        Ok(Value { house: Some(house), selection: None })
    }
}
