//! What the keys and the pointer do to the scene.

use egui::{Key, KeyboardShortcut, Modifiers, PointerButton};
use terrane::glam::{DVec2, DVec3, UVec2};
use terrane::houses::Skin;
use terrane::{Hit, LatLon, Ray};

use super::brush::Tool;
use super::controls::{Controls, Keys};
use super::scene::Scene;
use super::travel::Travel;
use crate::output;

const NUMBER_KEYS: [Key; 7] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7];
/// The share of its distance that a double-click leaves.
const CLOSER: f64 = 0.2;

pub fn is_pressed(ui: &egui::Ui, modifiers: Modifiers, key: Key) -> bool {
    (modifiers.command || !ui.egui_wants_keyboard_input())
        && ui.input_mut(|input| input.consume_shortcut(&KeyboardShortcut::new(modifiers, key)))
}

impl Scene {
    /// Acts on one frame's input. Returns whether another frame should follow at once.
    pub fn step(&mut self, ui: &egui::Ui, keys: &mut Keys, size: UVec2, seconds: f64) -> bool {
        let (sky, before) = (
            ui.interact(ui.max_rect(), egui::Id::unique("sky"), egui::Sense::click_and_drag()),
            self.pilot.camera(size),
        );
        if !ui.egui_wants_keyboard_input() {
            self.take_shortcuts(ui);
        }
        self.options.debug = self.inspector.shown();
        self.pilot.options = self.options;
        let mut controls = Controls::read(ui, &sky, keys, self.brush.tool.is_some(), seconds);
        if let Some(workshop) = &mut self.workshop {
            workshop.stage(&mut self.world).into_iter().for_each(|file| self.reloader.watch(file));
        }
        self.pointed_at = None;
        // On a voyage the pilot's camera is not the one that is seen.
        let is_moving = self.travel.is_under_way() || {
            if controls.clock != 0.0 {
                self.travel = Travel::default();
            }
            self.glide.take_if(|glide| {
                controls.is_steering()
                    || !glide.carry(&mut self.pilot, &self.world[self.body], seconds)
            });
            self.take_clicks(ui, &sky, size);
            self.use_brush(ui, &sky, size, seconds);
            self.hold_globe(ui, &sky, &mut controls, size);
            self.pilot.step(&self.world[self.body], &controls, size, seconds)
        };
        self.speed = self.pilot.camera(size).eye.distance(before.eye) / seconds.max(1e-6);
        let arrival = self.travel.step(&self.world, self.pilot.camera(size), seconds);
        if let Some(Err(error)) = arrival.map(|camera| self.arrive(camera)) {
            self.problems.fail(&error);
        }
        is_moving
            || self.speed > 1e-3
            || self.glide.is_some()
            || self.travel.is_under_way()
            || self.brush.is_stroking()
            || self.history.autosave.status().waiting > 0
    }

