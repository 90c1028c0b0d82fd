//! Times the passes of a frame on the GPU, where the device has timestamps.

use std::time::Duration;

use wgpu::BufferUsages;

use crate::tiles::{Awaited, bindings};

const MOST_LAPS: u32 = 128;

#[derive(Default)]
pub(super) struct Timer {
    /// Of the frame that is being recorded.
    running: Option<(wgpu::QuerySet, Vec<&'static str>)>,
    awaited: Option<(wgpu::Buffer, Vec<&'static str>, Awaited)>,
    /// Of the last frame whose times have come back.
    pub times: Vec<(&'static str, Duration)>,
}

impl Timer {
    /// Times this frame, unless an earlier one has yet to report.
    pub fn start(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
    ) {
        self.collect(queue);
        let is_free =
            self.awaited.is_none() && device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        let descriptor = wgpu::QuerySetDescriptor {
            label: Some("pass times"),
            ty: wgpu::QueryType::Timestamp,
            count: MOST_LAPS,
        };
        self.running = is_free.then(|| (device.create_query_set(&descriptor), Vec::new()));
        self.lap(encoder, "");
    }

    pub fn lap(&mut self, encoder: &mut wgpu::CommandEncoder, name: &'static str) {
        if let Some((query_set, names)) =
            self.running.as_mut().filter(|(_, names)| names.len() < MOST_LAPS as usize)
        {
            let writes = wgpu::ComputePassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: None,
                end_of_pass_write_index: Some(names.len() as u32),
            };
            encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
                label: Some(name),
                timestamp_writes: Some(writes),
            });
            names.push(name);
        }
    }

    pub fn finish(&mut self, device: &wgpu::Device, encoder: &mut wgpu::CommandEncoder) {
        let Some((query_set, names)) = self.running.take() else { return };
        let [resolved, readable] = [
            BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC,
            BufferUsages::MAP_READ | BufferUsages::COPY_DST,
        ]
        .map(|usage| bindings::buffer(device, "pass times", 8 * names.len(), usage));
        encoder.resolve_query_set(&query_set, 0..names.len() as u32, &resolved, 0);
        encoder.copy_buffer_to_buffer(&resolved, 0, &readable, 0, None);
        let (done, report) = Awaited::new();
        encoder.map_buffer_on_submit(&readable, wgpu::MapMode::Read, .., move |result| {
            report(result.is_ok())
        });
        self.awaited = Some((readable, names, done));
    }

    fn collect(&mut self, queue: &wgpu::Queue) {
        let Some((buffer, names, _)) = self.awaited.take_if(|(.., done)| done.outcome().is_some())
        else {
            return;
        };
        let Ok(bytes) = buffer.get_mapped_range(..) else { return };
        self.times.clear();
        for (pair, &name) in bytemuck::cast_slice::<u8, u64>(&bytes).windows(2).zip(&names[1..]) {
            let time = Duration::from_nanos(
                (pair[1].saturating_sub(pair[0]) as f64 * f64::from(queue.get_timestamp_period()))
                    as u64,
            );
            match self.times.iter_mut().find(|(other, _)| *other == name) {
                Some((_, sum)) => *sum += time,
                None => self.times.push((name, time)),
            }
        }
    }
}
