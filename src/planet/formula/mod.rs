//! Reads a formula straight into the graph.

mod functions;
mod tokens;

use std::f64::consts::PI;

use super::hazard::Site;
use super::ledger::Unwritten;
use super::slots::Slot;
use super::stack::Stack;
use crate::document::{FromText, Node, Spot, Topic, decimal_comma_hint, suggestion};
use crate::program::Value;
pub(super) use functions::FUNCTIONS;
use functions::{COMPARISON, OPERATORS, POWER, truth};
use tokens::{Fault, Token};

const MOST_CHARACTERS: usize = 10_000;
const MOST_DEPTH: usize = 100;

type Read = fn(&mut Stack, Node<'_>, Spot) -> Value;

/// The names that a formula knows unless a slot has taken them.
pub(super) const VARIABLES: &[(&str, Read)] = &[
    ("x", |_, _, _| Value::POSITION[0]),
    ("y", |_, _, _| Value::POSITION[1]),
    ("z", |_, _, _| Value::POSITION[2]),
    ("latitude", |stack, _, _| {
        let radians = stack.graph.latitude();
        stack.graph.scale(radians, 180.0 / PI)
    }),
    ("longitude", |stack, _, _| {
        let radians = stack.graph.longitude();
        stack.graph.scale(radians, 180.0 / PI)
    }),
    ("height", |stack, _, _| stack.read_height()),
    ("slope", |stack, node, spot| stack.read_slope(node, spot)),
    ("radius", |stack, _, _| stack.graph.number(stack.radius)),
    ("pi", |stack, _, _| stack.graph.number(PI)),
];
/// The functions that are not in [`FUNCTIONS`], since their arguments are not plain values.
pub(super) const FORMS: [&str; 4] = ["if", "slot", "common", "biome"];

/// The value of the formula in `attribute`, which is required.
pub(super) fn lower(node: Node<'_>, attribute: &'static str, stack: &mut Stack) -> Value {
    let Some(formula) = node.required::<String>(attribute) else { return Value::ZERO };
    let result = match formula.chars().count() > MOST_CHARACTERS {
        true => Err((
            0,
            format!("the formula is longer than the limit of {MOST_CHARACTERS} characters"),
        )),
        false => tokens::split(&formula).and_then(|mut tokens| {
            tokens.reverse();
            Parser {
                node,
                attribute,
                counts: stack.presence(),
                stack,
                formula: &formula,
                tokens,
                depth: 0,
            }
            .whole()
        }),
    };
    result.unwrap_or_else(|(at, message)| {
        node.report.say(Topic::Error, node.spot_within(attribute, at), message);
        Value::ZERO
    })
}

struct Parser<'a> {
    node: Node<'a>,
    attribute: &'static str,
    stack: &'a mut Stack,
    /// Last first.
    tokens: Vec<(usize, Token)>,
    formula: &'a str,
    depth: usize,
    /// Not 0 where the part being read counts, which within an `if` is not everywhere.
    counts: Value,
}

