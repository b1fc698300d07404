// Lights every pixel once from the depth of the ground, and averages it into the picture.

@group(0) @binding(17) var depth: texture_2d<f32>;
@group(0) @binding(18) var surfaces: texture_2d<u32>;

// Noise breaks a model's flat faces into clumps of leaves, or into grain.
fn plant_radiance(plant: Thing, point: vec3f, ray: vec3f, span: f32, sunlit: f32) -> vec3f {
    let footprint = span * stage.frame.pixel / stage.rings.shrink;
    let place = TURN_3 * point / stage.rings.shrink;
    let clumps = noise3(place / 0.9) * resolved(0.9, footprint) + noise3(place / 0.17) * resolved(0.17, footprint);
    let normal = normalize(plant.normal + clumps.xyz * TURN_3 * 0.24 + vec3f(0.0, 1e-3, 0.0));
    let albedo = plant.albedo * (1.0 + 0.3 * clumps.w);
    return plant_light(albedo, normal, f32(plant.kind == LEAF), point.y, sunlit, ray) + albedo * lamplight(point, normal, 1.0, -ray).diffuse;
}

fn radiance_along(ray: vec3f, ground_span: f32, thing: Thing, noise: f32) -> vec3f {
    const HAS_LAKES = HAS_WATER || HAS_POOLS;
    var span = select(select(NOTHING, distance_to_level(ray, stage.rings.plain), HAS_LAND), ground_span, ground_span < NOTHING);
    var water_span = select(NOTHING, distance_to_level(ray, stage.sea.level), HAS_WATER);
    var crossing: Crossing;
    var is_side = false;
    var is_wet_side = false;
    if IS_BLOCK {
        crossing = cross_block(ray);
        let entry = stage.frame.eye + ray * crossing.enter;
        let edge = height_in(heights, stage.rings, 0, entry.xz);
        let enters = crossing.enter > 0.0 && crossing.enter < crossing.leave && entry.y > stage.rings.plain;
        is_side = enters && crossing.enter < ground_span && entry.y < select(edge, max(edge, stage.sea.level), HAS_WATER);
        is_wet_side = entry.y > edge;
        span = select(span, crossing.enter, is_side);
        water_span = select(NOTHING, water_span, crossing.enter <= water_span && water_span <= crossing.leave);
    }
    let is_object = HAS_OBJECTS && thing.kind >= MATTE && thing.kind < POOL && !is_side;
    let is_pool = HAS_POOLS && thing.kind == POOL && span <= water_span;
    let is_lake = (water_span < span && !IS_SUBMERGED) || is_pool;
    let is_sky = !is_lake && (span >= NOTHING || water_span < span);
    // Where the object is, even under water.
    let solid = stage.frame.eye + ray * min(span, 1e6);
    span = min(min(span, water_span), 1e6);
    let point = stage.frame.eye + ray * span;

    var lake: Lake;
    if HAS_LAKES && is_lake {
        var sea = stage.sea;
        if is_pool {
            sea = pools[thing.detail];
        }
        let bed = select(-6e4, ground_height(heights, stage.rings, point.xz), HAS_LAND);
        lake = lake_at(sea, ray, span, select(bed, solid.y, is_object));
    }
    let sky_ray = select(ray, lake.mirrored_ray, HAS_LAKES && is_lake);
    let sky = sky_along(select(stage.frame.eye, point, is_lake), sky_ray, clear_sky(sky_ray), !is_lake, lake.waves.roughness);
    var radiance = sky;
    if !is_sky {
        var ground = ground_at(select(point, lake.bed, HAS_LAKES && is_lake), ray, span);
        let shadow = shadow_at(point.xz);
        var sunlit = select(ground_sunlit(shadow), air_sunlit(shadow, stage.shadows, point.y, 8.0), is_lake);
        if IS_BLOCK && is_side {
            ground = block_side(point, crossing.side, is_wet_side);
            sunlit = 1.0;
        } else if IS_BLOCK && ground_span >= NOTHING && !is_lake {
            ground = block_floor(point);
            sunlit = air_sunlit(shadow, stage.shadows, point.y + stage.rings.reach.x * 0.006, stage.rings.reach.x * 0.006);
        }
        // A block is a model on a table, too small for weather.
        let weathered = select(under_clouds(point), 1.0 - 0.9 * stage.weather.overcast, IS_BLOCK);
        let is_plant = HAS_PLANTS && thing.kind != 0u && thing.kind < MATTE && !is_lake && !is_side;
        let facing = select(select(ground.normal, thing.normal, is_plant || is_object), vec3f(0.0, 1.0, 0.0), is_lake);
        let unshaded = weathered * between_objects(ray * span, facing);
        let between = between_plants(ray * span, select(0.3, 1.0, is_plant));
        let in_the_open = air_sunlit(shadow, stage.shadows, point.y + 2.0, 4.0) * unshaded * between;
        sunlit *= unshaded;
        radiance = ground_light(ground, point.y, sunlit * between, -ray);
        let lamps = lamplight(point, select(ground.surface.normal, lake.waves.normal, is_lake), lake.waves.roughness + 0.03, -ray);
        radiance += ground.surface.albedo * lamps.diffuse;
        if is_plant {
            radiance = plant_radiance(thing, point, ray, span, in_the_open);
        }
        if is_object {
            radiance = object_radiance(thing, solid, ray, in_the_open, noise);
        }
        if HAS_LAKES && is_lake {
            var mirrored = sky;
            if IS_HIGH {
                let land = land_along(lake.point, lake.mirrored_ray, stage.rings.reach.x * 4.0, 22, noise);
                mirrored = mix(mirrored, land.rgb, land.a);
            }
            radiance = lake_light(lake, ray, shadow.w, radiance, mirrored, sunlit) + lamps.gleam;
        }
    }
    if IS_SUBMERGED {
        // The eye adapts to the deep.
        let dimmed = mix(vec3f(0.4, 0.8, 1.0), vec3f(1.0), water_transmittance(stage.sea, (stage.sea.level - stage.frame.eye.y) * 0.3));
        return mix(deep_light(stage.sea, 1.0) * 2.5, radiance, water_transmittance(stage.sea, span * 0.5)) * dimmed;
    }
    let haze = haze_along(ray, span * select(1.0, 0.1 + span * 1e-6, IS_BLOCK), is_sky, noise);
    return radiance * haze.through + haze.added;
}

@compute @workgroup_size(8, 8)
fn light_picture(@builtin(global_invocation_id) id: vec3u) {
    let ahead = ahead_of(((vec2f(id.xy) + 0.5) / stage.frame.size * 2.0 - 1.0) * vec2f(1.0, -1.0));
    let nearness = textureLoad(depth, id.xy, 0).x;
    let span = select(NOTHING, length(ahead) * stage.frame.near / nearness, nearness > 0.0);
    let noise = dither(id.xy);
    let thing = unpacked_thing(select(vec2u(), textureLoad(surfaces, id.xy, 0).xy, HAS_PLANTS || HAS_OBJECTS));
    add_sample(id.xy, film(radiance_along(normalize(ahead), span, thing, fract(noise + stage.frame.sample * 0.618034))));
}
