// Draws tiles. Each is a blend of up to four surfaces: two meshes of its own, and two of its
// parent's while it morphs.

@group(1) @binding(0) var heights: texture_2d<f32>;
@group(1) @binding(1) var colours: texture_2d<f32>;
@group(1) @binding(2) var reliefs: texture_2d<f32>;
@group(1) @binding(3) var bilinear: sampler;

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
    @location(7) facts: vec2f,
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

@vertex
fn place_vertex(@builtin(vertex_index) index: u32, tile: Tile) -> Fragment {
    let square = Patch(tile.u_axis.xyz, tile.u_axis.w, tile.v_axis.xyz, tile.v_axis.w, tile.normal.xyz, tile.normal.w);
    let stride = tile.meshes.z;
    let side = u32(f32(CELLS) / stride) + 1u;
    let cells = vec2f(vec2u((index & ~SKIRT) % side, (index & ~SKIRT) / side)) * stride;
    let parent_cells = tile.parent.xy + cells / 2.0;

    // A tile at rest has its vertices on its own mesh, where the first term is the whole.
    let terms = select(select(1u, 6u, fract(tile.meshes.x) > 0.0), 12u, tile.parent.w > 0.0);
    var point = vec3f();
    for (var term = 0u; term < terms; term++) {
        point += term_of(term, tile, square, cells);
    }

    let zenith = normalize(on_cube(square, cells));
    if (index & SKIRT) != 0u {
        // Skirts lean out under the neighbour, so that no ray slips between two of them.
        let edge = vec2f(cells == vec2f(f32(CELLS))) - vec2f(cells == vec2f());
        let outward = square.u_axis * edge.x + square.v_axis * edge.y;
        point += outward * min(0.1 * tile.meshes.w, square.cell_size * tile.anchor.w) - zenith * tile.meshes.w;
    }

    let from_eye = tile.anchor.xyz + point;
    let across = vec2f(dot(from_eye, frame.right) / frame.half_width, dot(from_eye, frame.up) / frame.half_height);
    let texels = vec4f(tile.cells) * f32(SHADING_SIDE) + vec4f(cells, parent_cells) + 0.5;
    return Fragment(
        vec4f(across, NEAR, dot(from_eye, frame.forward)),
        texels / vec2f(textureDimensions(colours)).xyxy,
        from_eye,
        tile.parent.w,
        zenith,
        cells,
        vec3f(tile.facts, stride),
    );
}

struct Ground {
    colour: vec3f,
    smoothness: f32,
    normal: vec3f,
    above_sea: f32,
}

fn ground_at(fragment: Fragment) -> Ground {
    var look = textureSampleLevel(colours, bilinear, fragment.uv.xy, 0.0);
    var relief = textureSampleLevel(reliefs, bilinear, fragment.uv.xy, 0.0);
    if fragment.parent_share > 0.0 {
        look = mix(look, textureSampleLevel(colours, bilinear, fragment.uv.zw, 0.0), fragment.parent_share);
        relief = mix(relief, textureSampleLevel(reliefs, bilinear, fragment.uv.zw, 0.0), fragment.parent_share);
    }
    return Ground(look.rgb * look.rgb, look.a, normalize(relief.xyz), relief.w);
}

// Alpha is the height above the sea. A mesh is too coarse to draw a coast from orbit; this is not.
@fragment
fn shade(fragment: Fragment) -> @location(0) vec4f {
    var ground = ground_at(fragment);
    ground.normal = mix(ground.normal, fragment.zenith, frame.flooded * f32(ground.above_sea < 0.0));
    let sunlight = SUNLIGHT * daylight(fragment.zenith);
    let openness = 0.55 + 0.45 * dot(ground.normal, fragment.zenith);
    let light = sunlight * saturate(dot(ground.normal, frame.sun)) + ambient_light(fragment.zenith) * openness;
    let shine = ground.smoothness * glint(ground.normal, normalize(fragment.from_eye), exp2(2.0 + 6.0 * ground.smoothness));
    return vec4f(ground.colour * mix(light, vec3f(2.5), frame.glow) + sunlight * shine, ground.above_sea);
}

// 1 within a pixel of a whole number.
fn lines(at: vec3f) -> f32 {
    let pixels = abs(fract(at + 0.5) - 0.5) / max(fwidth(at), vec3f(1e-6));
    return saturate(1.0 - min(pixels.x, min(pixels.y, pixels.z)));
}

@fragment
fn shade_debug(fragment: Fragment) -> @location(0) vec4f {
    let ground = ground_at(fragment);
    let grid = fragment.cells / fragment.facts.z;
    let edges = lines(vec3f(grid, grid.x - grid.y));
    let border = lines(fragment.cells.xyy / f32(CELLS));
    let relief = 0.4 + 0.6 * saturate(dot(ground.normal, frame.sun));
    var colour = ground.colour;
    switch frame.style {
        case NORMALS: {
            colour = pow(saturate(ground.normal * 0.5 + 0.5) + 1e-6, vec3f(2.2));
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
            colour = mix(ground.colour * relief * 0.6, vec3f(0.7), edges * edges * 0.6);
        }
        default: {}
    }
    return vec4f(colour, ground.above_sea);
}
