//! The operators and functions of a formula.

use std::f64::consts::{LOG2_E, LOG10_E, PI, TAU};
use std::ops::RangeInclusive;

use crate::planet::hazard::Site;
use crate::planet::stack::Stack;
use crate::program::{Graph, Unary, Value};

pub(in crate::planet) type Lower = fn(&mut Stack, Site, &[Value]) -> Value;

/// What is this close to a whole number, or to another value, counts as equal to it. Without that,
/// rounding would make `floor(49 / 49)` 0 in one engine and 1 in the other.
const SLACK: f64 = 1e-6;

/// Each with how tightly it binds.
pub(super) const OPERATORS: &[(&str, u8, Lower)] = &[
    ("||", 1, |stack, _, x| {
        let [a, b] = [x[0], x[1]].map(|x| truth(&mut stack.graph, x));
        stack.graph.max(a, b)
    }),
    ("&&", 2, |stack, _, x| {
        let [a, b] = [x[0], x[1]].map(|x| truth(&mut stack.graph, x));
        stack.graph.min(a, b)
    }),
    ("<", COMPARISON, |stack, _, x| stack.graph.less(x[0], x[1])),
    (">", COMPARISON, |stack, _, x| stack.graph.less(x[1], x[0])),
    ("<=", COMPARISON, |stack, _, x| at_least(&mut stack.graph, x[1], x[0])),
    (">=", COMPARISON, |stack, _, x| at_least(&mut stack.graph, x[0], x[1])),
    ("!=", COMPARISON, |stack, _, x| differs(&mut stack.graph, x[0], x[1])),
    ("==", COMPARISON, |stack, _, x| {
        let differs = differs(&mut stack.graph, x[0], x[1]);
        stack.graph.complement(differs)
    }),
    ("+", 4, |stack, _, x| stack.graph.add(x[0], x[1])),
    ("-", 4, |stack, _, x| stack.graph.sub(x[0], x[1])),
    ("*", 5, |stack, _, x| stack.graph.mul(x[0], x[1])),
    ("/", 5, |stack, site, x| stack.divide(site, x[0], x[1])),
    ("%", 5, remainder),
    ("^", POWER, power),
];
pub(super) const COMPARISON: u8 = 3;
pub(super) const POWER: u8 = 6;

/// Each with how many arguments it takes.
pub(in crate::planet) const FUNCTIONS: &[(&str, RangeInclusive<usize>, Lower)] = &[
    ("abs", 1..=1, |stack, _, x| stack.graph.abs(x[0])),
    ("sign", 1..=1, |stack, _, x| stack.graph.sign(x[0])),
    ("min", 2..=64, |stack, _, x| x[1..].iter().fold(x[0], |a, &b| stack.graph.min(a, b))),
    ("max", 2..=64, |stack, _, x| x[1..].iter().fold(x[0], |a, &b| stack.graph.max(a, b))),
    ("clamp", 3..=3, |stack, _, x| stack.graph.clamp(x[0], x[1], x[2])),
    ("saturate", 1..=1, |stack, _, x| stack.graph.saturate(x[0])),
    ("mix", 3..=3, |stack, _, x| stack.graph.mix(x[0], x[1], x[2])),
    ("lerp", 3..=3, |stack, _, x| stack.graph.mix(x[0], x[1], x[2])),
    ("step", 2..=2, |stack, _, x| at_least(&mut stack.graph, x[1], x[0])),
    ("ramp", 3..=3, ramp),
    ("smoothstep", 3..=3, |stack, site, x| {
        let share = ramp(stack, site, x);
        stack.graph.smooth(share)
    }),
    ("floor", 1..=1, |stack, _, x| floor(&mut stack.graph, x[0])),
    ("ceil", 1..=1, |Stack { graph, .. }, _, x| {
        let negated = graph.negate(x[0]);
        let whole = floor(graph, negated);
        graph.negate(whole)
    }),
    ("round", 1..=1, |stack, _, x| {
        let raised = stack.graph.offset(x[0], 0.5);
        floor(&mut stack.graph, raised)
    }),
    ("fract", 1..=1, |stack, _, x| {
        let raised = stack.graph.offset(x[0], SLACK);
        let fraction = stack.graph.unary(Unary::Fraction, raised);
        stack.graph.offset(fraction, -SLACK)
    }),
    ("mod", 2..=2, remainder),
    ("pow", 2..=2, power),
    ("sqrt", 1..=1, |stack, site, x| root(stack, site, x[0])),
    ("hypot", 2..=2, |stack, _, x| stack.graph.length([x[0], x[1]])),
    ("exp", 1..=1, |stack, _, x| stack.graph.unary(Unary::Exponential, x[0])),
    ("log", 1..=1, |stack, site, x| stack.logarithm(site, x[0])),
    ("log2", 1..=1, |stack, site, x| logarithm_times(stack, site, x[0], LOG2_E)),
    ("log10", 1..=1, |stack, site, x| logarithm_times(stack, site, x[0], LOG10_E)),
    ("sin", 1..=1, |stack, _, x| sine_and_cosine(stack, x[0])[0]),
    ("cos", 1..=1, |stack, _, x| sine_and_cosine(stack, x[0])[1]),
    ("tan", 1..=1, |stack, site, x| {
        let [sine, cosine] = sine_and_cosine(stack, x[0]);
        stack.divide(site, sine, cosine)
    }),
    ("asin", 1..=1, |stack, site, x| {
        let cosine = other_side(stack, site, x[0]);
        stack.graph.atan2(x[0], cosine)
    }),
    ("acos", 1..=1, |stack, site, x| {
        let sine = other_side(stack, site, x[0]);
        stack.graph.atan2(sine, x[0])
    }),
    ("atan", 1..=1, |stack, _, x| stack.graph.unary(Unary::Arctangent, x[0])),
    ("atan2", 2..=2, |stack, _, x| stack.graph.atan2(x[0], x[1])),
    ("radians", 1..=1, |stack, _, x| stack.graph.scale(x[0], PI / 180.0)),
    ("degrees", 1..=1, |stack, _, x| stack.graph.scale(x[0], 180.0 / PI)),
];

