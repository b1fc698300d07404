// Fills one level of a habitat's quadtree with the boxes round the nodes below.

@compute @workgroup_size(8, 8)
fn fill_boxes(@builtin(global_invocation_id) id: vec3u) {
    let tree = build.tree;
    if any(id.xy >= vec2u(1u << build.depth)) {
        return;
    }
    var whole = mat2x3f(vec3f(1e30), vec3f(-1e30));
    for (var child = 0u; child < 4u; child++) {
        let place = id.xy * 2u + vec2u(child & 1u, child >> 1u);
        let node = plant_nodes[node_index(tree, build.depth + 1u, place)];
        if node.w != 0u {
            let box = box_of(tree, node);
            whole = mat2x3f(min(whole[0], box[0]), max(whole[1], box[1]));
        }
    }
    let node = select(EMPTY_NODE, node_of(tree, whole), whole[0].y < 1e30);
    plant_nodes[node_index(tree, build.depth, id.xy)] = node;
}
