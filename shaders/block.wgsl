// Sums a sheet's octaves over several places at once. See `program/sheet.rs`.

// Two for its run, and three for its quadratic.
const SHEET_ROWS = 5u;

// 4 x 4 samples, so close together that they lie in a plane.
struct Block {
    middle: vec3f,
    // From one sample to the next.
    across: vec3f,
    down: vec3f,
}

// Where a block's columns and rows lie, in cells from its middle.
const STEPS = vec4f(-1.5, -0.5, 0.5, 1.5);

// An offset as a planet's file knows it. See `MIRROR` in `program/op.rs`.
fn mirrored_offset(square: Patch, cells: vec2f) -> vec3f {
    return offset_in(square, cells) * vec3f(-1.0, 1.0, 1.0);
}

fn block_from(square: Patch, first: vec2f) -> Block {
    let a = mirrored_offset(square, first + 0.5);
    let b = mirrored_offset(square, first + vec2f(2.5, 0.5));
    let c = mirrored_offset(square, first + vec2f(0.5, 2.5));
    let d = mirrored_offset(square, first + 2.5);
    return Block((a + b + c + d) / 4.0, (b - a + d - c) / 4.0, (c - a + d - b) / 4.0);
}

// A quadratic over a block. `bends` are its terms in the squares of both ways, and in their product.
fn spread(middle: f32, slope: vec2f, bends: vec3f) -> mat4x4f {
    let level = middle + STEPS * slope.x + STEPS * STEPS * bends.x;
    let tilt = slope.y + STEPS * bends.z;
    let inner = level + 0.25 * bends.y;
    let outer = level + 2.25 * bends.y;
    return mat4x4f(outer - 1.5 * tilt, inner - 0.5 * tilt, inner + 0.5 * tilt, outer + 1.5 * tilt);
}

fn folded_over(row: u32, block: Block, constant: f32) -> mat4x4f {
    let gradient = floats(row + 2u).xyz + hessian_times(row, block.middle);
    let across = hessian_times(row, block.across);
    let bends = vec3f(dot(across, block.across) / 2.0, dot(hessian_times(row, block.down), block.down) / 2.0, dot(across, block.down));
    return spread(folded(row, 0u, block.middle) + constant, vec2f(dot(gradient, block.across), dot(gradient, block.down)), bends);
}

fn hessian_times(row: u32, way: vec3f) -> vec3f {
    let products = floats(row + 4u).xyz;
    return 2.0 * floats(row + 3u).xyz * way + products * way.yzx + (products * way).zxy;
}

// One way over a block: a step in the lattice, and what it does to the blend's shares and corners.
struct Way {
    step: vec3f,
    shares: vec3f,
    corners: Blend,
}

fn way_of(spot: Spot, offset: vec3f) -> Way {
    let step = offset * spot.frequency;
    let corners = blended(along(corner_vectors(spot, 0u), step), along(corner_vectors(spot, 1u), step), spot.within);
    return Way(step, fade_slope(spot.within) * step, corners);
}

fn rise(noise: Blend, way: Way) -> f32 {
    return way.corners.value + dot(noise.rises, way.shares);
}

// With the same for `b` and `a`, this makes the second derivative along both.
fn bend(noise: Blend, t: vec3f, a: Way, b: Way) -> f32 {
    let of_fade = noise.rises * 30.0 * t * (t - 1.0) * (2.0 * t - 1.0);
    return dot(of_fade, a.step * b.step) + dot(a.corners.rises, b.shares) + dot(noise.twists, a.shares * b.shares.yzx);
}

// An octave as the quadratic that touches it in the block's middle.
fn coarse_noise(octave: Octave, block: Block) -> mat4x4f {
    let spot = spot_at(octave, in_cells(octave, block.middle));
    let t = spot.within;
    let noise = blended(corner_dots(spot, 0u), corner_dots(spot, 1u), t);
    let x = way_of(spot, block.across);
    let y = way_of(spot, block.down);
    let bends = vec3f(bend(noise, t, x, x), bend(noise, t, y, y), bend(noise, t, x, y) + bend(noise, t, y, x));
    return spread(noise.value, vec2f(rise(noise, x), rise(noise, y)), bends);
}

