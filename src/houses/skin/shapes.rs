//! Reads the shapes that a part is built of.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, DVec3, EulerRot, Mat3, Quat, Vec3};

use super::Sheet;
use super::read::Reader;
use crate::document::{Between, Node, suggestion};
use crate::houses::mesh::SIMPLE_NAMES;
use crate::houses::{Facing, Name, name_of, names_in};

/// Metres from a part's origin.
const FARTHEST: f64 = 100.0;
/// In one part, and in a whole skin.
const MOST_SHAPES: [usize; 2] = [1000, 200_000];

#[derive(Clone, Copy)]
pub(in crate::houses) struct Shape {
    /// From its mesh to its part.
    pub transform: Affine3A,
    pub mesh: usize,
    pub paint: Paint,
    pub chance: f32,
    /// Metres that it is raised by, however its part is stretched.
    pub lift: f32,
    /// Whether it reaches down into the ground.
    pub is_rooted: bool,
    pub swings: bool,
}

#[derive(Clone, Copy)]
pub(in crate::houses) enum Paint {
    Material(usize),
    /// A glTF mesh's own linear colour.
    Own(Vec3),
}

fn vector(node: Node<'_>, name: &'static str) -> Option<Vec3> {
    let found = DVec3::from(node.optional::<[f64; 3]>(name)?);
    let limit = if name == "turn" { 360.0 } else { FARTHEST };
    if found.abs().max_element() > limit {
        node.error_at(name, format!("the numbers of `{name}` must be within {limit} of 0"));
    }
    Some(found.as_vec3())
}

fn turn(node: Node<'_>) -> Quat {
    let [x, y, z] = vector(node, "turn").unwrap_or_default().to_array().map(f32::to_radians);
    Quat::from_euler(EulerRot::YXZ, y, x, z)
}

/// Fits the unit cube to `x`, `y` and `z`, and then shears and turns it about its middle.
fn fitted(node: Node<'_>) -> Affine3A {
    let spans = ["x", "y", "z"].map(|name| {
        let span =
            node.required::<String>(name).and_then(|_| node.between(name, -FARTHEST..=FARTHEST));
        span.unwrap_or(Between(0.0, 1.0))
    });
    let [least, most] = [0.0, 1.0].map(|end| DVec3::from(spans.map(|span| span.at(end))).as_vec3());
    let axis = node.choice(
        "axis",
        &[
            ("y", Mat3::IDENTITY),
            ("x", Mat3::from_rotation_z(-FRAC_PI_2)),
            ("z", Mat3::from_rotation_x(FRAC_PI_2)),
        ],
    );
    let pose = node.choice("facing", &Facing::NAMED).rotation() * axis;
    let [along_x, along_z] =
        node.get("shear", [0.0; 2]).map(|rise| rise.clamp(-FARTHEST, FARTHEST) as f32);
    let shear = Mat3::from_cols(Vec3::X.with_y(along_x), Vec3::Y, Vec3::Z.with_y(along_z));
    let size = Mat3::from_diagonal((most - least).max(Vec3::splat(1e-3)));
    Affine3A::from_mat3_translation(
        Mat3::from_quat(turn(node)) * shear * size * pose,
        least.midpoint(most),
    )
}

/// A box from one point to another, with a width and a thickness.
fn beam(node: Node<'_>) -> Affine3A {
    let [from, to] = ["from", "to"].map(|name| {
        node.required::<String>(name).and_then(|_| vector(node, name)).unwrap_or_default()
    });
    let [width, thickness] =
        node.get("size", [0.1; 2]).map(|side| side.clamp(1e-3, FARTHEST) as f32);
    let along = (to - from).normalize_or(Vec3::Y);
    let across = Vec3::Y.cross(along).normalize_or(Vec3::Z);
    let axes = Mat3::from_cols(
        along * from.distance(to).max(1e-3),
        across.cross(along) * width,
        across * thickness,
    );
    Affine3A::from_mat3_translation(axes, from.midpoint(to))
}

fn placed(node: Node<'_>) -> Affine3A {
    let scale = Vec3::splat(node.within("scale", 1e-4..=1e3, 1.0) as f32);
    Affine3A::from_scale_rotation_translation(
        scale,
        turn(node),
        vector(node, "at").unwrap_or_default(),
    )
}

