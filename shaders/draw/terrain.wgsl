// Draws tiles. Each is a blend of up to four surfaces: two meshes of its own, and two of its
// parent's while it morphs.

// A vertex's index has this bit set if it hangs below the tile's edge.
const SKIRT = 0x2000u;

struct Tile {
    // A `Patch`.
    @location(0) u_axis: vec4f,
    @location(1) v_axis: vec4f,
    @location(2) normal: vec4f,
    // The tile's middle at its base height: where it is, and its distance from the body's centre.
    @location(3) anchor: vec4f,
    // The atlas cells of the tile and of its parent.
    @location(4) cells: vec4u,
    // The tile's corner in its parent's cells; the parent's base less its own; the parent's share.
    @location(5) parent: vec4f,
    // The meshes of the tile and its parent; the stride that it is drawn with; its skirt's depth.
    @location(6) meshes: vec4f,
    // For the debug styles: its level, and its error as a share of what is allowed.
    @location(7) facts: vec4f,
}

struct Fragment {
    @builtin(position) position: vec4f,
    // In the shading atlas, for the tile and its parent.
    @location(0) uv: vec4f,
    @location(1) from_eye: vec3f,
    @location(2) @interpolate(flat) parent_share: f32,
    @location(3) zenith: vec3f,
    @location(4) cells: vec2f,
    // Its level, its error and its stride.
    @location(5) @interpolate(flat) facts: vec3f,
}

// One stored vertex's share in a morphing one, relative to the tile's anchor. There are three terms
// for each surface: the tile's finer and coarser mesh, then its parent's.
fn term_of(term: u32, tile: Tile, square: Patch, cells: vec2f) -> vec3f {
    let is_own = term < 6u;
    let coarser = term / 3u % 2u;
    let mesh = select(tile.meshes.y, tile.meshes.x, is_own);
    let share = select(tile.parent.w, 1.0 - tile.parent.w, is_own) * select(1.0 - fract(mesh), fract(mesh), coarser == 1u);

    let origin = select(tile.parent.xy, vec2f(), is_own);
    let scale = select(2.0, 1.0, is_own);
    let corner = corner_of(origin + cells / scale, 1 << (u32(mesh) + coarser), term % 3u);
    let texel = vec2i(select(tile.cells.zw, tile.cells.xy, is_own)) * HEIGHTS_SIDE + 1 + corner.cells;
    let height = textureLoad(heights, texel, 0).x + select(tile.parent.z, 0.0, is_own);
    let offset = offset_in(square, (vec2f(corner.cells) - origin) * scale);
    return (offset * (tile.anchor.w + height) + middle_direction(square) * height) * (share * corner.weight);
}

fn square_of(tile: Tile) -> Patch {
    return Patch(tile.u_axis.xyz, tile.u_axis.w, tile.v_axis.xyz, tile.v_axis.w, tile.normal.xyz, tile.normal.w);
}

// The drawn ground at a place, relative to the tile's anchor. A tile at rest takes `least` terms.
fn drawn_point(tile: Tile, cells: vec2f, least: u32) -> vec3f {
    let terms = select(select(least, 6u, fract(tile.meshes.x) > 0.0), 12u, tile.parent.w > 0.0);
    var point = vec3f();
    // These loops test at their end, for the reason that `noise.wgsl` gives.
    for (var term = 0u; ; term++) {
        point += term_of(term, tile, square_of(tile), cells);
        if term + 1u >= terms { break; }
    }
    return point;
}

// A place in the shading atlas, for the tile and for its parent.
fn atlas_uv(tile: Tile, cells: vec2f) -> vec4f {
    let texels = vec4f(tile.cells) * f32(SHADING_SIDE) + vec4f(cells, tile.parent.xy + cells / 2.0) + 0.5;
    return texels / vec2f(vec2i(textureDimensions(heights)) / HEIGHTS_SIDE * SHADING_SIDE).xyxy;
}

@vertex
fn place_vertex(@builtin(vertex_index) index: u32, tile: Tile) -> Fragment {
    let square = square_of(tile);
    let stride = tile.meshes.z;
    let side = u32(f32(CELLS) / stride) + 1u;
    let cells = vec2f(vec2u((index & ~SKIRT) % side, (index & ~SKIRT) / side)) * stride;
    // On a vertex of its own mesh, the first term is the whole.
    var point = drawn_point(tile, cells, 1u);

    let zenith = normalize(on_cube(square, cells));
    if (index & SKIRT) != 0u {
        // Skirts lean out under the neighbour, so that no ray slips between two of them.
        let edge = vec2f(cells == vec2f(f32(CELLS))) - vec2f(cells == vec2f());
        let outward = square.u_axis * edge.x + square.v_axis * edge.y;
        point += outward * min(0.1 * tile.meshes.w, square.cell_size * tile.anchor.w) - zenith * tile.meshes.w;
    }

    let from_eye = tile.anchor.xyz + point;
    return Fragment(project(from_eye), atlas_uv(tile, cells), from_eye, tile.parent.w, zenith, cells, vec3f(tile.facts.xy, stride));
}

