// Writes the ground's colour and the weights of its layers, for some rows of a grid over the terrain.

fn srgb_of(albedo: vec3f) -> vec3f {
    let curved = 1.055 * pow(max(albedo, vec3f(1e-9)), vec3f(1.0 / 2.4)) - 0.055;
    return select(curved, albedo * 12.92, albedo < vec3f(0.0031308));
}

@compute @workgroup_size(8, 8)
fn write_splat(@builtin(global_invocation_id) id: vec3u) {
    if f32(id.x) > strip.cells.x {
        return;
    }
    let share = vec2f(f32(id.x), f32(id.y + strip.top)) / strip.cells;
    var site = site_at((share * 2.0 - 1.0) * world.rings.reach);
    site.footprint = strip.footprint;
    let colour = pack4x8unorm(vec4f(srgb_of(ground_surface(world.palette, site).albedo), 1.0));
    // Rounding the running totals, and not the shares, makes them sum to exactly 255.
    let shares = max(layer_weights(world.palette, site, detail_at(site)).weights, vec4f(0.0));
    let running = vec3f(shares.x, shares.x + shares.y, shares.x + shares.y + shares.z);
    let totals = vec3u(round(saturate(running) * 255.0));
    let weights = (vec4u(totals, 255u) - vec4u(0u, totals)) << vec4u(0u, 8u, 16u, 24u);
    let index = id.y * (u32(strip.cells.x) + 1u) + id.x;
    texels[index] = vec2u(colour, weights.x | weights.y | weights.z | weights.w);
}
