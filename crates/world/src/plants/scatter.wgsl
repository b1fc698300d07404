// Decides what grows in a cell. A plant depends only on its cell and on the ground there, so no edit elsewhere moves it.
// The prelude sets LAYER.

const TREES = 0;
const SHRUBS = 1;
const ROCKS = 2;

struct Plant {
    grows: bool,
    // Conifer, broadleaf, palm, shrub, rock or grass.
    species: u32,
    // In the land's own metres.
    ground: vec2f,
    height: f32,
    // Of the part that touches the ground.
    radius: f32,
    colour: vec3f,
    // From 0 to 1. It turns, leans and bends the model.
    luck: f32,
}

fn plant_in(cell: vec2i) -> Plant {
    let jitter = random4(vec3i(cell, SCRUB_SALT + LAYER - SHRUBS));
    let luck = random4(vec3i(cell, 40 + LAYER)) * 0.5 + 0.5;
    // Shifting each row hides the columns. Shrubs keep to the dots that the material paints.
    let shift = vec2f(random4(vec3i(cell.y, LAYER, 3)).x * 0.5, 0.0);
    let offset = select(jitter.xy * sowing.jitter + shift, jitter.xy * SCRUB_JITTER, LAYER == SHRUBS);
    let ground = (vec2f(cell) + 0.5 + offset) * sowing.cell;

    let place = ground * world.rings.shrink;
    let site = site_at(place);
    let detail = detail_at(site);
    let layers = layers_at(site, detail);
    let above = site.position.y - world.palette.waterline;
    let wood = layers.weights.z * layers.forest;
    let open = 1.0 - wood - layers.weights.w - layers.weights.x;

    var plant = Plant(false, u32(LAYER) + 2u, ground, 0.0, 0.0, vec3f(0.0), luck.x);
    var chance = 0.0;
    if LAYER == TREES {
        let is_palm = luck.y < world.palette.palms * saturate(2.5 - above / 30.0);
        let is_conifer = luck.z < world.palette.conifers + (layers.altitude - 0.3 + detail.fray.x) * 2.5 * world.palette.conifers * (1.0 - world.palette.conifers);
        plant.species = select(u32(!is_conifer), 2u, is_palm);
        // Trees are stunted at the edge of a stand and towards the tree line.
        let vigour = (0.55 + 0.45 * wood) * mix(0.55, 1.0, saturate((world.palette.cover_window.y - layers.altitude) * 4.0));
        plant.height = select(16.0, 23.0, plant.species == 0u) * vigour * (0.6 + 0.65 * luck.w + 0.3 * detail.fray.y);
        plant.radius = plant.height * 0.035;
        plant.colour = canopy_albedo(world.palette, site, detail) * select(vec3f(2.6, 2.1, 1.7), vec3f(1.8, 1.5, 1.5), plant.species == 0u);
        chance = wood + 0.012 * layers.weights.z * world.palette.forest;
    } else if LAYER == SHRUBS {
        plant.height = 1.5 + 0.6 * jitter.z;
        plant.radius = plant.height * 0.7;
        plant.colour = world.palette.canopy * 1.9;
        chance = scrub_density(world.palette, site, detail) * step(0.5, open);
    } else if LAYER == ROCKS {
        plant.height = 0.35 + 2.2 * pow(luck.w, 5.0);
        plant.radius = plant.height * 1.05;
        plant.colour = mix(world.palette.rock, world.palette.rock_accent, luck.y);
        chance = (layers.weights.y * (0.15 + 2.0 * (1.0 - site.normal.y)) + open * 0.025) * step(0.75, site.normal.y) * (1.0 + detail.fray.x * 2.0);
    } else {
        plant.height = (0.3 + 0.25 * luck.w) * clamp(1.0 + detail.fray.y, 0.4, 1.6);
        plant.radius = plant.height * 0.7;
        plant.colour = grass_albedo(world.palette, site, detail, layers.altitude);
        chance = layers.weights.z * (1.0 - 0.6 * layers.forest) * (1.0 - 2.0 * world.palette.scrub * step(0.3, world.palette.scrub));
    }
    plant.colour *= 1.0 + (luck.y - 0.5) * vec3f(0.55, 0.35, 0.2) * f32(LAYER != ROCKS);
    plant.height *= sowing.size;
    plant.radius *= sowing.size;
    let is_dry = (above > 0.3 || world.palette.has_shore == 0.0) && layers.stream < 0.3 && layers.sand < 0.5;
    let is_on_land = all(abs(place) + plant.radius * world.rings.shrink < world.rings.reach * select(world.rings.near_span, 1.0, world.rings.is_block > 0.0));
    // Grass stays in a clearing.
    let density = mix(sowing.density, f32(site.density_mask > 0.0 && sowing.density > 0.0), abs(site.density_mask) * f32(LAYER <= ROCKS));
    let is_fertile = layers.weights.x + layers.custom < 0.5;
    plant.grows = is_dry && is_on_land && is_fertile && jitter.w * 0.5 + 0.5 < saturate(chance) * density * (1.0 - site.barren);
    return plant;
}

// How far a model must sink for no daylight to show under its foot. Points on an octagon that encloses the foot
// find the lowest ground, unless a crease runs between two of them; the ground's bend makes up for that.
fn sink_of(plant: Plant) -> f32 {
    let place = plant.ground * world.rings.shrink;
    let ring = ring_at(world.rings, place);
    let anchor = height_in(heights, world.rings, ring, place);
    var deepest = 0.0;
    var bend = 0.0;
    var drops = vec3f(0.0);
    var arm = vec2f(plant.radius * world.rings.shrink * 1.083, 0.0);
    for (var point = 0; point < 10; point++) {
        drops = vec3f(drops.yz, anchor - height_in(heights, world.rings, ring, place + arm));
        deepest = max(deepest, drops.z);
        // On a plane this is zero.
        bend = max(bend, abs(drops.x + drops.z - 1.41421356 * drops.y) * f32(point >= 2));
        arm = vec2f(arm.x - arm.y, arm.x + arm.y) * 0.70710678;
    }
    return (deepest + bend) / world.rings.shrink + plant.radius * 0.05;
}
