//! The renderer: one tile pool and one budget for any number of views.

use std::sync::PoisonError;
use std::time::Duration;

use rustc_hash::FxHashMap;
use wgpu::TextureFormat;

use super::frame::{Frame, Host, Shot};
use super::houses::{Batch, Houses};
use super::picture::{self, Picture};
use super::pipelines::Pipelines;
use super::recorder::Recorder;
use super::resources::{self, Resources};
use super::sights::{Sight, Speck, features, sights};
use super::stages::{Feature, Features, Recipe, Stage};
use super::targets::Targets;
use super::terrain::TileMeshes;
use super::tiling::Tiling;
use super::uniforms::Uniforms;
use super::{Settings, Target, View};
use crate::art::{ART, Texture, VAPOUR};
use crate::tiles::{Atlas, GpuError, Tile, bindings};
use crate::world::{Camera, World};

/// Draws worlds on a host's device.
///
/// Each frame, call [`prepare`](Self::prepare) for each view, then [`render`](Self::render) in a
/// pass of your own, and submit. Neither submits, nor waits for the GPU or a shader compiler.
pub struct Renderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    tiling: Tiling,
    meshes: TileMeshes,
    pipelines: Pipelines,
    /// What every view binds.
    resources: Resources,
    /// The size of each generated texture that is among the resources.
    art_bytes: FxHashMap<&'static str, u64>,
}

/// What one call of [`Renderer::prepare`] did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Whether the view shows this world. It may still be coarse.
    pub ready: bool,
    /// Whether a shader is still compiling. Until it is done, the view shows the body as
    /// it last did: an earlier load of it, another debug view, or nothing.
    pub compiling: bool,
    /// Whether houses are being built on another thread. Until then, the view shows those it had.
    pub building: bool,
    /// Whether further frames would look the same, with the same camera and world.
    pub settled: bool,
    /// Tiles drawn.
    pub tiles: usize,
    /// Triangles of the ground, skirts included. Those of shadows and plants are not counted.
    pub triangles: u64,
    /// Houses that are in range, in view or not.
    pub houses: usize,
    /// With the one of [`Renderer::render`].
    pub draw_calls: u32,
    /// Tiles generated.
    pub generated: usize,
    /// Tiles in use by any view, parents included.
    pub resident: usize,
    /// Held by the renderer and this view.
    pub gpu_bytes: u64,
    /// The CPU time spent choosing splits, merges and the tiles to draw.
    pub selection_time: Duration,
}

