// Terrane's snippet goes before this, and is bound as group 1.

struct Matrices {
    view_from_craft: mat4x4f,
    projection: mat4x4f,
}

@group(0) @binding(0) var<uniform> matrices: Matrices;

struct Fragment {
    @builtin(position) position: vec4f,
    // In the view's frame.
    @location(0) point: vec3f,
    @location(1) normal: vec3f,
    @location(2) colour: vec3f,
}

@vertex
fn place(@location(0) point: vec3f, @location(1) normal: vec3f, @location(2) colour: vec3f) -> Fragment {
    let seen = matrices.view_from_craft * vec4f(point, 1.0);
    return Fragment(matrices.projection * seen, seen.xyz, (matrices.view_from_craft * vec4f(normal, 0.0)).xyz, colour);
}

@fragment
fn shade(fragment: Fragment) -> @location(0) vec4f {
    return terrane_shade(fragment.point, normalize(fragment.normal), fragment.colour, 0.5, 0.0);
}
