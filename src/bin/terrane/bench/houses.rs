//! Building houses, and drawing many.

use anyhow::Result;
use terrane::houses::{BuildData, Footing, HouseSite, Pipeline, Skin};
use terrane::{LatLon, Quality, Vantage, ViewOptions, World};

use super::{Bench, millis, percentile, timed};
use crate::offscreen::{Offscreen, unhurried};
use crate::studio::{lawn, usual_skin};

const SEEDS: i64 = 500;
const SKYSCRAPER: &str = r#"<Pipeline><Shape width="8" depth="6" storeys="50"/><Mass in="shape"/><Enclose/><Roof/><Entrance/><Windows/><Ground/>
    <Stairs/><Room role="bedroom" count="4..6" area="4..6"/><Room role="hall"/><Doors/><Furnish backed="bed" tall="wardrobe" low="chest"/></Pipeline>"#;
/// Metres between the houses of the town.
const PITCH: f64 = 22.0;

pub fn run(bench: &mut Bench) -> Result<()> {
    for name in Pipeline::BUILT_IN {
        time_steps(bench, &Pipeline::open(name)?, SEEDS)?;
    }
    time_steps(bench, &Pipeline::parse("fifty_storeys", SKYSCRAPER)?, 5)?;
    for side in [10, 100] {
        draw_town(bench, side)?;
    }
    fly_over_village(bench)
}

/// All three steps, on one core.
fn time_steps(bench: &mut Bench, pipeline: &Pipeline, seeds: i64) -> Result<()> {
    let skin = Skin::open(usual_skin(pipeline))?;
    let shell = |seed: i64| {
        let cells = pipeline.shell(seed)?;
        BuildData::extract_shell(&cells, &skin).map(|data| data.build(Footing::level(&cells)))
    };
    let furnished = |seed: i64| {
        let cells = pipeline.run(seed)?;
        BuildData::extract(&cells, &skin).map(|data| data.build(Footing::level(&cells)))
    };
    furnished(0)?;
    bench.report(
        &format!("{}_shell_ms", pipeline.name()),
        percentile((0..seeds).map(|seed| timed(|| shell(seed))), 0.5),
    )?;
    bench.report(
        &format!("{}_furnished_ms", pipeline.name()),
        percentile((0..seeds).map(|seed| timed(|| furnished(seed))), 0.5),
    )
}

/// A square of every pipeline in every skin, seen whole from close to its corner.
fn draw_town(bench: &mut Bench, side: u32) -> Result<()> {
    let ((mut world, body), name) = (lawn(), format!("{}_houses", side * side));
    let degrees = (PITCH / world[body].radius()).to_degrees();
    let site = |index: u32| -> Result<HouseSite> {
        let at =
            LatLon::new(f64::from(index / side) * degrees, f64::from(index % side) * 1.3 * degrees);
        let mut site = HouseSite::new(
            at,
            Pipeline::open(Pipeline::BUILT_IN[index as usize % 4])?,
            Skin::open(Skin::BUILT_IN[index as usize % 3])?,
        );
        site.seed = index.into();
        Ok(site)
    };
    let (sites, mut placed) = ((0..side * side).map(site).collect::<Result<Vec<_>>>()?, Ok(()));
    bench.report(&format!("{name}_placed_ms"), timed(|| placed = world.place(body, sites)))?;
    placed?;
    let (corner, altitude, heading, pitch) =
        (Some(-0.7 * degrees), Some(28.0), Some(45.0), Some(-20.0));
    let vantage =
        Vantage { lat: corner, lon: corner, altitude, heading, pitch, fov: Some(60.0), hour: None };
    let mut camera = world[body].camera(vantage, [1920, 1080].into());
    let mut options = ViewOptions::default();
    options.quality = Quality::Low;
    let (mut offscreen, mut settled) =
        (Offscreen::new(&bench.gpu, unhurried(), options)?, Ok(Vec::new()));
    bench.report(
        &format!("{name}_first_built_ms"),
        timed(|| settled = offscreen.settle(&world, &camera)),
    )?;
    settled?;
    offscreen.frame(&world, &camera)?;
    camera.eye += camera.right() * 0.01;
    let with = offscreen.frame(&world, &camera)?;
    offscreen.view.options.effects.houses = false;
    let (without, _) = offscreen.finished(&world, &camera)?;
    bench.note(&format!("{name}_in_range"), with.stats.houses.into())?;
    bench.note(
        &format!("{name}_draw_calls_a_pass"),
        (with.stats.draw_calls - without.stats.draw_calls).into(),
    )?;
    bench.report(&format!("{name}_low_1080p_frame_ms"), millis(with.total))?;
    bench.report(
        &format!("{name}_gpu_memory_mb"),
        (with.stats.gpu_bytes - without.stats.gpu_bytes) as f64 / 1e6,
    )
}

fn fly_over_village(bench: &mut Bench) -> Result<()> {
    let (mut camera, fresh) = (bench.camera("village", [960, 540])?, World::built_in());
    let (place, mut count) = (LatLon::under(camera.eye), 0);
    let took = timed(|| count = fresh.bodies()[0].houses_near(place, 400.0).len());
    bench.report("village_laid_out_ms_a_house", took / count as f64)?;
    let mut offscreen = bench.like_the_viewer()?;
    offscreen.finished(&bench.world, &camera)?;
    let step = camera.forward().reject_from_normalized(place.up()).normalize() * 1.5;
    let mut frame = |_| {
        camera.eye += step;
        offscreen.frame(&bench.world, &camera)
    };
    let frames = (0..120).map(&mut frame).collect::<Result<Vec<_>>>()?;
    bench.report(
        "village_flight_frame_median_ms",
        percentile(frames.iter().map(|frame| millis(frame.total)), 0.5),
    )?;
    bench.report(
        "village_flight_prepare_p99_ms",
        percentile(frames.iter().map(|frame| millis(frame.prepare)), 0.99),
    )
}
