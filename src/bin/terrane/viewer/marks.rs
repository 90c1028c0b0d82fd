//! What is drawn on the ground: the brush and the probed place.

use egui::{Color32, Ui};
use terrane::LatLon;
use terrane::glam::{DVec3, UVec2};

use super::scene::Scene;

/// Where the ground at a place is in the window, unless it is behind the eye.
fn on_screen(ui: &Ui, scene: &Scene, place: LatLon) -> Option<egui::Pos2> {
    let (body, window) = (scene.body(), ui.max_rect());
    let camera = scene.pilot.camera(UVec2::new(window.width() as u32, window.height() as u32));
    let at = camera.project(place.up() * (body.radius() + body.height(place)))?.as_vec2();
    Some(window.min + egui::vec2(at.x, at.y))
}

pub fn mark_probe(ui: &Ui, scene: &Scene) {
    if let Some(at) =
        scene.inspector.probed.as_ref().and_then(|&(place, _)| on_screen(ui, scene, place))
    {
        ui.painter().circle_stroke(at, 6.0, (3.5, Color32::from_black_alpha(160)));
        ui.painter().circle_stroke(at, 6.5, (1.5, Color32::WHITE));
    }
}

/// Draws the brush's rim on the ground, and the path that it has covered.
pub fn outline_brush(ui: &Ui, scene: &Scene) {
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
