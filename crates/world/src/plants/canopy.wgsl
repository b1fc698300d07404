// The height of the woods over a grid, for picking viewpoints that they do not block.

@compute @workgroup_size(8, 8)
fn measure_canopy(@builtin(global_invocation_id) id: vec3u) {
    let place = (vec2f(id.xy) / f32(CANOPY_SIDE - 1u) * 2.0 - 1.0) * world.rings.reach;
    let site = site_at(place);
    let layers = layers_at(site, detail_at(site));
    canopy[id.y * CANOPY_SIDE + id.x] = 20.0 * layers.weights.z * layers.forest * planted_at(world.palette, site);
}
