//! Centimetres on an Earth-sized body, and the seams of the cube.

use terrane::glam::DVec3;
use terrane::{DebugView, LatLon, World};

use crate::accuracy::points;
use crate::support::*;

fn peak(world: &World) -> LatLon {
    let places = scattered(20_000);
    first(world)
        .heights(&places)
        .into_iter()
        .zip(places)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap()
        .1
}

#[test]
fn a_centimetre_transect_matches_f64() {
    let world = World::built_in();
    let peak = peak(&world);
    let places: Vec<LatLon> =
        (0..600).map(|step| moved(first(&world), peak, 0.01 * f64::from(step), 0.0)).collect();
    let [cpu, gpu] = on_both(first(&world), &places);
    assert!(cpu[0].height > 4000.0);
    cpu.iter().zip(&gpu).for_each(|(cpu, gpu)| assert_near(gpu.height, cpu.height, 0.001));
}

#[test]
fn no_seed_gives_terraces() {
    for seed in [0, -1, i32::MIN, i32::MAX] {
        let noise = |kind: &str| {
            format!(
                "<Modifier type='VertexDataNoise' noiseType='{kind}Fractal' seed='{seed}' dataIndex='0' frequency='50' octaves='8' strength='4000'/><Modifier type='UpdateFinalHeight' dataIndex='0'/>"
            )
        };
        let world = planet(6_371_000.0, &["Gradient", "Perlin", "Value"].map(noise).concat());
        let peak = peak(&world);
        let places: Vec<LatLon> =
            (0..200).map(|step| moved(first(&world), peak, 0.02 * f64::from(step), 0.0)).collect();
        let heights: Vec<f64> =
            on_gpu(first(&world), &places, 1.0).iter().map(|sample| sample.height).collect();
        assert!((heights[199] - heights[0]).abs() > 1e-3);
        heights
            .windows(3)
            .for_each(|three| assert_near(three[1], three[0].midpoint(three[2]), 1e-5));
    }
}

#[test]
fn heights_and_normals_are_continuous_over_all_cube_edges_and_corners() {
    let world = ridges();
    let ways = (0..27).map(|index| {
        DVec3::new(f64::from(index % 3), f64::from(index / 3 % 3), f64::from(index / 9)) - 1.0
    });
    let seams: Vec<LatLon> =
        ways.filter(|way| way.length_squared() > 1.5).map(LatLon::under).collect();
    assert_eq!(seams.len(), 12 + 8);
    let around = [(0.0, 0.0), (1e-3, 0.0), (-1e-3, 0.0), (0.0, 1e-3), (0.0, -1e-3)];
    let places: Vec<LatLon> = seams
        .iter()
        .flat_map(|&seam| around.map(|(east, north)| moved(first(&world), seam, east, north)))
        .collect();
    let [cpu, gpu] = on_both(first(&world), &places);
    for (cpu, gpu) in cpu.iter().zip(&gpu) {
        assert_near(gpu.height, cpu.height, 1e-3);
        assert!(gpu.normal.abs_diff_eq(cpu.normal, 1e-3));
    }
    for seam in gpu.chunks(around.len()) {
        for side in seam {
            assert_near(side.height, seam[0].height, 5e-3);
            assert!(side.normal.abs_diff_eq(seam[0].normal, 5e-3));
        }
    }
}

