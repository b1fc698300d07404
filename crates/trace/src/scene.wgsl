// What the tracer reads, and the nearest of all things along a ray. The prelude sets its switches.

// They share a buffer, as a kernel may bind only eight. No array goes into a uniform, which the Pi may misread.
struct Lists {
    groves: array<Grove, 4>,
    // The sea, then the pools.
    waters: array<Sea, 33>,
    // The last is a blank.
    lamps: array<Lamp>,
}

@group(0) @binding(15) var<uniform> job: Job;
@group(0) @binding(17) var<storage> pyramid: array<f32>;
@group(0) @binding(18) var<storage> groves: array<vec4u>;
@group(0) @binding(19) var<storage> nodes: array<Node>;
@group(0) @binding(20) var<storage> triangles: array<Triangle>;
@group(0) @binding(21) var<storage> instances: array<Instance>;
@group(0) @binding(22) var<storage> joints: array<Joint>;
@group(0) @binding(23) var<storage> lists: Lists;
@group(0) @binding(24) var skins: texture_2d_array<f32>;

// Why a ray is cast. Only the first is stopped by water.
const TO_SURFACE = 0u;
const TO_SUN = 1u;
const TO_LAMP = 2u;

// Makes a kernel take every binding above.
fn use_world() {
    use_stage();
    _ = job.root + groves[0].x + nodes[0].first + triangles[0].texturing + instances[0].root + joints[0].form + lists.lamps[0].instance;
    _ = pyramid[0] + textureSampleLevel(skins, tiling, vec2f(), 0, 0.0).x;
}

// The next crossing of the sea's surface, or of a block's side where that is wet.
fn hit_sea(origin: vec3f, ray: vec3f) -> f32 {
    let level = (stage.sea.level - origin.y) / steady(ray).y;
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
        let drop = (stage.rings.plain - origin.y) / steady(ray).y;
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
