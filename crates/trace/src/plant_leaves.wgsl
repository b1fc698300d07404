// Fills the leaves of a habitat's quadtree with what the viewport would plant in their cells.

@compute @workgroup_size(8, 8)
fn fill_leaves(@builtin(global_invocation_id) id: vec3u) {
    let tree = build.tree;
    let shrink = world.rings.shrink;
    let place = id.xy + vec2u(0u, build.first_row);
    let plant = plant_in(build.first_cell + vec2i(place));
    // Plants dwindle one by one towards the edge, and leave the painted ground.
    let from_middle = length(vec2f(place) / f32(1u << tree.depth) * 2.0 - 1.0);
    let height = plant.height * shrink * saturate(8.0 - 7.0 * from_middle * (1.0 + 0.25 * plant.random));
    let is_off_land = any(abs(plant.ground * shrink) > world.rings.reach);
    if !plant.grows || height < 1e-3 || (IS_CLAY && is_off_land) {
        return;
    }
    let ground = plant.ground * shrink;
    let foot = vec3f(ground.x, seen_ground(ground).height - depth_of(plant), ground.y);
    if !swallows_camera(plant, foot, height) {
        let index = plant_index(tree, place);
        plant_nodes[index] = bitcast<vec4u>(vec4f(foot, height));
        plant_nodes[index + 1u] = packed_traits(posed_plant(plant, foot, height));
        let box = bounds_of(plant_at(index), plant_models[plant.model].extent);
        plant_nodes[node_index(tree, tree.depth, place)] = node_of(tree, box);
    }
}
