// The rules of the habitats of stone: where crags break out of the land, and where loose stone lies.

// Of the coarse triangles, against the plot's own. `offset` and the answer are in the land's own metres.
fn rise_from(plot: Plot, offset: vec2f) -> f32 {
    let place = (plot.site.position.xz + offset) * world.rings.shrink;
    let height = height_in(heights, world.rings, ring_at(world.rings, place), place);
    return height / world.rings.shrink - plot.site.position.y;
}

// The rise for each metre uphill.
fn gradient_of(site: Site) -> f32 {
    return length(site.normal.xz) / max(site.normal.y, 0.05);
}

fn plain_stone(plot: Plot) -> Suitability {
    // Under trees, stone is damp and green.
    const MOSSY = vec3f(0.45, 0.52, 0.36);
    var stone = plain_suitability(plot);
    stone.colour = rock_colour_at(world.palette, plot.site);
    stone.colour *= mix(vec3f(1.0), MOSSY, woodland_share(plot.layers));
    let unwashed = saturate(min(plot.water.beyond_bar, plot.site.position.y - plot.water.lake - 0.5));
    stone.colour = mix(cobble_colour(world.palette), stone.colour, unwashed);
    stone.pliancy = 0.0;
    return stone;
}

// From 0 to 1. Hard beds stand out as bands of cliff, and the soft ones between them weather back. Whole
// hillsides differ too, so that some are bare slabs.
fn hardness_at(plot: Plot) -> f32 {
    // Against a cell: the thickness of a band, and how far it runs.
    const THICKNESS = 2.4;
    const LENGTH = 7.0;
    let strata = world.palette.strata;
    let run = LENGTH * mix(0.4, 3.0, strata * strata);
    let place = bedded_place(world.palette, plot.site.position) / (scatter.cell * vec3f(run, THICKNESS, run));
    return soft_step(noise3(place).w + plot.site.patches.x * 0.25 + strata * 0.3, 0.4);
}

// The lowest and the highest ground round a crag's root, against its height and less its own tilt.
fn ground_round(plot: Plot, crag: Suitability) -> vec2f {
    var range = vec2f(0.0);
    for (var corner = 0.0; corner < 6.0; corner += 1.0) {
        let arm = on_circle(corner / 6.0) * (CRAG_ROOT_RADIUS * crag.girth) - crag.lean * CRAG_ROOT;
        let rise = rise_from(plot, arm * crag.size) / crag.size - dot(crag.tilt, arm);
        range = vec2f(min(range.x, rise), max(range.y, rise));
    }
    return range;
}

// Of the models, against their height: how far their root reaches down, and its radius.
const CRAG_ROOT = 0.45;
const CRAG_ROOT_RADIUS = 0.72;

