// What grows in a cell of one habitat. `scatter.rs` says how and why. The prelude defines `habitat_rule`.

// Added to a habitat's salt. The first makes the scrub's the one of the bushes that the material paints.
const JITTER_SALT = SCRUB_SALT - 1;
const TRAITS_SALT = 40;
// In metres above the water. Nothing grows where the waves wash.
const SHORE = 0.3;
// In metres above it. On a steep shore the true ground may lie so far under the terrain's triangles.
const WATERSIDE = 20.0;
// Of twigs without their leaves.
const BARE_COLOUR = vec3f(0.105, 0.072, 0.052);

// Lengths are in the land's own metres.
struct Plant {
    grows: bool,
    // Indices into the flora's species, and into its models.
    species: u32,
    model: u32,
    ground: vec2f,
    height: f32,
    // Of the part that must be seated in the ground.
    radius: f32,
    colour: vec3f,
    is_bare: bool,
    // From 0 to 1: the snow on it, and the crowns over it.
    snow: f32,
    shade: f32,
    // Its turn, girth, lean and so on.
    pose: Suitability,
    random: f32,
}

// The document's density, drawn towards all or nothing where the brushes have been.
fn density_at(site: Site) -> f32 {
    let aim = f32(site.density_mask > 0.0 && scatter.density > 0.0);
    return mix(scatter.density, aim, abs(site.density_mask) * scatter.follows_brush);
}

// Whether ground can bear any plant: not the sea, a stream, a beach, bare rock or a material layer of
// the user's. Loose stone needs only dry land, and crags stand in the shallows too.
fn is_fertile(layers: Layers, above_water: f32) -> bool {
    // In metres.
    const SHALLOWS = 8.0;
    let is_dry = (above_water > SHORE || world.palette.has_shore == 0.0) && layers.stream < 0.3;
    let has_soil = layers.sand < 0.5 && layers.weights.x + layers.custom < 0.5;
    let is_wading = scatter.is_bedrock > 0.0 && above_water > -SHALLOWS;
    return (is_dry || is_wading) && (has_soil || (scatter.is_stone > 0.0 && layers.custom < 0.5));
}

// Whether it is clear of the user's objects and plants.
fn has_room(plant: Plant, altitude: f32) -> bool {
    // In metres: how far the ground round it may lie above or below its foot.
    const RELIEF = 0.2;
    let model = model_table[plant.model];
    let base = vec3f(plant.ground.x, altitude - RELIEF, plant.ground.y);
    let height = plant.height * saturate(1.0 - plant.pose.sink) + 2.0 * RELIEF;
    let reach = (model.w * plant.pose.girth + length(plant.pose.lean)) * plant.height;
    // The lowest boughs hang below the crown's base.
    let crown = above(Upright(base, height, reach), model.y * 0.5);
    // A cliff is part of the land, and does not give way to a flower.
    return is_clear(Upright(base, height, plant.radius), crown, scatter.is_bedrock == 0.0);
}

// Whether it keeps off pads and roads. Grass grows up to their edge, and trees and crags stand back.
fn is_off_works(plant: Plant) -> bool {
    // A trunk stands back by this share of its height. No work is known from farther than the second.
    const SETBACK = 0.16;
    const FARTHEST = 9.0;
    const PROBES = 6;
    // Of its crown's radius. Boughs may hang over a road, but no corner of a stone may.
    let share = select(0.4, 1.2, scatter.is_stone > 0.0);
    let spread = model_table[plant.model].z * plant.pose.girth + length(plant.pose.lean);
    let foot = max(plant.radius, spread * share * plant.height);
    let room = max(foot, SETBACK * plant.height + plant.radius);
    // What is wider than that is also probed all round.
    let probes = select(0, PROBES, room > FARTHEST);
    for (var probe = 0; probe <= probes; probe++) {
        let arm = on_circle(f32(probe) / f32(PROBES)) * select(room - FARTHEST * 0.5, 0.0, probe == 0);
        if works_at(heights, world.rings, plant.ground + arm).outside < min(room, FARTHEST) {
            return false;
        }
    }
    return true;
}

