//! Draws what egui has laid out.

use terrane::wgpu;

use crate::gpu::{Gpu, cleared_pass};

pub struct Painter {
    gpu: Gpu,
    painter: egui_wgpu::Renderer,
}

impl Painter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let painter =
            egui_wgpu::Renderer::new(&gpu.device, format, egui_wgpu::RendererOptions::default());
        Self { gpu: gpu.clone(), painter }
    }

    /// Draws `beneath` and then `output` into `target`, and submits.
    pub fn paint(
        &mut self,
        mut encoder: wgpu::CommandEncoder,
        target: &wgpu::Texture,
        (context, mut output): (&egui::Context, egui::FullOutput),
        beneath: impl FnOnce(&mut wgpu::RenderPass<'_>),
    ) {
        let Gpu { device, queue, .. } = &self.gpu;
        let shapes = context.tessellate(output.shapes, output.pixels_per_point);
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: [target.width(), target.height()],
            pixels_per_point: output.pixels_per_point,
        };
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| self.painter.update_texture(device, queue, id, delta));
        }
        let uploads = self.painter.update_buffers(device, queue, &mut encoder, &shapes, &screen);

        let mut pass = cleared_pass(&mut encoder, "overlay", target);
        beneath(&mut pass);
        self.painter.render(&mut pass, &shapes, &screen);
        drop(pass);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        output.textures_delta.free.drain().for_each(|id| self.painter.free_texture(&id));
    }
}
