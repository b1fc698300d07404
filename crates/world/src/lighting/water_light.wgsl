// The light that leaves the water.

// The index of air over that of water.
const INTO_WATER = 0.75;
// Light goes down to the bed and back, and neither way is upright.
const PATH_PER_DEPTH = 2.3;
// Waves too fine to see hide their far sides, so rough water mirrors a higher sky.
const ROUGH_LIFT = 1.3;
const FOAM_ALBEDO = 0.72;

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

// Of the sea, a pool, a lake or a river, with its foam. `bed_slope` tells how far off the shore is.
// Where a shader knows that nothing `runs`, its compiler drops that work.
fn water_surface(
    sea: WaterUniforms, stream: Stream, point: vec3f, depth: f32, bed_slope: f32, footprint: f32, runs: bool,
) -> Waves {
    var waves = waves_at(sea, point.xz, footprint, select(2, 8, IS_HIGH));
    if HAS_RIVERS && runs {
        let shrink = world.rings.shrink;
        let octaves = select(2, 5, IS_HIGH);
        waves = running(waves, stream, point / shrink, depth / shrink, footprint / shrink, octaves);
    }
    if (HAS_WATER || HAS_POOLS) && sea.surf > 0.0 && (IS_HIGH || HAS_POOLS || !runs) {
        let is_sea = HAS_WATER && sea.level == world.sea.level;
        waves = with_surf(waves, sea, point, depth / max(bed_slope, 0.012), footprint, is_sea);
    }
    return waves;
}

// A grazing ray's footprint is drawn out along the water.
fn footprint_on_water(across: f32, ray: vec3f, stream: Stream) -> f32 {
    return across * inverseSqrt(clamp(abs(ray.y - dot(stream.fall, ray.xz)), 0.004, 1.0));
}

fn water_at(
    sea: WaterUniforms, stream: Stream, ray: vec3f, span: f32, depth: f32, bed_slope: f32, runs: bool,
) -> WaterPoint {
    var water: WaterPoint;
    water.sea = sea;
    water.point = world.frame.eye + ray * span;
    water.footprint = footprint_on_water(span * world.frame.pixel, ray, stream);
    water.depth = max(depth, 0.0);
    water.waves = water_surface(sea, stream, water.point, water.depth, bed_slope, water.footprint, runs);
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

// How far a ray goes before it runs into the land, or less than 0 if that is not within `farthest` metres.
fn span_to_land(origin: vec3f, ray: vec3f, farthest: f32, steps: i32, noise: f32) -> f32 {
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
    return found;
}

// The light of the `ground` that is so far along a ray.
fn light_from(origin: vec3f, ray: vec3f, span: f32, ground: GroundPoint, unshaded: f32) -> vec3f {
    let point = origin + ray * span;
    let sunlit = ground_sunlit(shadow_at(point.xz)) * under_clouds(point) * unshaded;
    let aerial = aerial_perspective(world.weather, light, origin.y, ray, span, 1.0, 0.7);
    return ground_light(ground, point.y, sunlit, -ray) * aerial.through + aerial.added;
}

// The land that a ray runs into, with its cover of the sky in w.
fn land_along(origin: vec3f, ray: vec3f, farthest: f32, steps: i32, noise: f32) -> vec4f {
    let found = span_to_land(origin, ray, farthest, steps, noise);
    let span = max(found, 0.0);
    return vec4f(light_from(origin, ray, span, baked_ground(origin + ray * span), 1.0), step(0.0, found));
}

// The low tier's mirror of the land: a few steps over its map, and no plants. From high up, water mirrors
// little else than the sky.
fn coarse_reflection(water: WaterPoint, sky: vec3f, noise: f32) -> vec3f {
    const STEPS = 7;
    const HIGHEST_EYE = 150.0;
    let strength = saturate(2.0 - 2.0 * (world.frame.eye.y - water.point.y) / HIGHEST_EYE);
    if strength == 0.0 {
        return sky;
    }
    let span = span_to_land(water.point, water.mirrored_ray, world.rings.reach.x * 1.5, STEPS, noise);
    let albedo = baked_albedo(water.point + water.mirrored_ray * max(span, 0.0));
    let land = level_light(albedo, 0.7 * (1.0 - world.weather.clouded));
    let hazed = mix(land, light.ambient, 0.3 * span / (span + 8000.0));
    return mix(sky, hazed, strength * f32(span >= 0.0));
}

// The light that deep water sends back up.
fn deep_light(sea: WaterUniforms, sunlit: f32) -> vec3f {
    return level_light(sea.colour, 0.3 + 0.7 * sunlit);
}

// The share of the bed's light that comes through, and what the water adds to that.
fn through_depth(sea: WaterUniforms, waves: Waves, depth: f32, sunlit: f32) -> mat2x3f {
    // Bubbles scatter the light back before it has lost much of its colour.
    const CLOUDED = vec3f(0.13, 0.19, 0.18);
    let clearness = water_transmittance(sea, depth * PATH_PER_DEPTH);
    let clouded = waves.bubbles * 0.6;
    let own = mix(deep_light(sea, sunlit) * (1.0 - clearness), level_light(CLOUDED, sunlit), clouded);
    return mat2x3f(clearness * (1.0 - clouded), own);
}

fn foam_albedo(waves: Waves) -> f32 {
    return FOAM_ALBEDO * (0.68 + 0.32 * clamp(waves.churn, -1.5, 1.0));
}

// Light spreads within foam, so even a steep face of it is lit from above, and from a low sun behind it.
fn foam_normal(normal: vec3f) -> vec3f {
    return normalize(normal + vec3f(0.0, 1.5, 0.0) + world.weather.to_sun * 1.2);
}

// The waterline is soft, as the last ripples wet the shore.
fn wetness(depth: f32) -> f32 {
    return saturate(depth * 14.0 / world.rings.shrink);
}

fn water_light(water: WaterPoint, ray: vec3f, bed_light: vec3f, mirrored: vec3f, sunlit: f32) -> vec3f {
    let waves = water.waves;
    let through = through_depth(water.sea, waves, water.depth, sunlit);
    let below = bed_light * through[0] + through[1];
    let fresnel = fresnel_schlick(dot(waves.normal, -ray) + waves.roughness * ROUGH_LIFT);
    let lobe = specular_ggx(waves.normal, waves.roughness + 0.02, -ray, world.weather.to_sun);
    let sparkle = light.sun_low * sunlit * lobe * (1.0 - world.weather.overcast);
    let facing = saturate(dot(foam_normal(waves.normal), world.weather.to_sun) * 0.8 + 0.12);
    let foam = foam_albedo(waves) * (light.sun_low * (facing * sunlit / PI) + light.ambient);
    let own = mix(mix(below, mirrored, fresnel) + sparkle, foam, waves.foam);
    return mix(bed_light, own, wetness(water.depth));
}
