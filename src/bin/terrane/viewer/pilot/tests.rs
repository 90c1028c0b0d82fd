//! What the pilot promises.

use terrane::glam::Vec3;
use terrane::{Edit, World};

use super::walking::*;
use super::*;

const SIZE: UVec2 = UVec2::new(640, 360);

fn pilot_over(body: &Body, vantage: Vantage) -> Pilot {
    Pilot::new(body, body.camera(vantage, SIZE), ViewOptions::default())
}

fn clearance(pilot: &Pilot, body: &Body) -> f64 {
    pilot.camera(SIZE).eye.length() - body.radius() - body.floor(pilot.place())
}

#[test]
fn it_starts_with_the_camera_that_it_was_given() {
    let world = World::built_in();
    let body = &world.bodies()[0];
    for pitch in [-90.0, -10.0, 60.0] {
        let vantage = Vantage {
            lat: Some(90.0),
            heading: Some(130.0),
            pitch: Some(pitch),
            altitude: Some(50.0),
            ..Vantage::default()
        };
        let (given, flown) = (body.camera(vantage, SIZE), pilot_over(body, vantage).camera(SIZE));
        assert!(given.eye.distance(flown.eye) < 1e-6 && given.up().distance(flown.up()) < 1e-9);
    }
}

#[test]
fn the_ground_that_is_held_stays_under_the_pointer_and_the_view_can_be_said_again() {
    let world = World::parse("flat", "<Planet radius='6e6'/>").unwrap();
    let body = &world.bodies()[0];
    for altitude in [50.0, 9e6] {
        let mut pilot = pilot_over(
            body,
            Vantage { altitude: Some(altitude), pitch: Some(-75.0), ..Vantage::default() },
        );
        let (grip, pointer) = (
            body.raycast(pilot.camera(SIZE).ray(DVec2::new(320.0, 230.0))).unwrap().point,
            DVec2::new(370.0, 260.0),
        );
        assert!(pilot.drag(grip, pilot.camera(SIZE).ray(pointer)));
        assert!(pilot.camera(SIZE).project(grip).unwrap().distance(pointer) < 0.01);
        let (mut zoomed, far) = (
            Pilot::new(body, pilot.camera(SIZE), pilot.options),
            pilot.camera(SIZE).eye.distance(grip),
        );
        zoomed.approach(body, grip, 2.0);
        assert!(
            zoomed.camera(SIZE).project(grip).unwrap().distance(pointer) < 0.2
                && zoomed.camera(SIZE).eye.distance(grip) < far / 7.0
        );
        pilot.pass_hours(3.0);
        let (camera, said) = (pilot.camera(SIZE), body.camera(pilot.vantage(body), SIZE));
        assert!(
            said.eye.distance(camera.eye) < 1e-6
                && said.up().distance(camera.up()) < 1e-9
                && said.sun.distance(camera.sun) < 0.1
        );
    }
}

#[test]
fn diving_from_orbit_ends_just_above_the_ground() {
    let world = World::built_in();
    let body = &world.bodies()[0];
    let mut pilot = pilot_over(body, Vantage::default());
    let dive = Controls {
        thrust: DVec3::new(0.0, -1.0, -1.0),
        approach: 0.1,
        hurry: true,
        ..Controls::default()
    };
    for _ in 0..300 {
        pilot.step(body, &dive, SIZE, 0.1);
        assert!(clearance(&pilot, body) > LOWEST_FLIGHT - 1e-6);
    }
    assert!(clearance(&pilot, body) < 1.5);
}

#[test]
fn ground_that_rises_under_a_still_camera_lifts_it() {
    let mut world = World::built_in();
    let id = world.bodies()[0].id();
    let mut pilot = pilot_over(&world[id], Vantage { altitude: Some(2.0), ..Vantage::default() });
    world.edit(id, [Edit::Raise { at: pilot.place(), radius: 50_000.0, amount: 9000.0 }]).unwrap();
    pilot.step(&world[id], &Controls::default(), SIZE, 0.016);
    assert!((clearance(&pilot, &world[id]) - LOWEST_FLIGHT).abs() < 1e-6);
}

#[test]
fn a_teleport_into_a_mountain_ends_on_top_of_it() {
    let world = World::built_in();
    let body = &world.bodies()[0];
    let mut pilot = pilot_over(body, Vantage::default());
    let mut buried = body.camera(crate::cli::named_view(body, "mountains").unwrap(), SIZE);
    buried.eye = buried.eye.normalize() * (body.radius() - 100.0);
    pilot.take_over(body, buried);
    assert!((clearance(&pilot, body) - LOWEST_FLIGHT).abs() < 1e-6);
}

#[test]
fn a_walker_goes_in_at_the_door_up_the_stairs_and_stops_at_a_wall() {
    let xml = r#"<Planet radius="6e6"><Villages><House lat="9" lon="9" pipeline="townhouse"/></Villages></Planet>"#;
    let world = World::parse("flat", xml).unwrap();
    let (body, house) =
        (&world.bodies()[0], world.bodies()[0].houses_near(LatLon::new(9.0, 9.0), 1.0).remove(0));
    let (door, [foot, head]) =
        (house.cells().entrance().unwrap().cell.middle(), house.cells().landings()[0]);
    let walk = |from: Vec3, towards: Vec3, seconds: u32| {
        let mut camera = body.camera(Vantage::default(), SIZE);
        let (back, up) = (
            house.rotation() * (from - towards).with_y(0.0).normalize().as_dvec3(),
            house.rotation() * DVec3::Y,
        );
        camera.eye = house.to_body(from) + up * EYE_HEIGHT;
        camera.orientation = DQuat::from_mat3(&DMat3::from_cols(up.cross(back), up, back));
        let mut pilot =
            Pilot { walking: Some(0.0), ..Pilot::new(body, camera, ViewOptions::default()) };
        let onward = Controls { thrust: DVec3::NEG_Z, ..Controls::default() };
        (0..seconds * 10).for_each(|_| _ = pilot.step(body, &onward, SIZE, 0.1));
        house.to_house(pilot.camera(SIZE).eye - up * EYE_HEIGHT)
    };
    assert!(walk(door + Vec3::new(0.0, -house.cells().lift(), 5.0), door, 2).distance(door) < 0.05);
    assert!(
        walk(foot.middle(), head.middle(), 2)
            .distance(head.middle().lerp(foot.middle().with_y(3.0), 1.0 / 6.0))
            < 0.2
    );
    let stopped = walk(door + Vec3::new(2.0, 0.0, 0.0), door + Vec3::new(2.0, 0.0, 9.0), 3);
    assert!((stopped - door).z < 0.65 && stopped.y.abs() < 0.02, "{stopped}");
}

#[test]
fn a_walker_falls_lands_and_jumps_under_the_bodys_gravity() {
    let world = World::parse("flat", r#"<Planet radius="1e6" surfaceGravity="2"/>"#).unwrap();
    let body = &world.bodies()[0];
    let mut pilot =
        pilot_over(body, Vantage { altitude: Some(EYE_HEIGHT + 9.0), ..Vantage::default() });
    pilot.step(body, &Controls { toggle_walking: true, ..Controls::default() }, SIZE, 0.0);
    let airborne =
        (0..1000).take_while(|_| pilot.step(body, &Controls::default(), SIZE, 0.01)).count();
    assert!(airborne.abs_diff(300) <= 1, "9 m at 2 m/s2 takes 3 s, not {airborne} steps");
    pilot.step(body, &Controls { jump: true, ..Controls::default() }, SIZE, 2.0);
    assert!((pilot.altitude - EYE_HEIGHT - 4.0).abs() < 1e-6);
}
