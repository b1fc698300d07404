// Lists the plants of one block of the terrain.

// Of the numbers that pick a cell from each square.
const PICK_SALT = 91;

// Each invocation looks at one cell out of a square of `stride` a side.
@compute @workgroup_size(8, 8)
fn gather_plants(@builtin(global_invocation_id) id: vec3u) {
    let square = params.first_square + vec2i(id.xy);
    let pick = vec2i((random4(vec3i(square, PICK_SALT)).xy * 0.5 + 0.5) * f32(params.stride));
    let plant = plant_in(square * params.stride + min(pick, vec2i(params.stride - 1)));
    let place = plant.ground * world.rings.shrink;
    if plant.grows && all(abs(place) + plant.radius * world.rings.shrink < world.rings.reach) {
        let altitude = height_in(heights, world.rings, 0, place) / world.rings.shrink;
        let anchor = vec3f(plant.ground.x, altitude, plant.ground.y);
        gathered[atomicAdd(&count, 1u)] = PlantInstance(
            anchor, plant.height, plant.colour, plant.pose.turn,
            plant.snow, plant.model, u32(plant.is_bare), plant.pose.girth,
            plant.pose.tilt, plant.pose.sink, 0.0,
        );
    }
}
