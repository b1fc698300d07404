// Shows the mean of the samples.

@compute @workgroup_size(8, 8)
fn finish(@builtin(global_invocation_id) id: vec3u) {
    if all(vec2f(id.xy) < world.frame.size) {
        textureStore(picture, id.xy, finished_pixel(world.tone, id.xy, vec2u()));
    }
}
