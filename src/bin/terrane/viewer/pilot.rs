//! Moves the camera, and keeps it above the ground.

use std::f64::consts::FRAC_PI_2;

use terrane::glam::{DMat3, DQuat, DVec2, DVec3, UVec2};
use terrane::{Body, Camera, LatLon, Ray, Vantage, ViewOptions};

use super::controls::Controls;

/// Metres.
const EYE_HEIGHT: f64 = 1.7;
const CROWN: f64 = 0.1;
const STEP_DOWN: f64 = 0.25;
const LOWEST_FLIGHT: f64 = 1.0;
const HIGHEST_DROP: f64 = 20.0;
/// In radii.
const FARTHEST: f64 = 100.0;
/// Metres a second.
const WALKING_SPEED: f64 = 2.5;
const JUMPING_SPEED: f64 = 4.0;
/// In altitudes a second.
const FLYING_SPEED: f64 = 1.0;
const HURRY: f64 = 4.0;

pub struct Pilot {
    /// The lens and the sun.
    base: Camera,
    /// Says whether there is a sea to stay above.
    pub options: ViewOptions,
    /// Turns +Y straight up, and -Z to the heading. Carrying it along has no trouble at the poles.
    level: DQuat,
    pitch: f64,
    /// What is left of a tilt that the camera came with, from another body.
    tilt: DQuat,
    from_centre: f64,
    /// Above the ground or the sea, or the floor that is walked on.
    pub altitude: f64,
    /// While walking: how fast the walker is rising.
    pub walking: Option<f64>,
}

impl Pilot {
    pub fn new(body: &Body, camera: Camera, options: ViewOptions) -> Self {
        let (up, from_centre) = camera.eye.normalize_and_length();
        let right = camera.right().reject_from_normalized(up).normalize_or(camera.up());
        let level = DQuat::from_mat3(&DMat3::from_cols(right, up, right.cross(up)));
        let pitch = pitch_of(&camera).clamp(-FRAC_PI_2, FRAC_PI_2);
        let tilt = (level * DQuat::from_rotation_x(pitch)).inverse() * camera.orientation;
        let mut pilot = Self {
            base: camera,
            options,
            level,
            pitch,
            tilt,
            from_centre,
            altitude: 0.0,
            walking: None,
        };
        pilot.step(body, &Controls::default(), camera.size, 0.0);
        pilot
    }

    /// Goes over to another load of the body. If the radius differs, it keeps its place near the
    /// ground, and its view of the whole from afar.
    pub fn follow(&mut self, before: &Body, now: &Body) {
        self.base.body = now.id();
        let (ratio, lift) = (now.radius() / before.radius(), self.from_centre - before.radius());
        if ratio != 1.0 {
            self.from_centre =
                now.radius() + if lift > 0.1 * before.radius() { lift * ratio } else { lift };
        }
    }

    pub fn camera(&self, size: UVec2) -> Camera {
        let mut camera = self.base;
        camera.eye = self.up() * self.from_centre;
        camera.orientation =
            (self.level * DQuat::from_rotation_x(self.pitch) * self.tilt).normalize();
        camera.size = size;
        camera
    }

    /// Of the last frame.
    pub fn size(&self) -> UVec2 {
        self.base.size
    }

    /// Local solar time.
    pub fn hour(&self) -> f64 {
        (12.0 + (self.place().lon - LatLon::under(self.base.sun).lon) / 15.0).rem_euclid(24.0)
    }

    pub fn pass_hours(&mut self, hours: f64) {
        self.base.sun = DQuat::from_rotation_y(-(15.0 * hours).to_radians()) * self.base.sun;
    }

    /// Its view, as people say it.
    pub fn vantage(&self, body: &Body) -> Vantage {
        let [lat, lon, altitude, heading, pitch, fov, hour] = [
            self.place().lat,
            self.place().lon,
            self.from_centre - self.ground(body),
            self.heading(),
            self.pitch.to_degrees(),
            self.base.fov,
            self.hour(),
        ]
        .map(Some);
        Vantage { lat, lon, altitude, heading, pitch, fov, hour }
    }

    pub fn place(&self) -> LatLon {
        LatLon::under(self.up())
    }

