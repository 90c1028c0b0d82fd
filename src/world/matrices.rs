//! A host's own camera, in the host's own world.

use glam::{DMat3, DMat4, DQuat, DVec2, DVec3, DVec4, UVec2};

use super::{Body, Camera, Pose};

/// A camera as most hosts have it. Its world is right-handed and in metres, and it looks along -Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HostCamera {
    /// From the host's world to the camera. It only turns and shifts.
    pub view: DMat4,
    /// Any perspective with depth from 0 to 1: reversed or not, with or without a far plane, off centre or not.
    pub projection: DMat4,
    /// In pixels.
    pub viewport: UVec2,
    /// The way to the sun, in the host's world.
    pub sun: DVec3,
}

/// Why a [`HostCamera`] cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CameraError {
    /// It scales, shears or mirrors, or is not finite.
    #[error("a view matrix may only turn and shift")]
    View,
    /// It is orthographic, left-handed or oblique, or is not finite.
    #[error("a projection must be a right-handed perspective that looks along -Z")]
    Projection,
}

impl Body {
    /// The camera that sees what a host's does, with this body at any place and turn in the host's world.
    /// Its projection also sets the depth that is written.
    ///
    /// ```
    /// use terrane::glam::{DMat4, DQuat, DVec3, DVec4, UVec2};
    /// use terrane::{HostCamera, Pose, World};
    ///
    /// let world = World::built_in();
    /// let pose = Pose { position: DVec3::new(1.5e11, 0.0, 0.0), rotation: DQuat::from_rotation_z(0.41) };
    /// let host = HostCamera {
    ///     view: DMat4::from_translation(-pose.position - DVec3::Z * 2e7),
    ///     projection: DMat4::from_cols(DVec4::X, DVec4::Y * 2.0, DVec4::NEG_W, DVec4::Z * 0.1),
    ///     viewport: UVec2::new(1000, 500),
    ///     sun: -pose.position,
    /// };
    /// assert!(world.body("earthlike")?.host_camera(pose, &host)?.eye.distance(DVec3::Z * 2e7) < 1e-6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn host_camera(
        &self,
        pose: Pose,
        &HostCamera { view, projection, viewport, sun }: &HostCamera,
    ) -> Result<Camera, CameraError> {
        let turn = DMat3::from_mat4(view);
        if !(view.is_finite()
            && (turn * turn.transpose()).abs_diff_eq(DMat3::IDENTITY, 1e-4)
            && turn.determinant() > 0.0)
        {
            return Err(CameraError::View);
        }
        let DMat4 { x_axis: x, y_axis: y, z_axis: z, w_axis: w } = projection;
        let (scale, shift) = (DVec2::new(x.x, y.y), DVec2::new(z.x, z.y));
        let is_plain =
            [x.with_x(0.0), y.with_y(0.0), w.with_z(0.0)] == [DVec4::ZERO; 3] && z.w == -1.0;
        if !(projection.is_finite() && is_plain && scale.min_element() > 0.0) {
            return Err(CameraError::Projection);
        }
        // An off-centre picture is cut from a centred one.
        let edges = [-1.0, 1.0].map(|edge| (shift + edge) / scale);
        let focal_length = (scale * viewport.max(UVec2::ONE).as_dvec2()).max_element() / 2.0;
        let (centred, margin) = (2.0 * focal_length / scale, shift.abs() / scale * focal_length);
        // A host's jitter must not change the size from frame to frame.
        let margin = margin.map(|pixels| if pixels <= 0.501 { 0.0 } else { pixels });
        let size = (centred + 2.0 * margin - 1e-3).ceil();
        let back = pose.rotation.normalize().inverse();
        Ok(Camera {
            body: self.id(),
            eye: back * (turn.inverse() * -view.w_axis.truncate() - pose.position),
            orientation: (back * DQuat::from_mat3(&turn.transpose())).normalize(),
            fov: 2.0 * (size.y / 2.0 / focal_length).atan().to_degrees(),
            size: if viewport.min_element() == 0 { UVec2::ZERO } else { size.as_uvec2() },
            sun: back * sun.normalize_or_zero(),
            time: 0.0,
            shown: edges.map(|edge| edge * 2.0 * focal_length / size),
            viewport: Some(viewport),
            depth_terms: Some([-z.z, w.z]),
        })
    }
}
