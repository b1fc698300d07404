// Where a ray meets the ground.
//
// The ground is millions of triangles on a regular grid, so it needs no BVH. A maximum mipmap serves (Tevs,
// Ihrke and Seidel 2008, "Maximum Mipmaps for Fast, Accurate, and Scalable Dynamic Height Field Rendering"):
// a node of level n holds the highest sample under its 2^n by 2^n cells. It takes a third of the room of the
// heights, and a few dispatches to build.
//
//                                 +---+
//     o - - - - - - - - - - - - - x   |      a ray, and its hit
//     +---------------+       +---+   |
//     |               +-------+   |   |
//     |       2       |   1   | 0 | 0 |      the nodes that it crosses, by level
//     +---------------+-------+---+---+
//
// The walk goes along the ray from node to node, and needs no stack. If the ray stays above a node's maximum,
// it steps to the node's far edge, and climbs a level if that edge is also its parent's. Otherwise it goes
// down a level where it is. At level 0 it tests the cell's two triangles, the very ones that the viewport
// draws and that plants stand on.
//
// Two things keep it watertight. Where the ray is, is a cell's integer coordinates, which only move onward,
// and never a point nudged by an epsilon. And the test of a cell asks whether the ray is under the surface,
// not whether it crosses a triangle, so a crossing that rounding loses at an edge is found in the next cell.
//
// The terrain and the two rings of its surround each have a mipmap, and are walked in turn.

// Levels lie end to end, from the single node at the top.
fn level_start(side: u32) -> u32 {
    return (side * side) / 3u;
}

// Cells to a metre in xy, and their number in zw.
fn ring_grid(ring: i32) -> vec4f {
    return of_ring(ring, world.rings.main_grid, world.rings.near_grid, world.rings.far_grid);
}

fn ring_first_sample(ring: i32) -> i32 {
    return select(select(0, world.rings.near_start, ring == 1), world.rings.main_start, ring == 0);
}

// How far a ray goes in a cell before it is at or under the two triangles, or less than 0 if it never is.
// `corners` are the heights above the ray's entry, from the north-west by rows; `within` is that entry in the
// cell; and `velocity` is in cells for each metre of the ray.
fn hit_cell(corners: vec4f, within: vec2f, velocity: vec2f, climb: f32, length_inside: f32) -> f32 {
    // The clearance is linear on each side of the diagonal, so three values tell all.
    let to_diagonal = (1.0 - within.x - within.y) / (velocity.x + velocity.y + 1e-20);
    let steps = vec3f(0.0, clamp(to_diagonal, 0.0, length_inside), length_inside);
    let east = within.x + velocity.x * steps;
    let south = within.y + velocity.y * steps;
    let fold = (corners.x + corners.w - corners.y - corners.z) * max(east + south - 1.0, vec3f(0.0));
    let ground = corners.x + (corners.y - corners.x) * east + (corners.z - corners.x) * south + fold;
    let clear = climb * steps - ground;
    if min(clear.x, min(clear.y, clear.z)) <= 0.0 {
        // The two clearances between which it crosses, and their steps.
        let pair = select(vec4f(clear.yz, steps.yz), vec4f(clear.xy, steps.xy), min(clear.x, clear.y) <= 0.0);
        return mix(pair.z, pair.w, max(pair.x, 0.0) / (max(pair.x, 0.0) + abs(pair.y) + 1e-20));
    }
    return -1.0;
}

