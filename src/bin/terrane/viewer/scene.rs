//! What the viewer shows, and what its user does to it.

use std::path::PathBuf;

use anyhow::Result;
use egui::{Key, KeyboardShortcut, Modifiers};
use terrane::glam::{DVec2, UVec2};
use terrane::houses::Skin;
use terrane::{Body, BodyError, BodyId, Camera, Hit, LatLon, LoadOptions, ViewOptions, World};

use super::autosave;
use super::brush::{Brush, Tool};
use super::controls::{Controls, Keys};
use super::history::History;
use super::inspector::Inspector;
use super::pilot::Pilot;
use super::problems::Problems;
use super::reload::Reloader;
use super::travel::Travel;
use super::workshop::Workshop;
use crate::cli::PictureArguments;
use crate::planet::{PlanetArguments, has_only_unknown_types};

const NUMBER_KEYS: [Key; 7] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7];

pub struct Scene {
    planet: PlanetArguments,
    reloader: Reloader,
    /// What the user last asked for. The world follows when it has loaded.
    pub load_options: LoadOptions,
    pub world: World,
    /// The one that the pilot is at, and the one that the command line chose.
    body: BodyId,
    chosen: BodyId,
    pub travel: Travel,
    /// Seconds.
    pub time: f64,
    /// The world before the last reload, until the new one has been drawn.
    last_good: Option<(i64, World, BodyId)>,
    /// The seed that the world was loaded with.
    seed: i64,
    /// Whether the planet waits for its user to agree to leave modifiers out.
    pub is_withheld: bool,
    pub problems: Problems,
    pub options: ViewOptions,
    pub inspector: Inspector,
    pub pilot: Pilot,
    pub brush: Brush,
    /// The ground under the pointer, while a brush is chosen.
    pub pointed_at: Option<Hit>,
    pub history: History,
    /// The histories of edited bodies that have been left, with each body as it was then.
    left: Vec<(History, Body)>,
    /// Whether the present stroke has its entry in the history.
    stroke_is_recorded: bool,
    pub wants_to_quit: bool,
    /// The built-in skin that the user has chosen for every house.
    pub skin: Option<&'static str>,
    pub workshop: Option<Workshop>,
}

/// `--edits` belongs to the body that the command line chose.
fn edits_path(
    planet: &PlanetArguments,
    body: &Body,
    is_chosen: bool,
    seed: i64,
) -> Result<PathBuf> {
    planet
        .edits
        .clone()
        .filter(|_| is_chosen)
        .map_or_else(|| autosave::default_path(&planet.planet, body, seed), Ok)
}

