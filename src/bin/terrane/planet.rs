//! The arguments that choose a planet, and the opening of it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use terrane::houses::Skin;
use terrane::{BodyError, BodyId, Diagnostic, EditFile, LoadError, LoadOptions, Severity, World};

use crate::output;

#[derive(Args, Clone)]
pub struct ReadingArguments {
    /// Another world of the same kind; 0 is the file as written
    #[arg(long, value_name = "N", default_value_t = 0, allow_hyphen_values = true)]
    seed: i64,
    /// Define a symbol that turns modifiers on or off
    #[arg(long = "symbol", value_name = "NAME", value_delimiter = ',')]
    symbols: Vec<String>,
    /// Leave out modifiers of types that terrane lacks
    #[arg(long)]
    skip_unknown: bool,
}

impl ReadingArguments {
    pub fn options(&self) -> LoadOptions {
        let Self { seed, symbols, skip_unknown } = self.clone();
        LoadOptions { seed, symbols, skip_unknown, ..LoadOptions::default() }
    }
}

#[derive(Args, Clone)]
pub struct PlanetArguments {
    /// A built-in body, or a planet file
    #[arg(default_value = "earthlike")]
    pub planet: PathBuf,
    /// Which body of a file that has several [default: the first that is not a star]
    #[arg(long, value_name = "NAME")]
    pub body: Option<String>,
    /// Apply the edits in this file
    #[arg(long, value_name = "FILE")]
    pub edits: Option<PathBuf>,
    /// Dress every house in this skin: village, ruined, outpost, or a file
    #[arg(long, value_name = "NAME")]
    pub skin: Option<PathBuf>,
    #[command(flatten)]
    pub reading: ReadingArguments,
    #[arg(skip)]
    is_studio: bool,
}

impl PlanetArguments {
    pub fn of_file(planet: PathBuf) -> Self {
        let reading = ReadingArguments { seed: 0, symbols: Vec::new(), skip_unknown: false };
        Self { planet, body: None, edits: None, skin: None, reading, is_studio: false }
    }

    /// The lawn of `terrane house`.
    pub fn studio(seed: i64) -> Self {
        let mut lawn = Self::of_file("studio".into());
        (lawn.reading.seed, lawn.is_studio) = (seed, true);
        lawn
    }

    pub fn skin(&self) -> Result<Option<Skin>> {
        Ok(self.skin.as_ref().map(Skin::open).transpose()?)
    }

    /// The world with its edits, and the chosen body. Warnings are printed.
    pub fn load(&self) -> Result<(World, BodyId)> {
        let (mut world, body) = self.load_unedited(&self.reading.options())?;
        print_messages(world.warnings());
        if let Some(path) = &self.edits {
            apply_edits(&mut world, body, &EditFile::open(path)?)?;
        }
        Ok((world, body))
    }

    pub fn load_unedited(&self, options: &LoadOptions) -> Result<(World, BodyId)> {
        self.parse(&planet_text(&self.planet)?, options)
    }

    /// As [`Self::load_unedited`], from text that need not be saved.
    pub fn parse(&self, text: &str, options: &LoadOptions) -> Result<(World, BodyId)> {
        let (mut world, named) = match self.is_studio {
            true => (crate::studio::lawn().0, None),
            false => parse_planet(&self.planet, text, options)?,
        };
        world.set_skin(self.skin()?.as_ref());
        let body = match (&self.body, named) {
            (Some(name), _) => world.body(name),
            (None, Some(body)) => Ok(&world[body]),
            (None, None) => world.default_body(),
        };
        match body {
            Ok(body) => Ok((world.clone(), body.id())),
            Err(BodyError::Broken(errors)) => Err(errors.into()),
            Err(other) => Err(other.into()),
        }
    }
}

pub fn is_built_in(planet: &Path) -> bool {
    !planet.is_file() && planet.extension().is_none() && planet.parent() == Some("".as_ref())
}

/// Of the file, or of the built-in system.
pub fn planet_text(planet: &Path) -> Result<String, LoadError> {
    if is_built_in(planet) {
        Ok(World::BUILT_IN.to_owned())
    } else {
        terrane::plumbing::read_text(planet)
    }
}

/// Gives the body too, if `planet` names a built-in one.
pub fn parse_planet(
    planet: &Path,
    text: &str,
    options: &LoadOptions,
) -> Result<(World, Option<BodyId>)> {
    if !is_built_in(planet) {
        return Ok((options.parse(&planet.to_string_lossy(), text)?, None));
    }
    let world = options.parse("system.xml", text)?;
    let body =
        world.body(&planet.to_string_lossy()).context("that is neither a file nor built in")?.id();
    Ok((world, Some(body)))
}

pub fn apply_edits(world: &mut World, body: BodyId, file: &EditFile) -> Result<()> {
    print_messages(file.warnings());
    world
        .edit(body, file.edits().iter().cloned())
        .with_context(|| format!("in {}", file.path().display()))
}

pub fn print_messages(messages: &[Diagnostic]) {
    messages.iter().for_each(output::say);
}

/// Whether a file would load without the modifiers of types that terrane lacks.
pub fn has_only_unknown_types(error: &anyhow::Error) -> bool {
    let Some(LoadError::Invalid(messages)) = error.downcast_ref() else { return false };
    messages
        .iter()
        .all(|message| message.severity != Severity::Error || message.is_unknown_modifier())
}

/// A located error stands by itself, since editors look for its place at the start of a line.
pub fn describe(error: &anyhow::Error) -> String {
    match error.downcast_ref() {
        Some(located @ LoadError::Invalid(_)) => located.to_string(),
        _ => format!("error: {error:#}"),
    }
}
