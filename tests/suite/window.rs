//! Drives the real window under Xvfb, with xdotool.

use std::assert_matches;

use crate::desktop::*;
use crate::support::*;

#[test]
fn keys_and_mouse_fly_from_orbit_to_the_ground_and_the_window_survives_resizing() {
    let Some(desktop) = Desktop::start() else { return };
    let (mut viewer, window) = desktop.viewer("");
    desktop.see(
        &window,
        "mousedown 1 sleep 0.5 mousemove 300 240 sleep 0.5 mousemove 250 240 sleep 0.5 mouseup 1",
        |before, now| now[1] > before[1] + 3.0,
    );
    desktop.see(&window, "click --repeat 5 --delay 30 4", |before, now| now[2] < before[2] / 3.0);
    desktop.see(&window, "keydown w", |before, now| now[0] > before[0] + 0.5);
    desktop.see(&window, "keyup w keydown shift keydown q", |_, now| now[2] == 1.0);
    desktop.see(&window, "keyup q keyup shift mousedown 3 sleep 0.5 mousemove 300 250 sleep 0.5 mousemove 400 300 sleep 0.5 mouseup 3", |_, now| now[2] == 1.0);
    desktop.see(&window, "key g", |_, now| now[2] == 1.7);

    desktop.xdotool(&format!("windowsize {window} 1 1 sleep 0.5 windowunmap {window} sleep 0.5"));
    wait_for("the window to go", || (desktop.green_pixels() == 0).then_some(()));
    desktop.xdotool(&format!(
        "windowsize {window} 500 300 windowmap --sync {window} windowfocus --sync {window}"
    ));
    wait_for("the window to come back", || (desktop.green_pixels() > 5000).then_some(()));
    desktop.xdotool("key ctrl+q");
    assert!(wait_for("the viewer to quit", || viewer.0.try_wait().unwrap()).success());
}

#[test]
fn a_brush_stroke_is_saved_undone_redone_and_found_again_after_a_kill() {
    let Some(desktop) = Desktop::start() else { return };
    let options = "--lat 10 --lon 10 --altitude 300 --pitch -90";
    let folder = desktop.folder.path().canonicalize().unwrap();
    let saved = folder
        .join("terrane/edits")
        .join(folder.strip_prefix("/").unwrap())
        .join("planet.xml/Pebble.xml");
    let wait_for_edits = |count: usize| {
        wait_for("the save", || {
            terrane::EditFile::open(&saved).ok().filter(|file| file.edits().len() == count)
        })
    };

    let (viewer, window) = desktop.viewer(options);
    desktop.xdotool("key 4 sleep 0.5 mousedown 1 sleep 0.5 mouseup 1");
    assert_matches!(
        wait_for_edits(1).edits(),
        [terrane::Edit::Crater { at, .. }] if (at.lat - 10.0).abs() < 0.01
    );
    wait_for("the crater", || (desktop.position(&window)[2] > 305.0).then_some(()));
    desktop.xdotool("key ctrl+z");
    wait_for_edits(0);
    desktop.xdotool("key ctrl+y");
    wait_for_edits(1);
    drop(viewer);

    let _viewer = desktop.viewer(options);
    desktop.xdotool("key 6 sleep 0.5 mousedown 1 sleep 0.5 mousemove 200 300 sleep 1 mouseup 1");
    assert_matches!(
        wait_for_edits(2).edits(),
        [terrane::Edit::Crater { .. }, terrane::Edit::Trench { .. }]
    );
}

#[test]
fn the_viewer_follows_saves_of_every_kind_and_outlasts_a_broken_one() {
    let Some(desktop) = Desktop::start() else { return };
    let (file, draft) =
        (desktop.folder.path().join("planet.xml"), desktop.folder.path().join("draft"));
    let lowered = |metres: u32| {
        PLANET.replace(
            "</Modifiers>",
            &format!("<Modifier type='AddHeight' height='-{metres}'/></Modifiers>"),
        )
    };
    std::fs::write(
        &file,
        lowered(0).replace("</Modifiers>", "<Modifier type='Volcano'/></Modifiers>"),
    )
    .unwrap();
    let (_viewer, window) = desktop.viewer("--lat 10 --lon 10 --altitude 900 --pitch -90");
    let is_failed = || desktop.title(&window).starts_with("(not loaded)");
    let wait_for_altitude = |what: &str, metres: f64| {
        wait_for(what, || {
            (!is_failed()
                && desktop.position(&window) == [10.0, 10.0, metres]
                && desktop.green_pixels() > 5000)
                .then_some(())
        })
    };
    assert!(is_failed() && desktop.green_pixels() == 0);
    desktop.xdotool("key Return");
    wait_for_altitude("the planet without the unknown type", 900.0);

    std::fs::write(&file, lowered(100)).unwrap();
    wait_for_altitude("a save in place", 1000.0);
    std::fs::write(&draft, lowered(200)).unwrap();
    std::fs::rename(&draft, &file).unwrap();
    wait_for_altitude("a save by renaming", 1100.0);
    std::fs::write(&file, &PLANET[..200]).unwrap();
    wait_for("the error", || is_failed().then_some(()));
    assert!(desktop.green_pixels() > 100_000);
    std::fs::remove_file(&file).unwrap();
    std::fs::write(&file, lowered(300)).unwrap();
    wait_for_altitude("a save by deleting and creating", 1200.0);

    desktop.see(&window, "mousemove 500 240 sleep 0.5 click 1", |before, now| before == now);
    desktop.see(&window, "key n", |before, now| before[..2] == now[..2] && before[2] != now[2]);
}

