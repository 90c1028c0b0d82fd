//! Files as people save and type them.

use terrane::houses::Skin;
use terrane::{Edit, EditFile, World};

use crate::support::*;

fn utf_16(text: &str) -> Vec<u8> {
    [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

fn latin_1(text: &str) -> Vec<u8> {
    text.chars().map(|letter| letter as u8).collect()
}

#[test]
fn an_append_keeps_every_byte_of_an_edits_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("é.xml");
    let new = "  <Raise lat=\"0\" lon=\"0\" radius=\"1\" amount=\"2\"/>\r\n";
    let text = |added: &str| {
        format!(
            "<?xml version='1.0' encoding='UTF-16'?><!-- café -->\r\n<Edits><Dam/>\r\n{added}</Edits>"
        )
    };
    let marked = |text: &str| format!("\u{feff}{text}").into_bytes();
    let append = |bytes: &[u8]| {
        std::fs::write(&path, bytes).unwrap();
        let edit = Edit::Raise { at: Default::default(), radius: 1.0, amount: 2.0 };
        EditFile::open(&path).unwrap().amend(&[], &[&edit]).unwrap();
        std::fs::read(&path).unwrap()
    };
    for encode in [utf_16, latin_1, marked] {
        assert_eq!(append(&encode(&text(""))), encode(&text(new)));
    }
    assert!(append(b"<!-- keep --><Edits/>").starts_with(b"<!-- keep --><Edits>\n  <Raise"));
}

#[test]
fn what_could_be_misread_names_its_cause() {
    let noise = "<Modifier type='VertexDataNoise' octaves='3' fractalAmplitudeType='Manual'";
    for (modifier, cause) in [
        (&*format!("{noise} fractalAmplitudes='1, 0,5, 0,25'/>"), "decimal comma"),
        ("<Modifier type='ColorBlend' color='0,1, 1, 1'/>", "decimal comma"),
        ("<Modifier type='ColorBlend' color='0,5,0,3,0,2'/>", "decimal comma"),
        ("<Modifier type='Expression' expression='max(0, 0,5)'/>", "decimal comma"),
        ("<Modifier type='Expression' expression='mix(x, 0,5, y)'/>", "decimal comma"),
        ("Modifier type='AddHeight' height='1'/>", "lost its `<`"),
        ("<Modifier type='AddHeight' name='caf\u{fffd}'/>", "not UTF-8"),
        ("<\0M\0", "UTF-16"),
    ] {
        let found = errors(&planet_xml(1e5, modifier, ""));
        assert!(found[0].line == 3 && found[0].message.contains(cause), "{}", found[0]);
    }
    let plain =
        "<Modifier type='Expression' dataIndexOutput='0' expression='max(0,5) + clamp(x, 0,1)'/>";
    assert!(World::parse("a.xml", &planet_xml(1e5, plain, "")).is_ok());
}

#[test]
fn points_are_read_whole_or_refused_at_their_line() {
    let folder = tempfile::tempdir().unwrap();
    let sample = |table: &[u8]| {
        std::fs::write(folder.path().join("p.csv"), table).unwrap();
        run(&folder, "sample asteroid p.csv")
    };
    let clean = stdout(sample(b"lat,lon\n1,2\n3,4\n"));
    for table in [
        &utf_16("Points, lat, lon\r\nLatitude (deg),Longitude [°]\r\n1,2\r\n3,4"),
        &b"\"name\", \"lat\", \"lon\"\n5\" pipe, \"1\", 2\n\"two\nlines\",3,4"[..],
    ] {
        assert_eq!(stdout(sample(table)), clean);
    }
    assert_eq!(stdout(sample("lat,lon\n−1,2".as_bytes())), stdout(sample(b"lat,lon\n-1,2")));
    for (table, cause) in [
        ("lat,lon,name\n1,2,\"Big hill\n3,4,b\n", "p.csv:2: a quote is never closed"),
        ("lat,lon,lat\n1,2,3", "p.csv:1: more than one column"),
        ("lat,lon\r\n1,2\r\n\r\n\r\nx,2", "p.csv:5: lat"),
        ("lat,lon\r1,2\rx,2", "p.csv:3: lat"),
    ] {
        let said = String::from_utf8(sample(table.as_bytes()).stderr).unwrap();
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn a_kit_is_read_in_any_encoding_and_a_missing_buffer_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let points = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0].map(f32::to_le_bytes);
    std::fs::write(folder.path().join("é k.bin"), points.as_flattened()).unwrap();
    let read = |uri: &str| {
        let kit = serde_json::json!({
            "asset": {"version": "2.0"},
            "nodes": [{"name": "Étagère", "mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "buffers": [{"uri": uri, "byteLength": 36}],
        });
        std::fs::write(folder.path().join("k.gltf"), utf_16(&kit.to_string())).unwrap();
        let skin = "<Skin><Part name='a'><Mesh file='k.gltf' node='étagère'/></Part></Skin>";
        Skin::parse(folder.path().join("s.xml").to_str().unwrap(), skin)
            .err()
            .map(|why| why.to_string())
    };
    assert_eq!([read("%C3%A9%20k.bin"), read(".\\é k.bin")], [None, None]);
    assert!(
        read("%E9.bin").unwrap().contains("not UTF-8") && read("b.bin").unwrap().contains("b.bin")
    );
}

#[test]
fn a_big_tiff_and_a_jpeg_with_a_trailer_are_read_and_a_near_name_is_offered() {
    let folder = tempfile::tempdir().unwrap();
    let file = std::fs::File::create(folder.path().join("big.TIF")).unwrap();
    let mut encoder = tiff::encoder::TiffEncoder::new_big(file).unwrap();
    encoder.write_image::<tiff::encoder::colortype::Gray8>(4, 2, &[9; 8]).unwrap();
    let film = [include_bytes!("../examples/colour.jpg"), &[0xff, 0xda, 1][..]].concat();
    std::fs::write(folder.path().join("film.jpg"), film).unwrap();
    let load = |name: &str| {
        let xml = planet_xml(
            1e5,
            &format!("<Modifier type='HeightMap' path='{name}' maxHeight='9'/>"),
            "",
        );
        World::parse(folder.path().join("a.xml").to_str().unwrap(), &xml)
            .err()
            .map(|why| why.to_string())
    };
    assert_eq!([load("big.TIF"), load("film.jpg")], [None, None]);
    assert!(load("flim.jpg").unwrap().contains("did you mean `film.jpg`"));
}
