//! Packs a frame's uniforms into a few buffers. Making a buffer costs far more than filling one.

use std::num::NonZero;

use super::resources::Resource;

const PAGE_BYTES: u64 = 16 << 10;

/// Its buffers can be used once it has been dropped.
#[derive(Default)]
pub(super) struct Uniforms {
    /// The one that is being filled, and where its room starts.
    page: Option<(wgpu::Buffer, u64)>,
}

impl Uniforms {
    pub fn add(&mut self, device: &wgpu::Device, bytes: &[u8]) -> Resource {
        let size = bytes.len() as u64;
        if self.page.as_ref().is_some_and(|(_, free)| free + size > PAGE_BYTES) {
            *self = Self::default();
        }
        let (buffer, free) = self.page.get_or_insert_with(|| {
            let descriptor = wgpu::BufferDescriptor {
                label: Some("uniforms"),
                size: PAGE_BYTES,
                usage: wgpu::BufferUsages::UNIFORM,
                mapped_at_creation: true,
            };
            (device.create_buffer(&descriptor), 0)
        });
        let alignment = device.limits().min_uniform_buffer_offset_alignment.into();
        let offset = *free;
        *free = (offset + size).next_multiple_of(alignment);
        // This fails only once the device is lost.
        if let Ok(mut mapped) = buffer.get_mapped_range_mut(offset..offset + size) {
            mapped.copy_from_slice(bytes);
        }
        Resource::Part(buffer.clone(), offset, NonZero::new(size))
    }
}

impl Drop for Uniforms {
    fn drop(&mut self) {
        // wgpu panics at the unmapping of a buffer that a lost device never made.
        let pages = self.page.iter().map(|(buffer, _)| buffer);
        pages
            .filter(|buffer| buffer.get_mapped_range_mut(..).is_ok())
            .for_each(wgpu::Buffer::unmap);
    }
}
