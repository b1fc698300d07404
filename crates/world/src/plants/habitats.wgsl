// The living habitats' rules: how well a place suits each kind of plant. A `Habitat` names its function.

// The share of the ground that would be woods at full density.
fn woodland_share(layers: Layers) -> f32 {
    return layers.weights.z * layers.forest;
}

// The share that is neither woods, cap nor bare rock.
fn open_share(layers: Layers) -> f32 {
    return 1.0 - woodland_share(layers) - layers.weights.w - layers.weights.x;
}

// Near 1 deep in a wood, a half at its edge, and near 0 well outside it.
fn depth_in_wood(plot: Plot) -> f32 {
    const BLUR = 2.6;
    let tilt = saturate((1.0 - plot.site.normal.y) * 10.0);
    let suitability = suitability_for_trees(plot.site, plot.detail, tilt);
    return forest_share(world.palette, plot.site, suitability, plot.layers.altitude, BLUR);
}

// 1 where old trees have fallen and left a gap.
fn gap_at(plot: Plot) -> f32 {
    const SIZE = 26.0;
    return soft_step(patchiness(plot, SIZE) - 0.62, 0.08);
}

// 0 at the tree line, and 1 well below it.
fn shelter_at(plot: Plot) -> f32 {
    return saturate((world.palette.cover_window.y - plot.layers.altitude - 0.06) * 5.0);
}

// The share of the sky that crowns hide.
fn shade_at(plot: Plot) -> f32 {
    return woodland_share(plot.layers) * planted_at(world.palette, plot.site) * (1.0 - gap_at(plot));
}

fn leaf_colour(plot: Plot) -> vec3f {
    return foliage_albedo(world.palette, plot.site, plot.detail);
}

fn woodland(plot: Plot) -> Suitability {
    // Of a lone tree in the open, where the material is all forest.
    const LONE_CHANCE = 0.008;
    // A stand is about this many metres wide, and all of one age. So many are young.
    const STAND = 130.0;
    const YOUNG_STANDS = 0.12;
    const DEAD_TREES = 0.035;
    let wood = woodland_share(plot.layers);
    let shelter = shelter_at(plot);
    let maturity = stand_random(plot.site.position.xz, STAND, 17);
    let random = plot.age_random;
    var tree = plain_suitability(plot);
    tree.chance = wood * (1.0 - gap_at(plot)) + LONE_CHANCE * plot.layers.weights.z * world.palette.forest;
    if HAS_RIVERS {
        // Trees line a river even through open country.
        let lining = soft_step(patchiness(plot, 45.0), 0.5) * saturate(world.palette.forest * 4.0) * shelter;
        tree.chance = max(tree.chance, 0.55 * waterside_shares(plot).x * lining * plot.layers.weights.z);
    }
    tree.age = select(MATURE, OPEN_GROWN, depth_in_wood(plot) < 0.55 + 0.3 * random || random > shelter);
    tree.age = select(tree.age, YOUNG, maturity < YOUNG_STANDS || random > 0.93);
    tree.age = select(tree.age, STUNTED, random > shelter * 3.0);
    tree.age = select(tree.age, DEAD, fract(random * 29.0) < DEAD_TREES * (2.0 - shelter) * wood);
    let stature = select(0.8 + 0.32 * maturity, 1.3, maturity < YOUNG_STANDS);
    tree.size = stature * (0.78 + 0.38 * plot.size_random) * mix(0.62, 1.0, shelter);
    tree.colour = leaf_colour(plot) * (1.12 - 0.24 * maturity);
    tree.lean = (fract(vec2f(13.0, 71.0) * random) - 0.5) * select(0.1, 0.24, tree.age >= STUNTED);
    return tree;
}

fn understorey(plot: Plot) -> Suitability {
    const THICKET = 30.0;
    let depth = depth_in_wood(plot);
    // Seedlings crowd into the light, in gaps and along the edge.
    let lit = gap_at(plot) * depth + pow(4.0 * depth * (1.0 - depth), 2.0) * 0.5;
    let thicket = soft_step(patchiness(plot, THICKET) - 0.15, 0.4);
    var sapling = plain_suitability(plot);
    sapling.chance = plot.layers.weights.z * (depth * (0.035 + 0.2 * thicket) + lit * thicket * 0.45);
    sapling.age = select(select(YOUNG, STUNTED, plot.age_random > shelter_at(plot) * 2.0), DEAD,
        plot.age_random < 0.07);
    sapling.size = select(0.4 + 0.8 * plot.size_random, 0.3 + 0.3 * plot.size_random, sapling.age == DEAD);
    sapling.colour = leaf_colour(plot) * 1.12;
    sapling.lean =
        (fract(vec2f(13.0, 71.0) * plot.age_random) - 0.5) * select(0.16, 0.6, sapling.age == DEAD);
    return sapling;
}

