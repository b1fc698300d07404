// The large forms and the warp. The twin of `landform.rs`, which explains them. The prelude sets SHAPE.

fn warped(point: vec2f) -> vec2f {
    let place = point * params.frequency * 1.3;
    let push = vec2f(wobble(place, params.seed ^ 0x1100u, 2u), wobble(place, params.seed ^ 0x1200u, 2u));
    return point + push * (params.warp * 0.3 / params.frequency);
}

fn formed(point: vec2f, relief: f32, cell: f32) -> f32 {
    let place = point / params.radius;
    var form = relief;
    switch SHAPE {
        case 1u: { form = island(place, relief); }
        case 2u: { form = coast(place, relief); }
        case 3u: { form = rift(place, relief); }
        case 4u: { form = dome(place, relief); }
        case 5u: { form = crater(place, relief); }
        case 6u: { form = volcano(place, relief); }
        case 7u: { form = mesas(place, relief); }
        default: {}
    }
    return mix(relief, form, params.amount) + crater_field(point, cell);
}

fn ragged_distance(point: vec2f, ragged: f32) -> f32 {
    return length(point) + ragged * saturate(length(point)) * wobble(point * 1.4, params.seed ^ 0x2100u, 4u);
}

fn shore(inland: f32, rise: f32, relief: f32) -> f32 {
    let seabed = 0.3 * inland / (1.0 - 0.4 * min(inland, 0.0));
    return select(seabed, rise * mix(1.0, max(relief, 0.0) + 0.04, params.noise), inland > 0.0);
}

fn island(point: vec2f, relief: f32) -> f32 {
    let inland = 0.95 - ragged_distance(point, 0.25) + 0.35 * params.noise * (relief - 0.6);
    return shore(inland, inland * (0.6 + 0.4 * inland), relief);
}

fn coast(point: vec2f, relief: f32) -> f32 {
    let bays = 0.25 * wobble(point * 1.1, params.seed ^ 0x2100u, 4u);
    let inland = 0.55 - dot(point, params.facing) + bays + 0.6 * params.noise * (relief - 0.6);
    let left = 1.0 - saturate(inland);
    return shore(inland, 1.0 - left * left, relief);
}

fn rift_bend(along: f32) -> f32 {
    return wobble(vec2f(along * 0.55, 0.0), params.seed ^ 0x2200u, 3u);
}

fn rift(point: vec2f, relief: f32) -> f32 {
    let along = dot(point, params.facing);
    let bend = 0.7 * (rift_bend(along) - rift_bend(0.0));
    let across = abs(point.x * params.facing.y - point.y * params.facing.x + bend);
    let wall = across * (1.0 + 0.4 * wobble(point * 1.6, params.seed ^ 0x2100u, 3u));
    return mix(1.0, relief, params.noise) * ease(0.0, 0.7, wall) + 0.03 * along / (2.0 + abs(along));
}

fn dome(point: vec2f, relief: f32) -> f32 {
    let away = saturate(0.8 * ragged_distance(point, 0.15));
    let swell = (1.0 - away * away) * (1.0 - away * away);
    return swell + params.noise * (relief - 0.5) * (0.3 + 0.5 * swell);
}

fn bowl(away: f32, sharpness: f32) -> f32 {
    let outside = saturate(2.0 - away);
    let wall = smooth_max(1.25 * away * away - 0.95, -0.7, 0.25);
    return smooth_min(wall, 0.3 * outside * outside * outside + 0.3 * saturate(1.0 - away), sharpness);
}

fn crater(point: vec2f, relief: f32) -> f32 {
    let away = 1.3 * ragged_distance(point, 0.07);
    let peak = 1.0 - ease(0.0, 0.24, away);
    let rough = 0.15 + 0.45 * ease(0.35, 1.0, away) + peak;
    return 0.7 + bowl(away, 0.06) + 0.22 * peak * peak + params.noise * (relief - 0.5) * rough;
}

fn volcano(point: vec2f, relief: f32) -> f32 {
    let away = ragged_distance(point, 0.12);
    let fall = 1.0 + away * (0.8 + 0.25 * away);
    let vent = 0.9 + 22.0 * away * away + 0.15 * dot(point, params.facing);
    return smooth_min(1.2 / (fall * fall * fall), vent, 0.02)
        + 0.3 * params.noise * (relief - 0.5) * (0.25 + 0.75 * saturate(away));
}

// The offset from one of the nine jittered points round a place in xy, and its random in zw.
fn scattered(place: vec2f, seed: u32, jitter: f32, which: i32) -> vec4f {
    let cell = vec2i(floor(place)) + vec2i(which % 3, which / 3) - 1;
    let centre = vec2f(cell) + 0.5 + signed_pair(hash(cell, seed)) * jitter;
    return vec4f(place - centre, signed_pair(hash(cell, seed ^ 0x55u)) * 0.5 + 0.5);
}

fn mesas(point: vec2f, relief: f32) -> f32 {
    let place = turn(point * 1.5);
    let bent = place
        + 0.16 * vec2f(noise(place * 2.3, params.seed ^ 0x2300u), noise(place * 2.3, params.seed ^ 0x2400u));
    let alcoves = 0.07 * (abs(wobble(place * 6.0, params.seed ^ 0x2100u, 1u)) - 0.3);
    let flutes = 0.02 * wobble(place * 17.0, params.seed ^ 0x2500u, 3u);
    var tallest = 0.0;
    for (var which = 0; which < 9; which++) {
        let mesa = scattered(bent, params.seed ^ 0x2600u, 0.36, which);
        let inside = 0.06 + 0.33 * mesa.z * mesa.z * mesa.z - length(mesa.xy) + alcoves;
        let foot = saturate(1.0 + (inside + 0.3 * flutes) / 0.3);
        let apron = foot * (0.2 + 0.8 * foot * foot * foot) * foot;
        let profile = 0.48 * apron + 0.52 * ease(0.0, 0.022, inside + flutes);
        tallest = max(tallest, profile * (0.35 + 0.35 * mesa.z + 0.3 * mesa.w));
    }
    return tallest + 0.3 * params.noise * relief;
}

fn crater_field(point: vec2f, cell: f32) -> f32 {
    var place = point * 3.0;
    var spacing = 1.0 / 3.0;
    var sum = 0.0;
    for (var octave = 0u; octave < 7u && params.craters > 0.0; octave++) {
        let visible = saturate(spacing / (6.0 * cell) - 1.0);
        place = turn(place);
        for (var which = 0; which < 9; which++) {
            let impact = scattered(place, params.seed ^ (0x3000u + octave), 0.5, which);
            let radius = 0.1 + 0.22 * impact.z * impact.z;
            let freshness = saturate((params.craters * 0.8 - impact.w) / 0.8);
            let away = length(impact.xy) / radius;
            let worn = bowl(away, 0.5 - 0.42 * freshness) * ease(2.0, 1.5, away);
            sum += worn * radius * spacing * visible * 5.0 * freshness * (0.4 + 0.6 * freshness);
        }
        place *= 2.0;
        spacing *= 0.5;
    }
    return sum;
}
