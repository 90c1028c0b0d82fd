//! What can go wrong on a GPU.

/// Why something could not be done on the GPU.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GpuError {
    /// The device lacks something that terrane needs.
    #[error("this device cannot run terrane: {0}")]
    Unsupported(String),
    /// A shader did not compile. That is a fault in terrane or in the driver.
    #[error("a shader did not compile: {0}")]
    Shader(String),
    /// The device has too little memory. A smaller picture, quality or tile budget may fit.
    #[error("the GPU is out of memory; try a smaller picture or a lower quality")]
    OutOfMemory,
    /// Results could not be read back, most likely because the device was lost.
    #[error("cannot read results back from the GPU: {0}")]
    ReadBack(String),
    /// What the host asked for cannot be drawn.
    #[error("{0}")]
    Request(String),
}
