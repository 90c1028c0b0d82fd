// What a host's own shaders can call. `render/lighting.rs` cuts it out with all that it needs, and
// puts `terrane_` before each name. Points and directions are in the view's frame, in metres.

// What shines on a point. Multiply a colour by these to get its light.
struct Light {
    to_sun: vec3f,
    up: vec3f,
    // With the shadows of the ground, plants, houses, clouds and the host's own casters.
    sun: vec3f,
    sky: vec3f,
}

fn from_view(way: vec3f) -> vec3f {
    return frame.right * way.x + frame.up * way.y - frame.forward * way.z;
}

fn to_view(way: vec3f) -> vec3f {
    return vec3f(dot(way, frame.right), dot(way, frame.up), -dot(way, frame.forward));
}

fn light_at(point: vec3f, normal: vec3f) -> Light {
    let daylight = daylight_at(from_view(point), from_view(normal) * 2.0, vec2f());
    return Light(to_view(frame.sun), to_view(daylight.up), daylight.sun, daylight.sky);
}

fn above_sea(point: vec3f) -> f32 {
    let aside = cross(point, frame.zenith);
    return select(1e4, sea.height + dot(point, frame.zenith) + dot(aside, aside) / (2.0 * frame.from_centre), SEA);
}

// A point's light as it reaches the eye, through water, air and cloud.
fn veiled(light: vec3f, seen_at: vec3f) -> vec3f {
    let point = from_view(seen_at);
    let ray = normalize(point);
    let depth = -above_sea(point);
    if UNDERWATER {
        return sea_from_below(ray, light, length(point), max(depth, 0.0)).rgb;
    }
    var distance = length(point);
    var seen = light;
    for (var is_sunk = depth > 0.0; is_sunk; is_sunk = false) {
        distance = clamp(crossings(course_of(ray), sea.radius, sea.height).x, 0.0, distance);
        let daylight = daylight_at(ray * distance, frame.sun * 0.5, vec2f());
        let onto = daylight.sun * saturate(dot(daylight.up, frame.sun)) + daylight.sky;
        seen = sea_from_above(ray * distance, ray, daylight, depth, light / onto, 0.0, 0.0);
    }
    let veil = air_before(ray, distance);
    seen = seen * veil.clarity + veil.light;
    for (var is_cloudy = CLOUDS; is_cloudy; is_cloudy = false) {
        let cloud = marched(ray, distance, 0.5);
        seen = seen * cloud.a + cloud.rgb;
    }
    return seen;
}

// What to write for light that has reached the eye, so that it matches the picture.
fn developed(light: vec3f) -> vec3f {
    return encoded(tone_map(light * textureLoad(exposure, vec2i(), 0).w));
}

// All of the above, for a surface with a linear colour that is lit as the ground is.
fn shade(point: vec3f, normal: vec3f, colour: vec3f, smoothness: f32, metal: f32) -> vec4f {
    let at = from_view(point);
    let skin = Skin(vec4f(sqrt(colour), smoothness), vec4f(from_view(normal), above_sea(at)), vec4f(1.0, 0.0, metal, 0.0));
    let light = lit(skin, normalize(at), daylight_at(at, from_view(normal) * 2.0, vec2f()), 1.0);
    return vec4f(developed(veiled(light, point)), 1.0);
}

// Keeps them when the rest is cut away.
@fragment
fn host_calls(screen: Screen) -> @location(0) vec4f {
    return shade(screen.position.xyz, light_at(screen.position.xyz, vec3f()).sun, vec3f(), 0.0, 0.0);
}
