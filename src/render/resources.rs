//! What shaders read and write, by the names that they know it by.

use glam::{UVec3, Vec2, Vec3, Vec4};
use rustc_hash::FxHashMap;
use wgpu::util::DeviceExt;
use wgpu::{TextureFormat, TextureUsages, TextureViewDimension};

use crate::art::Texture;
use crate::tiles::{Atlas, bindings};

#[derive(Clone)]
pub(super) enum Resource {
    Buffer(wgpu::Buffer),
    /// Of a buffer, with its offset and size.
    Part(wgpu::Buffer, u64, Option<wgpu::BufferSize>),
    Texture(wgpu::TextureView),
    Sampler(wgpu::Sampler),
}

pub(super) type Resources = FxHashMap<&'static str, Resource>;

/// A struct that shaders read as a uniform.
pub(super) trait Uniform: bytemuck::Pod {
    /// Of its variable.
    const NAME: &'static str;
    /// Each field's name, WGSL type and offset.
    const FIELDS: &'static [(&'static str, &'static str, usize)];
}

/// In WGSL.
pub(super) fn declaration<U: Uniform>(binding: usize) -> String {
    let fields: String =
        U::FIELDS.iter().map(|(name, kind, _)| format!("    {name}: {kind},\n")).collect();
    format!(
        "struct {0}_t {{\n{fields}}}\n@group(0) @binding({binding}) var<uniform> {0}: {0}_t;\n",
        U::NAME
    )
}

pub(super) trait Spelled {
    const WGSL: &'static str;
}

macro_rules! spelled {
    ($($type:ty = $wgsl:literal),*) => { $(impl Spelled for $type { const WGSL: &'static str = $wgsl; })* };
}
spelled!(
    f32 = "f32",
    u32 = "u32",
    Vec2 = "vec2f",
    Vec3 = "vec3f",
    Vec4 = "vec4f",
    [Vec4; 4] = "array<vec4f, 4>",
    [Vec4; 6] = "array<vec4f, 6>"
);

/// Declares a [`Uniform`] once, for both languages. Its fields must fill whole rows of 16 bytes.
macro_rules! uniform {
    ($(#[$about:meta])* $name:literal: struct $type:ident { $($(#[$note:meta])* $field:ident: $kind:ty,)* }) => {
        $(#[$about])*
        #[repr(C)]
        #[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
        pub(in crate::render) struct $type { $($(#[$note])* pub $field: $kind,)* }

        impl $crate::render::resources::Uniform for $type {
            const NAME: &'static str = $name;
            const FIELDS: &'static [(&'static str, &'static str, usize)] = &[$((
                stringify!($field),
                <$kind as $crate::render::resources::Spelled>::WGSL,
                std::mem::offset_of!($type, $field),
            )),*];
        }
    };
}
pub(super) use uniform;

pub(super) const LIGHT: TextureFormat = TextureFormat::Rgba16Float;
pub(super) const DEPTH: TextureFormat = TextureFormat::Depth32Float;

/// A texture of any shape. The size's z counts layers or depth.
pub(super) fn texture(
    device: &wgpu::Device,
    label: &str,
    (size, shape): (UVec3, TextureViewDimension),
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureView {
    let descriptor = bindings::texture_descriptor(label, (size, shape), format, usage);
    viewed_as(&device.create_texture(&descriptor), shape)
}

pub(super) fn viewed_as(texture: &wgpu::Texture, shape: TextureViewDimension) -> wgpu::TextureView {
    texture
        .create_view(&wgpu::TextureViewDescriptor { dimension: Some(shape), ..Default::default() })
}

/// The samplers and the atlas, with blanks for all that an effect which is off would bind.
pub(super) fn fixed(device: &wgpu::Device, atlas: &Atlas) -> Resources {
    use TextureViewDimension::{Cube, D2, D2Array, D3};
    use wgpu::AddressMode::{ClampToEdge, Repeat};
    let samplers = [
        ("clamped", ClampToEdge, None),
        ("repeated", Repeat, None),
        ("compared", ClampToEdge, Some(wgpu::CompareFunction::GreaterEqual)),
    ];
    let samplers = samplers.map(|(name, mode, compare)| {
        let descriptor = wgpu::SamplerDescriptor {
            label: Some(name),
            address_mode_u: mode,
            address_mode_v: mode,
            address_mode_w: mode,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            compare,
            ..Default::default()
        };
        (name, Resource::Sampler(device.create_sampler(&descriptor)))
    });
    let blanks = [
        (&["transmittances", "irradiances", "cloud_lights"][..], D2, LIGHT),
        (&["aerial_even", "aerial_haze", "vapour"], D3, LIGHT),
        (&["details", "foliage"], D2Array, LIGHT),
        (&["weather"], Cube, LIGHT),
        (&["shadow_maps"], D2Array, DEPTH),
    ];
    let blanks = blanks.into_iter().flat_map(|(names, shape, format)| {
        let size = UVec3::new(1, 1, if shape == Cube { 6 } else { 1 });
        let blank = texture(device, "blank", (size, shape), format, TextureUsages::empty());
        names.iter().map(move |&name| (name, blank.clone()))
    });
    let tiles = ["heights", "looks", "reliefs"].into_iter().zip(atlas.layers().map(Clone::clone));
    blanks
        .chain(tiles)
        .map(|(name, view)| (name, Resource::Texture(view)))
        .chain(samplers)
        .collect()
}

pub(super) fn uploaded(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    name: &str,
    Texture { size, is_volume, levels }: &Texture,
) -> Resource {
    let shape = if *is_volume { TextureViewDimension::D3 } else { TextureViewDimension::D2Array };
    let (size, format) =
        (UVec3::from_array(size.map(|side| side as u32)), TextureFormat::Rgba8Unorm);
    let descriptor = wgpu::TextureDescriptor {
        mip_level_count: levels.len() as u32,
        ..bindings::texture_descriptor(name, (size, shape), format, TextureUsages::empty())
    };
    let (order, texels) = (wgpu::util::TextureDataOrder::MipMajor, levels.concat());
    let texture = device.create_texture_with_data(queue, &descriptor, order, texels.as_flattened());
    Resource::Texture(viewed_as(&texture, shape))
}
