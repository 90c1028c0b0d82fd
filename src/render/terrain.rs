//! Draws tiles, with one instanced draw for each size of mesh.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use wgpu::BufferUsages;

use super::meshes;
use super::recorder::Recorder;
use super::stages::Stage;
use crate::lod::{Eye, MESHES, Piece};
use crate::surface::TILE_CELLS;
use crate::tiles::{Atlas, Patch, bindings};

/// A `Tile` of `terrain.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Tile {
    square: Patch,
    anchor: [f32; 4],
    cells: [[u32; 2]; 2],
    parent: [f32; 4],
    meshes: [f32; 4],
    facts: [f32; 4],
}

pub(super) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: size_of::<Tile>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Uint32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4,
    ],
};

impl Tile {
    fn new(piece: &Piece, eye: &Eye, atlas: &Atlas) -> Self {
        let Piece { tile, own, .. } = *piece;
        let radius = eye.surface.radius() + own.base;
        let anchor = tile.direction(glam::DVec2::ZERO) * radius - eye.camera.eye;
        let (parent, share) = piece.parent.unwrap_or((own, 0.0));
        let [x, y] = [tile.x, tile.y].map(|at| (at % 2 * TILE_CELLS / 2) as f32);
        Self {
            square: tile.into(),
            anchor: anchor.extend(radius).as_vec4().to_array(),
            cells: [own.slot, parent.slot].map(|slot| atlas.cell(slot)),
            parent: [x, y, (parent.base - own.base) as f32, share],
            meshes: [own.mesh, parent.mesh, f64::from(1 << piece.drawn_mesh()), piece.skirt]
                .map(|number| number as f32),
            facts: [tile.level.into(), (piece.error / eye.error) as f32, 0.0, 0.0],
        }
    }
}

pub(super) struct TileMeshes {
    atlas: Atlas,
    indices: wgpu::Buffer,
    meshes: [Range<u32>; MESHES],
}

impl TileMeshes {
    pub fn new(device: &wgpu::Device, atlas: &Atlas) -> Self {
        let (indices, meshes) = meshes::indices();
        Self {
            atlas: atlas.clone(),
            indices: bindings::filled(device, "tile meshes", &indices, BufferUsages::INDEX),
            meshes,
        }
    }

    pub fn upload(&self, device: &wgpu::Device, pieces: &[Piece], eye: &Eye) -> wgpu::Buffer {
        let tiles: Vec<Tile> =
            pieces.iter().map(|piece| Tile::new(piece, eye, &self.atlas)).collect();
        bindings::filled(device, "tiles", &tiles, BufferUsages::VERTEX | BufferUsages::STORAGE)
    }

    /// Returns how many triangles that was.
    pub fn draw(
        &self,
        recorder: &mut Recorder<'_>,
        pass: &mut wgpu::RenderPass<'_>,
        stage: Stage,
        pieces: &mut [Piece],
        eye: &Eye,
    ) -> u64 {
        // Near before far, so that hidden ground fails the depth test before it is shaded.
        pieces.sort_unstable_by(|a, b| {
            b.drawn_mesh().cmp(&a.drawn_mesh()).then(b.scale.total_cmp(&a.scale))
        });
        recorder.bind(pass, stage);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.set_vertex_buffer(0, self.upload(recorder.device, pieces, eye).slice(..));
        let (mut triangles, mut first) = (0, 0);
        for alike in pieces.chunk_by(|a, b| a.drawn_mesh() == b.drawn_mesh()) {
            let (indices, count) = (self.meshes[alike[0].drawn_mesh()].clone(), alike.len() as u32);
            triangles += (indices.len() / 3 * alike.len()) as u64;
            recorder.draw_calls += 1;
            pass.draw_indexed(indices, 0, first..first + count);
            first += count;
        }
        triangles
    }
}

#[test]
fn records_are_as_large_as_the_shaders_take_them() {
    assert_eq!(crate::render::source::size_of_struct("Tile"), size_of::<Tile>());
}
