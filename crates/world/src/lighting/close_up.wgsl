// The ground from near by.
//
// From afar a site is a blend of soil, turf, snow, sand, woods and rock. From near by it is just one of them,
// so each is given a score, its share times a noise, and the best wins. The best two
// interlock by the tones of their swatches. Each kind of ground has three scales: the blotches of the named
// layers, a coarse swatch and a fine one (`swatches/`). A swatch averages to nothing in its last mipmap, so
// the ground keeps its tone at any distance.
//
// Woods are painted as tree tops, which is right only where no trees are drawn. Nearer, they become a floor.

const BROAD_MOTTLE = vec2f(MOTTLE_SWATCH, 83.0);
const NARROW_MOTTLE = vec2f(MOTTLE_SWATCH, 6.1);
// In metres: the patches in which the kinds take turns, and how far the mottle moves the swatches, which
// hides their rows.
const KINDS_PATCH = 1.5;
const SWATCH_WARP = 0.16;
// The normal's Y. Steeper ground takes its swatches from the side that it faces, so that they do not streak.
const STEEPEST_FROM_ABOVE = 0.6;
// The share of a forest floor that snow covers in winter.
const SNOWED_UNDER = 0.7;

// One kind of ground.
struct GroundKind {
    score: f32,
    colour: vec3f,
    // The fine swatch in xy, and the coarse one in zw.
    swatches: vec4f,
    // How far each of them counts.
    strength: vec2f,
    // The share of each of red, green and blue that the accent reflects.
    accent: vec3f,
}

fn either_kind(one: GroundKind, other: GroundKind, is_other: bool) -> GroundKind {
    return GroundKind(
        select(one.score, other.score, is_other),
        select(one.colour, other.colour, is_other),
        select(one.swatches, other.swatches, is_other),
        select(one.strength, other.strength, is_other),
        select(one.accent, other.accent, is_other),
    );
}

fn soil_kind(score: f32, colour: vec3f) -> GroundKind {
    let swatches = vec4f(SOIL_SWATCH, enlarged(SOIL_SWATCH, 3.3));
    return GroundKind(score, colour, swatches, vec2f(0.9, 0.4), vec3f(0.22, 0.23, 0.245));
}

fn turf_kind(score: f32, colour: vec3f) -> GroundKind {
    let swatches = vec4f(TURF_SWATCH, TUSSOCK_SWATCH);
    // Straw stands out only from living grass.
    let greenness = saturate((colour.g / max(colour.r, 1e-4) - 0.9) * 4.0);
    let straw = mix(vec3f(0.22), vec3f(0.3, 0.21, 0.27), greenness);
    return GroundKind(score, colour, swatches, vec2f(0.55, 0.6), straw);
}

// `carved` is how far the wind has cut sastrugi here.
fn snow_kind(score: f32, colour: vec3f, carved: f32) -> GroundKind {
    let swatches = vec4f(DRIFT_SWATCH, enlarged(DRIFT_SWATCH, 6.3));
    return GroundKind(score, colour, swatches, vec2f(carved, 0.7), vec3f(0.2));
}

fn sand_kind(score: f32, colour: vec3f, rippled: f32) -> GroundKind {
    let swatches = vec4f(RIPPLE_SWATCH, SOIL_SWATCH);
    // Where the wind leaves no ripples it leaves grit.
    let strength = vec2f(rippled, (0.34 - 0.34 * rippled) * saturate(world.palette.grain * 5.0));
    return GroundKind(score, colour, swatches, strength, vec3f(0.1, 0.11, 0.12));
}

// Rock has a look of its own.
fn rock_kind(score: f32, colour: vec3f) -> GroundKind {
    return GroundKind(score, colour, CRAG_SWATCH.xyxy, vec2f(0.0), vec3f(0.0));
}

const MOSS = vec3f(0.055, 0.075, 0.022);

fn moss_kind(score: f32) -> GroundKind {
    let swatches = vec4f(enlarged(TUSSOCK_SWATCH, 0.08), enlarged(TUSSOCK_SWATCH, 0.37));
    return GroundKind(score, MOSS, swatches, vec2f(0.8, 0.6), vec3f(0.36, 0.24, 0.2));
}

// Needles or leaves, by the stand and the season. `noise` is from about -1 to 1.
fn litter_kind(score: f32, site: Site, noise: f32) -> GroundKind {
    const NEEDLES = vec3f(0.1, 0.068, 0.036);
    const OLD_LEAVES = vec3f(0.105, 0.072, 0.036);
    const FALLEN_LEAVES = vec3f(0.21, 0.11, 0.034);
    // As in `canopy_albedo`.
    const UPLAND_PIVOT = 0.3;
    const UPLAND_BIAS = 3.0;
    let palette = world.palette;
    let upland = (site.position.y - palette.waterline) / palette.relief - UPLAND_PIVOT;
    let mixed = palette.broadleaves * (1.0 - palette.broadleaves);
    let broadleaves = palette.broadleaves + (noise * 2.0 - upland * UPLAND_BIAS) * mixed;
    let leaves = mix(OLD_LEAVES, FALLEN_LEAVES, palette.season.z);
    let strength = vec2f(1.0, 0.8);
    return either_kind(
        GroundKind(score, NEEDLES, vec4f(NEEDLE_SWATCH, ROOT_SWATCH), strength, vec3f(0.13, 0.15, 0.17)),
        GroundKind(score, leaves, vec4f(LEAF_SWATCH, ROOT_SWATCH), strength, vec3f(0.16, 0.17, 0.14)),
        broadleaves > 0.5,
    );
}

