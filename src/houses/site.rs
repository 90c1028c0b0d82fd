//! Where houses are wanted.

use super::{Pipeline, Skin};
use crate::sphere::LatLon;

/// A house or a village at a given place. Start from `HouseSite::new` or `VillageSite::new`.
#[derive(Clone, Debug)]
pub enum Site {
    /// One house.
    House(HouseSite),
    /// Houses along paths.
    Village(VillageSite),
}

/// One house at a given place.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HouseSite {
    /// Of the middle of its plan.
    pub at: LatLon,
    /// The way that its front faces, in degrees from north.
    pub heading: f64,
    /// What makes its cells.
    pub pipeline: Pipeline,
    /// What it looks like.
    pub skin: Skin,
    /// Which of the pipeline's houses it is.
    pub seed: i64,
    /// A storey to cut it open at, so that its rooms are seen from above.
    pub cutaway: Option<u16>,
}

/// A village at a given place.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VillageSite {
    /// Where its paths meet.
    pub at: LatLon,
    /// Each with its weight.
    pub pipelines: Vec<(f64, Pipeline)>,
    /// What makes its first house, if that is to differ.
    pub landmark: Option<Pipeline>,
    /// What it looks like.
    pub skin: Skin,
    /// Which village of this kind it is.
    pub seed: i64,
    /// How many it has where the ground allows, up to 60.
    pub houses: u32,
    /// Red, green and blue from 0 to 1, in sRGB.
    pub path_colour: [f64; 3],
}

impl HouseSite {
    /// It faces south, and has seed 0.
    pub fn new(at: LatLon, pipeline: Pipeline, skin: Skin) -> Self {
        Self { at, heading: 180.0, pipeline, skin, seed: 0, cutaway: None }
    }
}

impl VillageSite {
    /// More would not fit along its paths.
    pub(crate) const MOST_HOUSES: u32 = 60;
    pub(crate) const EARTH: [f64; 3] = [0.52, 0.45, 0.35];

    /// Twenty houses along paths of earth, with seed 0.
    pub fn new(at: LatLon, pipelines: Vec<(f64, Pipeline)>, skin: Skin) -> Self {
        Self { at, pipelines, landmark: None, skin, seed: 0, houses: 20, path_colour: Self::EARTH }
    }
}

impl From<HouseSite> for Site {
    fn from(site: HouseSite) -> Self {
        Self::House(site)
    }
}

impl From<VillageSite> for Site {
    fn from(site: VillageSite) -> Self {
        Self::Village(site)
    }
}
