//! Applies stamps, which must come in order. `edits.wgsl` holds the same in f32.

use glam::DVec3;

use super::stamp::RIM;
use super::{Effect, Stamp};
use crate::program::{Region, Span};

/// Each edit's stamps that shape the ground.
fn by_edit<'a, 's>(stamps: &'a [&'s Stamp]) -> impl Iterator<Item = &'a [&'s Stamp]> {
    let alike = stamps.chunk_by(|a, b| a.order.0 == b.order.0 && a.paints() == b.paints());
    alike.filter(|stamps| !stamps[0].paints())
}

pub(in crate::surface) fn shape(stamps: &[&Stamp], up: DVec3, natural: f64) -> f64 {
    by_edit(stamps).fold(natural, |height, stamps| {
        let (mut weight, mut says, mut targets) = (f64::NEG_INFINITY, f64::MIN_POSITIVE, 0.0);
        for stamp in stamps {
            let (distance, along) = stamp.locate(up);
            weight = weight.max(stamp.profile(distance));
            if let Effect::Road { heights } = stamp.effect {
                says += stamp.say(distance);
                targets += stamp.say(distance) * stamp.target(heights, along);
            }
        }
        let change = match stamps[0].effect {
            Effect::Road { .. } => targets / says - height,
            effect => effect.change(height),
        };
        height + change * weight
    })
}

pub(in crate::surface) fn paint(stamps: &[&Stamp], up: DVec3, colour: DVec3) -> DVec3 {
    stamps.iter().fold(colour, |under, stamp| match stamp.effect {
        Effect::Paint { colour, opacity } => {
            under.lerp(colour, opacity * stamp.profile(stamp.locate(up).0))
        }
        _ => under,
    })
}

/// As [`shape`], on the bounds of the height over a region.
pub(in crate::surface) fn bound(stamps: &[&Stamp], region: Region, natural: Span) -> Span {
    by_edit(stamps).fold(natural, |heights, stamps| {
        let weights = stamps.iter().map(|stamp| {
            let [near, far] = distances(stamp, region);
            let [first, rest @ ..] =
                [near, far, RIM[0].max(near).min(far)].map(|distance| stamp.profile(distance));
            Span::holding(first, rest).ends()
        });
        let weights = weights.fold([f64::MIN; 2], |a, b| [a[0].max(b[0]), a[1].max(b[1])]);
        // The result is at its extremes where the weight is.
        let [a, b] = weights.map(|weight| match stamps[0].effect {
            Effect::Road { .. } => {
                heights.scaled(1.0 - weight).plus(road_targets(stamps, region).scaled(weight))
            }
            Effect::Level { height } => {
                heights.scaled(1.0 - weight).plus(Span::around(height * weight, 0.0))
            }
            effect => heights.plus(Span::around(effect.change(0.0) * weight, 0.0)),
        });
        let b = b.with_trend(a.trend);
        Span { least: a.least.min(b.least), most: a.most.max(b.most), ..a }
    })
}

/// The least and greatest, in radii.
fn distances(stamp: &Stamp, region: Region) -> [f64; 2] {
    let (distance, reach) = (stamp.locate(region.centre).0, region.along.length() + region.reach);
    [-reach, reach].map(|reach| (distance + reach / stamp.radius).max(0.0))
}

/// Bounds on the weighted mean of a road's targets.
fn road_targets(stamps: &[&Stamp], region: Region) -> Span {
    let (mut says, mut moments, mut hull) = (Span::default(), Span::default(), None::<Span>);
    for stamp in stamps {
        let Effect::Road { heights } = stamp.effect else { continue };
        let along = stamp.locate(region.centre).1;
        let slack =
            (region.along.length() + region.reach) / stamp.run.length().max(f64::MIN_POSITIVE);
        let [from, to] = [along - slack, along + slack].map(|along| stamp.target(heights, along));
        let all = *hull.insert(hull.map_or(Span::holding(from, [to]), |hull| {
            Span::holding(hull.anchor, [hull.least, hull.most, from, to])
        }));
        let [most, least] = distances(stamp, region).map(|distance| stamp.say(distance));
        let say = Span::holding(least, [most]);
        says = says.plus(say);
        moments = moments.plus(say.times(Span::holding(from - all.anchor, [to - all.anchor])));
    }
    let hull = hull.unwrap_or_default();
    let mean = moments.times(Span::holding(1.0 / says.most, [1.0 / says.least]));
    match says.least > 1e-100 {
        true => Span {
            least: hull.least.max(hull.anchor + mean.least),
            most: hull.most.min(hull.anchor + mean.most),
            ..hull
        },
        false => hull,
    }
}
