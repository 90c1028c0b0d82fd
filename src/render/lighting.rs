//! Lends a view's light to a host's own shaders.

use std::collections::{BTreeMap, BTreeSet};

use naga::{ImageClass, ImageDimension, TypeInner};
use wgpu::{BindingType, SamplerBindingType, TextureSampleType, TextureViewDimension};

use super::stages::Feature;
use super::{View, pipelines};
use crate::tiles::{GpuError, bindings, shader};

/// A WGSL snippet and a bind group that give a host's objects the picture's sunlight, shadows, haze,
/// clouds, water and exposure. `examples/landing` uses them.
///
/// Points and normals are in the view's frame: metres from the eye, which looks along -Z. Call these
/// from a fragment shader:
///
/// ```wgsl
/// // The finished colour of a surface. `colour` is linear.
/// fn terrane_shade(point: vec3f, normal: vec3f, colour: vec3f, smoothness: f32, metal: f32) -> vec4f
///
/// // Or, about your own shading: what shines on a point (`to_sun`, `up`, `sun` and `sky`);
/// fn terrane_light_at(point: vec3f, normal: vec3f) -> terrane_Light
/// // its light as that reaches the eye;
/// fn terrane_veiled(light: vec3f, point: vec3f) -> vec3f
/// // and what to write for it.
/// fn terrane_developed(light: vec3f) -> vec3f
/// ```
pub struct Lighting {
    device: wgpu::Device,
    wgsl: String,
    layout: wgpu::BindGroupLayout,
    names: BTreeMap<u32, String>,
}

impl Lighting {
    /// `group` is the index at which the host will bind it. It takes 8 uniform buffers, 8 textures and
    /// 3 samplers of the fragment stage.
    pub fn new(device: &wgpu::Device, group: u32) -> Result<Self, GpuError> {
        let (wgsl, module) = wgsl(group)?;
        let bound = || {
            module.global_variables.iter().filter_map(|(_, global)| {
                Some((global.binding?.binding, global.name.clone()?, global.ty))
            })
        };
        let entry = |(binding, name, ty): (u32, String, _)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::FRAGMENT,
            ty: binding_type(&name, &module.types[ty].inner),
            count: None,
        };
        let entries: Vec<_> = bound().map(entry).collect();
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("terrane's lighting"),
            entries: &entries,
        });
        Ok(Self {
            device: device.clone(),
            wgsl,
            layout,
            names: bound().map(|(binding, name, _)| (binding, name)).collect(),
        })
    }

    /// To put before your own shader. Every name that it declares starts with `terrane_`.
    pub fn wgsl(&self) -> &str {
        &self.wgsl
    }

    /// For your pipeline's layout. It suits every view.
    pub fn layout(&self) -> &wgpu::BindGroupLayout {
        &self.layout
    }

    /// The light of a view's last `prepare`. Nothing, before it has a picture.
    pub fn bind_group(&self, view: &View) -> Option<wgpu::BindGroup> {
        view.presented.as_ref().map(|(_, resources)| {
            pipelines::group(&self.device, &self.layout, &self.names, resources)
        })
    }
}

/// With the module that it was written from.
pub(super) fn wgsl(group: u32) -> Result<(String, naga::Module), GpuError> {
    let module = snippet(group)?;
    let failure = |error: &dyn std::fmt::Display| GpuError::Shader(error.to_string());
    let info = naga::valid::Validator::new(Default::default(), Default::default())
        .validate(&module)
        .map_err(|error| failure(&error))?;
    let wgsl =
        naga::back::wgsl::write_string(&module, &info, naga::back::wgsl::WriterFlags::empty())
            .map_err(|error| failure(&error))?;
    Ok((prefixed(&wgsl), module))
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn with_words_replaced(text: &str, replacement: impl Fn(&str) -> Option<String>) -> String {
    let replace = |piece: &str| {
        let word = piece.trim_end_matches(|character| !is_in_word(character));
        replacement(word).map_or_else(|| piece.to_owned(), |new| new + &piece[word.len()..])
    };
    text.split_inclusive(|character| !is_in_word(character)).map(replace).collect()
}

/// What `host.wgsl` needs of the drawing shaders. A host has one pipeline for every variant of ours,
/// so each `override` becomes a bit of a uniform.
fn snippet(group: u32) -> Result<naga::Module, GpuError> {
    let source: String = super::source::source()
        .split_inclusive('\n')
        .filter(|line| !line.starts_with("override "))
        .collect();
    let names = Feature::ALL.map(Feature::name);
    let bit = |word: &str| {
        Some(format!(
            "((host.features & {}u) != 0u)",
            1 << names.iter().position(|name| name == word)?
        ))
    };
    let (mut module, _) = shader::validate(&with_words_replaced(&source, bit))?;
    module.entry_points.retain(|entry| entry.name == "host_calls");
    naga::compact::compact(&mut module, naga::compact::KeepUnused::No);
    module.entry_points.clear();
    module
        .global_variables
        .iter_mut()
        .filter_map(|(_, global)| global.binding.as_mut())
        .for_each(|binding| binding.group = group);
    Ok(module)
}

fn prefixed(wgsl: &str) -> String {
    let declarations = wgsl.lines().filter(|line| {
        ["fn ", "struct ", "const ", "var ", "var<"].iter().any(|start| line.starts_with(start))
    });
    let declared: BTreeSet<&str> = declarations
        .filter_map(|line| line.split(' ').nth(1)?.split(|character| !is_in_word(character)).next())
        .collect();
    with_words_replaced(wgsl, |word| declared.contains(word).then(|| format!("terrane_{word}")))
}

fn binding_type(name: &str, inner: &TypeInner) -> BindingType {
    match *inner {
        TypeInner::Sampler { comparison: true } => {
            BindingType::Sampler(SamplerBindingType::Comparison)
        }
        TypeInner::Sampler { .. } => BindingType::Sampler(SamplerBindingType::Filtering),
        TypeInner::Image { dim, arrayed, class } => BindingType::Texture {
            sample_type: match class {
                ImageClass::Depth { .. } => TextureSampleType::Depth,
                _ => TextureSampleType::Float { filterable: name != "exposure" },
            },
            view_dimension: match (dim, arrayed) {
                (ImageDimension::Cube, _) => TextureViewDimension::Cube,
                (ImageDimension::D3, _) => TextureViewDimension::D3,
                (_, true) => TextureViewDimension::D2Array,
                (_, false) => TextureViewDimension::D2,
            },
            multisampled: false,
        },
        _ => bindings::UNIFORM,
    }
}
