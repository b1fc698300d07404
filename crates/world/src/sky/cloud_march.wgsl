// Marches through the cloud layer. Lengths are in cloud widths.
// Whatever includes this binds `light`, `tiling`, `cloud_map`, and a `world` with the weather and the panorama.

const THICKNESS = 0.62;
const EARTH_RADIUS = 6360000.0;
const FARTHEST = 100000.0;

// Roughly how far inside a cloud a point is; negative outside. y is its height above the base.
fn depth_inside(point: vec3f, octaves: i32) -> f32 {
    let plan = cloud_plan(cloud_map, tiling, world.weather, point.xz * world.weather.cloud_scale);
    var billows = 0.0;
    var place = point * 4.2;
    var weight = 0.17;
    for (var octave = 0; octave < octaves; octave++) {
        place = TURN_3 * place;
        billows += (abs(noise3(place).w) - 0.36) * weight;
        place *= 2.45;
        weight *= 0.48;
    }
    let heap = min(plan.x, 1.5 + 0.15 * plan.x) * 0.2;
    let lift = max(point.y, 0.0) / (1.0 + 0.25 * plan.z);
    let sides = heap - lift * (0.25 + 1.15 * lift) + billows;
    return min(sides, (point.y - 0.04) * 1.3 + billows * (0.3 + 0.7 * world.weather.overcast));
}

fn extinction(depth: f32) -> f32 {
    return saturate(depth / (0.03 + 0.25 * world.weather.cloud_softness * world.weather.cloud_softness)) * mix(75.0, 14.0, world.weather.cloud_softness);
}

fn cloud_light(point: vec3f, sunward: f32) -> vec3f {
    var optical_depth = 0.0;
    var stride = 0.022;
    var travelled = 0.0;
    for (var index = 0; index < 4; index++) {
        let probe = point + world.weather.to_sun * (travelled + stride * 0.6);
        optical_depth += saturate(depth_inside(probe, world.panorama.octaves - 1 - index / 2) * 14.0 + 0.12) * stride * 34.0;
        travelled += stride;
        stride *= 2.3;
    }
    // Thin edges glow towards the sun; deeper in, light has scattered so often that it only diffuses.
    let lining = exp(-optical_depth * 0.9) * (0.06 + 0.6 * phase_cornette_shanks(sunward, 0.6));
    let diffused = 0.105 / (1.0 + optical_depth * 0.6);
    let height = saturate(point.y / (THICKNESS * 0.5));
    let bounce = light.sun_low * saturate(world.weather.to_sun.y) * 0.022;
    let above = cloud_plan(cloud_map, tiling, world.weather, point.xz * world.weather.cloud_scale).x;
    // A base is darkest under the thickest cloud, and where it hangs lowest.
    let base = 0.62 + 0.5 / (1.0 + 2.0 * above * above) + clamp((point.y - 0.04) * 7.0, -0.2, 0.25);
    let heaps = (light.sun_cloud * diffused + light.clear_ambient * (0.5 + 0.5 * height) + bounce * (1.0 - height)) * mix(base, 1.0, height)
        + light.sun_cloud * lining;
    let deck = light.ambient * (1.0 - 0.26 * (above + world.weather.cloud_threshold) + (point.y - 0.04) * 6.0);
    return mix(heaps, max(deck, light.ambient * 0.4), world.weather.overcast * 0.85);
}

// The distance at which a ray has climbed this far above the curving Earth.
fn distance_to_climb(ray: vec3f, climb: f32) -> f32 {
    return 2.0 * climb / (ray.y + sqrt(ray.y * ray.y + 2.0 * climb / EARTH_RADIUS));
}

