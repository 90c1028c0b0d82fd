//! Bad days: each ends in a clear message, and leaves no file half written.

use std::process::{Command, Output, Stdio};

use crate::support::*;

/// `$0` is the program.
fn shell(folder: &tempfile::TempDir, script: &str) -> Output {
    let mut shell = Command::new("bash");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_terrane")]).current_dir(folder).output().unwrap()
}

#[track_caller]
fn assert_fails(output: &Output, cause: &str) {
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(1) && said.contains(cause) && !said.contains("panick"),
        "{said}"
    );
}

fn names(folder: &tempfile::TempDir) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn a_full_disk_leaves_the_old_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    for (name, command) in [
        ("a.png", "export heightmap moon --size 128 -o"),
        ("a.glb", "house -o"),
        ("a.xml", "edit a.xml raise --lat 1 --lon 2 --radius 3 --amount 4 #"),
    ] {
        let old = format!("<Edits>{}</Edits>", " ".repeat(2000));
        std::fs::write(folder.path().join(name), &old).unwrap();
        // With the signal ignored, a write past the limit fails as one to a full disk does.
        let script = format!("trap '' XFSZ; ulimit -f 1; $0 {command} {name}");
        assert_fails(&shell(&folder, &script), &format!("cannot write {name}"));
        assert_eq!(std::fs::read_to_string(folder.path().join(name)).unwrap(), old);
    }
    assert!(names(&folder).iter().all(|name| !name.starts_with(".terrane")));
    assert_fails(&shell(&folder, "$0 check moon >/dev/full"), "standard output");
}

#[test]
fn what_is_read_only_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let script = "echo '<Edits/>' >a.xml; chmod a-w a.xml; $0 edit a.xml raise --lat 1 --lon 2 --radius 3 --amount 4";
    assert_fails(&shell(&folder, script), "read-only");
    assert_fails(&shell(&folder, "$0 house -o /proc/a.glb"), "cannot write /proc/a.glb");
}

#[test]
fn closed_pipes_change_neither_the_work_nor_the_status() {
    let folder = tempfile::tempdir().unwrap();
    let system = "<SolarSystem><Planet name='a' radius='9' typo='1'/><Planet name='b' radius='x'/></SolarSystem>";
    std::fs::write(folder.path().join("s.xml"), system).unwrap();
    for (arguments, status) in [
        ("check s.xml", 1),
        ("export heightmap s.xml --size 8 -o a.png", 0),
        ("fly asteroid --from orbit --to orbit --frames 2 --size 16x9 --quality low -o film", 0),
    ] {
        let closed = || Stdio::from(std::io::pipe().unwrap().1);
        let mut command = terrane();
        command.args(arguments.split(' ')).current_dir(&folder).stdout(closed()).stderr(closed());
        assert_eq!(command.status().unwrap().code(), Some(status), "{arguments}");
    }
    assert!(["a.png", "film/00001.png"].iter().all(|name| folder.path().join(name).exists()));
}

#[test]
fn an_interrupt_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let output = shell(
        &folder,
        "timeout --preserve-status -s INT 1.5 $0 export heightmap --layer colour --size 16384 -o a.png",
    );
    assert_eq!(output.status.code(), Some(130));
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("interrupted")
            && names(&folder).is_empty()
    );
}

#[test]
fn a_picture_that_does_not_fit_in_memory_is_an_error() {
    // Only this lavapipe takes its memory from the heap, which can be capped. Later ones map a file.
    let adapter = GPU.adapter.get_info();
    if adapter.driver == "llvmpipe" && adapter.driver_info.starts_with("Mesa 22.") {
        let script = "ulimit -d 3000000; LP_NUM_THREADS=2 RAYON_NUM_THREADS=2 $0 render asteroid --altitude 1e9 --size 8192x8192 --quality low -o a.png";
        assert_fails(&shell(&tempfile::tempdir().unwrap(), script), "out of memory");
    }
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::File::create(folder.path().join("big")).unwrap().set_len(1 << 33).unwrap();
    std::fs::write(
        folder.path().join("skin.xml"),
        "<Skin><Part name='a'><Mesh file='big'/></Part></Skin>",
    )
    .unwrap();
    for arguments in
        ["check big", "sample moon big", "check skin.xml", "probe --edits big --lat 0 --lon 0"]
    {
        assert_fails(
            &shell(&folder, &format!("ulimit -d 200000; RAYON_NUM_THREADS=2 $0 {arguments}")),
            "limit of 256 MiB",
        );
    }
}
