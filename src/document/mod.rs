//! XML as people save it, read with source positions so that every message can point at its cause.

mod between;
mod colour;
mod diagnostic;
mod element;
mod expand;
mod file;
mod node;
mod report;
mod spelling;
mod splice;
mod spots;
mod tree;
mod unknown;

pub(crate) use between::Between;
pub(crate) use colour::{Colour, is_colour};
pub use diagnostic::{Diagnostic, LoadError, Severity};
pub use element::Element;
pub(crate) use file::{read_bytes, write_atomically_with};
pub use file::{read_piped_text, read_text, write_atomically, write_text};
pub(crate) use node::Node;
pub use report::Extension;
pub(crate) use report::{Report, Spot, Topic};
pub(crate) use spelling::{FromText, closest, comma_list, decimal_comma_hint, suggestion};
pub(crate) use tree::Document;
pub use tree::root_name;
