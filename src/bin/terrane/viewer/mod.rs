//! The viewer: a window onto one body.

mod autosave;
mod brush;
mod controls;
mod dialogs;
mod glide;
mod going;
mod history;
mod input;
mod inspector;
mod labels;
mod marks;
mod opening;
mod overlay;
mod pilot;
mod places;
mod problems;
mod readout;
mod reload;
mod scene;
mod screenshot;
mod source;
mod tools;
mod travel;
mod tree;
mod window;
mod workshop;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use crate::cli::{PictureArguments, VantageArguments};
use crate::output;
use crate::planet::{PlanetArguments, describe};
use crate::studio::Studio;
use opening::{Opening, Subject, Wake};
use overlay::Overlay;
use scene::Scene;
use window::Window;

/// A file that fails within this time never opens a window.
const PATIENCE: Duration = Duration::from_millis(400);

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
    show(Subject::Planet(planet.clone(), Some(vantage.clone())), picture)
}

/// Opens one house, with its pipeline's graph.
pub fn run_workshop(studio: &Studio, picture: &PictureArguments) -> Result<()> {
    show(Subject::House(studio.clone()), picture)
}

fn show(subject: Subject, picture: &PictureArguments) -> Result<()> {
    let events = EventLoop::with_user_event().build().ok();
    let proxy = events.as_ref().map(EventLoop::create_proxy);
    let wake: Wake =
        Arc::new(move || _ = proxy.as_ref().map(|proxy| proxy.send_event(News::Loaded)));
    let opening = Opening::start(subject, picture, &wake);
    let scene =
        opening.wait(if events.is_some() { PATIENCE } else { Duration::MAX }).transpose()?;
    let events = events.context(
        "cannot open a window, as there is no display. Run this on a desktop, or draw a picture \
         with `terrane render -o picture.png`",
    )?;
    let (is_blank, scene) = (scene.is_none(), scene.map_or_else(|| Scene::blank(picture), Ok)?);
    let opening = is_blank.then_some(opening);
    let mut viewer = Viewer {
        picture,
        wake,
        scene,
        is_blank,
        opening,
        overlay: Overlay::default(),
        window: None,
        outcome: Ok(()),
    };
    let proxy = events.create_proxy();
    crate::interrupt::stop_gently(move || _ = proxy.send_event(News::Interrupted));
    let ran = events.run_app(&mut viewer);
    viewer.scene.close().and(viewer.outcome).and(ran.map_err(Into::into))
}

enum News {
    Loaded,
    Interrupted,
}

struct Viewer<'a> {
    picture: &'a PictureArguments,
    wake: Wake,
    scene: Scene,
    /// Whether the first scene has yet to open.
    is_blank: bool,
    opening: Option<Opening>,
    overlay: Overlay,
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

    fn take_opened(&mut self) -> Result<()> {
        let Some(opened) = self.opening.as_ref().and_then(|opening| opening.wait(Duration::ZERO))
        else {
            return Ok(());
        };
        self.opening = None;
        let swapped = opened.and_then(|mut scene| {
            scene.options.quality = self.scene.options.quality;
            std::mem::replace(&mut self.scene, scene).close()
        });
        match (std::mem::take(&mut self.is_blank), swapped) {
            (false, Err(error)) => self.complain(&error),
            (_, swapped) => swapped?,
        }
        Ok(())
    }

    fn complain(&mut self, error: &anyhow::Error) {
        output::say(describe(error));
        self.overlay.tell(describe(error).lines().next().unwrap_or_default().to_owned());
    }

    fn draw(&mut self, events: &ActiveEventLoop) -> Result<()> {
        self.take_opened()?;
        self.overlay.loading = self.opening.as_ref().map(|opening| opening.name.clone());
        let Some(window) = &mut self.window else { return Ok(()) };
        // egui panics if the device goes in mid-frame, and the edits must still be saved.
        let drawn =
            catch_unwind(AssertUnwindSafe(|| window.draw(&mut self.scene, &mut self.overlay)));
        window.gpu.check()?;
        let next = drawn.map_err(|_| anyhow!("drawing failed"))??;
        events.set_control_flow(next.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
        Ok(())
    }
}

impl ApplicationHandler<News> for Viewer<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.window.is_none() {
            let opened = Window::open(events, self.picture, &mut self.scene)
                .map(|window| self.window = Some(window));
            self.stop_if_failed(events, opened);
        }
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: StartCause) {
        if matches!(cause, StartCause::ResumeTimeReached { .. }) {
            events.set_control_flow(ControlFlow::Wait);
            self.window.iter().for_each(Window::wake);
        }
    }

    fn user_event(&mut self, events: &ActiveEventLoop, news: News) {
        match news {
            News::Loaded => self.window.iter().for_each(Window::wake),
            News::Interrupted => events.exit(),
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.window.iter_mut().for_each(|window| window.take(&event));
        match event {
            WindowEvent::Destroyed => events.exit(),
            // A window that is minimised draws nothing, so it must not wait for a frame.
            WindowEvent::CloseRequested if !self.scene.edited().is_changed() => events.exit(),
            WindowEvent::CloseRequested => self.overlay.wants_to_quit = true,
            WindowEvent::DroppedFile(_) if self.is_blank => {
                self.overlay.tell("Drop it again once this has opened.".to_owned())
            }
            WindowEvent::DroppedFile(file) => match self.scene.take_dropped(&file) {
                Ok(Some(subject)) => {
                    self.opening = Some(Opening::start(subject, self.picture, &self.wake))
                }
                Ok(None) => {}
                Err(error) => self.complain(&error),
            },
            WindowEvent::RedrawRequested => {
                let drawn = self.draw(events);
                self.stop_if_failed(events, drawn);
                if self.overlay.may_quit {
                    events.exit();
                }
            }
            _ => {}
        }
    }

    /// The surface must go while its display is still there.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.window = None;
    }
}
