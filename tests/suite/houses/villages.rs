//! Houses on the ground.

use std::assert_matches;

use rayon::prelude::*;
use terrane::glam::{DVec3, Vec3};
use terrane::houses::{HouseSite, Layer, VillageSite};
use terrane::{Body, Edit, House, LatLon, PlaceError, Ray, World};

use super::invariants::{Verdict, require};
use super::*;
use crate::support::*;

pub const HERE: LatLon = LatLon::new(12.0, 34.0);
const HILLS: &str = "<Modifier type='VertexDataNoise' dataIndex='0' frequency='700' octaves='9' gain='0.45' strength='50'/><Modifier type='UpdateFinalHeight' dataIndex='0'/>
    <Modifier type='ColorBlend' color='0.2,0.6,0.2'/><Modifier type='Plants' kind='Conifer'/>";

/// Wooded hills and lakes.
pub fn country(villages: &str) -> World {
    parse(&country_xml(villages))
}

fn country_xml(villages: &str) -> String {
    format!(
        "<Planet radius='600000' hasWater='true' seaLevel='-12'><Terrain><Modifiers>{HILLS}</Modifiers></Terrain>\n<Villages spacing='2000'>{villages}</Villages></Planet>"
    )
}

pub fn settled_country() -> World {
    country(
        "<Rule density='1' slope='12' pipelines='cottage*3,townhouse,outpost' landmarks='tower' pathColor='0.6,0.3,0.3'/>",
    )
}

/// Metres from the ground up to a point of a house's frame.
fn clearance(body: &Body, house: &House, point: Vec3) -> f64 {
    let point = house.to_body(point);
    point.length() - body.radius() - body.height(LatLon::under(point))
}

fn meets_the_ground(body: &Body, house: &House) -> Verdict {
    for (id, _) in house.cells().cells().filter(|(id, _)| id.storey == 0) {
        for [x, z] in [[-1.0, -1.0], [1.0, 1.0], [0.3, -0.6], [1.0, -1.0], [-1.0, 1.0]] {
            require!(
                clearance(body, house, id.middle() + Vec3::new(x, 0.0, z)) > 0.0,
                "the ground comes through the floor of {id}"
            );
        }
    }
    let building = house.building().unwrap();
    let footing = || {
        building
            .instances()
            .map(|(_, instance)| (instance.layer, instance.bounds()))
            .filter(|(_, [least, _])| least.y < -house.footing().depth - 0.4)
    };
    require!(footing().count() > 8, "it has no footing");
    for (layer, [least, most]) in
        footing().filter(|(layer, _)| [Layer::Footing, Layer::Steps].contains(layer))
    {
        require!(
            [least, most.with_y(least.y)]
                .iter()
                .all(|&corner| clearance(body, house, corner) < 0.0),
            "there is a gap under its {layer:?}"
        );
    }
    let steps = footing().filter(|(layer, _)| *layer == Layer::Steps);
    let (_, [least, most]) =
        steps.max_by(|a, b| a.1[1].z.total_cmp(&b.1[1].z)).ok_or("it has no steps")?;
    let drop = clearance(body, house, most.with_x(least.x.midpoint(most.x)));
    require!(drop < 0.3, "its last step is {drop} m over the ground");
    Ok(())
}

fn has_a_good_site(body: &Body, house: &House) -> Verdict {
    require!((house.rotation() * DVec3::Y).distance(house.site().at.up()) < 1e-9, "it leans");
    let floor: Vec<Vec3> =
        house.cells().cells().filter(|(id, _)| id.storey == 0).map(|(id, _)| id.middle()).collect();
    require!(
        floor
            .iter()
            .all(|&middle| body.height(LatLon::under(house.to_body(middle)))
                > body.sea_level().unwrap()),
        "it stands in water"
    );
    for other in body.houses_near(house.site().at, 30.0).iter().filter(|other| *other != house) {
        let is_inside = |&middle: &Vec3| {
            other.cells().cells().any(|(id, _)| {
                (other.to_house(house.to_body(middle)) - id.middle()).with_y(0.0).length() < 3.0
            })
        };
        require!(!floor.iter().any(is_inside), "it touches another house");
    }
    // Straight out of the door, it is path all the way to a street, which runs across.
    let door = house.cells().entrance().unwrap().slot(Layer::Wall).position();
    let is_path = |x: f32, z: f32| {
        let colour = body
            .samples(&[LatLon::under(house.to_body(door + Vec3::new(x, 0.0, z)))], 1.0)[0]
            .colour;
        colour.x > colour.y
    };
    let mut path = (1..60).map(|step| step as f32 / 2.0).take_while(|&z| is_path(0.0, z));
    require!(
        path.any(|z| z > 3.0 && is_path(-2.0, z) && is_path(2.0, z)),
        "its door reaches no street"
    );
    Ok(())
}

