// The look of bark, dead wood, leaves and stone from near by, for both renderers. Every pattern is solid,
// fades before it would alias, and leaves the mean colour about as it was.

// Of the light that is scattered by a leaf's front, this much more comes out of its back, and yellower.
fn translucence_of(part: u32) -> vec3f {
    return vec3f(1.08, 1.08, 0.55) * select(select(0.0, 0.55, part == PART_NEEDLE), 0.9, part == PART_LEAF);
}

// How much it shines, against a broad leaf.
fn sheen_of(part: u32) -> f32 {
    return select(select(0.0, 0.25, part == PART_NEEDLE), 0.7, part == PART_LEAF);
}

// The sizes of a bark's coarse pattern across the trunk and along it, in metres; how deep and dark its
// furrows are; and how much lichen it bears.
fn bark_pattern(part: u32) -> vec4f {
    var pattern = vec4f(0.03, 0.055, 0.55, 0.5);
    pattern = select(pattern, vec4f(0.04, 0.17, 1.0, 0.45), part == PART_FURROWED_BARK);
    pattern = select(pattern, vec4f(0.035, 0.028, 0.12, 1.0), part == PART_SMOOTH_BARK);
    pattern = select(pattern, vec4f(0.09, 0.014, 0.05, 0.0), part == PART_PAPERY_BARK);
    pattern = select(pattern, vec4f(0.7, 0.06, 0.55, 0.5), part == PART_RINGED_BARK);
    return select(pattern, vec4f(0.05, 0.07, 0.7, 0.2), part == PART_DEAD_WOOD);
}

fn bark_surface(part: u32, albedo: vec3f, position: vec3f, normal: vec3f, footprint: f32) -> Surface {
    const LICHEN = vec3f(0.24, 0.27, 0.21);
    const MOSS = vec3f(0.05, 0.085, 0.014);
    const BIRCH_SCAR = vec3f(0.03, 0.027, 0.024);
    // In metres.
    const GRAIN = 0.011;
    const BLOTCH = vec3f(0.2, 0.42, 0.2);
    let pattern = bark_pattern(part);
    let is_papery = part == PART_PAPERY_BARK;
    // Turning about the upright hides the lattice, and keeps the furrows plumb.
    let level = NEXT_OCTAVE_2 * position.xz * 0.5;
    let place = vec3f(level.x, position.y, level.y);
    let grain = noise3(TURN_3 * position / GRAIN) * resolved(GRAIN, footprint);
    let blotch = noise3(place / select(BLOTCH, vec3f(0.17, 0.11, 0.17), is_papery));
    // Rain runs down a trunk in streaks, and leaves one side darker.
    let stain = noise3(place / vec3f(0.13, 1.9, 0.13)).w;
    let seen = resolved(min(pattern.x, pattern.y), footprint * 0.7);
    let plates = noise3(place / pattern.xyx + grain.w * 0.18 + blotch.w * 0.5);
    // Furrows lie where the noise crosses zero.
    let furrow = (saturate(1.0 - abs(plates.w) * 3.2) - 0.3) * seen;
    let tone = 1.0 - furrow * pattern.z * 0.95 + plates.w * 0.28 * seen + grain.w * 0.22 + blotch.w * 0.35
        + stain * 0.4;
    var colour = albedo * tone;
    let ragged = blotch.w + plates.w * 0.3 * seen + grain.w * 0.25;
    colour = mix(colour, LICHEN * tone, soft_step(ragged - 0.36, 0.07) * pattern.w * 0.75);
    let scar = max(soft_step(-ragged - 0.48, 0.08), soft_step(plates.w * seen - 0.5, 0.12) * 0.75);
    colour = mix(colour, BIRCH_SCAR, scar * select(0.3, 0.92, is_papery));
    // Moss takes whatever faces up: logs, roots and the crooks of boughs.
    let moss =
        soft_step(normal.y - 0.4 + ragged * 0.7 - normal.z * 0.15, 0.15) * f32(part != PART_RINGED_BARK);
    colour = mix(colour, MOSS * (1.0 + grain.w * 0.7), moss);
    let steepness = plates.xyz * min(pattern.x, pattern.y) / pattern.xyx * clamp(plates.w * 9.0, -1.0, 1.0);
    let across = steepness.xz * NEXT_OCTAVE_2 * 0.5;
    let slope = vec3f(across.x, steepness.y, across.y) * pattern.z * seen * 0.45 + grain.xyz * TURN_3 * 0.13;
    return Surface(max(colour, vec3f(0.004)), bumped(normal, slope), 0.0, 0.0);
}

// `position` and `footprint` are in the land's own metres, and `snow` is from 0 to 1.
fn part_surface(
    part: u32, albedo: vec3f, position: vec3f, normal: vec3f, footprint: f32, snow: f32,
) -> Surface {
    // In metres.
    const SNOW_CLUMP = 0.45;
    var surface = Surface(albedo, normal, 0.0, 0.0);
    if part == PART_STONE {
        surface = stone_surface(world.palette, albedo, position, normal, footprint);
    } else if part > PART_STONE {
        surface = bark_surface(part, albedo, position, normal, footprint);
    }
    if part >= PART_STONE {
        surface = wetted(surface, world.weather.wetness);
    }
    if snow > 0.0 {
        let clumps = noise3(TURN_3 * position / SNOW_CLUMP).w * resolved(SNOW_CLUMP, footprint);
        let lying = snow_on(part, normal.y + clumps * 0.6, snow);
        surface.albedo = mix(surface.albedo, world.palette.cap, lying);
    }
    return surface;
}

// The share that snow hides of something whose normal rises by so much.
fn snow_on(part: u32, rise: f32, snow: f32) -> f32 {
    return soft_step(rise - select(0.5, 0.62, part <= PART_NEEDLE), 0.15) * snow;
}
