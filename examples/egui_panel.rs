//! A planet in a panel of an egui app.

use eframe::{egui, egui_wgpu};
use terrane::glam::UVec2;
use terrane::{Camera, GpuError, Quality, Renderer, Settings, Vantage, View, World, wgpu};

/// egui keeps this between frames.
struct Kept {
    renderer: Renderer,
    view: View,
}

/// One frame's paint callback.
struct Planet {
    world: World,
    camera: Camera,
    context: egui::Context,
}

impl egui_wgpu::CallbackTrait for Planet {
    fn prepare(
        &self,
        _: &wgpu::Device,
        _: &wgpu::Queue,
        _: &egui_wgpu::ScreenDescriptor,
        encoder: &mut wgpu::CommandEncoder,
        kept: &mut egui_wgpu::CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        if let Some(Kept { renderer, view }) = kept.get_mut() {
            match renderer.prepare(encoder, &self.world, view, &self.camera) {
                Ok(stats) if !stats.settled => self.context.request_repaint(),
                Ok(_) => {}
                Err(error) => eprintln!("{error}"),
            }
        }
        Vec::new()
    }

    fn paint(
        &self,
        _: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        kept: &egui_wgpu::CallbackResources,
    ) {
        if let Some(Kept { renderer, view }) = kept.get() {
            renderer.render(pass, view);
        }
    }
}

struct App {
    world: World,
    body: usize,
    lon: f64,
    hour: f64,
}

impl App {
    fn new(state: &egui_wgpu::RenderState) -> Result<Self, GpuError> {
        let adapter = state.adapter.get_info();
        let renderer = Renderer::new(&state.device, &state.queue, Settings::for_adapter(&adapter))?;
        let mut view = renderer.view(state.target_format)?;
        view.options.quality = Quality::for_adapter(&adapter);
        state.renderer.write().callback_resources.insert(Kept { renderer, view });
        Ok(Self { world: World::built_in(), body: 0, lon: 30.0, hour: 13.0 })
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        egui::Panel::left("controls").show(ui, |ui| {
            for (index, body) in self.world.bodies().iter().enumerate() {
                ui.selectable_value(&mut self.body, index, body.name());
            }
            ui.add(egui::Slider::new(&mut self.hour, 0.0..=24.0).show_value(false).text("hour"));
        });
        let (area, response) = ui.allocate_exact_size(ui.available_size(), egui::Sense::drag());
        self.lon -= f64::from(response.drag_delta().x) / 4.0;
        let size = (area.size() * ui.pixels_per_point()).round();
        let vantage = Vantage { lon: Some(self.lon), hour: Some(self.hour), ..Vantage::default() };
        let camera = self.world.bodies()[self.body]
            .camera(vantage, UVec2::new(size.x as u32, size.y as u32));
        let planet = Planet { world: self.world.clone(), camera, context: ui.ctx().clone() };
        ui.painter().add(egui_wgpu::Callback::new_paint_callback(area, planet));
    }
}

fn main() -> eframe::Result {
    let start = |context: &eframe::CreationContext<'_>| {
        let state = context.wgpu_render_state.as_ref().ok_or("eframe is not using wgpu")?;
        Ok(Box::new(App::new(state)?) as Box<dyn eframe::App>)
    };
    eframe::run_native("terrane in egui", eframe::NativeOptions::default(), Box::new(start))
}
