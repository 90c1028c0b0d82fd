// The sea is an exact sphere and has no mesh, so its horizon is round and it cannot flicker against
// the coast. Its waves are normals.

// Metres of water that hide the sea floor. `planet/body.rs` must agree.
const OPAQUE_DEPTH = 250.0;
// Of light, for each metre of clear water. Red is lost first.
const ABSORPTION = vec3f(0.34, 0.075, 0.06);

// Five trains of waves, each four times as long as the last, and running another way.
fn waves_at(point: vec3f, up: vec3f, footprint: f32) -> Detail {
    var sum = Detail();
    if !MATERIALS {
        return sum;
    }
    for (var train = 0; train < 5; train++) {
        let period = exp2(2.0 + 2.0 * f32(train));
        // In 1024ths of a repeat each second, so that the clock can wrap. Long waves run faster.
        let pace = floor(150.0 * inverseSqrt(period)) / 1024.0;
        let way = select(vec3f(1.0, 1.0, -1.0), vec3f(-1.0, 1.0, 1.0), train % 2 == 0);
        let waves = detail_at(WAVES, in_periods(point, period) + way * (pace * frame.time), up, footprint / period);
        let shown = saturate(period / (footprint * 24.0) - 0.5) * min(1.6 - 0.36 * f32(train), 1.0);
        sum.slope += waves.slope * shown * sea.waves;
        sum.tint += waves.tint * shown;
    }
    return sum;
}

fn fresnel(facing: f32) -> f32 {
    let rest = 1.0 - saturate(facing);
    return 0.02 + 0.98 * rest * rest * rest * rest * rest;
}

// The sun's reflection from a surface whose slopes spread by `roughness`, before Fresnel's term.
fn glint(normal: vec3f, ray: vec3f, roughness: f32) -> f32 {
    let halfway = normalize(frame.sun - ray);
    let square = roughness * roughness;
    let off = cross(normal, halfway);
    let spread = dot(off, off) * (1.0 - square) + square;
    let lit = saturate(dot(normal, frame.sun));
    return square / (spread * spread) * lit * 0.25 / ((lit + roughness * 0.5) * (abs(dot(normal, ray)) + roughness * 0.5));
}

fn water_colour(depth: f32) -> vec3f {
    let shallowness = saturate(1.0 - depth / OPAQUE_DEPTH);
    return mix(sea.deep, sea.shallow, shallowness * shallowness * shallowness * shallowness);
}

// `floor` is the colour of what lies `depth` below, which is already the water's if `is_painted`.
// Only a shore has `breakers`.
fn sea_from_above(point: vec3f, ray: vec3f, light: Daylight, depth: f32, floor: vec3f, is_painted: f32, breakers: f32) -> vec3f {
    let level = saturate(-dot(ray, light.up));
    let footprint = length(point) * frame.pixel * inverseSqrt(max(level, 0.02));
    let waves = waves_at(point, light.up, footprint);
    // Waves die away in the shallows, and those that a pixel cannot show make it rough.
    var normal = bumped(light.up, waves.slope * (0.35 + 0.65 * saturate(depth / 3.0)));
    normal = normalize(normal - ray * max(dot(normal, ray) + 0.03, 0.0));
    let blurred = select(1.0, smoothstep(-5.0, 6.0, log2(footprint)), MATERIALS);
    let roughness = 0.035 + 0.17 * blurred * sqrt(sea.waves);

    // At a glancing angle only the near sides of waves are seen, and they mirror a higher sky.
    let facing = saturate(-dot(ray, normal)) + roughness * 0.9 * (1.0 - level);
    let mirrored = reflect(ray, normal);
    let rise = dot(mirrored, light.up);
    let skyward = normalize(mirrored + light.up * (abs(rise) - rise + 0.02 + roughness * 0.7));
    let aloft = smoothstep(0.1, 1.0, aerial.height / air.gas_height);
    let sky = mix(air_before(skyward, FAR).light, light.sky * (1.0 + 1.5 * (1.0 - level)), aloft);

    let onto = light.sun * saturate(dot(light.up, frame.sun)) + light.sky;
    let clarity = exp(-depth * (1.0 + 1.0 / max(level, 0.65)) * ABSORPTION / sea.clarity);
    let body = mix(water_colour(depth) * (1.0 + 0.25 * waves.tint.x), floor, max(clarity, vec3f(is_painted))) * onto;
    let sparkle = light.sun * glint(normal, ray, roughness) * fresnel(dot(normalize(frame.sun - ray), frame.sun));
    let water = mix(body, sky, fresnel(facing)) + sparkle;

    // Foam lies at the water's edge, and in lines that run up to it.
    let surge = fract(depth * 0.9 + frame.time * 0.125 + 0.25 * waves.tint.x);
    let surf = max(saturate(1.0 - depth * 5.0), (1.0 - surge) * (1.0 - surge) * smoothstep(0.0, 0.06, surge) * saturate(1.3 - depth * 0.55) * breakers);
    let foam = saturate((surf * (1.0 + 0.9 * waves.tint.y) - 0.38) * 2.4) * saturate(depth * 40.0) / (1.0 + footprint / 30.0);
    return mix(water, onto * 0.75, foam * min(sea.waves * 2.0, 1.0));
}

fn murk_towards(rise: f32) -> vec3f {
    return mix(sea.deep, sea.shallow, 0.55 + 0.45 * rise) * exp2(0.4 + 1.8 * rise);
}

// What is seen from under water. `seen` is the light of the ground at `distance`, as if in air.
fn sea_from_below(ray: vec3f, seen: vec3f, distance: f32, depth: f32) -> vec4f {
    let sine = dot(frame.zenith, frame.sun);
    let light = Daylight(frame.zenith, SUN * sun_share(sea.radius, sine), skylight(sea.radius, sine));
    let onto = light.sun * saturate(dot(light.up, frame.sun)) + light.sky;
    let absorption = ABSORPTION / sea.clarity;
    let rise = dot(ray, frame.zenith);
    let glow = onto * exp(sea.height * absorption * 0.5);
    let murk = murk_towards(rise) * glow;
    let to_surface = crossings(course_of(ray), sea.radius, sea.height).y;
    let nearer = min(distance, to_surface);
    let waves = waves_at(ray * nearer, light.up, nearer * frame.pixel);
    // The sky shows through a round window overhead; outside that, the surface is a mirror.
    let normal = bumped(light.up, 1.6 * waves.slope);
    let out = refract(ray, -normal, 1.33);
    let mirrored = murk_towards(dot(reflect(ray, normal), light.up)) * glow;
    let through = (1.0 - fresnel(dot(out, light.up))) * f32(dot(out, out) > 0.0);
    let above = light.sky * 1.6 + light.sun * 0.03 * lobe(saturate(dot(out, frame.sun)), 0.9);
    let caustics = 1.0 + 1.2 * waves.tint.y * exp(-0.08 * depth);
    let far = select(mix(mirrored, above, through), seen * caustics * exp(-depth * absorption * 0.7), distance < to_surface);
    return vec4f(mix(murk, far, exp(-nearer * (absorption * 0.45 + 0.004 / sea.clarity))), nearer);
}
