// Thermal and hydraulic erosion. The twin of `erosion.rs`, which explains them.

@group(0) @binding(0) var<uniform> simulation: ErosionParams;
// A sample's first height, the change in it, the water on it, and the silt in that water.
@group(0) @binding(1) var<storage> columns: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> next: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> pipes: array<vec4f>;
@group(0) @binding(4) var<storage> before: array<f32>;
@group(0) @binding(5) var<storage, read_write> after: array<f32>;
@group(0) @binding(6) var<storage, read_write> maps: array<u32>;

fn neighbour(id: vec3u, step: vec2i) -> i32 {
    let place = vec2i(id.xy) + step;
    let is_inside = all(place >= vec2i(0)) && all(place <= vec2i(simulation.cells));
    return index_of(select(vec2i(id.xy), place, is_inside), simulation.cells);
}

// The four samples round a fractional place, and their weights.
struct Corners {
    samples: vec4i,
    weights: vec4f,
}

fn corners_at(place: vec2f, cells: vec2f) -> Corners {
    let cell = min(floor(place), cells - 1.0);
    let within = place - cell;
    let below = i32(cells.x) + 1;
    let east = vec2f(1.0 - within.x, within.x);
    return Corners(
        index_of(vec2i(cell), cells) + vec4i(0, 1, below, below + 1),
        vec4f(east * (1.0 - within.y), east * within.y),
    );
}

@compute @workgroup_size(8, 8)
fn begin(@builtin(global_invocation_id) id: vec3u) {
    if !is_beyond(id, simulation.cells) {
        let in_whole = vec2f(id.xy + vec2u(0u, simulation.top));
        let on_land = in_whole * simulation.land_cells / simulation.whole_cells;
        let corners = corners_at(on_land, simulation.land_cells);
        let at = corners.samples;
        let height = dot(vec4f(before[at.x], before[at.y], before[at.z], before[at.w]), corners.weights);
        next[neighbour(id, vec2i(0))] = vec4f(height, vec3f(0.0));
    }
}

@compute @workgroup_size(8, 8)
fn slide(@builtin(global_invocation_id) id: vec3u) {
    if is_beyond(id, simulation.cells) {
        return;
    }
    let own = neighbour(id, vec2i(0));
    let here = columns[own];
    var gained = 0.0;
    var step = vec2i(1, 0);
    for (var turn = 0; turn < 8; turn++) {
        let step_up = columns[neighbour(id, step)].xy - here.xy;
        let rise = step_up.x + step_up.y;
        let rest = simulation.talus * length(vec2f(step) * simulation.cell);
        gained += rise - clamp(rise, -rest, rest);
        step = sign(vec2i(step.x - step.y, step.x + step.y));
    }
    next[own] = here + vec4f(0.0, gained * simulation.sliding, 0.0, 0.0);
}

// West, east, north and south.
fn four_neighbours(id: vec3u) -> vec4i {
    return vec4i(
        neighbour(id, vec2i(-1, 0)),
        neighbour(id, vec2i(1, 0)),
        neighbour(id, vec2i(0, -1)),
        neighbour(id, vec2i(0, 1)),
    );
}

// A row for each of a column's four values, with the four samples along it.
fn columns_at(samples: vec4i) -> mat4x4f {
    return transpose(mat4x4f(columns[samples.x], columns[samples.y], columns[samples.z], columns[samples.w]));
}

@compute @workgroup_size(8, 8)
fn pour(@builtin(global_invocation_id) id: vec3u) {
    if is_beyond(id, simulation.cells) {
        return;
    }
    let own = neighbour(id, vec2i(0));
    let here = columns[own];
    let around = columns_at(four_neighbours(id));
    let heads = (here.x - around[0]) + (here.y - around[1]) + (here.z - around[2]);
    let wanted = max(pipes[own] * 0.7 + heads * 0.15, vec4f(0.0));
    pipes[own] = wanted * min(0.8 * here.z / max(dot(wanted, vec4f(1.0)), 1e-20), 1.0);
}

@compute @workgroup_size(8, 8)
fn wash(@builtin(global_invocation_id) id: vec3u) {
    if is_beyond(id, simulation.cells) {
        return;
    }
    let own = neighbour(id, vec2i(0));
    let here = columns[own];
    let four = four_neighbours(id);
    let around = columns_at(four);
    let discharge = dot(pipes[own], vec4f(1.0));
    let inward = vec4f(pipes[four.x].y, pipes[four.y].x, pipes[four.z].w, pipes[four.w].z);
    let inflow = select(inward, vec4f(0.0), four == vec4i(own));
    let water = here.z - discharge + dot(inflow, vec4f(1.0));
    let silt = here.w - here.w / max(here.z, 1e-20) * discharge
        + dot(inflow, around[3] / max(around[2], vec4f(1e-20)));
    let drops = (here.x - around[0]) + (here.y - around[1]);
    let drop = max(max(max(drops.x, drops.y), max(drops.z, drops.w)), 0.0);
    let tilt = drop / length(vec2f(drop, min(simulation.cell.x, simulation.cell.y)));
    let speed = sqrt(min(discharge / (25.0 * simulation.rain), 3.0));
    let lifted = min((simulation.carrying * 2.5 * tilt * speed * discharge - silt) * 0.2, drop * 0.1);
    next[own] = vec4f(here.x, here.y - lifted, water * 0.98 + simulation.rain, silt + lifted);
}

@compute @workgroup_size(8, 8)
fn settle(@builtin(global_invocation_id) id: vec3u) {
    if id.x > u32(simulation.land_cells.x) || id.y >= simulation.rows {
        return;
    }
    let sample = id.xy + vec2u(0u, simulation.first_row);
    let own = index_of(vec2i(sample), simulation.land_cells);
    let in_whole = vec2f(sample) * simulation.whole_cells / simulation.land_cells;
    let in_band = max(in_whole - vec2f(0.0, f32(simulation.top)), vec2f(0.0));
    let corners = corners_at(in_band, simulation.cells);
    let column = corners.weights * columns_at(corners.samples);
    let change = column.y + column.w;
    let buried = saturate(change / (0.25 * min(simulation.cell.x, simulation.cell.y)));
    after[own] = before[own] + (column.x - before[own]) * 0.8 * buried + change;
    let noted = unpack4x8unorm(maps[own]);
    maps[own] = pack4x8unorm(vec4f(noted.x, max(noted.y, buried), noted.zw));
}
