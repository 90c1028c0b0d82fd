//! The host's own mesh.

use terrane::glam::{Quat, Vec2, Vec3};

/// A point, its normal and its colour.
pub type Vertex = [Vec3; 3];

const WHITE: Vec3 = Vec3::splat(0.8);
const DARK: Vec3 = Vec3::splat(0.06);
const ORANGE: Vec3 = Vec3::new(0.8, 0.2, 0.03);

/// A lander 12 m high, with its feet at the origin.
pub fn lander() -> Vec<Vertex> {
    let hull = [
        (0.0, 1.0, DARK),
        (0.9, 1.0, DARK),
        (0.5, 2.2, DARK),
        (1.7, 2.4, ORANGE),
        (1.7, 3.4, WHITE),
        (1.7, 8.0, DARK),
        (1.55, 8.8, WHITE),
        (1.0, 10.6, ORANGE),
        (0.0, 12.0, ORANGE),
    ];
    let strut = turned(&[(0.0, 0.0, DARK), (0.16, 0.0, DARK), (0.16, 4.6, DARK), (0.0, 4.6, DARK)]);
    let foot = turned(&[(0.0, -0.2, WHITE), (0.6, -0.2, WHITE), (0.0, 0.35, WHITE)]);
    let legs = (0..4).flat_map(|leg: u8| {
        let around = Quat::from_rotation_y(f32::from(leg) * std::f32::consts::FRAC_PI_2);
        let moved = move |tilt: Quat| {
            move |&[point, normal, colour]: &Vertex| {
                [around * (tilt * point + Vec3::X * 3.8), around * tilt * normal, colour]
            }
        };
        strut
            .iter()
            .map(moved(Quat::from_rotation_z(0.52)))
            .chain(foot.iter().map(moved(Quat::IDENTITY)))
    });
    turned(&hull).into_iter().chain(legs).collect()
}

/// Triangles from an outline of radii and heights, each with the colour up to the next.
fn turned(outline: &[(f32, f32, Vec3)]) -> Vec<Vertex> {
    let band = |ends: &[(f32, f32, Vec3)]| {
        let (points, colour) = ([0, 1].map(|end| Vec2::new(ends[end].0, ends[end].1)), ends[0].2);
        let corners = (0..24_u8).flat_map(|side| {
            [(0, 0), (0, 1), (1, 0), (0, 1), (1, 1), (1, 0)].map(|(end, next)| (end, side + next))
        });
        corners.map(move |(end, side): (usize, u8)| {
            let around = Quat::from_rotation_y(f32::from(side) / 24.0 * std::f32::consts::TAU);
            [
                around * points[end].extend(0.0),
                around * (points[0] - points[1]).perp().normalize().extend(0.0),
                colour,
            ]
        })
    };
    outline.windows(2).flat_map(band).collect()
}
