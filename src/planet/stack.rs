//! What a modifier works on: one vertex's state, as expressions, part of the way through the passes.

use super::modifiers::SubBiomes;
use super::slots::{Slot, Slots};
use crate::document::{Node, closest};
use crate::program::{Graph, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pass {
    Biome,
    Height,
    HeightFinal,
    Final,
}

/// Red, green, blue and smoothness.
pub(super) type Look = [Value; 4];

/// What modifiers add up to. A biome's own counts towards the common one by its strength.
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
            slots: Slots::new(),
            height: Value::ZERO,
            unscaled_height: Value::ZERO,
            look: [Value::ZERO; 4],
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

pub(super) struct Stack {
    pub graph: Graph,
    pub radius: f64,
    pub pass: Pass,
    pub common: Layer,
    /// The biome whose modifiers are running, by index.
    pub biome: Option<(usize, Layer)>,
    pub strengths: Vec<Value>,
    pub sub_biomes: Vec<SubBiomes>,
}

impl Stack {
    /// The layer that the running modifier belongs to.
    pub fn layer(&mut self) -> &mut Layer {
        self.biome.as_mut().map_or(&mut self.common, |(_, layer)| layer)
    }

    /// The value of the slot that `attribute` names, which is 0 if it is left out.
    pub fn read(&mut self, node: Node<'_>, attribute: &'static str) -> Value {
        self.read_or(node, attribute, Value::ZERO)
    }

    /// As [`Self::read`], but no slot gives 1.
    pub fn read_mask(&mut self, node: Node<'_>, attribute: &'static str) -> Value {
        self.read_or(node, attribute, Value::ONE)
    }

    /// As [`Self::read`], but from the common slots even within a biome.
    pub fn read_common(&mut self, node: Node<'_>, attribute: &'static str) -> Value {
        let biome = self.biome.take();
        let value = self.read(node, attribute);
        self.biome = biome;
        value
    }

    fn read_or(&mut self, node: Node<'_>, attribute: &'static str, nothing: Value) -> Value {
        let (attribute, slot) = slot(node, attribute);
        if slot == Slot::Nowhere {
            return nothing;
        }
        let own = self.biome.as_ref().map(|(_, layer)| &layer.slots);
        let visible = || own.into_iter().chain([&self.common.slots]);
        visible().find_map(|slots| slots.get(&slot)).unwrap_or_else(|| {
            let name = node.text(attribute).unwrap_or_default();
            let near =
                closest(name, visible().flat_map(|slots| slots.named.keys().map(String::as_str)));
            let advice = near.map_or_else(String::new, |near| format!("; did you mean `{near}`?"));
            node.error_at(attribute, format!("slot `{name}` is read before it is written{advice}"));
            nothing
        })
    }

    pub fn write(&mut self, node: Node<'_>, attribute: &'static str, value: Value) {
        self.layer().slots.set(slot(node, attribute).1, value);
    }

    /// The common height plus that of the running biome, so far.
    pub fn height(&mut self) -> Value {
        let own = self.biome.as_ref().map(|(_, layer)| [layer.height, layer.unscaled_height]);
        self.graph.sum([self.common.height].into_iter().chain(own.into_iter().flatten()))
    }

    pub fn add_height(&mut self, node: Node<'_>, amount: Value) {
        self.may_change_height(node);
        let height = self.layer().height;
        self.layer().height = self.graph.add(height, amount);
    }

    pub fn may_change_height(&self, node: Node<'_>) {
        if self.pass == Pass::Final {
            node.error_at(
                "pass",
                "the height cannot change in the Final pass; use HeightFinal".into(),
            );
        }
    }

    /// Adds to the colour, and to the smoothness if there is a fourth value.
    pub fn add_look(&mut self, look: &[Value]) {
        for (channel, &amount) in look.iter().enumerate() {
            let before = self.layer().look[channel];
            self.layer().look[channel] = self.graph.add(before, amount);
        }
    }

    /// Shows `colour` in place of any other.
    pub fn overlay(&mut self, [r, g, b]: [Value; 3]) {
        self.layer().overlay = [r, g, b, Value::ONE];
    }

    /// The biome that `attribute` names by its index.
    pub fn biome_index(&self, node: Node<'_>, attribute: &'static str) -> usize {
        self.existing_biome(node, attribute, node.get(attribute, 0))
    }

    pub fn existing_biome(&self, node: Node<'_>, attribute: &'static str, index: i32) -> usize {
        let last = self.strengths.len() - 1;
        usize::try_from(index).ok().filter(|&index| index <= last).unwrap_or_else(|| {
            node.error_at(
                attribute,
                format!("there is no biome {index}; this planet's are 0 to {last}"),
            );
            0
        })
    }
}

/// The slot that an attribute names, and the spelling of the attribute that the file uses.
fn slot(node: Node<'_>, attribute: &'static str) -> (&'static str, Slot) {
    let alias = match attribute {
        "dataIndexInput" => Some("inputDataIndex"),
        "dataIndexOutput" => Some("outputDataIndex"),
        _ => None,
    };
    let alias = alias.filter(|alias| node.text(alias).is_some());
    if let (Some(_), Some(alias)) = (node.text(attribute), alias) {
        node.error_at(alias, format!("`{alias}` is another name for `{attribute}`; give only one"));
    }
    let spelling = alias.unwrap_or(attribute);
    (spelling, node.get(spelling, Slot::Nowhere))
}
