//! Walking, on the ground and in houses.

use terrane::Body;
use terrane::glam::{DQuat, DVec2, DVec3};

use super::Pilot;
use crate::viewer::controls::Controls;

/// Metres.
pub(super) const EYE_HEIGHT: f64 = 1.7;
const CROWN: f64 = 0.1;
const STEP_DOWN: f64 = 0.25;
const HIGHEST_DROP: f64 = 20.0;
/// Metres a second.
const WALKING_SPEED: f64 = 2.5;
const JUMPING_SPEED: f64 = 4.0;

impl Pilot {
    pub(super) fn toggle_walking(&mut self) {
        self.walking = self.walking.xor(Some(0.0));
        if self.walking.is_some() && self.altitude > HIGHEST_DROP {
            self.from_centre -= self.altitude - HIGHEST_DROP;
            self.pitch = -0.1;
        }
    }

    /// Returns whether the walker is in the air.
    pub(super) fn walk(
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
}
