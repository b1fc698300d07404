// What the tracer reads, and the nearest of all things along a ray. The prelude sets its switches.

// They share a buffer, as a kernel may bind only eight. No array goes into a uniform, which the Pi may misread.
struct Lists {
    groves: array<Grove, 4>,
    // The sea, then the pools.
    waters: array<Sea, 1 + MOST_POOLS>,
    materials: array<SurfaceMaterial, MOST_MATERIALS>,
    // The last is a blank.
    lamps: array<Lamp>,
}

// Why a ray is cast. Only the first is stopped by water.
const TO_SURFACE = 0u;
const TO_SUN = 1u;
const TO_LAMP = 2u;

// The next crossing of the sea's surface, or of a block's side where that is wet.
fn hit_sea(origin: vec3f, ray: vec3f) -> f32 {
    let level = (world.sea.level - origin.y) / steady(ray).y;
    var wet = select(vec2f(level, NOTHING), vec2f(-NOTHING, level), ray.y > 0.0);
    if IS_BLOCK {
        let over = stretch_over(origin, ray, 0.9999);
        wet = vec2f(max(wet.x, over.x), min(wet.y, over.y));
    }
    return select(NOTHING, select(wet.y, wet.x, wet.x > 0.0), wet.x < wet.y && wet.y > 0.0);
}

fn nearer(hit: Hit, span: f32, what: u32) -> Hit {
    let is_nearer = span < hit.span;
    return Hit(min(span, hit.span), select(hit.what, what, is_nearer), hit.which, hit.triangle, hit.shares);
}

fn cast_ray(origin: vec3f, ray: vec3f, farthest: f32, purpose: u32, is_leaving: bool) -> Hit {
    var hit = Hit(farthest, MISSED, 0u, 0u, vec2f(0.0));
    through_glass = vec3f(1.0);
    if HAS_WATER && purpose == TO_SURFACE {
        hit = nearer(hit, hit_sea(origin, ray), SEA);
    }
    if HAS_LAND {
        let drop = (world.rings.plain - origin.y) / steady(ray).y;
        hit = nearer(hit, select(NOTHING, drop, drop > 0.0 && !IS_CLAY), PLAIN);
        hit = nearer(hit, hit_land(origin, ray, hit.span, is_leaving), LAND);
    }
    if HAS_OBJECTS && (purpose != TO_SUN || hit.what == MISSED) {
        hit_objects(origin, ray, purpose, &hit);
    }
    if HAS_PLANTS && (purpose != TO_SUN || hit.what == MISSED) {
        hit_plants(origin, ray, purpose == TO_SUN, &hit);
    }
    return hit;
}
