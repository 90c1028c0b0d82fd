//! Tests of the product as its users meet it. They are one program, so that it is linked once.

mod commands;
mod drawing;
mod edit_files;
mod edits;
mod embedding;
mod modifiers;
mod motion;
mod precision;
mod queries;
mod reading;
mod support;
#[cfg(target_os = "linux")]
mod window;

// The commands' own windowless host, which uses nothing but the public API.
#[path = "../../src/bin/terrane/bench/accuracy.rs"]
mod accuracy;
#[path = "../../src/bin/terrane/flight.rs"]
mod flight;
#[path = "../../src/bin/terrane/gpu.rs"]
#[expect(dead_code, reason = "the tests do not ask which adapter it is")]
mod gpu;
#[path = "../../src/bin/terrane/offscreen.rs"]
#[expect(dead_code, reason = "the tests time nothing")]
mod offscreen;