/// Where each copy goes.
fn copies(node: Node<'_>) -> Vec<Affine3A> {
    let (step, around) = (
        vector(node, "step").unwrap_or_default(),
        node.within("around", -360.0..=360.0, 0.0) as f32,
    );
    let copy = |index: i32| {
        Affine3A::from_rotation_translation(
            Quat::from_rotation_y((around * index as f32).to_radians()),
            step * index as f32,
        )
    };
    let mut copies: Vec<Affine3A> = (0..node.within("repeat", 1..=200, 1)).map(copy).collect();
    for name in names_in(node, "mirror").iter().take(2) {
        match ["x", "z"].iter().position(|axis| axis == name) {
            Some(axis) => {
                let mirror = Affine3A::from_scale(Vec3::ONE - 2.0 * Vec3::AXES[2 * axis]);
                copies.extend(copies.clone().into_iter().map(|copy| mirror * copy));
            }
            None => node.error_at("mirror", format!("`mirror` takes x, z or both, not `{name}`")),
        }
    }
    copies
}

impl Reader<'_> {
    pub fn shapes(&mut self, parent: Node<'_>, sheet: &Sheet) -> Vec<Shape> {
        let mut shapes = Vec::new();
        for node in parent.children_among(&[&SIMPLE_NAMES[..], &["Beam", "Use", "Mesh"]].concat()) {
            let (own, copies) = (self.shapes_of(node, sheet), copies(node));
            self.shape_count += own.len() * copies.len();
            if shapes.len() + own.len() * copies.len() > MOST_SHAPES[0]
                || self.shape_count > MOST_SHAPES[1]
            {
                parent.refuse(format!(
                    "a part has a limit of {} shapes, and a skin of {}",
                    MOST_SHAPES[0], MOST_SHAPES[1]
                ));
                break;
            }
            let (chance, is_rooted, swings) = (
                node.within("chance", 0.0..=1.0, 1.0) as f32,
                node.get("rooted", false),
                node.get("swings", false),
            );
            let lift = node.within("lift", -FARTHEST..=FARTHEST, 0.0) as f32;
            shapes.extend(copies.iter().flat_map(|&copy| {
                own.iter().map(move |shape| Shape {
                    transform: copy * shape.transform,
                    chance: chance * shape.chance,
                    lift: lift + shape.lift,
                    is_rooted: is_rooted || shape.is_rooted,
                    swings: swings || shape.swings,
                    ..*shape
                })
            }));
        }
        if shapes.iter().any(|shape| {
            !shape
                .transform
                .to_cols_array()
                .iter()
                .all(|part| f64::from(part.abs()) <= 10.0 * FARTHEST)
        }) {
            parent.error(format!("this reaches past the limit of {} m", 10.0 * FARTHEST));
        }
        shapes
    }

    fn shapes_of(&mut self, node: Node<'_>, sheet: &Sheet) -> Vec<Shape> {
        let paint = self.material(node, sheet).map(Paint::Material);
        let shape = |transform, mesh, paint| Shape {
            transform,
            mesh,
            paint,
            chance: 1.0,
            lift: 0.0,
            is_rooted: false,
            swings: false,
        };
        if node.is("Use") {
            let (name, place) =
                (name_of(&node.required::<String>("group").unwrap_or_default()), placed(node));
            let Some(group) = self.skin.groups.get(&name) else {
                let advice = suggestion(&name, self.skin.groups.keys().map(Name::as_str));
                node.error_at("group", format!("there is no group `{name}` above{advice}"));
                return Vec::new();
            };
            return group
                .iter()
                .map(|own| Shape {
                    transform: place * own.transform,
                    paint: paint.unwrap_or(own.paint),
                    ..*own
                })
                .collect();
        } else if node.is("Mesh") {
            let place = placed(node);
            return self
                .kit(node)
                .iter()
                .map(|piece| {
                    shape(
                        place * piece.transform,
                        piece.mesh,
                        paint.unwrap_or(Paint::Own(piece.colour)),
                    )
                })
                .collect();
        }
        node.required::<String>("material");
        let (transform, mesh) = match SIMPLE_NAMES.iter().position(|name| node.is(name)) {
            Some(mesh) => (fitted(node), mesh),
            None => (beam(node), 0),
        };
        paint.map(|paint| shape(transform, mesh, paint)).into_iter().collect()
    }
}
