// For tests: leaves the true ground's height under each place in its z, and a foot's sinking in its w.

@compute @workgroup_size(8, 8)
fn probe(@builtin(global_invocation_id) id: vec3u) {
    let index = id.y * 256u + id.x;
    let foot = feet[index];
    let height = fine_ground(heights, world.rings, foot.xy, 0.0).height;
    feet[index] = vec4f(foot.xy, height, sink_of(foot.xy, foot.w));
}
