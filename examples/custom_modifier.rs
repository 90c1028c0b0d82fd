//! A planet that is built in code, with a modifier type and an image of the host's own.

use terrane::{Element, Image, LatLon, LoadOptions, ModifierType};

/// `<Modifier type="Volcano" lat="…" lon="…" height="…" width="…"/>`: a cone with a crater.
fn volcano(given: &Element) -> Result<Vec<Element>, String> {
    let (height, width) = (given.number("height", 3000.0)?, given.number("width", 0.02)?);
    // Modifiers see the body's frame with X negated.
    let [x, y, z] =
        LatLon::new(given.number("lat", 0.0)?, given.number("lon", 0.0)?).up().to_array();
    let formula = |slot: &str, text: String| {
        Element::modifier("Expression").with("dataIndexOutput", slot).with("expression", text)
    };
    Ok(vec![
        formula(
            "flank",
            format!("ramp({width}, 0, sqrt((x + ({x}))^2 + (y - ({y}))^2 + (z - ({z}))^2))"),
        ),
        formula("cone", format!("{height} * (flank^2 - 0.4 * smoothstep(0.9, 1, flank))")),
        Element::modifier("UpdateFinalHeight").with("dataIndex", "cone"),
    ])
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let north_and_south =
        (0..64 * 32).map(|pixel| if pixel < 64 * 16 { 100.0 } else { -100.0 }).collect();
    let options = LoadOptions {
        images: vec![("plains".into(), Image::from_floats([64, 32], north_and_south))],
        modifier_types: vec![ModifierType::new("Volcano", volcano)],
        ..LoadOptions::default()
    };
    let modifiers = [
        Element::modifier("HeightMap").with("path", "plains"),
        Element::modifier("Volcano").with("lat", 45).with("lon", 10).with("height", 5000),
    ];
    let world =
        options.parse("in code", &Element::planet("Vulcan", 800_000.0, modifiers).to_string())?;
    for (name, lat) in
        [("southern plain", -45.0), ("northern plain", 60.0), ("rim", 45.115), ("crater", 45.0)]
    {
        println!("{name}: {:.0} m", world.default_body()?.height(LatLon::new(lat, 10.0)));
    }
    Ok(())
}
