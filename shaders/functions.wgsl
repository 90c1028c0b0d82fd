// What generated code calls, apart from noise. `program/table.rs` writes the rows read here.

// Two texels for each piece of each curve: a cubic in the distance past its start, then that start.
@group(0) @binding(0) var pieces: texture_2d<f32>;

// Where this region's rows start in `table`.
var<private> first_row: u32;

fn words(row: u32) -> vec4u {
    return table[first_row + row];
}

fn floats(row: u32) -> vec4f {
    return bitcast<vec4f>(words(row));
}

fn reciprocal(x: f32) -> f32 {
    return select(1.0 / x, 0.0, x == 0.0);
}

// `pow` leaves a base of 0 or less undefined.
fn power(base: f32, exponent: f32) -> f32 {
    if base == 0.0 {
        return f32(exponent == 0.0);
    }
    let half = fract(exponent * 0.5);
    let of_negative = f32(half == 0.0) - f32(half == 0.5);
    return pow(abs(base), exponent) * select(of_negative, 1.0, base > 0.0);
}

// `saturate(anchor + change) - anchor`, without the rounding.
fn saturate_from(anchor: f32, change: f32) -> f32 {
    return clamp(change, -anchor, 1.0 - anchor);
}

fn piece_texel(piece: u32, part: u32) -> vec4f {
    return textureLoad(pieces, vec2u(piece % 128u * 2u + part, piece / 128u), 0);
}

fn curve(row: u32, x: f32) -> f32 {
    var first = words(row).x;
    for (var count = words(row).y; count > 1u; count -= count / 2u) {
        let middle = first + count / 2u;
        first = select(first, middle, piece_texel(middle, 1u).x <= x);
    }
    let terms = piece_texel(first, 0u);
    let t = x - piece_texel(first, 1u).x;
    return terms.x + t * (terms.y + t * (terms.z + t * terms.w));
}

// How a function changes close to its anchor.
struct Nearby {
    holds: bool,
    change: f32,
    anchor: f32,
}

fn nearby(row: u32, t: f32) -> Nearby {
    let terms = floats(row);
    let extent = floats(row + 1u);
    let change = t * (terms.x + t * (terms.y + t * terms.z));
    return Nearby(extent.x <= t && t < extent.y, change, terms.w);
}