impl Scene {
    /// `wake` is called from another thread when there is news.
    pub fn open(
        planet: &PlanetArguments,
        picture: &PictureArguments,
        start: impl FnOnce(&Body) -> Result<Camera>,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Self> {
        let (planet, load_options) = (planet.clone(), planet.reading.options());
        let ((reloader, loaded), mut problems) =
            (Reloader::start(&planet, wake), Problems::default());
        let is_withheld = loaded.is_err();
        let (mut world, body) = match loaded {
            Err(error) if has_only_unknown_types(&error) => {
                problems.fail(&error);
                planet.load_unedited(&LoadOptions { skip_unknown: true, ..load_options.clone() })?
            }
            loaded => loaded.inspect(|(world, _)| problems.succeed(world))?,
        };
        let history = History::open(
            edits_path(&planet, &world[body], true, load_options.seed)?,
            &mut world,
            body,
        )?;
        let camera = start(&world[body])?;
        let options = picture.options(&world[body])?;
        Ok(Self {
            pilot: Pilot::new(&world[body], camera, options),
            inspector: Inspector::new(&world[body], picture.debug.clone(), options.debug),
            seed: load_options.seed,
            planet,
            reloader,
            load_options,
            world,
            body,
            chosen: body,
            travel: Travel::default(),
            time: 0.0,
            last_good: None,
            is_withheld,
            problems,
            options,
            brush: Brush::new(),
            pointed_at: None,
            history,
            left: Vec::new(),
            stroke_is_recorded: false,
            wants_to_quit: false,
            skin: None,
            workshop: None,
        })
    }

    pub fn close(self) -> Result<()> {
        self.left.into_iter().for_each(|(history, _)| history.close());
        self.history.autosave.finish().and(self.workshop.map_or(Ok(()), Workshop::close))
    }

    /// Asks for the planet with the present [`Self::load_options`].
    pub fn reload(&self) {
        self.reloader.load_with(self.load_options.clone());
    }

    /// Shows the planet as it has last been loaded, or why it has not.
    pub fn take_news(&mut self) {
        let Some((options, loaded)) = self.reloader.latest() else { return };
        let before = (self.seed, self.world.clone(), self.chosen);
        match loaded.and_then(|(world, body)| self.change_planet(options.seed, world, body)) {
            Ok(()) => {
                self.problems.succeed(&self.world);
                self.last_good.get_or_insert(before);
                self.is_withheld = false;
                self.skin.into_iter().for_each(|skin| self.dress(Some(skin)));
                self.workshop.iter_mut().for_each(|workshop| workshop.follow_files(options.seed));
            }
            Err(error) => self.problems.fail(&error),
        }
    }

    /// Dresses every house in a built-in skin, or with none as the command line said.
    pub fn dress(&mut self, name: Option<&'static str>) {
        let skin =
            name.map_or_else(|| self.planet.skin().ok().flatten(), |name| Skin::open(name).ok());
        self.world.set_skin(skin.as_ref());
        self.skin = name;
    }

    pub fn was_drawn(&mut self) {
        self.last_good = None;
    }

    /// Goes back from a planet that the GPU cannot run. With none to go back to, it fails.
    pub fn fall_back(&mut self, error: anyhow::Error) -> Result<()> {
        let Some((seed, world, body)) = self.last_good.take() else { return Err(error) };
        self.problems.fail(&error);
        self.change_planet(seed, world, body)
    }

    /// Keeps the camera, the edits and what is being inspected. If it fails, nothing has changed.
    fn change_planet(&mut self, seed: i64, mut world: World, chosen: BodyId) -> Result<()> {
        let is_new = |body: &&Body| self.world.body(body.name()).is_err();
        let body = match world.body(self.body().name()) {
            _ if self.body == self.chosen => chosen,
            Ok(visited) => visited.id(),
            Err(BodyError::Broken(errors)) => return Err(errors.into()),
            // It has been renamed, or else removed.
            Err(_) => world.bodies().iter().find(is_new).map_or(chosen, Body::id),
        };
        let (path, before) =
            (edits_path(&self.planet, &world[body], body == chosen, seed)?, self.body().clone());
        if path == self.history.autosave.path {
            world.copy_edits(body, &before)?;
        } else {
            let mut history = self.take_history(path, &mut world, body)?;
            // A body that has only been renamed keeps its edits, unless the new name has some.
            if seed == self.seed
                && self.world.body(world[body].name()).is_err()
                && world[body].edits().is_empty()
            {
                world.copy_edits(body, &before)?;
                history.record(None, &world[body]);
                history.past = std::mem::take(&mut self.history.past);
            }
            self.replace_history(history);
        }
        self.pilot.follow(&before, &world[body]);
        self.inspector.follow(&before, &world[body]);
        (self.seed, self.world, self.body, self.chosen) = (seed, world, body, chosen);
        self.travel = Travel::default();
        Ok(())
    }

    /// Puts the pilot at another body, whose own edits are opened.
    fn arrive(&mut self, camera: Camera) -> Result<()> {
        let (body, mut world) = (camera.body, self.world.clone());
        if body != self.body {
            let path = edits_path(&self.planet, &world[body], body == self.chosen, self.seed)?;
            let history = self.take_history(path, &mut world, body)?;
            self.replace_history(history);
            self.inspector = Inspector::new(&world[body], None, None);
        }
        self.pilot = Pilot::new(&world[body], camera, self.options);
        (self.world, self.body) = (world, body);
        Ok(())
    }

    /// Gives the body its edits, as they were left or else as they are saved.
    fn take_history(&mut self, path: PathBuf, world: &mut World, body: BodyId) -> Result<History> {
        world.clear_edits(body);
        match self.left.iter().position(|(history, _)| history.autosave.path == path) {
            Some(index) => {
                world.copy_edits(body, &self.left[index].1)?;
                Ok(self.left.swap_remove(index).0)
            }
            None => History::open(path, world, body),
        }
    }

    fn replace_history(&mut self, history: History) {
        let before = std::mem::replace(&mut self.history, history);
        if before.past.is_empty() && before.future.is_empty() && before.autosave.status().is_saved()
        {
            before.close();
        } else {
            self.left.push((before, self.body().clone()));
        }
    }

    /// What is drawn.
    pub fn camera(&self, size: UVec2) -> Camera {
        let mut camera = self.travel.camera(&self.world, self.pilot.camera(size));
        camera.time = self.time;
        camera
    }

    pub fn body(&self) -> &Body {
        &self.world[self.body]
    }

    /// Acts on one frame's input. Returns whether another frame should follow at once.
    pub fn step(&mut self, ui: &egui::Ui, keys: &mut Keys, size: UVec2, seconds: f64) -> bool {
        let sky =
            ui.interact(ui.max_rect(), egui::Id::unique("sky"), egui::Sense::click_and_drag());
        if !ui.egui_wants_keyboard_input() {
            self.take_shortcuts(ui);
        }
        self.options.debug = self.inspector.shown();
        self.pilot.options = self.options;
        let mut controls = Controls::read(ui, &sky, keys, self.brush.tool.is_some(), seconds);
        if let Some(workshop) = &mut self.workshop {
            workshop.stage(&mut self.world).into_iter().for_each(|file| self.reloader.watch(file));
            self.pilot.circle(&self.world[self.body], workshop.pivot, &mut controls, size);
        }
        self.pointed_at = None;
        // On a voyage the pilot's camera is not the one that is seen.
        let is_moving = self.travel.is_under_way() || {
            if sky.clicked() && self.brush.tool.is_none() && self.workshop.is_none() {
                let place = self.ground_under(ui, &sky, size).map(|hit| LatLon::under(hit.point));
                self.inspector.probe(&self.world[self.body], place);
            }
            self.use_brush(ui, &sky, size, seconds);
            if controls.clock != 0.0 {
                self.travel = Travel::default();
            }
            self.pilot.step(&self.world[self.body], &controls, size, seconds)
        };
        let arrival = self.travel.step(&self.world, self.pilot.camera(size), seconds);
        if let Some(Err(error)) = arrival.map(|camera| self.arrive(camera)) {
            self.problems.fail(&error);
        }
        is_moving
            || self.travel.is_under_way()
            || self.brush.is_stroking()
            || self.history.autosave.status().waiting > 0
    }

    fn take_shortcuts(&mut self, ui: &egui::Ui) {
        let pressed = |modifiers, key| {
            ui.input_mut(|input| input.consume_shortcut(&KeyboardShortcut::new(modifiers, key)))
        };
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
        self.wants_to_quit |= pressed(Modifiers::COMMAND, Key::Q);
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
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            self.inspector.probe(&self.world[self.body], None);
        }
        let tools = NUMBER_KEYS
            .into_iter()
            .zip(Tool::ALL.map(Some))
            .chain([(Key::Num0, None), (Key::Escape, None)]);
        for (_, tool) in tools.filter(|&(key, _)| pressed(Modifiers::NONE, key)) {
            self.brush.choose(tool);
        }
    }

    fn ground_under(&self, ui: &egui::Ui, sky: &egui::Response, size: UVec2) -> Option<Hit> {
        let at = sky.interact_pointer_pos().or(sky.hover_pos()).filter(|_| !self.is_withheld)?;
        let pixel = DVec2::new(at.x.into(), at.y.into()) * f64::from(ui.pixels_per_point());
        self.body().raycast(self.pilot.camera(size).ray(pixel))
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
                Err(error) => eprintln!("{error}"),
            }
            self.stroke_is_recorded = true;
        }
        self.stroke_is_recorded &= self.brush.is_stroking();
    }

    /// Removes every edit. That too can be undone.
    pub fn reset(&mut self) {
        let before = self.body().clone();
        self.world.clear_edits(self.body);
        self.history.record(Some(before), &self.world[self.body]);
    }

    pub fn undo(&mut self) {
        self.history.undo(&mut self.world, self.body);
        self.stroke_is_recorded = false;
    }

    pub fn redo(&mut self) {
        self.history.redo(&mut self.world, self.body);
        self.stroke_is_recorded = false;
    }
}
