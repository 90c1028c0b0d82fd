//! Triangles that are drawn as instances.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

/// What covers a triangle. The first four are layers of the foliage. `instances.wgsl` must agree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Covering {
    Needles,
    Leaves,
    FarConifer,
    FarBroadleaf,
    Blade,
    Bark,
    Stone,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Vertex {
    /// With +Y up.
    pub(super) point: Vec3,
    pub(super) normal: Vec3,
    pub(super) uv: Vec2,
    /// How open it is to the sky, from 0 to 1.
    pub(super) openness: f32,
    pub(super) covering: u32,
}

#[derive(Default)]
pub(crate) struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u16>,
}

impl Mesh {
    /// A sheet of cells. `at` gives the point, normal and openness at each place from 0 to 1.
    pub(super) fn sheet(
        &mut self,
        [columns, rows]: [u16; 2],
        covering: Covering,
        at: impl Fn(Vec2) -> (Vec3, Vec3, f32),
    ) {
        let first = self.vertices.len() as u16;
        for (column, row) in
            (0..=rows).flat_map(|row| (0..=columns).map(move |column| (column, row)))
        {
            let uv =
                Vec2::new(f32::from(column) / f32::from(columns), f32::from(row) / f32::from(rows));
            let (point, normal, openness) = at(uv);
            self.vertices.push(Vertex {
                point,
                normal: normal.normalize(),
                uv,
                openness,
                covering: covering as u32,
            });
            if column < columns && row < rows {
                let corner = first + row * (columns + 1) + column;
                self.indices.extend(
                    [0, 1, columns + 2, 0, columns + 2, columns + 1].map(|step| corner + step),
                );
            }
        }
    }

    /// A tapering piece of wood.
    pub(super) fn limb(&mut self, [from, to]: [Vec3; 2], [thick, thin]: [f32; 2], sides: u16) {
        let (first, second) = (to - from).normalize().any_orthonormal_pair();
        self.sheet([sides, 1], Covering::Bark, |uv| {
            let around = Vec2::from_angle(uv.x * std::f32::consts::TAU);
            let normal = first * around.x + second * around.y;
            (from.lerp(to, uv.y) + normal * (thick + (thin - thick) * uv.y), normal, 0.6)
        });
    }
}
