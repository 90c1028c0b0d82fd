//! Loads the planet again, off the frame's thread, whenever its file or one that it names is saved.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use anyhow::Result;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use terrane::{BodyId, LoadOptions, World};

use crate::output;
use crate::planet::{PlanetArguments, describe, is_built_in, planet_text};

/// A save is several events. It is taken to be over after this long with none.
const QUIET: Duration = Duration::from_millis(10);
/// A file that does not load may be half written, so its errors wait this long.
const PATIENCE: Duration = Duration::from_millis(250);

const RETRY: Duration = Duration::from_secs(1);

/// With the text that it was loaded from.
pub type Loaded = Result<(World, BodyId, String)>;

enum Cause {
    Changed(notify::Event),
    /// With any text that stands in for the file's.
    Asked(Box<(PlanetArguments, LoadOptions, Option<String>)>),
    /// No cause itself, but one more file whose saves are.
    Watch(PathBuf),
    /// The watcher holds a sender too, so the channel never closes by itself.
    Stop,
}

pub struct Reloader {
    causes: Sender<Cause>,
    /// Each with the options that it was loaded with.
    loads: Receiver<(LoadOptions, Loaded)>,
}

impl Reloader {
    /// Gives the first load too, which starts only once no save can be missed.
    pub fn start(planet: &PlanetArguments, wake: impl Fn() + Send + 'static) -> (Self, Loaded) {
        let ((causes, waiting), (results, loads)) = (channel(), channel());
        let events = causes.clone();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let change = event.ok().filter(|event| !event.kind.is_access());
            _ = change.map(|event| events.send(Cause::Changed(event)));
        });
        let mut follower = Follower {
            options: planet.reading.options(),
            planet: planet.clone(),
            watcher: watcher.inspect_err(warn).ok(),
            text: None,
            files: Vec::new(),
            failure: None,
            causes: waiting,
        };
        if !is_built_in(&planet.planet) {
            follower.watch(&planet.planet);
        }
        let first = follower.load();
        std::thread::spawn(move || {
            while let Some(loaded) = follower.next() {
                _ = results.send((follower.options.clone(), loaded));
                wake();
            }
        });
        (Self { causes, loads }, first)
    }

    pub fn load_with(&self, planet: PlanetArguments, options: LoadOptions, text: Option<String>) {
        _ = self.causes.send(Cause::Asked(Box::new((planet, options, text))));
    }

    pub fn watch(&self, file: PathBuf) {
        _ = self.causes.send(Cause::Watch(file));
    }

    /// The latest load since the last call.
    pub fn latest(&self) -> Option<(LoadOptions, Loaded)> {
        self.loads.try_iter().last()
    }
}

impl Drop for Reloader {
    fn drop(&mut self) {
        _ = self.causes.send(Cause::Stop);
    }
}

fn warn(error: &notify::Error) {
    output::say(format_args!("warning: saves will not be followed: {error}"));
}

struct Follower {
    planet: PlanetArguments,
    options: LoadOptions,
    text: Option<String>,
    watcher: Option<RecommendedWatcher>,
    files: Vec<PathBuf>,
    /// Why the last load failed, and when to try it again, in case a missing image has come.
    failure: Option<(String, Duration)>,
    causes: Receiver<Cause>,
}

impl Follower {
    /// Many editors save by replacing a file, so it is the folder that is watched.
    fn watch(&mut self, file: &Path) {
        for file in [std::path::absolute(file), file.canonicalize()].into_iter().flatten() {
            let folder =
                file.parent().filter(|folder| folder.is_dir() && !self.files.contains(&file));
            if let (Some(watcher), Some(folder)) = (&mut self.watcher, folder) {
                _ = watcher.watch(folder, RecursiveMode::NonRecursive).inspect_err(warn);
                self.files.push(file);
            }
        }
    }

    fn load(&mut self) -> Loaded {
        let started = std::time::Instant::now();
        let text = self.text.clone().map_or_else(|| planet_text(&self.planet.planet), Ok);
        let loaded = text.map_err(Into::into).and_then(|text| {
            self.planet.parse(&text, &self.options).map(|(world, body)| (world, body, text))
        });
        self.failure =
            loaded.as_ref().err().map(|error| (describe(error), RETRY + 10 * started.elapsed()));
        loaded.iter().flat_map(|(world, ..)| world.sources()).for_each(|image| self.watch(image));
        let skin = self.planet.skin().ok().flatten();
        skin.iter().flat_map(|skin| skin.sources()).for_each(|file| self.watch(file));
        loaded
    }

    /// Waits for a reason to load. Returns false if there has been none for `patience`.
    fn wait(&mut self, patience: Duration) -> Result<bool, RecvTimeoutError> {
        let started = std::time::Instant::now();
        loop {
            match self.causes.recv_timeout(patience.saturating_sub(started.elapsed())) {
                Ok(Cause::Asked(asked)) => (self.planet, self.options, self.text) = *asked,
                Ok(Cause::Stop) => return Err(RecvTimeoutError::Disconnected),
                Ok(Cause::Changed(event)) if self.concerns(&event) => {}
                Ok(Cause::Changed(_)) => continue,
                Ok(Cause::Watch(file)) => {
                    self.watch(&file);
                    continue;
                }
                Err(RecvTimeoutError::Timeout) => return Ok(false),
                Err(gone) => return Err(gone),
            }
            return Ok(true);
        }
    }

    fn concerns(&self, event: &notify::Event) -> bool {
        let mut names = event.paths.iter().filter_map(|path| path.file_name());
        event.need_rescan()
            || names.any(|name| self.files.iter().any(|file| file.file_name() == Some(name)))
    }

    fn next(&mut self) -> Option<Loaded> {
        while !self.wait(self.failure.as_ref().map_or(Duration::MAX, |&(_, retry)| retry)).ok()? {
            let (before, loaded) = (self.failure.take().map(|(why, _)| why), self.load());
            if self.failure.as_ref().map(|(why, _)| why) != before.as_ref() {
                return Some(loaded);
            }
        }
        loop {
            while self.wait(QUIET).ok()? {}
            let loaded = self.load();
            if loaded.is_ok() || !self.wait(PATIENCE).ok()? {
                return Some(loaded);
            }
        }
    }
}
