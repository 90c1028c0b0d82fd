//! Runs work off the frame's thread.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock, OnceLock};
use std::thread::JoinHandle;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::GpuError;

/// Empty until its work is done.
pub(crate) type Later<T> = Arc<OnceLock<Result<T, GpuError>>>;

/// Dropping it waits for them, since a driver may crash if the program ends while it compiles.
#[derive(Default)]
pub(crate) struct Workers(Vec<JoinHandle<()>>);

impl Workers {
    pub fn start<T: Send + Sync + 'static>(
        &mut self,
        work: impl FnOnce() -> Result<T, GpuError> + Send + 'static,
    ) -> Later<T> {
        let later = Later::default();
        let result = later.clone();
        self.0.retain(|thread| !thread.is_finished());
        self.0.push(std::thread::spawn(move || {
            let panicked = |_| Err(GpuError::Shader("compiling it panicked".into()));
            _ = result.set(catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(panicked));
        }));
        later
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.0.drain(..).for_each(|thread| _ = thread.join());
    }
}

/// Maps a frame's work on all cores. Rayon's own pool could be taken up by a long task of the host's.
pub(super) fn map_now<T: Sync, U: Send>(items: &[T], map: impl Fn(&T) -> U + Sync) -> Vec<U> {
    /// Fewer tiles are prepared sooner than another thread wakes.
    const FEWEST: usize = 32;
    static POOL: LazyLock<Option<ThreadPool>> =
        LazyLock::new(|| ThreadPoolBuilder::new().build().ok());
    match (items.len() >= FEWEST).then(|| POOL.as_ref()).flatten() {
        Some(pool) => pool.install(|| items.par_iter().map(&map).collect()),
        None => items.iter().map(map).collect(),
    }
}
