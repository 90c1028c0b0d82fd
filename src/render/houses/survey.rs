//! Chooses what is drawn of each house and village about an eye.

use std::sync::Arc;

use glam::DVec3;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Batch;
use super::model::{Detail, Model};
use crate::lod::Eye;
use crate::sphere::{Cap, TileId};
use crate::surface::villages::House;
use crate::tiles::{GpuError, bindings};

/// Metres within which a house has its inside.
const INSIDE: f64 = 32.0;
/// In metres to a pixel: a house has its shell up to the first, and is drawn at all up to the second.
const COARSEST: [f64; 2] = [0.5, 12.0];
const FARTHEST: f64 = 16_000.0;
/// The most houses that have their insides, their shells, and anything.
const MOST_HOUSES: [usize; 3] = [12, 160, 40_000];
/// Houses that would pass this are drawn as blocks, and at twice this not at all.
const MOST_PIECES: usize = 400_000;
/// The pixels across a tile whose villages are sampled for lights.
const LIGHT_TILE: f64 = 36.0;

/// Keeps what it built for the last batch.
#[derive(Default)]
pub(super) struct Surveyor {
    houses: FxHashMap<(usize, Detail), (House, Arc<Model>)>,
    /// By the surface's id.
    lights: FxHashMap<(u64, TileId), Arc<Model>>,
    /// The last batch's, and its anchor.
    batched: (Vec<Arc<Model>>, DVec3),
}

pub(super) struct Survey {
    /// Nothing, if the last one still serves. There is no batch of no houses.
    pub batch: Option<Option<Batch>>,
    /// Metres to the nearest house, or else to where one could be.
    pub nearest: f64,
}

/// Metres. Beyond it a village is only a light.
pub(super) fn range(eye: &Eye) -> f64 {
    (COARSEST[1] * eye.camera.focal_length()).min(FARTHEST)
}

impl Surveyor {
    pub fn survey(&mut self, device: &wgpu::Device, eye: &Eye) -> Survey {
        let (surface, at, range) = (&eye.surface, eye.camera.eye, range(eye));
        let up = at.normalize_or(DVec3::Y);
        let altitude = at.length() - surface.radius() - surface.height(up);
        let cap = Cap { centre: up, reach: range / surface.radius() };
        let plots = if altitude < range + 2000.0 { surface.plots_in(cap) } else { Vec::new() };
        let mut houses: Vec<(f64, House)> = plots
            .par_iter()
            .map(|plot| surface.house_on(plot))
            .map(|house| (house.distance(at), house))
            .collect();
        houses.retain(|&(distance, _)| distance < range);
        houses.sort_by(|a, b| a.0.total_cmp(&b.0));
        houses.truncate(MOST_HOUSES[2]);
        let nearest = houses.first().map_or(altitude.max(range / 2.0), |&(distance, _)| distance);

        let mut models = self.build(&houses, eye);
        let count = models.len();
        models.extend(self.light(eye));
        let (before, anchor) = &self.batched;
        let is_same = before.iter().map(Arc::as_ptr).eq(models.iter().map(Arc::as_ptr))
            && anchor.distance(at) < 500.0 + nearest;
        if is_same && !models.is_empty() {
            return Survey { batch: None, nearest };
        }
        // With no memory for them, the houses that there are go on being drawn.
        let made = bindings::checked(device, GpuError::Unsupported, || {
            Batch::new(device, &models, at, count)
        });
        let Ok(batch) = made else { return Survey { batch: None, nearest } };
        self.batched = (models, at);
        Survey { batch: Some(batch), nearest }
    }

    /// `houses` are nearest first.
    fn build(&mut self, houses: &[(f64, House)], eye: &Eye) -> Vec<Arc<Model>> {
        let shells = COARSEST[0] * eye.camera.focal_length();
        let model = |house: &House, detail: Detail| match self.houses.get(&(house.key(), detail)) {
            Some((before, model)) if before == house => (detail, model.clone()),
            _ => (detail, Arc::new(Model::of_house(house, detail, eye))),
        };
        let detail = |rank: usize, distance: f64, house: &House| match () {
            () if (distance < INSIDE || house.site().cutaway.is_some())
                && rank < MOST_HOUSES[0] =>
            {
                Detail::Whole
            }
            () if distance < shells && rank < MOST_HOUSES[1] => Detail::Shell,
            () => Detail::Block,
        };
        let wanted: Vec<_> = houses
            .par_iter()
            .enumerate()
            .map(|(rank, (distance, house))| model(house, detail(rank, *distance, house)))
            .collect();
        let (mut pieces, mut built) = (0, FxHashMap::default());
        for ((_, house), wanted) in houses.iter().zip(wanted) {
            let (detail, model) = if pieces + wanted.1.weight() > MOST_PIECES {
                model(house, Detail::Block)
            } else {
                wanted
            };
            pieces += model.weight();
            if pieces < 2 * MOST_PIECES {
                built.insert((house.key(), detail), (house.clone(), model));
            }
        }
        self.houses = built;
        // An order that the eye does not change lets the last batch be recognised.
        let mut models: Vec<Arc<Model>> =
            self.houses.values().map(|(_, model)| model.clone()).collect();
        models.sort_by_key(|model| model.origin.to_array().map(f64::to_bits));
        models
    }

    /// The lights of the villages that are in the night, and this side of the horizon.
    fn light(&mut self, Eye { surface, camera, .. }: &Eye) -> Vec<Arc<Model>> {
        let Some(finest) = surface.finest_sampled_level() else { return Vec::new() };
        let ((up, from_centre), radius) = (camera.eye.normalize_and_length(), surface.radius());
        let [lowest, highest] = surface.extent().map(|height| radius + height);
        let lowest = lowest.max(surface.definition().sea.map_or(0.0, |sea| radius + sea.level));
        let horizon =
            [from_centre, highest].map(|far| (lowest / far).min(1.0).acos()).iter().sum::<f64>();
        let (mut waiting, mut tiles) = (TileId::roots().to_vec(), Vec::new());
        while let Some(tile) = waiting.pop() {
            let Cap { centre, reach } = tile.cap();
            if centre.dot(camera.sun.normalize()) < reach && centre.distance(up) < horizon + reach {
                let distance = (camera.eye.distance(centre * radius) - reach * radius)
                    .max(from_centre - highest)
                    .max(1.0);
                let is_wide = TileId::arc(tile.level) * radius / distance
                    * camera.focal_length().min(1500.0)
                    > LIGHT_TILE;
                if is_wide && tile.level < finest {
                    waiting.extend(tile.children())
                } else {
                    tiles.push((surface.id(), tile))
                }
            }
        }
        let model = |key: &(u64, TileId)| {
            self.lights
                .get(key)
                .cloned()
                .unwrap_or_else(|| Arc::new(Model::of_lights(surface, key.1)))
        };
        let models: Vec<Arc<Model>> = tiles.par_iter().map(model).collect();
        self.lights = tiles.into_iter().zip(models.iter().cloned()).collect();
        models.into_iter().filter(|model| model.weight() > 0).collect()
    }
}
