//! Conservative bounds on values over a region.
//!
//! A region may be drawn out along a line, with a parameter `s` from -1 to 1. Bounds then follow
//! each value's trend in `s`, so that they hug a slope where a plain interval would box it in.

use glam::DVec3;

use super::op::{Binary, Unary};
use super::{Curve, LARGEST_VALUE};
use crate::sphere::Cap;

/// The points within `reach` of `centre + along * s`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Region {
    pub centre: DVec3,
    pub along: DVec3,
    pub reach: f64,
}

impl From<Cap> for Region {
    fn from(Cap { centre, reach }: Cap) -> Self {
        Self { centre, along: DVec3::ZERO, reach }
    }
}

impl Region {
    pub(super) fn holding(spans: [Span; 3]) -> Self {
        let vector = |part: fn(Span) -> f64| DVec3::from_array(spans.map(part));
        let reach = vector(|span| (span.anchor - span.least).max(span.most - span.anchor)).length();
        Self { centre: vector(|span| span.anchor), along: vector(|span| span.trend), reach }
    }

    /// The start, the middle and the end of its line.
    #[inline(always)]
    pub(super) fn marks(self) -> [DVec3; 3] {
        [self.centre - self.along, self.centre, self.centre + self.along]
    }

    pub(super) fn axis(self, axis: usize) -> Span {
        Span { trend: self.along[axis], ..Span::around(self.centre[axis], self.reach) }
    }
}

/// A value over a region. It stays between `least + trend * s` and `most + trend * s`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Span {
    /// The value at the region's centre, but for octaves that may do anything within the region.
    pub anchor: f64,
    pub least: f64,
    pub most: f64,
    pub trend: f64,
}

// These are inlined because a span that is returned through memory stalls the load that follows.
impl Span {
    /// Limits stay finite, so that zero times them is zero.
    const VAST: f64 = 1e150;
    pub(super) const UNKNOWN: Self =
        Self { anchor: 0.0, least: -Self::VAST, most: Self::VAST, trend: 0.0 };

    pub fn around(anchor: f64, reach: f64) -> Self {
        Self { anchor, least: anchor - reach, most: anchor + reach, trend: 0.0 }
    }

    /// The level span that holds `anchor` and all of `extremes`.
    #[inline(always)]
    pub fn holding(anchor: f64, extremes: impl IntoIterator<Item = f64>) -> Self {
        let (mut least, mut most) = (anchor, anchor);
        // Each of these is one instruction, where `min` and `max` take several.
        for extreme in extremes {
            least = if extreme < least { extreme } else { least };
            most = if extreme > most { extreme } else { most };
        }
        Self { anchor, least: least.max(-Self::VAST), most: most.min(Self::VAST), trend: 0.0 }
    }

    /// The same value, bounded about another trend.
    pub fn with_trend(self, trend: f64) -> Self {
        let slack = (self.trend - trend).abs();
        Self { least: self.least - slack, most: self.most + slack, trend, ..self }
    }

    pub fn level(self) -> Self {
        self.with_trend(0.0)
    }

    pub fn ends(self) -> [f64; 2] {
        let level = self.level();
        [level.least, level.most]
    }

