// Traces paths from the eye. A thread starts its pixel's next path as soon as one ends, so that none stands idle.

const DRY = 0xffffffffu;
// No light that has been scattered is let in brighter than this, or it would leave a speck for thousands of samples.
const BRIGHTEST = 12.0;

struct Path {
    origin: vec3f,
    ray: vec3f,
    weight: vec3f,
    light: vec3f,
    // Of the ray's direction, or 0 if no light sample competes with it.
    density: f32,
    bounces: u32,
    // Of the beam, where it starts.
    width: f32,
    is_sharp: bool,
    is_off_metal: bool,
    // Whether the sun and the stars show along it.
    sees_heavens: bool,
    // Which water it is in.
    water: u32,
}

fn path_from(pixel: vec2f, dice: vec2f) -> Path {
    let across = (pixel / job.size * 2.0 - 1.0) * vec2f(1.0, -1.0);
    var origin = world.frame.eye;
    var ray = ahead_of(across);
    if job.is_all_round != 0u {
        let bearing = on_circle(across.x * 0.5);
        let rise = on_circle(across.y * 0.25);
        ray = (world.frame.forward * bearing.x + world.frame.right * bearing.y) * rise.x + UP * rise.y;
    } else {
        let turn = on_circle(dice.y);
        let aside = (world.frame.right * turn.x + world.frame.up * turn.y) * (sqrt(dice.x) * job.aperture);
        origin += aside * job.focus;
        ray -= aside;
    }
    let is_wet = HAS_WATER && origin.y < world.sea.level && (!IS_BLOCK || all(abs(origin.xz) < world.rings.reach));
    return Path(origin, normalize(ray), vec3f(1.0), vec3f(0.0), 0.0, 0u, 0.0, true, false, true, select(DRY, 0u, is_wet));
}

fn add_light(path: ptr<function, Path>, light: vec3f) {
    let added = (*path).weight * light;
    (*path).light += added * select(min(BRIGHTEST / (luminance(added) + 1e-9), 1.0), 1.0, (*path).is_sharp || IS_CLAY);
}

// The air or the water between the start of the ray and its end.
fn cross_medium(path: ptr<function, Path>, span: f32, is_sky: bool, noise: f32) {
    let origin = (*path).origin;
    if HAS_ANY_WATER && (*path).water != DRY {
        let sea = lists.waters[(*path).water];
        let is_eye = (*path).bounces == 0u;
        let sunlit = air_sunlit(shadow_at(origin.xz), world.shadows, sea.level, 8.0) * under_clouds(origin);
        // The eye adapts to the deep.
        let through = water_transmittance(sea, span * select(1.0, 0.5, is_eye));
        add_light(path, deep_light(sea, sunlit) * (1.0 - through) * select(1.0, 2.5, is_eye));
        (*path).weight *= through;
    } else if (*path).is_sharp && !IS_CLAY {
        let haze = haze_from(origin, (*path).ray, span * select(1.0, 0.1 + span * 1e-6, IS_BLOCK), is_sky, noise);
        add_light(path, haze.added);
        (*path).weight *= haze.through;
    }
}

fn is_finite(numbers: vec3f) -> bool {
    return (bitcast<u32>(numbers.x + numbers.y + numbers.z) & 0x7f800000u) != 0x7f800000u;
}

fn sky_light(path: Path, noise: f32) -> vec3f {
    if IS_CLAY {
        return job.clay_sky;
    }
    let drifted = path.origin - vec3f(world.frame.drift.x, 0.0, world.frame.drift.y);
    var clouds = clouds_seen(cloud_picture, linear, world.panorama, drifted, path.ray);
    if MARCHES_CLOUDS && path.sees_heavens && path.ray.y > 0.0 {
        var here = world.panorama;
        here.eye = vec3f(drifted.x, min(drifted.y, here.base - 1.0), drifted.z);
        clouds = marched_clouds(here, path.ray, noise * 0.05);
    }
    // Clouds have edges too bright to light the land without specks, so for that they are blurred.
    var sky = sky_behind(clouds, path.ray, clear_sky(path.ray), path.sees_heavens, select(0.06, 0.0, path.is_sharp));
    if HAS_OBJECTS && path.is_off_metal {
        sky += sun_found(path.origin, path.ray, path.density);
    }
    return sky;
}

fn gather_lights(path: ptr<function, Path>, spot: Spot, sample: u32, key: u32, toss: f32) {
    let to_eye = -(*path).ray;
    for (var purpose = TO_SUN; purpose <= select(TO_SUN, TO_LAMP, HAS_LAMPS); purpose++) {
        var dice = vec2f(0.0);
        if !IS_CLAY || HAS_LAMPS {
            dice = sobol(sample, key + 2u + purpose);
        }
        var beam = sun_beam(spot, to_eye, dice);
        if HAS_LAMPS && purpose == TO_LAMP {
            beam = lamp_beam(spot, to_eye, dice, toss);
        }
        if luminance(beam.light) > 0.0 || (!IS_NAN_DROPPED && !is_finite(beam.light)) {
            let start = spot.point + spot.face * select(-spot.margin, spot.margin, dot(beam.ray, spot.face) > 0.0);
            let hit = cast_ray(start, beam.ray, beam.span, purpose, true);
            if HAS_ANY_WATER && (*path).water != DRY {
                let sea = lists.waters[(*path).water];
                beam.light *= water_transmittance(sea, min(max(sea.level - spot.point.y, 0.0) * 1.3, beam.span));
            }
            let is_reached = select(hit.what == MISSED, hit.what == OBJECT && hit.which == beam.instance, beam.instance != NO_INSTANCE);
            add_light(path, beam.light * through_glass * f32(is_reached));
        }
    }
}

