//! What each node does.

use terrane::houses::{Cells, Facing, Kind, Layer, Place};

use super::*;

/// The plan of one storey of what the node `it` selects.
fn drawn(nodes: &str, storey: i16) -> String {
    let selection = pipeline(&format!("{nodes}<Shape name='any'/><Mass in='any'/>"))
        .preview(0, "it")
        .unwrap()
        .selection;
    let mark = |x: i16, z: i16| {
        if selection
            .iter()
            .any(|spot| (spot.cell.x, spot.cell.z, spot.cell.storey) == (x, z, storey))
        {
            '#'
        } else {
            '.'
        }
    };
    (-1..3).map(|z| (-1..3).map(|x| mark(x, z)).collect::<String>()).collect::<Vec<_>>().join(" ")
}

fn count(cells: &Cells, name: &str) -> usize {
    cells.parts().filter(|(_, part)| part.name == name).count()
}

#[test]
fn selections_are_made_moved_and_merged() {
    let (ell, dot) = ("<Shape name='a' plan='#. ##'/>", "<Shape name='b' plan='.. .# .#'/>");
    let cases = [
        (
            "<Shape name='it' width='4' depth='4' x='-1' z='-1' round='true'/>".to_owned(),
            ".##. #### #### .##.",
        ),
        (format!("{ell}{dot}<Combine name='it' in='a' with='b'/>"), ".... .#.. .##. ..#."),
        (
            format!("{ell}{dot}<Combine name='it' in='a' with='b' mode='difference'/>"),
            ".... .#.. .#.. ....",
        ),
        (
            format!("{ell}{dot}<Combine name='it' in='a' with='b' mode='intersection'/>"),
            ".... .... ..#. ....",
        ),
        (format!("{ell}<Move name='it' in='a' mirror='1' x='2'/>"), ".... ..#. .##. ...."),
        (format!("{ell}<Move name='it' in='a' turns='1' z='2'/>"), ".... ..#. .##. ...."),
        (format!("{ell}<Grow name='it' in='a' toward='right'/>"), ".... .##. .### ...."),
        ("<Shape name='a'/><Grow name='it' in='a' by='-1'/>".to_owned(), ".... .... ..#. ...."),
        (format!("{ell}{dot}<Either name='it' in='a' or='b' chance='0'/>"), ".... .... ..#. ..#."),
        (
            format!("{ell}<Mass in='a'/><Match name='it' mask='?.? ?## ?.?' gives='cell'/>"),
            ".... .#.. ..#. ....",
        ),
        (
            format!("{ell}{dot}<Mass in='a'/><Tag in='b' tag='Odd'/><Where name='it' tags='odd'/>"),
            ".... .... ..#. ....",
        ),
        (
            format!("{ell}{dot}<Mass in='a'/><Mass in='b' carve='true'/><Where name='it'/>"),
            ".... .#.. .#.. ....",
        ),
        (
            "<Shape name='a' depth='1'/><Pick name='it' in='a' every='2'/>".to_owned(),
            ".... .#.# .... ....",
        ),
    ];
    for (nodes, expected) in cases {
        assert_eq!(drawn(&nodes, 0), expected, "{nodes}");
    }
    let tall = "<Shape name='a' width='1' depth='1' storeys='3'/><Mass in='a'/><Where name='it' storeys='-1'/>";
    assert_eq!([1, 2].map(|storey| drawn(tall, storey).contains('#')), [false, true]);
}

#[test]
fn masks_find_sides_corners_and_overhangs_with_their_facing() {
    let found = |mask: &str| {
        shaped(
            "",
            &format!(
                "<Shape name='top' storey='1' width='4'/><Mass in='top'/><Match name='it' {mask}/>"
            ),
        )
        .preview(0, "it")
        .unwrap()
        .selection
    };
    assert_eq!(found("mask='??? ?#? ?.?'").len(), 12 + 14);
    let corners = found("mask='??? ?#. ?.?' gives='corner'");
    assert!(
        corners.len() == 8
            && corners.iter().all(|spot| spot.place == Place::Corner
                && spot.slot(Layer::Trim).position().z % 6.0 == 0.0)
    );
    let overhangs = found("below='?#? ?.? ???'");
    assert!(
        overhangs.len() == 3
            && overhangs.iter().all(|spot| spot.facing == Facing::Right && spot.cell.x == 3)
    );
}

#[test]
fn parts_are_set_replaced_and_cleared() {
    let sides = "<Enclose/><Match name='sides' mask='??? ?#? ?.?'/><Where name='front' in='sides' facing='front'/><Pick name='some' in='sides' count='1' per='run'/>";
    let cells = shaped("", &format!("{sides}<Put in='front' layer='wall' parts='Window' opening='window'/><Put in='some' parts='shrub'/>")).run(0).unwrap();
    assert_eq!(["wall", "window", "shrub"].map(|name| count(&cells, name)), [9, 3, 4]);
    assert_eq!(
        count(
            &shaped("", &format!("{sides}<Put in='front' layer='wall' clear='true'/>"))
                .run(0)
                .unwrap(),
            "wall"
        ),
        9
    );
}

