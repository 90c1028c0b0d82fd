//! Triangles drawn under measured error, against a rule that knows only distance.
//!
//! Both run through the same quadtree. The distance rule has one knob, the pixels between
//! vertices, which is set as wide as it can be while its worst view is no less accurate than ours.

use anyhow::Result;
use terrane::{Camera, Vantage, ViewOptions};

use super::accuracy::height_error;
use super::{Bench, scattered};
use crate::offscreen::{Offscreen, unhurried};

const SIZE: [u32; 2] = [640, 360];
const VIEWS: [&str; 6] = ["ground", "mountains", "coast", "desert", "plains", "orbit"];
/// Of further views, over places on land that nobody chose.
const ALTITUDES: [f64; 6] = [2.0, 20.0, 200.0, 2e3, 2e4, 2e5];
/// The knob's settings are this far apart. The baseline is given the one just too coarse.
const STEP: f64 = 1.1;

pub fn run(bench: &mut Bench) -> Result<()> {
    let mut cameras =
        VIEWS.into_iter().map(|view| bench.camera(view, SIZE)).collect::<Result<Vec<_>>>()?;
    let land = scattered(100).into_iter().filter(|&place| bench.body().height(place) > 0.0);
    cameras.extend(land.zip(ALTITUDES).map(|(place, altitude)| {
        let vantage = Vantage {
            lat: Some(place.lat),
            lon: Some(place.lon),
            altitude: Some(altitude),
            ..Vantage::default()
        };
        bench.body().camera(vantage, SIZE.into())
    }));
    let mut offscreen = Offscreen::new(&bench.gpu, unhurried(), ViewOptions::default())?;
    let mut options = ViewOptions::default();
    options.effects = terrane::Effects::all(false);
    let mut draw = |options: ViewOptions, camera: &Camera| -> Result<(f64, u64)> {
        offscreen.view.options = options;
        offscreen.settle(&bench.world, camera)?;
        let triangles = offscreen.frame(&bench.world, camera)?.stats.triangles;
        Ok((height_error(bench.body(), camera, &offscreen.distances()?), triangles))
    };
    let total = |views: Result<Vec<(f64, u64)>>| {
        views.map(|views| {
            views.into_iter().fold((0.0, 0), |(worst, sum), (error, triangles)| {
                (error.max(worst), sum + triangles)
            })
        })
    };
    let (error, triangles) = total(cameras.iter().map(|camera| draw(options, camera)).collect())?;

    options.by_distance_alone = true;
    options.error = 32.0;
    for camera in &cameras {
        while options.error > 1.0 && draw(options, camera)?.0 > error {
            options.error /= STEP;
        }
    }
    options.error *= STEP;
    let (baseline_error, baseline) =
        total(cameras.iter().map(|camera| draw(options, camera)).collect())?;
    bench.report("measured_rule_error_px", error)?;
    bench.report("measured_rule_triangles", triangles as f64)?;
    bench.report("distance_rule_error_px", baseline_error)?;
    bench.report("distance_rule_triangles", baseline as f64)?;
    bench.report("triangles_ratio", triangles as f64 / baseline as f64)
}
