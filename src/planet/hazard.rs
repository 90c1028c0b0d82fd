//! Tells an author where arithmetic has no finite result.
//!
//! The primitives give a finite number whatever happens. Modifiers note each operation that could
//! need that, and a survey of the body finds those that do.

use super::stack::Stack;
use super::trace::{Quantity, Step};
use crate::document::{Report, Spot, Topic};
use crate::program::{
    Graph, LANES, LARGEST_HEIGHT, LARGEST_VALUE, Program, Unary, Value, has_power, in_batches,
};
use crate::sphere::{LatLon, survey_places};

/// At most so many of a body's operations are surveyed, which bounds the memory taken.
const MOST_SURVEYED: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Division,
    Power,
    Logarithm,
    Overflow { limit: f64 },
}

#[derive(Clone, Debug)]
pub(crate) struct Hazard {
    kind: Kind,
    spot: Spot,
    /// Two operands, and what is not 0 where the operation counts.
    pub values: [Value; 3],
}

impl Hazard {
    /// What goes wrong where [`Self::values`] are these numbers.
    pub fn trouble(&self, [a, b, counts]: [f64; 3]) -> Option<String> {
        let is_wrong = match self.kind {
            Kind::Division => a.abs() < 1.0 / LARGEST_VALUE,
            Kind::Power => !has_power(a, b),
            Kind::Logarithm => a <= 0.0,
            Kind::Overflow { limit } => a.abs() >= limit,
        };
        (is_wrong && counts != 0.0).then(|| match self.kind {
            Kind::Division => "divides by 0, which gives 0".to_owned(),
            Kind::Power => {
                format!("raises {a:.3} to the power {b}, which has no value and gives 0")
            }
            Kind::Logarithm => {
                format!("takes the logarithm of {a:.3}, which has no value and gives 0")
            }
            Kind::Overflow { limit } => format!("passes the limit of {limit:e}, and is held there"),
        })
    }

    /// The first trouble among the numbers of many places, and that place's index.
    fn first_trouble(
        &self,
        numbers: impl Iterator<Item = [f64; 3]> + Clone,
    ) -> Option<(usize, String)> {
        let places = numbers.enumerate().filter(|(_, [.., counts])| *counts != 0.0);
        let met = places.clone().find_map(|(place, numbers)| Some((place, self.trouble(numbers)?)));
        // A divisor that takes both signs is 0 somewhere between the places.
        let has_sign = |sign: f64| places.clone().any(|(_, [a, ..])| a * sign > 0.0);
        met.or_else(|| {
            let (nearest, _) =
                places.clone().min_by(|a, b| a.1[0].abs().total_cmp(&b.1[0].abs()))?;
            let trouble = "divides by a value that passes through 0, which makes spikes";
            (self.kind == Kind::Division && has_sign(1.0) && has_sign(-1.0))
                .then(|| (nearest, trouble.to_owned()))
        })
    }
}

/// Where an operation stands, and what is not 0 where it counts.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub spot: Spot,
    pub counts: Value,
}

impl Stack {
    pub fn site(&self, spot: Spot) -> Site {
        Site { spot, counts: self.presence() }
    }

    fn note(&mut self, kind: Kind, Site { spot, counts }: Site, [a, b]: [Value; 2]) {
        let hazard = Hazard { kind, spot, values: [a, b, counts] };
        let fixed = [a, b].map(|value| self.graph.as_number(value));
        let is_safe = match (kind, fixed) {
            (_, [Some(a), Some(b)]) => hazard.trouble([a, b, 1.0]).is_none(),
            (Kind::Power, [Some(base), _]) => base > 0.0,
            (Kind::Power, [_, Some(exponent)]) => has_power(-1.0, exponent) && exponent >= 0.0,
            (Kind::Overflow { limit }, _) => self.graph.size(a) < limit,
            _ => false,
        };
        if let Some(step) = self.trace.steps.last_mut().filter(|_| !is_safe) {
            step.hazards.push(hazard);
        }
    }

    pub fn divide(&mut self, site: Site, a: Value, b: Value) -> Value {
        self.note(Kind::Division, site, [b, Value::ZERO]);
        self.graph.div(a, b)
    }

    pub fn power(&mut self, site: Site, base: Value, exponent: Value) -> Value {
        self.note(Kind::Power, site, [base, exponent]);
        self.graph.power(base, exponent)
    }

    pub fn logarithm(&mut self, site: Site, x: Value) -> Value {
        self.note(Kind::Logarithm, site, [x, Value::ZERO]);
        self.graph.unary(Unary::Logarithm, x)
    }

    pub fn watch_size(&mut self, site: Site, value: Value) {
        self.note(Kind::Overflow { limit: LARGEST_VALUE }, site, [value, Value::ZERO]);
    }

    /// Watches the size of all that the running modifier has written.
    pub fn watch_outputs(&mut self) {
        let Some(Step { spot, outputs, .. }) = self.trace.steps.last().cloned() else { return };
        for output in outputs {
            let limit =
                if output.quantity == Quantity::Height { LARGEST_HEIGHT } else { LARGEST_VALUE };
            self.note(Kind::Overflow { limit }, self.site(spot), [output.value, Value::ZERO]);
        }
    }
}

/// Warns of each hazard that is met on the body.
pub(super) fn survey(graph: &Graph, height: Value, steps: &[Step], report: &Report<'_>) {
    let hazards =
        steps.iter().flat_map(|step| step.hazards.iter().map(move |hazard| (step, hazard)));
    let hazards: Vec<(&Step, &Hazard)> = hazards.take(MOST_SURVEYED).collect();
    if hazards.is_empty() {
        return;
    }
    let mut graph = graph.clone();
    let outputs: Vec<[Value; 3]> = hazards
        .iter()
        .map(|(step, hazard)| hazard.values.map(|value| step.seen(&mut graph, value)))
        .collect();
    let (program, places) = (Program::new(&graph, height, outputs.as_flattened()), survey_places());
    let found: Vec<Vec<f64>> = in_batches(&places, |batch| {
        // Slopes from gentle to steep stand in for the real ones, which cost five times as much.
        let slopes = std::array::from_fn(|lane| (lane as f64 + 0.5) / (2 * LANES) as f64);
        let outputs = program.evaluate(batch, slopes, |_, height| height);
        std::array::from_fn(|lane| outputs.iter().map(|output| output[lane]).collect())
    });
    let mut has_overflowed = false;
    for (index, (step, hazard)) in hazards.into_iter().enumerate() {
        let is_overflow = matches!(hazard.kind, Kind::Overflow { .. });
        let numbers = found.iter().map(|place| place.as_chunks().0[index]);
        // What overflows once usually does so in every later modifier.
        if let Some((place, trouble)) =
            hazard.first_trouble(numbers).filter(|_| !(is_overflow && has_overflowed))
        {
            has_overflowed |= is_overflow;
            let (LatLon { lat, lon }, kind, line) =
                (LatLon::under(places[place]), step.kind, step.lines.start());
            let message =
                format!("the {kind} of line {line} {trouble}; see --lat {lat:.4} --lon {lon:.4}");
            report.say(Topic::Warning, hazard.spot, message);
        }
    }
}
