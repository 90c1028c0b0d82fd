//! Villages: where they are, how they are laid out, and how their houses stand.
//!
//! A village is a pure function of the body's seed, its place and the natural ground. So it can be
//! made on first use and forgotten at any time, and no height depends on where a camera has been.

mod house;
mod lattice;
mod layout;
mod placed;
mod plot;

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::Surface;
use super::edits::Stamp;
use crate::program::Region;
use crate::sphere::{Cap, TileId};
pub use house::House;
pub use placed::PlaceError;
pub(super) use placed::Placed;
pub(crate) use plot::Plot;

/// Metres from a village's middle that nothing of it passes.
const REACH: f64 = 190.0;
/// The cells that are remembered, and the villages among them that nothing else is using.
const MOST_REMEMBERED: [usize; 2] = [16_384, 64];

#[derive(Debug)]
pub(crate) struct Village {
    pub serial: u64,
    pub cap: Cap,
    pub plots: Vec<Arc<Plot>>,
    /// Pads, paths and clearings, in order.
    pub stamps: Vec<Stamp>,
    /// Straight pieces, between unit directions.
    streets: Vec<[DVec3; 2]>,
}

type Later = Arc<OnceLock<Option<Arc<Village>>>>;

/// What has been found in the cells of the lattice.
#[derive(Debug, Default)]
pub(super) struct Memo(Mutex<Remembered>);

#[derive(Debug, Default)]
struct Remembered {
    cells: FxHashMap<TileId, Later>,
    /// Villages laid out since the last were forgotten.
    made: usize,
}

impl Memo {
    fn lock(&self) -> MutexGuard<'_, Remembered> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// With whether it is new.
    fn entry(&self, cell: TileId) -> (Later, bool) {
        let Remembered { cells, made } = &mut *self.lock();
        if cells.len() > MOST_REMEMBERED[0] || *made > MOST_REMEMBERED[1] {
            let is_used = |village: &Arc<Village>| {
                village.plots.iter().any(|plot| Arc::strong_count(plot) > 1)
            };
            cells.retain(|_, later| {
                later.get().is_none_or(|found| found.as_ref().is_some_and(is_used))
            });
            *made = 0;
        }
        let is_new = !cells.contains_key(&cell);
        (cells.entry(cell).or_default().clone(), is_new)
    }
}

impl Surface {
    pub fn has_villages(&self) -> bool {
        !self.definition().villages.rules.is_empty() || !self.placed.is_empty()
    }

    /// Those that may touch a cap, in the order in which they shape the ground.
    pub fn villages_in(&self, cap: Cap) -> Vec<Arc<Village>> {
        let mut villages: Vec<_> =
            self.cells_tried_in(cap).filter_map(|cell| self.village_of(cell)).collect();
        villages.extend(self.placed.near(cap, self.radius()));
        villages
    }

    fn village_of(&self, cell: TileId) -> Option<Arc<Village>> {
        let lay_out = || {
            let village = self.lay_out_village(&self.site_in(cell)?).ok()?;
            self.natural.villages.lock().made += 1;
            Some(Arc::new(village))
        };
        self.natural.villages.entry(cell).0.get_or_init(lay_out).clone()
    }

    /// Returns whether all that may touch a cap are there already.
    pub(super) fn lay_out_in_background(&self, cap: Cap) -> bool {
        let is_missing = |&cell: &TileId| {
            let (later, is_new) = self.natural.villages.entry(cell);
            if is_new && self.rule_for(cell).is_none() {
                _ = later.set(None);
            } else if is_new {
                let surface = self.clone();
                std::thread::spawn(move || surface.village_of(cell));
            }
            later.get().is_none()
        };
        self.cells_tried_in(cap).filter(is_missing).count() == 0
    }

    /// Looks ever further, with ever fewer of the places tried.
    pub fn nearest_village(&self, up: DVec3) -> Option<DVec3> {
        let gap = |other: &DVec3| other.distance(up).to_bits();
        let at_level = |level: u8| {
            let reach = Cap::reach_of(2.0 * TileId::arc(level));
            let tiles = TileId::covering(Cap { centre: up, reach }, level, usize::MAX)?;
            let mut found: Vec<DVec3> = tiles
                .into_iter()
                .flat_map(|tile| self.sample_villages(tile))
                .map(DVec3::normalize)
                .collect();
            found.sort_by_key(gap);
            found.into_iter().take(8).find(|&centre| {
                centre.distance(up) <= reach
                    && !self.villages_in(Cap { centre, reach: 0.0 }).is_empty()
            })
        };
        let by_rule =
            self.finest_sampled_level().and_then(|finest| (0..=finest).rev().find_map(at_level));
        let placed = self.placed.near(Cap { centre: up, reach: 2.0 }, self.radius());
        by_rule.into_iter().chain(placed.iter().map(|village| village.cap.centre)).min_by_key(gap)
    }

    /// A quick guess that errs towards yes.
    pub(super) fn may_have_village(&self, region: Region) -> bool {
        let cap = Cap { centre: region.centre, reach: region.along.length() + region.reach };
        let stretch = Stamp::capsule(
            [region.centre - region.along, region.centre + region.along],
            region.reach,
        );
        let is_near =
            |cell: TileId| stretch.touches(self.tried_in(cell)) && self.rule_for(cell).is_some();
        self.has_villages()
            && (cap.reach > 0.2
                || self.lattice_cells(cap, 32).is_none_or(|cells| cells.into_iter().any(is_near))
                || self
                    .placed
                    .near(cap, self.radius())
                    .iter()
                    .any(|village| stretch.touches(village.cap)))
    }
}