#[test]
fn every_house_of_many_villages_stands_well() {
    let world = settled_country();
    let houses = first(&world).houses_near(HERE, 9000.0);
    assert!(houses.len() > 500, "{}", houses.len());
    let check = |house: &House| {
        meets_the_ground(first(&world), house)
            .and(has_a_good_site(first(&world), house))
            .map_err(|why| format!("{:?}: {why}", house.site()))
            .err()
    };
    let failures: Vec<String> = houses.par_iter().filter_map(check).collect();
    assert!(
        failures.is_empty(),
        "{} of {} fail: {:#?}",
        failures.len(),
        houses.len(),
        &failures[..failures.len().min(5)]
    );
}

#[test]
fn houses_follow_edits_and_the_checkers_catch_those_that_do_not() {
    let world = settled_country();
    let (id, before) = (first(&world).id(), first(&world).houses_near(HERE, 3000.0).remove(0));
    let at = before.site().at;
    let edits = [
        (Edit::Raise { at, radius: 60.0, amount: 9.0 }, "comes through"),
        (Edit::Raise { at, radius: 2.5, amount: 2.0 }, "comes through"),
        (Edit::Lower { at, radius: 80.0, amount: 6.0 }, "gap"),
        (Edit::Crater { at: moved(first(&world), at, 4.0, 0.0), radius: 9.0, depth: 4.0 }, ""),
    ];
    for (edit, cause) in edits {
        let mut edited = world.clone();
        edited.edit(id, [edit]).unwrap();
        assert!(meets_the_ground(&edited[id], &before).is_err_and(|why| why.contains(cause)));
        for house in edited[id].houses_near(at, 90.0) {
            assert_eq!(meets_the_ground(&edited[id], &house), Ok(()));
        }
    }
    let mut painted = world.clone();
    painted
        .edit(id, [Edit::Paint { at, radius: 99.0, colour: [0.0, 1.0, 0.0], opacity: 1.0 }])
        .unwrap();
    assert_eq!(has_a_good_site(&painted[id], &before), Err("its door reaches no street".into()));
    painted.edit(id, [Edit::Flatten { at, radius: 99.0, height: -20.0 }]).unwrap();
    assert_eq!(
        has_a_good_site(&painted[id], &painted[id].houses_near(at, 1.0)[0]),
        Err("it stands in water".into())
    );
}

#[test]
fn heights_have_pads_in_both_engines_whatever_was_asked_before() {
    let (world, wild) = (settled_country(), country(""));
    let at = first(&world).houses_near(HERE, 3000.0)[3].site().at;
    let places: Vec<LatLon> = (0..400)
        .map(|index| {
            moved(
                first(&world),
                at,
                f64::from(index % 20) * 1.7 - 17.0,
                f64::from(index / 20) * 1.7 - 17.0,
            )
        })
        .collect();
    let heights = first(&world).heights(&places);
    assert!(
        heights
            .iter()
            .zip(first(&wild).heights(&places))
            .filter(|(a, b)| (*a - b).abs() > 0.05)
            .count()
            > 50
    );
    assert_near(first(&world).ground(at).normal.dot(at.up()), 1.0, 1e-5);
    let [cpu, gpu] = on_both(first(&world), &places);
    for ((cpu, gpu), height) in cpu.iter().zip(gpu).zip(&heights) {
        assert!(
            cpu.height == *height
                && (gpu.height - height).abs() < 0.01
                && gpu.colour.distance(cpu.colour) < 0.01
        );
    }
    // Enough other villages make it forget this one.
    assert!(first(&world).houses_near(LatLon::new(-40.0, 0.0), 16_000.0).len() > 1500);
    assert!(
        first(&world).heights(&places) == heights
            && first(&settled_country()).heights(&places) == heights
    );
    for (index, place) in places.iter().enumerate().step_by(7) {
        let target = place.up() * (600_000.0 + heights[index]);
        let from = target + place.up() * 3000.0 + place.east() * 900.0;
        assert!(
            first(&world).raycast(Ray::new(from, target - from)).unwrap().point.distance(target)
                < 0.005
        );
    }
}

