// The ground from near by.
//
// From afar a site is a blend of soil, turf, snow, sand, woods and rock. From near by it is just one of them,
// so each is given a score, its share times a noise, and the best wins. The high tier lets the best two
// interlock by the tones of their swatches. Each kind of ground has three scales: the blotches of the named
// layers, a coarse swatch and a fine one (`swatches/`). A swatch averages to nothing in its last mipmap, so
// the ground keeps its tone at any distance.
//
// Woods are painted as tree tops, which is right only where no trees are drawn. Nearer, they become a floor.

// Each swatch's slice, and the metres that it covers.
const MOTTLE_SWATCH = 0.0;
const SOIL_SWATCH = vec2f(1.0, 1.7);
const TURF_SWATCH = vec2f(2.0, 1.3);
const NEEDLE_SWATCH = vec2f(3.0, 1.5);
const LEAF_SWATCH = vec2f(4.0, 1.8);
const RIPPLE_SWATCH = vec2f(5.0, 2.6);
const DRIFT_SWATCH = vec2f(6.0, 5.0);
const TUSSOCK_SWATCH = vec2f(7.0, 13.0);
const ROOT_SWATCH = vec2f(8.0, 7.0);
const CRAG_SWATCH = vec2f(9.0, 5.0);

// The slope east and south, and how much more than usual shows of the own colour and of the accent.
fn swatch_at(swatch: vec2f, place: vec2f, footprint: f32) -> vec4f {
    // As `canvas.rs` packs them.
    const STEEPEST = 2.0;
    const MEANS = vec2f(0.25, 0.08);
    let level = log2(footprint * f32(textureDimensions(swatches).x) / swatch.y);
    let texel = textureSampleLevel(swatches, mipmapped, place / swatch.y, i32(swatch.x), level);
    return vec4f((texel.xy * 255.0 - 128.0) * (STEEPEST / 127.0), texel.zw / MEANS - 1.0);
}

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

