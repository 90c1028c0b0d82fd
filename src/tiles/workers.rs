//! Runs compilers off the frame's thread.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};
use std::thread::JoinHandle;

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
