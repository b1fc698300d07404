// Which species takes a cell, which of its individuals, and what colour the season gives it.

// The share of the relief at which an upland species has just its own amount.
const UPLAND_PIVOT = 0.3;
// In a stand, so many plants still go by their own luck.
const STRAYS = 0.25;

// From 0 to 1, and even over that range, so a share of the plants lies below any figure.
fn luck_of(cell: vec2i, plot: Plot, stand: f32, salt: i32) -> f32 {
    let own = random4(vec3i(cell, salt + scatter.salt)).xy * 0.5 + 0.5;
    let shared_luck = stand_random(plot.site.position.xz, max(stand, 1.0), salt);
    return select(own.x, shared_luck, stand > 0.0 && own.y > STRAYS);
}

// An amount of 0 or 1 stays as it is.
fn biased(amount: f32, bias: f32) -> f32 {
    return amount + bias * amount * (1.0 - amount);
}

// A row of the species table: the last that claims the cell, or else the first, which takes the rest.
fn species_in(cell: vec2i, plot: Plot, above_water: f32) -> u32 {
    // In metres.
    const CONTROLLED_STAND = 110.0;
    let upland = plot.layers.altitude - UPLAND_PIVOT + plot.detail.fray.x;
    let setting = vec3f(upland, dampness_at(plot.site), plot.site.normal.z);
    let shade = shade_at(plot);
    var chosen = 0u;
    for (var row = 1u; row < arrayLength(&species_table); row++) {
        let own = species_table[row];
        let is_in_shade = shade >= own.shade.x && shade <= own.shade.y;
        let share = biased(own.amount, dot(own.bias, setting))
            * saturate(own.ceiling.x - above_water / own.ceiling.y);
        let allowed = biased(own.control, own.control_upland * upland);
        let is_allowed = luck_of(cell, plot, CONTROLLED_STAND, own.control_salt) <= allowed && allowed > 0.0;
        let claims = is_in_shade && is_allowed && luck_of(cell, plot, own.stand, own.salt) < share;
        chosen = select(chosen, row, claims);
    }
    return chosen;
}

// Its number among the flora's models. `age_ends` has four bits for each age.
fn model_of(species: SpeciesParams, age: u32, random: f32) -> u32 {
    let range = (vec2u(species.age_ends << 4u, species.age_ends) >> vec2u(4u * age)) & vec2u(15u);
    let known = select(range, vec2u(0u, species.age_ends & 15u), range.x == range.y);
    return species.first_model + min(known.x + u32(random * f32(known.y - known.x)), known.y - 1u);
}

// Trees do not all turn at once, and those on high ground are first.
fn colour_in_season(species: SpeciesParams, summer: vec3f, plot: Plot) -> vec3f {
    let hue = fract(plot.colour_random * 17.0);
    let earliness = fract(plot.colour_random * 83.0) + plot.layers.altitude * 0.3 + plot.detail.fray.y * 0.5;
    let turned = species.turned * saturate(0.1 + earliness * 1.5);
    return mix(summer, mix(species.autumn_from, species.autumn_to, hue), turned);
}
