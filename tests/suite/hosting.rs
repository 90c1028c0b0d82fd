//! A host's own camera, objects, types and images.

use terrane::glam::dcamera::rh::{proj::directx, view::look_at_mat4};
use terrane::glam::{DAffine3, DMat4, DQuat, DVec3, UVec2};
use terrane::wgpu::TextureFormat;
use terrane::{
    CameraError, Edit, Element, HostCamera, Image, LatLon, LoadError, LoadOptions, ModifierType,
    Pose, Quality, World, wgpu,
};

use crate::host::{Host, Shot};
use crate::support::*;

const FRAME: UVec2 = UVec2::new(128, 96);
const RADIUS: f64 = 6e6;

fn plain(attributes: &str, children: &str, height: f64) -> World {
    let modifiers = format!(
        "<Modifier type='AddHeight' height='{height}'/><Modifier type='ColorBlend' color='0.3,0.5,0.3'/>"
    );
    parse(&format!(
        "<Planet radius='{RADIUS}' {attributes}>{children}<Terrain><Modifiers>{modifiers}</Modifiers></Terrain></Planet>"
    ))
}

fn own_host(format: TextureFormat, samples: u32) -> Host {
    let mut host =
        Host::new(&GPU.device, &GPU.queue, (format, samples), FRAME, &crate::craft::lander())
            .unwrap();
    (
        host.view.options.quality,
        host.view.options.effects.antialiasing,
        host.view.options.effects.exposure,
    ) = (Quality::Medium, false, false);
    host
}

/// The craft over the north pole of a planet that lies on its side, far out. `eye` is from its feet.
fn shot(world: &World, feet: f64, eye: DVec3) -> Shot {
    let planet = Pose {
        position: DVec3::new(3e10, -2e9, 7e8),
        rotation: DQuat::from_scaled_axis(DVec3::new(1.0, 0.4, 2.0)),
    };
    let craft = DAffine3::from_rotation_translation(
        planet.rotation,
        planet.position + planet.rotation * DVec3::Y * (RADIUS + feet),
    );
    let camera = HostCamera {
        view: look_at_mat4(
            craft.transform_point3(eye),
            craft.transform_point3(DVec3::Y * 5.0),
            planet.rotation * DVec3::Y,
        ),
        projection: directx::perspective_infinite_reverse(
            2.0 * (12.0 / eye.length()).atan(),
            4.0 / 3.0,
            0.1,
        ),
        viewport: FRAME,
        sun: planet.rotation * DVec3::new(1.0, 1.0, 0.3),
    };
    Shot { body: first(world).id(), planet, camera, craft }
}

/// Draws a shot, and gives the colours at points of the craft's frame.
fn seen<const N: usize>(
    host: &mut Host,
    world: &World,
    shot: &Shot,
    points: [[f64; 3]; N],
) -> [DVec3; N] {
    host.settle(world, shot).unwrap();
    let picture = GPU.picture(&host.textures[0]).unwrap();
    points.map(|point| {
        let place = shot.camera.projection.project_point3(
            shot.camera.view.transform_point3(shot.craft.transform_point3(point.into())),
        );
        DVec3::from(
            picture
                .get_pixel(((place.x + 1.0) * 64.0) as u32, ((1.0 - place.y) * 48.0) as u32)
                .0
                .map(f64::from),
        )
    })
}

const HULL: [f64; 3] = [0.6, 6.0, 1.6];

