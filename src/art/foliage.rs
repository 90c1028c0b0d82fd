//! Pictures of needles and leaves, and of whole trees for the distance.
//!
//! A texel holds a shade, the x and y of a normal, and its cover.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};

use super::mesh::Covering;
use super::noise::Dice;
use super::{Mesh, Texture};

const SIDE: usize = 256;
/// What is not covered looks like what is, so that edges blur into no other colour.
const EMPTY: Vec4 = Vec4::new(0.45, 0.5, 0.5, 0.0);

struct Canvas(Vec<Vec4>);

/// `trees` are the conifer and the broadleaf.
pub(super) fn texture(trees: &[Mesh]) -> Texture {
    let sprays = [needles(), leaves()];
    let portraits: Vec<Canvas> =
        trees.iter().zip(&sprays).map(|(tree, spray)| portrait(tree, spray)).collect();
    let texels = sprays.into_iter().chain(portraits).flat_map(|canvas| canvas.0).collect();
    // Cover that is averaged falls under the cut-off, and far trees would go bald.
    Texture::new([SIDE, SIDE, 4], false, texels, |texel, level| {
        texel.with_w(texel.w * (1.0 + 0.09 * level as f32))
    })
}

/// The texels that a box from 0 to 1 touches, each with its middle.
fn texels_within(least: Vec2, most: Vec2) -> impl Iterator<Item = (usize, Vec2)> {
    let span = |axis: usize| {
        (least[axis] * SIDE as f32) as usize..((most[axis] * SIDE as f32) as usize + 1).min(SIDE)
    };
    let columns = span(0);
    span(1).flat_map(move |y| {
        columns
            .clone()
            .map(move |x| (y * SIDE + x, (Vec2::new(x as f32, y as f32) + 0.5) / SIDE as f32))
    })
}

impl Canvas {
    fn new() -> Self {
        Self(vec![EMPTY; SIDE * SIDE])
    }

    /// A pointed leaf with a shade and a tilt of its own.
    fn leaf(&mut self, from: Vec2, along: Vec2, width: f32, dice: &mut Dice) {
        let (to, traits) = (from + along, dice.vector());
        for (index, point) in texels_within(from.min(to) - width, from.max(to) + width) {
            let share = (point - from).dot(along) / along.length_squared();
            let aside = (point - from).perp_dot(along.normalize());
            if aside.abs() < width * 4.0 * share * (1.0 - share) {
                self.0[index] =
                    Vec4::new(0.36 + 0.22 * traits.x + 0.08 * share, traits.y, traits.z, 1.0);
            }
        }
    }
}

/// A branch that runs up the middle, with twigs to both sides.
fn needles() -> Canvas {
    let (mut canvas, mut dice) = (Canvas::new(), Dice(500));
    let mut twig = |from: Vec2, along: Vec2, dice: &mut Dice| {
        let count = (along.length() * 110.0) as i32;
        for index in 0..count {
            let turn = Vec2::from_angle(
                if index % 2 == 0 { 0.75 } else { -0.75 } + dice.between(-0.3, 0.3),
            );
            canvas.leaf(
                from + along * index as f32 / count as f32,
                turn.rotate(along.normalize()) * 0.052,
                0.0065,
                dice,
            );
        }
    };
    for index in 0..24 {
        let share = index as f32 / 24.0;
        let turn =
            Vec2::from_angle(if index % 2 == 0 { 0.85 } else { -0.85 } + dice.between(-0.12, 0.12));
        let length = 0.56 * (1.05 - share).min(0.4 + 2.2 * share) * dice.between(0.8, 1.1);
        twig(Vec2::new(0.5, 0.04 + 0.8 * share), turn.rotate(Vec2::Y) * length, &mut dice);
    }
    twig(Vec2::new(0.5, 0.0), Vec2::Y * 0.94, &mut dice);
    canvas
}

fn leaves() -> Canvas {
    let (mut canvas, mut dice) = (Canvas::new(), Dice(600));
    for _ in 0..16 {
        let way = Vec2::from_angle(dice.between(0.0, TAU));
        let length = dice.between(0.22, 0.41);
        for _ in 0..15 {
            let along =
                Vec2::from_angle(dice.between(-1.5, 1.5)).rotate(way) * dice.between(0.055, 0.085);
            canvas.leaf(
                0.5 + way * length * dice.between(0.05, 1.0).sqrt(),
                along,
                0.021,
                &mut dice,
            );
        }
    }
    canvas
}

/// A tree from the side.
fn portrait(tree: &Mesh, spray: &Canvas) -> Canvas {
    let (mut canvas, mut nearest) = (Canvas::new(), vec![f32::MIN; SIDE * SIDE]);
    for triangle in tree.indices.as_chunks::<3>().0 {
        let corners = triangle.map(|index| tree.vertices[usize::from(index)]);
        let [a, b, c] = corners.map(|corner| corner.point.xy() + Vec2::X * 0.5);
        for (index, point) in texels_within(a.min(b).min(c), a.max(b).max(c)) {
            let areas = Vec3::new(
                (b - point).perp_dot(c - point),
                (c - point).perp_dot(a - point),
                (a - point).perp_dot(b - point),
            );
            let weights = areas / areas.element_sum();
            let mixed = |part: fn(&super::Vertex) -> Vec3| {
                (0..3).map(|corner| part(&corners[corner]) * weights[corner]).sum::<Vec3>()
            };
            let (surface, depth) =
                (mixed(|corner| corner.uv.extend(corner.openness)), mixed(|corner| corner.point).z);
            let [x, y] =
                surface.xy().to_array().map(|at| ((at * SIDE as f32) as usize).min(SIDE - 1));
            let texel = if corners[0].covering == Covering::Bark as u32 {
                Vec4::new(0.25, 0.5, 0.5, 1.0)
            } else {
                spray.0[y * SIDE + x]
            };
            if weights.cmpge(Vec3::ZERO).all() && texel.w > 0.0 && depth > nearest[index] {
                let normal = mixed(|corner| corner.normal).normalize() * 0.5 + 0.5;
                (canvas.0[index], nearest[index]) =
                    (Vec4::new(texel.x * (0.4 + 0.65 * surface.z), normal.x, normal.y, 1.0), depth);
            }
        }
    }
    canvas
}
