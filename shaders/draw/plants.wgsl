// Places plants on the very triangles that are drawn, so that none floats and all follow edits.
//
// Each kind has tiers. A tier is a lattice over the cube's faces with a plant somewhere in each
// cell; the next has cells twice as wide, and is seen twice as far.

// `planet/look.rs` must agree.
const BOULDER = 2u;
const GRASS = 3u;

// The cells of one tier that lie on one tile.
struct Plot {
    first_cell: vec2u,
    // Where that cell starts and how wide one is, in the tile's cells.
    origin: vec2f,
    step: f32,
    side: u32,
    tile: u32,
    kind: u32,
    tier: u32,
    key: u32,
}

// The arguments of an indexed draw, then where its instances start and how many there may be.
struct Draw {
    index_count: u32,
    instance_count: atomic<u32>,
    first_index: u32,
    base_vertex: i32,
    first_instance: u32,
    start: u32,
    room: u32,
}

fn is_in_view(point: vec3f, margin: f32) -> bool {
    let ahead = dot(point, frame.forward) + margin;
    return abs(dot(point, frame.right)) < ahead * frame.half_width + margin && abs(dot(point, frame.up)) < ahead * frame.half_height + margin;
}

fn place_plant(plot: Plot, cell: vec2u) {
    let key = vec3u(plot.first_cell + cell, plot.key);
    let spot = random(key);
    let cells = plot.origin + (vec2f(cell) + spot.xy) * plot.step;
    if any(cells < vec2f()) || any(cells >= vec2f(f32(CELLS))) {
        return;
    }
    let tile = plot_tiles[plot.tile];
    let ground = ground_at(atlas_uv(tile, cells), tile.parent.w);
    // A plant at the edge of being there is small, so that it grows when finer tiles change that.
    let vigour = saturate((ground.plants[plot.kind] * flora.share[plot.kind] - spot.z) * 25.0);
    if vigour <= 0.0 {
        return;
    }
    var point = tile.anchor.xyz + drawn_point(tile, cells, 3u);
    let up = normalize(on_cube(square_of(tile), cells));
    let shape = random(key + vec3u(0u, 0u, 0x51edu));
    let hue = random(key + vec3u(0u, 0u, 0xa3c5u));
    let reach = flora.reach[plot.kind];
    let distance = length(point) * mix(1.0, 1.5, hue.z);
    let left = saturate(5.0 - 5.0 * distance / (reach * exp2(f32(plot.tier))));
    let size = flora.colours[plot.kind].w * vigour * left;
    let underfoot = ground.look.rgb * ground.look.rgb;

    var draw = plot.kind;
    var axis = normalize(up + (shape.zxy - 0.5) * 0.09);
    var scale = vec3f(size * mix(0.55, 1.25, shape.x));
    var colour = flora.colours[plot.kind].rgb * exp2((hue.x - 0.5) * 0.8 + (hue.y - 0.5) * vec3f(0.7, 0.1, -0.1));
    // Those that are left far off widen, to stand for those that are not.
    let widening = sqrt(max(distance / reach, 1.0));
    if plot.kind == BOULDER {
        axis = normalize(shape.zxy - 0.5 + up * 0.3);
        scale = size * exp2(f32(plot.tier) + shape.x - 1.0) * (0.65 + 0.6 * hue.yzx);
        colour = mix(underfoot, flora.colours[BOULDER].rgb, 0.7 * flora.own_colour[BOULDER]) * exp2(0.6 * hue.x - 0.35);
    } else if plot.kind == GRASS {
        axis = normalize(up + normalize(ground.relief.xyz));
        scale *= vec3f(widening, 0.5 + 0.7 * ground.plants.w, widening);
        colour = mix(underfoot, colour, flora.own_colour[GRASS]) * exp2((hue.x - 0.4) * 0.6 + (hue.y - 0.5) * vec3f(0.5, 0.1, 0.0));
    } else {
        scale *= vec3f(mix(0.85, 1.25, shape.y) * widening, 1.0, mix(0.85, 1.25, shape.y) * widening);
        point -= up * (0.02 * scale.y);
        draw += 4u * u32(distance > flora.reach[plot.kind] * 0.14);
    }
    // What is out of view may still cast a shadow into it.
    if size <= 0.0 || !is_in_view(point, select(7.0, 1.5, plot.kind == GRASS) * scale.y) {
        return;
    }
    let index = atomicAdd(&draws[draw].instance_count, 1u);
    if index >= draws[draw].room {
        atomicSub(&draws[draw].instance_count, 1u);
        return;
    }
    let east = normalize(cross(axis, random(key + 99u) - 0.5));
    let rows = transpose(mat4x3f(east * scale.x, axis * scale.y, cross(east, axis) * scale.z, point));
    placed[draws[draw].start + index] = Instance(rows[0], rows[1], rows[2], vec4f(colour, ground.relief.w));
}

@compute @workgroup_size(64)
fn place_plants(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let plot = plots[group.x];
    for (var index = lane; index < plot.side * plot.side; index += 64u) {
        place_plant(plot, vec2u(index % plot.side, index / plot.side));
    }
}
