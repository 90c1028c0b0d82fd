//! The panel that holds the graph, the chosen node's values and its cells.

use egui::{Align2, Color32, RichText, Ui, vec2};
use terrane::houses::{Kind, Wire};

use super::graph::{self, Change};
use super::{Workshop, plan};
use crate::ui::{DIM, MARGIN};

/// Of the window's height.
const SHARE: f32 = 0.46;
const SIDEBAR: f32 = 270.0;

impl Workshop {
    pub fn show(&mut self, ui: &Ui) {
        let room = ui.max_rect().size();
        let size = vec2(room.x - MARGIN, room.y * SHARE);
        let window = egui::Window::new("Pipeline")
            .anchor(Align2::CENTER_BOTTOM, vec2(0.0, -MARGIN / 2.0))
            .fixed_size(size);
        window.show(ui.ctx(), |ui| {
            ui.set_min_size(ui.available_size());
            ui.horizontal(|ui| self.show_bar(ui));
            ui.separator();
            let (left, right) = ui
                .available_rect_before_wrap()
                .split_left_right_at_x(ui.max_rect().right() - SIDEBAR.min(size.x / 3.0));
            ui.scope_builder(egui::UiBuilder::new().max_rect(left), |ui| self.show_graph(ui));
            ui.scope_builder(
                egui::UiBuilder::new().max_rect(right.with_min_x(right.left() + MARGIN)),
                |ui| {
                    egui::ScrollArea::vertical()
                        .auto_shrink(false)
                        .show(ui, |ui| self.show_sidebar(ui));
                },
            );
        });
        if self.built != self.wishes() {
            ui.ctx().request_repaint();
        }
    }

    fn show_bar(&mut self, ui: &mut Ui) {
        ui.menu_button("Add", |ui| {
            ui.horizontal_top(|ui| {
                for wire in [Wire::Selection, Wire::House] {
                    ui.vertical(|ui| {
                        ui.set_width(80.0);
                        for kind in Kind::all().filter(|kind| kind.gives == wire) {
                            if ui
                                .button(RichText::new(kind.name).color(graph::colour(wire)))
                                .on_hover_text(kind.about)
                                .clicked()
                            {
                                let after = self.graph.chosen;
                                self.graph.chosen =
                                    Some(self.change(None, |draft| draft.add(kind, after)));
                            }
                        }
                    });
                }
            });
        });
        let templates = self.draft().templates();
        if !templates.is_empty() {
            let name =
                |template: &Option<String>| template.clone().unwrap_or("the pipeline".into());
            egui::ComboBox::from_id_salt("template").selected_text(name(&self.template)).show_ui(
                ui,
                |ui| {
                    for template in [None].into_iter().chain(templates.into_iter().map(Some)) {
                        if ui
                            .selectable_value(&mut self.template, template.clone(), name(&template))
                            .clicked()
                        {
                            self.graph = Default::default();
                        }
                    }
                },
            );
        }
        let mut is_cut = self.studio.cutaway.is_some();
        ui.checkbox(&mut is_cut, "Cut open");
        self.studio.cutaway = is_cut.then(|| self.studio.cutaway.unwrap_or(0));
        if let Some(storey) = &mut self.studio.cutaway {
            ui.add(egui::DragValue::new(storey).range(0..=199).speed(0.03).prefix("storey "));
        }
        ui.checkbox(&mut self.stops_at_chosen, "Stop at the chosen node");
        ui.separator();
        self.source.show(ui);
    }

    fn show_graph(&mut self, ui: &mut Ui) {
        match self.graph.show(ui, &self.nodes) {
            Some(Change::Moved(node, to)) => self.change(None, |draft| {
                draft.set(node, "at", Some(&format!("{:.0},{:.0}", to.x, to.y)))
            }),
            Some(Change::Wired(node, port, from)) => {
                let (port, source) = (
                    self.nodes[node].kind.ports[port].name,
                    from.map(|from| self.nodes[from].name.clone()),
                );
                self.change(None, |draft| draft.set(node, port, source.as_deref()));
            }
            None => {}
        }
    }

    fn show_sidebar(&mut self, ui: &mut Ui) {
        self.source.show_refusal(ui);
        if let Some(problem) = &self.failure {
            ui.label(
                RichText::new(problem.lines().next().unwrap_or_default()).color(Color32::LIGHT_RED),
            )
            .on_hover_text(RichText::new(problem).monospace());
        }
        let Some((index, node)) =
            self.graph.chosen.and_then(|index| Some((index, self.nodes.get(index)?.clone())))
        else {
            let help = "Click a node to see its values and its cells. Drag from a node's right dot to another's left dot to wire them.\n\nDrag the background to move, Ctrl+scroll to zoom, and double-click to see it all.";
            ui.label(RichText::new(help).color(DIM));
            return;
        };
        ui.horizontal(|ui| {
            ui.label(RichText::new(node.kind.name).strong().size(15.0))
                .on_hover_text(node.kind.about);
            if ui.button("Remove").clicked() {
                self.graph.chosen = None;
                self.change(None, |draft| draft.remove(index));
            }
            if node.kind.gives == Wire::House
                && !node.is_result
                && ui.button("Make the result").clicked()
            {
                self.change(None, |draft| draft.set_result(index));
            }
        });
        if self.template.is_none() {
            plan::show(ui, &self.preview);
        }
        egui::Grid::new("values").num_columns(2).show(ui, |ui| {
            for (name, value) in &node.values {
                let id = ui.scope_id().with((&node.name, name));
                ui.label(*name);
                if let Some(text) = crate::ui::text_field(ui, id, value.as_deref()) {
                    self.change(Some(id), |draft| {
                        draft.set(index, name, Some(text.trim()).filter(|text| !text.is_empty()))
                    });
                }
                ui.end_row();
            }
        });
    }
}
