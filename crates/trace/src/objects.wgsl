// Where a ray meets the objects: exact shapes, their boolean groups, and models.

// The roots of a t² + 2 half_b t + c in order, or an empty range.
fn roots(a: f32, half_b: f32, c: f32) -> vec2f {
    let square = half_b * half_b - a * c;
    let far = -half_b - sqrt(max(square, 0.0)) * select(-1.0, 1.0, half_b >= 0.0) - 1e-20;
    let both = vec2f(far / select(a, 1e-12, abs(a) < 1e-12), c / far);
    return select(vec2f(NOTHING, -NOTHING), vec2f(min(both.x, both.y), max(both.x, both.y)), square >= 0.0);
}

// Steps by the distance to the surface, but never by less than a crossing can hide in.
fn next_on_torus(origin: vec3f, ray: vec3f, stretch: vec2f) -> f32 {
    var near = stretch.x;
    var gap = torus_distance(origin + ray * near);
    while near < stretch.y {
        var far = near + max(abs(gap), 0.004);
        var beyond = torus_distance(origin + ray * far);
        if (gap > 0.0) != (beyond > 0.0) {
            for (var round = 0; round < 10; round++) {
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

// The first crossing of a shape's surface after `start`, along a unit ray whose origin is its nearest to the shape's.
fn next_on(form: u32, origin: vec3f, ray: vec3f, start: f32) -> f32 {
    let slabs = vec3f(0.5) / abs(steady(ray));
    let middle = -origin / steady(ray);
    var inside = middle.y + vec2f(-slabs.y, slabs.y);
    var wall = roots(1.0, dot(origin, ray), dot(origin, origin) - 0.25);
    if form == TORUS {
        return next_on_torus(origin, ray, vec2f(max(start, wall.x - 0.01), wall.y));
    } else if form == CUBE {
        wall = vec2f(max(middle.x - slabs.x, middle.z - slabs.z), min(middle.x + slabs.x, middle.z + slabs.z));
    } else if form == CYLINDER || form == CONE || form == DISC {
        let taper = select(0.0, -0.5, form == CONE);
        let radius = vec2f(0.5 + taper * (origin.y + 0.5), taper * ray.y);
        let a = dot(ray.xz, ray.xz) - radius.y * radius.y;
        wall = roots(a, dot(origin.xz, ray.xz) - radius.x * radius.y, dot(origin.xz, origin.xz) - radius.x * radius.x);
        // A steep ray is inside the double cone outside its roots, and the lower half is ours.
        wall = select(wall, select(vec2f(wall.y, NOTHING), vec2f(-NOTHING, wall.x), ray.y > 0.0), a < -1e-12);
        wall = select(wall, vec2f(-NOTHING, NOTHING), form != CONE && a < 1e-12 && dot(origin.xz, origin.xz) < 0.25);
    } else if form == PLANE {
        wall = vec2f(-NOTHING, NOTHING);
    }
    inside = select(inside, middle.yy, form >= DISC);
    inside = vec2f(max(inside.x, wall.x), min(inside.y, wall.y));
    return select(NOTHING, select(inside.y, inside.x, inside.x > start), inside.x <= inside.y && inside.y > start);
}

fn normal_on(form: u32, point: vec3f) -> vec3f {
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

fn own_space(instance: Instance) -> mat3x4f {
    return mat3x4f(instance.east, instance.up, instance.south);
}

// What glass has let through of the sun, along the last shadow ray.
var<private> through_glass: vec3f;

fn hit_instance(index: u32, origin: vec3f, ray: vec3f, purpose: u32, hit: ptr<function, Hit>) {
    let instance = instances[index];
    let code = u32(instance.tint.w);
    let own_origin = vec4f(origin, 1.0) * own_space(instance);
    let own_ray = vec4f(ray, 0.0) * own_space(instance);
    var found = *hit;
    if instance.root != 0u {
        if HAS_MODELS {
            _ = hit_mesh(instance.root, own_origin, own_ray, purpose == TO_SUN, &found);
        }
    } else {
        let pace = length(own_ray);
        let nearest = select(-dot(own_origin, own_ray) / pace, 0.0, instance.form >= DISC);
        var crossing = -nearest;
        loop {
            crossing = next_on(instance.form, own_origin + own_ray * (nearest / pace), own_ray / pace, crossing);
            let span = (crossing + nearest) / pace;
            if crossing >= NOTHING || span >= found.span {
                break;
            }
            if is_kept(code / MOST_MATERIALS, origin + ray * span) {
                found.span = span;
                break;
            }
        }
    }
    if found.span < (*hit).span {
        let kind = lists.materials[code % MOST_MATERIALS].kind;
        if purpose == TO_SUN && kind == GLASS && !IS_CLAY {
            through_glass *= instance.tint.rgb * 0.7;
        } else if purpose == TO_SURFACE || kind != WATER {
            *hit = Hit(found.span, OBJECT, index, found.triangle, found.shares);
        }
    }
}

fn hit_objects(origin: vec3f, ray: vec3f, purpose: u32, hit: ptr<function, Hit>) {
    let slowness = 1.0 / steady(ray);
    var waiting: array<u32, 31>;
    var count = 0u;
    var index = select(0u, job.root, entry_of(nodes[job.root].low, nodes[job.root].high, origin, slowness, (*hit).span) < NOTHING);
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
            hit_instance(each, origin, ray, purpose, hit);
        }
        if index == 0u && count > 0u && !(purpose == TO_SUN && (*hit).what == OBJECT) {
            count--;
            index = waiting[count];
        }
    }
}
