// Which layer of a terrain's list shows where.
//
// A walk goes down the list from the top, and hands each layer its share of the ground. Paint is served
// first, whatever the layer's place. Of the ground that is left, a layer takes as much as its rules, its
// mask, its erasures and its opacity allow, and passes the rest on. The rock comes last and takes it all, so
// the shares sum to 1. No array of shares is kept, since small GPUs are slow to index one.
//
// A weight map's texels are metres wide. So a weight is not used as it is, but as the chance that the layer
// shows, against a noise that is rich in every scale. From afar the noise fades, and the weight itself is
// left.
//
// It reads the three textures that `textures.rs` describes, with `linear` and `mipmapped`.

// What the noise of the edges says of one site.
struct EdgeNoise {
    // From about -1 to 1.
    value: f32,
    // The gradient of the finer octaves in xy, and their value in z.
    fine: vec3f,
}

fn edge_noise(site: Site) -> EdgeNoise {
    // In metres, down to a fifth of one. Each octave is a third of the last, since few must do.
    const WIDEST = 48.0;
    const OCTAVES = 6;
    const WEIGHT = 0.3;
    // Flat noise would streak down cliffs. So it slides with height, in another direction for each octave.
    const SLIDE = vec2f(0.8, 0.0);
    var place = site.position.xz / WIDEST;
    var size = WIDEST;
    var noise: EdgeNoise;
    for (var octave = 0; octave < OCTAVES && size > site.footprint * 0.8; octave++) {
        let own = noise2(place + SLIDE * (site.position.y / size)) * resolved(size, site.footprint);
        noise.value += own.z * WEIGHT;
        noise.fine += own * select(0.0, WEIGHT, octave >= 2);
        place = NEXT_OCTAVE_2 * place * 1.5;
        size /= 3.0;
    }
    return noise;
}

// Where a site lies in a slice of the weight maps, after moving it by so many texels.
fn weight_place(rings: Rings, site: Site, shift: vec2f) -> vec2f {
    let ground = site.position.xz * rings.shrink;
    let ring = ring_at(rings, ground);
    let sides = vec2f(textureDimensions(layer_maps));
    let small = sides.x - sides.y;
    // The square's corner, its side, and the terrain's widths that it spans.
    let square = of_ring(
        ring,
        vec4f(0.0, 0.0, sides.y, 1.0),
        vec4f(sides.y, 0.0, small, rings.near_span),
        vec4f(sides.y, small, small, rings.far_span),
    );
    let texel = (ground / (rings.reach * square.w) * 0.5 + 0.5) * (square.z - 1.0) + shift;
    return (square.xy + clamp(texel, vec2f(0.0), vec2f(square.z - 1.0)) + 0.5) / sides;
}

// Slices are counted from 1.
fn weight_in(slice: f32, place: vec2f) -> f32 {
    return textureSampleLevel(layer_maps, linear, place, i32(slice) - 1, 0.0).x;
}

// The twin of the one in `textures.rs`.
struct TableHeader {
    rows: i32,
    painted_rows: i32,
    species_rows: i32,
    plant_mask_slice: f32,
}

fn table_header() -> TableHeader {
    let texel = textureLoad(layer_table, vec2i(0), 0);
    return TableHeader(i32(texel.x), i32(texel.y), i32(texel.z), texel.w);
}

// For `Site.barren`.
fn barren_at(rings: Rings, site: Site) -> f32 {
    let slice = table_header().plant_mask_slice;
    if slice == 0.0 {
        return 0.0;
    }
    return 1.0 - weight_in(slice, weight_place(rings, site, vec2f(0.0)));
}

// The albedo under the editor's tint.
fn tinted(palette: Palette, rings: Rings, site: Site, albedo: vec3f) -> vec3f {
    // No natural ground has this colour, and the land's own still shows through it.
    const TINT = vec3f(0.75, 0.02, 0.3);
    const OPACITY = 0.8;
    return mix(albedo, TINT, weight_in(palette.tint, weight_place(rings, site, vec2f(0.0))) * OPACITY);
}

