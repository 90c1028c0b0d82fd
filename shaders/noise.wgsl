// One octave of each kind of noise. `program/noise/` holds the same in f64, with the reasons.

@group(0) @binding(1) var permutations: texture_2d<u32>;

// Whether this invocation keeps the octaves that are too fine for its tile.
var<private> every_octave: bool;

const STRIDES = vec3u(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);

// The rows of a noise's sampled octaves, and its line of `permutations`.
struct Run {
    first: u32,
    end: u32,
    line: u32,
}

fn run_at(row: u32) -> Run {
    let run = words(row);
    return Run(run.x, select(run.y, run.z, every_octave), run.w);
}

// The octaves that are too coarse to need sampling, as one polynomial.
fn folded(row: u32, offset: vec3f) -> f32 {
    let linear = floats(row);
    let slope = linear.xyz + floats(row + 1u).xyz * offset + floats(row + 2u).xyz * offset.yzx;
    return linear.w + dot(slope, offset);
}

// A point in one octave's lattice.
struct Spot {
    // Of the anchor's cell.
    key: u32,
    // Counted from the anchor's cell.
    cell: vec3u,
    within: vec3f,
    amplitude: f32,
}

fn locate(row: u32, offset: vec3f) -> Spot {
    let anchor = floats(row);
    let octave = words(row + 1u);
    let at = anchor.xyz + offset * anchor.w;
    let cell = floor(at);
    let amplitude = bitcast<f32>(select(octave.y, octave.z, every_octave));
    return Spot(octave.x, bitcast<vec3u>(vec3i(cell)), at - cell, amplitude);
}

fn fade(t: vec3f) -> vec3f {
    return t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
}

// A cell's corners come as two faces of four: low z, then high z, with x changing fastest.
const CORNER_X = vec4f(0.0, 1.0, 0.0, 1.0);
const CORNER_Y = vec4f(0.0, 0.0, 1.0, 1.0);

fn blend_face(face: vec4f, share: vec2f) -> f32 {
    let edge = face.xy + (face.zw - face.xy) * share.y;
    return edge.x + (edge.y - edge.x) * share.x;
}

fn blend(low: vec4f, high: vec4f, share: vec3f) -> f32 {
    return blend_face(low + (high - low) * share.z, share.xy);
}

// A vector for each corner of a face.
struct Vectors {
    x: vec4f,
    y: vec4f,
    z: vec4f,
}

