//! A fixed number of slots for tiles. A tile that leaves its tree keeps its slot until another
//! needs it, so that looking back costs nothing.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::TreeKey;
use super::node::Node;
use crate::sphere::TileId;

/// A place in the pool, and so in the atlas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Slot(pub u32);

#[derive(Clone, Copy, PartialEq)]
enum State {
    InTree,
    /// With its key in `retired`.
    Retired(u64),
    Empty,
}

pub(super) struct Pool {
    capacity: usize,
    nodes: Vec<Node>,
    states: Vec<State>,
    by_tile: FxHashMap<(TreeKey, TileId), Slot>,
    /// Oldest first.
    retired: BTreeMap<u64, Slot>,
    retirements: u64,
    empty: Vec<Slot>,
}

impl Pool {
    pub fn new(capacity: usize) -> Self {
        let (nodes, states, by_tile, retired, empty) = Default::default();
        Self { capacity, nodes, states, by_tile, retired, retirements: 0, empty }
    }

    /// How many more tiles can be in trees.
    pub fn room(&self) -> usize {
        self.capacity - self.nodes.len() + self.empty.len() + self.retired.len()
    }

    pub fn in_use(&self) -> usize {
        self.capacity - self.room()
    }

    /// A tile that is in its tree.
    pub fn find(&self, tree: TreeKey, tile: TileId) -> Option<Slot> {
        self.by_tile.get(&(tree, tile)).copied().filter(|slot| !self.is_retired(*slot))
    }

    /// The tiles that are in trees, in the order of their memory.
    pub fn in_trees(&mut self) -> impl Iterator<Item = (Slot, &mut Node)> {
        let all = (0..).map(Slot).zip(&mut self.nodes).zip(&self.states);
        all.filter(|(_, state)| **state == State::InTree).map(|(tile, _)| tile)
    }

    /// Takes a tile back out of retirement.
    pub fn revive(&mut self, tree: TreeKey, tile: TileId) -> Option<Slot> {
        let slot = *self.by_tile.get(&(tree, tile))?;
        self.set_state(slot, State::InTree).then_some(slot)
    }

    /// There must be [`Self::room`].
    pub fn insert(&mut self, node: Node) -> Slot {
        if self.empty.is_empty() && self.nodes.len() == self.capacity {
            let (_, &oldest) = self.retired.first_key_value().expect("room was checked");
            self.discard(oldest);
        }
        let slot = self.empty.pop().unwrap_or(Slot(self.nodes.len() as u32));
        self.by_tile.insert((node.tree, node.tile), slot);
        if slot.0 as usize == self.nodes.len() {
            self.nodes.push(node);
            self.states.push(State::InTree);
        } else {
            (self[slot], self.states[slot.0 as usize]) = (node, State::InTree);
        }
        slot
    }

    /// Makes a tile part of another tree.
    pub fn move_to(&mut self, slot: Slot, tree: TreeKey) {
        let node = &mut self.nodes[slot.0 as usize];
        self.by_tile.remove(&(std::mem::replace(&mut node.tree, tree), node.tile));
        self.by_tile.insert((tree, node.tile), slot);
    }

    pub fn retire(&mut self, slot: Slot) {
        if self[slot].base.is_none() || self[slot].steps_behind > 0 {
            return self.discard(slot);
        }
        self.retirements += 1;
        self.retired.insert(self.retirements, slot);
        self.set_state(slot, State::Retired(self.retirements));
    }

    pub fn is_retired(&self, slot: Slot) -> bool {
        matches!(self.states[slot.0 as usize], State::Retired(_))
    }

    /// Returns whether it was retired.
    fn set_state(&mut self, slot: Slot, state: State) -> bool {
        let before = std::mem::replace(&mut self.states[slot.0 as usize], state);
        matches!(before, State::Retired(key) if self.retired.remove(&key).is_some())
    }

    /// Empties a slot.
    pub fn discard(&mut self, slot: Slot) {
        self.set_state(slot, State::Empty);
        let node = &mut self.nodes[slot.0 as usize];
        // No job has this serial, so late news of the tile is dropped.
        node.serial = 0;
        self.by_tile.remove(&(node.tree, node.tile));
        self.empty.push(slot);
    }

    /// Empties the slots whose tiles are `unwanted`, which is also told whether each is retired.
    pub fn discard_where(&mut self, unwanted: impl Fn(&Node, bool) -> bool) {
        let slots: Vec<Slot> = self
            .by_tile
            .values()
            .copied()
            .filter(|&slot| unwanted(&self[slot], self.is_retired(slot)))
            .collect();
        slots.into_iter().for_each(|slot| self.discard(slot));
    }
}

impl std::ops::Index<Slot> for Pool {
    type Output = Node;

    fn index(&self, slot: Slot) -> &Node {
        &self.nodes[slot.0 as usize]
    }
}

impl std::ops::IndexMut<Slot> for Pool {
    fn index_mut(&mut self, slot: Slot) -> &mut Node {
        &mut self.nodes[slot.0 as usize]
    }
}
