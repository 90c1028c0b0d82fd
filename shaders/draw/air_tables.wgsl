// The tables of Hillaire's atmosphere (2020). Three depend only on the air. The aerial tables
// belong to one eye: they hold the light along every ray, from the ground, from orbit or between.

const TABLE_STEPS = 32;

// For each metre.
struct Medium {
    gas: vec3f,
    haze: vec3f,
    extinction: vec3f,
}

fn medium_at(radius: f32) -> Medium {
    let height = radius - air.level;
    let gas = air.gas * exp(min(-height / air.gas_height, 2.0));
    let haze = exp(min(-height / air.haze_height, 0.7));
    let ozone = max(1.0 - abs(height / air.gas_height - 3.1) / 1.9, 0.0);
    return Medium(gas, air.haze * haze, gas + air.haze_extinction * haze + air.ozone * ozone + 1e-20);
}

// Where a texel stands, from 0 to 1.
fn table_share(id: vec3u) -> vec2f {
    return vec2f(id.xy) / vec2f(textureDimensions(new_table) - 1u);
}

fn table_radius(share: f32) -> f32 {
    return air.bottom + air.thickness * max(share * share, 1e-4);
}

// The length of a path that climbs at `sine` from `radius`, to the top of the air or the ground.
fn path_length(radius: f32, sine: f32) -> f32 {
    let course = Course(-radius * sine, radius * sqrt(1.0 - sine * sine));
    let height = radius - air.bottom;
    let out = crossings(course, air.bottom + air.thickness, height - air.thickness).y;
    return max(select(out, crossings(course, air.bottom, height).x, sine < horizon_at(radius)), 0.0);
}

@compute @workgroup_size(8, 8)
fn find_transmittances(@builtin(global_invocation_id) id: vec3u) {
    let share = table_share(id);
    let radius = table_radius(share.y);
    let sine = mix(horizon_at(radius), 1.0, max(share.x * share.x, 1e-6));
    let whole = path_length(radius, sine);
    var depth = vec3f();
    for (var step = 0; step < 4 * TABLE_STEPS; step++) {
        let at = (f32(step) + 0.5) / f32(4 * TABLE_STEPS);
        let along = whole * at * at;
        let medium = medium_at(sqrt(radius * radius + along * (along + 2.0 * radius * sine)));
        depth += medium.extinction * (2.0 * at * whole / f32(4 * TABLE_STEPS));
    }
    textureStore(new_table, id.xy, vec4f(exp(-depth), 1.0));
}

// The metres of a step that count, since its own start dims its end.
fn counted(medium: Medium, metres: f32) -> vec3f {
    let depth = medium.extinction * metres;
    return metres * select((1.0 - exp(-depth)) / depth, 1.0 - depth / 2.0, depth < vec3f(0.01));
}

// What the air at a point scatters of sunlight, in all directions alike.
struct Gathered {
    sunlight: vec3f,
    // Of a light that is 1 everywhere.
    even: vec3f,
    clarity: vec3f,
    end: vec3f,
}

// Along direction `index` of 64, which are spread over the heights from `lowest` to 1.
fn gather(id: vec3u, index: i32, lowest: f32) -> Gathered {
    let radius = table_radius(table_share(id).y);
    let sine = mix(lowest, 1.0, (f32(index) + 0.5) / 64.0);
    let turn = 2.3999632 * f32(index);
    let ray = vec3f(cos(turn), 0.0, sin(turn)) * sqrt(1.0 - sine * sine) + vec3f(0.0, sine, 0.0);
    let whole = path_length(radius, sine);
    var sum = Gathered(vec3f(), vec3f(), vec3f(1.0), vec3f(0.0, radius, 0.0) + ray * whole);
    for (var step = 0; step < TABLE_STEPS / 2; step++) {
        let at = (f32(step) + 0.5) / f32(TABLE_STEPS / 2);
        let point = vec3f(0.0, radius, 0.0) + ray * (whole * at * at);
        let medium = medium_at(length(point));
        let metres = 2.0 * at * whole / f32(TABLE_STEPS / 2);
        let scattered = sum.clarity * (medium.gas + medium.haze) * counted(medium, metres);
        sum.sunlight += scattered * sun_share(length(point), dot(normalize(point), table_sun(id))) * (SUN / 4.0);
        sum.even += scattered;
        sum.clarity *= exp(-medium.extinction * metres);
    }
    return sum;
}

