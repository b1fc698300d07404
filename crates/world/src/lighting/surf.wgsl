// Where the sea meets the land: which coasts are exposed, the waves that run in on them, and their foam.

// From nearly 0 in a sheltered bay to 1 where the wind has had the open sea to blow over.
fn exposure_at(sea: WaterUniforms, place: vec2f) -> f32 {
    // In metres: the nearest land that is looked for, and each next so many times farther.
    const NEAREST = 130.0;
    const STEP = select(12.0, 2.9, IS_HIGH);
    const PROBES = select(1, 4, IS_HIGH);
    const WAYS = select(0.0, 1.0, IS_HIGH);
    // Swell bends round into any bay.
    const LEAST = 0.15;
    var sum = 0.0;
    for (var side = -WAYS; side <= WAYS; side += 1.0) {
        let turn = on_circle(side * 0.2);
        var arm = (mat2x2f(turn, vec2f(-turn.y, turn.x)) * -sea.downwind) * select(600.0, NEAREST, IS_HIGH);
        var open = 1.0;
        for (var probe = 0; probe < PROBES; probe++) {
            let rise = shadow_at(place + arm * world.rings.shrink).z + world.shadows.datum - sea.level;
            open *= saturate(1.0 - rise / (length(arm) * 0.06));
            sum += open;
            arm *= STEP;
        }
    }
    return mix(LEAST, 1.0, saturate(sum * 1.5 / (f32(PROBES) * (1.0 + 2.0 * WAYS))));
}

// The share of the surface under foam, `run` metres out from the shore.
fn foam_at(sea: WaterUniforms, run: f32, waves: Waves, patchiness: f32, lace: f32, footprint: f32) -> f32 {
    let width = 2.0 + sea.surf * 70.0;
    let inshore = saturate(1.0 - run / width);
    let phase = run / (width * 0.45) + sea.seconds * 0.14 + patchiness * 2.0;
    let breakers = on_circle(phase).y * resolved(width * 0.3, footprint);
    let tatters = (breakers * 0.4 + waves.churn * 0.7 + patchiness * 0.5 + lace) * sqrt(inshore);
    let foam = soft_step(inshore * inshore * 1.25 + tatters - 0.7, 0.45);
    return foam * saturate(sea.surf * 4.0) * saturate(width / footprint);
}

// In metres from the eye. Beyond it, waves are only shading.
const SWELL_RANGE = 450.0;

// The tallest breaker. It never hides the horizon from one who stands on the beach.
fn breaker_height() -> f32 {
    // In metres upwind of the eye. One place decides for all, so that a crest has no steps.
    const OFFSHORE = 80.0;
    let surf = world.sea.surf * exposure_at(world.sea, world.frame.eye.xz - world.sea.downwind * OFFSHORE);
    return min(2.6 * sqrt(surf), (world.frame.eye.y - world.sea.level) * 0.8);
}

// The height of the swell in x, and in y how far it has broken. Waves slow down as the water shoals, so their
// crests follow its depth, and crowd together towards the shore.
fn swell_at(place: vec2f, tallest: f32) -> vec2f {
    // In seconds. A wave breaks where it is this share of the depth.
    const PERIOD = 7.5;
    const BREAKING = 0.6;
    // The share of a wave that is its front.
    const FRONT = vec2f(0.4, 0.09);
    let depth = max(world.sea.level - faceted_height(heights, world.rings, place), 0.0);
    let crowding = clamp(0.09 / max(shadow_at(place).w, 0.02), 0.75, 2.6);
    let along = noise2(place / 37.0).z + noise2(place / 9.0).z * 0.22;
    let phase = sqrt(depth + 0.1) * crowding + world.sea.seconds / PERIOD + along * 0.25;
    // Each wave has stretches where it is higher, and breaks sooner.
    let own = tallest * (0.56 + 0.44 * noise2(place / 16.0 + floor(phase) * 7.7).z);
    let shoaling = own / (BREAKING * depth + 1e-3);
    let front = mix(FRONT.x, FRONT.y, saturate(shoaling));
    let within = fract(phase);
    let behind = saturate((within - front) / (1.0 - front));
    let profile = select(pow(1.0 - behind, 2.5), smoothstep(0.0, front, within), within < front);
    let height = min(own * saturate(shoaling * 2.0 + 0.1), BREAKING * depth) * saturate(3.0 - depth * 0.12);
    // The crest spills first. Then the whole front is white, and leaves a train of foam.
    let spilt = saturate((shoaling - 0.75) * 3.5);
    let tumbling = saturate((within / front - 1.0 + spilt * 1.25) * 4.0) * saturate(spilt * 6.0);
    let foam = select(spilt * (1.0 - 0.9 * sqrt(behind)), tumbling, within < front);
    let fading = saturate(3.0 - 3.0 * distance(place, world.frame.eye.xz) / SWELL_RANGE);
    // White water boils up in heaps.
    let boiling = place / (0.5 + tallest * 0.5) + world.sea.seconds * 0.6;
    let heaps = 1.0 - foam * (0.25 + 0.3 * noise2(boiling).z + 0.15 * noise2(boiling * 2.7).z);
    return vec2f(height * profile * min(heaps, 1.0), foam) * fading;
}

