// All the clouds along a ray, up to `span` metres from an origin that the wind's drift is taken off.
// Showers and a rainbow fill the whole way, so `between` leaves them out.
fn marched_sky(origin: vec3f, ray: vec3f, span: f32, noise: f32) -> Clouds {
    let weather = world.weather;
    var seen = CLEAR_AIR;
    // A loop, so that the kernel holds one copy of the march.
    for (var index = 0; index < 2; index++) {
        var layer = weather.stratus;
        if index == 1 {
            layer = weather.heaps;
            layer.base += weather.heaps_lift;
        }
        if layer.coverage > 0.0 {
            seen = joined(seen, marched_layer(layer, origin, ray, span, noise));
        }
    }
    if span > FARTHEST && ray.y > 0.0 && seen.through > 0.0 {
        let high = sheets(origin, ray);
        seen = Clouds(seen.light + high.rgb * seen.through, seen.through * (1.0 - high.a), seen.between);
        if HAS_SKY_LIGHTS && weather.aurora > 0.0 {
            seen.light += aurora(origin, ray, noise) * seen.through;
        }
        seen.between = select(seen.between, vec2f(0.5, 1.0) * FARTHEST, seen.between.y == 0.0);
    }
    if HAS_SHOWERS && (weather.showers > 0.0 || weather.heaps.coverage * world.panorama.shafts > 0.0) {
        let reach = select(span, min(span, seen.between.y), seen.through < 0.1);
        let below = marched_showers(origin, ray, reach, noise);
        seen = Clouds(below.light + seen.light * below.through, below.through * seen.through, seen.between);
    }
    if HAS_SKY_LIGHTS && weather.rainbow > 0.0 {
        seen.light += rainbow(origin, ray, span);
    }
    if HAS_SKY_LIGHTS && weather.lightning > 0.0 {
        seen.light += lightning(origin, ray, span);
    }
    // The light must fit a half float.
    return Clouds(min(seen.light, vec3f(1e4)), seen.through, min(seen.between, vec2f(FARTHEST)));
}
