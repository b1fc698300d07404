// Fills the leaves of a habitat's quadtree with what the viewport would plant in their cells.

@compute @workgroup_size(8, 8)
fn fill_leaves(@builtin(global_invocation_id) id: vec3u) {
    let tree = build.tree;
    let shrink = world.rings.shrink;
    let place = id.xy + vec2u(0u, build.first_row);
    var plant = plant_in(build.first_cell + vec2i(place));
    // It is seated where its rounded place puts it.
    let packed_place = pack2x16unorm((plant.ground * shrink - tree.corner) / tree.width);
    let ground = ground_in(tree, packed_place);
    plant.ground = ground / shrink;
    let altitude = ground_height(heights, world.rings, ground) - sink_of(plant.ground, plant.radius) * shrink;
    let foot = vec3f(ground.x, altitude, ground.y);
    // Plants dwindle one by one towards the edge, and leave the painted ground.
    let from_middle = length(vec2f(place) / f32(1u << tree.depth) * 2.0 - 1.0);
    let away = from_middle * (1.0 + 0.25 * fade_order(plant));
    let height = plant.height * shrink * saturate(8.0 - 7.0 * away);
    let is_far = distance(foot, world.frame.eye) * build.fine_angle > height;
    let variant = shape_of(plant.random) * TRACED_LEVELS + u32(is_far);
    let turn = u32(plant.random * (TURN_STEPS - 1.0));
    let leaf = vec4u(
        packed_place,
        bitcast<u32>(foot.y),
        (pack2x16float(vec2f(height, 0.0)) & 0xffffu) | (variant << 16u) | (turn << 22u),
        pack4x8unorm(vec4f(sqrt(plant.colour), 0.0)) | ((plant.species + 1u) << 24u),
    );
    let is_shown = plant.grows && height > 1e-3 && !swallows_camera(foot, height);
    plant_nodes[node_index(tree, tree.depth, place)] = select(EMPTY_NODE, leaf, is_shown);
}
