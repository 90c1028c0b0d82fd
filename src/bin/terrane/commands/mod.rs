//! The commands that need no window, a file each.

pub mod check;
pub mod edit;
pub mod export;
pub mod fly;
pub mod house;
pub mod new;
pub mod probe;
pub mod render;
pub mod sample;
pub mod wgsl;

use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Context, Result};

/// Unlike `println!`, this does not panic on a closed pipe.
pub fn print(text: impl std::fmt::Display) -> Result<()> {
    Ok(writeln!(std::io::stdout(), "{text}")?)
}

fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    terrane::write_atomically(path, bytes)
        .with_context(|| format!("cannot write {}", path.display()))
}

pub fn save_png(path: &Path, picture: &image::RgbImage) -> Result<()> {
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, image::ImageFormat::Png)?;
    save(path, png.get_ref())
}
