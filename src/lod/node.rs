//! A resident tile.

use super::eye::Need;
use super::footprint::Footprint;
use super::relief::Relief;
use super::{Slot, TreeKey};
use crate::sphere::TileId;

/// Of an unhurried morph.
pub(super) const MORPH_FRAMES: f32 = 10.0;

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub tree: TreeKey,
    pub tile: TileId,
    pub footprint: Footprint,
    /// A guess, until `base` is known.
    pub relief: Relief,
    /// The height that its stored heights are relative to. A tile is not drawn until this is back.
    pub base: Option<f64>,
    /// Of the first and the last job that were to fill it.
    pub first_serial: u64,
    pub serial: u64,
    /// Whether the last job has yet to report.
    pub is_awaited: bool,
    /// How many more times it must be generated to show the present edits. Each time takes it a
    /// step of the way.
    pub steps_behind: u8,
    /// The most that an edit which is still under way may have moved it, or its neighbours.
    pub swing: f64,

    pub parent: Option<Slot>,
    pub split: Option<Split>,
    /// The splits that need this one, to keep neighbours within a level of each other.
    pub dependents: u32,
    /// This frame's.
    pub need: Need,
    /// The mesh that it is drawn with. A fraction is that far from the finer one to the coarser.
    pub mesh: f32,
    /// It may not merge before this frame.
    pub held_until: u64,
    /// Whether it came of a teleport and is still too coarse. Its children then skip their morph too.
    pub is_rushed: bool,
    /// The frame after the last in which it, or a part of it, was drawn.
    pub seen_until: u64,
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
    pub fn new(tree: TreeKey, tile: TileId, parent: Option<Slot>, first_serial: u64) -> Self {
        Self {
            tree,
            tile,
            footprint: Footprint::new(tile),
            relief: Relief::default(),
            base: None,
            first_serial,
            serial: 0,
            is_awaited: false,
            steps_behind: 0,
            swing: 0.0,
            parent,
            split: None,
            dependents: 0,
            need: Need::default(),
            mesh: 0.0,
            held_until: 0,
            is_rushed: false,
            seen_until: 0,
        }
    }

    pub fn opened(&self) -> f32 {
        self.split.map_or(0.0, |split| split.opened)
    }

    /// Whether it has no edit to follow and no morph to finish.
    pub fn is_at_rest(&self) -> bool {
        let is_fresh = self.steps_behind == 0 && !self.is_awaited && self.swing == 0.0;
        is_fresh
            && self.mesh == self.need.mesh as f32
            && self.split.is_none_or(|split| split.opened == 1.0)
    }

    /// Moves the mesh towards the one that is needed. Returns whether that shows.
    pub fn morph_mesh(&mut self, frame: u64) -> bool {
        let gap = self.need.mesh as f32 - self.mesh;
        let shows = gap != 0.0 && self.is_on_screen(frame) && self.opened() < 1.0;
        let step = if shows { gap.abs().max(1.0) / MORPH_FRAMES } else { f32::INFINITY };
        self.mesh =
            if gap.abs() <= step { self.need.mesh as f32 } else { self.mesh + step.copysign(gap) };
        shows
    }

    /// Whether a sudden change would be seen.
    pub fn is_on_screen(&self, frame: u64) -> bool {
        self.seen_until >= frame
    }
}
