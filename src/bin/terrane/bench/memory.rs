//! Memory over a long, low flight across hills, woods and villages.

use anyhow::{Context, Result};
use terrane::glam::DQuat;
use terrane::{LatLon, Settings};

use super::Bench;
use crate::offscreen::Offscreen;

const FRAMES: u32 = 10_000;
/// Metres.
const STRIDE: f64 = 25.0;
const ALTITUDE: f64 = 400.0;
/// Small enough to fill early. A software driver's memory counts as the program's.
const TILE_BYTES: u64 = 48 << 20;

pub fn run(bench: &mut Bench) -> Result<()> {
    let (body, mut camera) = (bench.body().clone(), bench.camera("village", [192, 108])?);
    let (settings, options) = bench.viewers_choices();
    let mut host =
        Offscreen::new(&bench.gpu, Settings { tile_bytes: TILE_BYTES, ..settings }, options)?;
    let turn = DQuat::from_axis_angle(
        camera.eye.cross(camera.forward()).normalize(),
        STRIDE / body.radius(),
    );
    let mut gpu_bytes = 0;
    for frame in 1..=FRAMES {
        let place = LatLon::under(turn * camera.eye);
        camera.eye = place.up() * (body.radius() + body.floor(place) + ALTITUDE);
        camera.orientation = (turn * camera.orientation).normalize();
        gpu_bytes = gpu_bytes.max(host.frame(&bench.world, &camera)?.stats.gpu_bytes);
        if frame % (FRAMES / 4) == 0 {
            let held =
                memory_stats::memory_stats().context("this system does not tell")?.physical_mem;
            bench.report(&format!("flight_to_frame_{frame}_process_mb"), held as f64 / 1e6)?;
            bench.report(
                &format!("flight_to_frame_{frame}_most_gpu_mb"),
                std::mem::take(&mut gpu_bytes) as f64 / 1e6,
            )?;
        }
    }
    Ok(())
}
