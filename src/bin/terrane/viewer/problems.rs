//! What is wrong with the planet's file, on the screen and on standard error.

use egui::{Align2, Color32, RichText, Ui};
use terrane::World;

use crate::output;
use crate::planet::{describe, has_only_unknown_types, print_messages};
use crate::ui::{self, MARGIN};

const AMBER: Color32 = Color32::from_rgb(255, 205, 110);

#[derive(Default)]
pub struct Problems {
    /// Why the last load failed, if it did.
    failure: Option<String>,
    can_skip: bool,
    /// Of the last load that did not.
    warnings: Vec<String>,
}

impl Problems {
    pub fn fail(&mut self, error: &anyhow::Error) {
        let text = describe(error);
        output::say(&text);
        (self.failure, self.can_skip) = (Some(text), has_only_unknown_types(error));
    }

    pub fn succeed(&mut self, world: &World) {
        let warnings: Vec<String> = world.warnings().iter().map(ToString::to_string).collect();
        if warnings != self.warnings {
            print_messages(world.warnings());
        }
        *self = Self { warnings, ..Self::default() };
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Above the bottom edge by `inset` more. Returns its height, and whether the user has chosen to
    /// leave unknown modifiers out.
    pub fn show(&self, ui: &Ui, inset: f32) -> (f32, bool) {
        if self.failure.is_none() && self.warnings.is_empty() {
            return (0.0, false);
        }
        let (room, mut skips) = (ui.max_rect().size(), false);
        let listing = |ui: &mut Ui, text: &str| {
            let area = egui::ScrollArea::vertical()
                .max_height(room.y * 0.35)
                .min_scrolled_height(room.y * 0.35);
            area.show(ui, |ui| {
                ui.add(egui::Label::new(RichText::new(text).monospace()).wrap().selectable(true))
            });
        };
        let height = ui::panel(ui, "problems", (Align2::CENTER_BOTTOM, inset), true, |ui| {
            ui.set_max_width((room.x - 4.0 * MARGIN).min(900.0));
            let Some(failure) = &self.failure else {
                let heading =
                    RichText::new(format!("Warnings: {}", self.warnings.len())).color(AMBER);
                let header = egui::CollapsingHeader::new(heading)
                    .id_salt("warnings")
                    .default_open(self.warnings.len() < 3);
                header.show_unindented(ui, |ui| listing(ui, &self.warnings.join("\n")));
                return;
            };
            ui.label(
                RichText::new("The file did not load. Save it again to retry.")
                    .color(Color32::LIGHT_RED),
            );
            listing(ui, failure);
            skips = self.can_skip
                && (ui.button("Open it without these modifiers (Enter)").clicked()
                    || (!ui.egui_wants_keyboard_input()
                        && ui.input(|input| input.key_pressed(egui::Key::Enter))));
        });
        (height, skips)
    }
}
