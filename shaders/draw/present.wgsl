// Writes the finished picture and its depth into the host's pass.

struct Presented {
    @location(0) colour: vec4f,
    @builtin(frag_depth) depth: f32,
}

fn encoded(colour: vec3f) -> vec3f {
    let curved = select(1.055 * pow(colour + 1e-9, vec3f(1.0 / 2.4)) - 0.055, colour * 12.92, colour < vec3f(0.0031308));
    return select(curved, colour, LINEAR);
}

fn shown_place(screen: Screen) -> vec2f {
    return host.shown.xy + screen.place * host.shown.zw;
}

fn colour_at(screen: Screen) -> vec4f {
    let drawn = textureSampleLevel(picture, clamped, uv_of(shown_place(screen)), 0.0);
    // Under one step of eight bits, which is enough to hide the bands in a sky.
    let noise = fract(dot(floor(screen.position.xy), vec2f(0.7548777, 0.5698403))) - 0.5;
    return vec4f(encoded(max(drawn.rgb + sqrt(drawn.rgb) * (noise / 135.0), vec3f())), mix(1.0, drawn.a, host.see_through));
}

@fragment
fn present(screen: Screen) -> @location(0) vec4f {
    return colour_at(screen);
}

@fragment
fn present_with_depth(screen: Screen) -> Presented {
    let ray = ray_through(shown_place(screen));
    let size = vec2f(textureDimensions(distances));
    let pixel = vec2i(clamp(uv_of(shown_place(screen)) * size, vec2f(), size - 1.0));
    let surface = textureLoad(distances, pixel, 0).x;
    let distance = clamp(drawn_distance(pixel, ray), surface, surface + host.sea_depth);
    let per_metre = select(0.0, length(ray) / distance, surface > 0.0);
    return Presented(colour_at(screen), saturate(host.depth_terms.x + host.depth_terms.y * per_metre));
}
