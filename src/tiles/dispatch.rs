//! Packs a batch of jobs into dispatches, and records them.

use std::num::NonZero;

use wgpu::BufferUsages;

use super::kernels::{Loaded, POINTS};
use super::pass::Pass;
use super::records::JobRecord;
use super::table::{UNIFORM_ROWS, is_short, long_table};
use super::{GpuError, bindings};
use crate::program::{Numbers, Row};
use crate::surface::TILE_CELLS;

const WORKGROUP: u32 = 64;
/// With the size that `sheets.wgsl` gives them, these cover a sheet's blocks.
const WORKGROUPS_IN_A_SHEET: u32 = 2;
/// The rows in the greatest alignment that a device may ask of a binding.
const ALIGNMENT: usize = 256 / size_of::<Row>();

/// Jobs of one kernel that fit one binding of the table.
struct Dispatch<'k> {
    loaded: &'k Loaded,
    table: Vec<Row>,
    records: Vec<JobRecord>,
    /// As in [`Numbers`], each with its job.
    sheets: [Vec<[u32; 2]>; 2],
}

#[derive(Default)]
pub(super) struct Dispatches<'k>(Vec<Dispatch<'k>>);

impl<'k> Dispatches<'k> {
    /// Gives the record its first row and its first sheet.
    pub fn add(&mut self, loaded: &'k Loaded, record: JobRecord, numbers: &Numbers) {
        let has_room = |dispatch: &Dispatch<'_>| {
            std::ptr::eq(dispatch.loaded, loaded)
                && dispatch.records.len() < loaded.jobs_per_dispatch
                && dispatch.table.len() + numbers.table.len() <= UNIFORM_ROWS
        };
        let index = self.0.iter().rposition(has_room).unwrap_or_else(|| {
            let table = loaded.kernel.constants.clone();
            self.0.push(Dispatch {
                loaded,
                table,
                records: Vec::new(),
                sheets: Default::default(),
            });
            self.0.len() - 1
        });
        let Dispatch { table, records, sheets, .. } = &mut self.0[index];
        let (job, first_row) = (records.len() as u32, table.len() as u32);
        let first_sheet = job * loaded.kernel.sheet_count() as u32;
        records.push(JobRecord { first_row, first_sheet, ..record });
        table.extend(&numbers.table);
        for (all, own) in sheets.iter_mut().zip(&numbers.sheets) {
            all.extend(own.iter().map(|&sheet| [job, sheet]));
        }
    }

    /// Runs each kernel's passes as far as `last`.
    pub fn record(
        &self,
        (device, queue): (&wgpu::Device, &wgpu::Queue),
        encoder: &mut wgpu::CommandEncoder,
        [stamps, texels]: &[wgpu::TextureView; 2],
        measured: &wgpu::Buffer,
        last: Pass,
    ) -> Result<(), GpuError> {
        let (buffer, starts) = self.upload(device);
        let window = |start: usize| {
            let [offset, size] = [start, UNIFORM_ROWS].map(|rows| (rows * size_of::<Row>()) as u64);
            let size = NonZero::new(size);
            wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer: &buffer, offset, size })
        };
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some("generate tiles"),
            timestamp_writes: None,
        });
        for (dispatch, [table, records, wanted]) in self.0.iter().zip(starts) {
            let Loaded { kernel, group, pipelines, .. } = dispatch.loaded;
            let long = (!is_short(kernel))
                .then(|| long_table(device, queue, &dispatch.table))
                .transpose()?;
            let resources = [
                long.as_ref().map_or(window(table), wgpu::BindingResource::TextureView),
                window(records),
                wgpu::BindingResource::TextureView(stamps),
                measured.as_entire_binding(),
                wgpu::BindingResource::TextureView(texels),
                window(wanted),
            ];
            pass.set_bind_group(0, group, &[]);
            let batch = bindings::group(device, "batch", &pipelines.batch_layout, &resources);
            pass.set_bind_group(1, &batch, &[]);
            for (kind, pipeline) in pipelines.passes.iter().filter(|(kind, _)| *kind <= last) {
                let [x, y] = dispatch.workgroups(*kind);
                if x * y > 0 {
                    pass.set_pipeline(pipeline);
                    pass.dispatch_workgroups(x, y, 1);
                }
            }
        }
        Ok(())
    }

    /// One buffer for all, and the rows at which each dispatch's three lists start.
    fn upload(&self, device: &wgpu::Device) -> (wgpu::Buffer, Vec<[usize; 3]>) {
        let mut rows: Vec<Row> = Vec::new();
        let mut append = |list: &[Row]| {
            let start = rows.len().next_multiple_of(ALIGNMENT);
            rows.resize(start, Row::default());
            rows.extend(list);
            start
        };
        let starts = (self.0.iter())
            .map(|Dispatch { loaded, table, records, sheets: [coarse, fine] }| {
                let table: &[Row] = if is_short(&loaded.kernel) { table } else { &[] };
                let item = |&[job, sheet]: &[u32; 2]| [job, sheet, fine.len() as u32, 0];
                let wanted: Vec<Row> = fine.iter().chain(coarse).map(item).collect();
                [table, bytemuck::cast_slice(records), &wanted].map(&mut append)
            })
            .collect();
        // A uniform binding is as long as its array, so it runs on past its list.
        rows.resize(rows.len() + UNIFORM_ROWS, Row::default());
        (bindings::filled(device, "tile jobs", &rows, BufferUsages::UNIFORM), starts)
    }
}

impl Dispatch<'_> {
    fn workgroups(&self, pass: Pass) -> [u32; 2] {
        let each_job = |points: u32| [points.div_ceil(WORKGROUP), self.records.len() as u32];
        let [coarse, fine] = self.sheets.each_ref().map(|sheets| sheets.len() as u32);
        match pass {
            Pass::FineSheets => [WORKGROUPS_IN_A_SHEET, fine],
            Pass::CoarseSheets => [WORKGROUPS_IN_A_SHEET, coarse],
            Pass::ProbeSheets => [1, fine + coarse],
            Pass::Edit if self.records.iter().all(|record| record.is_edited == 0) => [0, 0],
            Pass::Shape | Pass::Edit => each_job(POINTS as u32),
            Pass::Finish => each_job((TILE_CELLS + 1).pow(2)),
            Pass::Measure => each_job(WORKGROUP),
        }
    }
}
