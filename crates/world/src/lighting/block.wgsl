// A terrain that stands as a block: its cut sides, and the floor beneath it.

// The exposed light, for each unit of the paper's colour, that shows on a screen as about that colour.
const PAPER_LIGHT = 2.0;
const PALEST_FLOOR = 0.92;

struct Crossing {
    // Distances along the ray at which it enters and leaves the block's outline.
    enter: f32,
    leave: f32,
    // The outward normal of the side that it enters by.
    side: vec3f,
}

fn cross_block(origin: vec3f, ray: vec3f) -> Crossing {
    let pace = select(ray.xz, vec2f(1e-9), abs(ray.xz) < vec2f(1e-9));
    let enter = (-sign(pace) * world.rings.reach - origin.xz) / pace;
    let leave = (sign(pace) * world.rings.reach - origin.xz) / pace;
    let side = select(vec3f(0.0, 0.0, -sign(pace.y)), vec3f(-sign(pace.x), 0.0, 0.0), enter.x > enter.y);
    return Crossing(max(enter.x, enter.y), min(leave.x, leave.y), side);
}

fn block_side(point: vec3f, side: vec3f, is_water: bool) -> GroundPoint {
    let level = (point.y - dot(point.xz, world.palette.dip)) / (world.palette.relief * world.rings.shrink);
    let beds = noise2(vec2f(level * 14.0, 0.5)).z * 0.35 + noise2(vec2f(level * 47.0, 3.5)).z * 0.2;
    let rock = mix(world.palette.rock, world.palette.rock_accent, 0.5 + beds) * (1.3 + beds * 0.5);
    let albedo = select(rock, world.sea.colour * 2.0 + 0.01, is_water);
    return GroundPoint(Surface(albedo, side, 0.0, 0.0), side, 1.0);
}

fn block_floor(point: vec3f) -> GroundPoint {
    let up = vec3f(0.0, 1.0, 0.0);
    let thickness = world.weather.low - world.rings.plain;
    let away = length(max(abs(point.xz) - world.rings.reach, vec2f(0.0))) / thickness;
    // The floor makes up for the colour of the light, or it would be blue at noon and orange at dusk.
    let wanted = world.map.paper * PAPER_LIGHT / max(level_light(vec3f(1.0), 1.0), vec3f(1e-4));
    let albedo = wanted * min(1.0, PALEST_FLOOR / max(max(wanted.r, wanted.g), max(wanted.b, 1e-4)));
    return GroundPoint(Surface(albedo, up, 0.0, 0.0), up, 1.0 - 0.5 / (1.0 + away * away));
}

// What the floor throws on a side, which the tracer finds for itself. Half of a side's view is floor.
fn floor_bounce() -> vec3f {
    return 0.5 * level_light(block_floor(vec3f(0.0)).surface.albedo, 0.6);
}
