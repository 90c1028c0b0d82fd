//! Planet files: spelling, rules, limits and messages.

use std::assert_matches;

use terrane::{LatLon, World};

use crate::examples;
use crate::support::*;

const HILLS: &str = r#"<Modifier type="VertexData.VertexDataNoise" pass="Height" noiseType="PerlinFractal" dataIndex="0" frequency="3" octaves="2" strength="50"/>
<Modifier type="VertexData.UpdateFinalHeight" pass="Height" dataIndex="0"/>"#;

#[test]
fn the_built_in_system_and_the_examples_in_the_docs_load_without_warnings() {
    assert_eq!(World::built_in().warnings(), []);
    assert!(
        World::built_in().advice().iter().all(|advice| advice.severity == terrane::Severity::Note)
    );
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut count = 0;
    for page in
        pages.chain([root.join("README.md")]).filter(|page| page.extension() == Some("md".as_ref()))
    {
        // Each step of the tutorial adds to the last.
        let (text, mut so_far) = (std::fs::read_to_string(&page).unwrap(), String::new());
        for example in examples::xml_blocks(&text) {
            count += 1;
            let xml = if example.trim_start().starts_with("<Edits") {
                let file = tempfile::NamedTempFile::new().unwrap();
                std::fs::write(&file, example).unwrap();
                assert_eq!(terrane::EditFile::open(file.path()).unwrap().warnings(), []);
                continue;
            } else if page.ends_with("houses.md") {
                // Its files name each other, and have a test of their own.
                continue;
            } else if example.contains("<Planet") {
                example.to_owned()
            } else if page.ends_with("tutorial.md") {
                so_far.replace("</Modifiers>", &format!("{example}</Modifiers>"))
            } else {
                examples::planet_around(example)
            };
            let world =
                World::parse(examples::PATH, &xml).unwrap_or_else(|error| panic!("{error}"));
            assert_eq!(world.warnings(), [], "{}", page.display());
            so_far = xml;
        }
    }
    assert!(count > 60);
}

#[test]
fn a_file_gives_the_same_planet_however_it_is_saved_or_spelled() {
    let (clean, place) = (planet_xml(1000.0, HILLS, ""), LatLon::new(12.0, 34.0));
    let expected = first(&parse(&clean)).height(place);
    assert_ne!(expected, 0.0);
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{clean}").encode_utf16().flat_map(order).collect::<Vec<u8>>()
    };
    let variants = [
        format!("\u{feff}<?xml version=\"1.0\"?>\n<!-- é -->\n{clean}").into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        clean.replace('\n', "\r\n").into_bytes(),
        clean.to_uppercase().into_bytes(),
        clean.replace("</Planet>", "</planet>").replace("=\"", " = \" ").into_bytes(),
        clean
            .replace('"', "'")
            .replace("VertexData.", "ModApi.Planet.Modifiers.VertexData.")
            .into_bytes(),
        clean.replace("Planet", "CelestialBody").replace("\"50\"", "\"5E+01\"").into_bytes(),
        format!("<SolarSystem>{clean}</SolarSystem>")
            .replace("dataIndex=\"0\"", "dataIndex=\"*/ fn 丘\"")
            .into_bytes(),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (index, bytes) in variants.into_iter().enumerate() {
        let path = folder.path().join("planète.xml");
        std::fs::write(&path, bytes).unwrap();
        let world = World::load(&path).unwrap_or_else(|error| panic!("variant {index}: {error}"));
        assert_eq!(first(&world).height(place), expected, "variant {index}");
        assert!(terrane::tile_shader(first(&world)).unwrap().is_ascii());
    }
}

