// Which species takes a cell, which of its individuals, and what colour the season gives it.

// The share of the relief at which an upland species has just its own amount.
const UPLAND_PIVOT = 0.3;
// In a stand, so many plants still go by their own random number.
const STRAYS = 0.25;

// From 0 to 1, and even over that range, so a share of the plants lies below any figure.
fn plant_random(cell: vec2i, plot: Plot, stand: f32, salt: i32) -> f32 {
    let own = random4(vec3i(cell, salt + scatter.salt)).xy * 0.5 + 0.5;
    let of_stand = stand_random(plot.site.position.xz, max(stand, 1.0), salt);
    return select(own.x, of_stand, stand > 0.0 && own.y > STRAYS);
}

// An amount of 0 or 1 stays as it is.
fn biased(amount: f32, bias: f32) -> f32 {
    return amount + bias * amount * (1.0 - amount);
}

// What the user's list of species says of one plant. Sets of species have the bits of their names.
struct Naming {
    // The species whose share the plant is in, if any, and the factor on its size.
    wanted: u32,
    size: f32,
    // Those that are named here, and so get no plant by nature; and those of them that are to have none.
    named: u32,
    banned: u32,
}

// The shares are laid end to end, from the entry that wins down, and the plant's random number falls in one
// of them. Under a mask's soft edge, an entry holds for as many of the plants as the mask's weight says.
fn naming_at(cell: vec2i, plot: Plot) -> Naming {
    const SALT = 57;
    const MASK_SALT = 58;
    // In cells.
    const STAND = 6.0;
    let header = table_header();
    let place = weight_place(world.rings, plot.site, vec2f(0.0));
    let least_weight = random4(vec3i(cell, MASK_SALT + scatter.salt)).x * 0.499 + 0.5;
    var random = plant_random(cell, plot, STAND * scatter.cell, SALT) * 0.9999;
    var naming = Naming(0u, 1.0, 0u, 0u);
    for (var index = 0; index < header.species_rows; index++) {
        let entry = named_species(header, index, place);
        let name = 1u << entry.number;
        if (name & scatter.names & ~naming.named) != 0u && entry.weight > least_weight {
            naming.named |= name;
            naming.banned |= select(0u, name, entry.amount == 0.0);
            if random >= 0.0 && random < entry.amount {
                naming.wanted = name;
                naming.size = entry.size;
            }
            random -= entry.amount;
        }
    }
    return naming;
}

struct SpeciesChoice {
    // Of the species table.
    row: u32,
    size: f32,
    // Otherwise no species may have the cell.
    is_taken: bool,
}

// By nature a cell goes to the last row that claims it, or else to the first, which takes the rest.
//
// A named species has just its share instead. The cells that it would have claimed go to the next common
// species under the same control, so conifers stay conifers, or else to the claim before its own. If that
// leaves them to a first row that is named too, they go to whichever species came nearest to claiming them.
fn species_in(cell: vec2i, plot: Plot, above_water: f32) -> SpeciesChoice {
    // In metres.
    const CONTROLLED_STAND = 110.0;
    // A species with a smaller amount is too rare to stand in for another.
    const COMMON = 0.1;
    const NO_ROW = 0xffffffffu;
    let upland = plot.layers.altitude - UPLAND_PIVOT + plot.detail.fray.x;
    let setting = vec3f(upland, dampness_at(plot.site), plot.site.normal.z);
    let shade = shade_at(plot);
    let naming = naming_at(cell, plot);
    // Only reeds are sown in the shallows, so they take all of it.
    let waterside = vec2f(waterside_shares(plot).x, f32(reed_bed_at(plot) > 0.0));
    var wanted = select(NO_ROW, 0u, (species_table[0].name & naming.wanted) != 0u);
    var claimed = select(NO_ROW, 0u, (species_table[0].name & naming.named) == 0u);
    var nearest = NO_ROW;
    var best_odds = 0.0;
    // For when every species here is named: the last with a claim that is not banned.
    var last_resort = select(NO_ROW, 0u, (species_table[0].name & naming.banned) == 0u);
    var vacant_control = 0;
    for (var row = 1u; row < arrayLength(&species_table); row++) {
        let own = species_table[row];
        let is_in_shade = shade >= own.shade.x && shade <= own.shade.y;
        let is_watered = 1.0 + dot(own.waterside, waterside - 1.0);
        let under_ceiling = saturate(own.ceiling.x - above_water / own.ceiling.y) * is_watered;
        let share = biased(own.amount, dot(own.bias, setting)) * under_ceiling;
        let allowed = biased(own.control, own.control_upland * upland);
        let is_allowed =
            plant_random(cell, plot, CONTROLLED_STAND, own.control_salt) <= allowed && allowed > 0.0;
        let random = plant_random(cell, plot, own.stand, own.salt);
        let amount = own.amount * under_ceiling * f32(is_in_shade && is_allowed);
        let inherits = vacant_control != 0 && own.control_salt == vacant_control && amount > COMMON;
        let claims = amount > 0.0 && (random < share || inherits);
        if (own.name & naming.named) == 0u {
            claimed = select(claimed, row, claims);
            let odds = amount / (random + 1e-3);
            nearest = select(nearest, row, odds > best_odds);
            best_odds = max(best_odds, odds);
        } else {
            vacant_control = select(vacant_control, own.control_salt, claims);
            last_resort = select(last_resort, row, claims && (own.name & naming.banned) == 0u);
            // Flowers keep to their season and out of the shade, whatever their share.
            wanted = select(wanted, row, own.name == naming.wanted && is_in_shade && random <= own.in_season);
        }
    }
    var row = select(last_resort, nearest, nearest != NO_ROW);
    row = select(row, claimed, claimed != NO_ROW);
    row = select(row, wanted, wanted != NO_ROW);
    let size = select(1.0, naming.size, wanted != NO_ROW);
    return SpeciesChoice(select(0u, row, row != NO_ROW), size, row != NO_ROW);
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