    fn take_shortcuts(&mut self, ui: &egui::Ui) {
        let pressed = |modifiers, key| is_pressed(ui, modifiers, key);
        if let Some(workshop) = &mut self.workshop {
            workshop.take_shortcuts(pressed);
        }
        if pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z)
            || pressed(Modifiers::COMMAND, Key::Y)
        {
            self.redo();
        } else if pressed(Modifiers::COMMAND, Key::Z) {
            self.undo();
        }
        if pressed(Modifiers::NONE, Key::N) {
            self.load_options.seed = self.load_options.seed.wrapping_add(1);
            self.reload();
        }
        if pressed(Modifiers::NONE, Key::K) {
            let next = Skin::BUILT_IN
                .iter()
                .position(|&name| Some(name) == self.skin)
                .map_or(0, |index| index + 1);
            self.dress(Skin::BUILT_IN.get(next).copied());
        }
        if pressed(Modifiers::NONE, Key::V) {
            self.go_to_village();
        }
        self.is_paused ^= pressed(Modifiers::NONE, Key::P);
        self.tree.is_open ^= pressed(Modifiers::NONE, Key::M);
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            self.inspector.probe(&self.world[self.body], None);
        }
        let tools = NUMBER_KEYS
            .into_iter()
            .zip(Tool::ALL.map(Some))
            .chain([(Key::Num0, None), (Key::Escape, None)]);
        for (_, tool) in
            tools.filter(|&(key, _)| self.workshop.is_none() && pressed(Modifiers::NONE, key))
        {
            self.brush.choose(tool);
        }
    }

    fn take_clicks(&mut self, ui: &egui::Ui, sky: &egui::Response, size: UVec2) {
        if !sky.clicked() || self.brush.tool.is_some() || self.workshop.is_some() {
            return;
        }
        let place = self.ground_under(ui, sky, size).map(|hit| LatLon::under(hit.point));
        self.inspector.probe(&self.world[self.body], place.filter(|_| !sky.double_clicked()));
        if let Some(point) = self
            .ray_under(ui, sky, size)
            .filter(|_| sky.double_clicked())
            .and_then(|ray| self.surface_along(ray))
        {
            let distance = (CLOSER * point.distance(self.pilot.camera(size).eye))
                .max(12.0_f64.min(self.body().radius()));
            self.fly_to_see(LatLon::under(point), distance, None);
        }
    }

    /// Takes the drags and the scrolling that are about a point of the ground.
    fn hold_globe(
        &mut self,
        ui: &egui::Ui,
        sky: &egui::Response,
        controls: &mut Controls,
        size: UVec2,
    ) {
        if self.pilot.walking.is_some() {
            return;
        }
        let (body, ray) = (&self.world[self.body], self.ray_under(ui, sky, size));
        if let Some(workshop) = &self.workshop {
            return self.pilot.circle(body, workshop.pivot, controls, size);
        } else if sky.drag_started() {
            let origin = ui.input(|input| input.pointer.press_origin());
            self.grip = origin.and_then(|at| self.surface_along(self.ray_through(ui, at, size)));
        }
        let is_tilting =
            sky.dragged_by(PointerButton::Middle) || ui.input(|input| input.modifiers.command);
        match self.grip.zip(ray).filter(|_| controls.orbit != DVec2::ZERO) {
            Some((grip, _)) if is_tilting => self.pilot.circle(body, grip, controls, size),
            Some((grip, ray)) if self.pilot.drag(grip, ray) => controls.orbit = DVec2::ZERO,
            _ => {}
        }
        if let Some(point) =
            ray.filter(|_| controls.approach > 0.0).and_then(|ray| self.surface_along(ray))
        {
            self.pilot.approach(body, point, std::mem::take(&mut controls.approach));
        }
    }

    fn ray_through(&self, ui: &egui::Ui, at: egui::Pos2, size: UVec2) -> Ray {
        self.pilot
            .camera(size)
            .ray(DVec2::new(at.x.into(), at.y.into()) * f64::from(ui.pixels_per_point()))
    }

    fn ray_under(&self, ui: &egui::Ui, sky: &egui::Response, size: UVec2) -> Option<Ray> {
        let at = sky.interact_pointer_pos().or(sky.hover_pos()).filter(|_| !self.is_withheld)?;
        Some(self.ray_through(ui, at, size))
    }

    fn ground_under(&self, ui: &egui::Ui, sky: &egui::Response, size: UVec2) -> Option<Hit> {
        self.body().raycast(self.ray_under(ui, sky, size)?)
    }

    /// Where a ray meets the ground, or the sea if that is drawn.
    fn surface_along(&self, ray: Ray) -> Option<DVec3> {
        let sea = self
            .options
            .sea_level(self.body())
            .and_then(|level| super::pilot::on_sphere(ray, self.body().radius() + level));
        let reach = sea.map_or(ray.reach, |sea| sea.distance(ray.origin));
        self.body().raycast(Ray { reach, ..ray }).map(|hit| hit.point).or(sea)
    }

    fn use_brush(&mut self, ui: &egui::Ui, sky: &egui::Response, size: UVec2, seconds: f64) {
        self.pointed_at = self.brush.tool.and_then(|_| self.ground_under(ui, sky, size));
        // A click can begin and end within one frame.
        let (is_held, was_pressed, looks) = ui.input(|input| {
            (input.pointer.primary_down(), input.pointer.primary_pressed(), input.modifiers.alt)
        });
        let is_down = !looks
            && ((is_held && sky.is_pointer_button_down_on()) || (was_pressed && sky.hovered()));
        if let Some(edit) =
            self.brush.step(&self.world[self.body], self.pointed_at, is_down, seconds)
        {
            let before = (!self.stroke_is_recorded).then(|| self.body().clone());
            match self.world.edit(self.body, [edit]) {
                Ok(()) => self.history.record(before, &self.world[self.body]),
                Err(error) => output::say(error),
            }
            self.stroke_is_recorded = true;
        }
        self.stroke_is_recorded &= self.brush.is_stroking();
    }
}
