//! One planet, moon or star.

use glam::DVec3;

use crate::planet::{Tap, Vantage};
use crate::sphere::LatLon;
use crate::surface::edits::Edit;
use crate::surface::{Chunk, ChunkKey, Ground, Ray, Sample, Surface, Turn};

const MOST_CHUNKS: usize = 100_000;

/// Names a body within its [`World`](crate::World) and that world's clones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BodyId(pub(super) usize);

/// One planet, moon or star.
///
/// Points and directions are in the body's frame: metres from its centre, with +Y north. Queries
/// are in f64, include edits, and need no GPU. Those that take many places use all cores.
#[derive(Clone, Debug)]
pub struct Body {
    pub(super) id: BodyId,
    pub(crate) surface: Surface,
}

/// Where a ray meets the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// Metres along the ray.
    pub distance: f64,
    /// In the body's frame.
    pub point: DVec3,
}

/// A query that cannot be answered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QueryError {
    /// The area is too large for the spacing.
    #[error(
        "that would be more than the limit of {MOST_CHUNKS} chunks; ask for a smaller area or a wider spacing"
    )]
    TooManyChunks,
    /// There is no such slot, or no modifier on that line.
    #[error("{0}")]
    NoSuchTap(String),
}

impl Body {
    /// How its world knows it.
    pub fn id(&self) -> BodyId {
        self.id
    }

    /// As in its file.
    pub fn name(&self) -> &str {
        &self.surface.definition().name
    }

    /// Metres from the centre to height 0.
    pub fn radius(&self) -> f64 {
        self.surface.radius()
    }

    /// Its file's seed plus the one that it was loaded with.
    pub fn seed(&self) -> i64 {
        self.surface.definition().seed
    }

    /// At the surface, in metres a second squared.
    pub fn gravity(&self) -> f64 {
        self.surface.definition().gravity
    }

    /// Whether it shines by itself.
    pub fn is_star(&self) -> bool {
        self.surface.definition().is_star
    }

    /// The height of its sea, if it has one.
    pub fn sea_level(&self) -> Option<f64> {
        self.surface.definition().sea.map(|sea| sea.level)
    }

    /// By index. A body whose file names no biome has none here, and one biome in its samples.
    pub fn biome_names(&self) -> &[String] {
        &self.surface.definition().terrain.biome_names
    }

    /// How many enabled modifiers it has.
    pub fn modifier_count(&self) -> usize {
        self.surface.definition().terrain.trace.steps.len()
    }

    /// The named views of its file.
    pub fn views(&self) -> &[(String, Vantage)] {
        &self.surface.definition().views
    }

    /// Oldest first.
    pub fn edits(&self) -> Vec<&Edit> {
        self.surface.edits.list()
    }

    /// Metres above [`Self::radius`], under water too.
    pub fn height(&self, place: LatLon) -> f64 {
        self.surface.height(place.up())
    }

    /// The height at each place.
    pub fn heights(&self, places: &[LatLon]) -> Vec<f64> {
        self.surface.heights(places, LatLon::up)
    }

    /// The height of the ground or the sea, whichever is higher.
    pub fn floor(&self, place: LatLon) -> f64 {
        self.height(place).max(self.sea_level().unwrap_or(f64::NEG_INFINITY))
    }

    /// The height, normal and biome.
    pub fn ground(&self, place: LatLon) -> Ground {
        self.surface.ground(place)
    }

    /// The height, normal and biome at each place.
    pub fn grounds(&self, places: &[LatLon]) -> Vec<Ground> {
        self.surface.grounds(places)
    }

    /// All that is known of each place. Normals, and so slope colours, are taken over `spacing` metres.
    pub fn samples(&self, places: &[LatLon], spacing: f64) -> Vec<Sample> {
        self.surface.samples(places, spacing)
    }

    /// What each modifier that runs at a place reads and writes there, in running order.
    pub fn probe(&self, place: LatLon) -> Vec<Turn> {
        self.surface.probe(place)
    }

    /// A slot by its number or name, or with no slot the height, just after the modifier on `line`.
    /// With no line, it is as the last modifier to write it leaves it.
    pub fn tap(&self, slot: Option<&str>, line: Option<usize>) -> Result<Tap, QueryError> {
        self.surface.definition().terrain.trace.find(slot, line).map_err(QueryError::NoSuchTap)
    }

    /// The tap that matches one of an `earlier` load of this body, if its modifier is still there.
    pub fn matching_tap(&self, earlier: &Self, tap: Tap) -> Option<Tap> {
        self.surface
            .definition()
            .terrain
            .trace
            .matching(&earlier.surface.definition().terrain.trace, tap)
    }

    /// Where a ray first meets the ground, to a millimetre. The sea does not stop it. A ray that
    /// starts under the ground hits at once.
    pub fn raycast(&self, ray: Ray) -> Option<Hit> {
        let distance = self.surface.raycast(ray)?;
        Some(Hit { distance, point: ray.origin + ray.direction.normalize() * distance })
    }

    /// The collision chunks that cover the ground `within` metres of a place, nearest first. Their
    /// vertices are at most `spacing` metres apart.
    pub fn chunks_near(
        &self,
        place: LatLon,
        within: f64,
        spacing: f64,
    ) -> Result<Vec<ChunkKey>, QueryError> {
        self.surface
            .chunks_near(place.up(), within, spacing, MOST_CHUNKS)
            .ok_or(QueryError::TooManyChunks)
    }

    /// Builds a collision chunk.
    pub fn chunk(&self, key: ChunkKey) -> Chunk {
        self.surface.chunk(key)
    }

    /// A number that changes when an edit that may touch the chunk is made or undone. It is far
    /// cheaper than the chunk, and means nothing in another run of the program.
    pub fn chunk_revision(&self, key: ChunkKey) -> u64 {
        self.surface.chunk_revision(key)
    }
}
