//! Waits for the GPU and reads its results. Nothing that a frame calls uses this.

use std::panic::{AssertUnwindSafe, catch_unwind};

use wgpu::BufferUsages;

use super::{GpuError, bindings};

pub(super) fn encoder(device: &wgpu::Device, label: &str) -> wgpu::CommandEncoder {
    device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some(label) })
}

/// Waits for all that has been submitted.
pub fn wait(device: &wgpu::Device) -> Result<(), GpuError> {
    // wgpu panics here if the driver has lost the device.
    match catch_unwind(AssertUnwindSafe(|| device.poll(wgpu::PollType::wait_indefinitely()))) {
        Ok(polled) => polled.map(drop).map_err(|error| GpuError::ReadBack(error.to_string())),
        Err(_) => Err(GpuError::ReadBack("the device was lost".into())),
    }
}

/// Submits the encoder, once `copy` has had it fill a buffer of `size` bytes.
pub(super) fn read(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    mut encoder: wgpu::CommandEncoder,
    size: usize,
    copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
) -> Result<wgpu::BufferView, GpuError> {
    let usage = BufferUsages::MAP_READ | BufferUsages::COPY_DST;
    let buffer = bindings::buffer(device, "results to read", size, usage);
    copy(&mut encoder, &buffer);
    // A failed mapping shows below, where the range is asked for.
    encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., drop);
    queue.submit([encoder.finish()]);
    wait(device)?;
    buffer.get_mapped_range(..).map_err(|error| GpuError::ReadBack(error.to_string()))
}

/// The bytes of a texture that can be copied from, row by row. It submits work and waits for it.
pub fn read_texture(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    texture: &wgpu::Texture,
) -> Result<Vec<u8>, GpuError> {
    let bytes = texture.width() * texture.format().block_copy_size(None).unwrap_or(4);
    let row = bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let layout =
        wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(row), rows_per_image: None };
    let size = row as usize * texture.height() as usize;
    let padded = read(device, queue, encoder(device, "read"), size, |encoder, buffer| {
        let target = wgpu::TexelCopyBufferInfo { buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), target, texture.size());
    })?;
    Ok(padded.chunks(row as usize).flat_map(|row| &row[..bytes as usize]).copied().collect())
}
