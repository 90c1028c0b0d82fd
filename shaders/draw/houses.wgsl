// Culls and draws the pieces that houses are made of. A piece is a mesh within the unit cube.

// Of a piece's `kind`. `render/houses/model.rs` must agree.
const FINISH = 31u;
const FAR_LIGHT = 16u;
const SWINGS = 32u;
const FURNISHED = 64u;
const ROUND = 128u;
const ROOM_SHIFT = 8u;

struct Piece {
    // The rows of a matrix from its mesh to its house.
    x: vec4f,
    y: vec4f,
    z: vec4f,
    paint: u32,
    kind: u32,
    model: u32,
    draw: u32,
}

struct Model {
    // From the batch's anchor, with its height above the sea.
    origin: vec4f,
    turn: vec4f,
}

struct Shown {
    @location(0) x: vec4f,
    @location(1) y: vec4f,
    @location(2) z: vec4f,
    // Its paint, its kind, and a number of its house's own.
    @location(3) facts: vec4u,
    // Its house's, from the eye.
    @location(4) origin: vec4f,
    @location(5) turn: vec4f,
}

fn turned(turn: vec4f, way: vec3f) -> vec3f {
    return way + 2.0 * cross(turn.xyz, cross(turn.xyz, way) + turn.w * way);
}

// From 0 by day to 1 at night, where `up` is up.
fn darkness(up: vec3f) -> f32 {
    return 1.0 - smoothstep(-0.06, 0.04, dot(up, frame.sun));
}

// Whether a ball is wholly outside one of the lens's sides.
fn is_aside(point: vec3f, radius: f32) -> bool {
    let whole = vec4f(point, 1.0);
    var sides = array(lens.w + lens.x, lens.w - lens.x, lens.w + lens.y, lens.w - lens.y);
    var is_out = false;
    for (var side = 0; side < 4; side++) {
        is_out |= dot(sides[side], whole) < -radius * length(sides[side].xyz);
    }
    return is_out;
}

@compute @workgroup_size(64)
fn cull_pieces(@builtin(global_invocation_id) id: vec3u) {
    let piece = pieces[min(id.x, culling.count - 1u)];
    let model = models[piece.model];
    var origin = model.origin.xyz + culling.anchor;
    var matrix = transpose(mat3x4f(piece.x, piece.y, piece.z));
    let middle = origin + turned(model.turn, matrix[3]);
    let distance = length(middle);
    let finish = piece.kind & FINISH;
    var paint = piece.paint;

    // A door opens as the eye comes near.
    let angle = 1.5 * (1.0 - smoothstep(1.9, 3.4, distance)) * f32((piece.kind & (SWINGS | FURNISHED)) == (SWINGS | FURNISHED));
    let swing = mat3x3f(cos(angle), 0.0, -sin(angle), 0.0, 1.0, 0.0, sin(angle), 0.0, cos(angle));
    matrix = mat4x3f(swing * matrix[0], swing * matrix[1], swing * matrix[2], matrix[3] + (swing * matrix[0] - matrix[0]) / 2.0);

    var is_wanted = id.x < culling.count && (culling.texel == 0.0 || finish != FAR_LIGHT);
    if finish == FAR_LIGHT {
        // It is a pixel or so wide at any distance, and stands clear of coarse ground.
        let size = 1.3 * distance * frame.pixel;
        let up = polar(middle).xyz;
        let strength = darkness(up) * smoothstep(0.3, 0.9, distance / culling.range) * smoothstep(-0.05, 0.2, dot(up, -middle) / distance + 0.1);
        origin = middle + up * size * (0.5 + 1.5 * saturate(dot(up, -middle) / distance));
        matrix = mat4x3f(size, 0.0, 0.0, 0.0, size, 0.0, 0.0, 0.0, size, 0.0, 0.0, 0.0);
        paint = pack4x8unorm(unpack4x8unorm(paint) * sqrt(strength));
        is_wanted &= strength > 0.02;
    }
    let sides = vec3f(length(matrix[0]), length(matrix[1]), length(matrix[2]));
    let faces = sides * sides.yzx;
    let least = 0.8 * select(culling.texel, distance * frame.pixel, culling.texel == 0.0);
    if !is_wanted || max(faces.x, max(faces.y, faces.z)) < least * least || is_aside(middle, (sides.x + sides.y + sides.z) * 0.5 + least) {
        return;
    }
    let rows = transpose(matrix);
    let facts = vec4u(paint, piece.kind, bitcast<u32>(model.turn.x) ^ bitcast<u32>(model.turn.z), 0u);
    let index = draws[piece.draw].start + atomicAdd(&draws[piece.draw].instance_count, 1u);
    shown[index] = Shown(rows[0], rows[1], rows[2], facts, vec4f(origin, model.origin.w), model.turn);
}

struct Facet {
    @builtin(position) position: vec4f,
    // In its house's frame, with its height above the sea.
    @location(0) point: vec4f,
    // In its house's frame, with its distance from the eye.
    @location(1) normal: vec4f,
    @location(2) @interpolate(flat) facts: vec3u,
    @location(3) @interpolate(flat) turn: vec4f,
    // The piece's longest axis, and its half width.
    @location(4) @interpolate(flat) along: vec4f,
    @location(5) @interpolate(flat) middle: vec3f,
}

@vertex
fn place_piece(piece: Shown, @location(6) vertex: vec3f, @location(7) normal: vec3f) -> Facet {
    let m = transpose(mat3x4f(piece.x, piece.y, piece.z));
    let local = m * vec4f(vertex, 1.0);
    let point = piece.origin.xyz + turned(piece.turn, local);
    // The cofactors carry normals through a shear.
    let cofactors = mat3x3f(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    let sides = vec3f(length(m[0]), length(m[1]), length(m[2]));
    let longest = select(select(m[2], m[1], sides.y >= sides.z), m[0], sides.x >= max(sides.y, sides.z));
    let facing = normalize(cofactors * normal) * sign(dot(m[0], cofactors[0]));
    return Facet(project(point), vec4f(local, piece.origin.w + local.y), vec4f(facing, length(point)), piece.facts.xyz, piece.turn, vec4f(normalize(longest), sides.x / 2.0), m[3]);
}

@fragment
fn shade_piece(facet: Facet) -> Skin {
    return skin_of(facet);
}

// From close by one sees through a window, since there is a room behind it. It has a stage of its own,
// as `discard` would cost every piece its early depth test.
@fragment
fn shade_glass(facet: Facet) -> Skin {
    let skin = skin_of(facet);
    if (facet.facts.y & FURNISHED) != 0u && facet.normal.w < 3.0 + 9.0 * grain(facet.position.xy) {
        discard;
    }
    return skin;
}

fn skin_of(facet: Facet) -> Skin {
    let footprint = 0.6 * length(fwidth(facet.point.xyz));
    let kind = facet.facts.y;
    let finish = kind & FINISH;
    let chance = grain(facet.position.xy);
    let night = darkness(turned(facet.turn, vec3f(0.0, 1.0, 0.0)));
    let coat = coat_of(facet, finish, footprint, night);
    let light = room_light(kind >> ROOM_SHIFT, facet.point.xyz, coat.normal);
    let own = select(light.y, coat.glow, coat.glow > 0.0);
    let code = own_light_code(own, (kind >> ROOM_SHIFT) > 0u || coat.glow > 0.0, chance);
    return Skin(vec4f(sqrt(coat.colour), coat.smoothness), vec4f(turned(facet.turn, coat.normal), facet.point.w), vec4f(light.x, 0.0, coat.metal, code));
}
