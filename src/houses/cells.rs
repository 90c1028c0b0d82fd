//! What a pipeline makes: a grid of cells that hold named parts.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use glam::{IVec2, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{CellId, Facing, Layer, Name, Slot, Spot};
use crate::document::Diagnostic;

/// A house with no looks: it knows no mesh and no material.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cells {
    pub(super) seed: i64,
    pub(super) cells: BTreeMap<CellId, Cell>,
    pub(super) parts: BTreeMap<Slot, Part>,
    pub(super) rooms: Vec<Room>,
    pub(super) entrance: Option<Spot>,
    pub(super) landings: Vec<[CellId; 2]>,
    pub(super) lift: f32,
    /// By storey and whole metres.
    pub(super) roof_heights: FxHashMap<(i16, IVec2), f32>,
    /// Outer walls that a roof leans on.
    pub(super) covered: FxHashSet<Slot>,
    /// Sides that stairs run through.
    pub(super) kept_open: FxHashSet<Slot>,
    /// Where each node stands in its file.
    pub(super) bookmarks: Arc<[Diagnostic]>,
}

/// What is known of a cell beside its parts.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Cell {
    /// An index into [`Cells::rooms`].
    pub room: Option<usize>,
    /// What its floor is given to.
    pub usage: Usage,
    /// The skin layer that its parts are looked up in first.
    pub skin_layer: Option<Name>,
    /// The pipeline's own labels.
    pub tags: Vec<Name>,
}

/// What a cell's floor is given to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Usage {
    /// Nothing yet.
    #[default]
    Free,
    /// It is kept clear for a door or a landing.
    Passage,
    /// Something stands against a wall, and one can walk past.
    Lined,
    /// Furniture fills it.
    Filled,
    /// Stairs rise in it.
    Stairs,
    /// It is the opening over stairs.
    Well,
}

impl Usage {
    /// Whether one can cross such a cell.
    pub(crate) fn is_walkable(self) -> bool {
        matches!(self, Self::Free | Self::Passage | Self::Lined)
    }
}

/// A name with its quarter turns. Equal names are the same part.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Part {
    /// In lower case.
    pub name: Name,
    /// Where its builder's +Z points.
    pub facing: Facing,
    /// Metres above its slot.
    pub lift: f32,
    /// Along its builder's axes. A negative x mirrors it.
    pub scale: Vec3,
    /// What it lets through, if it is a wall.
    pub opening: Option<Opening>,
    /// The cell that it belongs to.
    pub cell: CellId,
    /// The node that put it there.
    pub(super) maker: u16,
}

/// A hole in a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    /// For light.
    Window,
    /// For people.
    Door,
}

/// Cells of one storey with no wall between them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Room {
    /// Its type, such as `kitchen`.
    pub role: Name,
    /// Whether routes to other rooms avoid it.
    pub is_private: bool,
    /// In order.
    pub cells: Vec<CellId>,
}

impl Cells {
    /// In order.
    pub fn cells(&self) -> impl Iterator<Item = (CellId, &Cell)> {
        self.cells.iter().map(|(&id, cell)| (id, cell))
    }

    /// Nothing, outside the house.
    pub fn cell(&self, id: CellId) -> Option<&Cell> {
        self.cells.get(&id)
    }

    /// In order.
    pub fn parts(&self) -> impl Iterator<Item = (Slot, &Part)> {
        self.parts.iter().map(|(&slot, part)| (slot, part))
    }

    /// What a slot holds.
    pub fn part(&self, slot: Slot) -> Option<&Part> {
        self.parts.get(&slot)
    }

    /// Sets or clears a slot.
    pub fn set(&mut self, slot: Slot, part: Option<Part>) {
        match part {
            Some(part) => self.parts.insert(slot, part),
            None => self.parts.remove(&slot),
        };
    }

    /// A shell has none.
    pub fn rooms(&self) -> &[Room] {
        &self.rooms
    }

    /// The side that has the front door.
    pub fn entrance(&self) -> Option<Spot> {
        self.entrance
    }

