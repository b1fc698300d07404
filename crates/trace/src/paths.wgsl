// The path tracer's kernel.
//
// A path starts at the lens. At each surface it samples the sun and one lamp, and then goes on in a direction
// that the BSDF picks, until it reaches the sky, a glowing object or the depth limit, or loses at Russian
// roulette. Where both ways can find a light, the power heuristic weighs them.
//
// Paths differ greatly in length, so a thread does not trace one path but takes one step at a time, and
// starts its pixel's next path as soon as one ends. No thread then stands idle for its neighbours. Random
// numbers depend only on the pixel, the sample and the bounce, so neither tiles nor slices change a picture.

const DRY = 0xffffffffu;
// No scattered light is let in brighter than this, or it would leave a speck for thousands of samples.
const BRIGHTEST_SCATTERED = 12.0;
// A sample fits a half float, as an EXR needs.
const BRIGHTEST_SAMPLE = 6e4;
// The angle by which a ray's cone widens after a diffuse bounce. It only picks how much detail is shaded.
const DIFFUSE_SPREAD = 0.2;
// The same towards a light: the sun's width.
const SHADOW_SPREAD = 0.009;
// Mirrors and water that are met after a diffuse bounce are made this rough, which blurs caustics away.
const REGULARISED_ROUGHNESS = 0.25;
// Paths whose throughput is under the inverse of this play Russian roulette.
const ROULETTE_GAIN = 8.0;

// Which set of Sobol points serves what, counted from a pixel's key and then from each bounce's.
const PIXEL_KEY = 0u;
const LENS_KEY = 1u;
const KEYS_PER_BOUNCE = 8u;
const CHOICE_KEY = 0u;
const BSDF_KEY = 1u;
const LIGHT_KEY = 2u;

struct Path {
    origin: vec3f,
    ray: vec3f,
    throughput: vec3f,
    radiance: vec3f,
    // Of the ray's direction, or 0 if no light sample competes with it.
    pdf: f32,
    bounces: u32,
    // The width of the ray's cone, where it starts.
    footprint: f32,
    // Whether it has had no diffuse bounce.
    is_specular: bool,
    is_off_metal: bool,
    // Whether the sun's disc and the stars show along it.
    sees_celestial: bool,
    // Which water it is in.
    water: u32,
    // Whether it has just gone into a river or a lake, whose whole effect is counted at the surface.
    is_wading: bool,
}

// A thin lens, a map, or a panorama by longitude and latitude.
fn camera_path(pixel: vec2f, lens: vec2f) -> Path {
    let frame = world.frame;
    let across = (pixel / params.size * 2.0 - 1.0) * vec2f(1.0, -1.0);
    var origin = frame.eye;
    var ray = ahead_of(across, frame.map_depth);
    if params.is_panorama != 0u {
        let bearing = on_circle(across.x * 0.5);
        let rise = on_circle(across.y * 0.25);
        ray = (frame.forward * bearing.x + frame.right * bearing.y) * rise.x + UP * rise.y;
    } else if frame.map_depth > 0.0 {
        origin += (ray - frame.forward) * frame.map_depth;
        ray = frame.forward;
    } else {
        let turn = on_circle(lens.y);
        let aside = (frame.right * turn.x + frame.up * turn.y) * (sqrt(lens.x) * params.aperture);
        origin += aside * params.focus;
        ray -= aside;
    }
    let is_over_sea = !IS_BLOCK || all(abs(origin.xz) < world.rings.reach);
    var path: Path;
    path.origin = origin;
    path.ray = normalize(ray);
    path.throughput = vec3f(1.0);
    path.is_specular = true;
    path.sees_celestial = true;
    path.water = select(DRY, THE_SEA, HAS_WATER && origin.y < world.sea.level && is_over_sea);
    return path;
}

fn add_light(path: ptr<function, Path>, radiance: vec3f) {
    let added = (*path).throughput * radiance;
    let clamped = min(BRIGHTEST_SCATTERED / (luminance(added) + 1e-9), 1.0);
    (*path).radiance += added * select(clamped, 1.0, (*path).is_specular || IS_CLAY);
}

// Other rays look up the panorama.
fn marches_clouds(path: Path) -> bool {
    return MARCHES_CLOUDS && path.is_specular && (path.sees_celestial || path.bounces == 1u);
}

