//! Draws one view's frame: each body from the farthest to the nearest, and then the finished picture.

use std::time::Instant;

use glam::UVec3;
use rustc_hash::FxHashMap;

use super::air::{self, Aerial, Air};
use super::casters::{self, Caster};
use super::clouds::{self, Clouds};
use super::develop::Develop;
use super::frame::{Frame, Rings, Sea, Shot};
use super::houses::Batch;
use super::plants::{Flora, Plants};
use super::recorder::{Recorder, Start};
use super::shadows::{Cascades, ShadowMaps};
use super::sights::{Sight, Speck};
use super::stages::{Feature, Features, Stage};
use super::targets::Targets;
use super::terrain::TileMeshes;
use super::{Quality, Stats};
use crate::art::ART;
use crate::lod::Forest;
use crate::tiles::bindings;
use crate::world::BodyId;

/// Metres. Houses are lost in the texels of a shadow map that is coarser.
const COARSEST_HOUSE_SHADOW: f64 = 4.0;

/// What a view keeps for one body in its sky.
#[derive(Default)]
struct Sky {
    tables: Option<air::Tables>,
    /// With the seed that it was made from.
    weather: Option<(u32, wgpu::TextureView)>,
}

/// What a view keeps between frames, beside its targets.
#[derive(Default)]
pub(super) struct Kept {
    skies: FxHashMap<BodyId, Sky>,
    shadows: Option<ShadowMaps>,
    plants: Option<Plants>,
}

impl Kept {
    pub fn allocate(&mut self, device: &wgpu::Device, features: Features, quality: Quality) {
        if features.has(Feature::Shadows) {
            self.shadows.take_if(|maps| maps.quality != quality);
            self.shadows.get_or_insert_with(|| ShadowMaps::new(device, quality));
        }
        if features.has(Feature::Plants)
            && let Some(art) = ART.get()
        {
            self.plants.get_or_insert_with(|| Plants::new(device, art));
        }
    }

    pub fn bytes(&self) -> u64 {
        let skies = self.skies.values().flat_map(|sky| {
            sky.tables
                .iter()
                .flat_map(air::Tables::textures)
                .chain(sky.weather.iter().map(|(_, map)| map))
        });
        let textures =
            skies.chain(self.shadows.iter().map(|maps| &maps.all)).map(bindings::texture_bytes);
        textures.chain(self.plants.iter().map(|plants| plants.instances.placed.size())).sum()
    }
}

/// The stages that a body with these features is drawn with.
pub(super) fn stages(features: Features, is_nearest: bool) -> Vec<Stage> {
    let has = |feature| features.has(feature);
    let groups: [(bool, &[Stage]); 9] = [
        (is_nearest, &[Stage::Specks, Stage::LightNear, Stage::Exposure, Stage::Develop]),
        (!is_nearest, &[Stage::LightFar]),
        (has(Feature::Unlit), &[Stage::DebugGround]),
        (!has(Feature::Unlit), &[Stage::Ground]),
        (has(Feature::Air), &air::STAGES),
        (has(Feature::Clouds), &[Stage::Weather, Stage::Clouds]),
        (has(Feature::Shadows), &[Stage::GroundShadow]),
        (has(Feature::Plants), &[Stage::Placing, Stage::Instances]),
        (has(Feature::Plants) && has(Feature::Shadows), &[Stage::InstanceShadow]),
    ];
    groups
        .into_iter()
        .filter(|(is_needed, _)| *is_needed)
        .flat_map(|(_, stages)| stages)
        .copied()
        .collect()
}

pub(super) struct Picture<'p> {
    pub recorder: Recorder<'p>,
    pub forest: &'p mut Forest,
    pub meshes: &'p TileMeshes,
    pub targets: &'p Targets,
    pub kept: &'p mut Kept,
    /// Of the nearest body.
    pub houses: Option<&'p mut Batch>,
    pub casters: &'p [Caster],
    pub shot: Shot,
    pub quality: Quality,
    /// If not, the last frame's tables, plants and shadows still hold.
    pub has_changed: bool,
    pub stats: &'p mut Stats,
}

