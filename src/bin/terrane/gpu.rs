//! Finds an adapter, as wgpu's environment variables direct.

use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, bail};
use terrane::glam::UVec2;
use terrane::wgpu;

pub const NO_ADAPTER: &str = "found no graphics adapter. Install your GPU's Vulkan, Metal or DirectX 12 \
    driver; on Debian or Ubuntu, `apt install mesa-vulkan-drivers` also gives one that needs no GPU. \
    If WGPU_BACKEND or WGPU_ADAPTER_NAME is set, try without it";

/// OpenGL cannot work, so it is started only for one who asks for it, to be told why.
pub fn instance() -> wgpu::Instance {
    let usual = wgpu::InstanceDescriptor {
        backends: wgpu::Backends::PRIMARY,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    };
    wgpu::Instance::new(usual.with_env())
}

#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// Why the device can do no more.
    fault: Arc<OnceLock<String>>,
}

impl Gpu {
    pub fn headless() -> Result<Self> {
        Self::new(&instance(), None)
    }

    /// It times passes if it can.
    pub fn new(instance: &wgpu::Instance, surface: Option<&wgpu::Surface<'_>>) -> Result<Self> {
        // wgpu's own helper panics if no adapter has the name.
        let adapter = match std::env::var("WGPU_ADAPTER_NAME") {
            Ok(name) => pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()))
                .into_iter()
                .find(|adapter| {
                    adapter.get_info().name.to_lowercase().contains(&name.to_lowercase())
                        && surface.is_none_or(|surface| adapter.is_surface_supported(surface))
                }),
            Err(_) => {
                let power_preference = wgpu::PowerPreference::from_env()
                    .unwrap_or(wgpu::PowerPreference::HighPerformance);
                let options = wgpu::RequestAdapterOptions {
                    power_preference,
                    compatible_surface: surface,
                    ..Default::default()
                };
                pollster::block_on(instance.request_adapter(&options)).ok()
            }
        };
        let adapter = adapter.context(NO_ADAPTER)?;
        let required_features = adapter.features() & wgpu::Features::TIMESTAMP_QUERY;
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("terrane"),
            required_features,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .with_context(|| {
                format!(
                    "cannot use {}; try another adapter with WGPU_ADAPTER_NAME or WGPU_BACKEND",
                    adapter.get_info().name
                )
            })?;
        let fault = Arc::<OnceLock<String>>::default();
        let (on_loss, on_error) = (fault.clone(), fault.clone());
        device.set_device_lost_callback(move |_, why| {
            _ = on_loss.set(format!("the GPU was lost ({why}); start again"))
        });
        device.on_uncaptured_error(Arc::new(move |error| match error {
            wgpu::Error::OutOfMemory { .. } => {
                _ = on_error.set(terrane::GpuError::OutOfMemory.to_string())
            }
            // After a fault, further errors only follow from it.
            other => assert!(on_error.get().is_some(), "{other}"),
        }));
        Ok(Self { adapter, device, queue, fault })
    }

    /// Fails once the device has been lost, or has run out of memory.
    pub fn check(&self) -> Result<()> {
        match self.fault.get() {
            Some(fault) => bail!("{fault}"),
            None => Ok(()),
        }
    }

    /// A texture to draw into and read back.
    pub fn target(&self, size: UVec2, format: wgpu::TextureFormat) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("picture"),
            size: wgpu::Extent3d {
                width: size.x.max(1),
                height: size.y.max(1),
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        })
    }

    /// Of a texture with eight bits to a channel.
    pub fn picture(&self, texture: &wgpu::Texture) -> Result<image::RgbImage> {
        let is_blue_first =
            texture.format().remove_srgb_suffix() == wgpu::TextureFormat::Bgra8Unorm;
        let rgb = self
            .read(texture)?
            .into_iter()
            .flat_map(|[r, g, b, _]| if is_blue_first { [b, g, r] } else { [r, g, b] });
        image::RgbImage::from_raw(texture.width(), texture.height(), rgb.collect())
            .context("the picture is incomplete")
    }

    /// A texture's texels, four bytes at a time.
    pub fn read(&self, texture: &wgpu::Texture) -> Result<Vec<[u8; 4]>> {
        let bytes = terrane::plumbing::read_texture(&self.device, &self.queue, texture);
        self.check()?;
        Ok(bytes?.as_chunks().0.to_vec())
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("frame") })
    }

    /// Submits, and waits for the GPU.
    pub fn finish(&self, encoder: wgpu::CommandEncoder) -> Result<()> {
        self.queue.submit([encoder.finish()]);
        let waited = terrane::plumbing::wait(&self.device);
        self.check()?;
        Ok(waited?)
    }
}

/// The pass must be dropped before anything else is recorded.
pub fn cleared_pass(
    encoder: &mut wgpu::CommandEncoder,
    label: &str,
    target: &wgpu::Texture,
) -> wgpu::RenderPass<'static> {
    let attachment = wgpu::RenderPassColorAttachment {
        view: &target.create_view(&wgpu::TextureViewDescriptor::default()),
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations::default(),
    };
    let descriptor = wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: &[Some(attachment)],
        ..Default::default()
    };
    encoder.begin_render_pass(&descriptor).forget_lifetime()
}
