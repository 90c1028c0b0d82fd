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

    /// The tighter of a level band and a tilted one. A unit of position is `frequency` cells.
    pub fn over(self, region: Region, frequency: f64, function: impl Fn(DVec3) -> f64) -> Span {
        let Region { centre, along, reach } = region;
        let [length, width] = [along.length(), reach].map(|size| size * frequency.abs());
        let (anchor, [floor, ceiling]) = (function(centre), self.range);
        let change = self.steepest * (length + width);
        let level =
            Span::holding(anchor, [(anchor - change).max(floor), (anchor + change).min(ceiling)]);
        match self.most_bent.map(|bend| bend * length * length / 2.0 + self.steepest * width) {
            Some(slack) if length > 0.0 && 2.0 * slack < level.most - level.least => {
                let (behind, ahead) = (function(centre - along), function(centre + along));
                let middle = behind.midpoint(ahead);
                Span {
                    trend: (ahead - behind) / 2.0,
                    ..Span::holding(anchor, [middle - slack, middle + slack])
                }
            }
            _ => level,
        }
    }
}
