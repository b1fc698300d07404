// How bare rock looks: a solid material of place, normal and footprint, so that it stretches on no slope, and
// a fallen block is the same rock as the cliff behind it.
//
// Its colour comes from its beds and its blocks (fracture.wgsl). On that lie, in this order, streaks of
// varnish, lichen, moss, and whatever settles on ledges. Each fades to its mean before it would alias. The
// constants were tuned by eye.

struct Rock {
    albedo: vec3f,
    // The gradient of its relief, with `grain` at 1.
    bump: vec3f,
    // The tone of the beds, from -1 to 1.
    beds: f32,
}

// A point of a rock's surface, in the land's own metres.
struct RockFace {
    position: vec3f,
    normal: vec3f,
    footprint: f32,
    // The size of the largest form that the surface's own shape lacks. At 0, only the beds are worked out.
    largest: f32,
}

// A position with the dip and the folds taken out of its Y, so that beds are level.
fn bedded_place(palette: Palette, position: vec3f) -> vec3f {
    // In metres. Flat beds would read as contour lines.
    const FOLD_LENGTH = 420.0;
    const FOLD_HEIGHT = 12.0;
    let fold = noise2(position.xz / FOLD_LENGTH).z * FOLD_HEIGHT;
    return position + vec3f(0.0, fold - dot(position.xz, palette.dip), 0.0);
}

// The tone of the beds in x, from -1 to 1, and in y how far they jut.
fn beds_at(bedded: vec3f, footprint: f32) -> vec2f {
    // In metres. Formations hold ever thinner beds, down to a hand's width.
    const THICKEST = 90.0;
    const THINNING = 0.27;
    // A bed runs this many times its thickness before it changes.
    const LENGTH = 60.0;
    // Clipping the noise gives a bed an even tone and a sharp edge.
    const CONTRAST = 2.2;
    const JUT = 0.3;
    var beds = vec2f(0.0);
    var thickness = THICKEST;
    // Thinner beds are fainter.
    var strength = 0.62;
    for (var octave = 0; octave < 6 && thickness > footprint * 0.8; octave++) {
        let noise = noise2(vec2f(bedded.y, (bedded.x + bedded.z) / LENGTH) / thickness);
        let tone = clamp(noise.z * CONTRAST, -1.0, 1.0);
        beds += vec2f(tone * strength, noise.x * JUT) * resolved(thickness, footprint);
        thickness *= THINNING;
        strength *= 0.74;
    }
    return beds;
}

// The share of the accent in rock that is neither a pale bed nor a dark one.
const ROCK_ACCENT = 0.4;

fn mean_rock(palette: Palette) -> vec3f {
    return mix(palette.rock, palette.rock_accent, ROCK_ACCENT);
}

// From 0 to 1: how much water has run down here, and left its stain.
fn streaks_at(face: RockFace, fracture: Fracture) -> f32 {
    // Widths in metres, and how many times as long a streak is.
    const BROAD = 13.0;
    const NARROW = 1.1;
    const LENGTH = 9.0;
    // They begin where the normal's Y falls below this, at about 41 degrees.
    const CLIFF = 0.75;
    let place = (face.position + fracture.warp * 0.02) * vec3f(1.0, 1.0 / LENGTH, 1.0);
    let streaks = noise3(place / BROAD).w * resolved(BROAD, face.footprint)
        + noise3(place.zyx / NARROW).w * 0.7 * resolved(NARROW, face.footprint);
    return soft_step(streaks + fracture.tone * 0.2, 0.65) * saturate((CLIFF - face.normal.y) * 3.0);
}

// From 0 to 1: how well lichen and moss do. They need a climate with plant cover, and scrub is a sign of
// drought.
fn dampness_of(palette: Palette) -> f32 {
    return saturate(palette.cover_window.y * 8.0) * saturate(1.0 - 2.0 * palette.scrub);
}

