// Adds a forward frame to the mean.

@compute @workgroup_size(8, 8)
fn average(@builtin(global_invocation_id) id: vec3u) {
    add_sample(id.xy, textureLoad(drawn, id.xy, 0));
}
