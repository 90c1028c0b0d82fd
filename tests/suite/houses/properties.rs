//! The invariants on many seeds and footprints, and on houses that are broken on purpose.

use std::collections::BTreeSet;

use rayon::prelude::*;
use terrane::LoadError;
use terrane::glam::{Vec2, Vec3};
use terrane::houses::{
    BuildData, Building, Cells, Footing, Layer, Opening, Part, Pipeline, Slot, Solid, Usage,
};

use super::invariants::*;
use super::walker::{can_be_walked, has_legal_stairs};
use super::*;

fn holds_on_a_thousand_seeds(name: &str, skin_name: &str) {
    let (pipeline, skin) = (built_in(name), skin(skin_name));
    let check = |seed: i64| {
        let house = Subject::new(pipeline.run(seed).map_err(|error| error.to_string())?, &skin);
        GENERAL
            .iter()
            .chain(&[is_a_home as Checker, matches_its_block])
            .try_for_each(|check| check(&house))?;
        let (shell, footing) = (pipeline.shell(seed).unwrap(), Footing::level(&house.cells));
        let outside =
            |cells: &Cells| BuildData::extract_shell(cells, &skin).unwrap().build(footing);
        require!(
            shell.rooms().is_empty() && outside(&shell) == outside(&house.cells),
            "its shell depends on its inside"
        );
        Ok(house
            .cells
            .parts()
            .map(|(slot, part)| (slot, part.name.to_string(), part.facing))
            .collect::<Vec<_>>())
    };
    let outcomes: Vec<Result<_, String>> = (0..1000)
        .into_par_iter()
        .map(|seed| check(seed).map_err(|why| format!("seed {seed}: {why}")))
        .collect();
    let failures: Vec<&String> =
        outcomes.iter().filter_map(|outcome| outcome.as_ref().err()).collect();
    assert!(
        failures.is_empty(),
        "{} fail: {:#?}",
        failures.len(),
        &failures[..failures.len().min(6)]
    );
    let different = outcomes.iter().flatten().collect::<BTreeSet<_>>().len();
    assert!(different > 950, "only {different} differ");
}

#[test]
fn every_cottage_is_sound() {
    holds_on_a_thousand_seeds("cottage", "village");
}

#[test]
fn every_townhouse_is_sound() {
    holds_on_a_thousand_seeds("townhouse", "village");
}

#[test]
fn every_tower_is_sound() {
    holds_on_a_thousand_seeds("tower", "village");
}

#[test]
fn every_outpost_is_sound() {
    holds_on_a_thousand_seeds("outpost", "outpost");
}

#[test]
fn every_pipeline_can_be_walked_in_every_skin() {
    for (name, skin) in
        Pipeline::BUILT_IN.into_iter().flat_map(|name| Skin::BUILT_IN.map(|own| (name, skin(own))))
    {
        for seed in 0..10 {
            let house = Subject::new(built_in(name).run(seed).unwrap(), &skin);
            assert_eq!(
                can_be_walked(&house).and(is_closed_to_rays(&house)),
                Ok(()),
                "{name} {seed} {skin:?}"
            );
        }
    }
}

/// A sound house, with the parts that pass a test changed or taken out.
#[track_caller]
fn spoiled(
    is_meant: impl Fn(Slot, &Part) -> bool,
    change: impl Fn(Slot, Part) -> Option<(Slot, Part)>,
) -> Subject {
    let mut houses = (3..99).map(|seed| built_in("townhouse").run(seed).unwrap());
    let sound =
        houses.find(|cells| cells.parts().any(|(slot, part)| is_meant(slot, part))).unwrap();
    let mut cells = sound.clone();
    for (slot, part) in sound.parts().filter(|&(slot, part)| is_meant(slot, part)) {
        match change(slot, part.clone()) {
            Some((slot, part)) => cells.set(slot, Some(part)),
            None => cells.set(slot, None),
        }
    }
    assert!(cells != sound);
    Subject::new(cells, &skin("village"))
}

#[track_caller]
fn without(name: &str) -> Subject {
    spoiled(|_, part| part.name == name, |_, _| None)
}

#[track_caller]
fn altered(name: &str, change: impl Fn(&mut Part)) -> Subject {
    let changed = |slot, mut part| {
        change(&mut part);
        Some((slot, part))
    };
    spoiled(|_, part| part.name == name, changed)
}

fn rebuilt(change: impl Fn(&mut Building)) -> Subject {
    let mut house = Subject::new(built_in("townhouse").run(3).unwrap(), &skin("village"));
    change(&mut house.building);
    Subject { solid: Solid::from(&house.building), ..house }
}

