// Sorts one habitat's plants into the bins of their models: by level of detail if they are in view, and as
// casters if their shadows may be.

// Two levels are both drawn, each in some of the pixels, over this share of the distance at which they meet.
const FADE_BAND = 0.14;

fn add_to(bin: u32, posed: PosedPlant) {
    if bin != NO_BIN {
        let slot = claim_slot(bin);
        if slot != NO_SLOT {
            instance_rows[2u * slot] = bitcast<vec4u>(vec4f(posed.foot, posed.height));
            instance_rows[2u * slot + 1u] = packed_traits(posed);
        }
    }
}

// The low tier draws one individual for all of a species. It is sunk until its crown begins as low as the
// true one's, and widened to match.
fn fitted(own: PosedPlant, stand_in: u32) -> PosedPlant {
    let wanted = model_table[own.model].yz;
    let drawn = model_table[stand_in].yz;
    let stretch = max((1.0 - wanted.x) / (1.0 - drawn.x), 1.0);
    var posed = own;
    posed.height *= stretch;
    posed.foot -= vec3f(own.lean.x, 1.0, own.lean.y) * (posed.height - own.height);
    posed.girth *= (wanted.y + 1e-3) / (drawn.y * stretch + 1e-3);
    return posed;
}

// Whether the land, or too deep a wood, lies between the eye and a point. Few steps are taken, so only a
// large hill is found.
fn is_hidden_at(offset: vec3f) -> bool {
    const STEP = 0.68;
    let span = length(offset);
    var wood = 0.0;
    for (var along = 0.94; along > 0.05 && wood < cull.sight; along *= STEP) {
        let point = world.frame.eye + offset * along;
        let ring = ring_at(world.rings, point.xz);
        let over = point.y - faceted_height(heights, world.rings, point.xz);
        let cover = map_lookup(albedo_map, linear, world.rings, ring, point.xz).a;
        let is_in_wood = over < cull.wood_height;
        wood += select(0.0, span * along * (1.0 - STEP) * saturate(cover * 4.0 - 3.0), is_in_wood);
        // The land is drawn more coarsely with distance, and so may be lower than it is.
        wood =
            select(wood, cull.sight, over + 2.0 * world.rings.shrink + span * along * cull.coarseness < 0.0);
    }
    return wood >= cull.sight;
}

@compute @workgroup_size(8, 8)
fn cull_plants(@builtin(global_invocation_id) id: vec3u) {
    let shrink = world.rings.shrink;
    let cell = cull.first_cell + vec2i(id.xy);
    let middle = (vec2f(cell) + 0.5) * (scatter.cell * shrink);
    let altitude = height_in(heights, world.rings, ring_at(world.rings, middle), middle);
    let offset = vec3f(middle.x, altitude, middle.y) - world.frame.eye;
    // The material is dear, so a cell is culled before it is asked what grows there.
    let sunward = dot(offset.xz, world.shadows.bearing);
    let may_cast =
        length(offset) < mix(0.4, 1.0, saturate(sunward / length(offset.xz) + 0.3)) * cull.caster_reach;
    if length(offset) > cull.range || !(may_cast || is_in_view(offset, cull.margin)) {
        return;
    }
    let is_hidden = is_hidden_at(offset + vec3f(0.0, cull.tallest, 0.0));
    if is_hidden && !may_cast {
        return;
    }
    let plant = plant_in(cell);
    if !plant.grows {
        return;
    }
    let place = plant.ground * shrink;
    let foot = vec3f(place.x, drawn_height(place) - depth_of(plant), place.y);
    let away = distance(foot, world.frame.eye) / cull.range;
    // Plants dwindle one by one over the last part of their range, and leave the painted ground.
    let height = plant.height * shrink * saturate(4.0 - 4.0 * away * (1.0 + 0.5 * plant.random));
    if height <= 0.0 || swallows_camera(plant, foot, height) {
        return;
    }

    var posed = posed_plant(plant, foot, height);
    let model = drawn_models[plant.model];
    posed = fitted(posed, model.stand_in);
    let bounds = bounds_of(posed, model.extent);
    let centre = (bounds[0] + bounds[1]) * 0.5 - world.frame.eye;
    let radius = distance(bounds[0], bounds[1]) * 0.45;
    let size = plant.height * max(model.extent.z, model.extent.x * plant.pose.girth) / cull.usual_size;
    // Each plant changes at a distance of its own, so that no ring shows.
    let coarseness = away * (1.0 + 0.2 * plant.random) / clamp(size, 0.4, LARGEST_SIZE);
    let level = u32(dot(step(cull.level_starts, vec4f(coarseness)), vec4f(1.0)));
    if level < cull.casting_levels {
        add_to(model.bins[CASTER], posed);
    }
    if is_in_near_shadows(centre, radius) && cull.casts_near > 0.0 {
        add_to(model.bins[NEAR_CASTER], posed);
    }
    if !is_hidden && is_in_view(centre, radius) {
        let next_start = select(cull.level_starts[min(level, 3u)], 1e9, level == 4u);
        let fade = saturate((coarseness / next_start - 1.0) / FADE_BAND + 1.0) * cull.fades;
        posed.fade = fade;
        add_to(model.bins[level], posed);
        if fade > 0.01 {
            posed.fade = fade - 1.0;
            add_to(model.bins[level + 1u], posed);
        }
    }
}
