//! Names the other bodies in the sky. A click on one flies there.

use egui::{Align2, Color32, FontId, Sense, Ui};
use terrane::{BodyId, Camera, LatLon, World};

/// `camera` is the pilot's own, and of the window's size in points. Returns the body that was clicked.
pub fn show(ui: &Ui, world: &World, camera: &Camera, shown: &Camera) -> Option<BodyId> {
    let (own, window) = (&world[camera.body], ui.max_rect());
    let ground = (own.radius() + own.floor(LatLon::under(camera.eye))).min(camera.eye.length());
    let hidden_within = (ground / camera.eye.length()).asin();
    let others = world.bodies().iter().filter(|body| body.id() != camera.body);
    let mut seen: Vec<_> = others
        .filter_map(|body| {
            let other = world.camera_from(shown, body.id())?;
            Some((body, other.orientation.inverse() * -other.eye))
        })
        .filter(|(_, at)| {
            at.z < 0.0 && (camera.orientation * *at).angle_between(-camera.eye) > hidden_within
        })
        .collect();
    // Where names would overlap, the body that looks larger has its way.
    seen.sort_by(|a, b| (a.1.length() / a.0.radius()).total_cmp(&(b.1.length() / b.0.radius())));
    let (mut taken, mut clicked) = (Vec::<egui::Rect>::new(), None);
    for (body, at) in seen {
        let scale = camera.focal_length() / -at.z;
        let below = window.center()
            + egui::vec2((at.x * scale) as f32, ((body.radius() - at.y) * scale) as f32 + 6.0);
        let text = ui.painter().layout_no_wrap(
            body.name().to_owned(),
            FontId::proportional(12.0),
            Color32::PLACEHOLDER,
        );
        let area = Align2::CENTER_TOP.anchor_size(below, text.size()).expand(3.0);
        if window.intersects(area) && taken.iter().all(|other| !other.intersects(area)) {
            let response =
                ui.interact(area, egui::Id::unique(("label", body.name())), Sense::click());
            ui.painter().rect_filled(
                area,
                4,
                Color32::from_black_alpha(if response.hovered() { 200 } else { 70 }),
            );
            ui.painter().galley(area.shrink(3.0).min, text, Color32::from_gray(225));
            clicked = clicked.or(response.on_hover_text("Fly there").clicked().then(|| body.id()));
            taken.push(area);
        }
    }
    clicked
}
