//! The quadtrees of all bodies in view, and one frame's changes to them.

use rustc_hash::FxHashMap;

use super::eye::Judge;
use super::heap::{Change, Heap};
use super::node::Node;
use super::pool::Pool;
use super::relief::Relief;
use super::{Eye, Measurement, Piece, Slot, least_stamp_radius, sampled_cap};
use crate::planet::Paint;
use crate::program::wide::widest;
use crate::sphere::TileId;
use crate::surface::Surface;

/// A tile splits above an urgency of 1, and merges below this.
pub(super) const MERGE_BELOW: f64 = 0.8;
/// The most tiles that one split brings with it, to keep neighbours within a level.
const LONGEST_CHAIN: f64 = 384.0;
/// A tile with this many stamps takes twice as long to generate.
const STAMPS_PER_TILE: f64 = 128.0;

/// Which tiles can be shared: those of one body's ground, painted one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TreeKey {
    pub surface: u64,
    pub paint: Paint,
}

pub(super) struct Tree {
    pub surface: Surface,
    pub roots: [Slot; 6],
}

/// Ties a job's outcome to its tile, whose slot may have been given away since.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ticket {
    pub slot: Slot,
    pub(super) serial: u64,
}

/// A tile to generate.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Job {
    pub ticket: Ticket,
    pub tree: TreeKey,
    pub tile: TileId,
    /// What the heights that the slot holds are relative to, if they may be on screen.
    pub base: Option<f64>,
    /// How far to move from the heights that the slot holds to the true ones, from 0 to 1.
    pub step: f32,
}

impl Job {
    /// One that belongs to no forest.
    pub fn alone(tree: TreeKey, tile: TileId, slot: Slot) -> Self {
        Self { ticket: Ticket { slot, serial: 0 }, tree, tile, base: None, step: 1.0 }
    }
}

pub(crate) struct Forest {
    pub(super) pool: Pool,
    pub(super) trees: FxHashMap<TreeKey, Tree>,
    pub(super) frame: u64,
    pub(super) jobs: Vec<Job>,
    /// The tiles that this frame has split or begun to merge.
    pub(super) stirred: Vec<Slot>,
    /// What is left of this frame's budget, in tiles.
    pub(super) budget: f64,
    /// Whether this frame has left anything for the next.
    pub(super) busy: bool,
    /// The last selection, whose memory the next reuses.
    pub(super) pieces: Vec<Piece>,
    serials: u64,
    awaited: usize,
}

impl Forest {
    pub fn new(capacity: usize) -> Self {
        let (trees, jobs, stirred) = Default::default();
        Self {
            pool: Pool::new(capacity),
            trees,
            frame: 0,
            jobs,
            stirred,
            budget: 0.0,
            busy: true,
            pieces: Vec::new(),
            serials: 0,
            awaited: 0,
        }
    }

    /// Moves one frame on. The jobs cost about `budget` tiles: a split is never left half done, so
    /// the last may pass it. Of the eyes on one tree, the last says what its edits are.
    pub fn update(&mut self, eyes: &[&Eye], budget: u32) -> Vec<Job> {
        self.frame += 1;
        (self.budget, self.busy) = (budget.into(), false);
        self.adopt_unwatched(eyes);
        self.fell_unwatched(eyes);
        let mut latest: Vec<&Eye> = Vec::new();
        for eye in eyes.iter().rev() {
            latest.extend(latest.iter().all(|later| later.tree != eye.tree).then_some(eye));
        }
        let unplanted: Vec<&Eye> =
            latest.into_iter().filter(|eye| !self.follow_edits(eye)).collect();
        let judges: Vec<Judge<'_>> = eyes.iter().filter_map(|eye| self.judge_for(eye)).collect();
        let (mut restless, mut heap) = self.judge(&judges);
        unplanted.into_iter().for_each(|eye| self.plant(eye, &mut heap));
        self.refresh_on_screen(&restless);
        self.split_most_urgent(&mut heap, &judges);
        while let Some(slot) = heap.pop_merge(MERGE_BELOW) {
            self.close(slot);
        }
        self.refresh_rest(&restless);
        restless.append(&mut self.stirred);
        self.morph(&self.coarsest_first(restless));
        // A tile can be merged away in the frame that asked for it.
        let mut jobs = std::mem::take(&mut self.jobs);
        jobs.retain(|job| self.pool[job.ticket.slot].serial == job.ticket.serial);
        self.awaited += jobs.len();
        jobs
    }

    /// Takes a job's outcome. There is no measurement if the job never ran.
    pub fn report(&mut self, Ticket { slot, serial }: Ticket, measurement: Option<&Measurement>) {
        self.awaited -= 1;
        self.busy = true;
        let node = &mut self.pool[slot];
        // Under a held brush a tile has a newer job before each reports, and still needs its bounds.
        let is_earlier_step = (node.first_serial..node.serial).contains(&serial)
            && measurement.is_some_and(|measurement| node.base == Some(measurement.base));
        if node.serial != serial && !is_earlier_step {
            return;
        }
        node.is_awaited = is_earlier_step;
        let Some(measurement) = measurement else {
            return match self.pool.is_retired(slot) {
                true => self.pool.discard(slot),
                false => self.pool[slot].steps_behind = 1,
            };
        };
        let node = &self.pool[slot];
        let mut relief = Relief::measured(measurement, self.trees[&node.tree].surface.radius());
        let children =
            node.split.into_iter().flat_map(|split| split.children).map(|child| &self.pool[child]);
        children
            .filter(|child| child.base.is_some())
            .for_each(|child| _ = relief.include(child.relief.heights));
        (self.pool[slot].relief, self.pool[slot].base) = (relief, Some(measurement.base));
        self.nest_bounds(slot);
    }

