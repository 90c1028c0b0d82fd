// Moves a position by fractal noise. See `program/noise/warp.rs`.

fn unit_corner_vectors(spot: Spot, z: u32) -> Vectors {
    var vectors = corner_vectors(spot, z);
    // Too little to turn any vector but zero.
    vectors.x += 0.5;
    let scale = inverseSqrt(dots(vectors, vectors));
    return Vectors(vectors.x * scale, vectors.y * scale, vectors.z * scale);
}

fn warp(row: u32, offset: vec3f) -> vec3f {
    var moved = vec3f(folded(row, 0u, offset), folded(row, 1u, offset), folded(row, 2u, offset));
    let run = run_at(row, offset);
    if run.first < run.end {
        for (var octave = run.first; ; octave += 2u) {
            let spot = locate(octave, moved);
            let push = blend_vectors(unit_corner_vectors(spot, 0u), unit_corner_vectors(spot, 1u), fade(spot.within));
            moved += push * spot.amplitude;
            if is_last(octave, run) { break; }
        }
    }
    return moved;
}
