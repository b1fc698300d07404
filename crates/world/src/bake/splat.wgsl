// Writes the planes of a `SplatMap`. The strip's subject is the number of its maps of weights.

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

// Rounding the running totals, and not the shares, makes them sum to exactly 255.
fn store_weights(id: vec3u, of_layers: array<vec4f, 4>) {
    var shares = of_layers;
    var running = 0.0;
    var written = 0u;
    for (var map = 0u; map < strip.subject; map++) {
        var packed = 0u;
        for (var channel = 0u; channel < 4u; channel++) {
            running += max(shares[map][channel], 0.0);
            let is_last = map + 1u == strip.subject && channel == 3u;
            let total = select(u32(round(saturate(running) * 255.0)), 255u, is_last);
            packed |= (total - written) << (8u * channel);
            written = total;
        }
        store(id, 1u + map, packed);
    }
}

fn write_splat(id: vec3u, has_details: bool) {
    // In metres: the clearance that a byte spans, and how much of it a metre above a lake counts for.
    const CLEARANCE_SPAN = 16.0;
    const SHORE_RUN = 4.0;
    let place = (share_of_grid(id) - 0.5) * strip.extent * world.rings.shrink;
    let cell = strip.extent / (vec2f(strip.whole) - 1.0);
    var site = site_at(place);
    site.footprint = max(cell.x, cell.y);
    site.named_trees = named_trees_at(world.rings, site);
    var clearance = (0.5 - site.barren) * CLEARANCE_SPAN;
    var worked: WorkedSite;
    if HAS_EARTHWORKS {
        worked = worked_site(heights, world.rings, site);
        site = worked.site;
    }
    var named: NamedGround;
    var surface: Surface;
    if HAS_LAYER_LIST {
        let listed = listed_ground(world.palette, world.rings, site);
        named = listed.underlay.named;
        surface = listed.surface;
    } else {
        named = plain_ground(world.palette, site);
        surface = named.surface;
    }
    var gravel = 0.0;
    if HAS_EARTHWORKS {
        surface = paved(world.palette, worked, surface, 0.0, vec4f(0.0));
        let is_paved = (worked.works.style & PAVING_BITS) != 0;
        gravel = saturate(0.5 - worked.works.outside / site.footprint) * f32(is_paved);
        clearance = min(clearance, worked.works.outside);
    }
    if HAS_RIVERS {
        let side = waterside_at(heights, world.rings, site.position.xz);
        surface = waterworn(world.palette, side, site, surface, vec4f(0.0), site.normal.y);
        gravel = max(gravel, washed_by(side, site, 0.0).x);
        clearance = min(clearance, min(side.beyond_bar, (site.position.y - side.lake) * SHORE_RUN));
    }
    surface = as_map(surface, site.position, site.normal, site.footprint);
    let shares = shares_at(site);
    store(id, 0u, packed_colour(surface.albedo));
    store_weights(id, shares);
    if has_details {
        let snow = max(named.makeup.z - shares[0].w * world.palette.is_cap_snow, 0.0);
        let natural = vec3f(named.surface.canopy, named.makeup.w, snow) * dot(shares[0], vec4f(1.0));
        store(id, strip.subject + 1u, pack4x8unorm(vec4f(natural * (1.0 - gravel), gravel)));
        let bump = shaped_ground(heights, world.rings, site.position.xz, site.footprint * 1.5, false).bump;
        let normal = tilted(site.normal, bump * (1.0 - max(worked.share, gravel)));
        let openness = map_lookup(relief, linear, world.rings, ring_at(world.rings, place), place).w;
        let shape = vec4f(normal.x, -normal.z, 0.0, 0.0) * 0.5 + 0.5;
        let cleared = 0.5 + clearance / CLEARANCE_SPAN;
        store(id, strip.subject + 2u, pack4x8unorm(vec4f(shape.xy, openness, cleared)));
    }
}

@compute @workgroup_size(8, 8)
fn bake_splat(@builtin(global_invocation_id) id: vec3u) {
    if is_in_strip(id) {
        write_splat(id, false);
    }
}

@compute @workgroup_size(8, 8)
fn bake_detailed_splat(@builtin(global_invocation_id) id: vec3u) {
    if is_in_strip(id) {
        write_splat(id, true);
    }
}
