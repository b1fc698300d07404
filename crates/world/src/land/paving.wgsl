// What pads and roads look like. Lengths are the land's own metres.

// The scene's `Paving`, after turf.
const TRAIL = 1;
const GRAVEL = 2;
const ASPHALT = 3;

// A site with its pads and roads.
struct WorkedSite {
    // With their slope, no stream, and no painted plants.
    site: Site,
    works: Works,
    // How far it is the face of a cutting, and how far it is any part of them.
    cut: f32,
    share: f32,
}

fn worked_site(heights: texture_2d_array<f32>, rings: Rings, site: Site) -> WorkedSite {
    // In metres: how far back the woods stand, and the narrowest work that changes the slope from afar.
    const CLEARING = 2.5;
    const NARROWEST = 6.0;
    let works = works_at(heights, rings, site.position.xz);
    let banks = bank_shares(works, site.position.y, 0.5);
    let gradient = worked_gradient(works, banks);
    let shown = saturate(NARROWEST / site.footprint);
    var own = site;
    let normal = normalize(vec3f(-gradient.x, 1.0, -gradient.y));
    own.normal = normalize(mix(site.normal, normal, gradient.z * shown));
    own.flow *= 1.0 - gradient.z;
    let cleared = saturate((CLEARING - works.outside) / clamp(site.footprint, 2.0, 10.0) + 0.5);
    own.barren = max(site.barren, cleared);
    return WorkedSite(own, works, banks.x * (1.0 - works.cover) * shown, gradient.z * shown);
}

// The share of a pixel that lies in a band, from `outside` its nearer edge.
fn band_share(outside: f32, width: f32, footprint: f32) -> f32 {
    return saturate(0.5 - outside / footprint) - saturate(0.5 - (outside + width) / footprint);
}

// `earthy` is the share of the surface that is not rock, sand or snow. `grit` is a swatch of stones, or 0.
fn paved(palette: Palette, worked: WorkedSite, under: Surface, earthy: f32, grit: vec4f) -> Surface {
    // For turf, a trail, gravel and asphalt: how many metres the edge wanders, and how far stones show.
    const RAGGED = vec4f(0.5, 0.45, 0.4, 0.07);
    const STONY = vec4f(0.0, 0.5, 0.75, 0.14);
    const MOWN = vec3f(1.2, 1.22, 1.05);
    const CHIPPINGS = vec3f(0.22, 0.185, 0.135);
    // A cutting shows earth that is darker and browner than weathered soil.
    const SUBSOIL = vec3f(0.62, 0.5, 0.38);
    const TAR = vec3f(0.085, 0.085, 0.088);
    const PAINT = vec3f(0.62, 0.6, 0.54);
    // In metres: half a car's track, the width of a rut, of the centre line and of the gravel beside
    // asphalt, and half the width of a road with two lanes.
    const WHEELS = 0.8;
    const RUT = 0.45;
    const LINE = 0.13;
    const HARD_SHOULDER = 0.55;
    const TWO_LANES = 2.5;
    let works = worked.works;
    let paving = works.style & PAVING_BITS;
    let kind = vec4f(vec4i(paving) == vec4i(0, TRAIL, GRAVEL, ASPHALT));
    let place = worked.site.position.xz;
    let footprint = clamp(worked.site.footprint, 0.02, 16.0);
    let broad = noise2(place / 4.3).z * resolved(4.3, footprint);
    let narrow = noise2(place.yx / 0.7).z * resolved(0.7, footprint);
    let wear = (broad * 0.6 + narrow * 0.4 + grit.z * 0.25) * min(works.half_width, 1.0);

    let is_driven = f32((works.style & PAD_STYLE) == 0 && works.half_width > WHEELS + RUT);
    let has_lanes = f32(works.half_width >= TWO_LANES) * is_driven;
    let from_lane = abs(works.across + broad * 0.12 - has_lanes * works.half_width * 0.48);
    let rutted = is_driven * resolved(RUT * 2.0, footprint) * (0.75 + 0.4 * broad)
        * smoothstep(0.0, RUT, RUT - abs(from_lane - WHEELS));
    // Grass holds on between the ruts of a track.
    let grown = (is_driven - has_lanes) * (kind.y + kind.z * 0.7)
        * band_share(from_lane - 0.25 + wear * 0.4, 0.5, max(footprint, 0.25));

    let soil = mix(palette.soil, palette.soil_accent, saturate(0.5 + broad * 0.5));
    let gravel = mix(CHIPPINGS, mix(soil, palette.rock, 0.5), 0.25 + broad * 0.15);
    let loose = mix(gravel, mix(soil, CHIPPINGS, 0.25), kind.y) * (1.0 + rutted * 0.3 + narrow * 0.06);
    let painted = has_lanes * band_share(works.across - LINE * 0.5, LINE, footprint);
    let faded = saturate(0.6 + wear * 0.5 + grit.z * 0.3);
    let asphalt = mix(TAR * (1.0 + broad * 0.1 + rutted * 0.2), PAINT, painted * faded);

    let width = 2.0 * works.half_width;
    let edge = max(footprint, 0.2 * dot(kind, RAGGED));
    let own = band_share(works.outside + wear * dot(kind, RAGGED), width, edge) * (1.0 - grown);
    let beside = works.outside - HARD_SHOULDER + wear * RAGGED.z;
    let shoulder = kind.w * band_share(beside, width + 2.0 * HARD_SHOULDER, max(footprint, 0.08));
    let bare = saturate(worked.cut * (1.3 + wear) - 0.3) * earthy * (1.0 - kind.x);

    var albedo = mix(under.albedo, soil * SUBSOIL, bare * 0.85);
    albedo = mix(albedo, gravel, shoulder);
    albedo = mix(albedo, mix(mix(loose, asphalt, kind.w), albedo * MOWN, kind.x), own);
    let hard = max(own * (1.0 - kind.x), shoulder);
    let stony = mix(max(bare, shoulder) * STONY.z, dot(kind, STONY) * (1.0 - 0.55 * rutted), own);
    albedo *= 1.0 + mix(grit.z, grit.w, 0.22) * stony;
    let normal = tilted(normalize(mix(under.normal, worked.site.normal, hard)), grit.xy * stony);
    return Surface(saturate(albedo), normal, under.gloss * (1.0 - hard), under.canopy * (1.0 - hard));
}
