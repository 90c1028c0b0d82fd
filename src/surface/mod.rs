//! One body's ground in f64: heights, edits, bounds, rays and collision meshes.

mod chunk;
pub(crate) mod edits;
mod probe;
mod ray;
mod sample;
pub(crate) mod villages;
mod works;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use glam::DVec3;

use crate::houses::Skin;
use crate::planet::{Definition, Legend, Paint};
use crate::program::{Inputs, Program, Stage, in_batches};
use crate::sphere::{LatLon, TileId, survey_places};
pub use chunk::{Chunk, ChunkKey};
use edits::Edits;
pub use probe::{Reading, Turn};
pub use ray::Ray;
pub(crate) use sample::Stencil;
pub use sample::{Ground, Sample};
use villages::{Memo, Placed};

/// Cells along a tile's side.
pub(crate) const TILE_CELLS: u32 = 64;
/// The finest tiles' samples are at most this many metres apart.
const FINEST_SPACING: f64 = 0.02;
/// In operations at a point. The built-in bodies take less.
const USUAL_WORK: f64 = 30_000.0;

/// Ground with its villages and edits. A clone is cheap.
#[derive(Clone, Debug)]
pub(crate) struct Surface {
    natural: Arc<Natural>,
    placed: Arc<Placed>,
    pub edits: Edits,
    /// What its houses wear in place of their own skins.
    pub skin: Option<Skin>,
}

/// The ground as its file makes it.
#[derive(Debug)]
struct Natural {
    id: u64,
    definition: Definition,
    finest_level: u8,
    tile_cost: f64,
    height: Stage,
    strengths: OnceLock<Program>,
    everything: OnceLock<Program>,
    extent: OnceLock<[f64; 2]>,
    albedo: OnceLock<DVec3>,
    villages: Memo,
}

impl Surface {
    pub fn new(definition: Definition) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let natural = Natural {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            finest_level: TileId::level_within(
                FINEST_SPACING * f64::from(TILE_CELLS) / definition.radius,
            ),
            tile_cost: (definition.terrain.graph.work() / USUAL_WORK).max(1.0),
            height: Stage::new(&definition.terrain.graph, &[definition.terrain.height]),
            definition,
            strengths: OnceLock::new(),
            everything: OnceLock::new(),
            extent: OnceLock::new(),
            albedo: OnceLock::new(),
            villages: Memo::default(),
        };
        Self {
            natural: Arc::new(natural),
            placed: Arc::default(),
            edits: Edits::default(),
            skin: None,
        }
    }

    /// Shared by the surfaces that differ only in their edits and placed houses.
    pub fn id(&self) -> u64 {
        self.natural.id
    }

    /// Whether both are of one body, which may have been loaded again in between.
    pub fn is_version_of(&self, other: &Self) -> bool {
        (&self.definition().name, self.radius()) == (&other.definition().name, other.radius())
    }

    pub fn definition(&self) -> &Definition {
        &self.natural.definition
    }

    pub fn radius(&self) -> f64 {
        self.definition().radius
    }

    pub fn finest_level(&self) -> u8 {
        self.natural.finest_level
    }

    /// How many tiles of a frame's budget one of its own counts as. So no planet, however heavy,
    /// keeps a GPU busy for long.
    pub fn tile_cost(&self) -> f64 {
        self.natural.tile_cost
    }

    /// The height along a unit direction.
    pub fn height(&self, up: DVec3) -> f64 {
        self.heights_of([up])[0]
    }

    /// As [`Self::height`], on all cores.
    pub fn heights<P: Copy + Sync>(&self, places: &[P], up: fn(P) -> DVec3) -> Vec<f64> {
        in_batches(places, |batch| self.heights_of(batch.map(up)))
    }

    fn heights_of<const N: usize>(&self, ups: [DVec3; N]) -> [f64; N] {
        let natural = self.natural.height.evaluate(&Inputs::at(ups))[0];
        std::array::from_fn(|lane| self.worked_height(ups[lane], natural[lane]))
    }

    /// The least and greatest natural heights that a survey finds.
    pub fn extent(&self) -> [f64; 2] {
        *self.natural.extent.get_or_init(|| {
            let places: Vec<DVec3> = survey_places().into_iter().step_by(5).collect();
            let heights =
                in_batches(&places, |batch| self.natural.height.evaluate(&Inputs::at(batch))[0]);
            [f64::min, f64::max].map(|pick| heights.iter().copied().reduce(pick).unwrap_or(0.0))
        })
    }

    /// Its colour from very far off.
    pub fn albedo(&self) -> DVec3 {
        *self.natural.albedo.get_or_init(|| {
            let (terrain, ups) =
                (&self.definition().terrain, TileId::roots().map(|tile| tile.cap().centre));
            let outputs =
                terrain.program(&terrain.look[..3]).evaluate(ups, [0.0; 6], |_, height| height);
            DVec3::from_array([0, 1, 2].map(|channel| outputs[channel].iter().sum::<f64>() / 6.0))
        })
    }

    /// The program that tiles are made with.
    pub fn painted(&self, paint: Paint) -> Program {
        self.definition().terrain.painted(paint, self.legend(paint), self.definition().sea)
    }

    /// Edits do not count, so that it stays true of the tiles already made.
    pub fn legend(&self, paint: Paint) -> Option<Legend> {
        let natural = Self { edits: Edits::default(), ..self.clone() };
        self.definition().terrain.legend(paint, |program| {
            let places: Vec<LatLon> = survey_places().into_iter().map(LatLon::under).collect();
            let found = in_batches(&places, |batch| {
                let (_, outputs) = natural.run_with_normals(program, batch, 1.0);
                std::array::from_fn(|lane| (outputs[1][lane] != 0.0).then_some(outputs[0][lane]))
            });
            let [least, most] = [f64::min, f64::max]
                .map(|pick| found.iter().flatten().copied().reduce(pick).unwrap_or(0.0));
            if least < most { [least, most] } else { [least - 1.0, most + 1.0] }
        })
    }

    /// A program's outputs, each for all the places.
    fn run<const N: usize>(
        &self,
        program: &Program,
        position: [DVec3; N],
        slope: [f64; N],
    ) -> Vec<[f64; N]> {
        program.evaluate(position, slope, |up, natural| self.worked_height(up, natural))
    }
}
