//! The command line, and the arguments that several commands share.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use clap::{Args, Parser, Subcommand};
use terrane::glam::UVec2;
use terrane::{Body, BodyId, Camera, DebugView, EditFile, Quality, Vantage, ViewOptions, World};

use crate::{bench, commands, viewer};

/// A planet renderer. With no command, opens the viewer.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub viewer: viewer::Arguments,
}

#[derive(Subcommand)]
pub enum Command {
    /// Draw one settled frame, with no window
    Render(commands::render::Arguments),
    /// Fly between two named views, and report each frame
    Fly(commands::fly::Arguments),
    /// Evaluate a planet at the places in a CSV file
    Sample(commands::sample::Arguments),
    /// Validate a planet file or an edits file, with no GPU
    Check(commands::check::Arguments),
    /// Print the compute shader that a planet compiles to
    Wgsl(PlanetArguments),
    /// Append an edit to an edits file
    Edit(commands::edit::Arguments),
    /// Measure speed and memory on this machine
    Bench(bench::Arguments),
}

#[derive(Args)]
pub struct PlanetArguments {
    /// A built-in body, or a planet file
    #[arg(default_value = "earthlike")]
    pub planet: PathBuf,
    /// Which body of a file that has several [default: the first that is not a star]
    #[arg(long, value_name = "NAME")]
    body: Option<String>,
    /// Apply the edits in this file
    #[arg(long, value_name = "FILE")]
    pub edits: Option<PathBuf>,
}

impl PlanetArguments {
    /// The world with its edits, and the chosen body.
    pub fn load(&self) -> Result<(World, BodyId)> {
        let (mut world, body) = self.load_unedited()?;
        if let Some(path) = &self.edits {
            apply_edits(&mut world, body, &EditFile::open(path)?)?;
        }
        Ok((world, body))
    }

    pub fn load_unedited(&self) -> Result<(World, BodyId)> {
        let (world, named) = open_planet(&self.planet)?;
        let first = || {
            world.bodies().iter().find(|body| !body.is_star()).unwrap_or(&world.bodies()[0]).id()
        };
        let chosen = self.body.as_ref().map(|name| world.body(name)).transpose()?.map(Body::id);
        let body = chosen.or(named).unwrap_or_else(first);
        Ok((world, body))
    }
}

/// Opens a built-in body or a file, and prints its warnings. Gives the body too, if one was named.
pub fn open_planet(planet: &std::path::Path) -> Result<(World, Option<BodyId>)> {
    if !planet.is_file() && planet.extension().is_none() && planet.parent() == Some("".as_ref()) {
        let world = World::built_in();
        let body = world
            .body(&planet.to_string_lossy())
            .context("that is neither a file nor built in")?
            .id();
        return Ok((world, Some(body)));
    }
    let world = World::load(planet)?;
    world.warnings().iter().for_each(|warning| eprintln!("{warning}"));
    Ok((world, None))
}

pub fn apply_edits(world: &mut World, body: BodyId, file: &EditFile) -> Result<()> {
    file.warnings().iter().for_each(|warning| eprintln!("{warning}"));
    world
        .edit(body, file.edits().iter().cloned())
        .with_context(|| format!("in {}", file.path().display()))
}

