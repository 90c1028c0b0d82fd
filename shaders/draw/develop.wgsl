// Turns light into a picture: exposure, the sun's glare, stars, tone mapping and anti-aliasing.

const METERED = 48u;

var<workgroup> meters: array<vec2f, 64>;

// Gives the sun's glare, then the exposure. It has no memory, so one view always looks the same.
@compute @workgroup_size(64)
fn find_exposure(@builtin(local_invocation_index) lane: u32) {
    var sum = vec2f();
    for (var index = lane; index < METERED * METERED; index += 64u) {
        let uv = (vec2f(vec2u(index % METERED, index / METERED)) + 0.5) / f32(METERED);
        let level = clamp(luminance(textureSampleLevel(lights, clamped, uv, 0.0).rgb) / SUN, 1e-20, 1.5);
        // Bright parts count for more, and empty space for nothing.
        sum += pow(level, 0.3) * vec2f(sqrt(level), 1.0);
    }
    meters[lane] = sum;
    workgroupBarrier();
    if lane == 0u {
        sum = vec2f(0.45, 1.0) * 0.3;
        for (var other = 0; other < 64; other++) {
            sum += meters[other];
        }
        let level = sum.x * sum.x / (sum.y * sum.y);
        // Snow and cloud are meant to look white, so bright views are hardly dimmed.
        let factor = 1.4 * mix(1.0, min(pow(0.17 / level, select(0.66, 0.12, level > 0.17)), 90.0), develop.adaptation) / SUN;
        var glare = vec3f();
        for (var tap = 0.5; tap < 16.0; tap += 1.0) {
            let uv = develop.sun.xy + develop.sun.zw * sqrt(tap / 16.0) * vec2f(cos(2.4 * tap), sin(2.4 * tap));
            let is_inside = all(abs(uv - 0.5) < vec2f(0.5));
            glare += max(textureSampleLevel(lights, clamped, uv, 0.0).rgb - 4.0 * SUN, vec3f()) * f32(is_inside) / (16.0 * 1500.0);
        }
        // The eye makes more of a dim sun than its light would say.
        textureStore(new_exposure, vec2u(), vec4f(glare * factor * inverseSqrt(luminance(glare) / SUN + 0.01), factor));
    }
}

// They are added after the exposure, so that some show even beside a sunlit planet.
fn stars(ray: vec3f) -> vec3f {
    let way = vec3f(dot(ray, develop.star_x), dot(ray, develop.star_y), dot(ray, develop.star_z));
    let galactic = dot(way, vec3f(0.42, 0.55, 0.72));
    let dust = textureSampleLevel(vapour, repeated, way * 0.45, 0.0).r + 0.5 * textureSampleLevel(vapour, repeated, way * 1.7, 0.0).r;
    let milky = exp(-galactic * galactic * 26.0) * dust * (1.0 - 0.85 * smoothstep(0.6, 0.95, dust) * exp(-galactic * galactic * 160.0));
    var light = mix(vec3f(0.8, 0.85, 1.1), vec3f(1.1, 0.95, 0.8), milky) * milky * 0.014;
    let size = abs(way);
    let longest = max(size.x, max(size.y, size.z));
    let on_cube = way / longest;
    for (var cells = 14.0; cells < 200.0; cells *= 3.0) {
        let cell = floor(on_cube * cells + 0.25);
        let chance = random(bitcast<vec3u>(vec3i(cell)) + u32(cells));
        let is_across = size < vec3f(longest);
        let star = normalize(select(on_cube, (cell + 0.25 + (chance - 0.5) * 0.7) / cells, is_across));
        let gap = length(star - way) / frame.pixel;
        let rank = fract(dot(chance, vec3f(113.0, 271.0, 57.0)));
        let colour = mix(vec3f(1.25, 0.95, 0.7), vec3f(0.75, 0.95, 1.35), fract(rank * 61.0));
        light += colour * exp(-1.7 * gap * gap) * pow(rank + 1e-6, 14.0) * (0.6 + milky) * 190.0 / (cells * cells);
    }
    return light;
}

