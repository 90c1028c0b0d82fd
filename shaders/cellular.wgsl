// Distances to scattered centres. See `program/noise/basis.rs` and `cellular.rs`.

fn cells_noise(spot: Spot, run: Run) -> f32 {
    let low = to_centres(spot, 0u, run.parameters.y);
    let high = to_centres(spot, 1u, run.parameters.y);
    let squares = min(dots(low, low), dots(high, high));
    return min(sqrt(min(min(squares.x, squares.y), min(squares.z, squares.w))), 0.5);
}

fn cellular_noise(spot: Spot, run: Run) -> f32 {
    var squares = vec2f(100.0);
    var nearest = 0u;
    for (var index = 0u; index < 27u; index++) {
        let step = vec3u(index % 3u, index / 3u % 3u, index / 9u);
        let hash = scramble(vec4u(spot.key + dot(spot.cell + step - 1u, STRIDES)));
        let moved = vectors_of(hash);
        let gap = vec3f(step) - 0.5 + vec3f(moved.x.x, moved.y.x, moved.z.x) * (0.4 * VECTOR_UNIT) - spot.within;
        let square = dot(gap, gap);
        nearest = select(nearest, hash.x, square < squares.x);
        squares = min(squares, vec2f(square, max(squares.x, square)));
    }
    let first = min(sqrt(squares.x), 1.1);
    let second = min(sqrt(squares.y), 1.1);
    let value = vectors_of(scramble(vec4u(nearest))).x.x * VECTOR_UNIT;
    var measures = array(value, first, second, first + second, second - first, first * second, first / second);
    return measures[u32(run.parameters.y)];
}
