//! Ray casts. A stretch of the ray is passed only when the ground's bounds prove it clear, so no
//! ridge is missed however thin.

use glam::{DVec2, DVec3};

use super::Surface;
use crate::program::Region;
use crate::sphere::Cap;

/// Metres. A stretch this short is judged by the ground at its end.
const RESOLUTION: f64 = 0.002;

/// A formula with a pole has no bounds. So that a ray over such ground still ends, the resolution
/// coarsens once this many stretches have been too short to split.
const PATIENCE: i32 = 4000;

/// The share of a ray's room over the ground that the next stretch is meant to leave in doubt.
const DARING: f64 = 0.85;

/// What the ground's bounds say of a stretch of a ray, in metres.
struct Stretch {
    /// How much of it, from its start, is sure to be above the ground.
    clear: f64,
    /// A good length for the stretch from there.
    next: f64,
}

/// A half-line in a body's frame, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: DVec3,
    /// Which way it goes. Its length does not matter.
    pub direction: DVec3,
    /// How far it is followed.
    pub reach: f64,
}

impl Ray {
    /// A ray without end.
    pub fn new(origin: DVec3, direction: DVec3) -> Self {
        Self { origin, direction, reach: f64::INFINITY }
    }
}

impl Surface {
    /// The distance to the first point of the ray that is not above the ground.
    pub fn raycast(&self, Ray { origin, direction, reach }: Ray) -> Option<f64> {
        let direction = direction.try_normalize().filter(|_| origin.is_finite() && reach >= 0.0)?;
        let clearance = |distance: f64| {
            let point = origin + direction * distance;
            point.length() - self.radius() - self.height(point.normalize_or(DVec3::Y))
        };
        let start = clearance(0.0);
        if start <= 0.0 {
            return Some(0.0);
        }
        let [mut distance, exit] =
            self.span_below_highest(origin, direction, RESOLUTION)?.to_array();
        let (end, mut step, mut unproven) = (exit.min(reach), start, 0);
        while distance < end {
            let shortest =
                (RESOLUTION * 1.01_f64.powi(0.max(unproven - PATIENCE))).max(distance * 1e-14);
            step = step.max(shortest).min((end - distance).max(RESOLUTION).max(distance * 1e-14));
            let stretch = self.stretch(origin + direction * distance, direction, step);
            if stretch.clear > shortest.min(step) / 2.0 || step > shortest {
                distance += stretch.clear;
                step = stretch.next;
            } else if clearance(distance + step) <= 0.0 {
                return Some(crossing([distance, distance + step], clearance))
                    .filter(|&hit| hit <= reach);
            } else {
                distance += step;
                unproven += 1;
            }
        }
        None
    }

    /// The distances between which a ray is less than `margin` over the highest that ground can be.
    pub fn span_below_highest(
        &self,
        origin: DVec3,
        direction: DVec3,
        margin: f64,
    ) -> Option<DVec2> {
        let everywhere = Cap { centre: DVec3::ZERO, reach: 1.0 };
        // A formula with a pole has no bound, but ground that high could not be drawn either.
        let top =
            self.radius() + self.bounds(everywhere.into()).most.min(1e3 * self.radius()) + margin;
        let half_chord =
            (top * top - origin.reject_from_normalized(direction).length_squared()).sqrt();
        let nearest = -origin.dot(direction);
        (half_chord > 0.0)
            .then(|| DVec2::new((nearest - half_chord).max(0.0), nearest + half_chord))
    }

    fn stretch(&self, start: DVec3, direction: DVec3, length: f64) -> Stretch {
        let half = direction * length / 2.0;
        let (centre, from_centre) = (start + half).normalize_and_length();
        let arc = half.length() / from_centre;
        if arc > 0.2 {
            return Stretch { clear: 0.0, next: length / 2.0 };
        }
        // Directions to the stretch stray from a straight line only by the square of its arc.
        let along = half.reject_from_normalized(centre) / from_centre;
        let ground = self.bounds(Region { centre, along, reach: 1.6 * arc * along.length() });
        // A straight ray's altitude is convex, so it stays above its tangent.
        let rise = 2.0 * (half.dot(centre) - ground.trend);
        // The least clearance at the start. It changes by `rise` over the stretch.
        let first = from_centre - self.radius() - ground.most - rise / 2.0;
        let fall = (-rise).max(f64::MIN_POSITIVE);
        let share = if first > 0.0 { (first / fall).min(1.0) } else { 0.0 };

        // The next stretch should leave about as much in doubt as the ray has room.
        let doubt = (ground.most - ground.least) / 2.0;
        let room = first + share * rise + doubt;
        // Doubt grows a little faster than length. There is no need to look far past a likely hit.
        let growth = (DARING * room / doubt).powf(0.7).min(2.0 * room / fall);
        let [least, most] = match share {
            0.0 => [0.3, 0.5],
            // Some doubt does not shrink with length, so success must never shorten the next.
            1.0 => [1.05, 2.0],
            _ => [1e-3, 2.0],
        };
        Stretch { clear: share * length, next: length * growth.max(least).min(most) }
    }
}

/// Where `clearance` reaches 0, between a distance above the ground and one under it.
fn crossing([mut above, mut under]: [f64; 2], clearance: impl Fn(f64) -> f64) -> f64 {
    for _ in 0..((under - above) / RESOLUTION).log2() as i32 + 6 {
        let middle = above.midpoint(under);
        *(if clearance(middle) > 0.0 { &mut above } else { &mut under }) = middle;
    }
    above.midpoint(under)
}