    /// Degrees from north.
    pub fn heading(&self) -> f64 {
        self.place().heading_of(self.level * DVec3::NEG_Z).rem_euclid(360.0)
    }

    /// Returns whether the next frame will differ too, with the same keys held.
    pub fn step(&mut self, body: &Body, controls: &Controls, size: UVec2, seconds: f64) -> bool {
        if controls.toggle_walking {
            self.toggle_walking();
        }
        let focal_length = self.camera(size).focal_length();
        let turn = (controls.look
            + if self.walking.is_some() { -controls.orbit } else { DVec2::ZERO })
            / focal_length;
        self.level = (self.level * DQuat::from_rotation_y(-turn.x)).normalize();
        self.pitch -= turn.y;
        self.pass_hours(controls.clock * seconds);
        self.base.size = size;
        let seconds_hurried = seconds * if controls.hurry { HURRY } else { 1.0 };
        let is_falling = match self.walking {
            Some(rising) => self.walk(body, controls, rising, [seconds, seconds_hurried]),
            None => {
                self.fly(body, controls, size, seconds_hurried);
                false
            }
        };
        self.pitch = self.pitch.clamp(-FRAC_PI_2, FRAC_PI_2);
        let is_tilted = self.tilt.xyz().length() > 1e-4;
        self.tilt =
            self.tilt.slerp(DQuat::IDENTITY, if is_tilted { -(-seconds).exp_m1() } else { 1.0 });
        is_falling
            || is_tilted
            || controls.thrust != DVec3::ZERO
            || controls.look != DVec2::ZERO
            || controls.clock != 0.0
    }

    fn toggle_walking(&mut self) {
        self.walking = self.walking.xor(Some(0.0));
        if self.walking.is_some() && self.altitude > HIGHEST_DROP {
            self.from_centre -= self.altitude - HIGHEST_DROP;
            self.pitch = -0.1;
        }
    }

    fn fly(&mut self, body: &Body, controls: &Controls, size: UVec2, seconds: f64) {
        let lowest = LOWEST_FLIGHT.min(body.radius());
        let pace = self.altitude.max(2.0 * lowest);
        let [right, lift, back] = controls.thrust.to_array();
        let way =
            DQuat::from_rotation_x(self.pitch) * DVec3::new(right, 0.0, back) + DVec3::Y * lift;
        // The ground in the middle of the picture follows the pointer.
        let steepness = self.pitch.sin().abs().max(0.3);
        let dragged = controls.orbit * DVec2::new(1.0, 1.0 / steepness) * pace
            / steepness
            / self.camera(size).focal_length();
        let flown = DVec2::new(way.x, way.z) * FLYING_SPEED * seconds * pace.min(body.radius());
        self.move_over(body, flown - dragged);

        let approached =
            (self.altitude * (-controls.approach).exp()).clamp(lowest, FARTHEST * body.radius());
        if controls.approach != 0.0 {
            self.pitch += self.tipping(body, approached);
            self.from_centre += approached - self.altitude;
        }
        self.from_centre += pace * (way.y * FLYING_SPEED * seconds).exp_m1();
        let ground = self.ground(body);
        self.altitude = (self.from_centre - ground).clamp(lowest, FARTHEST * body.radius());
        self.from_centre = ground + self.altitude;
    }

    /// Returns whether the walker is in the air.
    fn walk(
        &mut self,
        body: &Body,
        controls: &Controls,
        rising: f64,
        [seconds, hurried]: [f64; 2],
    ) -> bool {
        let (was_standing, before) = (self.altitude <= EYE_HEIGHT && rising <= 0.0, self.up());
        let stride = DVec2::new(controls.thrust.x, controls.thrust.z).normalize_or_zero()
            * WALKING_SPEED
            * hurried;
        self.move_over(body, stride);
        let [floor, ceiling] = self.mind_houses(body, before);
        let rising = if was_standing && controls.jump { JUMPING_SPEED } else { rising };
        let fall = body.gravity() * seconds;
        let ground = self.ground(body).max(floor);
        let (free, highest) = (self.from_centre + (rising - fall / 2.0) * seconds, ceiling - CROWN);
        self.altitude = free.min(highest) - ground;
        // Feet follow a slope or stairs down, rather than skip over them.
        let step_down =
            if was_standing && rising <= 0.0 { stride.length().max(STEP_DOWN) } else { 0.0 };
        let is_standing = self.altitude <= EYE_HEIGHT + step_down + 1e-6;
        if is_standing {
            self.altitude = EYE_HEIGHT;
        }
        self.from_centre = ground + self.altitude;
        self.walking = Some(if is_standing {
            0.0
        } else if free > highest {
            -fall
        } else {
            rising - fall
        });
        !is_standing
    }