// The deepest fresh water that a species stands in, in metres. For most it is less than none.
fn wading_depth(species: SpeciesParams) -> f32 {
    const STONES = 2.0;
    const REEDS = 0.9;
    return select(select(-SHORE, REEDS, species.waterside.y > 0.0), STONES, scatter.is_stone > 0.0);
}

fn plant_in(cell: vec2i) -> Plant {
    let jitter = random4(vec3i(cell, JITTER_SALT + scatter.salt));
    let traits = random4(vec3i(cell, TRAITS_SALT + scatter.salt)) * 0.5 + 0.5;
    let stagger = random4(vec3i(cell.y, scatter.salt, 3)).x * 0.5 * scatter.is_staggered;
    let ground = (vec2f(cell) + 0.5 + (jitter.xy * scatter.jitter + vec2f(stagger, 0.0))) * scatter.cell;

    let place = ground * world.rings.shrink;
    let site = site_at(place);
    let detail = detail_at(site);
    let layers = layers_at(site, detail);
    var water = no_waterside();
    if HAS_RIVERS {
        water = waterside_at(heights, world.rings, ground);
    }
    let plot = Plot(site, detail, layers, jitter.z, traits.w, traits.y, traits.z, traits.x, water);
    let above_water = site.position.y - world.palette.waterline;
    let suitability = habitat_rule(plot);
    let choice = species_in(cell, plot, above_water);
    let species = species_table[choice.row];

    let random = fract(traits.x * 61.0);
    let summer = (suitability.colour * species.tint + species.own_colour)
        * (1.0 + (plot.colour_random - 0.5) * species.colour_variation);
    var plant: Plant;
    plant.species = species.index;
    plant.model = model_of(species, suitability.age, fract(traits.w * 53.0));
    plant.ground = ground;
    plant.height = model_table[plant.model].x * suitability.size * choice.size * scatter.size;
    plant.radius = plant.height * species.foot * suitability.girth;
    plant.is_bare = fract(plot.colour_random * 389.0) < species.bare;
    plant.colour = select(colour_in_season(species, summer, plot), BARE_COLOUR, plant.is_bare);
    plant.snow = max(snow_cover(plot), plot.layers.weights.w);
    plant.shade = shade_at(plot);
    plant.pose = suitability;
    plant.random = random;
    let reach = world.rings.reach * select(world.rings.near_span, 1.0, world.rings.is_block > 0.0);
    let is_on_land = all(abs(place) + plant.radius * world.rings.shrink < reach);
    let chance = saturate(suitability.chance) * density_at(site) * max(1.0 - site.barren, scatter.is_bedrock);
    let is_picked = jitter.w * 0.5 + 0.5 < chance;
    plant.grows = is_picked && is_on_land && is_fertile(plot.layers, above_water) && choice.is_taken;
    if HAS_EARTHWORKS && plant.grows {
        plant.grows = is_off_works(plant);
    }
    // The true ground is dear, so it is asked only where the triangles' altitude will not do.
    let is_by_water = above_water < WATERSIDE && world.palette.has_shore > 0.0 && scatter.is_stone == 0.0;
    let is_by_lake = HAS_RIVERS && water.lake > -FAR_FROM_WATER;
    let wading = wading_depth(species);
    if HAS_RIVERS {
        // A crag is wider than a river is known for, and a trunk stands back from the edge of the bank.
        let setback = plant.radius * 2.0 + plant.height * 0.04;
        let room = select(setback, FAR_FROM_WATER * 0.5, scatter.is_bedrock > 0.0);
        plant.grows &= water.beyond_bar > room || (wading > 0.0 && scatter.is_bedrock == 0.0);
    }
    if plant.grows && (is_by_water || is_by_lake || scatter.has_obstacles > 0.0) {
        let altitude = ground_height(heights, world.rings, place) / world.rings.shrink;
        let is_drowned = (is_by_water && altitude < world.palette.waterline + SHORE)
            || (water.lake - altitude) * select(1.0, water.depth_gain, altitude < water.lake) > wading;
        plant.grows = !is_drowned && has_room(plant, altitude);
    }
    return plant;
}

