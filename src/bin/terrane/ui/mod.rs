//! What the viewer and the commands both put over a picture, and how they word it.

pub mod legend;
mod painter;
pub mod words;

use anyhow::Result;
use egui::{Align2, Color32, Ui};

use crate::offscreen::Offscreen;
pub use painter::Painter;

/// Points between a panel and the picture's edge.
pub const MARGIN: f32 = 12.0;
pub const DIM: Color32 = Color32::from_gray(160);

pub fn context() -> egui::Context {
    let context = egui::Context::default();
    context.set_theme(egui::Theme::Dark);
    context
}

/// A dark box at a corner or an edge, `inset` points further in from the top or the bottom. Returns
/// its height.
pub fn panel(
    ui: &Ui,
    name: &str,
    (corner, inset): (Align2, f32),
    takes_input: bool,
    contents: impl FnOnce(&mut Ui),
) -> f32 {
    let area = egui::Area::new(egui::Id::unique(name))
        .anchor(corner, corner.to_sign() * -egui::vec2(MARGIN, MARGIN + inset));
    let shown = area.interactable(takes_input).fade_in(false).show(ui.ctx(), |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.style_mut().interaction.selectable_labels = false;
        ui.visuals_mut().override_text_color = Some(Color32::from_gray(215));
        egui::Frame::new()
            .fill(Color32::from_black_alpha(190))
            .corner_radius(6)
            .inner_margin(9)
            .show(ui, contents);
    });
    shown.response.rect.height() + MARGIN / 2.0
}

/// A field for an attribute. Gives its text when that changes.
pub fn text_field(ui: &mut Ui, id: egui::Id, value: Option<&str>) -> Option<String> {
    // A file drops the blanks at the ends, so the field keeps its own text while it is typed in.
    let typed = ui
        .data(|data| data.get_temp::<String>(id))
        .filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let mut text = typed.unwrap_or_else(|| value.unwrap_or_default().to_owned());
    let has_changed =
        ui.add(egui::TextEdit::singleline(&mut text).id(id).hint_text("default")).changed();
    ui.data_mut(|data| data.insert_temp(id, text.clone()));
    has_changed.then_some(text)
}

/// Draws the last offscreen frame again, with panels over it.
pub fn overlay(offscreen: &Offscreen, mut contents: impl FnMut(&egui::Ui)) -> Result<()> {
    let target = offscreen.drawn()?;
    let (context, size) = (context(), egui::vec2(target.width() as f32, target.height() as f32));
    let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size));
    let mut run =
        || context.run_ui(egui::RawInput { screen_rect, ..Default::default() }, |ui| contents(ui));
    // The first run only finds the panels' sizes.
    let mut output = run();
    output.append(run());
    Painter::new(&offscreen.gpu, target.format()).paint(
        offscreen.gpu.encoder(),
        target,
        (&context, output),
        |pass| offscreen.renderer.render(pass, &offscreen.view),
    );
    Ok(())
}
