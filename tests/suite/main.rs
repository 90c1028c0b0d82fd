//! Tests of the product as its users meet it. They are one program, so that it is linked once.

mod authoring;
mod back_ends;
mod commands;
#[cfg(target_os = "linux")]
mod desktop;
mod drawing;
mod edit_files;
mod edits;
mod embedding;
#[path = "../examples/mod.rs"]
mod examples;
mod exporting;
#[cfg(target_os = "linux")]
mod faults;
mod formulas;
mod generating;
mod hosting;
mod houses;
mod language;
mod maps;
mod modifiers;
mod motion;
mod pinned;
mod precision;
mod queries;
mod random_planets;
mod reading;
mod reloading;
mod running_examples;
mod saved_files;
mod sky;
mod support;
mod twins;
mod values;
mod version_1;
#[cfg(target_os = "linux")]
mod window;

// The commands' own windowless host, which uses nothing but the public API.
#[path = "../../src/bin/terrane/bench/accuracy.rs"]
mod accuracy;
#[path = "../../src/bin/terrane/flight.rs"]
mod flight;
#[path = "../../src/bin/terrane/gpu.rs"]
mod gpu;
#[path = "../../src/bin/terrane/offscreen.rs"]
#[expect(dead_code, reason = "the tests time nothing")]
mod offscreen;

// The landing example's host, to draw objects of its own with.
#[path = "../../examples/landing/craft.rs"]
mod craft;
#[path = "../../examples/landing/host.rs"]
mod host;