impl Parser<'_> {
    fn whole(&mut self) -> Result<Value, Fault> {
        let value = self.expression(0)?;
        match self.take() {
            (_, Token::End) => Ok(value),
            (at, Token::Sign(")")) => Err((at, "this `)` closes nothing".into())),
            (at, Token::Sign(",")) => Err((
                at,
                "a comma belongs between a function's arguments; decimals take a point".into(),
            )),
            (at, _) => Err((at, "an operator such as `*` is missing before this".into())),
        }
    }

    fn peek(&self) -> &(usize, Token) {
        &self.tokens[self.tokens.len() - 1]
    }

    /// The end is never taken away.
    fn take(&mut self) -> (usize, Token) {
        let next = self.peek().clone();
        self.tokens.truncate((self.tokens.len() - 1).max(1));
        next
    }

    fn skip(&mut self, sign: &'static str) -> bool {
        self.peek().1 == Token::Sign(sign) && self.take().1 != Token::End
    }

    fn expect(&mut self, sign: &'static str) -> Result<(), Fault> {
        self.skip(sign).then_some(()).ok_or((self.peek().0, format!("a `{sign}` is missing here")))
    }

    fn site(&self, at: usize) -> Site {
        Site { spot: self.node.spot_within(self.attribute, at), counts: self.counts }
    }

    fn apply(&mut self, lower: functions::Lower, at: usize, arguments: &[Value]) -> Value {
        let site = self.site(at);
        let result = lower(self.stack, site, arguments);
        self.stack.watch_size(site, result);
        result
    }

    /// Reads on through the operators that bind more tightly than `floor`.
    fn expression(&mut self, floor: u8) -> Result<Value, Fault> {
        self.depth += 1;
        if self.depth > MOST_DEPTH {
            return Err((
                self.peek().0,
                format!("the formula nests deeper than the limit of {MOST_DEPTH}"),
            ));
        }
        let (mut left, mut last) = (self.operand()?, 0);
        while let Some(&(_, binding, lower)) = OPERATORS
            .iter()
            .find(|(sign, binding, _)| self.peek().1 == Token::Sign(sign) && *binding > floor)
        {
            let (at, _) = self.take();
            if (last, binding) == (COMPARISON, COMPARISON) {
                return Err((at, "comparisons do not chain; join them with `and`".into()));
            }
            // Powers group to the right.
            let right = self.expression(binding - u8::from(binding == POWER))?;
            (left, last) = (self.apply(lower, at, &[left, right]), binding);
        }
        self.depth -= 1;
        Ok(left)
    }

    fn operand(&mut self) -> Result<Value, Fault> {
        match self.take() {
            (_, Token::Number(number)) => Ok(self.stack.graph.number(number)),
            (_, Token::Sign("+")) => self.expression(POWER - 1),
            (_, Token::Sign("-")) => self.expression(POWER - 1).map(|x| self.stack.graph.negate(x)),
            (_, Token::Sign("!")) => {
                let x = self.expression(COMPARISON - 1)?;
                let is_true = truth(&mut self.stack.graph, x);
                Ok(self.stack.graph.complement(is_true))
            }
            (_, Token::Sign("(")) => {
                let inner = self.expression(0)?;
                self.expect(")").map(|()| inner)
            }
            (at, Token::Name(name)) if self.skip("(") => {
                let result = self.call(at, &name)?;
                self.expect(")").map(|()| result)
            }
            (at, Token::Name(name)) => Ok(self.variable(at, name)),
            (at, Token::End) => Err((at, "the formula ends where a value should follow".into())),
            (at, _) => Err((at, "a number, a name or a `(` belongs here".into())),
        }
    }

    fn variable(&mut self, at: usize, name: String) -> Value {
        let (spot, slot) = (self.site(at).spot, Slot::Named(name.clone()));
        if self.stack.is_written(&slot) {
            return self.stack.read_slot(self.node, spot, slot);
        } else if let Some((_, read)) = VARIABLES.iter().find(|(known, _)| *known == name) {
            return read(self.stack, self.node, spot);
        }
        let advice = self.advice_on(&name);
        let fault = format!("`{name}` is neither built in nor a slot that has been written");
        self.stack.ledger.unwritten.push(Unwritten { spot, name, fault, advice });
        Value::ZERO
    }

    fn advice_on(&self, name: &str) -> String {
        let known = self.stack.slot_names().chain(VARIABLES.iter().map(|(known, _)| *known));
        let longer = known.clone().find(|known| name.len() > 1 && known.starts_with(name));
        match longer {
            Some(longer) if longer.chars().all(|c| c.is_alphanumeric() || c == '_') => {
                format!("; did you mean `{longer}`?")
            }
            Some(longer) => format!("; did you mean `slot('{longer}')`?"),
            None => suggestion(name, known),
        }
    }

    /// Reads from after the `(` to before the `)`.
    fn call(&mut self, at: usize, name: &str) -> Result<Value, Fault> {
        if name == "if" {
            return self.branches();
        } else if FORMS.contains(&name) {
            return self.look_up(name);
        }
        let Some((_, counts, lower)) = FUNCTIONS.iter().find(|(known, ..)| *known == name) else {
            let known = FUNCTIONS.iter().map(|(known, ..)| *known).chain(FORMS);
            return Err((at, format!("there is no function `{name}`{}", suggestion(name, known))));
        };
        if let ("sin" | "cos" | "tan", [.., (_, Token::Sign(")")), (_, Token::Name(angle))]) =
            (name, &self.tokens[..])
            && ["latitude", "longitude"].contains(&angle.as_str())
            && !self.stack.is_written(&Slot::Named(angle.clone()))
        {
            let message = format!(
                "`{name}` takes radians, and `{angle}` is in degrees; write {name}(radians({angle}))"
            );
            self.node.report.say(Topic::Warning, self.site(at).spot, message);
        }
        let (mut arguments, mut has_tight_comma) = (vec![self.expression(0)?], false);
        while self.skip(",") {
            has_tight_comma |= self.follows_a_whole_number_closely();
            arguments.push(self.expression(0)?);
        }
        let hint = if has_tight_comma { decimal_comma_hint(self.formula) } else { "" };
        // With any number of arguments allowed, nothing else would catch `max(x, 0,5)`.
        if !hint.is_empty()
            && counts.contains(&(arguments.len() - 1))
            && self.formula.contains(", ")
        {
            return Err((at, format!("`{name}` has blanks after only some of its commas{hint}")));
        }
        if !counts.contains(&arguments.len()) {
            let (least, most) = (counts.start(), counts.end());
            let wanted =
                if least == most { least.to_string() } else { format!("{least} to {most}") };
            let plural = if *most == 1 { "" } else { "s" };
            return Err((
                at,
                format!("`{name}` takes {wanted} argument{plural}, not {}{hint}", arguments.len()),
            ));
        }
        Ok(self.apply(*lower, at, &arguments))
    }

    /// Whether the next token is the `5` of something like `0,5`.
    fn follows_a_whole_number_closely(&self) -> bool {
        let next = self.tokens[self.tokens.len() - 1].0;
        let around: String = self.formula.chars().skip(next.saturating_sub(2)).take(3).collect();
        !decimal_comma_hint(&around).is_empty()
    }

    fn branches(&mut self) -> Result<Value, Fault> {
        let (condition, outer) = (self.expression(0)?, self.counts);
        let is_true = truth(&mut self.stack.graph, condition);
        let mut results = [is_true, self.stack.graph.complement(is_true)];
        for result in &mut results {
            self.expect(",")?;
            self.counts = self.stack.graph.mul(outer, *result);
            *result = self.expression(0)?;
        }
        self.counts = outer;
        Ok(self.stack.graph.select(is_true, results[0], results[1]))
    }

    /// `slot`, `common` or `biome`, of a number or a name.
    fn look_up(&mut self, form: &str) -> Result<Value, Fault> {
        let (at, text) = match self.take() {
            (at, Token::Number(number)) => (at, number.to_string()),
            (at, Token::Name(text) | Token::Quoted(text)) => (at, text),
            (at, _) => return Err((at, format!("`{form}` takes a number or a name"))),
        };
        let (node, spot) = (self.node, self.site(at).spot);
        if form == "biome" {
            return Ok(self.stack.read_strength(self.stack.find_biome(node, spot, &text)));
        }
        let slot = Slot::from_text(&text).map_err(|why| (at, format!("this {why}")))?;
        let read = |stack: &mut Stack| stack.read_slot(node, spot, slot);
        Ok(if form == "common" { self.stack.in_common(read) } else { read(self.stack) })
    }
}
