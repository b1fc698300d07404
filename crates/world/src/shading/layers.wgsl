// The rules of the four named layers: where soil, cover and cap lie on the rock.
//
// Each layer keeps to a window of altitude and to slopes below a limit. Taken plainly, those would draw
// contour lines. So a layer is not shown the true altitude and slope, but ones that are shifted by what would
// matter to it in nature (crests, creases, drainage, the side away from the sun) and by noise at two scales:
// `patches`, from a valley's width to a meadow's, and `fray`, from there down to a pixel. The constants say
// how far each shifts them. They were tuned by eye. Altitudes are shares of the relief, and slopes are
// degrees.
//
//     site -> detail_at -> layer_weights -> the list (materials/list.wgsl) -> named_ground (surface.wgsl)
//
// Whatever paints, plants or exports the ground goes this way, which is why they all agree.

// What the user's list of species says of a wood's evergreens, birch, beech and oak.
struct NamedTrees {
    shares: vec4f,
    // 1 for each kind that has nothing but its share.
    kinds: vec4f,
}

// A point of the ground, with what the derived maps say of it.
struct Site {
    position: vec3f,
    normal: vec3f,
    flow: f32,
    sediment: f32,
    // -1 in creases, 1 on crests.
    ridge: f32,
    // From `patches_at`.
    patches: vec2f,
    // -1 where plants were cleared with the brush, 1 where they were sown.
    density_mask: f32,
    // 1 outside the plants' mask.
    barren: f32,
    // 1 on the terrain, and 0 on the land round it.
    is_terrain: f32,
    // Only the colour of the woods needs it.
    named_trees: NamedTrees,
    // Metres between the samples that the normal came from.
    cell: f32,
    // Metres of ground that one sample of the picture covers.
    footprint: f32,
    // The degrees by which the true ground is steeper than `normal`. Only pictures know it.
    steepening: f32,
}

// What the ground does below the size of a cell.
struct Detail {
    // The gradient of rolling soil.
    swell: vec3f,
    // The gradient and the height of the tree crowns.
    crown: vec4f,
    // Two unrelated noises, rich in every scale, that fray the edges of layers.
    fray: vec2f,
    // The finest scales alone.
    speckle: f32,
}

// Twice the metres across the widest patches.
const PATCH_SIZE = 1300.0;
// The first octave's weight, and each next one's share of it. Together they keep the sum within about 1.
const PATCH_WEIGHT = 0.55;
const PATCH_GAIN = 0.72;

// Two unrelated noises from about -1 to 1, from a valley's width down to a meadow's.
fn patches_at(ground: vec2f) -> vec2f {
    // Not quite doubling keeps the octaves' lattices from ever lining up.
    const DETUNE = 1.1;
    // Any distance that is no whole number gives an unrelated noise.
    const ELSEWHERE = 41.7;
    var place = ground / PATCH_SIZE;
    var sum = vec2f(0.0);
    var weight = PATCH_WEIGHT;
    for (var octave = 0; octave < 4; octave++) {
        place = NEXT_OCTAVE_2 * place * DETUNE;
        sum += weight * vec2f(noise2(place).z, noise2(place.yx + ELSEWHERE).z);
        weight *= PATCH_GAIN;
    }
    return sum;
}

// In metres. It halves down to 3 cm, and the octave of the crowns is 7 m, a tree's width.
const DETAIL_SIZE = 112.0;
const DETAIL_OCTAVES = 13;
const CROWN_OCTAVE = 4;
// Rock breaks into forms that are taller than they are wide.
const ROCK_STRETCH = vec3f(1.0, 0.7, 1.0);

fn detail_at(site: Site) -> Detail {
    // Fine octaves keep more weight than in ordinary fractal noise, so that an edge is ragged from any
    // distance.
    const FRAY_WEIGHT = 0.42;
    const FRAY_GAIN = 0.8;
    // How much of the coarser octaves the speckle remembers.
    const SPECKLE_MEMORY = 0.7;
    var detail: Detail;
    var turn = TURN_3;
    var size = DETAIL_SIZE;
    var weight = FRAY_WEIGHT;
    for (var octave = 0; octave < DETAIL_OCTAVES && size > site.footprint * 0.8; octave++) {
        let noise = noise3(turn * (site.position * ROCK_STRETCH / size));
        let seen = resolved(size, site.footprint);
        // The heights already hold the forms that are larger than a cell.
        let missing = seen * saturate(2.0 - size / (1.5 * site.cell));
        let gradient = (noise.xyz * turn) * ROCK_STRETCH;
        // Finer forms are those of the true ground, and of the swatches.
        detail.swell += gradient * (missing * saturate(size / 6.0));
        detail.fray += vec2f(noise.w, (noise.x + noise.y + noise.z) * 0.5) * (seen * weight);
        detail.speckle = mix(detail.speckle, detail.speckle * SPECKLE_MEMORY + noise.w, seen);
        if octave == CROWN_OCTAVE {
            detail.crown = vec4f(gradient, noise.w) * seen;
        }
        turn = TURN_3 * turn;
        size *= 0.5;
        weight *= FRAY_GAIN;
    }
    return detail;
}

