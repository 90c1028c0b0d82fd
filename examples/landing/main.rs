//! A host's own spacecraft comes down over a plain and lands in the shallows, sharing the planet's
//! depth, light, shadows, haze and water. The planet is tilted, and far out in the host's world.
//!
//! `cargo run --release --example landing [WIDTH]` writes `landing-0.png` to `landing-2.png`.

mod craft;
mod host;

use std::error::Error;

use host::{Host, Shot};
use terrane::glam::dcamera::rh::{proj::directx, view::look_at_mat4};
use terrane::glam::{DAffine3, DQuat, DVec3, UVec2};
use terrane::{HostCamera, LatLon, Pose, World, wgpu};

fn main() -> Result<(), Box<dyn Error>> {
    // A multiple of 64 spares the rows their padding.
    let width = std::env::args()
        .nth(1)
        .map_or(Ok(1280), |width| width.parse::<u32>())?
        .next_multiple_of(64);
    let size = UVec2::new(width, width * 9 / 16);
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let mut host = Host::new(
        &device,
        &queue,
        (wgpu::TextureFormat::Rgba8UnormSrgb, 4),
        size,
        &craft::lander(),
    )?;

    let world = World::built_in();
    let body = world.body("earthlike")?;
    let planet =
        Pose { position: DVec3::new(1.496e11, 0.0, 3e9), rotation: DQuat::from_rotation_z(0.41) };
    let stages = [
        (LatLon::new(44.64, -29.43), 1700.0),
        (LatLon::new(35.05, -120.6), 7.0),
        (LatLon::new(44.6503, -29.4276), 0.0),
    ];
    for (index, (place, altitude)) in stages.into_iter().enumerate() {
        let [east, up, north] =
            [place.east(), place.up(), place.north()].map(|axis| planet.rotation * axis);
        let feet = planet.position + up * (body.radius() + body.height(place) + altitude);
        let camera = HostCamera {
            view: look_at_mat4(feet + up * 11.0 + east * 6.0 - north * 30.0, feet + up * 2.5, up),
            projection: directx::perspective_infinite_reverse(0.8, 16.0 / 9.0, 0.1),
            viewport: size,
            sun: up + east * 1.1 - north * 0.4,
        };
        let craft = DAffine3::from_cols(east, up, -north, feet);
        host.settle(&world, &Shot { body: body.id(), planet, camera, craft })?;
        save(&host, &device, &format!("landing-{index}.png"))?;
    }
    Ok(())
}

fn save(host: &Host, device: &wgpu::Device, path: &str) -> Result<(), Box<dyn Error>> {
    let (picture, mut encoder) =
        (&host.textures[0], device.create_command_encoder(&Default::default()));
    let zeros = vec![0; (4 * picture.width() * picture.height()) as usize];
    let buffer =
        host::buffer(device, &zeros, wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST);
    let layout = wgpu::TexelCopyBufferLayout {
        bytes_per_row: Some(4 * picture.width()),
        ..Default::default()
    };
    encoder.copy_texture_to_buffer(
        picture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        picture.size(),
    );
    encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., drop);
    host.finish(encoder)?;
    Ok(image::save_buffer(
        path,
        &buffer.get_mapped_range(..)?,
        picture.width(),
        picture.height(),
        image::ColorType::Rgba8,
    )?)
}
