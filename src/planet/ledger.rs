//! Finds results that nothing uses, and names that nothing has written.

use super::slots::Slot;
use super::trace::{Quantity, Step};
use crate::document::{Node, Report, Spot, Topic};

#[derive(Default)]
pub(super) struct Ledger {
    /// What has been made and not yet used: where, and what to call it.
    entries: Vec<Option<(Spot, String)>>,
    /// Why a name was not there is known only when all modifiers have run.
    pub unwritten: Vec<Unwritten>,
}

pub(super) struct Unwritten {
    pub spot: Spot,
    pub name: String,
    pub fault: String,
    /// For when no modifier has the name at all.
    pub advice: String,
}

/// A modifier that does not run.
pub(super) struct Absent<'d> {
    pub node: Node<'d>,
    /// If not, it is turned off.
    pub is_unknown: bool,
}

impl Ledger {
    pub fn add(&mut self, spot: Spot, what: String) -> usize {
        self.entries.push(Some((spot, what)));
        self.entries.len() - 1
    }

    pub fn use_entry(&mut self, entry: usize) {
        self.entries[entry] = None;
    }

    /// What an unknown modifier may have written is 0, and no further fault.
    pub fn report_unwritten(&self, steps: &[Step], absent: &[Absent<'_>], report: &Report<'_>) {
        for Unwritten { spot, name, fault, advice } in &self.unwritten {
            if report.is_full() {
                return;
            }
            let slot = Quantity::Slot(Slot::Named(name.clone()));
            let writer =
                steps.iter().find(|step| step.outputs.iter().any(|output| output.quantity == slot));
            let advice = match (writer, absent.iter().find(|absent| absent.node.mentions(name))) {
                (_, Some(Absent { is_unknown: true, .. })) => continue,
                (Some(Step { lines, pass, biome, .. }), _) => {
                    let whose = if biome.is_some() {
                        ", for that biome and pass alone"
                    } else {
                        ", after this has run"
                    };
                    format!("; line {} writes it in the {pass:?} pass{whose}", lines.start())
                }
                (None, Some(Absent { node, .. })) => format!(
                    "; the modifier of line {} names it, but is turned off",
                    node.lines().start()
                ),
                (None, None) => advice.clone(),
            };
            report.say(Topic::Error, *spot, format!("{fault}{advice}"));
        }
    }

    pub fn report_unused(&self, report: &Report<'_>) {
        for (spot, what) in self.entries.iter().flatten() {
            report.say(Topic::Lint, *spot, format!("{what} is never used"));
        }
    }
}
