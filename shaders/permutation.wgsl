// The game's value and Perlin noise. See `program/noise/permutation.rs`.

@group(0) @binding(1) var permutations: texture_2d<u32>;

// What the corners of a cell carry in one of the game's tables.
struct Corners {
    low: vec4u,
    high: vec4u,
}

fn permuted(line: u32, index: u32) -> vec4u {
    return textureLoad(permutations, vec2u(index & 255u, line), 0);
}

fn table_corners(spot: Spot, line: u32) -> Corners {
    let cell = spot.cell + (vec3u(spot.key) >> vec3u(0u, 8u, 16u));
    let planes = permuted(line, cell.z).xy + cell.y;
    let low = permuted(line, planes.x).xy + cell.x;
    let high = permuted(line, planes.y).xy + cell.x;
    return Corners(
        vec4u(permuted(line, low.x).zw, permuted(line, low.y).zw),
        vec4u(permuted(line, high.x).zw, permuted(line, high.y).zw),
    );
}

// The value, then its derivative by cell.
fn value_with_derivative(spot: Spot, line: u32) -> vec4f {
    let corners = table_corners(spot, line);
    let low = vec4f(vec4i(corners.low)) * (1.0 / 127.5) - 1.0;
    let high = vec4f(vec4i(corners.high)) * (1.0 / 127.5) - 1.0;
    return blend_with_derivative(low, high, spot.within);
}

fn value_noise(spot: Spot, run: Run) -> f32 {
    return value_with_derivative(spot, run.line).x;
}

fn perlin_dots(gradient: vec4u, away: Vectors) -> vec4f {
    let first = select(away.y, away.x, gradient < vec4u(8u));
    let second = select(away.z, away.y, gradient < vec4u(4u));
    return select(-first, first, (gradient & vec4u(1u)) == vec4u())
        + select(-second, second, (gradient & vec4u(2u)) == vec4u());
}

fn perlin_noise(spot: Spot, run: Run) -> f32 {
    let corners = table_corners(spot, run.line);
    let low = perlin_dots(corners.low, from_corners(spot.within, 0.0));
    let high = perlin_dots(corners.high, from_corners(spot.within, 1.0));
    return blend(low, high, fade(spot.within));
}

// Each octave is damped by those before it, so this one is no instance of `fractal.wgsl`.
fn eroded_value(row: u32, offset: vec3f) -> f32 {
    let run = run_at(row, offset);
    var sum = 0.0;
    var slope = vec3f();
    if run.first < run.end {
        for (var octave = run.first; ; octave += 2u) {
            let spot = locate(octave, offset);
            let noise = value_with_derivative(spot, run.line);
            slope += noise.yzw;
            sum += spot.amplitude * noise.x / (1.0 + run.parameters.x * dot(slope, slope));
            if is_last(octave, run) { break; }
        }
    }
    return sum + floats(row + 2u).w;
}
