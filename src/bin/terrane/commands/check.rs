//! `terrane check`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use terrane::houses::{BuildData, Pipeline, Skin};
use terrane::plumbing::{position_among, root_name};
use terrane::{EditFile, LoadError, World};

use crate::output::report;
use crate::planet::{ReadingArguments, parse_planet, planet_text, print_messages};
use crate::studio::usual_skin;

/// A pipeline is run until it has had so many seeds, or made so many cells.
const MOST_SEEDS: i64 = 200;
const MOST_CELLS: usize = 50_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// A planet, edits, a house pipeline or a skin: a file, or the name of one that is built in
    file: PathBuf,
    /// Also list, by line, what only terrane understands
    #[arg(long)]
    game: bool,
    /// The skin that a pipeline must suit [default: the one named as it, or village]
    #[arg(long, value_name = "NAME")]
    skin: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadingArguments,
}

pub fn run(Arguments { file, game, skin, reading }: &Arguments) -> Result<()> {
    let is_among = |names: &[&str]| !file.exists() && position_among(names, file).is_some();
    match root_name(file).as_deref() {
        Some("edits") => {
            let edits = EditFile::open(file)?;
            print_messages(edits.warnings());
            report(format_args!("ok: {} edits", edits.edits().len()))
        }
        root if root == Some("pipeline") || is_among(&Pipeline::BUILT_IN) => {
            check_pipeline(file, skin.as_deref())
        }
        root if root == Some("skin") || is_among(&Skin::BUILT_IN) => check_skin(file),
        _ => check_planet(file, *game, reading),
    }
}

fn check_pipeline(file: &Path, skin: Option<&Path>) -> Result<()> {
    let pipeline = Pipeline::open(file)?;
    let skin = Skin::open(skin.unwrap_or(usual_skin(&pipeline).as_ref()))?;
    print_messages(pipeline.warnings());
    skin.check(&pipeline)?;
    let (mut seeds, mut cells) = (0, 0);
    while seeds < MOST_SEEDS && cells < MOST_CELLS {
        let house = pipeline.run(seeds)?;
        BuildData::extract(&house, &skin)?;
        (seeds, cells) = (seeds + 1, cells + house.cells().count());
    }
    report(format_args!(
        "ok: {} ({seeds} seeds built with the skin {})",
        pipeline.name(),
        skin.name()
    ))
}

fn check_skin(file: &Path) -> Result<()> {
    let skin = Skin::open(file)?;
    print_messages(skin.warnings());
    let builds =
        |name: &&str| Pipeline::open(name).and_then(|pipeline| skin.try_on(&pipeline)).is_ok();
    let built: Vec<&str> = Pipeline::BUILT_IN.into_iter().filter(builds).collect();
    let list = if built.is_empty() { "none".to_owned() } else { built.join(", ") };
    report(format_args!("ok: {} (of the built-in pipelines, it builds {list})", skin.name()))
}

fn check_planet(file: &Path, game: bool, reading: &ReadingArguments) -> Result<()> {
    let (world, _) = parse_planet(file, &planet_text(file)?, &reading.options())?;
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
        report(format_args!(
            "ok: {name} (radius {radius} m, modifiers: {modifiers}, biomes: {biomes})"
        ))?;
    }
    if game {
        list_extensions(&world, &file.display().to_string())?;
    }
    let errors: Vec<_> = world.errors().cloned().collect();
    if errors.is_empty() { Ok(()) } else { Err(LoadError::Invalid(errors).into()) }
}

fn list_extensions(world: &World, file: &str) -> Result<()> {
    if world.extensions().is_empty() {
        return report("nothing here is known to be terrane's alone");
    }
    world.extensions().chunk_by(|a, b| a.line == b.line).try_for_each(|line| {
        let all: Vec<&str> = line.iter().map(|extension| extension.what.as_str()).collect();
        report(format_args!("{file}:{}: terrane only: {}", line[0].line, all.join("; ")))
    })
}
