// Lists the plants in view, by species and level of detail, and counts them into the arguments of their draws.

@compute @workgroup_size(8, 8)
fn sow(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2i(sowing.first) + vec2i(id.xy);
    let middle = (vec2f(cell) + 0.5) * (sowing.cell * world.rings.shrink);
    let offset = vec3f(middle.x, ground_height(heights, world.rings, middle), middle.y) - world.frame.eye;
    // The margin keeps plants whose crowns or shadows reach into the frame.
    let margin = sowing.cell * world.rings.shrink * 4.0 * (1.0 + sowing.size);
    if length(offset) < sowing.range && is_in_view(offset, margin * 0.7) {
        let plant = plant_in(cell);
        let place = plant.ground * world.rings.shrink;
        let foot = vec3f(place.x, drawn_height(place) - sink_of(plant) * world.rings.shrink, place.y);
        // Plants dwindle one by one towards the end of their range, and leave the painted ground.
        let away = distance(foot, world.frame.eye) / sowing.range * (1.0 + 0.5 * fract(plant.luck * 61.0));
        let height = plant.height * world.rings.shrink * saturate(4.0 - 4.0 * away);
        // A crown round the camera would hide the whole picture.
        let is_in_the_way = LAYER <= SHRUBS && distance(foot + vec3f(0.0, height * 0.4, 0.0), world.frame.eye) < height * 0.8;
        if plant.grows && height > 0.0 && !is_in_the_way {
            let bin = plant.species * 3u + u32(away > sowing.levels.x) + u32(away > sowing.levels.y);
            let slot = starts[bin] + atomicAdd(&draws[bin * 10u + 1u], 1u);
            if slot < starts[bin + 1u] {
                instances[slot] = array(vec4f(foot, height), vec4f(plant.colour, plant.luck));
                atomicAdd(&draws[bin * 10u + 6u], 1u);
            } else {
                atomicSub(&draws[bin * 10u + 1u], 1u);
            }
        }
    }
}
