//! What many edits cost: spread over the planet, and heaped on one spot.

use anyhow::{Context, Result};
use terrane::glam::DVec2;
use terrane::{Edit, EditFile, LatLon, World};

use super::queries::height_micros;
use super::{Bench, millis, percentile, scattered, tried};
use crate::flight::flight;
use crate::offscreen::Offscreen;

const SIZE: [u32; 2] = [640, 360];
const SPREAD: usize = 100_000;
const STROKES: usize = 1000;

pub fn run(bench: &mut Bench) -> Result<()> {
    spread(bench)?;
    heaped(bench)
}

/// Their radii run from 10 m to 10 km.
pub fn craters(places: &[LatLon]) -> Vec<Edit> {
    (places.iter().zip((0..=30).cycle()))
        .map(|(&at, size)| (at, 10.0 * 10.0_f64.powf(f64::from(size) / 10.0)))
        .map(|(at, radius)| Edit::Crater { at, radius, depth: radius / 8.0 })
        .collect()
}

fn spread(bench: &mut Bench) -> Result<()> {
    let places = scattered(SPREAD + 150_000);
    let (edited_places, asked_places) = places.split_at(SPREAD);
    let edits = craters(edited_places);
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("edits.xml");
    EditFile::open_or_new(&path)?.save(&edits.iter().collect::<Vec<_>>())?;

    let (mut edited, id) = (bench.world.clone(), bench.body().id());
    let load = tried(|| Ok(edited.edit(id, EditFile::open(&path)?.edits().iter().cloned())?))?;
    bench.report("100k_edits_load_ms", load)?;
    // The index is asked no place twice, so that it is as cold as it can be. The villages there are laid
    // out beforehand, or whichever side came first would pay for them.
    let ratios = asked_places.chunks(10_000).map(|places| {
        bench.body().heights(places);
        height_micros(&edited[id], places) / height_micros(bench.body(), places)
    });
    let ratio = percentile(ratios, 0.5);
    bench.report("100k_edits_height_query_ratio", ratio)?;

    // The two descents take turns, so that a busy machine slows both alike.
    let cameras = flight(
        bench.body(),
        bench.camera("orbit", SIZE)?,
        bench.camera("ground", SIZE)?,
        200,
        |place| bench.body().floor(place),
    );
    let mut sides: Vec<(&World, Offscreen, f64)> = vec![
        (&bench.world, bench.like_the_viewer()?, 0.0),
        (&edited, bench.like_the_viewer()?, 0.0),
    ];
    for (world, offscreen, _) in &mut sides {
        offscreen.settle(world, &cameras[0])?;
        offscreen.frame(world, &cameras[0])?;
    }
    for camera in &cameras {
        for (world, offscreen, total) in &mut sides {
            *total += millis(offscreen.frame(world, camera)?.total);
        }
    }
    let ratio = sides[1].2 / sides[0].2;
    bench.report("100k_edits_frame_ratio", ratio)
}

/// One more stroke a frame, on a spot that has had none and then a thousand.
fn heaped(bench: &mut Bench) -> Result<()> {
    let (mut world, id, camera) =
        (bench.world.clone(), bench.body().id(), bench.camera("mountains", SIZE)?);
    let hit = bench
        .body()
        .raycast(camera.ray(camera.size.as_dvec2() * DVec2::new(0.5, 0.7)))
        .context("the view shows no ground")?;
    let stroke = Edit::Raise {
        at: LatLon::under(hit.point),
        radius: hit.distance / 10.0,
        amount: hit.distance / 2e4,
    };
    let mut offscreen = bench.like_the_viewer()?;
    for (name, earlier) in [("first_strokes_frame_ms", 0), ("after_1000_strokes_frame_ms", STROKES)]
    {
        world.edit(id, std::iter::repeat_n(stroke.clone(), earlier))?;
        offscreen.settle(&world, &camera)?;
        let mut frames = Vec::new();
        for _ in 0..20 {
            world.edit(id, [stroke.clone()])?;
            frames.push(millis(offscreen.frame(&world, &camera)?.total));
        }
        bench.report(name, percentile(frames, 0.5))?;
    }
    Ok(())
}