// Where a ray from the eye meets the swell, given where it meets the level sea.
fn swell_span(ray: vec3f, level_span: f32) -> f32 {
    const STEPS = 14.0;
    const HALVINGS = 5;
    let tallest = breaker_height();
    let over = world.frame.eye.y - world.sea.level;
    var clear = level_span * (1.0 - tallest / over);
    let last = min(level_span, SWELL_RANGE);
    let stride = pow(last / clear, 1.0 / STEPS);
    var found = level_span;
    var halved = 0;
    while halved < HALVINGS && (halved > 0 || clear < last * 0.999) {
        let span = select(clear * stride, 0.5 * (clear + found), halved > 0);
        let is_under = over + ray.y * span <= swell_at(world.frame.eye.xz + ray.xz * span, tallest).x;
        found = select(found, span, is_under);
        clear = select(span, clear, is_under);
        halved += i32(is_under || halved > 0);
    }
    return found;
}

// The sea's waves near a shore that is `run` metres away.
fn with_surf(open: Waves, own: WaterUniforms, point: vec3f, run: f32, footprint: f32, is_sea: bool) -> Waves {
    let place = point.xz;
    var sea = own;
    sea.surf *= select(1.0, exposure_at(sea, place), is_sea);
    var waves = open;
    let patchiness = select(0.0, noise2(place / (40.0 + own.surf * 120.0)).z * 0.6, IS_HIGH);
    // Old foam is drawn out into lace.
    // A breaker's face is steep, so height counts as distance downwind.
    let unrolled = place - own.downwind * ((point.y - own.level) * 1.5);
    var cells = noise2(unrolled / 1.1 + waves.churn * 0.4).z;
    if IS_HIGH {
        cells += 0.5 * noise2(unrolled.yx / 0.35).z + 0.25 * noise2(unrolled / 0.11).z;
    }
    let lace = (0.35 - abs(cells)) * resolved(1.0 + 8.0 * (point.y - own.level), footprint);
    var foam = foam_at(sea, run, waves, patchiness, lace * 1.6, footprint);
    if HAS_SWELL && is_sea {
        let step = max(footprint * 0.3, 0.2);
        let tallest = breaker_height();
        var swells: mat3x2f;
        for (var index = 0; index < 3; index++) {
            let aside = vec2f(vec2i(index) == vec2i(1, 2)) * step;
            swells[index] = swell_at(place + aside, tallest);
        }
        let slope = (vec2f(swells[1].x, swells[2].x) - swells[0].x) / step;
        waves.normal = normalize(waves.normal - vec3f(slope.x, 0.0, slope.y));
        let white = max(swells[0].y, saturate(0.7 - run * 0.4));
        let near = saturate(3.0 - 3.0 * distance(place, world.frame.eye.xz) / SWELL_RANGE);
        let broken = soft_step(white * 1.35 + lace + waves.churn * 0.25 - 0.65, 0.22);
        foam = mix(foam, broken * saturate(white * 8.0), near);
        waves.bubbles = max(waves.bubbles, saturate(swells[0].y * 0.6 + swells[0].x * 0.9) * near);
        waves.churn = mix(waves.churn, 0.8, saturate(swells[0].x * 1.5));
    }
    waves.churn += lace * 1.5;
    waves.foam = max(waves.foam, foam);
    return waves;
}
