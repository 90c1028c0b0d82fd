//! Compiles each variant of each stage when it is first wanted, off the frame's thread.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::resources::{Resource, Resources};
use super::source::source;
use super::stages::{Feature, Features, Recipe, Stage};
use crate::tiles::{GpuError, Later, Workers, bindings, shader};

enum Compiled {
    Compute(wgpu::ComputePipeline),
    Render(wgpu::RenderPipeline),
}

pub(super) struct Pipeline {
    compiled: Compiled,
    layout: wgpu::BindGroupLayout,
    /// The name of each binding that it uses.
    names: BTreeMap<u32, String>,
}

/// Binds the resource of each binding's name.
pub(super) fn group(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    names: &BTreeMap<u32, String>,
    resources: &Resources,
) -> wgpu::BindGroup {
    let entries = names.iter().map(|(&binding, name)| {
        let resource =
            match resources.get(name.as_str()).unwrap_or_else(|| panic!("`{name}` is not bound")) {
                Resource::Buffer(buffer) => buffer.as_entire_binding(),
                &Resource::Part(ref buffer, offset, size) => {
                    wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer, offset, size })
                }
                Resource::Texture(view) => wgpu::BindingResource::TextureView(view),
                Resource::Sampler(sampler) => wgpu::BindingResource::Sampler(sampler),
            };
        wgpu::BindGroupEntry { binding, resource }
    });
    let entries: Vec<_> = entries.collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some("drawing"),
        layout,
        entries: &entries,
    })
}

impl Pipeline {
    pub fn group(&self, device: &wgpu::Device, resources: &Resources) -> wgpu::BindGroup {
        group(device, &self.layout, &self.names, resources)
    }

    pub fn draw_with(&self, pass: &mut wgpu::RenderPass<'_>, group: &wgpu::BindGroup) {
        if let Compiled::Render(pipeline) = &self.compiled {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, group, &[]);
        }
    }

    pub fn compute_with(&self, pass: &mut wgpu::ComputePass<'_>, group: &wgpu::BindGroup) {
        if let Compiled::Compute(pipeline) = &self.compiled {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, group, &[]);
        }
    }
}

struct Compiler {
    device: wgpu::Device,
    module: wgpu::ShaderModule,
    /// By entry point: its stage, and the bindings that it uses.
    entry_points: FxHashMap<String, (naga::ShaderStage, BTreeMap<u32, String>)>,
}

pub(super) struct Pipelines {
    compiler: Arc<Compiler>,
    variants: FxHashMap<(Stage, Features), Later<Pipeline>>,
    workers: Workers,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device) -> Result<Self, GpuError> {
        let (module, info) = shader::validate(&source())?;
        let entry_points = module.entry_points.iter().enumerate().map(|(index, entry)| {
            let used = module
                .global_variables
                .iter()
                .filter(|&(handle, _)| !info.get_entry_point(index)[handle].is_empty());
            let names = used
                .filter_map(|(_, global)| Some((global.binding?.binding, global.name.clone()?)));
            (entry.name.clone(), (entry.stage, names.collect()))
        });
        let entry_points = entry_points.collect();
        let compiler = Compiler {
            device: device.clone(),
            module: shader::module(device, "drawing", module),
            entry_points,
        };
        Ok(Self {
            compiler: Arc::new(compiler),
            variants: FxHashMap::default(),
            workers: Workers::default(),
        })
    }

    /// Starts to compile a variant if need be. Returns whether it is ready.
    pub fn request(&mut self, stage: Stage, features: Features) -> Result<bool, GpuError> {
        let features = stage.relevant(features);
        let later = self.variants.entry((stage, features)).or_insert_with(|| {
            let compiler = self.compiler.clone();
            self.workers.start(move || compiler.compile(&stage.recipe(), features))
        });
        later.get().map_or(Ok(false), |result| result.as_ref().map(|_| true).map_err(Clone::clone))
    }

    pub fn get(&self, stage: Stage, features: Features) -> &Pipeline {
        let later = self.variants.get(&(stage, stage.relevant(features)));
        later
            .and_then(|later| later.get()?.as_ref().ok())
            .expect("a frame is drawn only when its stages are ready")
    }

    /// Compiles on this thread.
    pub fn compile(&self, recipe: &Recipe, features: Features) -> Result<Pipeline, GpuError> {
        self.compiler.compile(recipe, features)
    }
}

impl Compiler {
    fn compile(&self, recipe: &Recipe, features: Features) -> Result<Pipeline, GpuError> {
        let names = Feature::ALL.map(Feature::name);
        let constants: Vec<_> = names
            .iter()
            .zip(Feature::ALL)
            .map(|(name, feature)| (name.as_str(), f64::from(features.has(feature))))
            .collect();
        let options =
            wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let entries = recipe.entry_points.iter().map(|&name| &self.entry_points[name]);
        let names = entries.clone().flat_map(|(_, names)| names.clone()).collect();
        let is_compute = entries.clone().any(|(stage, _)| *stage == naga::ShaderStage::Compute);
        bindings::checked(&self.device, GpuError::Shader, || {
            if is_compute {
                let pipeline =
                    self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                        label: Some(recipe.entry_points[0]),
                        layout: None,
                        module: &self.module,
                        entry_point: Some(recipe.entry_points[0]),
                        compilation_options: options,
                        cache: None,
                    });
                return Pipeline {
                    layout: pipeline.get_bind_group_layout(0),
                    compiled: Compiled::Compute(pipeline),
                    names,
                };
            }
            let pipeline = self.render_pipeline(recipe, options);
            Pipeline {
                layout: pipeline.get_bind_group_layout(0),
                compiled: Compiled::Render(pipeline),
                names,
            }
        })
    }

    fn render_pipeline(
        &self,
        recipe: &Recipe,
        options: wgpu::PipelineCompilationOptions<'_>,
    ) -> wgpu::RenderPipeline {
        let targets: Vec<_> = recipe.colours.iter().cloned().map(Some).collect();
        let buffers: Vec<_> = recipe.buffers.iter().cloned().map(Some).collect();
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: recipe.entry_points.last().copied(),
            layout: None,
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: Some(recipe.entry_points[0]),
                compilation_options: options.clone(),
                buffers: &buffers,
            },
            primitive: wgpu::PrimitiveState {
                cull_mode: recipe.culls.then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: recipe.depth.map(|(format, compare)| wgpu::DepthStencilState {
                format,
                depth_write_enabled: Some(true),
                depth_compare: Some(compare),
                stencil: wgpu::StencilState::default(),
                bias: wgpu::DepthBiasState::default(),
            }),
            multisample: wgpu::MultisampleState { count: recipe.samples, ..Default::default() },
            fragment: recipe.entry_points.get(1).map(|&fragment| wgpu::FragmentState {
                module: &self.module,
                entry_point: Some(fragment),
                compilation_options: options,
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
