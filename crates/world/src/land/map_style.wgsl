// Tints by height, and contours.

// `share` runs from 0 at the waterline to 1 at the summit.
fn height_tint(share: f32) -> vec3f {
    // The ramp's colours are those of a printed map, which is brighter than any ground.
    const ALBEDO = 0.62;
    let map = world.map;
    // Most land lies low, so the low colours are closer together.
    let steps = saturate(pow(saturate(share), 0.8) * 4.0 - vec4f(0.0, 1.0, 2.0, 3.0));
    let lower = mix(mix(map.lowland, map.foothill, steps.x), map.upland, steps.y);
    return mix(mix(lower, map.mountain, steps.z), map.summit, steps.w) * ALBEDO;
}

// A pixel's share under lines `width` pixels wide, at each whole `level`, which changes by `rate` a pixel.
fn line_cover(level: f32, rate: f32, width: f32) -> f32 {
    let away = abs(fract(level + 0.5) - 0.5) / rate;
    let own = saturate(min(width * 0.5 + 0.5 - away, width));
    // Lines that crowd within a few pixels become their mean. Level ground at a line's height has none.
    return mix(own, min(width * rate, 0.5), smoothstep(0.2, 0.45, rate)) * saturate(rate * 2e3 - 0.2);
}

// `normal` is that of the heights alone, and `pixel` the metres of ground that one spans.
fn as_map(ground: Surface, position: vec3f, normal: vec3f, pixel: f32) -> Surface {
    const INDEX_WIDTH = 2.0;
    let map = world.map;
    let place = position.xz * world.rings.shrink;
    // Triangles far from the eye stray from the heights, and near ones have bumps that no survey saw.
    let y = height_in(heights, world.rings, ring_at(world.rings, place), place) / world.rings.shrink;
    let tinted = height_tint((y - world.palette.waterline) / world.palette.relief);
    var surface = Surface(
        mix(ground.albedo, tinted, map.tint),
        normalize(mix(ground.normal, normal, map.tint)),
        ground.gloss * (1.0 - map.tint),
        ground.canopy * (1.0 - map.tint),
    );
    let level = (y - map.zero) / map.interval;
    let rate = max(length(normal.xz) / max(normal.y, 0.05) * pixel / map.interval, 1e-9);
    let index_width = map.width * INDEX_WIDTH * f32(map.index > 1.0);
    let heavier = line_cover(level / map.index, rate / map.index, index_width);
    let cover = max(line_cover(level, rate, map.width) * 0.8, heavier) * map.opacity;
    surface.albedo = mix(surface.albedo, map.contour, cover);
    return surface;
}
