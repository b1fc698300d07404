// Lights every pixel once, and averages it into the picture.
//
// The depth and the G-buffer give the nearest solid along the pixel's ray. Water, the plain and a block's
// sides are not drawn at all, but met by the ray here. Each costly function is called once, with its
// arguments selected beforehand, since a software driver runs every branch for every pixel.

const HAS_ANY_WATER = HAS_WATER || HAS_POOLS || HAS_RIVERS;
// In metres. The sky is lit as if it stood here.
const SKY_SPAN = 1e6;
// Against the distance from the eye: a texel or two of the plants' shadow map.
const STONE_SHADOW_LIFT = 0.011;

fn plant_look(drawn: PlantSample, point: vec3f, span: f32) -> Surface {
    let footprint = span * world.frame.pixel * 0.8 / world.rings.shrink;
    let place = point / world.rings.shrink;
    return part_surface(drawn.part, drawn.albedo, place, drawn.normal, footprint, drawn.snow);
}

fn plant_radiance(
    drawn: PlantSample, look: Surface, point: vec3f, ray: vec3f, sunlit: f32, open: f32,
) -> vec3f {
    let plant = PlantSample(look.albedo, look.normal, drawn.part, drawn.openness, 0.0);
    return plant_light(plant, point.y, sunlit, ray, open)
        + look.albedo * lamplight(point, look.normal, 1.0, -ray).diffuse;
}

// What a pixel's ray meets first.
struct PrimaryHit {
    // To the nearest solid, and to the sea's surface.
    solid_span: f32,
    water_span: f32,
    // Whether that solid is a block's side, and that side water.
    is_side: bool,
    is_wet_side: bool,
    side: vec3f,
}

fn primary_hit(origin: vec3f, ray: vec3f, drawn_span: f32) -> PrimaryHit {
    var met: PrimaryHit;
    let lift = origin.y - world.frame.eye.y;
    let plain_span = select(NOTHING, distance_to_level(ray, world.rings.plain - lift), HAS_LAND);
    met.solid_span = select(plain_span, drawn_span, drawn_span < NOTHING);
    met.water_span = select(NOTHING, distance_to_level(ray, world.sea.level - lift), HAS_WATER);
    if HAS_SWELL && met.water_span < met.solid_span {
        met.water_span = swell_span(ray, met.water_span);
    }
    if IS_BLOCK {
        let crossing = cross_block(origin, ray);
        let entry = origin + ray * crossing.enter;
        let edge = height_in(heights, world.rings, 0, entry.xz);
        let top = select(edge, max(edge, world.sea.level), HAS_WATER);
        let enters = crossing.enter > 0.0 && crossing.enter < crossing.leave && entry.y > world.rings.plain;
        let is_over_block = crossing.enter <= met.water_span && met.water_span <= crossing.leave;
        met.is_side = enters && crossing.enter < drawn_span && entry.y < top;
        met.is_wet_side = entry.y > edge;
        met.side = crossing.side;
        met.solid_span = select(met.solid_span, crossing.enter, met.is_side);
        met.water_span = select(NOTHING, met.water_span, is_over_block);
    }
    return met;
}

// `radiance` as an eye under water sees it, once it has adapted to the deep.
fn through_water(radiance: vec3f, span: f32) -> vec3f {
    let overhead = water_transmittance(world.sea, (world.sea.level - world.frame.eye.y) * 0.3);
    let dimmed = mix(vec3f(0.4, 0.8, 1.0), vec3f(1.0), overhead);
    let clearness = water_transmittance(world.sea, span * 0.5);
    return mix(deep_light(world.sea, 1.0) * 2.5, radiance, clearness) * dimmed;
}

// The light that trees take from the air between them. What they leave shows as shafts.
fn shade_in_air(ray: vec3f, span: f32, noise: f32) -> vec3f {
    const STEPS = 6.0;
    let air = wood_air(ray, span, noise);
    var sunlit = 0.0;
    for (var index = noise; index < STEPS; index += 1.0) {
        sunlit += between_plants(ray * (air.span * index / STEPS), 0.0, noise) / STEPS;
    }
    return air.from_sun * (1.0 - sunlit) + air.lost;
}

