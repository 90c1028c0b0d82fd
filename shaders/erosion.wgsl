// Gullies that run down a slope, and branch. See `program/noise/erosion.rs`.

const STRIPES = 1.1;
const BRANCHING = 1.6;
const LEAST_ROOM = 0.2;

fn rounded(square: f32) -> f32 {
    return sqrt(square + 0.01) - 0.1;
}

fn wave(turns: vec4f) -> vec4f {
    let t = turns - floor(turns + 0.5);
    return t * (1.0 - 4.0 * t * t) * (5.96 - 10.22 * t * t);
}

fn stripe_phases(spot: Spot, z: u32, across: vec3f) -> vec4f {
    return STRIPES * along(from_corners(spot.within, f32(z)), across) + corner_vectors(spot, z).x * (0.5 * VECTOR_UNIT);
}

// Gradient noise, then its derivative by cell.
fn hills_at(spot: Spot) -> vec4f {
    let of_shares = blend_with_derivative(corner_dots(spot, 0u), corner_dots(spot, 1u), spot.within);
    let of_corners = blend_vectors(corner_vectors(spot, 0u), corner_vectors(spot, 1u), fade(spot.within));
    return (of_shares + vec4f(0.0, of_corners)) * GRADIENT_GAIN;
}

fn erosion(row: u32, offset: vec3f) -> f32 {
    let run = run_at(row, offset);
    var first = run.first;
    var height = 0.0;
    var slope = vec3f(folded(row, 1u, offset), folded(row, 2u, offset), folded(row, 3u, offset));
    var room = folded(row, 4u, offset);
    var crest = folded(row, 5u, offset);
    // The hills are the first octave, unless they are folded.
    if run.parameters.x != 0.0 {
        let hills = hills_at(locate(first, offset));
        let across = cross(run.position, hills.yzw);
        slope = hills.yzw;
        let steepness = 1.3 * rounded(dot(across, across));
        room = steepness * inverseSqrt(1.0 + steepness * steepness);
        crest = hills.x * inverseSqrt(hills.x * hills.x + 0.1);
        first += 2u;
    }
    if first < run.end {
        for (var octave = first; ; octave += 2u) {
            let spot = locate(octave, offset);
            var across = cross(run.position, slope);
            across *= inverseSqrt(dot(across, across) + 0.5);
            let low = stripe_phases(spot, 0u, across);
            let high = stripe_phases(spot, 1u, across);
            let share = fade(spot.within);
            var stripe = vec2f(blend(wave(low + 0.25), wave(high + 0.25), share), blend(wave(low), wave(high), share));
            stripe *= inverseSqrt(dot(stripe, stripe) + 0.3);
            crest += (stripe.x - crest) * room;
            height += spot.amplitude * crest;
            slope -= across * (BRANCHING * stripe.y);
            let open = 1.05 * rounded(stripe.y * stripe.y);
            room = LEAST_ROOM + (1.0 - LEAST_ROOM) * room * (1.7 - 0.7 * room) * open * (2.0 - open);
            if is_last(octave, run) { break; }
        }
    }
    return height + folded(row, 0u, offset);
}
