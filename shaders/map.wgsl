// Interpolates the window of a map that `program/map/window.rs` cuts for a region.

@group(1) @binding(4) var texels: texture_2d<u32>;

fn texel_word(index: u32) -> u32 {
    return textureLoad(texels, vec2u(index % 4096u, index / 4096u), 0).x;
}

fn texel(index: u32) -> f32 {
    return bitcast<f32>(texel_word(index));
}

fn cubic_weights(t: f32) -> vec4f {
    let u = 1.0 - t;
    return vec4f(-0.5 * t * u * u, 1.0 + t * t * (1.5 * t - 2.5), 1.0 + u * u * (1.5 * u - 2.5), -0.5 * t * t * u);
}

// A line of the window, so many radians east of the anchor.
fn map_line(window: u32, line: u32, east: f32) -> f32 {
    let header = window + 5u + 3u * line;
    let column = texel(header + 1u) + east * texel(header + 2u);
    let at = window + texel_word(header) + bitcast<u32>(i32(floor(column)));
    return dot(vec4f(texel(at - 1u), texel(at), texel(at + 1u), texel(at + 2u)), cubic_weights(column - floor(column)));
}

fn map(row: u32, offset: vec3f) -> f32 {
    let extent = words(row);
    if extent.x == extent.y {
        return folded(row, 0u, offset);
    }
    // The angles from the anchor, with nothing large subtracted.
    let anchor = floats(row + 1u).xyz;
    let before = length(anchor.xz);
    let outward = select(anchor.xz / before, vec2f(0.0, 1.0), before == 0.0);
    let out = dot(offset.xz, outward);
    let aside = dot(offset.xz, vec2f(-outward.y, outward.x));
    let after = length(vec2f(before + out, aside));
    let growth = (aside * aside + out * (2.0 * before + out)) / max(before + after, 1e-30);
    let y = anchor.y + offset.y;
    let east = angle_of(aside, before + out);
    let north = angle_of(offset.y * before - growth * anchor.y, after * before + y * anchor.y);

    let window = first_texel + extent.x;
    let lines_per_radian = texel(window + 2u);
    let down = texel(window + 1u) - north * lines_per_radian;
    let line = u32(texel(window) + floor(down));
    let lines = vec4f(map_line(window, line - 1u, east), map_line(window, line, east), map_line(window, line + 1u, east), map_line(window, line + 2u, east));
    let value = dot(lines, cubic_weights(down - floor(down)));
    let inside = max(1.0 - 2.0 * angle_of(after, abs(y)) * lines_per_radian, 0.0);
    return value + (texel(window + select(3u, 4u, y < 0.0)) - value) * inside * inside;
}