// The air or the water between the start of the ray and its end, by the viewport's own formulas.
fn cross_medium(path: ptr<function, Path>, span: f32, is_sky: bool, noise: f32) {
    let origin = (*path).origin;
    if HAS_ANY_WATER && (*path).water != DRY {
        let sea = tables.waters[(*path).water];
        let sunlit = air_sunlit(shadow_at(origin.xz), world.shadows, sea.level, 8.0) * under_clouds(origin);
        // An eye under water adapts to the deep.
        let is_eye = (*path).bounces == 0u;
        let through = water_transmittance(sea, span * select(1.0, 0.5, is_eye));
        add_light(path, deep_light(sea, sunlit) * (1.0 - through) * select(1.0, 2.5, is_eye));
        (*path).throughput *= through;
    } else if (*path).is_specular && !IS_CLAY {
        // A block is a model on a table, with little air round it.
        let hazy_span = span * select(1.0, 0.1 + span * 1e-6, IS_BLOCK);
        if MARCHES_CLOUDS && (*path).bounces == 0u {
            let falling = near_precipitation((*path).ray, span);
            add_light(path, falling.rgb);
            (*path).throughput *= falling.a;
        }
        if marches_clouds(*path) {
            let clouds = clouds_in_scene(origin, (*path).ray, select(hazy_span, NOTHING, is_sky), noise);
            add_light(path, clouds.light);
            (*path).throughput *= clouds.through;
        }
        let haze = haze_from(origin, (*path).ray, hazy_span, is_sky, noise);
        add_light(path, haze.added);
        (*path).throughput *= haze.through;
    }
}

// By the bits, since a compiler may assume that there are no NaNs.
fn is_finite(numbers: vec3f) -> bool {
    return (bitcast<u32>(numbers.x + numbers.y + numbers.z) & 0x7f800000u) != 0x7f800000u;
}

fn sky_light(path: Path) -> vec3f {
    if IS_CLAY {
        return params.clay_sky;
    }
    let clouds = select(panorama_clouds(path.origin, path.ray), NO_CLOUDS, marches_clouds(path));
    // Clouds have edges too bright to light the land without specks, so for that they are blurred.
    let blur = select(0.06, 0.0, path.is_specular);
    var sky = sky_behind(clouds, path.ray, clear_sky(path.ray), path.sees_celestial, blur);
    if HAS_OBJECTS && path.is_off_metal {
        sky += sun_from_bsdf_sample(path.origin, path.ray, path.pdf);
    }
    return sky;
}

// Where a ray must start that leaves a surface on its front, or on its back.
fn offset_origin(surface: SurfaceInteraction, is_front: bool) -> vec3f {
    return surface.point + surface.geometric_normal * select(-surface.epsilon, surface.epsilon, is_front);
}

// One loop serves the sun, a lamp and the sun in the air between trees, so that the kernel holds one copy of
// the walks for all.
fn sample_lights(path: ptr<function, Path>, surface: SurfaceInteraction, sample: u32, key: u32, choice: f32) {
    let to_eye = -(*path).ray;
    let last = select(TO_SUN, TO_LAMP, HAS_LAMPS);
    let is_in_wood_air = IS_AMONG_TREES && (*path).bounces == 1u && (*path).water == DRY;
    for (var turn = TO_SUN; turn <= last + u32(is_in_wood_air); turn++) {
        let purpose = select(turn, TO_SUN, turn > last);
        var u = vec2f(0.0);
        if !IS_CLAY || HAS_LAMPS {
            u = owen_sobol(sample, key + LIGHT_KEY + purpose);
        }
        var direct = sample_sun(surface, to_eye, u);
        if HAS_LAMPS && purpose == TO_LAMP {
            direct = sample_lamp(surface, to_eye, u, choice);
        }
        var origin = offset_origin(surface, dot(direct.ray, surface.geometric_normal) > 0.0);
        if IS_AMONG_TREES && turn > last {
            let air = wood_air((*path).ray, distance((*path).origin, surface.point), choice);
            (*path).radiance -= (*path).throughput * (air.from_sun + air.lost);
            origin = (*path).origin + (*path).ray * (air.span * choice);
            direct = LightSample(world.weather.to_sun, NOTHING, air.from_sun, NO_INSTANCE);
        }
        if luminance(direct.light) > 0.0 || (!IS_NAN_DROPPED && !is_finite(direct.light)) {
            cone = vec2f((*path).footprint, select(DIFFUSE_SPREAD, SHADOW_SPREAD, (*path).is_specular));
            let hit = cast_ray(origin, direct.ray, direct.span, purpose, true);
            if HAS_ANY_WATER && (*path).water != DRY {
                // Refraction keeps light from slanting much, whatever the height of the sun.
                const SLANT = 1.3;
                let sea = tables.waters[(*path).water];
                let depth = max(sea.level - surface.point.y, 0.0);
                direct.light *= water_transmittance(sea, min(depth * SLANT, direct.span));
            }
            let hits_its_object = hit.kind == OBJECT && hit.index == direct.instance;
            let is_reached = select(hit.kind == MISSED, hits_its_object, direct.instance != NO_INSTANCE);
            add_light(path, direct.light * through_glass * f32(is_reached));
        }
    }
}

