//! Collision meshes.

use glam::{DVec2, DVec3, Vec3};

use super::Surface;
use crate::sphere::{Cap, TileId};

/// Cells along a chunk's side.
const CELLS: u32 = 32;

/// Names one square of a body's collision mesh. Squares asked for at one spacing tile the body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ChunkKey(TileId);

/// One square of a collision mesh. Neighbours at one spacing have exactly equal border vertices.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chunk {
    /// The chunk is stale once [`Body::chunk_revision`](crate::Body::chunk_revision) differs from this.
    pub revision: u64,
    /// The middle vertex.
    pub origin: DVec3,
    /// In the body's frame.
    pub vertices: Vec<DVec3>,
    /// Anticlockwise, seen from above.
    pub triangles: Vec<[u32; 3]>,
}

impl Chunk {
    /// The vertices relative to [`Self::origin`], for a physics engine that works in f32.
    pub fn local_vertices(&self) -> impl Iterator<Item = Vec3> {
        self.vertices.iter().map(|&vertex| (vertex - self.origin).as_vec3())
    }
}

impl Surface {
    /// The chunks that reach within `within` metres of a direction, nearest first.
    /// Nothing, if there would be more than `most`.
    pub fn chunks_near(
        &self,
        up: DVec3,
        within: f64,
        spacing: f64,
        most: usize,
    ) -> Option<Vec<ChunkKey>> {
        // The widest tiles are a tenth wider than the mean.
        let level = TileId::level_within(spacing * f64::from(CELLS) / 1.1 / self.radius());
        let wanted = Cap { centre: up, reach: within / self.radius() };
        let mut found = TileId::covering(wanted, level, most)?;
        found.sort_by_cached_key(|tile| tile.cap().centre.distance(up).to_bits());
        Some(found.into_iter().map(ChunkKey).collect())
    }

    pub fn chunk_revision(&self, ChunkKey(tile): ChunkKey) -> u64 {
        self.revision(tile.cap())
    }

    pub fn chunk(&self, key: ChunkKey) -> Chunk {
        let grid = |side: u32| (0..side).flat_map(move |y| (0..side).map(move |x| (x, y)));
        let within =
            |(x, y): (u32, u32)| DVec2::new(x.into(), y.into()) * (2.0 / f64::from(CELLS)) - 1.0;
        let ups: Vec<DVec3> = grid(CELLS + 1).map(|at| key.0.direction(within(at))).collect();
        let vertices: Vec<DVec3> = self
            .heights(&ups, |up| up)
            .into_iter()
            .zip(ups)
            .map(|(height, up)| up * (self.radius() + height))
            .collect();
        let triangles = grid(CELLS).flat_map(|(x, y)| {
            let (corner, above) = (y * (CELLS + 1) + x, (y + 1) * (CELLS + 1) + x);
            [[corner, corner + 1, above + 1], [corner, above + 1, above]]
        });
        Chunk {
            revision: self.chunk_revision(key),
            origin: vertices[vertices.len() / 2],
            vertices,
            triangles: triangles.collect(),
        }
    }
}
