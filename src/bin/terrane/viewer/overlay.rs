//! The readout, the hint and the brushes, drawn over the planet.

use egui::{Align2, Color32, RichText, Ui};
use terrane::glam::{DVec3, UVec2};
use terrane::houses::Skin;
use terrane::{LatLon, Quality, Stats, ViewOptions};

use super::brush::Tool;
use super::scene::Scene;
use crate::ui::words::{length, place};
use crate::ui::{DIM, MARGIN, legend, panel};

const FLYING_HINT: &str = "drag: orbit  ·  scroll: approach  ·  right-drag or arrows: look  ·  WASD, Q, E: fly  ·  Shift: faster  ·  G: walk  ·  [ ]: time  ·  click: probe";
const WALKING_HINT: &str =
    "drag or arrows: look  ·  WASD: walk  ·  Shift: run  ·  Space: jump  ·  G: fly";
const WORKSHOP_HINT: &str = "drag: go round  ·  scroll: approach  ·  G: walk in  ·  N: next seed  ·  K: next skin  ·  [ ]: time";

pub struct Readout {
    pub stats: Stats,
    /// Seconds.
    pub frame_time: f64,
}

pub fn title(scene: &Scene) -> String {
    if let Some(workshop) = &scene.workshop {
        return workshop.title();
    }
    format!(
        "{}{}, {}, {} – terrane",
        if scene.problems.has_failed() { "(not loaded) " } else { "" },
        scene.body().name(),
        place(scene.pilot.place(), 2),
        length(scene.pilot.altitude)
    )
}

