//! Shows how the ground was made: what each modifier does at a clicked place, and any of their
//! outputs as colour.

use egui::{Color32, RichText, Ui};
use terrane::{Body, DebugView, LatLon, Legend, Turn};

use crate::debug::{DebugMode, FIXED};
use crate::ui::{DIM, words};

pub struct Inspector {
    /// From the command line, until the user chooses something else.
    asked: Option<DebugMode>,
    shown: Option<DebugView>,
    pub legend: Option<Legend>,
    pub probed: Option<(LatLon, Vec<Turn>)>,
}

impl Inspector {
    pub fn new(body: &Body, asked: Option<DebugMode>, shown: Option<DebugView>) -> Self {
        Self { asked, shown, legend: shown.and_then(|view| view.legend(body)), probed: None }
    }

    pub fn shown(&self) -> Option<DebugView> {
        self.shown
    }

    pub fn probe(&mut self, body: &Body, place: Option<LatLon>) {
        self.probed = place.map(|place| (place, body.probe(place)));
    }

    /// Goes over to another load of the body, in which lines may have moved.
    pub fn follow(&mut self, before: &Body, now: &Body) {
        let shown = match (&self.asked, self.shown) {
            (Some(mode @ DebugMode::Tap { line: None, .. }), _) => mode.on(now).ok(),
            (_, Some(DebugView::Tap(tap))) => now.matching_tap(before, tap).map(DebugView::Tap),
            (_, other) => other,
        };
        let place = self.probed.as_ref().map(|&(place, _)| place);
        *self = Self::new(now, self.asked.take(), shown);
        self.probe(now, place);
    }

    fn choose(&mut self, body: &Body, shown: Option<DebugView>) {
        if shown != self.shown {
            *self = Self { probed: self.probed.take(), ..Self::new(body, None, shown) };
        }
    }

    pub fn show_choice(&mut self, ui: &mut Ui, body: &Body) {
        let (mut shown, choices) = (self.shown, FIXED.map(|(name, view)| (name, Some(view))));
        let choices = || [("the planet", None)].into_iter().chain(choices);
        let name = choices().find(|&(_, view)| view == shown).map_or("an output", |(name, _)| name);
        egui::ComboBox::from_id_salt("shown").selected_text(name).show_ui(ui, |ui| {
            choices().for_each(|(name, view)| _ = ui.selectable_value(&mut shown, view, name));
        });
        self.choose(body, shown);
    }

    /// Takes at most `height` points.
    pub fn show_probe(&mut self, ui: &mut Ui, body: &Body, height: f32) {
        let Some((place, turns)) = &self.probed else { return };
        let (mut shown, mut closes) = (self.shown, false);
        ui.set_width(340.0);
        ui.horizontal(|ui| {
            closes = ui.small_button("×").clicked();
            let heading =
                format!("{}, {}", words::place(*place, 4), words::length(body.height(*place)));
            ui.label(RichText::new(heading).color(Color32::WHITE));
        });
        ui.label(RichText::new("Click an output to see it as colour.").size(11.0).color(DIM));
        let list = egui::ScrollArea::vertical().auto_shrink([false, true]);
        list.max_height(height - 70.0).min_scrolled_height(height - 70.0).show(ui, |ui| {
            for group in turns.chunk_by(words::is_same_group) {
                ui.separator();
                ui.label(RichText::new(words::group(body, &group[0])).size(11.0).color(DIM));
                group.iter().for_each(|turn| show_turn(ui, turn, &mut shown));
            }
        });
        self.probed.take_if(|_| closes);
        self.choose(body, shown);
    }
}

fn show_turn(ui: &mut Ui, turn: &Turn, shown: &mut Option<DebugView>) {
    ui.add(egui::Label::new(format!("{}   {}", turn.line, words::modifier(turn))).truncate());
    let indent = egui::Frame::new().inner_margin(egui::Margin { left: 22, ..Default::default() });
    let readings = |ui: &mut Ui| {
        for input in &turn.inputs {
            ui.label(RichText::new(words::reading(input)).size(11.0).color(DIM));
        }
        for output in &turn.outputs {
            let view = output.tap.map(DebugView::Tap);
            let button =
                egui::Button::new(RichText::new(words::reading(output)).size(11.0)).small();
            if ui.add(button.selected(view == *shown)).clicked() {
                *shown = view.filter(|_| view != *shown);
            }
        }
        for trouble in &turn.troubles {
            ui.label(RichText::new(trouble).size(11.0).color(Color32::LIGHT_RED));
        }
    };
    indent.show(ui, |ui| ui.horizontal_wrapped(readings));
}
