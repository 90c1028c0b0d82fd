//! Named places to look from.

use glam::DVec3;

use crate::document::Node;
use crate::sphere::LatLon;

/// Where to look from, as people say it. Whatever is left out is chosen to suit the rest: with
/// nothing given, the whole body is in view and well lit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vantage {
    /// Degrees north.
    pub lat: Option<f64>,
    /// Degrees east.
    pub lon: Option<f64>,
    /// Metres above the ground, or above the sea where one is drawn.
    pub altitude: Option<f64>,
    /// Degrees from north; 90 is east.
    pub heading: Option<f64>,
    /// Degrees above level; -90 is straight down.
    pub pitch: Option<f64>,
    /// The vertical field of view, in degrees.
    pub fov: Option<f64>,
    /// Local solar time; 12 is noon.
    pub hour: Option<f64>,
}

impl Vantage {
    /// Takes what is left out here from `other`.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        Self {
            lat: self.lat.or(other.lat),
            lon: self.lon.or(other.lon),
            altitude: self.altitude.or(other.altitude),
            heading: self.heading.or(other.heading),
            pitch: self.pitch.or(other.pitch),
            fov: self.fov.or(other.fov),
            hour: self.hour.or(other.hour),
        }
    }

    pub(crate) fn place(self) -> LatLon {
        LatLon::new(self.lat.unwrap_or(20.0), self.lon.unwrap_or(0.0))
    }

    /// The sun stands over the observer's own hemisphere, so that the poles have days too.
    pub(crate) fn sun(self) -> DVec3 {
        let place = self.place();
        LatLon::new(place.lat / 3.5, place.lon + (12.0 - self.hour.unwrap_or(9.5)) * 15.0).up()
    }

    pub(super) fn read(node: Node<'_>) -> (String, Self) {
        node.report.extension(node.spot(), "the element <View>".into());
        let vantage = Self {
            lat: node.optional_within("lat", -90.0..=90.0),
            lon: node.optional("lon"),
            altitude: node.optional("altitude"),
            heading: node.optional("heading"),
            pitch: node.optional_within("pitch", -90.0..=90.0),
            fov: node.optional_within("fov", 0.01..=170.0),
            hour: node.optional("hour"),
        };
        (node.required("name").unwrap_or_default(), vantage)
    }
}