/// Where to look from.
#[derive(Args)]
#[command(next_help_heading = "View")]
pub struct VantageArguments {
    /// Start from a <View> of the planet file
    #[arg(long, value_name = "NAME")]
    view: Option<String>,
    /// Degrees north
    #[arg(long, allow_hyphen_values = true, value_parser = within(-90.0, 90.0))]
    lat: Option<f64>,
    /// Degrees east
    #[arg(long, allow_hyphen_values = true, value_parser = within(-720.0, 720.0))]
    lon: Option<f64>,
    /// Metres above the ground, or the sea where one is drawn
    #[arg(long, allow_hyphen_values = true, value_parser = within(-1e7, 1e15))]
    altitude: Option<f64>,
    /// Degrees from north; 90 is east
    #[arg(long, allow_hyphen_values = true, value_parser = within(-720.0, 720.0))]
    heading: Option<f64>,
    /// Degrees above level; -90 is straight down
    #[arg(long, allow_hyphen_values = true, value_parser = within(-90.0, 90.0))]
    pitch: Option<f64>,
    /// Vertical field of view, in degrees
    #[arg(long, value_parser = within(0.01, 170.0))]
    fov: Option<f64>,
    /// Local solar time; 12 is noon
    #[arg(long, value_parser = within(0.0, 24.0))]
    hour: Option<f64>,
}

impl VantageArguments {
    pub fn resolve(&self, body: &Body) -> Result<Vantage> {
        let Self { lat, lon, altitude, heading, pitch, fov, hour, .. } = *self;
        let is_placed = lat.or(lon).or(altitude).is_some();
        let name = self.view.as_deref().or((!is_placed).then_some("orbit"));
        let named = name.map(|name| named_view(body, name)).transpose()?;
        Ok(Vantage { lat, lon, altitude, heading, pitch, fov, hour }.or(named.unwrap_or_default()))
    }
}

/// A view of the body's file. Every body has `orbit`, and `ground` under it.
pub fn named_view(body: &Body, name: &str) -> Result<Vantage> {
    let ground = Vantage { altitude: Some(2.0), ..Vantage::default() };
    let mut views = body.views().to_vec();
    for (name, vantage) in [("orbit", Vantage::default()), ("ground", ground)] {
        if !views.iter().any(|(own, _)| own.eq_ignore_ascii_case(name)) {
            views.push((name.to_owned(), vantage));
        }
    }
    views
        .iter()
        .find(|(own, _)| own.eq_ignore_ascii_case(name))
        .map(|&(_, vantage)| vantage)
        .ok_or_else(|| {
            let names: Vec<&str> = views.iter().map(|(name, _)| name.as_str()).collect();
            anyhow!("{} has no view `{name}`; choose from {}", body.name(), names.join(", "))
        })
}

/// How to draw.
#[derive(Args)]
#[command(next_help_heading = "Picture")]
pub struct PictureArguments {
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    pub size: UVec2,
    /// low, medium or high [default: high; in the viewer, what suits the adapter]
    #[arg(long)]
    quality: Option<Quality>,
    /// Allowed height error on screen
    #[arg(long, value_name = "PX", default_value_t = 2.0, value_parser = within(0.05, 100.0))]
    error: f64,
    /// slot:N, biomes, height, normals, tiles, error or wireframe
    #[arg(long, value_name = "MODE")]
    debug: Option<DebugView>,
    /// Leave out the sea
    #[arg(long, value_name = "terrain", value_parser = ["terrain"], hide_possible_values = true)]
    only: Option<String>,
}

impl PictureArguments {
    pub fn options(&self, default_quality: Quality) -> ViewOptions {
        let mut options = ViewOptions::default();
        options.quality = self.quality.unwrap_or(default_quality);
        options.error = self.error;
        options.debug = self.debug;
        options.terrain_only = self.only.is_some();
        options
    }

    pub fn camera(&self, body: &Body, vantage: Vantage) -> Camera {
        let options = self.options(Quality::High);
        body.camera_above(vantage, self.size, |place| options.floor(body, place))
    }
}

pub fn within(least: f64, most: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| format!("must be a number from {least} to {most}"))
    }
}

fn size(text: &str) -> Result<UVec2, String> {
    let sides = text.split_once(['x', 'X']).and_then(|(width, height)| {
        Some(UVec2::new(width.trim().parse().ok()?, height.trim().parse().ok()?))
    });
    sides
        .filter(|size| size.min_element() > 0)
        .ok_or_else(|| "must be a width and a height, such as 1280x720".into())
}