    /// Whether a still camera would see no more change.
    pub fn is_settled(&self) -> bool {
        !self.busy && self.awaited == 0
    }

    pub fn tile_count(&self) -> usize {
        self.pool.in_use()
    }

    pub fn surface(&self, tree: TreeKey) -> &Surface {
        &self.trees[&tree].surface
    }

    /// Widens a tile's ancestors to hold it.
    pub(super) fn nest_bounds(&mut self, slot: Slot) {
        let (heights, mut next) = (self.pool[slot].relief.heights, self.pool[slot].parent);
        while let Some(parent) = next.filter(|&parent| self.pool[parent].relief.include(heights)) {
            next = self.pool[parent].parent;
        }
    }

    pub(super) fn judge_for<'e>(&self, eye: &'e Eye) -> Option<Judge<'e>> {
        let roots = self.trees.get(&eye.tree)?.roots.map(|root| &self.pool[root]);
        let lowest = roots
            .map(|root| root.relief.heights[0] - root.swing)
            .into_iter()
            .fold(f64::INFINITY, f64::min);
        Some(Judge::new(eye, lowest))
    }

    /// Finds each tile's urgency. Returns the tiles that are not at rest, and what could change.
    fn judge(&mut self, judges: &[Judge<'_>]) -> (Vec<Slot>, Heap) {
        let (mut restless, mut heap) = (Vec::new(), Heap::default());
        // Merges that are not due matter only to a split that finds no room.
        let is_roomy = self.pool.room() as f64 > 2.0 * self.budget + LONGEST_CHAIN;
        let ceiling = if is_roomy { MERGE_BELOW } else { f64::INFINITY };
        widest!(|| {
            for (slot, node) in self.pool.in_trees() {
                node.need = Judge::strictest(judges, node);
                let urgency = node.need.urgency;
                node.is_rushed &= urgency > 1.0;
                if let Some(split) = &mut node.split {
                    split.closing = false;
                    if urgency < ceiling && node.dependents == 0 {
                        heap.push(urgency, Change::Merge, slot);
                    }
                } else if urgency > 1.0
                    && node.tile.level < self.trees[&node.tree].surface.finest_level()
                {
                    heap.push(urgency, Change::Split, slot);
                }
                if !node.is_at_rest() {
                    restless.push(slot);
                }
            }
        });
        (self.coarsest_first(restless), heap)
    }

    fn coarsest_first(&self, mut slots: Vec<Slot>) -> Vec<Slot> {
        slots.sort_unstable_by_key(|&slot| (self.pool[slot].tile.level, slot));
        slots.dedup();
        slots
    }

    fn fell_unwatched(&mut self, eyes: &[&Eye]) {
        let before = self.trees.len();
        self.trees.retain(|key, _| eyes.iter().any(|eye| eye.tree == *key));
        if self.trees.len() < before {
            self.pool.discard_where(|node, _| !self.trees.contains_key(&node.tree));
        }
    }

    fn plant(&mut self, eye: &Eye, heap: &mut Heap) {
        while self.pool.room() < 6 {
            let Some(slot) = heap.pop_merge(f64::INFINITY) else { return };
            self.close(slot);
        }
        // Sprouting needs the tree's surface before its roots are known.
        self.trees.insert(eye.tree, Tree { surface: eye.surface.clone(), roots: [Slot(0); 6] });
        let roots = TileId::roots().map(|tile| self.sprout(eye.tree, tile, None));
        self.trees.entry(eye.tree).and_modify(|tree| tree.roots = roots);
    }

    /// Adds a tile that has yet to be generated.
    pub(super) fn sprout(&mut self, tree: TreeKey, tile: TileId, parent: Option<Slot>) -> Slot {
        let mut node = Node::new(tree, tile, parent, self.serials + 1);
        let inherited = parent.map(|parent| self.pool[parent].relief).unwrap_or_default();
        node.relief = inherited.of_child(self.surface(tree).height(node.footprint.cap.centre));
        let slot = self.pool.insert(node);
        self.generate(slot, 1.0);
        slot
    }

    pub(super) fn generate(&mut self, slot: Slot, step: f32) {
        self.serials += 1;
        self.pool[slot].serial = self.serials;
        self.pool[slot].is_awaited = true;
        let Node { tree, tile, footprint, base, .. } = self.pool[slot];
        let (cap, least) = (sampled_cap(footprint.cap), least_stamp_radius(tile));
        let stamps = self.surface(tree).with_stamps(cap, least, |stamps, _| stamps.len());
        self.budget -= self.surface(tree).tile_cost() + (stamps as f64 / STAMPS_PER_TILE).floor();
        self.busy = true;
        self.jobs.push(Job {
            ticket: Ticket { slot, serial: self.serials },
            tree,
            tile,
            base,
            step,
        });
    }
}
