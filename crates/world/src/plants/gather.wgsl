// Lists the plants of the whole terrain, a block at a time. The prelude sets LAYER and STRIDE.

struct PlantInstance {
    anchor: vec3f,
    height: f32,
    colour: vec3f,
    luck: f32,
    species: u32,
}

// Each invocation looks at one cell out of a square of STRIDE a side.
@compute @workgroup_size(8, 8)
fn gather_plants(@builtin(global_invocation_id) id: vec3u) {
    let square = vec2i(sowing.first) + vec2i(id.xy);
    let pick = vec2i((random4(vec3i(square, 91)).xy * 0.5 + 0.5) * f32(STRIDE));
    let plant = plant_in(square * STRIDE + min(pick, vec2i(STRIDE - 1)));
    let place = plant.ground * world.rings.shrink;
    if plant.grows && all(abs(place) + plant.radius * world.rings.shrink < world.rings.reach) {
        let altitude = height_in(heights, world.rings, 0, place) / world.rings.shrink;
        let anchor = vec3f(plant.ground.x, altitude, plant.ground.y);
        gathered[atomicAdd(&count, 1u)] = PlantInstance(anchor, plant.height, plant.colour, plant.luck, plant.species);
    }
}
