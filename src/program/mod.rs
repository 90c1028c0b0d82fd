//! The expression graph that modifiers are written in, and the two engines that run it.
//!
//! Nothing here knows a modifier. [`Graph`] builds the expressions, [`Stage`] keeps those that
//! some outputs need, and then either [`Stage::evaluate`] runs them in f64 or [`Kernel`] writes
//! them as WGSL.

mod anchor;
mod angles;
mod bundle;
mod curve;
mod evaluate;
mod field;
mod form;
mod graph;
mod idioms;
mod kernel;
mod limits;
pub(crate) mod map;
pub(crate) mod noise;
mod op;
mod part;
mod plan;
mod sheet;
mod span;
mod stage;
mod table;
#[cfg(test)]
mod tests;
mod wgsl;
pub(crate) mod wide;

pub(crate) use curve::{Curve, Key};
pub(crate) use evaluate::{Inputs, LANES, in_batches};
pub(crate) use field::Field;
pub(crate) use graph::Graph;
pub(crate) use kernel::Kernel;
pub(crate) use op::{LARGEST_HEIGHT, LARGEST_VALUE, MIRROR, Unary, Value, has_power};
pub(crate) use span::{Region, Span};
pub(crate) use stage::{Program, Stage};
pub(crate) use table::{Numbers, Row};
