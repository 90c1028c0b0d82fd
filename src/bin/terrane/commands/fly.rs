//! `terrane fly`

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::json;
use terrane::{LatLon, Settings};

use crate::cli::{PictureArguments, named_view};
use crate::flight::{flight, voyage};
use crate::gpu::Gpu;
use crate::offscreen::{Frame, Offscreen};
use crate::output;
use crate::planet::PlanetArguments;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    planet: PlanetArguments,
    /// The view to start from, settled
    #[arg(long, value_name = "VIEW")]
    from: String,
    /// The view to end at, or BODY:VIEW on another body
    #[arg(long, value_name = "VIEW")]
    to: String,
    /// How many frames the flight takes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    /// Write the frames into this folder
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Print the figures as JSON instead of CSV
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    picture: PictureArguments,
}

pub fn run(args: &Arguments) -> Result<()> {
    let (world, body) = args.planet.load()?;
    let (body, options) = (&world[body], args.picture.options(&world[body])?);
    let (other, view) = args.to.rsplit_once(':').unwrap_or((body.name(), &args.to));
    let (other, frames) = (world.body(other)?, args.frames as usize);
    let from = args.picture.camera(body, named_view(body, &args.from)?)?;
    let to = args.picture.camera(other, named_view(other, view)?)?;
    let cameras = match other.id() == body.id() {
        true => flight(body, from, to, frames, |place| options.floor(body, place)),
        false => {
            let shares = (0..frames).map(|frame| frame as f64 / (frames - 1).max(1) as f64);
            let cameras = shares.map(|share| voyage(&world, &from, &to, share));
            cameras.collect::<Option<_>>().context("both bodies need an <Orbit>")?
        }
    };
    let mut offscreen = Offscreen::new(&Gpu::headless()?, Settings::default(), options)?;
    offscreen.settle(&world, &from)?;

    let mut rows = Vec::new();
    let print = if args.output.is_some() { output::report::<String> } else { output::print };
    for (index, mut camera) in cameras.into_iter().enumerate() {
        camera.time = index as f64 / 30.0;
        let mut frame = offscreen.frame(&world, &camera)?;
        // A film has no clock to keep, so it waits for the shaders of a body that comes into view.
        while frame.stats.compiling {
            std::thread::sleep(std::time::Duration::from_millis(20));
            frame = offscreen.frame(&world, &camera)?;
        }
        let Frame { stats, prepare, total } = frame;
        if let Some(folder) = &args.output {
            output::save_png(&folder.join(format!("{index:05}.png")), &offscreen.picture()?)?;
        }
        let place = LatLon::under(camera.eye);
        let figures = [
            ("frame", json!(index)),
            ("lat", json!(place.lat)),
            ("lon", json!(place.lon)),
            ("altitude", json!(camera.eye.length() - body.radius() - options.floor(body, place))),
            ("tiles", json!(stats.tiles)),
            ("triangles", json!(stats.triangles)),
            ("draw_calls", json!(stats.draw_calls)),
            ("generated", json!(stats.generated)),
            ("resident", json!(stats.resident)),
            ("settled", json!(stats.settled)),
            ("prepare_ms", json!(prepare.as_micros() as f64 / 1e3)),
            ("frame_ms", json!(total.as_micros() as f64 / 1e3)),
            ("gpu_bytes", json!(stats.gpu_bytes)),
        ];
        if args.json {
            rows.push(serde_json::Value::from_iter(figures));
            continue;
        } else if index == 0 {
            print(figures.each_ref().map(|(name, _)| *name).join(","))?;
        }
        print(figures.map(|(_, value)| value.to_string()).join(","))?;
    }
    if args.json { print(json!({ "frames": rows }).to_string()) } else { Ok(()) }
}
