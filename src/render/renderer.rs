//! The renderer: one tile pool and one budget for any number of views.

use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use super::frame::Frame;
use super::pipeline::cleared_pass;
use super::screen::{ScreenPasses, Targets, cover};
use super::terrain::TerrainPass;
use super::{Settings, Target, View, ViewOptions};
use crate::lod::{Eye, Forest, TreeKey};
use crate::tiles::{Atlas, Generator, GpuError, bindings};
use crate::world::{Camera, World};

/// Draws worlds on a host's device.
///
/// Each frame, call [`prepare`](Self::prepare) for each view, then [`render`](Self::render) in a
/// pass of your own, and submit. Neither submits, nor waits for the GPU or a shader compiler.
pub struct Renderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    tiles_per_frame: u32,
    forest: Forest,
    generator: Generator,
    terrain: TerrainPass,
    screen: ScreenPasses,
    watchers: Vec<Watcher>,
}

/// What the renderer remembers of a view.
struct Watcher {
    token: Weak<()>,
    eye: Eye,
    /// The tree that it has asked for, which is the eye's once its shader has compiled.
    wanted: TreeKey,
    /// Whether it has been prepared since the trees last moved on. A view that comes round again
    /// marks the start of a frame.
    has_had_frame: bool,
}

/// What one call of [`Renderer::prepare`] did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Whether the body's shader is still compiling. Until it is done, the view shows the body as
    /// it last did: an earlier load of it, another debug view, or nothing.
    pub compiling: bool,
    /// Whether further frames would look the same, with the same camera and world.
    pub settled: bool,
    /// Tiles drawn.
    pub tiles: usize,
    /// Triangles drawn, skirts included.
    pub triangles: u64,
    /// With the one of [`Renderer::render`].
    pub draw_calls: u32,
    /// Tiles generated.
    pub generated: usize,
    /// Tiles in use by any view, parents included.
    pub resident: usize,
    /// Held by the renderer and this view.
    pub gpu_bytes: u64,
    /// The CPU time spent choosing splits and merges.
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
            ("storage buffers a stage", limits.max_storage_buffers_per_shader_stage.into(), 3),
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
        let (atlas, screen) = (Atlas::new(device, settings.tile_bytes), ScreenPasses::new(device)?);
        Ok(Self {
            device: device.clone(),
            queue: queue.clone(),
            tiles_per_frame: settings.tiles_per_frame.max(1),
            forest: Forest::new(atlas.capacity()),
            generator: Generator::new(device, queue, &atlas),
            terrain: TerrainPass::new(device, &screen.frame_layout, &atlas)?,
            screen,
            watchers: Vec::new(),
        })
    }

    /// A view that will be rendered into passes like `target`.
    pub fn view(&self, target: impl Into<Target>) -> Result<View, GpuError> {
        let target = target.into();
        let presenter =
            bindings::checked(&self.device, || self.screen.presenter(&self.device, target))
                .map_err(|why| GpuError::Request(format!("cannot draw into {target:?}: {why}")))?;
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let frame = bindings::buffer(&self.device, "frame", size_of::<Frame>(), usage);
        let frame_group = bindings::group(
            &self.device,
            "frame",
            &self.screen.frame_layout,
            &[frame.as_entire_binding()],
        );
        Ok(View {
            options: ViewOptions::default(),
            target,
            presenter,
            frame,
            frame_group,
            targets: None,
            token: Arc::default(),
        })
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
            view.targets = None;
            return Ok(Stats::default());
        }
        let mut eye = self.eye(world, &view.options, camera)?;
        let mut stats = self.advance(encoder, view, &mut eye)?;
        view.targets.take_if(|targets| targets.size != camera.size);
        let targets =
            view.targets.get_or_insert_with(|| self.screen.targets(&self.device, camera.size));
        self.queue.write_buffer(
            &view.frame,
            0,
            bytemuck::bytes_of(&Frame::new(&eye, view.options.debug, view.target.depth)),
        );

        let pieces = self.forest.select(&eye);
        stats.tiles = pieces.len();
        let mut pass = cleared_pass(
            encoder,
            "terrain",
            &[&targets.ground.colour],
            Some(&targets.ground.depth),
        );
        pass.set_bind_group(0, &view.frame_group, &[]);
        let drawn =
            self.terrain.draw(&self.device, &mut pass, pieces, &eye, view.options.debug.is_some());
        drop(pass);
        if self.forest.can_draw(eye.tree) {
            self.screen.compose(encoder, &view.frame_group, targets, &eye);
        }
        Ok(Stats {
            triangles: drawn.triangles,
            draw_calls: drawn.draw_calls + 2,
            gpu_bytes: self.gpu_bytes(view),
            ..stats
        })
    }

    /// As [`prepare`](Self::prepare), but only generates tiles. Call it each frame behind a loading
    /// screen, until [`Stats::settled`].
    pub fn preload(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        world: &World,
        view: &View,
        camera: &Camera,
    ) -> Result<Stats, GpuError> {
        let mut eye = self.eye(world, &view.options, camera)?;
        self.advance(encoder, view, &mut eye)
    }

    /// Covers the pass's viewport with the view's last prepared picture, and its depth if the
    /// target has one. Draw your own objects afterwards. Before any `prepare` it does nothing.
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>, view: &View) {
        if let Some(targets) = &view.targets {
            cover(pass, &view.presenter, &view.frame_group, &targets.composed);
        }
    }

    fn eye(&self, world: &World, options: &ViewOptions, camera: &Camera) -> Result<Eye, GpuError> {
        let refuse = |why: &str| GpuError::Request(why.to_owned());
        let body = world
            .get(camera.body)
            .ok_or_else(|| refuse("the camera's body is not of this world"))?;
        let widest = self.device.limits().max_texture_dimension_2d;
        if !camera.is_usable() {
            return Err(refuse(
                "a camera needs finite numbers, a unit orientation and a field of view below 180 degrees",
            ));
        } else if camera.size.max_element() > widest {
            return Err(refuse(&format!(
                "a picture can be at most {widest} pixels wide and high on this device"
            )));
        } else if !(options.error > 0.0 && options.error.is_finite()) {
            return Err(refuse("the allowed error must be more than 0 pixels"));
        }
        Ok(Eye {
            tree: TreeKey { surface: body.surface.id(), paint: options.paint(body) },
            surface: body.surface.clone(),
            camera: *camera,
            error: options.error,
            sharpness: options.quality.sharpness(),
            sea: options.sea_level(body),
            culling: options.culling,
            mesh_error: options.mesh_error,
        })
    }

    /// Notes a view's needs and, once a frame, moves the trees on for all views. While `eye`'s
    /// shader compiles, `eye` is turned back to the tree that the view last showed.
    fn advance(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        view: &View,
        eye: &mut Eye,
    ) -> Result<Stats, GpuError> {
        let token = Arc::downgrade(&view.token);
        let before = self.watchers.iter().find(|watcher| watcher.token.ptr_eq(&token));
        let (wanted, compiling) = (eye.tree, !self.generator.request(eye.tree, &eye.surface)?);
        let earlier = before
            .map(|watcher| &watcher.eye)
            .filter(|earlier| earlier.surface.is_version_of(&eye.surface));
        if let Some(earlier) =
            earlier.filter(|earlier| compiling && self.forest.can_draw(earlier.tree))
        {
            (eye.tree, eye.surface) = (earlier.tree, earlier.surface.clone());
        }
        let starts_frame = before.is_none_or(|watcher| watcher.has_had_frame);
        let is_judged =
            starts_frame || before.is_some_and(|watcher| watcher.eye.wants_the_same_as(eye));
        self.watchers
            .retain(|watcher| watcher.token.strong_count() > 0 && !watcher.token.ptr_eq(&token));
        self.watchers.push(Watcher { token, eye: eye.clone(), wanted, has_had_frame: true });
        let mut stats = Stats { compiling, ..Stats::default() };

        if starts_frame {
            self.watchers.iter_mut().rev().skip(1).for_each(|other| other.has_had_frame = false);
            self.generator.retain(|tree| {
                self.watchers
                    .iter()
                    .any(|watcher| [watcher.eye.tree, watcher.wanted].contains(&tree))
            });
            self.generator.collect(|ticket, measurement| self.forest.report(ticket, measurement));
            let eyes = self.watchers.iter().map(|watcher| &watcher.eye);
            let ready: Vec<&Eye> = eyes
                .filter(|eye| self.generator.request(eye.tree, &eye.surface) == Ok(true))
                .collect();
            let started = Instant::now();
            let jobs = self.forest.update(&ready, self.tiles_per_frame);
            (stats.selection_time, stats.generated) = (started.elapsed(), jobs.len());
            self.generator.record(encoder, &jobs, |tree| self.forest.surface(tree))?;
        }
        let settled =
            is_judged && !compiling && self.forest.can_draw(eye.tree) && self.forest.is_settled();
        Ok(Stats {
            settled,
            resident: self.forest.tile_count(),
            gpu_bytes: self.gpu_bytes(view),
            ..stats
        })
    }

    fn gpu_bytes(&self, view: &View) -> u64 {
        self.generator.bytes() + view.targets.as_ref().map_or(0, Targets::bytes)
    }
}
