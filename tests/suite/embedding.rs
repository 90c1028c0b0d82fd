//! The renderer inside a host's own frame.

use std::assert_matches;

use terrane::glam::{DVec3, UVec2};
use terrane::{Depth, GpuError, Target, wgpu};

use crate::support::*;

#[test]
fn the_hosts_depth_is_in_its_own_convention() {
    let (world, mut host) = (planet(6_371_000.0, ""), host());
    let camera = camera(first(&world), CUBE_EDGE, 10.0, Some(-90.0));
    host.settle(&world, &camera).unwrap();
    let [colour, depth] = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Depth32Float]
        .map(|format| GPU.target(SIZE, format));
    let [colour_view, depth_view] =
        [&colour, &depth].map(|texture| texture.create_view(&Default::default()));
    for (far, reversed, expected) in [
        (f64::INFINITY, true, 0.2),
        (f64::INFINITY, false, 0.8),
        (50.0, false, 5.0 / 6.0),
        (5.0, true, 0.0),
    ] {
        let target = Target {
            format: colour.format(),
            depth: Some(Depth { format: depth.format(), near: 2.0, far, reversed }),
            samples: 1,
        };
        let (mut view, mut encoder) = (host.renderer.view(target).unwrap(), host.gpu.encoder());
        view.options = host.view.options;
        host.renderer.prepare(&mut encoder, &world, &mut view, &camera).unwrap();
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &colour_view,
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth_view,
                depth_ops: Some(Default::default()),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        host.renderer.render(&mut pass, &view);
        drop(pass);
        host.gpu.finish(encoder).unwrap();
        host.gpu
            .read(&depth)
            .unwrap()
            .into_iter()
            .for_each(|texel| assert_near(f32::from_le_bytes(texel).into(), expected, 1e-4));
    }
}

#[test]
fn dropped_encoders_do_no_harm() {
    let (world, mut host) = (ridges(), host_with(40, 140 << 20));
    let camera = camera(first(&world), CUBE_CORNER, 500.0, None);
    host.settle(&world, &first(&world).camera(Default::default(), SIZE)).unwrap();
    for _ in 0..4 {
        host.renderer.prepare(&mut host.gpu.encoder(), &world, &mut host.view, &camera).unwrap();
        host.frame(&world, &camera).unwrap();
    }
    let distances = settled(&mut host, &world, &camera);
    assert!(
        crate::accuracy::height_error(first(&world), &camera, &distances) <= 2.0
            && holes(&camera, &distances) == 0
    );
}

#[test]
fn two_views_of_two_bodies_share_one_pool() {
    let (worlds, mut host) = ([ridges(), planet(500.0, "")], host());
    let cameras = worlds.each_ref().map(|world| camera(first(world), CUBE_EDGE, 50.0, None));
    let mut other = host.renderer.view(crate::offscreen::FORMAT).unwrap();
    other.options = host.view.options;
    let mut round = || {
        [0, 1].map(|index| {
            let stats = host.frame(&worlds[index], &cameras[index]).unwrap().stats;
            let distances = host.distances().unwrap_or_default();
            std::mem::swap(&mut host.view, &mut other);
            (stats, distances)
        })
    };
    let both = std::iter::repeat_with(&mut round)
        .take(5000)
        .find(|both| both.iter().all(|(stats, _)| stats.settled))
        .unwrap();
    for index in 0..2 {
        assert!(
            crate::accuracy::height_error(first(&worlds[index]), &cameras[index], &both[index].1)
                <= 2.0
        );
    }
    drop(other);
    host.frame(&worlds[0], &cameras[0]).unwrap();
    assert!(host.frame(&worlds[0], &cameras[0]).unwrap().stats.resident < both[0].0.resident);
}

#[test]
fn odd_cameras_and_targets_get_errors_and_not_panics() {
    let (world, mut host) = (ridges(), host());
    let good = camera(first(&world), CUBE_EDGE, 1e5, None);
    host.settle(&world, &good).unwrap();
    let mut prepare = |change: &dyn Fn(&mut terrane::Camera)| {
        let (mut camera, mut encoder) = (good, host.gpu.encoder());
        change(&mut camera);
        let outcome = host.renderer.prepare(&mut encoder, &world, &mut host.view, &camera);
        host.gpu.finish(encoder).unwrap();
        outcome.map(|stats| stats.tiles)
    };
    assert_eq!(prepare(&|camera| camera.size = UVec2::ZERO), Ok(0));
    assert!(prepare(&|camera| camera.size = UVec2::ONE).unwrap() > 0);
    assert!(prepare(&|camera| camera.eye = DVec3::ZERO).is_ok());
    assert!(prepare(&|camera| camera.eye *= 1000.0).is_ok());
    assert_matches!(prepare(&|camera| camera.size.x = 100_000), Err(GpuError::Request(_)));
    assert_matches!(prepare(&|camera| camera.eye.x = f64::NAN), Err(GpuError::Request(_)));
    assert_matches!(
        host.renderer.view(wgpu::TextureFormat::R32Uint).err(),
        Some(GpuError::Request(_))
    );
}

#[test]
fn an_idle_view_does_not_hold_edits_back_and_a_moved_one_is_not_settled() {
    let (mut world, mut host) = (ridges(), host());
    let near = camera(first(&world), CUBE_EDGE, 300.0, Some(-90.0));
    let idle = host.renderer.view(crate::offscreen::FORMAT).unwrap();
    let prepare_idle = |host: &mut crate::offscreen::Offscreen, world: &terrane::World, camera| {
        let mut encoder = host.gpu.encoder();
        let stats = host.renderer.preload(&mut encoder, world, &idle, camera).unwrap();
        host.gpu.finish(encoder).unwrap();
        stats
    };
    prepare_idle(&mut host, &world, &near);
    settled(&mut host, &world, &near);
    world
        .edit(near.body, [terrane::Edit::Lower { at: CUBE_EDGE, radius: 90.0, amount: 40.0 }])
        .unwrap();
    assert!(
        crate::accuracy::height_error(first(&world), &near, &settled(&mut host, &world, &near))
            <= 2.0
    );
    let elsewhere = camera(first(&world), NORTH_POLE, 2.0, None);
    assert!(!prepare_idle(&mut host, &world, &elsewhere).settled);
}
