//! A planet in a bare winit window. The lines marked `terrane` are all that it takes.

use std::error::Error;
use std::sync::Arc;
use std::time::Instant;

use terrane::glam::UVec2;
use terrane::{Quality, Renderer, Settings, Vantage, View, World, wgpu};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Host {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    world: World,
    renderer: Renderer,
    view: View,
    started: Instant,
}

impl Host {
    fn new(events: &ActiveEventLoop) -> Result<Self> {
        let window = Arc::new(
            events.create_window(Window::default_attributes().with_title("terrane in winit"))?,
        );
        let display = Box::new(events.owned_display_handle());
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(display),
        );
        let surface = instance.create_surface(window.clone())?;
        let adapter = pollster::block_on(wgpu::util::initialize_adapter_from_env_or_default(
            &instance,
            Some(&surface),
        ))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        let config =
            surface.get_default_config(&adapter, 0, 0).ok_or("the adapter cannot draw here")?;

        // terrane: a world, a renderer and a view.
        let world = World::built_in();
        let renderer = Renderer::new(&device, &queue, Settings::for_adapter(&adapter.get_info()))?;
        let mut view = renderer.view(config.format)?;
        view.options.quality = Quality::for_adapter(&adapter.get_info());
        Ok(Self {
            window,
            surface,
            config,
            device,
            queue,
            world,
            renderer,
            view,
            started: Instant::now(),
        })
    }

    fn draw(&mut self) -> Result<()> {
        let size = UVec2::from_array(self.window.inner_size().into());
        if size.min_element() == 0 {
            return Ok(());
        } else if size != UVec2::new(self.config.width, self.config.height) {
            (self.config.width, self.config.height) = size.into();
            self.surface.configure(&self.device, &self.config);
        }
        self.window.request_redraw();
        let (wgpu::CurrentSurfaceTexture::Success(frame)
        | wgpu::CurrentSurfaceTexture::Suboptimal(frame)) = self.surface.get_current_texture()
        else {
            self.config.width = 0;
            return Ok(());
        };
        let mut encoder = self.device.create_command_encoder(&Default::default());

        // terrane: choose a camera, and prepare the frame.
        let vantage = Vantage {
            lon: Some(-3.0 * self.started.elapsed().as_secs_f64()),
            ..Vantage::default()
        };
        let mut camera = self.world.body("earthlike")?.camera(vantage, size);
        camera.time = self.started.elapsed().as_secs_f64();
        self.renderer.prepare(&mut encoder, &self.world, &mut self.view, &camera)?;

        let view = frame.texture.create_view(&Default::default());
        let colour = wgpu::RenderPassColorAttachment {
            view: &view,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(colour)],
            ..Default::default()
        });
        // terrane: draw it. The host's own objects would follow.
        self.renderer.render(&mut pass, &self.view);
        drop(pass);
        self.queue.submit([encoder.finish()]);
        self.queue.present(frame);
        Ok(())
    }
}

struct App(Option<Host>);

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.0.get_or_insert_with(|| Host::new(events).expect("cannot start"));
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (event, &mut self.0) {
            (WindowEvent::CloseRequested, _) => events.exit(),
            (WindowEvent::RedrawRequested, Some(host)) => host.draw().expect("cannot draw"),
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.0 = None;
    }
}

fn main() -> Result<()> {
    Ok(EventLoop::new()?.run_app(&mut App(None))?)
}