    /// Takes back what walls do not allow of the step from `before`. Returns the distances from the
    /// body's centre to the floor and the ceiling of any house there.
    fn mind_houses(&mut self, body: &Body, before: DVec3) -> [f64; 2] {
        if !self.options.effects.houses || self.options.terrain_only || !body.has_houses() {
            return [0.0, f64::INFINITY];
        }
        let feet = self.from_centre - EYE_HEIGHT;
        let foothold = body.walk(before * feet, (self.up() - before) * feet);
        let (up, feet) = foothold.feet.normalize_and_length();
        self.level = (DQuat::from_scaled_axis(self.up().cross(up)) * self.level).normalize();
        self.from_centre = feet + EYE_HEIGHT;
        [foothold.floor.unwrap_or(f64::MIN), foothold.ceiling.unwrap_or(f64::INFINITY)]
            .map(|height| body.radius() + height)
    }

    /// While flying, takes the drag and the scroll to go round a point and towards it.
    pub fn circle(&mut self, body: &Body, pivot: DVec3, controls: &mut Controls, size: UVec2) {
        if self.walking.is_some() || (controls.orbit, controls.approach) == (DVec2::ZERO, 0.0) {
            return;
        }
        let (mut camera, turn) =
            (self.camera(size), std::mem::take(&mut controls.orbit) * -4.0 / f64::from(size.y));
        let tip = (self.pitch + turn.y).clamp(-FRAC_PI_2, 0.0) - self.pitch;
        let turn = DQuat::from_axis_angle(self.up(), turn.x)
            * DQuat::from_axis_angle(camera.right(), if turn.y == 0.0 { 0.0 } else { tip });
        camera.eye = pivot
            + turn * (camera.eye - pivot) * (-std::mem::take(&mut controls.approach) / 2.0).exp();
        camera.orientation = (turn * camera.orientation).normalize();
        self.take_over(body, camera);
    }

    /// Comes `folds` factors of e closer to a point, which stays where it is in the picture.
    pub fn approach(&mut self, body: &Body, point: DVec3, folds: f64) {
        let (mut camera, share) = (self.camera(self.size()), (-folds).exp());
        // It tips no further than leaves the point well below the horizon.
        let room = ((camera.eye - point).normalize().dot(point.normalize()).asin() - 0.3).max(0.0);
        let turn = DQuat::from_axis_angle(
            camera.right(),
            self.tipping(body, self.altitude * share).min(room),
        );
        camera.eye = point + turn * (camera.eye - point) * share;
        camera.orientation = (turn * camera.orientation).normalize();
        self.take_over(body, camera);
    }

    /// Coming closer tips the view up towards the horizon, by as much as it would a default view.
    fn tipping(&self, body: &Body, altitude: f64) -> f64 {
        let natural = |altitude: f64| {
            let vantage = Vantage {
                altitude: Some(altitude),
                fov: Some(self.base.fov),
                ..Vantage::default()
            };
            pitch_of(&body.camera_above(vantage, self.size(), |_| 0.0))
        };
        natural(altitude) - natural(self.altitude)
    }

    /// Flies on from a camera.
    pub fn take_over(&mut self, body: &Body, camera: Camera) {
        *self = Self::new(body, camera, self.options);
    }

    /// Turns the body until a point of it is on a ray. Returns false if it cannot well be.
    pub fn drag(&mut self, grip: DVec3, ray: Ray) -> bool {
        // Near the horizon, a pixel would throw the eye far away.
        let held = on_sphere(ray, grip.length())
            .filter(|held| held.distance(grip) < grip.distance(ray.origin));
        let Some([from, to]) = held.map(|held| [held, grip].map(DVec3::normalize)) else {
            return false;
        };
        let (axis, sine) = from.cross(to).normalize_and_length();
        self.level =
            (DQuat::from_axis_angle(axis, sine.atan2(from.dot(to))) * self.level).normalize();
        true
    }

