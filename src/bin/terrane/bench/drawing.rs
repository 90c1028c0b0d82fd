//! Start-up, tile generation, and a descent from orbit to the ground.

use std::time::Instant;

use anyhow::Result;
use terrane::{ViewOptions, World};

use super::{Bench, millis, percentile};
use crate::flight::flight;
use crate::offscreen::{Offscreen, unhurried};

const SIZE: [u32; 2] = [960, 540];
const FULL_HD: [u32; 2] = [1920, 1080];
const DESCENT_FRAMES: usize = 300;

pub fn run(bench: &mut Bench) -> Result<()> {
    descend(bench)?;
    teleport(bench)
}

fn descend(bench: &mut Bench) -> Result<()> {
    let (from, to) = (bench.camera("orbit", SIZE)?, bench.camera("ground", SIZE)?);

    let started = Instant::now();
    let world = World::built_in();
    let mut offscreen = bench.like_the_viewer()?;
    while offscreen.frame(&world, &from)?.stats.tiles == 0 {}
    bench.report("first_frame_ms", millis(started.elapsed()))?;

    offscreen.settle(&world, &from)?;
    let cameras = flight(bench.body(), from, to, DESCENT_FRAMES, |place| bench.body().floor(place));
    let frames =
        cameras.iter().map(|camera| offscreen.frame(&world, camera)).collect::<Result<Vec<_>>>()?;
    for (name, share) in [("median", 0.5), ("p99", 0.99)] {
        bench.report(
            &format!("descent_prepare_cpu_{name}_ms"),
            percentile(frames.iter().map(|frame| millis(frame.prepare)), share),
        )?;
        bench.report(
            &format!("descent_frame_{name}_ms"),
            percentile(frames.iter().map(|frame| millis(frame.total)), share),
        )?;
    }
    Ok(())
}

/// At 1080p and high quality.
fn teleport(bench: &mut Bench) -> Result<()> {
    let mut offscreen = Offscreen::new(&bench.gpu, unhurried(), ViewOptions::default())?;
    let (orbit, camera) = (bench.camera("orbit", FULL_HD)?, bench.camera("ground", FULL_HD)?);
    offscreen.settle(&bench.world, &orbit)?;
    let frames = offscreen.settle(&bench.world, &camera)?;
    let tiles: usize = frames.iter().map(|frame| frame.stats.generated).sum();
    bench.report(
        "tiles_per_second",
        tiles as f64 / frames.iter().map(|frame| frame.total.as_secs_f64()).sum::<f64>(),
    )?;
    bench.report("teleport_1080p_tiles", tiles as f64)?;

    // Again with nothing cached, drawing each frame.
    offscreen = Offscreen::new(&bench.gpu, unhurried(), ViewOptions::default())?;
    offscreen.settle(&bench.world, &orbit)?;
    offscreen.frame(&bench.world, &orbit)?;
    let mut frames = 1;
    while !offscreen.frame(&bench.world, &camera)?.stats.settled {
        frames += 1;
    }
    bench.report("teleport_1080p_frames", frames.into())?;

    let still =
        (0..9).map(|_| offscreen.frame(&bench.world, &camera)).collect::<Result<Vec<_>>>()?;
    bench.report(
        "still_1080p_selection_ms",
        percentile(still.iter().map(|frame| millis(frame.stats.selection_time)), 0.5),
    )?;
    bench.report(
        "still_1080p_prepare_cpu_ms",
        percentile(still.iter().map(|frame| millis(frame.prepare)), 0.5),
    )?;
    bench.report(
        "still_1080p_frame_ms",
        percentile(still.iter().map(|frame| millis(frame.total)), 0.5),
    )?;
    bench.report("gpu_memory_1080p_mb", still[0].stats.gpu_bytes as f64 / 1e6)
}
