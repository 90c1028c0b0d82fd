//! What the viewer shows, and what its user does to it.

use anyhow::Result;
use egui::{Key, KeyboardShortcut, Modifiers};
use terrane::glam::{DVec2, UVec2};
use terrane::{Body, BodyId, EditFile, Hit, Quality, World};

use super::Arguments;
use super::autosave::{self, Autosave};
use super::brush::{Brush, Tool};
use super::controls::{Controls, Keys};
use super::pilot::Pilot;
use crate::cli::apply_edits;

const NUMBER_KEYS: [Key; 7] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7];

pub struct Scene {
    pub world: World,
    body: BodyId,
    pub pilot: Pilot,
    pub brush: Brush,
    /// The ground under the pointer, while a brush is chosen.
    pub pointed_at: Option<Hit>,
    pub autosave: Autosave,
    /// The worlds before each stroke, and those that have been undone. Snapshots share their edits.
    pub past: Vec<World>,
    pub future: Vec<World>,
    /// Whether the present stroke has its entry in `past`.
    stroke_is_recorded: bool,
    pub wants_to_quit: bool,
}

impl Scene {
    pub fn open(args: &Arguments) -> Result<Self> {
        let (mut world, body) = args.planet.load_unedited()?;
        let path = args
            .planet
            .edits
            .clone()
            .map_or_else(|| autosave::default_path(&args.planet.planet, &world[body]), Ok)?;
        let file = EditFile::open_or_new(path)?;
        apply_edits(&mut world, body, &file)?;
        let camera = args.picture.camera(&world[body], args.vantage.resolve(&world[body])?);
        Ok(Self {
            pilot: Pilot::new(&world[body], camera, args.picture.options(Quality::High)),
            autosave: Autosave::start(file, world[body].clone()),
            world,
            body,
            brush: Brush::new(),
            pointed_at: None,
            past: Vec::new(),
            future: Vec::new(),
            stroke_is_recorded: false,
            wants_to_quit: false,
        })
    }

    pub fn close(self) -> Result<()> {
        self.autosave.finish()
    }

    pub fn body(&self) -> &Body {
        &self.world[self.body]
    }

    /// Acts on one frame's input. Returns whether another frame should follow at once.
    pub fn step(&mut self, ui: &egui::Ui, keys: &mut Keys, size: UVec2, seconds: f64) -> bool {
        let sky = ui.interact(ui.max_rect(), egui::Id::unique("sky"), egui::Sense::drag());
        if !ui.egui_wants_keyboard_input() {
            self.take_shortcuts(ui);
        }
        self.use_brush(ui, &sky, size, seconds);
        let controls = Controls::read(ui, &sky, keys, self.brush.tool.is_some(), seconds);
        let is_moving = self.pilot.step(&self.world[self.body], &controls, size, seconds);
        is_moving || self.brush.is_stroking() || self.autosave.status().waiting > 0
    }

    fn take_shortcuts(&mut self, ui: &egui::Ui) {
        let pressed = |modifiers, key| {
            ui.input_mut(|input| input.consume_shortcut(&KeyboardShortcut::new(modifiers, key)))
        };
        if pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z)
            || pressed(Modifiers::COMMAND, Key::Y)
        {
            self.redo();
        } else if pressed(Modifiers::COMMAND, Key::Z) {
            self.undo();
        }
        self.wants_to_quit |= pressed(Modifiers::COMMAND, Key::Q);
        let tools = NUMBER_KEYS
            .into_iter()
            .zip(Tool::ALL.map(Some))
            .chain([(Key::Num0, None), (Key::Escape, None)]);
        for (_, tool) in tools.filter(|&(key, _)| pressed(Modifiers::NONE, key)) {
            self.brush.choose(tool);
        }
    }

    fn use_brush(&mut self, ui: &egui::Ui, sky: &egui::Response, size: UVec2, seconds: f64) {
        let pointer =
            sky.interact_pointer_pos().or(sky.hover_pos()).filter(|_| self.brush.tool.is_some());
        self.pointed_at = pointer.and_then(|at| {
            let pixel = DVec2::new(at.x.into(), at.y.into()) * f64::from(ui.pixels_per_point());
            self.body().raycast(self.pilot.camera(size).ray(pixel))
        });
        // A click can begin and end within one frame.
        let (is_held, was_pressed, looks) = ui.input(|input| {
            (input.pointer.primary_down(), input.pointer.primary_pressed(), input.modifiers.alt)
        });
        let is_down = !looks
            && ((is_held && sky.is_pointer_button_down_on()) || (was_pressed && sky.hovered()));
        if let Some(edit) =
            self.brush.step(&self.world[self.body], self.pointed_at, is_down, seconds)
        {
            let mut edited = self.world.clone();
            match edited.edit(self.body, [edit]) {
                Ok(()) => self.change_to(edited, !self.stroke_is_recorded),
                Err(error) => eprintln!("{error}"),
            }
            self.stroke_is_recorded = true;
        }
        self.stroke_is_recorded &= self.brush.is_stroking();
    }

    /// Removes every edit. That too can be undone.
    pub fn reset(&mut self) {
        let mut cleared = self.world.clone();
        cleared.clear_edits(self.body);
        self.change_to(cleared, true);
    }

    pub fn undo(&mut self) {
        if let Some(world) = self.past.pop() {
            let undone = self.show(world);
            self.future.push(undone);
        }
    }

    pub fn redo(&mut self) {
        if let Some(world) = self.future.pop() {
            let before = self.show(world);
            self.past.push(before);
        }
    }

    fn change_to(&mut self, world: World, is_new_step: bool) {
        let before = self.show(world);
        self.past.extend(is_new_step.then_some(before));
        self.future.clear();
    }

    /// Returns the world that was shown before.
    fn show(&mut self, world: World) -> World {
        self.autosave.save(&world[self.body]);
        self.stroke_is_recorded = false;
        std::mem::replace(&mut self.world, world)
    }
}
