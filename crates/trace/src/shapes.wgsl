// Where a ray meets the exact shapes, each in its own space, in which it fills the cube of side 1.

// The roots of a t² + 2 half_b t + c in order, or an empty interval. Neither is found as a difference of two
// near numbers.
fn quadratic_roots(a: f32, half_b: f32, c: f32) -> vec2f {
    let discriminant = half_b * half_b - a * c;
    let far = -half_b - sqrt(max(discriminant, 0.0)) * select(-1.0, 1.0, half_b >= 0.0) - 1e-20;
    let both = vec2f(far / select(a, 1e-12, abs(a) < 1e-12), c / far);
    let ordered = vec2f(min(both.x, both.y), max(both.x, both.y));
    return select(vec2f(NOTHING, -NOTHING), ordered, discriminant >= 0.0);
}

// Sphere tracing (Hart 1996), which then bisects the step that crossed the surface.
fn next_on_torus(origin: vec3f, ray: vec3f, interval: vec2f) -> f32 {
    // Without it a ray would never cross. A ray that grazes the tube for less than this misses it.
    const SHORTEST_STEP = 0.004;
    const BISECTIONS = 10;
    var near = interval.x;
    var gap = torus_distance(origin + ray * near);
    while near < interval.y {
        var far = near + max(abs(gap), SHORTEST_STEP);
        let beyond = torus_distance(origin + ray * far);
        if (gap > 0.0) != (beyond > 0.0) {
            for (var round = 0; round < BISECTIONS; round++) {
                let middle = 0.5 * (near + far);
                let is_before = (torus_distance(origin + ray * middle) > 0.0) == (gap > 0.0);
                near = select(near, middle, is_before);
                far = select(middle, far, is_before);
            }
            return far;
        }
        near = far;
        gap = beyond;
    }
    return NOTHING;
}

// The interval of a ray inside an endless cylinder, or inside the cone's lower half.
fn inside_round_wall(origin: vec3f, ray: vec3f, is_cone: bool) -> vec2f {
    let taper = select(0.0, -0.5, is_cone);
    // At the origin, and its change along the ray.
    let radius = vec2f(0.5 + taper * (origin.y + 0.5), taper * ray.y);
    let a = dot(ray.xz, ray.xz) - radius.y * radius.y;
    let half_b = dot(origin.xz, ray.xz) - radius.x * radius.y;
    let roots = quadratic_roots(a, half_b, dot(origin.xz, origin.xz) - radius.x * radius.x);
    // A steep ray is inside the double cone outside its roots.
    let lower_half = select(vec2f(roots.y, NOTHING), vec2f(-NOTHING, roots.x), ray.y > 0.0);
    let is_along_axis = !is_cone && a < 1e-12 && dot(origin.xz, origin.xz) < 0.25;
    return select(select(roots, lower_half, a < -1e-12), vec2f(-NOTHING, NOTHING), is_along_axis);
}

// The first crossing of a shape's surface after `start`, along a unit ray. Its origin is its nearest point to
// the shape's middle, which keeps the digits of the quadratics however far away the eye is.
fn next_on_shape(form: u32, origin: vec3f, ray: vec3f, start: f32) -> f32 {
    let half = vec3f(0.5) / abs(nonzero(ray));
    let middle = -origin / nonzero(ray);
    var wall = quadratic_roots(1.0, dot(origin, ray), dot(origin, origin) - 0.25);
    if form == TORUS {
        return next_on_torus(origin, ray, vec2f(max(start, wall.x - 0.01), wall.y));
    } else if form == CUBE {
        wall = vec2f(max(middle.x - half.x, middle.z - half.z), min(middle.x + half.x, middle.z + half.z));
    } else if form == CYLINDER || form == CONE || form == DISC {
        wall = inside_round_wall(origin, ray, form == CONE);
    } else if form == PLANE {
        wall = vec2f(-NOTHING, NOTHING);
    }
    let between_ends = select(middle.y + vec2f(-half.y, half.y), middle.yy, is_flat(form));
    let inside = vec2f(max(between_ends.x, wall.x), min(between_ends.y, wall.y));
    let next = select(inside.y, inside.x, inside.x > start);
    return select(NOTHING, next, inside.x <= inside.y && inside.y > start);
}

fn is_flat(form: u32) -> bool {
    return form == DISC || form == PLANE;
}

// Not a unit long.
fn normal_on_shape(form: u32, point: vec3f) -> vec3f {
    let out = length(point.xz) + 1e-12;
    let away = vec3f(point.x, 0.0, point.z) / out;
    let up = vec3f(0.0, select(-1.0, 1.0, point.y > 0.0), 0.0);
    let size = abs(point);
    switch form {
        case SPHERE: { return point; }
        case CUBE: { return sign(point) * step(vec3f(max(size.x, max(size.y, size.z))), size); }
        case CYLINDER: { return select(away, up, size.y > out); }
        case CONE: { return select(away + vec3f(0.0, 0.5, 0.0), up, -point.y > out + 0.25 + point.y * 0.5); }
        case TORUS: { return point - away * 0.375; }
        default: { return vec3f(0.0, 1.0, 0.0); }
    }
}
