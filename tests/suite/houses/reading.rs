//! Pipelines and skins as files, good and bad, and the commands that take them.

use serde_json::Value;
use terrane::LoadError;
use terrane::glam::Vec3;
use terrane::houses::Layer;

use super::*;
use crate::support::{run, stdout};

#[track_caller]
fn assert_refused<T>(outcome: Result<T, LoadError>, line: usize, cause: &str) {
    let Err(LoadError::Invalid(found)) = outcome else { panic!("`{cause}` was not refused") };
    assert!(
        found.iter().any(|found| found.line == line && found.message.contains(cause)),
        "{found:#?} lacks `{cause}` at {line}"
    );
}

#[test]
fn bad_pipelines_are_refused_at_their_line() {
    let doubling: String = (1..12).map(|level| format!("<Template name='t{level}'><Call template='t{0}'/><Call template='t{0}'/></Template>", level - 1)).collect();
    let cases = [
        ("<Enclose name='a' house='b'/><Roof name='b'/>", "cycle: "),
        ("<Enclose name='a' house='a'/>", "cycle: a > a"),
        ("<Mass in='bdy'/>", "did you mean `body`"),
        ("<Mass in='mass'/>", "takes a Selection"),
        ("<Mass/>", "needs `in`"),
        ("<Rooof/>", "did you mean `Roof`"),
        ("<Shape width='100000'/>", "from 1 to 64"),
        ("<Shape width='64' depth='64' storeys='200'/>", "limit"),
        ("<Shape width='2.5'/>", "whole numbers"),
        ("<Shape width='5..3'/>", "rising range"),
        ("<Roof pitch='1,2'/>", "such as 1.5"),
        ("<Match mask='## ##'/>", "three rows"),
        ("<Shape name='body'/>", "also named"),
        ("<Template name='t'><Call template='t'/></Template>", "no template `t`"),
        (&format!("<Template name='t0'><Enclose/></Template>{doubling}"), "limit of 500"),
        ("<Enclose/><Put in='body' parts='chimny' layer='roof'/>", "did you mean `chimney`"),
        ("<Shape name='far' x='64'/><Mass in='far'/>", "past the limit"),
        ("<Enclose/><Entrance/><Entrance/>", "an entrance already"),
        ("<Mass in='body' carve='true'/>", "no cell on the ground"),
        (
            "<Shape name='all' width='4' storeys='2'/><Mass in='all'/><Enclose/><Stairs/><Shape name='half' width='2' storeys='2'/><Room in='half' role='a'/>",
            "across the stairs",
        ),
        ("<Enclose/><Mass in='body'/>", "must come before"),
        ("<Enclose/><Room role='ballroom' area='20'/>", "no place for a ballroom"),
    ];
    for (nodes, cause) in cases {
        let read = Pipeline::parse(
            "bad.xml",
            &format!("<Pipeline>\n<Shape name='body'/><Mass in='body'/>\n{nodes}\n</Pipeline>"),
        );
        assert_refused(
            read.and_then(|pipeline| skin("village").check(&pipeline).and(pipeline.run(0))),
            3,
            cause,
        );
    }
    assert_refused(Pipeline::parse("", "<Pipeline formatVersion='2'/>"), 1, "update terrane");
    assert_refused(Pipeline::parse("", "<Skin/>"), 1, "must be <Pipeline>");
}

