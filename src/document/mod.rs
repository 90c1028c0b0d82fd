//! XML as people save it, read with source positions so that every message can point at its cause.

mod diagnostic;
mod file;
mod node;
mod spelling;
mod tree;

pub use diagnostic::{Diagnostic, LoadError, Severity};
pub(crate) use file::read_text;
pub use file::write_atomically;
pub(crate) use node::Node;
pub(crate) use spelling::{FromText, closest, comma_list};
pub(crate) use tree::Document;