// Crusts of lichen in broad patches, and round rosettes among them.
fn with_lichen(bare: vec3f, face: RockFace, fracture: Fracture, dampness: f32) -> vec3f {
    const PALE = vec3f(0.34, 0.35, 0.3);
    const DARK = vec3f(0.035, 0.035, 0.032);
    const YELLOW = vec3f(0.3, 0.29, 0.08);
    // In metres. A cube of this side holds one ball, and the surface cuts a rosette from it.
    const SPACING = 0.17;
    let amount = dampness * saturate(face.normal.y + 0.9);
    let crusts = vec2f(soft_step(fracture.mottle.x - 0.6, 0.14), soft_step(fracture.mottle.y - 0.55, 0.3));
    var albedo = mix(bare, PALE, crusts.x * amount * 0.3);
    albedo = mix(albedo, DARK, crusts.y * amount * 0.35);

    let place = TURN_3 * face.position / SPACING;
    let ball = random4(vec3i(floor(place)));
    let radius = 0.38 * saturate(ball.w * 0.5 + fracture.mottle.x * 0.6 + 0.25);
    let away = length(fract(place) - 0.5 - ball.xyz * 0.12) + fracture.grain * 0.45 * radius;
    let seen = amount * resolved(SPACING * 0.3, face.footprint) * (0.45 + fracture.grain * 0.3);
    let rosette = saturate((radius - away) * SPACING / face.footprint) * seen;
    return mix(albedo, select(PALE, YELLOW, fracture.rust + ball.x > 0.9), rosette);
}

// `normal` is bent by the rock's relief.
fn with_ledges(bare: vec3f, palette: Palette, face: RockFace, fracture: Fracture, normal: vec3f) -> vec3f {
    // The normal's Y from which each lies.
    const DUST_FROM = 0.86;
    const MOSS_FROM = 1.0;
    const DUST = 0.45;
    // Moss is darker than grass. It likes north faces, cracks and woods.
    const MOSS = vec3f(0.6, 0.62, 0.4);
    const SHADE = 0.25;
    const CRACKS = 0.5;
    // The cap needs a ledge this many degrees gentler than the ground that it lies on.
    const CAP_MARGIN = 14.0;
    let altitude = clamp(
        (face.position.y - palette.waterline) / palette.relief, palette.altitudes.x, palette.altitudes.y,
    );
    let level = mix(face.normal.y, normal.y, 0.6) + fracture.mottle.y * 0.07;
    // Rain washes it off.
    let dust = soft_step(level - DUST_FROM, 0.1) * DUST * (1.0 - 0.7 * dampness_of(palette));
    var albedo = mix(bare, palette.soil, dust);

    let above_spray = 1.0 - palette.has_shore * saturate(palette.waterline + 4.0 - face.position.y);
    let growth = dampness_of(palette) * window(palette.cover_window, altitude, 0.12) * above_spray;
    let favour = level - normal.z * SHADE + (1.0 - fracture.light) * CRACKS - fracture.mottle.x * 0.25;
    albedo = mix(albedo, palette.cover * MOSS, soft_step(favour - MOSS_FROM - (1.0 - growth), 0.1));

    let capped = window(palette.cap_window, altitude - normal.z * 0.08 + fracture.rust * 0.03, 0.05);
    let cold = max(capped, palette.season.w * palette.frost);
    let holds = soft_step(level - on_circle(max(palette.cap_slope - CAP_MARGIN, 0.0) / 360.0).x, 0.04);
    return mix(albedo, palette.cap, soft_step(cold * holds - 0.5, 0.3) * above_spray);
}

// `albedo` is the rock's mean colour.
fn rock_of(palette: Palette, albedo: vec3f, face: RockFace) -> Rock {
    // Stripes take the place of most of the blotches as `strata` rises.
    const STRIPES = 0.9;
    const BLOTCHES = 0.14;
    const BLOTCHES_LOST = 0.6;
    const TONE = 0.11;
    const RUST = vec3f(0.06, 0.0, -0.08);
    const VARNISH = vec3f(0.3, 0.29, 0.32);
    let bedded = bedded_place(palette, face.position);
    let fracture = fracture_at(bedded, face.normal, face.footprint, face.largest, palette.strata);
    let beds = beds_at(bedded + fracture.warp * 0.1, face.footprint);
    let bump = fracture.bump + vec3f(0.0, beds.y * palette.strata, 0.0);

    let accent = ROCK_ACCENT
        + beds.x * palette.strata * STRIPES
        + fracture.tone * BLOTCHES * (1.0 - palette.strata * BLOTCHES_LOST);
    let bed = mix(palette.rock, palette.rock_accent, saturate(accent));
    let banding = (bed + 1e-4) / (mean_rock(palette) + 1e-4);
    // `grain` at 0 leaves a smooth, clean rock, as a user's picture needs.
    let weathering = saturate(palette.grain * 1.6);
    let stain = (fracture.tone + fracture.grain * 1.5) * TONE + fracture.rust * RUST;
    var colour = albedo * banding * (1.0 + stain * weathering);
    colour *= mix(vec3f(1.0), VARNISH, streaks_at(face, fracture) * palette.varnish);
    var weathered = with_lichen(max(colour, albedo * 0.2), face, fracture, dampness_of(palette));
    let normal = normalize(face.normal - bump * palette.grain);
    weathered = with_ledges(weathered * fracture.light, palette, face, fracture, normal);
    return Rock(mix(colour, weathered, weathering), bump, beds.x);
}

