// A tile's place on the sphere, and its triangles.

const CELLS = 64;
// Stored heights have a border of one sample, for the normals at the edge.
const HEIGHTS_SIDE = CELLS + 3;
const SHADING_SIDE = CELLS + 1;

// The face's axes, the tile's middle in face coordinates, and the face coordinates of one cell.
struct Patch {
    u_axis: vec3f,
    middle_u: f32,
    v_axis: vec3f,
    middle_v: f32,
    normal: vec3f,
    cell_size: f32,
}

fn middle_of(square: Patch) -> vec2f {
    return vec2f(square.middle_u, square.middle_v);
}

// The point of the cube's face that a place, in cells from the tile's corner, is blown out from.
fn on_cube(square: Patch, cells: vec2f) -> vec3f {
    let at = middle_of(square) + (cells - f32(CELLS / 2)) * square.cell_size;
    let spread = at * (0.75 + 0.25 * at * at);
    return square.normal + square.u_axis * spread.x + square.v_axis * spread.y;
}

fn middle_direction(square: Patch) -> vec3f {
    return normalize(on_cube(square, vec2f(f32(CELLS / 2))));
}

// A place's unit direction less that of the tile's middle. Nothing large is subtracted, so it is
// precise however small the tile.
fn offset_in(square: Patch, cells: vec2f) -> vec3f {
    let middle = middle_of(square);
    let step = (cells - f32(CELLS / 2)) * square.cell_size;
    let spread = step * (0.75 + 0.25 * (3.0 * middle * (middle + step) + step * step));
    let centre = on_cube(square, vec2f(f32(CELLS / 2)));
    let moved = square.u_axis * spread.x + square.v_axis * spread.y;
    let before = length(centre);
    let after = length(centre + moved);
    let growth = dot(2.0 * centre + moved, moved) / (before + after);
    return moved / after - centre * (growth / (before * after));
}

// A corner of a triangle, and its weight at some place.
struct Corner {
    cells: vec2i,
    weight: f32,
}

// Of the triangle that holds a place, in a mesh whose vertices are `stride` cells apart. On a
// vertex, corner 0 has all the weight and the others are that vertex again.
fn corner_of(cells: vec2f, stride: i32, corner: u32) -> Corner {
    let grid = cells / f32(stride);
    let within = fract(grid);
    let far = max(within.x, within.y);
    let near = min(within.x, within.y);
    let steps = select(within > vec2f(), vec2(within.x > within.y, within.y > within.x), corner == 1u) & vec2(corner > 0u);
    let weight = select(select(near, far - near, corner == 1u), 1.0 - far, corner == 0u);
    return Corner((vec2i(grid) + vec2i(steps)) * stride, weight);
}