// The distance at which a ray is first at or under a ring's triangles, within `interval`.
fn walk_ring(ring: i32, origin: vec3f, ray: vec3f, interval: vec2f, starts_low: bool) -> f32 {
    let grid = ring_grid(ring);
    let first_sample = ring_first_sample(ring);
    let outer_mipmap = select(params.far_mipmap, params.near_mipmap, ring == 1);
    let mipmap = select(outer_mipmap, params.main_mipmap, ring == 0);
    let first_node = mipmap.x;
    let top = mipmap.y;
    let last = vec2i(grid.zw) - 1;
    // Counting from where the interval begins keeps the digits that a far origin would use up.
    let entry = origin + ray * interval.x;
    let start = entry.xz * grid.xy + grid.zw * 0.5;
    let velocity = nonzero(ray).xz * grid.xy;
    let inverse_velocity = 1.0 / velocity;
    let onward = vec2i(velocity > vec2f(0.0));
    let above_summit = select(NOTHING, (max_heights[first_node] - entry.y) / nonzero(ray).y, ray.y > 0.0);
    let end = min(interval.y - interval.x, above_summit);
    var cell = clamp(vec2i(floor(start)), vec2i(0), last);
    var level = select(top, 0u, starts_low);
    var near = 0.0;
    while near < end {
        let node = cell >> vec2u(level);
        let edge = (node + onward) << vec2u(level);
        let exits = (vec2f(edge) - start) * inverse_velocity;
        let far = max(min(min(exits.x, exits.y), end), near);
        let altitudes = entry.y + ray.y * vec2f(near, far);
        if level > 0u {
            let side = 1u << (top - level);
            let highest = max_heights[first_node + level_start(side) + u32(node.y) * side + u32(node.x)];
            if min(altitudes.x, altitudes.y) <= highest {
                level--;
                continue;
            }
        } else {
            let columns = last.x + 2;
            let north_west = first_sample + cell.y * columns + cell.x;
            let corners = vec4f(
                sample_height(heights, north_west),
                sample_height(heights, north_west + 1),
                sample_height(heights, north_west + columns),
                sample_height(heights, north_west + columns + 1),
            );
            let within = start - vec2f(cell) + velocity * near;
            let found = hit_cell(corners - altitudes.x, within, velocity, ray.y, far - near);
            if found >= 0.0 {
                return interval.x + near + found;
            }
        }
        let leaves_along_x = exits.x < exits.y;
        let node_last = ((node + 1) << vec2u(level)) - 1;
        let inside = clamp(vec2i(floor(start + velocity * far)), node << vec2u(level), node_last);
        // A cell that was left is never entered again, however the rounding falls.
        let ahead = select(min(inside, cell), max(inside, cell), onward == vec2i(1));
        cell = select(clamp(ahead, vec2i(0), last), edge + onward - 1, vec2(leaves_along_x, !leaves_along_x));
        level = min(firstTrailingBit(u32(select(edge.y, edge.x, leaves_along_x))), min(level + 1u, top));
        near = select(far, end, any(cell < vec2i(0)) || any(cell > last));
    }
    return NOTHING;
}

// The interval of a ray that lies over so many times the terrain's rectangle.
fn interval_over(origin: vec3f, ray: vec3f, scale: f32) -> vec2f {
    let middle = -origin.xz / nonzero(ray).xz;
    let half = world.rings.reach * scale / abs(nonzero(ray).xz);
    return vec2f(max(middle.x - half.x, middle.y - half.y), min(middle.x + half.x, middle.y + half.y));
}

// A ray that `starts_low`, near the ground, begins at level 0 and saves the way down from the top.
fn hit_land(origin: vec3f, ray: vec3f, farthest: f32, starts_low: bool) -> f32 {
    let main = interval_over(origin, ray, 1.0);
    if !HAS_SURROUND {
        let interval = vec2f(max(main.x, 0.0), min(main.y, farthest));
        return select(NOTHING, walk_ring(0, origin, ray, interval, starts_low), interval.x < interval.y);
    }
    let near = interval_over(origin, ray, world.rings.near_span);
    let far = interval_over(origin, ray, world.rings.far_span);
    let end = min(far.y, farthest);
    var travelled = max(far.x, 0.0);
    var found = NOTHING;
    // The ray goes in through the rings and out again.
    while travelled < end && found == NOTHING {
        let is_in_main = main.x <= travelled && travelled < main.y;
        let is_in_near = near.x <= travelled && travelled < near.y;
        let ring = select(2 - i32(is_in_near), 0, is_in_main);
        let leaves = select(select(far.y, near.y, is_in_near), main.y, is_in_main);
        let inner = select(near, main, is_in_near);
        let meets_inner = inner.x > travelled && inner.x < inner.y;
        let next = min(select(leaves, min(inner.x, leaves), meets_inner), end);
        found = walk_ring(ring, origin, ray, vec2f(travelled, next), starts_low && travelled == 0.0);
        travelled = next;
    }
    return found;
}

// The normal of the triangle under a place, and in w its height.
fn triangle_under(ground: vec2f) -> vec4f {
    let ring = select(0, ring_at(world.rings, ground), HAS_SURROUND);
    let grid = ring_grid(ring);
    let place = clamp(ground * grid.xy + grid.zw * 0.5, vec2f(0.0), grid.zw);
    let cell = min(floor(place), grid.zw - 1.0);
    let columns = i32(grid.z) + 1;
    let north_west = ring_first_sample(ring) + i32(cell.y) * columns + i32(cell.x);
    let within = place - cell;
    let is_south_east = within.x + within.y > 1.0;
    let own = sample_height(heights, north_west + select(0, columns + 1, is_south_east));
    let north_east = sample_height(heights, north_west + 1);
    let south_west = sample_height(heights, north_west + columns);
    let across = vec2f(north_east, south_west) - own;
    let rise = select(across, -across.yx, is_south_east);
    let normal = normalize(vec3f(-rise.x * grid.x, 1.0, -rise.y * grid.y));
    return vec4f(normal, own + dot(rise, within - f32(is_south_east)));
}
