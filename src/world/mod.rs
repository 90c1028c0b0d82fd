//! The bodies of a planet file, and the questions that can be asked of them with no GPU.

mod body;
mod camera;
mod houses;
mod load;
mod matrices;
mod outline;
mod system;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::document::{Diagnostic, Extension, LoadError};
use crate::planet::LoadOptions;
use crate::surface::edits::{Edit, EditError};
pub use body::{Body, BodyId, Hit, QueryError};
pub use camera::Camera;
pub use houses::Foothold;
use load::Findings;
pub use matrices::{CameraError, HostCamera};
pub use outline::ModifierOutline;
pub use system::Pose;

/// The bodies of one planet file, with their edits.
///
/// A world is a snapshot. A clone is cheap, can go to any thread, and does not see later edits, so
/// keeping one is all that undo takes.
#[derive(Clone, Debug)]
pub struct World {
    bodies: Arc<Vec<Body>>,
    findings: Arc<Findings>,
}

/// Why a world cannot give a body.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BodyError {
    /// Its file has none of that name.
    #[error("there is no body `{name}`; choose from {}", known.join(", "))]
    Unknown {
        /// What was asked for.
        name: String,
        /// The bodies that did load.
        known: Vec<String>,
    },
    /// It has errors, and was left out.
    #[error(transparent)]
    Broken(LoadError),
}

impl World {
    /// The text of [`Self::built_in`].
    pub const BUILT_IN: &str = include_str!("../../assets/planets/system.xml");

    /// The system that comes with terrane. Its first body is `earthlike`.
    pub fn built_in() -> Self {
        LoadOptions::default().built_in()
    }

    /// Reads a planet file. A body with errors is left out, unless no other is left.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        LoadOptions::default().load(path)
    }

    /// Reads the text of a planet file. Messages call it `name`, and its paths are relative to that.
    pub fn parse(name: &str, xml: &str) -> Result<Self, LoadError> {
        LoadOptions::default().parse(name, xml)
    }

    /// What in the file was ignored or has no finite value, and which bodies were left out.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.findings.warnings
    }

    /// Why bodies were left out.
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.findings.broken.iter().flat_map(|body| &body.errors)
    }

    /// What works, but its author may not have meant or may want to know.
    pub fn advice(&self) -> &[Diagnostic] {
        &self.findings.advice
    }

    /// What in the file the game may not understand, by line.
    pub fn extensions(&self) -> &[Extension] {
        &self.findings.extensions
    }

    /// The images, pipelines, skins and meshes that the file names.
    pub fn sources(&self) -> &[PathBuf] {
        &self.findings.sources
    }

    /// In file order. There is at least one.
    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    /// The body with this name, in any letter case.
    pub fn body(&self, name: &str) -> Result<&Body, BodyError> {
        let is_named = |other: &str| other.to_lowercase() == name.trim().to_lowercase();
        self.bodies.iter().find(|body| is_named(body.name())).ok_or_else(|| {
            match self.findings.broken.iter().find(|body| is_named(&body.name)) {
                Some(body) => BodyError::Broken(LoadError::Invalid(body.errors.clone())),
                None => BodyError::Unknown {
                    name: name.to_owned(),
                    known: self.bodies.iter().map(|body| body.name().to_owned()).collect(),
                },
            }
        })
    }

    /// The file's first body that is not a star, or else its first. No other stands in for one that
    /// has errors.
    pub fn default_body(&self) -> Result<&Body, BodyError> {
        self.body(&self.findings.default_name)
    }

    /// The body with this id, if the world has so many.
    pub fn get(&self, id: BodyId) -> Option<&Body> {
        self.bodies.get(id.0)
    }

    /// Adds edits to a body, after those that it has. If one is refused, none is added.
    pub fn edit(
        &mut self,
        body: BodyId,
        edits: impl IntoIterator<Item = Edit>,
    ) -> Result<(), EditError> {
        let mut surface = self.get(body).ok_or_else(EditError::foreign_body)?.surface.clone();
        let radius = surface.radius();
        edits.into_iter().try_for_each(|edit| surface.edits.push(edit, radius))?;
        Arc::make_mut(&mut self.bodies)[body.0].surface = surface;
        Ok(())
    }

    /// Gives a body the edits of another in place of its own, such as those that it had before its
    /// file was loaded again. That is cheap if their radii are equal.
    pub fn copy_edits(&mut self, body: BodyId, from: &Body) -> Result<(), EditError> {
        let (radius, mut edits) = (
            self.get(body).ok_or_else(EditError::foreign_body)?.radius(),
            from.surface.edits.clone(),
        );
        if radius != from.radius() {
            edits = Default::default();
            from.edits().into_iter().try_for_each(|edit| edits.push(edit.clone(), radius))?;
        }
        Arc::make_mut(&mut self.bodies)[body.0].surface.edits = edits;
        Ok(())
    }

    /// Removes all of a body's edits.
    pub fn clear_edits(&mut self, body: BodyId) {
        if let Some(body) = Arc::make_mut(&mut self.bodies).get_mut(body.0) {
            body.surface.edits = Default::default();
        }
    }
}

/// As for a slice, this panics at a body that is not there. [`World::get`] does not.
impl std::ops::Index<BodyId> for World {
    type Output = Body;

    fn index(&self, id: BodyId) -> &Body {
        &self.bodies[id.0]
    }
}
