//! Finds results that nothing uses.

use crate::document::{Report, Spot, Topic};

/// What has been made and not yet used: where, and what to call it.
#[derive(Default)]
pub(super) struct Ledger(Vec<Option<(Spot, String)>>);

impl Ledger {
    pub fn add(&mut self, spot: Spot, what: String) -> usize {
        self.0.push(Some((spot, what)));
        self.0.len() - 1
    }

    pub fn use_entry(&mut self, entry: usize) {
        self.0[entry] = None;
    }

    pub fn report_unused(&self, report: &Report<'_>) {
        for (spot, what) in self.0.iter().flatten() {
            report.say(Topic::Lint, *spot, format!("{what} is never used"));
        }
    }
}
