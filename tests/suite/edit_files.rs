//! Saving and reading edits.

use std::assert_matches;

use terrane::{Edit, EditFile, LatLon, LoadError, SaveError};

use crate::support::*;

const VERSION_1: &str = include_str!("../version-1/edits.xml");

fn file_with(text: &str) -> (tempfile::TempDir, std::path::PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("edits.xml");
    std::fs::write(&path, text).unwrap();
    (folder, path)
}

fn hill() -> Edit {
    Edit::Raise { at: LatLon::new(1.0 / 3.0, -1e-9), radius: 0.1 + 0.2, amount: 1e-7 }
}

#[test]
fn a_version_1_file_keeps_its_terrain_and_survives_saving_exactly() {
    let (folder, path) = file_with(VERSION_1);
    let mut edits = EditFile::open(&path).unwrap().edits().to_vec();
    let mut world = planet(100_000.0, "");
    world.edit(first(&world).id(), edits.clone()).unwrap();
    let sample = &first(&world).samples(&[LatLon::new(10.001, 20.001)], 1.0)[0];
    assert_eq!(
        format!("{} {:.6} {:.6}", edits.len(), sample.height, sample.colour.x),
        "7 1.289414 0.263003"
    );

    edits.push(hill());
    let copy = folder.path().join("new/folder/copy.xml");
    EditFile::open_or_new(&copy).unwrap().save(&edits.iter().collect::<Vec<_>>()).unwrap();
    assert_eq!(EditFile::open(&copy).unwrap().edits(), edits);
}

#[test]
fn appending_keeps_comments_and_layout() {
    for text in [VERSION_1, "<edits/>"] {
        let (_folder, path) = file_with(text);
        let mut file = EditFile::open(&path).unwrap();
        let edits = [file.edits(), &[hill()]].concat();
        file.save(&edits.iter().collect::<Vec<_>>()).unwrap();
        assert_eq!(EditFile::open(&path).unwrap().edits(), edits);
        assert!(
            std::fs::read_to_string(&path)
                .unwrap()
                .starts_with(text.split_once("</Edits>").unwrap_or_default().0)
        );
    }
}

#[test]
fn a_file_that_cannot_be_read_or_has_changed_is_never_written_over() {
    let unreadable = [
        "<Edits><Raise lat='1' lon='2' radius='3'",
        "<Edits formatVersion='2'/>",
        "<Planet radius='1'/>",
        "<Edits>\n<Crater lat='1' lon='2' radius='-3' amount='1'/></Edits>",
    ];
    for text in unreadable {
        let (folder, path) = file_with(text);
        assert_matches!(
            EditFile::open_or_new(&path),
            Err(LoadError::Invalid(found)) if found[0].line == text.lines().count()
        );
        assert_eq!(
            run(&folder, "edit edits.xml raise --lat 0 --lon 0 --radius 1 --amount 1")
                .status
                .code(),
            Some(1)
        );
        assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
    }
    let (_folder, path) = file_with("<Edits/>");
    let mut file = EditFile::open(&path).unwrap();
    std::fs::write(&path, VERSION_1).unwrap();
    assert_matches!(file.save(&[&hill()]), Err(SaveError::Changed(_)));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), VERSION_1);
}

/// What a reader can see at any moment is what a kill at that moment would leave.
#[test]
fn the_file_is_whole_at_every_moment_of_a_save() {
    let (_folder, path) = file_with("<Edits/>");
    let (mut file, hill) = (EditFile::open(&path).unwrap(), hill());
    std::thread::scope(|scope| {
        let saver = scope
            .spawn(|| (1..=12).for_each(|round| file.save(&vec![&hill; 4000 * round]).unwrap()));
        let mut last = 0;
        while !saver.is_finished() {
            let text = std::fs::read_to_string(&path).unwrap();
            assert!(text.len() >= last && (text == "<Edits/>" || text.ends_with("</Edits>")));
            last = text.len();
        }
    });
    assert_eq!(EditFile::open(&path).unwrap().edits().len(), 48_000);
}

#[test]
fn savers_that_share_a_file_lose_none_of_each_others_edits() {
    let (folder, path) = file_with("<Edits/>");
    let mut viewer = EditFile::open(&path).unwrap();
    viewer.amend(&[], &[&hill()]).unwrap();
    std::thread::scope(|scope| {
        for lat in 0..16 {
            let folder = &folder;
            scope.spawn(move || {
                stdout(run(
                    folder,
                    &format!("edit edits.xml crater --lat {lat} --lon 0 --radius 5 --amount 1"),
                ))
            });
        }
    });
    viewer.amend(&[&hill()], &[]).unwrap();
    let left = EditFile::open(&path).unwrap();
    assert!(left.edits().len() == 16 && !left.edits().contains(&hill()));
}
