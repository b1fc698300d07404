// Seats a foot on the ground. Places and lengths are in the land's own metres.

// How far a model must sink for no daylight to show under its foot. The corners of an octagon round the foot
// find the lowest ground, unless a crease runs between two of them; the ground's bend makes up for that.
fn sink_of(ground: vec2f, radius: f32) -> f32 {
    // 1 / cos(22.5°), so that the octagon's sides touch the foot.
    const CORNER_REACH = 1.083;
    // As a share of the foot's radius.
    const SAFETY = 0.05;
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
    for (var corner = 0; corner < 10; corner++) {
        drops = vec3f(drops.yz, anchor - height_in(heights, world.rings, ring, place + arm));
        deepest = max(deepest, drops.z);
        // On a plane this is zero.
        bend = max(bend, abs(drops.x + drops.z - ROOT_2 * drops.y) * f32(corner >= 2));
        arm = vec2f(arm.x - arm.y, arm.x + arm.y) * (ROOT_2 * 0.5);
    }
    return (deepest + bend) / world.rings.shrink + radius * SAFETY;
}
