//! A kernel's curves and permutations, on the GPU.

use super::{GpuError, bindings};
use crate::program::Kernel;

/// A kernel's first two bindings.
pub(super) struct Lookups([wgpu::TextureView; 2]);

impl Lookups {
    pub const TYPES: [wgpu::BindingType; 2] = [bindings::UNFILTERED, bindings::WORDS];

    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        kernel: &Kernel,
    ) -> Result<Self, GpuError> {
        Ok(Self([
            bindings::listed(
                device,
                queue,
                "curve keys",
                wgpu::TextureFormat::Rgba32Float,
                &kernel.pieces,
                128,
            )?,
            bindings::listed(
                device,
                queue,
                "noise tables",
                wgpu::TextureFormat::Rgba8Uint,
                &kernel.permutations,
                1,
            )?,
        ]))
    }

    pub fn resources(&self) -> [wgpu::BindingResource<'_>; 2] {
        self.0.each_ref().map(wgpu::BindingResource::TextureView)
    }
}
