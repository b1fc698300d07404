// Turns a point of the ground into the values that lighting needs.

struct Surface {
    albedo: vec3f,
    normal: vec3f,
    // 0 is matte; 1 shines like water.
    gloss: f32,
    // How rough it looks from near by, from 0 for snow to 1 for crags and tree tops.
    grit: f32,
}

// The tone of the beds in x, from -1 to 1, and in y how far they jut.
fn beds_at(palette: Palette, site: Site, detail: Detail) -> vec2f {
    // Unwarped beds would read as contour lines.
    let warp = site.patches.x * 22.0 + detail.fray.x * 5.0;
    let level = site.position.y - dot(site.position.xz, palette.dip) + warp;
    var beds = vec2f(0.0);
    var thickness = 90.0;
    for (var octave = 0; octave < 4; octave++) {
        let noise = noise2(vec2f(level / thickness, (site.position.x + site.position.z) / (thickness * 90.0)));
        let tone = clamp(noise.z * 2.2, -1.0, 1.0);
        beds += vec2f(tone * (0.62 - 0.12 * f32(octave)), noise.x * 0.35) * resolved(thickness, site.footprint);
        thickness *= 0.27;
    }
    return beds;
}

fn rock_albedo(palette: Palette, site: Site, detail: Detail, beds: f32) -> vec3f {
    let accent = 0.4 + beds * palette.strata * 0.9 + (site.patches.y + detail.fray.y) * 0.4 * (1.0 - palette.strata * 0.7);
    // Noise that ignores height runs down a cliff in streaks.
    let streaks = noise2(site.position.xz / 19.0).z * resolved(19.0, site.footprint)
        + noise2(site.position.zx / 4.0).z * 0.6 * resolved(4.0, site.footprint);
    let stain = soft_step(streaks + detail.fray.y * 1.2, 0.8) * saturate((0.8 - site.normal.y) * 4.0) * palette.varnish;
    let tone = 1.0 + detail.crack * palette.grain * 1.3 + detail.speckle * 0.1 + site.ridge * 0.12;
    return mix(palette.rock, palette.rock_accent, saturate(accent)) * mix(vec3f(1.0), vec3f(0.36, 0.34, 0.37), stain) * max(tone, 0.25);
}

fn grass_albedo(palette: Palette, site: Site, detail: Detail, altitude: f32) -> vec3f {
    let parched = (altitude - palette.cover_window.y) * 0.9 + 0.35 + site.patches.x * 0.6 + detail.fray.x * 0.7
        + site.ridge * 0.3 + site.normal.z * 0.4 - site.flow * 0.5;
    return mix(palette.cover, palette.cover_accent, soft_step(parched, 0.75));
}

fn canopy_albedo(palette: Palette, site: Site, detail: Detail) -> vec3f {
    return palette.canopy * (1.0 + vec3f(0.5, 0.36, 0.15) * (detail.fray.x + site.patches.x * 0.7));
}

// Painted plants thin out with the real ones, which sown ground keeps until there are none.
fn planted_at(palette: Palette, site: Site) -> f32 {
    return mix(palette.planted, f32(palette.planted > 0.0), max(site.density_mask, 0.0));
}

