// How bare rock looks.

struct Rock {
    albedo: vec3f,
    // The gradient of its relief, with `grain` at 1.
    bump: vec3f,
    // The tone of the beds, from -1 to 1.
    beds: f32,
}

// The tone of the beds in x, from -1 to 1, and in y how far they jut.
fn beds_at(palette: Palette, site: Site, detail: Detail) -> vec2f {
    // In metres. Unwarped beds would read as contour lines.
    const FOLDS = 22.0;
    const WRINKLES = 5.0;
    // Formations of this many metres hold ever thinner beds, down to 2 m.
    const THICKEST = 90.0;
    const THINNING = 0.27;
    // A bed runs this many times its thickness before it changes.
    const LENGTH = 90.0;
    // Clipping the noise gives a bed an even tone and a sharp edge.
    const CONTRAST = 2.2;
    const JUT = 0.35;
    let warp = site.patches.x * FOLDS + detail.fray.x * WRINKLES;
    let level = site.position.y - dot(site.position.xz, palette.dip) + warp;
    var beds = vec2f(0.0);
    var thickness = THICKEST;
    for (var octave = 0; octave < 4; octave++) {
        let along = (site.position.x + site.position.z) / (thickness * LENGTH);
        let noise = noise2(vec2f(level / thickness, along));
        let tone = clamp(noise.z * CONTRAST, -1.0, 1.0);
        // Thinner beds are fainter.
        let strength = 0.62 - 0.12 * f32(octave);
        beds += vec2f(tone * strength, noise.x * JUT) * resolved(thickness, site.footprint);
        thickness *= THINNING;
    }
    return beds;
}

// The share of the accent in rock that is neither a pale bed nor a dark one.
const ROCK_ACCENT = 0.4;

// How far varnish darkens the rock. Noise that ignores height runs down a cliff in streaks.
fn varnish_at(palette: Palette, site: Site, detail: Detail) -> f32 {
    // In metres.
    const BROAD = 19.0;
    const NARROW = 4.0;
    // It begins where the normal's Y falls below this, at about 37 degrees.
    const CLIFF = 0.8;
    let streaks = noise2(site.position.xz / BROAD).z * resolved(BROAD, site.footprint)
        + noise2(site.position.zx / NARROW).z * 0.6 * resolved(NARROW, site.footprint);
    let on_cliff = saturate((CLIFF - site.normal.y) * 4.0);
    return soft_step(streaks + detail.fray.y * 1.2, 0.8) * on_cliff * palette.varnish;
}

fn rock_albedo(palette: Palette, site: Site, detail: Detail, beds: f32) -> vec3f {
    // Stripes take the place of most of the blotches as `strata` rises.
    const STRIPES = 0.9;
    const BLOTCHES = 0.4;
    const BLOTCHES_LOST = 0.7;
    const VARNISH = vec3f(0.36, 0.34, 0.37);
    // Cracks are dark, and weathered crests are pale.
    const CRACKS = 1.3;
    const SPECKLE = 0.1;
    const CREST = 0.12;
    const DARKEST = 0.25;
    let accent = ROCK_ACCENT
        + beds * palette.strata * STRIPES
        + (site.patches.y + detail.fray.y) * BLOTCHES * (1.0 - palette.strata * BLOTCHES_LOST);
    let stain = mix(vec3f(1.0), VARNISH, varnish_at(palette, site, detail));
    let tone = 1.0 + detail.crack * palette.grain * CRACKS + detail.speckle * SPECKLE + site.ridge * CREST;
    return mix(palette.rock, palette.rock_accent, saturate(accent)) * stain * max(tone, DARKEST);
}

fn rock_at(palette: Palette, site: Site, detail: Detail) -> Rock {
    const CRAG_BUMP = 0.42;
    let beds = beds_at(palette, site, detail);
    let bump = detail.crag * CRAG_BUMP + vec3f(0.0, beds.y * palette.strata, 0.0);
    return Rock(rock_albedo(palette, site, detail, beds.x), bump, beds.x);
}
