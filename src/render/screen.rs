//! The passes that cover the whole picture, and the targets that they read.

use glam::UVec2;
use wgpu::{ShaderStages, TextureFormat, TextureUsages};

use super::pipeline::{Recipe, cleared_pass};
use super::{Target, frame};
use crate::lod::Eye;
use crate::tiles::{GpuError, bindings, shader};

pub(super) const LIGHT_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
pub(super) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
const DISTANCE_FORMAT: TextureFormat = TextureFormat::R32Float;

const COMPOSE: &str = include_str!("../../shaders/compose.wgsl");
const PRESENT: &str = include_str!("../../shaders/present.wgsl");

/// A picture, its depth or distance, and the group through which the next pass reads both.
pub(super) struct Layer {
    pub colour: wgpu::TextureView,
    pub depth: wgpu::TextureView,
    pub group: wgpu::BindGroup,
}

/// One view's own targets.
pub(super) struct Targets {
    pub size: UVec2,
    pub ground: Layer,
    pub composed: Layer,
}

impl Targets {
    pub fn bytes(&self) -> u64 {
        [&self.ground, &self.composed]
            .iter()
            .flat_map(|layer| [&layer.colour, &layer.depth])
            .map(bindings::texture_bytes)
            .sum()
    }
}

pub(super) struct ScreenPasses {
    pub frame_layout: wgpu::BindGroupLayout,
    layer_layout: wgpu::BindGroupLayout,
    /// With no sea, and from above and under one.
    compose: [wgpu::RenderPipeline; 3],
    present: wgpu::ShaderModule,
}

impl ScreenPasses {
    pub fn new(device: &wgpu::Device) -> Result<Self, GpuError> {
        let frame_layout =
            bindings::layout(device, "frame", ShaderStages::VERTEX_FRAGMENT, &[bindings::UNIFORM]);
        let layer_layout =
            bindings::layout(device, "layer", ShaderStages::FRAGMENT, &[bindings::UNFILTERED; 2]);
        let module = shader::module(device, "compose", &[frame::SOURCE, COMPOSE].join("\n"))?;
        let compose = ["without_sea", "above_sea", "under_sea"].map(|fragment| {
            let recipe = Recipe {
                module: &module,
                groups: [&frame_layout, &layer_layout],
                entry_points: ["cover", fragment],
                instances: None,
                constants: &[],
                colours: &[LIGHT_FORMAT, DISTANCE_FORMAT],
                depth: None,
                samples: 1,
            };
            recipe.build(device)
        });
        let present = shader::module(device, "present", &[frame::SOURCE, PRESENT].join("\n"))?;
        Ok(Self { frame_layout, layer_layout, compose, present })
    }

    pub fn targets(&self, device: &wgpu::Device, size: UVec2) -> Targets {
        let layer = |label: &str, depth_format: TextureFormat| {
            let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
            let [colour, depth] = [LIGHT_FORMAT, depth_format]
                .map(|format| bindings::texture(device, label, size, format, usage));
            let group = bindings::group(
                device,
                label,
                &self.layer_layout,
                &[&colour, &depth].map(wgpu::BindingResource::TextureView),
            );
            Layer { colour, depth, group }
        };
        Targets {
            size,
            ground: layer("ground", DEPTH_FORMAT),
            composed: layer("composed", DISTANCE_FORMAT),
        }
    }

    pub fn compose(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &wgpu::BindGroup,
        targets: &Targets,
        eye: &Eye,
    ) {
        let mut pass = cleared_pass(
            encoder,
            "compose",
            &[&targets.composed.colour, &targets.composed.depth],
            None,
        );
        let medium = eye.sea.map_or(0, |_| if eye.sea_below().is_some() { 1 } else { 2 });
        cover(&mut pass, &self.compose[medium], frame, &targets.ground);
    }

    /// The pipeline that writes a composed picture into a host's pass.
    pub fn presenter(&self, device: &wgpu::Device, target: Target) -> wgpu::RenderPipeline {
        let is_float = matches!(
            target.format,
            TextureFormat::Rgba16Float | TextureFormat::Rgba32Float | TextureFormat::Rg11b10Ufloat
        );
        Recipe {
            module: &self.present,
            groups: [&self.frame_layout, &self.layer_layout],
            entry_points: [
                "cover",
                if target.depth.is_some() { "present_with_depth" } else { "present" },
            ],
            instances: None,
            constants: &[("TAKES_LINEAR", f64::from(target.format.is_srgb() || is_float))],
            colours: &[target.format],
            depth: target.depth.map(|depth| (depth.format, wgpu::CompareFunction::Always)),
            samples: target.samples,
        }
        .build(device)
    }
}

/// Draws one triangle over the whole of a pass.
pub(super) fn cover(
    pass: &mut wgpu::RenderPass<'_>,
    pipeline: &wgpu::RenderPipeline,
    frame: &wgpu::BindGroup,
    source: &Layer,
) {
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, frame, &[]);
    pass.set_bind_group(1, &source.group, &[]);
    pass.draw(0..3, 0..1);
}
