//! `DomainWarping`, which moves the position that a noise is taken at.

use glam::{DMat3, DVec3};

use super::noise::{normaliser, series};
use super::{Node, Stack};
use crate::program::noise::{Octave, Warp};
use crate::program::{Field, Graph, Value};

/// A position, with how much faster than the body's own it moves.
type Moved = ([Value; 3], f64);

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Fractal,
    Basic,
    Scaled,
    Rotate,
    Offset,
    AxialTwist,
    None,
}

const TYPES: &[(&str, Type)] = &[
    ("Fractal", Type::Fractal),
    ("Basic", Type::Basic),
    ("Scaled", Type::Scaled),
    ("Rotate", Type::Rotate),
    ("Offset", Type::Offset),
    ("AxialTwist", Type::AxialTwist),
    ("None", Type::None),
];

pub(super) fn warped(node: Node<'_>, stack: &mut Stack, (position, stretch): Moved) -> Moved {
    node.ignore(&["lockSeed", "seedSyncId"]);
    // The game writes every attribute whatever the type, so all are read.
    let (mut series, seed, amplitude) =
        (series(node), stack.seed(node, "seed"), node.get("amplitude", 0.1));
    let (scale, offset) =
        (DVec3::from_array(node.get("warpScale", [1.0; 3])), node.get("offset", [0.0; 3]));
    let (rotation, axis) = (rotation(node), axis(node, "twistAxis", DVec3::Y));
    let twist = node.get("twistAngle", 0.0);
    let (kind, graph) = (node.choice("domainWarpingType", TYPES), &mut stack.graph);
    if matches!(kind, Type::Basic | Type::Rotate | Type::Offset | Type::AxialTwist) {
        node.report.extension(node.spot(), "this warp as terrane spells its attributes".into());
    }
    match kind {
        Type::None => (position, stretch),
        Type::Scaled => (
            [0, 1, 2].map(|axis| graph.scale(position[axis], scale[axis])),
            stretch * scale.abs().max_element(),
        ),
        Type::Rotate => (graph.transform(rotation, position), stretch),
        Type::Offset => ([0, 1, 2].map(|axis| graph.offset(position[axis], offset[axis])), stretch),
        Type::AxialTwist => {
            (twisted(graph, position, axis, twist), stretch * f64::hypot(1.0, twist.to_radians()))
        }
        Type::Fractal | Type::Basic => {
            stack.stand_ins.insert("fractal domain warping");
            series.truncate(if kind == Type::Basic { 1 } else { usize::MAX });
            let unit = amplitude * normaliser(&series);
            let octaves = series.iter().enumerate().map(|(index, &(frequency, share))| {
                Octave::hashed(seed, index, frequency, share * unit)
            });
            let warp = Warp { octaves: octaves.collect(), stretch };
            (graph.field(Field::Warp(warp), position), stretch)
        }
    }
}

/// From `rotationAxis` and `rotationAngle`. A zero axis means none.
pub(super) fn rotation(node: Node<'_>) -> DMat3 {
    let angle = node.get("rotationAngle", 0.0_f64).to_radians();
    match axis(node, "rotationAxis", DVec3::ZERO) {
        DVec3::ZERO => DMat3::IDENTITY,
        axis => DMat3::from_axis_angle(axis, angle),
    }
}

fn axis(node: Node<'_>, name: &'static str, default: DVec3) -> DVec3 {
    DVec3::from_array(node.get(name, default.to_array())).normalize_or_zero()
}

/// Turns a point about `axis` by `degrees` for each unit that it lies along it.
fn twisted(graph: &mut Graph, point: [Value; 3], axis: DVec3, degrees: f64) -> [Value; 3] {
    let turns = graph.dot(point, axis * degrees / 360.0);
    let [sine, cosine] = graph.sine_and_cosine(turns);
    let matrix = |column: &dyn Fn(DVec3) -> DVec3| {
        let [x, y, z] = DVec3::AXES.map(column);
        DMat3::from_cols(x, y, z)
    };
    let [along, outward, around] = [
        matrix(&|unit| axis * axis.dot(unit)),
        matrix(&|unit| unit - axis * axis.dot(unit)),
        matrix(&|unit| axis.cross(unit)),
    ]
    .map(|matrix| graph.transform(matrix, point));
    [0, 1, 2].map(|part| {
        let sum = graph.add_product(along[part], outward[part], cosine);
        graph.add_product(sum, around[part], sine)
    })
}
