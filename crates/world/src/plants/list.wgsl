// Lists every plant in a block of cells, on the true ground and in the land's own metres. Its normal is
// that of the terrain's triangle.

@compute @workgroup_size(8, 8)
fn list_plants(@builtin(global_invocation_id) id: vec3u) {
    let cell = params.first_cell + vec2i(id.xy);
    let plant = plant_in(cell);
    let land_cells = world.rings.main_grid.zw;
    let size = params.land_cell + params.land_cell_rest;
    if !plant.grows || any(abs(plant.ground) + plant.radius > land_cells * 0.5 * size) {
        return;
    }
    let corner = min(floor(plant.ground / size + land_cells * 0.5), land_cells - 1.0);
    // The cell's size comes in two parts whose products are exact, or a millimetre would be lost 8 km out.
    let from_middle = corner - land_cells * 0.5;
    let from_corner = fma(-from_middle, params.land_cell, plant.ground) - from_middle * params.land_cell_rest;
    let within = from_corner / size;
    let columns = i32(land_cells.x) + 1;
    let north_west = i32(corner.y) * columns + i32(corner.x);
    let is_south_east = within.x + within.y > 1.0;
    let own = samples[north_west + select(0, columns + 1, is_south_east)];
    let across = vec2f(samples[north_west + 1], samples[north_west + columns]) - own;
    let rise = select(across, -across.yx, is_south_east);
    var lift = 0.0;
    var sink = 0.0;
    if IS_SEATED {
        lift = fine_ground(heights, world.rings, plant.ground, 0.0).lift;
        sink = sink_of(plant.ground, plant.radius);
    }
    let anchor = vec3f(plant.ground.x, own + (dot(rise, within - f32(is_south_east)) + lift), plant.ground.y);
    let normal = normalize(vec3f(-rise.x / size.x, 1.0, -rise.y / size.y));
    listed[atomicAdd(&count, 1u)] =
        ListedPlant(anchor, sink, normal, plant.radius, cell, plant.species, plant.height);
}
