// Writes the two planes of a `SurfacePicture`. Places are in metres from its top left corner.

// The subject of the first `Detail`. Those before it are the layers' channels.
const FIRST_DETAIL = 100u;
const MATTE_ROUGHNESS = 0.92;

struct Texel {
    albedo: vec3f,
    // The rise to the right and down the picture.
    slope: vec2f,
    roughness: f32,
}

fn store_texel(id: vec3u, texel: Texel) {
    let normal = normalize(vec3f(-texel.slope.x, texel.slope.y, 1.0));
    store(id, 0u, packed_colour(saturate(texel.albedo)));
    store(id, 1u, pack4x8unorm(vec4f(normal * 0.5 + 0.5, texel.roughness)));
}

fn texel_size() -> f32 {
    return strip.extent.y / f32(strip.sides.y);
}

// `normal` is to the right, down the picture and out of it.
fn texel_of(albedo: vec3f, normal: vec3f, roughness: f32) -> Texel {
    return Texel(albedo, -normal.xy / max(normal.z, 0.3), roughness);
}

// A pattern that does not repeat is made to, by fading its far edges into its near ones. This gives a place
// in xy, and its weight in z, for each of four copies.
fn seam_copy(share: vec2f, copy: u32, axes: vec2f) -> vec3f {
    const SEAM = 0.12;
    let shift = vec2f(vec2u(copy & 1u, copy >> 1u));
    let own = mix(vec2f(1.0), smoothstep(vec2f(0.0), vec2f(SEAM), share), axes);
    let weights = mix(own, 1.0 - own, shift);
    return vec3f((share + shift) * strip.extent, weights.x * weights.y);
}

fn with_copy(sum: Texel, own: Texel, weight: f32) -> Texel {
    let roughness = sum.roughness + own.roughness * weight;
    return Texel(sum.albedo + own.albedo * weight, sum.slope + own.slope * weight, roughness);
}

// A swatch, stretched a little so that it fits a whole number of times.
fn fitted_swatch(swatch: vec2f, place: vec2f) -> vec4f {
    let size = strip.extent.x / max(round(strip.extent.x / swatch.y), 1.0);
    return swatch_at(vec2f(swatch.x, size), place, texel_size());
}

fn kind_texel(kind: GroundKind, place: vec2f, roughness: f32) -> Texel {
    let fine = fitted_swatch(kind.swatches.xy, place) * kind.strength.x;
    let coarse = fitted_swatch(kind.swatches.zw, place + strip.extent * 0.37) * kind.strength.y;
    let tone = (1.0 + mix(vec3f(fine.z), vec3f(fine.w), kind.accent))
        * (1.0 + mix(vec3f(coarse.z), vec3f(coarse.w), kind.accent));
    // Hollows stay damp.
    return Texel(kind.colour * tone, fine.xy + coarse.xy, roughness * (0.9 + 0.1 * saturate(tone.g)));
}

// `mottle` is two noises, from about -1 to 1.
fn usual_kind(subject: u32, mottle: vec2f) -> GroundKind {
    const GRAVEL_ACCENT = vec3f(0.33, 0.25, 0.17);
    let palette = world.palette;
    let soil = mix(palette.soil, palette.soil_accent, 0.5);
    let snow = snow_kind(1.0, mix(SNOW, palette.cap, palette.is_cap_snow), 0.6);
    var midway: Site;
    midway.position.y = palette.waterline + 0.3 * palette.relief;
    var kind = soil_kind(1.0, soil);
    if subject == 2u {
        kind = turf_kind(1.0, mix(palette.cover, palette.cover_accent, 0.4));
    } else if subject == 3u {
        kind = either_kind(soil_kind(1.0, palette.cap), snow, palette.is_cap_snow > 0.0);
    } else if subject == FIRST_DETAIL {
        kind = either_kind(litter_kind(1.0, midway, 0.0), moss_kind(1.0), mottle.x > 0.3);
        kind = either_kind(kind, snow, palette.season.w * palette.frost > 0.5 && mottle.y > -0.3);
    } else if subject == FIRST_DETAIL + 1u {
        kind = sand_kind(1.0, mix(palette.sand, soil, palette.sandy), saturate(0.4 + mottle.y * 0.6));
    } else if subject == FIRST_DETAIL + 2u {
        kind = snow;
    } else if subject == FIRST_DETAIL + 3u {
        kind = GroundKind(1.0, cobble_colour(palette), COBBLE_SWATCH.xyxy, vec2f(1.0, 0.0), GRAVEL_ACCENT);
    }
    return kind;
}

