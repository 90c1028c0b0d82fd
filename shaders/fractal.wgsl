// Sums SHAPE octaves of BASIS noise, less the sum's anchor.
fn SHAPE_BASIS(row: u32, offset: vec3f) -> f32 {
    let mean = floats(row + 3u).w;
    let run = run_at(row, offset);
    var sum = 0.0;
    if run.first < run.end {
        for (var octave = run.first; ; octave += 2u) {
            let spot = locate(octave, offset);
            sum += spot.amplitude * (SHAPE(BASIS_noise(spot, run), run.parameters.x) - mean);
            if is_last(octave, run) { break; }
        }
    }
    return sum + folded(row, 0u, offset);
}
