// Runs a planet's kernel at scattered points, each within a tile of its own.

struct Point {
    square: Patch,
    cells: vec2f,
    first_row: u32,
    slope: f32,
    shaping_stamps: vec2u,
    painting_stamps: vec2u,
    // The height that its own is relative to.
    base: f32,
    first_texel: u32,
}

@group(1) @binding(1) var<storage> points: array<Point>;
// For each point: the height less its base, then the outputs.
@group(1) @binding(3) var<storage, read_write> results: array<f32>;

var<private> data: array<f32, DATA_SLOTS>;

fn store(slot: u32, value: f32) {
    data[slot] = value;
}

fn load(slot: u32) -> f32 {
    return data[slot];
}

var<private> sheets: array<f32, max(SHEETS, 1u)>;

fn sheet(index: u32) -> f32 {
    return sheets[index];
}

// The point is the corner of its block, where sheets are least exact.
fn make_sheets(point: Point) {
    let block = block_from(point.square, point.cells);
    for (var index = 0u; index < SHEETS; index++) {
        sheets[index] = sheet_over(index, block, true)[0].x;
    }
}

@compute @workgroup_size(64)
fn sample_points(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&points) {
        return;
    }
    let point = points[id.x];
    first_row = point.first_row;
    first_texel = point.first_texel;
    make_sheets(point);
    let offset = offset_in(point.square, point.cells);
    // EARLIER PARTS OF SHAPE
    store(0u, edited_height(point.shaping_stamps, offset, shape(offset)));
    let height = point.base + load(0u);
    // EARLIER PARTS OF FINISH
    var outputs = finish(offset, height, point.slope);
    let colour = edited_colour(point.painting_stamps, offset, vec3f(outputs[0], outputs[1], outputs[2])).rgb;
    let first = id.x * (OUTPUTS + 1u);
    results[first] = load(0u);
    for (var output = 0u; output < OUTPUTS; output++) {
        results[first + 1u + output] = select(outputs[output], colour[min(output, 2u)], output < 3u);
    }
}
