//! Deforming the ground.

use terrane::{Edit, LatLon, World};

use crate::accuracy::{height_error, points};
use crate::support::*;

const SOMEWHERE: LatLon = LatLon::new(-21.0, 133.0);

fn edited(mut world: World, edits: impl IntoIterator<Item = Edit>) -> World {
    world.edit(first(&world).id(), edits).unwrap();
    world
}

fn level() -> World {
    planet(6_371_000.0, "<Modifier type='AddHeight' height='8000'/>")
}

/// `expected` has metres east and north of `from`, and the height above the level ground there.
#[track_caller]
fn assert_heights(world: &World, from: LatLon, expected: &[(f64, f64, f64)], within: f64) {
    let places: Vec<LatLon> =
        expected.iter().map(|&(east, north, _)| moved(first(world), from, east, north)).collect();
    for samples in on_both(first(world), &places) {
        samples.iter().zip(expected).for_each(|(sample, (_, _, height))| {
            assert_near(sample.height - 8000.0, *height, within)
        });
    }
}

#[test]
fn round_edits_have_their_shapes_at_any_size_and_over_seams() {
    for (at, radius) in [
        (CUBE_CORNER, 0.05),
        (NORTH_POLE, 30.0),
        (CUBE_EDGE, 2000.0),
        (LatLon::new(-90.0, 0.0), 5e5),
        (LatLon::new(3.0, 180.0), 1.0),
    ] {
        let amount = radius / 100.0;
        let check = |edit: Edit, shares: [f64; 4]| {
            let expected =
                [(0.0, 0.0), (0.5, 0.0), (0.0, -0.7), (0.8, 0.8)].into_iter().zip(shares);
            let expected: Vec<_> = expected
                .map(|((east, north), share)| (east * radius, north * radius, share * amount))
                .collect();
            assert_heights(&edited(level(), [edit]), at, &expected, 0.01 * amount);
        };
        check(Edit::Raise { at, radius, amount }, [1.0, 0.5, 0.216, 0.0]);
        check(Edit::Lower { at, radius, amount }, [-1.0, -0.5, -0.216, 0.0]);
        check(Edit::Flatten { at, radius, height: 8000.0 + amount }, [1.0, 1.0, 0.648, 0.0]);
        check(Edit::Crater { at, radius, depth: amount }, [-1.0, -0.388, 0.2, 0.0]);
    }
}

#[test]
fn edits_apply_in_order() {
    let (raise, flatten) = (
        Edit::Raise { at: SOMEWHERE, radius: 5000.0, amount: 7.0 },
        Edit::Flatten { at: SOMEWHERE, radius: 2.0, height: 8001.0 },
    );
    assert_heights(
        &edited(level(), [raise.clone(), flatten.clone()]),
        SOMEWHERE,
        &[(0.0, 0.0, 1.0)],
        1e-4,
    );
    assert_heights(&edited(level(), [flatten, raise]), SOMEWHERE, &[(0.0, 0.0, 8.0)], 1e-4);
}

#[test]
fn a_trench_is_no_deeper_at_its_joints_and_a_road_keeps_its_grade() {
    let at = |east: f64, north: f64| moved(first(&level()), CUBE_EDGE, east, north);
    let trench = Edit::Trench {
        points: vec![at(-900.0, 0.0), at(0.0, 0.0), at(0.0, 50.0)],
        width: 4.0,
        depth: 2.0,
    };
    let expected = [
        (0.0, 0.0, -2.0),
        (-450.0, 1.9, -2.0),
        (-1.0, 1.0, -2.0),
        (-300.0, 3.0, -1.0),
        (4.1, 20.0, 0.0),
    ];
    assert_heights(&edited(level(), [trench.clone()]), CUBE_EDGE, &expected, 1e-3);
    assert_heights(
        &edited(level(), [trench.clone(), trench]),
        CUBE_EDGE,
        &[(0.0, 0.0, -4.0)],
        1e-3,
    );

    let road = Edit::Road {
        points: vec![(at(-1000.0, 0.0), 8000.0), (at(0.0, 0.0), 8050.0), (at(1000.0, 0.0), 8100.0)],
        width: 6.0,
        colour: Some([1.0, 0.0, 0.0]),
    };
    let along: Vec<_> = (-40..40)
        .map(|step| 2.5 * f64::from(step))
        .map(|east| (east, 2.0, 50.0 + east / 20.0))
        .chain([(0.0, 6.1, 0.0)])
        .collect();
    let world = edited(level(), [road]);
    assert_heights(&world, CUBE_EDGE, &along, 1e-3);
    for samples in on_both(first(&world), &[at(300.0, 1.5), at(300.0, 4.0)]) {
        assert_eq!([samples[0].colour.x, samples[1].colour.x], [1.0, 0.0]);
    }
}

