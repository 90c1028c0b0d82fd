//! Sets a view's picture up, and leaves it ready to present.

use std::sync::PoisonError;

use super::Renderer;
use crate::render::frame::{Frame, Host, Shot};
use crate::render::picture::Picture;
use crate::render::recorder::Recorder;
use crate::render::sights::{Sight, Speck};
use crate::render::stages::{Feature, Features, Stage};
use crate::render::uniforms::Uniforms;
use crate::render::{Stats, View};
use crate::world::{Camera, World};

/// What one frame shows.
pub(super) struct Scene<'s> {
    pub world: &'s World,
    pub camera: &'s Camera,
    pub sights: &'s [Sight],
    pub specks: &'s [Speck],
    pub has_changed: bool,
}

impl Renderer {
    pub(super) fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        view: &mut View,
        scene: &Scene<'_>,
        stats: &mut Stats,
    ) {
        let (nearest, options) = (&scene.sights[0], view.options);
        let (camera, whole) = (&nearest.eye.camera, scene.camera);
        view.watch(encoder);
        let houses = view.houses.get_mut().unwrap_or_else(PoisonError::into_inner).batch.as_mut();
        let houses = houses.filter(|_| self.can_draw_houses(nearest.features) == Ok(true));
        let can_cast = !view.casters.is_empty()
            && camera.body == whole.body
            && self.pipelines.request(Stage::HouseShadow, Features::default()) == Ok(true);
        let casters = if can_cast { &view.casters[..] } else { &[] };
        let Some(targets) = &mut view.targets else { return };
        let shot = Shot {
            half: whole.size.as_dvec2() / 2.0 / whole.focal_length(),
            jitter: view.history.jitter(),
            grain: view.history.grain(),
            time: whole.time,
            debug: options.debug,
        };
        let stars = scene.world.system_to(&scene.world[camera.body], camera.sun);
        let develop = view.history.finish_frame(
            camera,
            &Frame::new(nearest, &shot),
            stars,
            options.shown().exposure,
        );
        let recorder = Recorder {
            device: &self.device,
            encoder,
            pipelines: &self.pipelines,
            timer: &mut view.timer,
            resources: self.resources.clone(),
            uniforms: Uniforms::default(),
            features: nearest.features,
            draw_calls: 0,
        };
        let (forest, meshes, kept) = (&mut self.tiling.forest, &self.meshes, &mut view.kept);
        let mut picture = Picture {
            recorder,
            forest,
            meshes,
            targets,
            kept,
            houses,
            casters,
            shot,
            quality: options.quality,
            has_changed: scene.has_changed,
            stats,
        };
        picture.draw(scene.sights, scene.specks, &develop);
        picture.recorder.set_texture("picture", &targets.pictures[1]);
        let features = nearest.features.with(Feature::Linear, view.target.is_linear());
        picture.recorder.set(&Host::new(whole, view.target.depth, &options, features));
        let resources = picture.recorder.resources;
        view.presented = Some((view.presenter.group(&self.device, &resources), resources));
        targets.pictures.swap(0, 1);
    }
}
