//! A camera path between two views.

use terrane::glam::DQuat;
use terrane::{Body, Camera, LatLon};

/// Steps in which a path is traced before frames are picked from it.
const STEPS: usize = 4096;

/// `frames` cameras, from `from` to `to`. The path climbs as high as the way is long, and moves
/// at a speed in proportion to its altitude, so that the picture changes at an even pace.
/// `floor` gives the height that altitudes count from.
pub fn flight(
    body: &Body,
    from: Camera,
    to: Camera,
    frames: usize,
    floor: impl Fn(LatLon) -> f64,
) -> Vec<Camera> {
    let ground = |up| body.radius() + floor(LatLon::under(up));
    let [start, end] = [from, to].map(|camera| camera.eye.normalize());
    let [first, last] = [(from, start), (to, end)]
        .map(|(camera, up)| (camera.eye.length() - ground(up)).max(0.01).ln());
    let axis = start.cross(end).try_normalize().unwrap_or(start.any_orthonormal_vector());
    let angle = start.cross(end).length().atan2(start.dot(end));
    let across = DQuat::from_axis_angle(axis, angle);
    let peak = (start.distance(end) * body.radius() / 2.0).ln().max(first).max(last);
    // Up to the peak and down again. The peak lasts long enough to cross at that pace.
    let (climb, cruise) = (peak - first, if peak > first.max(last) { 2.0 } else { 0.0 });
    let length = climb + cruise + peak - last;
    let altitude =
        |share: f64| (first + share * length).min(peak).min(last + (1.0 - share) * length).exp();
    let mut covered = vec![0.0];
    for step in 0..STEPS {
        covered.push(covered[step] + altitude((step as f64 + 0.5) / STEPS as f64));
    }

    let camera_at = |frame: usize| {
        let share = if frames > 1 { frame as f64 / (frames - 1) as f64 } else { 1.0 };
        let step = ((share * STEPS as f64) as usize).min(STEPS - 1);
        let way = (covered[step]
            + (covered[step + 1] - covered[step]) * (share * STEPS as f64 - step as f64))
            / covered[STEPS];
        let turned = DQuat::from_axis_angle(axis, angle * way);
        let mut camera = from;
        camera.eye = turned * start * (ground(turned * start) + altitude(share));
        camera.orientation =
            (turned * from.orientation.slerp(across.inverse() * to.orientation, share)).normalize();
        camera.sun = turned * from.sun.slerp(across.inverse() * to.sun, share);
        camera.fov = from.fov + (to.fov - from.fov) * share;
        camera
    };
    (0..frames).map(camera_at).collect()
}