// Adds what the eye saw first to the sums that the denoiser and the AOVs read.
fn record_first_hit(pixel: ptr<function, Pixel>, surface: SurfaceInteraction, ray: vec3f, span: f32) {
    let is_water = HAS_ANY_WATER && surface.kind == WATER;
    (*pixel).albedo += select(surface.albedo, tables.waters[surface.water].colour, is_water);
    // A shape smaller than float32's steps at its place has no normal, which would spoil the denoiser.
    (*pixel).normal += select(-ray, surface.normal, is_finite(surface.normal));
    (*pixel).depth += span / world.rings.shrink;
}

// How far a path goes to the sea. At a river's mouth, `chance` picks which of the two it meets.
fn span_to_sea(path: Path, chance: f32) -> f32 {
    var span = select(hit_sea(path.origin, path.ray), NOTHING, path.is_wading);
    let place = path.origin.xz + path.ray.xz * min(span, 1e6);
    if HAS_RIVERS && path.water == DRY && path.is_specular {
        let side = waterside_at(heights, world.rings, place / world.rings.shrink);
        span = select(span, NOTHING, side.outside < 0.0 && chance < side.stream.banked);
    }
    return span;
}

// Takes a path one surface further, and says whether it goes on.
fn extend_path(path: ptr<function, Path>, sample: u32, pixel_key: u32, pixel: ptr<function, Pixel>) -> bool {
    let key = pixel_key + KEYS_PER_BOUNCE * ((*path).bounces + 1u);
    cone = vec2f((*path).footprint, select(DIFFUSE_SPREAD, params.pixel_angle, (*path).is_specular));
    // Each serves further decisions too, through its later digits.
    let choices = owen_sobol(sample, key + CHOICE_KEY);
    var to_sea = NOTHING;
    if HAS_WATER {
        to_sea = span_to_sea(*path, fract(choices.x * 23.0));
    }
    var hit = cast_ray((*path).origin, (*path).ray, to_sea, TO_SURFACE, (*path).bounces > 0u);
    if HAS_WATER && hit.kind == MISSED && to_sea < NOTHING {
        hit.kind = SEA;
        // The swell stands over the level sea, and only the eye sees that.
        if HAS_SWELL && (*path).bounces == 0u {
            hit.span = swell_span((*path).ray, to_sea);
        }
    }
    let is_sky = hit.kind == MISSED;
    // Scattered light takes the bed for the water, which is about as dark.
    var fresh: FreshWaterHit;
    let is_dry = (*path).water == DRY && !(*path).is_wading;
    if HAS_RIVERS && !IS_CLAY && (*path).is_specular && is_dry && !is_sky && hit.kind != SEA {
        // The far ground has no channels, so the surface is put just before it.
        const CLEAR_OF_GROUND = 0.9997;
        fresh = fresh_water_before((*path).origin, (*path).ray, hit.span, hit.kind == LAND, 0.0);
        fresh.cover = f32(fresh.cover > 0.5);
        hit.kind = select(hit.kind, FRESH_WATER, fresh.cover > 0.0);
        hit.span = select(hit.span, min(fresh.span, hit.span * CLEAR_OF_GROUND), fresh.cover > 0.0);
    }
    cross_medium(path, min(hit.span, 1e6), is_sky, choices.y);
    if is_sky {
        add_light(path, sky_light(*path));
        return false;
    }
    (*path).footprint += hit.span * select(DIFFUSE_SPREAD, params.pixel_angle, (*path).is_specular);
    var surface =
        interaction_of(hit, fresh, (*path).origin, (*path).ray, (*path).footprint, (*path).is_specular);
    if HAS_ANY_WATER && surface.kind == WATER && !surface.is_inside && choices.y < surface.albedo.x {
        surface = as_foam(surface);
    }
    if (*path).bounces == 0u {
        record_first_hit(pixel, surface, (*path).ray, hit.span);
    }
    if HAS_LAMPS && surface.kind == GLOWING {
        let lamp = instances[hit.index].lamp;
        let weight = power_heuristic((*path).pdf, lamp_pdf(tables.lamps[lamp], (*path).origin));
        let could_be_sampled = (*path).pdf > 0.0 && lamp != NO_INSTANCE;
        add_light(path, surface.albedo * surface.glow * select(1.0, weight, could_be_sampled));
        return false;
    }
    if HAS_MAPS {
        add_light(path, surface.emitted);
    }
    (*path).bounces++;
    if (*path).bounces >= params.depth {
        return false;
    }
    if !(*path).is_specular && !IS_CLAY && (surface.kind == METAL || surface.kind == WATER) {
        surface.roughness = max(surface.roughness, REGULARISED_ROUGHNESS);
    }
    let is_mirror = surface.kind == METAL && surface.roughness == 0.0;
    if surface.kind != GLASS && !is_mirror && !(surface.kind == WATER && surface.is_inside) {
        sample_lights(path, surface, sample, key, fract(choices.x * 61.0));
    }

    let bounce = sample_bsdf(surface, -(*path).ray, owen_sobol(sample, key + BSDF_KEY), choices.x);
    let is_through = dot(bounce.ray, surface.geometric_normal) < 0.0;
    (*path).is_wading = HAS_RIVERS && hit.kind == FRESH_WATER && surface.kind == WATER && is_through;
    if (*path).is_wading {
        add_light(path, surface.shallows[1]);
        (*path).throughput *= surface.shallows[0];
    } else if HAS_ANY_WATER && surface.kind == WATER && is_through {
        (*path).water = select(surface.water, DRY, surface.is_inside);
    }
    (*path).origin = offset_origin(surface, !is_through);
    (*path).ray = bounce.ray;
    (*path).throughput *= bounce.weight;
    (*path).pdf = bounce.pdf;
    (*path).is_specular &= !bounce.is_diffuse;
    (*path).is_off_metal = surface.kind == METAL && bounce.pdf > 0.0;
    // The sun's glitter on water came from its light sample already.
    let is_off_water = surface.kind == WATER && !is_through;
    (*path).sees_celestial = (*path).is_specular && bounce.pdf == 0.0 && !is_off_water;
    // Russian roulette ends the faint paths after their first bounce, and the survivors stand for them.
    let strongest = max((*path).throughput.r, max((*path).throughput.g, (*path).throughput.b));
    let is_spared = (*path).bounces == 1u && !IS_CLAY;
    let survival = select(saturate(strongest * ROULETTE_GAIN), f32(strongest > 0.0), is_spared);
    (*path).throughput /= max(survival, 1e-9);
    return fract(choices.y * 37.0) < survival;
}