fn table_sun(id: vec3u) -> vec3f {
    let root = 2.0 * table_share(id).x - 1.0;
    let sine = root * abs(root);
    return vec3f(sqrt(max(1.0 - sine * sine, 0.0)), sine, 0.0);
}

// Light that has been scattered twice or more, as a geometric series.
@compute @workgroup_size(8, 8)
fn find_scatterings(@builtin(global_invocation_id) id: vec3u) {
    var light = vec3f();
    var kept = vec3f();
    for (var index = 0; index < 64; index++) {
        let sum = gather(id, index, -1.0);
        let sine = dot(normalize(sum.end), table_sun(id));
        let is_ground = length(sum.end) < air.bottom + 0.5 * air.thickness;
        light += sum.sunlight + sum.clarity * sun_share(air.bottom, sine) * (0.2 * SUN * saturate(sine) * f32(is_ground));
        kept += sum.even;
    }
    textureStore(new_table, id.xy, vec4f(light / 64.0 / (1.0 - min(kept / 64.0, vec3f(0.9))), 1.0));
}

@compute @workgroup_size(8, 8)
fn find_irradiances(@builtin(global_invocation_id) id: vec3u) {
    let radius = table_radius(table_share(id).y);
    // The scattering of a place stands for that of the air above it.
    let further = table_at(scatterings, by_sun(radius + 0.5 * air.gas_height, table_sun(id).y));
    var light = vec3f();
    for (var index = 0; index < 64; index++) {
        let sum = gather(id, index, 0.0);
        light += (sum.sunlight + sum.even * further) * ((f32(index) + 0.5) / (32.0 * 64.0));
    }
    textureStore(new_table, id.xy, vec4f(light, 1.0));
}

// The inverse of `air_before`. The haze's light is kept apart, since its phase is too sharp for a table.
@compute @workgroup_size(8, 8)
fn find_aerial(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(new_aerial_even);
    let meets_ground = id.y >= size.y / 2u;
    let root = f32(id.y % (size.y / 2u)) / f32(size.y / 2u - 1u);
    let away = max(root * root, 1e-6);
    let tangent_squared = aerial.to_horizon * aerial.to_horizon;
    let beyond = select(away * air.thickness * (2.0 * air.bottom + air.thickness), -away * away * air.bottom * air.bottom, meets_ground);
    var course = Course(sqrt(max(tangent_squared - beyond, 0.0)), sqrt(max(air.bottom * air.bottom + beyond, 0.0)));
    if !meets_ground && aerial.height <= air.thickness {
        course.along = mix(aerial.to_horizon, -frame.from_centre, away);
        course.aside = sqrt(max((frame.from_centre - course.along) * (frame.from_centre + course.along), 0.0));
    }
    let half_sine = f32(id.x) / f32(size.x - 1u);
    let cosine = 1.0 - 2.0 * half_sine * half_sine;
    let level = aerial.sunward * cosine + cross(frame.zenith, aerial.sunward) * sqrt(max(1.0 - cosine * cosine, 0.0));
    let ray = (level * course.aside - frame.zenith * course.along) / frame.from_centre;
    let closest = (frame.zenith * course.aside + level * course.along) * (course.aside / frame.from_centre);
    let span = air_span(course, meets_ground);
    let phase = 0.75 * (1.0 + dot(ray, frame.sun) * dot(ray, frame.sun));

    var even = vec3f();
    var haze = vec3f();
    var depth = vec3f();
    let steps = f32(size.z - 1u);
    for (var slice = 0u; slice < size.z; slice++) {
        textureStore(new_aerial_even, vec3u(id.xy, slice), vec4f(even, depth.r));
        textureStore(new_aerial_haze, vec3u(id.xy, slice), vec4f(haze, depth.b));
        let ends = vec2f(span_share(f32(slice) / steps), span_share(f32(slice + 1u) / steps)) * (span.y - span.x);
        let point = closest + ray * (span.x - course.along + (ends.x + ends.y) / 2.0);
        let radius = length(point);
        let sine = dot(point, frame.sun) / radius;
        let medium = medium_at(radius);
        let weight = exp(-depth) * counted(medium, ends.y - ends.x);
        let sunlight = sun_share(radius, sine) * (SUN / 4.0);
        let further = table_at(scatterings, by_sun(radius, sine)) + NIGHT;
        even += weight * (medium.gas * sunlight * phase + (medium.gas + medium.haze) * further);
        haze += weight * medium.haze * sunlight;
        depth += medium.extinction * (ends.y - ends.x);
    }
}