// The share of the woods that is drawn as real trees, this far from the eye.
fn share_of_real_trees(away: f32) -> f32 {
    // As shares of their range. Long before its end they hide most of the floor, so no ring shows.
    const FADING = vec2f(0.1, 0.55);
    return 1.0 - smoothstep(FADING.x, FADING.y, away / max(world.frame.plant_range, 1e-3));
}

// The best two kinds so far, and the colour of them all from afar.
struct Contest {
    first: GroundKind,
    second: GroundKind,
    blend: vec3f,
}

fn entered(contest: Contest, kind: GroundKind) -> Contest {
    let is_best = kind.score > contest.first.score;
    let beaten = either_kind(kind, contest.first, is_best);
    let second = either_kind(contest.second, beaten, beaten.score > contest.second.score);
    return Contest(either_kind(contest.first, kind, is_best), second, contest.blend);
}

// `real_trees` is from `share_of_real_trees`, and `noise` is two of them, from about -1 to 1.
fn contest_at(named: NamedGround, site: Site, real_trees: f32, noise: vec2f, mud: f32) -> Contest {
    // How far the noise moves the scores.
    const FRAY = 0.75;
    // Of a forest floor: the share that moss covers.
    const MOSSY = 0.38;
    // Of turf: the share that is worn to the earth, which is darker there than open soil.
    const WORN = 0.15;
    const EARTH = 0.5;
    let palette = world.palette;
    let far = named.surface;
    let makeup = named.makeup;
    let rock = saturate(1.0 - dot(makeup, vec4f(1.0)) - far.canopy);
    let soil_colour = mix(palette.soil, palette.soil_accent, 0.5);
    let turf_colour = mix(palette.cover, palette.cover_accent, 0.4);
    let snow_colour = mix(SNOW, palette.cap, palette.is_cap_snow);
    let sand_colour = mix(palette.sand, soil_colour, palette.sandy);
    let rock_colour = mix(palette.rock, palette.rock_accent, 0.4);
    // The site's colour is known only as a blend. Each kind is taken to be as far from its usual one as that
    // is, unless tree tops are a part of it.
    let usual = mat4x3f(soil_colour, turf_colour, snow_colour, sand_colour) * makeup + rock_colour * rock;
    let is_wooded = saturate(far.canopy * 4.0);
    let own = mix(far.albedo / max(usual, vec3f(1e-4)), vec3f(1.0), is_wooded);

    let favour = max(1.0 + vec4f(noise, -noise) * FRAY, vec4f(0.05));
    let wintry = palette.season.w * palette.frost * SNOWED_UNDER;
    let under_trees = far.canopy * real_trees;
    // Two kinds share the floor, which must not lose to the turf round it for that.
    let bare_floor = under_trees * (1.0 - wintry) * 1.5;
    let litter = litter_kind(bare_floor * (1.0 - MOSSY) * favour.z, site, noise.y);
    let floor_colour = mix(mix(litter.colour, MOSS, MOSSY * 1.3), snow_colour, wintry);
    let blend = mix(far.albedo, usual * own + floor_colour * far.canopy, is_wooded * real_trees);
    let earth = makeup.y * (WORN + mud);
    let soil = makeup.x + earth;
    let soil_tone = mix(own, vec3f(EARTH), earth / (soil + 1e-4));
    let snow = makeup.z + under_trees * wintry;
    let carved = saturate(0.7 + noise.x * 0.5) * (1.0 - 0.6 * is_wooded);
    // Waves smooth the sand that they wet.
    let rippled = saturate(0.25 + noise.y * 0.55 + saturate(0.6 - palette.grain * 3.0))
        * saturate(1.0 - far.gloss * 3.0);

    var contest = Contest(litter, GroundKind(), blend);
    contest = entered(contest, moss_kind(bare_floor * MOSSY * favour.x));
    contest = entered(contest, soil_kind(soil * favour.x, soil_colour * soil_tone));
    contest = entered(contest, turf_kind((makeup.y - earth * 0.5) * favour.z, turf_colour * own));
    contest = entered(contest, snow_kind(snow * favour.y, snow_colour * own, carved));
    contest = entered(contest, sand_kind(makeup.w * favour.w, sand_colour * own, rippled));
    return entered(contest, rock_kind(rock * favour.w, rock_colour * own));
}