    /// Moves by metres of ground, to the right and back.
    fn move_over(&mut self, body: &Body, metres: DVec2) {
        let arc = metres / (self.from_centre - self.altitude).max(body.radius() / 2.0);
        if arc != DVec2::ZERO {
            self.level =
                (self.level * DQuat::from_scaled_axis(DVec3::new(arc.y, 0.0, -arc.x))).normalize();
        }
    }

    fn up(&self) -> DVec3 {
        self.level * DVec3::Y
    }

    /// The distance from the body's centre to what is under the camera.
    fn ground(&self, body: &Body) -> f64 {
        body.radius() + self.options.floor(body, self.place())
    }
}

/// Where a ray with a unit direction enters a sphere about the body's centre.
pub fn on_sphere(Ray { origin, direction, .. }: Ray, radius: f64) -> Option<DVec3> {
    let distance = -origin.dot(direction)
        - (radius * radius - origin.reject_from_normalized(direction).length_squared()).sqrt();
    (distance > 0.0).then(|| origin + direction * distance)
}

fn pitch_of(camera: &Camera) -> f64 {
    let up = camera.eye.normalize();
    camera.forward().dot(up).atan2(camera.up().dot(up))
}

#[cfg(test)]
mod tests {
    use terrane::glam::Vec3;
    use terrane::{Edit, World};

    use super::*;

    const SIZE: UVec2 = UVec2::new(640, 360);

    fn pilot_over(body: &Body, vantage: Vantage) -> Pilot {
        Pilot::new(body, body.camera(vantage, SIZE), ViewOptions::default())
    }

    fn clearance(pilot: &Pilot, body: &Body) -> f64 {
        pilot.camera(SIZE).eye.length() - body.radius() - body.floor(pilot.place())
    }

    #[test]
    fn it_starts_with_the_camera_that_it_was_given() {
        let world = World::built_in();
        let body = &world.bodies()[0];
        for pitch in [-90.0, -10.0, 60.0] {
            let vantage = Vantage {
                lat: Some(90.0),
                heading: Some(130.0),
                pitch: Some(pitch),
                altitude: Some(50.0),
                ..Vantage::default()
            };
            let (given, flown) =
                (body.camera(vantage, SIZE), pilot_over(body, vantage).camera(SIZE));
            assert!(given.eye.distance(flown.eye) < 1e-6 && given.up().distance(flown.up()) < 1e-9);
        }
    }

    #[test]
    fn the_ground_that_is_held_stays_under_the_pointer_and_the_view_can_be_said_again() {
        let world = World::parse("flat", "<Planet radius='6e6'/>").unwrap();
        let body = &world.bodies()[0];
        for altitude in [50.0, 9e6] {
            let mut pilot = pilot_over(
                body,
                Vantage { altitude: Some(altitude), pitch: Some(-75.0), ..Vantage::default() },
            );
            let (grip, pointer) = (
                body.raycast(pilot.camera(SIZE).ray(DVec2::new(320.0, 230.0))).unwrap().point,
                DVec2::new(370.0, 260.0),
            );
            assert!(pilot.drag(grip, pilot.camera(SIZE).ray(pointer)));
            assert!(pilot.camera(SIZE).project(grip).unwrap().distance(pointer) < 0.01);
            let (mut zoomed, far) = (
                Pilot::new(body, pilot.camera(SIZE), pilot.options),
                pilot.camera(SIZE).eye.distance(grip),
            );
            zoomed.approach(body, grip, 2.0);
            assert!(
                zoomed.camera(SIZE).project(grip).unwrap().distance(pointer) < 0.2
                    && zoomed.camera(SIZE).eye.distance(grip) < far / 7.0
            );
            pilot.pass_hours(3.0);
            let (camera, said) = (pilot.camera(SIZE), body.camera(pilot.vantage(body), SIZE));
            assert!(
                said.eye.distance(camera.eye) < 1e-6
                    && said.up().distance(camera.up()) < 1e-9
                    && said.sun.distance(camera.sun) < 0.1
            );
        }
    }

