//! Where a body stands in its system.

use glam::{DQuat, DVec3};

use crate::document::Node;

/// From its parent, or with none from the sun. +Y is north of the plane that inclinations count from.
pub(super) fn read_offset(node: Node<'_>, scale: f64) -> DVec3 {
    node.ignore(&["time", "prograde"]);
    let axis = node.required::<f64>("semiMajorAxis").unwrap_or_default() * scale;
    let eccentricity = node.within("eccentricity", 0.0..=1e6, 0.0);
    if eccentricity == 1.0 {
        node.error_at("eccentricity", "an eccentricity of exactly 1 has no semi-major axis".into());
    }
    let [node_angle, inclination, periapsis, anomaly] =
        ["rightAscensionOfAscendingNode", "inclination", "argumentOfPeriapsis", "trueAnomaly"]
            .map(|name| node.get(name, 0.0_f64));
    let distance = (axis * (1.0 - eccentricity * eccentricity)
        / (1.0 + eccentricity * anomaly.cos()).max(1e-9))
    .abs();
    let plane = DQuat::from_rotation_y(node_angle) * DQuat::from_rotation_x(inclination);
    plane * DQuat::from_rotation_y(periapsis + anomaly) * DVec3::X * distance
}
