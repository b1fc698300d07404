// For tests: casts each ray of a list at the land, and leaves the distance in place of its origin's w.

@compute @workgroup_size(8, 8)
fn probe(@builtin(global_invocation_id) id: vec3u) {
    let index = id.y * 64u + id.x;
    rays[index][0].w = hit_land(rays[index][0].xyz, rays[index][1].xyz, NOTHING, rays[index][1].w > 0.0);
}
