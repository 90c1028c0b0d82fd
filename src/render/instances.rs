//! Draws many copies of a few meshes, with one indirect draw for each mesh.
//!
//! Whatever fills the instances, a compute shader or the CPU, they are lit and cast shadows alike.

use bytemuck::{Pod, Zeroable};
use wgpu::{BufferUsages, VertexBufferLayout, VertexStepMode, vertex_attr_array};

use super::recorder::Recorder;
use super::stages::Stage;
use crate::art::Vertex;
use crate::tiles::bindings;

/// Of an `Instance` of `instances.wgsl`.
pub(super) const INSTANCE_BYTES: u64 = 64;

pub(super) const LAYOUTS: [VertexBufferLayout<'static>; 2] = [
    VertexBufferLayout {
        array_stride: INSTANCE_BYTES,
        step_mode: VertexStepMode::Instance,
        attributes: &vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4],
    },
    VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: VertexStepMode::Vertex,
        attributes: &vertex_attr_array![4 => Float32x3, 5 => Float32x3, 6 => Float32x3, 7 => Uint32],
    },
];

/// A `Draw` of `plants.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Draw {
    arguments: wgpu::util::DrawIndexedIndirectArgs,
    start: u32,
    room: u32,
}

pub(super) struct Instances {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    instance_bytes: u64,
    /// With no instances.
    empty: Vec<Draw>,
    pub draws: wgpu::Buffer,
    pub placed: wgpu::Buffer,
}

impl Instances {
    /// Each mesh is its vertices, its indices, and the most copies that there may be of it.
    pub fn new<V: Pod>(
        device: &wgpu::Device,
        instance_bytes: u64,
        meshes: impl Iterator<Item = (Vec<V>, Vec<u32>, u32)>,
    ) -> Self {
        let (mut vertices, mut indices, mut empty, mut start) =
            (Vec::new(), Vec::new(), Vec::new(), 0);
        for (own_vertices, own_indices, room) in meshes {
            let arguments = wgpu::util::DrawIndexedIndirectArgs {
                index_count: own_indices.len() as u32,
                first_index: indices.len() as u32,
                base_vertex: vertices.len() as i32,
                ..Default::default()
            };
            empty.push(Draw { arguments, start, room });
            vertices.extend(own_vertices);
            indices.extend(own_indices);
            start += room;
        }
        Self {
            vertices: bindings::filled(device, "meshes", &vertices, BufferUsages::VERTEX),
            indices: bindings::filled(device, "meshes", &indices, BufferUsages::INDEX),
            instance_bytes,
            draws: draws(device, &empty),
            empty,
            placed: bindings::buffer(
                device,
                "instances",
                start as usize * instance_bytes as usize,
                BufferUsages::VERTEX | BufferUsages::STORAGE,
            ),
        }
    }

    pub fn clear(&mut self, device: &wgpu::Device) {
        self.draws = draws(device, &self.empty);
    }

    /// Draws the meshes with these indices.
    pub fn draw(
        &self,
        recorder: &mut Recorder<'_>,
        pass: &mut wgpu::RenderPass<'_>,
        stage: Stage,
        meshes: impl Iterator<Item = usize>,
    ) {
        recorder.bind(pass, stage);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.set_vertex_buffer(1, self.vertices.slice(..));
        for mesh in meshes {
            // An indirect draw cannot start at a later instance without a feature.
            let [start, room] = [self.empty[mesh].start, self.empty[mesh].room]
                .map(|count| u64::from(count) * self.instance_bytes);
            pass.set_vertex_buffer(0, self.placed.slice(start..start + room));
            pass.draw_indexed_indirect(&self.draws, (mesh * size_of::<Draw>()) as u64);
            recorder.draw_calls += 1;
        }
    }
}

fn draws(device: &wgpu::Device, draws: &[Draw]) -> wgpu::Buffer {
    bindings::filled(device, "draws", draws, BufferUsages::INDIRECT | BufferUsages::STORAGE)
}

#[test]
fn records_are_as_large_as_the_shaders_take_them() {
    assert_eq!(crate::render::source::size_of_struct("Draw"), size_of::<Draw>());
}
