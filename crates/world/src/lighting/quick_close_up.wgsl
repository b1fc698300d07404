// The low tier's `close_up`. It keeps the baked colours, but for snow and the forest floor, and lets the best
// kind of ground choose only a swatch. Beyond the relief it just mottles them.

// A kind is its score, and then its swatch.
fn better_kind(kind: vec3f, score: f32, swatch: vec2f) -> vec3f {
    return select(kind, vec3f(score, swatch), score > kind.x);
}

// Of a forest floor without its moss.
fn quick_floor_colour() -> vec3f {
    const LITTER = vec3f(0.088, 0.06, 0.036);
    const FALLEN_LEAVES = vec3f(0.17, 0.1, 0.034);
    return mix(LITTER, FALLEN_LEAVES, world.palette.season.z * world.palette.broadleaves);
}

// `near` falls from 1 to 0 where the relief ends, and `is_near` is a constant that says if it may be over 0.
// The normal is left for the caller to make a unit.
fn quick_close_up(named: NamedGround, site: Site, near: f32, amount: f32, is_near: bool) -> Surface {
    // How far the mottle moves the tone of open ground, and the scores.
    const GRIT = 0.4;
    const FRAY = 1.9;
    const ACCENT = vec3f(0.23, 0.2, 0.2);
    let palette = world.palette;
    let makeup = named.makeup;
    var surface = named.surface;
    let facing = abs(site.normal);
    let side = select(site.position.xy, site.position.zy, facing.x > facing.z);
    let place = select(side, site.position.xz, facing.y > STEEPEST_FROM_ABOVE);
    let broad = swatch_at(BROAD_MOTTLE, place, site.footprint);
    let under_trees = select(0.0, surface.canopy * near, is_near);
    // The baked colours lack all that is smaller than a cell. Snow is smooth.
    let grit = (1.0 - makeup.z * 0.85) * (GRIT + surface.canopy - under_trees) * amount;
    var tone = vec3f(1.0 + broad.z * grit);
    var gradient = broad.xy * grit;
    if is_near {
        let favour = max(1.0 + vec4f(broad.zw, -broad.zw) * FRAY, vec4f(0.05));
        let wintry = under_trees * palette.season.w * palette.frost * SNOWED_UNDER;
        let scores = (makeup + vec4f(0.0, 0.0, wintry, 0.0)) * favour.xzyw;
        let litter = select(NEEDLE_SWATCH, LEAF_SWATCH, palette.broadleaves > 0.5);
        let rock = 1.0 - dot(makeup, vec4f(1.0)) - surface.canopy;
        var kind = vec3f((under_trees - wintry) * favour.w, litter);
        kind = better_kind(kind, rock * favour.w, enlarged(CRAG_SWATCH, 0.7));
        // With no coarse swatch to help them, these are laid a little too large.
        kind = better_kind(kind, scores.x, enlarged(SOIL_SWATCH, 1.7));
        kind = better_kind(kind, scores.y, enlarged(TURF_SWATCH, 2.0));
        kind = better_kind(kind, scores.z, DRIFT_SWATCH);
        let sand = select(SOIL_SWATCH, RIPPLE_SWATCH, broad.w > 0.0);
        kind = better_kind(kind, scores.w, sand);

        let shown = near * amount;
        // Ripples fade out where grit takes their place.
        let strength = select(0.85, min(abs(broad.w) * 5.0, 0.6), kind.x == scores.w) * shown;
        let fine = swatch_at(kind.yz, place + broad.zw * SWATCH_WARP, site.footprint) * strength;
        tone *= 1.0 + mix(vec3f(fine.z), vec3f(fine.w), ACCENT);
        gradient += fine.xy * 0.7;

        var colour = mix(surface.albedo, palette.rock, saturate(makeup.z * 3.0));
        colour = mix(colour, mix(quick_floor_colour(), MOSS, saturate(favour.x * 2.0 - 2.2)), under_trees);
        colour = select(colour, mix(SNOW, palette.cap, palette.is_cap_snow), kind.y == DRIFT_SWATCH.x);
        surface.albedo = mix(surface.albedo, colour, shown * resolved(KINDS_PATCH, site.footprint));
    }
    surface.albedo *= tone;
    surface.normal -= vec3f(gradient.x, 0.0, gradient.y);
    return surface;
}