/// 1 where `x` is not 0.
pub(super) fn truth(graph: &mut Graph, x: Value) -> Value {
    let size = graph.abs(x);
    graph.less(Value::ZERO, size)
}

fn differs(graph: &mut Graph, a: Value, b: Value) -> Value {
    let (gap, slack) = (graph.sub(a, b), graph.number(SLACK));
    let gap = graph.abs(gap);
    graph.less(slack, gap)
}

fn floor(graph: &mut Graph, x: Value) -> Value {
    let raised = graph.offset(x, SLACK);
    graph.unary(Unary::Floor, raised)
}

fn at_least(graph: &mut Graph, x: Value, least: Value) -> Value {
    let below = graph.less(x, least);
    graph.complement(below)
}

fn power(stack: &mut Stack, site: Site, x: &[Value]) -> Value {
    stack.power(site, x[0], x[1])
}

/// It has the divisor's sign.
fn remainder(stack: &mut Stack, site: Site, x: &[Value]) -> Value {
    let quotient = stack.divide(site, x[0], x[1]);
    let whole = floor(&mut stack.graph, quotient);
    let taken = stack.graph.mul(whole, x[1]);
    stack.graph.sub(x[0], taken)
}

fn ramp(stack: &mut Stack, _: Site, x: &[Value]) -> Value {
    if let [Some(from), Some(to)] = [x[0], x[1]].map(|end| stack.graph.as_number(end)) {
        return stack.graph.ramp(x[2], [from, to]);
    }
    let [past, width] = [x[2], x[1]].map(|end| stack.graph.sub(end, x[0]));
    // An empty range is a step.
    let width = stack.graph.offset(width, 1e-17);
    let share = stack.graph.div(past, width);
    stack.graph.saturate(share)
}

fn root(stack: &mut Stack, site: Site, x: Value) -> Value {
    let half = stack.graph.number(0.5);
    stack.power(site, x, half)
}

/// Of a right triangle whose longest side is 1.
fn other_side(stack: &mut Stack, site: Site, side: Value) -> Value {
    let square = stack.graph.mul(side, side);
    let rest = stack.graph.complement(square);
    root(stack, site, rest)
}

fn logarithm_times(stack: &mut Stack, site: Site, x: Value, factor: f64) -> Value {
    let natural = stack.logarithm(site, x);
    stack.graph.scale(natural, factor)
}

fn sine_and_cosine(stack: &mut Stack, radians: Value) -> [Value; 2] {
    let turns = stack.graph.scale(radians, 1.0 / TAU);
    stack.graph.sine_and_cosine(turns)
}
