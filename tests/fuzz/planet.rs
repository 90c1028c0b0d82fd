//! Any text is refused, or gives ground with finite numbers.
#![no_main]

use terrane::{LatLon, World};

libfuzzer_sys::fuzz_target!(|xml: &str| {
    let Ok(world) = World::parse("none/planet.xml", xml).map_err(|why| why.to_string()) else {
        return;
    };
    for body in world.bodies() {
        let sample = &body.samples(&[LatLon::new(12.0, 34.0)], 1.0)[0];
        assert!(
            sample.height.is_finite() && sample.colour.is_finite() && sample.normal.is_finite()
        );
    }
});