// In w, how far away it is.
fn radiance_along(
    pixel: vec2f, ray: vec3f, met: PrimaryHit, drawn_span: f32, words: vec2u, noise: f32,
) -> vec4f {
    var material = plain_material(packed_row(words));
    if HAS_MIRRORS && packed_row(words) == MAPPED {
        material = mapped_material(words);
    } else if HAS_OBJECTS && packed_row(words) > MATTE {
        material = materials[packed_row(words)];
    }
    let surface = unpacked_surface(words, material);
    let plant = unpacked_plant_sample(words);
    let kind = surface.material.kind;
    let is_object = HAS_OBJECTS && kind >= MATTE && kind != WATER && !met.is_side;
    let is_pool = HAS_POOLS && kind == WATER && met.solid_span <= met.water_span;
    var fresh: FreshWaterHit;
    if HAS_RIVERS && !IS_SUBMERGED && drawn_span < NOTHING && !met.is_side && !is_pool {
        let is_ground = !is_object && kind != LEAF;
        let footprint = drawn_span * world.frame.pixel;
        fresh = fresh_water_before(world.frame.eye, ray, drawn_span, is_ground, footprint);
    }
    let is_at_sea = met.water_span < met.solid_span && !IS_SUBMERGED;
    // At a mouth both are there, and the river has the say.
    let is_fresh = HAS_RIVERS && fresh.cover > select(0.0, 0.99, is_at_sea)
        && fresh.span < met.water_span * 1.001;
    let is_water = is_at_sea || is_pool || is_fresh;
    // A stone or a stem that stands in a river shows through it.
    let is_sunken = is_fresh && kind == LEAF;
    let is_plant = HAS_PLANTS && kind == LEAF && (!is_water || is_sunken) && !met.is_side;
    let is_sky = !is_water && (met.solid_span >= NOTHING || met.water_span < met.solid_span);
    // Where the object is, even under water.
    let solid = world.frame.eye + ray * min(met.solid_span, SKY_SPAN);
    let span = select(min(min(met.solid_span, met.water_span), SKY_SPAN), fresh.span, is_fresh);
    let point = world.frame.eye + ray * span;

    var water: WaterPoint;
    if HAS_ANY_WATER && is_water {
        var sea = world.sea;
        if is_pool {
            sea = pools[surface.material.pool];
        }
        let below = fine_ground(heights, world.rings, point.xz / world.rings.shrink, 0.0);
        let is_off_land = !HAS_LAND || (IS_BLOCK && ring_at(world.rings, point.xz) > 0);
        let beyond = select(-6e4, world.rings.plain, HAS_LAND);
        let bed = select(below.height * world.rings.shrink, beyond, is_off_land);
        var depth = select(sea.level, point.y, HAS_SWELL && is_at_sea) - select(bed, solid.y, is_object);
        var stream: Stream;
        if is_fresh {
            stream = below.water.stream;
            sea = fresh_water_at(fresh.level, stream.banked);
            let sunken = select(fresh.level - solid.y, NOTHING, !is_object && !is_sunken);
            depth = min(fresh_depth(fresh, below, span * world.frame.pixel), sunken);
        }
        water = water_at(sea, stream, ray, span, depth, shadow_at(point.xz).w, HAS_RIVERS);
    }
    let sky_ray = select(ray, water.mirrored_ray, HAS_ANY_WATER && is_water);
    let sky_origin = select(world.frame.eye, point, is_water);
    let clouds = select(panorama_clouds(sky_origin, sky_ray), NO_CLOUDS, MARCHES_CLOUDS && !is_water);
    let sky = sky_behind(clouds, sky_ray, clear_sky(sky_ray), !is_water, water.waves.roughness);
    var radiance = sky;
    if !is_sky {
        var ground = ground_at(select(point, water.bed, HAS_ANY_WATER && is_water), ray, span);
        let shadow = shadow_at(point.xz);
        var sunlit = select(ground_sunlit(shadow), air_sunlit(shadow, world.shadows, point.y, 8.0), is_water);
        if IS_BLOCK && met.is_side {
            ground = block_side(point, met.side, met.is_wet_side);
            sunlit = 1.0;
        } else if IS_BLOCK && drawn_span >= NOTHING && !is_water {
            // The shadow blurs as it runs out from the block.
            let softness = world.rings.reach.x * 0.012
                + length(max(abs(point.xz) - world.rings.reach, vec2f(0.0))) * 0.08;
            ground = block_floor(point);
            // The bright floor all round throws some light into it.
            sunlit = mix(air_sunlit(shadow, world.shadows, point.y + softness, softness), 1.0, 0.2);
        }
        // A block is a model on a table, too small for weather.
        let unclouded = select(under_clouds(point), 1.0 - 0.9 * world.weather.overcast, IS_BLOCK);
        let solid_normal = select(select(ground.normal, surface.normal, is_object), plant.normal, is_plant);
        let facing = select(solid_normal, vec3f(0.0, 1.0, 0.0), is_water);
        let unshaded = unclouded * between_objects(ray * span, facing);
        let is_stone = is_plant && plant.part == PART_STONE;
        // A flat face would shade itself in stripes, unless its shadow is looked up a little way off it.
        let lift = plant.normal * select(0.0, span * STONE_SHADOW_LIFT, is_stone);
        let between = between_plants(ray * span + lift, select(0.3, 1.0, is_plant), noise);
        let in_the_open = above_ground_sunlit(shadow, point.y) * unshaded * between;
        sunlit *= unshaded;
        var open = 1.0;
        if IS_HIGH && HAS_PLANTS && !is_water && drawn_span < NOTHING {
            let is_leaf = is_plant && plant.part <= PART_NEEDLE;
            // A leaf has no one normal, and is shaded by whatever is above it.
            open = unoccluded(pixel, ray * span, select(facing, vec3f(0.0, 1.0, 0.0), is_leaf), noise);
        }
        var look: Surface;
        if is_plant {
            look = plant_look(plant, select(point, solid, is_sunken), span);
        }
        // Stone is lit as the ground is, or a crag would stand out from its cliff.
        if is_stone {
            // Its openness has the crowns' shade in it, as the ground's light will have.
            open *= saturate(plant.openness / sky_under(ground.surface.canopy));
            ground.surface = Surface(look.albedo, look.normal, 0.0, ground.surface.canopy);
            ground.normal = plant.normal;
        }
        let on_ground = select(sunlit * between, in_the_open, is_stone);
        radiance = sheltered_ground_light(ground, point.y, on_ground, -ray, open);
        let lit_normal = select(ground.surface.normal, water.waves.normal, is_water);
        let lamps = lamplight(point, lit_normal, water.waves.roughness + 0.03, -ray);
        radiance += ground.surface.albedo * lamps.diffuse;
        if IS_BLOCK && met.is_side {
            radiance += ground.surface.albedo * floor_bounce();
        }
        if is_plant && !is_stone {
            radiance =
                plant_radiance(plant, look, point, ray, in_the_open, open * mix(ground.openness, 1.0, 0.3));
        }
        if is_object {
            radiance = object_radiance(surface, solid, ray, in_the_open, noise);
        }
        if HAS_ANY_WATER && is_water {
            var mirrored = sky;
            if IS_HIGH {
                mirrored = mirrored_in(water, sky, noise);
            }
            let wet = water_light(water, ray, radiance, mirrored, sunlit * between) + lamps.gleam;
            radiance = mix(radiance, wet, select(1.0, fresh.cover, is_fresh));
        }
    }
    if IS_SUBMERGED {
        return vec4f(through_water(radiance, span), span);
    }
    let block_air = select(0.1 + span * 1e-6, 1e-3, world.frame.map_depth > 0.0);
    let haze = haze_along(ray, span * select(1.0, block_air, IS_BLOCK), is_sky, noise);
    radiance = radiance * haze.through + haze.added;
    if IS_HIGH && HAS_PLANTS && IS_AMONG_TREES && !is_sky {
        radiance = max(radiance - shade_in_air(ray, span, noise), vec3f(0.0));
    }
    if HAS_NEAR_CLOUDS && !is_sky {
        radiance = behind_clouds(radiance, world.frame.eye, ray, span);
    }
    return vec4f(radiance, span);
}

