// The light that leaves the water.

// The index of air over that of water.
const INTO_WATER = 0.75;
// Light goes down to the bed and back, and neither way is upright.
const PATH_PER_DEPTH = 2.3;
// Waves too fine to see hide their far sides, so rough water mirrors a higher sky.
const ROUGH_LIFT = 1.3;
const FOAM_ALBEDO = 0.6;

// A point of the surface, and the bed that is seen through it.
struct WaterPoint {
    sea: WaterUniforms,
    point: vec3f,
    waves: Waves,
    footprint: f32,
    depth: f32,
    bed: vec3f,
    mirrored_ray: vec3f,
}

fn water_at(sea: WaterUniforms, ray: vec3f, span: f32, bed_altitude: f32) -> WaterPoint {
    var water: WaterPoint;
    water.sea = sea;
    water.point = world.frame.eye + ray * span;
    water.footprint = span * world.frame.pixel * inverseSqrt(max(abs(ray.y), 0.004));
    water.waves = waves_at(sea, water.point.xz, water.footprint, select(2, 6, IS_HIGH));
    water.depth = max(sea.level - bed_altitude, 0.0);
    var bent = vec3f(0.0, -1.0, 0.0);
    if IS_HIGH {
        bent = refract(ray, water.waves.normal, INTO_WATER);
    }
    let travel = min(water.depth, sea.clarity * 4.0) / max(-bent.y, 0.5);
    let below = water.point.xz + bent.xz * travel;
    water.bed = vec3f(below.x, sea.level - water.depth, below.y);
    let mirrored = reflect(ray, water.waves.normal);
    let rise = abs(mirrored.y) + water.waves.roughness * ROUGH_LIFT;
    water.mirrored_ray = normalize(vec3f(mirrored.x, rise, mirrored.z));
    return water;
}

// The land that a ray runs into within `farthest` metres, with its cover of the sky in w.
fn land_along(origin: vec3f, ray: vec3f, farthest: f32, steps: i32, noise: f32) -> vec4f {
    let to_summit = max(world.weather.high - origin.y, 0.0) / max(ray.y, 1e-6);
    let longest = min(farthest, to_summit + select(0.0, farthest, ray.y < 0.0));
    var before = vec2f(0.0, max(origin.y - world.shadows.datum - shadow_at(origin.xz).z, 0.01));
    var found = -1.0;
    for (var index = 0; index < steps && found < 0.0; index++) {
        let share = (f32(index) + 0.75 + noise * 0.25) / f32(steps);
        let travelled = longest * share * share * (0.3 + 0.7 * share);
        let point = origin + ray * travelled;
        let clearance = point.y - world.shadows.datum - shadow_at(point.xz).z;
        if clearance < 0.0 {
            found = mix(before.x, travelled, before.y / (before.y - clearance));
        }
        before = vec2f(travelled, clearance);
    }
    let point = origin + ray * max(found, 0.0);
    let sunlit = ground_sunlit(shadow_at(point.xz)) * under_clouds(point);
    let aerial = aerial_perspective(world.weather, light, origin.y, ray, max(found, 0.0), 1.0, 0.7);
    let radiance = ground_light(baked_ground(point), point.y, sunlit, -ray);
    return vec4f(radiance * aerial.through + aerial.added, step(0.0, found));
}

// The light that deep water sends back up.
fn deep_light(sea: WaterUniforms, sunlit: f32) -> vec3f {
    return level_light(sea.colour, 0.3 + 0.7 * sunlit);
}

fn water_light(
    water: WaterPoint, ray: vec3f, bed_slope: f32, bed_light: vec3f, mirrored: vec3f, sunlit: f32,
) -> vec3f {
    let waves = water.waves;
    let clearness = water_transmittance(water.sea, water.depth * PATH_PER_DEPTH);
    let below = mix(deep_light(water.sea, sunlit), bed_light, clearness);
    // The waterline is soft, as the last ripples wet the shore.
    let wet = saturate(water.depth * 6.0);
    let fresnel = fresnel_schlick(dot(waves.normal, -ray) + waves.roughness * ROUGH_LIFT) * wet;
    let lobe = specular_ggx(waves.normal, waves.roughness + 0.02, -ray, world.weather.to_sun);
    let sparkle = light.sun_low * sunlit * lobe * (1.0 - world.weather.overcast) * wet;
    let run = water.depth / max(bed_slope, 0.012);
    let patchiness = select(0.0, noise2(water.point.xz / (40.0 + water.sea.surf * 120.0)).z * 0.6, IS_HIGH);
    let foam = foam_at(water.sea, run, waves, patchiness, water.footprint) * wet;
    return mix(mix(below, mirrored, fresnel) + sparkle, level_light(vec3f(FOAM_ALBEDO), sunlit), foam);
}