/// The ground is 8 km up and bends only over kilometres, so any noise in the picture is rounding.
#[test]
fn the_finest_tiles_have_clean_normals_and_depths_over_seams_too() {
    let world = planet(
        6_371_000.0,
        "<Modifier type='AddHeight' height='8000'/>
        <Modifier type='VertexDataNoise' dataIndex='0' frequency='40' octaves='6' strength='9000'><DomainWarping frequency='2' amplitude='0.3'/></Modifier>
        <Modifier type='UpdateFinalHeight' dataIndex='0'/>",
    );
    let (body, mut host) = (first(&world), host());
    host.view.options.debug = Some(DebugView::Normals);
    for place in [peak(&world), CUBE_CORNER, CUBE_EDGE, NORTH_POLE] {
        let camera = camera(body, place, 0.6, Some(-90.0));
        for point in points(&camera, &settled(&mut host, &world, &camera)).into_iter().step_by(11) {
            assert_near(point.length() - body.radius(), body.height(LatLon::under(point)), 1e-4);
        }
        let picture = host.picture().unwrap();
        let middle = picture.get_pixel(SIZE.x / 2, SIZE.y / 2).0;
        assert!(
            picture
                .pixels()
                .all(|pixel| (0..3).all(|channel| pixel[channel].abs_diff(middle[channel]) <= 1)),
            "at {place:?}"
        );
        let expected = (body.ground(place).normal * 0.5 + 0.5) * 255.0;
        (0..3).for_each(|channel| assert_near(middle[channel].into(), expected[channel], 9.0));
    }
}

#[test]
fn vertices_can_be_two_centimetres_apart() {
    let world = planet(
        6_371_000.0,
        "<Modifier type='AddHeight' height='8000'/><Modifier type='VertexDataNoise' dataIndex='0' frequency='3e7' strength='0.04'/><Modifier type='UpdateFinalHeight' dataIndex='0'/>",
    );
    let camera = camera(first(&world), peak(&world), 0.5, Some(-90.0));
    let mut host = host();
    host.view.options.error = 0.2;
    let seen = points(&camera, &settled(&mut host, &world, &camera));
    for point in seen.into_iter().step_by(11) {
        assert_near(
            point.length() - 6_371_000.0,
            first(&world).height(LatLon::under(point)),
            0.0015,
        );
    }
}

#[test]
fn the_ground_does_not_jitter_as_the_eye_creeps_at_two_metres() {
    let (world, mut host) = (ridges(), host());
    let mut camera = camera(first(&world), peak(&world), 2.0, Some(-90.0));
    let start = settled(&mut host, &world, &camera);
    let middle = (SIZE.y / 2 * SIZE.x + SIZE.x / 2) as usize;
    let ray = camera.ray(SIZE.as_dvec2() / 2.0 + 0.5).direction;
    for step in 1..=8 {
        camera.eye += ray * 0.0005;
        host.frame(&world, &camera).unwrap();
        assert_near(
            host.distances().unwrap()[middle].into(),
            f64::from(start[middle]) - 0.0005 * f64::from(step),
            5e-5,
        );
    }
}

#[test]
fn tiles_with_no_renderer_hold_the_true_heights() {
    let (world, mut host, mut tiles) = (ridges(), host(), Vec::new());
    let (body, camera) = (first(&world), camera(first(&world), CUBE_CORNER, 2.0, None));
    while !host.preload(&world, &camera).unwrap().stats.settled {
        tiles.extend(host.renderer.new_tiles());
    }
    tiles.sort_by(|a, b| a.spacing().total_cmp(&b.spacing()));
    let mut generator = terrane::TileHeights::new(&GPU.device, &GPU.queue, body).unwrap();
    let heights = generator.read(&tiles[..3]).unwrap();
    assert_eq!(heights.len(), 3 * terrane::Tile::SAMPLES);
    for (height, up) in heights.into_iter().zip(tiles.iter().flat_map(|tile| tile.directions())) {
        assert_near(height, body.height(LatLon::under(up)), 0.01);
    }
}

#[test]
fn a_heavy_planet_gets_fewer_tiles_a_frame() {
    let most_in_a_frame = |count: usize| {
        let noise = "<Modifier type='VertexDataNoise' dataIndex='0' octaves='64' lacunarity='1.5' frequency='1'/><Modifier type='UpdateFinalHeight' dataIndex='0'/>";
        let world = planet(6e6, &noise.repeat(count));
        let (camera, mut host) =
            (camera(first(&world), CUBE_EDGE, 2.0, None), host_with(64, 20 << 20));
        let frames =
            std::iter::repeat_with(|| host.preload(&world, &camera).unwrap().stats.generated);
        frames.filter(|&generated| generated > 0).take(2).max().unwrap()
    };
    assert!(most_in_a_frame(1) >= 64 && most_in_a_frame(30) <= 8);
}
