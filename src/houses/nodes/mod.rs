//! The kinds of node, a file for each family.

mod furnish;
mod mass;
mod openings;
mod put;
mod roof;
mod roof_plan;
mod rooms;
mod select;
mod shapes;
mod stairs;

use std::collections::BTreeSet;

use glam::Vec3;

use super::{CellId, Cells, Dice, Facing, Name, Part, Spot, name_of, names_in};
use crate::document::Node;

/// Cells from the origin, storeys, and cells in all.
const WIDEST: f64 = 64.0;
const HIGHEST: f64 = 200.0;
const MOST_CELLS: usize = 20_000;

/// What a wire carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wire {
    /// Cells with their parts.
    House,
    /// Cells, sides or corners.
    Selection,
}

/// An input of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Port {
    /// The attribute that names the node that it reads.
    pub name: &'static str,
    /// What it takes.
    pub wire: Wire,
    pub(super) is_required: bool,
}

pub(super) const HOUSE: Port = Port { name: "house", wire: Wire::House, is_required: false };
const WITHIN: Port = Port { name: "in", wire: Wire::Selection, is_required: false };
const OF: Port = Port { is_required: true, ..WITHIN };
const WITH: Port = Port { name: "with", ..OF };

/// A kind of node.
#[derive(Debug)]
#[non_exhaustive]
pub struct Kind {
    /// Of its element.
    pub name: &'static str,
    /// What it does.
    pub about: &'static str,
    /// Its inputs.
    pub ports: &'static [Port],
    /// Its output.
    pub gives: Wire,
    /// Whether it changes only what cannot be seen from outside.
    pub(super) is_inside: bool,
    pub(super) read: Read,
}

type Read = fn(&mut Reader<'_>) -> Action;

impl Kind {
    /// Every kind.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        let families = [
            shapes::KINDS,
            select::KINDS,
            mass::KINDS,
            put::KINDS,
            roof::KINDS,
            openings::KINDS,
            stairs::KINDS,
            rooms::KINDS,
            furnish::KINDS,
            FLOW,
        ];
        families.into_iter().flatten()
    }

    const fn selects(
        name: &'static str,
        ports: &'static [Port],
        read: Read,
        about: &'static str,
    ) -> Self {
        Self { name, about, ports, gives: Wire::Selection, is_inside: false, read }
    }

    const fn builds(
        name: &'static str,
        ports: &'static [Port],
        read: Read,
        about: &'static str,
    ) -> Self {
        Self { gives: Wire::House, ..Self::selects(name, ports, read, about) }
    }

    const fn fits_out(
        name: &'static str,
        ports: &'static [Port],
        read: Read,
        about: &'static str,
    ) -> Self {
        Self { is_inside: true, ..Self::builds(name, ports, read, about) }
    }
}

const FLOW: &[Kind] = &[
    Kind::builds(
        "Choose",
        &[HOUSE, Port { name: "or", is_required: true, ..HOUSE }],
        choose,
        "Takes one of two houses by chance, or the other if that one fails.",
    ),
    Kind::selects(
        "Either",
        &[OF, Port { name: "or", ..OF }],
        choose,
        "Takes one of two selections by chance.",
    ),
    Kind::builds(
        "Call",
        &[HOUSE, WITHIN],
        call,
        "Runs a template on a selection, such as a storey.",
    ),
];

fn choose(reader: &mut Reader<'_>) -> Action {
    Action::Choose { chance: reader.node.within("chance", 0.0..=1.0, 0.5) }
}

fn call(reader: &mut Reader<'_>) -> Action {
    Action::Call {
        template: name_of(&reader.node.required::<String>("template").unwrap_or_default()),
    }
}

/// The error completes a sentence that starts with the node's name.
pub(super) type Outcome<T = ()> = Result<T, String>;
type Select = dyn Fn(&Given<'_>, &Cells) -> Outcome<Vec<Spot>> + Send + Sync;
type Change = dyn Fn(&Given<'_>, &mut Cells) -> Outcome + Send + Sync;

pub(super) enum Action {
    Select(Box<Select>),
    Change(Box<Change>),
    /// With the chance of its first input.
    Choose {
        chance: f64,
    },
    Call {
        template: Name,
    },
}

fn selecting(
    select: impl Fn(&Given<'_>, &Cells) -> Outcome<Vec<Spot>> + Send + Sync + 'static,
) -> Action {
    Action::Select(Box::new(select))
}

fn changing(change: impl Fn(&Given<'_>, &mut Cells) -> Outcome + Send + Sync + 'static) -> Action {
    Action::Change(Box::new(change))
}

/// What a node runs with, beside the house.
pub(super) struct Given<'g> {
    pub dice: Dice,
    /// Each is in order.
    pub within: Option<&'g [Spot]>,
    pub with: &'g [Spot],
}

impl Given<'_> {
    /// With no selection, every cell.
    fn spots(&self, house: &Cells) -> Vec<Spot> {
        self.within
            .map_or_else(|| house.cells.keys().map(|&id| id.into()).collect(), <[Spot]>::to_vec)
    }

    /// Those of the selection that the house has.
    fn cells(&self, house: &Cells) -> BTreeSet<CellId> {
        self.spots(house).into_iter().map(|spot| spot.cell).filter(|&id| house.has(id)).collect()
    }
}

/// Reads one node, and notes the parts that it may make.
pub(super) struct Reader<'d> {
    pub node: Node<'d>,
    pub maker: u16,
    pub parts: Vec<Name>,
}

impl Reader<'_> {
    fn part(&mut self, name: &str) -> Part {
        let name = name_of(name);
        self.parts.push(name.clone());
        let (facing, cell) = Default::default();
        Part { name, facing, lift: 0.0, scale: Vec3::ONE, opening: None, cell, maker: self.maker }
    }

    /// The part that an attribute names.
    fn named_part(&mut self, attribute: &'static str, default: &str) -> Part {
        self.part(self.node.text(attribute).unwrap_or(default))
    }

    fn named_parts(&mut self, attribute: &'static str) -> Vec<Part> {
        names_in(self.node, attribute).iter().map(|name| self.part(name)).collect()
    }
}

impl Part {
    fn of(&self, cell: CellId, facing: Facing) -> Self {
        Self { cell, facing, ..self.clone() }
    }
}
