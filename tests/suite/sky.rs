//! Light and air, shadows, the sea, plants and other bodies.

use terrane::glam::{DVec2, DVec3, UVec2};
use terrane::{Camera, Edit, Effects, LatLon, Quality, Vantage, World};

use crate::accuracy::points;
use crate::flight::voyage;
use crate::offscreen::Offscreen;
use crate::support::*;

const EQUATOR: LatLon = LatLon::new(0.0, 10.0);

/// Earth's size, with `more` beside its terrain.
fn grey_planet(more: &str, modifiers: &str) -> World {
    let xml = planet_xml(
        6_371_000.0,
        &format!("<Modifier type='ColorBlend' color='0.5,0.5,0.5'/>{modifiers}"),
        "",
    );
    parse(&xml.replace("<Terrain>", &format!("{more}<Terrain>")))
}

fn host_showing(switch_on: impl FnOnce(&mut Effects)) -> Offscreen {
    let mut host = host();
    switch_on(&mut host.view.options.effects);
    host
}

fn at_hour(world: &World, altitude: f64, pitch: Option<f64>, hour: f64) -> Camera {
    let vantage = Vantage {
        lat: Some(0.0),
        lon: Some(10.0),
        altitude: Some(altitude),
        pitch,
        hour: Some(hour),
        ..Vantage::default()
    };
    first(world).camera(vantage, SIZE)
}

fn picture(host: &mut Offscreen, world: &World, camera: &Camera) -> image::RgbImage {
    host.finished(world, camera).unwrap();
    host.picture().unwrap()
}

/// The mean light of a patch in the middle, before tone mapping.
fn light(picture: &image::RgbImage) -> DVec3 {
    let undone = |byte: u8| {
        let shown = ((f64::from(byte) / 255.0 + 0.055) / 1.055).powf(2.4);
        (0.42 * shown / (1.0 - shown)).powf(1.0 / 1.32)
    };
    let patch =
        (0..64).map(|index| DVec3::from(picture[(124 + index % 8, 68 + index / 8)].0.map(undone)));
    let mixed = patch.sum::<DVec3>() / 64.0;
    (mixed - 0.04 * mixed.dot(DVec3::new(0.2126, 0.7152, 0.0722))) / 0.96
}