// A film's curve. Bright colours bleed into each other, and so go to white.
fn tone_map(light: vec3f) -> vec3f {
    let steep = pow(mix(light, vec3f(luminance(light)), 0.04) + 1e-9, vec3f(1.32));
    return select(steep / (steep + 0.42), min(light, vec3f(6e4)), HDR);
}

fn exposed(pixel: vec2i, meter: vec4f, glare: vec3f) -> vec3f {
    let light = textureLoad(lights, clamp(pixel, vec2i(), vec2i(textureDimensions(lights)) - 1), 0).rgb;
    return light * meter.w + glare;
}

// Catmull-Rom in five taps. Plain interpolation would blur the picture more with each frame.
fn remembered(uv: vec2f) -> vec3f {
    let size = vec2f(textureDimensions(picture));
    let middle = floor(uv * size - 0.5) + 0.5;
    let t = uv * size - middle;
    let before = -0.5 * t * (1.0 - t) * (1.0 - t);
    let after = -0.5 * t * t * (1.0 - t);
    let inner = 1.0 - before - after;
    let at = middle + (t * (0.5 + t * (2.0 - 1.5 * t))) / inner;
    var taps = array(vec3f(at, inner.x * inner.y), vec3f(middle.x - 1.0, at.y, before.x * inner.y), vec3f(middle.x + 2.0, at.y, after.x * inner.y), vec3f(at.x, middle.y - 1.0, inner.x * before.y), vec3f(at.x, middle.y + 2.0, inner.x * after.y));
    var sum = vec4f();
    for (var tap = 0; tap < 5; tap++) {
        sum += vec4f(textureSampleLevel(picture, clamped, taps[tap].xy / size, 0.0).rgb, 1.0) * taps[tap].z;
    }
    return sum.rgb / sum.a;
}

@fragment
fn develop_picture(screen: Screen) -> @location(0) vec4f {
    let pixel = vec2i(screen.position.xy);
    let light = textureLoad(lights, pixel, 0);
    if UNLIT {
        return vec4f(light.rgb, 1.0);
    }
    let meter = textureLoad(exposure, vec2i(), 0);
    let ray = normalize(ray_through(screen.place));
    let from_sun = length(ray - frame.sun) / (frame.sun_radius + 0.002);
    var added = meter.rgb * 5.0 / (1.0 + from_sun * from_sun * (0.6 + 0.02 * from_sun));
    // A bright sky outshines the stars.
    let sky = luminance(light.rgb * meter.w + added);
    let starry = light.a * saturate(1.0 - sky * 14.0) * saturate(1.0 - luminance(light.rgb) * 30.0);
    for (var has_stars = STARS && starry > 0.0; STARS && has_stars; has_stars = false) {
        added += stars(ray) * starry * clamp(meter.w * SUN / 10.0, 0.3, 1.0);
    }
    let colour = tone_map(light.rgb * meter.w + added);
    if !HISTORY {
        return vec4f(colour, 1.0 - starry);
    }
    var least = exposed(pixel, meter, added);
    var most = least;
    for (var corner = 0; corner < 8; corner++) {
        let index = corner + corner / 4;
        let other = exposed(pixel + vec2i(index % 3, index / 3) - 1, meter, added);
        least = min(least, other);
        most = max(most, other);
    }
    let distance = textureLoad(distances, pixel, 0).x;
    let was = select(ray, ray * distance + develop.motion, distance > 0.0);
    let ahead = dot(was, develop.forward);
    let place = vec2f(dot(was, develop.right), dot(was, develop.up)) / max(ahead, 1e-9);
    let past = max(remembered(clamp(uv_of(place), vec2f(), vec2f(1.0))), vec3f());
    // What is unlike all around it now was something else, unless nothing has moved.
    let kept = mix(clamp(past, tone_map(least), tone_map(most)), past, develop.stillness);
    return vec4f(mix(colour, kept, develop.memory * f32(ahead > 0.0 && all(abs(place) < vec2f(1.0)))), 1.0 - starry);
}
