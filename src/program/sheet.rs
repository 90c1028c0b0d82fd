//! Chooses the fields that are made ahead of a body's own shader.
//!
//! Most noise is gradient noise at the body's own position, so it needs nothing else first. A *sheet*
//! is such a field's values all over a tile, and the same few entry points make them for any planet.
//!
//! Those take a block of 4 x 4 samples at once. They read each octave's numbers once for all
//! 16, and run a *coarse* octave only once, as the quadratic that touches it in the block's
//! middle. The body's shader only reads the results, so it also compiles sooner.

use super::op::{Op, Value};
use super::plan::Sampled;
use super::{Field, Region, Stage};

/// Further fields run in the body's own shader.
const MOST_IN_A_STAGE: usize = 2048;

/// The samples from a tile's middle to its corner.
const SAMPLES_IN_REACH: f64 = 47.0;

/// With no more cells to a sample than this, an octave's quadratic errs as if a place had moved by
/// a hundredth of a sample.
const ALWAYS_COARSE: f64 = 1.0 / 48.0;
const NEVER_COARSE: f64 = 1.0 / 8.0;

/// A quadratic errs by about this times its octave's amplitude and the cube of its cells to a sample.
const ERROR: f64 = 20.0;
/// That may be this share of the amplitudes that a tile leaves out anyway.
const TOLERANCE: f64 = 1.0 / 32.0;

pub(super) fn sheets(stage: &Stage) -> impl Iterator<Item = Value> {
    let is_sheet = |value: &Value| match &stage.ops[value.0] {
        Op::Field(field, position) if let Field::Fractal(fractal) = &**field => {
            fractal.suits_a_sheet() && stage.is_position(*position)
        }
        _ => false,
    };
    (0..stage.ops.len()).map(Value).filter(is_sheet).take(MOST_IN_A_STAGE)
}

/// How many of a sheet's first octaves are coarse.
pub(super) fn coarse_count(octaves: &[Sampled], region: Region) -> usize {
    let left_out: f64 =
        octaves.iter().map(|octave| octave.amplitude.abs() * (1.0 - octave.weight)).sum();
    let is_coarse = |octave: &&Sampled| {
        let cells = octave.frequency.abs() * region.reach / SAMPLES_IN_REACH;
        let error = ERROR * octave.amplitude.abs() * cells.powi(3);
        cells <= ALWAYS_COARSE || (cells < NEVER_COARSE && error < TOLERANCE * left_out)
    };
    octaves.iter().take_while(is_coarse).count()
}
