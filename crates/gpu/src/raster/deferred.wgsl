// Lights every pixel once from the depth of the ground, and averages it into the picture.

@group(0) @binding(16) var depth: texture_2d<f32>;
@group(0) @binding(17) var plant_surfaces: texture_2d<u32>;

// Noise breaks a model's flat faces into clumps of leaves, or into grain.
fn plant_radiance(plant: vec2u, point: vec3f, ray: vec3f, span: f32, sunlit: f32) -> vec3f {
    let root = unpack4x8unorm(plant.x);
    let footprint = span * stage.frame.pixel / stage.rings.shrink;
    let place = TURN_3 * point / stage.rings.shrink;
    let clumps = noise3(place / 0.9) * resolved(0.9, footprint) + noise3(place / 0.17) * resolved(0.17, footprint);
    let normal = normalize(unpack4x8snorm(plant.y).xyz + clumps.xyz * TURN_3 * 0.22 + vec3f(0.0, 1e-3, 0.0));
    return plant_light(root.rgb * root.rgb * (1.0 + 0.3 * clumps.w), normal, step(0.75, root.a), point.y, sunlit, ray);
}

fn radiance_along(ray: vec3f, ground_span: f32, plant: vec2u, noise: f32) -> vec3f {
    var span = select(distance_to_level(ray, stage.rings.plain), ground_span, ground_span < NOTHING);
    var water_span = select(NOTHING, distance_to_level(ray, stage.sea.level), HAS_WATER);
    var crossing: Crossing;
    var is_side = false;
    var is_wet_side = false;
    if IS_BLOCK {
        crossing = cross_block(ray);
        let entry = stage.frame.eye + ray * crossing.enter;
        let edge = height_in(heights, stage.rings, 0, entry.xz);
        let enters = crossing.enter > 0.0 && crossing.enter < crossing.leave && entry.y > stage.rings.plain;
        is_side = enters && entry.y < select(edge, max(edge, stage.sea.level), HAS_WATER);
        is_wet_side = entry.y > edge;
        span = select(span, crossing.enter, is_side);
        water_span = select(NOTHING, water_span, crossing.enter <= water_span && water_span <= crossing.leave);
    }
    let is_lake = water_span < span && !IS_SUBMERGED;
    let is_sky = !is_lake && (span >= NOTHING || water_span < span);
    span = min(min(span, water_span), 1e6);
    let point = stage.frame.eye + ray * span;

    var lake: Lake;
    if HAS_WATER && is_lake {
        lake = lake_at(ray, span, ground_height(heights, stage.rings, point.xz));
    }
    let sky_ray = select(ray, lake.mirrored_ray, HAS_WATER && is_lake);
    let sky = sky_along(select(stage.frame.eye, point, is_lake), sky_ray, clear_sky(sky_ray), !is_lake, lake.waves.roughness);
    var radiance = sky;
    if !is_sky {
        var ground = ground_at(select(point, lake.bed, HAS_WATER && is_lake), ray, span);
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
        sunlit *= select(under_clouds(point), 1.0 - 0.9 * stage.weather.overcast, IS_BLOCK);
        let is_plant = HAS_PLANTS && plant.x != 0u && !is_lake && !is_side;
        let between = between_plants(ray * span, select(0.3, 1.0, is_plant));
        radiance = ground_light(ground, point.y, sunlit * between, -ray);
        if is_plant {
            let open = air_sunlit(shadow, stage.shadows, point.y + 2.0, 4.0) * under_clouds(point);
            radiance = plant_radiance(plant, point, ray, span, open * between);
        }
        if HAS_WATER && is_lake {
            var mirrored = sky;
            if IS_HIGH {
                let land = mirrored_land(lake, noise);
                mirrored = mix(mirrored, land.rgb, land.a);
            }
            radiance = lake_light(lake, ray, shadow.w, radiance, mirrored, sunlit);
        }
    }
    if IS_SUBMERGED {
        // The eye adapts to the deep.
        let dimmed = mix(vec3f(0.4, 0.8, 1.0), vec3f(1.0), water_transmittance(stage.sea, (stage.sea.level - stage.frame.eye.y) * 0.3));
        return mix(deep_light(1.0) * 2.5, radiance, water_transmittance(stage.sea, span * 0.5)) * dimmed;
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
    add_sample(id.xy, film(radiance_along(normalize(ahead), span, textureLoad(plant_surfaces, id.xy, 0).xy, fract(noise + stage.frame.sample * 0.618034))));
}
