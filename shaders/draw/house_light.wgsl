// The light within houses, and in their corners.

const LAMPLIGHT = vec3f(1.0, 0.8, 0.56);
// The most of its own light that a pixel holds, as a share of the sun's.
const BRIGHTEST = 0.3;

// Of 255: 0 is no house, 1 a house outdoors, and the rest its own light indoors.
fn own_light_code(light: f32, has_some: bool, chance: f32) -> f32 {
    return select(1.0, 2.0 + floor(253.0 * sqrt(saturate(light / BRIGHTEST)) + chance), has_some) / 255.0;
}

fn own_light(code: f32) -> vec3f {
    let root = saturate((code * 255.0 - 2.0) / 253.0);
    return LAMPLIGHT * (root * root * BRIGHTEST * SUN);
}

// How open a point is to the sky, and its lamplight. Outdoors is room 0.
fn room_light(room: u32, point: vec3f, normal: vec3f) -> vec2f {
    var light = select(vec2f(0.035, 0.0), vec2f(1.0, 0.0), room == 0u);
    for (var index = select(0u, 8u, room == 0u); index < 8u; index++) {
        let source = rooms[room - 1u][index];
        let way = source.xyz - point;
        let square = dot(way, way);
        let facing = saturate(0.8 * dot(normal, way) * inverseSqrt(square + 1e-6) + 0.2);
        let inward = vec2f(sin(PI / 2.0 * (source.w - 1.0)), cos(PI / 2.0 * (source.w - 1.0)));
        let ahead = saturate(-dot(inward, way.xz) * inverseSqrt(square + 1e-6) + 0.1);
        // Each has a part that comes straight, and one that has been about the room.
        let daylight = 1.1 * facing * ahead / (square + 0.9) + 0.3 / (square + 12.0);
        let lamplight = 0.045 * facing / (square + 1.2) + 0.045 / (square + 12.0);
        light += select(vec2f(daylight, 0.0), vec2f(0.0, lamplight), index == 0u) * saturate(source.w);
    }
    return light;
}

// The share of a house's surroundings that nothing close by hides, as far as the depths show.
fn unhidden(screen: Screen, point: vec3f, skin: Skin) -> f32 {
    if !HOUSES || !MATERIALS {
        return 1.0;
    }
    let size = vec2f(textureDimensions(depths));
    let reach = min(0.6 / (length(point) * frame.pixel + 1e-9), size.y / 8.0);
    let chance = grain(screen.position.xy);
    var hidden = 0.0;
    for (var tap = select(8.0, 0.0, skin.finish.w > 0.0 && reach > 2.0); tap < 8.0; tap += 1.0) {
        let angle = 2.4 * tap + 6.28 * chance;
        let pixel = floor(screen.position.xy + vec2f(cos(angle), sin(angle)) * (1.0 + reach * (tap + fract(7.0 * chance)) / 8.0)) + 0.5;
        let whole = ray_through((pixel / size - 0.5) * vec2f(2.0, -2.0) + frame.jitter);
        let way = normalize(whole) * min(drawn_distance(vec2i(pixel), whole), 1e7) - point;
        hidden += saturate(dot(way, skin.normal.xyz) / (length(way) + 0.01) - 0.15) * saturate(1.6 - 1.5 * length(way));
    }
    return max(1.0 - 0.36 * hidden, 0.22);
}
