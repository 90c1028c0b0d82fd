// Applies a region's stamps. `surface/edits/` holds the same in f64, with the reasons.

const HILL = 0u;
const CRATER = 1u;
const LEVEL = 2u;
// 3 is a ditch.
const ROAD = 4u;
const PAINT = 5u;
const CLEAR = 6u;

// Lengths are in the stamp's radii.
struct Stamp {
    // To the region's anchor.
    from_start: vec3f,
    per_radius: f32,
    run: vec3f,
    effect: u32,
    // The change at full weight, or a road's first height; a road's rise; 1 if it continues a path.
    // For paint, the colour and its opacity.
    amounts: vec4f,
}

// Three texels to a stamp, and 2048 stamps to a line.
@group(1) @binding(2) var stamps: texture_2d<u32>;

fn stamp_at(index: u32) -> Stamp {
    let texel = vec2u(index % 2048u * 3u, index / 2048u);
    let place = bitcast<vec4f>(textureLoad(stamps, texel, 0));
    let kind = textureLoad(stamps, texel + vec2u(1u, 0u), 0);
    let amounts = bitcast<vec4f>(textureLoad(stamps, texel + vec2u(2u, 0u), 0));
    return Stamp(place.xyz, place.w, bitcast<vec3f>(kind.xyz), kind.w, amounts);
}

// A point's distance, and how far along the segment it lies.
fn place_on(stamp: Stamp, offset: vec3f) -> vec2f {
    let from_start = stamp.from_start + offset * stamp.per_radius;
    let along = dot(from_start, stamp.run) / max(dot(stamp.run, stamp.run), 1e-30);
    return vec2f(length(from_start - stamp.run * saturate(along)), along);
}

const RIM = 0.7;

// The weight at a distance, and its derivative.
fn profile(effect: u32, distance: f32) -> vec2f {
    let inward = max(1.0 - distance, 0.0);
    let bowl = vec2f(1.0, 0.0) - 1.2 / 0.49 * distance * vec2f(distance, 2.0);
    let flank = 0.2 / 0.09 * inward * vec2f(-inward, 2.0);
    let rate = select(2.0, 1.0, effect == HILL);
    let t = min(inward * rate, 1.0);
    let eased = vec2f(t * t * (3.0 - 2.0 * t), -6.0 * rate * t * (1.0 - t));
    return select(eased, select(flank, bowl, distance < RIM), effect == CRATER);
}

// A round stamp's weight less that at the anchor. It is precise however much wider than the region
// the stamp is.
fn weight_difference(stamp: Stamp, offset: vec3f, distance: f32, weight: f32) -> f32 {
    let moved = offset * stamp.per_radius;
    let before = length(stamp.from_start);
    let growth = dot(2.0 * stamp.from_start + moved, moved) / max(before + distance, 1e-30);
    let is_near = abs(growth) < 1.0 / 512.0 && (before < RIM) == (distance < RIM);
    let there = profile(stamp.effect, before + select(0.0, growth / 2.0, is_near));
    return select(weight - there.x, growth * there.y, is_near);
}

// Takes a height relative to the natural anchor, and gives one relative to the edited anchor.
fn edited_height(range: vec2u, offset: vec3f, natural: f32) -> f32 {
    var height = natural;
    // Of a path so far: the height under it, its weight, its stamps' say, and their targets by say.
    var path = vec4f();
    if range.x < range.y {
        for (var index = range.x; index < range.y; index++) {
            let stamp = stamp_at(index);
            let place = place_on(stamp, offset);
            let weight = profile(stamp.effect, place.x).x;
            if stamp.effect <= LEVEL {
                height *= select(1.0, 1.0 - weight, stamp.effect == LEVEL);
                height += stamp.amounts.x * weight_difference(stamp, offset, place.x, weight);
            } else {
                let overrun = 0.6 / max(length(stamp.run), 1e-15);
                let aim = stamp.amounts.x + stamp.amounts.y * clamp(place.y, -overrun, 1.0 + overrun);
                let say = weight * exp(-40.0 * min(place.x * place.x, 1.0));
                path = select(vec4f(height, 0.0, 1e-36, 0.0), path, stamp.amounts.z > 0.0);
                path = vec4f(path.x, max(path.y, weight), path.z + say, path.w + say * aim);
                height = path.x + path.y * select(stamp.amounts.x, path.w / path.z - path.x, stamp.effect == ROAD);
            }
        }
    }
    return height;
}

// With the share of its trees and boulders that the ground keeps.
fn edited_colour(range: vec2u, offset: vec3f, natural: vec3f) -> vec4f {
    var colour = vec4f(natural, 1.0);
    if range.x < range.y {
        for (var index = range.x; index < range.y; index++) {
            let stamp = stamp_at(index);
            let aim = select(vec4f(stamp.amounts.rgb, colour.w), vec4f(colour.rgb, 0.0), stamp.effect == CLEAR);
            colour += (aim - colour) * stamp.amounts.a * profile(PAINT, place_on(stamp, offset).x).x;
        }
    }
    return colour;
}