    /// The cells at the foot and at the head of each flight of stairs.
    pub fn landings(&self) -> &[[CellId; 2]] {
        &self.landings
    }

    /// Metres from the highest ground under the house to its floor.
    pub fn lift(&self) -> f32 {
        self.lift
    }

    /// The height of a roof above the floor of the storey that it is in, at whole metres of x and z.
    pub fn roof_height(&self, storey: i16, at: IVec2) -> Option<f32> {
        self.roof_heights.get(&(storey, at)).copied()
    }

    /// The least and greatest corners of its cells.
    pub fn bounds(&self) -> [Vec3; 2] {
        let corner = |pick: fn(Vec3, Vec3) -> Vec3| {
            self.cells.keys().map(|cell| cell.middle()).reduce(pick).unwrap_or_default()
        };
        let half = Vec3::new(super::CELL, 0.0, super::CELL) / 2.0;
        [corner(Vec3::min) - half, corner(Vec3::max) + half + Vec3::Y * super::STOREY]
    }

    pub(super) fn has(&self, id: CellId) -> bool {
        self.cells.contains_key(&id)
    }

    pub(super) fn wall(&self, id: CellId, facing: Facing) -> Option<&Part> {
        self.part(id.side(facing, Layer::Wall))
    }

    pub(super) fn has_blank_wall(&self, id: CellId, facing: Facing) -> bool {
        self.wall(id, facing).is_some_and(|wall| wall.opening.is_none())
    }

    pub(super) fn is_used(&self, id: CellId, test: impl Fn(Usage) -> bool) -> bool {
        self.cell(id).is_some_and(|cell| test(cell.usage))
    }

    pub(super) fn set_usage(&mut self, id: CellId, usage: Usage) {
        self.cells.entry(id).and_modify(|cell| cell.usage = usage);
    }

    /// The cells that one can step to from a cell, with no door or stairs.
    pub(super) fn steps_from(&self, id: CellId) -> impl Iterator<Item = CellId> {
        let is_open = move |&way: &Facing| {
            self.is_used(id.toward(way), Usage::is_walkable) && self.wall(id, way).is_none()
        };
        Facing::ALL.into_iter().filter(is_open).map(move |way| id.toward(way))
    }

    /// Whether the floor about some cells would still be in one piece without them.
    pub(super) fn can_spare(&self, cells: &[CellId]) -> bool {
        let onward = |id: CellId| self.steps_from(id).filter(|next| !cells.contains(next));
        let mut around: FxHashSet<CellId> = cells.iter().flat_map(|&id| onward(id)).collect();
        let mut waiting: VecDeque<CellId> = around.iter().copied().take(1).collect();
        let mut reached: FxHashSet<CellId> = waiting.iter().copied().collect();
        // Breadth first, since the way round is usually short.
        while let Some(next) = waiting.pop_front().filter(|_| !around.is_empty()) {
            around.remove(&next);
            waiting.extend(onward(next).filter(|&id| reached.insert(id)));
        }
        around.is_empty()
    }
}

/// All that `onward` leads to from `start`.
pub(super) fn flood<I: Iterator<Item = CellId>>(
    start: CellId,
    onward: impl Fn(CellId) -> I,
) -> BTreeSet<CellId> {
    let (mut reached, mut waiting) = (BTreeSet::from([start]), vec![start]);
    while let Some(next) = waiting.pop() {
        waiting.extend(onward(next).filter(|&id| reached.insert(id)));
    }
    reached
}

/// Splits cells into the pieces of each storey that are joined by their sides.
pub(super) fn pieces(mut left: BTreeSet<CellId>) -> Vec<BTreeSet<CellId>> {
    std::iter::from_fn(|| {
        let beside = |id: CellId| Facing::ALL.map(|way| id.toward(way)).into_iter();
        let piece = flood(*left.first()?, |id| beside(id).filter(|next| left.contains(next)));
        piece.iter().for_each(|id| _ = left.remove(id));
        Some(piece)
    })
    .collect()
}
