// What generated code calls, apart from noise. `program/table.rs` writes the rows read here.

// Two texels for each piece of each curve: a cubic in the distance past its start, then that start.
@group(0) @binding(0) var pieces: texture_2d<f32>;

// Where this region's rows start in `table`, and its windows of maps in `texels`.
var<private> first_row: u32;
var<private> first_texel: u32;

const LARGEST = 1e18;
const PI = 3.14159265358979;

fn words(row: u32) -> vec4u {
    return table_row(first_row + row);
}

fn floats(row: u32) -> vec4f {
    return bitcast<vec4f>(words(row));
}

fn constants(row: u32) -> vec4f {
    return bitcast<vec4f>(table_row(row));
}

fn reciprocal(x: f32) -> f32 {
    return select(1.0 / x, 0.0, abs(x) < 1.0 / LARGEST);
}

fn exponential(x: f32) -> f32 {
    return min(exp(min(x, 42.0)), LARGEST);
}

fn logarithm(x: f32) -> f32 {
    return select(log(max(x, 1.0 / LARGEST)), 0.0, x <= 0.0);
}

// Of an angle in turns. WGSL lets `sin` be wrong by one part in 2,000.
fn sine(turns: f32) -> f32 {
    let wrapped = turns - round(turns);
    let x = 2.0 * PI * select(wrapped, sign(wrapped) * 0.5 - wrapped, abs(wrapped) > 0.25);
    let s = x * x;
    return x * (1.0 - s / 6.0 * (1.0 - s / 20.0 * (1.0 - s / 42.0 * (1.0 - s / 72.0 * (1.0 - s / 110.0)))));
}

// `atan2`, which WGSL lets be as wrong as `sin`.
fn angle_of(y: f32, x: f32) -> f32 {
    let tangent = min(abs(x), abs(y)) / max(max(abs(x), abs(y)), 1e-30);
    let is_wide = tangent > 0.41421356;
    let t = select(tangent, (tangent - 1.0) / (tangent + 1.0), is_wide);
    let s = t * t;
    let series = 1.0 / 9.0 - s * (1.0 / 11.0 - s * (1.0 / 13.0 - s / 17.0));
    var angle = t * (1.0 - s * (1.0 / 3.0 - s * (1.0 / 5.0 - s * (1.0 / 7.0 - s * series)))) + select(0.0, PI / 4.0, is_wide);
    angle = select(angle, PI / 2.0 - angle, abs(y) > abs(x));
    angle = select(angle, PI - angle, x < 0.0);
    return select(angle, -angle, y < 0.0);
}

// `pow` leaves a base of 0 or less undefined.
fn power(base: f32, exponent: f32) -> f32 {
    if base == 0.0 {
        return f32(exponent == 0.0);
    }
    let half = fract(exponent * 0.5);
    let of_negative = f32(half == 0.0) - f32(half == 0.5);
    return min(exp2(min(log2(max(abs(base), 1e-37)) * exponent, 60.0)), LARGEST) * select(of_negative, 1.0, base > 0.0);
}

// `saturate(anchor + change) - anchor`, without the rounding.
fn saturate_from(anchor: f32, change: f32) -> f32 {
    return clamp(change, -anchor, 1.0 - anchor);
}

// How three functions change from an anchor that lies `fraction` past a whole number.
fn floor_from(fraction: f32, change: f32) -> f32 {
    return floor(fraction + change);
}

fn fraction_from(fraction: f32, change: f32) -> f32 {
    return change - floor(fraction + change);
}

fn sine_from(fraction: f32, change: f32) -> f32 {
    let half = (change - round(change)) / 2.0;
    return 2.0 * sine(fraction + half + 0.25) * sine(half);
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
