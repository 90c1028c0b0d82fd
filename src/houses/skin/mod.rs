//! Skins: what parts look like.

mod kit;
mod read;
mod shapes;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::{Mesh, Name, Pipeline};
use crate::document::{Diagnostic, LoadError, suggestion};
pub(super) use shapes::{Paint, Shape};

const BUILT_IN: [&str; 3] = [
    include_str!("../../../assets/skins/village.xml"),
    include_str!("../../../assets/skins/ruined.xml"),
    include_str!("../../../assets/skins/outpost.xml"),
];

/// The builders of parts, and their materials. A clone is cheap, and equals its original.
#[derive(Clone)]
pub struct Skin(pub(super) Arc<Definition>);

#[derive(Clone, Default)]
pub(super) struct Definition {
    pub name: String,
    pub house: Sheet,
    /// Each house draws one sheet from each.
    pub palettes: Vec<Vec<(f64, Sheet)>>,
    /// By the role of a room.
    pub interiors: FxHashMap<Name, Sheet>,
    pub layers: FxHashMap<Name, Sheet>,
    pub meshes: Vec<Arc<Mesh>>,
    /// Shapes and sheets know materials by their index here.
    pub material_names: Vec<Name>,
    groups: FxHashMap<Name, Builder>,
    sources: Vec<PathBuf>,
    warnings: Vec<Diagnostic>,
}

pub(super) type Builder = Arc<[Shape]>;

/// One level of a skin.
#[derive(Clone, Default)]
pub(super) struct Sheet {
    /// The weighted variants for the outside, and for the inside.
    pub parts: FxHashMap<Name, [Vec<(f64, Builder)>; 2]>,
    pub materials: FxHashMap<usize, Material>,
}

#[derive(Clone)]
pub(super) struct Material {
    /// Linear. One is drawn for each house, or for each room.
    pub colours: Vec<Vec3>,
    pub finish: Finish,
    pub wear: f32,
}

/// The pattern of a surface. `house_finishes.wgsl` must agree on the order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finish {
    /// Matt, with no pattern.
    Plain,
    /// Uneven render.
    Plaster,
    /// Grain along the shape's length.
    Timber,
    /// Boards.
    Planks,
    /// Rough masonry.
    Stone,
    /// Courses of brick.
    Brick,
    /// Overlapping roof tiles.
    Tiles,
    /// Layers of straw.
    Thatch,
    /// Square paving.
    Flags,
    /// A coarse weave.
    Cloth,
    /// Foliage.
    Leaves,
    /// Smooth panels with seams.
    Panels,
    /// Bare metal.
    Metal,
    /// A window, which glows at night in its colour.
    Glass,
    /// It always shines.
    Glow,
    /// A far house's wall, with windows that glow at night.
    Facade,
}

impl PartialEq for Skin {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl std::fmt::Debug for Skin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Skin({})", self.name())
    }
}

impl Skin {
    /// The names of those that come with terrane. Each builds every built-in pipeline.
    pub const BUILT_IN: [&str; 3] = ["village", "ruined", "outpost"];

    /// A built-in skin by its name, or else a file.
    pub fn open(source: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::open_within(source.as_ref(), 0)
    }

    /// `depth` counts the skins that extend it.
    fn open_within(source: &Path, depth: usize) -> Result<Self, LoadError> {
        static PARSED: [OnceLock<Skin>; 3] = [const { OnceLock::new() }; 3];
        let Some(index) = super::position_among(&Self::BUILT_IN, source) else {
            let mut definition =
                read::skin(source, &super::read_source(source, &Self::BUILT_IN)?, depth)?;
            definition.sources.push(source.to_owned());
            return Ok(Self(Arc::new(definition)));
        };
        let parse = || {
            Self::parse(&format!("{}.xml", Self::BUILT_IN[index]), BUILT_IN[index])
                .expect("the tests use the built-in skins")
        };
        Ok(PARSED[index].get_or_init(parse).clone())
    }

    /// Reads the text of a skin. Messages call it `name`, and its paths are relative to that.
    pub fn parse(name: &str, xml: &str) -> Result<Self, LoadError> {
        read::skin(name.as_ref(), xml, 0).map(|definition| Self(Arc::new(definition)))
    }

    /// That of its file, with no folder or extension.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// What in its file was ignored.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }

    /// The files that it was read from.
    pub fn sources(&self) -> &[PathBuf] {
        &self.0.sources
    }

    /// As [`Self::check`], and whether it can build at least one of the pipeline's first few houses.
    pub fn try_on(&self, pipeline: &Pipeline) -> Result<(), LoadError> {
        self.check(pipeline)?;
        let build = |seed: i64| super::BuildData::extract(&pipeline.run(seed)?, self).map(drop);
        (1..16).fold(build(0), |outcome, seed| outcome.or_else(|error| build(seed).or(Err(error))))
    }

    /// Whether it knows every part that a pipeline may make. The errors are at the pipeline's nodes.
    pub fn check(&self, pipeline: &Pipeline) -> Result<(), LoadError> {
        let unknown = pipeline
            .0
            .parts
            .iter()
            .filter(|(name, _)| self.0.sheets().all(|sheet| !sheet.parts.contains_key(name)));
        let errors: Vec<Diagnostic> = unknown
            .map(|(name, maker)| self.0.lacks(name, "", &pipeline.0.bookmarks[usize::from(*maker)]))
            .collect();
        if errors.is_empty() { Ok(()) } else { Err(LoadError::Invalid(errors)) }
    }
}

impl Definition {
    fn sheets(&self) -> impl Iterator<Item = &Sheet> {
        let options = self.palettes.iter().flatten().map(|(_, sheet)| sheet);
        [&self.house]
            .into_iter()
            .chain(options)
            .chain(self.interiors.values())
            .chain(self.layers.values())
    }

    pub fn lacks(&self, part: &str, circumstance: &str, node: &Diagnostic) -> Diagnostic {
        let advice = suggestion(
            part,
            self.house.parts.keys().map(Name::as_str).filter(|known| *known != part),
        );
        node.saying(&format!(
            "the skin `{}` has no builder for the part `{part}`{circumstance}{advice}",
            self.name
        ))
    }
}
