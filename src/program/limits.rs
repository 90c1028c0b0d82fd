//! Bounds a function of position from what is known of its derivatives.

use glam::DVec3;

use super::{Region, Span};

/// What a function can do. Distances are in its own cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    /// The least and greatest values.
    pub range: [f64; 2],
    /// The greatest first derivative, in any direction.
    pub steepest: f64,
    /// The greatest second derivative, if there is one.
    pub most_bent: Option<f64>,
}

impl Limits {
    pub fn size(self) -> f64 {
        self.range[1].max(-self.range[0])
    }

    /// The tightest of the whole range, a level band and a tilted one. A unit of position is
    /// `frequency` cells.
    #[inline(always)]
    pub fn over(self, region: Region, frequency: f64, function: impl Fn(DVec3) -> f64) -> Span {
        let Region { centre, along, reach } = region;
        let [length, width] = [along.length(), reach].map(|size| size * frequency.abs());
        let [floor, ceiling] = self.range;
        let level = self.steepest * (length + width);
        let tilted = self
            .most_bent
            .map_or(level, |bend| bend * length * length / 2.0 + self.steepest * width);
        if 2.0 * level.min(tilted) >= ceiling - floor {
            Span::holding(floor.midpoint(ceiling), self.range)
        } else if tilted < level {
            let (behind, ahead) = (function(centre - along), function(centre + along));
            Span { trend: (ahead - behind) / 2.0, ..Span::around(behind.midpoint(ahead), tilted) }
        } else {
            let anchor = function(centre);
            Span::holding(anchor, [(anchor - level).max(floor), (anchor + level).min(ceiling)])
        }
    }
}