#[test]
fn paint_covers_colour_and_a_dug_slope_takes_a_slopes_colour() {
    let biome = "<Biome><Modifiers><Modifier type='SingleValueBasedSubBiomes'><SubBiome range='-1,1'>
        <Data slopeRange='0.1,0.2'><PrimaryData color='0,1,0'/><SlopeData color='1,0,0'/></Data></SubBiome></Modifier></Modifiers></Biome>";
    let world = parse(&planet_xml(6_371_000.0, "<Modifier type='ApplyBiomeData'/>", biome));
    let places = [0.0, 20.0, 500.0].map(|east| moved(first(&world), SOMEWHERE, east, 0.0));
    let edits = [
        Edit::Lower { at: places[0], radius: 40.0, amount: 40.0 },
        Edit::Paint { at: places[2], radius: 9.0, colour: [0.0, 0.0, 1.0], opacity: 0.75 },
    ];
    let world = edited(world, edits);
    let expected = [[0.0, 1.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.25, 0.75]];
    for samples in on_both(first(&world), &places) {
        samples.iter().zip(expected).for_each(|(sample, colour)| {
            assert!(sample.colour.abs_diff_eq(colour.into(), 1e-4), "{sample:?}")
        });
    }
    let mut host = host();
    for (place, strongest) in places.into_iter().zip([1, 0, 2]) {
        settled(&mut host, &world, &camera(first(&world), place, 30.0, Some(-90.0)));
        let pixel = host.picture().unwrap().get_pixel(SIZE.x / 2, SIZE.y / 2).0;
        assert_eq!((0..3).max_by_key(|&channel| pixel[channel]), Some(strongest));
    }
}

#[test]
fn a_centimetre_edit_shows_on_an_eight_kilometre_peak() {
    let world = edited(level(), [Edit::Raise { at: SOMEWHERE, radius: 0.3, amount: 0.01 }]);
    let camera = camera(first(&world), SOMEWHERE, 0.5, Some(-90.0));
    let mut host = host();
    host.view.options.error = 0.2;
    let highest = points(&camera, &settled(&mut host, &world, &camera))
        .iter()
        .map(|point| point.length())
        .fold(0.0, f64::max);
    assert_near(highest - 6_379_000.0, 0.01, 5e-4);
}

#[test]
fn an_edit_animates_in_without_holes_and_ends_as_a_cold_start_would() {
    let (before, mut host) = (ridges(), host_with(96, 140 << 20));
    let camera = camera(first(&before), CUBE_EDGE, 120.0, Some(-60.0));
    let hit = first(&before).raycast(camera.ray(SIZE.as_dvec2() / 2.0)).unwrap();
    let after = edited(
        before.clone(),
        [Edit::Crater { at: LatLon::under(hit.point), radius: 50.0, depth: 25.0 }],
    );
    let middle = (SIZE.y / 2 * SIZE.x + SIZE.x / 2) as usize;

    let mut last = settled(&mut host, &before, &camera);
    // The second leg is an undo.
    for (world, way) in [(&after, 1.0), (&before, -1.0)] {
        let mut depths = vec![last[middle]];
        for frame in 0.. {
            let stats = host.frame(world, &camera).unwrap().stats;
            last = host.distances().unwrap();
            assert!(
                last.iter().all(|distance| distance.is_finite()) && holes(&camera, &last) == 0,
                "a hole in frame {frame}"
            );
            depths.push(last[middle]);
            assert!(frame < 60);
            if stats.settled {
                break;
            }
        }
        let shares: Vec<f32> =
            depths.iter().map(|depth| (depth - depths[0]) / (last[middle] - depths[0])).collect();
        assert!((last[middle] - depths[0]) * way > 15.0);
        assert!(
            shares[1] > 0.05
                && shares.iter().filter(|share| (0.05..0.95).contains(*share)).count() >= 4,
            "{shares:?}"
        );

        assert!(height_error(first(world), &camera, &last) <= 2.0);
        let cold = settled(&mut crate::support::host(), world, &camera);
        let same = last.iter().zip(&cold).filter(|&(a, b)| (a - b).abs() < 1e-4 * b).count();
        assert!(same > cold.len() * 9 / 10, "only {same} pixels are the same");
        last.iter().zip(cold).for_each(|(warm, cold)| {
            assert_near(f64::from(warm / cold), 1.0, 4.0 / camera.focal_length())
        });
    }
}

