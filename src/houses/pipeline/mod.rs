//! A pipeline: a graph of nodes, and templates that it can call.

mod read;

use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::nodes::{Action, Kind};
use super::{Dice, Name};
use crate::document::{Diagnostic, Document, LoadError};
pub(super) use read::{Gathered, nodes_of};

const BUILT_IN: [(&str, &str); 4] = [
    ("cottage", include_str!("../../../assets/pipelines/cottage.xml")),
    ("townhouse", include_str!("../../../assets/pipelines/townhouse.xml")),
    ("tower", include_str!("../../../assets/pipelines/tower.xml")),
    ("outpost", include_str!("../../../assets/pipelines/outpost.xml")),
];

/// A graph of nodes that makes [`Cells`](super::Cells). A clone is cheap, and equals its original.
#[derive(Clone)]
pub struct Pipeline(pub(super) Arc<Definition>);

pub(super) struct Definition {
    name: String,
    pub main: Graph,
    pub templates: Vec<(Name, Graph)>,
    pub bookmarks: Arc<[Diagnostic]>,
    /// Each part that it may make, with the node that would.
    pub parts: Vec<(Name, u16)>,
    /// Whether the shell is the same without the nodes of the inside.
    pub is_separable: bool,
    warnings: Vec<Diagnostic>,
}

#[derive(Default)]
pub(super) struct Graph {
    pub steps: Vec<Step>,
    pub result: Option<usize>,
}

pub(super) struct Step {
    pub name: Name,
    pub kind: &'static Kind,
    pub action: Action,
    pub dice: Dice,
    pub maker: u16,
    /// One for each port. None is what the graph itself was given.
    pub inputs: Vec<Option<usize>>,
    /// How many inputs read it.
    pub readers: usize,
}

impl PartialEq for Pipeline {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl std::fmt::Debug for Pipeline {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Pipeline({})", self.name())
    }
}

impl Pipeline {
    /// The names of those that come with terrane.
    pub const BUILT_IN: [&str; 4] = [BUILT_IN[0].0, BUILT_IN[1].0, BUILT_IN[2].0, BUILT_IN[3].0];

    /// A built-in pipeline by its name, or else a file.
    pub fn open(source: impl AsRef<Path>) -> Result<Self, LoadError> {
        static PARSED: LazyLock<[Pipeline; 4]> = LazyLock::new(|| {
            BUILT_IN.map(|(name, xml)| {
                Pipeline::parse(&format!("{name}.xml"), xml)
                    .expect("the tests run the built-in pipelines")
            })
        });
        match super::position_among(&Self::BUILT_IN, source.as_ref()) {
            Some(index) => Ok(PARSED[index].clone()),
            None => Self::parse(&source.as_ref().display().to_string(), &Self::text_of(source)?),
        }
    }

    /// The XML of what [`Self::open`] would open.
    pub fn text_of(source: impl AsRef<Path>) -> Result<String, LoadError> {
        match super::position_among(&Self::BUILT_IN, source.as_ref()) {
            Some(index) => Ok(BUILT_IN[index].1.to_owned()),
            None => super::read_source(source.as_ref(), &Self::BUILT_IN),
        }
    }

    /// Reads the text of a pipeline. Messages call it `name`.
    pub fn parse(name: &str, xml: &str) -> Result<Self, LoadError> {
        let document = Document::parse(name, xml)?;
        let definition = Definition::read(document.root(), name);
        Ok(Self(Arc::new(Definition { warnings: document.finish()?, ..definition })))
    }

    /// That of its file, with no folder or extension.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// What in its file was ignored.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }
}
