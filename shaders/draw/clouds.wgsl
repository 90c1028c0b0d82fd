// A layer of cloud, marched at half the picture's size.

// Where a point is in the drifting layer's own frame.
fn drifted(point: vec3f) -> vec3f {
    return vec3f(clouds.turn.x * point.x + clouds.turn.y * point.z, point.y, clouds.turn.x * point.z - clouds.turn.y * point.x);
}

// `blur` is the metres that a sample stands for.
fn vapour_at(point: vec3f, period: f32, blur: f32) -> vec4f {
    return textureSampleLevel(vapour, repeated, (drifted(point) + clouds.origin) / period, log2(max(64.0 * blur / period, 1.0)));
}

// How cloudy it is over a point, from 0 to 1, how high the cloud grows; and a shift of its billows that
// hides their repeats.
fn cloudiness(point: vec3f, up: vec3f, blur: f32) -> vec4f {
    let broad = textureSampleLevel(weather, clamped, drifted(up), 0.0);
    let patches = vapour_at(point, 32.0 * clouds.period, blur);
    let amount = saturate((broad.r + 0.3 * (patches.r - 0.5) + 0.2 * (patches.b - 0.5) - clouds.threshold) * 2.8);
    let height = mix(0.35, 1.0, saturate(broad.g + patches.a - 0.5) * amount);
    return vec4f(amount * min(0.62 + 0.7 * patches.b, 1.0), height, (patches.ga - 0.5) * (2.2 * clouds.period));
}

// Above 0 within a cloud.
fn cloud_body(point: vec3f, radius: f32, sky: vec4f, blur: f32) -> f32 {
    let height = (radius - clouds.base) / clouds.thickness;
    let share = saturate(height / sky.y);
    let room = sqrt(saturate(height * 22.0)) * (1.0 - share * share);
    // Where single clouds are too small to see, their mean shows as a thin veil.
    let veil = 0.3 * smoothstep(0.02, 0.2, blur / clouds.period);
    return sky.x * room * (1.1 + veil) + veil * min(room * sky.x * 6.0, 1.0) + vapour_at(point + vec3f(sky.zw, sky.z - sky.w), clouds.period, blur).g - 1.0;
}

// For each metre.
fn cloud_extinction(body: f32, blur: f32) -> f32 {
    let veiled = saturate(body) * saturate(body) * 0.075;
    return clouds.density * mix(saturate(body * 4.0), veiled, smoothstep(0.02, 0.2, blur / clouds.period));
}

// The share of sunlight that the clouds let through to a point.
fn cloud_shade(point: vec3f, place: vec4f, blur: f32) -> f32 {
    if !CLOUDS {
        return 1.0;
    }
    let radius = clouds.base + 0.16 * clouds.thickness;
    let sine = dot(place.xyz, frame.sun);
    let square = (radius - place.w) * (radius + place.w) + place.w * place.w * sine * sine;
    let above = point + frame.sun * max(sqrt(max(square, 0.0)) - place.w * sine, 0.0);
    let body = cloud_body(above, radius, cloudiness(above, polar(above).xyz, blur), blur);
    let under = saturate((clouds.base + 0.5 * clouds.thickness - place.w) / (0.5 * clouds.thickness));
    return exp(-cloud_extinction(body - 0.08, blur) * 0.09 * clouds.thickness * under);
}

// The stretches of a ray that are in the layer: from x to y, and from z to w.
fn cloud_spans(ray: vec3f, distance: f32) -> vec4f {
    let course = course_of(ray);
    let outer = crossings(course, clouds.base + clouds.thickness, clouds.height - clouds.thickness);
    let inner = crossings(course, clouds.base, clouds.height);
    return clamp(vec4f(outer.x, inner, outer.y), vec4f(), vec4f(distance));
}

// Of a cloud at a point, for light that has come `depth` into it.
fn cloud_glow(depth: f32, cosine: f32) -> f32 {
    let direct = exp(-depth) * (0.2 * lobe(cosine, 0.78) + 0.22);
    return direct + exp(-0.3 * depth) * 0.22 * lobe(cosine, 0.3) + 0.58 / (1.0 + 0.2 * depth);
}

