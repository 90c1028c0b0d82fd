//! A body's edits over time: undo, redo and saving.

use std::path::PathBuf;

use anyhow::Result;
use terrane::{Body, BodyId, EditFile, World};

use super::autosave::Autosave;
use crate::output;
use crate::planet::apply_edits;

/// Only the edits of its snapshots count, so it outlasts any number of reloads.
pub struct History {
    pub autosave: Autosave,
    /// The body before each stroke, and after each that has been undone.
    pub past: Vec<Body>,
    pub future: Vec<Body>,
}

impl History {
    /// Gives the body the edits that are saved at `path`.
    pub fn open(path: PathBuf, world: &mut World, body: BodyId) -> Result<Self> {
        let file = EditFile::open_or_new(path)?;
        apply_edits(world, body, &file)?;
        let autosave = Autosave::start(file, world[body].clone());
        Ok(Self { autosave, past: Vec::new(), future: Vec::new() })
    }

    /// Waits for the last save. A failure has been rescued as far as it can be, and is only reported.
    pub fn close(self) {
        self.autosave
            .finish()
            .unwrap_or_else(|error| output::say(format_args!("error: {error:#}")));
    }

    /// `before` is given if the change is a step of its own, and not more of the last.
    pub fn record(&mut self, before: Option<Body>, after: &Body) {
        self.past.extend(before);
        self.future.clear();
        self.autosave.save(after);
    }

    pub fn undo(&mut self, world: &mut World, body: BodyId) {
        step(&mut self.past, &mut self.future, world, body);
        self.autosave.save(&world[body]);
    }

    pub fn redo(&mut self, world: &mut World, body: BodyId) {
        step(&mut self.future, &mut self.past, world, body);
        self.autosave.save(&world[body]);
    }
}

fn step(from: &mut Vec<Body>, to: &mut Vec<Body>, world: &mut World, body: BodyId) {
    let (Some(snapshot), now) = (from.last(), world[body].clone()) else { return };
    match world.copy_edits(body, snapshot) {
        Ok(()) => to.extend(from.pop().map(|_| now)),
        Err(error) => output::say(error),
    }
}
