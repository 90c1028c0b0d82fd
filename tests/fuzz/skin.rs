//! Any text is refused, or dresses a house in finite shapes.
#![no_main]

use std::sync::LazyLock;

use terrane::houses::{BuildData, Cells, Footing, Pipeline, Skin};

static CELLS: LazyLock<Cells> =
    LazyLock::new(|| Pipeline::open("cottage").unwrap().run(1).unwrap());

libfuzzer_sys::fuzz_target!(|xml: &str| {
    let Ok(skin) = Skin::parse("none/skin.xml", xml).map_err(|why| why.to_string()) else { return };
    let Ok(data) = BuildData::extract(&CELLS, &skin) else { return };
    assert!(
        data.build(Footing::level(&CELLS))
            .instances()
            .all(|(_, shape)| shape.transform.is_finite())
    );
});
