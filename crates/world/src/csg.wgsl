// Boolean groups of shapes. Whatever includes this binds `csg`, whose first entry stands for no group.

const SPHERE = 0u;
const CUBE = 1u;
const CYLINDER = 2u;
const CONE = 3u;
const TORUS = 4u;
const DISC = 5u;
const PLANE = 6u;

const POSITIVE = 1u;
const NEGATIVE = 2u;
const INTERSECTING = 3u;

fn torus_distance(point: vec3f) -> f32 {
    return length(vec2f(length(point.xz) - 0.375, point.y)) - 0.125;
}

// Each shape fills the cube of side 1 round its origin.
fn contains(form: u32, point: vec3f) -> bool {
    let out = length(point.xz);
    let ball = select(length(point), torus_distance(point) + 0.5, form == TORUS);
    let round = select(ball, max(out, abs(point.y)), form == CYLINDER);
    let cone = max(-point.y, out + 0.25 + point.y * 0.5);
    let edged = select(cone, max(abs(point.x), max(abs(point.y), abs(point.z))), form == CUBE);
    return select(round, edged, form == CUBE || form == CONE) < 0.5;
}

// Whether a face shows at a point of its shape's surface. Nodes in a box that does not hold it are skipped.
fn is_kept(number: u32, point: vec3f) -> bool {
    let face = csg[number];
    var material = 0xffffffffu;
    var is_cut = false;
    var index = face.first;
    while index < face.end && !is_cut {
        let node = csg[index];
        let is_inside = contains(node.form, vec4f(point, 1.0) * mat3x4f(node.east, node.up, node.south));
        let is_other = index != face.own;
        let is_filled = is_other && is_inside && node.role == POSITIVE;
        material = select(material, min(material, node.first_material), is_filled);
        is_cut = is_other && node.role == select(INTERSECTING, NEGATIVE, is_inside);
        index = select(node.end, index + 1u, is_inside);
    }
    return number == 0u || (!is_cut && material >= face.first_material && material <= face.last_material);
}
