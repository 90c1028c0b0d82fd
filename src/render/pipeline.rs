//! What all render pipelines and passes have in common.

use crate::tiles::bindings;

/// The parts in which render pipelines differ.
pub(super) struct Recipe<'a> {
    pub module: &'a wgpu::ShaderModule,
    pub groups: [&'a wgpu::BindGroupLayout; 2],
    /// The vertex and fragment entry points.
    pub entry_points: [&'a str; 2],
    pub instances: Option<wgpu::VertexBufferLayout<'a>>,
    pub constants: &'a [(&'a str, f64)],
    pub colours: &'a [wgpu::TextureFormat],
    pub depth: Option<(wgpu::TextureFormat, wgpu::CompareFunction)>,
    pub samples: u32,
}

impl Recipe<'_> {
    pub fn build(self, device: &wgpu::Device) -> wgpu::RenderPipeline {
        let Self { module, entry_points: [vertex, fragment], .. } = self;
        let options =
            wgpu::PipelineCompilationOptions { constants: self.constants, ..Default::default() };
        let targets: Vec<_> = self.colours.iter().map(|&format| Some(format.into())).collect();
        let buffers: Vec<_> = self.instances.into_iter().map(Some).collect();
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(&bindings::pipeline_layout(device, fragment, self.groups)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: options.clone(),
                buffers: &buffers,
            },
            primitive: wgpu::PrimitiveState {
                cull_mode: Some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: self.depth.map(|(format, compare)| wgpu::DepthStencilState {
                format,
                depth_write_enabled: Some(true),
                depth_compare: Some(compare),
                stencil: wgpu::StencilState::default(),
                bias: wgpu::DepthBiasState::default(),
            }),
            multisample: wgpu::MultisampleState { count: self.samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: options,
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

/// A pass whose attachments all start at zero.
pub(super) fn cleared_pass<'e>(
    encoder: &'e mut wgpu::CommandEncoder,
    label: &str,
    colours: &[&wgpu::TextureView],
    depth: Option<&wgpu::TextureView>,
) -> wgpu::RenderPass<'e> {
    let attach = |&view| {
        Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations::default(),
        })
    };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: &colours.iter().map(attach).collect::<Vec<_>>(),
        depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations::default()),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
