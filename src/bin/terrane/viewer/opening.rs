//! Opens a scene on another thread, so that the window never stands still.

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use anyhow::{Result, anyhow};
use terrane::houses::Skin;
use terrane::{EditFile, Vantage};

use super::scene::Scene;
use super::workshop::Workshop;
use crate::cli::{PictureArguments, VantageArguments, named_view};
use crate::planet::PlanetArguments;
use crate::studio::Studio;

/// Called from another thread when there is news.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

pub enum Subject {
    /// With no vantage, it is seen from orbit.
    Planet(PlanetArguments, Option<VantageArguments>),
    House(Studio),
}

pub struct Opening {
    pub name: String,
    scene: Receiver<Result<Scene>>,
}

impl Subject {
    fn open(self, picture: &PictureArguments, wake: Wake) -> Result<Scene> {
        match self {
            Self::Planet(planet, vantage) => {
                let start = |body: &_| {
                    picture.camera(
                        body,
                        vantage.map_or_else(
                            || named_view(body, "orbit"),
                            |vantage| vantage.resolve(body),
                        )?,
                    )
                };
                Scene::open(&planet, picture, start, move || wake())
            }
            Self::House(studio) => {
                let (planet, workshop) =
                    (PlanetArguments::studio(studio.seed), Workshop::open(studio)?);
                let mut scene = Scene::open(
                    &planet,
                    picture,
                    |_| workshop.first_camera(picture.size),
                    move || wake(),
                )?;
                (scene.workshop, scene.is_paused) = (Some(workshop), true);
                Ok(scene)
            }
        }
    }
}

impl Opening {
    pub fn start(subject: Subject, picture: &PictureArguments, wake: &Wake) -> Self {
        let (Subject::Planet(PlanetArguments { planet: path, .. }, _)
        | Subject::House(Studio { pipeline: path, .. })) = &subject;
        let (name, picture, wake, (sender, scene)) =
            (path.display().to_string(), picture.clone(), wake.clone(), channel());
        std::thread::spawn(move || {
            _ = sender.send(subject.open(&picture, wake.clone()));
            wake();
        });
        Self { name, scene }
    }

    /// Nothing, if it is not done within `patience`.
    pub fn wait(&self, patience: Duration) -> Option<Result<Scene>> {
        match self.scene.recv_timeout(patience) {
            Err(std::sync::mpsc::RecvTimeoutError::Timeout) => None,
            done => Some(done.unwrap_or_else(|_| Err(anyhow!("opening {} panicked", self.name)))),
        }
    }
}

impl Scene {
    /// One that shows nothing, until the first is open.
    pub fn blank(picture: &PictureArguments) -> Result<Self> {
        let mut picture = picture.clone();
        picture.debug = None;
        let mut scene = Self::open(
            &PlanetArguments::studio(0),
            &picture,
            |body| picture.camera(body, Vantage::default()),
            || (),
        )?;
        scene.is_withheld = true;
        Ok(scene)
    }

    /// Takes a skin or edits into this scene. Anything else is to be opened in its place.
    pub fn take_dropped(&mut self, file: &Path) -> Result<Option<Subject>> {
        match terrane::plumbing::root_name(file).as_deref() {
            Some("skin") => {
                self.world.set_skin(Some(&Skin::open(file)?));
                (self.planet.skin, self.skin) = (Some(file.to_owned()), None);
                self.reload();
            }
            Some("edits") if self.workshop.is_some() => anyhow::bail!("edits need a planet"),
            Some("edits") => {
                let before = self.body().clone();
                crate::planet::apply_edits(&mut self.world, self.body, &EditFile::open(file)?)?;
                self.history.record(Some(before), &self.world[self.body]);
            }
            _ if self.edited().is_changed() => {
                anyhow::bail!("save or discard your changes before you open another file")
            }
            Some("pipeline") => return Ok(Some(Subject::House(Studio::of_file(file.to_owned())))),
            _ => return Ok(Some(Subject::Planet(PlanetArguments::of_file(file.to_owned()), None))),
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[test]
    fn each_kind_of_file_can_be_dropped() {
        let (folder, wake): (_, Wake) = (tempfile::tempdir().unwrap(), Arc::new(|| ()));
        let write = |name: &str, text: &str| {
            std::fs::write(folder.path().join(name), text)
                .map(|()| folder.path().join(name))
                .unwrap()
        };
        let (planet, saved) =
            (write("a.xml", "<Planet name='A' radius='9000'/>"), folder.path().join("saved.xml"));
        let arguments = crate::Cli::parse_from([
            "terrane".as_ref(),
            planet.as_os_str(),
            "--edits".as_ref(),
            saved.as_os_str(),
        ])
        .viewer;
        let open = |subject| {
            Opening::start(subject, &arguments.picture, &wake).wait(Duration::MAX).unwrap()
        };
        let mut scene = open(Subject::Planet(arguments.planet.clone(), None)).unwrap();

        assert!(
            scene
                .take_dropped(&write(
                    "b.xml",
                    "<Edits><Raise lat='0' lon='0' radius='9' amount='2'/></Edits>"
                ))
                .unwrap()
                .is_none()
        );
        assert_eq!(scene.body().height(Default::default()), 2.0);
        let mut dropped =
            |name: &str, text: &str| open(scene.take_dropped(&write(name, text)).unwrap().unwrap());
        assert_eq!(dropped("c.xml", "<Planet name='C' radius='5'/>").unwrap().body().name(), "C");
        assert!(
            dropped("d.xml", "<Pipeline/>").unwrap().workshop.is_some()
                && dropped("e.xml", "<Pla").is_err()
        );
        scene.source.change(None, |text| text.push(' '));
        assert!(
            scene.take_dropped(&planet).is_err()
                && scene.take_dropped(&write("f.xml", "<Skin/>")).is_ok()
        );
        assert!(scene.planet.skin.is_some());
        scene.source.discard();
        scene.close().unwrap();
    }
}
