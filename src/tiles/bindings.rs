//! Short ways to say wgpu's longest sentences.

use super::GpuError;

/// Runs `make`, and catches what wgpu would otherwise panic at. `blame` takes any error but one of memory.
pub(crate) fn checked<T>(
    device: &wgpu::Device,
    blame: fn(String) -> GpuError,
    make: impl FnOnce() -> T,
) -> Result<T, GpuError> {
    use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
    let scopes = [Validation, Internal, OutOfMemory].map(|filter| device.push_error_scope(filter));
    let made = make();
    // Every scope must be popped, innermost first.
    let errors: Vec<wgpu::Error> =
        scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
    match errors.first() {
        None => Ok(made),
        Some(wgpu::Error::OutOfMemory { .. }) => Err(GpuError::OutOfMemory),
        Some(other) => Err(blame(other.to_string())),
    }
}

/// A layout whose bindings count from 0.
pub(crate) fn layout(
    device: &wgpu::Device,
    label: &str,
    visibility: wgpu::ShaderStages,
    types: &[wgpu::BindingType],
) -> wgpu::BindGroupLayout {
    let entries: Vec<_> = (0..)
        .zip(types)
        .map(|(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
        .collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some(label),
        entries: &entries,
    })
}

/// A group whose bindings count from 0.
pub(crate) fn group(
    device: &wgpu::Device,
    label: &str,
    layout: &wgpu::BindGroupLayout,
    resources: &[wgpu::BindingResource<'_>],
) -> wgpu::BindGroup {
    let entries: Vec<_> = (0..)
        .zip(resources)
        .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource: resource.clone() })
        .collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some(label),
        layout,
        entries: &entries,
    })
}

pub(crate) fn pipeline_layout(
    device: &wgpu::Device,
    label: &str,
    groups: [&wgpu::BindGroupLayout; 2],
) -> wgpu::PipelineLayout {
    device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: Some(label),
        bind_group_layouts: &groups.map(Some),
        immediate_size: 0,
    })
}

pub(crate) const UNIFORM: wgpu::BindingType = buffer_type(wgpu::BufferBindingType::Uniform);
pub(crate) const READ_ONLY: wgpu::BindingType =
    buffer_type(wgpu::BufferBindingType::Storage { read_only: true });
pub(crate) const READ_WRITE: wgpu::BindingType =
    buffer_type(wgpu::BufferBindingType::Storage { read_only: false });
pub(crate) const UNFILTERED: wgpu::BindingType =
    texture_type(wgpu::TextureSampleType::Float { filterable: false });

pub(crate) const WORDS: wgpu::BindingType = texture_type(wgpu::TextureSampleType::Uint);

const fn buffer_type(ty: wgpu::BufferBindingType) -> wgpu::BindingType {
    wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }
}

pub(crate) const fn texture_type(sample_type: wgpu::TextureSampleType) -> wgpu::BindingType {
    wgpu::BindingType::Texture {
        sample_type,
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    }
}

pub(crate) fn buffer(
    device: &wgpu::Device,
    label: &str,
    size: usize,
    usage: wgpu::BufferUsages,
) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size: size as u64,
        usage,
        mapped_at_creation: false,
    })
}

/// An empty list gets one item of zeros, since nothing can be bound to less.
pub(crate) fn filled<T: bytemuck::Pod>(
    device: &wgpu::Device,
    label: &str,
    items: &[T],
    usage: wgpu::BufferUsages,
) -> wgpu::Buffer {
    let one = [T::zeroed()];
    let contents: &[u8] = bytemuck::cast_slice(if items.is_empty() { &one } else { items });
    let size = (contents.len() as u64).next_multiple_of(wgpu::COPY_BUFFER_ALIGNMENT);
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size,
        usage,
        mapped_at_creation: true,
    });
    // wgpu's own helper panics here once the device is lost.
    if buffer
        .get_mapped_range_mut(..)
        .map(|mut mapped| mapped.slice(..contents.len()).copy_from_slice(contents))
        .is_ok()
    {
        buffer.unmap();
    }
    buffer
}

/// The size's z counts layers.
pub(crate) fn texture(
    device: &wgpu::Device,
    label: &str,
    size: glam::UVec3,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureView {
    let descriptor =
        texture_descriptor(label, (size, wgpu::TextureViewDimension::D2), format, usage);
    device.create_texture(&descriptor).create_view(&wgpu::TextureViewDescriptor::default())
}

pub(crate) fn texture_descriptor(
    label: &str,
    (size, shape): (glam::UVec3, wgpu::TextureViewDimension),
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z },
        mip_level_count: 1,
        sample_count: 1,
        dimension: shape.compatible_texture_dimension(),
        format,
        usage: usage | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    }
}

/// A list as a texture with `per_line` items to a line. Older software drivers read that five times
/// faster than a storage buffer.
pub(crate) fn listed<T: bytemuck::Pod>(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    label: &str,
    format: wgpu::TextureFormat,
    items: &[T],
    per_line: usize,
) -> Result<wgpu::TextureView, GpuError> {
    let (lines, line_bytes) =
        (items.len().div_ceil(per_line).max(1), items.len().clamp(1, per_line) * size_of::<T>());
    if lines > device.limits().max_texture_dimension_2d as usize {
        return Err(GpuError::Unsupported(format!("there are more {label} than a texture holds")));
    }
    let width = line_bytes as u32 / format.block_copy_size(None).unwrap_or(1);
    let view = texture(
        device,
        label,
        glam::UVec3::new(width, lines as u32, 1),
        format,
        wgpu::TextureUsages::COPY_DST,
    );
    let mut bytes = bytemuck::cast_slice(items).to_vec();
    bytes.resize(lines * line_bytes, 0_u8);
    let layout = wgpu::TexelCopyBufferLayout {
        offset: 0,
        bytes_per_row: Some(line_bytes as u32),
        rows_per_image: None,
    };
    queue.write_texture(view.texture().as_image_copy(), &bytes, layout, view.texture().size());
    Ok(view)
}

pub(crate) fn texture_bytes(view: &wgpu::TextureView) -> u64 {
    view.texture().format().theoretical_memory_footprint(view.texture().size())
}