// One rule serves two grids, whose crags are one to three of their cells tall. So buttresses shape a face and
// its skyline from afar, and smaller crags break it up from near by.
//
// A crag is sunk until its top nearly meets the slope behind it, which makes a step: a wall with a ledge on
// it. On a crest there is no slope behind, and a few stand as towers. The steeper the ground, the narrower a
// crag must be for its root to stay buried.
fn crag(plot: Plot) -> Suitability {
    // Heights in cells: the least, and what chance and hard rock add.
    const HEIGHT = vec3f(0.9, 1.7, 0.5);
    const BEDDED_SIZE = 0.62;
    // The gradients at which crags begin and are commonest: 37 and 52 degrees.
    const GENTLEST = 0.75;
    const STEEP = 1.3;
    // Girth times gradient, at most.
    const WIDEST = 1.7;
    // Massive rock lies along so much of the slope, and is the broader for it. Beds keep their own dip.
    const ALONG_SLOPE = 0.22;
    // On a wall it leans out, until its front is sheer or overhangs.
    const OVERHANG = 0.3;
    // Against its height: how far the tallest tower stands out.
    const TOWER = 0.4;
    // In metres. On a grid this coarse, so many fewer of the cells are taken.
    const COARSE_CELL = 40.0;
    const COARSE_SHARE = 0.55;
    let site = plot.site;
    let gradient = gradient_of(site);
    let downhill = normalize(site.normal.xz + 1e-5);
    let massive = saturate(1.6 - 3.0 * world.palette.strata);
    let crest = saturate(site.ridge * 2.0 - 0.6) * (0.2 + 0.8 * massive);
    let hardness = hardness_at(plot);
    let along_slope = min(gradient, 1.5) * ALONG_SLOPE * massive;
    var crag = plain_stone(plot);
    crag.girth = clamp(WIDEST / (gradient - along_slope), 0.3, 1.7) * (0.75 + 0.35 * plot.colour_random);
    crag.size = scatter.cell * dot(HEIGHT, vec3f(1.0, pow(plot.size_random, 3.0), hardness))
        * inverseSqrt(crag.girth) * mix(BEDDED_SIZE, 1.0, massive);
    crag.lean = downhill * (OVERHANG * crag.girth * saturate(gradient * 0.5 - 0.9));
    crag.tilt = world.palette.dip - downhill * along_slope;
    // Joints keep their bearing from one crag to the next.
    crag.turn = floor(plot.turn_random * 4.0) * 0.25 + fract(plot.turn_random * 4.0) * 0.07 + 0.07;

    let around = ground_round(plot, crag);
    let proud = 0.04 + (0.12 + TOWER * crest) * pow(plot.age_random, 3.0);
    crag.sink = max(1.0 - around.y * 0.35 - proud, -around.x * 1.08 - CRAG_ROOT);

    // Measured across the crag itself, so that a low scarp bears no large one.
    let slopes = around / (CRAG_ROOT_RADIUS * crag.girth);
    let across = max(min(gradient, (slopes.y - slopes.x) * 0.5 + along_slope), -slopes.x * crest);
    let steepness = saturate((across - GENTLEST) / (STEEP - GENTLEST));
    let bare = dot(plot.layers.weights, vec4f(1.0, 0.04, 0.0, crest * 0.4));
    // Gullies are swept clean.
    let swept = saturate(1.0 + site.ridge * 1.2 - site.flow);
    let share = mix(1.0, COARSE_SHARE, saturate(scatter.cell / COARSE_CELL) * massive);
    crag.chance = bare * steepness * swept * share * (0.15 + 1.3 * hardness + 0.3 * crest);
    return crag;
}

// From 0 to 1: how much has fallen here from steep ground above.
fn rockfall_at(plot: Plot) -> f32 {
    // In metres uphill.
    const NEAR = 18.0;
    const FAR = 60.0;
    let uphill = -normalize(plot.site.normal.xz + 1e-5);
    let near = rise_from(plot, uphill * NEAR);
    let steepest = max(near / NEAR, (rise_from(plot, uphill * FAR) - near) / (FAR - NEAR));
    return saturate((steepest - 0.62) * 2.2);
}

// From 1 on level ground to 0 at 45 degrees, beyond which nothing loose stays.
fn repose_at(site: Site) -> f32 {
    return saturate((1.0 - gradient_of(site)) * 5.0);
}

