// The habitats' rules: how well a place suits each kind of plant. A `Habitat` names its function here.

// The ground where a plant would stand, and that plant's random numbers.
struct Plot {
    site: Site,
    detail: Detail,
    layers: Layers,
    // From 0 to 1. Either may set its size.
    size_random: f32,
    // From -1 to 1. The bush that the material paints in this cell has the same.
    bush_random: f32,
    // From 0 to 1.
    colour_random: f32,
}

struct Suitability {
    // That a plant grows here at full density.
    chance: f32,
    // A species' height is multiplied by both: what the ground allows, and how this plant happens to be.
    vigour: f32,
    size: f32,
    // What the material paints for such plants here.
    colour: vec3f,
}

// The share of the ground that would be woods at full density.
fn woodland_share(layers: Layers) -> f32 {
    return layers.weights.z * layers.forest;
}

// The share that is neither woods, cap nor bare rock.
fn open_share(layers: Layers) -> f32 {
    return 1.0 - woodland_share(layers) - layers.weights.w - layers.weights.x;
}

fn woodland(plot: Plot) -> Suitability {
    // Of a lone tree in the open, where the material is all forest.
    const LONE_CHANCE = 0.012;
    // The height of a tree at the edge of a stand, and of one at the tree line.
    const STUNTED = 0.55;
    let wood = woodland_share(plot.layers);
    let below_tree_line = saturate((world.palette.cover_window.y - plot.layers.altitude) * 4.0);
    return Suitability(
        wood + LONE_CHANCE * plot.layers.weights.z * world.palette.forest,
        (STUNTED + (1.0 - STUNTED) * wood) * mix(STUNTED, 1.0, below_tree_line),
        0.6 + 0.65 * plot.size_random + 0.3 * plot.detail.fray.y,
        canopy_albedo(world.palette, plot.site, plot.detail),
    );
}

fn scrub(plot: Plot) -> Suitability {
    let chance = scrub_density(world.palette, plot.site, plot.detail) * step(0.5, open_share(plot.layers));
    return Suitability(chance, 1.0, 0.75 + 0.3 * plot.bush_random, world.palette.canopy);
}

fn scree(plot: Plot) -> Suitability {
    // The cosine of 41°, beyond which nothing loose stays.
    const STEEPEST = 0.75;
    // Of a stray stone on any open ground.
    const STRAY_CHANCE = 0.025;
    let on_soil = plot.layers.weights.y * (0.15 + 2.0 * (1.0 - plot.site.normal.y));
    let resting = (on_soil + open_share(plot.layers) * STRAY_CHANCE) * step(STEEPEST, plot.site.normal.y);
    // Stones lie in patches, and few are large.
    return Suitability(
        resting * (1.0 + plot.detail.fray.x * 2.0),
        1.0,
        0.35 + 2.2 * pow(plot.size_random, 5.0),
        mix(world.palette.rock, world.palette.rock_accent, plot.colour_random),
    );
}

fn meadow(plot: Plot) -> Suitability {
    // A material with this much scrub is dry country, where grass gives out.
    const ARID_SCRUB = 0.3;
    let unshaded = plot.layers.weights.z * (1.0 - 0.6 * plot.layers.forest);
    return Suitability(
        unshaded * (1.0 - 2.0 * world.palette.scrub * step(ARID_SCRUB, world.palette.scrub)),
        clamp(1.0 + plot.detail.fray.y, 0.4, 1.6),
        0.6 + 0.5 * plot.size_random,
        grass_albedo(world.palette, plot.site, plot.detail, plot.layers.altitude),
    );
}
