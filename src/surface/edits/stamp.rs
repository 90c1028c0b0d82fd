//! The few shapes that all edits come down to. `edits.wgsl` holds the same in f32.

use std::sync::atomic::{AtomicU64, Ordering};

use glam::DVec3;

use super::{Edit, EditError};
use crate::planet::Colour;
use crate::program::{Region, Span};
use crate::sphere::{Cap, LatLon};

const MOST_PER_EDIT: usize = 200_000;
/// Where a crater's rim stands, as a share of its radius, and its height, as a share of its depth.
const RIM: [f64; 2] = [0.7, 0.2];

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
    /// Heights at the stamp's two ends.
    Level {
        heights: [f64; 2],
    },
    Paint {
        colour: DVec3,
        opacity: f64,
    },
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

impl Stamp {
    pub(super) fn all_of(edit: &Edit, body_radius: f64) -> Result<Vec<Self>, EditError> {
        static NEXT_EDIT: AtomicU64 = AtomicU64::new(1);
        edit.check()?;
        let serial = NEXT_EDIT.fetch_add(1, Ordering::Relaxed);
        let chord =
            |metres: f64| 2.0 * (metres / body_radius / 2.0).min(std::f64::consts::FRAC_PI_2).sin();
        let (at, radius, effect) = match *edit {
            Edit::Raise { at, radius, amount } => (at, radius, Effect::Hill { rise: amount }),
            Edit::Lower { at, radius, amount } => (at, radius, Effect::Hill { rise: -amount }),
            Edit::Flatten { at, radius, height } => {
                (at, radius, Effect::Level { heights: [height; 2] })
            }
            Edit::Crater { at, radius, depth } => (at, radius, Effect::Crater { depth }),
            Edit::Paint { at, radius, colour: [r, g, b], opacity } => {
                (at, radius, Effect::Paint { colour: Colour::srgb(r, g, b).0, opacity })
            }
            Edit::Road { ref points, width, colour } => {
                let mut stamps =
                    Self::path(serial, points, chord(width), |heights| Effect::Level { heights })?;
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

    pub fn cap(&self) -> Cap {
        Cap { centre: self.start + self.run / 2.0, reach: self.radius + self.run.length() / 2.0 }
    }

    pub fn touches(&self, cap: Cap) -> bool {
        self.locate(cap.centre).0 * self.radius < self.radius + cap.reach
    }

    /// A point's distance in radii, and how far along the segment it lies, from 0 to 1 and beyond.
    fn locate(&self, point: DVec3) -> (f64, f64) {
        let from_start = point - self.start;
        let along = from_start.dot(self.run) / self.run.length_squared().max(f64::MIN_POSITIVE);
        ((from_start - self.run * along.clamp(0.0, 1.0)).length() / self.radius, along)
    }

    /// How much of its effect the stamp has at a distance in radii.
    fn profile(&self, distance: f64) -> f64 {
        let smooth = |t: f64| t * t * (3.0 - 2.0 * t);
        let ([rim, lip], inward) = (RIM, (1.0 - distance).max(0.0));
        match self.effect {
            Effect::Hill { .. } => smooth(inward),
            Effect::Crater { .. } if distance < rim => 1.0 - (1.0 + lip) * (distance / rim).powi(2),
            Effect::Crater { .. } => -lip * (inward / (1.0 - rim)).powi(2),
            _ => smooth((2.0 * inward).min(1.0)),
        }
    }

    /// The height that a level stamp aims for. A slope carries on past the ends, so that the
    /// stamps of a road agree where they overlap.
    fn target(&self, [first, last]: [f64; 2], along: f64) -> f64 {
        first + (last - first) * along.clamp(-1.0, 2.0)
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
            Effect::Level { heights } => {
                let overrun = self.radius / self.run.length().max(self.radius);
                let [a, b] = [-overrun, 1.0 + overrun].map(|along| self.target(heights, along));
                [least.min(a).min(b), most.max(a).max(b)]
            }
            Effect::Paint { .. } => [least, most],
        }
    }
}

/// Applies stamps, which must come in order, to a height.
pub(super) fn shape<'s>(
    stamps: impl Iterator<Item = &'s Stamp>,
    up: DVec3,
    mut height: f64,
) -> f64 {
    let mut dug = (0, 0.0);
    for stamp in stamps {
        let (distance, along) = stamp.locate(up);
        let weight = stamp.profile(distance);
        height += match stamp.effect {
            Effect::Hill { rise } => rise * weight,
            Effect::Crater { depth } => -depth * weight,
            Effect::Level { heights } => (stamp.target(heights, along) - height) * weight,
            Effect::Paint { .. } => 0.0,
            Effect::Ditch { depth } => {
                let before = if dug.0 == stamp.order.0 { dug.1 } else { 0.0 };
                dug = (stamp.order.0, weight.max(before));
                -depth * (dug.1 - before)
            }
        };
    }
    height
}

/// Applies stamps, which must come in order, to a colour.
pub(super) fn paint<'s>(
    stamps: impl Iterator<Item = &'s Stamp>,
    up: DVec3,
    colour: DVec3,
) -> DVec3 {
    stamps.fold(colour, |under, stamp| match stamp.effect {
        Effect::Paint { colour, opacity } => {
            under.lerp(colour, opacity * stamp.profile(stamp.locate(up).0))
        }
        _ => under,
    })
}

/// As [`shape`], on the bounds of the height over a region.
pub(super) fn bound<'s>(
    stamps: impl Iterator<Item = &'s Stamp>,
    region: Region,
    mut heights: Span,
) -> Span {
    let reach = region.along.length() + region.reach;
    let mut dug = (0, Span::default());
    for stamp in stamps {
        let (distance, along) = stamp.locate(region.centre);
        let [near, far] = [-1.0, 1.0].map(|way| (distance + way * reach / stamp.radius).max(0.0));
        let extremes =
            [near, far, RIM[0].max(near).min(far)].map(|distance| stamp.profile(distance));
        let weight = Span::holding(stamp.profile(distance), extremes);
        heights = match stamp.effect {
            Effect::Hill { rise } => heights.plus(weight.scaled(rise)),
            Effect::Crater { depth } => heights.plus(weight.scaled(-depth)),
            Effect::Paint { .. } => heights,
            Effect::Level { heights: ends } => {
                let slack = reach / stamp.run.length().max(f64::MIN_POSITIVE);
                let targets = [along - slack, along + slack].map(|along| stamp.target(ends, along));
                let target = Span::holding(stamp.target(ends, along), targets);
                // A blend of two heights is at its extremes where its weight is.
                let [least, most] = [weight.least, weight.most]
                    .map(|weight| heights.scaled(1.0 - weight).plus(target.scaled(weight)));
                let most = most.with_trend(least.trend);
                Span {
                    least: least.least.min(most.least),
                    most: least.most.max(most.most),
                    ..least
                }
            }
            Effect::Ditch { depth } => {
                let before = if dug.0 == stamp.order.0 { dug.1 } else { Span::default() };
                dug = (
                    stamp.order.0,
                    Span {
                        least: weight.least.max(before.least),
                        most: weight.most.max(before.most),
                        ..weight
                    },
                );
                let gain = Span {
                    least: dug.1.least - before.least,
                    most: dug.1.most - before.most,
                    ..Span::default()
                };
                let [a, b] = [gain.least, gain.most].map(|gain| -depth * gain);
                let [least, most] = if depth > 0.0 { [b, a] } else { [a, b] };
                heights.plus(Span { least, most, ..Span::default() })
            }
        };
    }
    heights
}
