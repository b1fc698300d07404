// What all the walks share. In this crate a `ray` is a direction, and a `span` is a distance along it.

// What a ray can meet. Those after PLAIN have two sides.
const MISSED = 0u;
const LAND = 1u;
const PLAIN = 2u;
const SEA = 3u;
const OBJECT = 4u;
const PLANT = 5u;
const FRESH_WATER = 6u;

// Why a ray is cast. The second may stop at any hit.
const TO_SURFACE = 0u;
const TO_SUN = 1u;
const TO_LAMP = 2u;

// The nearest thing that a ray has met so far.
struct Hit {
    span: f32,
    kind: u32,
    // Which instance or plant, and which triangle of it.
    index: u32,
    triangle: u32,
    // Which copy of a twig that belongs to, or 0.
    twig: u32,
    // The weights of the triangle's second and third corner.
    barycentrics: vec2f,
}

// A direction that can be divided by.
fn nonzero(ray: vec3f) -> vec3f {
    return select(ray, vec3f(1e-12), abs(ray) < vec3f(1e-12));
}

// Where a ray enters a box, unless it is past it or beyond `farthest` by then: the slab test of Kay and
// Kajiya (1986). The exit is put off by a few roundings, so that no ray slips past a flat box.
fn box_entry(low: vec3f, high: vec3f, origin: vec3f, inverse_ray: vec3f, farthest: f32) -> f32 {
    let one = (low - origin) * inverse_ray;
    let other = (high - origin) * inverse_ray;
    let enter = min(one, other);
    let leave = max(one, other);
    let near = max(max(enter.x, enter.y), max(enter.z, 0.0));
    return select(NOTHING, near, near <= min(min(leave.x, leave.y), min(leave.z, farthest)) * 1.000001);
}
