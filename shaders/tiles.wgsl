// Generates a batch of tiles whose sheets are made, in four passes: shape, edit, finish and measure.

const SAMPLES = u32(HEIGHTS_SIDE * HEIGHTS_SIDE);
// A tile's samples, then probes between them that keep every octave.
const POINTS = 4608u;
const MOST_JOBS = 64u;

struct Job {
    square: Patch,
    // In the atlas, counted in tiles.
    cell: vec2u,
    first_row: u32,
    // Where its results go in `measurements`.
    index: u32,
    shaping_stamps: vec2u,
    painting_stamps: vec2u,
    // The body's radius, and the height that the data array's are relative to.
    radius: f32,
    base: f32,
    // How far to move from the heights in the atlas to the new ones.
    step: f32,
    // The base less the one that the atlas keeps for the tile, which differs once it is edited.
    lift: f32,
    sea_level: f32,
    first_texel: u32,
    first_sheet: u32,
    // 1 if it has stamps that shape it, a step or a lift.
    is_edited: u32,
}

@group(0) @binding(2) var<storage, read_write> data: array<f32>;
@group(0) @binding(4) var heights: texture_storage_2d<r32float, read_write>;
@group(0) @binding(5) var looks: texture_storage_2d_array<rgba8unorm, write>;
@group(0) @binding(6) var reliefs: texture_storage_2d<rgba16float, write>;
@group(1) @binding(1) var<uniform> jobs: array<Job, MOST_JOBS>;
// For each job: how far its heights go below and above its base, then each mesh's usual miss.
@group(1) @binding(3) var<storage, read_write> measurements: array<array<f32, 7>>;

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

// In cells. Irrational steps spread the probes evenly.
fn probe_place(probe: u32) -> vec2f {
    return fract(f32(probe + 1u) * vec2f(0.7548777, 0.5698403)) * f32(CELLS);
}

// The column and the row of an index. Software drivers divide whole numbers one lane at a time.
fn grid_place(index: u32, side: u32) -> vec2u {
    let row = (index * ((1u << 20u) / side + 1u)) >> 20u;
    return vec2u(index - row * side, row);
}

// Readies this invocation for one point of a job.
fn begin(job: u32, point: u32) {
    first_row = jobs[job].first_row;
    first_texel = jobs[job].first_texel;
    first_sheet = jobs[job].first_sheet;
    every_octave = point >= SAMPLES;
    within_sheet = select(grid_place(point, u32(HEIGHTS_SIDE)), probe_texel(point - SAMPLES), every_octave);
    vertex = first_vertex(job) + point;
}

fn offset_of(job: Job, point: u32) -> vec3f {
    return offset_in(job.square, select(vec2f(within_sheet) - 1.0, probe_place(point - SAMPLES), every_octave));
}

fn height_texel(job: Job) -> vec2u {
    return job.cell * u32(HEIGHTS_SIDE) + within_sheet;
}

@compute @workgroup_size(64)
fn shape_tiles(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
    let job = jobs[group.y];
    begin(group.y, id.x);
    let height = shape(offset_of(job, id.x));
    store(0u, height);
    if !every_octave && job.is_edited == 0u {
        textureStore(heights, height_texel(job), vec4f(height));
    }
}

// Runs only if some job is edited. Software drivers would pay for a stamp even where there is none.
@compute @workgroup_size(64)
fn edit_tiles(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
    let job = jobs[group.y];
    begin(group.y, id.x);
    var height = edited_height(job.shaping_stamps, offset_of(job, id.x), load(0u));
    if !every_octave {
        if job.step < 1.0 {
            height = mix(textureLoad(heights, height_texel(job)).x - job.lift, height, job.step);
        }
        textureStore(heights, height_texel(job), vec4f(height + job.lift));
    }
    store(0u, height);
}

// Which way the ground runs along an axis of the face. `rise` is over one cell, about `scale` wide.
fn tangent(axis: vec3f, at: f32, up: vec3f, scale: f32, rise: f32) -> vec3f {
    return (axis - up * dot(axis, up)) * (0.75 + 0.75 * at * at) + up * clamp(rise / scale, -1e6, 1e6);
}

// A sample that is about to be finished.
struct Shaped {
    cells: vec2i,
    offset: vec3f,
    // Relative to the job's base.
    height: f32,
    normal: vec3f,
    slope: f32,
}

const SHADED = u32(SHADING_SIDE * SHADING_SIDE);

// Readies this invocation for one of a job's shaded samples.
fn begin_shaped(job_index: u32, sample: u32) -> Shaped {
    let job = jobs[job_index];
    let cells = vec2i(grid_place(sample, u32(SHADING_SIDE)));
    begin(job_index, sample_index(cells));
    let height = load(0u);
    let side = u32(HEIGHTS_SIDE);
    let rise = vec2f(data[vertex + 1u] - data[vertex - 1u], data[vertex + side] - data[vertex - side]) / 2.0;
    let cube = on_cube(job.square, vec2f(cells));
    let up = normalize(cube);
    let scale = max(job.radius + job.base + height, 1e-6) * job.square.cell_size / length(cube);
    let at = middle_of(job.square) + vec2f(cells - CELLS / 2) * job.square.cell_size;
    let normal = normalize(cross(
        tangent(job.square.u_axis, at.x, up, scale, rise.x),
        tangent(job.square.v_axis, at.y, up, scale, rise.y),
    ));
    return Shaped(cells, offset_in(job.square, vec2f(cells)), height, normal, 1.0 - dot(normal, up));
}

