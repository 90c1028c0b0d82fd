// Draws copies of meshes. Nothing here knows what they are, or how they were placed.

// How a vertex is covered. `art/mesh.rs` must agree: the first four are layers of `foliage`.
const FIRST_BILLBOARD = 2u;
const BLADE = 4u;
const BARK = 5u;

struct Instance {
    // The rows of a matrix that takes the mesh to points relative to the eye. Its axes are at right angles.
    @location(0) x: vec4f,
    @location(1) y: vec4f,
    @location(2) z: vec4f,
    // With the height of its origin above the sea.
    @location(3) colour: vec4f,
}

struct MeshVertex {
    @location(4) point: vec3f,
    @location(5) normal: vec3f,
    // A place in `foliage`, and how open it is to the sky.
    @location(6) surface: vec3f,
    @location(7) covering: u32,
}

struct Scrap {
    @builtin(position) position: vec4f,
    @location(0) normal: vec3f,
    @location(1) surface: vec3f,
    @location(2) colour: vec4f,
    // In metres along the mesh's own axes.
    @location(3) local: vec3f,
    @location(4) @interpolate(flat) covering: u32,
    // The mesh's x and y, or a billboard's.
    @location(5) @interpolate(flat) across: vec3f,
    @location(6) @interpolate(flat) upward: vec3f,
}

@vertex
fn place_instance(instance: Instance, vertex: MeshVertex) -> Scrap {
    let matrix = transpose(mat3x4f(instance.x, instance.y, instance.z));
    let scale = vec3f(length(matrix[0]), length(matrix[1]), length(matrix[2]));
    var axes = mat3x3f(matrix[0] / scale.x, matrix[1] / scale.y, matrix[2] / scale.z);
    var local = vertex.point * scale;
    var origin = matrix[3];
    if vertex.covering >= FIRST_BILLBOARD && vertex.covering < BLADE {
        // It turns about its middle to face the lens, and from above is only as tall as it is wide.
        origin += matrix[1] * 0.5;
        let toward = normalize(lens.toward.xyz - origin * lens.toward.w);
        let across = normalize(cross(axes[1], toward) + axes[0] * 1e-3);
        let steepness = dot(toward, axes[1]);
        local.y = (vertex.point.y - 0.5) * mix(scale.y, 0.55 * scale.x, steepness * steepness);
        axes = mat3x3f(across, cross(toward, across), toward);
    }
    let point = origin + axes * local;
    let above_sea = instance.colour.w + dot(point - matrix[3], polar(matrix[3]).xyz);
    return Scrap(project(point), axes * (vertex.normal / scale), vertex.surface, vec4f(instance.colour.rgb, above_sea), local, vertex.covering, axes[0], axes[1]);
}

// Its shade, the x and y of a billboard's normal, and its cover.
fn leaves_at(scrap: Scrap) -> vec4f {
    let leaves = textureSampleBias(foliage, clamped, scrap.surface.xy, min(scrap.covering, BLADE - 1u), -0.5);
    return select(leaves, vec4f(0.5, 0.5, 0.5, 1.0), scrap.covering >= BLADE);
}

@fragment
fn cut_instance(scrap: Scrap) {
    if leaves_at(scrap).a < 0.42 {
        discard;
    }
}

@fragment
fn shade_instance(scrap: Scrap) -> Skin {
    let leaves = leaves_at(scrap);
    let footprint = length(fwidth(scrap.local)) * 0.5;
    if leaves.a < 0.42 {
        discard;
    }
    let axes = mat3x3f(scrap.across, scrap.upward, cross(scrap.across, scrap.upward));
    let tilt = leaves.gb * 2.0 - 1.0;
    var normal = normalize(normalize(scrap.normal) + axes * vec3f(tilt, 0.0) * 0.7);
    var colour = scrap.colour.rgb * 2.0 * leaves.r;
    var finish = vec4f(scrap.surface.z, 1.0, 0.0, 0.0);
    if scrap.covering >= FIRST_BILLBOARD && scrap.covering < BLADE {
        normal = axes * normalize(vec3f(tilt, sqrt(max(1.0 - dot(tilt, tilt), 0.02))));
    }
    colour *= 0.45 + 0.55 * scrap.surface.z;
    for (var is_solid = scrap.covering >= BARK; is_solid; is_solid = false) {
        let is_bark = scrap.covering == BARK;
        let at = scrap.local * select(vec3f(0.7), vec3f(1.3, 0.2, 1.3), is_bark) + scrap.across;
        normal = normalize(scrap.normal);
        let detail = detail_at(ROCK, at, normal * axes, footprint * 0.7);
        colour = tinted(select(scrap.colour.rgb, vec3f(0.085, 0.06, 0.042), is_bark), detail.tint * 1.4);
        normal = bumped(normal, axes * detail.slope);
        finish.y = 0.0;
    }
    return Skin(vec4f(sqrt(colour), 0.1), vec4f(normal, scrap.colour.w), finish);
}
