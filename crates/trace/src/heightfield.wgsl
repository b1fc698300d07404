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
// down a level where it is. At level 0 it tests the cell's two triangles.
//
// Two things keep it watertight. Where the ray is, is a cell's integer coordinates, which only move onward,
// and never a point nudged by an epsilon. And the test of a cell asks whether the ray is under the surface,
// not whether it crosses a triangle, so a crossing that rounding loses at an edge is found in the next cell.
//
// The terrain and the two rings of its surround each have a mipmap, and are walked in turn.
//
// Near the eye the ground has relief, and is the `seen_ground` that the viewport draws. There the walk only
// finds where the ray comes close to the triangles. From there it is marched, until it meets the ground or is
// clear of it again, and the walk takes over. Distant ground and clay are never marched.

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

// How far bumps and ledges may rise above the highest of the samples round them.
fn relief_headroom() -> f32 {
    // In metres, with `grain` at 1.
    const HIGHEST = 4.0;
    let cell = world.rings.main_cell.x;
    return min(HIGHEST, cell * 0.5) * world.rings.grain * world.rings.shrink;
}

// How far the true ground may rise above triangles whose corners differ by `rise` over a cell of `width`.
fn relief_above(rise: f32, width: f32) -> f32 {
    // Rounding moves a cell by up to this share of its rise, and gentle ground has this of the headroom.
    const ROUNDING = 0.35;
    const GENTLE = 0.3;
    return rise * ROUNDING + relief_headroom() * saturate(GENTLE + rise / width);
}

// The interval of a ray that lies over ground with relief.
fn interval_of_relief(origin: vec3f, ray: vec3f) -> vec2f {
    let range = world.frame.finest_range * RELIEF_END;
    let level = max(dot(ray.xz, ray.xz), 1e-12);
    let from_eye = origin.xz - world.frame.eye.xz;
    let middle = -dot(from_eye, ray.xz) / level;
    let nearest = from_eye + ray.xz * middle;
    let room = range * range - world.frame.lift * world.frame.lift - dot(nearest, nearest);
    let half = sqrt(max(room, 0.0) / level);
    return select(vec2f(-1.0), vec2f(middle - half, middle + half), HAS_RELIEF && room > 0.0);
}

// Where a march ends, and whether that is on the ground.
struct March {
    span: f32,
    is_hit: bool,
}

// Steps along a ray as far as its clearance makes safe, from `start` and not much beyond `end`.
fn march_relief(origin: vec3f, ray: vec3f, start: f32, end: f32) -> March {
    // A long march is handed back to the walk, which may find that it can skip some of the way.
    const MOST_STEPS = 48;
    const REFINEMENTS = 2;
    // The least step: in metres, as a share of a triangle of the viewport, and as a share of the way so far.
    const LEAST_STEP = vec3f(0.06, 0.6, 0.012);
    let cell = world.rings.main_cell.x * world.rings.shrink;
    let level = length(ray.xz);
    // Distances and clearances: the last above the ground, and the first below it.
    var above = vec2f(start, 0.0);
    var below = vec2f(NOTHING, 0.0);
    var span = start;
    var refinements = 0;
    for (var steps = 0; steps < MOST_STEPS || below.x < NOTHING; steps++) {
        let point = origin + ray * span;
        let ground = seen_ground(point.xz);
        let clearance = point.y - ground.height;
        above = select(above, vec2f(span, clearance), clearance > 0.0);
        below = select(below, vec2f(span, clearance), clearance <= 0.0);
        if below.x < NOTHING {
            span = mix(above.x, below.x, above.y / max(above.y - below.y, 1e-12));
            refinements++;
            if refinements > REFINEMENTS {
                break;
            }
            continue;
        }
        let embankment = select(0.0, world.rings.works_relief, HAS_EARTHWORKS && ground.bank > 0.0);
        // Beside a river the ground may be as high as the highest corner of its cell.
        let lip = select(0.0, ground.slope * cell * 1.5 + 0.5, HAS_RIVERS && ground.bank > 0.0);
        let is_clear = clearance > relief_above(ground.slope * cell * 1.5, cell) * 1.2 + embankment + lip;
        if steps > 0 && (is_clear || span >= end) {
            break;
        }
        let uneven = max(ground.roughness, ground.bank) + ground.bend * 0.5 + 0.02;
        let rising = dot(ground.gradient, ray.xz) + uneven * level;
        let safe = min(clearance / max(rising - ray.y, 1e-4), cell * 0.4 / max(level, 1e-3));
        let scales = vec3f(min(world.rings.shrink, cell), ranges_to(point.xz) * cell, min(span, cell));
        let least = LEAST_STEP * scales;
        span = min(span + max(safe, max(least.x, max(least.y, least.z))), end);
    }
    return March(select(min(span, above.x), span, below.x < NOTHING), below.x < NOTHING);
}

