// What all noise shares, and gradient noise. `program/noise/` holds the same in f64, with the reasons.

// Whether this invocation keeps the octaves that are too fine for its tile.
var<private> every_octave: bool;

const STRIDES = vec3u(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);

// What a field needs beside its quadratics.
struct Run {
    // The rows of its sampled octaves.
    first: u32,
    end: u32,
    // Of `permutations`. A sheet has the row of its first fine octave here.
    line: u32,
    parameters: vec2f,
    // Itself, where `offset` is its difference from its anchor.
    position: vec3f,
}

fn run_at(row: u32, offset: vec3f) -> Run {
    let run = words(row);
    let anchor = floats(row + 1u);
    let parameters = vec2f(floats(row + 4u).w, anchor.w);
    return Run(run.x, select(run.y, run.z, every_octave), run.w, parameters, anchor.xyz + offset);
}

// Loops over octaves test this at their end. Software drivers run a body once more after a test at
// its start has failed, which would waste an octave on each noise.
fn is_last(octave: u32, run: Run) -> bool {
    return octave + 2u >= run.end;
}

// The octaves that are too coarse to need sampling, as one polynomial for each `part` of a field.
fn folded(row: u32, part: u32, offset: vec3f) -> f32 {
    let first = row + 2u + 3u * part;
    let linear = floats(first);
    let slope = linear.xyz + floats(first + 1u).xyz * offset + floats(first + 2u).xyz * offset.yzx;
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
    frequency: f32,
}

struct Octave {
    // Where the region's anchor is within its cell.
    anchor: vec3f,
    frequency: f32,
    // Of that cell.
    key: u32,
    amplitude: f32,
}

fn octave_at(row: u32) -> Octave {
    let rest = words(row + 1u);
    return Octave(floats(row).xyz, floats(row).w, rest.x, bitcast<f32>(select(rest.y, rest.z, every_octave)));
}

// A place in the lattice, counted from the anchor's cell.
fn in_cells(octave: Octave, offset: vec3f) -> vec3f {
    return octave.anchor + offset * octave.frequency;
}

fn spot_at(octave: Octave, at: vec3f) -> Spot {
    let cell = floor(at);
    // The sum holds the whole number in its lowest bits. A conversion would have to saturate.
    let whole = bitcast<vec3u>(cell + 12582912.0) - 0x4b400000u;
    return Spot(octave.key, whole, at - cell, octave.amplitude, octave.frequency);
}

fn locate(row: u32, offset: vec3f) -> Spot {
    let octave = octave_at(row);
    return spot_at(octave, in_cells(octave, offset));
}

fn fade(t: vec3f) -> vec3f {
    return t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
}

// A cell's corners come as two faces of four: low z, then high z, with x changing fastest.
const CORNER_X = vec4f(0.0, 1.0, 0.0, 1.0);
const CORNER_Y = vec4f(0.0, 0.0, 1.0, 1.0);

fn fade_slope(t: vec3f) -> vec3f {
    return 30.0 * t * t * (t - 1.0) * (t - 1.0);
}

// A blend of one face, then its derivatives by x, by y and by both.
fn blend_face(face: vec4f, share: vec2f) -> vec4f {
    let rise = face.zw - face.xy;
    let edge = face.xy + rise * share.y;
    let across = vec2f(edge.y - edge.x, rise.y - rise.x);
    return vec4f(edge.x + across.x * share.x, across.x, rise.x + across.y * share.x, across.y);
}

fn blend(low: vec4f, high: vec4f, share: vec3f) -> f32 {
    return blend_face(low + (high - low) * share.z, share.xy).x;
}

struct Blend {
    value: f32,
    // Its derivatives by each share, and by the pairs xy, yz and zx.
    rises: vec3f,
    twists: vec3f,
}

// A blend of fixed corners by `fade(t)`.
fn blended(low: vec4f, high: vec4f, t: vec3f) -> Blend {
    let share = fade(t);
    let level = blend_face(low + (high - low) * share.z, share.xy);
    let rise = blend_face(high - low, share.xy);
    return Blend(level.x, vec3f(level.yz, rise.x), vec3f(level.w, rise.zy));
}

// The same blend, then its derivative by cell.
fn blend_with_derivative(low: vec4f, high: vec4f, t: vec3f) -> vec4f {
    let mixed = blended(low, high, t);
    return vec4f(mixed.value, mixed.rises * fade_slope(t));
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

fn blend_vectors(low: Vectors, high: Vectors, share: vec3f) -> vec3f {
    return vec3f(blend(low.x, high.x, share), blend(low.y, high.y, share), blend(low.z, high.z, share));
}

fn along(vectors: Vectors, axis: vec3f) -> vec4f {
    return vectors.x * axis.x + vectors.y * axis.y + vectors.z * axis.z;
}

fn from_corners(within: vec3f, z: f32) -> Vectors {
    return Vectors(within.x - CORNER_X, within.y - CORNER_Y, vec4f(within.z - z));
}

// Each part runs from -1 to 1 once it is scaled by this.
const VECTOR_UNIT = 1.0 / 2147483648.0;

fn scramble(keys: vec4u) -> vec4u {
    return (keys ^ (keys >> vec4u(15u))) * 0x2c1b3c6du;
}

fn corner_hashes(spot: Spot, z: u32) -> vec4u {
    let key = spot.key + dot(spot.cell, STRIDES) + z * STRIDES.z;
    return scramble(key + vec4u(0u, STRIDES.x, 0u, STRIDES.x) + vec4u(0u, 0u, STRIDES.yy));
}

fn vectors_of(hash: vec4u) -> Vectors {
    return Vectors(
        vec4f(bitcast<vec4i>(hash)),
        vec4f(bitcast<vec4i>(hash << vec4u(10u))),
        vec4f(bitcast<vec4i>(hash << vec4u(20u))),
    );
}

fn corner_vectors(spot: Spot, z: u32) -> Vectors {
    return vectors_of(corner_hashes(spot, z));
}

// From a point to centres that lie up to `jitter` from a face's corners.
fn to_centres(spot: Spot, z: u32, jitter: f32) -> Vectors {
    let moved = corner_vectors(spot, z);
    let away = from_corners(spot.within, f32(z));
    let scale = jitter * VECTOR_UNIT;
    return Vectors(moved.x * scale - away.x, moved.y * scale - away.y, moved.z * scale - away.z);
}

const GRADIENT_GAIN = 1.4 * VECTOR_UNIT;

fn corner_dots(spot: Spot, z: u32) -> vec4f {
    return dots(corner_vectors(spot, z), from_corners(spot.within, f32(z)));
}

fn unscaled_gradient_noise(spot: Spot) -> f32 {
    return blend(corner_dots(spot, 0u), corner_dots(spot, 1u), fade(spot.within));
}

fn gradient_noise(spot: Spot, run: Run) -> f32 {
    return unscaled_gradient_noise(spot) * GRADIENT_GAIN;
}

fn steady_noise(spot: Spot, run: Run) -> f32 {
    return 1.0;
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
