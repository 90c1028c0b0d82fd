//! The meshes that houses are instances of.

use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3};

/// Around a round shape.
const SIDES: u32 = 16;

/// Triangles within the cube from -0.5 to 0.5.
#[derive(Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// That of a simple shape, or one from a glTF file.
    pub name: String,
    /// Of its vertices.
    pub points: Vec<Vec3>,
    /// Of its vertices.
    pub normals: Vec<Vec3>,
    /// Anticlockwise, seen from outside.
    pub triangles: Vec<[u32; 3]>,
}

/// The elements of a skin that are simple shapes, in the order of [`SIMPLE`].
pub(super) const SIMPLE_NAMES: [&str; 12] = [
    "Box", "Prism", "Pyramid", "Wedge", "Hip", "Valley", "Pane", "Cylinder", "Cone", "Ball",
    "Dome", "Ring",
];

pub(super) static SIMPLE: LazyLock<[Arc<Mesh>; 12]> = LazyLock::new(|| {
    let around = |from: f32, to: f32, steps: u16| -> Vec<Vec2> {
        (0..=steps)
            .map(|step| Vec2::from_angle(from + (to - from) * f32::from(step) / f32::from(steps)))
            .collect()
    };
    let smooth = |normals: Vec<Vec2>, point: fn(Vec2) -> Vec2| {
        normals.into_iter().map(|normal| (point(normal), normal)).collect::<Vec<_>>()
    };
    let dome = smooth(around(0.0, FRAC_PI_2, 6), |way| way * Vec2::new(0.5, 1.0) - Vec2::Y / 2.0);
    let meshes = [
        Mesh::hull(&[[-1, -1], [1, -1], [1, 1], [-1, 1]]),
        Mesh::hull(&[[0, -1], [0, 1]]),
        Mesh::hull(&[[0, 0]]),
        Mesh::hull(&[[-1, -1], [1, -1]]),
        Mesh::hull(&[[-1, -1]]),
        Mesh::valley(),
        Mesh::default().with_face(&[[-1, -1, 1], [1, -1, 1], [1, 1, 1], [-1, 1, 1]].map(corner)),
        Mesh::faceted(&[[0.0, -0.5], [0.5, -0.5], [0.5, 0.5], [0.0, 0.5]]),
        Mesh::faceted(&[[0.0, -0.5], [0.5, -0.5], [0.0, 0.5]]),
        Mesh::default()
            .with_turned(&smooth(around(-FRAC_PI_2, PI - FRAC_PI_2, 6), |way| way / 2.0), 10),
        Mesh::default().with_turned(
            &dome
                .iter()
                .map(|&(point, way)| (point, way * Vec2::new(2.0, 1.0)))
                .collect::<Vec<_>>(),
            24,
        ),
        Mesh::faceted(&[[0.35, -0.5], [0.5, -0.5], [0.5, 0.5], [0.35, 0.5], [0.35, -0.5]]),
    ];
    let mut names = SIMPLE_NAMES.iter();
    meshes.map(|mesh| {
        Arc::new(Mesh {
            name: names.next().map(|name| name.to_lowercase()).unwrap_or_default(),
            ..mesh
        })
    })
});

fn corner(halves: [i8; 3]) -> Vec3 {
    Vec3::from_array(halves.map(f32::from)) / 2.0
}

