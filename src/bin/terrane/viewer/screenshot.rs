//! Saves what the window shows, with no panels.

use std::path::PathBuf;

use anyhow::{Context, Result};
use terrane::glam::UVec2;
use terrane::wgpu::{self, TextureFormat};

use crate::gpu::{Gpu, cleared_pass};
use crate::output;

/// Returns where it is: among the user's pictures, or else in the working folder.
pub fn save(
    gpu: &Gpu,
    size: UVec2,
    format: TextureFormat,
    draw: impl FnOnce(&mut wgpu::RenderPass<'_>),
) -> Result<PathBuf> {
    anyhow::ensure!(
        format.block_copy_size(None) == Some(4),
        "cannot take a screenshot of a window in {format:?}"
    );
    let (target, mut encoder) = (gpu.target(size, format), gpu.encoder());
    draw(&mut cleared_pass(&mut encoder, "screenshot", &target));
    gpu.finish(encoder)?;
    let folder = dirs::picture_dir().filter(|folder| folder.is_dir()).unwrap_or_default();
    let path = (1..)
        .map(|number| folder.join(format!("terrane-{number}.png")))
        .find(|path| !path.exists())
        .context("no name is free")?;
    output::save_png(&path, &gpu.picture(&target)?)?;
    Ok(path)
}