struct Layers {
    // The shares of rock, soil, cover and cap. With `custom`, they sum to 1.
    weights: vec4f,
    // How far each of them would hide what lies beneath it, by its rules alone.
    rules: vec4f,
    // The share of the user's own layers, and the share of the ground that any layer was painted on.
    custom: f32,
    painted: f32,
    // The share of the cover that is under trees.
    forest: f32,
    // The share of the ground that beach or stream hides.
    sand: f32,
    stream: f32,
    // 0 at the waterline, 1 at the summit.
    altitude: f32,
}

// From this slope on, ground counts as a full hillside. Level ground is not shifted at all.
const HILLSIDE = 25.0;

// The slope as loose matter feels it.
fn effective_slope(site: Site, detail: Detail, steepness: f32, tilt: f32) -> f32 {
    // Outcrops break through even slopes.
    const FRAY = 11.0;
    const PATCHES = 4.0;
    // Crests are swept bare, and creases gather what falls.
    const CREST = 7.0;
    // Scree is loose matter that has already come to rest there.
    const SCREE = 5.0;
    let shift = detail.fray.x * FRAY + site.ridge * CREST + site.patches.x * PATCHES - site.sediment * SCREE;
    // Ledges hold snow and turf, and their risers are bare.
    const RELIEF = 0.7;
    return steepness + shift * tilt + site.steepening * RELIEF;
}

// The altitude as plants feel it.
fn effective_altitude(site: Site, altitude: f32, tilt: f32) -> f32 {
    const WIND_ON_CRESTS = 0.04;
    // They climb higher along the drainage, but not up live scree.
    const WATER = 0.08;
    const SCREE = 0.12;
    return altitude + site.ridge * WIND_ON_CRESTS - site.flow * WATER + site.sediment * tilt * SCREE;
}

// The altitude as snow feels it.
fn coldness_at(site: Site, altitude: f32) -> f32 {
    // It is blown off crests, and lasts on north faces and in gullies.
    const WIND_ON_CRESTS = 0.13;
    const SHADE = 0.13;
    const GULLY = 0.1;
    return altitude - site.ridge * WIND_ON_CRESTS - site.normal.z * SHADE + site.flow * GULLY;
}

// How well trees would do here: woods begin at 0.
fn suitability_for_trees(site: Site, detail: Detail, tilt: f32) -> f32 {
    // Stands and clearings, their ragged edges, and single crowns along those.
    const PATCHES = 0.6;
    const FRAY = 0.3;
    const CROWNS = 0.22;
    // Gentle ground is meadow, and woods take the hillsides from this tilt on.
    const MEADOW_TILT = 0.6;
    const HILLSIDES = 0.25;
    // Trees like damp north faces and streams, and dislike wind and flood plains.
    const SHADE = 0.45;
    const WATER = 0.3;
    const WIND_ON_CRESTS = 0.18;
    const FLOOD_PLAIN = 0.35;
    return site.patches.y * PATCHES
        + detail.fray.y * FRAY
        + (tilt - MEADOW_TILT) * HILLSIDES
        - site.normal.z * SHADE
        - site.ridge * WIND_ON_CRESTS
        + site.flow * WATER
        - site.sediment * (1.0 - tilt) * FLOOD_PLAIN
        + detail.crown.w * CROWNS;
}

fn forest_share(palette: Palette, site: Site, suitability: f32, harshness: f32, blur: f32) -> f32 {
    // Trees begin to thin this far below the top of the cover, and are gone so much higher.
    const TREE_LINE_BELOW = 0.42;
    const TREE_LINE_DEPTH = 0.3;
    // The `forest` control and the tree line each span all the range of suitability. The brush outweighs
    // both.
    const CONTROL = 1.9;
    const TREE_LINE = 1.8;
    const BRUSH = 3.0;
    const EDGE = 0.14;
    let tree_line = saturate((harshness - palette.cover_window.y + TREE_LINE_BELOW) / TREE_LINE_DEPTH);
    let stand = suitability
        + (palette.forest - 0.5) * CONTROL
        - tree_line * tree_line * TREE_LINE
        + site.density_mask * BRUSH;
    // With `forest` at 0 not even the best place has any, unless they were sown.
    return soft_step(stand, EDGE * blur) * saturate(palette.forest * 20.0 + site.density_mask * 4.0);
}

