//! What each pass of a frame takes on the GPU.

use anyhow::Result;
use terrane::{Quality, ViewOptions};

use super::{Bench, millis, percentile};
use crate::offscreen::{Offscreen, unhurried};

const FRAMES: u32 = 4;

pub fn run(bench: &mut Bench) -> Result<()> {
    for (quality, size) in [(Quality::Low, [960, 540]), (Quality::High, [1920, 1080])] {
        let mut options = ViewOptions::default();
        (options.quality, options.times_passes) = (quality, true);
        let (mut offscreen, mut camera) =
            (Offscreen::new(&bench.gpu, unhurried(), options)?, bench.camera("forest", size)?);
        offscreen.settle(&bench.world, &camera)?;
        let mut frames = Vec::new();
        for _ in 0..FRAMES {
            // A camera that moves has everything drawn again.
            camera.eye += camera.right() * 0.01;
            frames.push(offscreen.frame(&bench.world, &camera)?);
        }
        let name = format!("{quality:?}_{}p", size[1]).to_lowercase();
        for &(pass, time) in offscreen.view.pass_times() {
            bench.report(&format!("{name}_{pass}_ms"), millis(time))?;
        }
        bench.report(
            &format!("{name}_frame_ms"),
            percentile(frames[1..].iter().map(|frame| millis(frame.total)), 0.5),
        )?;
        bench.report(
            &format!("{name}_prepare_cpu_ms"),
            percentile(frames[1..].iter().map(|frame| millis(frame.prepare)), 0.5),
        )?;
        bench.report(&format!("{name}_gpu_memory_mb"), frames[0].stats.gpu_bytes as f64 / 1e6)?;
    }
    Ok(())
}