fn ground_surface(palette: Palette, site: Site) -> Surface {
    let detail = detail_at(site);
    let layers = layer_weights(palette, site, detail);
    let beds = beds_at(palette, site, detail);
    let tilt = saturate((1.0 - site.normal.y) * 8.0);

    let rock = rock_albedo(palette, site, detail, beds.x);
    var soil = mix(palette.soil, palette.soil_accent, soft_step(site.patches.y + detail.fray.x * 0.8, 0.9));
    // Thin soil takes the colour of the bed that it lies on.
    soil = mix(soil, mix(palette.rock, palette.rock_accent, saturate(0.4 + beds.x)), palette.strata * tilt * 0.55);
    soil *= 1.0 + detail.speckle * 0.17;
    let grass = grass_albedo(palette, site, detail, layers.altitude) * (1.0 + detail.speckle * 0.2);
    let canopy = canopy_albedo(palette, site, detail) * (1.0 + detail.crown.w * 0.85 + detail.speckle * 0.3);
    let cap = palette.cap * (1.0 + detail.speckle * 0.02);

    let planted = planted_at(palette, site);
    let wood = layers.weights.z * layers.forest * planted;
    var albedo = rock * layers.weights.x + soil * layers.weights.y + grass * (layers.weights.z - wood);
    let washed = soft_step(site.flow + site.sediment * tilt * 0.35 + detail.fray.y * 0.12 - 0.5, 0.22);
    let open = 1.0 - wood - layers.weights.w;
    albedo = mix(albedo, palette.silt * open * (1.0 + detail.speckle * 0.15), washed * palette.sediment);
    albedo += canopy * wood + cap * layers.weights.w;
    albedo = mix(albedo, palette.canopy * 1.3, scrub_at(palette, site, detail) * planted * open * (1.0 - layers.weights.x * 0.8));
    albedo = mix(albedo, palette.sand * (1.0 + detail.speckle * 0.06 + detail.fray.x * 0.15), layers.sand);

    let above = site.position.y - palette.waterline;
    let strand = palette.has_shore * soft_step(0.7 + detail.fray.x * 0.5 - above, 0.4) * saturate(above * 2.0 + 2.0);
    let stream = layers.stream * (1.0 - layers.weights.w);
    // Steep streams run white.
    albedo = mix(albedo * (1.0 - 0.5 * strand), mix(vec3f(0.03, 0.05, 0.055), vec3f(0.3), tilt * tilt), stream);

    let ledges = vec3f(0.0, beds.y * palette.strata, 0.0);
    let roughness = dot(layers.weights.yzw, vec3f(0.13, 0.1, 0.06)) * (0.45 + 0.55 * tilt);
    var bump = (detail.crag * 0.42 + ledges) * layers.weights.x + detail.swell * roughness;
    bump = (bump * palette.grain + (detail.crown.xyz * 0.6 + detail.swell * 0.1) * wood) * (1.0 - max(stream, layers.sand * 0.8));
    let normal = normalize(site.normal - (bump - site.normal * dot(bump, site.normal)));
    return Surface(saturate(albedo), normal, max(strand * 0.6, stream), saturate(dot(layers.weights, vec4f(1.0, 0.45, 0.3, 0.1)) + wood * 0.7));
}

// A cheap stand-in for the detail that baked colours lack.
fn with_grit(baked: Surface, position: vec3f, footprint: f32) -> Surface {
    // Cliffs take the noise from the side that they face, or it would streak down them.
    let facing = abs(baked.normal);
    let place = select(select(position.xy, position.zy, facing.x > facing.z), position.xz, facing.y > 0.6);
    let coarse = noise2(NEXT_OCTAVE_2 * place / 22.0) * resolved(11.0, footprint);
    let fine = noise2(place / 1.3) * resolved(1.3, footprint);
    let grit = (coarse + fine * 0.7) * baked.grit;
    return Surface(baked.albedo * (1.0 + grit.z * 0.5), normalize(baked.normal - vec3f(grit.x, 0.0, grit.y) * 0.25), 0.0, baked.grit);
}

const SCRUB_SALT = 7;
const SCRUB_JITTER = 0.22;

fn scrub_density(palette: Palette, site: Site, detail: Detail) -> f32 {
    return saturate(palette.scrub * (0.8 + site.patches.y + detail.fray.y * 1.2 + site.flow * 0.8) * (1.0 + site.density_mask));
}

// How much of the ground lone bushes hide. From afar they merge into a tone.
fn scrub_at(palette: Palette, site: Site, detail: Detail) -> f32 {
    let spacing = 7.0;
    let density = scrub_density(palette, site, detail);
    let cell = floor(site.position.xz / spacing);
    let bush = random4(vec3i(vec2i(cell), SCRUB_SALT));
    let radius = (0.2 + 0.09 * bush.z) * spacing;
    let away = distance(site.position.xz, (cell + 0.5 + bush.xy * SCRUB_JITTER) * spacing) + detail.speckle * 0.3;
    let near = soft_step(radius - away, 0.1 + site.footprint * 0.5) * step(bush.w * 0.5 + 0.5, density);
    // From near by, a painted bush would look flat.
    return mix(density * 0.14, near, resolved(spacing * 0.6, site.footprint)) * saturate(site.footprint * 1.5);
}
