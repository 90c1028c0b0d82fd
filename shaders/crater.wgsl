// One octave of impact craters, a face's four at a time. See `program/noise/crater.rs`.

const CRATER_RIM = 0.24;

struct Impacts {
    // The square of the distance from the centre, in radii.
    square: vec4f,
    // How much each counts here.
    share: vec4f,
    size: vec4f,
    youth: vec4f,
}

fn impacts(spot: Spot, z: u32, run: Run) -> Impacts {
    let gap = to_centres(spot, z, 0.35);
    let traits = vectors_of(scramble(corner_hashes(spot, z)));
    let chance = traits.x * (0.5 * VECTOR_UNIT) + 0.5;
    let largeness = traits.y * (0.5 * VECTOR_UNIT) + 0.5;
    let gap_squared = dots(gap, gap);
    let growth = 2.0 * along(gap, run.position) + gap_squared / spot.frequency;
    let ratio = sqrt(max(1.0 + growth / spot.frequency, vec4f(1e-6)));
    let lift = growth / (1.0 + ratio);
    let presence = saturate(min((0.35 - abs(lift)) * 20.0, (run.parameters.x - chance) * 50.0));
    let size = 0.5 + 0.5 * largeness * largeness;
    let square = max(gap_squared - lift * lift, vec4f()) / (max(ratio, vec4f(1.0)) * (0.26 * 0.26) * size * size);
    let edge = saturate(1.0 - square * square * (1.0 / (4.4 * 4.4)));
    return Impacts(square, presence * edge * edge * edge, size, traits.z * (0.5 * VECTOR_UNIT) + 0.5);
}

fn softly_apart(gap: vec4f, by: vec4f) -> vec4f {
    return sqrt(gap * gap + by * by);
}

fn crater_heights(hits: Impacts, complexity: f32) -> f32 {
    let wall = (hits.square - 1.0) * (1.0 + 1.2 * complexity);
    let foot = 1.0 + 30.0 * hits.square;
    let cavity = (wall - 1.0 + softly_apart(wall + 1.0, vec4f(0.15))) / 2.0 + 0.55 * complexity / (foot * foot);
    let apron = CRATER_RIM * (1.3 / (hits.square * hits.square + 0.3) - 1.0);
    let profile = CRATER_RIM + (cavity + apron - softly_apart(cavity - apron, 0.4 - 0.32 * hits.youth)) / 2.0;
    return dot(hits.share * hits.size * (0.3 + 0.7 * hits.youth * hits.youth), profile);
}

fn crater_noise(spot: Spot, run: Run) -> f32 {
    let complexity = saturate(1.0 - spot.frequency / run.parameters.y);
    return crater_heights(impacts(spot, 0u, run), complexity) + crater_heights(impacts(spot, 1u, run), complexity);
}

fn blankets(hits: Impacts) -> f32 {
    let fresh = hits.youth * hits.youth;
    return dot(hits.share, fresh * fresh / (1.0 + 0.25 * hits.square * hits.square));
}

fn ejecta_noise(spot: Spot, run: Run) -> f32 {
    return blankets(impacts(spot, 0u, run)) + blankets(impacts(spot, 1u, run));
}
