// Turns a point of the ground into the values that lighting needs.
//
// Each named layer has an albedo of its own, made from its two colours and the noises of `detail_at`. They
// are mixed by the layers' shares, and then covered, in this order, by sediment, woods and cap, scrub, sand
// and streams. The same noises' gradients bend the normal, so that what looks darker also looks deeper. Every
// noise fades out before it would alias, and has a mean of zero, so the ground keeps its tone at any
// distance. The constants were tuned by eye; most say how far one noise moves one mixture.

struct Surface {
    albedo: vec3f,
    normal: vec3f,
    // 0 is matte; 1 shines like water.
    gloss: f32,
    // The share of the sky overhead that crowns cover.
    canopy: f32,
}

fn soil_albedo(palette: Palette, site: Site, detail: Detail, beds: f32, tilt: f32) -> vec3f {
    // Thin soil on a slope takes so much of the colour of the bed that it lies on.
    const BEDROCK = 0.55;
    const SPECKLE = 0.17;
    let own = mix(palette.soil, palette.soil_accent, soft_step(site.patches.y + detail.fray.x * 0.8, 0.9));
    let bed = mix(palette.rock, palette.rock_accent, saturate(ROCK_ACCENT + beds));
    let speckle = detail.speckle * SPECKLE * saturate(0.2 + palette.grain * 5.0);
    return mix(own, bed, palette.strata * tilt * BEDROCK) * (1.0 + speckle);
}

fn grass_albedo(palette: Palette, site: Site, detail: Detail, altitude: f32) -> vec3f {
    // Grass dries towards the top of the cover, where it is this parched.
    const HEIGHT = 0.9;
    const AT_TOP = 0.35;
    const PATCHES = 0.6;
    const FRAY = 0.7;
    // It dries on crests and south faces too, and stays green along the drainage.
    const CREST = 0.3;
    const SUN = 0.4;
    const WATER = 0.5;
    const EDGE = 0.75;
    let parched = (altitude - palette.cover_window.y) * HEIGHT
        + AT_TOP
        + site.patches.x * PATCHES
        + detail.fray.x * FRAY
        + site.ridge * CREST
        + site.normal.z * SUN
        - site.flow * WATER;
    return mix(palette.cover, palette.cover_accent, soft_step(parched, EDGE));
}

// The colour of summer leaves, from which each species takes its own.
fn foliage_albedo(palette: Palette, site: Site, detail: Detail) -> vec3f {
    // Stands differ most in red, so that the lighter ones are also yellower.
    const VARIETY = vec3f(0.5, 0.36, 0.15);
    return palette.canopy * (1.0 + VARIETY * (detail.fray.x + site.patches.x * 0.7));
}

// The shares of evergreens, birch, beech and oak in a stand, about as `plants/species.wgsl` deals them out.
fn tree_shares(palette: Palette, site: Site, detail: Detail) -> vec4f {
    // Conifers take over from this share of the relief up.
    const UPLAND_PIVOT = 0.3;
    const UPLAND_BIAS = 2.5;
    // Among the broadleaves, on the whole.
    const BIRCH = 0.22;
    const OAK = 0.35;
    // How far the noises gather each kind into stands.
    const STANDS = 1.6;
    // Where all the usual kinds are named, any other takes the rest.
    const LEAST = 1e-3;
    let upland = (site.position.y - palette.waterline) / palette.relief - UPLAND_PIVOT + detail.fray.x;
    let mixed = palette.broadleaves * (1.0 - palette.broadleaves);
    let broadleaves = saturate(palette.broadleaves - upland * mixed * UPLAND_BIAS);
    let birch = saturate(BIRCH + (detail.fray.y + detail.crown.w * 0.3) * STANDS + upland * 0.3);
    let oak = saturate(OAK + (site.patches.x - detail.fray.x) * STANDS * 0.5 + site.normal.z * 0.45);
    let natural = vec4f(1.0 - broadleaves, broadleaves * vec3f(birch, (1.0 - birch) * vec2f(1.0 - oak, oak)));
    let unnamed = (natural + LEAST) * (1.0 + LEAST - site.named_trees.kinds);
    let left = 1.0 - dot(site.named_trees.shares, vec4f(1.0));
    return site.named_trees.shares + unnamed * left / dot(unnamed, vec4f(1.0));
}

