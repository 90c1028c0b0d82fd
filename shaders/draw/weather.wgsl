// Makes a body's map of cloud: fronts, cyclones, and the belts in which air rises and sinks.

const CYCLONES = 22u;

fn turned_about(point: vec3f, axis: vec3f, angle: f32) -> vec3f {
    let along = axis * dot(axis, point);
    return along + (point - along) * cos(angle) + cross(axis, point) * sin(angle);
}

// About 0, give or take 0.2. Each octave is turned, so that the texture's repeats do not line up.
fn drifts(start: vec3f, octaves: i32, gain: f32) -> f32 {
    var point = start;
    var sum = 0.0;
    var amplitude = 0.7;
    for (var octave = 0; octave < octaves; octave++) {
        sum += amplitude * (textureSampleLevel(vapour, repeated, point, 0.0).r - 0.5);
        point = mat3x3f(0.0, 1.84, 1.38, -1.84, 0.83, -1.1, -1.38, -1.1, 1.47) * point + 0.37;
        amplitude *= gain;
    }
    return sum;
}

@compute @workgroup_size(8, 8)
fn find_weather(@builtin(global_invocation_id) id: vec3u) {
    let at = (vec2f(id.xy) + 0.5) / vec2f(textureDimensions(new_weather)) * 2.0 - 1.0;
    let side = 1.0 - 2.0 * f32(id.z % 2u);
    var faces = array(vec3f(side, -at.y, -side * at.x), vec3f(at.x, side, side * at.y), vec3f(side * at.x, -at.y, side));
    var place = normalize(faces[id.z / 2u]);
    let latitude = abs(place.y);
    var storm = 0.0;
    for (var cyclone = 0u; cyclone < CYCLONES; cyclone++) {
        let chance = random(vec3u(cyclone, clouds.seed, 7u));
        let hemisphere = f32(cyclone % 2u) * 2.0 - 1.0;
        let north = mix(0.3, 0.93, chance.x);
        let east = 2.0 * PI * (f32(cyclone) + 2.0 * chance.y) / f32(CYCLONES);
        let eye = vec3f(sqrt(1.0 - north * north) * vec2f(sin(east), cos(east)), north * hemisphere).xzy;
        let nearness = exp(-distance(place, eye) / mix(0.05, 0.13, chance.z * north));
        place = turned_about(place, eye, -hemisphere * 5.0 * nearness);
        storm += nearness * nearness;
    }
    let start = place * vec3f(0.3, 0.48, 0.3) + random(vec3u(clouds.seed));
    let bent = start + 0.12 * vec3f(drifts(start + 0.3, 2, 0.5), drifts(start + 0.6, 2, 0.5), drifts(start.zyx, 2, 0.5));
    let belts = 0.05 * cos(latitude * 7.4) + 0.2 * storm;
    textureStore(new_weather, id.xy, id.z, vec4f(0.5 + drifts(bent, 5, 0.62) + belts, 0.5 + 1.5 * drifts(bent + 0.5, 3, 0.6), 0.0, 0.0));
}
