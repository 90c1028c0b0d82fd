//! Saves edits as they are made, off the frame's thread.

use std::path::{Component, Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

use anyhow::{Context, Result, anyhow, bail};
use terrane::{Body, EditFile, SaveError};

/// Where a body's edits are kept unless `--edits` says otherwise. The folders repeat the planet
/// file's own path, so that two files of one name do not share them. Nor do two seeds.
pub fn default_path(planet: &Path, body: &Body, seed: i64) -> Result<PathBuf> {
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
    let seed = if seed == 0 { String::new() } else { format!(".seed{seed}") };
    Ok(path.join(format!("{}{seed}.xml", name.collect::<String>())))
}

#[derive(Clone, Default)]
pub struct Status {
    /// Why the last save failed, if it did.
    pub failure: Option<String>,
    /// Snapshots that have been handed over and not yet dealt with.
    pub waiting: usize,
}

impl Status {
    pub fn is_saved(&self) -> bool {
        self.failure.is_none() && self.waiting == 0
    }
}

pub struct Autosave {
    pub path: PathBuf,
    snapshots: Sender<Body>,
    status: Arc<Mutex<Status>>,
    thread: JoinHandle<Result<()>>,
}

impl Autosave {
    /// `saved` has the edits that `file` holds.
    pub fn start(mut file: EditFile, mut saved: Body) -> Self {
        let (path, status) = (file.path().to_owned(), Arc::<Mutex<Status>>::default());
        let (snapshots, received) = channel::<Body>();
        let shared = status.clone();
        let thread = std::thread::spawn(move || {
            let mut latest = saved.clone();
            while let Ok(first) = received.recv() {
                let count;
                (count, latest) =
                    received.try_iter().fold((1, first), |(count, _), newer| (count + 1, newer));
                let failure =
                    save(&mut file, &mut saved, &latest).err().map(|error| error.to_string());
                let mut status = shared.lock().unwrap_or_else(PoisonError::into_inner);
                *status = Status { failure, waiting: status.waiting - count };
            }
            save(&mut file, &mut saved, &latest).or_else(|error| rescue(&latest, &error))
        });
        Self { path, snapshots, status, thread }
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
        self.thread.join().map_err(|_| anyhow!("saving stopped, and the last edits are lost"))?
    }
}

/// Saves only the difference, so that two viewers or `terrane edit` can share a file.
fn save(file: &mut EditFile, saved: &mut Body, latest: &Body) -> Result<(), SaveError> {
    let (before, now) = (saved.edits(), latest.edits());
    let same = before.iter().zip(&now).take_while(|(a, b)| a == b).count();
    if same < before.len().max(now.len()) {
        file.amend(&before[same..], &now[same..])?;
    }
    *saved = latest.clone();
    Ok(())
}

/// Keeps edits that their own file would not take. It always fails, to say where they went.
fn rescue(body: &Body, why: &SaveError) -> Result<()> {
    let folder =
        tempfile::Builder::new().prefix("terrane-").tempdir().with_context(|| why.to_string())?;
    let path = folder.keep().join("edits.xml");
    EditFile::open_or_new(&path)?.save(&body.edits()).with_context(|| why.to_string())?;
    bail!("{why}; the edits are in {} instead", path.display())
}
