// Rings in the plane of the equator, and their shadow.

// The rings' optical depth at a distance from the centre, and their shade there.
fn ring_matter(radius: f32, blur: f32) -> vec2f {
    let across = (radius - rings.inner) / rings.width;
    let footprint = blur / rings.width;
    var bands = vec2f();
    var amplitude = 1.0;
    for (var count = 5.0; count < 3000.0; count *= 2.7) {
        let at = saturate(across) * count;
        let key = vec3u(u32(at), u32(count), rings.seed);
        let band = mix(random(key).xy, random(key + vec3u(1u, 0u, 0u)).xy, smoothstep(0.25, 0.75, fract(at)));
        bands += (band - 0.5) * amplitude * saturate(1.5 - 2.0 * footprint * count);
        amplitude *= 0.68;
    }
    let edge = footprint + 0.002;
    let gap = 1.0 - 0.96 * saturate((0.022 - abs(across - 0.68)) / edge + 0.5);
    let within = saturate((1.0 - across) / edge) * smoothstep(0.0, 0.3, across) * gap;
    return vec2f(rings.depth * within * exp(1.7 * bands.x), bands.y);
}

// The distance along a line to the rings' plane, which may be negative.
fn to_rings(outward: vec3f, direction: vec3f) -> f32 {
    return -outward.y / select(direction.y, 1e-9, direction.y == 0.0);
}

// The share of sunlight that the rings let through to a point.
fn ring_shade(point: vec3f, blur: f32) -> f32 {
    if !RINGS {
        return 1.0;
    }
    let outward = frame.zenith * frame.from_centre + point;
    let distance = to_rings(outward, frame.sun);
    let slant = max(abs(frame.sun.y), 0.02);
    let depth = ring_matter(length(outward + frame.sun * distance), blur / slant + 0.004 * abs(distance)).x;
    return select(1.0, 0.04 + 0.96 * exp(-depth / slant), distance > 0.0);
}

struct Ring {
    light: vec3f,
    clarity: f32,
    distance: f32,
}

// What a ray meets of them before `end`.
fn rings_before(ray: vec3f, end: f32) -> Ring {
    if !RINGS {
        return Ring(vec3f(), 1.0, FAR);
    }
    let eye = frame.zenith * frame.from_centre;
    let distance = to_rings(eye, ray);
    let outward = eye + ray * distance;
    let slants = max(abs(vec2f(ray.y, frame.sun.y)), vec2f(1e-3, 0.02));
    let stretch = length(vec2f(1.0, dot(normalize(outward), ray) / slants.x));
    let matter = ring_matter(length(outward), abs(distance) * frame.pixel * stretch);
    let through = exp(-select(0.0, matter.x, distance > 0.0 && distance < end) / slants);
    // Light comes back from the lit side, and seeps through to the other where the rings are thin.
    let lit = (1.0 - through.x * through.y) * slants.y / (slants.x + slants.y) * 1.5;
    let seeping = (1.0 - through.x) * sqrt(sqrt(through.y)) * 0.5;
    let behind = dot(outward, frame.sun);
    let sunlit = select(1.0, smoothstep(0.99, 1.01, length(outward - frame.sun * behind) / frame.radius), behind < 0.0);
    let colour = rings.colour * exp(matter.y * vec3f(0.5, 0.62, 0.8));
    return Ring(colour * SUN * select(seeping, lit, ray.y * frame.sun.y < 0.0) * (sunlit + 0.004), through.x, distance);
}