#[test]
fn the_hosts_craft_and_the_ground_hide_and_shade_each_other_in_every_kind_of_target() {
    let (mut world, mut pictures) = (plain("", "", 0.0), Vec::new());
    let view = shot(&world, 0.0, DVec3::new(0.0, 14.0, 30.0));
    let mut off_centre = view;
    off_centre.camera.projection = directx::frustum(-0.03, 0.06, -0.05, 0.03, 0.1, 500.0);
    off_centre.camera.projection = DMat4::from_translation(DVec3::Z)
        * DMat4::from_scale(DVec3::new(1.0, 1.0, -1.0))
        * off_centre.camera.projection;
    for (format, samples, shot) in
        [(TextureFormat::Rgba8UnormSrgb, 4, view), (TextureFormat::Bgra8Unorm, 1, off_centre)]
    {
        let [hull, shadow, beside, open] = seen(
            &mut own_host(format, samples),
            &world,
            &shot,
            [HULL, [-6.0, 0.0, -1.8], [-6.0, 0.0, 2.0], [8.0, 0.0, 2.0]],
        );
        assert!(
            hull.x > 150.0 && shadow.y < 0.4 * open.y && beside.y > 0.9 * open.y,
            "{hull} {shadow} {beside} {open}"
        );
        pictures.push([hull, open]);
    }
    assert!(pictures[0].iter().zip(pictures[1]).all(|(a, b)| a.distance(b) < 25.0), "{pictures:?}");

    let (mut host, id) = (own_host(TextureFormat::Rgba8Unorm, 1), first(&world).id());
    let hill = |x: f64, z: f64, amount: f64| {
        [Edit::Raise { at: LatLon::under(DVec3::new(x, RADIUS, z)), radius: 11.0, amount }]
    };
    world.edit(id, hill(16.0, 5.0, 60.0)).unwrap();
    assert!(
        seen(&mut host, &world, &view, [HULL])[0].x < 0.8 * pictures[0][0].x,
        "a hill does not shade it"
    );
    world.edit(id, hill(0.0, 14.0, 13.0)).unwrap();
    let [hidden] = seen(&mut host, &world, &view, [HULL]);
    assert!(hidden.y > 1.3 * hidden.x, "a hill does not hide it: {hidden}");
}

#[test]
fn haze_cloud_and_water_veil_the_hosts_craft() {
    let mut host = own_host(TextureFormat::Rgba8Unorm, 1);
    let (air, near) = (plain("", "<Atmosphere/>", 0.0), DVec3::new(0.0, 9.0, 40.0));
    let band = [[0.5, 8.4, 1.55]];
    let [[close], [far]] = [near, DVec3::new(0.0, 3000.0, 40_000.0)]
        .map(|eye| seen(&mut host, &air, &shot(&air, 40.0, eye), band));
    assert!(far.z > close.z + 40.0 && far.z > far.x, "{close} {far}");

    let overcast =
        plain("", "<Atmosphere/><Clouds coverage='1' altitude='1000' thickness='2000'/>", 0.0);
    let [dark, beside] = seen(
        &mut host,
        &overcast,
        &shot(&overcast, 1300.0, near * 12.0),
        [band[0], [8.0, 8.4, 0.0]],
    );
    assert!(dark.distance(beside) < 12.0 && dark.x > 20.0, "{dark} {beside}");

    let sea = plain("hasWater='true'", "<Atmosphere/>", -30.0);
    let [dry, wet, water] = seen(
        &mut host,
        &sea,
        &shot(&sea, -6.5, DVec3::new(0.0, 24.0, 20.0)),
        [[0.6, 7.4, 1.6], [0.6, 4.6, 1.6], [8.0, 6.5, 0.0]],
    );
    assert!(
        wet.x < 0.8 * dry.x && wet.y > wet.x + 10.0 && wet.y > water.y + 25.0,
        "{dry} {wet} {water}"
    );
    let [below] = seen(&mut host, &sea, &shot(&sea, -20.0, DVec3::new(0.0, 6.0, 20.0)), [HULL]);
    assert!(below.z > below.x + 20.0, "{below}");
}

