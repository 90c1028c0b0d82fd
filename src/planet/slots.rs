//! The data slots through which modifiers pass values on.

use std::collections::BTreeMap;
use std::fmt;

use super::ledger::Unwritten;
use super::stack::Stack;
use super::trace::Quantity;
use crate::document::{FromText, Node, Spot, Topic, suggestion};
use crate::program::Value;

/// How many numbered slots there are.
pub(crate) const SLOT_COUNT: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Slot {
    /// -1 in a file. Writes to it are dropped.
    Nowhere,
    Numbered(usize),
    Named(String),
}

impl FromText for Slot {
    fn from_text(text: &str) -> Result<Self, String> {
        if text.starts_with(|first: char| !first.is_ascii_digit() && !"+-.".contains(first)) {
            return Ok(Self::Named(text.to_lowercase()));
        }
        match i32::from_text(text) {
            Ok(-1) => Ok(Self::Nowhere),
            Ok(number) if (number as usize) < SLOT_COUNT => Ok(Self::Numbered(number as usize)),
            _ => Err(format!("must be a slot from 0 to 9, -1 for none, or a name, not `{text}`")),
        }
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nowhere => write!(f, "no slot"),
            Self::Numbered(number) => write!(f, "slot {number}"),
            Self::Named(name) => write!(f, "slot `{name}`"),
        }
    }
}

/// The slots that have been written, each with its value and that write's entry in the ledger.
pub(super) type Slots = BTreeMap<Slot, (Value, usize)>;

impl Stack {
    /// The value of the slot that `attribute` names, which is 0 if it is left out.
    pub fn read(&mut self, node: Node<'_>, attribute: &'static str) -> Value {
        let (slot, spot) = named_by(node, attribute);
        self.read_slot(node, spot, slot)
    }

    /// As [`Self::read`], but no slot gives 1.
    pub fn read_mask(&mut self, node: Node<'_>, attribute: &'static str) -> Value {
        match named_by(node, attribute) {
            (Slot::Nowhere, _) => Value::ONE,
            (slot, spot) => self.read_slot(node, spot, slot),
        }
    }

    /// Runs `read` on the common slots, even within a biome.
    pub fn in_common(&mut self, read: impl FnOnce(&mut Self) -> Value) -> Value {
        let biome = self.biome.take();
        let value = read(self);
        self.biome = biome;
        value
    }

    /// The lists in which a slot is looked for, in order. A biome's numbered slots are all its own.
    fn visible(&self, slot: &Slot) -> impl Iterator<Item = &Slots> + Clone + use<'_> {
        let own = self.biome.as_ref().map(|(_, layer)| &layer.slots);
        let sees_common = own.is_none() || matches!(slot, Slot::Named(_));
        own.into_iter().chain(sees_common.then_some(&self.common.slots))
    }

    pub fn is_written(&self, slot: &Slot) -> bool {
        self.visible(slot).any(|slots| slots.contains_key(slot))
    }

    /// The names that can be read here.
    pub fn slot_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.visible(&Slot::Named(String::new())).flat_map(Slots::keys).filter_map(
            |slot| match slot {
                Slot::Named(name) => Some(name.as_str()),
                _ => None,
            },
        )
    }

    pub fn read_slot(&mut self, node: Node<'_>, spot: Spot, slot: Slot) -> Value {
        let held = self.visible(&slot).find_map(|slots| slots.get(&slot).copied());
        let unwritten = || format!("{slot} is read before it is written");
        match (&slot, held) {
            (Slot::Nowhere, _) => return Value::ZERO,
            (_, Some((_, entry))) => self.ledger.use_entry(entry),
            (Slot::Named(name), None) => {
                let advice = suggestion(name, self.slot_names());
                self.ledger.unwritten.push(Unwritten {
                    spot,
                    name: name.clone(),
                    fault: unwritten(),
                    advice,
                });
            }
            (_, None) => {
                let advice = match self.common.slots.contains_key(&slot) {
                    true => {
                        "; a biome's numbered slots are its own, so use GetCommonData or a name"
                    }
                    false => "",
                };
                node.report.say(Topic::Lint, spot, format!("{}, so it is 0{advice}", unwritten()));
            }
        }
        self.trace.input(Quantity::Slot(slot), held.map_or(Value::ZERO, |(value, _)| value))
    }

    /// Returns the write's entry in the ledger, if `attribute` names a slot.
    pub fn write(
        &mut self,
        node: Node<'_>,
        attribute: &'static str,
        value: Value,
    ) -> Option<usize> {
        let (slot, spot) = named_by(node, attribute);
        if slot == Slot::Nowhere {
            return None;
        }
        let entry = self.ledger.add(spot, format!("what is written to {slot} here"));
        self.trace.output(Quantity::Slot(slot.clone()), value, None);
        self.layer().slots.insert(slot, (value, entry));
        Some(entry)
    }
}

/// The slot that an attribute names, and where.
fn named_by(node: Node<'_>, attribute: &'static str) -> (Slot, Spot) {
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
    let (slot, spot) = (node.get(spelling, Slot::Nowhere), node.spot_of(spelling));
    // The game takes the second spelling in one element only.
    alias.filter(|_| !node.is("BiomeInput")).inspect(|alias| node.own_attribute(alias));
    if let Slot::Named(_) = slot {
        node.report.extension(spot, format!("the named {slot}"));
    }
    (slot, spot)
}
