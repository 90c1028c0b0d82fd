//! Houses and villages that are put at given places.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Plot, Village};
use crate::document::LoadError;
use crate::houses::Site;
use crate::sphere::{Cap, TileId};
use crate::surface::Surface;
use crate::surface::edits::EditError;

/// The most metres across the tiles that they are filed by.
const BIN: f64 = 150.0;
/// Metres from the middle of a street to a house.
const VERGE: f64 = 2.0;

/// Why a house or a village cannot be placed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlaceError {
    /// Its body, its place or its heading is not one that can be.
    #[error(
        "it needs a body of this world, a latitude from -90 to 90, and a finite longitude and heading"
    )]
    Nowhere,
    /// It would be in the sea, or too close to it.
    #[error("it would stand in the sea, or less than {} m above it", super::lattice::DRY)]
    Wet,
    /// Another house or a street is in the way.
    #[error("another house or a street is in the way")]
    Taken,
    /// Not one of a village's houses fits.
    #[error("the ground there is too steep or too wet for any house")]
    NoRoom,
    /// Its pipeline fails, or its skin lacks a part.
    #[error(transparent)]
    Unbuildable(#[from] LoadError),
    /// Its paths cannot be made.
    #[error(transparent)]
    Paths(#[from] EditError),
}

#[derive(Clone, Debug, Default)]
pub(in crate::surface) struct Placed {
    /// Oldest first.
    villages: Vec<Arc<Village>>,
    bins: FxHashMap<TileId, Vec<usize>>,
}

impl Placed {
    pub fn is_empty(&self) -> bool {
        self.villages.is_empty()
    }

    /// Oldest first.
    pub fn near(&self, cap: Cap, radius: f64) -> Vec<Arc<Village>> {
        if self.is_empty() {
            return Vec::new();
        }
        let mut indices: Vec<usize> =
            match TileId::covering(cap, TileId::level_within(BIN / radius), 16) {
                Some(bins) => {
                    bins.iter().filter_map(|bin| self.bins.get(bin)).flatten().copied().collect()
                }
                None => (0..self.villages.len()).collect(),
            };
        indices.retain(|&index| self.villages[index].cap.overlaps(cap));
        indices.sort_unstable();
        indices.dedup();
        indices.into_iter().map(|index| self.villages[index].clone()).collect()
    }

    /// Those that only one of the two has.
    pub fn differences<'p>(&'p self, other: &'p Self) -> impl Iterator<Item = &'p Arc<Village>> {
        let alike = || {
            self.villages.iter().zip(&other.villages).take_while(|(a, b)| Arc::ptr_eq(a, b)).count()
        };
        let shared = if std::ptr::eq(self, other) { self.villages.len() } else { alike() };
        self.villages[shared..].iter().chain(&other.villages[shared..])
    }

    fn push(&mut self, village: Village, radius: f64) {
        for bin in TileId::covering(village.cap, TileId::level_within(BIN / radius), usize::MAX)
            .into_iter()
            .flatten()
        {
            self.bins.entry(bin).or_default().push(self.villages.len());
        }
        self.villages.push(Arc::new(village));
    }
}

impl Village {
    fn is_in_the_way_of(&self, Plot { lot, .. }: &Plot) -> bool {
        self.plots.iter().any(|own| own.lot.overlaps(lot))
            || self.streets.iter().any(|&ends| lot.is_crossed_by(ends, VERGE))
    }
}

impl Surface {
    pub fn place(&mut self, site: &Site) -> Result<(), PlaceError> {
        let (at, heading) = match site {
            Site::House(house) => (house.at, house.heading),
            Site::Village(village) => (village.at, 0.0),
        };
        if !(at.lat.abs() <= 90.0 && (at.lon + heading).is_finite()) {
            return Err(PlaceError::Nowhere);
        }
        let new = match site {
            Site::House(house) => self.lay_out_house(house)?,
            Site::Village(village) => self.lay_out_village(village)?,
        };
        new.plots.iter().try_for_each(|plot| plot.site.skin.check(&plot.site.pipeline))?;
        let blocks = |a: &Village, b: &Village| b.plots.iter().any(|plot| a.is_in_the_way_of(plot));
        if self.villages_in(new.cap).iter().any(|old| blocks(old, &new) || blocks(&new, old)) {
            return Err(PlaceError::Taken);
        }
        let radius = self.radius();
        Arc::make_mut(&mut self.placed).push(new, radius);
        Ok(())
    }

    pub fn clear_placed(&mut self) {
        self.placed = Arc::default();
    }
}
