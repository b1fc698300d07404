// What water mirrors. Trees, rocks and objects are found in the picture itself, by marching the mirrored ray
// through its depths. Beyond those, and outside the frame, the land is found on its own map.

// A pixel that a mirrored ray runs into.
struct Mirrored {
    // Less than 0 if there is none.
    span: f32,
    pixel: vec2u,
    has_left_frame: bool,
}

fn march_picture(origin: vec3f, ray: vec3f, noise: f32) -> Mirrored {
    const STEPS = 28.0;
    // Against the distance from the eye: the first step, and the last, which is so many metres longer.
    const NEAREST = 0.012;
    const FARTHEST = vec2f(1.5, 160.0);
    // What is in front of the ray is taken to be so many metres thick, and so many steps.
    const THICKNESS = vec2f(3.0, 1.6);
    let frame = world.frame;
    let away = distance(origin, frame.eye);
    let first = min(away * NEAREST, 2.0);
    let growth = pow((away * FARTHEST.x + FARTHEST.y) / first, 1.0 / STEPS);
    var span = first * pow(growth, noise);
    var found = Mirrored(-1.0, vec2u(), frame.map_depth > 0.0);
    for (var index = 0.0; index < STEPS && found.span < 0.0 && !found.has_left_frame; index += 1.0) {
        let offset = origin - frame.eye + ray * span;
        let deep = dot(offset, frame.forward);
        let across = vec2f(dot(offset, frame.right), -dot(offset, frame.up)) / (frame.half_view * deep);
        found.has_left_frame = deep < frame.near || any(abs(across) >= vec2f(1.0));
        found.pixel = vec2u(saturate(across * 0.5 + 0.5) * (frame.size - 0.01));
        let behind = deep - frame.near / max(textureLoad(depth, found.pixel, 0).x, 1e-12);
        let thickness = THICKNESS.x * world.rings.shrink + THICKNESS.y * span * (growth - 1.0);
        if behind > 0.0 && behind < thickness && !found.has_left_frame {
            found.span = span;
        }
        span *= growth;
    }
    return found;
}

fn mirrored_in(water: WaterPoint, sky: vec3f, noise: f32) -> vec3f {
    const LAND_STEPS = 22;
    // Of the sun on what is mirrored, which is mostly seen from below.
    const UNSHADED = 0.55;
    let ray = water.mirrored_ray;
    let near = march_picture(water.point, ray, noise);
    let to_land = span_to_land(water.point, ray, world.rings.reach.x * 4.0, LAND_STEPS, noise);
    let span = select(to_land, near.span, near.span >= 0.0);
    var seen = baked_ground(water.point + ray * max(span, 0.0));
    var unshaded = 1.0;
    let words = select(vec2u(), textureLoad(gbuffer, near.pixel, 0).xy, HAS_GBUFFER && near.span >= 0.0);
    if packed_row(words) >= LEAF {
        let thing = unpacked_surface(words, plain_material(MATTE));
        let plant = unpacked_plant_sample(words);
        let is_plant = HAS_PLANTS && packed_row(words) == LEAF;
        let normal = select(thing.normal, plant.normal, is_plant);
        let open = select(1.0, plant.openness, is_plant);
        let albedo = select(thing.albedo, plant.albedo, is_plant);
        seen = GroundPoint(Surface(albedo, normal, 0.0, 0.0), normal, open);
        unshaded = select(1.0, UNSHADED * open, is_plant);
    }
    // Crowns that are out of the frame still hide the sky.
    let overhead = baked_ground(water.point + ray * 12.0 * world.rings.shrink).surface;
    let hidden = select(0.0, overhead.canopy * 0.85, HAS_PLANTS && near.has_left_frame);
    let beyond = mix(sky, level_light(overhead.albedo, 0.3), hidden);
    var land = light_from(water.point, ray, max(span, 0.0), seen, unshaded);
    if MARCHES_CLOUDS {
        land = behind_clouds(land, water.point, ray, span);
    }
    return select(beyond, land, span >= 0.0);
}
