//! Keeps the tiles that all views need, within one pool and one budget a frame.

use std::sync::{Arc, Weak};
use std::time::Instant;

use super::Stats;
use super::sights::Sight;
use crate::lod::{Eye, Forest, Job, TreeKey};
use crate::tiles::{Atlas, Generator, GpuError};

pub(super) struct Tiling {
    tiles_per_frame: u32,
    pub forest: Forest,
    pub generator: Generator,
    /// Of the last frame.
    pub jobs: Vec<Job>,
    watchers: Vec<Watcher>,
}

/// What is remembered of a view.
struct Watcher {
    token: Weak<()>,
    /// One for each body that it draws.
    eyes: Vec<Eye>,
    /// The trees that it has asked for, which are the eyes' once their shaders have compiled.
    wanted: Vec<TreeKey>,
    /// Whether it has been prepared since the trees last moved on. A view that comes round again
    /// marks the start of a frame.
    has_had_frame: bool,
}

pub(super) fn want_the_same<'e>(
    before: &[Eye],
    now: impl ExactSizeIterator<Item = &'e Eye>,
) -> bool {
    before.len() == now.len()
        && before.iter().zip(now).all(|(before, now)| before.wants_the_same_as(now))
}

impl Tiling {
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        atlas: &Atlas,
        tiles_per_frame: u32,
    ) -> Self {
        Self {
            tiles_per_frame: tiles_per_frame.max(1),
            forest: Forest::new(atlas.capacity()),
            generator: Generator::new(device, queue, atlas),
            jobs: Vec::new(),
            watchers: Vec::new(),
        }
    }

    /// Notes a view's needs and, once a frame, moves the trees on for all views. While a body's
    /// shader compiles, its eye is turned back to the tree that the view last showed of it.
    pub fn advance(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        token: &Arc<()>,
        sights: &mut [Sight],
    ) -> Result<Stats, GpuError> {
        let (token, mut stats) = (Arc::downgrade(token), Stats::default());
        let before = self.watchers.iter().find(|watcher| watcher.token.ptr_eq(&token));
        let wanted = sights.iter().map(|sight| sight.eye.tree).collect();
        for Sight { eye, .. } in sights.iter_mut() {
            if !self.generator.request(eye.tree, &eye.surface)? {
                stats.compiling = true;
                let mut earlier = before.iter().flat_map(|watcher| &watcher.eyes);
                if let Some(earlier) = earlier.find(|earlier| {
                    earlier.surface.is_version_of(&eye.surface)
                        && self.forest.can_draw(earlier.tree)
                }) {
                    (eye.tree, eye.surface) = (earlier.tree, earlier.surface.clone());
                }
            }
        }
        let eyes = || sights.iter().map(|sight| &sight.eye);
        let starts_frame = before.is_none_or(|watcher| watcher.has_had_frame);
        let is_judged =
            starts_frame || before.is_some_and(|watcher| want_the_same(&watcher.eyes, eyes()));
        self.watchers
            .retain(|watcher| watcher.token.strong_count() > 0 && !watcher.token.ptr_eq(&token));
        self.watchers.push(Watcher {
            token,
            eyes: eyes().cloned().collect(),
            wanted,
            has_had_frame: true,
        });

        if starts_frame {
            self.watchers.iter_mut().rev().skip(1).for_each(|other| other.has_had_frame = false);
            let all = self.watchers.iter().flat_map(|watcher| &watcher.eyes);
            let is_awaited =
                |tree| self.watchers.iter().any(|watcher| watcher.wanted.contains(&tree));
            self.generator
                .retain(|tree| is_awaited(tree) || all.clone().any(|eye| eye.tree == tree));
            self.generator.collect(|ticket, measurement| self.forest.report(ticket, measurement));
            let ready: Vec<&Eye> = all
                .filter(|eye| self.generator.request(eye.tree, &eye.surface) == Ok(true))
                .collect();
            let started = Instant::now();
            self.jobs = self.forest.update(&ready, self.tiles_per_frame);
            (stats.selection_time, stats.generated) = (started.elapsed(), self.jobs.len());
            self.generator.record(encoder, &self.jobs, |tree| self.forest.surface(tree))?;
        }
        let is_whole = !stats.compiling && eyes().all(|eye| self.forest.can_draw(eye.tree));
        Ok(Stats {
            settled: is_judged && is_whole && self.forest.is_settled(),
            resident: self.forest.tile_count(),
            ..stats
        })
    }
}
