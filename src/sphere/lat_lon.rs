//! Places as people name them.

use glam::DVec3;

/// A place on a body, in degrees.
///
/// A body's frame is right-handed with +Y north. Latitude 0, longitude 0 lies along +Z, and
/// longitude 90 along +X.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LatLon {
    /// Degrees north of the equator.
    pub lat: f64,
    /// Degrees east of the prime meridian.
    pub lon: f64,
}

impl LatLon {
    /// The place at `lat` degrees north and `lon` degrees east.
    pub const fn new(lat: f64, lon: f64) -> Self {
        Self { lat, lon }
    }

    /// The place under a point of the body's frame.
    pub fn under(point: DVec3) -> Self {
        Self {
            lat: point.y.atan2(point.x.hypot(point.z)).to_degrees(),
            lon: point.x.atan2(point.z).to_degrees(),
        }
    }

    /// The unit vector from the body's centre through this place.
    pub fn up(self) -> DVec3 {
        let (sin_lat, cos_lat) = self.lat.to_radians().sin_cos();
        let (sin_lon, cos_lon) = self.lon.to_radians().sin_cos();
        DVec3::new(cos_lat * sin_lon, sin_lat, cos_lat * cos_lon)
    }

    /// The level unit vector to the east. At a pole it follows the longitude.
    pub fn east(self) -> DVec3 {
        let (sin_lon, cos_lon) = self.lon.to_radians().sin_cos();
        DVec3::new(cos_lon, 0.0, -sin_lon)
    }

    /// The degrees from north that a direction points here; 90 is east.
    pub fn heading_of(self, direction: DVec3) -> f64 {
        direction.dot(self.east()).atan2(direction.dot(self.north())).to_degrees()
    }

    /// The level unit vector to the north.
    pub fn north(self) -> DVec3 {
        self.up().cross(self.east())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_frame_is_right_handed_with_y_north() {
        let origin = LatLon::new(0.0, 0.0);
        assert_eq!([origin.east(), origin.north(), origin.up()], DVec3::AXES);
        assert!(LatLon::new(0.0, 90.0).up().abs_diff_eq(DVec3::X, 1e-15));
    }

    #[test]
    fn a_place_survives_the_trip_through_its_direction() {
        let back = LatLon::under(LatLon::new(-33.5, 151.25).up() * 6e6);
        assert!((back.lat + 33.5).abs() < 1e-12 && (back.lon - 151.25).abs() < 1e-12);
    }
}