    #[test]
    fn diving_from_orbit_ends_just_above_the_ground() {
        let world = World::built_in();
        let body = &world.bodies()[0];
        let mut pilot = pilot_over(body, Vantage::default());
        let dive = Controls {
            thrust: DVec3::new(0.0, -1.0, -1.0),
            approach: 0.1,
            hurry: true,
            ..Controls::default()
        };
        for _ in 0..300 {
            pilot.step(body, &dive, SIZE, 0.1);
            assert!(clearance(&pilot, body) > LOWEST_FLIGHT - 1e-6);
        }
        assert!(clearance(&pilot, body) < 1.5);
    }

    #[test]
    fn ground_that_rises_under_a_still_camera_lifts_it() {
        let mut world = World::built_in();
        let id = world.bodies()[0].id();
        let mut pilot =
            pilot_over(&world[id], Vantage { altitude: Some(2.0), ..Vantage::default() });
        world
            .edit(id, [Edit::Raise { at: pilot.place(), radius: 50_000.0, amount: 9000.0 }])
            .unwrap();
        pilot.step(&world[id], &Controls::default(), SIZE, 0.016);
        assert!((clearance(&pilot, &world[id]) - LOWEST_FLIGHT).abs() < 1e-6);
    }

    #[test]
    fn a_walker_goes_in_at_the_door_up_the_stairs_and_stops_at_a_wall() {
        let xml = r#"<Planet radius="6e6"><Villages><House lat="9" lon="9" pipeline="townhouse"/></Villages></Planet>"#;
        let world = World::parse("flat", xml).unwrap();
        let (body, house) = (
            &world.bodies()[0],
            world.bodies()[0].houses_near(LatLon::new(9.0, 9.0), 1.0).remove(0),
        );
        let (door, [foot, head]) =
            (house.cells().entrance().unwrap().cell.middle(), house.cells().landings()[0]);
        let walk = |from: Vec3, towards: Vec3, seconds: u32| {
            let mut camera = body.camera(Vantage::default(), SIZE);
            let (back, up) = (
                house.rotation() * (from - towards).with_y(0.0).normalize().as_dvec3(),
                house.rotation() * DVec3::Y,
            );
            camera.eye = house.to_body(from) + up * EYE_HEIGHT;
            camera.orientation = DQuat::from_mat3(&DMat3::from_cols(up.cross(back), up, back));
            let mut pilot =
                Pilot { walking: Some(0.0), ..Pilot::new(body, camera, ViewOptions::default()) };
            let onward = Controls { thrust: DVec3::NEG_Z, ..Controls::default() };
            (0..seconds * 10).for_each(|_| _ = pilot.step(body, &onward, SIZE, 0.1));
            house.to_house(pilot.camera(SIZE).eye - up * EYE_HEIGHT)
        };
        assert!(
            walk(door + Vec3::new(0.0, -house.cells().lift(), 5.0), door, 2).distance(door) < 0.05
        );
        assert!(
            walk(foot.middle(), head.middle(), 2)
                .distance(head.middle().lerp(foot.middle().with_y(3.0), 1.0 / 6.0))
                < 0.2
        );
        let stopped = walk(door + Vec3::new(2.0, 0.0, 0.0), door + Vec3::new(2.0, 0.0, 9.0), 3);
        assert!((stopped - door).z < 0.65 && stopped.y.abs() < 0.02, "{stopped}");
    }

    #[test]
    fn a_walker_falls_lands_and_jumps_under_the_bodys_gravity() {
        let world = World::parse("flat", r#"<Planet radius="1e6" surfaceGravity="2"/>"#).unwrap();
        let body = &world.bodies()[0];
        let mut pilot =
            pilot_over(body, Vantage { altitude: Some(EYE_HEIGHT + 9.0), ..Vantage::default() });
        pilot.step(body, &Controls { toggle_walking: true, ..Controls::default() }, SIZE, 0.0);
        let airborne =
            (0..1000).take_while(|_| pilot.step(body, &Controls::default(), SIZE, 0.01)).count();
        assert!(airborne.abs_diff(300) <= 1, "9 m at 2 m/s2 takes 3 s, not {airborne} steps");
        pilot.step(body, &Controls { jump: true, ..Controls::default() }, SIZE, 2.0);
        assert!((pilot.altitude - EYE_HEIGHT - 4.0).abs() < 1e-6);
    }
}
