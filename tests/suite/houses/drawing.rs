//! Houses in pictures.

use terrane::glam::{DMat3, DQuat, DVec2, DVec3, Vec3};
use terrane::houses::{HouseSite, Layer};
use terrane::{Body, Camera, House, LatLon, Quality, Ray, Vantage, World};

use super::villages::{HERE, country, dry_place, settled_country};
use super::*;
use crate::offscreen::Offscreen;
use crate::support::*;

fn housing_host() -> Offscreen {
    let mut host = host();
    host.view.options.effects.houses = true;
    host
}

fn looking(body: &Body, eye: DVec3, at: DVec3, fov: f64) -> Camera {
    let (mut camera, back) = (camera(body, LatLon::under(eye), 2.0, None), (eye - at).normalize());
    let right = eye.cross(back).normalize();
    (camera.eye, camera.fov, camera.orientation) =
        (eye, fov, DQuat::from_mat3(&DMat3::from_cols(right, back.cross(right), back)));
    camera
}

fn rays(camera: &Camera) -> impl Iterator<Item = Ray> {
    (0..SIZE.x * SIZE.y)
        .map(|index| camera.ray(DVec2::new((index % SIZE.x).into(), (index / SIZE.x).into()) + 0.5))
}

fn lone(name: &str) -> (World, House) {
    let mut world = country("");
    let (id, at) = (first(&world).id(), dry_place(first(&world)));
    world.place(id, [HouseSite::new(at, built_in(name), skin("village"))]).unwrap();
    let house = world[id].houses_near(at, 1.0).remove(0);
    (world, house)
}

#[test]
fn what_is_drawn_is_what_rays_meet() {
    let ((world, house), mut host) = (lone("townhouse"), housing_host());
    let camera = looking(
        first(&world),
        house.to_body(Vec3::new(9.0, 9.0, 26.0)),
        house.to_body(Vec3::Y * 4.0),
        40.0,
    );
    let distances = settled(&mut host, &world, &camera);
    let hits = rays(&camera).zip(distances).step_by(7).filter_map(|(ray, drawn)| {
        let (hit, house) = first(&world).raycast_with_houses(Ray { reach: 45.0, ..ray })?;
        house.map(|_| (hit.distance - f64::from(drawn)).abs() < 0.02)
    });
    let agreed: Vec<bool> = hits.collect();
    assert!(
        agreed.len() > 400
            && agreed.iter().filter(|&&agrees| agrees).count() * 100 > 90 * agreed.len()
    );
    host.view.options.terrain_only = true;
    assert_eq!(host.finished(&world, &camera).unwrap().0.stats.houses, 0);
}

#[test]
fn corners_meet_the_ground_at_every_level_that_draws_them() {
    let ((mut world, house), mut host) = (lone("tower"), housing_host());
    let (id, at) = (first(&world).id(), house.site().at);
    for is_dug in [false, true] {
        if is_dug {
            world
                .edit(
                    id,
                    [terrane::Edit::Lower {
                        at: moved(&world[id], at, 3.0, -3.0),
                        radius: 12.0,
                        amount: 3.0,
                    }],
                )
                .unwrap();
        }
        let house = world[id].houses_near(at, 1.0).remove(0);
        for distance in [20.0, 60.0, 200.0, 500.0] {
            let eye = house.to_body(Vec3::new(3.0, 0.6 * distance, distance));
            let camera = looking(&world[id], eye, house.to_body(Vec3::new(3.0, 3.5, 6.0)), 40.0);
            let (distances, pixel) =
                (settled(&mut host, &world, &camera), f64::from(distance) / camera.focal_length());
            let drawn = |point: Vec3| {
                let seen = camera.orientation.inverse() * (house.to_body(point) - eye);
                let at = (DVec2::new(seen.x, -seen.y) / -seen.z * camera.focal_length()
                    + SIZE.as_dvec2() / 2.0)
                    .floor();
                house.to_house(
                    eye + camera.ray(at + 0.5).direction
                        * f64::from(distances[at.y as usize * SIZE.x as usize + at.x as usize]),
                )
            };
            // Down the front wall, one sees wall and then the ground before it, and never under the house.
            for x in [1.0, 5.0].map(|x: f32| x.midpoint(if pixel > 0.5 { 3.0 } else { x })) {
                let column: Vec<Vec3> =
                    (0..56).map(|step| drawn(Vec3::new(x, 9.0 - 0.2 * step as f32, 6.2))).collect();
                let foot = column
                    .iter()
                    .take_while(|point| point.z < 6.45)
                    .map(|point| point.y)
                    .fold(f32::MAX, f32::min);
                assert!(
                    column.iter().all(|point| point.z > 5.8),
                    "one sees under it from {distance} m"
                );
                assert!(
                    f64::from(foot) < 0.1 + 2.5 * pixel,
                    "it is buried to {foot} m from {distance} m"
                );
            }
        }
    }
}

