//! Any formula is refused, or gives a finite height.
#![no_main]

use terrane::{Element, LatLon, World};

libfuzzer_sys::fuzz_target!(|formula: &str| {
    let modifiers = [
        Element::modifier("Expression").with("dataIndexOutput", "a").with("expression", formula),
        Element::modifier("UpdateFinalHeight").with("dataIndex", "a"),
    ];
    let xml = Element::planet("a", 1e5, modifiers).to_string();
    let Ok(world) = World::parse("planet.xml", &xml).map_err(|why| why.to_string()) else { return };
    assert!(world.bodies()[0].height(LatLon::new(12.0, 34.0)).is_finite());
});
