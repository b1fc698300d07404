// Writes each plant of a quadtree as four columns: its three axes and its foot. In w they have its model,
// whether it is bare, 0 and 1.

@compute @workgroup_size(8, 8)
fn list_poses(@builtin(global_invocation_id) id: vec3u) {
    let plant = plant_at(plant_index(tree, id.xy));
    if plant.height > 0.0 {
        let turn = on_circle(plant.turn);
        poses[(id.y << tree.depth) + id.x] = mat4x4f(
            vec4f(from_model(plant, turn, vec3f(1.0, 0.0, 0.0)), f32(plant.model)),
            vec4f(from_model(plant, turn, vec3f(0.0, 1.0, 0.0)), f32(plant.is_bare)),
            vec4f(from_model(plant, turn, vec3f(0.0, 0.0, 1.0)), 0.0),
            vec4f(plant.foot, 1.0),
        );
    }
}
