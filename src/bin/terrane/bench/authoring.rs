//! How soon a change to `earthlike`'s file shows.

use std::time::{Instant, SystemTime};

use anyhow::{Context, Result, ensure};
use terrane::{Camera, World};

use super::{Bench, millis, percentile};
use crate::offscreen::Offscreen;

const SOURCE: &str = include_str!("../../../../assets/planets/system.xml");
const SIZE: [u32; 2] = [640, 360];

pub fn run(bench: &mut Bench) -> Result<()> {
    let (mut offscreen, camera) = (bench.like_the_viewer()?, bench.camera("mountains", SIZE)?);
    let mut with = |formula: &str| {
        let modifiers = format!(
            r#"<Modifier type="Expression" expression="{formula}" dataIndexOutput="rise"/>
            <Modifier type="UpdateFinalHeight" dataIndex="rise"/>"#
        );
        change(&mut offscreen, &camera, &with_modifiers(&modifiers)?)
    };
    with("y * 10")?;
    let numbers = (2..9).map(|step| with(&format!("y * {step}0")));
    let numbers = numbers.collect::<Result<Vec<_>>>()?;
    // A shader that no run has made before cannot be in the driver's cache.
    let now = SystemTime::UNIX_EPOCH.elapsed()?.as_millis();
    let structures = (now..now + 3).map(|unique| {
        let axes = (0..20).map(|digit| ["x", "y", "z"][(unique / 3_u128.pow(digit) % 3) as usize]);
        with(&axes.collect::<Vec<_>>().join(" * 0.5 + "))
    });
    let structures = structures.collect::<Result<Vec<_>>>()?;
    for (kind, times) in [("number", numbers), ("structure", structures)] {
        for (index, stage) in ["load", "first_shown", "settled"].into_iter().enumerate() {
            let median = percentile(times.iter().map(|times| times[index]), 0.5);
            bench.report(&format!("changed_{kind}_{stage}_ms"), median)?;
        }
    }
    Ok(())
}

/// The built-in file, with more modifiers on `earthlike`.
pub fn with_modifiers(more: &str) -> Result<String> {
    let (head, tail) = SOURCE.split_once("</Modifiers>").context("earthlike has no modifiers")?;
    Ok(format!("{head}{more}</Modifiers>{tail}"))
}

/// The milliseconds from having the text until it is loaded, until the GPU has finished a frame with
/// new tiles in it, and until nothing more would change.
fn change(offscreen: &mut Offscreen, camera: &Camera, xml: &str) -> Result<[f64; 3]> {
    let started = Instant::now();
    let world = World::parse("system.xml", xml)?;
    let (loaded, mut shown) = (millis(started.elapsed()), None);
    loop {
        let stats = offscreen.frame(&world, camera)?.stats;
        let now = millis(started.elapsed());
        shown = shown.or((!stats.compiling && stats.generated > 0).then_some(now));
        ensure!(now < 1e5, "the changed planet did not settle");
        if let Some(shown) = shown.filter(|_| stats.settled) {
            return Ok([loaded, shown, now]);
        }
    }
}
