//! Places, numbers and modifiers, as text.

use terrane::{Body, LatLon, Reading, Turn};

pub fn place(LatLon { lat, lon }: LatLon, decimals: usize) -> String {
    let (north, east) = (if lat < 0.0 { 'S' } else { 'N' }, if lon < -1e-9 { 'W' } else { 'E' });
    format!("{:.decimals$}° {north} {:.decimals$}° {east}", lat.abs(), lon.abs())
}

pub fn length(metres: f64) -> String {
    match metres.abs() {
        ..100.0 => format!("{metres:.1} m"),
        ..1e4 => format!("{metres:.0} m"),
        _ => format!("{:.0} km", metres / 1e3),
    }
}

/// To about five figures.
pub fn number(x: f64) -> String {
    match x.abs() {
        0.0 => "0".to_owned(),
        1e-4..1e9 => {
            let decimals = (4.0 - x.abs().log10().floor()).clamp(1.0, 6.0) as usize;
            format!("{x:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
        }
        _ => format!("{x:.3e}"),
    }
}

pub fn reading(Reading { name, value, change, .. }: &Reading) -> String {
    let change = change
        .map(|change| format!(" ({}{})", if change < 0.0 { "" } else { "+" }, number(change)));
    format!("{name} = {}{}", number(*value), change.unwrap_or_default())
}

pub fn modifier(Turn { kind, name, .. }: &Turn) -> String {
    if name.is_empty() { (*kind).to_owned() } else { format!("{kind} “{name}”") }
}

pub fn is_same_group(a: &Turn, b: &Turn) -> bool {
    (&a.pass, a.biome) == (&b.pass, b.biome)
}

/// The pass and the biome that a modifier runs in.
pub fn group(body: &Body, turn: &Turn) -> String {
    let biome = turn.biome.map(|(index, strength)| {
        format!(", in {} at strength {}", body.biome_names()[index], number(strength))
    });
    format!("{} pass{}", turn.pass, biome.unwrap_or_default())
}
