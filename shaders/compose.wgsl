// Lays the sea over the drawn ground, and finds each pixel's distance.
//
// The sea is an exact sphere and has no mesh, so its horizon is round and it cannot flicker
// against the coast.

@group(1) @binding(0) var ground_colours: texture_2d<f32>;
@group(1) @binding(1) var ground_depths: texture_2d<f32>;

// Metres of water that hide the sea floor. `planet/body.rs` must agree.
const OPAQUE_DEPTH = 250.0;

struct Composed {
    @location(0) colour: vec4f,
    // 0 where there is no surface.
    @location(1) distance: f32,
}

// The distances at which a ray from above enters the sea and passes deepest under it, or zeros.
fn meet_sea(ray: vec3f) -> vec2f {
    let radius = frame.sea_radius;
    let height = frame.eye_above_sea;
    let deepest = -(radius + height) * dot(ray, frame.zenith);
    let tangent_squared = height * (2.0 * radius + height);
    // Two forms of one number, for an eye near the sea and far from it.
    let aside = (radius + height) * length(cross(ray, frame.zenith));
    let half_chord_squared = select(deepest * deepest - tangent_squared, (radius - aside) * (radius + aside), height > radius);
    if deepest <= 0.0 || half_chord_squared < 0.0 {
        return vec2f();
    }
    return vec2f(tangent_squared / (deepest + sqrt(half_chord_squared)), deepest);
}

fn water(ray: vec3f, distance: f32, depth: f32, floor: vec3f, is_painted: f32) -> vec3f {
    let zenith = normalize(frame.zenith * (frame.sea_radius + frame.eye_above_sea) + ray * distance);
    let facing = saturate(-dot(ray, zenith));
    let sunlight = SUNLIGHT * daylight(zenith);
    let ambient = ambient_light(zenith);
    let deepness = saturate(depth / OPAQUE_DEPTH);
    let colour = mix(frame.deep_water, frame.shallow_water, pow(1.0001 - deepness, 4.0));
    let body = colour * (sunlight * saturate(dot(zenith, frame.sun)) + ambient);
    // Red light is lost first.
    let clarity = max(exp(-depth * (1.0 + 1.0 / max(facing, 0.25)) * vec3f(0.3, 0.1, 0.09)), vec3f(is_painted));
    let mirror = 0.02 + 0.6 * pow(1.0001 - facing, 5.0);
    let surface = mix(mix(body, floor, clarity), ambient * vec3f(0.9, 1.2, 1.5), mirror);
    return surface + sunlight * glint(zenith, ray, 90.0) * 0.35;
}

// A pixel of the drawn ground.
struct Drawn {
    light: vec3f,
    above_sea: f32,
    // 0 where there is no ground.
    distance: f32,
}

fn drawn_at(screen: Screen) -> Drawn {
    let ground = textureLoad(ground_colours, vec2i(screen.position.xy), 0);
    let depth = textureLoad(ground_depths, vec2i(screen.position.xy), 0).x;
    return Drawn(ground.rgb, ground.a, select(0.0, NEAR / depth * length(ray_through(screen.place)), depth > 0.0));
}

// Three entry points, not a branch: lavapipe 22 compiles a shader again in every frame if it
// branches on a uniform that has changed.

@fragment
fn without_sea(screen: Screen) -> Composed {
    let ground = drawn_at(screen);
    return Composed(vec4f(ground.light, 1.0), ground.distance);
}

@fragment
fn above_sea(screen: Screen) -> Composed {
    let ground = drawn_at(screen);
    let ray = normalize(ray_through(screen.place));
    let sea = meet_sea(ray);
    let has_ground = ground.distance > 0.0;
    let is_behind_sea = sea.x > 0.0 && (!has_ground || ground.distance > sea.y);
    if is_behind_sea || (has_ground && ground.above_sea < 0.0) {
        let to_water = select(sea.x, ground.distance, sea.x == 0.0 || (has_ground && ground.distance < sea.x));
        let depth = max(-ground.above_sea, OPAQUE_DEPTH * f32(is_behind_sea));
        return Composed(vec4f(water(ray, to_water, depth, ground.light, select(frame.flooded, 0.0, is_behind_sea)), 1.0), to_water);
    }
    return Composed(vec4f(ground.light, 1.0), ground.distance);
}

@fragment
fn under_sea(screen: Screen) -> Composed {
    let ground = drawn_at(screen);
    let murk = frame.deep_water * (SUNLIGHT * daylight(frame.zenith) + ambient_light(frame.zenith));
    let clarity = exp(-ground.distance * vec3f(0.12, 0.04, 0.03)) * f32(ground.distance > 0.0);
    return Composed(vec4f(mix(murk, ground.light, clarity), 1.0), ground.distance);
}
