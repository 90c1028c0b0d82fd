// Writes the finished picture and its depth into the host's pass.

// Whether the target takes linear light, as sRGB and float formats do.
override TAKES_LINEAR: bool;

@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var distances: texture_2d<f32>;

struct Presented {
    @location(0) colour: vec4f,
    @builtin(frag_depth) depth: f32,
}

fn texel_at(place: vec2f) -> vec2i {
    return vec2i((place * vec2f(0.5, -0.5) + 0.5) * vec2f(textureDimensions(picture)));
}

// Leaves shadows and middle tones as they are, and rolls highlights off towards white.
fn tone_map(light: vec3f) -> vec3f {
    let over = max(light - 0.45, vec3f());
    return min(light, vec3f(0.45)) + over / (1.0 + over / 0.55);
}

fn colour_at(screen: Screen) -> vec4f {
    let light = max(textureLoad(picture, texel_at(screen.place), 0).rgb, vec3f());
    let colour = select(light, tone_map(light), frame.style == SHADED);
    if TAKES_LINEAR {
        return vec4f(colour, 1.0);
    }
    let encoded = select(1.055 * pow(colour + 1e-9, vec3f(1.0 / 2.4)) - 0.055, colour * 12.92, colour < vec3f(0.0031308));
    return vec4f(encoded, 1.0);
}

@fragment
fn present(screen: Screen) -> @location(0) vec4f {
    return colour_at(screen);
}

@fragment
fn present_with_depth(screen: Screen) -> Presented {
    let distance = textureLoad(distances, texel_at(screen.place), 0).x;
    let per_metre = select(0.0, length(ray_through(screen.place)) / distance, distance > 0.0);
    return Presented(colour_at(screen), saturate(frame.depth_offset + frame.depth_scale * per_metre));
}