// The clouds' light up to a distance, with the air before them; and how clear they are. `offset` is
// where in each step it samples.
fn marched(ray: vec3f, end: f32, offset: f32) -> vec4f {
    let ground = crossings(course_of(ray), air.bottom, aerial.height);
    let spans = cloud_spans(ray, min(end, select(FAR, ground.x, ground.x > 0.0 && ground.y > ground.x)));
    let first = spans.y - spans.x;
    let inside = min(first + spans.w - spans.z, 120.0 * clouds.thickness);
    // Steps lengthen with distance.
    let lead = select(spans.x, spans.z, first == 0.0) + 0.06 * clouds.thickness;
    let growth = log2(1.0 + min(inside / lead, 1e3) + 1e-3);
    let steps = select(28.0, 56.0, FINE);
    let count = select(0.0, clamp(ceil(inside / clouds.thickness * 14.0 + 6.0 * growth), 8.0, steps), inside > 0.0);
    let scale = inside / (exp2(growth) - 1.0);
    let cosine = dot(ray, frame.sun);
    var light = vec3f();
    var clarity = 1.0;
    var middle = 0.0;
    for (var step = 0.0; step < count && clarity > 0.01; step += 1.0) {
        let grown = exp2(growth * (step + offset) / count);
        let metres = scale * grown * growth * 0.6931472 / count;
        let gone = scale * (grown - 1.0);
        let distance = select(spans.z - first, spans.x, gone < first) + gone;
        let point = ray * distance;
        let place = polar(point);
        let blur = distance * frame.pixel * 1.5;
        let sky = cloudiness(point, place.xyz, blur);
        let body = cloud_body(point, place.w, sky, blur);
        // A loop, since some drivers run both sides of an `if`.
        for (var extinction = body; extinction > 0.0; extinction = 0.0) {
            let wisps = vapour_at(point, clouds.period / 8.0, blur).b;
            extinction = cloud_extinction(body - 0.26 * (1.0 - wisps) * saturate(1.0 - 8.0 * blur / clouds.period), blur);
            var depth = 0.0;
            for (var reach = 0.025 * clouds.thickness; reach < 0.5 * clouds.thickness; reach *= 3.2) {
                let toward = point + frame.sun * reach;
                depth += cloud_extinction(cloud_body(toward, polar(toward).w, sky, blur) - 0.1, blur) * reach * 1.2;
            }
            let sine = dot(place.xyz, frame.sun);
            let share = saturate((place.w - clouds.base) / (clouds.thickness * sky.y));
            // From afar no single cloud turns a side to the sun, and the layer is lit as rolling ground is.
            let sunward = point + (frame.sun - place.xyz * sine) * (2.0 * blur + 0.1 * clouds.period);
            let rise = cloud_body(point, clouds.base + 0.2 * clouds.thickness, sky, blur)
                - cloud_body(sunward, clouds.base + 0.2 * clouds.thickness, cloudiness(sunward, polar(sunward).xyz, blur), blur);
            let facing = mix(1.0, saturate(sine * 0.9 + 0.12 + 0.75 * rise), smoothstep(0.003, 0.04, blur / clouds.period));
            let sunlight = SUN * sun_share(place.w, sine) * ring_shade(point, blur) * facing;
            let glow = sunlight * cloud_glow(depth, cosine) + skylight(place.w, sine) * (0.55 + 0.6 * share);
            let taken = clarity * (1.0 - exp(-extinction * metres));
            light += glow * taken;
            middle += distance * taken;
            clarity -= taken;
        }
    }
    let veil = air_before(ray, middle / max(1.0 - clarity, 1e-6));
    let opacity = saturate((1.0 - clarity) / 0.99);
    return vec4f(light * clouds.colour * veil.clarity + veil.light * opacity, 1.0 - opacity);
}

@fragment
fn march_clouds(screen: Screen) -> @location(0) vec4f {
    let whole = ray_through(screen.place + frame.jitter);
    // The farthest of the pixels that this one is spread over, so that no outline shows.
    var end = 0.0;
    for (var corner = 0; corner < 4; corner++) {
        end = max(end, drawn_distance(2 * vec2i(screen.position.xy) - 1 + 3 * vec2i(corner & 1, corner >> 1u), whole));
    }
    // Any two by two pixels share a step out evenly, and are averaged when they are read.
    let odd = vec2u(screen.position.xy) & vec2u(1u);
    let offset = (f32(2u * (odd.x ^ odd.y) + odd.y) + grain(screen.position.xy / 2.0)) / 4.0;

    return marched(normalize(whole), end, offset);
}

// The marched clouds before something at a distance.
fn clouds_before(place: vec2f, ray: vec3f, distance: f32) -> vec4f {
    if !CLOUDS {
        return vec4f(0.0, 0.0, 0.0, 1.0);
    }
    let spans = cloud_spans(ray, distance);
    let texel = 1.0 / vec2f(textureDimensions(cloud_lights));
    var marched = vec4f();
    for (var corner = 0; corner < 4; corner++) {
        marched += textureSampleLevel(cloud_lights, clamped, uv_of(place) + texel * (vec2f(vec2i(corner & 1, corner >> 1u)) - 0.5), 0.0);
    }
    let shown = saturate((spans.y - spans.x + spans.w - spans.z) / (0.02 * clouds.thickness));
    return mix(vec4f(0.0, 0.0, 0.0, 1.0), marched / 4.0, shown);
}
