//! A moving camera: no holes, and no pops.

use terrane::glam::DVec2;
use terrane::{Camera, LatLon, World};

use crate::accuracy::points;
use crate::flight::flight;
use crate::offscreen::Offscreen;
use crate::support::*;

/// Draws each frame twice from one camera: before the tiles move on, and after. So whatever differs
/// is the ground's own motion. Returns the most that a ground point moved on screen, in pixels,
/// and the most that a 4 by 4 block changed in brightness.
fn worst_changes(host: &mut Offscreen, world: &World, cameras: &[Camera]) -> (f64, f64) {
    // Of two views, the first to come round again moves the tiles on, and the other only draws.
    let mut other = host.renderer.view(crate::offscreen::FORMAT).unwrap();
    other.options = host.view.options;
    let (mut worst_move, mut worst_flash) = (0.0_f64, 0.0_f64);
    for (index, camera) in cameras.iter().enumerate() {
        let mut draw = || {
            std::mem::swap(&mut host.view, &mut other);
            host.frame(world, camera).unwrap();
            (host.distances().unwrap(), host.picture().unwrap())
        };
        if index == 0 {
            draw();
            draw();
            draw();
            continue;
        }
        let ((before, old_picture), (after, new_picture)) = (draw(), draw());
        assert_eq!(holes(camera, &after), 0, "in frame {index}");
        worst_move = worst_move.max(movement(camera, &before, &after));
        let blocks = [old_picture, new_picture]
            .map(|picture| image::imageops::thumbnail(&picture, SIZE.x / 4, SIZE.y / 4));
        let flashes = blocks[0].pixels().zip(blocks[1].pixels()).map(|(a, b)| a[1].abs_diff(b[1]));
        worst_flash = flashes.map(f64::from).fold(worst_flash, f64::max);
    }
    (worst_move, worst_flash)
}

/// The most that the ground rose or sank, in pixels, which no motion on screen can exceed. It is
/// taken against the old surface's own plane, so the camera must look down too steeply for
/// silhouettes.
fn movement(camera: &Camera, before: &[f32], after: &[f32]) -> f64 {
    let (old, new, width) = (points(camera, before), points(camera, after), SIZE.x as usize);
    let moved = |index: usize| {
        let normal =
            (old[index + 1] - old[index - 1]).cross(old[index + width] - old[index - width]);
        let rise = (new[index] - old[index]).dot(normal) / old[index].normalize().dot(normal);
        rise.abs() * camera.focal_length() / f64::from(after[index])
    };
    let inner =
        (width..before.len() - width).filter(|index| (1..width - 1).contains(&(index % width)));
    inner.map(moved).fold(0.0, f64::max)
}

#[test]
fn nothing_pops_on_a_descent_and_a_climb() {
    let (world, mut host) = (ridges(), host_with(96, 140 << 20));
    let body = first(&world);
    let [high, low] = [1e6, 2.0].map(|altitude| camera(body, CUBE_CORNER, altitude, Some(-75.0)));
    let cameras = [(high, low), (low, high)]
        .map(|(from, to)| flight(body, from, to, 200, |place| body.floor(place)))
        .concat();
    host.settle(&world, &high).unwrap();
    let (moved, flashed) = worst_changes(&mut host, &world, &cameras);
    // Without morphs these would be 3.3 px and 26.
    assert!(moved > 0.0 && moved <= 1.0, "a point moved by {moved} px");
    assert!(flashed <= 10.0, "the shading jumped by {flashed} of 255");
}

#[test]
fn fast_low_flight_on_a_small_budget_shows_no_hole_with_late_read_backs_too() {
    let (world, mut host) = (ridges(), host_with(12, 140 << 20));
    let body = first(&world);
    let at = |frame: i32| {
        let place = moved(body, LatLon::new(0.0, 44.96), 150.0 * f64::from(frame), 0.0);
        let mut camera = camera(body, place, 60.0, Some(-20.0));
        camera.orientation =
            terrane::glam::DQuat::from_axis_angle(place.up(), -1.5 + 0.04 * f64::from(frame))
                * camera.orientation;
        camera
    };
    host.settle(&world, &at(0)).unwrap();
    for frame in 0..90 {
        let camera = at(frame);
        // Later on the GPU lags: several frames are recorded before any of them has run.
        let unsent: Vec<_> = (0..(frame - 59).min(3))
            .map(|_| {
                let mut encoder = GPU.encoder();
                host.renderer.preload(&mut encoder, &world, &host.view, &camera).unwrap();
                encoder.finish()
            })
            .collect();
        GPU.queue.submit(unsent);
        host.frame(&world, &camera).unwrap();
        let distances = host.distances().unwrap();
        assert_eq!(holes(&camera, &distances), 0);
        let bottom = camera.ray(DVec2::new(128.5, 143.5));
        assert!(body.raycast(bottom).is_none() || distances[143 * 256 + 128].is_finite());
    }
}
