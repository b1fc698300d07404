// The look of a terrain that has a list: the named layers' surface, with the list's overlay on it.
//
// The overlay holds the custom layers, and what pictures add to the named ones. A named layer with a colour
// picture has that picture's mean as its colour in the palette, so the overlay has only to multiply it.
// Woods, sediment and beaches therefore still lie on it. The low tier bakes the named surface, and works out
// just the overlay for each pixel.

struct Overlay {
    // Of rock, soil, cover and cap, and of paint.
    weights: vec4f,
    painted: f32,
    // The rest are sums, each weighted by a layer's share. This is the custom layers' albedo.
    albedo: vec3f,
    // How far pictures move the named layers' albedo, as a share of it.
    modulation: vec3f,
    custom_bump: vec3f,
    named_bump: vec3f,
    gloss: f32,
    // The share of the named layers that have a picture.
    pictured: f32,
}

fn overlay_at(palette: Palette, rings: Rings, site: Site, rules: vec4f) -> Overlay {
    // A smaller share does not pay for its pictures.
    const LEAST_SHARE = 0.004;
    // A custom layer without pictures is about as mottled and as uneven as soil.
    const ACCENT_EDGE = 0.9;
    const SPECKLE = 0.4;
    const BUMP = 0.3;
    // From afar a picture is only its mean, so broad patches of light and dark keep it from looking like
    // paint.
    const PICTURE_PATCHES = 0.2;
    const DARKEST_MEAN = vec3f(0.002);
    let noise = edge_noise(site);
    let mottle = site.patches.y + noise.value * 0.8;
    var walk = begin_walk(rings, site, noise);
    var overlay: Overlay;
    overlay.painted = walk.painted;
    let rows = table_header().rows;
    for (var row = 0; row < rows && !is_spent(walk); row++) {
        let own = next_share(&walk, row, rules);
        overlay.weights += own.named * own.share;
        overlay.albedo += own.drape.rgb * own.share;
        if own.share <= 0.0 || own.drape.a > 0.0 {
            continue;
        }
        let colour = layer_texel(row, 2);
        let pictures = layer_texel(row, 4);
        let tiling = Tiling(pictures.x, pictures.y, pictures.zw, colour.rgb);
        var tiled = Tiled(vec3f(0.0), vec3f(0.0), 1.0);
        if own.share > LEAST_SHARE && tiling.colour + tiling.relief > 0.0 {
            tiled = triplanar(tiling, site);
        }
        let smoothness = 1.0 - colour.w * select(1.0, tiled.roughness, tiling.relief > 0.0);
        overlay.gloss += smoothness * smoothness * own.share;
        if any(own.named != vec4f(0.0)) {
            overlay.modulation += tiled.deviation / max(colour.rgb, DARKEST_MEAN) * own.share;
            overlay.pictured += own.share * f32(tiling.colour + tiling.relief > 0.0);
            overlay.named_bump += tiled.gradient * own.share;
        } else if tiling.colour > 0.0 {
            let albedo = max(colour.rgb + tiled.deviation, vec3f(0.0));
            overlay.albedo += albedo * (1.0 + mottle * PICTURE_PATCHES) * own.share;
            overlay.custom_bump += tiled.gradient * own.share;
        } else {
            let albedo = mix(colour.rgb, layer_texel(row, 3).rgb, soft_step(mottle, ACCENT_EDGE));
            let swell = vec3f(noise.fine.x, 0.0, noise.fine.y) * (BUMP * palette.grain);
            overlay.albedo += albedo * (1.0 + noise.fine.z * SPECKLE) * own.share;
            overlay.custom_bump += (tiled.gradient + swell) * own.share;
        }
    }
    return overlay;
}

// Where the low tier's baked colours have the makeup, the underlay, and the rules with `exposed` in the
// rock's place.
const MAKEUP_SLICE = 2;
const UNDERLAY_SLICE = 4;
const RULES_SLICE = 6;

// The named layers as they would be without the custom ones.
struct Underlay {
    named: NamedGround,
    // The share of it that is the layers' own colour, and not wood, beach or stream.
    exposed: f32,
}

fn underlay_at(palette: Palette, site: Site, detail: Detail, by_rules: Layers, overlay: Overlay) -> Underlay {
    // Where custom layers hide all, the rules decide. A baked texel there shows just beyond their frayed
    // edge.
    const FALLBACK = 1e-3;
    var layers = with_shares(by_rules, overlay.weights, overlay.painted);
    layers.weights += by_rules.weights * (layers.custom * FALLBACK);
    layers.weights /= dot(layers.weights, vec4f(1.0));
    let exposed = (1.0 - wood_share(palette, site, layers)) * (1.0 - layers.sand) * (1.0 - layers.stream);
    return Underlay(named_ground(palette, site, detail, layers), exposed);
}

// `normal` is that of the heights alone.
fn overlaid(underlay: Underlay, overlay: Overlay, normal: vec3f) -> Surface {
    let under = underlay.named.surface;
    let named = saturate(dot(overlay.weights, vec4f(1.0)));
    let modulated = under.albedo * max(named + overlay.modulation * underlay.exposed, vec3f(0.0));
    let bump = overlay.custom_bump + overlay.named_bump * underlay.exposed;
    return Surface(
        saturate(modulated + overlay.albedo),
        bumped(normalize(mix(normal, under.normal, named)), bump),
        saturate(under.gloss * named + overlay.gloss),
        under.canopy * named,
    );
}

// All that is known of a site on a terrain that has a list.
struct ListedGround {
    surface: Surface,
    underlay: Underlay,
    rules: vec4f,
    overlay: Overlay,
}

// Like `plain_ground`.
fn listed_ground(palette: Palette, rings: Rings, unmasked: Site) -> ListedGround {
    var site = unmasked;
    site.barren = max(site.barren, barren_at(rings, site));
    let detail = detail_at(site);
    let by_rules = layer_weights(palette, site, detail);
    let overlay = overlay_at(palette, rings, site, by_rules.rules);
    let underlay = underlay_at(palette, site, detail, by_rules, overlay);
    return ListedGround(overlaid(underlay, overlay, site.normal), underlay, by_rules.rules, overlay);
}