impl Picture<'_> {
    /// `sights` are nearest first. The picture goes into the second of the targets' two.
    pub fn draw(&mut self, sights: &[Sight], specks: &[Speck], develop: &Develop) {
        let (targets, nearest) = (self.targets, &sights[0]);
        self.kept.skies.retain(|&body, _| sights.iter().any(|sight| sight.eye.camera.body == body));
        targets.bind(&mut self.recorder);
        self.draw_specks(nearest, specks);
        for sight in sights[1..].iter().rev().filter(|sight| sight.within.is_some()) {
            self.draw_body(sight);
            self.recorder.cover(
                Stage::LightFar,
                &targets.backdrop.each_ref(),
                Start::Kept,
                sight.within,
            );
            self.recorder.lap("light");
        }
        self.draw_body(nearest);
        let recorder = &mut self.recorder;
        recorder.cover(Stage::LightNear, &targets.lit.each_ref(), Start::Cleared, None);
        recorder.lap("light");
        recorder.set(develop);
        recorder.set_texture("new_exposure", &targets.exposure);
        recorder.compute(Stage::Exposure, UVec3::ONE);
        recorder.cover(Stage::Develop, &[&targets.pictures[1]], Start::Cleared, None);
        recorder.lap("develop");
        self.stats.draw_calls = recorder.draw_calls + 1;
    }

    fn draw_specks(&mut self, nearest: &Sight, specks: &[Speck]) {
        let (recorder, frame) = (&mut self.recorder, Frame::new(nearest, &self.shot));
        let mut pass =
            recorder.begin("specks", &self.targets.backdrop.each_ref(), None, Start::Cleared);
        if !specks.is_empty() {
            recorder.set(&frame);
            recorder.set(&frame.lens());
            recorder.bind(&mut pass, Stage::Specks);
            pass.set_vertex_buffer(
                0,
                bindings::filled(recorder.device, "specks", specks, wgpu::BufferUsages::VERTEX)
                    .slice(..),
            );
            pass.draw(0..3, 0..specks.len() as u32);
            recorder.draw_calls += 1;
        }
    }

    /// All but the lighting.
    fn draw_body(&mut self, sight: &Sight) {
        let (eye, frame, has) =
            (&sight.eye, Frame::new(sight, &self.shot), |feature| sight.features.has(feature));
        self.recorder.features = sight.features;
        self.recorder.set(&frame);
        self.recorder.set(&Sea::new(sight));
        self.recorder.set(&Flora::new(eye, self.quality));
        self.recorder.set(&Cascades::default());
        self.prepare_sky(sight);
        if has(Feature::Plants)
            && self.has_changed
            && let Some(plants) = &mut self.kept.plants
        {
            plants.place(&mut self.recorder, self.forest, self.meshes, eye, self.quality);
            self.recorder.lap("placing");
        }
        if has(Feature::Shadows) {
            self.draw_shadows(sight);
        }

        let (recorder, Targets { skin, depths, clouds, .. }) = (&mut self.recorder, self.targets);
        recorder.set(&frame.lens());
        let mut pass = recorder.begin("ground", &skin.each_ref(), Some(depths), Start::Cleared);
        let started = Instant::now();
        let (pieces, stage) = (
            self.forest.select(eye),
            if has(Feature::Unlit) { Stage::DebugGround } else { Stage::Ground },
        );
        self.stats.selection_time += started.elapsed();
        self.stats.tiles += pieces.len();
        self.stats.triangles += self.meshes.draw(recorder, &mut pass, stage, pieces, eye);
        drop(pass);
        recorder.lap("ground");
        if let Some(houses) = self.houses.as_mut().filter(|_| has(Feature::Houses)) {
            houses.cull(recorder, eye, 0.0);
            let mut pass = recorder.begin("houses", &skin.each_ref(), Some(depths), Start::Kept);
            [Stage::Houses, Stage::Glass]
                .into_iter()
                .for_each(|stage| houses.draw(recorder, &mut pass, stage));
            drop(pass);
            recorder.lap("houses");
        }
        if let Some(plants) = self.kept.plants.as_ref().filter(|_| has(Feature::Plants)) {
            let mut pass = recorder.begin("plants", &skin.each_ref(), Some(depths), Start::Kept);
            plants.instances.draw(recorder, &mut pass, Stage::Instances, plants.meshes(0.0));
            drop(pass);
            recorder.lap("plants");
        }
        if has(Feature::Clouds) {
            let halved = sight
                .within
                .map(|[x, y, width, height]| [x / 2, y / 2, width.div_ceil(2), height.div_ceil(2)]);
            recorder.cover(Stage::Clouds, &[clouds], Start::Cleared, halved);
            recorder.lap("clouds");
        }
    }

    fn prepare_sky(&mut self, Sight { eye, features, .. }: &Sight) {
        let (recorder, surface, definition) =
            (&mut self.recorder, &eye.surface, eye.surface.definition());
        let (sky, air) = (self.kept.skies.entry(eye.camera.body).or_default(), Air::new(surface));
        let clouds = definition
            .sky
            .clouds
            .map(|clouds| Clouds::new(clouds, eye, self.shot.time))
            .unwrap_or_default();
        recorder.set(&air);
        recorder.set(&Aerial::new(surface, &eye.camera));
        recorder.set(&clouds);
        recorder.set(
            &definition
                .sky
                .rings
                .map(|rings| Rings::new(rings, definition.radius))
                .unwrap_or_default(),
        );
        if features.has(Feature::Air) {
            sky.tables.take_if(|tables| !tables.suit(&air, self.quality));
            sky.tables
                .get_or_insert_with(|| air::Tables::new(recorder, air, self.quality))
                .bind(recorder, self.has_changed);
        }
        if features.has(Feature::Clouds) {
            sky.weather.take_if(|(seed, _)| *seed != clouds.seed);
            let (_, map) =
                sky.weather.get_or_insert_with(|| (clouds.seed, clouds::weather(recorder)));
            recorder.set_texture("weather", map);
        }
        recorder.lap("sky");
    }

    fn draw_shadows(&mut self, Sight { eye, features, .. }: &Sight) {
        let (recorder, Kept { shadows, plants, .. }) = (&mut self.recorder, &mut *self.kept);
        let Some(maps) = shadows else { return };
        let cascades = maps.fit(eye);
        for (cascade, layer) in cascades.iter().zip(&maps.layers).filter(|_| self.has_changed) {
            recorder.set(&cascade.lens());
            let mut houses = self.houses.as_mut().filter(|_| cascade.texel < COARSEST_HOUSE_SHADOW);
            houses.iter_mut().for_each(|houses| houses.cull(recorder, eye, cascade.texel));
            let mut pass = recorder.begin("shadows", &[], Some(layer), Start::Cleared);
            let pieces = self
                .forest
                .select_within(eye, cascade.texel, |bounds| cascade.is_shaded_by(bounds));
            self.meshes.draw(recorder, &mut pass, Stage::GroundShadow, pieces, eye);
            houses.iter().for_each(|houses| houses.draw(recorder, &mut pass, Stage::HouseShadow));
            if !self.casters.is_empty() {
                casters::draw(self.casters, recorder, &mut pass, eye.camera.eye);
            }
            if let Some(plants) = plants.as_ref().filter(|_| features.has(Feature::Plants)) {
                plants.instances.draw(
                    recorder,
                    &mut pass,
                    Stage::InstanceShadow,
                    plants.meshes(cascade.texel),
                );
            }
        }
        recorder.set(&Cascades::new(&cascades, eye.error));
        recorder.set_texture("shadow_maps", &maps.all);
        recorder.lap("shadows");
    }
}