#[test]
fn bad_skins_are_refused_at_their_line() {
    let part = |shapes: &str| format!("<Part name='a'>{shapes}</Part>");
    let cases = [
        (part("<Box x='0..1' y='0..1' z='0..1' material='plastr'/>"), "did you mean `plaster`"),
        (part("<Box x='0..1' y='0..1' material='plaster'/>"), "needs `z`"),
        (part("<Box x='0..1e6' y='0..1' z='0..1' material='plaster'/>"), "from -100 to 100"),
        (part("<Use group='blnk'/>"), "did you mean `blank`"),
        (part("<Use group='casement' repeat='200' mirror='x,z'/>"), "limit of 1000"),
        (part("<Mesh file='none.glb'/>"), "cannot use"),
        ("<Material name='a' color='200,100,0'/>".to_owned(), "from 0 to 1"),
        ("<Material name='a' color='1,1,1' finish='brik'/>".to_owned(), "did you mean `brick`"),
    ];
    for (xml, cause) in cases {
        assert_refused(
            Skin::parse("bad.xml", &format!("<Skin extends='village'>\n{xml}\n</Skin>")),
            2,
            cause,
        );
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.xml"), "<Skin extends='a.xml'/>").unwrap();
    assert_refused(Skin::open(folder.path().join("a.xml")), 1, "in a circle");
}

#[test]
fn a_layer_comes_before_an_interior_and_that_before_the_house() {
    let floor = |grey: &str| {
        format!(
            "<Material name='m{grey}' color='0,0,{grey}'/><Part name='floor'><Box x='0..1' y='0..1' z='0..1' material='m{grey}'/></Part>"
        )
    };
    let xml = format!(
        "<Skin><Part name='wall,corner,ceiling,soffit,lamp'/>{}<Interior roles='bath'>{}</Interior><Layer name='gilt'>{}</Layer></Skin>",
        floor("0"),
        floor("0.5"),
        floor("1")
    );
    let nodes = "<Enclose/><Shape name='two' width='2' depth='1' x='1'/><Shape name='one' width='1' depth='1' x='2'/><Room in='two' role='bath'/><Skin in='one' layer='gilt'/>";
    let building =
        build(&shaped("depth='1'", nodes).run(0).unwrap(), &Skin::parse("", &xml).unwrap());
    let blues: Vec<f32> =
        building.instances().map(|(_, instance)| (instance.colour.z * 100.0).round()).collect();
    assert_eq!(blues, [0.0, 21.0, 100.0]);

    let layered = Skin::parse("", &xml.replace(&floor("0"), "")).unwrap();
    assert_refused(
        BuildData::extract(&shaped("depth='1'", nodes).run(0).unwrap(), &layered),
        2,
        "no builder for the part `floor` indoors",
    );
}

#[test]
fn palettes_vary_houses_but_not_the_walls_of_one() {
    let roofs = (0..60).map(|seed| {
        let building = build(&built_in("cottage").shell(seed).unwrap(), &skin("village"));
        let slopes = building
            .instances()
            .filter(|(mesh, instance)| instance.layer == Layer::Roof && mesh.name == "wedge");
        let coats: std::collections::BTreeSet<String> = slopes
            .map(|(_, instance)| format!("{} {:?}", instance.colour, instance.finish))
            .collect();
        assert_eq!(coats.len(), 1);
        coats
    });
    assert_eq!(roofs.flatten().collect::<std::collections::BTreeSet<_>>().len(), 6);
}

fn extent(building: &Building) -> [Vec3; 2] {
    let solid = terrane::houses::Solid::from(building);
    [Vec3::min, Vec3::max].map(|pick| solid.triangles().flatten().reduce(pick).unwrap())
}

#[test]
fn a_builder_can_be_a_gltf_mesh_and_a_damaged_one_is_refused() {
    let (folder, house) = (
        tempfile::tempdir().unwrap(),
        build(&built_in("outpost").shell(1).unwrap(), &skin("outpost")),
    );
    let (file, bytes) = (folder.path().join("kit.glb"), house.to_glb().unwrap());
    let read = |bytes: &[u8], node: &str| {
        std::fs::write(&file, bytes).unwrap();
        let xml = format!(
            "<Skin>\n<Part name='toy'><Mesh file='kit.glb' node='{node}' scale='0.1' at='0,2,0'/></Part></Skin>"
        );
        Skin::parse(folder.path().join("skin.xml").to_str().unwrap(), &xml)
    };
    let kit = read(&bytes, "house").unwrap();
    let toy =
        build(&shaped("width='1' depth='1'", "<Put in='body' parts='toy'/>").run(0).unwrap(), &kit);
    for (found, whole) in extent(&toy).into_iter().zip(extent(&house)) {
        assert!(
            found.abs_diff_eq(whole * 0.1 + Vec3::new(1.0, 2.0, 1.0), 1e-4),
            "{found} and {whole}"
        );
    }
    assert_eq!(kit.sources(), std::slice::from_ref(&file));
    assert_refused(read(&bytes, "mouse"), 2, "did you mean `house`");
    assert_refused(read(&bytes[..bytes.len() / 2], "house"), 2, "cannot use");

    let small = build(
        &shaped("width='1' depth='1'", "<Put in='body' parts='rug'/>").run(0).unwrap(),
        &skin("village"),
    )
    .to_glb()
    .unwrap();
    let (mut draw, mut refused) = (dice(1), 0);
    let digits: Vec<usize> =
        (0..small.len()).filter(|&at| at < 20 || small[at].is_ascii_digit()).collect();
    for _ in 0..1500 {
        let mut damaged = small.clone();
        damaged[digits[draw(digits.len())]] = b"0123456789\0"[draw(11)];
        refused += usize::from(read(&damaged, "house").is_err());
    }
    assert!(refused > 100);
}

#[test]
fn the_command_writes_the_same_cells_for_another_skin_and_the_same_bytes_twice() {
    let folder = tempfile::tempdir().unwrap();
    let written = |options: &str, file: &str| {
        stdout(run(&folder, &format!("house townhouse --seed -4 {options} -o {file}")));
        std::fs::read(folder.path().join(file)).unwrap()
    };
    assert!(
        written("", "a.json") == written("", "b.json")
            && written("", "a.glb") == written("", "b.GLB")
    );
    let [village, ruined] = ["", "--skin ruined"]
        .map(|skin| serde_json::from_slice::<Value>(&written(skin, "c.json")).unwrap());
    assert!(
        village["cells"].as_array().unwrap().len() > 30
            && village["cells"] == ruined["cells"]
            && village["instances"] != ruined["instances"]
    );
    let pictures = ["", "--cutaway 0"].map(|cut| {
        image::load_from_memory(&written(&format!("{cut} --size 96x64 --quality low"), "a.png"))
            .unwrap()
            .into_rgb8()
    });
    for picture in &pictures {
        assert!(picture.pixels().filter(|pixel| pixel[0] > pixel[1]).count() > 300);
    }
    assert!(pictures[0] != pictures[1]);
    for wrong in ["house hut -o a.json", "house --skin gold -o a.json", "house -o a.obj"] {
        assert_eq!(run(&folder, wrong).status.code(), Some(1), "{wrong}");
    }
}

#[test]
fn the_tutorials_files_check_and_build() {
    let folder = tempfile::tempdir().unwrap();
    let blocks = include_str!("../../../docs/houses.md")
        .split("```xml\n")
        .skip(1)
        .filter_map(|rest| rest.split("```").next());
    let mut checked = 0;
    for (block, name) in
        blocks.filter_map(|block| Some((block, block.strip_prefix("<!-- ")?.split(' ').next()?)))
    {
        std::fs::write(folder.path().join(name), block).unwrap();
        let skin = if block.contains("parts=\"sign\"") { "--skin seaside.xml" } else { "" };
        let output = run(&folder, &format!("check {name} {skin}"));
        assert!(
            !String::from_utf8_lossy(&output.stderr).contains("warning")
                && stdout(output).starts_with("ok: "),
            "{block}"
        );
        checked += 1;
    }
    assert!(checked >= 4);
    let refused = run(&folder, "check inn.xml");
    assert!(
        String::from_utf8_lossy(&refused.stderr).contains("has no builder for the part `sign`")
            && refused.status.code() == Some(1)
    );
}

#[test]
fn a_skin_that_changes_a_material_changes_it_in_every_house() {
    let blue =
        Skin::parse("", "<Skin extends='village'><Material name='roof' color='0,0,1'/></Skin>")
            .unwrap();
    assert!((0..20).all(|seed| {
        build(&built_in("cottage").shell(seed).unwrap(), &blue)
            .instances()
            .any(|(_, instance)| instance.colour == Vec3::Z)
    }));
}

#[test]
fn a_house_of_too_many_shapes_is_refused() {
    let heavy = "<Skin extends='village'><Part name='floor'><Box x='0..1' y='0..1' z='0..1' repeat='200' mirror='x,z' material='beam'/></Part></Skin>";
    let cells = shaped("width='40' depth='40'", "<Enclose/>").run(0).unwrap();
    assert_refused(
        BuildData::extract(&cells, &Skin::parse("", heavy).unwrap()),
        2,
        "limit of 1000000 shapes",
    );
}
