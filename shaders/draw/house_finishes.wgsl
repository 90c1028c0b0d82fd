// The patterns of houses' surfaces. They lie in the house's frame, so that the joints between
// pieces do not show.

// `houses/skin/mod.rs` must agree.
const PLASTER = 1u;
const TIMBER = 2u;
const PLANKS = 3u;
const MASONRY = 4u;
const BRICK = 5u;
const ROOF_TILES = 6u;
const THATCH = 7u;
const FLAGS = 8u;
const CLOTH = 9u;
const LEAVES = 10u;
const PANELS = 11u;
const METAL = 12u;
const GLASS = 13u;
const GLOW = 14u;
const FACADE = 15u;

// As a share of the sun's light.
const WINDOW_GLOW = 0.014;

// Every finish is courses of blocks with a grain over them.
struct Pattern {
    // A block's width and height in metres, how far courses are staggered, and how unevenly they are laid.
    blocks: vec4f,
    // A joint's half width and brightness, how much blocks differ, and how far a course laps the next.
    joints: vec4f,
    // The grain's repeat across and up, its strength, and the smoothness.
    grain: vec4f,
}

const NO_BLOCKS = vec4f(1.0, 1.0, 0.0, 0.0);
const NO_JOINTS = vec4f(1e-4, 1.0, 0.0, 0.0);

fn pattern_of(finish: u32) -> Pattern {
    switch finish {
        case PLASTER: { return Pattern(NO_BLOCKS, NO_JOINTS, vec4f(2.5, 2.5, 0.16, 0.05)); }
        case TIMBER: { return Pattern(NO_BLOCKS, NO_JOINTS, vec4f(0.4, 6.0, 0.6, 0.25)); }
        case PLANKS: { return Pattern(vec4f(2.6, 0.16, 1.0, 0.0), vec4f(0.004, 0.3, 0.45, 0.0), vec4f(6.0, 0.4, 0.5, 0.3)); }
        case MASONRY: { return Pattern(vec4f(0.46, 0.25, 1.0, 1.0), vec4f(0.016, 0.6, 0.8, 0.0), vec4f(1.3, 1.3, 0.5, 0.05)); }
        case BRICK: { return Pattern(vec4f(0.24, 0.085, 0.5, 0.1), vec4f(0.007, 1.5, 0.7, 0.0), vec4f(1.0, 1.0, 0.3, 0.05)); }
        case ROOF_TILES: { return Pattern(vec4f(0.22, 0.27, 0.5, 0.15), vec4f(0.009, 0.35, 0.7, 1.0), vec4f(2.0, 2.0, 0.3, 0.25)); }
        case THATCH: { return Pattern(vec4f(300.0, 0.5, 1.0, 1.2), vec4f(0.02, 0.8, 0.1, 0.6), vec4f(0.6, 7.0, 1.1, 0.0)); }
        case FLAGS: { return Pattern(vec4f(0.4, 0.4, 0.0, 0.0), vec4f(0.006, 0.5, 0.3, 0.0), vec4f(1.5, 1.5, 0.25, 0.35)); }
        case CLOTH: { return Pattern(NO_BLOCKS, NO_JOINTS, vec4f(0.3, 0.3, 0.3, 0.0)); }
        case LEAVES: { return Pattern(vec4f(0.07, 0.06, 1.0, 3.0), vec4f(0.01, 0.35, 1.8, 1.0), vec4f(1.0, 1.0, 0.8, 0.2)); }
        case PANELS: { return Pattern(vec4f(1.0, 0.75, 0.0, 0.0), vec4f(0.007, 0.4, 0.1, 0.0), vec4f(3.0, 3.0, 0.03, 0.5)); }
        case METAL: { return Pattern(NO_BLOCKS, NO_JOINTS, vec4f(1.0, 1.0, 0.1, 0.6)); }
        case GLASS: { return Pattern(NO_BLOCKS, NO_JOINTS, vec4f(1.0, 1.0, 0.0, 0.93)); }
        default: { return Pattern(NO_BLOCKS, NO_JOINTS, vec4f(1.0, 1.0, 0.0, 0.25)); }
    }
}

struct Coat {
    colour: vec3f,
    // In the house's frame.
    normal: vec3f,
    smoothness: f32,
    metal: f32,
    glow: f32,
}

// Brightness, two slopes and warmth, about 0.
fn grain_at(layer: i32, uv: vec2f, repeat: vec2f, footprint: f32) -> vec4f {
    if !MATERIALS {
        return vec4f();
    }
    return 2.0 * (textureSampleLevel(details, repeated, uv / repeat, layer, log2(512.0 * footprint / min(repeat.x, repeat.y))) - 0.5);
}

