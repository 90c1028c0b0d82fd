//! Drives the real window under Xvfb, with xdotool.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::*;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);
const PLANET: &str = "<Planet name='Pebble' radius='20000'><Terrain><Modifiers>
    <Modifier type='VertexDataNoise' dataIndex='0' frequency='5' octaves='7' strength='900'/><Modifier type='UpdateFinalHeight' dataIndex='0'/>
    <Modifier type='AltitudeColorGradient' minAltitude='-300' maxAltitude='300' color='0,0.1,0.8,0.1|1,0.5,0.9,0.3'/>
    </Modifiers></Terrain></Planet>";

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Desktop {
    _server: Running,
    display: String,
    folder: tempfile::TempDir,
}

#[track_caller]
fn wait_for<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        match found() {
            Some(found) => return found,
            None if started.elapsed() > PATIENCE => panic!("gave up waiting for {what}"),
            None => std::thread::sleep(Duration::from_millis(50)),
        }
    }
}

impl Desktop {
    /// Nothing where Xvfb is missing, unless `scripts/test` is what runs the tests.
    fn start() -> Option<Self> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("planet.xml"), PLANET).unwrap();
        let server = Command::new("Xvfb")
            .args("-displayfd 1 -screen 0 640x480x24 -nolisten tcp -noreset -fbdir".split(' '))
            .arg(folder.path())
            .stdout(Stdio::piped())
            .spawn();
        let Some(mut server) = server
            .ok()
            .map(Running)
            .filter(|_| Command::new("xdotool").arg("version").output().is_ok())
        else {
            assert!(std::env::var_os("TERRANE_TEST_WINDOW").is_none(), "install xvfb and xdotool");
            eprintln!("skipped: install xvfb and xdotool to test the window");
            return None;
        };
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Some(Self { _server: server, display: format!(":{number}"), folder })
    }

    /// Returns once the planet is on screen, with the window's id.
    fn open(&self, mut command: Command) -> (Running, String) {
        wait_for("an empty screen", || (self.green_pixels() == 0).then_some(()));
        command
            .current_dir(&self.folder)
            .env("DISPLAY", &self.display)
            .env("XDG_DATA_HOME", self.folder.path())
            .env_remove("WAYLAND_DISPLAY");
        let program = Running(command.spawn().unwrap());
        let window = wait_for("the window", || {
            self.xdotool("search --onlyvisible --name terrane").lines().next().map(str::to_owned)
        });
        self.xdotool(&format!("windowfocus --sync {window} mousemove 320 240"));
        wait_for("the planet", || (self.green_pixels() > 5000).then_some(()));
        (program, window)
    }

    fn viewer(&self, options: &str) -> (Running, String) {
        let mut command = terrane();
        command.args(format!("planet.xml --size 640x480 {options}").split_whitespace());
        self.open(command)
    }

    fn xdotool(&self, arguments: &str) -> String {
        let output = Command::new("xdotool")
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .unwrap();
        String::from_utf8(output.stdout).unwrap()
    }

    /// Blue, green, red and padding.
    fn screen(&self) -> Vec<[u8; 4]> {
        let dump = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        dump[dump.len() - 640 * 480 * 4..].as_chunks().0.to_vec()
    }

    fn green_pixels(&self) -> usize {
        self.screen().iter().filter(|[blue, green, ..]| *green > blue.saturating_add(20)).count()
    }

    /// The latitude, longitude and altitude in the title.
    fn position(&self, window: &str) -> [f64; 3] {
        let title = self.xdotool(&format!("getwindowname {window}"));
        let words: Vec<&str> =
            title.split([' ', ',', '°']).filter(|word| !word.is_empty()).collect();
        [1, 3, 5].map(|at| {
            words[at].parse::<f64>().unwrap()
                * match words[at + 1] {
                    "S" | "W" => -1.0,
                    "km" => 1e3,
                    _ => 1.0,
                }
        })
    }

    /// Sends input, and waits until the position is as `wanted` and much of the picture has changed.
    #[track_caller]
    fn see(&self, window: &str, input: &str, wanted: impl Fn([f64; 3], [f64; 3]) -> bool) {
        let (position, screen) = (self.position(window), self.screen());
        self.xdotool(input);
        let changed = || screen.iter().zip(self.screen()).filter(|&(&old, new)| old != new).count();
        wait_for(input, || {
            (wanted(position, self.position(window)) && changed() > 20_000).then_some(())
        });
    }
}

#[test]
fn keys_and_mouse_fly_from_orbit_to_the_ground_and_the_window_survives_resizing() {
    let Some(desktop) = Desktop::start() else { return };
    let (mut viewer, window) = desktop.viewer("");
    desktop.see(
        &window,
        "mousedown 1 sleep 0.5 mousemove 300 240 sleep 0.5 mousemove 250 240 sleep 0.5 mouseup 1",
        |before, now| now[1] > before[1] + 3.0,
    );
    desktop.see(&window, "click --repeat 12 --delay 30 4", |before, now| now[2] < before[2] / 3.0);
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
    assert!(
        matches!(wait_for_edits(1).edits(), [terrane::Edit::Crater { at, .. }] if (at.lat - 10.0).abs() < 0.01)
    );
    wait_for("the crater", || (desktop.position(&window)[2] > 305.0).then_some(()));
    desktop.xdotool("key ctrl+z");
    wait_for_edits(0);
    desktop.xdotool("key ctrl+y");
    wait_for_edits(1);
    drop(viewer);

    let _viewer = desktop.viewer(options);
    desktop.xdotool("key 6 sleep 0.5 mousedown 1 sleep 0.5 mousemove 200 300 sleep 1 mouseup 1");
    assert!(matches!(
        wait_for_edits(2).edits(),
        [terrane::Edit::Crater { .. }, terrane::Edit::Trench { .. }]
    ));
}

#[test]
fn the_example_draws_a_planet() {
    let Some(desktop) = Desktop::start() else { return };
    let example =
        std::path::Path::new(env!("CARGO_BIN_EXE_terrane")).with_file_name("examples/bare_winit");
    assert!(example.exists(), "build it with `cargo build --examples`; a plain `cargo test` does");
    let _running = desktop.open(Command::new(example));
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
