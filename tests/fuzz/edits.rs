//! Any bytes are refused, or give finite ground and can be added to.
#![no_main]

use terrane::{Edit, EditFile, LatLon, World};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let (path, at) = (folder.path().join("edits.xml"), LatLon::new(10.0, 20.0));
    std::fs::write(&path, bytes).unwrap();
    let Ok(mut file) = EditFile::open(&path).map_err(|why| why.to_string()) else { return };
    let mut world = World::parse("planet.xml", "<Planet radius='1e5'/>").unwrap();
    let body = world.bodies()[0].id();
    _ = world.edit(body, file.edits().to_vec());
    assert!(world[body].height(at).is_finite());
    if file.amend(&[], &[&Edit::Raise { at, radius: 1.0, amount: 1.0 }]).is_ok() {
        assert_eq!(EditFile::open(&path).unwrap().edits(), file.edits());
    }
});
