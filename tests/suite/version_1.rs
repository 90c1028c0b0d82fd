//! Files of format version 1 give what they always gave. Those of edits are in `edit_files.rs`.

use terrane::World;
use terrane::glam::Vec3;
use terrane::houses::{BuildData, Footing, Pipeline, Skin};

use crate::support::*;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/version-1");

#[test]
fn a_planet_keeps_its_ground_and_its_villages() {
    let world = World::load(format!("{FOLDER}/planet.xml")).unwrap();
    let body = first(&world);
    let village = body.nearest_village(CUBE_EDGE).unwrap();
    let (heights, houses) = (body.heights(&scattered(4)), body.houses_near(village, 200.0).len());
    assert_eq!(
        format!(
            "{heights:.3?} {:.5} {:.5} {:.3} {houses}",
            village.lat,
            village.lon,
            body.height(village)
        ),
        "[176.166, -130.838, -32.164, -230.894] 0.05927 44.05948 7.650 5"
    );
}

#[test]
fn a_pipeline_keeps_its_cells_and_a_skin_its_shapes() {
    let cells = Pipeline::open(format!("{FOLDER}/pipeline.xml")).unwrap().run(3).unwrap();
    let skin = Skin::open(format!("{FOLDER}/skin.xml")).unwrap();
    let building = BuildData::extract(&cells, &skin).unwrap().build(Footing::level(&cells));
    let rust = Vec3::new(0.3185, 0.0331, 0.0100);
    let painted = building.instances().filter(|(_, shape)| shape.colour.abs_diff_eq(rust, 1e-3));
    let boxes: Vec<_> =
        painted.map(|(_, shape)| shape.bounds().map(|corner| corner.to_array())).collect();
    assert_eq!(
        format!("{} {:?} {boxes:.2?}", cells.cells().count(), cells.bounds()[1].to_array()),
        "12 [8.0, 3.0, 6.0] [[[2.70, 0.20, 2.50], [3.30, 0.60, 3.50]]]"
    );
}
