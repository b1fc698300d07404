// Lists every plant in a block of cells, on the terrain's own triangles and in its own metres.

@compute @workgroup_size(8, 8)
fn list_plants(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2i(sowing.first) + vec2i(id.xy);
    let plant = plant_in(cell);
    let cells = world.rings.main_grid.zw;
    let size = sowing.land_cell + sowing.land_cell_rest;
    if !plant.grows || any(abs(plant.ground) + plant.radius > cells * 0.5 * size) {
        return;
    }
    let corner = min(floor(plant.ground / size + cells * 0.5), cells - 1.0);
    // The cell's size comes in two parts whose products are exact, or a millimetre would be lost 8 km out.
    let from_middle = corner - cells * 0.5;
    let within = (fma(-from_middle, sowing.land_cell, plant.ground) - from_middle * sowing.land_cell_rest) / size;
    let columns = i32(cells.x) + 1;
    let north_west = i32(corner.y) * columns + i32(corner.x);
    let is_south_east = within.x + within.y > 1.0;
    let own = samples[north_west + select(0, columns + 1, is_south_east)];
    let across = vec2f(samples[north_west + 1], samples[north_west + columns]) - own;
    let rise = select(across, -across.yx, is_south_east);
    let anchor = vec3f(plant.ground.x, own + dot(rise, within - f32(is_south_east)), plant.ground.y);
    let normal = normalize(vec3f(-rise.x / size.x, 1.0, -rise.y / size.y));
    listed[atomicAdd(&count, 1u)] = Listed(anchor, sink_of(plant), normal, plant.radius, cell, plant.species, plant.height);
}
