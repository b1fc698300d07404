// What a habitat's rule is asked, what it answers, and what the rules share.

// The ground where a plant would stand, and that plant's random numbers.
struct Plot {
    site: Site,
    detail: Detail,
    layers: Layers,
    // From -1 to 1. The bush that the material paints in this cell has the same.
    bush_random: f32,
    // From 0 to 1.
    size_random: f32,
    colour_random: f32,
    age_random: f32,
    turn_random: f32,
    water: Waterside,
}

// From 0 to 1: how far a plot is on the bank of fresh water, and how far in its quiet shallows.
fn waterside_shares(plot: Plot) -> vec2f {
    let side = plot.water;
    let above = plot.site.position.y - side.lake;
    let quiet = saturate(1.0 - side.stream.foam * 12.0);
    let near = saturate(2.0 - 2.0 * side.beyond_bar / world.rings.waters_reach);
    let by_river = near * saturate(side.half_width);
    let banks = max(by_river * saturate(1.2 - side.stream.foam * 2.0), saturate(2.5 - above));
    let margin = saturate(1.6 - abs(side.outside + 0.1) * 0.9) * quiet * saturate(1.0 - side.inner * 3.0);
    let shelf = saturate(2.0 - abs(above + 0.2) * 3.5);
    let is_level = saturate(plot.site.normal.y * 30.0 - 28.5);
    return select(vec2f(0.0), vec2f(banks, max(margin, shelf) * is_level), HAS_RIVERS);
}

struct Suitability {
    // That a plant grows here at full density.
    chance: f32,
    // Which individuals it is picked from.
    age: u32,
    // Factors on its height, and on its width besides. The second is from a quarter to 4.
    size: f32,
    girth: f32,
    // What the material paints for such plants here.
    colour: vec3f,
    // About +Y, in whole turns.
    turn: f32,
    // How far its top moves aside, against its height.
    lean: vec2f,
    // How far it rises for a metre along X and Z, and the share of the ground's own slope that is added.
    tilt: vec2f,
    follows_slope: f32,
    // How far it is sunk beyond what seats its foot, against its height.
    sink: f32,
    // How far the wind bends it, against a tree.
    pliancy: f32,
}

// Upright, mature and of its own size, but with no chance yet.
fn plain_suitability(plot: Plot) -> Suitability {
    var plain: Suitability;
    plain.size = 1.0;
    plain.girth = 1.0;
    plain.turn = plot.turn_random;
    plain.pliancy = 1.0;
    return plain;
}

// Noise from about -1 to 1, with patches of this many metres. Each size is unrelated to the others.
fn patchiness(plot: Plot, size: f32) -> f32 {
    return noise2(NEXT_OCTAVE_2 * plot.site.position.xz / (2.0 * size) + size * 7.3).z;
}

// From 0 to 1, and the same over a stand of about this many metres, whose edge wanders.
fn stand_random(ground: vec2f, size: f32, salt: i32) -> f32 {
    let place = NEXT_OCTAVE_2 * ground / (2.0 * size);
    let wander = noise2(place * 1.3).xy * 0.3;
    return random4(vec3i(vec2i(floor(place + wander)), salt)).x * 0.5 + 0.5;
}

// From about -1 on dry crests to 1 along the drainage.
fn dampness_at(site: Site) -> f32 {
    return clamp(site.flow * 2.0 - 0.4 - site.ridge * 0.6 - site.normal.z * 0.6, -1.0, 1.0);
}

// From 0 to 1. Reeds stand in beds, below the tree line.
fn reed_bed_at(plot: Plot) -> f32 {
    const BED = 17.0;
    let is_mild = plot.layers.altitude < world.palette.cover_window.y - 0.25;
    let above = plot.site.position.y - world.palette.waterline;
    let marsh = marshiness(world.palette) * saturate(3.0 - 3.5 * above);
    let bed = soft_step(patchiness(plot, BED) - 0.1 + marsh * 0.4, 0.2);
    return max(waterside_shares(plot).y * f32(is_mild), marsh) * bed;
}

// 1 where winter's snow lies on what grows here.
fn snow_cover(plot: Plot) -> f32 {
    return lying_snow(world.palette, plot.site, plot.detail);
}
