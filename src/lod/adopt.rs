//! Hands a tree on to a new version of its body, so that a reload starts from the tiles on screen.

use glam::DVec3;

use super::{Eye, Forest, Slot, TreeKey};

impl Forest {
    /// Gives each eye that has no tree one that nobody watches any more, if that is of the same body.
    pub(super) fn adopt_unwatched(&mut self, eyes: &[&Eye]) {
        for eye in eyes {
            let orphan = self.trees.iter().find(|(key, tree)| {
                eyes.iter().all(|other| other.tree != **key)
                    && tree.surface.is_version_of(&eye.surface)
            });
            if let Some((&key, _)) = orphan.filter(|_| !self.trees.contains_key(&eye.tree)) {
                self.adopt(key, eye);
            }
        }
    }

    /// Each tile moves at once by as much as its middle does, and is generated again in its turn.
    fn adopt(&mut self, key: TreeKey, eye: &Eye) {
        let Some(mut tree) = self.trees.remove(&key) else { return };
        self.pool.discard_where(|node, is_retired| is_retired && node.tree == key);
        let mut slots: Vec<(Slot, usize)> =
            (0..6).map(|index| (tree.roots[index], index)).collect();
        let mut next = 0;
        while let Some(&(slot, _)) = slots.get(next) {
            let children = self.pool[slot].split.into_iter().flat_map(|split| split.children);
            slots.extend(children.map(|child| (child, next)));
            next += 1;
        }
        let middles: Vec<DVec3> =
            slots.iter().map(|&(slot, _)| self.pool[slot].footprint.cap.centre).collect();
        let [before, now] =
            [&tree.surface, &eye.surface].map(|surface| surface.heights(&middles, |up| up));
        let rise = |index: usize| now[index] - before[index];
        for (index, &(slot, parent)) in slots.iter().enumerate() {
            self.pool.move_to(slot, eye.tree);
            let node = &mut self.pool[slot];
            node.base = node.base.map(|base| base + rise(index));
            node.relief.heights = node.relief.heights.map(|height| height + rise(index));
            // Until then, it may stand as far from its neighbours as their rises differ.
            let [least, most] = node.relief.heights;
            node.swing +=
                (4.0 * (rise(index) - rise(parent)).abs()) + rise(index).abs().min(most - least);
            node.steps_behind = 1;
            self.nest_bounds(slot);
        }
        tree.surface = eye.surface.clone();
        self.trees.insert(eye.tree, tree);
    }
}