#[test]
fn each_checker_catches_a_broken_house() {
    let floating =
        pipeline("<Shape name='a'/><Shape name='b' storey='2'/><Mass in='a'/><Mass in='b'/>");
    let jutting = pipeline(
        "<Shape name='a'/><Shape name='b' storey='1' width='7'/><Mass in='a'/><Mass in='b'/>",
    );
    let bare = |pipeline: &Pipeline| Subject::new(pipeline.run(0).unwrap(), &skin("village"));
    let crowded = || {
        spoiled(
            |_, part| part.name == "bed",
            |slot, part| Some((Slot { x: slot.x + 1, ..slot }, part)),
        )
    };
    let blocking = |slot: Slot, mut part: Part| {
        part.name = "table".into();
        Some((Slot { layer: Layer::Prop, ..part.cell.slot(slot.layer) }, part))
    };
    let dividing = |slot: Slot, mut part: Part| {
        part.name = "wall".into();
        Some((Slot { layer: Layer::Wall, z: slot.z + 2, ..slot }, part))
    };
    let cases: Vec<(Checker, Subject, &str)> = vec![
        (is_enclosed, without("window"), "is open"),
        (
            has_no_doubled_walls,
            rebuilt(|building| building.groups.push(building.groups[0].clone())),
            "doubled",
        ),
        (has_partitions_between_rooms, without("doorway"), "wrong"),
        (has_partitions_between_rooms, spoiled(|_, part| part.name == "floor", dividing), "wrong"),
        (has_floors_and_rails, without("floor"), "no floor"),
        (has_floors_and_rails, without("rail"), "no rail"),
        (is_supported, bare(&floating), "float"),
        (is_supported, bare(&jutting), "too far out"),
        (has_whole_rooms, spoiled(|_, part| part.name == "floor", dividing), "one piece"),
        (has_whole_rooms, bare(&shaped("", SHELL)), "no room"),
        (is_a_home, altered("window", |part| part.opening = None), "no window"),
        (is_a_home, bare(&shaped("", &format!("{SHELL}<Room role='living'/>"))), "bedroom"),
        (is_reachable, altered("doorway", |part| part.opening = None), "cannot be reached"),
        (is_reachable, without("stairs"), "cannot be reached"),
        (has_clear_doors, spoiled(|_, part| part.name == "doorway", blocking), "blocked"),
        (has_clear_doors, without("step"), "no steps"),
        (has_legal_stairs, altered("stairs", |part| part.scale.y = 1.5), "m high"),
        (
            has_legal_stairs,
            spoiled(
                |_, part| part.name == "ceiling",
                |slot, mut part| {
                    part.lift = -1.0;
                    Some((slot, part))
                },
            ),
            "headroom",
        ),
        (can_be_walked, altered("doorway", |part| part.name = "wall".into()), "stuck"),
        (has_clear_furniture_and_windows, crowded(), "overlaps"),
        (
            has_clear_furniture_and_windows,
            altered("doorway", |part| part.opening = Some(Opening::Window)),
            "looks into a room",
        ),
        (has_a_draining_roof, without("roof-valley"), "each quarter once"),
        (has_a_draining_roof, altered("roof-valley", |part| part.lift += 0.1), "a step"),
        (
            has_a_draining_roof,
            spoiled(
                |slot, _| slot.layer == Layer::Roof,
                |slot, mut part| {
                    part.lift += 1.0;
                    Some((slot, part))
                },
            ),
            "water",
        ),
        (is_closed_to_rays, without("window"), "a ray leaves"),
        (is_within_bounds, altered("chimney", |part| part.lift = 1e3), "is at"),
        (matches_its_block, rebuilt(|building| building.cut_above(4.0)), "they share"),
    ];
    for (index, (check, house, cause)) in cases.into_iter().enumerate() {
        let verdict = check(&house);
        assert!(
            verdict.as_ref().is_err_and(|why| why.contains(cause)),
            "case {index} gave {verdict:?}, and not `{cause}`"
        );
    }
}

