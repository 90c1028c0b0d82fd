//! `terrane check`

use std::path::PathBuf;

use anyhow::{Context, Result};
use terrane::{EditFile, LoadError, World};

use super::print;
use crate::planet::{ReadingArguments, open_planet, print_messages};

#[derive(clap::Args)]
pub struct Arguments {
    /// A planet file, an edits file or a built-in body
    file: PathBuf,
    /// Also list, by line, what only terrane understands
    #[arg(long)]
    game: bool,
    #[command(flatten)]
    reading: ReadingArguments,
}

pub fn run(Arguments { file, game, reading }: &Arguments) -> Result<()> {
    if EditFile::is_one(file) {
        let edits = EditFile::open(file)?;
        print_messages(edits.warnings());
        return print(format_args!("ok: {} edits", edits.edits().len()));
    }
    let (world, _) = open_planet(file, &reading.options())?;
    let mut messages = [world.warnings(), world.advice()].concat();
    // The errors themselves follow at the end.
    messages.retain(|message| {
        world.errors().all(|error| (error.line, error.column) != (message.line, message.column))
    });
    messages.sort_by_key(|message| (message.line, message.column));
    print_messages(&messages);
    for body in world.bodies() {
        terrane::tile_shader(body).with_context(|| format!("in {}", body.name()))?;
        let (name, radius, modifiers, biomes) =
            (body.name(), body.radius(), body.modifier_count(), body.biome_names().len());
        print(format_args!(
            "ok: {name} (radius {radius} m, modifiers: {modifiers}, biomes: {biomes})"
        ))?;
    }
    if *game {
        list_extensions(&world, &file.display().to_string())?;
    }
    let errors: Vec<_> = world.errors().cloned().collect();
    if errors.is_empty() { Ok(()) } else { Err(LoadError::Invalid(errors).into()) }
}

fn list_extensions(world: &World, file: &str) -> Result<()> {
    if world.extensions().is_empty() {
        return print("nothing here is known to be terrane's alone");
    }
    world.extensions().chunk_by(|a, b| a.line == b.line).try_for_each(|line| {
        let all: Vec<&str> = line.iter().map(|extension| extension.what.as_str()).collect();
        print(format_args!("{file}:{}: terrane only: {}", line[0].line, all.join("; ")))
    })
}