#[test]
fn the_hosts_sky_shows_through_and_hdr_is_not_clipped() {
    let (world, mut host) = (plain("", "", 0.0), own_host(TextureFormat::Rgba8Unorm, 1));
    let mut view = shot(&world, 0.0, DVec3::new(0.0, 2.0, 30.0));
    host.background = wgpu::Color::RED;
    let points = [[9.0, 12.0, 0.0], [9.0, 0.0, 9.0]];
    assert!(seen(&mut host, &world, &view, points)[0].x < 100.0);
    host.view.options.see_through = true;
    let [sky, ground] = seen(&mut host, &world, &view, points);
    assert!(sky.x > 250.0 && ground.y > ground.x, "{sky} {ground}");
    host.view.options.hdr = true;
    assert!(host.draw(&world, &view).is_err());

    let mut host = own_host(TextureFormat::Rgba16Float, 1);
    view.camera.sun = view.planet.rotation * DVec3::new(0.25, 0.3, -1.0);
    let brightest = [false, true].map(|hdr| {
        host.view.options.hdr = hdr;
        host.settle(&world, &view).unwrap();
        // Positive half floats are in the order of their bits.
        GPU.read(&host.textures[0])
            .unwrap()
            .into_iter()
            .map(|[low, high, ..]| u16::from_le_bytes([low, high]))
            .max()
            .unwrap()
    });
    assert!(brightest[0] <= 0x3c10 && brightest[1] > 0x4900, "{brightest:x?}");
}

#[test]
fn matrices_that_cannot_be_used_are_refused() {
    let world = plain("", "", 0.0);
    let Shot { planet, camera, .. } = shot(&world, 0.0, DVec3::Z * 9.0);
    let refusal = |camera: HostCamera| first(&world).host_camera(planet, &camera).err();
    assert_eq!(
        refusal(HostCamera { view: camera.view * DMat4::from_scale(DVec3::splat(2.0)), ..camera }),
        Some(CameraError::View)
    );
    assert_eq!(
        refusal(HostCamera { projection: DMat4::IDENTITY, ..camera }),
        Some(CameraError::Projection)
    );
    assert_eq!(first(&world).host_camera(planet, &camera).unwrap().size, FRAME);
    let (moon, mut other) = (World::built_in().bodies()[1].id(), world.clone());
    other.clear_edits(moon);
    assert!(other.edit(moon, []).is_err() && other.copy_edits(moon, first(&world)).is_err());
}

#[test]
fn after_its_device_is_lost_a_new_renderer_carries_on() {
    let mut world = ridges();
    world
        .edit(first(&world).id(), [Edit::Crater { at: CUBE_EDGE, radius: 200.0, depth: 60.0 }])
        .unwrap();
    let (camera, gpu) = (
        camera(first(&world), CUBE_EDGE, 400.0, Some(-90.0)),
        crate::gpu::Gpu::headless().unwrap(),
    );
    let mut lost = crate::offscreen::Offscreen::new(
        &gpu,
        terrane::Settings { tiles_per_frame: 256, tile_bytes: 140 << 20 },
        host().view.options,
    )
    .unwrap();
    let before = settled(&mut lost, &world, &camera);
    gpu.device.on_uncaptured_error(std::sync::Arc::new(drop));
    gpu.device.destroy();
    let mut moved = camera;
    moved.eye *= 1.001;
    _ = lost.renderer.prepare(&mut gpu.encoder(), &world, &mut lost.view, &moved);
    drop(lost);
    assert!(
        settled(&mut host(), &world, &camera)
            .iter()
            .zip(before)
            .all(|(now, before)| (now - before).abs() < 3.0)
    );
}

#[test]
fn a_view_says_when_it_is_ready_and_frozen_detail_stays() {
    let (world, mut host) = (ridges(), host());
    let [far, near] =
        [9e5, 30.0].map(|altitude| camera(first(&world), CUBE_EDGE, altitude, Some(-90.0)));
    let mut pass = crate::gpu::cleared_pass(
        &mut GPU.encoder(),
        "early",
        &GPU.target(SIZE, crate::offscreen::FORMAT),
    );
    host.renderer.render(&mut pass, &host.view);
    drop(pass);
    assert!(!host.frame(&world, &far).unwrap().stats.ready);
    let before = host.finished(&world, &far).unwrap().0.stats;
    host.view.options.detail_for = Some(far);
    let frozen = host.finished(&world, &near).unwrap().0.stats;
    assert!(before.ready && frozen.resident == before.resident && frozen.generated == 0);
}

