//! All the houses that are in range, on the GPU.

use std::sync::Arc;

use glam::{DVec3, UVec3, Vec2, Vec3, Vec4};
use wgpu::{BufferUsages, VertexBufferLayout, VertexStepMode, vertex_attr_array};

use super::model::{Manner, Model, Piece, ROOM_SHIFT, Room};
use super::survey::range;
use crate::houses::Mesh;
use crate::lod::Eye;
use crate::render::instances::Instances;
use crate::render::recorder::Recorder;
use crate::render::resources::uniform;
use crate::render::stages::Stage;
use crate::tiles::bindings;

/// Of a `Shown` of `houses.wgsl`.
const SHOWN_BYTES: u64 = 96;

pub(in crate::render) const LAYOUTS: [VertexBufferLayout<'static>; 2] = [
    VertexBufferLayout {
        array_stride: SHOWN_BYTES,
        step_mode: VertexStepMode::Instance,
        attributes: &vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Uint32x4, 4 => Float32x4, 5 => Float32x4],
    },
    VertexBufferLayout {
        array_stride: size_of::<[Vec3; 2]>() as u64,
        step_mode: VertexStepMode::Vertex,
        attributes: &vertex_attr_array![6 => Float32x3, 7 => Float32x3],
    },
];

uniform! {
    "culling": struct Culling {
        /// From the eye to the batch's anchor.
        anchor: Vec3,
        /// The metres across a shadow map's texel, or 0 for the eye's own picture.
        texel: f32,
        count: u32,
        /// Metres at which houses give way to lights.
        range: f32,
        padding: Vec2,
    }
}

pub(in crate::render) struct Batch {
    pub houses: usize,
    anchor: DVec3,
    count: u32,
    pieces: wgpu::Buffer,
    models: wgpu::Buffer,
    rooms: wgpu::Buffer,
    instances: Instances,
    /// For each draw.
    is_glass: Vec<bool>,
}

impl Batch {
    pub(super) fn new(
        device: &wgpu::Device,
        models: &[Arc<Model>],
        anchor: DVec3,
        houses: usize,
    ) -> Option<Self> {
        let (mut meshes, mut pieces, mut rooms) =
            (Vec::<(&Arc<Mesh>, Manner, u32)>::new(), Vec::new(), Vec::<Room>::new());
        for (index, model) in (0..).zip(models) {
            for (mesh, manner, own) in &model.pieces {
                let draw = meshes
                    .iter()
                    .position(|known| Arc::ptr_eq(known.0, mesh) && known.1 == *manner)
                    .unwrap_or_else(|| {
                        meshes.push((mesh, *manner, 0));
                        meshes.len() - 1
                    });
                meshes[draw].2 += own.len() as u32;
                pieces.extend(own.iter().map(|&piece| {
                    let earlier_rooms =
                        if piece.kind >> ROOM_SHIFT > 0 { rooms.len() as u32 } else { 0 };
                    Piece {
                        model: index,
                        draw: draw as u32,
                        kind: piece.kind + (earlier_rooms << ROOM_SHIFT),
                        ..piece
                    }
                }));
            }
            rooms.extend(&model.rooms);
        }
        let placing = |model: &Arc<Model>| {
            [
                (model.origin - anchor).extend(model.above_sea).as_vec4(),
                Vec4::from(model.rotation.as_quat()),
            ]
        };
        let is_glass = meshes.iter().map(|(_, manner, _)| manner.is_glass).collect();
        let meshes = meshes.into_iter().map(|(mesh, manner, room)| {
            let vertices = mesh
                .points
                .iter()
                .zip(&mesh.normals)
                .map(|(&point, &normal)| [point, normal])
                .collect();
            (vertices, mesh.wound(manner.is_mirrored).flatten().collect(), room)
        });
        (!pieces.is_empty()).then(|| Self {
            houses,
            anchor,
            is_glass,
            count: pieces.len() as u32,
            pieces: bindings::filled(device, "pieces of houses", &pieces, BufferUsages::STORAGE),
            models: bindings::filled(
                device,
                "houses",
                &models.iter().map(placing).collect::<Vec<_>>(),
                BufferUsages::STORAGE,
            ),
            rooms: bindings::filled(device, "rooms", &rooms, BufferUsages::STORAGE),
            instances: Instances::new(device, SHOWN_BYTES, meshes),
        })
    }

    pub fn bytes(&self) -> u64 {
        [&self.pieces, &self.models, &self.rooms, &self.instances.placed]
            .map(wgpu::Buffer::size)
            .iter()
            .sum()
    }

    /// Finds what the uniform `lens` sees. `texel` is as in [`Culling`].
    pub fn cull(&mut self, recorder: &mut Recorder<'_>, eye: &Eye, texel: f64) {
        let anchor = (self.anchor - eye.camera.eye).as_vec3();
        recorder.set(&Culling {
            anchor,
            texel: texel as f32,
            count: self.count,
            range: range(eye) as f32,
            padding: Vec2::ZERO,
        });
        self.instances.clear(recorder.device);
        let Self { pieces, models, rooms, instances: Instances { placed, draws, .. }, .. } = &*self;
        for (name, buffer) in [
            ("pieces", pieces),
            ("models", models),
            ("rooms", rooms),
            ("shown", placed),
            ("draws", draws),
        ] {
            recorder.set_buffer(name, buffer);
        }
        recorder.compute(Stage::Culling, UVec3::new(self.count.div_ceil(64), 1, 1));
    }

    /// Draws what was last culled.
    pub fn draw(&self, recorder: &mut Recorder<'_>, pass: &mut wgpu::RenderPass<'_>, stage: Stage) {
        let meshes =
            (0..self.is_glass.len()).filter(|&mesh| self.is_glass[mesh] == (stage == Stage::Glass));
        self.instances.draw(recorder, pass, stage, meshes);
    }
}

#[test]
fn records_are_as_large_as_the_shaders_take_them() {
    assert_eq!(crate::render::source::size_of_struct("Shown"), SHOWN_BYTES as usize);
    assert_eq!(crate::render::source::size_of_struct("Piece"), size_of::<super::model::Piece>());
}
