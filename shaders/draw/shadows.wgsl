// Looks the sun up in the cascades of `render/shadows.rs`.

// The share of the sun that a point sees. `lift` is the way off its surface.
fn sun_seen(point: vec3f, lift: vec3f, pixel: vec2f) -> f32 {
    if !SHADOWS {
        return 1.0;
    }
    let side = f32(textureDimensions(shadow_maps).x);
    let chance = grain(pixel);
    let lit = vec3f(dot(point, cascades.across), dot(point, cascades.upward), dot(point, frame.sun));
    // The finest that holds the point. Chance blurs the border between two.
    var chosen = select(3, 5, FINE);
    for (var cascade = chosen - 1; cascade >= 0; cascade--) {
        let box = cascades.boxes[cascade];
        let within = abs(lit - box.xyz) / (box.w * vec3f(1.0, 1.0, 1.9));
        chosen = select(chosen, cascade, max(within.x, max(within.y, within.z)) < 0.97 - 0.2 * chance);
    }
    let box = cascades.boxes[chosen];
    // A caster may be a texel from the true ground, and what is drawn a pixel or two.
    let lifted = lift * (3.6 * box.w / side + length(point) * frame.pixel * cascades.error);
    let at = (lit + vec3f(dot(lifted, cascades.across), dot(lifted, cascades.upward), dot(lifted, frame.sun)) - box.xyz) / box.w;
    let depth = (at.z + 2.0 + 2.0 / side) * box.w / (4.0 * box.w + cascades.reach);
    var spoke = vec2f(cos(6.28 * chance), sin(6.28 * chance)) * (0.8 / side);
    var seen = 0.0;
    for (var tap = 0; tap < 3; tap++) {
        seen += textureSampleCompareLevel(shadow_maps, compared, uv_of(at.xy) + spoke, chosen, depth);
        spoke = vec2f(-0.5 * spoke.x - 0.866 * spoke.y, 0.866 * spoke.x - 0.5 * spoke.y);
    }
    let outside = smoothstep(0.8, 0.98, max(max(abs(at.x), abs(at.y)), abs(at.z) / 2.0)) * f32(chosen == select(3, 5, FINE));
    return mix(seen / 3.0, 1.0, outside);
}
