//! Chooses the internal resolution that holds the frame rate.

use terrane::wgpu;

const STEPS: [f64; 6] = [1.0, 0.85, 0.7, 0.6, 0.5, 0.4];
/// Frames over which a step is judged.
const SPELL: u32 = 8;

pub struct Governor {
    /// The seconds that a frame may take.
    allowed: f64,
    step: usize,
    times: Vec<f64>,
    /// Spells that have kept the rate since the last change, and how many earn a try at a finer step.
    calm: u32,
    patience: u32,
}

impl Governor {
    /// `refresh` is the display's rate in hertz, which no frame can beat.
    pub fn new(adapter: &wgpu::AdapterInfo, refresh: Option<f64>) -> Self {
        let is_software = adapter.device_type == wgpu::DeviceType::Cpu;
        let rate = refresh.unwrap_or(60.0).min(60.0) / 1.2;
        let allowed = 1.0 / if is_software { rate.min(13.0) } else { rate };
        Self {
            allowed,
            step: if is_software { 3 } else { 0 },
            times: Vec::new(),
            calm: 0,
            patience: 4,
        }
    }

    pub fn resolution(&self) -> f64 {
        STEPS[self.step]
    }

    /// Under vsync a frame never shows time to spare. So finer steps are tried, ever more rarely.
    pub fn note(&mut self, seconds: f64) {
        self.times.push(seconds);
        if self.times.len() < SPELL as usize {
            return;
        }
        self.times.sort_by(f64::total_cmp);
        let usual = std::mem::take(&mut self.times)[SPELL as usize / 2];
        self.calm = if usual > self.allowed { 0 } else { self.calm + 1 };
        if usual > self.allowed && self.step + 1 < STEPS.len() {
            (self.step, self.patience) = (self.step + 1, (2 * self.patience).min(256));
        } else if self.step > 0 && (self.calm >= self.patience || usual < 0.5 * self.allowed) {
            (self.step, self.calm) = (self.step - 1, 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_finest_step_that_keeps_the_rate_and_goes_back_when_there_is_room() {
        let mut governor =
            Governor { allowed: 0.02, step: 0, times: Vec::new(), calm: 0, patience: 4 };
        for (cost, expected) in [(0.05, 0.6), (0.01, 1.0)] {
            let mut run = || {
                governor.note((cost * governor.resolution().powi(2)).max(1.0 / 60.0));
                governor.resolution()
            };
            let late = std::iter::repeat_with(&mut run).skip(9000).take(1000);
            assert!(late.filter(|&resolution| resolution == expected).count() > 950);
        }
    }
}
