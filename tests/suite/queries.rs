//! Heights, rays and collision chunks.

use std::collections::HashMap;

use terrane::glam::DVec2;
use terrane::{Body, Edit, LatLon, Ray, World};

use crate::support::*;

fn clearance(body: &Body, ray: Ray, distance: f64) -> f64 {
    let point = ray.origin + ray.direction.normalize() * distance;
    point.length() - body.radius() - body.height(LatLon::under(point))
}

fn ray_from(body: &Body, place: LatLon, altitude: f64, climb: f64) -> Ray {
    Ray::new(
        place.up() * (body.radius() + body.height(place) + altitude),
        place.north() + place.up() * climb,
    )
}

#[test]
fn single_and_batched_queries_agree_from_any_thread() {
    let (world, places) = (World::built_in(), scattered(333));
    let (snapshot, asked) = (world.clone(), places.clone());
    let batched = std::thread::spawn(move || first(&snapshot).grounds(&asked)).join().unwrap();
    let (body, mut biomes) = (first(&world), std::collections::HashSet::new());
    let samples = body.samples(&places, 0.1);
    for (index, height) in body.heights(&places).into_iter().enumerate() {
        let (ground, sample) = (batched[index], &samples[index]);
        assert_eq!((ground, height), (body.ground(places[index]), body.height(places[index])));
        assert_eq!((ground.height, ground.normal), (height, sample.normal));
        assert!(sample.biomes.iter().all(|&strength| strength <= sample.biomes[ground.biome]));
        assert_near(sample.biomes.iter().sum(), 1.0, 1e-4);
        biomes.insert(ground.biome);
    }
    assert_eq!(biomes.len(), body.biome_names().len());
}

#[test]
fn a_ray_stops_on_the_ground_and_passes_through_none_before() {
    let mut dug = ridges();
    let id = first(&dug).id();
    for at in scattered(24) {
        let ahead = |east: f64, north: f64| moved(&dug[id], at, east, north);
        let edits = [
            Edit::Flatten { at, radius: 300.0, height: dug[id].height(at) },
            Edit::Road {
                points: [(0.0, 10.0, 0.0), (3.0, 60.0, 1.2), (-4.0, 200.0, -1.0)]
                    .map(|(east, north, up)| (ahead(east, north), dug[id].height(at) + up))
                    .into(),
                width: 8.0,
                colour: None,
            },
            Edit::Crater { at: ahead(5.0, 40.0), radius: 30.0, depth: 6.0 },
            Edit::Trench {
                points: vec![ahead(-50.0, 90.0), ahead(0.0, 100.0), ahead(50.0, 90.0)],
                width: 2.0,
                depth: -1.5,
            },
        ];
        dug.edit(id, edits).unwrap();
    }
    let mut hits = 0;
    for world in [dug, World::built_in(), parse(include_str!("../everything.xml"))] {
        let body = first(&world);
        let starts = [(1.7, -0.01), (1.7, 0.02), (30.0, -0.1), (4e5, -0.6)].into_iter().cycle();
        for (place, (altitude, climb)) in scattered(24).into_iter().zip(starts) {
            let ray = Ray { reach: 2e4 + 4.0 * altitude, ..ray_from(body, place, altitude, climb) };
            let hit = body
                .raycast(ray)
                .inspect(|hit| assert_near(clearance(body, ray, hit.distance), 0.0, 1e-3));
            hits += usize::from(hit.is_some());
            let end = hit.map_or(ray.reach, |hit| hit.distance);
            let shares = (0..1500)
                .map(|step| f64::from(step) / 1500.0)
                .flat_map(|share| [share * share, 1.0 - share * share]);
            shares.for_each(|share| {
                assert!(
                    clearance(body, ray, end * share) > -1e-3,
                    "it passes under the ground at {share} of {end} m"
                )
            });
        }
    }
    assert!(hits > 40);
}

#[test]
fn a_ray_finds_a_thin_wall_from_afar_and_a_needle_from_orbit() {
    let mut world = planet(6_371_000.0, "");
    let (id, foot) = (first(&world).id(), moved(first(&world), CUBE_EDGE, 0.0, 3000.0));
    let wall = Edit::Trench {
        points: [-9.0, 9.0].map(|east| moved(&world[id], foot, east, 0.0)).into(),
        width: 0.05,
        depth: -3.0,
    };
    world.edit(id, [wall, Edit::Raise { at: NORTH_POLE, radius: 0.1, amount: 50.0 }]).unwrap();
    let level = ray_from(&world[id], CUBE_EDGE, 1.7, 0.0);
    assert_near(world[id].raycast(level).unwrap().distance, 3000.0, 0.06);
    assert_eq!(world[id].raycast(Ray { reach: 2999.0, ..level }), None);

    let (tip, eye) = (NORTH_POLE.up() * 6_371_040.0, LatLon::new(60.0, 10.0).up() * 9e6);
    assert_near(
        world[id].raycast(Ray::new(eye, tip - eye)).unwrap().point.distance(tip),
        0.0,
        0.05,
    );
}

#[test]
fn odd_rays_get_plain_answers() {
    let world = ridges();
    let (body, up) = (first(&world), CUBE_EDGE.up());
    assert_eq!(body.raycast(Ray::new(up * 7e6, up)), None);
    assert_eq!(body.raycast(Ray::new(up * 7e6, up * 0.0)), None);
    assert_eq!(body.raycast(Ray::new(up * f64::NAN, up)), None);
    assert_eq!(body.raycast(Ray::new(up * 0.0, up)).unwrap().distance, 0.0);
    assert_near(
        body.raycast(Ray::new(up * 6e9, -up)).unwrap().point.length(),
        body.radius() + body.height(CUBE_EDGE),
        1e-3,
    );
}

