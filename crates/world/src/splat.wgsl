// Writes the ground's colour and the weights of its layers, for some rows of a grid over the terrain.

fn srgb_of(albedo: vec3f) -> vec3f {
    let curved = 1.055 * pow(max(albedo, vec3f(1e-9)), vec3f(1.0 / 2.4)) - 0.055;
    return select(curved, albedo * 12.92, albedo < vec3f(0.0031308));
}

// Every layer's share, four to a map.
fn shares_at(site: Site) -> array<vec4f, 4> {
    var shares: array<vec4f, 4>;
    let by_rules = layer_weights(world.palette, site, detail_at(site));
    if !HAS_LAYER_LIST {
        shares[0] = by_rules.weights;
        return shares;
    }
    var walk = begin_walk(world.rings, site, edge_noise(site));
    let rows = table_header().rows;
    for (var row = 0; row < rows; row++) {
        let channel = u32(layer_texel(row, 3).w);
        shares[channel / 4u][channel % 4u] = next_share(&walk, row, by_rules.rules).share;
    }
    return shares;
}

@compute @workgroup_size(8, 8)
fn write_splat(@builtin(global_invocation_id) id: vec3u) {
    if f32(id.x) > strip.cells.x || id.y >= strip.rows {
        return;
    }
    let share = vec2f(f32(id.x), f32(id.y + strip.top)) / strip.cells;
    var site = site_at((share * 2.0 - 1.0) * world.rings.reach);
    site.footprint = strip.footprint;
    site.named_trees = named_trees_at(world.rings, site);
    var worked: WorkedSite;
    if HAS_EARTHWORKS {
        worked = worked_site(heights, world.rings, site);
        site = worked.site;
    }
    var surface: Surface;
    if HAS_LAYER_LIST {
        surface = listed_ground(world.palette, world.rings, site).surface;
    } else {
        surface = plain_ground(world.palette, site).surface;
    }
    if HAS_EARTHWORKS {
        surface = paved(world.palette, worked, surface, 0.0, vec4f(0.0));
    }
    if HAS_RIVERS {
        let side = waterside_at(heights, world.rings, site.position.xz);
        surface = waterworn(world.palette, side, site, surface, vec4f(0.0), site.normal.y);
    }
    let first = (id.y * (u32(strip.cells.x) + 1u) + id.x) * (strip.maps + 1u);
    texels[first] = pack4x8unorm(vec4f(srgb_of(surface.albedo), 1.0));

    // Rounding the running totals, and not the shares, makes them sum to exactly 255.
    var shares = shares_at(site);
    var running = 0.0;
    var written = 0u;
    for (var map = 0u; map < strip.maps; map++) {
        var packed = 0u;
        for (var channel = 0u; channel < 4u; channel++) {
            running += max(shares[map][channel], 0.0);
            let is_last = map + 1u == strip.maps && channel == 3u;
            let total = select(u32(round(saturate(running) * 255.0)), 255u, is_last);
            packed |= (total - written) << (8u * channel);
            written = total;
        }
        texels[first + 1u + map] = packed;
    }
}