impl Renderer {
    /// The device needs wgpu's default limits and no features.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        settings: Settings,
    ) -> Result<Self, GpuError> {
        let limits = device.limits();
        let needs = [
            ("storage buffers a stage", limits.max_storage_buffers_per_shader_stage.into(), 4),
            ("storage textures a stage", limits.max_storage_textures_per_shader_stage.into(), 3),
            ("bytes in a uniform binding", limits.max_uniform_buffer_binding_size, 65536),
        ];
        if let Some((what, has, needed)) = needs.into_iter().find(|(_, has, needed)| has < needed) {
            return Err(GpuError::Unsupported(format!(
                "it allows {has} {what}, and {needed} are needed"
            )));
        }
        bindings::checked(device, || Self::build(device, queue, settings))
            .map_err(GpuError::Unsupported)?
    }

    fn build(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        settings: Settings,
    ) -> Result<Self, GpuError> {
        let atlas = Atlas::new(device, settings.tile_bytes);
        Ok(Self {
            device: device.clone(),
            queue: queue.clone(),
            tiling: Tiling::new(device, queue, &atlas, settings.tiles_per_frame),
            meshes: TileMeshes::new(device, &atlas),
            pipelines: Pipelines::new(device)?,
            resources: resources::fixed(device, &atlas),
            art_bytes: FxHashMap::default(),
        })
    }

    /// A view that will be rendered into passes like `target`.
    pub fn view(&self, target: impl Into<Target>) -> Result<View, GpuError> {
        let target @ Target { format, depth, samples } = target.into();
        let recipe = Recipe {
            entry_points: if depth.is_some() {
                &["cover", "present_with_depth"]
            } else {
                &["cover", "present"]
            },
            colours: vec![wgpu::ColorTargetState {
                blend: (format != TextureFormat::Rgba32Float)
                    .then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                ..format.into()
            }],
            depth: depth.map(|depth| (depth.format, wgpu::CompareFunction::Always)),
            samples,
            ..Recipe::default()
        };
        let presenter = self
            .pipelines
            .compile(&recipe, Features::default().with(Feature::Linear, target.is_linear()));
        Ok(View::new(
            target,
            presenter
                .map_err(|why| GpuError::Request(format!("cannot draw into {target:?}: {why}")))?,
        ))
    }

    /// Records one frame's work: new tiles, and all the drawing into the view's own targets.
    ///
    /// A camera of no size draws nothing. The encoder may be dropped instead of submitted.
    pub fn prepare(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        world: &World,
        view: &mut View,
        camera: &Camera,
    ) -> Result<Stats, GpuError> {
        if camera.size.min_element() == 0 {
            view.release();
            return Ok(Stats::default());
        }
        if view.options.times_passes {
            view.timer.start(&self.device, &self.queue, encoder);
        }
        let (mut stats, sights, specks) = self.advance(encoder, world, view, camera)?;
        view.timer.lap(encoder, "tiles");
        if let Some(nearest) = sights.first() {
            let (has_changed, is_still) = view.compare(&sights, camera.time, stats.settled);
            if is_still && view.history.is_complete() {
                stats = Stats {
                    tiles: view.drawn.tiles,
                    triangles: view.drawn.triangles,
                    draw_calls: 1,
                    ..stats
                };
            } else {
                view.history.start_frame(is_still, nearest.features.has(Feature::History));
                let scene = Scene { world, camera, sights: &sights, specks: &specks, has_changed };
                self.draw(encoder, view, &scene, &mut stats);
            }
            stats.settled &= view.history.is_complete();
            view.drawn = stats;
        }
        view.timer.finish(&self.device, encoder);
        Ok(Stats { gpu_bytes: self.gpu_bytes(view), ..stats })
    }

    /// As [`prepare`](Self::prepare), but only compiles and generates tiles. Call it each frame
    /// behind a loading screen, until [`Stats::settled`].
    pub fn preload(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        world: &World,
        view: &View,
        camera: &Camera,
    ) -> Result<Stats, GpuError> {
        let (stats, ..) = self.advance(encoder, world, view, camera)?;
        Ok(Stats { gpu_bytes: self.gpu_bytes(view), ..stats })
    }

    /// Covers the pass's viewport with the view's last prepared picture, and its depth if the
    /// target has one. Draw your own objects afterwards. Before any picture it does nothing.
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>, view: &View) {
        if let Some((group, _)) = &view.presented {
            view.presenter.draw_with(pass, group);
            pass.draw(0..3, 0..1);
        }
    }

    /// The tiles that the last frame generated.
    pub fn new_tiles(&self) -> impl Iterator<Item = Tile> {
        self.tiling.jobs.iter().map(|job| Tile(job.tile))
    }

    fn check(
        &self,
        world: &World,
        View { options, target, .. }: &View,
        camera: &Camera,
    ) -> Result<(), GpuError> {
        let widest = self.device.limits().max_texture_dimension_2d;
        let refusal = if world.get(camera.body).is_none() {
            "the camera's body is not of this world"
        } else if !camera.is_usable()
            || options.detail_for.is_some_and(|frozen| !frozen.is_usable())
        {
            "a camera needs finite numbers, a sun, a unit orientation and a field of view below 180 degrees"
        } else if camera.size.max_element() > widest {
            &format!("a picture can be at most {widest} pixels wide and high on this device")
        } else if !(options.error > 0.0 && options.error.is_finite()) {
            "the allowed error must be more than 0 pixels"
        } else if !(options.resolution > 0.0 && options.resolution <= 1.0) {
            "the resolution must be more than 0, and at most 1"
        } else if options.hdr && !target.is_float() {
            "HDR needs a target of floats"
        } else {
            return Ok(());
        };
        Err(GpuError::Request(refusal.to_owned()))
    }

    /// Gives the sights that can be drawn, which are none unless the nearest can.
    fn advance(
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
            // The Milky Way joins the stars when its texture is there. No picture waits for that.
            let lacks_galaxy =
                sight.features.has(Feature::Stars) && !self.take_art("vapour", VAPOUR.get());
            stats.compiling |= !is_compiled || lacks_galaxy;
            if is_compiled
                && self.tiling.forest.can_draw(sight.eye.tree)
                && (index == 0 || !ready.is_empty())
            {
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
    fn can_draw_houses(&mut self, features: Features) -> Result<bool, GpuError> {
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

    fn draw(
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
        if view.targets.take_if(|targets| targets.size != camera.size).is_some() {
            view.history.forget();
        }
        let can_cast = !view.casters.is_empty()
            && camera.body == whole.body
            && self.pipelines.request(Stage::HouseShadow, Features::default()) == Ok(true);
        let casters = if can_cast { &view.casters[..] } else { &[] };
        let targets = view.targets.get_or_insert_with(|| Targets::new(&self.device, camera.size));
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

    fn gpu_bytes(&self, view: &View) -> u64 {
        self.tiling.generator.bytes()
            + self.art_bytes.values().sum::<u64>()
            + view.kept.bytes()
            + view
                .houses
                .lock()
                .ok()
                .and_then(|houses| houses.batch.as_ref().map(Batch::bytes))
                .unwrap_or(0)
            + view.targets.as_ref().map_or(0, Targets::bytes)
    }
}

/// What one frame shows.
struct Scene<'s> {
    world: &'s World,
    camera: &'s Camera,
    sights: &'s [Sight],
    specks: &'s [Speck],
    has_changed: bool,
}