#[test]
fn an_edit_far_larger_than_the_budget_leaves_no_hole_on_its_way_in() {
    let (before, mut host) = (ridges(), host_with(8, 140 << 20));
    let camera = camera(first(&before), SOMEWHERE, 400.0, Some(-35.0));
    settled(&mut host, &before, &camera);
    let after = edited(before, [Edit::Lower { at: SOMEWHERE, radius: 5e5, amount: 300.0 }]);
    for frame in 0..40 {
        host.frame(&after, &camera).unwrap();
        assert_eq!(holes(&camera, &host.distances().unwrap()), 0, "in frame {frame}");
    }
    assert!(height_error(first(&after), &camera, &settled(&mut host, &after, &camera)) <= 2.0);
}

#[test]
fn a_refused_edit_changes_nothing_and_a_snapshot_does_not_see_later_ones() {
    let mut world = level();
    let (id, snapshot, good) = (
        first(&world).id(),
        world.clone(),
        Edit::Raise { at: SOMEWHERE, radius: 5.0, amount: 1.0 },
    );
    let bad = [
        Edit::Raise { at: SOMEWHERE, radius: f64::NAN, amount: 1.0 },
        Edit::Crater { at: LatLon::new(91.0, 0.0), radius: 1.0, depth: 1.0 },
        Edit::Trench { points: vec![SOMEWHERE], width: 1.0, depth: 1.0 },
        Edit::Trench { points: vec![SOMEWHERE, NORTH_POLE], width: 0.001, depth: 1.0 },
    ];
    bad.into_iter().for_each(|bad| assert!(world.edit(id, [good.clone(), bad]).is_err()));
    assert!(world[id].edits().is_empty());
    world.edit(id, std::iter::repeat_n(good, 100_000)).unwrap();
    assert_near(world[id].height(SOMEWHERE), 108_000.0, 1e-3);
    assert_eq!(snapshot[id].height(SOMEWHERE), 8000.0);
}

#[test]
fn among_many_edits_each_place_finds_just_its_own() {
    let places = scattered(5000);
    let world = edited(
        level(),
        (1..).zip(&places).map(|(index, &at)| Edit::Raise {
            at,
            radius: 10.0 * f64::from(index),
            amount: index.into(),
        }),
    );
    (1..)
        .zip(first(&world).heights(&places))
        .for_each(|(index, height)| assert_near(height, 8000.0 + f64::from(index), 1e-6));
}

#[test]
fn a_road_keeps_to_its_points_however_close_they_are_and_over_a_crest() {
    let road = |width: f64, points: &[(f64, f64)]| {
        let points = points
            .iter()
            .map(|&(east, height)| (moved(first(&level()), SOMEWHERE, east, 0.0), 8000.0 + height))
            .collect();
        edited(level(), [Edit::Road { points, width, colour: None }])
    };
    let dense: Vec<(f64, f64)> =
        (0..100).map(|step| (step.into(), f64::from(step) / 10.0)).collect();
    assert_heights(
        &road(20.0, &dense),
        SOMEWHERE,
        &[(0.0, 0.0, 0.0), (30.5, 0.0, 3.05), (77.0, 8.0, 7.7)],
        1e-3,
    );
    let crest = [
        (94.0, 0.0, 18.8),
        (96.0, 0.0, 19.2),
        (97.0, 2.0, 19.4),
        (100.0, 0.0, 20.0),
        (103.0, 0.0, 19.4),
    ];
    assert_heights(
        &road(6.0, &[(0.0, 0.0), (100.0, 20.0), (100.0, 20.0), (200.0, 0.0)]),
        SOMEWHERE,
        &crest,
        0.02,
    );
}

#[test]
fn the_widest_edits_have_clean_normals_at_eye_level() {
    let (at, radius) = (LatLon::new(10.0, 20.0), 5e5);
    let world = edited(
        level(),
        [
            Edit::Crater { at, radius, depth: 5e4 },
            Edit::Raise { at, radius, amount: 9e3 },
            Edit::Flatten { at, radius: 4e5, height: 0.0 },
        ],
    );
    let places: Vec<LatLon> =
        (0..300).map(|step| moved(first(&world), at, 1700.0 * f64::from(step), 3e4)).collect();
    for (cpu, gpu) in
        first(&world).samples(&places, 0.04).iter().zip(on_gpu(first(&world), &places, 0.04))
    {
        assert!(gpu.normal.abs_diff_eq(cpu.normal, 1e-4), "{cpu:?}\n{gpu:?}");
        assert_near(gpu.height, cpu.height, 1e-4);
    }
    let (mut host, camera) = (host(), camera(first(&world), places[150], 1.0, Some(-90.0)));
    assert!(height_error(first(&world), &camera, &settled(&mut host, &world, &camera)) < 0.05);
}
