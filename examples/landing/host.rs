//! A small renderer of the host's own, which draws one mesh into a planet's picture.

use std::error::Error;

use terrane::glam::{DAffine3, DMat4, UVec2};
use terrane::wgpu::util::DeviceExt;
use terrane::{
    BodyId, Caster, HostCamera, Lighting, Pose, Renderer, Settings, Stats, Target, View, World,
    wgpu,
};

use super::craft::Vertex;

const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// What one frame shows, in the host's own world.
#[derive(Clone, Copy)]
pub struct Shot {
    pub body: BodyId,
    pub planet: Pose,
    pub camera: HostCamera,
    pub craft: DAffine3,
}

pub struct Host {
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: Renderer,
    pub view: View,
    lighting: Lighting,
    pipeline: wgpu::RenderPipeline,
    vertices: wgpu::Buffer,
    /// What the pass starts with.
    pub background: wgpu::Color,
    /// The finished picture; what is drawn into, which may have several samples; and the depth.
    pub textures: [wgpu::Texture; 3],
}

impl Host {
    /// Its depth is reversed.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        (format, samples): (wgpu::TextureFormat, u32),
        size: UVec2,
        mesh: &[Vertex],
    ) -> Result<Self, Box<dyn Error>> {
        // terrane: a view that suits the host's pass, with the craft's shadow and the sea see-through.
        let renderer = Renderer::new(device, queue, Settings::default())?;
        let mut view = renderer.view(Target { format, depth: Some(DEPTH.into()), samples })?;
        let triangles: Vec<_> = mesh
            .as_chunks::<3>()
            .0
            .iter()
            .map(|triangle| triangle.map(|[point, ..]| point))
            .collect();
        (view.casters, view.options.clear_sea) = (vec![Caster::new(device, &triangles)], true);
        let lighting = Lighting::new(device, 1)?;

        let texture = |(format, sample_count): (wgpu::TextureFormat, u32)| {
            device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
                view_formats: &[],
            })
        };
        Ok(Self {
            device: device.clone(),
            queue: queue.clone(),
            pipeline: pipeline(device, &lighting, format, samples),
            vertices: buffer(device, bytemuck::cast_slice(mesh), wgpu::BufferUsages::VERTEX),
            background: wgpu::Color::BLACK,
            textures: [(format, 1), (format, samples), (DEPTH, samples)].map(texture),
            renderer,
            view,
            lighting,
        })
    }

    /// Makes the tiles that a shot needs, and draws it until more frames would add nothing.
    pub fn settle(&mut self, world: &World, shot: &Shot) -> Result<(), Box<dyn Error>> {
        let camera = world[shot.body].host_camera(shot.planet, &shot.camera)?;
        loop {
            let mut encoder = self.device.create_command_encoder(&Default::default());
            let stats = self.renderer.preload(&mut encoder, world, &self.view, &camera)?;
            self.finish(encoder)?;
            if stats.settled && self.draw(world, shot)?.settled {
                return Ok(());
            }
        }
    }

    pub fn draw(&mut self, world: &World, shot: &Shot) -> Result<Stats, Box<dyn Error>> {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        // terrane: bring the camera and the craft into the body's frame, and prepare.
        let camera = world[shot.body].host_camera(shot.planet, &shot.camera)?;
        let into_body =
            DAffine3::from_rotation_translation(shot.planet.rotation, shot.planet.position)
                .inverse();
        self.view.casters.iter_mut().for_each(|caster| caster.transform = into_body * shot.craft);
        let stats = self.renderer.prepare(&mut encoder, world, &mut self.view, &camera)?;

        let [picture, sampled, depth] =
            self.textures.each_ref().map(|texture| texture.create_view(&Default::default()));
        let (view, resolve_target) = if self.textures[1].sample_count() > 1 {
            (&sampled, Some(&picture))
        } else {
            (&picture, None)
        };
        let ops = wgpu::Operations {
            load: wgpu::LoadOp::Clear(self.background),
            store: wgpu::StoreOp::Store,
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target,
                ops,
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth,
                depth_ops: Some(Default::default()),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        // terrane: the planet first, and then the craft in its light.
        self.renderer.render(&mut pass, &self.view);
        if let Some(light) = self.lighting.bind_group(&self.view) {
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &self.matrices(shot), &[]);
            pass.set_bind_group(1, &light, &[]);
            pass.set_vertex_buffer(0, self.vertices.slice(..));
            pass.draw(0..(self.vertices.size() / size_of::<Vertex>() as u64) as u32, 0..1);
        }
        drop(pass);
        self.finish(encoder)?;
        Ok(stats)
    }

    /// The product is taken in f64, so that the craft holds still however far out in the world it is.
    fn matrices(&self, Shot { camera, craft, .. }: &Shot) -> wgpu::BindGroup {
        let matrices =
            [camera.view * DMat4::from(*craft), camera.projection].map(|matrix| matrix.as_mat4());
        let uniform =
            buffer(&self.device, bytemuck::cast_slice(&matrices), wgpu::BufferUsages::UNIFORM);
        let entries = &[wgpu::BindGroupEntry { binding: 0, resource: uniform.as_entire_binding() }];
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipeline.get_bind_group_layout(0),
            entries,
        })
    }

    pub fn finish(&self, encoder: wgpu::CommandEncoder) -> Result<(), wgpu::PollError> {
        self.queue.submit([encoder.finish()]);
        self.device.poll(wgpu::PollType::wait_indefinitely()).map(drop)
    }
}

pub fn buffer(device: &wgpu::Device, contents: &[u8], usage: wgpu::BufferUsages) -> wgpu::Buffer {
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
}

fn pipeline(
    device: &wgpu::Device,
    lighting: &Lighting,
    format: wgpu::TextureFormat,
    count: u32,
) -> wgpu::RenderPipeline {
    let source =
        wgpu::ShaderSource::Wgsl([lighting.wgsl(), include_str!("craft.wgsl")].concat().into());
    let module =
        &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("craft"), source });
    let ty = wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let entries = &[wgpu::BindGroupLayoutEntry {
        binding: 0,
        visibility: wgpu::ShaderStages::VERTEX,
        ty,
        count: None,
    }];
    let own =
        device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
    let bind_group_layouts = &[Some(&own), Some(lighting.layout())];
    let vertices = wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3],
    };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("craft"),
        layout: Some(&device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts,
            ..Default::default()
        })),
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[Some(vertices)],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(format.into())],
        }),
        primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Greater),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState { count, ..Default::default() },
        multiview_mask: None,
        cache: None,
    })
}
