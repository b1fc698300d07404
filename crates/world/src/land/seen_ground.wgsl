// The ground as a picture shows it: the true ground near the eye, and ever less of its relief with
// distance, until only the triangles are left. What is left out is about a pixel high. Lengths are the
// picture's metres.

// The share of `finest_range` at which the relief ends, and where it begins to fade.
const RELIEF_END = 0.49;
const RELIEF_FADING = 0.3;

// How far a place is from the eye, in the ranges of the triangles that are one cell wide.
fn ranges_to(place: vec2f) -> f32 {
    return length(vec3f(place - world.frame.eye.xz, world.frame.lift)) / world.frame.finest_range;
}

fn relief_shown(ranges: f32) -> f32 {
    return saturate((RELIEF_END - ranges) / (RELIEF_END - RELIEF_FADING));
}

// Its height is exactly that of the triangles wherever its lift is 0.
fn seen_ground(place: vec2f) -> FinePoint {
    // A level's triangles are from one to two times as wide as their range asks for.
    const TRIANGLE_WIDTH = 1.4;
    let ranges = ranges_to(place);
    let detail = max(ranges * TRIANGLE_WIDTH * world.rings.main_cell.x, world.rings.least_detail * 0.7);
    let shown = relief_shown(ranges);
    var point = fine_ground(heights, world.rings, place / world.rings.shrink, detail);
    point.lift *= shown * world.rings.shrink;
    point.bump *= shown;
    point.height = height_in(heights, world.rings, ring_at(world.rings, place), place) + point.lift;
    return point;
}
