//! What belongs to one picture.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::develop::History;
use super::houses::Houses;
use super::picture::Kept;
use super::pipelines::Pipeline;
use super::resources::Resources;
use super::sights::Sight;
use super::stages::Features;
use super::targets::Targets;
use super::tiling::want_the_same;
use super::timer::Timer;
use super::{Caster, DebugView, Effects, Stats, Target, ViewOptions};
use crate::lod::Eye;
use crate::tiles::{Awaited, GpuError, bindings};

/// One picture of a world: its options and its own targets. Make it with
/// [`Renderer::view`](crate::Renderer::view).
///
/// The renderer keeps the tiles that a view last needed until the view is dropped.
pub struct View {
    /// How it draws.
    pub options: ViewOptions,
    /// The host's objects that cast shadows, at medium and high quality.
    pub casters: Vec<Caster>,
    pub(super) target: Target,
    pub(super) presenter: Pipeline,
    /// What the presenter reads, and all that the picture was drawn with. Nothing until a picture has been drawn.
    pub(super) presented: Option<(wgpu::BindGroup, Resources)>,
    pub(super) targets: Option<Targets>,
    pub(super) kept: Kept,
    /// They move on in [`Renderer::preload`](crate::Renderer::preload) too, which only borrows the view.
    pub(super) houses: Mutex<Houses>,
    pub(super) history: History,
    pub(super) timer: Timer,
    /// Of the last frame.
    pub(super) drawn: Stats,
    last: Option<Shown>,
    /// For each frame that the GPU has not finished.
    under_way: Vec<Awaited>,
    /// Tells the renderer which view this is, and that it still exists.
    pub(super) token: Arc<()>,
}

/// What a frame showed.
struct Shown {
    eyes: Vec<Eye>,
    settings: (Features, Effects, Option<DebugView>, [bool; 2]),
    casters: Vec<Caster>,
    time: f64,
    was_settled: bool,
}

impl View {
    pub(super) fn new(target: Target, presenter: Pipeline) -> Self {
        let (options, presented, targets, kept, history, timer, drawn, last, under_way, token) =
            Default::default();
        Self {
            options,
            casters: Vec::new(),
            target,
            presenter,
            presented,
            targets,
            kept,
            houses: Mutex::default(),
            history,
            timer,
            drawn,
            last,
            under_way,
            token,
        }
    }

    /// The metres from the eye to the surface seen through each pixel, as of the last `prepare`, or
    /// 0 where there is none. It is `R32Float`, of the view's [resolution](ViewOptions::resolution),
    /// and can be sampled or copied. Anti-aliasing moves the rays within their pixels until the
    /// picture has [settled](Stats::settled).
    pub fn distances(&self) -> Option<&wgpu::Texture> {
        self.targets.as_ref().map(|targets| targets.lit[1].texture())
    }

    /// What each pass of a recent frame took on the GPU. It is empty unless the options ask for it,
    /// and the device has
    /// [`wgpu::Features::TIMESTAMP_QUERY`].
    pub fn pass_times(&self) -> &[(&'static str, Duration)] {
        &self.timer.times
    }

    /// Makes the large textures and buffers that a frame needs. One that failed later would spoil the
    /// host's whole encoder.
    pub(super) fn allocate(
        &mut self,
        device: &wgpu::Device,
        nearest: &Sight,
    ) -> Result<(), GpuError> {
        let size = nearest.eye.camera.size;
        if self.targets.take_if(|targets| targets.size != size).is_some() {
            self.history.forget();
        }
        let allocated = bindings::checked(device, GpuError::Unsupported, || {
            self.targets.get_or_insert_with(|| Targets::new(device, size));
            self.kept.allocate(device, nearest.features, self.options.quality);
        });
        allocated.inspect_err(|_| self.release())
    }

    /// Frees all that it has drawn.
    pub(super) fn release(&mut self) {
        self.houses = Mutex::default();
        (self.presented, self.targets, self.kept, self.history, self.last) = Default::default();
    }

    /// Whether anything but the time has changed since the last frame, and whether nothing has.
    pub(super) fn compare(
        &mut self,
        sights: &[Sight],
        time: f64,
        is_settled: bool,
    ) -> (bool, bool) {
        let mut was_dropped = false;
        self.under_way.retain_mut(|done| {
            let outcome = done.outcome();
            was_dropped |= outcome == Some(false);
            outcome.is_none()
        });
        if was_dropped {
            (self.kept, self.history, self.last) = Default::default();
        }
        let (eyes, settings) = (
            sights.iter().map(|sight| &sight.eye),
            (
                sights[0].features,
                self.options.effects,
                self.options.debug,
                [self.options.see_through, self.options.clear_sea],
            ),
        );
        let same = self.last.as_ref().filter(|last| {
            is_settled
                && last.was_settled
                && last.settings == settings
                && last.casters == self.casters
                && want_the_same(&last.eyes, eyes.clone())
        });
        let outcome = (same.is_none(), same.is_some_and(|last| last.time == time));
        self.last = Some(Shown {
            eyes: eyes.cloned().collect(),
            settings,
            casters: self.casters.clone(),
            time,
            was_settled: is_settled,
        });
        outcome
    }

    /// Notes that what is kept now depends on this encoder being submitted.
    pub(super) fn watch(&mut self, encoder: &wgpu::CommandEncoder) {
        let (done, report) = Awaited::new();
        encoder.on_submitted_work_done(move || report(true));
        self.under_way.push(done);
    }
}
