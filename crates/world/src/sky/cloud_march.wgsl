// Marches a ray through the cloud layer. `clouds.rs` says how the clouds work.
//
// Lengths are in cloud widths unless they are called metres, and a point's y is its height above the base.
// Whatever includes this binds `light`, `tiling`, `cloud_map`, and a `world` with `weather` and `panorama`.

const THICKNESS = 0.62;
// The flat undersides lie a little inside the layer, which leaves room for their billows.
const UNDERSIDE = 0.04;
// In metres.
const EARTH_RADIUS = 6360000.0;
const FARTHEST = 100000.0;
const CIRRUS_TILE = 95000.0;
// How forward droplets and ice scatter, once a few bounces have widened their true peak.
const CLOUD_ASYMMETRY = 0.6;
// For each cloud width, deep inside the hardest and the softest cloud.
const HARD_EXTINCTION = 75.0;
const SOFT_EXTINCTION = 14.0;

fn cover_over(point: vec3f) -> vec3f {
    return cloud_cover(cloud_map, tiling, world.weather, point.xz * world.weather.cloud_scale);
}

// The absolute value of noise has creases, between which it swells like a cauliflower.
fn billows_at(point: vec3f, octaves: i32) -> f32 {
    // About the mean of that absolute value, so that more octaves do not make a cloud larger.
    const MEAN = 0.36;
    const LACUNARITY = 2.45;
    const GAIN = 0.48;
    var billows = 0.0;
    var place = point * 4.2;
    var weight = 0.17;
    for (var octave = 0; octave < octaves; octave++) {
        place = TURN_3 * place;
        billows += (abs(noise3(place).w) - MEAN) * weight;
        place *= LACUNARITY;
        weight *= GAIN;
    }
    return billows;
}

// Roughly how far inside a cloud a point is; negative outside.
fn depth_inside(point: vec3f, octaves: i32) -> f32 {
    let cover = cover_over(point);
    let billows = billows_at(point, octaves);
    // The thickest cover is capped, so that its heaps stay within the layer.
    let heap = min(cover.x, 1.5 + 0.15 * cover.x) * 0.2;
    let lift = max(point.y, 0.0) / (1.0 + 0.25 * cover.z);
    let inside_dome = heap - lift * (0.25 + 1.15 * lift) + billows;
    // Fair-weather clouds are flat underneath, and an overcast deck is lumpy.
    let above_underside = (point.y - UNDERSIDE) * 1.3 + billows * (0.3 + 0.7 * world.weather.overcast);
    return min(inside_dome, above_underside);
}

fn extinction(depth: f32) -> f32 {
    let softness = world.weather.cloud_softness;
    let fringe = 0.03 + 0.25 * softness * softness;
    return saturate(depth / fringe) * mix(HARD_EXTINCTION, SOFT_EXTINCTION, softness);
}

// From four ever longer steps, with less detail the farther they are.
fn optical_depth_to_sun(point: vec3f) -> f32 {
    const EXTINCTION = 34.0;
    const STRIDE_GROWTH = 2.3;
    var optical_depth = 0.0;
    var stride = 0.022;
    var travelled = 0.0;
    for (var index = 0; index < 4; index++) {
        let probe = point + world.weather.to_sun * (travelled + stride * 0.6);
        let density = saturate(depth_inside(probe, world.panorama.octaves - 1 - index / 2) * 14.0 + 0.12);
        optical_depth += density * stride * EXTINCTION;
        travelled += stride;
        stride *= STRIDE_GROWTH;
    }
    return optical_depth;
}

// The radiance of a point in a cloud. `sunward` is the cosine between the eye's ray and the sun.
fn cloud_light(point: vec3f, sunward: f32) -> vec3f {
    let optical_depth = optical_depth_to_sun(point);
    // Thin edges glow towards the sun, by Beer's law. Deeper in, light has scattered so often that it
    // diffuses, and falls off far more slowly.
    let lining = exp(-optical_depth * 0.9) * (0.06 + 0.6 * phase_cornette_shanks(sunward, CLOUD_ASYMMETRY));
    let diffused = 0.105 / (1.0 + optical_depth * 0.6);
    let height = saturate(point.y / (THICKNESS * 0.5));
    let from_sky = light.clear_ambient * (0.5 + 0.5 * height);
    let from_ground = light.sun_low * saturate(world.weather.to_sun.y) * 0.022 * (1.0 - height);
    // An underside is darkest below the thickest cloud, and where it hangs lowest.
    let cover = cover_over(point).x;
    let hang = point.y - UNDERSIDE;
    let underside = 0.62 + 0.5 / (1.0 + 2.0 * cover * cover) + clamp(hang * 7.0, -0.2, 0.25);
    let body = (light.sun_cloud * diffused + from_sky + from_ground) * mix(underside, 1.0, height);
    let heap = body + light.sun_cloud * lining;
    // A deck sends down just what the meter took for the skylight, mottled by its thickness.
    let deck = light.ambient * (1.0 - 0.26 * (cover + world.weather.cloud_threshold) + hang * 6.0);
    return mix(heap, max(deck, light.ambient * 0.4), world.weather.overcast * 0.85);
}

