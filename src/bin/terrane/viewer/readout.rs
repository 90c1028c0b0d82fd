//! Where the eye is, and how the frames are going.

use std::collections::VecDeque;

use egui::{Color32, RichText, Ui, pos2, vec2};
use terrane::Stats;

use super::scene::Scene;
use crate::ui::DIM;
use crate::ui::words::{length, place};

const FRAMES: usize = 150;

#[derive(Default)]
pub struct Readout {
    pub stats: Stats,
    /// In milliseconds, oldest first.
    frame_times: VecDeque<f32>,
    pub has_graph: bool,
}

impl Readout {
    pub fn note_frame(&mut self, seconds: f64) {
        self.frame_times.push_back(seconds as f32 * 1e3);
        self.frame_times.drain(..self.frame_times.len().saturating_sub(FRAMES));
    }

    pub fn show(&self, ui: &mut Ui, scene: &Scene) {
        let heading = |ui: &mut Ui, text: &str| {
            _ = ui.label(RichText::new(text).size(17.0).color(Color32::WHITE))
        };
        if let Some(goal) = scene.travel.goal() {
            return heading(ui, &format!("On the way to {}", scene.world[goal].name()));
        }
        let (body, pilot) = (scene.body(), &scene.pilot);
        let (ground, minutes) =
            (body.ground(pilot.place()), (pilot.hour() * 60.0).round() as u32 % 1440);
        heading(ui, body.name());
        ui.label(place(pilot.place(), 5));
        ui.label(format!(
            "{} up, heading {:.0}°, {}/s",
            length(pilot.altitude),
            pilot.heading().round() % 360.0,
            length(scene.speed)
        ));
        let biome = body.biome_names().get(ground.biome).map_or("Ground", String::as_str);
        ui.label(format!(
            "{biome} at {}, {:02}:{:02}",
            length(ground.height),
            minutes / 60,
            minutes % 60
        ));
        let recent = self.frame_times.iter().rev().take(10);
        let progress = match self.stats {
            _ if scene.is_withheld => "not opened yet".to_owned(),
            Stats { tiles: 1.., compiling: true, .. } => "compiling…".to_owned(),
            Stats { tiles: 0, settled: false, .. } => "preparing the planet…".to_owned(),
            Stats { tiles, triangles, .. } => format!(
                "{tiles} tiles, {}k triangles, {:.0} ms",
                triangles / 1000,
                recent.clone().sum::<f32>() / recent.len().max(1) as f32
            ),
        };
        ui.label(RichText::new(progress).size(11.0).color(DIM));
        if self.has_graph {
            self.show_graph(ui);
        }
    }

    fn show_graph(&self, ui: &mut Ui) {
        let (response, painter) =
            ui.allocate_painter(vec2(FRAMES as f32 + 40.0, 44.0), egui::Sense::hover());
        let (area, longest) =
            (response.rect, self.frame_times.iter().copied().fold(20.0, f32::max));
        let point = |(index, time): (usize, &f32)| {
            pos2(area.left() + index as f32, area.bottom() - area.height() * time / longest)
        };
        painter.rect_filled(area, 3, Color32::from_white_alpha(10));
        painter.line(
            self.frame_times.iter().enumerate().map(point).collect(),
            (1.0, Color32::LIGHT_GREEN),
        );
        painter.text(
            area.right_top(),
            egui::Align2::RIGHT_TOP,
            format!("{longest:.0} ms"),
            egui::FontId::proportional(10.0),
            DIM,
        );
    }
}
