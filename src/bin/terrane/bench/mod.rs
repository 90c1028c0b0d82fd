//! `terrane bench`: the product's speed and memory, through its public interface.

mod accuracy;
mod actions;
mod authoring;
mod drawing;
mod edits;
mod heights;
mod houses;
mod memory;
mod passes;
mod queries;
mod triangles;

use std::time::{Duration, Instant};

use anyhow::Result;
use clap::ValueEnum;
use serde_json::json;
use terrane::{Body, Camera, LatLon, Quality, Settings, ViewOptions, World};

use crate::cli::named_view;
use crate::governor::Governor;
use crate::gpu::Gpu;
use crate::offscreen::Offscreen;
use crate::output::print;

const SIZE: [u32; 2] = [960, 540];

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    // These two come first, while nothing is warm and the heap holds nothing from other parts.
    Drawing,
    Memory,
    Heights,
    Passes,
    Queries,
    Edits,
    Authoring,
    Actions,
    Triangles,
    Houses,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// Which parts to run [default: all]
    parts: Vec<Part>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Save the places of `heights`, for other libraries to be timed on
    #[arg(long, value_name = "FILE")]
    save_work: Option<std::path::PathBuf>,
}

/// What the parts work on, and where their figures go.
struct Bench {
    gpu: Gpu,
    world: World,
    is_json: bool,
    figures: serde_json::Map<String, serde_json::Value>,
}

pub fn run(args: &Arguments) -> Result<()> {
    let mut bench = Bench {
        gpu: Gpu::headless()?,
        world: World::built_in(),
        is_json: args.json,
        figures: Default::default(),
    };
    let adapter = bench.gpu.adapter.get_info();
    bench.note(
        "adapter",
        json!(format!("{}, {}, {}", adapter.name, adapter.backend, adapter.driver_info)),
    )?;
    bench.note("cores", json!(rayon::current_num_threads()))?;
    for &part in Part::value_variants() {
        match part {
            _ if !args.parts.is_empty() && !args.parts.contains(&part) => {}
            Part::Heights => heights::run(&mut bench, args.save_work.as_deref())?,
            Part::Drawing => drawing::run(&mut bench)?,
            Part::Passes => passes::run(&mut bench)?,
            Part::Queries => queries::run(&mut bench)?,
            Part::Edits => edits::run(&mut bench)?,
            Part::Authoring => authoring::run(&mut bench)?,
            Part::Actions => actions::run(&mut bench)?,
            Part::Houses => houses::run(&mut bench)?,
            Part::Memory => memory::run(&mut bench)?,
            Part::Triangles => triangles::run(&mut bench)?,
        }
    }
    if args.json { print(json!(bench.figures)) } else { Ok(()) }
}

impl Bench {
    fn body(&self) -> &Body {
        &self.world.bodies()[0]
    }

    fn camera(&self, view: &str, size: [u32; 2]) -> Result<Camera> {
        Ok(self.body().camera(named_view(self.body(), view)?, size.into()))
    }

    /// Those that the viewer takes on this adapter.
    fn viewers_choices(&self) -> (Settings, ViewOptions) {
        let adapter = self.gpu.adapter.get_info();
        let mut options = ViewOptions::default();
        options.quality = Quality::for_adapter(&adapter);
        options.resolution = Governor::new(&adapter, None).resolution();
        (Settings::for_adapter(&adapter), options)
    }

    fn like_the_viewer(&self) -> Result<Offscreen> {
        let (settings, options) = self.viewers_choices();
        Offscreen::new(&self.gpu, settings, options)
    }

    /// Reports a number to three figures. Its name ends in its unit.
    fn report(&mut self, name: &str, number: f64) -> Result<()> {
        self.note(name, json!(format!("{number:.2e}").parse::<f64>()?))
    }

    fn note(&mut self, name: &str, value: serde_json::Value) -> Result<()> {
        if !self.is_json {
            print(format_args!(
                "{name:<42}{}",
                value.to_string().trim_matches('"').trim_end_matches(".0")
            ))?;
        }
        self.figures.insert(name.to_owned(), value);
        Ok(())
    }
}

fn millis(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1e3
}

/// The milliseconds that `work` takes.
fn timed<T>(work: impl FnOnce() -> T) -> f64 {
    let started = Instant::now();
    std::hint::black_box(work());
    millis(started.elapsed())
}

/// As [`timed`], for work that can fail.
fn tried<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let started = Instant::now();
    work().map(|_| millis(started.elapsed()))
}

/// `share` runs from 0 for the least to 1 for the greatest.
fn percentile(numbers: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let mut numbers: Vec<f64> = numbers.into_iter().collect();
    numbers.sort_by(f64::total_cmp);
    numbers
        .get((numbers.len().saturating_sub(1) as f64 * share).round() as usize)
        .copied()
        .unwrap_or(0.0)
}

/// Places spread evenly over a sphere, with each far from the one before.
fn scattered(count: usize) -> Vec<LatLon> {
    let place = |index: f64| {
        let [north, east] =
            [0.754_877_666_246_7, 0.569_840_290_998_1].map(|step| (0.5 + index * step).fract());
        LatLon::new((2.0 * north - 1.0).asin().to_degrees(), 360.0 * east - 180.0)
    };
    (0..count).map(|index| place(index as f64)).collect()
}
