//! Lays out all that is drawn over the planet.

use egui::{Align2, Color32, Key, Modifiers, RichText, Ui};
use terrane::glam::UVec2;

use super::input::is_pressed;
use super::places::{self, Places};
use super::readout::Readout;
use super::scene::Scene;
use super::{dialogs, labels, marks, tools};
use crate::ui::words::{length, place};
use crate::ui::{MARGIN, legend, panel};

const FLYING_HINT: &str =
    "drag: move  ·  scroll: zoom  ·  double-click: fly there  ·  WASD: fly  ·  G: walk  ·  ?: help";
const WALKING_HINT: &str =
    "drag or arrows: look  ·  WASD: walk  ·  Shift: run  ·  Space: jump  ·  G: fly";
const WORKSHOP_HINT: &str = "drag: go round  ·  scroll: approach  ·  G: walk in  ·  N: next seed  ·  K: next skin  ·  [ ]: time";
/// Seconds that a notice stays.
const NOTICED: f64 = 4.0;

/// What outlasts a scene.
#[derive(Default)]
pub struct Overlay {
    pub readout: Readout,
    places: Places,
    has_help: bool,
    /// The name of what is being opened.
    pub loading: Option<String>,
    /// With when it was first shown.
    notice: Option<(String, Option<f64>)>,
    pub wants_screenshot: bool,
    pub wants_to_quit: bool,
    pub may_quit: bool,
}

impl Overlay {
    pub fn title(&self, scene: &Scene) -> String {
        if let Some(name) = &self.loading {
            return format!("(opening) {name} – terrane");
        } else if let Some(workshop) = &scene.workshop {
            return workshop.title();
        }
        let state = if scene.problems.has_failed() {
            "(not loaded) "
        } else if scene.source.is_changed() {
            "(unsaved) "
        } else {
            ""
        };
        format!(
            "{state}{}, {}, {} – terrane",
            scene.body().name(),
            place(scene.pilot.place(), 2),
            length(scene.pilot.altitude)
        )
    }

    pub fn tell(&mut self, notice: String) {
        self.notice = Some((notice, None));
    }

    /// The scene then stands still, and takes no keys.
    pub fn has_dialog(&self) -> bool {
        self.has_help || self.wants_to_quit
    }

    pub fn show(&mut self, ui: &Ui, scene: &mut Scene) {
        let before = (scene.source.text.clone(), scene.source.is_changed());
        self.take_shortcuts(ui, scene);
        if let Some(name) = &self.loading {
            panel(ui, "loading", (Align2::CENTER_CENTER, 0.0), false, |ui| {
                _ = ui.horizontal(|ui| (ui.spinner(), ui.label(format!("Opening {name}"))))
            });
        } else if let Some(workshop) = &mut scene.workshop {
            workshop.show(ui);
            let hint = if scene.pilot.walking.is_some() { WALKING_HINT } else { WORKSHOP_HINT };
            panel(ui, "readout", (Align2::LEFT_TOP, 0.0), false, |ui| {
                _ = ui.label(RichText::new(hint.replace("  ·  ", "\n")).size(12.0))
            });
            self.show_tools(ui, scene);
            scene.problems.show(ui, 0.0);
        } else {
            self.show_planet(ui, scene);
        }
        self.show_notice(ui);
        self.has_help = self.has_help && dialogs::show_help(ui);
        if self.wants_to_quit {
            let source = scene.edited();
            let answer = if source.is_changed() {
                dialogs::ask_before_quitting(ui, source)
            } else {
                Some(true)
            };
            if let Some(quits) = answer {
                (self.may_quit, self.wants_to_quit) = (quits, false);
            }
        }
        if (&scene.source.text, scene.source.is_changed()) != (&before.0, before.1) {
            scene.reload();
        }
    }

