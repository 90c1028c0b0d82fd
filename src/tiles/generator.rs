//! Records a frame's tiles as one batch, and brings their measurements back.

use wgpu::BufferUsages;

use super::dispatch::Dispatches;
use super::kernels::Kernels;
use super::pass::Pass;
use super::records::{Extras, JobRecord, append_stamps};
use super::workers::map_now;
use super::{Atlas, Awaited, GpuError, bindings};
use crate::lod::{
    Job, MESHES, Measurement, Ticket, TreeKey, least_stamp_radius, sampled_cap, spacing,
};
use crate::program::Numbers;
use crate::surface::Surface;

/// The extent of the heights, then each mesh's miss.
type Measured = [f32; 2 + MESHES];

pub(crate) struct Generator {
    device: wgpu::Device,
    queue: wgpu::Queue,
    atlas: Atlas,
    kernels: Kernels,
    under_way: Vec<Batch>,
    last_pass: Pass,
}

/// Jobs that have been recorded.
struct Batch {
    /// With all that is known of each before it runs.
    jobs: Vec<(Ticket, Measurement)>,
    results: wgpu::Buffer,
    done: Awaited,
}

impl Generator {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, atlas: &Atlas) -> Self {
        Self {
            device: device.clone(),
            queue: queue.clone(),
            atlas: atlas.clone(),
            kernels: Kernels::new(device, queue, atlas),
            under_way: Vec::new(),
            last_pass: Pass::Measure,
        }
    }

    pub fn of_heights_only(self) -> Self {
        Self { last_pass: Pass::Edit, ..self }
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
        let loaded =
            |job: &Job| self.kernels.get(job.tree).expect("only trees that are ready have jobs");
        let numbers = map_now(jobs, |job| {
            loaded(job).kernel.numbers(sampled_cap(job.tile.cap()), spacing(job.tile))
        });
        let (mut dispatches, mut extras, mut known) =
            (Dispatches::default(), Extras::default(), Vec::new());
        for (index, (job, numbers)) in jobs.iter().zip(&numbers).enumerate() {
            let (record, measurement) =
                self.describe(job, index, surface_of(job.tree), numbers, &mut extras);
            dispatches.add(loaded(job), record, numbers);
            known.push((job.ticket, measurement));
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
        let recorded = extras.upload(&self.device, &self.queue).and_then(|extras| {
            dispatches.record(
                (&self.device, &self.queue),
                encoder,
                &extras,
                &measured,
                self.last_pass,
            )?;
            encoder.copy_buffer_to_buffer(&measured, 0, &results, 0, None);
            encoder.map_buffer_on_submit(&results, wgpu::MapMode::Read, .., move |result| {
                report(result.is_ok())
            });
            Ok(())
        });
        self.under_way.push(Batch { jobs: known, results, done });
        recorded
    }

    /// With the part of the job's measurement that needs no GPU.
    fn describe(
        &self,
        job: &Job,
        index: usize,
        surface: &Surface,
        numbers: &Numbers,
        extras: &mut Extras,
    ) -> (JobRecord, Measurement) {
        let cap = sampled_cap(job.tile.cap());
        let (stamped, left_out) =
            surface.with_stamps(cap, least_stamp_radius(job.tile), |near, left_out| {
                (append_stamps(&mut extras.stamps, near, cap.centre, numbers.anchor), left_out)
            });
        let base = job.base.unwrap_or(stamped.base);
        let is_edited =
            stamped.shaping[0] < stamped.shaping[1] || job.step < 1.0 || stamped.base != base;
        let record = JobRecord {
            square: job.tile.into(),
            cell: self.atlas.cell(job.ticket.slot),
            index: index as u32,
            shaping_stamps: stamped.shaping,
            painting_stamps: stamped.painting,
            radius: surface.radius() as f32,
            base: stamped.base as f32,
            step: job.step,
            lift: (stamped.base - base) as f32,
            sea_level: surface.definition().sea.map_or(-1e10, |sea| sea.level) as f32,
            first_texel: extras.add_texels(&numbers.texels),
            is_edited: is_edited.into(),
            ..bytemuck::Zeroable::zeroed()
        };
        let heights = [stamped.base; 2];
        (record, Measurement { base, heights, left_out, ..Measurement::default() })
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