// Whether its crown or its trunk would be round the camera, and hide the whole picture. In the picture's
// metres.
fn swallows_camera(plant: Plant, foot: vec3f, height: f32) -> bool {
    // In the land's metres.
    const ELBOW_ROOM = 0.9;
    let crown = model_table[plant.model].yz;
    let offset = world.frame.eye - foot;
    let up = (offset.y - dot(plant.pose.tilt, offset.xz)) / height;
    // A crag is solid, and nearly as wide at its top as at its foot.
    let taper = select(1.6 - 1.3 * up, 1.2 - 0.35 * up, scatter.is_bedrock > 0.0);
    let is_in_crown = up > crown.x * 0.6 || scatter.is_bedrock > 0.0;
    let in_crown = crown.y * saturate(taper) * f32(is_in_crown) * height * plant.pose.girth;
    let radius = max(in_crown, plant.radius * world.rings.shrink) + ELBOW_ROOM * world.rings.shrink;
    return up < 1.15 && distance(offset.xz, plant.pose.lean * up * height) < radius * scatter.avoids_camera;
}

// How far its base lies under the ground, in the picture's metres.
fn depth_of(plant: Plant) -> f32 {
    var sink = plant.pose.sink * plant.height;
    if plant.radius > 0.0 {
        sink += sink_of(plant.ground, plant.radius);
    }
    return sink * world.rings.shrink;
}

// As it is drawn or traced at this moment. `foot` and `height` are in the picture's metres.
fn posed_plant(plant: Plant, foot: vec3f, height: f32) -> PosedPlant {
    var posed: PosedPlant;
    posed.foot = foot;
    posed.height = height;
    posed.model = plant.model;
    posed.colour = plant.colour;
    posed.is_bare = plant.is_bare;
    posed.snow = plant.snow;
    posed.shade = plant.shade;
    posed.turn = plant.pose.turn;
    posed.girth = plant.pose.girth;
    posed.tilt = plant.pose.tilt;
    if plant.pose.follows_slope > 0.0 {
        posed.tilt += slope_under(plant.ground) * plant.pose.follows_slope;
    }
    posed.lean = plant.pose.lean + sway_of(plant) * plant.pose.pliancy;
    posed.flutter = saturate(length(scatter.wind)) * f32(plant.pose.pliancy > 0.0);
    posed.phase = scatter.seconds * FLUTTER_RATE + plant.random;
    return posed;
}

// Of the true ground, across half a cell.
fn slope_under(ground: vec2f) -> vec2f {
    return fine_ground(heights, world.rings, ground, scatter.cell * 0.7).gradient;
}

// Leaves flutter so many times a second.
const FLUTTER_RATE = 1.1;

// How far the wind leans a tree. Gusts travel downwind, and each plant also swings in its own time.
fn sway_of(plant: Plant) -> vec2f {
    // In metres, and metres a second.
    const GUST_SIZE = 14.0;
    const GUST_SPEED = 7.0;
    const LEAN = 0.022;
    let gust = noise2((plant.ground - scatter.wind * GUST_SPEED * scatter.seconds) / GUST_SIZE).z;
    // A taller plant swings more slowly.
    let swing = on_circle(scatter.seconds * inverseSqrt(plant.height + 0.6) + plant.random);
    let aside = vec2f(-scatter.wind.y, scatter.wind.x);
    return (scatter.wind * (0.5 + 0.6 * gust + 0.3 * swing.x) + aside * 0.2 * swing.y) * LEAN;
}