// The best two so far.
struct Contest {
    first: GroundKind,
    second: GroundKind,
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

fn entered(contest: Contest, kind: GroundKind) -> Contest {
    let is_best = kind.score > contest.first.score;
    let beaten = either_kind(kind, contest.first, is_best);
    let second = either_kind(contest.second, beaten, beaten.score > contest.second.score);
    return Contest(either_kind(contest.first, kind, is_best), second);
}

// What a kind's swatches make of its colour, and the gradient of their relief.
struct Swatched {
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
    return Swatched(tone, fine.xy + coarse.xy * TURN);
}

// The share of the woods that is drawn as real trees, this far from the eye.
fn share_of_real_trees(away: f32) -> f32 {
    // As shares of their range. Long before its end they hide most of the floor, so no ring shows.
    const FADING = vec2f(0.1, 0.55);
    return 1.0 - smoothstep(FADING.x, FADING.y, away / max(world.frame.plant_range, 1e-3));
}

// Needles or leaves, by the stand and the season. `noise` is from about -1 to 1.
fn litter_kind(palette: Palette, site: Site, noise: f32) -> GroundKind {
    const NEEDLES = vec3f(0.1, 0.062, 0.036);
    const OLD_LEAVES = vec3f(0.105, 0.066, 0.036);
    const FALLEN_LEAVES = vec3f(0.2, 0.1, 0.03);
    // As in `canopy_albedo`.
    const UPLAND_PIVOT = 0.3;
    const UPLAND_BIAS = 3.0;
    let upland = (site.position.y - palette.waterline) / palette.relief - UPLAND_PIVOT;
    let mixed = palette.broadleaves * (1.0 - palette.broadleaves);
    let broadleaves = palette.broadleaves - upland * mixed * UPLAND_BIAS + noise * mixed * 2.0;
    let leaves = mix(OLD_LEAVES, FALLEN_LEAVES, palette.season.z);
    return either_kind(
        GroundKind(0.0, NEEDLES, vec4f(NEEDLE_SWATCH, ROOT_SWATCH), vec2f(1.0), vec3f(0.1, 0.13, 0.17)),
        GroundKind(0.0, leaves, vec4f(LEAF_SWATCH, ROOT_SWATCH), vec2f(1.0), vec3f(0.16, 0.17, 0.1)),
        broadleaves > 0.5,
    );
}

// `away` is the distance from the eye, in the picture's metres. `amount` is how far the swatches show.
fn close_up(named: NamedGround, site: Site, away: f32, amount: f32) -> Surface {
    // In metres: the two sizes of the mottle, and the footprint beyond which the kinds are a blend.
    const BROAD = 83.0;
    const NARROW = 6.1;
    const BLENDED = 1.5;
    // How far the mottle moves the scores, and in metres the swatches, which hides their rows.
    const FRAY = 0.75;
    const WARP = 0.25;
    const MOSS = vec3f(0.05, 0.075, 0.018);
    // Of a forest floor: the share that moss covers, and that snow does in winter.
    const MOSSY = 0.38;
    const SNOWED_UNDER = 0.72;
    // Of turf: the share that is worn to the earth.
    const WORN = 0.15;
    let palette = world.palette;
    let far = named.surface;
    let footprint = site.footprint;

    // Cliffs take their swatches from the side that they face, or those would streak down them.
    let facing = abs(site.normal);
    let is_level = facing.y > 0.6;
    let east = select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 0.0, 1.0), !is_level && facing.x > facing.z);
    let south = select(vec3f(0.0, 1.0, 0.0), vec3f(0.0, 0.0, 1.0), is_level);
    var place = vec2f(dot(site.position, east), dot(site.position, south));
    let broad = swatch_at(vec2f(MOTTLE_SWATCH, BROAD), place, footprint);
    var noise = broad.zw * 2.5;
    if IS_HIGH {
        noise = noise * 0.75 + swatch_at(vec2f(MOTTLE_SWATCH, NARROW), place.yx, footprint).zw * 1.8;
    }
    place += broad.zw * WARP;

    let makeup = named.makeup;
    let rock = saturate(1.0 - dot(makeup, vec4f(1.0)) - far.canopy);
    let wood_floor = far.canopy * share_of_real_trees(away);
    let wintry = palette.season.w * palette.frost * SNOWED_UNDER;
    let soil_colour = mix(palette.soil, palette.soil_accent, 0.5);
    let turf_colour = mix(palette.cover, palette.cover_accent, 0.4);
    let snow_colour = mix(SNOW, palette.cap, palette.is_cap_snow);
    let sand_colour = mix(palette.sand, soil_colour, palette.sandy);
    let rock_colour = mix(palette.rock, palette.rock_accent, 0.4);
    // The site's own colour is known only as a blend. Each kind is taken to be as far from its usual one.
    let usual = mat4x3f(soil_colour, turf_colour, snow_colour, sand_colour) * makeup + rock_colour * rock;
    let own = mix(far.albedo / max(usual, vec3f(1e-4)), vec3f(1.0), saturate(far.canopy * 4.0));
    var litter = litter_kind(palette, site, noise.y);
    let floor_colour = mix(mix(litter.colour, MOSS, MOSSY * 0.7), snow_colour, wintry);
    let with_floor = usual * own + floor_colour * far.canopy;
    let blend = mix(far.albedo, with_floor, saturate(far.canopy * 4.0) * share_of_real_trees(away));

    let favour = max(1.0 + vec4f(noise, -noise) * FRAY, vec4f(0.05));
    let bare_floor = wood_floor * (1.0 - wintry);
    litter.score = bare_floor * (1.0 - MOSSY) * favour.z * 1.5;
    let earth = makeup.y * WORN;
    var contest = Contest(litter, GroundKind());
    contest = entered(contest, GroundKind(
        bare_floor * MOSSY * favour.x * 1.5, MOSS,
        vec4f(TUSSOCK_SWATCH * vec2f(1.0, 0.08), TUSSOCK_SWATCH * vec2f(1.0, 0.37)), vec2f(0.9, 0.7),
        vec3f(0.4, 0.25, 0.2),
    ));
    contest = entered(contest, GroundKind(
        (makeup.x + earth) * favour.x, mix(soil_colour * own, soil_colour * 0.55, earth / (makeup.x + earth + 1e-4)),
        vec4f(SOIL_SWATCH, SOIL_SWATCH * vec2f(1.0, 4.3)), vec2f(1.0, 0.7), vec3f(0.2, 0.21, 0.23),
    ));
    contest = entered(contest, GroundKind(
        (makeup.y - earth * 0.5) * favour.z, turf_colour * own,
        vec4f(TURF_SWATCH, TUSSOCK_SWATCH), vec2f(0.6, 0.6), vec3f(0.3, 0.21, 0.27),
    ));
    contest = entered(contest, GroundKind(
        (makeup.z + wood_floor * wintry) * favour.y, snow_colour * own,
        vec4f(DRIFT_SWATCH, DRIFT_SWATCH * vec2f(1.0, 6.3)), vec2f(saturate(0.7 + broad.z * 2.0), 0.8), vec3f(0.2),
    ));
    // Waves smooth the sand that they wet.
    let rippled = saturate(0.8 + broad.w * 2.0) * saturate(1.0 - far.gloss * 3.0);
    contest = entered(contest, GroundKind(
        makeup.w * favour.w, sand_colour * own,
        vec4f(RIPPLE_SWATCH, DRIFT_SWATCH * vec2f(1.0, 3.7)), vec2f(rippled, 0.5), vec3f(0.07, 0.08, 0.09),
    ));
    // The high tier's rock has a look of its own.
    contest = entered(contest, GroundKind(
        rock * favour.w, rock_colour * own,
        vec4f(CRAG_SWATCH, CRAG_SWATCH * vec2f(1.0, 8.3)), vec2f(select(palette.grain * 1.3, 0.0, IS_HIGH)), vec3f(0.3),
    ));

    var colour = contest.first.colour;
    var look = swatched(contest.first, place, footprint);
    if IS_HIGH {
        // The high points of either show through the other.
        const INTERLOCK = 0.3;
        const EDGE = 0.06;
        let other = swatched(contest.second, place, footprint);
        let lead = (contest.first.score - contest.second.score) / max(contest.first.score, 1e-4);
        let higher = clamp(other.tone.g - look.tone.g, -1.0, 1.0) * INTERLOCK;
        let share = soft_step(higher - lead, EDGE + min(footprint, 0.4));
        colour = mix(colour, contest.second.colour, share);
        look = Swatched(mix(look.tone, other.tone, share), mix(look.gradient, other.gradient, share));
    }
    // Tree tops that are only painted keep their own look.
    let open = (1.0 - far.canopy + wood_floor) * amount;
    let sharpness = resolved(BLENDED, footprint) * open * open;
    var near = far;
    near.albedo = mix(blend, colour, sharpness) * mix(vec3f(1.0), look.tone, open);
    var gradient = look.gradient * open;
    if !IS_HIGH {
        // The baked colours lack all that is smaller than a cell. Snow is smooth.
        let grit = (1.0 - makeup.z * 0.85) * (0.45 + far.canopy - wood_floor);
        near.albedo *= 1.0 + broad.z * grit;
        gradient += broad.xy * grit;
    }
    near.albedo = saturate(near.albedo);
    near.normal = bumped(normalize(mix(far.normal, site.normal, wood_floor)), east * gradient.x + south * gradient.y);
    return near;
}
