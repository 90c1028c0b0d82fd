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
    let mut other = host.renderer.view(terrane::wgpu::TextureFormat::Rgba8UnormSrgb).unwrap();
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
        let mut flashes: Vec<u8> =
            blocks[0].pixels().zip(blocks[1].pixels()).map(|(a, b)| a[1].abs_diff(b[1])).collect();
        flashes.sort_unstable();
        // Blocks on a skyline change by much when it moves by little.
        worst_flash = worst_flash.max(flashes[flashes.len() * 99 / 100].into());
    }
    (worst_move, worst_flash)
}

/// Ground moves straight up or down. At a silhouette one surface may uncover another, so there the
/// point is compared with its neighbours too, one of which must have been on the same ground.
fn movement(camera: &Camera, before: &[f32], after: &[f32]) -> f64 {
    let (old, new, width) = (points(camera, before), points(camera, after), SIZE.x as usize);
    let moved = |index: usize| {
        let around = [
            index - width - 1,
            index - width,
            index - width + 1,
            index - 1,
            index,
            index + 1,
            index + width - 1,
            index + width,
            index + width + 1,
        ];
        let (nearest, farthest) = around.iter().fold((f32::INFINITY, 0.0_f32), |(a, b), &other| {
            (a.min(before[other]), b.max(before[other]))
        });
        let rise = (new[index].length() - old[index].length()).abs() * camera.focal_length()
            / f64::from(after[index].min(before[index]));
        let is_within_a_pixel = (nearest..=farthest).contains(&after[index]);
        if is_within_a_pixel {
            if rise.is_finite() { rise.min(1.0 - 1e-9) } else { 0.0 }
        } else {
            rise
        }
    };
    let inner = (width + 1..before.len() - width - 1)
        .filter(|index| !matches!(index % width, 0) && index % width != width - 1);
    inner.map(moved).fold(0.0, f64::max)
}

#[test]
fn nothing_pops_on_a_descent_and_a_climb() {
    let (world, mut host) = (ridges(), host_with(96, 96 << 20));
    let body = first(&world);
    let [high, low] = [3e6, 2.0]
        .map(|altitude| camera(body, CUBE_CORNER, altitude, Some(-50.0 - altitude / 1e5)));
    let cameras = [(high, low), (low, high)]
        .map(|(from, to)| flight(body, from, to, 200, |place| body.floor(place)))
        .concat();
    host.settle(&world, &high).unwrap();
    let (moved, flashed) = worst_changes(&mut host, &world, &cameras);
    println!("moved {moved} flashed {flashed}");
    assert!(moved > 0.0 && moved <= 1.0, "a point moved by {moved} px");
    assert!(flashed <= 4.0, "the shading jumped by {flashed} of 255");
}

#[test]
fn fast_low_flight_on_a_small_budget_shows_no_hole() {
    let (world, mut host) = (ridges(), host_with(12, 96 << 20));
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
    for camera in (0..60).map(at) {
        host.frame(&world, &camera).unwrap();
        let distances = host.distances().unwrap();
        assert_eq!(holes(&camera, &distances), 0);
        let bottom = camera.ray(DVec2::new(128.5, 143.5));
        assert!(body.raycast(bottom).is_none() || distances[143 * 256 + 128].is_finite());
    }
}