fn plan(rows: usize, columns: usize, mut is_cell: impl FnMut(usize) -> bool) -> String {
    let mut row = |row: usize| {
        (0..columns)
            .map(|column| if is_cell(row * columns + column) { '#' } else { '.' })
            .collect::<String>()
    };
    (0..rows).map(&mut row).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_footprint_of_a_four_by_four_grid_gets_a_whole_roof() {
    let skin = skin("village");
    (1..=u16::MAX).into_par_iter().for_each(|bits| {
        let shape = format!("plan='{}'", plan(4, 4, |index| bits >> index & 1 == 1));
        let pipeline =
            shaped(&shape, "<Roof name='hips' gables='0'/><Roof name='gables' house='mass'/>");
        for node in ["hips", "gables"] {
            let cells = pipeline.preview(bits.into(), node).unwrap().cells;
            assert!(
                node == "gables" || cells.parts().all(|(_, part)| part.name != "deck"),
                "{shape}"
            );
            let house = Subject {
                building: build(&cells, &skin),
                cells,
                skin: skin.clone(),
                solid: Solid::default(),
            };
            assert_eq!(has_a_draining_roof(&house), Ok(()), "{node} on {shape}");
        }
    });
}

#[test]
fn any_footprint_gives_a_sound_house_or_a_named_error() {
    let furniture = "<Furnish backed='bed' free='table' tall='wardrobe,hearth' low='chest,counter,desk' hung='picture,shelf' rugs='rug'/>";
    let chosen = [
        ["#", "."],
        ["#", "#"],
        ["##", "##"],
        ["#. .#", "."],
        ["#### #..# #..# ####", "#### #..# #..# ####"],
        ["####### ####### #######", "##...## ##...## ##...##"],
        ["### ### ###", "##### ##### #####"],
    ];
    let random = (0..500).map(|seed| {
        let mut draw = dice(seed);
        let (rows, columns) = (2 + draw(6), 2 + draw(6));
        [
            plan(rows, columns, |_| draw(7) > 0),
            plan(1 + draw(rows), 1 + draw(columns + 1), |_| draw(12) > 0),
        ]
    });
    let plans: Vec<[String; 2]> =
        chosen.into_iter().map(|plans| plans.map(str::to_owned)).chain(random).collect();
    let outcome = |(seed, [lower, upper]): (usize, &[String; 2])| {
        let roof = ["", "gables='0'", "cap='1'", "rings='2,0.5'"][seed % 4];
        let nodes = format!(
            "<Shape name='top' plan='{upper}' storey='1' storeys='1..2'/><Mass in='top'/>{SHELL}{INSIDE}{furniture}"
        );
        match shaped(&format!("plan='{lower}'"), &nodes.replace("<Roof", &format!("<Roof {roof}")))
            .run(seed as i64)
        {
            Ok(cells) => {
                let house = Subject::new(cells, &skin("village"));
                GENERAL
                    .iter()
                    .try_for_each(|check| check(&house))
                    .map(|()| true)
                    .map_err(|why| format!("{seed}: {lower} under {upper}: {why}"))
            }
            Err(LoadError::Invalid(found))
                if found[0].line == 2
                    && found[0].message.starts_with(&format!("with seed {seed}, `")) =>
            {
                Ok(false)
            }
            Err(other) => Err(other.to_string()),
        }
    };
    let outcomes: Vec<Result<bool, String>> = plans.par_iter().enumerate().map(outcome).collect();
    assert_eq!(
        outcomes.iter().filter_map(|outcome| outcome.clone().err()).collect::<Vec<_>>().join("\n"),
        ""
    );
    let is_sound: Vec<bool> = outcomes.into_iter().flatten().collect();
    assert_eq!(is_sound[..7], [true, false, true, false, true, true, true]);
    assert!(is_sound.iter().filter(|&&is_sound| is_sound).count() > 250);
}

#[test]
fn a_seed_gives_the_same_bytes_on_any_thread_and_in_any_order() {
    let bytes = |seed: i64| {
        build(&built_in("townhouse").run(seed).unwrap(), &skin("ruined")).to_glb().unwrap()
    };
    let seeds = [0, -1, i64::MIN, i64::MAX, 77];
    let mut backwards: Vec<Vec<u8>> = seeds.par_iter().rev().map(|&seed| bytes(seed)).collect();
    backwards.reverse();
    assert!(
        seeds.map(bytes) == backwards[..]
            && backwards.iter().collect::<BTreeSet<_>>().len() == seeds.len()
    );
}

#[test]
fn more_furniture_changes_nothing_else() {
    let text = Pipeline::text_of("townhouse").unwrap();
    let more = Pipeline::parse(
        "more.xml",
        &text.replace(
            "<Doors loops=\"0.3\"/>",
            "<Doors loops=\"0.3\"/><Furnish name='more' low='plant'/>",
        ),
    )
    .unwrap();
    for seed in 0..20 {
        let [before, after] = [built_in("townhouse"), more.clone()]
            .map(|pipeline| build(&pipeline.run(seed).unwrap(), &skin("village")));
        let rest = |building: &Building| {
            building
                .instances()
                .map(|(_, instance)| *instance)
                .filter(|instance| ![Layer::Prop, Layer::Rug].contains(&instance.layer))
                .collect::<Vec<_>>()
        };
        assert!(before != after && rest(&before) == rest(&after));
    }
}

#[test]
fn walls_and_windows_stop_a_walker_however_fast() {
    let house = Subject::new(
        shaped("", &format!("{SHELL}<Room role='hall'/>")).run(0).unwrap(),
        &skin("village"),
    );
    assert!(house.cells.cells().all(|(_, cell)| cell.usage != Usage::Filled));
    for step in [Vec2::X, Vec2::NEG_X, Vec2::NEG_Y, Vec2::new(-1.0, -0.7)] {
        let feet = house.solid.walk(Vec3::new(3.0, 0.0, 3.0), 30.0 * step);
        assert!(
            feet.distance(Vec3::new(3.0, 0.0, 3.0)) > 2.4
                && feet
                    .clamp(Vec3::new(0.36, 0.0, 0.36), Vec3::new(5.64, 0.0, 5.64))
                    .distance(feet)
                    < 1e-4,
            "{feet}"
        );
    }
}
