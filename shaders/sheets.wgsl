// Makes the sheets of a batch of tiles, for `tiles.wgsl` to read.

// A sheet holds 17 x 17 blocks of samples, and under them two rows of probes.
const BLOCKS = 17u;
const SHEET_SIZE = vec2u(4u * BLOCKS, 4u * BLOCKS + 2u);
const PROBES_ACROSS = 64u;
const SHEETS_ACROSS = 64u;

@group(0) @binding(3) var sheets: texture_storage_2d<r32float, read_write>;
// For each sheet that a job needs: the job, the sheet, and how many have fine octaves. Those come first.
@group(1) @binding(5) var<uniform> wanted: array<vec4u, 4096>;

// Of this invocation: its job's first sheet in `sheets`, and its own texel within a sheet.
var<private> first_sheet: u32;
var<private> within_sheet: vec2u;

fn sheet_texel(index: u32) -> vec2u {
    let cell = first_sheet + index;
    return vec2u(cell % SHEETS_ACROSS, cell / SHEETS_ACROSS) * SHEET_SIZE + within_sheet;
}

fn sheet(index: u32) -> f32 {
    return textureLoad(sheets, sheet_texel(index)).x;
}

fn probe_texel(probe: u32) -> vec2u {
    return vec2u(probe % PROBES_ACROSS, 4u * BLOCKS + probe / PROBES_ACROSS);
}

fn store_four(sheet: u32, row: u32, values: vec4f) {
    let first = sheet_texel(sheet) + vec2u(0u, row);
    textureStore(sheets, first, values.xxxx);
    textureStore(sheets, first + vec2u(1u, 0u), values.yyyy);
    textureStore(sheets, first + vec2u(2u, 0u), values.zzzz);
    textureStore(sheets, first + vec2u(3u, 0u), values.wwww);
}

fn make_block(item: vec4u, index: u32, has_fine_octaves: bool) {
    let job = jobs[item.x];
    first_row = job.first_row;
    first_sheet = job.first_sheet;
    within_sheet = 4u * grid_place(index, BLOCKS);
    if index < BLOCKS * BLOCKS {
        let values = sheet_over(item.y, block_from(job.square, vec2f(within_sheet) - 1.0), has_fine_octaves);
        store_four(item.y, 0u, values[0]);
        store_four(item.y, 1u, values[1]);
        store_four(item.y, 2u, values[2]);
        store_four(item.y, 3u, values[3]);
    }
}

@compute @workgroup_size(152)
fn make_fine_sheets(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
    make_block(wanted[group.y], id.x, true);
}

// Software drivers would pay for a fine octave even where there is none.
@compute @workgroup_size(152)
fn make_coarse_sheets(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
    make_block(wanted[wanted[0].z + group.y], id.x, false);
}

@compute @workgroup_size(32)
fn probe_sheets(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) {
    let item = wanted[group.y];
    let job = jobs[item.x];
    first_row = job.first_row;
    first_sheet = job.first_sheet;
    within_sheet = probe_texel(4u * lane);
    every_octave = true;
    store_four(item.y, 0u, sheet_at(
        item.y,
        mirrored_offset(job.square, probe_place(4u * lane)),
        mirrored_offset(job.square, probe_place(4u * lane + 1u)),
        mirrored_offset(job.square, probe_place(4u * lane + 2u)),
        mirrored_offset(job.square, probe_place(4u * lane + 3u)),
    ));
}
