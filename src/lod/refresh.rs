//! Brings tiles up to date with edits.

use super::relief::STEEPEST;
use super::{Eye, Forest, Slot, least_stamp_radius, sampled_cap, spacing};
use crate::surface::Surface;
use crate::surface::edits::{Effect, Stamp};

/// The frames over which an edit moves the ground that is on screen.
const STEPS: u8 = 6;
/// Past this many changed stamps, retired tiles are dropped rather than tested against each.
const MOST_TESTED: usize = 256;

/// A stamp that has been added or removed.
struct Change<'s> {
    stamp: &'s Stamp,
    /// The most that it moves the ground.
    swing: f64,
    /// Of the ground in its middle, as it is now.
    height: f64,
}

impl<'s> Change<'s> {
    fn new(stamp: &'s Stamp, before: &Surface, now: &Surface) -> Self {
        let middle = stamp.cap().centre.normalize();
        let height = now.height(middle);
        let swing = match stamp.effect {
            Effect::Hill { rise: amount }
            | Effect::Crater { depth: amount }
            | Effect::Ditch { depth: amount } => amount.abs(),
            // The ground is taken to be no steeper than 1 in 1, and no higher than a great mountain.
            Effect::Level { .. } | Effect::Road { .. } => {
                (height - before.height(middle)).abs() + (stamp.cap().reach * now.radius()).min(1e4)
            }
            Effect::Paint { .. } | Effect::Clear { .. } => 0.0,
        };
        Self { stamp, swing, height }
    }
}

impl Forest {
    /// Marks the tiles that new or undone edits touch. Returns false if the eye has no tree yet.
    pub(super) fn follow_edits(&mut self, eye: &Eye) -> bool {
        let Some(tree) = self.trees.get_mut(&eye.tree) else { return false };
        let (before, roots) =
            (std::mem::replace(&mut tree.surface, eye.surface.clone()), tree.roots);
        let stamps = before.differences(&eye.surface);
        if !stamps.is_empty() {
            self.pool.discard_where(|node, is_retired| {
                let is_touched = || {
                    stamps.len() > MOST_TESTED
                        || stamps.iter().any(|stamp| stamp.touches(sampled_cap(node.footprint.cap)))
                };
                is_retired && node.tree == eye.tree && is_touched()
            });
            let changes: Vec<Change<'_>> =
                stamps.iter().map(|stamp| Change::new(stamp, &before, &eye.surface)).collect();
            let changes: Vec<&Change<'_>> = changes.iter().collect();
            roots.into_iter().for_each(|root| self.touch(root, &changes, before.radius()));
        }
        true
    }

    fn touch(&mut self, slot: Slot, changes: &[&Change<'_>], radius: f64) {
        let node = &mut self.pool[slot];
        let changes: Vec<&Change<'_>> = changes
            .iter()
            .copied()
            .filter(|change| change.stamp.touches(sampled_cap(node.footprint.cap)))
            .collect();
        for &&Change { stamp, swing, height } in &changes {
            let swing_seen = if stamp.radius < least_stamp_radius(node.tile) {
                node.relief.include([height - swing, height + swing]);
                // A measurement that is on its way knows nothing of this stamp.
                node.steps_behind = node.steps_behind.max(node.is_awaited.into());
                swing.min(STEEPEST * stamp.radius * radius)
            } else {
                node.steps_behind = STEPS;
                node.swing += swing;
                swing
            };
            for (mesh, error) in node.relief.errors.iter_mut().enumerate() {
                let coarseness = spacing(node.tile) * f64::from(1 << mesh) / stamp.radius;
                *error = error.max((swing_seen * coarseness.powi(2).min(1.0)) as f32);
            }
        }
        if let Some(split) = node.split.filter(|_| !changes.is_empty()) {
            split.children.into_iter().for_each(|child| self.touch(child, &changes, radius));
        }
    }

    /// Takes the tiles that are being looked at a step towards the present edits.
    pub(super) fn refresh_on_screen(&mut self, restless: &[Slot]) {
        let is_due = |slot: &Slot| {
            let node = &self.pool[*slot];
            node.steps_behind > 0 && node.is_on_screen(self.frame) && node.opened() < 1.0
        };
        let mut due: Vec<Slot> = restless.iter().copied().filter(is_due).collect();
        // Finer tiles are nearer. With a long queue, tiles skip the steps so that it moves quickly.
        due.reverse();
        let is_swamped = due.len() as f64 > 4.0 * self.budget;
        let is_done =
            |&slot: &Slot| self.pool[slot].steps_behind == 0 && !self.pool[slot].is_awaited;
        // The swing falls more slowly than the steps close the gap.
        let (mut kept_up, kept) = (true, if restless.iter().all(is_done) { 0.0 } else { 0.85 });
        for slot in due {
            kept_up &= self.catch_up(slot, is_swamped);
        }
        for &slot in restless.iter().filter(|_| kept_up) {
            let node = &mut self.pool[slot];
            if node.swing > 0.0 && node.steps_behind < STEPS {
                node.swing = if node.swing > 1e-3 { node.swing * kept } else { 0.0 };
                self.busy = true;
            }
        }
    }

    /// Spends what is left of the budget on the tiles that are not being looked at.
    pub(super) fn refresh_rest(&mut self, restless: &[Slot]) {
        let first_serial = self.jobs.first().map_or(u64::MAX, |job| job.ticket.serial);
        for &slot in restless.iter().rev() {
            let node = &self.pool[slot];
            if node.steps_behind > 0
                && node.serial < first_serial
                && self.pool.find(node.tree, node.tile) == Some(slot)
            {
                self.catch_up(slot, true);
            }
        }
    }

    /// Returns false if the budget is spent.
    fn catch_up(&mut self, slot: Slot, at_once: bool) -> bool {
        self.busy = true;
        if self.budget <= 0.0 {
            return false;
        }
        let node = &mut self.pool[slot];
        let steps = if at_once || node.base.is_none() { 1 } else { node.steps_behind };
        node.steps_behind = steps - 1;
        self.generate(slot, 1.0 / f32::from(steps));
        true
    }
}
