//! The window, its surface, and the drawing of one frame.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result};
use terrane::glam::UVec2;
use terrane::{Quality, Renderer, Settings, Stats, View, wgpu};
use wgpu::CurrentSurfaceTexture;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;

use super::controls::Keys;
use super::overlay::Overlay;
use super::scene::Scene;
use crate::cli::PictureArguments;
use crate::governor::Governor;
use crate::gpu::Gpu;
use crate::ui::{self, Painter};

/// Seconds. A longer frame moves the camera only this far.
const LONGEST_STEP: f64 = 0.25;

pub struct Window {
    window: Arc<winit::window::Window>,
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    /// Its size is zero until it has been applied.
    config: wgpu::SurfaceConfiguration,
    retried_size: Option<[u32; 2]>,
    pub gpu: Gpu,
    renderer: Renderer,
    view: View,
    egui: egui_winit::State,
    painter: Painter,
    keys: Keys,
    /// When the last frame began, if the next follows it at once.
    last_frame: Option<Instant>,
    governor: Governor,
}

impl Window {
    pub fn open(
        events: &ActiveEventLoop,
        picture: &PictureArguments,
        scene: &mut Scene,
    ) -> Result<Self> {
        let size = winit::dpi::LogicalSize::new(picture.size.x, picture.size.y);
        let attributes =
            winit::window::Window::default_attributes().with_title("terrane").with_inner_size(size);
        let window = Arc::new(events.create_window(attributes).context("cannot open a window")?);
        let instance = crate::gpu::instance();
        let surface = instance.create_surface(window.clone()).context(crate::gpu::NO_ADAPTER)?;
        let gpu = Gpu::new(&instance, Some(&surface))?;
        let mut config = surface
            .get_default_config(&gpu.adapter, 0, 0)
            .context("the adapter cannot draw to this window")?;
        config.present_mode = wgpu::PresentMode::AutoVsync;
        // egui blends in sRGB, so it wants a format that does no conversion.
        config.format = egui_wgpu::preferred_framebuffer_format(
            &surface.get_capabilities(&gpu.adapter).formats,
        )?;

        let adapter = gpu.adapter.get_info();
        let renderer = Renderer::new(&gpu.device, &gpu.queue, Settings::for_adapter(&adapter))?;
        let view = renderer.view(config.format)?;
        scene.options.quality = picture.quality.unwrap_or(Quality::for_adapter(&adapter));
        let egui = egui_winit::State::new(
            ui::context(),
            egui::ViewportId::ROOT,
            &window,
            None,
            None,
            None,
        );
        let painter = Painter::new(&gpu, config.format);
        window.request_redraw();
        let keys = Keys::default();
        let refresh =
            window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        let refresh = refresh.filter(|&rate| rate > 0).map(|rate| f64::from(rate) / 1000.0);
        Ok(Self {
            window,
            instance,
            surface,
            config,
            retried_size: None,
            gpu,
            renderer,
            view,
            egui,
            painter,
            keys,
            last_frame: None,
            governor: Governor::new(&adapter, refresh),
        })
    }

    pub fn take(&mut self, event: &WindowEvent) {
        let is_typing = self.egui.egui_ctx().egui_wants_keyboard_input();
        self.keys.take(event, is_typing);
        if *event != WindowEvent::RedrawRequested
            && self.egui.on_window_event(&self.window, event).repaint
        {
            self.window.request_redraw();
        }
    }

    pub fn wake(&self) {
        self.window.request_redraw();
    }