// A gentle shelf builds a wide beach; a cliff is washed bare. `above` is in metres over the waterline.
fn sand_share(palette: Palette, site: Site, detail: Detail, slope: f32, above: f32) -> f32 {
    const STEEPEST_BEACH = 17.0;
    const SLOPE_EDGE = 9.0;
    // In metres, with `beach` at 1. It varies by these shares along the coast.
    const HIGHEST_BEACH = 14.0;
    const PATCHES = 0.7;
    const FRAY = 0.6;
    // Waves strip the headlands, and leave their sand in the bays.
    const HEADLAND = 14.0;
    let shelf = soft_step(STEEPEST_BEACH - slope - site.ridge * HEADLAND, SLOPE_EDGE);
    let variation = 1.0 + site.patches.y * PATCHES + detail.fray.x * FRAY;
    let reach = palette.beach * HIGHEST_BEACH * shelf * variation;
    // A higher beach fades out more gradually.
    return palette.has_shore * shelf * soft_step(reach - above, 0.25 + reach * 0.2);
}

// 1 where the shore has no beach at all, and so is mud that plants grow down to.
fn marshiness(palette: Palette) -> f32 {
    return palette.has_shore * saturate(1.0 - palette.beach * 100.0);
}

// 0 where waves keep plants and snow away.
fn above_spray(palette: Palette, detail: Detail, above: f32) -> f32 {
    // In metres: on any shore, and so much more with `beach` at 1.
    const LEAST = 1.0;
    const WITH_BEACH = 9.0;
    const EDGE = 0.8;
    let spray = LEAST * (1.0 - marshiness(palette)) + palette.beach * WITH_BEACH * (1.0 + detail.fray.y);
    return 1.0 - palette.has_shore * soft_step(spray - above, EDGE);
}

fn stream_share(palette: Palette, site: Site, detail: Detail, above: f32, blur: f32) -> f32 {
    // With `streams` at 1, so much of the top of the range of flow is wet.
    const WET_RANGE = 0.3;
    const BANK = 0.03;
    let wet = site.flow + detail.fray.x * BANK - (1.0 - WET_RANGE * palette.streams);
    // Beside true rivers, those of the surround are only hinted at.
    let replaced = palette.has_rivers * mix(0.6, 1.0, site.is_terrain);
    let is_painted = saturate(palette.streams * 10.0) * (1.0 - replaced);
    return soft_step(wet, BANK * blur) * is_painted * saturate(above);
}

// Edges are crisp from near by; from afar, a pixel holds both sides. This scales their widths.
fn edge_blur(footprint: f32) -> f32 {
    // The metres under a pixel from which edges have their full width.
    const FAR = 25.0;
    return 0.35 + 0.65 * saturate(footprint / FAR);
}

fn window(bounds: vec2f, altitude: f32, width: f32) -> f32 {
    return soft_step(altitude - bounds.x, width) * soft_step(bounds.y - altitude, width);
}

// The named layers in their usual order, without the list.
fn layer_weights(palette: Palette, site: Site, detail: Detail) -> Layers {
    // Half the width of each layer's edge, in altitude and in slope. Snow ends sharply, and plants peter out.
    const SOIL_EDGE = vec2f(0.04, 4.0);
    const COVER_EDGE = vec2f(0.09, 5.0);
    const CAP_EDGE = vec2f(0.025, 3.5);
    // How far noise moves every edge up and down.
    const WANDER_PATCHES = 0.1;
    const WANDER_FRAY = 0.07;

    let above = site.position.y - palette.waterline;
    let altitude = clamp(above / palette.relief, palette.altitudes.x, palette.altitudes.y);
    let steepness = degrees(acos(clamp(site.normal.y, -1.0, 1.0)));
    let tilt = saturate(steepness / HILLSIDE);
    let slope = effective_slope(site, detail, steepness, tilt);
    let blur = edge_blur(site.footprint);
    let wander = site.patches.x * WANDER_PATCHES + detail.fray.y * WANDER_FRAY;
    let harshness = effective_altitude(site, altitude + wander, tilt);
    let dry = above_spray(palette, detail, above);

    let soil = window(palette.soil_window, altitude + wander, SOIL_EDGE.x)
        * soft_step(palette.soil_slope - slope, SOIL_EDGE.y * blur);
    let cover = window(palette.cover_window, harshness, COVER_EDGE.x * blur)
        * soft_step(palette.cover_slope - slope, COVER_EDGE.y * blur) * dry;
    let cap = window(palette.cap_window, coldness_at(site, altitude - wander), CAP_EDGE.x * blur)
        * soft_step(palette.cap_slope - slope, CAP_EDGE.y * blur) * dry;

    var layers: Layers;
    layers.rules = vec4f(1.0, soil, cover, cap);
    layers.weights = vec4f(1.0 - soil, soil, 0.0, 0.0);
    layers.weights = mix(layers.weights, vec4f(0.0, 0.0, 1.0, 0.0), cover);
    layers.weights = mix(layers.weights, vec4f(0.0, 0.0, 0.0, 1.0), cap);
    layers.forest = forest_share(palette, site, suitability_for_trees(site, detail, tilt), harshness, blur);
    layers.sand = sand_share(palette, site, detail, slope, above);
    layers.stream = stream_share(palette, site, detail, above, blur);
    layers.altitude = altitude;
    return layers;
}
