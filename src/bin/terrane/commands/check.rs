//! `terrane check`

use std::path::PathBuf;

use anyhow::{Context, Result};
use terrane::EditFile;

use super::print;
use crate::cli::open_planet;

#[derive(clap::Args)]
pub struct Arguments {
    /// A planet file, an edits file or a built-in body
    file: PathBuf,
}

pub fn run(Arguments { file }: &Arguments) -> Result<()> {
    if EditFile::is_one(file) {
        let edits = EditFile::open(file)?;
        edits.warnings().iter().for_each(|warning| eprintln!("{warning}"));
        return print(format_args!("ok: {} edits", edits.edits().len()));
    }
    for body in open_planet(file)?.0.bodies() {
        terrane::tile_shader(body).with_context(|| format!("in {}", body.name()))?;
        let (name, radius, modifiers, biomes) =
            (body.name(), body.radius(), body.modifier_count(), body.biome_names().len());
        print(format_args!(
            "ok: {name} (radius {radius} m, modifiers: {modifiers}, biomes: {biomes})"
        ))?;
    }
    Ok(())
}
