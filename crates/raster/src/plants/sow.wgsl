// Lists the plants in view, by species and level of detail, and counts them into the arguments of their draws.

// A position and a height, then a colour and the plant's luck.
@group(0) @binding(16) var<storage, read_write> instances: array<array<vec4f, 2>>;
// Each bin has ten words: the arguments that draw it, then those that draw its shadow.
@group(0) @binding(17) var<storage, read_write> draws: array<atomic<u32>>;
// Where each bin's instances begin, and where the last one ends.
@group(0) @binding(18) var<storage> starts: array<u32>;

@compute @workgroup_size(8, 8)
fn sow(@builtin(global_invocation_id) id: vec3u) {
    use_stage();
    let cell = vec2i(sowing.first) + vec2i(id.xy);
    let middle = (vec2f(cell) + 0.5) * (sowing.cell * stage.rings.shrink);
    let offset = vec3f(middle.x, ground_height(heights, stage.rings, middle), middle.y) - stage.frame.eye;
    // The margin keeps plants whose crowns or shadows reach into the frame.
    let margin = sowing.cell * stage.rings.shrink * 4.0 * (1.0 + sowing.size);
    if length(offset) < sowing.range && is_in_view(offset, margin * 0.7) {
        let plant = plant_in(cell);
        let place = plant.ground * stage.rings.shrink;
        let foot = vec3f(place.x, drawn_height(place) - sink_of(plant) * stage.rings.shrink, place.y);
        // Plants dwindle one by one towards the end of their range, and leave the painted ground.
        let away = distance(foot, stage.frame.eye) / sowing.range * (1.0 + 0.5 * fract(plant.luck * 61.0));
        let height = plant.height * stage.rings.shrink * saturate(4.0 - 4.0 * away);
        // A crown round the camera would hide the whole picture.
        let is_in_the_way = LAYER <= SHRUBS && distance(foot + vec3f(0.0, height * 0.4, 0.0), stage.frame.eye) < height * 0.8;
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
