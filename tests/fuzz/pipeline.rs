//! Any text is refused, or gives a house or a message.
#![no_main]

use terrane::houses::{BuildData, Footing, Pipeline, Skin};

libfuzzer_sys::fuzz_target!(|xml: &str| {
    let skin = Skin::open("village").unwrap();
    let cells = Pipeline::parse("pipeline.xml", xml).and_then(|pipeline| pipeline.run(1));
    let Ok(cells) = cells.map_err(|why| why.to_string()) else { return };
    _ = BuildData::extract(&cells, &skin).map(|data| data.build(Footing::level(&cells)));
});