// Takes a path one surface further, and says whether it goes on. `first` learns what the eye saw.
fn advance(path: ptr<function, Path>, sample: u32, pixel_key: u32, first: ptr<function, Pixel>) -> bool {
    let key = pixel_key + 8u * (*path).bounces + 8u;
    let hit = cast_ray((*path).origin, (*path).ray, NOTHING, TO_SURFACE, (*path).bounces > 0u);
    let is_sky = hit.what == MISSED;
    let tosses = sobol(sample, key);
    cross_medium(path, min(hit.span, 1e6), is_sky, tosses.y);
    if is_sky {
        add_light(path, sky_light(*path, tosses.x));
        return false;
    }
    (*path).width += hit.span * select(0.2, job.pixel, (*path).is_sharp);
    var spot = spot_of(hit, (*path).origin, (*path).ray, (*path).width, (*path).is_sharp);
    if HAS_ANY_WATER && spot.kind == WATER && !spot.is_inside && tosses.y < spot.albedo.x {
        spot = Spot(spot.point, MATTE, spot.face, spot.normal, 0.0, vec3f(0.6), 0.0, false, spot.margin, 0u);
    }
    if (*path).bounces == 0u {
        (*first).albedo += select(spot.albedo, lists.waters[spot.water].colour, HAS_ANY_WATER && spot.kind == WATER);
        // A shape smaller than float32's steps at its place has no normal, which would spoil the denoiser.
        (*first).normal += select(-(*path).ray, spot.normal, is_finite(spot.normal));
        (*first).depth += hit.span / world.rings.shrink;
    }
    if HAS_LAMPS && spot.kind == GLOWING {
        let lamp = instances[hit.which].lamp;
        let competes = (*path).density > 0.0 && lamp != NO_INSTANCE;
        add_light(path, spot.albedo * spot.glow * select(1.0, share_of((*path).density, lamp_density(lists.lamps[lamp], (*path).origin)), competes));
        return false;
    }
    (*path).bounces++;
    if (*path).bounces >= job.depth {
        return false;
    }
    if !(*path).is_sharp && !IS_CLAY && spot.kind != GLASS && spot.kind != MATTE {
        spot.roughness = max(spot.roughness, 0.25);
    }
    if spot.kind != GLASS && !(spot.kind == METAL && spot.roughness == 0.0) && !(spot.kind == WATER && spot.is_inside) {
        gather_lights(path, spot, sample, key, fract(tosses.x * 61.0));
    }

    let bounce = scatter(spot, -(*path).ray, sobol(sample, key + 1u), tosses.x);
    let is_through = dot(bounce.ray, spot.face) < 0.0;
    if HAS_ANY_WATER && spot.kind == WATER && is_through {
        (*path).water = select(spot.water, DRY, spot.is_inside);
    }
    (*path).origin = spot.point + spot.face * select(spot.margin, -spot.margin, is_through);
    (*path).ray = bounce.ray;
    (*path).weight *= bounce.weight;
    (*path).density = bounce.density;
    (*path).is_sharp &= !bounce.is_diffuse;
    (*path).is_off_metal = spot.kind == METAL && bounce.density > 0.0;
    (*path).sees_heavens = (*path).is_sharp && bounce.density == 0.0 && (spot.kind != WATER || is_through);
    // Russian roulette ends the faint paths, and lets the survivors stand for them.
    let strongest = max((*path).weight.r, max((*path).weight.g, (*path).weight.b));
    let chance = select(saturate(strongest * 8.0), f32(strongest > 0.0), (*path).bounces == 1u && !IS_CLAY);
    (*path).weight /= max(chance, 1e-9);
    return fract(tosses.y * 37.0) < chance;
}

var<workgroup> is_noisy: atomic<u32>;

@compute @workgroup_size(8, 8)
fn trace(@builtin(global_invocation_id) id: vec3u) {
    let place = vec2u(id.x, id.y + job.first_row) * job.stride;
    let is_on_sheet = all(place < job.sheet_size);
    let index = select(0u, place.y * job.sheet_size.x + place.x, is_on_sheet);
    var pixel = sheet[index];
    // A block of pixels stops together, once the noise in all of them is below what a screen can show.
    let mean = luminance(pixel.light) / pixel.samples;
    if is_on_sheet && !(variance_of(pixel) < job.tolerance * job.tolerance * 4.0 * (mean + 0.02) * (1.0 + mean) * (1.0 + mean)) {
        atomicStore(&is_noisy, 1u);
    }
    workgroupBarrier();
    if !is_on_sheet || pixel.samples < job.done || (job.tolerance > 0.0 && atomicLoad(&is_noisy) == 0u) {
        return;
    }

    let position = place + job.sheet_corner;
    let key = hash(position.x + (position.y << 16u));
    var path: Path;
    var goes_on = false;
    while pixel.samples < job.samples {
        let sample = u32(pixel.samples);
        if !goes_on {
            var lens = vec2f(0.0);
            if HAS_BLUR {
                lens = sobol(sample, key + 1u);
            }
            path = path_from(vec2f(position) + sobol(sample, key), lens);
        }
        goes_on = advance(&path, sample, key, &pixel);
        if !goes_on {
            let is_sound = is_finite(path.light) && (IS_NAN_DROPPED || is_finite(path.weight));
            let spoilt = select(path.light + path.weight, vec3f(0.0), IS_NAN_DROPPED);
            let light = select(spoilt, clamp(path.light, vec3f(0.0), vec3f(6e4)), is_sound);
            pixel.light += light;
            pixel.squares += luminance(light) * luminance(light);
            pixel.samples += 1.0;
        }
    }
    sheet[index] = pixel;
}