// At four places in the lattice.
fn noise_at(octave: Octave, a: vec3f, b: vec3f, c: vec3f, d: vec3f) -> vec4f {
    return vec4f(
        unscaled_gradient_noise(spot_at(octave, a)),
        unscaled_gradient_noise(spot_at(octave, b)),
        unscaled_gradient_noise(spot_at(octave, c)),
        unscaled_gradient_noise(spot_at(octave, d)),
    );
}

fn noise_along(octave: Octave, block: Block, step: f32) -> vec4f {
    let middle = in_cells(octave, block.middle) + block.down * octave.frequency * step;
    let across = block.across * octave.frequency;
    return noise_at(octave, middle - 1.5 * across, middle - 0.5 * across, middle + 0.5 * across, middle + 1.5 * across);
}

fn fine_noise(octave: Octave, block: Block) -> mat4x4f {
    return mat4x4f(
        noise_along(octave, block, STEPS.x),
        noise_along(octave, block, STEPS.y),
        noise_along(octave, block, STEPS.z),
        noise_along(octave, block, STEPS.w),
    );
}

// An octave's part of the sum, less its part of `constant_of`. A ridge, 1 - |n|, sets the sign bit.
fn term(noise: vec4f, octave: Octave, run: Run) -> vec4f {
    let sign = select(0u, 1u << 31u, run.parameters.x != 0.0);
    return bitcast<vec4f>(bitcast<vec4u>(noise) | vec4u(sign)) * (octave.amplitude * GRADIENT_GAIN);
}

fn terms(noise: mat4x4f, octave: Octave, run: Run) -> mat4x4f {
    return mat4x4f(term(noise[0], octave, run), term(noise[1], octave, run), term(noise[2], octave, run), term(noise[3], octave, run));
}

fn constant_of(row: u32, run: Run, amplitudes: f32) -> f32 {
    return amplitudes * (run.parameters.x - floats(row + 3u).w);
}

// A sheet's differences from its anchor.
fn sheet_over(sheet: u32, block: Block, has_fine_octaves: bool) -> mat4x4f {
    let row = sheet * SHEET_ROWS;
    let run = run_at(row, vec3f());
    let first_fine = run.line;
    var sum = mat4x4f();
    var amplitudes = 0.0;
    if run.first < first_fine {
        for (var at = run.first; ; at += 2u) {
            let octave = octave_at(at);
            sum += terms(coarse_noise(octave, block), octave, run);
            amplitudes += octave.amplitude;
            if at + 2u >= first_fine { break; }
        }
    }
    if has_fine_octaves && first_fine < run.end {
        for (var at = first_fine; ; at += 2u) {
            let octave = octave_at(at);
            sum += terms(fine_noise(octave, block), octave, run);
            amplitudes += octave.amplitude;
            if is_last(at, run) { break; }
        }
    }
    return sum + folded_over(row, block, constant_of(row, run, amplitudes));
}

// The same at four places that may lie far apart.
fn sheet_at(sheet: u32, a: vec3f, b: vec3f, c: vec3f, d: vec3f) -> vec4f {
    let row = sheet * SHEET_ROWS;
    let run = run_at(row, vec3f());
    var sum = vec4f();
    var amplitudes = 0.0;
    if run.first < run.end {
        for (var at = run.first; ; at += 2u) {
            let octave = octave_at(at);
            let noise = noise_at(octave, in_cells(octave, a), in_cells(octave, b), in_cells(octave, c), in_cells(octave, d));
            sum += term(noise, octave, run);
            amplitudes += octave.amplitude;
            if is_last(at, run) { break; }
        }
    }
    let smooth_part = vec4f(folded(row, 0u, a), folded(row, 0u, b), folded(row, 0u, c), folded(row, 0u, d));
    return sum + (smooth_part + constant_of(row, run, amplitudes));
}
