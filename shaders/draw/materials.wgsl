// Close-up detail, projected along the body's three axes so that cliffs are not stretched.
//
// Each scale is fixed to the body, and is eight times the last. A pixel takes three of them, so the
// finest has faded before its repeats could show.

// The layers of `details`. `art/details.rs` must agree.
const ROCK = 0;
const DIRT = 4;
const MOTTLE = 5;
const WAVES = 7;

struct Detail {
    // Changes of brightness and of warmth, about 0.
    tint: vec2f,
    // The gradient of its height.
    slope: vec3f,
}

// A point in repeats of a texture. The eye's own place comes with whole repeats taken off.
fn in_periods(point: vec3f, period: f32) -> vec3f {
    return (point + select(frame.far_origin, frame.near_origin, period <= 1024.0)) / period;
}

// `footprint` is a pixel's width, in repeats.
fn detail_at(layer: i32, at: vec3f, normal: vec3f, footprint: f32) -> Detail {
    let size = abs(normal);
    var left = max(size - 0.8 * max(size.x, max(size.y, size.z)), vec3f());
    // Unrelated patterns add up as the root of their squares.
    left *= inverseSqrt(dot(left, left));
    let level = log2(footprint * 512.0);
    var sum = Detail();
    while left.x + left.y + left.z > 0.0 {
        let axis = select(select(vec3f(0.0, 0.0, 1.0), vec3f(0.0, 1.0, 0.0), left.y > 0.0), vec3f(1.0, 0.0, 0.0), left.x > 0.0);
        let texel = (textureSampleLevel(details, repeated, vec2f(dot(at, axis.zxy), dot(at, axis.yzx)), layer, level) - 128.0 / 255.0) * dot(left, axis);
        sum.tint += 2.0 * texel.ra;
        sum.slope += 4.0 * (axis.zxy * texel.g + axis.yzx * texel.b);
        left *= 1.0 - axis;
    }
    return sum;
}

fn bumped(normal: vec3f, slope: vec3f) -> vec3f {
    return normalize(normal - slope + normal * dot(normal, slope));
}

fn tinted(colour: vec3f, tint: vec2f) -> vec3f {
    // White ground has little room to vary, and grey ground stays grey.
    let vividness = 0.1 + 0.6 * saturate(1.0 - colour.b / max(luminance(colour), 1e-6));
    return colour * exp2(tint.x * (1.6 - luminance(colour)) + tint.y * vividness * vec3f(1.0, 0.0, -1.0));
}

// `shares` are of rock, grass, sand and snow, and the rest is dirt. `canopy` is forest seen from afar.
fn ground_detail(point: vec3f, normal: vec3f, footprint: f32, shares: vec4f, canopy: f32) -> Detail {
    let scale = log2(max(footprint * 220.0 / 2.0, 1.0)) / 3.0;
    let dirt = saturate(1.0 - dot(shares, vec4f(1.0)));
    var sum = Detail();
    for (var step = 0; step < 3; step++) {
        let index = floor(scale) + f32(step);
        let period = 2.0 * exp2(3.0 * index);
        let fade = select(select(0.6 * fract(scale), mix(0.6, 1.0, fract(scale)), step == 1), 1.0 - smoothstep(0.3, 1.0, fract(scale)), step == 0);
        // Rock looks alike at every scale. From afar the rest is only mottled.
        var weights = array(shares.x, shares.y, shares.z, shares.w, dirt, 0.0, 0.0);
        if index > 0.0 {
            let crowns = canopy * f32(index == 2.0 || index == 3.0);
            let bare = (1.0 - canopy) * saturate(4.5 - index);
            weights = array(shares.x * bare * select(0.55, 0.9, index < 2.0), 0.0, 0.0, 0.0, 0.0, dot(vec4f(shares.yzw, dirt), vec4f(0.9, 0.25, 0.3, 1.0)) * bare, crowns / (index - 1.0 + 1e-3));
        }
        var left = 0u;
        for (var layer = 0u; layer < 7u; layer++) {
            left |= u32(weights[layer] > 0.02) << layer;
        }
        for (; left != 0u; left &= left - 1u) {
            let layer = i32(firstTrailingBit(left));
            let detail = detail_at(layer, in_periods(point, period), normal, footprint / period);
            sum.tint += detail.tint * (weights[layer] - 0.02) * fade * select(1.0, 1.9, layer == ROCK && index > 0.0);
            sum.slope += detail.slope * (weights[layer] - 0.02) * fade;
        }
    }
    return sum;
}
