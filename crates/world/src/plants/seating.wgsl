// Seats a foot on the ground. Places and lengths are in the land's own metres.

// How far a model must sink below the true ground for no daylight to show under its foot.
//
// The ground is asked only once, for its slope at the scale of the foot. Margins for its roughness and for the
// bend of its samples do the rest. They were found with the audit, which looks all round every foot.
fn sink_of(ground: vec2f, radius: f32) -> f32 {
    // As shares of the foot's radius.
    const SAFETY = 0.05;
    const ROUGH_MARGIN = 1.5;
    const BEND_MARGIN = 2.0;
    // In metres. Under a smaller foot even the finest bumps are nearly plane.
    const FINEST_BUMP = 0.25;
    let cell = min(world.rings.main_cell.x, world.rings.main_cell.y);
    let near = min(radius, cell * 0.5);
    let point = fine_ground(heights, world.rings, ground, near);
    let roughness = point.roughness * ROUGH_MARGIN * saturate(0.35 + near / FINEST_BUMP);
    let unevenness = near * (roughness + point.bend * BEND_MARGIN * (0.1 + near / cell));
    return max(length(point.gradient) * near, drop_of_triangles(ground, radius, radius > near))
        + unevenness + radius * SAFETY;
}

// For a foot that spans cells. The corners of an octagon round it find the lowest ground, unless a crease
// runs between two of them; the ground's bend makes up for that.
fn drop_of_triangles(ground: vec2f, radius: f32, is_needed: bool) -> f32 {
    // 1 / cos(22.5°), so that the octagon's sides touch the foot.
    const CORNER_REACH = 1.083;
    const ROOT_2 = 1.41421356;
    let place = ground * world.rings.shrink;
    let ring = ring_at(world.rings, place);
    let anchor = height_in(heights, world.rings, ring, place);
    var deepest = 0.0;
    var bend = 0.0;
    // At the last three corners.
    var drops = vec3f(0.0);
    var arm = vec2f(radius * world.rings.shrink * CORNER_REACH, 0.0);
    // Two corners are visited twice, so that each of the eight is the middle of a three.
    for (var corner = 0; corner < select(0, 10, is_needed); corner++) {
        drops = vec3f(drops.yz, anchor - height_in(heights, world.rings, ring, place + arm));
        deepest = max(deepest, drops.z);
        // On a plane this is zero.
        bend = max(bend, abs(drops.x + drops.z - ROOT_2 * drops.y) * f32(corner >= 2));
        arm = vec2f(arm.x - arm.y, arm.x + arm.y) * (ROOT_2 * 0.5);
    }
    return (deepest + bend) / world.rings.shrink;
}