#[test]
fn rules_keep_to_their_biomes_heights_and_density() {
    let count = |rule: &str| {
        first(&country(&format!("<Rule houses='1' {rule}/>"))).houses_near(HERE, 40_000.0).len()
            as f64
    };
    let all = count("density='1' slope='90'");
    assert!((0.8..1.2).contains(&(all * 4.0 / (std::f64::consts::PI * 1600.0))), "{all}");
    assert!(
        count("density='0'") == 0.0
            && (0.05..0.6).contains(&(count("density='0.3' slope='90'") / all))
            && count("density='1' slope='1'") < 0.3 * all
    );
    let high = country("<Rule houses='1' density='1' height='15..99'/>");
    let houses = first(&high).houses_near(HERE, 20_000.0);
    assert!(
        houses.len() > 10 && houses.iter().all(|house| first(&high).height(house.site().at) > 11.0)
    );

    let xml = include_str!("../../../assets/planets/system.xml")
        .replace("density=\"0.08\"", "density=\"0\"")
        .replace("Grassland,Forest,Sea and shore", "desert")
        .replace("density=\"0.02\"", "density=\"0\"");
    let world = parse(&xml);
    assert!(
        first(&world).houses_near(LatLon::new(44.6, -29.5), 30_000.0).is_empty()
            && !first(&world).houses_near(LatLon::new(26.0, 60.4), 30_000.0).is_empty()
    );
    for (rule, cause) in [
        ("biomes='Swamp'", "no biome `Swamp`"),
        ("pipelines='hut'", "neither a file"),
        ("pipelines='tower*x'", "weight"),
        ("houses='900'", "from 1 to 60"),
    ] {
        let found = errors(&country_xml(&format!("<Rule {rule}/>")));
        assert!(found[0].line == 3 && found[0].message.contains(cause), "{}", found[0]);
    }
}

pub fn dry_place(body: &Body) -> LatLon {
    (0..)
        .map(|step| moved(body, HERE, 100.0 * f64::from(step), 0.0))
        .find(|&at| body.height(at) > 10.0)
        .unwrap()
}

#[test]
fn a_file_and_the_api_place_the_same_houses_and_refuse_the_same() {
    let mut world = country("");
    let (id, at) = (first(&world).id(), dry_place(first(&world)));
    let (far, key) =
        (moved(&world[id], at, 0.0, 260.0), world[id].chunks_near(at, 0.0, 1.0).unwrap()[0]);
    let (mut house, revision) =
        (HouseSite::new(at, built_in("tower"), skin("ruined")), world[id].chunk_revision(key));
    (house.heading, house.seed) = (90.0, 8);
    world.place(id, [house.clone()]).unwrap();
    assert_ne!(world[id].chunk_revision(key), revision);
    let placed = world[id].houses_near(at, 1.0).remove(0);
    assert!(
        (placed.rotation() * DVec3::Z).distance(at.east()) < 1e-9
            && meets_the_ground(&world[id], &placed).is_ok()
    );
    let xml = format!(
        "<House lat='{}' lon='{}' heading='90' seed='8' pipeline='tower' skin='ruined'/>",
        at.lat, at.lon
    );
    assert!(
        first(&country(&xml)).houses_near(at, 1.0)[0].building().unwrap()
            == placed.building().unwrap()
    );
    let twice = World::parse("", &country_xml(&xml.repeat(2))).unwrap();
    assert!(twice.warnings()[0].line == 3 && twice.warnings()[0].message.contains("in the way"));

    let mut others = [house.clone(), house.clone()];
    others[0].at = moved(&world[id], at, 0.0, 12.0);
    assert!(
        matches!(world.place(id, others), Err(PlaceError::Taken))
            && world[id].houses_near(at, 99.0).len() == 1
    );
    house.at = scattered(99).into_iter().find(|&at| world[id].height(at) < -15.0).unwrap();
    assert_matches!(world.place(id, [house.clone()]), Err(PlaceError::Wet));
    house.at.lat = f64::NAN;
    assert_matches!(world.place(id, [house]), Err(PlaceError::Nowhere));

    world.clear_placed(id);
    assert!(!world[id].has_houses() && world[id].chunk_revision(key) == revision);
    world
        .place(id, [VillageSite::new(at, vec![(1.0, built_in("cottage"))], skin("village"))])
        .unwrap();
    let village = country(&format!("<Village lat='{}' lon='{}' houses='20'/>", at.lat, at.lon));
    let origins = |world: &World| {
        first(world).houses_near(far, 600.0).iter().map(House::origin).collect::<Vec<_>>()
    };
    assert!(origins(&world).len() > 10 && origins(&world) == origins(&village));
}

