// Where a ray meets the ground's own triangles, through each ring's maximum pyramid (Tevs and others, 2008).

// Levels lie end to end, from the single node at the top.
fn level_start(side: u32) -> u32 {
    return (side * side) / 3u;
}

fn steady(pace: vec3f) -> vec3f {
    return select(pace, vec3f(1e-12), abs(pace) < vec3f(1e-12));
}

// The distance at which a ray is first at or under a ring's triangles, within `stretch`.
fn walk_ring(ring: i32, origin: vec3f, ray: vec3f, stretch: vec2f, is_leaving: bool) -> f32 {
    let grid = of_ring(ring, world.rings.main_grid, world.rings.near_grid, world.rings.far_grid);
    let first_sample = select(select(0, world.rings.near_start, ring == 1), world.rings.main_start, ring == 0);
    let layout_of = of_ring(ring, job.main_pyramid, job.near_pyramid, job.far_pyramid);
    let top = u32(layout_of.y);
    let first_node = u32(layout_of.x) * 16u;
    let last = vec2i(grid.zw) - 1;
    // Counting from where the stretch begins keeps the digits that a far origin would use up.
    let entry = origin + ray * stretch.x;
    let start = entry.xz * grid.xy + grid.zw * 0.5;
    let pace = steady(ray).xz * grid.xy;
    let slowness = 1.0 / pace;
    let onward = vec2i(pace > vec2f(0.0));
    let end = min(stretch.y - stretch.x, select(NOTHING, (pyramid[first_node] - entry.y) / steady(ray).y, ray.y > 0.0));
    var cell = clamp(vec2i(floor(start)), vec2i(0), last);
    var level = select(top, 0u, is_leaving);
    var near = 0.0;
    while near < end {
        let node = cell >> vec2u(level);
        let edge = (node + onward) << vec2u(level);
        let exits = (vec2f(edge) - start) * slowness;
        let far = max(min(min(exits.x, exits.y), end), near);
        let rises = entry.y + ray.y * vec2f(near, far);
        if level > 0u {
            let side = 1u << (top - level);
            if min(rises.x, rises.y) <= pyramid[first_node + level_start(side) + u32(node.y) * side + u32(node.x)] {
                level--;
                continue;
            }
        } else {
            let north_west = first_sample + cell.y * (last.x + 2) + cell.x;
            let corners = vec4f(
                sample_height(heights, north_west), sample_height(heights, north_west + 1),
                sample_height(heights, north_west + last.x + 2), sample_height(heights, north_west + last.x + 3),
            ) - rises.x;
            // Clearance is linear on each side of the diagonal, so three values tell all.
            let within = start - vec2f(cell) + pace * near;
            let steps = vec3f(0.0, clamp((1.0 - within.x - within.y) / (pace.x + pace.y + 1e-20), 0.0, far - near), far - near);
            let east = within.x + pace.x * steps;
            let south = within.y + pace.y * steps;
            let fold = (corners.x + corners.w - corners.y - corners.z) * max(east + south - 1.0, vec3f(0.0));
            let clear = ray.y * steps - (corners.x + (corners.y - corners.x) * east + (corners.z - corners.x) * south + fold);
            if min(clear.x, min(clear.y, clear.z)) <= 0.0 {
                let pair = select(vec4f(clear.yz, steps.yz), vec4f(clear.xy, steps.xy), min(clear.x, clear.y) <= 0.0);
                return stretch.x + near + mix(pair.z, pair.w, max(pair.x, 0.0) / (max(pair.x, 0.0) + abs(pair.y) + 1e-20));
            }
        }
        let is_eastward = exits.x < exits.y;
        let inside = clamp(vec2i(floor(start + pace * far)), node << vec2u(level), ((node + 1) << vec2u(level)) - 1);
        // A cell that was left is never entered again, however the rounding falls.
        let ahead = select(min(inside, cell), max(inside, cell), onward == vec2i(1));
        cell = select(clamp(ahead, vec2i(0), last), edge + onward - 1, vec2(is_eastward, !is_eastward));
        level = min(firstTrailingBit(u32(select(edge.y, edge.x, is_eastward))), min(level + 1u, top));
        near = select(far, end, any(cell < vec2i(0)) || any(cell > last));
    }
    return NOTHING;
}

// The stretch of a ray that lies over so many times the terrain's rectangle.
fn stretch_over(origin: vec3f, ray: vec3f, span: f32) -> vec2f {
    let middle = -origin.xz / steady(ray).xz;
    let half = world.rings.reach * span / abs(steady(ray).xz);
    return vec2f(max(middle.x - half.x, middle.y - half.y), min(middle.x + half.x, middle.y + half.y));
}

// `is_leaving` says that the ray starts near the ground.
fn hit_land(origin: vec3f, ray: vec3f, farthest: f32, is_leaving: bool) -> f32 {
    let main = stretch_over(origin, ray, 1.0);
    if !HAS_SURROUND {
        let stretch = vec2f(max(main.x, 0.0), min(main.y, farthest));
        return select(NOTHING, walk_ring(0, origin, ray, stretch, is_leaving), stretch.x < stretch.y);
    }
    let near = stretch_over(origin, ray, world.rings.near_span);
    let far = stretch_over(origin, ray, world.rings.far_span);
    var travelled = max(far.x, 0.0);
    let end = min(far.y, farthest);
    var found = NOTHING;
    // The ray goes in through the rings and out again.
    while travelled < end && found == NOTHING {
        let is_in = vec2(main.x <= travelled && travelled < main.y, near.x <= travelled && travelled < near.y);
        let inner = select(near, main, is_in.y);
        let leaves = select(select(far.y, near.y, is_in.y), main.y, is_in.x);
        let next = min(select(leaves, min(inner.x, leaves), inner.x > travelled && inner.x < inner.y), end);
        found = walk_ring(select(2 - i32(is_in.y), 0, is_in.x), origin, ray, vec2f(travelled, next), is_leaving && travelled == 0.0);
        travelled = next;
    }
    return found;
}

// The normal of the triangle under a place, and in w its height.
fn facet_under(ground: vec2f) -> vec4f {
    let ring = select(0, ring_at(world.rings, ground), HAS_SURROUND);
    let grid = of_ring(ring, world.rings.main_grid, world.rings.near_grid, world.rings.far_grid);
    let place = clamp(ground * grid.xy + grid.zw * 0.5, vec2f(0.0), grid.zw);
    let cell = min(floor(place), grid.zw - 1.0);
    let columns = i32(grid.z) + 1;
    let north_west = select(select(0, world.rings.near_start, ring == 1), world.rings.main_start, ring == 0) + i32(cell.y) * columns + i32(cell.x);
    let within = place - cell;
    let is_south_east = within.x + within.y > 1.0;
    let own = sample_height(heights, north_west + select(0, columns + 1, is_south_east));
    let across = vec2f(sample_height(heights, north_west + 1), sample_height(heights, north_west + columns)) - own;
    let rise = select(across, -across.yx, is_south_east);
    return vec4f(normalize(vec3f(-rise.x * grid.x, 1.0, -rise.y * grid.y)), own + dot(rise, within - f32(is_south_east)));
}
