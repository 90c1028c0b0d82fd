// Applies a region's stamps. `surface/edits/stamp.rs` holds the same in f64.

const HILL = 0u;
const CRATER = 1u;
// The first stamp of a trench that the region has, and the rest of them.
const DITCH = 2u;
const MORE_DITCH = 3u;
const LEVEL = 4u;
const PAINT = 5u;

// Positions are relative to the region's anchor, and heights to its base.
struct Stamp {
    start: vec3f,
    per_radius: f32,
    // In radii.
    run: vec3f,
    effect: u32,
    amounts: vec4f,
}

@group(1) @binding(2) var<storage> stamps: array<Stamp>;

// A point's distance in radii, and how far along the segment it lies.
fn place_on(stamp: Stamp, offset: vec3f) -> vec2f {
    let from_start = (offset - stamp.start) * stamp.per_radius;
    let along = dot(from_start, stamp.run) / max(dot(stamp.run, stamp.run), 1e-30);
    return vec2f(length(from_start - stamp.run * saturate(along)), along);
}

fn profile(effect: u32, distance: f32) -> f32 {
    let inward = max(1.0 - distance, 0.0);
    if effect == CRATER {
        return select(-0.2 / 0.09 * inward * inward, 1.0 - 1.2 / 0.49 * distance * distance, distance < 0.7);
    }
    return smoothstep(0.0, 1.0, inward * select(2.0, 1.0, effect == HILL));
}

fn edited_height(range: vec2u, offset: vec3f, natural: f32) -> f32 {
    var height = natural;
    var dug = 0.0;
    for (var index = range.x; index < range.y; index++) {
        let stamp = stamps[index];
        let place = place_on(stamp, offset);
        let weight = profile(stamp.effect, place.x);
        if stamp.effect == LEVEL {
            height += (stamp.amounts.x + stamp.amounts.y * clamp(place.y, -1.0, 2.0) - height) * weight;
        } else {
            let before = select(0.0, dug, stamp.effect == MORE_DITCH);
            dug = select(weight, max(weight, before), stamp.effect == MORE_DITCH);
            height += stamp.amounts.x * (dug - before);
        }
    }
    return height;
}

fn edited_colour(range: vec2u, offset: vec3f, natural: vec3f) -> vec3f {
    var colour = natural;
    for (var index = range.x; index < range.y; index++) {
        let stamp = stamps[index];
        colour = mix(colour, stamp.amounts.rgb, stamp.amounts.a * profile(PAINT, place_on(stamp, offset).x));
    }
    return colour;
}
