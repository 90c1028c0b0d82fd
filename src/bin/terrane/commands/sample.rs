//! `terrane sample`

use std::fmt::Write as _;
use std::path::PathBuf;

use anyhow::Result;
use rayon::prelude::*;
use terrane::{LatLon, Sample};

use crate::cli::within;
use crate::gpu::Gpu;
use crate::output;
use crate::planet::PlanetArguments;
use crate::points::read_places;

/// Rows that are evaluated and written at a time, which bounds the memory taken.
const BATCH: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Engine {
    /// f64, with no adapter
    Cpu,
    /// The renderer's own kernels
    Gpu,
}

#[derive(clap::Args)]
#[command(mut_arg("planet", |planet| planet.index(1).required(true).default_value(None)))]
pub struct Arguments {
    #[command(flatten)]
    planet: PlanetArguments,
    /// A table with `lat` and `lon` columns, or - for standard input
    #[arg(index = 2, value_name = "POINTS.csv")]
    points: PathBuf,
    /// What computes the values
    #[arg(long, default_value = "cpu", ignore_case = true)]
    engine: Engine,
    /// The distance over which normals, and so slope colours, are taken
    #[arg(long, value_name = "M", default_value_t = 1.0, value_parser = within(0.001, 1e9))]
    spacing: f64,
}

pub fn run(args: &Arguments) -> Result<()> {
    let (world, body) = args.planet.load()?;
    let (body, places) = (&world[body], read_places(&args.points)?);
    let gpu = (args.engine == Engine::Gpu).then(Gpu::headless).transpose()?;
    let numbered = |name: &str, count: usize| {
        (0..count).map(|index| format!(",{name}{index}")).collect::<String>()
    };
    let (data, biomes) = (numbered("data", 10), numbered("biome", body.biome_names().len().max(1)));
    output::print(format_args!("lat,lon,height,r,g,b,nx,ny,nz{data}{biomes}"))?;
    for places in places.chunks(BATCH) {
        let samples = match &gpu {
            Some(gpu) => {
                terrane::sample_on_gpu(&gpu.device, &gpu.queue, body, places, args.spacing)?
            }
            None => body.samples(places, args.spacing),
        };
        let rows: String =
            places.par_iter().zip(&samples).map(|(place, sample)| row(*place, sample)).collect();
        output::print(rows.trim_end())?;
    }
    Ok(())
}

fn row(place: LatLon, sample: &Sample) -> String {
    let mut row = format!("{},{}", place.lat, place.lon);
    let vectors = [sample.colour, sample.normal].map(|vector| vector.to_array());
    for number in [sample.height]
        .iter()
        .chain(vectors.as_flattened())
        .chain(&sample.data)
        .chain(&sample.biomes)
    {
        // Adding zero turns -0 into 0.
        let _cannot_fail = write!(row, ",{}", number + 0.0);
    }
    row + "\n"
}
