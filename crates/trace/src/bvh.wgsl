// Walks the hierarchies of models and plants.

struct Node {
    low: vec3f,
    first: u32,
    high: vec3f,
    count: u32,
}

// A corner and two edges. Each corner has a packed normal, colour and place in a picture.
struct Triangle {
    corner: vec3f,
    texturing: u32,
    along: vec3f,
    first_place: u32,
    across: vec3f,
    second_place: u32,
    normals: vec3u,
    third_place: u32,
    roots: vec3u,
}

const MISSED = 0u;
const LAND = 1u;
const PLAIN = 2u;
const SEA = 3u;
const OBJECT = 4u;
const PLANT = 5u;

// The nearest thing that a ray has met so far.
struct Hit {
    span: f32,
    what: u32,
    // Which instance or plant, and which triangle of it.
    which: u32,
    triangle: u32,
    shares: vec2f,
}

// Where a ray enters a box, unless it is past it or beyond `farthest` by then.
fn entry_of(low: vec3f, high: vec3f, origin: vec3f, slowness: vec3f, farthest: f32) -> f32 {
    let one = (low - origin) * slowness;
    let other = (high - origin) * slowness;
    let enter = min(one, other);
    let leave = max(one, other);
    let near = max(max(enter.x, enter.y), max(enter.z, 0.0));
    return select(NOTHING, near, near <= min(min(leave.x, leave.y), min(leave.z, farthest)) * 1.000001);
}

fn texel_of(triangle: Triangle, shares: vec2f) -> vec4f {
    let place = mat3x2f(unpack2x16float(triangle.first_place), unpack2x16float(triangle.second_place), unpack2x16float(triangle.third_place))
        * vec3f(1.0 - shares.x - shares.y, shares);
    let picture = picture_of(triangle.texturing);
    return select(vec4f(1.0), textureSampleLevel(textures, tiling, wrapped(triangle.texturing, place), max(picture, 0), 0.0), picture >= 0);
}

// No two rays meet a triangle at just the same place, so its bits serve as a random number.
fn is_hole(triangle: Triangle, found: vec3f) -> bool {
    let alphas = vec3f(triangle.roots >> vec3u(24u)) / 255.0;
    let alpha = dot(alphas, vec3f(1.0 - found.x - found.y, found.xy)) * texel_of(triangle, found.xy).a;
    return is_clear(triangle.texturing, alpha, 0.5 + 0.5 * random4(bitcast<vec3i>(found)).x);
}

// The children of a node that a ray enters, the nearer first; 0 for none.
fn children_of(first: u32, origin: vec3f, slowness: vec3f, farthest: f32) -> vec2u {
    let entries = vec2f(
        entry_of(nodes[first].low, nodes[first].high, origin, slowness, farthest),
        entry_of(nodes[first + 1u].low, nodes[first + 1u].high, origin, slowness, farthest),
    );
    let children = select(vec2u(0u), first + vec2u(0u, 1u), entries < vec2f(NOTHING));
    return select(children, children.yx, entries.y < entries.x);
}

// Says whether it found a nearer hit. `ray` need not be a unit long, so spans stay the world's.
fn hit_mesh(root: u32, origin: vec3f, ray: vec3f, is_shadow: bool, hit: ptr<function, Hit>) -> bool {
    let slowness = 1.0 / steady(ray);
    let before = (*hit).span;
    var waiting: array<u32, 31>;
    var count = 0u;
    var index = root;
    while index != 0u {
        let node = vec2u(nodes[index].first, nodes[index].count);
        index = 0u;
        if node.y == 0u {
            let children = children_of(node.x, origin, slowness, (*hit).span);
            index = children.x;
            waiting[count] = children.y;
            count += u32(children.y != 0u);
        }
        for (var each = node.x; each < node.x + node.y; each++) {
            // Möller and Trumbore's test, a hair wide so that no ray slips between two triangles.
            let offset = origin - triangles[each].corner;
            let sideways = cross(ray, triangles[each].across);
            let upward = cross(offset, triangles[each].along);
            let found = vec3f(dot(offset, sideways), dot(ray, upward), dot(triangles[each].across, upward)) / dot(triangles[each].along, sideways);
            if min(found.x, found.y) > -1e-4 && found.x + found.y < 1.0001 && found.z > 0.0 && found.z < (*hit).span {
                if !HAS_HOLES || !uses_alpha(triangles[each].texturing) || !is_hole(triangles[each], found) {
                    *hit = Hit(found.z, 0u, 0u, each, found.xy);
                }
            }
        }
        if index == 0u && count > 0u && !(is_shadow && (*hit).span < before) {
            count--;
            index = waiting[count];
        }
    }
    return (*hit).span < before;
}
