//! The expression graph that modifiers are written in, and the two engines that run it.
//!
//! Nothing here knows a modifier. [`Graph`] builds the expressions, [`Stage`] keeps those that
//! some outputs need, and then either [`Stage::evaluate`] runs them in f64 or [`Kernel`] writes
//! them as WGSL.

mod anchor;
mod curve;
mod evaluate;
mod graph;
mod idioms;
mod kernel;
pub(crate) mod noise;
mod span;
mod stage;
mod table;
#[cfg(test)]
mod tests;
mod wgsl;

pub(crate) use curve::{Curve, Key};
pub(crate) use evaluate::Inputs;
pub(crate) use graph::{Graph, MIRROR, Value};
pub(crate) use kernel::Kernel;
pub(crate) use span::{Region, Span};
pub(crate) use stage::{Program, Stage};
pub(crate) use table::Row;
