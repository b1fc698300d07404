// Where a ray meets the objects and the user's layers, through one hierarchy over their instances.

// Of the sun, at each glass object. Shadow rays go straight on, so this stands for what it turns aside.
const GLASS_TRANSMITTANCE = 0.7;

// What glass has let through of the sun, along the last shadow ray.
var<private> through_glass: vec3f;

fn local_from_world(instance: Instance) -> mat3x4f {
    return mat3x4f(instance.east, instance.up, instance.south);
}

fn material_of(instance: Instance) -> SurfaceMaterial {
    return tables.materials[u32(instance.tint.w) % MOST_MATERIALS];
}

// Its number among the boolean faces, or 0.
fn csg_face_of(instance: Instance) -> u32 {
    return u32(instance.tint.w) / MOST_MATERIALS;
}

// The distance to the first crossing of an exact shape that its boolean group keeps, or else `farthest`.
fn hit_shape(instance: Instance, origin: vec3f, ray: vec3f, farthest: f32) -> f32 {
    let own_origin = vec4f(origin, 1.0) * local_from_world(instance);
    let own_ray = vec4f(ray, 0.0) * local_from_world(instance);
    let scale = length(own_ray);
    let nearest = select(-dot(own_origin, own_ray) / scale, 0.0, is_flat(instance.form));
    let near_origin = own_origin + own_ray * (nearest / scale);
    var crossing = -nearest;
    var found = farthest;
    loop {
        crossing = next_on_shape(instance.form, near_origin, own_ray / scale, crossing);
        let span = (crossing + nearest) / scale;
        if crossing >= NOTHING || span >= farthest {
            break;
        }
        if is_kept(csg_face_of(instance), origin + ray * span) {
            found = span;
            break;
        }
    }
    return found;
}

fn hit_instance(index: u32, origin: vec3f, ray: vec3f, purpose: u32, hit: ptr<function, Hit>) {
    let instance = instances[index];
    var found = *hit;
    if instance.root == 0u {
        found.span = hit_shape(instance, origin, ray, found.span);
    } else if HAS_MODELS {
        let own_origin = vec4f(origin, 1.0) * local_from_world(instance);
        let own_ray = vec4f(ray, 0.0) * local_from_world(instance);
        _ = hit_mesh(instance.root, own_origin, own_ray, purpose == TO_SUN, NO_TWIGS, &found);
    }
    if found.span < (*hit).span {
        let kind = material_of(instance).kind;
        if purpose == TO_SUN && kind == GLASS && !IS_CLAY {
            through_glass *= instance.tint.rgb * GLASS_TRANSMITTANCE;
        } else if purpose == TO_SURFACE || kind != WATER {
            *hit = Hit(found.span, OBJECT, index, found.triangle, 0u, found.barycentrics);
        }
    }
}

// The same walk as `hit_mesh`, with instances in its leaves. WGSL has no way to share it.
fn hit_objects(origin: vec3f, ray: vec3f, purpose: u32, hit: ptr<function, Hit>) {
    let inverse_ray = 1.0 / nonzero(ray);
    let root = params.objects_root;
    let entry = box_entry(nodes[root].low, nodes[root].high, origin, inverse_ray, (*hit).span);
    var stack: array<u32, STACK_SIZE>;
    var stacked = 0u;
    var index = select(0u, root, entry < NOTHING);
    while index != 0u {
        let first = nodes[index].first;
        let count = nodes[index].count;
        index = 0u;
        if count == 0u {
            let children = children_entered(first, origin, inverse_ray, (*hit).span);
            index = children.x;
            stack[stacked] = children.y;
            stacked += u32(children.y != 0u);
        }
        for (var each = first; each < first + count; each++) {
            hit_instance(each, origin, ray, purpose, hit);
        }
        if index == 0u && stacked > 0u && !(purpose == TO_SUN && (*hit).kind == OBJECT) {
            stacked--;
            index = stack[stacked];
        }
    }
}