#[test]
fn an_l_has_the_roof_that_the_straight_skeleton_gives() {
    let cells = shaped("plan='##... ##... ##### ##### #####'", "<Roof/>").run(0).unwrap();
    assert_eq!(
        ["roof-slope", "roof-hip", "roof-valley", "ridge-end"].map(|name| count(&cells, name)),
        [70, 4, 2, 2]
    );
    let row: Vec<f32> = (0..=10).map(|x| cells.roof_height(1, [x, 7].into()).unwrap()).collect();
    assert_eq!(row, [0.0, 1.0, 2.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0]);
}

#[test]
fn a_template_runs_on_the_storeys_that_it_is_given() {
    let template = "<Template name='cells'><Room role='cell' count='2' area='2'/><Room role='hall'/></Template>";
    let nodes = format!(
        "{template}{SHELL}<Where name='up' storeys='1..2'/><Call template='cells' in='up'/><Room role='shop'/>"
    );
    let cells = shaped("storeys='3'", &nodes).run(0).unwrap();
    let rooms: Vec<String> =
        cells.rooms().iter().map(|room| format!("{}{}", room.role, room.cells[0].storey)).collect();
    assert_eq!(rooms, ["cell1", "cell1", "cell2", "cell2", "hall1", "hall2", "shop0"]);
}

#[test]
fn a_choice_falls_back_on_the_branch_that_works() {
    let nodes = "<Enclose name='walls'/><Room name='vast' role='vast' area='64'/><Room name='plain' house='walls' role='plain'/><Choose house='vast' or='plain' chance='1'/>";
    assert_eq!(shaped("", nodes).run(0).unwrap().rooms()[0].role, "plain");
}

#[test]
fn a_shell_that_depends_on_its_rooms_is_still_the_same() {
    let pipeline = shaped(
        "",
        "<Enclose/><Room role='bath' area='2'/><Where name='wet' roles='bath'/><Windows in='wet' part='slit'/>",
    );
    assert!(
        count(&pipeline.shell(0).unwrap(), "slit") > 0
            && pipeline.shell(0).unwrap() == pipeline.run(0).unwrap()
    );
}

#[test]
fn the_reference_lists_every_node_with_its_attributes() {
    let page = include_str!("../../../docs/pipelines.md");
    let mut draft = terrane::houses::Draft { text: "<Pipeline/>".into(), template: None };
    for kind in Kind::all() {
        let (row, index) = (
            page.lines().find(|line| line.starts_with(&format!("| `{}` |", kind.name))),
            draft.add(kind, None),
        );
        let names = draft.nodes()[index]
            .values
            .iter()
            .map(|(name, _)| *name)
            .chain(kind.ports.iter().map(|port| port.name))
            .collect::<Vec<_>>();
        for name in names.into_iter().filter(|&name| name != "house") {
            assert!(
                row.is_some_and(|row| row.contains(&format!("`{name}`"))),
                "{} lacks `{name}`",
                kind.name
            );
        }
    }
}

#[test]
fn a_room_may_fill_its_selection_and_a_vast_floor_gets_many() {
    assert_eq!(shaped("", "<Enclose/><Shape name='nook' width='2' depth='2'/><Room in='nook' role='bath' area='4'/>").run(0).unwrap().rooms().len(), 1);
    assert_eq!(
        shaped(
            "width='64' depth='64'",
            "<Enclose/><Room role='cell' count='0..256' area='4..12'/>"
        )
        .run(0)
        .unwrap()
        .rooms()
        .len(),
        256
    );
}

#[test]
fn no_attic_is_open_where_a_roof_meets_another_or_passes_a_block() {
    let two_roofs =
        "<Shape name='left' width='4'/><Enclose/><Roof in='left' pitch='1.5'/><Roof pitch='0.4'/>";
    let block = "<Shape name='block' x='5' depth='5' storeys='2'/><Mass in='block'/><Enclose/><Roof in='block' cap='0'/><Roof pitch='2.5'/>";
    for (cells, outside) in [
        (shaped("width='8'", two_roofs), [8.2, 5.0, 3.3]),
        (shaped("width='5' depth='5'", block), [10.2, 6.7, 1.9]),
    ] {
        let solid = terrane::houses::Solid::from(&build(&cells.run(0).unwrap(), &skin("village")));
        assert!(
            solid.raycast(outside.into(), [-1.0, 0.0, 0.0].into(), 0.15).is_some(),
            "{outside:?}"
        );
    }
}
