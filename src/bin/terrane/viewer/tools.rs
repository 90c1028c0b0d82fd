//! The sections of the panel of tools.

use egui::{Color32, RichText, Ui};
use terrane::Quality;
use terrane::houses::Skin;

use super::brush::Tool;
use super::scene::Scene;
use super::travel::Travel;
use crate::ui::DIM;
use crate::ui::words::length;

pub fn show_brushes(ui: &mut Ui, scene: &mut Scene) {
    egui::CollapsingHeader::new("Shape the ground")
        .open(scene.brush.tool.map(|_| true))
        .show_unindented(ui, |ui| {
            let brush = &mut scene.brush;
            for (key, tool) in (0..).zip([None].into_iter().chain(Tool::ALL.map(Some))) {
                let name = tool.map_or("No brush".to_owned(), |tool| format!("{tool:?}"));
                if ui.selectable_label(brush.tool == tool, format!("{key}   {name}")).clicked() {
                    brush.choose(tool);
                }
            }
            ui.spacing_mut().slider_width = 80.0;
            ui.add(
                egui::Slider::new(&mut brush.size, 0.01..=0.5)
                    .logarithmic(true)
                    .show_value(false)
                    .text(length(brush.radius)),
            );
            ui.add(
                egui::Slider::new(&mut brush.strength, 0.02..=1.0)
                    .show_value(false)
                    .text("strength"),
            );
            if brush.tool == Some(Tool::Paint) {
                ui.color_edit_button_srgb(&mut brush.colour);
            }
            ui.horizontal(|ui| {
                let mut button = |name: &str, is_enabled: bool| {
                    ui.add_enabled(is_enabled, egui::Button::new(name)).clicked()
                };
                match [
                    button("Undo", !scene.history.past.is_empty()),
                    button("Redo", !scene.history.future.is_empty()),
                    button("Reset", true),
                ] {
                    [true, _, _] => scene.undo(),
                    [_, true, _] => scene.redo(),
                    [_, _, true] => scene.reset(),
                    _ => {}
                }
            });
            let saved_in =
                format!("Saved as you work, in {}", scene.history.autosave.path.display());
            ui.add(egui::Label::new(RichText::new(saved_in).size(10.5).color(DIM)).wrap());
        });
    if let Some(failure) = scene.history.autosave.status().failure {
        ui.add(
            egui::Label::new(
                RichText::new(format!("Not saved: {failure}")).color(Color32::LIGHT_RED),
            )
            .wrap(),
        );
    }
}

pub fn show_skins(ui: &mut Ui, scene: &mut Scene) {
    if scene.body().has_houses() {
        egui::CollapsingHeader::new("Skin of houses (K)").show_unindented(ui, |ui| {
            for skin in [None].into_iter().chain(Skin::BUILT_IN.map(Some)) {
                if ui.selectable_label(scene.skin == skin, skin.unwrap_or("their own")).clicked() {
                    scene.dress(skin);
                }
            }
        });
    }
}

pub fn show_inspection(ui: &mut Ui, scene: &mut Scene) {
    egui::CollapsingHeader::new("Seed and view").show_unindented(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label("Seed");
            let (before, seed) = (scene.load_options.seed, &mut scene.load_options.seed);
            let mut typed = *seed;
            // The widget goes through f64, which would round a large seed that nobody has touched.
            if ui.add(egui::DragValue::new(&mut typed).speed(0.05)).changed() {
                *seed = typed;
            }
            *seed = seed.wrapping_add(ui.button("Next (N)").clicked().into());
            if *seed != before {
                scene.reload();
            }
        });
        let body = scene.body().clone();
        ui.horizontal(|ui| {
            ui.label("Show");
            scene.inspector.show_choice(ui, &body);
        });
    });
}

pub fn show_time(ui: &mut Ui, scene: &mut Scene) {
    egui::CollapsingHeader::new("Time").show_unindented(ui, |ui| {
        let mut hour = scene.pilot.hour();
        if ui
            .add(
                egui::Slider::new(&mut hour, 0.0..=23.99)
                    .fixed_decimals(1)
                    .clamping(egui::SliderClamping::Edits),
            )
            .changed()
        {
            scene.pilot.pass_hours(hour - scene.pilot.hour());
            scene.travel = Travel::default();
        }
        ui.checkbox(&mut scene.is_paused, "pause (P)");
    });
}

pub fn show_picture(ui: &mut Ui, scene: &mut Scene, has_graph: &mut bool) {
    egui::CollapsingHeader::new("Picture").show_unindented(ui, |ui| {
        let (camera, options) = (scene.pilot.camera(scene.pilot.size()), &mut scene.options);
        ui.horizontal(|ui| {
            for quality in [Quality::Low, Quality::Medium, Quality::High] {
                ui.selectable_value(&mut options.quality, quality, format!("{quality:?}"));
            }
        });
        let mut is_frozen = options.detail_for.is_some();
        ui.checkbox(&mut is_frozen, "freeze the detail")
            .on_hover_text("Keeps the tiles that this view needs, wherever you then go");
        options.detail_for = is_frozen.then(|| options.detail_for.unwrap_or(camera));
        ui.checkbox(has_graph, "graph of frame times");
        ui.separator();
        options
            .effects
            .switches()
            .into_iter()
            .for_each(|(name, is_on)| _ = ui.checkbox(is_on, name));
    });
}
