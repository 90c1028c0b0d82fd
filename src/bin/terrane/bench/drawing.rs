//! Start-up, tile generation, and a descent from orbit to the ground.

use std::time::Instant;

use anyhow::Result;
use terrane::glam::DQuat;
use terrane::{ViewOptions, World};

use super::{Bench, SIZE, millis, percentile};
use crate::flight::flight;
use crate::governor::Governor;
use crate::offscreen::{Offscreen, unhurried};

const FULL_HD: [u32; 2] = [1920, 1080];
const DESCENT_FRAMES: usize = 300;

pub fn run(bench: &mut Bench) -> Result<()> {
    descend(bench)?;
    select(bench)?;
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
    let (mut governor, mut frames, mut resolutions) =
        (Governor::new(&bench.gpu.adapter.get_info(), None), Vec::new(), Vec::new());
    for camera in &cameras {
        offscreen.view.options.resolution = governor.resolution();
        let frame = offscreen.frame(&world, camera)?;
        governor.note(frame.total.as_secs_f64());
        resolutions.push(offscreen.view.options.resolution);
        frames.push(frame);
    }
    bench.report("descent_resolution_median", percentile(resolutions, 0.5))?;
    for (name, share) in [("median", 0.5), ("p99", 0.99), ("worst", 1.0)] {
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
    bench.report("teleport_1080p_frames", frames.len() as f64)
}

/// The camera runs and turns near the ground.
fn select(bench: &mut Bench) -> Result<()> {
    let (mut offscreen, mut camera) =
        (bench.like_the_viewer()?, bench.camera("forest", [2880, 1620])?);
    offscreen.view.options.resolution = 1.0;
    offscreen.finished(&bench.world, &camera)?;
    let up = camera.eye.normalize();
    let mut frame = |_| {
        camera.eye += camera.right();
        camera.orientation = DQuat::from_axis_angle(up, 0.004) * camera.orientation;
        Ok(offscreen.frame(&bench.world, &camera)?.stats)
    };
    let frames = (0..30).map(&mut frame).collect::<Result<Vec<_>>>()?;
    // Each split makes three more leaves with four more tiles.
    let leaves = frames.iter().map(|stats| 0.75 * stats.resident as f64);
    bench.report("selection_leaves", percentile(leaves, 0.5))?;
    let times = frames.iter().map(|stats| millis(stats.selection_time));
    bench.report("selection_median_ms", percentile(times, 0.5))
}
