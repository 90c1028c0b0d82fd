//! The few shapes that all edits come down to. `edits.wgsl` holds the same in f32.

use std::sync::atomic::{AtomicU64, Ordering};

use glam::DVec3;

use super::{Edit, EditError};
use crate::document::Colour;
use crate::sphere::{Cap, LatLon};

const MOST_PER_EDIT: usize = 200_000;
/// Where a crater's rim stands, as a share of its radius, and its height, as a share of its depth.
pub(super) const RIM: [f64; 2] = [0.7, 0.2];

/// A road's stamp loses its say over the height within about a sixth of a radius of a nearer one.
const NEARNESS: f64 = 40.0;
/// Radii past its ends that a road's stamp keeps its grade, so that joints on a slope are smooth.
const OVERRUN: f64 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Effect {
    Hill {
        rise: f64,
    },
    Crater {
        depth: f64,
    },
    /// Where the stamps of one edit overlap, the deepest counts, not their sum.
    Ditch {
        depth: f64,
    },
    Level {
        height: f64,
    },
    /// Heights at the stamp's two ends. The stamps of one edit share out the ground by nearness.
    Road {
        heights: [f64; 2],
    },
    Paint {
        colour: DVec3,
        opacity: f64,
    },
    /// Takes away a share of the trees and boulders.
    Clear {
        share: f64,
    },
}

impl Effect {
    /// What it adds to a height at full weight. A road's depends on its other stamps too.
    pub fn change(self, height: f64) -> f64 {
        match self {
            Self::Hill { rise } => rise,
            Self::Crater { depth } | Self::Ditch { depth } => -depth,
            Self::Level { height: target } => target - height,
            Self::Road { .. } | Self::Paint { .. } | Self::Clear { .. } => 0.0,
        }
    }
}

/// An effect on the unit sphere, within `radius` of the segment from `start` to `start + run`.
#[derive(Clone, Debug)]
pub(crate) struct Stamp {
    /// A number that is the same for one edit's stamps and greater for later edits, then its place
    /// among them.
    pub order: (u64, u32),
    pub start: DVec3,
    pub run: DVec3,
    pub radius: f64,
    pub effect: Effect,
}