// The woods from afar, in their season. The colours are those of the species table's leaves, with the shade
// between the crowns in them.
fn canopy_albedo(palette: Palette, site: Site, detail: Detail) -> vec3f {
    // Against the foliage's colour: evergreens, and birch, beech and oak.
    const EVERGREEN = vec3f(0.95);
    const SUMMER = mat3x3f(vec3f(1.35, 1.3, 1.15), vec3f(1.08, 1.12, 1.0), vec3f(0.88));
    const NEW_LEAVES = vec3f(1.6, 1.4, 1.0);
    const AUTUMN = mat3x3f(vec3f(0.26, 0.19, 0.024), vec3f(0.21, 0.088, 0.014), vec3f(0.125, 0.06, 0.014));
    // The share of the leaves that have turned by then.
    const TURNED = 0.85;
    const BARE = vec3f(0.075, 0.06, 0.05);
    let foliage = foliage_albedo(palette, site, detail);
    let shares = tree_shares(palette, site, detail);
    let summer = foliage * (SUMMER * shares.yzw);
    let autumn = mix(summer, AUTUMN * shares.yzw, TURNED);
    let in_season = mat4x3f(summer * NEW_LEAVES, summer, autumn, BARE * (1.0 - shares.x)) * palette.season;
    return foliage * EVERGREEN * shares.x + mix(summer, in_season, palette.sheds_leaves);
}

// Painted plants thin out with the real ones, which sown ground keeps until there are none.
fn planted_at(palette: Palette, site: Site) -> f32 {
    let sown = max(site.density_mask, 0.0);
    return mix(palette.planted, f32(palette.planted > 0.0), sown) * (1.0 - site.barren);
}

// The share of the ground that shows as tree tops.
fn wood_share(palette: Palette, site: Site, layers: Layers) -> f32 {
    return layers.weights.z * layers.forest * planted_at(palette, site);
}

// How much of the open ground is under what water has laid down: along gullies, and on the fans below them.
fn washed_share(site: Site, detail: Detail, tilt: f32) -> f32 {
    const GULLY_FLOW = 0.5;
    const FANS = 0.35;
    const FRAY = 0.12;
    const EDGE = 0.22;
    return soft_step(site.flow + site.sediment * tilt * FANS + detail.fray.y * FRAY - GULLY_FLOW, EDGE);
}

// A river brings stones of many kinds, and wears them pale.
fn cobble_colour(palette: Palette) -> vec3f {
    return mix(vec3f(0.2, 0.178, 0.14), palette.rock, 0.3);
}

// The wet band at the water's edge.
fn strand_share(palette: Palette, site: Site, detail: Detail) -> f32 {
    // In metres. It fades out a metre under the water, which darkens the bed by itself.
    const HEIGHT = 0.7;
    const FRAY = 0.5;
    const EDGE = 0.4;
    let above = site.position.y - palette.waterline;
    let is_wetted = soft_step(HEIGHT + detail.fray.x * FRAY - above, EDGE);
    return palette.has_shore * is_wetted * saturate(above * 2.0 + 2.0);
}

// A normal on a surface that is raised by something with this gradient.
fn bumped(normal: vec3f, gradient: vec3f) -> vec3f {
    return normalize(normal - (gradient - normal * dot(gradient, normal)));
}

// A normal on ground whose height is raised by something with this gradient.
fn tilted(normal: vec3f, gradient: vec2f) -> vec3f {
    return normalize(normal - vec3f(gradient.x, 0.0, gradient.y) * normal.y);
}

const SNOW = vec3f(0.8, 0.81, 0.83);

// The share of the ground that winter's snow lies on. It is only a look, and moves no plant.
fn lying_snow(palette: Palette, site: Site, detail: Detail) -> f32 {
    // In degrees. The wind sweeps crests, and the sun clears the slopes that face it.
    const STEEPEST = 41.0;
    const EDGE = 7.0;
    const CREST = 7.0;
    const SUN = 8.0;
    const FRAY = 12.0;
    let steepness = degrees(acos(saturate(site.normal.y))) + site.steepening * 0.7;
    let exposure = steepness + site.ridge * CREST + site.normal.z * SUN + detail.fray.x * FRAY;
    let dry = above_spray(palette, detail, (site.position.y - palette.waterline) * 2.0);
    return palette.season.w * palette.frost * soft_step(STEEPEST - exposure, EDGE) * dry;
}

