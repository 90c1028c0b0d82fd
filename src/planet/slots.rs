//! The data slots through which modifiers pass values on.

use std::collections::BTreeMap;

use crate::document::FromText;
use crate::program::Value;

/// How many numbered slots there are.
pub(crate) const SLOT_COUNT: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Slot {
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

#[derive(Clone, Debug)]
pub(super) struct Slots {
    pub numbered: [Value; SLOT_COUNT],
    pub named: BTreeMap<String, Value>,
}

impl Slots {
    pub fn new() -> Self {
        Self { numbered: [Value::ZERO; SLOT_COUNT], named: BTreeMap::new() }
    }

    /// Nothing, for a name that has not been written.
    pub fn get(&self, slot: &Slot) -> Option<Value> {
        match slot {
            Slot::Nowhere => Some(Value::ZERO),
            Slot::Numbered(number) => Some(self.numbered[*number]),
            Slot::Named(name) => self.named.get(name).copied(),
        }
    }

    pub fn set(&mut self, slot: Slot, value: Value) {
        match slot {
            Slot::Nowhere => {}
            Slot::Numbered(number) => self.numbered[number] = value,
            Slot::Named(name) => drop(self.named.insert(name, value)),
        }
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.numbered.iter_mut().chain(self.named.values_mut())
    }
}
