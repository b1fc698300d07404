// Which layer of a material shows where. Whatever paints, plants or exports the ground asks `layer_weights`.

// A point of the ground, with what the derived maps say of it.
struct Site {
    position: vec3f,
    normal: vec3f,
    flow: f32,
    sediment: f32,
    // -1 in creases, 1 on crests.
    ridge: f32,
    // From `patches_at`.
    patches: vec2f,
    // -1 where plants were cleared with the brush, 1 where they were sown.
    density_mask: f32,
    // Metres between the samples that the normal came from.
    cell: f32,
    // Metres of ground that one sample of the picture covers.
    footprint: f32,
}

// What the ground does below the size of a cell.
struct Detail {
    // Gradients of rolling soil and of broken rock.
    swell: vec3f,
    crag: vec3f,
    // The gradient and the height of the tree crowns.
    crown: vec4f,
    // Two unrelated noises, rich in every scale, that fray the edges of layers.
    fray: vec2f,
    // The finest scales alone.
    speckle: f32,
    // Negative in the cracks of the rock.
    crack: f32,
}

// Two unrelated noises from about -1 to 1, from a valley's width down to a meadow's.
fn patches_at(ground: vec2f) -> vec2f {
    var place = ground / 1300.0;
    var sum = vec2f(0.0);
    var weight = 0.55;
    for (var octave = 0; octave < 4; octave++) {
        place = NEXT_OCTAVE_2 * place * 1.1;
        sum += weight * vec2f(noise2(place).z, noise2(place.yx + 41.7).z);
        weight *= 0.72;
    }
    return sum;
}

const CROWN_OCTAVE = 4;

fn detail_at(site: Site) -> Detail {
    var detail: Detail;
    // Rock breaks into forms that are taller than they are wide.
    let stretch = vec3f(1.0, 0.7, 1.0);
    var turn = TURN_3;
    var size = 112.0;
    var weight = 0.42;
    var broken = 0.8;
    for (var octave = 0; octave < 13 && size > site.footprint * 0.8; octave++) {
        let noise = noise3(turn * (site.position * stretch / size));
        let seen = resolved(size, site.footprint);
        // The heights already hold the forms that are larger than a cell.
        let missing = seen * saturate(2.0 - size / (1.5 * site.cell));
        let gradient = (noise.xyz * turn) * stretch;
        detail.swell += gradient * missing;
        detail.crag += gradient * (missing * clamp(noise.w * 12.0, -1.0, 1.0) * broken);
        // Some faces are clean slabs, and others are shattered.
        broken = mix(broken, 0.75 + noise.w * 0.9, 0.6 * seen);
        detail.crack += (min(abs(noise.w), 0.3) - 0.23) * missing;
        detail.fray += vec2f(noise.w, (noise.x + noise.y + noise.z) * 0.5) * (seen * weight);
        detail.speckle = mix(detail.speckle, detail.speckle * 0.7 + noise.w, seen);
        if octave == CROWN_OCTAVE {
            detail.crown = vec4f(gradient, noise.w) * seen;
        }
        turn = TURN_3 * turn;
        size *= 0.5;
        weight *= 0.8;
    }
    return detail;
}

struct Layers {
    // The shares of rock, soil, cover and cap, which sum to 1.
    weights: vec4f,
    // The share of the cover that is under trees.
    forest: f32,
    // The share of the ground that beach or stream hides.
    sand: f32,
    stream: f32,
    // 0 at the waterline, 1 at the summit.
    altitude: f32,
}

fn window(bounds: vec2f, altitude: f32, width: f32) -> f32 {
    return soft_step(altitude - bounds.x, width) * soft_step(bounds.y - altitude, width);
}

fn layer_weights(palette: Palette, site: Site, detail: Detail) -> Layers {
    let above = site.position.y - palette.waterline;
    let altitude = clamp(above / palette.relief, palette.altitudes.x, palette.altitudes.y);
    let steepness = degrees(acos(clamp(site.normal.y, -1.0, 1.0)));
    let tilt = saturate(steepness / 25.0);
    // Loose matter is swept from crests and gathers in creases.
    let slope = steepness + (detail.fray.x * 11.0 + site.ridge * 7.0 + site.patches.x * 4.0 - site.sediment * 5.0) * tilt;
    // North faces keep their snow and their damp.
    let shaded = -site.normal.z;
    // Edges are crisp from near by; from afar, a pixel holds both sides.
    let blur = 0.35 + 0.65 * saturate(site.footprint / 25.0);
    let wander = site.patches.x * 0.1 + detail.fray.y * 0.07;

    let soil = window(palette.soil_window, altitude + wander, 0.04) * soft_step(palette.soil_slope - slope, 4.0 * blur);
    // Plants climb higher along the drainage, but not up live scree.
    let harshness = altitude + wander + site.ridge * 0.04 - site.flow * 0.08 + site.sediment * tilt * 0.12;
    var cover = window(palette.cover_window, harshness, 0.09 * blur) * soft_step(palette.cover_slope - slope, 5.0 * blur);
    let cold = altitude - wander - site.ridge * 0.13 + shaded * 0.13 + site.flow * 0.1;
    var cap = window(palette.cap_window, cold, 0.025 * blur) * soft_step(palette.cap_slope - slope, 3.5 * blur);

    // A gentle shelf builds a wide beach; a cliff is washed bare.
    let shelf = soft_step(17.0 - slope, 9.0);
    let reach = palette.beach * 14.0 * shelf * (1.0 + site.patches.y * 0.7 + detail.fray.x * 0.6);
    let sand = palette.has_shore * shelf * soft_step(reach - above, 0.25 + reach * 0.2);
    let dry = 1.0 - palette.has_shore * soft_step(1.0 + palette.beach * 9.0 * (1.0 + detail.fray.y) - above, 0.8);
    cover *= dry;
    cap *= dry;

    let tree_line = saturate((harshness - palette.cover_window.y + 0.42) / 0.3);
    let welcome = site.patches.y * 0.6 + detail.fray.y * 0.3 + (tilt - 0.6) * 0.25 + shaded * 0.45 - site.ridge * 0.18 + site.flow * 0.3
        - site.sediment * (1.0 - tilt) * 0.35 + detail.crown.w * 0.22;
    let stand = welcome + (palette.forest - 0.5) * 1.9 - tree_line * tree_line * 1.8 + site.density_mask * 3.0;
    let forest = soft_step(stand, 0.14 * blur) * saturate(palette.forest * 20.0 + site.density_mask * 4.0);

    let wet = site.flow + detail.fray.x * 0.03 - (1.0 - 0.3 * palette.streams);
    let stream = soft_step(wet, 0.03 * blur) * saturate(palette.streams * 10.0) * saturate(above);

    var weights = vec4f(1.0 - soil, soil, 0.0, 0.0);
    weights = mix(weights, vec4f(0.0, 0.0, 1.0, 0.0), cover);
    weights = mix(weights, vec4f(0.0, 0.0, 0.0, 1.0), cap);
    return Layers(weights, forest, sand, stream, altitude);
}
