// Writes the finished picture and its depth into the host's pass.

// Whether the target takes linear light, as sRGB and float formats do.
override TAKES_LINEAR: bool;

struct Presented {
    @location(0) colour: vec4f,
    @builtin(frag_depth) depth: f32,
}

fn colour_at(screen: Screen) -> vec4f {
    let smooth_colour = textureSampleLevel(picture, clamped, uv_of(screen.place), 0.0).rgb;
    // Under one step of eight bits, which is enough to hide the bands in a sky.
    let noise = fract(dot(floor(screen.position.xy), vec2f(0.7548777, 0.5698403))) - 0.5;
    let colour = max(smooth_colour + sqrt(smooth_colour) * (noise / 135.0), vec3f());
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
    let distance = textureLoad(distances, vec2i(uv_of(screen.place) * vec2f(textureDimensions(distances))), 0).x;
    let per_metre = select(0.0, length(ray_through(screen.place)) / distance, distance > 0.0);
    return Presented(colour_at(screen), saturate(frame.depth_offset + frame.depth_scale * per_metre));
}
