//! Bounds a function of position from what is known of its derivatives.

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
    /// `frequency` cells. `function` takes the index of one of the region's [`Region::marks`].
    #[inline(always)]
    pub fn over(
        self,
        region: Region,
        frequency: f64,
        mut function: impl FnMut(usize) -> f64,
    ) -> Span {
        let (length, width) =
            (region.along.length() * frequency.abs(), region.reach * frequency.abs());
        let [floor, ceiling] = self.range;
        let level = self.steepest * (length + width);
        let tilted = self
            .most_bent
            .map_or(level, |bend| bend * length * length / 2.0 + self.steepest * width);
        if 2.0 * level.min(tilted) >= ceiling - floor {
            Span::holding(floor.midpoint(ceiling), self.range)
        } else if tilted < level {
            let (behind, ahead) = (function(0), function(2));
            Span { trend: (ahead - behind) / 2.0, ..Span::around(behind.midpoint(ahead), tilted) }
        } else {
            let anchor = function(1);
            Span::holding(anchor, [(anchor - level).max(floor), (anchor + level).min(ceiling)])
        }
    }
}
