//! Records stages into an encoder, binding whatever each needs by name.

use glam::UVec3;

use super::pipelines::Pipelines;
use super::resources::{Resource, Resources, Uniform};
use super::stages::{Features, Stage};
use super::timer::Timer;
use super::uniforms::Uniforms;

pub(super) struct Recorder<'r> {
    pub device: &'r wgpu::Device,
    pub encoder: &'r mut wgpu::CommandEncoder,
    pub pipelines: &'r Pipelines,
    pub timer: &'r mut Timer,
    pub resources: Resources,
    pub uniforms: Uniforms,
    /// Of the body that is being drawn.
    pub features: Features,
    pub draw_calls: u32,
}

/// Whether a pass starts from zeros.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Start {
    Cleared,
    Kept,
}

impl Recorder<'_> {
    pub fn set<U: Uniform>(&mut self, uniform: &U) {
        self.resources.insert(U::NAME, self.uniforms.add(self.device, bytemuck::bytes_of(uniform)));
    }

    pub fn set_texture(&mut self, name: &'static str, view: &wgpu::TextureView) {
        self.resources.insert(name, Resource::Texture(view.clone()));
    }

    pub fn set_buffer(&mut self, name: &'static str, buffer: &wgpu::Buffer) {
        self.resources.insert(name, Resource::Buffer(buffer.clone()));
    }

    /// Counts the time since the last call towards `name`.
    pub fn lap(&mut self, name: &'static str) {
        self.timer.lap(self.encoder, name);
    }

    pub fn compute(&mut self, stage: Stage, groups: UVec3) {
        let pipeline = self.pipelines.get(stage, self.features);
        let descriptor = wgpu::ComputePassDescriptor {
            label: Some(stage.recipe().entry_points[0]),
            timestamp_writes: None,
        };
        let mut pass = self.encoder.begin_compute_pass(&descriptor);
        pipeline.compute_with(&mut pass, &pipeline.group(self.device, &self.resources));
        pass.dispatch_workgroups(groups.x, groups.y, groups.z);
    }

    /// The pass must be dropped before anything else is recorded.
    pub fn begin(
        &mut self,
        label: &str,
        colours: &[&wgpu::TextureView],
        depth: Option<&wgpu::TextureView>,
        start: Start,
    ) -> wgpu::RenderPass<'static> {
        fn operations<V: Default>(start: Start) -> wgpu::Operations<V> {
            let load = if start == Start::Kept {
                wgpu::LoadOp::Load
            } else {
                wgpu::LoadOp::Clear(V::default())
            };
            wgpu::Operations { load, store: wgpu::StoreOp::Store }
        }
        let attach = |&view| {
            Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops: operations(start),
            })
        };
        let descriptor = wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: &colours.iter().map(attach).collect::<Vec<_>>(),
            depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(operations(start)),
                stencil_ops: None,
            }),
            ..Default::default()
        };
        self.encoder.begin_render_pass(&descriptor).forget_lifetime()
    }

    pub fn bind(&self, pass: &mut wgpu::RenderPass<'_>, stage: Stage) {
        let pipeline = self.pipelines.get(stage, self.features);
        pipeline.draw_with(pass, &pipeline.group(self.device, &self.resources));
    }

    /// Runs a stage on every pixel of its targets, or on those within a box: its corner and size.
    pub fn cover(
        &mut self,
        stage: Stage,
        colours: &[&wgpu::TextureView],
        start: Start,
        within: Option<[u32; 4]>,
    ) {
        let mut pass = self.begin(stage.recipe().entry_points[1], colours, None, start);
        self.bind(&mut pass, stage);
        if let Some([x, y, width, height]) = within {
            pass.set_scissor_rect(x, y, width, height);
        }
        pass.draw(0..3, 0..1);
        self.draw_calls += 1;
    }
}
