mod drafts;
mod drawing;
mod invariants;
mod nodes;
mod properties;
mod reading;
mod villages;
mod walker;
#[cfg(target_os = "linux")]
mod window;

use terrane::houses::{BuildData, Building, Cells, Footing, Pipeline, Skin};

/// What closes a house, and what makes it habitable.
const SHELL: &str = "<Enclose/><Roof/><Entrance/><Windows/><Ground/>";
const INSIDE: &str = "<Stairs/><Room role='bedroom' count='0..2' area='2..4' private='true'/><Room role='living'/><Doors/>";

fn skin(name: &str) -> Skin {
    Skin::open(name).unwrap()
}

fn built_in(name: &str) -> Pipeline {
    Pipeline::open(name).unwrap()
}

#[track_caller]
fn pipeline(nodes: &str) -> Pipeline {
    let pipeline = Pipeline::parse("test.xml", &format!("<Pipeline>\n{nodes}\n</Pipeline>"))
        .unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(pipeline.warnings(), []);
    pipeline
}

/// A shape with these attributes, and then more nodes.
#[track_caller]
fn shaped(shape: &str, nodes: &str) -> Pipeline {
    pipeline(&format!("<Shape name='body' {shape}/><Mass in='body'/>{nodes}"))
}

#[track_caller]
fn build(cells: &Cells, skin: &Skin) -> Building {
    BuildData::extract(cells, skin)
        .unwrap_or_else(|error| panic!("{error}"))
        .build(Footing::level(cells))
}

/// Seeded numbers below a bound.
fn dice(mut state: u64) -> impl FnMut(usize) -> usize {
    move |bound| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % bound
    }
}
