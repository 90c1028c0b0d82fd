//! Lattice noise. `noise.wgsl` and `fractal.wgsl` hold the shader's half of each kind.

mod basis;
mod fractal;
mod lattice;
mod permutation;
mod plan;
mod warp;

pub(crate) use basis::{Basis, CELL_REACH};
pub(crate) use fractal::{Fractal, Shape};
pub(crate) use lattice::Octave;
pub(crate) use permutation::Permutation;
pub(crate) use warp::Warp;
