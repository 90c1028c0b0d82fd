//! The panel of a body's modifiers, by pass and hierarchy.

use std::collections::BTreeMap;

use egui::collapsing_header::CollapsingState;
use egui::{Color32, RichText, Ui};
use terrane::{Body, ModifierOutline};

use super::source::Source;
use crate::ui::{DIM, MARGIN, text_field};

const PASSES: [&str; 5] = ["Biome", "Height", "HeightFinal", "Final", "Water"];
/// Attributes that the tree itself shows.
const STRUCTURAL: [&str; 5] = ["type", "name", "pass", "hierarchy", "enabled"];
/// Words in the names of attributes that count something.
const WHOLE: [&str; 4] = ["seed", "octaves", "count", "passes"];

#[derive(Default)]
pub struct Tree {
    pub is_open: bool,
    modifiers: Vec<ModifierOutline>,
    /// For each: its pass, any biome, and its groups.
    paths: Vec<Vec<String>>,
    /// The slot whose readers and writers stand out.
    marked: Option<String>,
}

impl Tree {
    pub fn new(body: &Body, text: &str) -> Self {
        let mut tree = Self::default();
        tree.follow(body, text);
        tree
    }

    /// `text` is what the body was loaded from.
    pub fn follow(&mut self, body: &Body, text: &str) {
        let before = std::mem::replace(&mut self.modifiers, body.modifiers(text));
        let path = |(index, modifier): (usize, &ModifierOutline)| {
            // One that is switched off stays in the pass that it last ran in.
            let last = before
                .get(index)
                .filter(|old| old.line == modifier.line)
                .and_then(|_| self.paths.get(index)?.first().cloned());
            let pass = modifier
                .turn
                .clone()
                .map(|(pass, _)| pass)
                .or(last)
                .unwrap_or("Switched off".into());
            let biome = modifier.biome.and_then(|biome| body.biome_names().get(biome)).cloned();
            let groups = modifier
                .text("hierarchy")
                .and_then(|path| path.rsplit_once('/'))
                .unwrap_or_default()
                .0
                .split('/')
                .map(str::trim);
            [pass]
                .into_iter()
                .chain(biome)
                .chain(groups.filter(|name| !name.is_empty()).map(str::to_owned))
                .collect()
        };
        self.paths = self.modifiers.iter().enumerate().map(path).collect();
    }

