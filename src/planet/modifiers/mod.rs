//! The modifier types. Each is one function that reads its element and extends the graph; both
//! engines follow from that.

mod arithmetic;
mod biomes;
mod colour;
mod colour_tables;
mod craters;
mod height;
mod inputs;
mod kind;
mod landforms;
mod maps;
mod material;
mod noise;
mod plants;
mod ranges;
mod remap;
mod sub_biomes;
mod terraces;
mod warps;

use super::LoadOptions;
use super::ledger::Absent;
use super::stack::{Pass, Stack};
use super::trace::Step;
use crate::document::{Node, Topic};
pub(super) use kind::Kind;
use kind::Origin;
pub(super) use plants::usual_plants;
pub(super) use sub_biomes::SubBiomes;

const PASSES: &[(&str, Pass)] = &[
    ("Biome", Pass::Biome),
    ("Height", Pass::Height),
    ("HeightFinal", Pass::HeightFinal),
    ("Final", Pass::Final),
    ("Water", Pass::Water),
];
/// In one body's graph.
const MOST_OPS: usize = 400_000;

/// An enabled modifier.
pub(super) struct Modifier<'d> {
    pub node: Node<'d>,
    kind: &'static Kind,
    pub pass: Pass,
}

impl<'d> Modifier<'d> {
    pub fn read(
        node: Node<'d>,
        in_biome: bool,
        options: &LoadOptions,
        absent: &mut Vec<Absent<'d>>,
    ) -> Option<Self> {
        node.ignore(&["name", "order"]);
        let kind = is_enabled(node, &options.symbols).then(|| Kind::of(node, options.skip_unknown));
        let modifier = kind.flatten().and_then(|kind| {
            let pass = node.optional_choice("pass", PASSES).unwrap_or(kind.pass);
            if in_biome && matches!(pass, Pass::Biome | Pass::HeightFinal) {
                let message = "a biome's modifiers run in Height, Final or Water";
                node.error_at("pass", format!("{message}, not in the {pass:?} pass"));
                return None;
            }
            Some(Self { node, kind, pass })
        });
        if modifier.is_none() {
            node.skip();
            absent.push(Absent { node, is_unknown: kind.is_some() });
        }
        modifier
    }

    /// Does nothing unless the stack is in this modifier's pass.
    pub fn run(&self, stack: &mut Stack) {
        let &Self { node, kind, pass } = self;
        if stack.pass != pass {
            return;
        } else if stack.graph.op_count() > MOST_OPS {
            return node.skip();
        }
        stack.trace.steps.push(Step {
            spot: node.spot(),
            lines: node.lines(),
            kind: kind.name(),
            name: node.get("name", String::new()),
            pass,
            biome: stack.running_biome(),
            presence: stack.presence(),
            inputs: Vec::new(),
            outputs: Vec::new(),
            hazards: Vec::new(),
        });
        (kind.lower)(node, stack);
        stack.watch_outputs();
        stack.stand_ins.extend((kind.origin == Origin::Documented).then(|| kind.name()));
        if stack.graph.op_count() > MOST_OPS {
            node.error(format!(
                "by here the body takes more operations than the limit of {MOST_OPS}"
            ));
        } else if kind.has_effect()
            && stack.trace.steps.last().is_some_and(|step| step.outputs.is_empty())
        {
            let message = "this modifier's result is never used, since it names no slot to write";
            node.report.say(Topic::Lint, node.spot(), message.into());
        }
    }
}

/// A modifier needs all of its enabling symbols, and none of its disabling ones.
fn is_enabled(node: Node<'_>, symbols: &[String]) -> bool {
    let [needed, barred] = ["enabledWithSymbols", "disabledWithSymbols"].map(|name| {
        node.own_attribute(name);
        node.get(name, Vec::<String>::new())
    });
    let is_defined = |symbol: &String| {
        symbols.iter().any(|other| other.trim().to_lowercase() == symbol.to_lowercase())
    };
    node.get("enabled", true) && needed.iter().all(is_defined) && !barred.iter().any(is_defined)
}
