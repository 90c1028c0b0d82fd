// What every drawing stage knows of the view. Directions are in the body's frame, and positions
// are relative to the eye.

// Depth is this over the distance along the view, so it never runs out.
const NEAR = 1e-3;

const SHADED = 0u;
const UNLIT = 1u;
const NORMALS = 2u;
const TILES = 3u;
const ERROR = 4u;
const WIREFRAME = 5u;

struct Frame {
    right: vec3f,
    // The picture's half width and half height at a distance of 1.
    half_width: f32,
    up: vec3f,
    half_height: f32,
    forward: vec3f,
    style: u32,
    sun: vec3f,
    // 1 for a body that shines by itself.
    glow: f32,
    // Straight up from the eye.
    zenith: vec3f,
    sea_radius: f32,
    shallow_water: vec3f,
    eye_above_sea: f32,
    deep_water: vec3f,
    // The host's depth is the first plus the second over the distance along the view.
    depth_offset: f32,
    depth_scale: f32,
    // 1 if the tiles under the sea hold the colour of the water, and not of its floor.
    flooded: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;

const SUNLIGHT = vec3f(1.0, 0.96, 0.9) * 1.65;
const SKYLIGHT = vec3f(0.15, 0.18, 0.24);
const STARLIGHT = vec3f(0.012, 0.015, 0.024);

// How much of the sun is above the horizon of a place with this zenith.
fn daylight(zenith: vec3f) -> f32 {
    return smoothstep(-0.06, 0.04, dot(zenith, frame.sun));
}

fn ambient_light(zenith: vec3f) -> vec3f {
    return STARLIGHT + SKYLIGHT * smoothstep(-0.12, 0.35, dot(zenith, frame.sun));
}

// The sun's reflection, with Schlick's Fresnel term for water or ice.
fn glint(normal: vec3f, ray: vec3f, sharpness: f32) -> f32 {
    let halfway = normalize(frame.sun - ray);
    let fresnel = 0.02 + 0.98 * pow(1.0 - clamp(dot(halfway, frame.sun), 0.0, 0.9999), 5.0);
    return fresnel * (sharpness + 8.0) / 8.0 * pow(max(dot(normal, halfway), 1e-4), sharpness) * saturate(dot(normal, frame.sun));
}

struct Screen {
    @builtin(position) position: vec4f,
    // From -1 to 1, with y up.
    @location(0) place: vec2f,
}

// One triangle that covers the picture.
@vertex
fn cover(@builtin(vertex_index) index: u32) -> Screen {
    let place = vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0;
    return Screen(vec4f(place, 0.0, 1.0), place);
}

// The ray through a place, with a length of 1 along the view.
fn ray_through(place: vec2f) -> vec3f {
    return frame.forward + frame.right * (place.x * frame.half_width) + frame.up * (place.y * frame.half_height);
}