// What is left of a cloud's own light, and of its cover, once the air in front has had its share.
fn behind_air(panorama: Panorama, ray: vec3f, metres: f32, cloud: vec4f) -> vec4f {
    let aerial = aerial_perspective(world.weather, light, panorama.altitude, normalize(ray + vec3f(0.0, metres * 0.5 / EARTH_RADIUS, 0.0)), metres, 1.0, 1.0);
    let kept = aerial.through.g * saturate(2.0 - 2.0 * metres / FARTHEST);
    let own = cloud.rgb * aerial.through + aerial.added * cloud.a;
    // Far clouds melt into the sky behind them rather than into our estimate of it.
    return vec4f(own, cloud.a) * sqrt(kept);
}

fn cirrus(panorama: Panorama, ray: vec3f, sunward: f32) -> vec4f {
    let metres = distance_to_climb(ray, panorama.base + 7000.0 - panorama.eye.y);
    let ground = (panorama.eye.xz + ray.xz * metres) / 95000.0;
    let veils = textureSampleLevel(cloud_map, tiling, ground, 0.0).y;
    let wisps = textureSampleLevel(cloud_map, tiling, ground * 4.3 + veils * 0.012, 0.0).y;
    let body = max(veils * 0.55 + wisps * 0.3 + world.weather.cirrus * 1.5 - 0.65, 0.0);
    let cover = (1.0 - exp(-body * body * 0.7)) * saturate(world.weather.cirrus * 8.0) * 0.8;
    let own = light.sun_cirrus * (0.13 + 0.7 * phase_cornette_shanks(sunward, 0.6)) + light.clear_ambient;
    return behind_air(panorama, ray, metres * 0.55, vec4f(own, 1.0) * cover);
}

// The clouds along a ray from a panorama's eye: their own light, and in w what they let through.
fn marched_clouds(panorama: Panorama, ray: vec3f, jitter: f32) -> vec4f {
    let sunward = dot(ray, world.weather.to_sun);
    let scale = world.weather.cloud_scale;
    let eye = (panorama.eye - vec3f(0.0, panorama.base, 0.0)) / scale;
    let end = min(distance_to_climb(ray, (THICKNESS - eye.y) * scale), FARTHEST) / scale;
    var travelled = distance_to_climb(ray, -eye.y * scale) / scale;
    travelled += jitter;

    var seen = vec4f(0.0);
    var hidden = 0.0;
    var steps = 0;
    // Lighting costs more than marching, so each stretch of cloud is lit once, at its centre of opacity.
    for (var stretch = 0; stretch < 4 && seen.a < 0.99 && travelled < end && steps < world.panorama.steps; stretch++) {
        var opacity = 0.0;
        var centre = vec4f(0.0);
        let enough = select(0.55, 0.99, stretch == 3);
        for (; travelled < end && steps < world.panorama.steps && opacity < enough; steps++) {
            var point = eye + ray * travelled;
            point.y += travelled * travelled * scale * 0.5 / EARTH_RADIUS;
            let depth = depth_inside(point, world.panorama.octaves);
            if depth < -0.05 && opacity > 0.03 {
                break;
            }
            let stride = max(-depth * 0.9, (0.007 + travelled * 0.0016) * world.panorama.coarseness * (1.0 + f32(steps) * 0.03));
            let added = (1.0 - opacity) * (1.0 - exp(-extinction(depth) * stride));
            centre += vec4f(point, travelled) * added;
            opacity += added;
            travelled += stride;
        }
        centre /= max(opacity, 1e-6);
        let own = behind_air(panorama, ray, centre.w * scale, vec4f(cloud_light(centre.xyz, sunward), 1.0));
        // `seen.a` counts what hides the clouds behind; the haze in front of a far cloud hides nothing of the sky.
        let share = opacity * (1.0 - seen.a);
        seen += vec4f(own.rgb, 1.0) * share;
        hidden += own.a * share;
    }
    let high = cirrus(panorama, ray, sunward) * (1.0 - seen.a);
    return vec4f(min(seen.rgb + high.rgb, vec3f(1e4)), saturate(1.0 - hidden - high.a));
}
