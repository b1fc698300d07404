// The height of the woods over a grid that runs from corner to corner of the terrain.

// Of a full wood, in metres.
const CANOPY_HEIGHT = 20.0;

@compute @workgroup_size(8, 8)
fn measure_canopy(@builtin(global_invocation_id) id: vec3u) {
    let site = site_at((vec2f(id.xy) / f32(CANOPY_SIDE - 1u) * 2.0 - 1.0) * world.rings.reach);
    let layers = layers_at(site, detail_at(site));
    let height = CANOPY_HEIGHT * layers.weights.z * layers.forest * planted_at(world.palette, site);
    canopy[id.y * CANOPY_SIDE + id.x] = height;
}