// The metres after which a ray has climbed so many above the curving Earth.
fn distance_to_climb(ray: vec3f, climb: f32) -> f32 {
    return 2.0 * climb / (ray.y + sqrt(ray.y * ray.y + 2.0 * climb / EARTH_RADIUS));
}

// What is left of a cloud's own light, and of its opacity, once the air in front has had its share.
fn behind_air(panorama: Panorama, ray: vec3f, metres: f32, cloud: vec4f) -> vec4f {
    let over_flat_earth = normalize(ray + vec3f(0.0, metres * 0.5 / EARTH_RADIUS, 0.0));
    let air = aerial_perspective(world.weather, light, panorama.altitude, over_flat_earth, metres, 1.0, 1.0);
    let kept = air.through.g * saturate(2.0 - 2.0 * metres / FARTHEST);
    let own = cloud.rgb * air.through + air.added * cloud.a;
    // Far clouds melt into the sky behind them rather than into our estimate of it.
    return vec4f(own, cloud.a) * sqrt(kept);
}

// A sheet too thin to need a march: its own light, and in w its opacity.
fn cirrus(panorama: Panorama, ray: vec3f, sunward: f32) -> vec4f {
    let metres = distance_to_climb(ray, panorama.base + CIRRUS_HEIGHT - panorama.eye.y);
    let ground = (panorama.eye.xz + ray.xz * metres) / CIRRUS_TILE;
    let bands = textureSampleLevel(cloud_map, tiling, ground, 0.0).y;
    let wisps = textureSampleLevel(cloud_map, tiling, ground * 4.3 + bands * 0.012, 0.0).y;
    let body = max(bands * 0.55 + wisps * 0.3 + world.weather.cirrus * 1.5 - 0.65, 0.0);
    let opacity = (1.0 - exp(-body * body * 0.7)) * saturate(world.weather.cirrus * 8.0) * 0.8;
    let phase = 0.13 + 0.7 * phase_cornette_shanks(sunward, CLOUD_ASYMMETRY);
    let own = light.sun_cirrus * phase + light.clear_ambient;
    // Most of the way up there is through thin air.
    return behind_air(panorama, ray, metres * 0.55, vec4f(own, 1.0) * opacity);
}

// The clouds along a ray from a panorama's eye: their own light, and in w what they let through.
// Lighting costs more than marching, so the ray is cut into a few segments of cloud, and each is lit once, at
// its centre of opacity.
fn marched_clouds(panorama: Panorama, ray: vec3f, jitter: f32) -> vec4f {
    const SEGMENTS = 4;
    // The opacity at which a segment ends, and at which the march does.
    const SEGMENT_OPACITY = 0.55;
    const OPAQUE = 0.99;
    let sunward = dot(ray, world.weather.to_sun);
    let scale = world.weather.cloud_scale;
    let most_steps = world.panorama.steps;
    let eye = (panorama.eye - vec3f(0.0, panorama.base, 0.0)) / scale;
    let end = min(distance_to_climb(ray, (THICKNESS - eye.y) * scale), FARTHEST) / scale;
    var travelled = distance_to_climb(ray, -eye.y * scale) / scale + jitter;

    // In w, what hides the clouds behind. Less hides the sky, since the haze before a far cloud is the sky.
    var seen = vec4f(0.0);
    var sky_hidden = 0.0;
    var steps = 0;
    for (var segment = 0; segment < SEGMENTS; segment++) {
        if seen.a >= OPAQUE || travelled >= end || steps >= most_steps {
            break;
        }
        var opacity = 0.0;
        var centre = vec4f(0.0);
        let enough = select(SEGMENT_OPACITY, OPAQUE, segment == SEGMENTS - 1);
        for (; travelled < end && steps < most_steps && opacity < enough; steps++) {
            var point = eye + ray * travelled;
            point.y += travelled * travelled * scale * 0.5 / EARTH_RADIUS;
            let depth = depth_inside(point, world.panorama.octaves);
            let has_left_cloud = depth < -0.05 && opacity > 0.03;
            if has_left_cloud {
                break;
            }
            // Steps lengthen with distance, and as they run out. In clear air they go nearly to the cloud.
            let least = (0.007 + travelled * 0.0016) * world.panorama.coarseness * (1.0 + f32(steps) * 0.03);
            let stride = max(-depth * 0.9, least);
            let added = (1.0 - opacity) * (1.0 - exp(-extinction(depth) * stride));
            centre += vec4f(point, travelled) * added;
            opacity += added;
            travelled += stride;
        }
        centre /= max(opacity, 1e-6);
        let own = behind_air(panorama, ray, centre.w * scale, vec4f(cloud_light(centre.xyz, sunward), 1.0));
        let share = opacity * (1.0 - seen.a);
        seen += vec4f(own.rgb, 1.0) * share;
        sky_hidden += own.a * share;
    }
    let high = cirrus(panorama, ray, sunward) * (1.0 - seen.a);
    // The light must fit a half float.
    return vec4f(min(seen.rgb + high.rgb, vec3f(1e4)), saturate(1.0 - sky_hidden - high.a));
}
