//! Constants that Rust and WGSL both hold have one value.

/// The Rust file under `src` and its name there, then the same of the shader.
const TWINS: [(&str, &str, &str, &str); 16] = [
    ("surface/mod", "TILE_CELLS", "patch", "CELLS"),
    ("program/op", "LARGEST_VALUE", "functions", "LARGEST"),
    ("program/noise/erosion", "STRIPES", "erosion", "STRIPES"),
    ("program/noise/erosion", "BRANCHING", "erosion", "BRANCHING"),
    ("program/noise/erosion", "LEAST_ROOM", "erosion", "LEAST_ROOM"),
    ("program/noise/crater", "RIM", "crater", "CRATER_RIM"),
    ("tiles/kernels", "POINTS", "tiles", "POINTS"),
    ("tiles/kernels", "MOST_JOBS", "tiles", "MOST_JOBS"),
    ("planet/body", "OPAQUE_DEPTH", "draw/sea", "OPAQUE_DEPTH"),
    ("render/frame", "NEAR", "draw/frame", "NEAR"),
    ("render/meshes", "SKIRT", "draw/terrain", "SKIRT"),
    ("render/houses/model", "SWINGS", "draw/houses", "SWINGS"),
    ("render/houses/model", "FURNISHED", "draw/houses", "FURNISHED"),
    ("render/houses/model", "ROUND", "draw/houses", "ROUND"),
    ("render/houses/model", "ROOM_SHIFT", "draw/houses", "ROOM_SHIFT"),
    ("render/houses/model", "FAR_LIGHT", "draw/houses", "FAR_LIGHT"),
];

fn value(file: String, name: &str) -> String {
    let text = std::fs::read_to_string(format!("{}/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let declares =
        |line: &&str| [':', ' '].iter().any(|next| line.contains(&format!("const {name}{next}")));
    let line = text.lines().find(declares).unwrap_or_else(|| panic!("{file} has no {name}"));
    line.split_once("= ").unwrap().1.trim_end_matches([';', 'u']).to_owned()
}

#[test]
fn constants_agree_in_both_languages() {
    for (source, name, shader, twin) in TWINS {
        assert_eq!(
            value(format!("src/{source}.rs"), name),
            value(format!("shaders/{shader}.wgsl"), twin),
            "{name}"
        );
    }
}
