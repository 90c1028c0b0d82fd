//! Heights, rays and collision chunks, on land.

use anyhow::Result;
use terrane::{Body, LatLon, Ray};

use super::{Bench, percentile, scattered, timed};

const RAYS: usize = 200;

pub fn run(bench: &mut Bench) -> Result<()> {
    let body = bench.body().clone();
    let land: Vec<LatLon> =
        scattered(100_000).into_iter().filter(|&place| body.height(place) > 0.0).collect();
    let each = 1e3 / land.len() as f64;
    bench
        .report("height_query_us", percentile((0..3).map(|_| height_micros(&body, &land)), 0.5))?;
    bench.report("height_query_batched_us", timed(|| body.heights(&land)) * each)?;
    bench.report(
        "ground_query_us",
        timed(|| land.iter().map(|&place| body.ground(place).height).sum::<f64>()) * each,
    )?;

    let cast = |altitude: f64, dive: f64| -> Vec<f64> {
        let ray = |place: &LatLon| {
            let eye = place.up() * (body.radius() + body.height(*place) + altitude);
            Ray::new(eye, place.north() - place.up() * dive)
        };
        land[..RAYS].iter().map(ray).map(|ray| timed(|| body.raycast(ray))).collect()
    };
    let level = cast(1.7, 0.0);
    bench.report("ray_level_from_eye_median_ms", percentile(level.clone(), 0.5))?;
    bench.report("ray_level_from_eye_p99_ms", percentile(level, 0.99))?;
    // The first rays have laid out the villages on their way.
    bench.report("ray_level_from_eye_again_p99_ms", percentile(cast(1.7, 0.0), 0.99))?;
    bench.report("ray_from_orbit_median_ms", percentile(cast(400e3, 1.0), 0.5))?;

    let keys = land[..RAYS]
        .iter()
        .map(|&place| Ok(body.chunks_near(place, 0.0, 1.0)?[0]))
        .collect::<Result<Vec<_>>>()?;
    bench.report(
        "collision_chunk_ms",
        percentile(keys.into_iter().map(|key| timed(|| body.chunk(key))), 0.5),
    )
}

/// The mean time of one query.
pub fn height_micros(body: &Body, places: &[LatLon]) -> f64 {
    timed(|| places.iter().map(|&place| body.height(place)).sum::<f64>()) * 1e3
        / places.len() as f64
}
