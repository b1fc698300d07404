// Lights every pixel once from the depth of the ground, and averages it into the picture.

// The sky behind the clouds, and the sky with them.
fn sky_along(origin: vec3f, ray: vec3f, is_direct: bool) -> array<vec3f, 2> {
    let clear = sky_radiance(sky_view, linear, weather, light, ray);
    let clouds = clouds_seen(cloud_picture, linear, panorama, origin - vec3f(frame.drift.x, 0.0, frame.drift.y), ray);
    let beyond = heavens(weather, light, ray, frame.pixel) * f32(is_direct) * (1.0 - weather.overcast);
    return array(clear, (clear + beyond * clouds.a * clouds.a) * clouds.a + clouds.rgb);
}

// How much of the air in front of a point is in the sun.
fn air_light(ray: vec3f, span: f32, noise: f32) -> f32 {
    if !IS_HIGH {
        return 0.85 - 0.35 * weather.clouded;
    }
    var sunlit = 0.0;
    for (var index = 0.0; index < 4.0; index += 1.0) {
        let travelled = min(span, 60000.0) * (index + 0.25 + noise * 0.5) / 4.0;
        let point = frame.eye + ray * travelled;
        sunlit += air_sunlit(shadow_at(point.xz), shadows, point.y, 60.0 + span * 0.03) * mix(under_clouds(point), 1.0 - 0.8 * weather.clouded, 0.7);
    }
    return 0.2 + sunlit * 0.2;
}

fn radiance_along(ray: vec3f, ground_span: f32, noise: f32) -> vec3f {
    var span = select(distance_to_level(ray, rings.plain), ground_span, ground_span < NOTHING);
    var water_span = select(NOTHING, distance_to_level(ray, sea.level), HAS_WATER);
    var is_submerged = HAS_WATER && frame.eye.y < sea.level;
    var crossing: Crossing;
    var is_side = false;
    var is_wet_side = false;
    if IS_BLOCK {
        crossing = cross_block(ray);
        let entry = frame.eye + ray * crossing.enter;
        let edge = height_in(heights, rings, 0, entry.xz);
        let enters = crossing.enter > 0.0 && crossing.enter < crossing.leave && entry.y > rings.plain;
        is_side = enters && entry.y < select(edge, max(edge, sea.level), HAS_WATER);
        is_wet_side = entry.y > edge;
        span = select(span, crossing.enter, is_side);
        water_span = select(NOTHING, water_span, crossing.enter <= water_span && water_span <= crossing.leave);
        is_submerged = is_submerged && crossing.enter < 0.0 && crossing.leave > 0.0;
    }
    let is_lake = water_span < span && !is_submerged;
    let is_sky = !is_lake && (span >= NOTHING || water_span < span);
    span = min(min(span, water_span), 1e6);
    let point = frame.eye + ray * span;

    var lake: Lake;
    if HAS_WATER && is_lake {
        lake = lake_at(ray, span);
    }
    let sky = sky_along(select(frame.eye, point, is_lake), select(ray, lake.mirrored_ray, HAS_WATER && is_lake), !is_lake);
    var radiance = sky[1];
    if !is_sky {
        var ground = ground_at(select(point, lake.bed, HAS_WATER && is_lake), ray, span);
        let shadow = shadow_at(point.xz);
        var sunlit = select(ground_sunlit(shadow), air_sunlit(shadow, shadows, point.y, 8.0), is_lake);
        if IS_BLOCK && is_side {
            ground = block_side(point, crossing.side, is_wet_side);
            sunlit = 1.0;
        } else if IS_BLOCK && ground_span >= NOTHING && !is_lake {
            ground = block_floor(point);
        }
        sunlit *= under_clouds(point);
        radiance = ground_light(ground, point.y, sunlit, -ray);
        if HAS_WATER && is_lake {
            var mirrored = sky[1];
            if IS_HIGH {
                let land = mirrored_land(lake, noise);
                mirrored = mix(mirrored, land.rgb, land.a);
            }
            radiance = lake_light(lake, ray, ground, radiance, mirrored, sunlit);
        }
    }
    if HAS_WATER && is_submerged {
        let dimmed = water_transmittance(sea, (sea.level - frame.eye.y) * 0.3);
        return mix(deep_light(1.0) * 2.5, radiance, water_transmittance(sea, span * 0.5)) * dimmed;
    }
    return through_air(radiance, select(sky[0], sky_radiance(sky_view, linear, weather, light, ray), HAS_WATER), ray, span, is_sky, noise);
}

fn through_air(radiance: vec3f, horizon: vec3f, ray: vec3f, span: f32, is_sky: bool, noise: f32) -> vec3f {
    var mistiness = 1.0;
    if IS_HIGH {
        let banks = noise2((frame.eye.xz + ray.xz * span * 0.9 - frame.drift * 0.2) / 1700.0).z;
        mistiness += 0.7 * banks * saturate(2.0 - span / 12000.0);
    }
    let veil = veil_along(weather, light, frame.eye.y, ray, span, mistiness, air_light(ray, span, noise));
    // Deep haze must meet the sky's own colour, or the horizon would show as a seam.
    let far = max(1.0 - veil.clear, weather.air * saturate(span / 4e5));
    let hazy = mix(radiance * veil.through + veil.added, horizon, saturate(far * far * far));
    // The sky's table already holds the air, but not fog or mist.
    return mix(select(hazy, radiance, is_sky), veil.droplets, veil.fogged * select(saturate(far * far * far), 1.0, is_sky));
}

@compute @workgroup_size(8, 8)
fn light_picture(@builtin(global_invocation_id) id: vec3u) {
    if any(vec2f(id.xy) >= frame.size) {
        return;
    }
    // Every variant takes the same bindings.
    _ = cover;
    _ = paint;
    let across = (((vec2f(id.xy) + 0.5) / frame.size * 2.0 - 1.0) * vec2f(1.0, -1.0) - frame.jitter) * frame.half_view;
    let ahead = frame.forward + frame.right * across.x + frame.up * across.y;
    let nearness = textureLoad(depth, id.xy, 0).x;
    let span = select(NOTHING, length(ahead) * frame.near / nearness, nearness > 0.0);
    let noise = dither(id.xy);
    var colour = film(radiance_along(normalize(ahead), span, fract(noise + frame.sample * 0.618034)));

    let index = id.y * u32(frame.size.x) + id.x;
    let earlier = mean[index];
    colour = mix(vec3f(unpack2x16unorm(earlier.x), unpack2x16unorm(earlier.y).x), colour, 1.0 / (frame.sample + 1.0));
    mean[index] = vec2u(pack2x16unorm(colour.rg), pack2x16unorm(colour.bb));
    textureStore(picture, id.xy, vec4f(colour + (noise - 0.5) / 255.0, 1.0));
}