impl Mesh {
    /// Its triangles, turned over if it is mirrored so that they stay anticlockwise.
    pub(crate) fn wound(&self, is_mirrored: bool) -> impl Iterator<Item = [u32; 3]> + Clone {
        self.triangles.iter().map(move |&[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] })
    }

    pub(crate) fn cube() -> Arc<Self> {
        SIMPLE[0].clone()
    }

    /// The convex solid between the cube's bottom and some points of its top, given by x and z.
    fn hull(top: &[[i8; 2]]) -> Self {
        let bottom = [[-1, -1, -1], [1, -1, -1], [1, -1, 1], [-1, -1, 1]];
        let points: Vec<Vec3> =
            bottom.into_iter().chain(top.iter().map(|&[x, z]| [x, 1, z])).map(corner).collect();
        // Every face of these solids has a normal of small whole numbers.
        let normals = (0..125).map(|index: i32| {
            Vec3::new((index % 5) as f32, (index / 5 % 5) as f32, (index / 25) as f32) - 2.0
        });
        normals.filter(|normal| normal.abs().cmpeq(Vec3::ONE).any()).fold(
            Self::default(),
            |mesh, normal| {
                let furthest =
                    points.iter().map(|point| point.dot(normal)).fold(f32::MIN, f32::max);
                let mut face: Vec<Vec3> =
                    points.iter().copied().filter(|point| point.dot(normal) == furthest).collect();
                let (middle, (first, second)) = (
                    face.iter().sum::<Vec3>() / face.len() as f32,
                    normal.normalize().any_orthonormal_pair(),
                );
                let angle =
                    |point: &Vec3| (point - middle).dot(second).atan2((point - middle).dot(first));
                face.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
                if face.len() > 2 { mesh.with_face(&face) } else { mesh }
            },
        )
    }

    /// High at all but its front right corner, and creased through that.
    fn valley() -> Self {
        let faces: [&[[i8; 3]]; 7] = [
            &[[1, -1, 1], [1, 1, -1], [-1, 1, -1]],
            &[[1, -1, 1], [-1, 1, -1], [-1, 1, 1]],
            &[[1, -1, 1], [-1, 1, 1], [-1, -1, 1]],
            &[[1, -1, 1], [1, -1, -1], [1, 1, -1]],
            &[[-1, -1, -1], [-1, 1, -1], [1, 1, -1], [1, -1, -1]],
            &[[-1, -1, -1], [-1, -1, 1], [-1, 1, 1], [-1, 1, -1]],
            &[[-1, -1, -1], [1, -1, -1], [1, -1, 1], [-1, -1, 1]],
        ];
        faces.iter().fold(Self::default(), |mesh, face| {
            mesh.with_face(&face.iter().copied().map(corner).collect::<Vec<_>>())
        })
    }

    /// An outline of radii and heights, turned about Y, with a crease at each of its points.
    fn faceted(outline: &[[f32; 2]]) -> Self {
        outline.windows(2).fold(Self::default(), |mesh, ends| {
            let (from, to) = (Vec2::from(ends[0]), Vec2::from(ends[1]));
            mesh.with_turned(&[from, to].map(|point| (point, (from - to).perp())), SIDES)
        })
    }

    pub(super) fn with_face(mut self, corners: &[Vec3]) -> Self {
        let (first, normal) = (
            self.points.len() as u32,
            (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize(),
        );
        self.points.extend(corners);
        self.normals.extend(corners.iter().map(|_| normal));
        self.triangles
            .extend((2..corners.len() as u32).map(|last| [first, first + last - 1, first + last]));
        self
    }

    /// Each point of the outline comes with its normal.
    fn with_turned(mut self, outline: &[(Vec2, Vec2)], sides: u32) -> Self {
        let first = self.points.len() as u32;
        for (row, &(point, normal)) in (0..).zip(outline) {
            for side in 0..sides {
                let (sin, cos) = (TAU * side as f32 / sides as f32).sin_cos();
                self.points.push(Vec3::new(point.x * sin, point.y, point.x * cos));
                self.normals.push(Vec3::new(normal.x * sin, normal.y, normal.x * cos).normalize());
                let at = |row: u32, onward: u32| first + row * sides + (side + onward) % sides;
                if row > 0 && outline[row as usize - 1].0.x > 1e-6 {
                    self.triangles.push([at(row - 1, 0), at(row - 1, 1), at(row, 0)]);
                }
                if row > 0 && point.x > 1e-6 {
                    self.triangles.push([at(row - 1, 1), at(row, 1), at(row, 0)]);
                }
            }
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_simple_shapes_face_outwards_and_have_their_volumes() {
        let volumes = [
            1.0,
            0.5,
            1.0 / 3.0,
            0.5,
            1.0 / 3.0,
            2.0 / 3.0,
            1.0 / 6.0,
            PI / 4.0,
            PI / 12.0,
            PI / 6.0,
            5.0 * PI / 40.0,
            0.51 * PI / 4.0,
        ];
        for (mesh, expected) in SIMPLE.iter().zip(volumes) {
            let mut volume = 0.0;
            for triangle in &mesh.triangles {
                let [a, b, c] = triangle.map(|index| mesh.points[index as usize]);
                assert!(
                    (b - a).cross(c - a).dot(mesh.normals[triangle[0] as usize]) > 0.0,
                    "{}",
                    mesh.name
                );
                volume += a.dot(b.cross(c)) / 6.0;
            }
            assert!((volume / expected - 0.94).abs() < 0.07, "{}: {volume}", mesh.name);
        }
    }
}
