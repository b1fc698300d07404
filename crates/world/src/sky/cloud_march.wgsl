// Marches a ray through one layer of cloud. `clouds.rs` says how the clouds work.
//
// Origins are in metres, less the wind's drift. Points are in cloud widths, as in `cloud_shape.wgsl`.

// In metres.
const EARTH_RADIUS = 6360000.0;
const FARTHEST = 160000.0;
// How forward droplets and ice scatter, once a few bounces have widened their true peak.
const CLOUD_ASYMMETRY = 0.6;

// What lies along a ray: its light, with the haze in front of it, and what it lets through.
struct Clouds {
    light: vec3f,
    through: f32,
    // Where it begins and ends, in metres.
    between: vec2f,
}

const CLEAR_AIR = Clouds(vec3f(0.0), 1.0, vec2f(FARTHEST, 0.0));

fn joined(one: Clouds, other: Clouds) -> Clouds {
    let between = vec2f(min(one.between.x, other.between.x), max(one.between.y, other.between.y));
    let is_one_nearer = one.between.x + one.between.y < other.between.x + other.between.y;
    let light = select(other.light + one.light * other.through, one.light + other.light * one.through,
        is_one_nearer);
    return Clouds(light, one.through * other.through, between);
}

// The metres after which a ray has climbed so many. `curvature` is that of the Earth, or less.
fn distance_to_climb(ray: vec3f, climb: f32, curvature: f32) -> f32 {
    return 2.0 * climb / max(ray.y + sqrt(ray.y * ray.y + 2.0 * climb * curvature), 1e-7);
}

// A cloud's radiance behind so many metres of air, and in w the share of it that stands out from the sky.
fn behind_air(origin: vec3f, ray: vec3f, metres: f32, radiance: vec3f) -> vec4f {
    let sunlit = 0.95 - 0.6 * world.weather.clouded;
    let air = aerial_perspective(world.weather, light, origin.y, ray, metres, 1.0, sunlit);
    // Like far land, far clouds melt into the sky behind them rather than into our estimate of it.
    let far = 1.0 - air.clear;
    let kept = (1.0 - far * far * far) * saturate(2.0 - 2.0 * metres / FARTHEST);
    return vec4f(radiance * air.through + air.added, 1.0) * kept;
}

// From ever longer steps, with less detail the farther they are.
fn optical_depth_to_sun(layer: CloudLayer, point: vec3f) -> f32 {
    let steps = world.panorama.octaves + 2;
    let growth = select(2.6, 3.2, steps < 5);
    var optical_depth = 0.0;
    var stride = select(0.012, 0.02, steps < 5);
    var travelled = 0.0;
    for (var index = 0; index < steps; index++) {
        let probe = point + world.weather.to_sun * (travelled + stride * 0.5);
        let cloud = cloud_point(layer, probe, max(world.panorama.octaves - (index + 1) / 2, 1));
        optical_depth += extinction(layer, cloud, stride * 0.25) * stride;
        travelled += stride;
        stride *= growth;
    }
    return optical_depth;
}

// The radiance of a point in a cloud. `sunward` is the cosine between the eye's ray and the sun.
fn cloud_light(layer: CloudLayer, point: vec3f, sunward: f32) -> vec3f {
    let weather = world.weather;
    let place = point * layer.scale + vec3f(0.0, layer.base, 0.0);
    let own = cloud_point(layer, point, world.panorama.octaves);
    let to_sun = optical_depth_to_sun(layer, point);
    let to_sky = own.overhead * core_extinction(layer);
    let is_under_heaps = place.y < weather.heaps.base;
    let heap = layer_shadow(cloud_map, tiling, weather.heaps, weather.to_sun, place) * f32(is_under_heaps);
    let rise = saturate((place.y - weather.high) / max(weather.heaps.base - weather.high, 500.0));
    let sun = mix(sunlight_on(weather, light, place.y), light.sun_cloud, rise) * (1.0 - HEAP_OPACITY * heap);

    let open = 0.8 + 0.3 * clamp(own.swell, -1.0, 0.8);
    // Thin edges glow towards the sun, by Beer's law. Light that has scattered a few times reaches farther
    // and is less forward (Wrenninge and others 2013). What has scattered very often diffuses through all.
    let once = exp(-to_sun) * (0.025 + 0.3 * phase_cornette_shanks(sunward, 0.8));
    let few = exp(-to_sun * 0.2) * (0.078 + 0.2 * phase_cornette_shanks(sunward, 0.45)) * open;
    let direct = (once + few) * land_sunlit(place);
    let diffused = 0.04 / (1.0 + to_sun * 0.12) + saturate(weather.to_sun.y) * 0.07 / (1.0 + to_sky * 0.08);
    let from_sky = light.clear_ambient * (0.42 + 0.65 / (1.0 + to_sky * 0.1)) * open;
    let from_ground = light.sun_low * (saturate(weather.to_sun.y) * 0.012 * (1.0 - weather.clouded));
    let scattered = sun * diffused + from_sky + from_ground;
    // A closed deck sends down about the metered skylight, and less where it is thick or hangs low.
    let hang = clamp((point.y - UNDERSIDE) * 7.0, -0.3, 0.5);
    let deck = light.ambient * (0.3 + 1.1 / (1.0 + own.overhead * 3.0)) * (1.0 + hang);
    // Drops that are large enough to fall let far less light through.
    let leaden = 1.0 - 0.8 * weather.showers * (1.0 - 0.5 * weather.snowy) * (1.0 - exp(-to_sky * 0.03));
    return sun * direct + mix(scattered, deck, weather.overcast * 0.85) * leaden;
}