// The share of the soil that is blown sand: it gathers on gentle ground, in patches. Land with no
// grain is sand all over.
fn blown_sand(palette: Palette, site: Site, detail: Detail, tilt: f32) -> f32 {
    let shelter = site.patches.x + detail.fray.y * 0.8 + site.sediment * 0.3 - site.ridge * 0.3;
    let depth = saturate(1.0 - palette.grain * 5.0) * 3.0;
    return palette.sandy * soft_step(0.35 - tilt * 0.8 + shelter + depth, 0.25);
}

// The named layers at a site.
struct NamedGround {
    surface: Surface,
    // The shares of soil, turf, snow and sand. With the canopy's they sum to 1, but for rock.
    makeup: vec4f,
}

// `layers.weights` must sum to 1.
fn named_ground(palette: Palette, site: Site, detail: Detail, layers: Layers) -> NamedGround {
    // How far the finest noise changes the brightness of each.
    const GRASS_SPECKLE = 0.2;
    const CANOPY_SPECKLE = 0.3;
    const CAP_SPECKLE = 0.02;
    const SILT_SPECKLE = 0.15;
    const SAND_SPECKLE = 0.06;
    const SAND_FRAY = 0.15;
    // The tops of crowns are lit, and the gaps between them are not.
    const CROWN_LIGHT = 0.85;
    // Lone bushes catch more light than a closed canopy, and few of them find a hold on rock.
    const SCRUB_LIGHT = 1.3;
    const SCRUB_LOST_ON_ROCK = 0.8;
    const SNOW_HIDDEN_BY_WOODS = 0.85;
    const WET_DARKENING = 0.5;
    const WET_GLOSS = 0.6;
    const STILL_WATER = vec3f(0.04, 0.05, 0.046);
    const WHITE_WATER = vec3f(0.3);
    // The slope of the bumps in soil, cover and cap, and in woods. Sand buries most of them.
    const SWELL_BUMP = vec3f(0.13, 0.1, 0.06);
    const CROWN_BUMP = 0.6;
    const WOOD_SWELL_BUMP = 0.1;
    const SAND_SMOOTHING = 0.8;

    let weights = layers.weights;
    let rock = rock_at(palette, site, weights.x);
    // It reaches 1 at about 29 degrees.
    let tilt = saturate((1.0 - site.normal.y) * 8.0);
    let wood = wood_share(palette, site, layers);
    let open = 1.0 - wood - weights.w;

    let scree = scree_at(site, weights.y * tilt * tilt * saturate(palette.grain * 1.6));
    let soil = soil_albedo(palette, site, detail, rock.beds, tilt) * scree.w;
    let grass = grass_albedo(palette, site, detail, layers.altitude) * (1.0 + detail.speckle * GRASS_SPECKLE);
    let canopy = canopy_albedo(palette, site, detail)
        * (1.0 + detail.crown.w * CROWN_LIGHT + detail.speckle * CANOPY_SPECKLE);
    let cap = palette.cap * (1.0 + detail.speckle * CAP_SPECKLE);
    let silt = palette.silt * open * (1.0 + detail.speckle * SILT_SPECKLE);
    let sand = palette.sand * (1.0 + detail.speckle * SAND_SPECKLE + detail.fray.x * SAND_FRAY);

    var albedo = rock.albedo * weights.x + soil * weights.y + grass * (weights.z - wood);
    albedo = mix(albedo, silt, washed_share(site, detail, tilt) * palette.sediment * (1.0 - layers.painted));
    albedo += canopy * wood + cap * weights.w;
    let scrub = scrub_at(palette, site, detail) * planted_at(palette, site) * open;
    albedo = mix(albedo, palette.canopy * SCRUB_LIGHT, scrub * (1.0 - weights.x * SCRUB_LOST_ON_ROCK));
    albedo = mix(albedo, sand, layers.sand);
    let snow = lying_snow(palette, site, detail);
    albedo = mix(albedo, SNOW, snow * (1.0 - wood * SNOW_HIDDEN_BY_WOODS));

    let strand = strand_share(palette, site, detail);
    let stream = layers.stream * (1.0 - weights.w);
    // Steep streams run white.
    albedo = mix(albedo * (1.0 - WET_DARKENING * strand), mix(STILL_WATER, WHITE_WATER, tilt * tilt), stream);

    // Level ground is about half as uneven as a hillside.
    let unevenness = dot(weights.yzw, SWELL_BUMP) * (0.45 + 0.55 * tilt);
    let ground_bump = rock.bump * weights.x + scree.xyz + detail.swell * unevenness;
    let wood_bump = detail.crown.xyz * CROWN_BUMP + detail.swell * WOOD_SWELL_BUMP;
    let smoothed = max(stream, max(layers.sand, snow * (1.0 - wood)) * SAND_SMOOTHING);
    let bump = (ground_bump * palette.grain + wood_bump * wood) * (1.0 - smoothed);
    let surface = Surface(saturate(albedo), bumped(site.normal, bump), max(strand * WET_GLOSS, stream), wood);

    let snowy_cap = weights.w * palette.is_cap_snow;
    let blown = weights.y * blown_sand(palette, site, detail, tilt);
    var makeup = vec4f(weights.y - blown + weights.w - snowy_cap, weights.z - wood, snowy_cap, blown);
    // Steep beaches are shingle, and so are those under snowy mountains.
    let shingle = max(soft_step(tilt - 0.15, 0.1), palette.is_cap_snow * step(palette.cap_window.x, 1.0));
    makeup = mix(makeup, vec4f(shingle, 0.0, 0.0, 1.0 - shingle) * (1.0 - wood), layers.sand);
    makeup = mix(makeup, vec4f(0.0, 0.0, 1.0 - wood, 0.0), snow);
    // A stream runs over gravel.
    return NamedGround(surface, mix(makeup, vec4f(1.0 - wood, 0.0, 0.0, 0.0), stream));
}

