// What every drawing stage shares. Directions are in the body's frame, and points are relative to
// the eye.

// Depth is this over the distance along the view, so it never runs out.
const NEAR = 1e-3;
const PI = 3.14159265;
// The light of white ground under a high sun. Any less, and night would be too faint for 16 bits.
const SUN = 16.0;
// A distance that stands for none.
const FAR = 1e30;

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

fn uv_of(place: vec2f) -> vec2f {
    return place * vec2f(0.5, -0.5) + 0.5;
}

// The ray through a place, with a length of 1 along the view.
fn ray_through(place: vec2f) -> vec3f {
    return frame.forward + frame.right * (place.x * frame.half_width) + frame.up * (place.y * frame.half_height);
}

fn project(point: vec3f) -> vec4f {
    let whole = vec4f(point, 1.0);
    return vec4f(dot(lens.x, whole), dot(lens.y, whole), dot(lens.z, whole), dot(lens.w, whole));
}

fn luminance(light: vec3f) -> f32 {
    return dot(light, vec3f(0.2126, 0.7152, 0.0722));
}

// Three random numbers from 0 to 1.
fn random(key: vec3u) -> vec3f {
    var mixed = key * 1664525u + 1013904223u;
    for (var round = 0; round < 2; round++) {
        mixed.x += mixed.y * mixed.z;
        mixed.y += mixed.z * mixed.x;
        mixed.z += mixed.x * mixed.y;
        mixed ^= mixed >> vec3u(16u);
    }
    return vec3f(mixed >> vec3u(8u)) / 16777216.0;
}

// From 0 to 1, spread evenly over neighbouring pixels and over frames.
fn grain(pixel: vec2f) -> f32 {
    return fract(dot(floor(pixel), vec2f(0.7548777, 0.5698403)) + frame.grain);
}

// A ray, as a sphere about the body's centre meets it.
struct Course {
    // The distance to where it passes closest to the centre, and how close that is.
    along: f32,
    aside: f32,
}

fn course_of(ray: vec3f) -> Course {
    return Course(-frame.from_centre * dot(ray, frame.zenith), frame.from_centre * length(cross(ray, frame.zenith)));
}

// The square of half the chord that a course cuts from a sphere, with the eye `height` above that.
fn half_chord_squared(course: Course, radius: f32, height: f32) -> f32 {
    // Two forms of one number, for an eye near the sphere and far from it.
    let near = course.along * course.along - height * (2.0 * radius + height);
    return select(near, (radius - course.aside) * (radius + course.aside), height > radius);
}

// The distances at which a course's line enters and leaves a sphere. If it misses, both are `along`.
fn crossings(course: Course, radius: f32, height: f32) -> vec2f {
    let square = half_chord_squared(course, radius, height);
    let sum = abs(course.along) + sqrt(max(square, 0.0));
    // The product of the two is known, which gives the smaller with nothing large subtracted.
    let small = height * (2.0 * radius + height) / max(sum, 1e-9);
    return select(vec2f(course.along), select(-vec2f(sum, small), vec2f(small, sum), course.along > 0.0), square > 0.0);
}

// A point's direction from the body's centre, and its distance.
fn polar(point: vec3f) -> vec4f {
    let outward = frame.zenith * frame.from_centre + point;
    return vec4f(normalize(outward), length(outward));
}

// What a pixel of ground or of an instance leaves for the lighting.
struct Skin {
    // The square root of the colour, and the smoothness.
    @location(0) albedo: vec4f,
    // With the height above the sea. A mesh is too coarse to draw a coast from orbit; this is not.
    @location(1) normal: vec4f,
    // How open it is to the sky, how much light passes through it, how metallic it is, and a
    // house's own light: see `house_light.wgsl`.
    @location(2) finish: vec4f,
}

// The metres to what was drawn in a pixel, along a ray with a length of 1 along the view.
fn drawn_distance(pixel: vec2i, ray: vec3f) -> f32 {
    let depth = textureLoad(depths, clamp(pixel, vec2i(), vec2i(textureDimensions(depths)) - 1), 0);
    return select(FAR, NEAR / depth * length(ray), depth > 0.0);
}
