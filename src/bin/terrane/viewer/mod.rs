//! The viewer: a window onto one body.

mod autosave;
mod brush;
mod controls;
mod history;
mod inspector;
mod labels;
mod overlay;
mod pilot;
mod problems;
mod reload;
mod scene;
mod travel;
mod window;
mod workshop;

use anyhow::{Context, Result};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::WindowId;

use crate::cli::{PictureArguments, VantageArguments};
use crate::planet::PlanetArguments;
use crate::studio::Studio;
use scene::Scene;
use window::Window;
use workshop::Workshop;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    planet: PlanetArguments,
    #[command(flatten)]
    vantage: VantageArguments,
    #[command(flatten)]
    picture: PictureArguments,
}

pub fn run(Arguments { planet, vantage, picture }: &Arguments) -> Result<()> {
    show(picture, |wake| {
        Scene::open(planet, picture, |body| picture.camera(body, vantage.resolve(body)?), wake)
    })
}

/// Opens one house, with its pipeline's graph.
pub fn run_workshop(studio: &Studio, picture: &PictureArguments) -> Result<()> {
    show(picture, |wake| {
        let workshop = Workshop::open(studio.clone())?;
        let start = |_: &_| workshop.first_camera(picture.size);
        let mut scene = Scene::open(&PlanetArguments::studio(studio.seed), picture, start, wake)?;
        scene.workshop = Some(workshop);
        Ok(scene)
    })
}

fn show(
    picture: &PictureArguments,
    open: impl FnOnce(Box<dyn Fn() + Send>) -> Result<Scene>,
) -> Result<()> {
    let events = EventLoop::new().ok();
    let proxy = events.as_ref().map(EventLoop::create_proxy);
    let scene = open(Box::new(move || _ = proxy.as_ref().map(|proxy| proxy.send_event(()))))?;
    let events = events.context(
        "cannot open a window, as there is no display. Run this on a desktop, or draw a picture \
        with `terrane render -o picture.png`",
    )?;
    let mut viewer = Viewer { picture, scene, window: None, outcome: Ok(()) };
    events.run_app(&mut viewer)?;
    viewer.scene.close().and(viewer.outcome)
}

struct Viewer<'a> {
    picture: &'a PictureArguments,
    scene: Scene,
    window: Option<Window>,
    outcome: Result<()>,
}

impl Viewer<'_> {
    fn stop_if_failed(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            events.exit();
        }
    }
}

impl ApplicationHandler for Viewer<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.window.is_none() {
            let opened = Window::open(events, self.picture, &mut self.scene)
                .map(|window| self.window = Some(window));
            self.stop_if_failed(events, opened);
        }
    }

    /// The planet has been loaded again.
    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        self.window.iter().for_each(Window::wake);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = &mut self.window else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::RedrawRequested => {
                let drawn = window.draw(&mut self.scene);
                self.stop_if_failed(events, drawn);
                if self.scene.wants_to_quit {
                    events.exit();
                }
            }
            event => window.take(&event),
        }
    }

    /// The surface must go while its display is still there.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.window = None;
    }
}
