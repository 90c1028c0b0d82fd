//! Records a frame's tiles as one batch, and brings their measurements back.

use bytemuck::Zeroable;
use wgpu::BufferUsages;

use super::kernels::{Kernels, Loaded, MOST_JOBS, POINTS};
use super::records::{Extras, JobRecord, append_stamps};
use super::shader::UNIFORM_ROWS;
use super::{Atlas, Awaited, GpuError, bindings};
use crate::lod::{
    Job, MESHES, Measurement, Ticket, TreeKey, least_stamp_radius, sampled_cap, spacing,
};
use crate::program::Row;
use crate::surface::{Surface, TILE_CELLS};

const WORKGROUP: u32 = 64;
/// The extent of the heights, then each mesh's miss.
type Measured = [f32; 2 + MESHES];

pub(crate) struct Generator {
    device: wgpu::Device,
    queue: wgpu::Queue,
    atlas: Atlas,
    kernels: Kernels,
    under_way: Vec<Batch>,
    /// How many of the kernel's stages it runs.
    stages: usize,
}

/// Jobs that have been recorded.
struct Batch {
    /// With all that is known of each before it runs.
    jobs: Vec<(Ticket, Measurement)>,
    results: wgpu::Buffer,
    done: Awaited,
}

/// The jobs of one kernel that fit one binding of the table.
struct Dispatch<'k> {
    loaded: &'k Loaded,
    table: Vec<Row>,
    records: Vec<JobRecord>,
}

impl Generator {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, atlas: &Atlas) -> Self {
        Self {
            device: device.clone(),
            queue: queue.clone(),
            atlas: atlas.clone(),
            kernels: Kernels::new(device, queue, atlas),
            under_way: Vec::new(),
            stages: 3,
        }
    }

    pub fn of_heights_only(self) -> Self {
        Self { stages: 1, ..self }
    }

    /// Starts to compile what a tree needs, if need be. Returns whether it is ready.
    pub fn request(&mut self, tree: TreeKey, surface: &Surface) -> Result<bool, GpuError> {
        self.kernels.request(tree, surface)
    }

    /// Frees what the trees that are not `wanted` hold.
    pub fn retain(&mut self, wanted: impl Fn(TreeKey) -> bool) {
        self.kernels.retain(wanted);
    }

    pub fn bytes(&self) -> u64 {
        self.atlas.bytes() + self.kernels.bytes()
    }

    /// Each job's tree must be ready.
    pub fn record<'s>(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        jobs: &[Job],
        surface_of: impl Fn(TreeKey) -> &'s Surface,
    ) -> Result<(), GpuError> {
        if jobs.is_empty() {
            return Ok(());
        }
        let (mut dispatches, mut extras, mut known) =
            (Vec::<Dispatch<'_>>::new(), Extras::default(), Vec::new());
        for job in jobs {
            let loaded = self.kernels.get(job.tree).expect("only trees that are ready have jobs");
            let has_room = |dispatch: &Dispatch<'_>| {
                std::ptr::eq(dispatch.loaded, loaded)
                    && dispatch.records.len() < loaded.jobs_per_dispatch
            };
            let index = dispatches.iter().position(has_room).unwrap_or_else(|| {
                dispatches.push(Dispatch {
                    loaded,
                    table: loaded.kernel.constants.clone(),
                    records: Vec::new(),
                });
                dispatches.len() - 1
            });
            let cell = self.atlas.cell(job.ticket.slot);
            known.push((
                job.ticket,
                dispatches[index].add(job, surface_of(job.tree), cell, known.len(), &mut extras),
            ));
        }

        let size = jobs.len() * size_of::<Measured>();
        let measured = bindings::buffer(
            &self.device,
            "measurements",
            size,
            BufferUsages::STORAGE | BufferUsages::COPY_SRC,
        );
        let results = bindings::buffer(
            &self.device,
            "measurements to read",
            size,
            BufferUsages::MAP_READ | BufferUsages::COPY_DST,
        );
        let (done, report) = Awaited::new();
        // If this fails the batch is still noted, as one that never ran.
        let recorded = extras.upload(&self.device, &self.queue).map(|extras| {
            self.dispatch(encoder, dispatches, &extras, &measured);
            encoder.copy_buffer_to_buffer(&measured, 0, &results, 0, None);
            encoder.map_buffer_on_submit(&results, wgpu::MapMode::Read, .., move |result| {
                report(result.is_ok())
            });
        });
        self.under_way.push(Batch { jobs: known, results, done });
        recorded
    }

    fn dispatch(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        dispatches: Vec<Dispatch<'_>>,
        [stamps, texels]: &[wgpu::TextureView; 2],
        measured: &wgpu::Buffer,
    ) {
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some("generate tiles"),
            timestamp_writes: None,
        });
        for Dispatch { loaded, mut table, mut records } in dispatches {
            table.resize(table.len().max(UNIFORM_ROWS), Row::zeroed());
            let count = records.len() as u32;
            records.resize(MOST_JOBS, JobRecord::zeroed());
            let table = bindings::filled(
                &self.device,
                "tile tables",
                &table,
                BufferUsages::UNIFORM | BufferUsages::STORAGE,
            );
            let records =
                bindings::filled(&self.device, "tile jobs", &records, BufferUsages::UNIFORM);
            let resources = [
                table.as_entire_binding(),
                records.as_entire_binding(),
                wgpu::BindingResource::TextureView(stamps),
                measured.as_entire_binding(),
                wgpu::BindingResource::TextureView(texels),
            ];
            pass.set_bind_group(0, &loaded.group, &[]);
            pass.set_bind_group(
                1,
                &bindings::group(&self.device, "batch", &loaded.pipelines.batch_layout, &resources),
                &[],
            );
            for (stage, invocations) in loaded.pipelines.stages[..self.stages].iter().zip([
                POINTS as u32,
                (TILE_CELLS + 1).pow(2),
                WORKGROUP,
            ]) {
                pass.set_pipeline(stage);
                pass.dispatch_workgroups(invocations.div_ceil(WORKGROUP), count, 1);
            }
        }
    }

    /// Reports each job whose outcome has become known. One that never ran has no measurement.
    pub fn collect(&mut self, mut report: impl FnMut(Ticket, Option<&Measurement>)) {
        self.under_way.retain_mut(|batch| {
            let bytes = match batch.done.outcome() {
                None => return true,
                Some(true) => batch.results.get_mapped_range(..).ok(),
                Some(false) => None,
            };
            let measured: &[Measured] = bytes.as_deref().map_or(&[], bytemuck::cast_slice);
            for (index, &(ticket, known)) in batch.jobs.iter().enumerate() {
                let measurement = measured.get(index).map(|numbers| {
                    let [below, above, misses @ ..] =
                        numbers.map(|number| if number.is_finite() { number.into() } else { 0.0 });
                    Measurement {
                        heights: [known.heights[0] - below, known.heights[1] + above],
                        misses,
                        ..known
                    }
                });
                report(ticket, measurement.as_ref());
            }
            false
        });
    }
}