fn scrub(plot: Plot) -> Suitability {
    let depth = depth_in_wood(plot);
    let mantle = pow(4.0 * depth * (1.0 - depth), 2.0) * 0.35 + depth * 0.06;
    var shrub = plain_suitability(plot);
    shrub.chance = scrub_density(world.palette, plot.site, plot.detail) * step(0.5, open_share(plot.layers))
        + mantle * plot.layers.weights.z;
    shrub.age = select(select(MATURE, YOUNG, plot.age_random > 0.7), DEAD, plot.age_random < 0.1);
    shrub.size = 0.95 + 0.35 * plot.bush_random;
    shrub.colour = world.palette.canopy;
    return shrub;
}

fn dead_wood(plot: Plot) -> Suitability {
    var wood = plain_suitability(plot);
    wood.chance = woodland_share(plot.layers) * (0.3 + 0.5 * gap_at(plot));
    wood.size = 0.7 + 0.6 * plot.size_random;
    wood.follows_slope = 1.0;
    wood.pliancy = 0.0;
    return wood;
}

fn herbs(plot: Plot) -> Suitability {
    const BED = 11.0;
    let bed = patchiness(plot, BED) + dampness_at(plot.site) * 0.5 + gap_at(plot) * 0.5;
    var herb = plain_suitability(plot);
    herb.chance = plot.layers.weights.z * soft_step(depth_in_wood(plot) - 0.42, 0.15)
        * (0.035 + 0.85 * soft_step(bed - 0.15, 0.35)) * (1.0 - snow_cover(plot));
    herb.age = select(MATURE, YOUNG, plot.age_random > 0.6 + bed * 0.5);
    herb.size = (0.62 + 0.5 * plot.size_random) * (0.95 + 0.25 * saturate(bed));
    herb.colour = leaf_colour(plot);
    herb.follows_slope = 0.8;
    herb.pliancy = 3.0;
    if reed_bed_at(plot) > 0.0 {
        herb.chance = 1.4 * reed_bed_at(plot);
        herb.follows_slope = 0.0;
    }
    return herb;
}

fn ground_cover(plot: Plot) -> Suitability {
    // A material with this much scrub is dry country, where grass is down to lone tussocks.
    const ARID_SCRUB = 0.3;
    // In metres: of the patches of taller and shorter grass, and of the finer ones within them.
    const SWATHE = 9.0;
    const CLUMP = 1.7;
    let is_arid = world.palette.scrub > ARID_SCRUB;
    let growth = patchiness(plot, SWATHE) * 0.7 + patchiness(plot, CLUMP) * 0.5 + plot.detail.fray.y * 0.5
        + dampness_at(plot.site) * 0.3 - (1.0 - shelter_at(plot)) * 0.6;
    let random = plot.age_random;
    // Some grass strays on to bare soil.
    let cover = plot.layers.weights.z + plot.layers.weights.y * 0.03 * saturate(shelter_at(plot) * 4.0);
    var grass = plain_suitability(plot);
    // Even the usual density closes a sward.
    grass.chance =
        cover * select(1.25, 0.06 * saturate(0.5 + growth * 2.0), is_arid) * (1.0 - snow_cover(plot));
    grass.age =
        select(YOUNG, select(MATURE, OPEN_GROWN, fract(random * 7.0) > 0.45), random < 0.3 + growth * 1.1);
    grass.age = select(grass.age, DEAD, fract(random * 29.0) < select(0.035, 0.9, is_arid));
    grass.size = (0.7 + 0.45 * plot.size_random) * clamp(1.0 + growth * 0.45, 0.6, 1.35);
    // However tall it is, a patch fills its cell.
    grass.girth = 1.0 / grass.size;
    let own = grass_albedo(world.palette, plot.site, plot.detail, plot.layers.altitude);
    grass.colour = own * (1.0 + vec3f(0.3, 0.12, 0.1) * patchiness(plot, CLUMP * 2.0));
    grass.follows_slope = 1.0;
    grass.pliancy = 7.0;
    return grass;
}
