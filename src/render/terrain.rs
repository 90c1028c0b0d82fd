//! Draws tiles, with one instanced draw for each size of mesh.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use wgpu::{BufferUsages, ShaderStages};

use super::pipeline::Recipe;
use super::screen::{DEPTH_FORMAT, LIGHT_FORMAT};
use super::{frame, meshes};
use crate::lod::{Eye, MESHES, Piece};
use crate::surface::TILE_CELLS;
use crate::tiles::{Atlas, GpuError, Patch, bindings, shader};

const SOURCE: &str = include_str!("../../shaders/terrain.wgsl");

/// A `Tile` of `terrain.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Instance {
    square: Patch,
    anchor: [f32; 4],
    cells: [[u32; 2]; 2],
    parent: [f32; 4],
    meshes: [f32; 4],
    facts: [f32; 2],
}

const ATTRIBUTES: [wgpu::VertexAttribute; 8] = wgpu::vertex_attr_array![
    0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Uint32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x2,
];

impl Instance {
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
            facts: [tile.level.into(), (piece.error / eye.error) as f32],
        }
    }
}

pub(super) struct TerrainPass {
    atlas: Atlas,
    /// Lit, and for debug views.
    pipelines: [wgpu::RenderPipeline; 2],
    group: wgpu::BindGroup,
    indices: wgpu::Buffer,
    meshes: [Range<u32>; MESHES],
}

/// What a pass drew.
#[derive(Clone, Copy, Default)]
pub(super) struct Drawn {
    pub triangles: u64,
    pub draw_calls: u32,
}

impl TerrainPass {
    pub fn new(
        device: &wgpu::Device,
        frame_layout: &wgpu::BindGroupLayout,
        atlas: &Atlas,
    ) -> Result<Self, GpuError> {
        let filtered = bindings::texture_type(wgpu::TextureSampleType::Float { filterable: true });
        let types = [
            bindings::UNFILTERED,
            filtered,
            filtered,
            wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        ];
        let layout = bindings::layout(device, "atlas", ShaderStages::VERTEX_FRAGMENT, &types);
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("atlas"),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let resources = [
            &atlas.layers().map(wgpu::BindingResource::TextureView)[..],
            &[wgpu::BindingResource::Sampler(&sampler)],
        ]
        .concat();
        let module =
            shader::module(device, "terrain", &[frame::SOURCE, shader::PATCH, SOURCE].join("\n"))?;
        let pipelines = ["shade", "shade_debug"].map(|fragment| {
            let instances = wgpu::VertexBufferLayout {
                array_stride: size_of::<Instance>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &ATTRIBUTES,
            };
            let recipe = Recipe {
                module: &module,
                groups: [frame_layout, &layout],
                entry_points: ["place_vertex", fragment],
                instances: Some(instances),
                constants: &[],
                colours: &[LIGHT_FORMAT],
                depth: Some((DEPTH_FORMAT, wgpu::CompareFunction::Greater)),
                samples: 1,
            };
            recipe.build(device)
        });
        let (indices, meshes) = meshes::indices();
        Ok(Self {
            atlas: atlas.clone(),
            pipelines,
            group: bindings::group(device, "atlas", &layout, &resources),
            indices: bindings::filled(device, "tile meshes", &indices, BufferUsages::INDEX),
            meshes,
        })
    }

    /// The pass must have the frame's group set.
    pub fn draw(
        &self,
        device: &wgpu::Device,
        pass: &mut wgpu::RenderPass<'_>,
        mut pieces: Vec<Piece>,
        eye: &Eye,
        is_debug: bool,
    ) -> Drawn {
        // Near before far, so that hidden ground fails the depth test before it is shaded.
        pieces.sort_unstable_by(|a, b| {
            b.drawn_mesh().cmp(&a.drawn_mesh()).then(b.scale.total_cmp(&a.scale))
        });
        let instances: Vec<Instance> =
            pieces.iter().map(|piece| Instance::new(piece, eye, &self.atlas)).collect();
        pass.set_pipeline(&self.pipelines[usize::from(is_debug)]);
        pass.set_bind_group(1, &self.group, &[]);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.set_vertex_buffer(
            0,
            bindings::filled(device, "tiles", &instances, BufferUsages::VERTEX).slice(..),
        );
        let (mut drawn, mut first) = (Drawn::default(), 0);
        for alike in pieces.chunk_by(|a, b| a.drawn_mesh() == b.drawn_mesh()) {
            let (indices, count) = (self.meshes[alike[0].drawn_mesh()].clone(), alike.len() as u32);
            drawn.triangles += (indices.len() / 3 * alike.len()) as u64;
            drawn.draw_calls += 1;
            pass.draw_indexed(indices, 0, first..first + count);
            first += count;
        }
        drawn
    }
}