#[test]
fn another_skin_keeps_the_very_same_cells() {
    let mut world = settled_country();
    let before = first(&world).houses_near(HERE, 3000.0).remove(0);
    world.set_skin(Some(&skin("ruined")));
    let after = first(&world).houses_near(HERE, 3000.0).remove(0);
    assert!(
        std::ptr::eq(before.cells(), after.cells())
            && before.building().unwrap() != after.building().unwrap()
    );
    world.set_skin(Some(&Skin::parse("", "<Skin/>").unwrap()));
    assert!(
        first(&world).houses_near(HERE, 3000.0)[0].building().unwrap()
            == before.building().unwrap()
    );
}

#[test]
fn rays_can_meet_houses_from_near_and_from_orbit() {
    let world = settled_country();
    let (body, house) = (first(&world), first(&world).houses_near(HERE, 3000.0).remove(0));
    let inside =
        house.to_body(house.cells().entrance().unwrap().cell.middle() + Vec3::new(0.2, 1.0, 0.1));
    let (up, front) = (house.rotation() * DVec3::Y, house.rotation() * DVec3::Z);
    let (door, _) = body.raycast_with_houses(Ray::new(inside, front)).unwrap();
    assert_near(door.distance, 0.84, 0.005);
    let roofs =
        [90.0, 4e5].map(|far| body.raycast_with_houses(Ray::new(inside + up * far, -up)).unwrap());
    assert!(
        roofs[0].0.point.distance(roofs[1].0.point) < 0.005
            && roofs[1].1.as_ref() == Some(&house)
            && (roofs[0].0.point - inside).dot(up) > 2.0
    );
    let beside = Ray::new(inside + front * 400.0 + up * 900.0, -up);
    assert_eq!(body.raycast_with_houses(beside), Some((body.raycast(beside).unwrap(), None)));
    assert_eq!(body.raycast_with_houses(Ray::new(inside + up * 90.0, up)), None);
}

#[test]
fn a_house_that_fails_or_does_not_fit_leaves_the_rest_of_its_village() {
    let flaky = pipeline(&format!(
        "<Shape/><Shape name='up' storey='1' x='0..20'/><Mass in='shape'/><Mass in='up'/>{SHELL}"
    ));
    let mut world = planet(6e6, "");
    let mut village = VillageSite::new(HERE, vec![(1.0, flaky)], skin("village"));
    (village.houses, village.landmark) = (40, Some(shaped("width='60' depth='60'", SHELL)));
    world.place(first(&world).id(), [village]).unwrap();
    assert!((10..39).contains(&first(&world).houses_near(HERE, 200.0).len()));

    // A skin that has a part for the wrong side cannot dress it.
    let half = Skin::parse(
        "",
        &include_str!("../../../assets/skins/village.xml")
            .replace("<Part name=\"step\"", "<Part side=\"inside\" name=\"step\""),
    )
    .unwrap();
    world.set_skin(Some(&half));
    assert!(
        half.try_on(&built_in("cottage")).is_err()
            && first(&world).houses_near(HERE, 200.0)[0].building().is_ok()
    );
}

#[test]
fn the_nearest_village_is_found_from_near_and_from_the_open_sea() {
    let world = World::built_in();
    let (body, near) = (first(&world), LatLon::new(38.1, 22.68));
    let house = body.houses_near(near, 20_000.0).remove(0);
    assert!(
        body.nearest_village(near).unwrap().up().distance(house.site().at.up()) * body.radius()
            < 190.0
    );
    let sea = scattered(99)
        .into_iter()
        .min_by(|a, b| body.height(*a).total_cmp(&body.height(*b)))
        .unwrap();
    assert!(!body.houses_near(body.nearest_village(sea).unwrap(), 190.0).is_empty());
    assert_eq!(world.body("ice").unwrap().nearest_village(near), None);
}