#[test]
fn rays_agree_with_the_drawn_ground() {
    let (world, mut host) = (ridges(), host());
    host.view.options.error = 0.5;
    let camera = camera(first(&world), CUBE_CORNER, 40.0, Some(-65.0));
    let distances = settled(&mut host, &world, &camera);
    for index in (0..SIZE.element_product()).step_by(331) {
        let hit = first(&world)
            .raycast(camera.ray(DVec2::new((index % SIZE.x).into(), (index / SIZE.x).into()) + 0.5))
            .unwrap();
        assert_near(
            f64::from(distances[index as usize]) / hit.distance,
            1.0,
            2.0 / camera.focal_length(),
        );
    }
}

#[test]
fn chunks_join_exactly_over_a_cube_corner() {
    let world = ridges();
    let (body, mut edges) = (first(&world), HashMap::new());
    let keys = body.chunks_near(CUBE_CORNER, 60.0, 1.0).unwrap();
    for chunk in keys.iter().map(|&key| body.chunk(key)) {
        for triangle in &chunk.triangles {
            let [a, b, c] = triangle.map(|index| chunk.vertices[index as usize]);
            assert!((b - a).cross(c - a).dot(a) > 0.0, "it faces down");
            assert_near(a.length() - body.radius(), body.height(LatLon::under(a)), 1e-6);
            let mut sides = [(a, b), (b, c), (c, a)]
                .map(|(from, to)| from.normalize().distance(to.normalize()) * body.radius());
            sides.sort_by(f64::total_cmp);
            assert!(sides[0] > 0.25 && sides[0] <= 1.0);
            for (from, to) in [(a, b), (b, c), (c, a)] {
                edges.insert([from, to].map(|point| point.to_array().map(f64::to_bits)), from);
            }
        }
        assert!(chunk.local_vertices().all(|vertex| vertex.length() < 60.0));
    }
    // Every edge within the area has its twin, running the other way.
    let inner = edges
        .iter()
        .filter(|(_, point)| point.normalize().distance(CUBE_CORNER.up()) * body.radius() < 58.0);
    assert!(
        inner.clone().count() > 50_000
            && inner.into_iter().all(|([from, to], _)| edges.contains_key(&[*to, *from]))
    );
    assert!(body.chunks_near(CUBE_CORNER, 1e6, 0.1).is_err());
}

#[test]
fn an_edit_makes_stale_the_chunks_that_it_changes_and_few_others() {
    let before = ridges();
    let (mut after, id) = (before.clone(), first(&before).id());
    let paint = Edit::Paint { at: CUBE_EDGE, radius: 500.0, colour: [1.0; 3], opacity: 1.0 };
    after.edit(id, [Edit::Crater { at: CUBE_EDGE, radius: 12.0, depth: 3.0 }, paint]).unwrap();
    let keys = before[id].chunks_near(CUBE_EDGE, 100.0, 1.0).unwrap();
    let mut stale = 0;
    for &key in &keys {
        let (old, is_stale) = (
            before[id].chunk(key),
            before[id].chunk_revision(key) != after[id].chunk_revision(key),
        );
        assert!(is_stale || old == after[id].chunk(key));
        stale += usize::from(is_stale);
    }
    assert!((1..=9).contains(&stale) && keys.len() > 50);
}

#[test]
fn a_ray_ends_on_ground_whose_formula_has_no_bounds() {
    // The divisor is 0 everywhere, which bounds cannot see.
    let world = hazardous(
        6_371_000.0,
        "<Modifier type='VertexDataNoise' dataIndex='0' frequency='9'/><Modifier type='VertexDataNoise' dataIndex='1' frequency='9'/>
        <Modifier type='BasicArithmetic' arithmeticType='Subtract_A_MINUS_B' dataIndexInputA='0' dataIndexInputB='1' dataIndexOutput='1'/>
        <Modifier type='BasicArithmetic' arithmeticType='Divide_A_By_B' dataIndexInputA='0' dataIndexInputB='1' dataIndexOutput='1'/>
        <Modifier type='UpdateFinalHeight' dataIndex='1'/>",
    );
    let up = LatLon::new(-40.0, 10.0).up();
    assert_near(
        first(&world).raycast(Ray::new(up * 2e7, -up)).unwrap().distance,
        2e7 - 6_371_000.0,
        1e-3,
    );
}

#[test]
fn a_ray_skims_ground_that_is_rough_at_every_scale_and_finds_the_hill_beyond() {
    // Teeth 50 m high, and from 100 km north of the equator a slope of 1 in 10.
    let world = planet(
        1e9,
        "<Modifier type='Expression' dataIndexOutput='0' expression='50 * fract(x * 1e12) + 1000 * ramp(1e-4, 1.1e-4, y)'/>
        <Modifier type='UpdateFinalHeight' dataIndex='0'/>",
    );
    let place = LatLon::new(0.0, 40.0);
    let hit = first(&world).raycast(Ray::new(place.up() * (1e9 + 51.0), place.north()));
    // By then the ray is 56 m up.
    assert_near(hit.unwrap().distance, 100_310.0, 260.0);
}