#[test]
fn a_hosts_types_run_on_both_engines_and_their_faults_are_located() {
    let lift = |given: &Element| {
        Ok(vec![Element::modifier("AddHeight").with("height", 2.0 * given.number("half", 1.0)?)])
    };
    let images = vec![("short".into(), Image::from_bytes([4, 4], vec![0; 5]))];
    let options = LoadOptions {
        modifier_types: vec![ModifierType::new("Lift", lift)],
        images,
        ..LoadOptions::default()
    };
    let read = |modifiers: &str| options.parse("own.xml", &planet_xml(1e5, modifiers, ""));
    let world =
        read("<Modifier type='lift' half='4'/><Modifier type='Lift' enabled='false'/>").unwrap();
    assert_eq!(on_both(first(&world), &[CUBE_EDGE]).map(|samples| samples[0].height), [8.0; 2]);
    for (modifier, cause) in [
        ("type='Lift' half='x'", "must be a number"),
        ("type='Lift' pass='Final'", "height"),
        ("type='MapData' path='short' dataIndexOutput='0'", "5 numbers"),
    ] {
        let Err(LoadError::Invalid(found)) = read(&format!("<Modifier {modifier}/>")) else {
            panic!("{modifier}")
        };
        assert!(found[0].line == 3 && found[0].message.contains(cause), "{}", found[0]);
    }
}

#[test]
fn a_hosts_types_may_hold_each_other_and_switch_their_parts() {
    let rise = |height: f64| Element::modifier("AddHeight").with("height", height);
    let inner = move |_: &Element| {
        Ok(vec![rise(1.0).with("enabled", true), rise(2.0).with("enabledWithSymbols", "a")])
    };
    let outer = |_: &Element| Ok(vec![Element::modifier("Inner")]);
    let endless = |_: &Element| Ok(vec![Element::modifier("Endless")]);
    let options = LoadOptions {
        modifier_types: vec![
            ModifierType::new("Inner", inner),
            ModifierType::new("Outer", outer),
            ModifierType::new("Endless", endless),
        ],
        symbols: vec!["a".into()],
        ..LoadOptions::default()
    };
    let height = |modifier: &str| {
        let xml = planet_xml(1e5, &format!("<Modifier {modifier}/>"), "");
        options.parse("own.xml", &xml).ok().map(|world| first(&world).height(CUBE_EDGE))
    };
    assert_eq!(height("type='Outer'"), Some(3.0));
    assert_eq!(height("type='Outer' enabled='false'"), Some(0.0));
    assert_eq!(height("type='Outer' enabledWithSymbols='b'"), Some(0.0));
    assert_eq!(height("type='Endless'"), None);
}

#[test]
fn an_outline_finds_its_modifier_in_a_text_that_has_moved_on() {
    let text = |modifiers: &str| planet_xml(1e5, modifiers, "");
    let (own, new) = ("<Modifier type='AddHeight' height='1'/>", "<Modifier type='Clamp'/>");
    let world = World::parse("a.xml", &text(own)).unwrap();
    let set = |mut xml: String| {
        first(&world).modifiers(&text(own))[0].set(&mut xml, "height", Some("2"));
        xml
    };
    assert_eq!(set(text(&[new, own].concat())), text(&[new, &own.replace('1', "2")].concat()));
    assert_eq!(set(text(new)), text(new));
}

#[test]
fn rays_use_the_hosts_pixels_and_jitter_keeps_the_size() {
    let world = plain("", "", 0.0);
    let Shot { planet, camera: centred, .. } = shot(&world, 0.0, DVec3::Z * 9.0);
    let shifted = |shift: f64| {
        let mut host = centred;
        host.projection.z_axis.x += shift;
        (host, first(&world).host_camera(planet, &host).unwrap())
    };
    assert_eq!(shifted(0.9 / f64::from(FRAME.x)).1.size, FRAME);
    let (host, camera) = shifted(0.4);
    let ray = camera.ray(FRAME.as_dvec2() * 0.25);
    let point = ray.origin + ray.direction * 1e4;
    let seen =
        (host.projection * host.view).project_point3(planet.position + planet.rotation * point);
    assert!(seen.truncate().distance([-0.5, 0.5].into()) < 1e-6, "{seen}");
    assert!(camera.project(point).unwrap().distance(FRAME.as_dvec2() * 0.25) < 1e-6);
}
