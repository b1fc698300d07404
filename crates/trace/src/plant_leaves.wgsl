// Fills a grove's quadtree: its leaves with what the viewport would plant there, then each level with boxes.

@compute @workgroup_size(8, 8)
fn sow_leaves(@builtin(global_invocation_id) id: vec3u) {
    let place = id.xy + vec2u(0u, u32(sowing.levels.y));
    var plant = plant_in(vec2i(sowing.first) + vec2i(place));
    // It is seated where its rounded place puts it.
    let packed = pack2x16unorm((plant.ground * world.rings.shrink - plan.corner) / plan.width);
    let ground = ground_in(plan, unpack2x16unorm(packed));
    plant.ground = ground / world.rings.shrink;
    let foot = vec3f(ground.x, ground_height(heights, world.rings, ground) - sink_of(plant) * world.rings.shrink, ground.y);
    // Plants dwindle one by one towards the edge, and leave the painted ground.
    let out = length(vec2f(place) / f32(1u << plan.depth) * 2.0 - 1.0) * (1.0 + 0.25 * fract(plant.luck * 61.0));
    let height = plant.height * world.rings.shrink * saturate(8.0 - 7.0 * out);
    let is_in_the_way = LAYER <= SHRUBS && distance(foot + vec3f(0.0, height * 0.4, 0.0), world.frame.eye) < height * 0.8;
    let shape = fract(plant.luck * 7.0);
    let is_far = distance(foot, world.frame.eye) * sowing.levels.x > height;
    let model = plant.species * 6u + (u32(shape > 0.5) + u32(shape > 0.78)) * 2u + u32(is_far);
    let facts = (pack2x16float(vec2f(height, 0.0)) & 0xffffu) | (model << 16u) | (u32(plant.luck * 1023.0) << 22u);
    let words = vec4u(packed, bitcast<u32>(foot.y), facts, pack4x8unorm(vec4f(sqrt(plant.colour), 1.0)));
    groves[node_of(plan, plan.depth, place)] = select(NO_PLANT, words, plant.grows && height > 1e-3 && !is_in_the_way);
}

// The prelude's LAYER means nothing here, and `sowing.layer` is the depth.
@compute @workgroup_size(8, 8)
fn gather_boxes(@builtin(global_invocation_id) id: vec3u) {
    let depth = u32(sowing.layer);
    if any(id.xy >= vec2u(1u << depth)) {
        return;
    }
    var whole = mat2x3f(vec3f(1e30), vec3f(-1e30));
    for (var child = 0u; child < 4u; child++) {
        let words = groves[node_of(plan, depth + 1u, id.xy * 2u + vec2u(child & 1u, child >> 1u))];
        if words.w != 0u {
            let box = box_of(plan, words, depth + 1u == plan.depth);
            whole = mat2x3f(min(whole[0], box[0]), max(whole[1], box[1]));
        }
    }
    let shares = (vec4f(whole[0].xz, whole[1].xz) - plan.corner.xyxy) / plan.width + vec4f(-1.0, -1.0, 1.0, 1.0) / 131070.0;
    let words = vec4u(pack2x16unorm(shares.xy), bitcast<u32>(whole[0].y), bitcast<u32>(whole[1].y), pack2x16unorm(shares.zw));
    groves[node_of(plan, depth, id.xy)] = select(NO_PLANT, words, whole[0].y < 1e30);
}
