//! Saves edits as they are made, off the frame's thread.

use std::path::{Component, Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

use anyhow::{Context, Result, anyhow};
use terrane::{Body, EditFile, SaveError};

/// Where a body's edits are kept unless `--edits` says otherwise. The folders repeat the planet
/// file's own path, so that two files of one name do not share them.
pub fn default_path(planet: &Path, body: &Body) -> Result<PathBuf> {
    let mut path = dirs::data_dir()
        .context("there is no data folder to keep edits in; name a file with --edits")?
        .join("terrane/edits");
    if let Some(file) = planet.canonicalize().ok().filter(|file| file.is_file()) {
        path.extend(file.components().filter(|part| matches!(part, Component::Normal(_))));
    }
    let name = body
        .name()
        .chars()
        .map(|c| if c.is_alphanumeric() { c.to_string() } else { format!("_{:x}_", u32::from(c)) });
    Ok(path.join(name.collect::<String>() + ".xml"))
}

#[derive(Clone)]
pub struct Status {
    pub path: PathBuf,
    /// Why the last save failed, if it did.
    pub failure: Option<String>,
    /// Snapshots that have been handed over and not yet dealt with.
    pub waiting: usize,
}

pub struct Autosave {
    snapshots: Sender<Body>,
    status: Arc<Mutex<Status>>,
    thread: JoinHandle<Result<()>>,
}

impl Autosave {
    pub fn start(mut file: EditFile) -> Self {
        let status = Arc::new(Mutex::new(Status {
            path: file.path().to_owned(),
            failure: None,
            waiting: 0,
        }));
        let (snapshots, received) = channel::<Body>();
        let shared = status.clone();
        let thread = std::thread::spawn(move || {
            let mut unsaved = None;
            while let Ok(first) = received.recv() {
                let (count, body) =
                    received.try_iter().fold((1, first), |(count, _), newer| (count + 1, newer));
                let failure = save(&mut file, &body).err().map(|error| format!("{error:#}"));
                unsaved = failure.is_some().then_some(body);
                let mut status = shared.lock().unwrap_or_else(PoisonError::into_inner);
                *status = Status {
                    path: file.path().to_owned(),
                    failure,
                    waiting: status.waiting - count,
                };
            }
            unsaved.map_or(Ok(()), |body| save(&mut file, &body))
        });
        Self { snapshots, status, thread }
    }

    pub fn save(&self, body: &Body) {
        self.status.lock().unwrap_or_else(PoisonError::into_inner).waiting += 1;
        // If the thread has gone, `finish` says so.
        _ = self.snapshots.send(body.clone());
    }

    pub fn status(&self) -> Status {
        self.status.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Waits for the last save, and tries a failed one again.
    pub fn finish(self) -> Result<()> {
        drop(self.snapshots);
        self.thread
            .join()
            .map_err(|_| anyhow!("saving stopped"))?
            .context("the last edits are not saved")
    }
}

/// If something else has written the file, both versions are kept.
fn save(file: &mut EditFile, body: &Body) -> Result<()> {
    match file.save(&body.edits()) {
        Err(changed @ SaveError::Changed(_)) => {
            let beside = (2..)
                .map(|number| file.path().with_extension(format!("{number}.xml")))
                .find(|path| !path.exists());
            *file = EditFile::open_or_new(beside.context("no name is free")?)?;
            eprintln!("{changed}; edits now go to {}", file.path().display());
            Ok(file.save(&body.edits())?)
        }
        outcome => Ok(outcome?),
    }
}
