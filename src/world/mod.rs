//! The bodies of a planet file, and the questions that can be asked of them with no GPU.

mod body;
mod camera;

use std::path::Path;
use std::sync::Arc;

use crate::document::{Diagnostic, Document, LoadError, read_text};
use crate::planet::read_bodies;
use crate::surface::Surface;
use crate::surface::edits::{Edit, EditError};
pub use body::{Body, BodyId, Hit, QueryError};
pub use camera::Camera;

const BUILT_IN: &str = include_str!("../../assets/planets/system.xml");

/// The bodies of one planet file, with their edits.
///
/// A world is a snapshot. A clone is cheap, can go to any thread, and does not see later edits, so
/// keeping one is all that undo takes.
#[derive(Clone, Debug)]
pub struct World {
    bodies: Arc<Vec<Body>>,
    warnings: Arc<[Diagnostic]>,
}

/// A name that no body of the world has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no body `{name}`; choose from {}", known.join(", "))]
pub struct UnknownBody {
    name: String,
    known: Vec<String>,
}

impl World {
    /// The system that comes with terrane. Its first body is `earthlike`.
    pub fn built_in() -> Self {
        Self::parse("system.xml", BUILT_IN).expect("the tests load the built-in system")
    }

    /// Reads a planet file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::parse(&path.as_ref().display().to_string(), &read_text(path.as_ref())?)
    }

    /// Reads the text of a planet file. Messages call it `name`.
    pub fn parse(name: &str, xml: &str) -> Result<Self, LoadError> {
        let document = Document::parse(name, xml)?;
        let definitions = read_bodies(document.root());
        let warnings = document.finish()?.into();
        let bodies = definitions.into_iter().enumerate().map(|(index, definition)| Body {
            id: BodyId(index),
            surface: Surface::new(definition),
        });
        Ok(Self { bodies: Arc::new(bodies.collect()), warnings })
    }

    /// What in the file was ignored.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// In file order. There is at least one.
    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    /// The body with this name, in any letter case.
    pub fn body(&self, name: &str) -> Result<&Body, UnknownBody> {
        let found = self
            .bodies
            .iter()
            .find(|body| body.name().to_lowercase() == name.trim().to_lowercase());
        found.ok_or_else(|| UnknownBody {
            name: name.to_owned(),
            known: self.bodies.iter().map(|body| body.name().to_owned()).collect(),
        })
    }

    /// The body with this id, if the world has so many.
    pub fn get(&self, id: BodyId) -> Option<&Body> {
        self.bodies.get(id.0)
    }

    /// Adds edits to a body, after those that it has. If one is refused, none is added.
    ///
    /// # Panics
    /// If `body` is not of this world.
    pub fn edit(
        &mut self,
        body: BodyId,
        edits: impl IntoIterator<Item = Edit>,
    ) -> Result<(), EditError> {
        let mut surface = self.bodies[body.0].surface.clone();
        let radius = surface.radius();
        edits.into_iter().try_for_each(|edit| surface.edits.push(edit, radius))?;
        Arc::make_mut(&mut self.bodies)[body.0].surface = surface;
        Ok(())
    }

    /// Removes all of a body's edits.
    ///
    /// # Panics
    /// If `body` is not of this world.
    pub fn clear_edits(&mut self, body: BodyId) {
        Arc::make_mut(&mut self.bodies)[body.0].surface.edits = Default::default();
    }
}

impl std::ops::Index<BodyId> for World {
    type Output = Body;

    fn index(&self, id: BodyId) -> &Body {
        &self.bodies[id.0]
    }
}
