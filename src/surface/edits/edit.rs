//! What users can do to the ground.

use crate::sphere::LatLon;

/// Lengths in metres that an edit may have.
const SIZES: std::ops::RangeInclusive<f64> = 0.001..=1e8;
const GREATEST_AMOUNT: f64 = 1e7;

/// One change to the ground. Lengths are in metres. Edits apply in order, after the planet's own
/// heights and before normals and colours.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Edit {
    /// A smooth hill.
    Raise {
        /// The middle.
        at: LatLon,
        /// Where it ends.
        radius: f64,
        /// The rise at the middle.
        amount: f64,
    },
    /// A smooth hollow.
    Lower {
        /// The middle.
        at: LatLon,
        /// Where it ends.
        radius: f64,
        /// The drop at the middle.
        amount: f64,
    },
    /// Level ground over the inner half of the radius, blending out to the rest.
    Flatten {
        /// The middle.
        at: LatLon,
        /// Where it ends.
        radius: f64,
        /// Above the body's radius.
        height: f64,
    },
    /// A bowl, with a rim a fifth as high as it is deep at 0.7 of the radius.
    Crater {
        /// The middle.
        at: LatLon,
        /// Where its outer slope ends.
        radius: f64,
        /// The drop at the middle.
        depth: f64,
    },
    /// A bed that runs straight from each place's height to the next, cut or built up as needed.
    /// Banks half as wide as the bed lie on each side.
    Road {
        /// Places, with their heights above the body's radius.
        points: Vec<(LatLon, f64)>,
        /// Of the bed.
        width: f64,
        /// What to paint the bed, as for [`Edit::Paint`].
        colour: Option<[f64; 3]>,
    },
    /// A ditch that follows the ground. Banks half as wide as the floor lie on each side.
    Trench {
        /// Places along its middle.
        points: Vec<LatLon>,
        /// Of the floor.
        width: f64,
        /// A negative depth makes a dyke.
        depth: f64,
    },
    /// Colour over the inner half of the radius, blending out to the rest.
    Paint {
        /// The middle.
        at: LatLon,
        /// Where it ends.
        radius: f64,
        /// Red, green and blue from 0 to 1, in sRGB as in planet files.
        colour: [f64; 3],
        /// From 0 to 1.
        opacity: f64,
    },
}

/// Why an [`Edit`] cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct EditError(pub(super) String);

impl EditError {
    pub(crate) fn foreign_body() -> Self {
        Self("that body is not of this world".into())
    }
}

impl Edit {
    /// Whether every number is one that an edit can have.
    pub fn check(&self) -> Result<(), EditError> {
        let within = |what: &str, value: f64, range: std::ops::RangeInclusive<f64>| match range
            .contains(&value)
        {
            true => Ok(()),
            false => Err(EditError(format!(
                "an edit's {what} is {value}, but must be from {} to {}",
                range.start(),
                range.end()
            ))),
        };
        let place = |at: &LatLon| {
            within("lat", at.lat, -90.0..=90.0).and(within("lon", at.lon, -720.0..=720.0))
        };
        let amount =
            |what: &str, value: f64| within(what, value, -GREATEST_AMOUNT..=GREATEST_AMOUNT);
        let channels = |colour: [f64; 3]| {
            colour.into_iter().try_for_each(|channel| within("color", channel, 0.0..=1.0))
        };
        let path = |points: usize, width: f64| match points {
            0 | 1 => Err(EditError("a path needs at least two points".into())),
            _ => within("width", width, SIZES),
        };
        match *self {
            Self::Raise { at, radius, amount: value }
            | Self::Lower { at, radius, amount: value }
            | Self::Flatten { at, radius, height: value }
            | Self::Crater { at, radius, depth: value } => {
                place(&at).and(within("radius", radius, SIZES)).and(amount("amount", value))
            }
            Self::Road { ref points, width, colour } => {
                path(points.len(), width).and(colour.map_or(Ok(()), channels))?;
                points.iter().try_for_each(|(at, height)| place(at).and(amount("height", *height)))
            }
            Self::Trench { ref points, width, depth } => {
                path(points.len(), width).and(amount("depth", depth))?;
                points.iter().try_for_each(place)
            }
            Self::Paint { at, radius, colour, opacity } => {
                place(&at).and(within("radius", radius, SIZES)).and(within(
                    "opacity",
                    opacity,
                    0.0..=1.0,
                ))?;
                channels(colour)
            }
        }
    }
}
