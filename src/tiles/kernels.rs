//! Compiles each body's kernel, off the frame's thread.

use std::sync::{Arc, Mutex, PoisonError};

use glam::UVec2;
use rustc_hash::FxHashMap;
use wgpu::ShaderStages;

use super::bindings::{self, READ_WRITE, UNIFORM, WORDS};
use super::lookups::Lookups;
use super::pass::{Pass, passes};
use super::shader;
use super::table::is_short;
use super::{Atlas, GpuError, Later, Workers};
use crate::lod::TreeKey;
use crate::program::Kernel;
use crate::surface::Surface;

/// A tile's samples and probes. `tiles.wgsl` must agree on both.
pub(super) const POINTS: usize = 4608;
const MOST_JOBS: usize = 64;
/// In texels, and how many lie side by side. `sheets.wgsl` must agree on both.
const SHEET_SIZE: UVec2 = UVec2::new(68, 70);
const SHEETS_ACROSS: usize = 64;
/// The size of the data array and the sheets together, unless one tile needs more.
const DATA_BYTES: usize = 8 << 20;

/// With so many shaders, those that are not in use are dropped.
const MOST_KEPT: usize = 64;

/// What all kernels with the same WGSL share.
pub(super) struct Pipelines {
    pub passes: Vec<(Pass, wgpu::ComputePipeline)>,
    pub batch_layout: wgpu::BindGroupLayout,
    kernel_layout: wgpu::BindGroupLayout,
}

/// A kernel that is ready to run.
pub(super) struct Loaded {
    pub kernel: Kernel,
    pub pipelines: Arc<Pipelines>,
    pub group: wgpu::BindGroup,
    /// As many as the data array and the sheets hold.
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
        let tile_bytes = kernel.slot_count() * POINTS * size_of::<f32>();
        if tile_bytes as u64 > self.device.limits().max_storage_buffer_binding_size {
            return Err(GpuError::Unsupported(
                "the planet keeps more values at once than a buffer holds".into(),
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
        let pipelines = shared.get_or_init(|| self.compile(&source, &kernel)).clone()?;

        let sheet_bytes = SHEET_SIZE.element_product() as usize * size_of::<f32>();
        let jobs_per_dispatch =
            (DATA_BYTES / (tile_bytes + kernel.sheet_count() * sheet_bytes)).clamp(1, MOST_JOBS);
        let sheets = self.sheets(jobs_per_dispatch * kernel.sheet_count());
        let data = bindings::buffer(
            &self.device,
            "data array",
            jobs_per_dispatch * tile_bytes,
            wgpu::BufferUsages::STORAGE,
        );
        let lookups = Lookups::new(&self.device, &self.queue, &kernel)?;
        let layers = self.atlas.layers().map(wgpu::BindingResource::TextureView);
        let own = [data.as_entire_binding(), wgpu::BindingResource::TextureView(&sheets)];
        let resources = [&lookups.resources()[..], &own, &layers].concat();
        let group = bindings::group(&self.device, "kernel", &pipelines.kernel_layout, &resources);
        let bytes = data.size() + bindings::texture_bytes(&sheets);
        Ok(Loaded { kernel, pipelines, group, jobs_per_dispatch, bytes })
    }

    fn sheets(&self, count: usize) -> wgpu::TextureView {
        let cells = [count.min(SHEETS_ACROSS), count.div_ceil(SHEETS_ACROSS)];
        let size = SHEET_SIZE * UVec2::from(cells.map(|cells| cells.max(1) as u32));
        let (format, usage) = (wgpu::TextureFormat::R32Float, wgpu::TextureUsages::STORAGE_BINDING);
        bindings::texture(&self.device, "sheets", size.extend(1), format, usage)
    }

    fn compile(&self, source: &str, kernel: &Kernel) -> Result<Arc<Pipelines>, GpuError> {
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
        let sheets = wgpu::BindingType::StorageTexture {
            access: ReadWrite,
            format: wgpu::TextureFormat::R32Float,
            view_dimension: wgpu::TextureViewDimension::D2,
        };
        let types: Vec<_> =
            Lookups::TYPES.into_iter().chain([READ_WRITE, sheets]).chain(layers).collect();
        let kernel_layout = bindings::layout(&self.device, "kernel", ShaderStages::COMPUTE, &types);
        let table = if is_short(kernel) { UNIFORM } else { WORDS };
        let types = [table, UNIFORM, WORDS, READ_WRITE, WORDS, UNIFORM];
        let batch_layout = bindings::layout(&self.device, "batch", ShaderStages::COMPUTE, &types);
        let (passes, entry_points): (Vec<Pass>, Vec<String>) = passes(kernel).into_iter().unzip();
        let pipelines = shader::pipelines(
            &self.device,
            source,
            [&kernel_layout, &batch_layout],
            &entry_points,
        )?;
        let passes = passes.into_iter().zip(pipelines).collect();
        Ok(Arc::new(Pipelines { passes, batch_layout, kernel_layout }))
    }
}