// Lighting costs more than marching, so the ray is cut into a few segments of cloud, and each is lit once, at
// its centre of opacity. `noise` is from 0 to 1.
fn marched_layer(layer: CloudLayer, origin: vec3f, ray: vec3f, span: f32, noise: f32) -> Clouds {
    // The opacity at which the march ends.
    const OPAQUE = 0.985;
    // Within so many widths, there is one more noise.
    const NEAR = 2.0;
    let scale = layer.scale;
    let most_steps = world.panorama.steps;
    let segments = world.panorama.segments;
    let height = origin.y - layer.base;
    // The land is flat, so only a layer overhead curves down to the horizon.
    let curvature = saturate(-height / 300.0) / EARTH_RADIUS;
    let upward = vec2f(
        distance_to_climb(ray, max(-height, 0.0), curvature),
        distance_to_climb(ray, max(layer.thickness - height, 0.0), curvature),
    );
    let downward = max(vec2f(height - layer.thickness, height), vec2f(0.0)) / max(-ray.y, 1e-7);
    let crossing = select(downward, upward, ray.y > 0.0);
    let end = min(min(crossing.y, span), FARTHEST) / scale;
    let eye = vec3f(origin.x, height, origin.z) / scale;
    let sunward = dot(ray, world.weather.to_sun);
    let fineness = world.panorama.coarseness * (0.6 + 0.8 * noise);
    var travelled = crossing.x / scale;

    var seen = CLEAR_AIR;
    // What hides the clouds behind. Less hides the sky, since the haze before a far cloud is the sky.
    var covered = 0.0;
    var steps = 0;
    for (var segment = 0; segment < segments; segment++) {
        if covered >= OPAQUE || travelled >= end || steps >= most_steps {
            break;
        }
        var opacity = 0.0;
        var centre = vec4f(0.0);
        // The last takes all that is left.
        let left = segments - segment;
        // Its end varies from ray to ray, or it would show as a contour.
        let usual = min(2.0 / f32(left + 1), 0.6) * (0.5 + fract(noise * 3.0));
        let enough = select(usual, 1.0 - (1.0 - OPAQUE) / (1.0 - covered), left == 1);
        for (; travelled < end && steps < most_steps && opacity < enough; steps++) {
            var point = eye + ray * travelled;
            point.y += travelled * travelled * scale * 0.5 * curvature;
            let cloud = cloud_point(layer, point, world.panorama.octaves + i32(travelled < NEAR));
            let has_left_cloud = cloud.depth < -0.05 && opacity > 0.03 && left > 1;
            if has_left_cloud {
                break;
            }
            // Steps lengthen with distance, and as they run out. In clear air they go nearly to the cloud.
            let used = f32(steps) / f32(most_steps);
            let least = (0.0035 + travelled * 0.0016) * fineness * (1.0 + used * used * used * 40.0);
            let stride = min(max(-cloud.depth * (0.7 + 0.3 * noise), least), end - travelled + 1e-5);
            let added = (1.0 - opacity) * (1.0 - exp(-extinction(layer, cloud, 0.0) * stride));
            centre += vec4f(point, travelled) * added;
            opacity += added;
            travelled += stride;
        }
        if opacity > 1e-3 {
            centre /= opacity;
            let metres = centre.w * scale;
            let over_flat_earth = ray + vec3f(0.0, metres * 0.5 * curvature, 0.0);
            let own = behind_air(origin, over_flat_earth, metres, cloud_light(layer, centre.xyz, sunward));
            // The little that is left counts as hidden too, or the sun would shine through any cloud.
            let share = min(opacity * (1.0 - covered) / OPAQUE, 1.0 - covered / OPAQUE);
            covered += opacity * (1.0 - covered);
            seen.light += own.rgb * share;
            seen.through = saturate(seen.through - own.a * share);
            seen.between = vec2f(min(seen.between.x, metres), metres + scale * 0.02);
        }
    }
    return seen;
}
