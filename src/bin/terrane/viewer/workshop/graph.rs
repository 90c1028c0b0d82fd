//! Draws a pipeline's nodes and wires, and lets them be moved and joined.

use egui::epaint::CubicBezierShape;
use egui::{Align2, Color32, FontId, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};
use terrane::houses::{NodeOutline, Wire};

use crate::ui::DIM;

const WIDTH: f32 = 104.0;
const HEADER: f32 = 32.0;
const ROW: f32 = 15.0;
/// From one node to the next, where the file does not say.
const PITCH: Vec2 = vec2(134.0, 76.0);
/// A wire that is let go within this of a port joins it.
const SNAP: f32 = 16.0;

#[derive(Default)]
pub struct Graph {
    pub chosen: Option<usize>,
    /// The part of it that is in view.
    seen: Option<Rect>,
    /// The node that is being dragged, and how far it has come.
    dragged: Option<(usize, Vec2)>,
}

pub enum Change {
    Moved(usize, Pos2),
    /// A node, the index of its port, and what that is to read.
    Wired(usize, usize, Option<usize>),
}

pub fn colour(wire: Wire) -> Color32 {
    if wire == Wire::House {
        Color32::from_rgb(235, 165, 80)
    } else {
        Color32::from_rgb(100, 180, 240)
    }
}

/// Each node stands one column before the first that reads it, with the house's chain along the top.
fn arranged(nodes: &[NodeOutline]) -> Vec<Pos2> {
    let mut columns = vec![0; nodes.len()];
    let wires = || {
        nodes
            .iter()
            .enumerate()
            .flat_map(|(to, node)| node.inputs.iter().flatten().map(move |&from| (from, to)))
    };
    for _ in 0..nodes.len().min(64) {
        wires().for_each(|(from, to)| {
            columns[to] = columns[to].max(columns[from] + 1).min(nodes.len())
        });
    }
    for index in (0..nodes.len()).rev().filter(|&index| nodes[index].kind.gives == Wire::Selection)
    {
        let first = wires().filter(|&(from, _)| from == index).map(|(_, to)| columns[to]).min();
        columns[index] = first.map_or(columns[index], |first| first.saturating_sub(1));
    }
    let row = |index: usize| {
        let rank = |other: usize| (nodes[other].kind.gives != Wire::House, other);
        (0..nodes.len())
            .filter(|&other| columns[other] == columns[index] && rank(other) < rank(index))
            .count()
    };
    let place = |(index, node): (usize, &NodeOutline)| match node.at {
        Some([x, y]) => pos2(x as f32, y as f32),
        None => (vec2(columns[index] as f32, row(index) as f32) * PITCH).to_pos2(),
    };
    nodes.iter().enumerate().map(place).collect()
}

fn input(frame: Rect, port: usize) -> Pos2 {
    frame.left_top() + vec2(0.0, HEADER + (port as f32 + 0.6) * ROW)
}

fn output(frame: Rect) -> Pos2 {
    frame.right_top() + vec2(0.0, HEADER / 2.0)
}

fn wire(ui: &Ui, [from, to]: [Pos2; 2], colour: Color32) {
    let bend = vec2(((to.x - from.x).abs() / 2.0).clamp(16.0, 120.0), 0.0);
    let points = [from, from + bend, to - bend, to];
    ui.painter().add(CubicBezierShape::from_points_stroke(
        points,
        false,
        Color32::TRANSPARENT,
        Stroke::new(1.8, colour),
    ));
}

impl Graph {
    pub fn show(&mut self, ui: &mut Ui, nodes: &[NodeOutline]) -> Option<Change> {
        let mut seen =
            self.seen.unwrap_or(Rect::from_min_size(pos2(-14.0, -14.0), ui.available_size()));
        let shown = egui::Scene::new()
            .zoom_range(0.15..=1.5)
            .show(ui, &mut seen, |ui| self.draw(ui, nodes));
        self.seen = Some(if shown.response.double_clicked() { Rect::ZERO } else { seen });
        self.chosen.take_if(|_| shown.response.clicked());
        shown.inner
    }

