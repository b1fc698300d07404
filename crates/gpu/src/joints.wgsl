// Boolean groups of shapes. Whatever includes this binds `joints`, whose first entry stands for no group.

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

fn contains(form: u32, point: vec3f) -> bool {
    let out = length(point.xz);
    let round = select(select(length(point), torus_distance(point) + 0.5, form == TORUS), max(out, abs(point.y)), form == CYLINDER);
    let edged = select(max(-point.y, out + 0.25 + point.y * 0.5), max(abs(point.x), max(abs(point.y), abs(point.z))), form == CUBE);
    return select(round, edged, form == CUBE || form == CONE) < 0.5;
}

// Whether a point of a shape's surface is on the surface of its group.
fn is_kept(own: u32, point: vec3f) -> bool {
    var is_in_positive = false;
    var is_cut = false;
    for (var index = joints[own].first; index < joints[own].end; index++) {
        let joint = joints[index];
        let is_inside = contains(joint.form, vec4f(point, 1.0) * mat3x4f(joint.east, joint.up, joint.south));
        is_in_positive |= index != own && joint.role == POSITIVE && is_inside;
        is_cut |= index != own && joint.role == select(INTERSECTING, NEGATIVE, is_inside);
    }
    return own == 0u || (!is_cut && is_in_positive != (joints[own].role == POSITIVE));
}