#[test]
fn the_example_draws_a_planet() {
    let Some(desktop) = Desktop::start() else { return };
    let _running = desktop.open(example("bare_winit"));
    let before = desktop.screen();
    wait_for("the planet to turn", || (desktop.screen() != before).then_some(()));
}

#[test]
fn with_no_display_the_viewer_says_what_to_do() {
    let folder = tempfile::tempdir().unwrap();
    let output = terrane()
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env("XDG_DATA_HOME", folder.path())
        .output()
        .unwrap();
    assert!(
        output.status.code() == Some(1)
            && String::from_utf8_lossy(&output.stderr).contains("terrane render")
    );
}

#[test]
fn the_egui_example_draws_a_planet_beside_its_panel() {
    let Some(desktop) = Desktop::start() else { return };
    let _running = desktop.open(example("egui_panel"));
    desktop.insist("mousemove 25 36;click 1;sleep 1", || desktop.green_pixels() < 200);
}

#[test]
fn a_flight_a_slider_and_a_stroke_are_saved_and_found_again() {
    let Some(desktop) = Desktop::start() else { return };
    let (file, text) = (
        desktop.folder.path().join("planet.xml"),
        PLANET.replace(
            "<Modifiers>",
            "<Modifiers><!-- mine -->\r\n<Modifier type='AddHeight'  height = '100'/>",
        ),
    );
    std::fs::write(&file, &text).unwrap();
    let (mut viewer, window) =
        desktop.viewer("--lat 10 --lon 10 --altitude 9000 --pitch -90 --edits edits.xml");
    desktop.insist("mousemove 420 300;click --repeat 2 --delay 60 1;sleep 3", || {
        desktop.position(&window)[2] < 3000.0
    });
    assert!(desktop.position(&window)[1] > 13.0);
    desktop.act("sleep 1;key 4;mousedown 1;mouseup 1;key 0;key m");
    desktop.insist("mousemove 46 229;click 1;mousemove 185 271;mousedown 1;mouseup 1", || {
        desktop.title(&window).starts_with("(unsaved)")
    });
    desktop.act("key ctrl+q;sleep 1;key d;key Escape;sleep 1;key Return;key F12");
    assert!(
        viewer.0.try_wait().unwrap().is_none() && std::fs::read_to_string(&file).unwrap() == text
    );
    let screenshot = wait_for("the screenshot", || {
        image::open(desktop.folder.path().join("terrane-1.png")).ok()
    })
    .into_rgb8();
    assert!(
        screenshot.dimensions() == (640, 480)
            && screenshot.get_pixel(30, 440)[1] > screenshot.get_pixel(30, 440)[2]
    );
    desktop.act("key ctrl+q;sleep 1");
    desktop.insist("key Return", || std::fs::read_to_string(&file).unwrap() != text);
    assert!(wait_for("the viewer to quit", || viewer.0.try_wait().unwrap()).success());

    let saved = std::fs::read_to_string(&file).unwrap();
    let height =
        saved.split_once("height = '").and_then(|(_, rest)| rest.split('\'').next()).unwrap();
    assert!(height != "100" && saved == text.replace("'100'", &format!("'{height}'")));
    let edits = terrane::EditFile::open(desktop.folder.path().join("edits.xml")).unwrap();
    let [terrane::Edit::Crater { at, .. }] = edits.edits() else { panic!("{:?}", edits.edits()) };

    // Opened again, the ground has the new height: taking that away leaves the eye that much higher.
    let (_viewer, window) = desktop.viewer(&format!(
        "--lat {} --lon {} --altitude 300 --pitch -90 --edits edits.xml",
        at.lat, at.lon
    ));
    std::fs::write(&file, PLANET).unwrap();
    wait_for("the lower ground", || {
        ((desktop.position(&window)[2] - 300.0 - height.parse::<f64>().unwrap()).abs() < 1.0)
            .then_some(())
    });
}

#[test]
fn an_interrupted_viewer_keeps_its_strokes() {
    let Some(desktop) = Desktop::start() else { return };
    std::fs::write(desktop.folder.path().join("planet.xml"), PLANET).unwrap();
    let (mut viewer, _) = desktop.viewer("--altitude 9000 --pitch -90 --edits edits.xml");
    let edits = desktop.folder.path().join("edits.xml");
    desktop.insist("key 4;mousedown 1;mouseup 1", || edits.exists());
    std::process::Command::new("bash")
        .args(["-c", &format!("kill -INT {}", viewer.0.id())])
        .status()
        .unwrap();
    assert!(wait_for("the viewer to quit", || viewer.0.try_wait().unwrap()).success());
    assert!(!terrane::EditFile::open(edits).unwrap().edits().is_empty());
}