#[test]
fn a_fault_is_named_at_its_line() {
    let cases = [
        (r#"<Modifier type="VertexData.AddHieght"/>"#, "did you mean `AddHeight`"),
        (r#"<Modifier type="VertexDataNoise" frequncy="3"/>"#, "did you mean `frequency`"),
        (r#"<Modifier type="VertexDataNoise" noiseType="Perlim"/>"#, "did you mean `Perlin`"),
        (r#"<Modifier type="VertexDataNoise" dataIndex="10"/>"#, "0 to 9"),
        (r#"<Modifier type="VertexDataNoise" frequency="NaN"/>"#, "must be a number"),
        (r#"<Modifier type="VertexDataNoise" frequency="1,5"/>"#, "decimal point"),
        (r#"<Modifier type="VertexDataNoise" octaves="2000000000"/>"#, "from 1 to 64"),
        (r#"<Modifier type="VertexDataNoise" octaves="60"/>"#, "frequency limit"),
        (
            r#"<Modifier type="VertexDataNoise" octaves="3" fractalAmplitudeType="Manual" fractalAmplitudes="1,2"/>"#,
            "2 numbers for 3 octaves",
        ),
        (r#"<Modifier type="AddHeight" pass="Final"/>"#, "cannot change in the Final pass"),
        (r#"<Modifier type="LayeredBiomes" pass="Height"/>"#, "only in the Biome pass"),
        (r#"<Modifier type="ApplyBiomeData" pass="Height"/>"#, "needs the normal"),
        (r#"<Modifier type="LayeredBiomes" defaultBiomeIndex="4"/>"#, "no biome 4"),
        (
            r#"<Modifier type="GetPosition" dataIndexX="hills"/><Modifier type="UpdateFinalHeight" dataIndex="hils"/>"#,
            "did you mean `hills`",
        ),
        (r#"<Modifier type="ColorBlend" color="255,128,0"/>"#, "from 0 to 1"),
        (
            r#"<Modifier type="GetConstant" pass="Final" dataIndexOutput="s"/><Modifier type="Expression" expression="s"/>"#,
            "line 3 writes it in the Final pass",
        ),
        (
            r#"<Modifier type="GetConstant" enabled="false" dataIndexOutput="s"/><Modifier type="Clamp" dataIndexInput="s"/>"#,
            "turned off",
        ),
        (
            r#"<Modifier type="TextureData" dataIndexOutput="s"/><Modifier type="Clamp" dataIndexInput="s"/>"#,
            "no modifier type",
        ),
        (r#"<Modifier type="RemapCurve" curve="0,0|1,1"/>"#, "not x,y,inSlope,outSlope"),
        (r#"<Modifier type="Clamp" dataIndexInput="0" inputDataIndex="1"/>"#, "give only one"),
        (r#"<Modifier type="AddHeight" height="1" HEIGHT="2"/>"#, "given twice"),
        (r#"<Modifer type="AddHeight"/>"#, "did you mean `Modifier`"),
        (r#"<Modifier type="AddHeight"></Modifiers>"#, "<Modifier> of line 3"),
    ];
    for (modifier, expected) in cases {
        let found = errors(&planet_xml(1000.0, modifier, ""));
        assert!(
            found.len() == 1 && found[0].line == 3 && found[0].message.contains(expected),
            "{modifier} gave {found:?}"
        );
    }
    let in_biome = planet_xml(
        1000.0,
        "",
        r#"<Biome><Modifiers><Modifier type="AddHeight" pass="Biome"/></Modifiers></Biome>"#,
    );
    assert!(errors(&in_biome)[0].message.contains("Height, Final or Water"));
}

#[test]
fn a_message_shows_the_line_with_a_mark_under_the_cause() {
    let found = errors(&planet_xml(1000.0, r#"  <Modifier type="AddHeight" height="tall"/>"#, ""));
    let expected = "test.xml:3:30: error: `height` must be a number, not `tall`\n    <Modifier type=\"AddHeight\" height=\"tall\"/>\n                               ^";
    assert_eq!(found[0].to_string(), expected);
}

#[test]
fn files_that_are_no_planets_or_past_a_limit_are_refused() {
    let cases = [
        (String::new(), "no root"),
        ("<html/>".into(), "must be <Planet>"),
        ("<Planet/>".into(), "needs `radius`"),
        ("<Planet radius='-5'/>".into(), "radius"),
        ("<Planet radius='5'><Terrain>".into(), "ends before <Terrain>"),
        ("<Planet radius='5' formatVersion='2'/>".into(), "newer"),
        (
            "<SolarSystem><Planet radius='5'/><Planet radius='5'/></SolarSystem>".into(),
            "also named",
        ),
        ("<a>".repeat(100_000), "nest"),
        (planet_xml(1.0, &"<Modifier type='AddHeight'/>".repeat(4001), ""), "limit of 4000"),
    ];
    for (xml, expected) in cases {
        assert!(errors(&xml)[0].message.contains(expected), "{:?}", errors(&xml));
    }
}

#[test]
fn something_unknown_gets_one_warning() {
    let world = World::parse(
        "test.xml",
        &planet_xml(1.0, &"<Modifier type='AddHeight' author='me'/>".repeat(3), ""),
    )
    .unwrap();
    assert_matches!(world.warnings(), [warning] if warning.message.contains("`author`"));
}

#[test]
fn numbers_do_not_change_the_shader() {
    let shader = |modifiers: &str| terrane::tile_shader(first(&planet(1000.0, modifiers))).unwrap();
    let changed = HILLS
        .replace("octaves=\"2\"", "octaves=\"9\" seed=\"-4\"")
        .replace("\"50\"", "\"1\"")
        .replace("\"3\"", "\"0\"");
    assert_eq!(shader(HILLS), shader(&changed));
    assert_ne!(shader(HILLS), shader(&HILLS.replace("PerlinFractal", "ValueFractal")));
}
