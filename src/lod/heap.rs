//! One min-max heap of what could change, for all bodies. Splits leave from the top, and merges
//! from the bottom.

use min_max_heap::MinMaxHeap;

use super::Slot;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Change {
    /// Of a leaf.
    Split,
    /// Of four leaves into their parent, whose own urgency counts: the least urgent leaf may have
    /// a sibling that is still needed.
    Merge,
}

/// Urgencies are never negative, so their bits sort as they do.
#[derive(Default)]
pub(super) struct Heap(MinMaxHeap<(u64, Change, Slot)>);

impl Heap {
    pub fn push(&mut self, urgency: f64, change: Change, slot: Slot) {
        self.0.push((urgency.to_bits(), change, slot));
    }

    /// The most urgent split above `floor`. Merges above it are dropped, since no later split is
    /// worth one of them.
    pub fn pop_split(&mut self, floor: f64) -> Option<Slot> {
        while self.0.peek_max()?.0 > floor.to_bits() {
            if let (_, Change::Split, slot) = self.0.pop_max()? {
                return Some(slot);
            }
        }
        None
    }

    /// The least urgent merge below `ceiling`. Splits below it are dropped, since there is no room
    /// for them if that merge is needed.
    pub fn pop_merge(&mut self, ceiling: f64) -> Option<Slot> {
        while self.0.peek_min()?.0 < ceiling.to_bits() {
            if let (_, Change::Merge, slot) = self.0.pop_min()? {
                return Some(slot);
            }
        }
        None
    }
}
