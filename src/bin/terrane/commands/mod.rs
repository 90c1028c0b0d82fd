//! The commands that need no window, a file each.

pub mod check;
pub mod edit;
pub mod export;
pub mod fly;
pub mod house;
pub mod new;
pub mod probe;
pub mod render;
pub mod sample;
pub mod wgsl;
