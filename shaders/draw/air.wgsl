// Looks up the light of the air, in the tables of `air_tables.wgsl`.

// What starlight and airglow give at night.
const NIGHT = vec3f(0.55, 0.75, 1.2) * (4e-4 * SUN);

// The sine of the horizon's angle, at a distance from the centre.
fn horizon_at(radius: f32) -> f32 {
    let height = max(radius - air.bottom, 0.0);
    return -sqrt(height * (2.0 * air.bottom + height)) / max(radius, air.bottom);
}

fn height_share(radius: f32) -> f32 {
    return sqrt(saturate((radius - air.bottom) / air.thickness));
}

fn table_at(table: texture_2d<f32>, share: vec2f) -> vec3f {
    let size = vec2f(textureDimensions(table));
    return textureSampleLevel(table, clamped, (share * (size - 1.0) + 0.5) / size, 0.0).rgb;
}

// The share of the sun's light that reaches a place where the sine of its elevation is `sine`.
fn sun_share(radius: f32, sine: f32) -> vec3f {
    let horizon = horizon_at(radius);
    let risen = smoothstep(-0.005, 0.005, sine - horizon);
    if !AIR {
        return vec3f(risen);
    }
    return risen * table_at(transmittances, vec2f(sqrt(saturate((sine - horizon) / (1.0 - horizon))), height_share(radius)));
}

// Twilight gets most of a table's columns.
fn by_sun(radius: f32, sine: f32) -> vec2f {
    return vec2f(0.5 + 0.5 * sign(sine) * sqrt(abs(sine)), height_share(radius));
}

// The light of white level ground that only the sky shines on.
fn skylight(radius: f32, sine: f32) -> vec3f {
    if !AIR {
        return NIGHT;
    }
    return NIGHT + table_at(irradiances, by_sun(radius, sine));
}

// Henyey and Greenstein's phase function, where 1 is the same in all directions.
fn lobe(cosine: f32, forwardness: f32) -> f32 {
    let base = 1.0 + forwardness * (forwardness - 2.0 * cosine);
    return (1.0 - forwardness * forwardness) / (base * sqrt(base));
}

// The distances between which a course is in the air.
fn air_span(course: Course, meets_ground: bool) -> vec2f {
    let top = max(crossings(course, air.bottom + air.thickness, aerial.height - air.thickness), vec2f());
    return vec2f(top.x, select(top.y, crossings(course, air.bottom, aerial.height).x, meets_ground));
}

// The slices of the aerial tables are closest at both ends of a span.
fn span_share(slice: f32) -> f32 {
    return slice * slice * (3.0 - 2.0 * slice);
}

// What lies between the eye and something.
struct Veil {
    light: vec3f,
    clarity: vec3f,
}

// The air along a ray, up to a distance.
fn air_before(ray: vec3f, distance: f32) -> Veil {
    if !AIR {
        return Veil(vec3f(), vec3f(1.0));
    }
    let course = course_of(ray);
    let square = half_chord_squared(course, air.bottom, aerial.height);
    let meets_ground = square > 0.0 && course.along > 0.0 && distance < FAR;
    let size = vec3f(textureDimensions(aerial_even));

    // Rows crowd towards the horizon from both sides, and are never blended across it.
    let inside = (aerial.to_horizon - course.along) / (aerial.to_horizon + frame.from_centre);
    let outside = -square / (air.thickness * (2.0 * air.bottom + air.thickness));
    let above = select(inside, outside, aerial.height > air.thickness);
    let away = sqrt(saturate(select(above, sqrt(max(square, 0.0)) / air.bottom, meets_ground)));
    let row = away * (size.y / 2.0 - 1.0) + 0.5 + select(0.0, size.y / 2.0, meets_ground);

    let level = ray - frame.zenith * dot(ray, frame.zenith);
    let column = sqrt(saturate(0.5 - 0.5 * dot(level, aerial.sunward) * inverseSqrt(dot(level, level) + 1e-20))) * (size.x - 1.0) + 0.5;

    let span = air_span(course, meets_ground);
    let share = saturate((distance - span.x) / max(span.y - span.x, 1e-3));
    let steps = size.z - 1.0;
    let before = min(floor((0.5 - sin(asin(1.0 - 2.0 * share) / 3.0)) * steps + 1e-3), steps - 1.0);
    let first = span_share(before / steps);
    let slice = before + (share - first) / (span_share((before + 1.0) / steps) - first) + 0.5;

    let at = vec3f(column, row, slice) / size;
    let even = textureSampleLevel(aerial_even, clamped, at, 0.0);
    let haze = textureSampleLevel(aerial_haze, clamped, at, 0.0);
    let cosine = dot(ray, frame.sun);
    let phase = 0.85 * lobe(cosine, air.forwardness) + 0.15;
    // Photographs from orbit are printed with more contrast than the air leaves, and so is this.
    let printed = 1.0 - 0.45 * smoothstep(1.0, 6.0, aerial.height / air.gas_height) * smoothstep(0.0, 0.5, away) * f32(meets_ground);
    // From space, a ray that leads away meets none.
    let met = f32(aerial.height <= air.thickness || course.along > 0.0);
    // Green has no channel of its own. It lies between red and blue as its wavelength does.
    return Veil((even.rgb + haze.rgb * phase) * printed * met, exp(-met * vec3f(even.a, mix(even.a, haze.a, air.green), haze.a)));
}
