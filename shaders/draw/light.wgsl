// Lights what has been drawn of one body, and lays its sea, air, clouds and rings over that.

// What shines on a point.
struct Daylight {
    up: vec3f,
    sun: vec3f,
    sky: vec3f,
}

fn daylight_at(point: vec3f, lift: vec3f, pixel: vec2f) -> Daylight {
    let place = polar(point);
    let sine = dot(place.xyz, frame.sun);
    let blur = length(point) * frame.pixel;
    let sun = SUN * sun_share(place.w, sine) * ring_shade(point, blur);
    let shade = cloud_shade(point, place, blur);
    // Much of what a cloud takes from the sun comes down again from the whole sky.
    let sky = skylight(place.w, sine) + sun * saturate(sine) * (1.0 - shade) * 0.17;
    return Daylight(place.xyz, sun * shade * sun_seen(point, normalize(lift + place.xyz), pixel), sky + sun * saturate(sine) * 0.012);
}

// `open` is the share of its surroundings that nothing close by hides.
fn lit(skin: Skin, ray: vec3f, light: Daylight, open: f32) -> vec3f {
    let normal = normalize(skin.normal.xyz);
    let wet = select(0.0, saturate(1.0 - skin.normal.w * 3.5), SEA);
    let colour = skin.albedo.rgb * skin.albedo.rgb * (1.0 - 0.35 * wet);
    let facing = dot(normal, frame.sun);
    let toward = saturate(-dot(normal, ray));
    // Dust that no air has settled is as bright at a slant as it is face on.
    let dusty = saturate(facing) / (saturate(facing) + toward + 0.15) * 1.5;
    let leafy = saturate(facing * 0.7 + 0.3) + 0.18 * lobe(dot(ray, frame.sun), 0.45) * saturate(0.6 - facing);
    let diffuse = mix(mix(saturate(facing), dusty, select(0.5, 0.0, AIR)), leafy, skin.finish.y);
    let upward = 0.5 + 0.5 * dot(normal, light.up);
    let open_sun = SUN * sun_share(frame.radius, dot(light.up, frame.sun)) * saturate(dot(light.up, frame.sun));
    let bounce = (open_sun + light.sky) * (0.3 * colour + 0.03) * (1.0 - upward * upward + 0.1 + 0.6 * skin.finish.y);
    let outdoors = light.sky * upward * (1.0 + 0.3 * facing) + bounce;
    // What comes in at a window is of the sky and the sunlit ground alike.
    let is_indoors = HOUSES && skin.finish.w > 1.5 / 255.0 && skin.finish.x < 1.0;
    let ambient = (select(outdoors, 0.7 * light.sky + 0.3 * open_sun * vec3f(1.0, 0.9, 0.72), is_indoors) * skin.finish.x + own_light(skin.finish.w)) * open;
    let sun = light.sun * f32(SHADOWS || !is_indoors);

    let smoothness = max(skin.albedo.a, 0.75 * wet);
    let roughness = max((1.0 - smoothness) * (1.0 - smoothness), 0.04);
    let mirror = mix(vec3f(fresnel(dot(normalize(frame.sun - ray), frame.sun)) * min(smoothness * 3.0, 1.0)), colour, skin.finish.z);
    let shine = sun * mirror * glint(normal, ray, roughness) + light.sky * fresnel(toward) * smoothness * smoothness * select(1.0, skin.finish.x, is_indoors);
    return mix(colour * (sun * diffuse * (1.0 - skin.finish.z) + ambient) + shine, mix(colour, vec3f(1.0, 0.55, 0.3), 0.6) * SUN * (0.5 + 9.0 * toward * toward), frame.glow);
}

// One body, as it covers what is behind it.
struct Layer {
    light: vec3f,
    clarity: vec3f,
    distance: f32,
}

