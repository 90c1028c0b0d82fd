//! The host's pass and its depth.

/// The host's render pass, as [`Renderer::render`](crate::Renderer::render) will find it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    /// Of its one colour attachment.
    pub format: wgpu::TextureFormat,
    /// Its depth attachment, if it has one.
    pub depth: Option<Depth>,
    /// Samples to a pixel.
    pub samples: u32,
}

impl Target {
    pub(super) fn is_float(self) -> bool {
        use wgpu::TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
        matches!(self.format, Rgba16Float | Rgba32Float | Rg11b10Ufloat)
    }

    pub(super) fn is_linear(self) -> bool {
        self.is_float() || self.format.is_srgb()
    }
}

impl From<wgpu::TextureFormat> for Target {
    /// One sample and no depth.
    fn from(format: wgpu::TextureFormat) -> Self {
        Self { format, depth: None, samples: 1 }
    }
}

/// How the host's perspective projection maps distance along the view to depth. A camera from
/// [`Body::host_camera`](crate::Body::host_camera) brings its own, and only the format counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Depth {
    /// Of the attachment.
    pub format: wgpu::TextureFormat,
    /// Metres.
    pub near: f64,
    /// Metres, or infinity. The planet is drawn beyond it too, with the far plane's depth.
    pub far: f64,
    /// Whether the near plane has depth 1 rather than 0.
    pub reversed: bool,
}

impl From<wgpu::TextureFormat> for Depth {
    /// Reversed, from 10 cm to infinity.
    fn from(format: wgpu::TextureFormat) -> Self {
        Self { format, near: 0.1, far: f64::INFINITY, reversed: true }
    }
}

impl Depth {
    /// Depth is the first plus the second over the distance along the view.
    pub(super) fn terms(self) -> [f64; 2] {
        let stretch = 1.0 / (1.0 - self.near / self.far);
        let [offset, scale] = [stretch, -self.near * stretch];
        if self.reversed { [1.0 - offset, -scale] } else { [offset, scale] }
    }
}