@compute @workgroup_size(8, 8)
fn bake_ground(@builtin(global_invocation_id) id: vec3u) {
    if !is_in_strip(id) {
        return;
    }
    let share = middle_of_pixel(id);
    let place = share * strip.extent;
    let mottle = fitted_swatch(NARROW_MOTTLE, place).zw * 3.0;
    let kind = usual_kind(strip.subject, mottle);
    var texel = kind_texel(kind, place, select(MATTE_ROUGHNESS, 0.6, kind.swatches.x == DRIFT_SWATCH.x));
    for (var row = 0; HAS_LAYER_LIST && row < table_header().rows; row++) {
        let colour = layer_texel(row, 2);
        let accent = layer_texel(row, 3);
        let pictures = layer_texel(row, 4);
        if u32(accent.w) != strip.subject {
            continue;
        }
        let level = max(log2(f32(textureDimensions(layer_pictures).x) / f32(strip.sides.x)), 0.0);
        if strip.subject >= 4u {
            texel.albedo = mix(colour.rgb, accent.rgb, soft_step(mottle.x, 0.9)) * (1.0 + mottle.y * 0.12);
            texel = Texel(texel.albedo, texel.slope * 0.3 * f32(pictures.x == 0.0), colour.w);
        }
        // A drape does not tile. It is in the colour map.
        if pictures.x > 0.0 && layer_texel(row, 5).z == 0.0 {
            let root = picture_texel(pictures.x, share, level).rgb;
            texel = Texel(root * root, vec2f(0.0), colour.w);
        }
        if pictures.y > 0.0 {
            let relief = picture_texel(pictures.y, share, level);
            let tilt = (relief.xy * 255.0 - 128.0) / 127.0 * vec2f(1.0, -1.0);
            let normal = vec3f(tilt, sqrt(saturate(1.0 - dot(tilt, tilt))));
            texel = texel_of(texel.albedo, normal, colour.w * relief.z);
        }
    }
    store_texel(id, texel);
}

// A cliff that faces south, so that beds lie level in the picture.
@compute @workgroup_size(8, 8)
fn bake_rock(@builtin(global_invocation_id) id: vec3u) {
    // In metres.
    const LARGEST_FORM = 8.0;
    if !is_in_strip(id) {
        return;
    }
    var palette = world.palette;
    palette.dip = vec2f(0.0);
    palette.frost = 0.0;
    palette.cap_window = vec2f(9.0, 1.0);
    palette.varnish *= 0.4;
    var sum: Texel;
    for (var copy = 0u; copy < 4u; copy++) {
        let place = seam_copy(middle_of_pixel(id), copy, vec2f(1.0));
        if place.z > 0.0 {
            let on_face = vec3f(place.x, -place.y, 0.0);
            let face = RockFace(on_face, vec3f(0.0, 0.0, 1.0), texel_size(), LARGEST_FORM);
            let rock = surface_of_rock(palette, mean_rock(palette), face);
            sum = with_copy(sum, texel_of(rock.albedo, rock.normal * vec3f(1.0, -1.0, 1.0), 0.85), place.z);
        }
    }
    store_texel(id, sum);
}

// The strip's subject is the paving, and its colour holds half the road's width.
@compute @workgroup_size(8, 8)
fn bake_road(@builtin(global_invocation_id) id: vec3u) {
    const UP = vec3f(0.0, 1.0, 0.0);
    if !is_in_strip(id) {
        return;
    }
    let palette = world.palette;
    let soil = mix(palette.soil, palette.soil_accent, 0.5);
    let is_green = palette.cover_window.y > 0.0 && palette.sandy < 0.5;
    let verge = select(soil, mix(palette.cover, palette.cover_accent, 0.4), is_green);
    var sum: Texel;
    for (var copy = 0u; copy < 4u; copy += 2u) {
        let place = seam_copy(middle_of_pixel(id), copy, vec2f(0.0, 1.0));
        var worked: WorkedSite;
        worked.site.position = vec3f(place.x, 0.0, place.y);
        worked.site.normal = UP;
        worked.site.footprint = texel_size();
        worked.works.style = i32(strip.subject);
        worked.works.half_width = strip.colour.x;
        worked.works.across = abs(place.x - strip.extent.x * 0.5);
        worked.works.outside = worked.works.across - strip.colour.x;
        let turf = swatch_at(TURF_SWATCH, place.xy, texel_size());
        let under = Surface(verge * (1.0 + turf.z * 0.5), UP, 0.0, 0.0);
        let road = paved(palette, worked, under, 1.0, swatch_at(SOIL_SWATCH, place.xy, texel_size()));
        sum = with_copy(sum, texel_of(road.albedo, road.normal.xzy, MATTE_ROUGHNESS), place.z);
    }
    store_texel(id, sum);
}

// The strip's subject is the part, and its colour the albedo.
@compute @workgroup_size(8, 8)
fn bake_bark(@builtin(global_invocation_id) id: vec3u) {
    if !is_in_strip(id) {
        return;
    }
    var sum: Texel;
    for (var copy = 0u; copy < 4u; copy++) {
        let place = seam_copy(middle_of_pixel(id), copy, vec2f(1.0));
        let position = vec3f(place.x, -place.y, 0.0);
        let bark = bark_surface(strip.subject, strip.colour, position, vec3f(0.0, 0.0, 1.0), texel_size());
        sum = with_copy(sum, texel_of(bark.albedo, bark.normal * vec3f(1.0, -1.0, 1.0), 0.9), place.z);
    }
    store_texel(id, sum);
}

@compute @workgroup_size(8, 8)
fn bake_close_up(@builtin(global_invocation_id) id: vec3u) {
    if !is_in_strip(id) {
        return;
    }
    let place = (strip.centre + (middle_of_pixel(id) - 0.5) * strip.extent) * world.rings.shrink;
    let position = vec3f(place.x, faceted_height(heights, world.rings, place), place.y);
    let own_ring = ring_at(world.rings, place);
    let plain = unpacked_normal(map_lookup(relief, linear, world.rings, own_ring, place).xy);
    let surface = ground_at(position, -plain, texel_size() * world.rings.shrink / world.frame.pixel).surface;
    let tilt = (surface.normal - plain).xz;
    store_texel(id, Texel(surface.albedo, -tilt, MATTE_ROUGHNESS * (1.0 - surface.gloss)));
}
