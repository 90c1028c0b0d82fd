//! An Xvfb screen with the viewer on it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::*;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);
pub const PLANET: &str = "<Planet name='Pebble' radius='20000'><Terrain><Modifiers>
    <Modifier type='VertexDataNoise' dataIndex='0' frequency='5' octaves='7' strength='900'/><Modifier type='UpdateFinalHeight' dataIndex='0'/>
    <Modifier type='AltitudeColorGradient' minAltitude='-300' maxAltitude='300' color='0,0.1,0.8,0.1|1,0.5,0.9,0.3'/>
    </Modifiers></Terrain></Planet>";

pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Desktop {
    _server: Running,
    display: String,
    pub folder: tempfile::TempDir,
}

#[track_caller]
pub fn wait_for<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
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
    pub fn start() -> Option<Self> {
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

    /// Returns once the planet or an error is on screen, with the window's id.
    pub fn open(&self, mut command: Command) -> (Running, String) {
        wait_for("an empty screen", || (self.green_pixels() == 0).then_some(()));
        command
            .current_dir(&self.folder)
            .env("DISPLAY", &self.display)
            .env("XDG_DATA_HOME", self.folder.path())
            .env("XDG_CONFIG_HOME", self.folder.path())
            .env_remove("WAYLAND_DISPLAY");
        let program = Running(command.spawn().unwrap());
        let window = wait_for("the window", || {
            self.xdotool("search --onlyvisible --name terrane").lines().next().map(str::to_owned)
        });
        self.xdotool(&format!("windowfocus --sync {window} mousemove 320 240"));
        let is_waiting = || self.title(&window).starts_with("(not loaded)");
        wait_for("the planet", || (self.green_pixels() > 2000 || is_waiting()).then_some(()));
        (program, window)
    }

    pub fn viewer(&self, options: &str) -> (Running, String) {
        let mut command = terrane();
        command.args(format!("planet.xml --size 640x480 {options}").split_whitespace());
        self.open(command)
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        let output = Command::new("xdotool")
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .unwrap();
        String::from_utf8(output.stdout).unwrap()
    }

    /// Sends the inputs between semicolons, each in a frame of its own.
    pub fn act(&self, inputs: &str) {
        inputs
            .split_terminator(';')
            .for_each(|input| _ = self.xdotool(&format!("{input} sleep 0.4")));
    }

    /// On a busy machine a gesture can fall between frames, so this repeats one until it has worked.
    #[track_caller]
    pub fn insist(&self, inputs: &str, has_worked: impl Fn() -> bool) {
        wait_for(inputs, || {
            self.act(inputs);
            has_worked().then_some(())
        });
    }

    pub fn title(&self, window: &str) -> String {
        self.xdotool(&format!("getwindowname {window}"))
    }

    /// Blue, green, red and padding.
    pub fn screen(&self) -> Vec<[u8; 4]> {
        let dump = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        dump[dump.len() - 640 * 480 * 4..].as_chunks().0.to_vec()
    }

    pub fn green_pixels(&self) -> usize {
        self.screen().iter().filter(|[blue, green, ..]| *green > blue.saturating_add(12)).count()
    }

    /// The latitude, longitude and altitude in the title.
    pub fn position(&self, window: &str) -> [f64; 3] {
        let title = self.title(window);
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
    pub fn see(&self, window: &str, input: &str, wanted: impl Fn([f64; 3], [f64; 3]) -> bool) {
        let (position, screen) = (self.position(window), self.screen());
        self.xdotool(input);
        let changed = || screen.iter().zip(self.screen()).filter(|&(&old, new)| old != new).count();
        wait_for(input, || {
            (wanted(position, self.position(window)) && changed() > 20_000).then_some(())
        });
    }
}
