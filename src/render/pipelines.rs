//! Compiles each variant of each stage when it is first wanted, off the frame's thread.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::resources::{Resource, Resources, Uniform};
use super::stages::{Feature, Features, Recipe, Stage};
use super::{air, clouds, develop, frame, houses, plants, shadows};
use crate::tiles::{GpuError, bindings, shader};

macro_rules! sources {
    ($($name:literal),*) => { [$(include_str!(concat!("../../shaders/draw/", $name, ".wgsl"))),*] };
}

/// All the drawing stages are one module.
pub(super) fn source() -> String {
    let uniforms = [
        frame::Frame::declaration,
        frame::Host::declaration,
        frame::Lens::declaration,
        frame::Sea::declaration,
        frame::Rings::declaration,
        air::Air::declaration,
        air::Aerial::declaration,
        clouds::Clouds::declaration,
        shadows::Cascades::declaration,
        plants::Flora::declaration,
        houses::Culling::declaration,
        develop::Develop::declaration,
    ];
    let files = sources!(
        "resources",
        "frame",
        "air",
        "air_tables",
        "weather",
        "clouds",
        "rings",
        "shadows",
        "materials",
        "terrain",
        "instances",
        "plants",
        "houses",
        "house_finishes",
        "house_light",
        "sea",
        "light",
        "develop",
        "present",
        "host"
    );
    let uniforms: String =
        (100..).zip(uniforms).map(|(binding, declare)| declare(binding)).collect();
    [&uniforms, shader::PATCH, &files.join("\n")].join("\n")
}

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

type Later = Arc<OnceLock<Result<Pipeline, GpuError>>>;

pub(super) struct Pipelines {
    compiler: Arc<Compiler>,
    variants: FxHashMap<(Stage, Features), Later>,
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
        Ok(Self { compiler: Arc::new(compiler), variants: FxHashMap::default() })
    }

    /// Starts to compile a variant if need be. Returns whether it is ready.
    pub fn request(&mut self, stage: Stage, features: Features) -> Result<bool, GpuError> {
        let features = stage.relevant(features);
        let later = self.variants.entry((stage, features)).or_insert_with(|| {
            let (later, compiler) = (Later::default(), self.compiler.clone());
            let result = later.clone();
            std::thread::spawn(move || {
                _ = result
                    .set(compiler.compile(&stage.recipe(), features).map_err(GpuError::Shader))
            });
            later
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
    pub fn compile(&self, recipe: &Recipe, features: Features) -> Result<Pipeline, String> {
        self.compiler.compile(recipe, features)
    }
}

impl Compiler {
    fn compile(&self, recipe: &Recipe, features: Features) -> Result<Pipeline, String> {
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
        bindings::checked(&self.device, || {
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

#[cfg(test)]
mod tests {
    use super::*;

    fn check<U: Uniform>(module: &naga::Module) {
        let (_, global) = module
            .global_variables
            .iter()
            .find(|(_, global)| global.name.as_deref() == Some(U::NAME))
            .unwrap();
        let naga::TypeInner::Struct { members, span } = &module.types[global.ty].inner else {
            panic!("not a struct")
        };
        assert!(
            members
                .iter()
                .map(|member| member.offset as usize)
                .eq(U::FIELDS.iter().map(|field| field.2)),
            "{}",
            U::NAME
        );
        assert_eq!(*span as usize, size_of::<U>(), "{}", U::NAME);
    }

    #[test]
    fn the_uniforms_are_laid_out_alike_in_both_languages() {
        let (module, _) = shader::validate(&source()).unwrap_or_else(|error| panic!("{error}"));
        let checks = [
            check::<frame::Frame>,
            check::<frame::Host>,
            check::<frame::Lens>,
            check::<frame::Sea>,
            check::<frame::Rings>,
            check::<air::Air>,
            check::<air::Aerial>,
            check::<clouds::Clouds>,
            check::<shadows::Cascades>,
            check::<plants::Flora>,
            check::<houses::Culling>,
            check::<develop::Develop>,
        ];
        checks.iter().for_each(|check| check(&module));
    }
}
