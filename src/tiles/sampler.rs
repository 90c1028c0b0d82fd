//! Runs a body's kernel at scattered places.

use glam::DVec3;
use rayon::prelude::*;
use wgpu::{BufferUsages, ShaderStages};

use super::bindings::{self, READ_ONLY, READ_WRITE, WORDS};
use super::lookups::Lookups;
use super::records::{Extras, PointRecord, append_stamps};
use super::shader;
use super::table::long_table;
use super::{GpuError, readback};
use crate::program::{Kernel, Row};
use crate::sphere::{LatLon, TileId};
use crate::surface::{Sample, Stencil, Surface, TILE_CELLS};
use crate::world::Body;

/// The tables of one round of points take about this much.
const ROUND_BYTES: usize = 32 << 20;

/// As [`Body::samples`], but computed by the renderer's own shader code, with every octave. Each
/// place is an offset within the finest tile that holds it.
///
/// This is for checking what the renderer draws. It submits work and waits for it.
pub fn sample_on_gpu(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    body: &Body,
    places: &[LatLon],
    spacing: f64,
) -> Result<Vec<Sample>, GpuError> {
    let sampler = Sampler::new(device, queue, &body.surface)?;
    let round = (ROUND_BYTES / 4 / size_of::<Row>() / sampler.kernel.rows).max(1);
    let mut samples = Vec::with_capacity(places.len());
    for places in places.chunks(round) {
        let stencils: Vec<Stencil> =
            places.iter().map(|&place| Stencil::new(place, spacing / body.radius())).collect();
        let around = sampler.run(
            &stencils
                .iter()
                .flat_map(|stencil| stencil.around.map(|up| (up, 0.0)))
                .collect::<Vec<_>>(),
        )?;
        let normals: Vec<DVec3> = (stencils.iter().zip(around.chunks(4)))
            .map(|(stencil, around)| {
                stencil.normal(body.radius(), std::array::from_fn(|way| around[way].0))
            })
            .collect();
        let middles: Vec<_> = stencils
            .iter()
            .zip(&normals)
            .map(|(stencil, &normal)| (stencil.up, stencil.slope(normal)))
            .collect();
        let results = sampler.run(&middles)?.into_iter().zip(normals);
        samples.extend(
            results.map(|((height, outputs), normal)| Sample {
                height,
                ..Sample::new(normal, &outputs)
            }),
        );
    }
    Ok(samples)
}

struct Sampler<'a> {
    device: &'a wgpu::Device,
    queue: &'a wgpu::Queue,
    surface: &'a Surface,
    kernel: Kernel,
    pipeline: wgpu::ComputePipeline,
    kernel_group: wgpu::BindGroup,
    round_layout: wgpu::BindGroupLayout,
}

impl<'a> Sampler<'a> {
    fn new(
        device: &'a wgpu::Device,
        queue: &'a wgpu::Queue,
        surface: &'a Surface,
    ) -> Result<Self, GpuError> {
        let kernel = Kernel::new(surface.everything().clone());
        let kernel_layout =
            bindings::layout(device, "kernel", ShaderStages::COMPUTE, &Lookups::TYPES);
        let round_layout = bindings::layout(
            device,
            "points",
            ShaderStages::COMPUTE,
            &[WORDS, READ_ONLY, WORDS, READ_WRITE, WORDS],
        );
        let pipeline = shader::pipelines(
            device,
            &shader::points_source(&kernel),
            [&kernel_layout, &round_layout],
            &["sample_points".to_owned()],
        )?
        .remove(0);
        let kernel_group = bindings::group(
            device,
            "kernel",
            &kernel_layout,
            &Lookups::new(device, queue, &kernel)?.resources(),
        );
        Ok(Self { device, queue, surface, kernel, pipeline, kernel_group, round_layout })
    }

    /// For each direction and slope: the height, and the kernel's outputs.
    fn run(&self, points: &[(DVec3, f64)]) -> Result<Vec<(f64, Vec<f64>)>, GpuError> {
        let level = self.surface.finest_level();
        let prepared: Vec<_> = (points.par_iter())
            .map(|&(up, slope)| {
                let (tile, within) = TileId::holding(up, level);
                (tile, within, slope, self.kernel.numbers(tile.cap(), 0.0))
            })
            .collect();
        let (mut table, mut extras) = (self.kernel.constants.clone(), Extras::default());
        let (records, bases): (Vec<PointRecord>, Vec<f64>) = (prepared.into_iter())
            .map(|(tile, within, slope, numbers)| {
                let cap = tile.cap();
                let stamped = self.surface.with_stamps(cap, 0.0, |near, _| {
                    append_stamps(&mut extras.stamps, near, cap.centre, numbers.anchor)
                });
                let record = PointRecord {
                    square: tile.into(),
                    cells: ((within + 1.0) * f64::from(TILE_CELLS / 2)).as_vec2().to_array(),
                    first_row: table.len() as u32,
                    slope: slope as f32,
                    shaping_stamps: stamped.shaping,
                    painting_stamps: stamped.painting,
                    base: stamped.base as f32,
                    first_texel: extras.add_texels(&numbers.texels),
                    padding: [0.0; 2],
                };
                table.extend(numbers.table);
                (record, stamped.base)
            })
            .unzip();

        let stride = 1 + self.kernel.program.finish.output_count();
        let table = long_table(self.device, self.queue, &table)?;
        let results =
            self.dispatch(&table, &records, &extras.upload(self.device, self.queue)?, stride)?;
        let widen = |numbers: &[f32]| numbers.iter().copied().map(f64::from).collect();
        Ok(results
            .chunks(stride)
            .zip(bases)
            .map(|(result, base)| (base + f64::from(result[0]), widen(&result[1..])))
            .collect())
    }

    fn dispatch(
        &self,
        table: &wgpu::TextureView,
        records: &[PointRecord],
        [stamps, texels]: &[wgpu::TextureView; 2],
        stride: usize,
    ) -> Result<Vec<f32>, GpuError> {
        let points = bindings::filled(self.device, "points", records, BufferUsages::STORAGE);
        let count = records.len();
        let size = count * stride * size_of::<f32>();
        let results = bindings::buffer(
            self.device,
            "results",
            size,
            BufferUsages::STORAGE | BufferUsages::COPY_SRC,
        );
        let resources = [
            wgpu::BindingResource::TextureView(table),
            points.as_entire_binding(),
            wgpu::BindingResource::TextureView(stamps),
            results.as_entire_binding(),
            wgpu::BindingResource::TextureView(texels),
        ];
        let mut encoder = readback::encoder(self.device, "sample");
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some("sample"),
            timestamp_writes: None,
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.kernel_group, &[]);
        pass.set_bind_group(
            1,
            &bindings::group(self.device, "points", &self.round_layout, &resources),
            &[],
        );
        pass.dispatch_workgroups(count.div_ceil(64) as u32, 1, 1);
        drop(pass);
        let bytes = readback::read(self.device, self.queue, encoder, size, |encoder, buffer| {
            encoder.copy_buffer_to_buffer(&results, 0, buffer, 0, None);
        })?;
        Ok(bytemuck::cast_slice(&bytes).to_vec())
    }
}
