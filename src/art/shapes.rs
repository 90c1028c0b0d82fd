//! The meshes of trees, boulders and grass. Each is 1 high, or for a boulder 1 in radius.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::Mesh;
use super::mesh::Covering;
use super::noise::Dice;

/// Successive turns by this angle never line up.
const GOLDEN_ANGLE: f32 = 2.399_963;

pub(super) fn all() -> [Mesh; 6] {
    [
        conifer(),
        broadleaf(),
        boulder(),
        grass(),
        billboard(Covering::FarConifer),
        billboard(Covering::FarBroadleaf),
    ]
}

fn level(angle: f32) -> Vec3 {
    Vec3::new(angle.cos(), 0.0, angle.sin())
}

/// Drooping sprays, up a straight trunk.
fn conifer() -> Mesh {
    let (mut mesh, mut dice) = (Mesh::default(), Dice(100));
    mesh.limb([Vec3::ZERO, Vec3::Y * 0.95], [0.014, 0.002], 6);
    for index in 0..104 {
        let share = (index as f32 / 104.0).powf(0.9);
        let (outward, root) = (level(GOLDEN_ANGLE * index as f32), Vec3::Y * (0.26 + 0.71 * share));
        let length = (0.2 * (1.0 - share).powf(0.85) + 0.03) * dice.between(0.75, 1.15);
        let along = (outward + Vec3::Y * (0.9 * share * share - 0.5 + dice.between(-0.12, 0.12)))
            .normalize()
            * length;
        let across =
            (outward.cross(Vec3::Y) + Vec3::Y * dice.between(-0.9, 0.9)).normalize() * length * 0.9;
        mesh.sheet([1, 1], Covering::Needles, |uv| {
            let point = root + along * uv.y + across * (uv.x - 0.5);
            (
                point,
                point.with_y(0.0).normalize_or(outward) + Vec3::Y * 0.7,
                (0.25 + 0.75 * uv.y) * (0.6 + 0.4 * share),
            )
        });
    }
    mesh
}

/// Clumps of leaves on the ends of boughs.
fn broadleaf() -> Mesh {
    let (mut mesh, mut dice) = (Mesh::default(), Dice(200));
    let (fork, middle) = (Vec3::new(0.015, 0.33, 0.0), Vec3::Y * 0.6);
    mesh.limb([Vec3::ZERO, fork * 1.05], [0.026, 0.017], 7);
    for bough in 0..13 {
        let rise = 1.0 - 1.55 * (bough as f32 + 0.3) / 13.0;
        let way = level(GOLDEN_ANGLE * bough as f32) * (1.0 - rise * rise).sqrt() + Vec3::Y * rise;
        let clump = middle + way * dice.between(0.19, 0.28);
        mesh.limb([fork * dice.between(0.75, 1.0), clump], [0.01, 0.003], 3);
        for _ in 0..9 {
            let outward = (dice.vector() - 0.5 + way * 0.25).normalize();
            let (first, second) =
                (outward + dice.vector() - 0.5).normalize().any_orthonormal_pair();
            let turn = Vec2::from_angle(dice.between(0.0, TAU)) * dice.between(0.15, 0.21);
            mesh.sheet([1, 1], Covering::Leaves, |uv| {
                let within = turn.rotate(uv - 0.5);
                let point = clump + outward * 0.075 + first * within.x + second * within.y;
                let openness =
                    (point.distance(middle) * 2.3 + (point.y - middle.y) * 0.7).clamp(0.15, 1.0);
                (
                    point,
                    (point - middle).normalize()
                        + (point - clump).normalize() * 0.8
                        + Vec3::Y * 0.3,
                    openness,
                )
            });
        }
    }
    mesh
}

/// A ball with flat faces knocked off it.
fn boulder() -> Mesh {
    let (mut mesh, mut dice) = (Mesh::default(), Dice(300));
    let faces: Vec<Vec3> =
        (0..26).map(|_| (dice.vector() - 0.5).normalize() / dice.between(0.6, 0.95)).collect();
    for axis in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let (first, second) = axis.any_orthonormal_pair();
        mesh.sheet([4, 4], Covering::Stone, |uv| {
            let way = (axis + first * (2.0 * uv.x - 1.0) + second * (2.0 * uv.y - 1.0)).normalize();
            let face = faces.iter().fold(way, |nearest, &face| {
                if face.dot(way) > nearest.dot(way) { face } else { nearest }
            });
            (way / face.dot(way), face.normalize() + way * 0.3, 0.85)
        });
    }
    mesh
}

/// A tuft of bending blades.
fn grass() -> Mesh {
    let (mut mesh, mut dice) = (Mesh::default(), Dice(400));
    for index in 0..13 {
        let root = level(GOLDEN_ANGLE * index as f32) * 0.62 * (index as f32 / 13.0).sqrt();
        let (lean, height, bend) =
            (level(dice.between(0.0, TAU)), dice.between(0.4, 1.0), dice.between(0.15, 0.7));
        mesh.sheet([1, 2], Covering::Blade, |uv| {
            let spine = root
                + (Vec3::Y * (uv.y - 0.25 * bend * uv.y * uv.y - 0.05) + lean * bend * uv.y * uv.y)
                    * height;
            (
                spine + lean.cross(Vec3::Y) * (uv.x - 0.5) * 0.045 * (1.0 - uv.y * uv.y),
                Vec3::Y - lean * 0.55,
                0.45 + 0.55 * uv.y,
            )
        });
    }
    mesh
}

fn billboard(covering: Covering) -> Mesh {
    let mut mesh = Mesh::default();
    mesh.sheet([1, 1], covering, |uv| (Vec3::new(uv.x - 0.5, uv.y, 0.0), Vec3::Z, 0.85));
    // A conifer leaves the sides of its picture empty.
    for vertex in mesh.vertices.iter_mut().filter(|_| covering == Covering::FarConifer) {
        vertex.point.x *= 0.5 - 0.38 * vertex.uv.y;
        vertex.uv.x = vertex.point.x + 0.5;
    }
    mesh
}
