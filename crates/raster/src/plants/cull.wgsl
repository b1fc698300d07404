// Sorts one habitat's plants in view into the bins of their species and level of detail.

const LEVELS = 3u;

@compute @workgroup_size(8, 8)
fn cull_plants(@builtin(global_invocation_id) id: vec3u) {
    let shrink = world.rings.shrink;
    let cell = cull.first_cell + vec2i(id.xy);
    let middle = (vec2f(cell) + 0.5) * (scatter.cell * shrink);
    let offset = vec3f(middle.x, ground_height(heights, world.rings, middle), middle.y) - world.frame.eye;
    // The material is dear, so a cell is culled before it is asked what grows there.
    if length(offset) < cull.range && is_in_view(offset, cull.margin * 0.7) {
        let plant = plant_in(cell);
        let place = plant.ground * shrink;
        let foot = vec3f(place.x, drawn_height(place) - sink_of(plant.ground, plant.radius) * shrink, place.y);
        // Plants dwindle one by one over the last quarter of their range, and leave the painted ground.
        let away = distance(foot, world.frame.eye) / cull.range * (1.0 + 0.5 * fade_order(plant));
        let height = plant.height * shrink * saturate(4.0 - 4.0 * away);
        if plant.grows && height > 0.0 && !swallows_camera(foot, height) {
            let level = u32(away > cull.level_starts.x) + u32(away > cull.level_starts.y);
            let slot = claim_slot(plant.species * LEVELS + level);
            if slot != NO_SLOT {
                instance_rows[2u * slot] = vec4f(foot, height);
                instance_rows[2u * slot + 1u] = vec4f(plant.colour, plant.random);
            }
        }
    }
}
