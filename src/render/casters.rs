//! The shadows of a host's own objects.

use glam::{DAffine3, DVec3, Mat4, Vec3, Vec4};
use wgpu::BufferUsages;

use super::recorder::Recorder;
use super::stages::Stage;
use crate::tiles::bindings;

/// A closed mesh of the host's that casts a shadow. Put it in [`View::casters`](crate::View::casters).
/// A clone is cheap, and shares the mesh.
#[derive(Clone, Debug, PartialEq)]
pub struct Caster {
    /// From the mesh to the frame of the camera's body.
    pub transform: DAffine3,
    vertices: wgpu::Buffer,
    count: u32,
}

impl Caster {
    /// It starts at the body's centre.
    pub fn new(device: &wgpu::Device, triangles: &[[Vec3; 3]]) -> Self {
        // It is drawn as a piece of a house, which has normals.
        let vertices: Vec<[Vec3; 2]> =
            triangles.as_flattened().iter().map(|&point| [point, Vec3::Y]).collect();
        Self {
            transform: DAffine3::IDENTITY,
            vertices: bindings::filled(device, "caster", &vertices, BufferUsages::VERTEX),
            count: vertices.len() as u32,
        }
    }
}

pub(super) fn draw(
    casters: &[Caster],
    recorder: &mut Recorder<'_>,
    pass: &mut wgpu::RenderPass<'_>,
    eye: DVec3,
) {
    // A `Shown` of `houses.wgsl`.
    let shown = |Caster { transform, .. }: &Caster| {
        let rows = Mat4::from_mat3(transform.matrix3.as_mat3()).transpose();
        [
            rows.x_axis,
            rows.y_axis,
            rows.z_axis,
            Vec4::ZERO,
            (transform.translation - eye).extend(0.0).as_vec4(),
            Vec4::W,
        ]
    };
    let instances = bindings::filled(
        recorder.device,
        "casters",
        &casters.iter().map(shown).collect::<Vec<_>>(),
        BufferUsages::VERTEX,
    );
    recorder.bind(pass, Stage::HouseShadow);
    pass.set_vertex_buffer(0, instances.slice(..));
    for (index, caster) in (0..).zip(casters) {
        pass.set_vertex_buffer(1, caster.vertices.slice(..));
        pass.draw(0..caster.count, index..index + 1);
        recorder.draw_calls += 1;
    }
}