// Fallen blocks under cliffs, and worn boulders on shores, along streams and astray on open ground.
fn rocks(plot: Plot) -> Suitability {
    const STRAY_CHANCE = 0.035;
    // In metres: of a field of boulders.
    const FIELD = 22.0;
    const TUMBLE = 0.8;
    let weights = plot.layers.weights;
    let rockfall = rockfall_at(plot);
    let field = soft_step(patchiness(plot, FIELD) + plot.detail.fray.x - 0.15, 0.45);
    let stony = (weights.x + weights.y) * saturate(gradient_of(plot.site) * 2.0);
    let fallen = rockfall * (0.8 - 0.55 * weights.z) + stony * 0.25;
    let washed = shingle_at(plot) * 0.5;
    var rock = plain_stone(plot);
    let shows = repose_at(plot.site) * (1.0 - weights.w * 0.9);
    rock.chance = (fallen + washed + STRAY_CHANCE) * (0.12 + field) * shows;
    rock.age = select(MATURE, YOUNG, plot.age_random * (fallen + washed + STRAY_CHANCE) < fallen * 0.8);
    // Few are large.
    rock.size = 0.28 + 0.5 * plot.size_random + (0.9 + 1.6 * rockfall) * pow(plot.size_random, 9.0);
    rock.girth = 0.8 + 0.5 * fract(plot.age_random * 13.0);
    rock.colour *= 0.95 + 0.45 * plot.colour_random;
    rock.follows_slope = 0.9;
    // Opposite shears make a turn, so it lies as it tumbled.
    rock.lean = (fract(vec2f(29.0, 71.0) * plot.age_random) - 0.5) * TUMBLE;
    rock.tilt = -rock.lean * 0.6;
    if HAS_RIVERS && plot.water.beyond_bar < 1.5 {
        // A torrent's bed is all boulders, and a slow river has hardly any.
        let torrent = saturate(plot.water.stream.foam * 3.5);
        rock.chance = (0.02 + 1.1 * torrent) * saturate(1.5 - length(plot.water.stream.fall));
        rock.age = MATURE;
        rock.size = 0.22 + 0.2 * torrent + 0.55 * pow(plot.size_random, 3.0);
        rock.size = min(rock.size, 0.25 + 0.2 * plot.water.half_width);
        rock.colour *= select(1.0, 0.6, plot.water.outside < 0.3);
    } else if plot.age_random < weights.x * (1.0 - repose_at(plot.site)) {
        // On a cliff, it is a block that is still in place, and juts out as a small ledge.
        rock.chance = 0.03 + 0.4 * field;
        rock.age = YOUNG;
        rock.size = 0.8 + 2.2 * plot.size_random * plot.size_random;
        rock.girth = min(1.3 / gradient_of(plot.site), 1.2);
        rock.colour = rock_colour_at(world.palette, plot.site);
        rock.follows_slope = 0.45;
    }
    return rock;
}

// From 0 to 1: how far water has washed the soil from between the stones, by a stream or on a steep shore.
fn shingle_at(plot: Plot) -> f32 {
    // In metres above the water.
    const WAVES = 2.5;
    let above = plot.site.position.y - world.palette.waterline;
    let is_washed = world.palette.has_shore - marshiness(world.palette);
    let shore = is_washed * saturate(2.0 - 2.0 * abs(above) / WAVES);
    let bed = saturate(plot.site.flow * 4.0 - 2.4) * world.palette.sediment;
    let bar = saturate(0.7 - plot.water.beyond_bar);
    let strand = saturate(1.5 - abs(plot.site.position.y - plot.water.lake) * 2.0) * 0.4;
    // Headlands take the force of the waves.
    let exposed = 1.0 + max(plot.site.ridge, 0.0) * 2.0;
    return max(max(shore * (1.0 - plot.layers.sand) * exposed, bed), max(bar, strand));
}

// Patches of scree, and of pebbles.
fn stones(plot: Plot) -> Suitability {
    // In metres: of the tongues and drifts that they lie in.
    const DRIFT = 6.0;
    // Of a patch, against its height.
    const RADIUS = 4.5;
    let weights = plot.layers.weights;
    let drift = soft_step(patchiness(plot, DRIFT) + plot.detail.fray.x, 0.6);
    let fallen = max(rockfall_at(plot), saturate(gradient_of(plot.site) * 3.0 - 0.9));
    let scree = (weights.y + weights.x * 0.5) * fallen;
    // Dry country has stones among its cover.
    let unturfed = weights.x + weights.y + weights.z * (0.03 + world.palette.scrub);
    let pebbles = unturfed * 0.4 * (1.0 - plot.layers.sand);
    let shingle = shingle_at(plot);
    var stones = plain_stone(plot);
    stones.chance = (scree * (0.35 + drift) + pebbles * drift + shingle) * repose_at(plot.site);
    let is_scree = plot.age_random * (scree * 3.0 + pebbles + shingle) < scree * 3.0;
    stones.age = select(MATURE, YOUNG, is_scree);
    stones.size = scatter.cell / RADIUS * (0.45 + 0.65 * plot.size_random) * select(0.6, 1.0, is_scree);
    stones.colour = mix(stones.colour, world.palette.soil, 0.4 * weights.y);
    stones.colour *= 1.0 + 0.3 * plot.colour_random;
    stones.follows_slope = 1.0;
    return stones;
}
