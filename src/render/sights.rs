//! Which bodies a camera sees, and how large.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, UVec2, Vec4};

use super::stages::{Feature, Features};
use super::{Quality, ViewOptions, air};
use crate::lod::{Eye, TreeKey};
use crate::world::{Body, Camera, World};

/// A body of a smaller radius, in pixels, is only a speck of light.
const LEAST_RADIUS: f64 = 1.5;
/// Radians outside the picture within which a body's tiles are kept ready.
const MARGIN: f64 = 0.5;
const MOST_BODIES: usize = 8;
/// Specks are never fainter than this, as planets shine among the stars.
const FAINTEST: f64 = 0.05;

/// A body that is drawn with tiles.
#[derive(Clone)]
pub(super) struct Sight {
    /// Its camera is in the body's own frame.
    pub eye: Eye,
    /// Empty until the tiling has chosen which version of the body the eye sees.
    pub features: Features,
    /// In radians.
    pub sun_radius: f64,
    /// The corner and size of the pixels that it may touch, if any.
    pub within: Option<[u32; 4]>,
    /// What stands in for it until it can be drawn.
    pub speck: Option<Speck>,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Speck {
    direction: Vec4,
    light: Vec4,
}

pub(super) const SPECK_LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: size_of::<Speck>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4],
};

/// The bodies with tiles, nearest first; and the specks, in the frame of the nearest.
pub(super) fn sights(
    world: &World,
    options: &ViewOptions,
    camera: &Camera,
) -> (Vec<Sight>, Vec<Speck>) {
    let shown =
        world.bodies().iter().filter(|body| body.id() == camera.body || options.shown().bodies);
    let mut cameras: Vec<Camera> =
        shown.filter_map(|body| world.camera_from(camera, body.id())).collect();
    // Of two balls that do not meet, the one with the shorter tangent is in front.
    let tangent =
        |camera: &Camera| camera.eye.length_squared() - world[camera.body].radius().powi(2);
    cameras.sort_by(|a, b| tangent(a).total_cmp(&tangent(b)));
    let (nearest, half_view) = (cameras[0], camera.angle_to_corner());
    let (mut sights, mut specks) = (vec![sight(world, options, &nearest, true)], Vec::new());
    for other in cameras[1..].iter().filter(|other| !world[other.body].is_star()) {
        let (body, (away, distance)) = (&world[other.body], other.eye.normalize_and_length());
        let (radius, off_view) =
            (body.radius() / distance * other.focal_length(), other.forward().angle_between(-away));
        let speck = (off_view < half_view && radius > 1e-4).then(|| {
            let flux = radius * radius * (0.5 + 0.5 * away.dot(other.sun));
            let direction = nearest.orientation * other.orientation.inverse() * -away;
            let light = body.surface.albedo().clamp(DVec3::ZERO, DVec3::ONE)
                * flux.max(FAINTEST * flux.powf(0.15)).min(2.0);
            Speck { direction: direction.extend(0.0).as_vec4(), light: light.extend(0.0).as_vec4() }
        });
        if radius >= LEAST_RADIUS && sights.len() < MOST_BODIES {
            let spread = (outer_radius(body) / distance).min(1.0).asin();
            sights.extend(
                (off_view < half_view + spread + MARGIN)
                    .then(|| Sight { speck, ..sight(world, options, other, false) }),
            );
        } else {
            specks.extend(speck);
        }
    }
    (sights, specks)
}

/// Nothing of a body lies further from its centre.
fn outer_radius(body: &Body) -> f64 {
    let sky = body.surface.definition().sky;
    let clouds = sky
        .clouds
        .map_or(0.0, |clouds| air::level(&body.surface) + clouds.altitude + clouds.thickness);
    let ground = 1.02 * body.radius() + 2.0 * body.surface.extent()[1].max(0.0);
    ground
        .max(clouds)
        .max(air::top(&body.surface))
        .max(sky.rings.map_or(0.0, |rings| rings.radii[1] * body.radius()))
}

fn sight(world: &World, options: &ViewOptions, camera: &Camera, is_nearest: bool) -> Sight {
    let body = &world[camera.body];
    let eye = Eye {
        tree: TreeKey { surface: body.surface.id(), paint: options.paint(body) },
        surface: body.surface.clone(),
        camera: Camera { time: 0.0, ..*camera },
        // Corners in the outline of a small disc catch the eye.
        error: if is_nearest { options.error } else { options.error / 4.0 },
        sharpness: options.quality.sharpness(),
        sea: options.sea_level(body),
        culling: options.culling,
        by_distance_alone: options.by_distance_alone,
    };
    Sight {
        features: Features::default(),
        eye,
        speck: None,
        sun_radius: world.sun_radius(body),
        within: if is_nearest {
            Some([0, 0, camera.size.x, camera.size.y])
        } else {
            pixel_box(camera, outer_radius(body))
        },
    }
}

pub(super) fn features(options: &ViewOptions, eye: &Eye, is_nearest: bool) -> Features {
    let (definition, shown) = (eye.surface.definition(), options.shown());
    let is_lit = !definition.is_star;
    let switches = [
        (Feature::Air, shown.atmosphere && definition.sky.air.is_some() && is_lit),
        (Feature::Sea, eye.sea.is_some()),
        (Feature::Underwater, eye.sea.is_some() && eye.sea_below().is_none()),
        (Feature::Clouds, shown.clouds && definition.sky.clouds.is_some()),
        (Feature::Rings, shown.rings && definition.sky.rings.is_some()),
        (Feature::Shadows, shown.shadows && is_nearest && is_lit),
        (Feature::Materials, shown.materials && is_lit),
        (
            Feature::Plants,
            shown.plants && is_nearest && definition.terrain.species.iter().any(Option::is_some),
        ),
        (Feature::Houses, shown.houses && is_nearest && eye.surface.has_villages()),
        (Feature::Stars, shown.stars),
        (Feature::History, shown.antialiasing),
        (Feature::Unlit, options.debug.is_some()),
        (Feature::Hdr, options.hdr),
        (Feature::Fine, options.quality == Quality::High),
    ];
    switches
        .into_iter()
        .fold(Features::default(), |features, (feature, is_on)| features.with(feature, is_on))
}

/// The pixels that a ball about the body's centre may touch.
fn pixel_box(camera: &Camera, radius: f64) -> Option<[u32; 4]> {
    let (centre, size) = (camera.orientation.inverse() * -camera.eye, camera.size.as_dvec2());
    let depths = [-centre.z - radius, -centre.z + radius];
    let edges = |side: f64| {
        depths.map(|depth| {
            DVec2::new(centre.x + side * radius, -centre.y + side * radius) * camera.focal_length()
                / depth
                + size / 2.0
        })
    };
    let ([left, other_left], [right, other_right]) = (edges(-1.0), edges(1.0));
    let [least, most] = match depths[0] > 0.0 {
        true => [left.min(other_left) - 4.0, right.max(other_right) + 4.0]
            .map(|corner| corner.clamp(DVec2::ZERO, size).as_uvec2()),
        false => [UVec2::ZERO, camera.size],
    };
    (depths[1] > 0.0 && least.cmplt(most).all())
        .then(|| [least.x, least.y, most.x - least.x, most.y - least.y])
}
