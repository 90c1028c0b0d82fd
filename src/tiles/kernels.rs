//! Compiles each body's kernel, off the frame's thread.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use wgpu::ShaderStages;

use super::bindings::{self, READ_ONLY, READ_WRITE, UNIFORM, WORDS};
use super::lookups::Lookups;
use super::shader::{self, uniform_jobs};
use super::{Atlas, GpuError, Later, Workers};
use crate::lod::TreeKey;
use crate::program::Kernel;
use crate::surface::Surface;

/// A tile's samples and probes. `tiles.wgsl` must agree on both.
pub(super) const POINTS: usize = 4608;
pub(super) const MOST_JOBS: usize = 32;
/// The data array's size, unless one tile needs more.
const DATA_BYTES: usize = 8 << 20;

/// With so many shaders, those that are not in use are dropped.
const MOST_KEPT: usize = 64;

/// What all kernels with the same WGSL share.
pub(super) struct Pipelines {
    /// Shape, finish and measure.
    pub stages: [wgpu::ComputePipeline; 3],
    pub batch_layout: wgpu::BindGroupLayout,
    kernel_layout: wgpu::BindGroupLayout,
}

/// A kernel that is ready to run.
pub(super) struct Loaded {
    pub kernel: Kernel,
    pub pipelines: Arc<Pipelines>,
    pub group: wgpu::BindGroup,
    /// As many as the table's binding and the data array hold.
    pub jobs_per_dispatch: usize,
    pub bytes: u64,
}

#[derive(Clone)]
struct Loader {
    device: wgpu::Device,
    queue: wgpu::Queue,
    atlas: Atlas,
    by_source: Arc<Mutex<FxHashMap<String, Later<Arc<Pipelines>>>>>,
}

pub(super) struct Kernels {
    loader: Loader,
    by_tree: FxHashMap<TreeKey, Later<Loaded>>,
    workers: Workers,
}

impl Kernels {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, atlas: &Atlas) -> Self {
        let loader = Loader {
            device: device.clone(),
            queue: queue.clone(),
            atlas: atlas.clone(),
            by_source: Arc::default(),
        };
        Self { loader, by_tree: FxHashMap::default(), workers: Workers::default() }
    }

    /// Starts to load a kernel if need be. Returns whether it is ready.
    pub fn request(&mut self, tree: TreeKey, surface: &Surface) -> Result<bool, GpuError> {
        let later = self.by_tree.entry(tree).or_insert_with(|| {
            let (loader, surface) = (self.loader.clone(), surface.clone());
            self.workers.start(move || {
                let kernel = Kernel::new(surface.painted(tree.paint));
                bindings::checked(&loader.device, GpuError::Unsupported, || loader.load(kernel))?
            })
        });
        later.get().map_or(Ok(false), |result| result.as_ref().map(|_| true).map_err(Clone::clone))
    }

    pub fn get(&self, tree: TreeKey) -> Option<&Loaded> {
        self.by_tree.get(&tree)?.get()?.as_ref().ok()
    }

    /// Frees the buffers of the kernels that are not `wanted`. Their pipelines are kept.
    pub fn retain(&mut self, wanted: impl Fn(TreeKey) -> bool) {
        self.by_tree.retain(|&tree, _| wanted(tree));
    }

    pub fn bytes(&self) -> u64 {
        self.by_tree.keys().filter_map(|&tree| self.get(tree)).map(|loaded| loaded.bytes).sum()
    }
}

impl Loader {
    fn load(&self, kernel: Kernel) -> Result<Loaded, GpuError> {
        let tile_bytes = kernel.program.shape.output_count() * POINTS * size_of::<f32>();
        if tile_bytes as u64 > self.device.limits().max_storage_buffer_binding_size {
            return Err(GpuError::Unsupported(
                "the planet keeps more values for its Final pass than a buffer holds".into(),
            ));
        }
        let source = shader::tiles_source(&kernel);
        let mut by_source = self.by_source.lock().unwrap_or_else(PoisonError::into_inner);
        if by_source.len() >= MOST_KEPT {
            by_source.retain(
                |_, later| !matches!(later.get(), Some(Ok(idle)) if Arc::strong_count(idle) == 1),
            );
        }
        let shared = by_source.entry(source.clone()).or_default().clone();
        drop(by_source);
        let pipelines =
            shared.get_or_init(|| self.compile(&source, uniform_jobs(&kernel) > 0)).clone()?;

        let jobs_per_dispatch =
            uniform_jobs(&kernel).min(DATA_BYTES / tile_bytes).clamp(1, MOST_JOBS);
        let data = bindings::buffer(
            &self.device,
            "data array",
            jobs_per_dispatch * tile_bytes,
            wgpu::BufferUsages::STORAGE,
        );
        let lookups = Lookups::new(&self.device, &self.queue, &kernel)?;
        let layers = self.atlas.layers().map(wgpu::BindingResource::TextureView);
        let resources = [&lookups.resources()[..], &[data.as_entire_binding()], &layers].concat();
        let group = bindings::group(&self.device, "kernel", &pipelines.kernel_layout, &resources);
        Ok(Loaded { kernel, pipelines, group, jobs_per_dispatch, bytes: data.size() })
    }

    fn compile(&self, source: &str, table_is_uniform: bool) -> Result<Arc<Pipelines>, GpuError> {
        use wgpu::StorageTextureAccess::{ReadWrite, WriteOnly};
        let layers = self.atlas.layers().into_iter().zip([ReadWrite, WriteOnly, WriteOnly]).map(
            |(layer, access)| {
                let format = layer.texture().format();
                let view_dimension = match layer.texture().depth_or_array_layers() {
                    1 => wgpu::TextureViewDimension::D2,
                    _ => wgpu::TextureViewDimension::D2Array,
                };
                wgpu::BindingType::StorageTexture { access, format, view_dimension }
            },
        );
        let types: Vec<_> = Lookups::TYPES.into_iter().chain([READ_WRITE]).chain(layers).collect();
        let kernel_layout = bindings::layout(&self.device, "kernel", ShaderStages::COMPUTE, &types);
        let types =
            [if table_is_uniform { UNIFORM } else { READ_ONLY }, UNIFORM, WORDS, READ_WRITE, WORDS];
        let batch_layout = bindings::layout(&self.device, "batch", ShaderStages::COMPUTE, &types);
        let entry_points = ["shape_tiles", "finish_tiles", "measure_tiles"];
        let stages =
            shader::pipelines(&self.device, source, [&kernel_layout, &batch_layout], entry_points)?;
        Ok(Arc::new(Pipelines { stages, batch_layout, kernel_layout }))
    }
}