impl Dispatch<'_> {
    /// Returns the part of the job's measurement that needs no GPU.
    fn add(
        &mut self,
        job: &Job,
        surface: &Surface,
        cell: [u32; 2],
        index: usize,
        extras: &mut Extras,
    ) -> Measurement {
        let (kernel, cap) = (&self.loaded.kernel, sampled_cap(job.tile.cap()));
        let first_row = self.table.len();
        self.table.resize(first_row + kernel.rows, Row::zeroed());
        let (natural, texels) = kernel.fill(cap, spacing(job.tile), &mut self.table[first_row..]);
        let (stamped, left_out) =
            surface.with_stamps(cap, least_stamp_radius(job.tile), |near, left_out| {
                (append_stamps(&mut extras.stamps, near, cap.centre, natural), left_out)
            });
        let base = job.base.unwrap_or(stamped.base);
        self.records.push(JobRecord {
            square: job.tile.into(),
            cell,
            first_row: first_row as u32,
            index: index as u32,
            shaping_stamps: stamped.shaping,
            painting_stamps: stamped.painting,
            radius: surface.radius() as f32,
            base: stamped.base as f32,
            step: job.step,
            lift: (stamped.base - base) as f32,
            sea_level: surface.definition().sea.map_or(-1e10, |sea| sea.level) as f32,
            first_texel: extras.add_texels(&texels),
            padding: [0.0; 2],
        });
        Measurement { base, heights: [stamped.base; 2], left_out, ..Measurement::default() }
    }
}
