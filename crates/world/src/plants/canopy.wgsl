// The shares of the ground under trees and in open grass, on a grid from corner to corner of the terrain.

@compute @workgroup_size(8, 8)
fn measure_canopy(@builtin(global_invocation_id) id: vec3u) {
    let site = site_at((vec2f(id.xy) / f32(CANOPY_SIDE - 1u) * 2.0 - 1.0) * world.rings.reach);
    let layers = layers_at(site, detail_at(site));
    let green = layers.weights.z * (1.0 - layers.sand) * planted_at(world.palette, site);
    canopy[id.y * CANOPY_SIDE + id.x] = green * vec2f(layers.forest, 1.0 - layers.forest);
}
