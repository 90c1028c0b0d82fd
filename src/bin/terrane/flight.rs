//! A camera path between two views.

use terrane::glam::{DQuat, DVec3};
use terrane::{Body, Camera, LatLon, World};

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

/// The camera a `share` of the way from one body to another, in the frame of `from`. It climbs and
/// sinks at a pace in proportion to its altitude. Nothing, if the bodies share no sky.
pub fn voyage(world: &World, from: &Camera, to: &Camera, share: f64) -> Option<Camera> {
    let (goal, end) = (world.pose(from, to.body)?, world.camera_within(to, from)?);
    let start = world.bodies().iter().filter_map(|body| Some((body, world.pose(from, body.id())?)));
    let (start, origin) = start.min_by(|a, b| {
        from.eye.distance(a.1.position).total_cmp(&from.eye.distance(b.1.position))
    })?;
    let ends =
        [(start, origin, from.eye), (&world[to.body], goal, end.eye)].map(|(body, pose, eye)| {
            let (up, from_centre) = (eye - pose.position).normalize_and_length();
            let ground = body.radius() + body.floor(LatLon::under(pose.rotation.inverse() * up));
            (pose.position, up, ground, (from_centre - ground).max(0.01))
        });
    let (way, distance) = (goal.position - origin.position).normalize_and_length();
    let highest = ((distance - ends[0].2 - ends[1].2) / 2.0).max(0.01);
    let [climb, descent] = ends.map(|(.., altitude)| (highest / altitude).ln().abs() + 1.0);
    let gone = share * (climb + descent);
    let ((centre, up, ground, altitude), toward, risen) = match gone < climb {
        true => (ends[0], way, gone / climb),
        false => (ends[1], -way, (climb + descent - gone) / descent),
    };
    let height = altitude * (highest / altitude).powf(risen);
    // It goes round a body only once it is well clear of the ground.
    let clear = ((0.2 * ground / altitude).ln() / (highest / altitude).ln()).clamp(0.0, 0.8);
    let round =
        DQuat::IDENTITY.slerp(DQuat::from_rotation_arc(up, toward), eased(risen, [clear, 1.0]));
    let mut camera = *from;
    camera.eye = centre + round * up * (ground + height);
    let facing = |camera: &Camera, way: DVec3| {
        DQuat::from_rotation_arc(camera.forward(), way) * camera.orientation
    };
    let (outward, inward) =
        (facing(from, way), facing(&end, (goal.position - camera.eye).normalize()));
    camera.orientation = match gone < climb {
        true => from
            .orientation
            .slerp(outward.slerp(inward, eased(risen, [0.6, 1.0])), eased(risen, [0.2, 0.9])),
        false => end.orientation.slerp(inward, eased(risen, [0.0, clear.max(0.3)])),
    }
    .normalize();
    camera.fov = from.fov + (to.fov - from.fov) * share;
    Some(camera)
}

pub fn eased(x: f64, [from, to]: [f64; 2]) -> f64 {
    let share = ((x - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
