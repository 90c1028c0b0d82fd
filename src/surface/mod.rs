//! One body's ground in f64: heights, edits, bounds, rays and collision meshes.

mod chunk;
pub(crate) mod edits;
mod ray;
mod sample;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use glam::DVec3;

use crate::planet::{Definition, Paint};
use crate::program::{Inputs, LANES, Program, Region, Span, Stage, in_batches};
use crate::sphere::TileId;
pub use chunk::{Chunk, ChunkKey};
use edits::Edits;
pub use ray::Ray;
pub(crate) use sample::Stencil;
pub use sample::{Ground, Sample};

/// Cells along a tile's side.
pub(crate) const TILE_CELLS: u32 = 64;
/// The finest tiles' samples are at most this many metres apart.
const FINEST_SPACING: f64 = 0.02;

/// Ground with its edits. A clone is cheap.
#[derive(Clone, Debug)]
pub(crate) struct Surface {
    natural: Arc<Natural>,
    pub edits: Edits,
}

/// The ground as its file makes it.
#[derive(Debug)]
struct Natural {
    id: u64,
    definition: Definition,
    height: Stage,
    strengths: OnceLock<Program>,
    everything: OnceLock<Program>,
}

impl Surface {
    pub fn new(definition: Definition) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let natural = Natural {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            height: Stage::new(&definition.terrain.graph, &[definition.terrain.height]),
            definition,
            strengths: OnceLock::new(),
            everything: OnceLock::new(),
        };
        Self { natural: Arc::new(natural), edits: Edits::default() }
    }

    /// Shared by the surfaces that differ only in their edits.
    pub fn id(&self) -> u64 {
        self.natural.id
    }

    pub fn definition(&self) -> &Definition {
        &self.natural.definition
    }

    pub fn radius(&self) -> f64 {
        self.definition().radius
    }

    pub fn finest_level(&self) -> u8 {
        TileId::level_within(FINEST_SPACING * f64::from(TILE_CELLS) / self.radius())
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
        std::array::from_fn(|lane| self.edits.height(ups[lane], natural[lane]))
    }

    /// Limits that the height keeps all over a region of directions.
    pub fn bounds(&self, region: Region) -> Span {
        self.edits.bounds(region, self.natural.height.bounds(region))
    }

    /// The program that tiles are made with.
    pub fn painted(&self, paint: Paint) -> Program {
        self.definition().terrain.painted(paint, |program| {
            let tiles = (0..4).fold(TileId::roots().to_vec(), |tiles, _| {
                tiles.into_iter().flat_map(TileId::children).collect()
            });
            let ups: Vec<DVec3> = tiles.into_iter().map(|tile| tile.cap().centre).collect();
            let values = in_batches(&ups, |batch| self.run(program, batch, [0.0; LANES])[0]);
            let [least, most] =
                [f64::min, f64::max].map(|pick| values.iter().copied().reduce(pick).unwrap_or(0.0));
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
        program.evaluate(position, slope, |up, natural| self.edits.height(up, natural))
    }
}
