// What grows in a cell of one habitat. `scatter.rs` says how and why. The prelude defines `habitat_rule`.

// Added to a habitat's salt. The first makes the scrub's the one of the bushes that the material paints.
const JITTER_SALT = SCRUB_SALT - 1;
const TRAITS_SALT = 40;
// In metres above the water. Nothing grows where the waves wash.
const SHORE = 0.3;
// The share of the relief at which an upland species has just its own amount.
const UPLAND_PIVOT = 0.3;

struct Plant {
    grows: bool,
    // An index into the flora.
    species: u32,
    // In the land's own metres.
    ground: vec2f,
    height: f32,
    // Of the part that touches the ground.
    radius: f32,
    colour: vec3f,
    // From 0 to 1. It picks the shape, and turns, leans and bends it.
    random: f32,
}

// A row of the species table: the last that claims the cell, or else the first, which takes the rest.
fn species_in(cell: vec2i, plot: Plot, above_water: f32) -> u32 {
    let upland = plot.layers.altitude - UPLAND_PIVOT + plot.detail.fray.x;
    var chosen = 0u;
    for (var row = 1u; row < arrayLength(&species_table); row++) {
        let own = species_table[row];
        let amount = own.amount + upland * own.upland_bias * own.amount * (1.0 - own.amount);
        let share = amount * saturate(own.ceiling.x - above_water / own.ceiling.y);
        let random = dot(random4(vec3i(cell, own.salt)), own.lane) * 0.5 + 0.5;
        chosen = select(chosen, row, random < share);
    }
    return chosen;
}

// The document's density, drawn towards all or nothing where the brushes have been.
fn density_at(site: Site) -> f32 {
    let aim = f32(site.density_mask > 0.0 && scatter.density > 0.0);
    return mix(scatter.density, aim, abs(site.density_mask) * scatter.follows_brush);
}

// Whether ground can bear any plant: not the sea, a stream, a beach, bare rock or a material layer of
// the user's.
fn is_fertile(layers: Layers, above_water: f32) -> bool {
    let is_dry = (above_water > SHORE || world.palette.has_shore == 0.0) && layers.stream < 0.3;
    return is_dry && layers.sand < 0.5 && layers.weights.x + layers.custom < 0.5;
}

fn plant_in(cell: vec2i) -> Plant {
    let jitter = random4(vec3i(cell, JITTER_SALT + scatter.salt));
    let traits = random4(vec3i(cell, TRAITS_SALT + scatter.salt)) * 0.5 + 0.5;
    let stagger = random4(vec3i(cell.y, scatter.salt, 3)).x * 0.5 * scatter.is_staggered;
    let ground = (vec2f(cell) + 0.5 + (jitter.xy * scatter.jitter + vec2f(stagger, 0.0))) * scatter.cell;

    let place = ground * world.rings.shrink;
    var site = unmasked_site_at(place);
    let detail = detail_at(site);
    var layers: Layers;
    if IS_GROUND_PLAIN {
        layers = layer_weights(world.palette, site, detail);
    } else {
        site.barren = barren_at(world.palette, world.rings, site);
        layers = layers_at(site, detail);
    }
    let plot = Plot(site, detail, layers, traits.w, jitter.z, traits.y);
    let above_water = site.position.y - world.palette.waterline;
    let suitability = habitat_rule(plot);
    let species = species_table[species_in(cell, plot, above_water)];

    let height = species.height * suitability.vigour * suitability.size;
    let colour = suitability.colour * species.tint + species.own_colour;
    var plant: Plant;
    plant.species = species.index;
    plant.ground = ground;
    plant.height = height * scatter.size;
    plant.radius = height * species.foot * scatter.size;
    plant.colour = colour * (1.0 + (plot.colour_random - 0.5) * species.colour_variation);
    plant.random = traits.x;
    let reach = world.rings.reach * select(world.rings.near_span, 1.0, world.rings.is_block > 0.0);
    let is_on_land = all(abs(place) + plant.radius * world.rings.shrink < reach);
    let chance = saturate(suitability.chance) * density_at(site) * (1.0 - site.barren);
    let is_picked = jitter.w * 0.5 + 0.5 < chance;
    plant.grows = is_picked && is_on_land && is_fertile(plot.layers, above_water);
    return plant;
}

// From 0 to 1. Plants dwindle with distance one by one, those with a high number first.
fn fade_order(plant: Plant) -> f32 {
    return fract(plant.random * 61.0);
}

// Whether a crown would be round the camera, and hide the whole picture. In the picture's metres.
fn swallows_camera(foot: vec3f, height: f32) -> bool {
    let crown = foot + vec3f(0.0, height * 0.4, 0.0);
    return distance(crown, world.frame.eye) < height * 0.8 * scatter.avoids_camera;
}
