//! What each pass of a frame takes on the GPU.

use std::time::{Duration, Instant};

use anyhow::Result;
use terrane::{Quality, ViewOptions};

use super::{Bench, millis, percentile};
use crate::offscreen::{Offscreen, unhurried};

const FEWEST_FRAMES: usize = 4;
/// Long enough for a GPU to raise its clock.
const SPELL: Duration = Duration::from_secs(1);

pub fn run(bench: &mut Bench) -> Result<()> {
    for (quality, size) in [(Quality::Low, [960, 540]), (Quality::High, [1920, 1080])] {
        let mut options = ViewOptions::default();
        (options.quality, options.times_passes) = (quality, true);
        let (mut offscreen, mut camera) =
            (Offscreen::new(&bench.gpu, unhurried(), options)?, bench.camera("forest", size)?);
        offscreen.settle(&bench.world, &camera)?;
        // A frame's times come back in the next, and the first also fills the sky's tables.
        let gpu_bytes = offscreen.frame(&bench.world, &camera)?.stats.gpu_bytes;
        let (started, mut frames, mut times) = (Instant::now(), Vec::new(), Vec::new());
        while frames.len() < FEWEST_FRAMES || started.elapsed() < SPELL {
            // A camera that moves has everything drawn again.
            camera.eye += camera.right() * 0.01;
            frames.push(offscreen.frame(&bench.world, &camera)?);
            times.extend_from_slice(offscreen.view.pass_times());
        }
        let name = format!("{quality:?}_{}p", size[1]).to_lowercase();
        for &(pass, _) in offscreen.view.pass_times() {
            let own = times.iter().filter(|(other, _)| *other == pass);
            bench.report(
                &format!("{name}_{pass}_ms"),
                percentile(own.map(|&(_, time)| millis(time)), 0.5),
            )?;
        }
        bench.report(
            &format!("{name}_frame_ms"),
            percentile(frames.iter().map(|frame| millis(frame.total)), 0.5),
        )?;
        bench.report(
            &format!("{name}_prepare_cpu_ms"),
            percentile(frames.iter().map(|frame| millis(frame.prepare)), 0.5),
        )?;
        bench.report(&format!("{name}_gpu_memory_mb"), gpu_bytes as f64 / 1e6)?;
    }
    Ok(())
}
