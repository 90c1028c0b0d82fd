//! What one list of modifiers adds up to.

use super::look::{Look, padded};
use super::slots::Slots;
use crate::program::Value;

/// A biome's own counts towards the common one by its strength.
#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub slots: Slots,
    pub height: Value,
    /// Height that counts in full wherever the biome is present at all.
    pub unscaled_height: Value,
    pub look: Look,
    /// In the end the colour is multiplied by one plus this.
    pub tint: [Value; 3],
    /// A colour that shuts out all others, times how much of it there is; then that amount.
    pub overlay: [Value; 4],
}

impl Layer {
    pub fn new() -> Self {
        Self {
            slots: Slots::default(),
            height: Value::ZERO,
            unscaled_height: Value::ZERO,
            look: padded(&[]),
            tint: [Value::ZERO; 3],
            overlay: [Value::ZERO; 4],
        }
    }

    /// The parts that count by a biome's strength.
    pub fn sums_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        [&mut self.height]
            .into_iter()
            .chain(&mut self.look)
            .chain(&mut self.tint)
            .chain(&mut self.overlay)
    }
}