/// Greater than any before it.
pub(crate) fn next_serial() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Stamp {
    /// One that is an edit by itself, between two unit directions.
    pub fn stroke([start, end]: [DVec3; 2], radius: f64, effect: Effect) -> Self {
        Self { order: (next_serial(), 0), effect, ..Self::capsule([start, end], radius) }
    }

    /// One that does nothing, to measure with.
    pub fn capsule([start, end]: [DVec3; 2], radius: f64) -> Self {
        let (radius, effect) = (radius.max(1e-30), Effect::Clear { share: 0.0 });
        Self { order: (0, 0), start, run: end - start, radius, effect }
    }

    pub fn all_of(edit: &Edit, body_radius: f64) -> Result<Vec<Self>, EditError> {
        edit.check()?;
        let serial = next_serial();
        let chord = |metres: f64| Cap::reach_of(metres / body_radius);
        let (at, radius, effect) = match *edit {
            Edit::Raise { at, radius, amount } => (at, radius, Effect::Hill { rise: amount }),
            Edit::Lower { at, radius, amount } => (at, radius, Effect::Hill { rise: -amount }),
            Edit::Flatten { at, radius, height } => (at, radius, Effect::Level { height }),
            Edit::Crater { at, radius, depth } => (at, radius, Effect::Crater { depth }),
            Edit::Paint { at, radius, colour: [r, g, b], opacity } => {
                (at, radius, Effect::Paint { colour: Colour::srgb(r, g, b).0, opacity })
            }
            Edit::Road { ref points, width, colour } => {
                let mut stamps =
                    Self::path(serial, points, chord(width), |heights| Effect::Road { heights })?;
                if let Some([r, g, b]) = colour {
                    let (effect, bed) = (
                        Effect::Paint { colour: Colour::srgb(r, g, b).0, opacity: 1.0 },
                        stamps.clone(),
                    );
                    let painted = (bed.len() as u32..).zip(bed);
                    stamps.extend(painted.map(|(place, bed)| Self {
                        order: (serial, place),
                        radius: 0.65 * bed.radius,
                        effect,
                        ..bed
                    }));
                }
                return Ok(stamps);
            }
            Edit::Trench { ref points, width, depth } => {
                let points: Vec<_> = points.iter().map(|&at| (at, 0.0)).collect();
                return Self::path(serial, &points, chord(width), |_| Effect::Ditch { depth });
            }
        };
        Ok(vec![Self {
            order: (serial, 0),
            start: at.up(),
            run: DVec3::ZERO,
            radius: chord(radius),
            effect,
        }])
    }

    fn path(
        serial: u64,
        points: &[(LatLon, f64)],
        radius: f64,
        effect: impl Fn([f64; 2]) -> Effect,
    ) -> Result<Vec<Self>, EditError> {
        // Short enough for f32 to measure across, and to sink under the sphere by 1% of the radius.
        let longest = (32.0 * radius).min((0.08 * radius).sqrt());
        let mut stamps = Vec::new();
        for pair in points.windows(2) {
            let (from, to) = (pair[0].0.up(), pair[1].0.up());
            let (onward, arc) =
                (to.reject_from_normalized(from), from.cross(to).length().atan2(from.dot(to)));
            let pieces = (arc / longest).ceil().max(1.0) as usize;
            if stamps.len().saturating_add(pieces) > MOST_PER_EDIT {
                return Err(EditError(
                    "a path is too long for its width; split it into several".into(),
                ));
            }
            let point = |piece: usize| {
                let share = piece as f64 / pieces as f64;
                let (sin, cos) = (arc * share).sin_cos();
                (
                    from * cos + onward.normalize_or_zero() * sin,
                    pair[0].1 + (pair[1].1 - pair[0].1) * share,
                )
            };
            for piece in 0..pieces {
                let ((start, first), (end, last)) = (point(piece), point(piece + 1));
                // Two points at one place make no grade.
                let last = if arc < 1e-3 * radius { first } else { last };
                let order = (serial, stamps.len() as u32);
                stamps.push(Self {
                    order,
                    start,
                    run: end - start,
                    radius,
                    effect: effect([first, last]),
                });
            }
        }
        Ok(stamps)
    }

    pub fn paints(&self) -> bool {
        matches!(self.effect, Effect::Paint { .. } | Effect::Clear { .. })
    }

    pub fn cap(&self) -> Cap {
        Cap { centre: self.start + self.run / 2.0, reach: self.radius + self.run.length() / 2.0 }
    }

    pub fn touches(&self, cap: Cap) -> bool {
        self.locate(cap.centre).0 * self.radius < self.radius + cap.reach
    }

    /// A point's distance in radii, and how far along the segment it lies, from 0 to 1 and beyond.
    pub(super) fn locate(&self, point: DVec3) -> (f64, f64) {
        let from_start = point - self.start;
        let along = from_start.dot(self.run) / self.run.length_squared().max(f64::MIN_POSITIVE);
        ((from_start - self.run * along.clamp(0.0, 1.0)).length() / self.radius, along)
    }

    /// How much of its effect the stamp has at a distance in radii.
    pub fn profile(&self, distance: f64) -> f64 {
        let smooth = |t: f64| t * t * (3.0 - 2.0 * t);
        let ([rim, lip], inward) = (RIM, (1.0 - distance).max(0.0));
        match self.effect {
            Effect::Hill { .. } => smooth(inward),
            Effect::Crater { .. } if distance < rim => 1.0 - (1.0 + lip) * (distance / rim).powi(2),
            Effect::Crater { .. } => -lip * (inward / (1.0 - rim)).powi(2),
            _ => smooth((2.0 * inward).min(1.0)),
        }
    }

    /// The height that a road's stamp aims for.
    pub(super) fn target(&self, [first, last]: [f64; 2], along: f64) -> f64 {
        let overrun = OVERRUN * self.radius / self.run.length().max(f64::MIN_POSITIVE.sqrt());
        first + (last - first) * along.clamp(-overrun, 1.0 + overrun)
    }

    /// How much a road's stamp counts against the others at a distance in radii.
    pub(super) fn say(&self, distance: f64) -> f64 {
        self.profile(distance) * (-NEARNESS * distance * distance).exp()
    }

    /// The least and greatest heights that the stamp can make of these.
    pub fn widen(&self, [least, most]: [f64; 2]) -> [f64; 2] {
        let by = |changes: [f64; 2]| {
            [least + changes[0].min(changes[1]), most + changes[0].max(changes[1])]
        };
        match self.effect {
            Effect::Hill { rise } => by([0.0, rise]),
            Effect::Ditch { depth } => by([0.0, -depth]),
            Effect::Crater { depth } => by([RIM[1] * depth, -depth]),
            Effect::Level { height } => [least.min(height), most.max(height)],
            Effect::Road { heights } => {
                let [a, b] = [f64::MIN, f64::MAX].map(|along| self.target(heights, along));
                [least.min(a).min(b), most.max(a).max(b)]
            }
            Effect::Paint { .. } | Effect::Clear { .. } => [least, most],
        }
    }
}
