//! A resident tile.

use super::footprint::Footprint;
use super::relief::Relief;
use super::{Slot, TreeKey};
use crate::sphere::TileId;

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub tree: TreeKey,
    pub tile: TileId,
    pub footprint: Footprint,
    /// A guess, until `base` is known.
    pub relief: Relief,
    /// The height that its stored heights are relative to. A tile is not drawn until this is back.
    pub base: Option<f64>,
    /// Of the last job that was to fill it.
    pub serial: u64,
    /// How many more times it must be generated to show the present edits. Each time takes it a
    /// step of the way.
    pub steps_behind: u8,
    /// The most that an edit which is still under way may have moved it, or its neighbours.
    pub swing: f64,

    pub parent: Option<Slot>,
    pub split: Option<Split>,
    /// The splits that need this one, to keep neighbours within a level of each other.
    pub dependents: u32,
    /// The worst over all eyes, this frame.
    pub urgency: f64,
    /// It may not merge before this frame.
    pub held_until: u64,
    /// The last frame in which it, or a part of it, was drawn.
    pub drawn_in: Option<u64>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Split {
    pub children: [Slot; 4],
    /// The parents of its neighbours, whose splits this one depends on.
    pub supports: [Option<Slot>; 4],
    /// At 0 the tile is drawn, at 1 its children, and in between they morph from it.
    pub opened: f32,
    /// Whether it is on its way to being merged, this frame.
    pub closing: bool,
}

impl Node {
    pub fn new(tree: TreeKey, tile: TileId, parent: Option<Slot>) -> Self {
        Self {
            tree,
            tile,
            footprint: Footprint::new(tile),
            relief: Relief::default(),
            base: None,
            serial: 0,
            steps_behind: 0,
            swing: 0.0,
            parent,
            split: None,
            dependents: 0,
            urgency: 0.0,
            held_until: 0,
            drawn_in: None,
        }
    }

    pub fn opened(&self) -> f32 {
        self.split.map_or(0.0, |split| split.opened)
    }

    /// Whether a sudden change would be seen.
    pub fn is_on_screen(&self, frame: u64) -> bool {
        self.drawn_in.is_some_and(|drawn| drawn + 1 >= frame)
    }
}
