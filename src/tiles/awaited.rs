//! Work in an encoder that the host may yet submit, or drop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Unlike a channel's end it is `Sync`, as egui and Bevy need a renderer to be.
pub(crate) struct Awaited(Arc<AtomicBool>);

impl Awaited {
    /// With what wgpu is to call, with whether the work succeeded.
    pub fn new() -> (Self, impl FnOnce(bool) + Send + 'static) {
        let has_succeeded = Arc::new(AtomicBool::new(false));
        (Self(has_succeeded.clone()), move |outcome| {
            has_succeeded.store(outcome, Ordering::Release)
        })
    }

    /// Nothing yet, or whether it succeeded. Work that was dropped did not.
    pub fn outcome(&mut self) -> Option<bool> {
        Arc::get_mut(&mut self.0).map(|has_succeeded| *has_succeeded.get_mut())
    }
}