// One of the six texels of a `LayerRow`.
fn layer_texel(row: i32, texel: i32) -> vec4f {
    return textureLoad(layer_table, vec2i(texel, row + 1), 0);
}

// A drape's linear colour at a site, and how far it covers it.
fn drape_at(row: i32, place: vec2f, footprint: f32) -> vec4f {
    // A photograph shows land brighter than the share of light that it reflects.
    const ALBEDO = 0.8;
    let pictures = layer_texel(row, 4);
    let drape = layer_texel(row, 5);
    let at = ((place - drape.xy) / pictures.zw + 0.5) * drape.z;
    let square = clamp(floor(at), vec2f(0.0), vec2f(drape.z - 1.0));
    let side = f32(textureDimensions(layer_pictures).x);
    let texels = footprint * side * drape.z * inverseSqrt(pictures.z * pictures.w);
    let level = clamp(log2(texels + 1e-6), 0.0, log2(side) - 2.0);
    // The sampler wraps, so it is kept off the square's edges.
    let rim = exp2(ceil(level)) * 0.5 / side;
    let slice = i32(pictures.x + square.y * drape.z + square.x) - 1;
    let within = clamp(at - square, vec2f(rim), vec2f(1.0 - rim));
    let texel = textureSampleLevel(layer_pictures, mipmapped, within, slice, level);
    let is_on_it = all(abs(at - square - 0.5) < vec2f(0.502));
    return vec4f(texel.rgb * texel.rgb * (drape.w * ALBEDO), texel.a * f32(is_on_it));
}

// A `SpeciesRow`, with its mask's weight at one place.
struct NamedSpecies {
    number: u32,
    amount: f32,
    size: f32,
    weight: f32,
}

// They are counted from the one that wins. `place` is from `weight_place`.
fn named_species(header: TableHeader, index: i32, place: vec2f) -> NamedSpecies {
    let row = layer_texel(header.rows + index, 0);
    let weight = select(1.0, weight_in(max(row.w, 1.0), place), row.w > 0.0);
    return NamedSpecies(u32(row.x), row.y, row.z, weight);
}

// For `Site.named_trees`.
fn named_trees_at(rings: Rings, site: Site) -> NamedTrees {
    let header = table_header();
    var trees: NamedTrees;
    var left = 1.0;
    var named = 0u;
    for (var index = 0; index < header.species_rows; index++) {
        let entry = named_species(header, index, weight_place(rings, site, vec2f(0.0)));
        let kind = layer_texel(header.rows + index, 1);
        let weight = entry.weight * f32(((named >> entry.number) & 1u) == 0u);
        let share = min(entry.amount * weight, left) * dot(kind, vec4f(1.0));
        trees.shares += kind * share;
        trees.kinds += kind * weight;
        left -= share;
        named |= u32(entry.weight > 0.5) << entry.number;
    }
    // Spruce and pine stand in for each other, so it takes two names to rule out the evergreens.
    trees.kinds = saturate(trees.kinds - vec4f(1.0, 0.0, 0.0, 0.0));
    return trees;
}

struct LayerWalk {
    place: vec2f,
    // The site's place in metres, and its footprint.
    ground: vec3f,
    // The weight at which a layer begins to show here, and half the width of its edge.
    threshold: f32,
    edge: f32,
    // The share of the ground that paint covers.
    painted: f32,
    // How much of that is still to be handed out, and the weight of the paint that is still to come.
    painted_left: f32,
    paint_to_come: f32,
    // The share of the ground without paint that no layer has hidden yet.
    unhidden: f32,
}

// 0 and 1 stay as they are.
fn frayed(walk: LayerWalk, weight: f32) -> f32 {
    return soft_step(weight - walk.threshold, walk.edge);
}

