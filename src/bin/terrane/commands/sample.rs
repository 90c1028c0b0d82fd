//! `terrane sample`

use std::fmt::Write as _;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use rayon::prelude::*;
use terrane::{LatLon, Sample};

use crate::cli::within;
use crate::gpu::Gpu;
use crate::planet::PlanetArguments;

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
    #[arg(long, default_value = "cpu")]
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
    super::print(format_args!("lat,lon,height,r,g,b,nx,ny,nz{data}{biomes}"))?;
    for places in places.chunks(BATCH) {
        let samples = match &gpu {
            Some(gpu) => {
                terrane::sample_on_gpu(&gpu.device, &gpu.queue, body, places, args.spacing)?
            }
            None => body.samples(places, args.spacing),
        };
        let rows: String =
            places.par_iter().zip(&samples).map(|(place, sample)| row(*place, sample)).collect();
        std::io::stdout().write_all(rows.as_bytes())?;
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

fn read_places(path: &Path) -> Result<Vec<LatLon>> {
    let (name, bytes) = match path == Path::new("-") {
        true => {
            let mut bytes = Vec::new();
            ("standard input".to_owned(), std::io::stdin().read_to_end(&mut bytes).map(|_| bytes))
        }
        false => (path.display().to_string(), std::fs::read(path)),
    };
    let bytes = bytes.with_context(|| format!("cannot read {name}"))?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let found = [b',', b';', b'\t', b'|']
        .into_iter()
        .find_map(|delimiter| read_table(&text, delimiter, &name));
    found.with_context(|| format!("{name} has no header row with `lat` and `lon` columns"))?
}

/// Nothing, if no row near the top is a header with this delimiter.
fn read_table(text: &str, delimiter: u8, name: &str) -> Option<Result<Vec<LatLon>>> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());
    let mut rows =
        reader.into_records().flatten().filter(|row| row.iter().any(|cell| !cell.is_empty()));
    let (width, lat, lon) = rows.by_ref().take(100).find_map(|row| {
        let column = |names: &[&str]| {
            row.iter().position(|cell| names.iter().any(|name| cell.eq_ignore_ascii_case(name)))
        };
        Some((
            row.len(),
            column(&["lat", "latitude"])?,
            column(&["lon", "longitude", "lng", "long"])?,
        ))
    })?;
    let place = |row: csv::StringRecord| {
        let line = row.position().map_or(0, csv::Position::line);
        if row.iter().skip(width).any(|cell| !cell.is_empty()) {
            bail!(
                "{name}:{line}: the row has more cells than the header; a decimal comma would do that"
            );
        }
        let degrees = |what: &str, column: usize, limit: f64| {
            // Where commas do not part the cells, one in an angle can only be its decimal mark.
            let cell = row.get(column).unwrap_or_default();
            within(-limit, limit)(&cell.replace(',', "."))
                .map_err(|why| anyhow!("{name}:{line}: {what} {why}, not `{cell}`"))
        };
        Ok(LatLon::new(degrees("lat", lat, 90.0)?, degrees("lon", lon, 720.0)?))
    };
    Some(rows.map(place).collect())
}
