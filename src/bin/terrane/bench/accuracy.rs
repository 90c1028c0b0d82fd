//! How far a drawn picture is from the true ground.

use terrane::glam::{DVec2, DVec3};
use terrane::{Body, Camera, LatLon};

/// The point that each pixel shows, row by row. Where there is none, it is not finite.
pub fn points(camera: &Camera, distances: &[f32]) -> Vec<DVec3> {
    let pixel = |index: u32| {
        DVec2::new((index % camera.size.x).into(), (index / camera.size.x).into()) + 0.5
    };
    (0..)
        .zip(distances)
        .map(|(index, &distance)| {
            camera.eye + camera.ray(pixel(index)).direction * f64::from(distance)
        })
        .collect()
}

/// The height error in pixels that 99 in 100 of the ground's pixels stay within.
pub fn height_error(body: &Body, camera: &Camera, distances: &[f32]) -> f64 {
    let points: Vec<DVec3> = points(camera, distances)
        .into_iter()
        .filter(|point| point.is_finite())
        .step_by(7)
        .collect();
    let heights =
        body.heights(&points.iter().map(|&point| LatLon::under(point)).collect::<Vec<_>>());
    let miss = |(point, height): (&DVec3, f64)| {
        (point.length() - body.radius() - height).abs() / point.distance(camera.eye)
    };
    let mut misses: Vec<f64> = points.iter().zip(heights).map(miss).collect();
    misses.sort_by(f64::total_cmp);
    misses.get(misses.len() * 99 / 100).map_or(f64::INFINITY, |miss| miss * camera.focal_length())
}