// The ground of a terrain that has only the four named layers, untouched.
fn plain_ground(palette: Palette, site: Site) -> NamedGround {
    let detail = detail_at(site);
    return named_ground(palette, site, detail, layer_weights(palette, site, detail));
}

// Real shrubs stand on the painted ones, so the placing kernel shares these.
const SCRUB_SALT = 7;
const SCRUB_JITTER = 0.22;

fn scrub_density(palette: Palette, site: Site, detail: Detail) -> f32 {
    // Bushes grow in thickets, and along the drainage.
    const USUAL = 0.8;
    const THICKETS = 1.2;
    const WATER = 0.8;
    let favour = USUAL + site.patches.y + detail.fray.y * THICKETS + site.flow * WATER;
    return saturate(palette.scrub * favour * (1.0 + site.density_mask));
}

// How much of the ground lone bushes hide. From afar they merge into a tone.
fn scrub_at(palette: Palette, site: Site, detail: Detail) -> f32 {
    // In metres. Each cell of this width may have one bush, whose radius is a share of it.
    const SPACING = 7.0;
    const RADIUS = 0.2;
    const RADIUS_VARIETY = 0.09;
    const RAGGEDNESS = 0.3;
    // The share of its cell that a bush hides on average.
    const MEAN_COVER = 0.14;
    let density = scrub_density(palette, site, detail);
    let cell = floor(site.position.xz / SPACING);
    let bush = random4(vec3i(vec2i(cell), SCRUB_SALT));
    let radius = (RADIUS + RADIUS_VARIETY * bush.z) * SPACING;
    let middle = (cell + 0.5 + bush.xy * SCRUB_JITTER) * SPACING;
    let away = distance(site.position.xz, middle) + detail.speckle * RAGGEDNESS;
    let near = soft_step(radius - away, 0.1 + site.footprint * 0.5) * step(bush.w * 0.5 + 0.5, density);
    let seen = mix(density * MEAN_COVER, near, resolved(SPACING * 0.6, site.footprint));
    // From near by, a painted bush would look flat.
    return seen * saturate(site.footprint * 1.5);
}

// Rain darkens all but snow, and leaves a film on whatever is level enough to hold one.
fn wetted(surface: Surface, wetness: f32) -> Surface {
    const DARKENING = 0.5;
    const FILM_GLOSS = 0.3;
    let wet = wetness * saturate(3.0 - 5.0 * surface.albedo.b) * (1.0 - 0.6 * surface.canopy);
    let film = wet * FILM_GLOSS * (0.45 + 0.55 * smoothstep(0.9, 1.0, surface.normal.y));
    // Leaves and blades scatter what gleam they have.
    let green = saturate((surface.albedo.g - surface.albedo.r) * 60.0 + 0.3);
    let gloss = max(surface.gloss, film * (1.0 - 0.8 * green));
    return Surface(surface.albedo * (1.0 - DARKENING * wet), surface.normal, gloss, surface.canopy);
}