fn begin_walk(rings: Rings, site: Site, noise: EdgeNoise) -> LayerWalk {
    // In texels. It breaks up the staircase along a mask that has no falloff.
    const WARP = 0.9;
    // The threshold keeps this far from 0 and 1.
    const MARGIN = 0.06;
    var walk: LayerWalk;
    walk.place = weight_place(rings, site, noise.fine.xy * WARP);
    walk.ground = vec3f(site.position.xz, site.footprint);
    walk.threshold = clamp(0.5 + noise.value, MARGIN, 1.0 - MARGIN);
    let blur = edge_blur(site.footprint);
    walk.edge = min(0.5 * blur * blur, 0.5 - abs(walk.threshold - 0.5));
    var paint = 0.0;
    let painted_rows = table_header().painted_rows;
    for (var row = 0; row < painted_rows; row++) {
        let maps = layer_texel(row, 0);
        if maps.y > 0.0 {
            let weight = weight_in(maps.y, walk.place);
            paint += weight;
            walk.paint_to_come += weight * maps.w;
        }
    }
    // All the paint frays as one, or gaps would open where two layers meet.
    walk.painted = frayed(walk, paint) * walk.paint_to_come / max(paint, 1e-6);
    walk.painted_left = walk.painted;
    walk.unhidden = 1.0 - walk.painted;
    return walk;
}

struct LayerShare {
    share: f32,
    // 1 in the place of rock, soil, cover or cap. A custom layer has none.
    named: vec4f,
    // A drape's colour, and 1 if it is one.
    drape: vec4f,
}

// Rows must be asked in their order. `rules` are those of `Layers`.
fn next_share(walk: ptr<function, LayerWalk>, row: i32, rules: vec4f) -> LayerShare {
    // The slices of its mask, its paint and its erasures, and its opacity.
    let maps = layer_texel(row, 0);
    let named = layer_texel(row, 1);
    let is_custom = all(named == vec4f(0.0));
    var allowed = f32(!is_custom);
    var drape = vec4f(0.0);
    var opacity = maps.w;
    if layer_texel(row, 5).z > 0.0 {
        drape = drape_at(row, (*walk).ground.xy, (*walk).ground.z);
        opacity *= drape.a;
        drape.a = 1.0;
        allowed = 1.0;
    }
    if maps.x > 0.0 {
        allowed = weight_in(maps.x, (*walk).place);
    }
    if maps.z > 0.0 {
        allowed *= 1.0 - weight_in(maps.z, (*walk).place);
    }
    let by_rules = select(dot(rules, named), 1.0, is_custom);
    var share = (*walk).unhidden * frayed(*walk, allowed) * by_rules * opacity;
    (*walk).unhidden -= share;
    if maps.y > 0.0 && (*walk).painted_left > 0.0 {
        let weight = weight_in(maps.y, (*walk).place) * maps.w;
        let painted = (*walk).painted_left * frayed(*walk, weight / max((*walk).paint_to_come, 1e-6));
        (*walk).painted_left -= painted;
        (*walk).paint_to_come -= weight;
        share += painted;
    }
    // What rounding has left of the paint goes to the rock.
    return LayerShare(share + (*walk).painted_left * named.x, named, drape);
}

// Whether the layers that are left would get nothing.
fn is_spent(walk: LayerWalk) -> bool {
    return walk.unhidden + walk.painted_left <= 0.0;
}

// Beaches and streams lie on the named layers, but not on paint.
fn with_shares(by_rules: Layers, weights: vec4f, painted: f32) -> Layers {
    var layers = by_rules;
    layers.weights = weights;
    layers.custom = saturate(1.0 - dot(weights, vec4f(1.0)));
    layers.painted = painted;
    layers.sand *= 1.0 - painted;
    layers.stream *= 1.0 - painted;
    return layers;
}

// Like `layer_weights`, for a terrain that may have a list.
fn listed_weights(palette: Palette, rings: Rings, site: Site, detail: Detail) -> Layers {
    let by_rules = layer_weights(palette, site, detail);
    let rows = table_header().rows;
    if rows == 0 {
        return by_rules;
    }
    var walk = begin_walk(rings, site, edge_noise(site));
    var weights = vec4f(0.0);
    for (var row = 0; row < rows && !is_spent(walk); row++) {
        let own = next_share(&walk, row, by_rules.rules);
        weights += own.named * own.share;
    }
    return with_shares(by_rules, weights, walk.painted);
}
