// Fills one level of a habitat's quadtree with the boxes round the nodes below.

@compute @workgroup_size(8, 8)
fn fill_boxes(@builtin(global_invocation_id) id: vec3u) {
    let tree = build.tree;
    if any(id.xy >= vec2u(1u << build.depth)) {
        return;
    }
    let holds_leaves = build.depth + 1u == tree.depth;
    var whole = mat2x3f(vec3f(1e30), vec3f(-1e30));
    for (var child = 0u; child < 4u; child++) {
        let place = id.xy * 2u + vec2u(child & 1u, child >> 1u);
        let node = plant_nodes[node_index(tree, build.depth + 1u, place)];
        if node.w != 0u {
            let extent = plant_models[select(0u, model_of(node), holds_leaves)].extent;
            let box = box_of(tree, node, holds_leaves, extent);
            whole = mat2x3f(min(whole[0], box[0]), max(whole[1], box[1]));
        }
    }
    // Half a step outward, so that rounding to 16 bits never shrinks the box.
    let outward = vec4f(-0.5, -0.5, 0.5, 0.5) / 65535.0;
    let places = (vec4f(whole[0].xz, whole[1].xz) - tree.corner.xyxy) / tree.width + outward;
    let node = vec4u(
        pack2x16unorm(places.xy),
        bitcast<u32>(whole[0].y),
        bitcast<u32>(whole[1].y),
        pack2x16unorm(places.zw),
    );
    plant_nodes[node_index(tree, build.depth, id.xy)] = select(EMPTY_NODE, node, whole[0].y < 1e30);
}