    fn draw(&mut self, ui: &mut Ui, nodes: &[NodeOutline]) -> Option<Change> {
        let frame = |(index, at): (usize, Pos2)| {
            let moved = self
                .dragged
                .filter(|&(dragged, _)| dragged == index)
                .map_or(Vec2::ZERO, |(_, moved)| moved);
            Rect::from_min_size(
                at + moved,
                vec2(WIDTH, HEADER + 4.0 + ROW * nodes[index].kind.ports.len() as f32),
            )
        };
        let frames: Vec<Rect> = arranged(nodes).into_iter().enumerate().map(frame).collect();
        for (index, node) in nodes.iter().enumerate() {
            for (port, from) in
                node.inputs.iter().enumerate().filter_map(|(port, from)| Some((port, (*from)?)))
            {
                let is_near = self.chosen.is_none_or(|chosen| chosen == index || chosen == from);
                wire(
                    ui,
                    [output(frames[from]), input(frames[index], port)],
                    colour(nodes[from].kind.gives).gamma_multiply(if is_near { 0.9 } else { 0.35 }),
                );
            }
        }
        let changes: Vec<Change> = (0..nodes.len())
            .filter_map(|index| self.draw_node(ui, nodes, &frames, index))
            .collect();
        changes.into_iter().next()
    }

    fn draw_node(
        &mut self,
        ui: &mut Ui,
        nodes: &[NodeOutline],
        frames: &[Rect],
        index: usize,
    ) -> Option<Change> {
        let (node, frame, mut change) = (&nodes[index], frames[index], None);
        let body = ui.allocate_rect(frame, Sense::click_and_drag()).on_hover_text(node.kind.about);
        if body.clicked() || body.drag_started() {
            self.chosen = Some(index);
        }
        if body.dragged() {
            self.dragged.get_or_insert((index, Vec2::ZERO)).1 += body.drag_delta();
        } else if self.dragged.take_if(|(dragged, _)| *dragged == index).is_some() {
            change = Some(Change::Moved(index, frame.min));
        }
        let (painter, tint) = (ui.painter(), colour(node.kind.gives));
        let edge = if self.chosen == Some(index) {
            (2.0, Color32::WHITE)
        } else {
            (1.0, tint.gamma_multiply(0.5))
        };
        painter.rect(frame, 5, Color32::from_gray(38), edge, StrokeKind::Outside);
        painter.rect_filled(frame.with_max_y(frame.top() + HEADER), 5, tint.gamma_multiply(0.22));
        let text = |at: Pos2, text: &str, size: f32, colour: Color32| {
            _ = painter.with_clip_rect(frame.intersect(painter.clip_rect())).text(
                at,
                Align2::LEFT_CENTER,
                text,
                FontId::proportional(size),
                colour,
            );
        };
        text(
            frame.min + vec2(8.0, 10.0),
            &format!("{}{}", node.kind.name, if node.is_result { "  (result)" } else { "" }),
            13.0,
            Color32::WHITE,
        );
        text(frame.min + vec2(8.0, 24.0), &node.name, 10.5, DIM);

        let dot = |at: Pos2, key: usize, wire: Wire| {
            let response = ui.interact(
                Rect::from_center_size(at, Vec2::splat(ROW)),
                ui.scope_id().with((index, key)),
                Sense::click_and_drag(),
            );
            painter.circle_filled(at, if response.hovered() { 6.0 } else { 4.0 }, colour(wire));
            response
        };
        for (number, port) in node.kind.ports.iter().enumerate() {
            text(input(frame, number) + vec2(9.0, 0.0), port.name, 11.0, Color32::from_gray(215));
            if dot(input(frame, number), number, port.wire)
                .on_hover_text("Click to unwire")
                .clicked()
            {
                change = Some(Change::Wired(index, number, None));
            }
        }
        let source = dot(output(frame), usize::MAX, node.kind.gives);
        if let Some(pointer) = source.interact_pointer_pos() {
            wire(ui, [output(frame), pointer], tint);
            let ports = nodes.iter().enumerate().flat_map(|(to, other)| {
                other
                    .kind
                    .ports
                    .iter()
                    .enumerate()
                    .map(move |(number, port)| (to, number, port.wire))
            });
            let gap = |&(to, number, _): &(usize, usize, Wire)| {
                input(frames[to], number).distance(pointer)
            };
            let nearest = ports
                .filter(|port| port.0 != index && port.2 == node.kind.gives && gap(port) < SNAP)
                .min_by_key(|port| gap(port).to_bits());
            change = nearest
                .filter(|_| source.drag_stopped())
                .map(|(to, number, _)| Change::Wired(to, number, Some(index)));
        }
        change
    }
}