    /// Returns when the panels next want a frame, if they do.
    pub fn draw(&mut self, scene: &mut Scene, overlay: &mut Overlay) -> Result<Option<Instant>> {
        let elapsed = self.last_frame.take().map(|last| last.elapsed().as_secs_f64());
        let started = Instant::now();
        let Some(target) = self.next_target()? else { return Ok(None) };
        elapsed.into_iter().for_each(|seconds| overlay.readout.note_frame(seconds));
        let size = UVec2::new(target.texture.width(), target.texture.height());

        scene.take_news();
        let mut is_moving = false;
        let mut output =
            self.egui.egui_ctx().clone().run_ui(self.egui.take_egui_input(&self.window), |ui| {
                is_moving |= !overlay.has_dialog()
                    && scene.step(
                        ui,
                        &mut self.keys,
                        size,
                        elapsed.unwrap_or(1.0 / 60.0).min(LONGEST_STEP),
                    );
                overlay.show(ui, scene);
            });
        self.egui.handle_platform_output(&self.window, std::mem::take(&mut output.platform_output));
        let delay = output
            .viewport_output
            .values()
            .map(|viewport| viewport.repaint_delay)
            .min()
            .unwrap_or(std::time::Duration::MAX);
        self.window.set_title(&overlay.title(scene));

        let mut encoder = self.gpu.encoder();
        // Clouds and waves stand still while the window is behind another, and nothing need be drawn.
        let is_animated =
            self.window.has_focus() && !scene.is_paused && scene.options.quality != Quality::Low;
        scene.time += elapsed.filter(|_| is_animated).unwrap_or(0.0);
        is_moving |= is_animated;
        // A picture that will stand is drawn in full.
        let is_hurried =
            is_moving || (self.view.options.resolution < 1.0 && !overlay.readout.stats.settled);
        elapsed
            .filter(|_| is_moving && !overlay.readout.stats.compiling)
            .into_iter()
            .for_each(|seconds| self.governor.note(seconds));
        self.view.options = scene.options;
        self.view.options.resolution =
            if is_hurried && !overlay.wants_screenshot { self.governor.resolution() } else { 1.0 };
        let camera = scene.camera(if scene.is_withheld { UVec2::ZERO } else { size });
        overlay.readout.stats =
            match self.renderer.prepare(&mut encoder, &scene.world, &mut self.view, &camera) {
                Ok(stats) => stats,
                Err(error) => scene.fall_back(error.into()).map(|()| Stats::default())?,
            };
        if overlay.readout.stats.tiles > 0 && !overlay.readout.stats.compiling {
            scene.was_drawn();
        }
        let beneath = |pass: &mut wgpu::RenderPass<'_>| self.renderer.render(pass, &self.view);
        self.painter.paint(encoder, &target.texture, (self.egui.egui_ctx(), output), beneath);
        self.window.pre_present_notify();
        self.gpu.queue.present(target);
        if std::mem::take(&mut overlay.wants_screenshot) {
            let saved = super::screenshot::save(&self.gpu, size, self.config.format, beneath);
            overlay.tell(saved.map_or_else(
                |error| format!("{error:#}"),
                |path| format!("Saved {}", path.display()),
            ));
            self.window.request_redraw();
        }
        if is_moving || is_hurried || !(overlay.readout.stats.settled || scene.is_withheld) {
            self.last_frame = Some(started);
            self.window.request_redraw();
        }
        Ok(started.checked_add(delay))
    }

    /// Nothing, if there is nothing to draw into just now.
    fn next_target(&mut self) -> Result<Option<wgpu::SurfaceTexture>> {
        let widest = self.gpu.device.limits().max_texture_dimension_2d;
        let size = self.window.inner_size();
        let size = [size.width.min(widest), size.height.min(widest)];
        if size.contains(&0) {
            return Ok(None);
        } else if size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            self.surface.configure(&self.gpu.device, &self.config);
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(target) => return Ok(Some(target)),
            CurrentSurfaceTexture::Suboptimal(target) => {
                // Some surfaces stay so however they are configured, so it is tried once a size.
                if self.retried_size.replace(size) != Some(size) {
                    self.config.width = 0;
                }
                return Ok(Some(target));
            }
            // An event will come when the window shows again.
            CurrentSurfaceTexture::Occluded => return Ok(None),
            CurrentSurfaceTexture::Validation => {
                anyhow::bail!("the window's surface cannot be drawn to")
            }
            CurrentSurfaceTexture::Lost => {
                self.surface = self.instance.create_surface(self.window.clone())?
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Outdated => {}
        }
        self.config.width = 0;
        self.window.request_redraw();
        Ok(None)
    }
}
