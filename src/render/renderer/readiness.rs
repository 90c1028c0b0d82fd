//! Asks for the tiles, shaders, textures and houses that a view needs, and says what is there.

use std::sync::PoisonError;

use super::Renderer;
use crate::art::{ART, Texture, VAPOUR};
use crate::render::houses::Houses;
use crate::render::sights::{Sight, Speck, features, sights};
use crate::render::stages::{Feature, Features, Stage};
use crate::render::{Stats, View, picture, resources};
use crate::tiles::GpuError;
use crate::world::{Camera, World};

impl Renderer {
    /// Gives the sights that can be drawn, which are none unless the nearest can.
    pub(super) fn advance(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        world: &World,
        view: &View,
        camera: &Camera,
    ) -> Result<(Stats, Vec<Sight>, Vec<Speck>), GpuError> {
        self.check(world, view, camera)?;
        let size = (camera.size.as_dvec2() * view.options.resolution)
            .round()
            .as_uvec2()
            .max(glam::UVec2::ONE);
        let (mut sights, mut specks) = sights(world, &view.options, &Camera { size, ..*camera });
        let real = sights[0].eye.camera;
        sights[0].eye.camera =
            view.options.detail_for.filter(|frozen| frozen.body == real.body).unwrap_or(real);
        let mut stats = self.tiling.advance(encoder, &view.token, &mut sights)?;
        sights[0].eye.camera = real;
        stats.compiling |= !view.casters.is_empty()
            && !self.pipelines.request(Stage::HouseShadow, Features::default())?;
        // Two bodies that may soon change places get the shaders of each other's part.
        if let [first, second, ..] = &sights[..]
            && second.eye.camera.eye.length() < 4.0 * first.eye.camera.eye.length()
        {
            self.request(features(&view.options, &first.eye, false), false)?;
            self.request(features(&view.options, &second.eye, true), true)?;
        }
        let mut ready = Vec::new();
        for (index, mut sight) in sights.into_iter().enumerate() {
            sight.features = features(&view.options, &sight.eye, index == 0);
            if index == 0 {
                self.advance_houses(view, &sight, &mut stats)?;
            }
            let is_compiled = self.request(sight.features, index == 0)?;
            let can_draw = is_compiled && self.tiling.forest.can_draw(sight.eye.tree);
            // No picture waits for the Milky Way, so its texture takes no core from the first.
            let lacks_galaxy = can_draw
                && sight.features.has(Feature::Stars)
                && !self.take_art("vapour", VAPOUR.get());
            stats.compiling |= !is_compiled || lacks_galaxy;
            if can_draw && (index == 0 || !ready.is_empty()) {
                ready.push(sight);
            } else {
                specks.extend(sight.speck);
            }
        }
        Ok((
            Stats {
                ready: !ready.is_empty() && !stats.compiling,
                settled: stats.settled && !stats.compiling,
                ..stats
            },
            ready,
            specks,
        ))
    }

    fn advance_houses(
        &mut self,
        view: &View,
        Sight { eye, features, .. }: &Sight,
        stats: &mut Stats,
    ) -> Result<(), GpuError> {
        let mut houses = view.houses.lock().unwrap_or_else(PoisonError::into_inner);
        if !features.has(Feature::Houses) {
            *houses = Houses::default();
            return Ok(());
        }
        stats.settled &= houses.advance(&self.device, eye);
        (stats.building, stats.houses) =
            (houses.is_building(), houses.batch.as_ref().map_or(0, |batch| batch.houses));
        if houses.batch.is_some() {
            stats.compiling |= !self.can_draw_houses(*features)?;
        }
        Ok(())
    }

    /// No picture waits for their shaders, which start to compile when the first house is in range.
    pub(super) fn can_draw_houses(&mut self, features: Features) -> Result<bool, GpuError> {
        let mut stages = [Stage::Culling, Stage::Houses, Stage::Glass]
            .into_iter()
            .chain(features.has(Feature::Shadows).then_some(Stage::HouseShadow));
        stages.try_fold(true, |all, stage| Ok(self.pipelines.request(stage, features)? && all))
    }

    /// Whether all that a body is drawn with is there.
    fn request(&mut self, features: Features, is_nearest: bool) -> Result<bool, GpuError> {
        let mut is_ready = !features.has(Feature::Clouds) || self.take_art("vapour", VAPOUR.get());
        if features.has(Feature::Materials) || features.has(Feature::Plants) {
            is_ready &= self.take_art("details", ART.get().map(|art| &art.details))
                && self.take_art("foliage", ART.get().map(|art| &art.foliage));
        }
        for stage in picture::stages(features, is_nearest) {
            is_ready &= self.pipelines.request(stage, features)?;
        }
        if is_ready && is_nearest && features.has(Feature::Sea) {
            // So that a dive finds its shader ready.
            self.pipelines.request(
                Stage::LightNear,
                features.with(Feature::Underwater, !features.has(Feature::Underwater)),
            )?;
        }
        Ok(is_ready)
    }

    /// Puts a generated texture among the resources. Returns false if it is not made yet.
    fn take_art(&mut self, name: &'static str, texture: Option<&Texture>) -> bool {
        let Some(texture) = texture else { return false };
        self.art_bytes.entry(name).or_insert_with(|| {
            self.resources
                .insert(name, resources::uploaded(&self.device, &self.queue, name, texture));
            texture.levels.iter().map(|level| 4 * level.len() as u64).sum()
        });
        true
    }
}