struct Ground {
    // The square root of the colour, and the smoothness.
    look: vec4f,
    materials: vec4f,
    plants: vec4f,
    // The normal, which is longer the more metallic it is; and the height above the sea.
    relief: vec4f,
}

fn ground_at(uv: vec4f, parent_share: f32) -> Ground {
    var sum = Ground();
    for (var turn = 0; ; turn++) {
        let at = select(uv.zw, uv.xy, turn == 0);
        let share = select(parent_share, 1.0 - parent_share, turn == 0);
        sum.look += textureSampleLevel(looks, clamped, at, 0, 0.0) * share;
        if MATERIALS {
            sum.materials += textureSampleLevel(looks, clamped, at, 1, 0.0) * share;
        }
        sum.plants += textureSampleLevel(looks, clamped, at, 2, 0.0) * share;
        sum.relief += textureSampleLevel(reliefs, clamped, at, 0.0) * share;
        if turn == 1 || parent_share <= 0.0 { break; }
    }
    return sum;
}

@fragment
fn shade_ground(fragment: Fragment) -> Skin {
    let spread = vec2f(length(dpdx(fragment.from_eye)), length(dpdy(fragment.from_eye)));
    let ground = ground_at(fragment.uv, fragment.parent_share);
    var normal = normalize(ground.relief.xyz);
    var colour = ground.look.rgb * ground.look.rgb;
    let is_painted_sea = frame.flooded * f32(ground.relief.w < 0.0);

    // As trees thin out with distance, the ground takes on the look of their crowns.
    let trees = ground.plants.x + ground.plants.y;
    let wooded = 1.0 - exp(-3.0 * trees);
    let far = select(1.0, smoothstep(0.15, 1.2, length(fragment.from_eye) / flora.reach.x), PLANTS);
    let crowns = (flora.colours[0].rgb * ground.plants.x + flora.colours[1].rgb * ground.plants.y) / max(trees, 1e-6);
    colour = mix(colour, crowns * (0.35 + 1.8 * sqrt(luminance(colour))), wooded * far);

    if MATERIALS {
        let narrow = length(fragment.from_eye) * frame.pixel;
        let footprint = clamp(sqrt(spread.x * spread.y) * 0.8, narrow, 4.0 * narrow);
        let detail = ground_detail(fragment.from_eye, normal, footprint, ground.materials, wooded * far);
        colour = tinted(colour, detail.tint * (1.0 - is_painted_sea));
        normal = bumped(normal, detail.slope);
    }
    normal = mix(normal, fragment.zenith, is_painted_sea);
    let finish = vec4f(1.0 - 0.5 * wooded * (1.0 - far), 0.0, length(ground.relief.xyz) - 1.0, 0.0);
    return Skin(vec4f(sqrt(colour), ground.look.a), vec4f(normal, ground.relief.w), finish);
}

// 1 within a pixel of a whole number.
fn lines(at: vec3f) -> f32 {
    let pixels = abs(fract(at + 0.5) - 0.5) / max(fwidth(at), vec3f(1e-6));
    return saturate(1.0 - min(pixels.x, min(pixels.y, pixels.z)));
}

const NORMALS = 2u;
const TILES = 3u;
const ERROR = 4u;
const WIREFRAME = 5u;

@fragment
fn shade_debug(fragment: Fragment) -> Skin {
    let ground = ground_at(fragment.uv, fragment.parent_share);
    let normal = normalize(ground.relief.xyz);
    let grid = fragment.cells / fragment.facts.z;
    let edges = lines(vec3f(grid, grid.x - grid.y));
    let border = lines(fragment.cells.xyy / f32(CELLS));
    let relief = 0.4 + 0.6 * saturate(dot(normal, frame.sun));
    var colour = ground.look.rgb * ground.look.rgb;
    switch frame.style {
        case NORMALS: {
            colour = pow(saturate(normal * 0.5 + 0.5) + 1e-6, vec3f(2.2));
        }
        case TILES: {
            let hue = 0.42 + 0.38 * cos(vec3f(0.0, 2.1, 4.2) + 2.4 * fragment.facts.x);
            colour = hue * relief * (1.0 - border);
        }
        case ERROR: {
            let share = fragment.facts.y;
            colour = select(vec3f(share * share, 0.5, 0.04), vec3f(0.9, 0.03, 0.02), share > 1.0) * relief;
        }
        case WIREFRAME: {
            colour = mix(colour * relief * 0.6, vec3f(0.7), edges * edges * 0.6);
        }
        default: {}
    }
    return Skin(vec4f(sqrt(colour), 0.0), vec4f(normal, 0.0), vec4f());
}
