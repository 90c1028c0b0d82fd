//! The modifier types. Each is one function that reads its element and extends the graph; both
//! engines follow from that.

mod arithmetic;
mod biomes;
mod colour;
mod craters;
mod height;
mod inputs;
mod material;
mod noise;
mod ranges;
mod remap;
mod sub_biomes;

use super::stack::{Pass, Stack};
use crate::document::{Node, closest};
pub(super) use sub_biomes::SubBiomes;

const PASSES: &[(&str, Pass)] = &[
    ("Biome", Pass::Biome),
    ("Height", Pass::Height),
    ("HeightFinal", Pass::HeightFinal),
    ("Final", Pass::Final),
];

/// A modifier type.
struct Kind {
    /// The last part of its `type`.
    name: &'static str,
    /// Where it runs unless `pass` says otherwise.
    pass: Pass,
    lower: fn(Node<'_>, &mut Stack),
}

impl Kind {
    const fn new(name: &'static str, pass: Pass, lower: fn(Node<'_>, &mut Stack)) -> Self {
        Self { name, pass, lower }
    }

    fn all() -> impl Iterator<Item = &'static Self> {
        [
            arithmetic::KINDS,
            biomes::KINDS,
            colour::KINDS,
            craters::KINDS,
            height::KINDS,
            inputs::KINDS,
            material::KINDS,
            noise::KINDS,
            remap::KINDS,
            sub_biomes::KINDS,
        ]
        .into_iter()
        .flatten()
    }

    /// Names are unique, so the game's namespaces before the last dot may be left out.
    fn of(node: Node<'_>) -> Option<&'static Self> {
        let written: String = node.required("type")?;
        let name = written.rsplit('.').next().unwrap_or_default().trim();
        let kind = Self::all().find(|kind| kind.name.eq_ignore_ascii_case(name));
        if kind.is_none() {
            let near = closest(name, Self::all().map(|kind| kind.name));
            let advice = near.map_or_else(String::new, |near| format!("; did you mean `{near}`?"));
            node.error_at("type", format!("there is no modifier type `{written}`{advice}"));
        }
        kind
    }
}

/// An enabled modifier.
pub(super) struct Modifier<'d> {
    node: Node<'d>,
    kind: &'static Kind,
    pass: Pass,
}

impl<'d> Modifier<'d> {
    pub fn read(node: Node<'d>, in_biome: bool) -> Option<Self> {
        node.ignore(&["name", "order"]);
        let kind = if node.get("enabled", true) { Kind::of(node) } else { None };
        let modifier = kind.and_then(|kind| {
            let pass = node.optional_choice("pass", PASSES).unwrap_or(kind.pass);
            if in_biome && matches!(pass, Pass::Biome | Pass::HeightFinal) {
                node.error_at(
                    "pass",
                    format!("a biome's modifiers run in Height or Final, not in the {pass:?} pass"),
                );
                return None;
            }
            Some(Self { node, kind, pass })
        });
        if modifier.is_none() {
            node.skip();
        }
        modifier
    }

    /// Does nothing unless the stack is in this modifier's pass.
    pub fn run(&self, stack: &mut Stack) {
        if stack.pass == self.pass {
            (self.kind.lower)(self.node, stack);
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_reference_names_every_type() {
        let reference = include_str!("../../../docs/planets.md");
        for kind in super::Kind::all() {
            assert!(reference.contains(&format!("| `{}` |", kind.name)), "{}", kind.name);
        }
    }
}
