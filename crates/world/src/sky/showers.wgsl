// The air below the heaps: curtains of rain or snow, and the shafts that the clouds' shadows cut in the haze.

// In metres.
const SHOWER_RANGE = 32000.0;
// Extinction for each metre, in the heart of the heaviest rain, and snow.
const HEAVY_RAIN = 0.0009;
const HEAVY_SNOW = 0.0016;

fn shower_extinction(point: vec3f, base: f32) -> f32 {
    // The wind leaves what falls behind, and snow more so.
    const SLANT = vec2f(0.2, -0.08);
    let weather = world.weather;
    let fallen = base - point.y;
    let source = point.xz + SLANT * (fallen * (1.0 + weather.snowy));
    let cover = cloud_cover(cloud_map, tiling, weather.heaps, source);
    let streaks = cloud_noise_at(TURN_3 * vec3f(source.x, fallen * 0.03, source.y) / weather.heaps.scale).y;
    // Only the thickest and tallest shed anything, however much of the sky is covered.
    let thickness = min(cover.x, cover.x + weather.heaps.threshold + 0.4) + cover.z * 0.5;
    let heart = saturate(thickness + streaks * 0.7 + weather.showers - 1.2);
    return heart * heart * weather.showers * mix(HEAVY_RAIN, HEAVY_SNOW, weather.snowy) * f32(fallen > 0.0);
}

// Haze is drawn as if evenly sunlit, so a shaft only adds to that, and a shadow takes away.
fn marched_showers(origin: vec3f, ray: vec3f, span: f32, noise: f32) -> Clouds {
    let weather = world.weather;
    let base = weather.heaps.base + weather.heaps_lift + weather.heaps.scale * 0.06;
    let to_base = select(span, max(base - origin.y, 0.0) / max(ray.y, 1e-7), ray.y > 0.0);
    let end = min(min(span, to_base), SHOWER_RANGE);
    let steps = f32(world.panorama.steps / 8 + 4);
    let sunward = dot(ray, weather.to_sun);
    let forward = phase_cornette_shanks(sunward, HAZE_ASYMMETRY);
    let usual = 1.0 - weather.clouded;
    let sunny = light.sun_haze * (1.0 - 0.7 * weather.overcast);
    var seen = CLEAR_AIR;
    var own = vec3f(0.0);
    var centre = 0.0;
    var shafts = vec3f(0.0);
    var clear = 1.0;
    for (var index = noise; index < steps; index += 1.0) {
        let at = air_step(index, steps, end);
        let point = origin + ray * at.travelled;
        let sunlit = cloud_shade(cloud_map, tiling, weather, point);
        let thinning = exp(-max(point.y - weather.haze_floor, 0.0) / (MIE_HEIGHT * 1000.0));
        let aerosol = MIE_EXTINCTION * weather.aerosol * thinning * at.stride / 1000.0;
        shafts += sunny * ((sunlit - usual) * forward * aerosol * clear * seen.through);
        clear *= exp(-aerosol - (weather.fog + HAZE_SCATTERING.g * weather.air) * at.stride / 1000.0);
        if weather.showers > 0.0 {
            let share = seen.through * (1.0 - exp(-shower_extinction(point, base) * at.stride));
            let sun = sunny * (sunlit * land_sunlit(point) * (0.015 + 0.05 * weather.snowy + 0.25 * forward));
            own += (light.ambient * mix(0.3, 0.85, weather.snowy) + sun) * share;
            centre += at.travelled * share;
            seen.through -= share;
        }
    }
    let opacity = max(1.0 - seen.through, 1e-6);
    let hazed = behind_air(origin, ray, centre / opacity, own / opacity) * opacity;
    return Clouds(hazed.rgb + shafts * world.panorama.shafts, 1.0 - hazed.a, vec2f(0.0, end));
}