    #[inline(always)]
    pub fn scaled(self, factor: f64) -> Self {
        let ends = [self.least * factor, self.most * factor];
        Self { trend: self.trend * factor, ..Self::holding(self.anchor * factor, ends) }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            anchor: self.anchor + other.anchor,
            least: self.least + other.least,
            most: self.most + other.most,
            trend: self.trend + other.trend,
        }
    }

    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        let product = self.at_corners(other, Binary::Mul);
        let middle = |span: Self| span.least.midpoint(span.most);
        let slack = self.trend.abs() * (other.most - middle(other))
            + other.trend.abs() * (self.most - middle(self));
        let bend = self.trend * other.trend;
        Self {
            anchor: product.anchor,
            least: product.least - slack + bend.min(0.0),
            most: product.most + slack + bend.max(0.0),
            trend: self.trend * middle(other) + other.trend * middle(self),
        }
    }

    pub(super) fn may_be_zero(self) -> bool {
        let [least, most] = self.ends();
        least <= 0.0 && most >= 0.0
    }

    pub(super) fn is_zero(self) -> bool {
        self.ends() == [0.0; 2]
    }

    #[inline(always)]
    pub(super) fn unary(self, kind: Unary) -> Self {
        let (anchor, [least, most]) = (kind.apply(self.anchor), self.ends());
        match kind {
            Unary::Saturate if least >= 0.0 && most <= 1.0 => self,
            Unary::Reciprocal if !self.is_zero() && least.max(-most) < 1.0 / LARGEST_VALUE => {
                Self::holding(anchor, [-LARGEST_VALUE, LARGEST_VALUE])
            }
            Unary::Logarithm if self.may_be_zero() => {
                Self::holding(anchor, [0.0, f64::MIN_POSITIVE, most].map(|x| kind.apply(x)))
            }
            Unary::Fraction if least.floor() == most.floor() => {
                self.plus(Self::around(-least.floor(), 0.0))
            }
            Unary::Fraction => Self::holding(anchor, [0.0, 1.0]),
            Unary::Sine => {
                // The first crest and trough from `least` on.
                let turns = [0.25, 0.75].map(|phase| (phase + (least - phase).ceil()).min(most));
                let wide = (most - least >= 1.0).then_some([0.25, 0.75]);
                let places = wide.unwrap_or(turns).into_iter().chain([least, most]);
                Self::holding(anchor, places.map(|x| kind.apply(x)))
            }
            _ => Self::holding(anchor, [least, most].map(|x| kind.apply(x))),
        }
    }

    #[inline(always)]
    pub(super) fn binary(self, kind: Binary, other: Self) -> Self {
        let (a, b) = (self.level(), other.level());
        match kind {
            Binary::Add => self.plus(other),
            Binary::Sub => self.plus(other.scaled(-1.0)),
            Binary::Mul => self.times(other),
            Binary::Min | Binary::Max => match self.plus(other.scaled(-1.0)).ends() {
                [least, _] if least >= 0.0 => {
                    if kind == Binary::Max {
                        self
                    } else {
                        other
                    }
                }
                [_, most] if most <= 0.0 => {
                    if kind == Binary::Max {
                        other
                    } else {
                        self
                    }
                }
                _ => a.at_corners(b, kind),
            },
            Binary::Power if a.least <= 0.0 => a.power_of_any_sign(b),
            Binary::Within if a.most.max(-a.least) <= other.anchor => self,
            Binary::Less | Binary::Power | Binary::Within => a.at_corners(b, kind),
        }
    }

    /// A power of a level base that may be 0 or less.
    #[inline(always)]
    fn power_of_any_sign(self, exponent: Self) -> Self {
        let corners = self.at_corners(exponent, Binary::Power);
        let (is_fixed, wholes) =
            (exponent.least == exponent.most, exponent.least.ceil()..=exponent.most);
        if self.may_be_zero() && !self.is_zero() && exponent.least < 0.0 {
            return Self { anchor: corners.anchor, ..Self::UNKNOWN };
        } else if is_fixed || wholes.is_empty() {
            let zero = (self.may_be_zero() || !is_fixed).then_some(0.0);
            return Self::holding(corners.anchor, corners.ends().into_iter().chain(zero));
        }
        // A negative base has a value, of either sign, just where the exponent is whole.
        let sizes =
            Self::holding(self.least.abs(), [self.most.abs()]).at_corners(exponent, Binary::Power);
        let size = sizes.most.max(1.0);
        Self::holding(corners.anchor, [-size, size])
    }

    /// Bounds a function that is monotonic in each operand, leaving trends out.
    #[inline(always)]
    fn at_corners(self, b: Self, kind: Binary) -> Self {
        let corners = [
            kind.apply(self.least, b.least),
            kind.apply(self.least, b.most),
            kind.apply(self.most, b.least),
            kind.apply(self.most, b.most),
        ];
        Self::holding(kind.apply(self.anchor, b.anchor), corners)
    }

    #[inline(always)]
    pub(super) fn through(self, curve: &Curve) -> Self {
        let (anchor, [from, to]) = (curve.at(self.anchor), self.ends());
        if 2.0 * self.trend.abs() <= self.most - self.least {
            return Self::holding(anchor, curve.range(from, to, 0.0));
        }
        let chord = (curve.at(to) - curve.at(from)) / (to - from).max(f64::MIN_POSITIVE);
        let off_chord = Self::holding(anchor - chord * self.anchor, curve.range(from, to, chord));
        Self { anchor, ..self.scaled(chord).plus(off_chord) }
    }

    /// The value where `condition` is not 0, and 0 elsewhere.
    #[inline(always)]
    pub(super) fn gated(self, condition: Self) -> Self {
        if !condition.may_be_zero() {
            return self;
        }
        let anchor = if condition.anchor == 0.0 { 0.0 } else { self.anchor };
        Self::holding(anchor, self.ends().into_iter().chain([0.0]))
    }
}
