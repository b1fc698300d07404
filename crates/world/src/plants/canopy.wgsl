// The height of the woods over a grid, for picking viewpoints that they do not block.

@group(0) @binding(15) var<storage, read_write> canopy: array<f32>;

@compute @workgroup_size(8, 8)
fn measure_canopy(@builtin(global_invocation_id) id: vec3u) {
    use_stage();
    let place = (vec2f(id.xy) / f32(CANOPY_SIDE - 1u) * 2.0 - 1.0) * stage.rings.reach;
    let site = site_at(place);
    let layers = layer_weights(stage.palette, site, detail_at(site));
    canopy[id.y * CANOPY_SIDE + id.x] = 20.0 * layers.weights.z * layers.forest * planted_at(stage.palette, site);
}
