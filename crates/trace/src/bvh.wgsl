// Where a ray meets the triangles of a model or a plant, through the hierarchies that `bvh.rs` packs.

struct Node {
    low: vec3f,
    // The first of its items, or of its two children.
    first: u32,
    high: vec3f,
    // Of its items; 0 if it has children.
    count: u32,
}

// A corner and two edges. Each corner has a packed normal, colour and texture coordinate.
struct Triangle {
    corner: vec3f,
    texturing: u32,
    along: vec3f,
    first_uv: u32,
    across: vec3f,
    second_uv: u32,
    normals: vec3u,
    third_uv: u32,
    // The square roots of the albedo, then alpha.
    colours: vec3u,
    // Of a plant, whose alpha says whether the plant's colour multiplies its own.
    part: u32,
}

// One more than the deepest hierarchy that is built.
const STACK_SIZE = 31u;

fn picture_corners(triangle: Triangle) -> mat3x2f {
    return mat3x2f(
        unpack2x16float(triangle.first_uv),
        unpack2x16float(triangle.second_uv),
        unpack2x16float(triangle.third_uv),
    );
}

fn slice_texel(triangle: Triangle, barycentrics: vec2f, slice: i32) -> vec4f {
    let weights = vec3f(1.0 - barycentrics.x - barycentrics.y, barycentrics);
    let uv = wrapped(triangle.texturing, picture_corners(triangle) * weights, textureDimensions(textures).x);
    return select(vec4f(1.0), textureSampleLevel(textures, tiling, uv, max(slice, 0), 0.0), slice >= 0);
}

fn texel_of(triangle: Triangle, barycentrics: vec2f) -> vec4f {
    return slice_texel(triangle, barycentrics, picture_of(triangle.texturing));
}

// No two rays meet a triangle at just the same place, so the bits of `found` serve as a random number.
fn is_hole(triangle: Triangle, found: vec3f) -> bool {
    let alphas = vec3f(triangle.colours >> vec3u(24u)) / 255.0;
    let alpha = dot(alphas, vec3f(1.0 - found.x - found.y, found.xy)) * texel_of(triangle, found.xy).a;
    return is_clear(triangle.texturing, alpha, 0.5 + 0.5 * random4(bitcast<vec3i>(found)).x);
}

// The barycentrics at which a ray meets a triangle's plane, and in z the distance (Möller and Trumbore 1997,
// "Fast, Minimum Storage Ray/Triangle Intersection").
fn moller_trumbore(index: u32, origin: vec3f, ray: vec3f) -> vec3f {
    let offset = origin - triangles[index].corner;
    let sideways = cross(ray, triangles[index].across);
    let upward = cross(offset, triangles[index].along);
    return vec3f(dot(offset, sideways), dot(ray, upward), dot(triangles[index].across, upward))
        / dot(triangles[index].along, sideways);
}

// The children of a node that a ray enters, the nearer first; 0 for none.
fn children_entered(first: u32, origin: vec3f, inverse_ray: vec3f, farthest: f32) -> vec2u {
    let entries = vec2f(
        box_entry(nodes[first].low, nodes[first].high, origin, inverse_ray, farthest),
        box_entry(nodes[first + 1u].low, nodes[first + 1u].high, origin, inverse_ray, farthest),
    );
    let children = select(vec2u(0u), first + vec2u(0u, 1u), entries < vec2f(NOTHING));
    return select(children, children.yx, entries.y < entries.x);
}

// A leaf with this count is a copy of a twig. Its `Triangle` holds the rows of the matrix that takes a ray
// into the twig's space, its base, its colour, and the roots of the twig with leaves and without.
const TWIG_LEAF = 0x80000000u;
// Which of those a mesh shows, if it can have any.
const NO_TWIGS = 0u;
const LEAFY_TWIGS = 1u;
const BARE_TWIGS = 2u;

fn to_twig(twig: u32) -> mat3x3f {
    return mat3x3f(triangles[twig].corner, triangles[twig].along, triangles[twig].across);
}

// Says whether it found a nearer hit. `ray` need not be a unit long, so spans stay the world's.
//
// Twigs are walked by the same loop and on the same stack. Once that is back to where the twig was entered,
// the ray is the tree's own again.
fn hit_mesh(
    root: u32, origin: vec3f, ray: vec3f, is_shadow: bool, twigs: u32, hit: ptr<function, Hit>,
) -> bool {
    var own_origin = origin;
    var own_ray = ray;
    var inverse_ray = 1.0 / nonzero(ray);
    let before = (*hit).span;
    var stack: array<u32, STACK_SIZE>;
    var stacked = 0u;
    var twig = 0u;
    var twig_floor = 0u;
    var index = root;
    while index != 0u {
        let first = nodes[index].first;
        var count = nodes[index].count;
        index = 0u;
        if count == 0u {
            let children = children_entered(first, own_origin, inverse_ray, (*hit).span);
            index = children.x;
            stack[stacked] = children.y;
            stacked = min(stacked + u32(children.y != 0u), STACK_SIZE - 1u);
        } else if twigs != NO_TWIGS && count == TWIG_LEAF {
            twig = first;
            twig_floor = stacked;
            own_origin = (origin - bitcast<vec3f>(triangles[twig].normals)) * to_twig(twig);
            own_ray = ray * to_twig(twig);
            inverse_ray = 1.0 / nonzero(own_ray);
            index = select(triangles[twig].first_uv, triangles[twig].second_uv, twigs == BARE_TWIGS);
            count = 0u;
        }
        for (var each = first; each < first + count; each++) {
            let found = moller_trumbore(each, own_origin, own_ray);
            // A hair wide, so that no ray slips between two triangles.
            let is_inside = min(found.x, found.y) > -1e-4 && found.x + found.y < 1.0001;
            if is_inside && found.z > 0.0 && found.z < (*hit).span {
                if !HAS_HOLES || !uses_alpha(triangles[each].texturing) || !is_hole(triangles[each], found) {
                    *hit = Hit(found.z, 0u, 0u, each, twig, found.xy);
                }
            }
        }
        if index == 0u && stacked > 0u && !(is_shadow && (*hit).span < before) {
            if twigs != NO_TWIGS && twig != 0u && stacked == twig_floor {
                twig = 0u;
                own_origin = origin;
                own_ray = ray;
                inverse_ray = 1.0 / nonzero(ray);
            }
            stacked--;
            index = stack[stacked];
        }
    }
    return (*hit).span < before;
}
