//! Splits and merges, which keep neighbours within a level of each other and morph into place.

use super::eye::Judge;
use super::forest::MERGE_BELOW;
use super::heap::{Change, Heap};
use super::node::{MORPH_FRAMES, Split};
use super::{Forest, Slot, least_stamp_radius, sampled_cap};

/// With the pool full, a split takes the place of one that is this many times less urgent.
const TRADE_ABOVE: f64 = 1.5;
/// Above this urgency a tile is so coarse that nobody would want to watch it morph.
const TELEPORT: f64 = 12.0;

impl Forest {
    /// New tiles join the heap at once, so a descent can go down many levels in a frame.
    pub(super) fn split_most_urgent(&mut self, heap: &mut Heap, judges: &[Judge<'_>]) {
        // The room that merges will give once they have morphed, and what splits are waiting for.
        let (mut promised, mut owed) = (0, 0);
        while let Some(slot) = heap.pop_split(1.0) {
            let node = &self.pool[slot];
            if node.split.is_some() || self.pool.find(node.tree, node.tile) != Some(slot) {
                continue;
            }
            let (urgency, mut chain) = (node.need.urgency, Vec::new());
            if !self.chain_for(slot, &mut chain) {
                continue;
            }
            if !chain.iter().all(|&slot| self.has_its_villages(slot)) {
                self.busy = true;
                continue;
            }
            let needed = 4 * chain.len();
            while self.pool.room() + promised < owed + needed {
                let Some(victim) = heap.pop_merge(urgency / TRADE_ABOVE) else { return };
                promised += 4 * usize::from(self.close(victim));
            }
            self.busy = true;
            if self.pool.room() < owed + needed {
                owed += needed;
                chain.clear();
            }
            for slot in chain {
                if self.budget > 0.0 {
                    self.split(slot, heap, judges);
                }
            }
            if self.budget <= owed as f64 {
                return;
            }
        }
    }

    /// Lists the leaves that must split for this one to, ending with itself, and holds what they
    /// depend on. Returns false if some of that is already making room for a more urgent split.
    fn chain_for(&mut self, slot: Slot, chain: &mut Vec<Slot>) -> bool {
        for support in self.supports(slot).into_iter().chain([self.pool[slot].parent]).flatten() {
            self.pool[support].held_until = self.frame + 1;
            let is_sound = match self.pool[support].split {
                Some(split) => !split.closing,
                None => chain.contains(&support) || self.chain_for(support, chain),
            };
            if !is_sound {
                return false;
            }
        }
        chain.push(slot);
        true
    }

    /// Whether a tile's children can be made without laying a village out on this thread.
    fn has_its_villages(&self, slot: Slot) -> bool {
        let node = &self.pool[slot];
        let (cap, least) = (sampled_cap(node.footprint.cap), least_stamp_radius(node.tile) / 2.0);
        self.surface(node.tree).request_villages(cap, least)
    }

    /// The parents of a tile's neighbours, its own apart.
    fn supports(&self, slot: Slot) -> [Option<Slot>; 4] {
        let node = &self.pool[slot];
        node.tile.neighbours().map(|neighbour| {
            self.pool
                .find(node.tree, neighbour.parent()?)
                .filter(|&found| Some(found) != node.parent)
        })
    }

    fn split(&mut self, slot: Slot, heap: &mut Heap, judges: &[Judge<'_>]) {
        let (tree, tiles, swing) =
            (self.pool[slot].tree, self.pool[slot].tile.children(), self.pool[slot].swing);
        // All are revived before any sprouts, which could take a sibling's slot.
        let revived = tiles.map(|tile| self.pool.revive(tree, tile));
        let children = [0, 1, 2, 3].map(|index| {
            revived[index].unwrap_or_else(|| self.sprout(tree, tiles[index], Some(slot)))
        });
        let finest = self.surface(tree).finest_level();
        for child in children {
            let node = &mut self.pool[child];
            (node.parent, node.swing, node.seen_until) = (Some(slot), swing, 0);
            node.need = Judge::strictest(judges, node);
            node.mesh = node.need.mesh as f32;
            if node.need.urgency > 1.0 && node.tile.level < finest {
                heap.push(node.need.urgency, Change::Split, child);
            }
            if node.base.is_some() {
                self.nest_bounds(child);
            }
        }
        let supports = self.supports(slot);
        supports.into_iter().flatten().for_each(|support| self.pool[support].dependents += 1);
        self.pool[slot].split = Some(Split { children, supports, opened: 0.0, closing: false });
        self.stirred.push(slot);
    }

    /// Whether a tile is split, and no other split depends on that.
    pub(super) fn is_last_split(&self, slot: Slot) -> bool {
        let node = &self.pool[slot];
        node.dependents == 0
            && node.split.is_some_and(|split| {
                split.children.iter().all(|&child| self.pool[child].split.is_none())
            })
    }

    /// Merges a tile's children, at once if nobody would see. Returns whether they are morphing away.
    pub(super) fn close(&mut self, slot: Slot) -> bool {
        let node = &self.pool[slot];
        if !self.is_last_split(slot) || node.held_until > self.frame {
            return false;
        }
        self.busy = true;
        let is_watched = node.is_on_screen(self.frame)
            && node.opened() > 0.0
            && node.need.urgency > MERGE_BELOW / TELEPORT;
        match &mut self.pool[slot].split {
            Some(split) if is_watched => {
                split.closing = true;
                self.stirred.push(slot);
            }
            _ => self.merge(slot),
        }
        is_watched
    }

    fn merge(&mut self, slot: Slot) {
        if let Some(Split { children, supports, .. }) = self.pool[slot].split.take() {
            children.into_iter().for_each(|child| self.pool.retire(child));
            supports.into_iter().flatten().for_each(|support| self.pool[support].dependents -= 1);
        }
    }

    /// Moves each morph on. `restless` has parents before their children.
    pub(super) fn morph(&mut self, restless: &[Slot]) {
        for &slot in restless {
            self.busy |= self.pool[slot].morph_mesh(self.frame);
            let node = &self.pool[slot];
            let Some(mut split) = node.split.filter(|split| split.closing || split.opened < 1.0)
            else {
                continue;
            };
            self.busy = true;
            let hurry =
                if split.closing { MERGE_BELOW / node.need.urgency } else { node.need.urgency };
            let is_rushed = node.is_rushed || hurry >= TELEPORT;
            let step = match node.is_on_screen(self.frame) && !is_rushed {
                true => (hurry as f32 / 1.5).clamp(1.0, 2.0) / MORPH_FRAMES,
                false => 1.0,
            };
            let may_open = split.children.iter().all(|&child| self.pool[child].base.is_some())
                && node.parent.is_none_or(|parent| self.pool[parent].opened() == 1.0)
                && split
                    .supports
                    .iter()
                    .flatten()
                    .all(|&support| self.pool[support].opened() > 0.0);
            if split.closing && node.steps_behind == 0 {
                split.opened -= step;
            } else if !split.closing && may_open {
                split.opened = (split.opened + step).min(1.0);
                split.children.into_iter().for_each(|child| self.pool[child].is_rushed = is_rushed);
            }
            self.pool[slot].split = Some(split);
            if split.closing && split.opened <= 0.0 {
                self.merge(slot);
            }
        }
    }
}
