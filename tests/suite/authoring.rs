//! What tells an author how a planet works, and what is wrong with it.

use std::assert_matches;

use terrane::{DebugView, Legend, LoadOptions, World};

use crate::support::*;
use crate::values::PLACE;

/// The modifiers start on line 3.
const STEPS: &str = "<Modifier type='GetPosition' dataIndexY='a'/>
<Modifier type='Expression' name='Twice' expression='a * 2'
          dataIndexOutput='a'/>
<Modifier type='UpdateFinalHeight' dataIndex='a'/>
<Modifier type='Expression' expression='a * 50' dataIndexOutput='3'/>
<Modifier type='UpdateFinalHeight' dataIndex='3'/>";
const SYSTEM: &str = "<SolarSystem>
<Planet name='Bad' radius='5'><Terrain><Modifiers><Modifier type='Mods.Volcano'/><Modifier type='Geyser'/></Modifiers></Terrain></Planet>
<Planet name='Good' radius='5'/>
</SolarSystem>";

fn folder_with(xml: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("p.xml"), xml).unwrap();
    folder
}

#[test]
fn likely_mistakes_are_pointed_out_at_their_lines() {
    let cases = [
        (
            "<Modifier type='UpdateFinalHeight' dataIndex='4'/>",
            "slot 4 is read before it is written",
        ),
        (
            "<Modifier type='GetConstant' dataIndexOutput='spare'/>",
            "slot `spare` here is never used",
        ),
        (
            "<Modifier type='GetConstant' dataIndexOutput='0'/>\n<Modifier type='GetHeight' dataIndexOutput='0'/><Modifier type='AddColor' dataIndexR='0'/>",
            "never used",
        ),
        ("<Modifier type='VertexDataNoise' noiseType='Perlin'/>", "names no slot"),
        ("<Modifier type='SingleSubBiome'/>", "no ApplyBiomeData"),
        (
            "<Modifier type='AddHeight' hierarchy='A/'/><Modifier type='AddHeight'/><Modifier type='AddHeight' hierarchy='A/'/>",
            "run before",
        ),
    ];
    let lints = |modifiers: &str| {
        let world = planet(1.0, modifiers);
        world
            .advice()
            .iter()
            .filter(|advice| advice.severity == terrane::Severity::Warning)
            .cloned()
            .collect::<Vec<_>>()
    };
    for (modifiers, expected) in cases {
        assert_matches!(
            &lints(modifiers)[..],
            [lint] if lint.line == 3 && lint.message.contains(expected),
            "{modifiers}"
        );
    }
    assert_eq!(lints(STEPS), []);
    assert_eq!(
        lints(
            "<Modifier type='AddHeight' hierarchy='A/'/><Modifier type='DebugFace'/><Modifier type='AddHeight' hierarchy='A/'/>"
        ),
        []
    );
}

#[test]
fn one_bad_body_does_not_stop_the_others_and_none_stands_in_for_it() {
    let world = World::parse("p.xml", SYSTEM).unwrap();
    assert!(world.bodies().len() == 1 && world.body("good").is_ok() && world.errors().count() == 2);
    assert!(world.warnings()[0].message.starts_with("Bad is left out"));
    for asked in [world.body("Bad"), world.default_body()] {
        assert!(
            asked
                .unwrap_err()
                .to_string()
                .starts_with("p.xml:2:61: error: there is no modifier type `Mods.Volcano`")
        );
    }
    let skipped = LoadOptions { skip_unknown: true, ..LoadOptions::default() }
        .parse("p.xml", SYSTEM)
        .unwrap();
    assert!(
        skipped.bodies().len() == 2
            && matches!(skipped.warnings(), [a, b] if a.message.contains("Volcano") && b.message.contains("Geyser"))
    );

    // However many errors come before it, a bad body is known to be bad.
    let noisy = SYSTEM.replace(
        "<Modifier type='Geyser'/>",
        &"<Modifier type='AddHeight' height='x'/>".repeat(900),
    );
    let world = World::parse(
        "p.xml",
        &noisy.replace("</SolarSystem>", "<Planet name='Late' radius='x'/></SolarSystem>"),
    )
    .unwrap();
    assert!(
        world.bodies().len() == 1
            && world.body("Late").unwrap_err().to_string().contains("`radius`")
    );

    let folder = folder_with(SYSTEM);
    let [check, bad] = ["check p.xml", "wgsl p.xml"].map(|command| run(&folder, command));
    assert!(check.status.code() == Some(1) && check.stdout.starts_with(b"ok: Good"));
    assert!(
        bad.status.code() == Some(1)
            && String::from_utf8_lossy(&bad.stderr).contains("--skip-unknown")
    );
    stdout(run(&folder, "wgsl p.xml --body Good"));
    stdout(run(&folder, "check p.xml --skip-unknown"));
}

