//! Draws the cells at one node, as a plan of each storey.

use std::collections::BTreeSet;

use egui::{Color32, Pos2, Rect, RichText, Sense, Ui, Vec2, vec2};
use terrane::glam::{IVec2, Vec3};
use terrane::houses::{CELL, Layer, Opening, Place, Preview, Usage, Wire};

use crate::ui::DIM;

/// Points across one plan.
const SIDE: f32 = 70.0;
const MOST_STOREYS: usize = 24;

pub fn show(ui: &mut Ui, Preview { cells, selection, .. }: &Preview) {
    let all = || cells.cells().map(|(id, _)| id).chain(selection.iter().map(|spot| spot.cell));
    let [least, most] = [IVec2::min, IVec2::max]
        .map(|pick| all().map(|id| id.plan()).reduce(pick).unwrap_or_default());
    let size = (most - least + 1).as_vec2();
    let step = (SIDE / size.max_element()).min(20.0);
    ui.label(
        RichText::new(format!(
            "{} cells, {} parts, {} selected",
            cells.cells().count(),
            cells.parts().count(),
            selection.len()
        ))
        .color(DIM),
    );
    ui.horizontal_wrapped(|ui| {
        for storey in
            all().map(|id| id.storey).collect::<BTreeSet<i16>>().into_iter().take(MOST_STOREYS)
        {
            let (response, painter) =
                ui.allocate_painter(vec2(size.x, size.y) * step + Vec2::splat(6.0), Sense::hover());
            let at = |point: Vec3| -> Pos2 {
                response.rect.min
                    + Vec2::splat(3.0)
                    + vec2(point.x / CELL - least.x as f32, point.z / CELL - least.y as f32) * step
            };
            let square = |middle: Vec3, size: Vec2| Rect::from_center_size(at(middle), size);
            let mut about = format!("storey {storey}");
            for (id, cell) in cells.cells().filter(|(id, _)| id.storey == storey) {
                let hue = |room: usize| {
                    egui::ecolor::Hsva::new((room as f32 * 0.38).fract(), 0.5, 0.22, 1.0).into()
                };
                let colour = if matches!(cell.usage, Usage::Stairs | Usage::Well) {
                    Color32::from_gray(25)
                } else {
                    cell.room.map_or(Color32::from_gray(85), hue)
                };
                painter.rect_filled(square(id.middle(), Vec2::splat(step - 1.0)), 0, colour);
                if response
                    .hover_pos()
                    .is_some_and(|pointer| square(id.middle(), Vec2::splat(step)).contains(pointer))
                {
                    let parts: BTreeSet<&str> = cells
                        .parts()
                        .filter(|(_, part)| part.cell == id)
                        .map(|(_, part)| part.name.as_str())
                        .collect();
                    about = format!("{id}\n{}", parts.into_iter().collect::<Vec<_>>().join(", "));
                }
            }
            let across = |is_sideways: bool, thickness: f32| {
                if is_sideways { vec2(thickness, step) } else { vec2(step, thickness) }
            };
            for (slot, part) in cells.parts().filter(|(_, part)| part.cell.storey == storey) {
                let (size, colour) = match (slot.layer, part.opening) {
                    (Layer::Wall, None) => {
                        (across(part.facing.step().x != 0, 2.0), Color32::from_gray(230))
                    }
                    (Layer::Wall, Some(Opening::Window)) => {
                        (across(part.facing.step().x != 0, 2.0), Color32::from_rgb(110, 220, 210))
                    }
                    (Layer::Wall, Some(Opening::Door)) => {
                        (across(part.facing.step().x != 0, 2.0), Color32::from_rgb(215, 110, 60))
                    }
                    (Layer::Prop | Layer::Trim | Layer::OnRoof, _) => {
                        (Vec2::splat(step / 4.0), Color32::from_gray(190))
                    }
                    _ => continue,
                };
                painter.rect_filled(square(slot.position(), size), 0, colour);
            }
            for spot in selection.iter().filter(|spot| spot.cell.storey == storey) {
                let size = match spot.place {
                    Place::Cell => Vec2::splat(0.7 * step),
                    Place::Side => across(spot.facing.step().x != 0, 5.0) * 0.8,
                    Place::Corner => Vec2::splat(5.0),
                };
                painter.rect_filled(
                    square(spot.slot(Layer::Trim).position(), size),
                    1,
                    super::graph::colour(Wire::Selection),
                );
            }
            response.on_hover_text(about);
        }
    });
}
