// Generates a batch of tiles in three dispatches: shape, finish and measure.

const SAMPLES = u32(HEIGHTS_SIDE * HEIGHTS_SIDE);
// A tile's samples, then probes between them that keep every octave.
const POINTS = 4608u;
const MOST_JOBS = 32u;

struct Job {
    square: Patch,
    // In the atlas, counted in tiles.
    cell: vec2u,
    first_row: u32,
    // Where its results go in `measurements`.
    index: u32,
    shaping_stamps: vec2u,
    painting_stamps: vec2u,
    // The tile's base: its distance from the body's centre, and its height above the sea.
    radius: f32,
    above_sea: f32,
    // How far to move from the heights in the atlas to the new ones.
    step: f32,
}

@group(0) @binding(2) var<storage, read_write> data: array<f32>;
@group(0) @binding(3) var heights: texture_storage_2d<r32float, read_write>;
@group(0) @binding(4) var colours: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(5) var reliefs: texture_storage_2d<rgba16float, write>;
@group(1) @binding(1) var<uniform> jobs: array<Job, MOST_JOBS>;
// Seven floats a job: how far its heights go below and above its base, then each mesh's worst miss.
@group(1) @binding(3) var<storage, read_write> measurements: array<u32>;

// Where this vertex's data array starts. Its slots lie `POINTS` apart, so neighbours share lines.
var<private> vertex: u32;

fn store(slot: u32, value: f32) {
    data[vertex + slot * POINTS] = value;
}

fn load(slot: u32) -> f32 {
    return data[vertex + slot * POINTS];
}

fn first_vertex(job: u32) -> u32 {
    return job * DATA_SLOTS * POINTS;
}

fn sample_index(cells: vec2i) -> u32 {
    return u32((cells.y + 1) * HEIGHTS_SIDE + cells.x + 1);
}

fn height_at(job: u32, cells: vec2i) -> f32 {
    return data[first_vertex(job) + sample_index(cells)];
}

// Where a point lies, in cells. Irrational steps spread the probes evenly.
fn place_of(point: u32) -> vec2f {
    let sample = vec2f(vec2u(point % u32(HEIGHTS_SIDE), point / u32(HEIGHTS_SIDE))) - 1.0;
    let probe = fract(f32(point - SAMPLES + 1u) * vec2f(0.7548777, 0.5698403)) * f32(CELLS);
    return select(sample, probe, point >= SAMPLES);
}

@compute @workgroup_size(64)
fn shape_tiles(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
    let job = jobs[group.y];
    first_row = job.first_row;
    vertex = first_vertex(group.y) + id.x;
    every_octave = id.x >= SAMPLES;
    let cells = place_of(id.x);
    let offset = offset_in(job.square, cells);
    var height = edited_height(job.shaping_stamps, offset, shape(offset));
    if !every_octave {
        let texel = vec2i(job.cell) * HEIGHTS_SIDE + vec2i(cells) + 1;
        if job.step < 1.0 {
            height = mix(textureLoad(heights, texel).x, height, job.step);
        }
        textureStore(heights, texel, vec4f(height));
    }
    store(0u, height);
}

// Which way the ground runs along an axis of the face. `rise` is over one cell, about `scale` wide.
fn tangent(axis: vec3f, at: f32, up: vec3f, scale: f32, rise: f32) -> vec3f {
    return (axis - up * dot(axis, up)) * (0.75 + 0.75 * at * at) + up * (rise / scale);
}

@compute @workgroup_size(64)
fn finish_tiles(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
    let cells = vec2i(i32(id.x) % SHADING_SIDE, i32(id.x) / SHADING_SIDE);
    if cells.y > CELLS {
        return;
    }
    let job = jobs[group.y];
    first_row = job.first_row;
    vertex = first_vertex(group.y) + sample_index(cells);
    let height = load(0u);

    let side = u32(HEIGHTS_SIDE);
    let rise = vec2f(data[vertex + 1u] - data[vertex - 1u], data[vertex + side] - data[vertex - side]) / 2.0;
    let cube = on_cube(job.square, vec2f(cells));
    let up = normalize(cube);
    let scale = max(job.radius + height, 1e-6) * job.square.cell_size / length(cube);
    let at = middle_of(job.square) + vec2f(cells - CELLS / 2) * job.square.cell_size;
    let normal = normalize(cross(
        tangent(job.square.u_axis, at.x, up, scale, rise.x),
        tangent(job.square.v_axis, at.y, up, scale, rise.y),
    ));

    let offset = offset_in(job.square, vec2f(cells));
    let look = finish(offset, 1.0 - dot(normal, up));
    let colour = edited_colour(job.painting_stamps, offset, vec3f(look[0], look[1], look[2]));
    let texel = vec2i(job.cell) * SHADING_SIDE + cells;
    // Square roots give dark colours their share of eight bits.
    textureStore(colours, texel, vec4f(sqrt(saturate(colour)), look[3]));
    textureStore(reliefs, texel, vec4f(normal, clamp(job.above_sea + height, -6e4, 6e4)));
}

fn miss(job: u32, cells: vec2f, height: f32, stride: i32) -> f32 {
    let triangle = triangle_at(cells, stride);
    let corners = vec3f(height_at(job, triangle.a), height_at(job, triangle.b), height_at(job, triangle.c));
    return abs(dot(corners, triangle.weights) - height);
}

// The bits of floats that are never negative sort as the floats do.
var<workgroup> worst: array<atomic<u32>, 7>;

@compute @workgroup_size(64)
fn measure_tiles(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) {
    var extent = vec2f();
    var at_probes = 0.0;
    var at_samples = vec4f();
    for (var point = lane; point < POINTS; point += 64u) {
        let cells = clamp(place_of(point), vec2f(), vec2f(f32(CELLS)));
        if point >= SAMPLES {
            at_probes = max(at_probes, miss(group.y, cells, data[first_vertex(group.y) + point], 1));
        } else {
            let height = height_at(group.y, vec2i(cells));
            extent = max(extent, vec2f(-height, height));
            at_samples = max(at_samples, vec4f(
                miss(group.y, cells, height, 2),
                miss(group.y, cells, height, 4),
                miss(group.y, cells, height, 8),
                miss(group.y, cells, height, 16),
            ));
        }
    }
    var found = array(extent.x, extent.y, at_probes, at_samples.x, at_samples.y, at_samples.z, at_samples.w);
    for (var part = 0; part < 7; part++) {
        atomicMax(&worst[part], bitcast<u32>(abs(found[part])));
    }
    workgroupBarrier();
    if lane < 7u {
        measurements[jobs[group.y].index * 7u + lane] = atomicLoad(&worst[lane]);
    }
}
