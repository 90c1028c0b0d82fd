//! Lattice noise. The shaders of the same names hold the GPU's half of each kind.

mod basis;
mod cellular;
mod crater;
mod erosion;
mod fractal;
mod lattice;
mod permutation;
mod warp;

pub(crate) use basis::{Basis, CELL_REACH};
pub(crate) use cellular::Measure;
pub(crate) use crater::Craters;
pub(crate) use erosion::Erosion;
pub(crate) use fractal::{Fractal, Shape};
pub(crate) use lattice::Octave;
pub(crate) use permutation::Permutation;
pub(crate) use warp::Warp;
