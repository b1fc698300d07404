// Seats a foot on the ground. Places and lengths are in the land's own metres.

// How far the ground may fall below its own tangent, so far from a point. The margins were found with the
// audit, which looks all round every foot.
fn unevenness_within(point: FinePoint, reach: f32) -> f32 {
    const ROUGH_MARGIN = 1.6;
    const BEND_MARGIN = 2.0;
    const SAFETY = 0.05;
    let cells = min(reach / world.rings.main_cell.x, 1.0);
    return reach * (point.roughness * ROUGH_MARGIN + point.bend * BEND_MARGIN * (0.1 + cells) + SAFETY);
}

// How far a model must sink below the true ground for no daylight to show under its foot.
//
// For most feet the ground is asked once, for its slope at their scale, and a margin does the rest. Where
// that margin would bury much of the model, the ground is probed all round the rim instead.
fn sink_of(ground: vec2f, radius: f32) -> f32 {
    // In metres.
    const MOST_MARGIN = 0.4;
    const PROBES = 12;
    // The cosine and the sine of a step round the rim. Between two probes the ground is as uneven as it
    // is over this share of the radius.
    const STEP = vec2f(0.8660254, 0.5);
    const GAP = 0.2;
    var sink = 0.0;
    var anchor = 0.0;
    var arm = vec2f(radius * 1.04, 0.0);
    // One loop holds the only call: the slope, then the anchor, then the rim.
    for (var probe = -2; probe < PROBES; probe++) {
        let place = ground + select(arm, vec2f(0.0), probe < 0);
        let point = fine_ground(heights, world.rings, place, select(0.0, radius, probe == -2));
        let margin = unevenness_within(point, select(radius * GAP, radius, probe == -2));
        if probe == -2 && margin < MOST_MARGIN && radius < world.rings.main_cell.x * 0.5 {
            sink = length(point.gradient) * radius + margin;
            break;
        }
        anchor = select(anchor, point.height, probe < 0);
        sink = max(sink, select(anchor - point.height + margin, 0.0, probe < 0));
        arm = vec2f(arm.x * STEP.x - arm.y * STEP.y, arm.x * STEP.y + arm.y * STEP.x);
    }
    return sink;
}
