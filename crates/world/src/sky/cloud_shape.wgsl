// The shape of a layer's clouds. Lengths are in cloud widths, and a point's y is its height above the base.

// The flat undersides lie a little inside the layer, which leaves room for their billows.
const UNDERSIDE = 0.03;
// For each cloud width, deep inside the hardest and the softest cloud.
const HARD_EXTINCTION = 150.0;
const SOFT_EXTINCTION = 22.0;

// Swellings in x and a smooth noise in y, four to a unit.
fn cloud_noise_at(place: vec3f) -> vec2f {
    let side = f32(textureDimensions(cloud_noise).x);
    let slice = fract(place.y) * side;
    let pair = textureSampleLevel(cloud_noise, tiling, place.xz, i32(slice), 0.0);
    return mix(pair.xy, pair.zw, fract(slice));
}

struct CloudPoint {
    // Roughly how far inside a cloud it is; negative outside.
    depth: f32,
    // From 0 on a crisp, rising top to 1 on a fraying base or a scrap.
    torn: f32,
    // How much cloud there is above it.
    overhead: f32,
    // More than 0 on a billow, and less in a crease.
    swell: f32,
}

fn cloud_point(layer: CloudLayer, point: vec3f, octaves: i32) -> CloudPoint {
    // The wind is stronger higher up, so clouds lean.
    const LEAN = vec2f(-0.25, 0.1);
    // How fast the map usually changes.
    const MAP_SLOPE = 4.5;
    const LACUNARITY = 4.6;
    const GAIN = 0.39;
    let cover = cloud_cover(cloud_map, tiling, layer, (point.xz + LEAN * point.y) * layer.scale);
    let tallness = 1.0 - soft_step(0.15 - cover.z, 0.6) * (0.3 + 0.4 * layer.towers);
    let tallest = 0.85 * tallness * layer.thickness / layer.scale;
    let rise = tallest / (max(cover.x, 0.0) + layer.half_rise);
    let top = cover.x * rise;
    let slope = MAP_SLOPE * rise * rise * layer.half_rise / tallest;
    let in_dome = (top - point.y) * inverseSqrt(1.0 + slope * slope);
    let over_underside = point.y - UNDERSIDE;
    // Only the high parts of a large cloud are still rising.
    let rising = min(point.y * 4.5 / min(tallest, 0.5), cover.x * 1.1 + 0.05);
    let torn = saturate(1.15 - rising + layer.softness * 0.6 - cover.w * 0.4);

    var weight = min(0.085 + 0.06 * layer.towers, layer.thickness / layer.scale * 0.14);
    var place = point * (0.8 - 0.3 * layer.towers);
    var billows = 0.0;
    var swell = 0.0;
    // Finer noises are left out where they could not reach the surface.
    for (var octave = 0; octave < octaves && in_dome + billows > -weight * 1.6; octave++) {
        place = TURN_3 * place;
        let noise = cloud_noise_at(place);
        billows += mix(noise.x, noise.y, torn * 0.8) * weight;
        swell += noise.x * pow(0.7, f32(octave));
        // Each noise drags the next about, which draws torn edges out into strands.
        place = place * LACUNARITY + vec3f(noise.y, noise.x * 0.4, -noise.y) * (0.16 * torn);
        weight *= GAIN + 0.16 * torn;
    }
    // Fair-weather clouds are flat underneath, and a closed deck is lumpy.
    let lumpy = 0.3 + 0.4 * layer.coverage * layer.coverage;
    let depth = min(in_dome + billows, over_underside + billows * lumpy);
    return CloudPoint(depth, torn, max(top - point.y, 0.0) + max(depth, 0.0), swell);
}

fn core_extinction(layer: CloudLayer) -> f32 {
    return 1.0 / mix(1.0 / HARD_EXTINCTION, 1.0 / SOFT_EXTINCTION, layer.softness * layer.softness);
}

// `blur` widens the fringe, for a step that is longer than that.
fn extinction(layer: CloudLayer, cloud: CloudPoint, blur: f32) -> f32 {
    let fringe = 0.01 + 0.13 * cloud.torn * cloud.torn + 0.1 * layer.softness * layer.softness;
    let share = saturate((cloud.depth + blur * 0.3) / (fringe + blur));
    return share * mix(1.0, share * 0.7 + 0.1, cloud.torn) * core_extinction(layer);
}