fn dots(a: Vectors, b: Vectors) -> vec4f {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

fn from_corners(within: vec3f, z: f32) -> Vectors {
    return Vectors(within.x - CORNER_X, within.y - CORNER_Y, vec4f(within.z - z));
}

// Each part runs from -1 to 1 once it is scaled by this.
const VECTOR_UNIT = 1.0 / 2147483648.0;

fn corner_vectors(spot: Spot, z: u32) -> Vectors {
    let key = spot.key + dot(spot.cell, STRIDES) + z * STRIDES.z;
    let keys = key + vec4u(0u, STRIDES.x, 0u, STRIDES.x) + vec4u(0u, 0u, STRIDES.yy);
    let hash = (keys ^ (keys >> vec4u(15u))) * 0x2c1b3c6du;
    return Vectors(
        vec4f(bitcast<vec4i>(hash | vec4u(1u))),
        vec4f(bitcast<vec4i>(hash << vec4u(10u))),
        vec4f(bitcast<vec4i>(hash << vec4u(20u))),
    );
}

fn gradient_noise(spot: Spot, line: u32, parameter: f32) -> f32 {
    let low = dots(corner_vectors(spot, 0u), from_corners(spot.within, 0.0));
    let high = dots(corner_vectors(spot, 1u), from_corners(spot.within, 1.0));
    return blend(low, high, fade(spot.within)) * (1.4 * VECTOR_UNIT);
}

fn squares_to_centres(spot: Spot, z: u32, jitter: f32) -> vec4f {
    let moved = corner_vectors(spot, z);
    let away = from_corners(spot.within, f32(z));
    let scale = jitter * VECTOR_UNIT;
    let gaps = Vectors(away.x - moved.x * scale, away.y - moved.y * scale, away.z - moved.z * scale);
    return dots(gaps, gaps);
}

fn cells_noise(spot: Spot, line: u32, jitter: f32) -> f32 {
    let squares = min(squares_to_centres(spot, 0u, jitter), squares_to_centres(spot, 1u, jitter));
    return min(sqrt(min(min(squares.x, squares.y), min(squares.z, squares.w))), 0.5);
}

fn unit_corner_vectors(spot: Spot, z: u32) -> Vectors {
    let vectors = corner_vectors(spot, z);
    let scale = inverseSqrt(dots(vectors, vectors));
    return Vectors(vectors.x * scale, vectors.y * scale, vectors.z * scale);
}

fn warp(row: u32, offset: vec3f) -> vec3f {
    var moved = vec3f(folded(row, offset), folded(row + 3u, offset), folded(row + 6u, offset));
    let run = run_at(row + 9u);
    for (var octave = run.first; octave < run.end; octave += 2u) {
        let spot = locate(octave, moved);
        let low = unit_corner_vectors(spot, 0u);
        let high = unit_corner_vectors(spot, 1u);
        let share = fade(spot.within);
        let push = vec3f(blend(low.x, high.x, share), blend(low.y, high.y, share), blend(low.z, high.z, share));
        moved += push * spot.amplitude;
    }
    return moved;
}

// What the corners of a cell carry in one of the game's tables.
struct Corners {
    low: vec4u,
    high: vec4u,
}

fn permuted(line: u32, index: u32) -> vec4u {
    return textureLoad(permutations, vec2u(index & 255u, line), 0);
}

fn table_corners(spot: Spot, line: u32) -> Corners {
    let cell = spot.cell + (vec3u(spot.key) >> vec3u(0u, 8u, 16u));
    let planes = permuted(line, cell.z).xy + cell.y;
    let low = permuted(line, planes.x).xy + cell.x;
    let high = permuted(line, planes.y).xy + cell.x;
    return Corners(
        vec4u(permuted(line, low.x).zw, permuted(line, low.y).zw),
        vec4u(permuted(line, high.x).zw, permuted(line, high.y).zw),
    );
}

// The value, then its derivative by cell.
fn value_with_derivative(spot: Spot, line: u32) -> vec4f {
    let corners = table_corners(spot, line);
    let low = vec4f(vec4i(corners.low)) * (1.0 / 127.5) - 1.0;
    let rise = vec4f(vec4i(corners.high) - vec4i(corners.low)) * (1.0 / 127.5);
    let t = spot.within;
    let share = fade(t);
    let face = low + rise * share.z;
    let rises = vec3f(
        blend_face(face.yyww - face.xxzz, share.xy),
        blend_face(face.zwzw - face.xyxy, share.xy),
        blend_face(rise, share.xy),
    );
    return vec4f(blend_face(face, share.xy), rises * 30.0 * t * t * (t - 1.0) * (t - 1.0));
}

fn value_noise(spot: Spot, line: u32, parameter: f32) -> f32 {
    return value_with_derivative(spot, line).x;
}

fn perlin_dots(gradient: vec4u, away: Vectors) -> vec4f {
    let first = select(away.y, away.x, gradient < vec4u(8u));
    let second = select(away.z, away.y, gradient < vec4u(4u));
    return select(-first, first, (gradient & vec4u(1u)) == vec4u())
        + select(-second, second, (gradient & vec4u(2u)) == vec4u());
}

fn perlin_noise(spot: Spot, line: u32, parameter: f32) -> f32 {
    let corners = table_corners(spot, line);
    let low = perlin_dots(corners.low, from_corners(spot.within, 0.0));
    let high = perlin_dots(corners.high, from_corners(spot.within, 1.0));
    return blend(low, high, fade(spot.within));
}

fn plain(noise: f32, parameter: f32) -> f32 {
    return noise;
}

fn ridged(noise: f32, parameter: f32) -> f32 {
    return 1.0 - abs(noise);
}

fn sharpened(noise: f32, exponent: f32) -> f32 {
    return pow(max(1.0 - abs(noise), 1e-30), exponent);
}

// Each octave is damped by those before it, so this one is no instance of `fractal.wgsl`.
fn eroded_value(row: u32, offset: vec3f) -> f32 {
    let strength = floats(row + 2u).w;
    let run = run_at(row + 3u);
    var sum = 0.0;
    var slope = vec3f();
    for (var octave = run.first; octave < run.end; octave += 2u) {
        let spot = locate(octave, offset);
        let noise = value_with_derivative(spot, run.line);
        slope += noise.yzw;
        sum += spot.amplitude * noise.x / (1.0 + strength * dot(slope, slope));
    }
    return sum + floats(row).w;
}