    fn take_shortcuts(&mut self, ui: &Ui, scene: &mut Scene) {
        let pressed = |key: Key| is_pressed(ui, Modifiers::NONE, key);
        self.has_help ^= pressed(Key::Questionmark) || pressed(Key::F1);
        self.wants_screenshot |= pressed(Key::F12);
        self.wants_to_quit |= is_pressed(ui, Modifiers::COMMAND, Key::Q);
        if is_pressed(ui, Modifiers::COMMAND, Key::S) && scene.edited().is_changed() {
            scene.edited().save();
            // The panel says why a save was refused.
            scene.tree.is_open |= scene.source.is_changed();
        }
        if scene.workshop.is_none() && pressed(Key::C) {
            places::copy(ui, places::command_line(scene));
            self.tell("Copied this view as a command".into());
        }
    }

    fn show_notice(&mut self, ui: &Ui) {
        let now = ui.input(|input| input.time);
        self.notice.take_if(|(_, since)| now - *since.get_or_insert(now) > NOTICED);
        if let Some((notice, _)) = &self.notice {
            panel(ui, "notice", (Align2::CENTER_TOP, 0.0), false, |ui| _ = ui.label(notice));
            ui.ctx().request_repaint_after_secs(0.5);
        }
    }

    fn show_tools(&mut self, ui: &Ui, scene: &mut Scene) {
        let height = ui.max_rect().height() - 7.0 * MARGIN;
        panel(ui, "tools", (Align2::RIGHT_TOP, 0.0), true, |ui| {
            ui.set_width(160.0);
            egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(
                ui,
                |ui| {
                    if scene.workshop.is_none() {
                        egui::CollapsingHeader::new("Go to")
                            .show_unindented(ui, |ui| self.places.show(ui, scene));
                        tools::show_brushes(ui, scene);
                    }
                    tools::show_time(ui, scene);
                    tools::show_skins(ui, scene);
                    tools::show_inspection(ui, scene);
                    tools::show_picture(ui, scene, &mut self.readout.has_graph);
                    if scene.workshop.is_none() {
                        ui.toggle_value(&mut scene.tree.is_open, "Modifiers (M)");
                    }
                },
            );
        });
    }

    fn show_planet(&mut self, ui: &Ui, scene: &mut Scene) {
        marks::outline_brush(ui, scene);
        marks::mark_probe(ui, scene);
        let size = UVec2::new(ui.max_rect().width() as u32, ui.max_rect().height() as u32);
        if scene.options.effects.bodies
            && !scene.options.terrain_only
            && !scene.travel.is_under_way()
        {
            let clicked =
                labels::show(ui, &scene.world, &scene.pilot.camera(size), &scene.camera(size));
            clicked.into_iter().for_each(|body| scene.go_to_body(body));
        }
        let top =
            panel(ui, "readout", (Align2::LEFT_TOP, 0.0), false, |ui| self.readout.show(ui, scene));
        self.show_tools(ui, scene);
        scene.tree.show(ui, &mut scene.source, top);
        let bottom = show_hint(ui, scene);
        let (height, skips) = scene.problems.show(ui, bottom);
        if skips {
            scene.load_options.skip_unknown = true;
            scene.reload();
        }
        if let Some(shown) = &scene.inspector.legend {
            legend::show(ui, shown, bottom + height);
        }
        if scene.inspector.probed.is_some() {
            let (body, room) = (
                scene.body().clone(),
                ui.max_rect().height() - top - bottom - height - 2.0 * MARGIN,
            );
            panel(ui, "probe", (Align2::LEFT_TOP, top), true, |ui| {
                scene.inspector.show_probe(ui, &body, room.max(120.0))
            });
        }
    }
}

fn show_hint(ui: &Ui, scene: &Scene) -> f32 {
    let hint = if scene.pilot.walking.is_some() { WALKING_HINT } else { FLYING_HINT };
    let width = ui.max_rect().width() - 4.0 * MARGIN;
    panel(ui, "hint", (Align2::CENTER_BOTTOM, 0.0), false, |ui| {
        let text = ui.painter().layout(
            hint.to_owned(),
            egui::FontId::proportional(13.0),
            Color32::from_gray(215),
            width,
        );
        ui.label(text);
    })
}
