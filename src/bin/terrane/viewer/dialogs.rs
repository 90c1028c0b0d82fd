//! Help, and the question that is asked before changes are lost.

use egui::{Color32, Key, Modifiers, RichText, Ui};

use super::input::is_pressed;
use super::source::Source;

const HELP: [(&str, &str); 19] = [
    ("drag", "hold the ground and move it"),
    ("scroll or pinch", "zoom to the pointer"),
    ("middle-drag or Ctrl-drag", "tilt and turn about the pointer"),
    ("right-drag, Alt-drag or arrows", "look around"),
    ("double-click", "fly there"),
    ("W A S D, Q, E", "fly; Shift is faster"),
    ("G", "walk or fly; Space jumps"),
    ("V", "go to the nearest village"),
    ("[ and ], P", "change the time of day; pause clouds and waves"),
    ("1 to 7, 0", "take a brush; put it away"),
    ("Ctrl-Z, Ctrl-Y", "undo and redo a stroke"),
    ("click", "see what each modifier does there"),
    ("M, Ctrl-S", "change the modifiers; save them"),
    ("N, K", "next seed; next skin of the houses"),
    ("C", "copy this view as a command"),
    ("F12", "take a screenshot"),
    ("drop a file", "open a planet, a pipeline, a skin or edits"),
    ("? or F1", "this help"),
    ("Ctrl-Q", "quit"),
];

/// Returns whether it stays open.
pub fn show_help(ui: &Ui) -> bool {
    let shown = egui::Modal::new(egui::Id::unique("help")).show(ui.ctx(), |ui| {
        egui::Grid::new("keys").striped(true).show(ui, |ui| {
            for (input, effect) in HELP {
                ui.label(RichText::new(input).color(Color32::WHITE));
                ui.label(effect);
                ui.end_row();
            }
        });
    });
    !shown.should_close()
}

/// Gives whether to quit, once the user has answered.
pub fn ask_before_quitting(ui: &Ui, source: &mut Source) -> Option<bool> {
    let shown = egui::Modal::new(egui::Id::unique("unsaved")).show(ui.ctx(), |ui| {
        ui.set_width(330.0);
        ui.heading("Save your changes?");
        source.show_target(ui);
        source.show_refusal(ui);
        let answers = |ui: &mut Ui| {
            let mut answer = |name: &str, key: Key| {
                ui.button(name).clicked() || is_pressed(ui, Modifiers::NONE, key)
            };
            match [
                answer("Save (Enter)", Key::Enter),
                answer("Discard (Delete)", Key::Delete),
                answer("Cancel (Esc)", Key::Escape),
            ] {
                [true, ..] => source.save(),
                [_, true, _] => source.discard(),
                [.., cancels] => return cancels,
            }
            false
        };
        ui.horizontal(answers).inner
    });
    (shown.inner || !source.is_changed()).then_some(!shown.inner)
}
