// The light that leaves the water.

// A point of the surface, and the bed that is seen through it.
struct Lake {
    sea: Sea,
    point: vec3f,
    waves: Waves,
    footprint: f32,
    depth: f32,
    bed: vec3f,
    mirrored_ray: vec3f,
}

fn lake_at(sea: Sea, ray: vec3f, span: f32, bed_altitude: f32) -> Lake {
    var lake: Lake;
    lake.sea = sea;
    lake.point = stage.frame.eye + ray * span;
    lake.footprint = span * stage.frame.pixel * inverseSqrt(max(abs(ray.y), 0.004));
    lake.waves = waves_at(sea, lake.point.xz, lake.footprint, select(2, 6, IS_HIGH));
    lake.depth = max(sea.level - bed_altitude, 0.0);
    var bent = vec3f(0.0, -1.0, 0.0);
    if IS_HIGH {
        bent = refract(ray, lake.waves.normal, 0.75);
    }
    let travel = min(lake.depth, sea.clarity * 4.0) / max(-bent.y, 0.5);
    lake.bed = vec3f(lake.point.x + bent.x * travel, sea.level - lake.depth, lake.point.z + bent.z * travel);
    // Waves too fine to see hide their far sides, so rough water mirrors a higher sky.
    let mirrored = reflect(ray, lake.waves.normal);
    lake.mirrored_ray = normalize(vec3f(mirrored.x, abs(mirrored.y) + lake.waves.roughness * 1.3, mirrored.z));
    return lake;
}

// The land that a ray runs into within `farthest` metres, with its cover of the sky in w.
fn land_along(origin: vec3f, ray: vec3f, farthest: f32, steps: i32, noise: f32) -> vec4f {
    let longest = min(farthest, max(stage.weather.high - origin.y, 0.0) / max(ray.y, 1e-6) + select(0.0, farthest, ray.y < 0.0));
    var before = vec2f(0.0, max(origin.y - stage.shadows.datum - shadow_at(origin.xz).z, 0.01));
    var found = -1.0;
    for (var index = 0; index < steps && found < 0.0; index++) {
        let share = (f32(index) + 0.75 + noise * 0.25) / f32(steps);
        let travelled = longest * share * share * (0.3 + 0.7 * share);
        let point = origin + ray * travelled;
        let clearance = point.y - stage.shadows.datum - shadow_at(point.xz).z;
        if clearance < 0.0 {
            found = mix(before.x, travelled, before.y / (before.y - clearance));
        }
        before = vec2f(travelled, clearance);
    }
    let point = origin + ray * max(found, 0.0);
    let sunlit = ground_sunlit(shadow_at(point.xz)) * under_clouds(point);
    let veil = veil_along(stage.weather, light, origin.y, ray, max(found, 0.0), 1.0, 0.7);
    return vec4f(ground_light(painted_ground(point), point.y, sunlit, -ray) * veil.through + veil.added, step(0.0, found));
}

// The light that deep water sends back up.
fn deep_light(sea: Sea, sunlit: f32) -> vec3f {
    return level_light(sea.colour, 0.3 + 0.7 * sunlit);
}

fn lake_light(lake: Lake, ray: vec3f, bed_slope: f32, bed_light: vec3f, mirrored: vec3f, sunlit: f32) -> vec3f {
    let below = mix(deep_light(lake.sea, sunlit), bed_light, water_transmittance(lake.sea, lake.depth * 2.3));
    // The waterline is soft, as the last ripples wet the shore.
    let wet = saturate(lake.depth * 6.0);
    let fresnel = fresnel_schlick(dot(lake.waves.normal, -ray) + lake.waves.roughness * 1.3) * wet;
    let sun = light.sun_low * sunlit;
    let sparkle = sun * glint(lake.waves.normal, lake.waves.roughness + 0.02, -ray, stage.weather.to_sun) * (1.0 - stage.weather.overcast) * wet;
    let run = lake.depth / max(bed_slope, 0.012);
    let patchiness = select(0.0, noise2(lake.point.xz / (40.0 + lake.sea.surf * 120.0)).z * 0.6, IS_HIGH);
    let foam = foam_at(lake.sea, run, lake.waves, patchiness, lake.footprint) * wet;
    return mix(mix(below, mirrored, fresnel) + sparkle, level_light(vec3f(0.6), sunlit), foam);
}
