//! What the viewer shows, and how that is loaded and kept.

use std::path::PathBuf;

use anyhow::Result;
use terrane::glam::{DVec3, UVec2};
use terrane::houses::Skin;
use terrane::{Body, BodyError, BodyId, Camera, Hit, LoadOptions, ViewOptions, World};

use super::autosave;
use super::brush::Brush;
use super::glide::Glide;
use super::history::History;
use super::inspector::Inspector;
use super::pilot::Pilot;
use super::problems::Problems;
use super::reload::Reloader;
use super::source::Source;
use super::travel::Travel;
use super::tree::Tree;
use super::workshop::Workshop;
use crate::cli::PictureArguments;
use crate::planet::{PlanetArguments, has_only_unknown_types, is_built_in, planet_text};

pub struct Scene {
    pub planet: PlanetArguments,
    /// Of the planet.
    pub source: Source,
    pub tree: Tree,
    pub reloader: Reloader,
    /// What the user last asked for. The world follows when it has loaded.
    pub load_options: LoadOptions,
    pub world: World,
    /// The one that the pilot is at, and the one that the command line chose.
    pub body: BodyId,
    chosen: BodyId,
    pub travel: Travel,
    /// Seconds.
    pub time: f64,
    pub is_paused: bool,
    pub glide: Option<Glide>,
    /// The point of the ground that the pointer holds.
    pub grip: Option<DVec3>,
    /// Metres a second.
    pub speed: f64,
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
    pub stroke_is_recorded: bool,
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
        let (mut world, body, text) = match loaded {
            Err(error) if has_only_unknown_types(&error) => {
                problems.fail(&error);
                let text = planet_text(&planet.planet)?;
                let (world, body) = planet
                    .parse(&text, &LoadOptions { skip_unknown: true, ..load_options.clone() })?;
                (world, body, text)
            }
            loaded => loaded.inspect(|(world, ..)| problems.succeed(world))?,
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
            tree: Tree::new(&world[body], &text),
            source: Source::new(text, &planet.planet, is_built_in(&planet.planet)),
            planet,
            reloader,
            load_options,
            world,
            body,
            chosen: body,
            travel: Travel::default(),
            time: 0.0,
            is_paused: false,
            glide: None,
            grip: None,
            speed: 0.0,
            last_good: None,
            is_withheld,
            problems,
            options,
            brush: Brush::new(),
            pointed_at: None,
            history,
            left: Vec::new(),
            stroke_is_recorded: false,
            skin: None,
            workshop: None,
        })
    }

    pub fn close(self) -> Result<()> {
        self.left.into_iter().for_each(|(history, _)| history.close());
        self.history
            .autosave
            .finish()
            .and(self.workshop.map_or(self.source, |workshop| workshop.source).rescue())
    }

    /// The file that is being edited.
    pub fn edited(&mut self) -> &mut Source {
        self.workshop.as_mut().map_or(&mut self.source, |workshop| &mut workshop.source)
    }

    /// Asks for the planet with the present [`Self::load_options`] and text.
    pub fn reload(&mut self) {
        // Once it is saved under a new name, that file is the planet.
        if let Some(path) = self.source.path.clone().filter(|path| *path != self.planet.planet) {
            (self.planet.planet, self.planet.body) =
                (path.clone(), Some(self.world[self.chosen].name().to_owned()));
            self.reloader.watch(path);
        }
        let unsaved = self.source.is_changed().then(|| self.source.text.clone());
        self.reloader.load_with(self.planet.clone(), self.load_options.clone(), unsaved);
    }

    /// Shows the planet as it has last been loaded, or why it has not.
    pub fn take_news(&mut self) {
        let Some((options, loaded)) = self.reloader.latest() else { return };
        self.source.follow();
        let before = (self.seed, self.world.clone(), self.chosen);
        match loaded.and_then(|(world, body, text)| {
            self.change_planet(options.seed, world, body).map(|()| text)
        }) {
            Ok(text) => {
                self.problems.succeed(&self.world);
                self.last_good.get_or_insert(before);
                self.is_withheld = false;
                self.skin.into_iter().for_each(|skin| self.dress(Some(skin)));
                self.workshop.iter_mut().for_each(|workshop| workshop.follow_files(options.seed));
                // If the text has moved on, another load is on its way.
                if text == self.source.text {
                    self.tree.follow(&self.world[self.body], &text);
                }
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
            // A body whose name or file has changed keeps its edits, unless it has some there.
            let known = self.world.body(world[body].name()).ok();
            if seed == self.seed
                && known.is_none_or(|known| known.id() == self.body)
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
        (self.travel, self.glide) = (Travel::default(), None);
        Ok(())
    }

    /// Puts the pilot at another body, whose own edits are opened.
    pub fn arrive(&mut self, camera: Camera) -> Result<()> {
        let (body, mut world) = (camera.body, self.world.clone());
        if body != self.body {
            let path = edits_path(&self.planet, &world[body], body == self.chosen, self.seed)?;
            let history = self.take_history(path, &mut world, body)?;
            self.replace_history(history);
            self.inspector = Inspector::new(&world[body], None, None);
            self.tree.follow(&world[body], &self.source.text);
            self.options.detail_for = None;
        }
        self.pilot = Pilot::new(&world[body], camera, self.options);
        (self.world, self.body, self.glide) = (world, body, None);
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
