//! Says what a debug view's colours mean.

use egui::{Align2, Color32, FontId, Sense, Ui, pos2, vec2};
use terrane::Legend;

use super::{panel, words};

const WIDTH: f32 = 300.0;
const MOST_SWATCHES: usize = 24;

/// At the bottom right, `inset` points further up.
pub fn show(ui: &Ui, legend: &Legend, inset: f32) {
    let colour = |&[r, g, b]: &[u8; 3]| Color32::from_rgb(r, g, b);
    panel(ui, "legend", (Align2::RIGHT_BOTTOM, inset), false, |ui| match legend {
        Legend::Scale { title, range: [least, most], colours } => {
            ui.label(title);
            let (area, _) = ui.allocate_exact_size(vec2(WIDTH, 30.0), Sense::hover());
            let mut bar = egui::Mesh::default();
            for (index, stop) in (0..).zip(colours) {
                let x = area.left() + WIDTH * index as f32 / (colours.len() - 1) as f32;
                bar.colored_vertex(pos2(x, area.top()), colour(stop));
                bar.colored_vertex(pos2(x, area.top() + 13.0), colour(stop));
                bar.indices.extend(
                    (index > 0)
                        .then(|| [0, 1, 2, 1, 2, 3].map(|corner| 2 * index + corner - 2))
                        .into_iter()
                        .flatten(),
                );
            }
            ui.painter().add(bar);
            for (corner, number) in [
                (Align2::LEFT_BOTTOM, *least),
                (Align2::CENTER_BOTTOM, least.midpoint(*most)),
                (Align2::RIGHT_BOTTOM, *most),
            ] {
                let font = FontId::proportional(12.0);
                ui.painter().text(
                    corner.pos_in_rect(&area),
                    corner,
                    words::number(number),
                    font,
                    ui.visuals().text_color(),
                );
            }
        }
        Legend::Swatches(swatches) => {
            for (name, swatch) in swatches.iter().take(MOST_SWATCHES) {
                ui.horizontal(|ui| {
                    let (area, _) = ui.allocate_exact_size(vec2(13.0, 13.0), Sense::hover());
                    ui.painter().rect_filled(area, 2, colour(swatch));
                    ui.label(name);
                });
            }
            match swatches.len() {
                0 => _ = ui.label("This body has no biomes."),
                1..=MOST_SWATCHES => {}
                count => _ = ui.label(format!("and {} more", count - MOST_SWATCHES)),
            }
        }
    });
}
