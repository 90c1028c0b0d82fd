//! The renderer: one tile pool and one budget for any number of views.

mod drawing;
mod readiness;

use rustc_hash::FxHashMap;
use wgpu::TextureFormat;

use super::houses::Batch;
use super::pipelines::Pipelines;
use super::resources::{self, Resources};
use super::stages::{Feature, Features, Recipe};
use super::targets::Targets;
use super::terrain::TileMeshes;
use super::tiling::Tiling;
use super::{Settings, Stats, Target, View};
use crate::tiles::{Atlas, GpuError, Tile, bindings};
use crate::world::{Camera, World};
use drawing::Scene;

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

impl Renderer {
    /// The device needs wgpu's default limits and no features.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        settings: Settings,
    ) -> Result<Self, GpuError> {
        if device.adapter_info().backend == wgpu::Backend::Gl {
            let lack = "wgpu's OpenGL back end cannot read depth textures; use Vulkan, Metal or DirectX 12";
            return Err(GpuError::Unsupported(lack.into()));
        }
        let limits = device.limits();
        let needs = [
            ("storage buffers a stage", limits.max_storage_buffers_per_shader_stage.into(), 4),
            ("storage textures a stage", limits.max_storage_textures_per_shader_stage.into(), 4),
            ("bytes in a uniform binding", limits.max_uniform_buffer_binding_size, 65536),
        ];
        if let Some((what, has, needed)) = needs.into_iter().find(|(_, has, needed)| has < needed) {
            return Err(GpuError::Unsupported(format!(
                "it allows {has} {what}, and {needed} are needed"
            )));
        }
        bindings::checked(device, GpuError::Unsupported, || Self::build(device, queue, settings))?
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
                view.allocate(&self.device, nearest)?;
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