fn difference(a: &image::RgbImage, b: &image::RgbImage) -> f64 {
    a.iter().zip(b.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}

#[test]
fn sunlight_is_dimmed_as_direct_integration_says() {
    // Black haze takes light and gives none, so the ground shows the transmittance alone.
    let hazy = |haze: u32| {
        grey_planet(
            &format!("<Atmosphere density='0' haze='{haze}' hazeHeight='6000' hazeColor='0,0,0'/>"),
            "",
        )
    };
    let (worlds, mut host) =
        ([hazy(0), hazy(5)], host_showing(|effects| effects.atmosphere = true));
    for (hour, altitude) in [(12.0, 2.0), (16.0, 2.0), (17.4, 2.0), (12.0, 9e3), (16.0, 5e5)] {
        let camera = at_hour(&worlds[0], altitude, Some(-90.0), hour);
        let [clear, dimmed] =
            worlds.each_ref().map(|world| light(&picture(&mut host, world, &camera)).y);
        let ground = EQUATOR.up() * 6_371_000.0;
        let depth = |way: DVec3, metres: f64| {
            let height = |step: i32| {
                (ground + way * metres * (f64::from(step) + 0.5) / 2e4).length() - 6_371_000.0
            };
            (0..20_000)
                .map(|step| 0.15 / 6000.0 * (-height(step) / 6000.0).exp() * metres / 2e4)
                .sum::<f64>()
        };
        assert_near(
            dimmed / clear,
            (-depth(camera.sun, 1.2e6) - depth(EQUATOR.up(), altitude)).exp(),
            0.025,
        );
    }
}

#[test]
fn noon_is_blue_sunset_red_and_night_dark() {
    let (world, mut host) =
        (grey_planet("<Atmosphere/>", ""), host_showing(|effects| effects.atmosphere = true));
    let mut sky = |hour: f64, pitch: f64| {
        let vantage = Vantage {
            lat: Some(0.0),
            altitude: Some(2.0),
            heading: Some(262.0),
            pitch: Some(pitch),
            hour: Some(hour),
            ..Vantage::default()
        };
        light(&picture(&mut host, &world, &first(&world).camera(vantage, SIZE)))
    };
    let (noon, sunset, night) = (sky(12.0, 30.0), sky(17.95, 2.5), sky(0.0, 30.0));
    assert!(
        noon.z > 2.5 * noon.x && sunset.x > 2.5 * sunset.z && night.z < 0.02 * noon.z,
        "{noon} {sunset} {night}"
    );
}

#[test]
fn air_behind_the_eye_is_not_seen() {
    let world = grey_planet("<Atmosphere/>", "");
    let mut host = host_showing(|effects| effects.atmosphere = true);
    for altitude in [2e5, 2e7] {
        let away = picture(&mut host, &world, &at_hour(&world, altitude, Some(90.0), 7.0));
        assert!(away.iter().all(|&byte| byte < 3), "from {altitude} m");
    }
}

#[test]
fn heads_of_families_without_orbits_stand_apart() {
    let body = |name: &str, parent: &str, orbit: &str| {
        let xml = planet_xml(1000.0, "", "");
        let inner = &xml[xml.find("<Terrain>").unwrap()..xml.find("</Terrain>").unwrap()];
        format!("<Planet name='{name}' radius='1000' {parent}>{orbit}{inner}</Terrain></Planet>")
    };
    let orbit = "<Orbit semiMajorAxis='9000'/>";
    let bodies = [
        body("a", "", ""),
        body("b", "", ""),
        body("c", "parent='a'", orbit),
        body("d", "parent='b'", orbit),
    ];
    let world = parse(&format!("<SolarSystem>{}</SolarSystem>", bodies.concat()));
    let camera = at_hour(&world, 10.0, None, 12.0);
    assert!(world.pose(&camera, world.body("b").unwrap().id()).unwrap().position.length() > 1e10);
}

#[test]
fn brightness_does_not_jump_on_a_climb_to_orbit() {
    let (world, mut host) = (grey_planet("<Atmosphere/><Clouds coverage='0'/>", ""), host());
    (host.view.options.effects, host.view.options.quality) = (Effects::default(), Quality::Low);
    let altitudes = (0..150).map(|step| 2.0 * 1.11_f64.powi(step));
    let levels: Vec<f64> = altitudes
        .map(|altitude| {
            picture(&mut host, &world, &at_hour(&world, altitude, None, 15.0))[(128, 90)][1].into()
        })
        .collect();
    assert!(
        levels.windows(2).all(|pair| pair[0] > 60.0 && (pair[0] - pair[1]).abs() <= 5.0),
        "{levels:?}"
    );
}

#[test]
fn a_posts_shadow_is_as_long_as_the_suns_height_says() {
    let post = "<Modifier type='RadialFlatten' latLong='0,10' elevation='10' innerRadius='1.5' outerRadius='1.6'/>";
    let (world, mut host) = (grey_planet("", post), host_showing(|effects| effects.shadows = true));
    for hour in [14.0, 15.0, 16.0] {
        let mut camera = at_hour(&world, 25.0, Some(-90.0), hour);
        camera.size *= 2;
        let (seen, ground) =
            (picture(&mut host, &world, &camera), points(&camera, &host.distances().unwrap()));
        let row = (0..512).filter(|&x| seen[(x, 144)][1] < seen[(5, 144)][1] / 2);
        let tip =
            row.map(|x| ground[144 * 512 + x as usize].dot(EQUATOR.east())).fold(0.0, f64::max);
        assert_near(tip, 1.5 + 10.0 * (15.0 * (hour - 12.0)).to_radians().tan(), 0.9);
    }
}

fn island_world() -> World {
    let land = "<Modifier type='VertexDataNoise' dataIndex='0' frequency='1.6' octaves='18' gain='0.52' seed='3' strength='2500'/>
        <Modifier type='UpdateFinalHeight' dataIndex='0'/><Modifier type='ColorBlend' color='0.9,0.5,0.2'/>";
    parse(&planet_xml(6e5, land, "").replace("name=", "hasWater='true' name="))
}

#[test]
fn the_coast_does_not_flicker_from_two_metres_to_a_thousand_radii() {
    let (world, mut host) = (island_world(), host());
    let body = first(&world);
    let shore = scattered(20_000)
        .into_iter()
        .min_by(|a, b| body.height(*a).abs().total_cmp(&body.height(*b).abs()))
        .unwrap();
    for altitude in [2.0, 300.0, 3e4, 1e6, 6e8] {
        let mut camera = camera(body, shore, altitude, None);
        camera.fov = if altitude > 1e7 { 0.15 } else { 50.0 };
        let before = picture(&mut host, &world, &camera);
        camera.eye += camera.right() * altitude * camera.fov * 1e-7;
        let after = picture(&mut host, &world, &camera);
        let flipped =
            before.pixels().zip(after.pixels()).filter(|(a, b)| a[0].abs_diff(b[0]) > 40).count();
        assert!(flipped <= 4, "{flipped} pixels from {altitude} m");
        assert!(host.distances().unwrap()[100 * 256 + 128].is_finite());
        let has = |is_land: bool| {
            before
                .pixels()
                .any(|pixel| (pixel[0] > pixel[2]) == is_land && pixel[0].max(pixel[2]) > 30)
        };
        assert!(altitude < 1e3 || (has(true) && has(false)), "no coast from {altitude} m");
    }
}

#[test]
fn deep_sea_looks_the_same_whether_or_not_its_floor_is_drawn() {
    let (world, mut host) = (island_world(), host());
    for lon in [0.0, 120.0, 240.0] {
        let camera = first(&world)
            .camera(Vantage { lon: Some(lon), ..Vantage::default() }, UVec2::new(640, 640));
        let [culled, whole] = [true, false].map(|culling| {
            host.view.options.culling = culling;
            picture(&mut host, &world, &camera)
        });
        assert!(
            culled.pixels().zip(whole.pixels()).filter(|(a, b)| a[1].abs_diff(b[1]) > 25).count()
                < 300
        );
    }
}

#[test]
fn plants_stand_on_the_ground_where_they_are_asked_for_and_follow_edits() {
    let plants = "<Modifier type='Expression' expression='latitude > 0' dataIndexOutput='0'/><Modifier type='Plants' kind='Boulder' size='0.2' maskDataIndex='0' slopeRange='1,2'/>";
    let (mut world, mut host) =
        (grey_planet("", plants), host_showing(|effects| effects.plants = true));
    let camera = at_hour(&world, 40.0, Some(-90.0), 12.0);
    let mut raised = |world: &World| -> Vec<DVec3> {
        let seen = points(&camera, &settled(&mut host, world, &camera));
        let above = |point: &DVec3| {
            point.length() - 6_371_000.0 - first(world).height(LatLon::under(*point))
        };
        assert!(seen.iter().all(|point| above(point) < 12.0));
        seen.into_iter().filter(|point| above(point) > 0.1).collect()
    };
    let before = raised(&world);
    let south = before.iter().filter(|point| point.y < -12.0).count();
    assert!(
        before.len() > 1000 && south == 0,
        "{} pixels of boulder, {south} in the south",
        before.len()
    );
    assert_eq!(raised(&grey_planet("", plants)), before);
    world.edit(camera.body, [Edit::Flatten { at: EQUATOR, radius: 900.0, height: -20.0 }]).unwrap();
    assert!(raised(&world).len() > 1000);
}

#[test]
fn the_moon_is_reached_with_no_cut_and_stands_where_its_pose_says() {
    let world = World::built_in();
    let view = |body: &str| {
        let body = world.body(body).unwrap();
        body.camera(body.views().iter().find(|(name, _)| name == "ground").unwrap().1, SIZE)
    };
    let (from, to) = (view("earthlike"), view("moon"));
    let path: Vec<Camera> = (0..=2000)
        .map(|step| voyage(&world, &from, &to, f64::from(step) / 2000.0).unwrap())
        .collect();
    let altitude = |camera: &Camera| {
        let above = |body| {
            world.camera_from(camera, body).map(|own| {
                own.eye.length() - world[body].radius() - world[body].floor(LatLon::under(own.eye))
            })
        };
        above(from.body).unwrap().min(above(to.body).unwrap())
    };
    for pair in path.windows(2) {
        assert!(
            pair[0].eye.distance(pair[1].eye) < 0.2 * altitude(&pair[0])
                && pair[0].orientation.angle_between(pair[1].orientation) < 0.03
        );
    }
    let landed = world.camera_from(&path[2000], to.body).unwrap();
    assert!(landed.eye.distance(to.eye) < 1e-3 && landed.sun.distance(to.sun) < 1e-9);

    // In either body's frame it is the same picture, with the other body in the sky.
    let mut host = host_showing(|effects| effects.bodies = true);
    assert!(
        difference(&picture(&mut host, &world, &path[2000]), &picture(&mut host, &world, &to))
            < 0.3
    );
    let (earth, distances) =
        (world.pose(&to, from.body).unwrap().position - to.eye, host.distances().unwrap());
    let seen = to.orientation.inverse() * earth;
    let pixel = (DVec2::new(seen.x, -seen.y) * to.focal_length() / -seen.z + SIZE.as_dvec2() / 2.0)
        .as_uvec2();
    assert_near(
        f64::from(distances[(pixel.y * SIZE.x + pixel.x) as usize]),
        earth.length() - 6.371e6,
        3e5,
    );
}

/// To accept a change of looks, copy the files that a failure names over those in `tests/snapshots`.
#[test]
fn a_few_views_look_as_they_did_and_every_effect_shows() {
    let (world, mut host) = (World::built_in(), host());
    host.view.options.quality = Quality::Medium;
    let mut faults = Vec::new();
    let views = [
        ("earthlike", "coast", "atmosphere clouds sea materials plants exposure antialiasing"),
        ("moon", "ground", "bodies stars"),
        ("earthlike", "forest", "shadows"),
        ("giant", "orbit", "rings"),
    ];
    for (name, view, effects) in views {
        let body = world.body(name).unwrap();
        let camera = body.camera(body.views().iter().find(|(own, _)| own == view).unwrap().1, SIZE);
        host.view.options.effects = Effects::default();
        let whole = picture(&mut host, &world, &camera);
        // At a quarter of the size, drivers' different edges and noise are gone.
        let (small, file) =
            (image::imageops::thumbnail(&whole, 64, 36), format!("{name}-{view}.png"));
        let found = format!("{}/{file}", env!("CARGO_TARGET_TMPDIR"));
        small.save(&found).unwrap();
        let expected =
            image::open(format!("{}/tests/snapshots/{file}", env!("CARGO_MANIFEST_DIR")));
        faults.extend(
            (!expected.is_ok_and(|expected| difference(&small, &expected.into_rgb8()) < 2.0))
                .then_some(found),
        );
        for effect in effects.split(' ') {
            host.view
                .options
                .effects
                .switches()
                .into_iter()
                .for_each(|(name, is_on)| *is_on = name != effect);
            let without = picture(&mut host, &world, &camera);
            let changed = whole
                .pixels()
                .zip(without.pixels())
                .filter(|(a, b)| a[1].abs_diff(b[1]) > 12)
                .count();
            faults.extend((changed < 12).then(|| format!("{effect} changes {changed} pixels")));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