// The mean colour of the land's rock. Broad patches differ, and weathered crests are pale.
fn rock_colour_at(palette: Palette, site: Site) -> vec3f {
    const PATCHES = 0.3;
    const CREST = 0.12;
    let accent = ROCK_ACCENT + site.patches.y * PATCHES * (1.0 - palette.strata);
    return mix(palette.rock, palette.rock_accent, saturate(accent)) * (1.0 + site.ridge * CREST);
}

// The land's own rock. Where its `share` of the ground is nothing, the fractures are spared.
fn rock_at(palette: Palette, site: Site, share: f32) -> Rock {
    // Against a cell of the heights.
    const LARGEST = 4.0;
    let albedo = rock_colour_at(palette, site);
    let largest = select(0.0, site.cell * LARGEST, share > 0.002);
    return rock_of(palette, albedo, RockFace(site.position, site.normal, site.footprint, largest));
}

// Broken stone that lies on a slope, for where real stones are too small or too far to draw: the gradient of
// its relief in xyz, and in w its brightness against its mean. Each octave has at most one angular stone in
// each cell, and larger stones lie on smaller ones.
fn scree_at(site: Site, amount: f32) -> vec4f {
    // In metres: the cells of the coarsest octave, down to 9 cm.
    const LARGEST = 4.5;
    const RATIO = 0.38;
    const FACET_BUMP = 0.9;
    const TONE = 0.4;
    const RIM_SHADE = 0.55;
    var scree = vec4f(0.0, 0.0, 0.0, 1.0);
    var uncovered = amount;
    var size = LARGEST;
    var turn = NEXT_OCTAVE_2 * 0.5;
    for (var octave = 0; octave < 5 && size > site.footprint * 1.6 && uncovered > 0.01; octave++) {
        let place = turn * site.position.xz / size;
        let stone = random4(vec3i(vec2i(floor(place)), octave));
        let from_middle = fract(place) - 0.5 - stone.xy * 0.14;
        // Five sides: two pairs that are not quite square to each other, and a broken corner.
        let along = normalize(stone.zx + 1e-4);
        let across = vec2f(-along.y, along.x) + along * (stone.y * 0.5);
        let own = vec2f(dot(from_middle, along), dot(from_middle, across) * 1.35);
        let away = max(max(abs(own.x), abs(own.y)), (own.x + own.y) * 0.85);
        // Small stones are the commonest.
        let radius = 0.27 * saturate(stone.w + 0.3 * f32(octave) - 0.2);
        let seen = uncovered * saturate(size * radius * 5.0 / site.footprint - 0.8);
        let inside = saturate((radius - away) * size / site.footprint + 0.5) * seen;
        let rim = saturate(1.0 - abs(away - radius * 1.05) / (radius * 0.35 + 1e-4)) * seen;
        let side = select(across * sign(own.y), along * sign(own.x), abs(own.x) > abs(own.y));
        let slope = (stone.yz * 0.6 - side * step(radius * 0.5, away)) * turn * (FACET_BUMP * inside);
        scree += vec4f(slope.x, 0.0, slope.y, (stone.x + 0.5) * TONE * inside - rim * RIM_SHADE);
        uncovered -= inside;
        size *= RATIO;
        turn = NEXT_OCTAVE_2 * turn * 0.5;
    }
    return vec4f(scree.xyz, max(scree.w, 0.2));
}
