//! The sections of `docs/modifiers.md`, and the planets that their examples are tried in.

pub const REFERENCE: &str = include_str!("../../docs/modifiers.md");
/// Beside the images that the examples name.
pub const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/examples/around.xml");

/// Each heading, with the text up to the next.
pub fn sections() -> impl Iterator<Item = (&'static str, &'static str)> {
    REFERENCE
        .split("\n#")
        .filter_map(|section| section.trim_start_matches(['#', ' ']).split_once('\n'))
}

pub fn xml_blocks(text: &str) -> impl Iterator<Item = &str> {
    text.split("```xml").skip(1).filter_map(|rest| rest.split("```").next())
}

pub fn planet_around(example: &str) -> String {
    let replaced = match example.trim_start().starts_with("<Biome") {
        true => r#"<Biome name="Ice"/>"#,
        false => "<!-- modifiers -->",
    };
    include_str!("around.xml").replace(replaced, example)
}