// Whether a pixel's noise would be under the tolerance after the film curve, whose slope is about
// 1 / (2 sqrt(mean + 0.02) (1 + mean)).
fn has_converged(pixel: Pixel) -> bool {
    let mean = luminance(pixel.radiance) / pixel.samples;
    let tolerance = params.tolerance;
    return variance_of(pixel) < tolerance * tolerance * 4.0 * (mean + 0.02) * (1.0 + mean) * (1.0 + mean);
}

fn add_sample(pixel: ptr<function, Pixel>, path: Path) {
    let is_sound = is_finite(path.radiance) && (IS_NAN_DROPPED || is_finite(path.throughput));
    let spoilt = select(path.radiance + path.throughput, vec3f(0.0), IS_NAN_DROPPED);
    let radiance = select(spoilt, clamp(path.radiance, vec3f(0.0), vec3f(BRIGHTEST_SAMPLE)), is_sound);
    (*pixel).radiance += radiance;
    (*pixel).squares += luminance(radiance) * luminance(radiance);
    (*pixel).samples += 1.0;
}

var<workgroup> is_noisy: atomic<u32>;

@compute @workgroup_size(8, 8)
fn trace(@builtin(global_invocation_id) id: vec3u) {
    let place = vec2u(id.x, id.y + params.first_row) * params.stride;
    let is_in_tile = all(place < params.tile_size);
    let index = select(0u, place.y * params.tile_size.x + place.x, is_in_tile);
    var pixel = sums[index];
    // A block of pixels stops together, since one pixel's variance is too unsure to stop on.
    if is_in_tile && !has_converged(pixel) {
        atomicStore(&is_noisy, 1u);
    }
    workgroupBarrier();
    let has_stopped = pixel.samples < params.done || (params.tolerance > 0.0 && atomicLoad(&is_noisy) == 0u);
    if !is_in_tile || has_stopped {
        return;
    }

    let position = place + params.tile_corner;
    let key = hash(position.x + (position.y << 16u));
    var path: Path;
    var goes_on = false;
    while pixel.samples < params.samples {
        let sample = u32(pixel.samples);
        if !goes_on {
            var lens = vec2f(0.0);
            if HAS_BLUR {
                lens = owen_sobol(sample, key + LENS_KEY);
            }
            path = camera_path(vec2f(position) + owen_sobol(sample, key + PIXEL_KEY), lens);
        }
        goes_on = extend_path(&path, sample, key, &pixel);
        if !goes_on {
            add_sample(&pixel, path);
        }
    }
    sums[index] = pixel;
}
