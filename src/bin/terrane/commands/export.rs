//! `terrane export`

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use terrane::LatLon;
use terrane::export::{Houses, Layer, Projection, Square, write_map, write_mesh};

use crate::cli::within;
use crate::output::print;
use crate::planet::PlanetArguments;

const STEPS: u64 = 1000;

#[derive(clap::Subcommand)]
pub enum Arguments {
    /// An equirectangular map; or with --lat, a local square for Unity, Unreal or Godot
    Heightmap {
        #[command(flatten)]
        map: MapArguments,
        #[command(flatten)]
        square: SquareArguments,
    },
    /// A strip of six cube faces
    Cubemap(MapArguments),
    /// A square of ground with its houses, as .glb
    #[command(mut_arg("lat", |lat| lat.required(true)))]
    Mesh {
        #[command(flatten)]
        common: CommonArguments,
        #[command(flatten)]
        square: SquareArguments,
        /// How much of each house
        #[arg(long, default_value = "shells", ignore_case = true, value_parser = one_of([("shells", Houses::Shells), ("furnished", Houses::Furnished), ("none", Houses::None)]))]
        houses: Houses,
    },
}

#[derive(clap::Args)]
pub struct CommonArguments {
    #[command(flatten)]
    planet: PlanetArguments,
    /// Where to write it. Heights are .png, .tif, .raw or .r16, and the other layers .png
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Pixels or vertices across [default: 2048; 512 a cube face; 1025 a square; 257 a mesh]
    #[arg(long, value_name = "N")]
    size: Option<u32>,
}

#[derive(clap::Args)]
pub struct MapArguments {
    #[command(flatten)]
    common: CommonArguments,
    /// What it shows
    #[arg(long, default_value = "height", ignore_case = true, value_parser = one_of([("height", Layer::Height), ("colour", Layer::Colour), ("color", Layer::Colour), ("normal", Layer::Normal), ("biome", Layer::Biome)]))]
    layer: Layer,
}

#[derive(clap::Args)]
pub struct SquareArguments {
    /// Degrees north of the square's middle
    #[arg(long, requires = "lon", allow_hyphen_values = true, value_parser = within(-90.0, 90.0))]
    lat: Option<f64>,
    /// Degrees east
    #[arg(long, requires = "lat", allow_hyphen_values = true, value_parser = within(-720.0, 720.0))]
    lon: Option<f64>,
    /// Metres along its side
    #[arg(long, value_name = "M", requires = "lat", default_value_t = 1000.0, value_parser = within(0.01, 1e10))]
    extent: f64,
}

fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|(name, _)| name)).map(move |name| {
        choices.iter().find(|(own, _)| own.eq_ignore_ascii_case(&name)).unwrap_or(&choices[0]).1
    })
}

impl SquareArguments {
    fn square(&self, samples: u32) -> Option<Square> {
        Some(Square { at: LatLon::new(self.lat?, self.lon?), metres: self.extent, samples })
    }
}

/// It shows only on a terminal, and goes when it is dropped.
fn progress_bar() -> Result<impl FnMut(f64)> {
    let bar = ProgressBar::new(STEPS)
        .with_style(ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")?);
    Ok(move |share: f64| bar.set_position((share * STEPS as f64) as u64))
}

pub fn run(args: &Arguments) -> Result<()> {
    match args {
        Arguments::Heightmap { map, square } => {
            let whole = Projection::Equirectangular { width: map.common.size.unwrap_or(2048) };
            export_map(
                map,
                square.square(map.common.size.unwrap_or(1025)).map_or(whole, Projection::Square),
            )
        }
        Arguments::Cubemap(map) => {
            export_map(map, Projection::Cube { side: map.common.size.unwrap_or(512) })
        }
        Arguments::Mesh { common: CommonArguments { planet, output, size }, square, houses } => {
            anyhow::ensure!(
                output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("glb")),
                "{} should end in .glb",
                output.display()
            );
            let ((world, body), square) = (
                planet.load()?,
                square.square(size.unwrap_or(257)).context("a mesh needs --lat and --lon")?,
            );
            let count = write_mesh(&world[body], square, *houses, output, progress_bar()?)
                .with_context(|| format!("cannot write {}", output.display()))?;
            print(format_args!(
                "{}: {} m to a side, with {count} houses",
                output.display(),
                square.metres
            ))
        }
    }
}

fn export_map(
    MapArguments { common: CommonArguments { planet, output, .. }, layer }: &MapArguments,
    projection: Projection,
) -> Result<()> {
    let ((world, body), [width, height]) = (planet.load()?, projection.size());
    let [least, most] = write_map(&world[body], *layer, projection, output, progress_bar()?)
        .with_context(|| format!("cannot write {}", output.display()))?;
    let holds_metres = image::ImageFormat::from_path(output).ok() == Some(image::ImageFormat::Tiff);
    let legend = match layer {
        Layer::Height if holds_metres => format!(", from {least} m to {most} m"),
        Layer::Height => format!(", minHeight=\"{least}\" maxHeight=\"{most}\""),
        Layer::Biome => world[body]
            .biome_names()
            .iter()
            .enumerate()
            .map(|(index, name)| format!(", {index} is {name}"))
            .collect(),
        _ => String::new(),
    };
    print(format_args!("{}: {width}x{height}{legend}", output.display()))
}