// The distance at which a ray is first at or under a ring's triangles, within `interval`. If it `has_relief`,
// the triangles are raised until the true ground is under them.
fn walk_ring(
    ring: i32, origin: vec3f, ray: vec3f, interval: vec2f, starts_low: bool, has_relief: bool,
) -> f32 {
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
    let embankment = select(0.0, world.rings.works_relief, HAS_EARTHWORKS && has_relief && ring == 0);
    let headroom = select(0.0, relief_headroom(), has_relief) + embankment;
    let summit = max_heights[first_node] + headroom;
    let above_summit = select(NOTHING, (summit - entry.y) / nonzero(ray).y, ray.y > 0.0);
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
            if min(altitudes.x, altitudes.y) <= highest + headroom {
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
            let rise = max(max(corners.x, corners.y), max(corners.z, corners.w))
                - min(min(corners.x, corners.y), min(corners.z, corners.w));
            var raised = select(0.0, relief_above(rise, 1.0 / grid.x), has_relief);
            if HAS_EARTHWORKS && embankment > 0.0 && first_run(heights, world.rings, cell) != 0 {
                raised += embankment;
            }
            if HAS_RIVERS && has_relief && ring == 0 {
                let middle = (vec2f(cell) + 0.5 - grid.zw * 0.5) * world.rings.main_cell;
                raised += select(0.0, rise * 0.65, water_square(heights, world.rings, middle).x != 0);
            }
            let found = hit_cell(corners - altitudes.x + raised, within, velocity, ray.y, far - near);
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
    let near = select(main, interval_over(origin, ray, world.rings.near_span), HAS_SURROUND);
    let far = select(main, interval_over(origin, ray, world.rings.far_span), HAS_SURROUND);
    let relief = interval_of_relief(origin, ray);
    let end = min(far.y, farthest);
    var travelled = max(far.x, 0.0);
    var is_low = starts_low && travelled == 0.0;
    var found = NOTHING;
    // The ray goes in through the rings and out again, and likewise through the relief.
    while travelled < end && found == NOTHING {
        let is_in_main = main.x <= travelled && travelled < main.y;
        let is_in_near = near.x <= travelled && travelled < near.y;
        let has_relief = HAS_RELIEF && relief.x <= travelled && travelled < relief.y;
        let ring = select(2 - i32(is_in_near), 0, is_in_main || !HAS_SURROUND);
        let leaves = select(select(far.y, near.y, is_in_near), main.y, is_in_main);
        let inner = select(near, main, is_in_near);
        let meets_inner = inner.x > travelled && inner.x < inner.y;
        let relief_edge = select(select(end, relief.x, relief.x > travelled), relief.y, has_relief);
        let next = min(select(leaves, min(inner.x, leaves), meets_inner), min(relief_edge, end));
        found = walk_ring(ring, origin, ray, vec2f(travelled, next), is_low, has_relief);
        travelled = next;
        is_low = has_relief && found < NOTHING;
        if is_low {
            let march = march_relief(origin, ray, min(found, next), next);
            // Far from the origin a short step may be lost in rounding.
            travelled = max(march.span, found * 1.000001);
            found = select(NOTHING, march.span, march.is_hit);
        }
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

// The same for the ground that rays meet.
fn ground_under(ground: vec2f) -> vec4f {
    let triangle = triangle_under(ground);
    if !HAS_RELIEF {
        return triangle;
    }
    let fine = seen_ground(ground);
    let normal = normalize(vec3f(-fine.gradient.x, 1.0, -fine.gradient.y));
    let shown = relief_shown(ranges_to(ground));
    return vec4f(normalize(mix(triangle.xyz, normal, shown)), fine.height);
}