pub fn show(ui: &Ui, scene: &mut Scene, readout: &Readout) {
    outline_brush(ui, scene);
    mark_probe(ui, scene);
    let size = UVec2::new(ui.max_rect().width() as u32, ui.max_rect().height() as u32);
    if scene.options.effects.bodies && !scene.options.terrain_only && !scene.travel.is_under_way() {
        let shown = scene.camera(size);
        if let Some(body) = super::labels::show(ui, &scene.world, &scene.pilot.camera(size), &shown)
        {
            scene.travel.set_out(shown, &scene.world[body], size);
        }
    }
    if let Some(workshop) = &mut scene.workshop {
        workshop.show(ui);
    }
    let top =
        panel(ui, "readout", (Align2::LEFT_TOP, 0.0), false, |ui| show_readout(ui, scene, readout));
    panel(ui, "tools", (Align2::RIGHT_TOP, 0.0), true, |ui| {
        ui.set_width(150.0);
        if scene.workshop.is_none() {
            show_brushes(ui, scene);
        }
        show_skins(ui, scene);
        show_inspection(ui, scene);
        show_picture(ui, &mut scene.options);
    });
    let bottom = if scene.workshop.is_none() { show_hint(ui, scene) } else { 0.0 };
    let (height, skips) = scene.problems.show(ui, bottom);
    if skips {
        scene.load_options.skip_unknown = true;
        scene.reload();
    }
    if let Some(shown) = &scene.inspector.legend {
        legend::show(ui, shown, bottom + height);
    }
    if scene.inspector.probed.is_some() {
        let (body, room) =
            (scene.body().clone(), ui.max_rect().height() - top - bottom - height - 2.0 * MARGIN);
        panel(ui, "probe", (Align2::LEFT_TOP, top), true, |ui| {
            scene.inspector.show_probe(ui, &body, room.max(120.0))
        });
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

fn show_readout(ui: &mut Ui, scene: &Scene, Readout { stats, frame_time }: &Readout) {
    if let Some(goal) = scene.travel.goal() {
        let text = format!("On the way to {}", scene.world[goal].name());
        ui.label(RichText::new(text).size(17.0).color(Color32::WHITE));
        return;
    }
    if scene.workshop.is_some() {
        let hint = if scene.pilot.walking.is_some() { WALKING_HINT } else { WORKSHOP_HINT };
        ui.label(RichText::new(hint.replace("  ·  ", "\n")).size(12.0));
        return;
    }
    let (body, pilot) = (scene.body(), &scene.pilot);
    let ground = body.ground(pilot.place());
    ui.label(RichText::new(body.name()).size(17.0).color(Color32::WHITE));
    ui.label(place(pilot.place(), 5));
    ui.label(format!(
        "{} up, heading {:.0}°",
        length(pilot.altitude),
        pilot.heading().round() % 360.0
    ));
    let biome = body.biome_names().get(ground.biome).map_or("Ground", String::as_str);
    ui.label(format!("{biome} at {}", length(ground.height)));
    let progress = match stats {
        _ if scene.is_withheld => "not opened yet".to_owned(),
        Stats { tiles: 1.., compiling: true, .. } => "compiling…".to_owned(),
        Stats { tiles: 0, settled: false, .. } => "preparing the planet…".to_owned(),
        _ => format!(
            "{} tiles, {}k triangles, {:.0} ms",
            stats.tiles,
            stats.triangles / 1000,
            frame_time * 1e3
        ),
    };
    ui.label(RichText::new(progress).size(11.0).color(DIM));
}

fn show_brushes(ui: &mut Ui, scene: &mut Scene) {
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

fn show_skins(ui: &mut Ui, scene: &mut Scene) {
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

fn show_inspection(ui: &mut Ui, scene: &mut Scene) {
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

fn show_picture(ui: &mut Ui, options: &mut ViewOptions) {
    egui::CollapsingHeader::new("Picture").show_unindented(ui, |ui| {
        ui.horizontal(|ui| {
            for quality in [Quality::Low, Quality::Medium, Quality::High] {
                ui.selectable_value(&mut options.quality, quality, format!("{quality:?}"));
            }
        });
        options
            .effects
            .switches()
            .into_iter()
            .for_each(|(name, is_on)| _ = ui.checkbox(is_on, name));
    });
}

/// Where the ground at a place is in the window, unless it is behind the eye.
fn on_screen(ui: &Ui, scene: &Scene, place: LatLon) -> Option<egui::Pos2> {
    let (body, window) = (scene.body(), ui.max_rect());
    let camera = scene.pilot.camera(UVec2::new(window.width() as u32, window.height() as u32));
    let seen = camera.orientation.inverse()
        * (place.up() * (body.radius() + body.height(place)) - camera.eye);
    let from_middle = (seen * camera.focal_length() / -seen.z).as_vec3();
    (seen.z < 0.0).then(|| window.center() + egui::vec2(from_middle.x, -from_middle.y))
}

fn mark_probe(ui: &Ui, scene: &Scene) {
    if let Some(at) =
        scene.inspector.probed.as_ref().and_then(|&(place, _)| on_screen(ui, scene, place))
    {
        ui.painter().circle_stroke(at, 6.0, (3.5, Color32::from_black_alpha(160)));
        ui.painter().circle_stroke(at, 6.5, (1.5, Color32::WHITE));
    }
}

/// Draws the brush's rim on the ground, and the path that it has covered.
fn outline_brush(ui: &Ui, scene: &Scene) {
    let Some(hit) = scene.pointed_at else { return };
    let (body, on_screen) = (scene.body(), |place| on_screen(ui, scene, place));
    let middle = LatLon::under(hit.point);
    let rim = (0..=48).map(|step| {
        let (sin, cos) = (f64::from(step) / 48.0 * std::f64::consts::TAU).sin_cos();
        let outward: DVec3 = middle.east() * cos + middle.north() * sin;
        LatLon::under(middle.up() + outward * scene.brush.radius / body.radius())
    });
    let trail = scene.brush.trail().iter().map(|&(place, _)| place);
    for line in [rim.filter_map(on_screen).collect(), trail.filter_map(on_screen).collect()] {
        ui.painter().line(line, (1.5, Color32::from_white_alpha(200)));
    }
}