@compute @workgroup_size(64)
fn finish_tiles(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
    if id.x >= SHADED {
        return;
    }
    let job = jobs[group.y];
    let ground = begin_shaped(group.y, id.x);
    // In the order of `planet/look.rs`.
    let look = finish(ground.offset, job.base + ground.height, ground.slope);
    let natural = vec3f(look[0], look[1], look[2]);
    let edited = edited_colour(job.painting_stamps, ground.offset, natural);
    let colour = edited.rgb;
    let above_sea = clamp(job.base - job.sea_level + ground.height, -6e4, 6e4);
    // Painted ground, such as a road, is bare dirt. Only boulders lie under water.
    let unpainted = saturate(1.0 - 60.0 * distance(colour, natural));
    let dry = saturate(above_sea - 0.5);
    let given = max(vec4f(look[5], look[6], look[7], look[8]), vec4f());
    // Ground that names no material is rock where it is steep.
    let named = dot(given, vec4f(1.0)) + max(look[9], 0.0);
    let rock = saturate(1.0 - named) * smoothstep(0.08, 0.2, ground.slope);
    let materials = (given + vec4f(rock, 0.0, 0.0, 0.0)) / max(named, 1.0);
    let texel = vec2i(job.cell) * SHADING_SIDE + ground.cells;
    // Square roots give dark colours their share of eight bits.
    textureStore(looks, texel, 0, vec4f(sqrt(saturate(colour)), look[3]));
    textureStore(looks, texel, 1, materials * unpainted);
    let grass = max(look[13], (look[10] + look[11]) * (1.0 - edited.w));
    textureStore(looks, texel, 2, vec4f(vec3f(look[10] * dry, look[11] * dry, look[12]) * edited.w, grass * dry) * unpainted);
    textureStore(reliefs, texel, vec4f(ground.normal * (1.0 + saturate(look[4])), above_sea));
}

fn share_of(job: u32, corner: Corner) -> f32 {
    return height_at(job, corner.cells) * corner.weight;
}

fn miss(job: u32, cells: vec2f, height: f32, stride: i32) -> f32 {
    let first = share_of(job, corner_of(cells, stride, 0u));
    return abs(first + share_of(job, corner_of(cells, stride, 1u)) + share_of(job, corner_of(cells, stride, 2u)) - height);
}

// What some of a tile's points show: the greatest of each number, and the sum of its fourth powers.
struct Tally {
    extent: vec2f,
    // At the probes, for mesh 0.
    probes: vec2f,
    // At the samples, for meshes 1 to 4.
    worst: vec4f,
    powers: vec4f,
}

fn merged(a: Tally, b: Tally) -> Tally {
    let probes = vec2f(max(a.probes.x, b.probes.x), a.probes.y + b.probes.y);
    return Tally(max(a.extent, b.extent), probes, max(a.worst, b.worst), a.powers + b.powers);
}

// The miss that 99 points in 100 stay within, which is about twice the fourth-power mean. A lone
// spike still counts for half its height.
fn usual_miss(worst: vec4f, powers: vec4f, count: u32) -> vec4f {
    return clamp(2.0 * sqrt(sqrt(powers / f32(count))), worst / 2.0, worst);
}

var<workgroup> tallies: array<Tally, 64>;

@compute @workgroup_size(64)
fn measure_tiles(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) {
    var tally = Tally();
    for (var probe = SAMPLES + lane; probe < POINTS; probe += 64u) {
        let missed = miss(group.y, probe_place(probe - SAMPLES), data[first_vertex(group.y) + probe], 1);
        tally = merged(tally, Tally(vec2f(), vec2f(missed, missed * missed * missed * missed), vec4f(), vec4f()));
    }
    for (var sample = i32(lane); sample < SHADING_SIDE * SHADING_SIDE; sample += 64) {
        let cells = vec2i(grid_place(u32(sample), u32(SHADING_SIDE)));
        let height = height_at(group.y, cells);
        let missed = vec4f(
            miss(group.y, vec2f(cells), height, 2),
            miss(group.y, vec2f(cells), height, 4),
            miss(group.y, vec2f(cells), height, 8),
            miss(group.y, vec2f(cells), height, 16),
        );
        tally = merged(tally, Tally(vec2f(-height, height), vec2f(), missed, missed * missed * missed * missed));
    }
    tallies[lane] = tally;
    workgroupBarrier();
    if lane == 0u {
        for (var other = 1; other < 64; other++) {
            tally = merged(tally, tallies[other]);
        }
        let at_probes = usual_miss(tally.probes.xxxx, tally.probes.yyyy, POINTS - SAMPLES).x;
        let at_samples = usual_miss(tally.worst, tally.powers, SHADED);
        measurements[jobs[group.y].index] = array(tally.extent.x, tally.extent.y, at_probes, at_samples.x, at_samples.y, at_samples.z, at_samples.w);
    }
}