#[test]
fn check_gives_every_error_at_once_the_stand_ins_once_and_what_the_game_lacks() {
    let faults = "<Modifier type='AddHieght'/>\n<Modifier type='Clamp' clampMni='1'/>\n<Modifier type='Expression' expression='1 +'/>\n<Modifier type='Eroded'/>";
    assert_eq!(
        errors(&planet_xml(1.0, faults, "")).iter().map(|error| error.line).collect::<Vec<_>>(),
        [3, 4, 5, 6]
    );

    let game = "<Modifier type='VertexData.CratersFast'/>";
    let own = "<Modifier type='VertexData.GetHeight' dataIndexOutput='h'/>\n<Modifier type='Dunes' maskDataIndex='h'/>\n<Modifier type='AddHeight' HEIGHT='1'/>";
    let folder = folder_with(&format!(
        "<SolarSystem>{}</SolarSystem>",
        planet_xml(1e3, &format!("{game}{game}\n{own}"), "")
    ));
    let output = run(&folder, "check p.xml --game");
    assert_eq!(
        String::from_utf8_lossy(&output.stderr).matches("in detail: CratersFast\n").count(),
        1
    );
    let expected = [
        "p.xml:4: terrane only: the named slot `h`",
        "p.xml:5: terrane only: the named slot `h`; the type Dunes",
        "p.xml:6: terrane only: `AddHeight` for `VertexData.AddHeight`; `HEIGHT` for `height`",
    ];
    assert_eq!(stdout(output).lines().skip(1).collect::<Vec<_>>(), expected);
}

#[test]
fn a_probe_says_which_modifier_made_a_feature() {
    let biomes = "<Biome name='Here'><Modifiers><Modifier type='AddHeight' height='7'/></Modifiers></Biome><Biome><Modifiers><Modifier type='AddHeight' height='9'/></Modifiers></Biome>";
    let folder = folder_with(&planet_xml(1e3, STEPS, biomes));
    let text = stdout(run(&folder, "probe p.xml --lat 30 --lon 90"));
    for line in [
        "4  Expression “Twice”\n          in   a = 0.5\n          out  a = 1\n",
        "height = 51 (+50)",
        "in Here at strength 1",
        "The height is 58.000 m.",
    ] {
        assert!(text.contains(line), "{text}");
    }
    let json: serde_json::Value =
        serde_json::from_str(&stdout(run(&folder, "probe p.xml --lat 30 --lon 90 --json")))
            .unwrap();
    let lines: Vec<_> = json["modifiers"]
        .as_array()
        .unwrap()
        .iter()
        .map(|turn| turn["line"].as_u64().unwrap())
        .collect();
    assert_eq!(lines, [3, 4, 6, 7, 8, 9]);
}

#[test]
fn any_slot_after_any_modifier_is_shown_with_its_own_range() {
    let world = planet(1e3, STEPS);
    let (body, mut host) = (first(&world), host());
    for (slot, line, most) in [
        (Some("A"), Some(3), 1.0),
        (Some("a"), Some(5), 2.0),
        (Some("a"), None, 2.0),
        (Some("3"), None, 100.0),
        (None, Some(7), 2.0),
        (None, None, 102.0),
    ] {
        let view = DebugView::Tap(body.tap(slot, line).unwrap());
        let Some(Legend::Scale { range, colours, .. }) = view.legend(body) else {
            panic!("no scale")
        };
        assert_near(range[1], most, most * 0.01);
        host.view.options.debug = Some(view);
        settled(&mut host, &world, &camera(body, PLACE, 50.0, Some(-90.0)));
        let shown = host.picture().unwrap()[(128, 72)].0;
        assert!(
            shown.iter().zip(colours[24]).all(|(a, b)| a.abs_diff(b) < 4),
            "{shown:?} for {:?}",
            colours[24]
        );
    }
    assert!(body.tap(Some("aa"), None).unwrap_err().to_string().contains("did you mean `a`"));
    assert!(body.tap(Some("a"), Some(1)).is_err());
    let moved = planet(
        1e3,
        &format!("<Modifier type='Expression' expression='9' dataIndexOutput='a'/>\n{STEPS}"),
    );
    assert_eq!(
        first(&moved).matching_tap(body, body.tap(Some("a"), Some(4)).unwrap()),
        first(&moved).tap(Some("a"), Some(5)).ok()
    );

    let folder = folder_with(&planet_xml(1e3, STEPS, ""));
    let [with, without] = ["", "--only terrain"].map(|only| {
        stdout(run(
            &folder,
            &format!("render p.xml --debug slot:a@3 --size 640x200 -o a.png {only}"),
        ));
        image::open(folder.path().join("a.png")).unwrap().into_rgb8()[(615, 157)].0
    });
    assert!(
        with[0] > with[2].saturating_add(80) && without == [0; 3],
        "the legend's red end is {with:?}"
    );
}

#[test]
fn new_writes_a_clean_planet_and_never_overwrites() {
    let folder = folder_with("mine");
    stdout(run(&folder, "new worlds/first.xml"));
    let check = run(&folder, "check worlds/first.xml");
    assert!(check.status.success() && !String::from_utf8_lossy(&check.stderr).contains("warning"));
    assert_eq!(run(&folder, "new p.xml").status.code(), Some(1));
    assert_eq!(std::fs::read_to_string(folder.path().join("p.xml")).unwrap(), "mine");
    let [a, b] = ["0", "-3"].map(|seed| {
        stdout(run(&folder, &format!("probe worlds/first.xml --lat 1 --lon 2 --seed {seed}")))
    });
    assert_ne!(a, b);
}
