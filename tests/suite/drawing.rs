//! Settled pictures.

use terrane::{Edit, LatLon, Quality, World};

use crate::accuracy::{height_error, points};
use crate::support::*;

const SOMEWHERE: LatLon = LatLon::new(-21.0, 133.0);

#[test]
fn what_is_drawn_is_within_the_promised_error_and_has_no_holes() {
    let (world, mut host) = (ridges(), host());
    let views = [
        (CUBE_CORNER, 2.0, 2.0),
        (CUBE_EDGE, 150.0, 0.5),
        (NORTH_POLE, 9000.0, 1.0),
        (SOMEWHERE, 30.0, 6.0),
        (CUBE_CORNER, 4e5, 2.0),
    ];
    for (place, altitude, error) in views {
        host.view.options.error = error;
        let camera = camera(first(&world), place, altitude, None);
        let distances = settled(&mut host, &world, &camera);
        let measured = height_error(first(&world), &camera, &distances);
        assert!(measured <= error, "{measured} px from {altitude} m");
        assert_eq!(holes(&camera, &distances), 0);
    }
}

#[test]
fn plains_cost_few_triangles_and_keep_their_shading_samples() {
    let stats = |world: &World| {
        let (mut host, camera) = (host(), camera(first(world), SOMEWHERE, 200.0, Some(-25.0)));
        host.settle(world, &camera).unwrap();
        host.frame(world, &camera).unwrap().stats
    };
    let (flat, rough) = (stats(&planet(6_371_000.0, "")), stats(&ridges()));
    assert_eq!(flat.triangles, 64 * flat.tiles as u64);
    assert!(
        rough.triangles > 3 * flat.triangles && 3 * flat.tiles > rough.tiles,
        "{flat:?}\n{rough:?}"
    );
}

#[test]
fn a_still_camera_generates_nothing_and_a_teleport_settles_within_thirty_frames() {
    let (world, mut host) = (ridges(), host());
    settled(&mut host, &world, &camera(first(&world), SOMEWHERE, 1e7, None));
    let ground = camera(first(&world), CUBE_EDGE, 2.0, None);
    let frames = (1..=30).find(|_| host.frame(&world, &ground).unwrap().stats.settled);
    assert!(frames.is_some());
    let picture = host.picture().unwrap();
    for _ in 0..5 {
        let stats = host.frame(&world, &ground).unwrap().stats;
        assert!(stats.settled && stats.generated == 0);
    }
    assert!(picture == host.picture().unwrap());
}

#[test]
fn a_tiny_pool_gives_less_detail_and_no_holes() {
    let world = ridges();
    let camera = camera(first(&world), CUBE_CORNER, 3000.0, None);
    let [(few, coarse), (many, _)] = [host_with(64, 12 << 20), host()].map(|mut host| {
        let distances = settled(&mut host, &world, &camera);
        (host.frame(&world, &camera).unwrap().stats, distances)
    });
    assert!(few.tiles < many.tiles && few.gpu_bytes < 32 << 20, "{few:?}\n{many:?}");
    assert_eq!(holes(&camera, &coarse), 0);
    assert!(coarse[coarse.len() / 2..].iter().all(|distance| distance.is_finite()));
}

#[test]
fn culling_does_not_change_the_picture() {
    let world = ridges();
    for (altitude, pitch) in [(5.0, Some(3.0)), (20_000.0, None), (2e6, None)] {
        let (mut host, camera) = (host(), camera(first(&world), CUBE_CORNER, altitude, pitch));
        host.view.options.quality = Quality::Low;
        let culled = settled(&mut host, &world, &camera);
        let culled_tiles = host.frame(&world, &camera).unwrap().stats.tiles;
        // This one frame draws the same tiles, as any new ones have yet to be measured.
        host.view.options.culling = false;
        assert!(host.frame(&world, &camera).unwrap().stats.tiles > culled_tiles);
        let differing =
            culled.iter().zip(host.distances().unwrap()).filter(|&(&a, b)| a != b).count();
        assert!(differing <= 2, "{differing} pixels differ from {altitude} m");
    }
}

#[test]
fn the_ground_is_there_from_a_basin_and_from_a_dug_crater() {
    let mut world = planet(6_371_000.0, "<Modifier type='AddHeight' height='-9000'/>");
    let mut host = host();
    for dig in [None, Some(Edit::Crater { at: SOMEWHERE, radius: 900.0, depth: 400.0 })] {
        world.edit(first(&world).id(), dig).unwrap();
        let camera = camera(first(&world), SOMEWHERE, 2.0, Some(0.0));
        let distances = settled(&mut host, &world, &camera);
        assert!(
            distances[distances.len() / 2 + 2 * SIZE.x as usize..]
                .iter()
                .all(|distance| distance.is_finite())
        );
        assert!(height_error(first(&world), &camera, &distances) <= 2.0);
    }
}

#[test]
fn bodies_from_a_metre_to_a_star_are_round_and_whole() {
    let mut host = host();
    for radius in [1.0, 7e8] {
        let world = planet(radius, "");
        let camera = first(&world).camera(Default::default(), SIZE);
        let seen = points(&camera, &settled(&mut host, &world, &camera))
            .into_iter()
            .filter(|point| point.is_finite())
            .count();
        let disc = std::f64::consts::PI * (0.86 * f64::from(SIZE.y) / 2.0).powi(2);
        assert_near(seen as f64 / disc, 1.0, 0.02);
    }
}

#[test]
fn the_sea_covers_low_ground_at_its_own_level_unless_only_terrain_is_drawn() {
    let xml = "<Planet radius='6371000' hasWater='true' seaLevel='40'><Terrain><Modifiers><Modifier type='AddHeight' height='-60'/></Modifiers></Terrain></Planet>";
    let (world, mut host) = (parse(xml), host());
    for (altitude, terrain_only, level) in
        [(2.0, false, 40.0), (5000.0, false, 40.0), (2.0, true, -60.0)]
    {
        host.view.options.terrain_only = terrain_only;
        let camera = camera(first(&world), SOMEWHERE, altitude, Some(-45.0));
        for point in points(&camera, &settled(&mut host, &world, &camera)).into_iter().step_by(97) {
            assert_near(point.length() - 6_371_000.0, level, 0.002 * point.distance(camera.eye));
        }
        let [red, _, blue] = host.picture().unwrap().get_pixel(20, 100).0;
        assert_eq!(blue > red + 20, !terrain_only);
    }
}

#[test]
fn a_planet_whose_table_outgrows_a_uniform_binding_is_drawn_as_truly() {
    let noise = |seed: i32| {
        format!(
            "<Modifier type='VertexDataNoise' dataIndex='0' seed='{seed}' octaves='64' lacunarity='1.03' gain='1' strength='300'/><Modifier type='UpdateFinalHeight' dataIndex='0'/>"
        )
    };
    let world = planet(5000.0, &(0..33).map(noise).collect::<String>());
    assert!(terrane::tile_shader(first(&world)).unwrap().contains("var table: texture_2d"));
    let mut camera = first(&world).camera(Default::default(), SIZE);
    camera.size /= 4;
    assert!(height_error(first(&world), &camera, &settled(&mut host(), &world, &camera)) <= 1.0);
}