// A factor of the brightness, a change of warmth, and the slopes across and up.
fn blocks_at(pattern: Pattern, uv: vec2f, footprint: f32) -> vec4f {
    let size = pattern.blocks.xy;
    let uneven = pattern.blocks.w;
    var at = uv / size + 512.0;
    at.y += uneven * (0.2 * sin(at.y * 2.1) + 0.07 * sin(uv.x * 2.9 + uv.y) + 0.03 * sin(uv.x * 11.0 + uv.y * 7.0));
    let row = floor(at.y);
    at.x += select(pattern.blocks.z * row, fract(row * row * 0.618), pattern.blocks.z == 1.0);
    at.x += min(uneven, 1.0) * 0.3 * sin(at.x * 2.3 + row * 7.0);
    let own = random(bitcast<vec3u>(vec3i(vec2i(floor(at)), 7))) - 0.5;
    let within = fract(at) - 0.5;
    let gaps = (0.5 - abs(within)) * size;
    let width = pattern.joints.x;
    // A joint thinner than a pixel is wider and fainter.
    let blur = max(width, footprint);
    let edges = saturate(1.5 - gaps / blur) * width / blur;
    let seen = saturate(1.5 - 2.0 * footprint / min(size.x, size.y));
    let lap = pattern.joints.w;
    let brightness = mix(exp2(own.x * pattern.joints.z), pattern.joints.y, max(edges.x, edges.y)) * (1.0 - 0.55 * lap * smoothstep(0.1, 0.5, within.y));
    let bevel = -sign(within) * saturate(1.0 - gaps / (2.5 * width)) * 0.55 * width / blur * f32(pattern.joints.y != 1.0);
    let tilt = own.yz * 0.25 * max(uneven, lap) + lap * vec2f(-0.7 * within.x, -0.12);
    return mix(vec4f(1.0 - 0.13 * lap, 0.0, 0.0, 0.0), vec4f(brightness, own.y * pattern.joints.z * 0.25, bevel + tilt), seen);
}

fn coat_of(facet: Facet, finish: u32, footprint: f32, night: f32) -> Coat {
    let point = facet.point.xyz;
    let normal = normalize(facet.normal.xyz);
    let paint = unpack4x8unorm(facet.facts.x);
    let pattern = pattern_of(finish);

    let is_level = abs(normal.y) > 0.999;
    var across = select(normalize(vec3f(normal.z, 0.0, -normal.x + 1e-9)), vec3f(1.0, 0.0, 0.0), is_level);
    // Grain runs along a beam, and the boards of a door run upwards.
    across = select(across, normalize(cross(facet.along.xyz, normal) + across * 1e-3), finish == TIMBER);
    across = select(across, cross(normal, across), finish == PLANKS && !is_level && abs(facet.along.y) > 0.9);
    let upward = cross(normal, across);
    let from_middle = point - facet.middle;
    let around = vec2f(atan2(from_middle.x, from_middle.z + 1e-9) * facet.along.w, point.y + 0.5 * normal.y * facet.along.w);
    let is_round = (facet.facts.y & ROUND) != 0u && !is_level && finish != TIMBER;
    let flat = select(point, from_middle, (facet.facts.y & (ROUND | SWINGS)) != 0u);
    let uv = select(vec2f(dot(flat, across), dot(flat, upward)), around, is_round);

    let shift = f32(facet.facts.z % 61u);
    // A door's boards have no butt joints.
    let blocks = blocks_at(pattern, select(uv, vec2f(0.3, uv.y), finish == PLANKS && !is_level), footprint);
    let fine = grain_at(select(DIRT, ROCK, finish == MASONRY), uv + shift, pattern.grain.xy, footprint) * pattern.grain.z;
    var colour = paint.rgb * paint.rgb * blocks.x * exp2(1.5 * fine.r + blocks.y * vec3f(1.0, 0.0, -1.0));
    let slope = blocks.zw + fine.gb;

    // Stains run down from above and rise from the ground. Moss lies where it is damp.
    let damp = grain_at(MOTTLE, uv + shift, vec2f(11.0, 19.0), footprint).r * 1.5 + saturate(1.0 - point.y) * 0.45 + fine.r;
    colour *= 1.0 - 0.75 * paint.a * smoothstep(-0.4, 0.6, damp);
    colour = mix(colour, vec3f(0.035, 0.045, 0.018), paint.a * smoothstep(0.1, 0.7, damp + 0.3 * normal.y));

    var coat = Coat(min(colour, vec3f(1.0)), normalize(normal - across * slope.x - upward * slope.y), pattern.grain.w, 0.7 * f32(finish == METAL), 0.0);
    // The windows of one storey of one cell are lit together.
    let cell = select(facet.middle, point - normal * 0.5, finish == FACADE) - normal * 0.3 * f32(finish == GLASS);
    let luck = random(bitcast<vec3u>(vec3i(floor(cell / vec3f(2.0, 3.0, 2.0)))) + facet.facts.z);
    let lit = night * f32(luck.x < 0.72) * (0.4 + 0.6 * luck.y);
    if finish == GLASS {
        coat.colour = mix(vec3f(0.015, 0.02, 0.025), colour, lit);
        coat.glow = WINDOW_GLOW * f32(lit > 0.0);
    } else if finish == FACADE {
        let from_window = abs(fract(vec2f(uv.x / 2.0, point.y / 3.0)) - vec2f(0.5, 0.53)) * vec2f(2.0, 3.0);
        let window = mix(0.1, f32(max(from_window.x, from_window.y) < 0.52 && luck.z < 0.65), saturate(2.0 - 2.0 * footprint)) * f32(point.y > 0.0 && !is_level);
        coat.colour = mix(coat.colour, vec3f(1.0, 0.55, 0.18) * lit + 0.02, max(window, 0.7 * night * f32(window > 0.0)));
        coat.glow = WINDOW_GLOW * window * f32(lit > 0.0);
    }
    coat.glow += 0.14 * f32(finish == GLOW) + 0.12 * f32(finish == FAR_LIGHT);
    return coat;
}
