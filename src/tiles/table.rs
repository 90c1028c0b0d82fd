//! Where a kernel's table is: in a uniform buffer if it is short enough, and else in a texture.

use super::{GpuError, bindings};
use crate::program::{Kernel, Row};

/// The rows that a uniform binding holds under default limits.
pub(super) const UNIFORM_ROWS: usize = 65536 / size_of::<Row>();

/// Whether a uniform binding holds any one tile's rows.
pub(super) fn is_short(kernel: &Kernel) -> bool {
    kernel.constants.len() + kernel.rows <= UNIFORM_ROWS
}

/// As `long_table.wgsl` reads it.
pub(super) fn long_table(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    rows: &[Row],
) -> Result<wgpu::TextureView, GpuError> {
    bindings::listed(
        device,
        queue,
        "numbers of a planet",
        wgpu::TextureFormat::Rgba32Uint,
        rows,
        4096,
    )
}
