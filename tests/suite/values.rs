//! Checks the numbers at one place, on both engines.

use terrane::{LatLon, Sample, World};

use crate::support::*;

/// Here modifiers see the position (-0.866, 0.5, 0).
pub const PLACE: LatLon = LatLon::new(30.0, 90.0);

/// `expected` is blank-separated pairs such as `height=5`.
#[track_caller]
pub fn assert_values(world: &World, place: LatLon, expected: &str) {
    for (engine, samples) in ["cpu", "gpu"].into_iter().zip(on_both(first(world), &[place])) {
        let Sample { height, colour, water, data, biomes, .. } = &samples[0];
        for (name, value) in expected.split_whitespace().map(|pair| pair.split_once('=').unwrap()) {
            let index = || name.trim_start_matches(char::is_alphabetic).parse::<usize>().unwrap();
            let found = match name.trim_end_matches(char::is_numeric) {
                "height" => *height,
                "water" => water[index()],
                "data" => data[index()],
                "biome" => biomes[index()],
                channel => colour["rgb".find(channel).unwrap()],
            };
            let value: f64 = value.parse().unwrap();
            assert!(
                (found - value).abs() <= 2e-6 * value.abs().max(1.0),
                "{name} is {found} on {engine}, not {value}"
            );
        }
    }
}

/// Each case is a modifier's type and attributes, and writes to the next slot. `x`, `y` and `z` are the position.
#[track_caller]
pub fn assert_slots(cases: &[(String, f64)]) {
    for cases in cases.chunks(10) {
        let modifiers = cases.iter().enumerate().map(|(slot, (modifier, _))| {
            format!("<Modifier dataIndexOutput='{slot}' type={modifier}/>")
        });
        let modifiers = format!(
            "<Modifier type='GetPosition' dataIndexX='x' dataIndexY='y' dataIndexZ='z'/>{}",
            modifiers.collect::<String>()
        );
        let expected: String = cases
            .iter()
            .enumerate()
            .map(|(slot, (_, value))| format!("data{slot}={value} "))
            .collect();
        assert_values(&hazardous(1000.0, &modifiers), PLACE, &expected);
    }
}
