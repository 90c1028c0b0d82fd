//! What a house is to a ray, a walker and a physics engine.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3A, Vec3Swizzles};

use super::{Building, Instance, Mesh};

/// A walker is three balls of this radius, at these heights over the feet. Anything lower is a step.
const GIRTH: f32 = 0.25;
const BALLS: [f32; 3] = [0.7, 1.15, 1.55];

/// A building's triangles, ready for queries in its own frame.
#[derive(Clone, Debug, Default)]
pub struct Solid {
    /// Apart from the rest, since every query runs through them all.
    boxes: Vec<[Vec3A; 2]>,
    instances: Vec<(Arc<Mesh>, Instance)>,
}

impl From<&Building> for Solid {
    fn from(building: &Building) -> Self {
        let each = |(mesh, instance): (&Arc<Mesh>, &Instance)| {
            (instance.bounds().map(Vec3A::from), (mesh.clone(), *instance))
        };
        let (boxes, instances) = building.instances().map(each).unzip();
        Self { boxes, instances }
    }
}

impl Solid {
    /// The highest step that a walker takes, in metres.
    pub(crate) const STEP_UP: f32 = BALLS[0] - GIRTH;
    /// A walker's height.
    pub(crate) const WALKER: f32 = BALLS[2] + GIRTH;

    /// All but the doors, which open. They are anticlockwise, seen from outside.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.triangles_where(false, |_| true)
    }

    fn triangles_where(
        &self,
        has_doors: bool,
        test: impl Fn(&[Vec3A; 2]) -> bool,
    ) -> impl Iterator<Item = [Vec3; 3]> {
        let near = self
            .boxes
            .iter()
            .zip(&self.instances)
            .filter(move |(ends, (_, instance))| test(ends) && (has_doors || !instance.swings));
        near.flat_map(|(_, (mesh, instance))| {
            let place =
                |index: u32| instance.transform.transform_point3(mesh.points[index as usize]);
            mesh.wound(instance.is_mirrored()).map(move |triangle| triangle.map(place))
        })
    }

    /// The distance along a unit direction to the first surface, with the doors shut.
    pub fn raycast(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<f32> {
        self.cast(origin, direction, reach, true)
    }

    fn cast(&self, origin: Vec3, direction: Vec3, reach: f32, has_doors: bool) -> Option<f32> {
        let (start, pace) = (
            Vec3A::from(origin),
            Vec3A::from(direction).recip().clamp(Vec3A::splat(-1e20), Vec3A::splat(1e20)),
        );
        let crosses = |[least, most]: &[Vec3A; 2]| {
            let (a, b) = ((least - 1e-4 - start) * pace, (most + 1e-4 - start) * pace);
            a.min(b).max_element().max(0.0) <= a.max(b).min_element().min(reach)
        };
        let hits = self
            .triangles_where(has_doors, crosses)
            .filter_map(|triangle| meeting(origin, direction, triangle));
        hits.filter(|&distance| distance <= reach).reduce(f32::min)
    }

    /// The height of what a walker would stand on, no more than a step above the feet.
    pub fn floor(&self, feet: Vec3) -> Option<f32> {
        let knee = feet + Vec3::Y * Self::STEP_UP;
        self.cast(knee, Vec3::NEG_Y, f32::MAX, false).map(|drop| knee.y - drop)
    }

    /// The height of what is over a walker's head.
    pub fn ceiling(&self, feet: Vec3) -> Option<f32> {
        let chest = feet + Vec3::Y * BALLS[1];
        self.cast(chest, Vec3::Y, f32::MAX, false).map(|gap| chest.y + gap)
    }

    /// Moves a walker's feet by a step in x and z. They slide along what is in the way, and climb stairs.
    pub fn walk(&self, mut feet: Vec3, step: Vec2) -> Vec3 {
        let strides = (step.length() / (0.5 * GIRTH)).ceil().clamp(1.0, 1000.0);
        for _ in 0..strides as u32 {
            feet += (step / strides).extend(0.0).xzy();
            let [least, most] = [
                Vec3::new(-2.0 * GIRTH, Self::STEP_UP, -2.0 * GIRTH),
                Vec3::new(2.0 * GIRTH, Self::WALKER, 2.0 * GIRTH),
            ]
            .map(|end| Vec3A::from(feet + end));
            let near: Vec<[Vec3; 3]> = self
                .triangles_where(false, |ends| {
                    ends[0].cmplt(most).all() && ends[1].cmpgt(least).all()
                })
                .collect();
            // The deepest contact goes first, so that the edges of a flat wall's triangles do not catch.
            for _ in 0..4 {
                let pushes = near.iter().flat_map(|&triangle| {
                    BALLS.map(|height| push(feet + Vec3::Y * height, triangle))
                });
                match pushes.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared())) {
                    Some(push) if push != Vec2::ZERO => feet += push.extend(0.0).xzy(),
                    _ => break,
                }
            }
            feet.y = feet.y.max(self.floor(feet).unwrap_or(f32::MIN));
        }
        feet
    }
}

/// Möller and Trumbore's test, a little generous at the edges so that no ray slips through a seam.
fn meeting(origin: Vec3, direction: Vec3, [a, b, c]: [Vec3; 3]) -> Option<f32> {
    let (first, second, from) = (b - a, c - a, origin - a);
    let (across, behind) = (direction.cross(second), from.cross(first));
    let [u, v, distance] = (Vec3::new(from.dot(across), direction.dot(behind), second.dot(behind))
        / first.dot(across))
    .to_array();
    (u >= -1e-5 && v >= -1e-5 && u + v <= 1.0 + 1e-5 && distance >= 0.0).then_some(distance)
}

/// The level move that takes a ball clear of a triangle.
fn push(centre: Vec3, [a, b, c]: [Vec3; 3]) -> Vec2 {
    if (a.min(b).min(c) - centre).max(centre - a.max(b).max(c)).max_element() >= GIRTH {
        return Vec2::ZERO;
    }
    let (normal, edges) = ((b - a).cross(c - a), [(a, b), (b, c), (c, a)]);
    let away = if edges.iter().all(|&(from, to)| (to - from).cross(centre - from).dot(normal) > 0.0)
    {
        (centre - a).project_onto(normal)
    } else {
        let gaps = edges.map(|(from, to)| {
            centre
                - from.lerp(
                    to,
                    ((centre - from).dot(to - from) / from.distance_squared(to).max(1e-12))
                        .clamp(0.0, 1.0),
                )
        });
        gaps.into_iter()
            .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
            .unwrap_or_default()
    };
    let needed = (GIRTH * GIRTH - away.y * away.y).max(0.0).sqrt() - away.xz().length();
    if needed > 1e-4 && away.xz().length() > 1e-3 {
        away.xz().normalize() * needed
    } else {
        Vec2::ZERO
    }
}