// A kind's colour, what its swatches make of that, and the gradient of their relief.
struct Swatched {
    colour: vec3f,
    tone: vec3f,
    gradient: vec2f,
}

fn swatched(kind: GroundKind, place: vec2f, footprint: f32) -> Swatched {
    // The coarse swatch is turned, so that the two never repeat together.
    const TURN = mat2x2f(0.96, 0.28, -0.28, 0.96);
    let fine = swatch_at(kind.swatches.xy, place, footprint) * kind.strength.x;
    let coarse = swatch_at(kind.swatches.zw, TURN * place, footprint) * kind.strength.y;
    let tone = (1.0 + mix(vec3f(fine.z), vec3f(fine.w), kind.accent))
        * (1.0 + mix(vec3f(coarse.z), vec3f(coarse.w), kind.accent));
    return Swatched(kind.colour, tone, fine.xy + coarse.xy * TURN);
}

// The winner, through which the high points of the second show.
fn interlocked(contest: Contest, place: vec2f, footprint: f32) -> Swatched {
    const INTERLOCK = 0.3;
    const EDGE = 0.06;
    let one = swatched(contest.first, place, footprint);
    let other = swatched(contest.second, place, footprint);
    let lead = (contest.first.score - contest.second.score) / max(contest.first.score, 1e-4);
    let higher = clamp(other.tone.g - one.tone.g, -1.0, 1.0) * INTERLOCK;
    let share = soft_step(higher - lead, EDGE + min(footprint, 0.4));
    let gradient = mix(one.gradient, other.gradient, share);
    return Swatched(mix(one.colour, other.colour, share), mix(one.tone, other.tone, share), gradient);
}

// Water stands on level ground beside the drainage.
fn sodden_share(site: Site, noise: f32) -> f32 {
    const LEAST_FLOW = 0.87;
    const PATCHES = 0.3;
    // The normal's Y at about 11 degrees.
    const STEEPEST = 0.98;
    let level = saturate((site.normal.y - STEEPEST) / (1.0 - STEEPEST) * 2.0);
    let has_water = saturate(world.palette.streams * 4.0) * (1.0 - world.palette.sandy);
    let is_fed = soft_step(site.flow + noise * PATCHES - LEAST_FLOW, 0.12);
    return is_fed * level * has_water;
}

// `away` is the distance from the eye, in the picture's metres. `amount` is how far the swatches show.
fn close_up(named: NamedGround, site: Site, away: f32, amount: f32) -> Surface {
    const SODDEN_DARKENING = 0.35;
    const PUDDLE_GLOSS = 0.4;
    // The slope of the ripples on a stream, against that of the mottle.
    const RIPPLES = 0.3;
    let far = named.surface;
    let footprint = site.footprint;

    let facing = abs(site.normal);
    let is_level = facing.y > STEEPEST_FROM_ABOVE;
    let east = select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 0.0, 1.0), !is_level && facing.x > facing.z);
    let south = select(vec3f(0.0, 1.0, 0.0), vec3f(0.0, 0.0, 1.0), is_level);
    let place = vec2f(dot(site.position, east), dot(site.position, south));
    let broad = swatch_at(BROAD_MOTTLE, place, footprint);
    let narrow = swatch_at(NARROW_MOTTLE, place.yx, footprint);
    // Each has a deviation of a quarter.
    let noise = broad.zw * 1.9 + narrow.zw * 1.8;
    let real_trees = share_of_real_trees(away);
    let sodden = sodden_share(site, noise.x) * named.makeup.y * resolved(KINDS_PATCH, footprint) * amount;
    let contest = contest_at(named, site, real_trees, noise, sodden * 0.5);
    let look = interlocked(contest, place + broad.zw * SWATCH_WARP, footprint);

    // Tree tops that are only painted keep their own look.
    let painted_trees = far.canopy * (1.0 - real_trees);
    let open = (1.0 - painted_trees) * amount;
    var near = far;
    near.albedo = mix(contest.blend, look.colour, resolved(KINDS_PATCH, footprint) * open * open)
        * mix(vec3f(1.0), look.tone, open) * (1.0 - SODDEN_DARKENING * sodden);
    // Water fills the dark hollows of the swatches first.
    let puddle = soft_step(sodden * saturate(noise.x) * 1.3 - look.tone.g - 0.1, 0.15);
    let stream = soft_step(far.gloss - 0.7 - (look.tone.g - 1.0) * 0.2, 0.1);
    let gradient = mix(look.gradient * open * (1.0 - puddle), narrow.yx * RIPPLES, stream);
    near.gloss = max(far.gloss * mix(0.6, 1.0, stream), puddle * PUDDLE_GLOSS);
    near.albedo = saturate(near.albedo);
    let normal = normalize(mix(far.normal, site.normal, far.canopy * real_trees));
    near.normal = bumped(normal, east * gradient.x + south * gradient.y);
    return near;
}
