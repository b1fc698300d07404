// Bakes a ring's material as it looks from afar: the root of its albedo, and its grit.

@compute @workgroup_size(8, 8)
fn bake_albedo(@builtin(global_invocation_id) id: vec3u) {
    if any(vec2f(id.xy) >= region.texels) {
        return;
    }
    let ground = ground_at(share_of(id.xy));
    let position = vec3f(ground.x, height_in(heights, rings, region.ring, ground), ground.y);
    let texel = vec2i(id.xy) + vec2i(region.left, 0);
    let layer = min(region.ring, 1);
    let shape = textureLoad(relief, texel, layer, 0);
    let covering = textureLoad(cover, texel, layer, 0);
    let density = density_mask_at(density_mask, linear, rings, region.ring, ground);
    let footprint = own_grid().z / (own_grid().x * region.texels.x);
    let site = site_of(rings, region.ring, position, shape, covering, density, footprint);
    let surface = ground_surface(palette, site);
    textureStore(albedo_out, texel, layer, vec4f(sqrt(surface.albedo), surface.grit));
}
