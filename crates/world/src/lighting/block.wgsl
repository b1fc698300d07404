// A terrain that stands as a block: its cut sides, and the floor beneath it.

struct Crossing {
    // Distances along the ray at which it enters and leaves the block's outline.
    enter: f32,
    leave: f32,
    // The outward normal of the side that it enters by.
    side: vec3f,
}

fn cross_block(ray: vec3f) -> Crossing {
    let pace = select(ray.xz, vec2f(1e-9), abs(ray.xz) < vec2f(1e-9));
    let enter = (-sign(pace) * stage.rings.reach - stage.frame.eye.xz) / pace;
    let leave = (sign(pace) * stage.rings.reach - stage.frame.eye.xz) / pace;
    let side = select(vec3f(0.0, 0.0, -sign(pace.y)), vec3f(-sign(pace.x), 0.0, 0.0), enter.x > enter.y);
    return Crossing(max(enter.x, enter.y), min(leave.x, leave.y), side);
}

fn block_side(point: vec3f, side: vec3f, is_water: bool) -> Ground {
    let level = (point.y - dot(point.xz, stage.palette.dip)) / (stage.palette.relief * stage.rings.shrink);
    let beds = noise2(vec2f(level * 14.0, 0.5)).z * 0.35 + noise2(vec2f(level * 47.0, 3.5)).z * 0.2;
    let rock = mix(stage.palette.rock, stage.palette.rock_accent, 0.5 + beds) * (1.3 + beds * 0.5);
    // The floor throws light on the sides.
    return Ground(Surface(select(rock, stage.sea.colour * 2.0 + 0.01, is_water), side, 0.0, 0.0), side, 1.8);
}

fn block_floor(point: vec3f) -> Ground {
    let up = vec3f(0.0, 1.0, 0.0);
    let away = length(max(abs(point.xz) - stage.rings.reach, vec2f(0.0))) / (stage.weather.low - stage.rings.plain);
    return Ground(Surface(vec3f(0.24, 0.215, 0.18), up, 0.0, 0.0), up, 1.0 - 0.5 / (1.0 + away));
}
