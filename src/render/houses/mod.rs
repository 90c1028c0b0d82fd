//! Draws houses.
//!
//! Another thread chooses each house's level of detail, builds it, and joins all that are in range
//! into one batch. Each pass then culls that batch on the GPU, and makes one draw for each mesh.

mod batch;
mod model;
mod survey;

use std::thread::JoinHandle;

use glam::DVec3;

use crate::lod::Eye;
pub(super) use batch::{Batch, Culling, LAYOUTS};
use survey::{Survey, Surveyor};

/// The share of its distance from the nearest house that the eye moves before they are chosen again.
const SLACK: f64 = 0.12;
const LEAST_SLACK: f64 = 4.0;

/// One view's houses.
#[derive(Default)]
pub(super) struct Houses {
    pub batch: Option<Batch>,
    /// It goes to the other thread and comes back.
    surveyor: Option<Surveyor>,
    under_way: Option<(Eye, JoinHandle<(Surveyor, Survey)>)>,
    /// What the batch was chosen for, and the metres from there to the nearest house.
    surveyed: Option<(Eye, f64)>,
    last_eye: DVec3,
}

impl Houses {
    /// Returns whether the batch is the one that this eye should have, and was so in the last frame too.
    pub fn advance(&mut self, device: &wgpu::Device, eye: &Eye) -> bool {
        let has_stopped = std::mem::replace(&mut self.last_eye, eye.camera.eye) == eye.camera.eye;
        let finished = self.under_way.take_if(|(_, thread)| thread.is_finished());
        let is_news = finished.is_some();
        if let Some((eye, thread)) = finished {
            let (surveyor, Survey { batch, nearest }) =
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            (self.surveyor, self.surveyed) = (Some(surveyor), Some((eye, nearest)));
            self.batch = batch.unwrap_or_else(|| self.batch.take());
        }
        if self
            .surveyed
            .take_if(|(before, _)| !before.surface.is_version_of(&eye.surface))
            .is_some()
        {
            (self.batch, self.surveyor) = (None, None);
        }
        let gap = self
            .surveyed
            .as_ref()
            .map_or(f64::INFINITY, |(before, nearest)| gap(before, eye, *nearest));
        // A picture that will stand does not depend on how the eye got there.
        if self.under_way.is_none() && gap > if has_stopped { 0.0 } else { 1.0 } {
            let (mut surveyor, device, wanted) =
                (self.surveyor.take().unwrap_or_default(), device.clone(), eye.clone());
            let survey = move || {
                let survey = surveyor.survey(&device, &wanted);
                (surveyor, survey)
            };
            self.under_way = Some((eye.clone(), std::thread::spawn(survey)));
        }
        gap == 0.0 && !is_news && self.under_way.is_none()
    }

    pub fn is_building(&self) -> bool {
        self.under_way.is_some()
    }
}

/// How far two eyes are from wanting the same houses. At 1 it begins to show.
fn gap(before: &Eye, now: &Eye, nearest: f64) -> f64 {
    let (old, new) = (&before.surface, &now.surface);
    if old.id() != new.id() || old.skin != new.skin || !old.differences(new).is_empty() {
        return f64::INFINITY;
    }
    let (old, new) = (&before.camera, &now.camera);
    old.eye.distance(new.eye) / (SLACK * nearest).max(LEAST_SLACK)
        + 20.0 * old.sun.distance(new.sun)
        + 4.0 * (old.focal_length() / new.focal_length()).ln().abs()
}
