//! How a shader should run a field over one region.
//!
//! Octaves much coarser than the region are summed here into one quadratic. That is exact where
//! f32 would not be, and costs the shader less than one octave. Octaves finer than the samples fade
//! out. So a tile costs about the same at any depth.

use glam::DVec3;

use super::Region;
use super::noise::Octave;
use super::wide::WIDTH;

/// An octave joins the quadratic if the region reaches less than this many of its cells. Here the
/// quadratic's error and an f32's rounding both tilt a normal by under a thousandth of the slope.
pub(super) const FOLD_REACH: f64 = 1.0 / 96.0;
/// An octave fades out between these many cells to a sample.
const FADE: [f64; 2] = [0.4, 0.8];

/// A polynomial in the offset from a region's centre.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Quadratic {
    pub constant: f64,
    pub linear: DVec3,
    pub squares: DVec3,
    /// Of xy, yz and zx.
    pub products: DVec3,
}

impl Quadratic {
    /// Fits each of a function's `N` outputs over a region. The constants are those at its centre.
    pub(super) fn fit<const N: usize>(
        region: Region,
        function: impl Fn(&[DVec3; WIDTH]) -> [[f64; N]; WIDTH],
    ) -> [Self; N] {
        // A region of no size still needs a step that f64 can resolve.
        let step = (0.7 * region.reach).max(1e-12);
        let at = |offsets: [DVec3; WIDTH]| function(&offsets.map(|way| region.centre + way * step));
        let ([x, y, z], zero) = (DVec3::AXES, DVec3::ZERO);
        let [middle, ahead @ .., _, _, _, _] = at([zero, x, y, z, zero, zero, zero, zero]);
        let [a, b, c, diagonal @ .., _, _] = at([-x, -y, -z, x + y, y + z, z + x, zero, zero]);
        let behind = [a, b, c];
        std::array::from_fn(|output| {
            let constant = middle[output];
            let rise =
                |values: [[f64; N]; 3]| DVec3::from_array(values.map(|v| v[output] - constant));
            let (ahead, behind) = (rise(ahead), rise(behind));
            let next_ahead = DVec3::new(ahead.y, ahead.z, ahead.x);
            Self {
                constant,
                linear: (ahead - behind) / (2.0 * step),
                squares: (ahead + behind) / (2.0 * step * step),
                products: (rise(diagonal) - ahead - next_ahead) / (step * step),
            }
        })
    }
}

/// An octave that the shader samples itself.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sampled {
    /// Of the cell that holds the anchor.
    pub key: u32,
    /// Where in that cell the anchor is.
    pub within: DVec3,
    pub frequency: f64,
    pub amplitude: f64,
    /// How much of it the tile's samples can show, from 0 to 1.
    pub weight: f64,
}

impl Sampled {
    pub(super) fn new(octave: &Octave, key: u32, within: DVec3, spacing: f64) -> Self {
        let Octave { frequency, amplitude, .. } = *octave;
        let weight = ((FADE[1] - frequency.abs() * spacing) / (FADE[1] - FADE[0])).clamp(0.0, 1.0);
        Self { key, within, frequency, amplitude, weight }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    /// One for each output. With the sampled octaves it gives the difference from the anchor.
    pub folded: Vec<Quadratic>,
    /// In the order of the noise's own octaves.
    pub sampled: Vec<Sampled>,
    /// What stands in for an octave that has faded.
    pub mean: f64,
    pub parameters: [f64; 2],
    /// The part of a map that the region needs, as `map.wgsl` reads it.
    pub texels: Vec<u32>,
}
