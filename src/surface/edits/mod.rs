//! Edits are data, and everything made from them is a cache.

pub(super) mod apply;
mod edit;
mod file;
mod index;
mod stamp;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use glam::DVec3;

use crate::program::{Region, Span};
use crate::sphere::Cap;
pub use edit::{Edit, EditError};
pub use file::{EditFile, SaveError};
use index::Index;
pub(crate) use index::Influence;
pub(crate) use stamp::{Effect, Stamp, next_serial};

/// One body's edits, in order. Clones share their history.
#[derive(Clone, Default)]
pub(crate) struct Edits {
    last: Option<Arc<Entry>>,
    index: Arc<Index>,
}

struct Entry {
    edit: Edit,
    stamps: Vec<Arc<Stamp>>,
    /// How many edits there are with this one.
    count: usize,
    before: Option<Arc<Entry>>,
}

/// Without this, a long history would overflow the stack as it is dropped.
impl Drop for Entry {
    fn drop(&mut self) {
        let mut next = self.before.take();
        while let Some(mut entry) = next.and_then(Arc::into_inner) {
            next = entry.before.take();
        }
    }
}

impl std::fmt::Debug for Edits {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} edits", self.count())
    }
}

impl Edits {
    pub fn count(&self) -> usize {
        self.last.as_ref().map_or(0, |last| last.count)
    }

    pub fn push(&mut self, edit: Edit, body_radius: f64) -> Result<(), EditError> {
        let stamps: Vec<Arc<Stamp>> =
            Stamp::all_of(&edit, body_radius)?.into_iter().map(Arc::new).collect();
        let index = Arc::make_mut(&mut self.index);
        stamps.iter().for_each(|stamp| index.insert(stamp));
        self.last = Some(Arc::new(Entry {
            edit,
            stamps,
            count: self.count() + 1,
            before: self.last.take(),
        }));
        Ok(())
    }

    /// Oldest first.
    pub fn list(&self) -> Vec<&Edit> {
        let entries = std::iter::successors(self.last.as_deref(), |entry| entry.before.as_deref());
        let mut edits: Vec<&Edit> = entries.map(|entry| &entry.edit).collect();
        edits.reverse();
        edits
    }

    /// The stamps that only one of the two has.
    pub fn differences<'e>(&'e self, other: &'e Self) -> Vec<&'e Stamp> {
        let mut sides = [self.last.as_deref(), other.last.as_deref()];
        let mut stamps = Vec::new();
        while sides[0].map(std::ptr::from_ref) != sides[1].map(std::ptr::from_ref) {
            let counts = sides.map(|side| side.map(|entry| entry.count));
            let longer = &mut sides[usize::from(counts[1] > counts[0])];
            if let Some(entry) = *longer {
                stamps.extend(entry.stamps.iter().map(|stamp| &**stamp));
                *longer = entry.before.as_deref();
            }
        }
        stamps
    }

    pub fn height(&self, up: DVec3, natural: f64) -> f64 {
        apply::shape(&self.index.at(up), up, natural)
    }

    pub fn colour(&self, up: DVec3, natural: DVec3) -> DVec3 {
        apply::paint(&self.index.at(up), up, natural)
    }

    /// The stamps that touch `cap` and have at least `least_radius`, in order, and the influence of
    /// the smaller ones.
    pub fn near(&self, cap: Cap, least_radius: f64) -> (Vec<&Stamp>, Influence) {
        self.index.near(cap, least_radius)
    }

    pub fn bounds(&self, region: Region, natural: Span) -> Span {
        let reach = region.along.length() + region.reach;
        let (stamps, small) = self.near(Cap { centre: region.centre, reach }, reach / 16.0);
        if small.widest == 0.0 {
            return apply::bound(&stamps, region, natural);
        }
        let all = stamps.into_iter().map(Influence::of).fold(small, Influence::and);
        Span::holding(natural.anchor, all.widen(natural.ends()))
    }

    /// Differs whenever the edits that shape the ground in `cap` do.
    pub fn revision(&self, cap: Cap) -> u64 {
        let mut hasher = std::hash::DefaultHasher::new();
        let shaping = self.near(cap, 0.0).0.into_iter().filter(|stamp| !stamp.paints());
        shaping.for_each(|stamp| stamp.order.hash(&mut hasher));
        hasher.finish()
    }
}
