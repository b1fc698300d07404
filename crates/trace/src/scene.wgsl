// The nearest of all things along a ray. `buffers.rs` binds the scene, and sets the switches in the prelude.
// Whatever includes this binds `params`.

// They share a buffer, as a kernel may bind only eight. The Pi may misread an array in a uniform.
struct SceneTables {
    quadtrees: array<PlantQuadtree, HABITATS>,
    plant_models: array<PlantModel, PLANT_MODELS>,
    materials: array<SurfaceMaterial, MOST_MATERIALS>,
    // The sea, then the pools.
    waters: array<WaterUniforms, 1u + MOST_POOLS>,
    // The last is a blank.
    lamps: array<Lamp>,
}

const THE_SEA = 0u;
// A block's water stops at this share of its width, so that the land's side is always met first.
const BLOCK_WATER_REACH = 0.9999;

// The next crossing of the sea's surface, or of a block's side where that is wet.
fn hit_sea(origin: vec3f, ray: vec3f) -> f32 {
    let level = (world.sea.level - origin.y) / nonzero(ray).y;
    var wet = select(vec2f(level, NOTHING), vec2f(-NOTHING, level), ray.y > 0.0);
    if IS_BLOCK {
        let over = interval_over(origin, ray, BLOCK_WATER_REACH);
        wet = vec2f(max(wet.x, over.x), min(wet.y, over.y));
    }
    return select(NOTHING, select(wet.y, wet.x, wet.x > 0.0), wet.x < wet.y && wet.y > 0.0);
}

fn nearer(hit: Hit, span: f32, kind: u32) -> Hit {
    var nearest = hit;
    nearest.span = min(span, hit.span);
    nearest.kind = select(hit.kind, kind, span < hit.span);
    return nearest;
}

// Without the water. The cheapest go first, since each hit shortens the ray for the rest.
fn cast_ray(origin: vec3f, ray: vec3f, farthest: f32, purpose: u32, starts_low: bool) -> Hit {
    var hit = Hit(farthest, MISSED, 0u, 0u, 0u, vec2f(0.0));
    through_glass = vec3f(1.0);
    if HAS_LAND {
        let drop = (world.rings.plain - origin.y) / nonzero(ray).y;
        hit = nearer(hit, select(NOTHING, drop, drop > 0.0 && !IS_CLAY), PLAIN);
        hit = nearer(hit, hit_land(origin, ray, hit.span, starts_low), LAND);
    }
    if HAS_OBJECTS && (purpose != TO_SUN || hit.kind == MISSED) {
        hit_objects(origin, ray, purpose, &hit);
    }
    if HAS_PLANTS && (purpose != TO_SUN || hit.kind == MISSED) {
        hit_plants(origin, ray, purpose == TO_SUN, &hit);
    }
    return hit;
}