#[test]
fn from_within_a_room_no_sky_shows_but_through_glass() {
    let ((world, house), mut host) = (lone("townhouse"), housing_host());
    let openings: Vec<Vec3> = house
        .cells()
        .parts()
        .filter(|(slot, part)| slot.layer == Layer::Wall && part.opening.is_some())
        .map(|(slot, _)| slot.position())
        .collect();
    let mut through_glass = 0;
    for (room, way) in house
        .cells()
        .rooms()
        .iter()
        .zip([Vec3::ONE, Vec3::new(-1.0, 0.6, 1.0), Vec3::new(-1.0, -0.3, -1.0)].iter().cycle())
    {
        let eye = room.cells[0].middle() + Vec3::Y * 2.0;
        let camera = looking(first(&world), house.to_body(eye), house.to_body(eye + way), 90.0);
        for (ray, drawn) in rays(&camera)
            .zip(settled(&mut host, &world, &camera))
            .filter(|(_, drawn)| *drawn > 20.0)
        {
            let way = (house.rotation().inverse() * ray.direction).as_vec3();
            let point = eye + way * house.solid().raycast(eye, way, drawn).unwrap();
            assert!(
                openings.iter().any(|opening| (point - opening - Vec3::Y * 1.1)
                    .abs()
                    .cmplt(Vec3::new(0.55, 1.15, 0.55))
                    .all()),
                "light leaks in at {point}"
            );
            through_glass += 1;
        }
    }
    assert!(through_glass > 500);
}

#[test]
fn no_tree_stands_in_or_over_a_house() {
    let (world, mut host) = (settled_country(), host());
    (host.view.options.effects.plants, host.view.options.quality) = (true, Quality::Medium);
    let (body, houses) = (first(&world), first(&world).houses_near(HERE, 3000.0));
    let camera = camera(body, houses[5].site().at, 260.0, Some(-90.0));
    let tops = rays(&camera)
        .zip(settled(&mut host, &world, &camera))
        .map(|(ray, drawn)| ray.origin + ray.direction * f64::from(drawn));
    let crowns: Vec<DVec3> = tops
        .step_by(3)
        .filter(|top| top.length() - body.radius() - body.height(LatLon::under(*top)) > 3.0)
        .collect();
    assert!(crowns.len() > 500);
    for house in body.houses_near(houses[5].site().at, 100.0) {
        let is_over = |top: &DVec3| {
            house.cells().cells().any(|(id, _)| {
                (house.to_house(*top) - id.middle()).with_y(0.0).abs().max_element() < 1.0
            })
        };
        assert!(!crowns.iter().any(is_over));
    }
}

#[test]
fn windows_glow_at_night_and_villages_are_lights_from_orbit() {
    let (world, mut host) = (settled_country(), housing_host());
    host.view.options.effects.exposure = true;
    let at = first(&world).houses_near(HERE, 3000.0)[0].site().at;
    for (altitude, pitch, least) in [(14.0, -15.0, 10), (50.0, -15.0, 3), (1.5e5, -60.0, 200)] {
        let place = moved(first(&world), at, 0.0, -(3.0_f64 * altitude).min(500.0));
        let vantage = Vantage {
            lat: Some(place.lat),
            lon: Some(place.lon),
            altitude: Some(altitude),
            pitch: Some(pitch),
            hour: Some(0.0),
            ..Vantage::default()
        };
        let mut warm_pixels = |has_houses: bool| {
            host.view.options.effects.houses = has_houses;
            host.finished(&world, &first(&world).camera(vantage, SIZE)).unwrap();
            host.picture()
                .unwrap()
                .pixels()
                .filter(|pixel| pixel[0] > 70 && pixel[0] > pixel[2].saturating_add(25))
                .count()
        };
        assert_eq!(
            (warm_pixels(true) >= least, warm_pixels(false)),
            (true, 0),
            "from {altitude} m"
        );
    }
}

#[test]
fn draw_calls_do_not_grow_with_the_houses() {
    let mut host = housing_host();
    let calls = [10, 2500].map(|count: u32| {
        let mut world = planet(6e6, "");
        let id = first(&world).id();
        let site = |index: u32| {
            HouseSite::new(
                moved(&world[id], HERE, f64::from(index % 50) * 18.0, f64::from(index / 50) * 18.0),
                built_in("cottage"),
                skin("village"),
            )
        };
        let sites: Vec<HouseSite> = (0..count).map(site).collect();
        world.place(id, sites).unwrap();
        let stats =
            host.finished(&world, &camera(&world[id], HERE, 12.0, Some(-10.0))).unwrap().0.stats;
        assert_eq!(stats.houses, count as usize);
        stats.draw_calls
    });
    assert!(calls[1] <= calls[0] + 2 && calls[1] < 40, "{calls:?}");
}