@compute @workgroup_size(8, 8)
fn light_picture(@builtin(global_invocation_id) id: vec3u) {
    let nearness = textureLoad(depth, id.xy, 0).x;
    let drawn_depth = world.frame.near / nearness;
    let clip = clip_place(vec2f(id.xy) + 0.5);
    // Without perspective, a ray beside the eye finds what shows. That is then lit as the eye sees it.
    let is_parallel = world.frame.map_depth > 0.0;
    var ahead = ahead_of(clip, world.frame.map_depth);
    let origin = world.frame.eye + (ahead - world.frame.forward) * world.frame.map_depth;
    let along = select(ahead, world.frame.forward, is_parallel);
    var span = select(NOTHING, length(along) * drawn_depth, nearness > 0.0);
    var met = primary_hit(origin, normalize(along), span);
    if is_parallel {
        ahead = ahead_of(clip, min(met.solid_span, met.water_span));
        let spans = min(vec3f(span, met.solid_span, met.water_span) * length(ahead), vec3f(NOTHING));
        span = spans.x;
        met.solid_span = spans.y;
        met.water_span = spans.z;
    }
    let words = select(vec2u(), textureLoad(gbuffer, id.xy, 0).xy, HAS_GBUFFER);
    let seen = radiance_along(vec2f(id.xy) + 0.5, normalize(ahead), met, span, words, sample_noise(id.xy));
    if !MARCHES_CLOUDS {
        add_radiance(id.xy, seen.rgb);
    } else if all(vec2f(id.xy) < world.frame.size) {
        // It must fit a half float, but a NaN must still show.
        textureStore(lit, id.xy, vec4f(select(seen.rgb, vec3f(6e4), seen.rgb > vec3f(6e4)), seen.w / 1000.0));
    }
}