fn body_layer(screen: Screen, ray: vec3f, drawn: f32) -> Layer {
    let pixel = vec2i(screen.position.xy);
    let skin = Skin(textureLoad(albedos, pixel, 0), textureLoad(normals, pixel, 0) + vec4f(1e-5, 0.0, 0.0, 0.0), textureLoad(finishes, pixel, 0));
    let has_ground = drawn < FAR;
    if UNLIT {
        return Layer(skin.albedo.rgb * skin.albedo.rgb, vec3f(f32(!has_ground)), drawn);
    }
    let course = course_of(ray);
    let to_sea = crossings(course, sea.radius, sea.height);
    let meets_sea = SEA && !UNDERWATER && to_sea.x > 0.0 && to_sea.y > to_sea.x;
    // Past its deepest point a ray has left the floor behind, or that was too deep to draw.
    let has_no_floor = meets_sea && drawn > course.along;
    let is_sea = SEA && !UNDERWATER && (has_no_floor || (has_ground && skin.normal.w < 0.0));
    let distance = select(drawn, min(drawn, to_sea.x), is_sea && meets_sea);
    let is_sky = distance >= FAR;
    let point = ray * select(distance, 0.0, is_sky);
    let light = daylight_at(point, select(skin.normal.xyz * 0.7, frame.sun * 0.5, is_sea || is_sky), screen.position.xy);
    var seen = select(lit(skin, ray, light, unhidden(screen, point, skin)), vec3f(), is_sky);
    if UNDERWATER {
        let below = sea_from_below(ray, seen, drawn, max(-skin.normal.w, 0.0));
        return Layer(below.rgb, vec3f(), below.w);
    }
    if SEA {
        let depth = -skin.normal.w + 2.0 * OPAQUE_DEPTH * f32(has_no_floor) + max(skin.normal.w, 0.0);
        let floor = skin.albedo.rgb * skin.albedo.rgb * (0.65 + 0.35 * frame.flooded);
        seen = select(seen, sea_from_above(point, ray, light, depth, floor, frame.flooded * f32(!has_no_floor), 1.0), is_sea);
    }
    let veil = air_before(ray, distance);
    let cloud = clouds_before(screen.place, ray, distance);
    var layer = Layer((seen * veil.clarity + veil.light) * cloud.a + cloud.rgb, veil.clarity * cloud.a * f32(is_sky), distance);
    let ring = rings_before(ray, distance);
    let is_before = ring.distance < course.along;
    layer.light = select(layer.light + ring.light * layer.clarity, ring.light + layer.light * ring.clarity, is_before);
    layer.clarity *= ring.clarity;
    return layer;
}

struct Lit {
    // For a far body, with how much it hides. For the nearest, with how much of the stars shows.
    @location(0) light: vec4f,
    // 0 where there is no surface.
    @location(1) distance: f32,
}

@fragment
fn light_far(screen: Screen) -> Lit {
    let whole = ray_through(screen.place + frame.jitter);
    let layer = body_layer(screen, normalize(whole), drawn_distance(vec2i(screen.position.xy), whole));
    if layer.clarity.g > 0.9999 {
        discard;
    }
    return Lit(vec4f(min(layer.light, vec3f(6e4)), 1.0 - layer.clarity.g), select(layer.distance, 0.0, layer.distance >= FAR));
}

fn sun_disc(ray: vec3f) -> f32 {
    // A sun smaller than a pixel is spread over one, so that it cannot slip between them.
    let radius = max(frame.sun_radius, frame.pixel);
    let across = length(ray - frame.sun) / radius;
    return 1500.0 * SUN * saturate((1.0 - across) * radius / frame.pixel + 0.5) * (0.4 + 0.6 * sqrt(saturate(1.0 - across * across)));
}

@fragment
fn light_near(screen: Screen) -> Lit {
    let whole = ray_through(screen.place + frame.jitter);
    let ray = normalize(whole);
    let layer = body_layer(screen, ray, drawn_distance(vec2i(screen.position.xy), whole));
    let behind = textureLoad(backdrop, vec2i(screen.position.xy), 0);
    // An eye that is used to the night still sees the face of a moon.
    let dimmed = mix(0.03, 1.0, smoothstep(-0.15, 0.0, dot(frame.zenith, frame.sun) - horizon_at(frame.from_centre)));
    let space = behind.rgb * dimmed + select(sun_disc(ray), 0.0, UNLIT) * (1.0 - frame.glow) * (1.0 - behind.a);
    let further = textureLoad(backdrop_distances, vec2i(screen.position.xy), 0).x;
    let light = clamp(layer.light + space * layer.clarity, vec3f(), vec3f(6e4));
    return Lit(vec4f(light, layer.clarity.g * (1.0 - behind.a)), select(layer.distance, further, layer.distance >= FAR));
}

// A body too small to have a shape.
struct Speck {
    @builtin(position) position: vec4f,
    @location(0) within: vec2f,
    @location(1) light: vec3f,
}

@vertex
fn place_speck(@builtin(vertex_index) index: u32, @location(0) direction: vec4f, @location(1) light: vec4f) -> Speck {
    // A triangle around a circle of two pixels' radius.
    let within = vec2f(f32(index == 1u) * 3.4641 - f32(index == 2u) * 3.4641, select(-2.0, 4.0, index == 0u));
    return Speck(project(direction.xyz + (frame.right * within.x + frame.up * within.y) * frame.pixel), within, light.rgb);
}

@fragment
fn shade_speck(speck: Speck) -> Lit {
    return Lit(vec4f(speck.light * SUN * exp(-1.2 * dot(speck.within, speck.within)), 0.0), 0.0);
}
