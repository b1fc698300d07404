// Bakes a ring's material as it looks from afar: the root of its albedo, and its canopy.

fn packed_surface(surface: Surface) -> vec4f {
    // The low tier shows no shine, so its streams are painted with the sky that they would mirror.
    const MIRRORED = vec3f(0.045, 0.075, 0.12);
    let stream = select(0.0, saturate(surface.gloss * 5.0 - 4.0), IS_FOR_LOW_TIER);
    return vec4f(sqrt(surface.albedo + MIRRORED * stream), surface.canopy);
}

@compute @workgroup_size(8, 8)
fn bake_albedo(@builtin(global_invocation_id) id: vec3u) {
    let own = id.xy + region.first;
    if any(vec2f(own) >= region.texels) {
        return;
    }
    let ground = ground_at(share_of(own));
    let position = vec3f(ground.x, height_in(heights, rings, region.ring, ground), ground.y);
    let texel = vec2i(own) + vec2i(region.left, 0);
    let layer = min(region.ring, 1);
    let shape = textureLoad(relief, texel, layer, 0);
    let covering = textureLoad(relief, texel, layer + COVER_SLICE, 0);
    let density = density_mask_at(density_mask, linear, rings, region.ring, ground);
    let footprint = own_grid().z / (own_grid().x * region.texels.x);
    var site = site_of(rings, region.ring, position, shape, covering, density, footprint);
    site.named_trees = named_trees_at(rings, site);
    var worked: WorkedSite;
    if HAS_EARTHWORKS {
        worked = worked_site(heights, rings, site);
        site = worked.site;
    }
    var named: NamedGround;
    var surface: Surface;
    if HAS_LAYER_LIST {
        let listed = listed_ground(palette, rings, site);
        named = listed.underlay.named;
        surface = listed.surface;
        if IS_FOR_LOW_TIER {
            let rules = vec4f(listed.underlay.exposed, listed.rules.yzw);
            textureStore(albedo_out, texel, layer + UNDERLAY_SLICE, packed_surface(named.surface));
            textureStore(albedo_out, texel, layer + RULES_SLICE, rules);
        }
    } else {
        named = plain_ground(palette, site);
        surface = named.surface;
    }
    if IS_FOR_LOW_TIER {
        textureStore(albedo_out, texel, layer + MAKEUP_SLICE, named.makeup);
    }
    // The low tier paves its ground pixel by pixel.
    if HAS_EARTHWORKS && !IS_FOR_LOW_TIER {
        surface = paved(palette, worked, surface, named.makeup.y, vec4f(0.0));
    }
    if HAS_RIVERS {
        let side = waterside_at(heights, rings, site.position.xz);
        surface = waterworn(palette, side, site, surface, vec4f(0.0), site.normal.y);
    }
    // Only a secondary terrain is tinted here.
    if palette.tint > 0.0 {
        surface.albedo = tinted(palette, rings, site, surface.albedo);
    }
    textureStore(albedo_out, texel, layer, packed_surface(surface));
}