    /// `top` is the height of what it stands under.
    pub fn show(&mut self, ui: &Ui, source: &mut Source, top: f32) {
        let (mut is_open, height) =
            (self.is_open, (ui.max_rect().height() - top - 9.0 * MARGIN).max(120.0));
        let window = egui::Window::new("Modifiers")
            .open(&mut is_open)
            .default_pos([MARGIN, top + MARGIN])
            .default_size([360.0, height]);
        window.show(ui.ctx(), |ui| {
            ui.horizontal(|ui| source.show(ui));
            source.show_refusal(ui);
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                let mut all: Vec<usize> = (0..self.modifiers.len()).collect();
                all.sort_by_key(|&index| {
                    PASSES
                        .iter()
                        .position(|pass| *pass == self.paths[index][0])
                        .unwrap_or(PASSES.len())
                });
                self.show_group(ui, source, &all, 0);
                ui.collapsing("Slots", |ui| self.show_slots(ui));
            });
        });
        self.is_open = is_open;
    }

    /// A group stands where its first member does.
    fn show_group(&mut self, ui: &mut Ui, source: &mut Source, members: &[usize], depth: usize) {
        let mut shown: Vec<String> = Vec::new();
        for &index in members {
            match self.paths[index].get(depth).cloned() {
                None => self.show_modifier(ui, source, index),
                Some(name) if !shown.contains(&name) => {
                    let within: Vec<usize> = members
                        .iter()
                        .copied()
                        .filter(|&other| self.paths[other].get(depth) == Some(&name))
                        .collect();
                    egui::CollapsingHeader::new(RichText::new(&name).strong())
                        .default_open(depth == 0)
                        .show(ui, |ui| self.show_group(ui, source, &within, depth + 1));
                    shown.push(name);
                }
                Some(_) => {}
            }
        }
    }

    fn show_modifier(&mut self, ui: &mut Ui, source: &mut Source, index: usize) {
        let (modifier, id) = (&mut self.modifiers[index], egui::Id::unique(("modifier", index)));
        let mut is_on =
            modifier.text("enabled").is_none_or(|text| !text.eq_ignore_ascii_case("false"));
        let kind = modifier.text("type").unwrap_or_default().rsplit('.').next().unwrap_or_default();
        let title = format!("{} {}", kind, modifier.text("name").unwrap_or_default());
        let has =
            |names: &[String]| self.marked.as_ref().is_some_and(|marked| names.contains(marked));
        let colour = [
            (has(&modifier.writes), Color32::from_rgb(235, 165, 80)),
            (has(&modifier.reads), Color32::from_rgb(100, 180, 240)),
        ]
        .into_iter()
        .find(|(holds, _)| *holds);
        let header =
            CollapsingState::load_with_default_open(ui.ctx(), id, false).show_header(ui, |ui| {
                if ui
                    .checkbox(
                        &mut is_on,
                        RichText::new(title)
                            .color(colour.map_or(Color32::from_gray(215), |(_, colour)| colour)),
                    )
                    .changed()
                {
                    source.change(None, |text| {
                        modifier.set(text, "enabled", (!is_on).then_some("false"))
                    });
                }
                ui.add(
                    egui::Label::new(
                        RichText::new(modifier.writes.join(", ")).size(11.0).color(DIM),
                    )
                    .truncate(),
                );
            });
        header.body(|ui| {
            ui.label(
                RichText::new(format!(
                    "line {}; reads {}",
                    modifier.line,
                    if modifier.reads.is_empty() {
                        "nothing".into()
                    } else {
                        modifier.reads.join(", ")
                    }
                ))
                .size(11.0)
                .color(DIM),
            );
            egui::Grid::new(id).num_columns(2).show(ui, |ui| {
                for (name, value) in modifier.attributes.clone().into_iter().filter(|(name, _)| {
                    !STRUCTURAL.iter().any(|own| own.eq_ignore_ascii_case(name))
                }) {
                    ui.label(&name);
                    if let Some(new) = field(ui, id.with(&name), &name.to_lowercase(), &value) {
                        source.change(Some(id.with(&name)), |text| {
                            modifier.set(text, &name, Some(&new))
                        });
                    }
                    ui.end_row();
                }
            });
        });
    }

    fn show_slots(&mut self, ui: &mut Ui) {
        let mut slots: BTreeMap<&String, [Vec<String>; 2]> = BTreeMap::new();
        for modifier in &self.modifiers {
            for (side, names) in [&modifier.writes, &modifier.reads].into_iter().enumerate() {
                names.iter().for_each(|name| {
                    slots.entry(name).or_default()[side].push(modifier.line.to_string())
                });
            }
        }
        ui.label(
            RichText::new("Click one to colour its writers orange and its readers blue.")
                .size(11.0)
                .color(DIM),
        );
        for (name, lines) in slots {
            ui.horizontal_wrapped(|ui| {
                if ui.selectable_label(self.marked.as_ref() == Some(name), name).clicked() {
                    self.marked =
                        self.marked.take().filter(|marked| marked == name).xor(Some(name.clone()));
                }
                let [writers, readers] = lines
                    .map(|lines| if lines.is_empty() { "none".into() } else { lines.join(", ") });
                ui.label(
                    RichText::new(format!("written on line {writers}; read on {readers}"))
                        .size(11.0)
                        .color(DIM),
                );
            });
        }
    }
}

/// A slider for a number, and else a field. Gives the new text.
fn field(ui: &mut Ui, id: egui::Id, name: &str, value: &str) -> Option<String> {
    // A list that is being typed starts as a number.
    let is_text =
        name.contains("index") || name == "expression" || ui.memory(|memory| memory.has_focus(id));
    let Some(before) = value.parse::<f64>().ok().filter(|number| number.is_finite() && !is_text)
    else {
        return text_field(ui, id, Some(value));
    };
    // The range is that about the first value seen, so that it holds still under the pointer.
    let first = ui.data_mut(|data| *data.get_temp_mut_or(id, before));
    let (is_whole, mut number) = (WHOLE.iter().any(|word| name.contains(word)), before);
    let reach =
        if first == 0.0 { 1.0 } else { 2.0 * first.abs() }.max(if is_whole { 10.0 } else { 0.0 });
    let slider = egui::Slider::new(&mut number, if first > 0.0 { 0.0 } else { -reach }..=reach)
        .clamping(egui::SliderClamping::Never);
    let has_changed = ui.add(if is_whole { slider.integer() } else { slider }).changed();
    (has_changed && number != before).then(|| number.to_string())
}
