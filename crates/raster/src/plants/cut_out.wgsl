// Cuts the pictures of twigs out of cards. A discard costs a tiling GPU dearly, so the low tier does this
// only while the camera rests.

// The albedo of the wood in a picture.
const SHOOT_COLOUR = vec3f(0.085, 0.06, 0.042);

// As `Picture` describes it, but with an alpha under 0 where the card is cut away. What has no picture is all
// leaf.
//
// Once leaves are smaller than a pixel, a pixel is kept by chance, so that a card hides as much at any
// distance. The chance is fixed to the card, or it would crawl (Wyman and McGuire 2017, "Hashed Alpha
// Testing"). Samples at rest average it out.
fn card_texel(card: vec4f) -> vec4f {
    // Sharper than the footprint, since samples at rest average it.
    const SHARPENING = -0.5;
    let picture = u32(card.z + 0.5);
    let bias = select(SHARPENING, 10.0, card.x > 2.0);
    let texel = textureSampleBias(twig_pictures, mipmapped, card.xy * 0.996 + 0.002, picture, bias);
    let widths = fwidth(card.xy);
    let cells = exp2(-floor(log2(max(min(widths.x, widths.y), 1e-4))));
    let chance = fract(random4(vec3i(vec2i(card.xy * cells), 0)).x + world.frame.sample * 0.618034);
    let threshold = mix(chance, 0.5, saturate(cells / 256.0 - 1.0));
    let leaf = vec4f(texel.rgb / max(texel.a, 0.02), texel.a - max(threshold, 0.02));
    return select(leaf, vec4f(0.5, 0.0, 0.5, 1.0), picture == NO_PICTURE);
}

fn is_cut_away(texel: vec4f, fade: f32, pixel: vec2f) -> bool {
    let turn = fract(dither(vec2u(pixel)) + world.frame.sample * 0.618034);
    return texel.a < 0.0 || turn < fade || turn >= 1.0 + fade;
}

@vertex
fn cut_out_vertex(vertex: PlantVertex) -> SurfaceVertex {
    return surface_of(pose(vertex, true));
}

@fragment
fn cut_out_pixel(vertex: SurfaceVertex) -> @location(0) vec2u {
    // How far single leaves face away from their card.
    const SCATTER = 0.5;
    let texel = card_texel(vertex.card);
    if is_cut_away(texel, vertex.card.w, vertex.clip.xy) {
        discard;
    }
    let own = texel.b * 2.0 - 1.0;
    let leaf = vertex.albedo.rgb * (texel.r * 2.0) * (1.0 + own * vec3f(0.2, 0.06, -0.05));
    let tilt = (abs(fract(texel.b * vec3f(1.0, 3.0, 5.0) + 0.25) - 0.5) * 4.0 - 1.0) * SCATTER;
    // Some leaves lie under others.
    let openness = vertex.albedo.w * (0.3 + 2.6 * abs(fract(texel.b * 2.0 + 0.25) - 0.5)) * texel.r * 2.0;
    let albedo = vec4f(mix(leaf, SHOOT_COLOUR, saturate(texel.g)), openness);
    return packed_vertex(albedo, vec4f(vertex.normal.xyz + tilt, vertex.normal.w));
}

struct CasterVertex {
    @builtin(position) clip: vec4f,
    @location(0) card: vec4f,
}

@vertex
fn near_shadow_vertex(vertex: PlantVertex) -> CasterVertex {
    let posed = pose(vertex, true);
    return CasterVertex(vec4f(near_shadow_place(posed.offset), 1.0), posed.card);
}

@fragment
fn cut_out_caster_pixel(vertex: CasterVertex) {
    if card_texel(vertex.card).a < 0.0 {
        discard;
    }
}
