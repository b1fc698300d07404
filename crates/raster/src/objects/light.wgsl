// The light that leaves an object.

const GLASS_INDEX = 1.5;
// Of the plain that a mirror shows beyond the land.
const PLAIN_ALBEDO = vec3f(0.16, 0.15, 0.13);
// The sun has a size, so even a mirror spreads it this much.
const LEAST_SPREAD = 0.012;
// `specular_ggx` is water's, which mirrors 2% head on. These bring it up to metal's and to glass's.
const METAL_GAIN = 35.0;
const GLASS_GAIN = 2.0;

// What a mirror or a lens shows: sky, land and sea, but no other object.
fn world_along(origin: vec3f, ray: vec3f, roughness: f32, noise: f32) -> vec3f {
    let drop = (select(world.rings.plain, world.sea.level, HAS_WATER) - origin.y) / min(ray.y, -1e-6);
    let is_down = ray.y < 0.0 && drop > 0.0;
    let skyward = vec3f(ray.x, abs(ray.y), ray.z);
    var beyond = sky_along(origin, skyward, clear_sky(skyward), false, roughness);
    if is_down {
        let floor = select(level_light(PLAIN_ALBEDO, 1.0), deep_light(world.sea, 1.0), HAS_WATER);
        beyond = mix(floor, beyond, fresnel_schlick(-ray.y) * 0.8);
    }
    let range = world.rings.reach.x * 3.0;
    let farthest = select(range, min(drop, range), is_down);
    let land = land_along(origin, ray, farthest, select(14, 40, IS_HIGH), noise);
    return mix(beyond, land.rgb, land.a);
}

fn object_radiance(surface: SurfaceSample, point: vec3f, ray: vec3f, sunlit: f32, noise: f32) -> vec3f {
    let material = surface.material;
    let albedo = surface.albedo;
    let normal = surface.normal;
    let spread = material.roughness * material.roughness + LEAST_SPREAD;
    let lamps = lamplight(point, normal, spread, -ray);
    if material.kind == GLOWING {
        return albedo * material.glow;
    }
    let like_ground = GroundPoint(Surface(albedo, normal, 0.0, 0.0), normal, 1.0);
    let matte = ground_light(like_ground, point.y, sunlit, -ray) + albedo * lamps.diffuse;
    if material.kind == MATTE || !HAS_MIRRORS {
        return matte;
    }
    // Glass is taken for a ball, in which a ray leaves at the angle at which it came in.
    let inside = refract(ray, normal, 1.0 / GLASS_INDEX);
    let through = refract(inside, 2.0 * dot(normal, inside) * inside - normal, GLASS_INDEX);
    let is_glass = HAS_GLASS && material.kind == GLASS;
    let is_mapped = IS_HIGH && material.kind == MAPPED;
    let metal = select(f32(!is_glass), material.metal, is_mapped);
    let head_on = mix(vec3f(0.02), albedo, metal);
    let mirrored = mix(head_on, vec3f(1.0), fresnel_schlick(saturate(-dot(normal, ray))));
    var radiance = vec3f(0.0);
    // The first path is mirrored, and the second goes through.
    for (var path = 0; path <= i32(is_glass); path++) {
        let onward = select(normalize(through + ray * 1e-3), reflect(ray, normal), path == 0);
        let seen = world_along(point, onward, spread * 0.4, noise);
        radiance += seen * select((1.0 - mirrored) * albedo, mirrored, path == 0);
    }
    let lobe = specular_ggx(normal, spread, -ray, world.weather.to_sun);
    let gleam = sunlight_on(world.weather, light, point.y) * (sunlit * lobe) + lamps.gleam;
    let blurred = mix(radiance, matte * (0.8 * metal), saturate(material.roughness * 1.3 - 0.1));
    let own = select(vec3f(0.0), matte * (1.0 - metal) + albedo * material.glow, is_mapped);
    return own + blurred + gleam * mix(vec3f(GLASS_GAIN), albedo * METAL_GAIN, metal);
}
