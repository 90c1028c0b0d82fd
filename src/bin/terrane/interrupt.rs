//! Ctrl-C, and other requests to stop.

use std::sync::Mutex;

type Stop = Box<dyn FnOnce() + Send>;

static GENTLY: Mutex<Option<Stop>> = Mutex::new(None);

/// Has the first request call `stop`. Any other ends the program.
pub fn stop_gently(stop: impl FnOnce() + Send + 'static) {
    _ = GENTLY.lock().map(|mut gently| gently.replace(Box::new(stop)));
}

/// Files are replaced in one step, so a command can be ended at any point.
pub fn listen() {
    #[cfg(unix)]
    if let Ok(mut signals) = signal_hook::iterator::Signals::new([
        signal_hook::consts::SIGINT,
        signal_hook::consts::SIGTERM,
    ]) {
        std::thread::spawn(move || {
            for signal in signals.forever() {
                if let Some(stop) = GENTLY.lock().ok().and_then(|mut gently| gently.take()) {
                    stop();
                } else {
                    crate::output::say("interrupted; no file has been left half written");
                    _ = signal_hook::low_level::emulate_default_handler(signal);
                }
            }
        });
    }
}
