// The clouds between the eye and what it sees, with the wisps of mist that cling to the land.

const HAS_SHOWERS = true;
const HAS_SKY_LIGHTS = true;

// In metres: how far wisps are seen, and how high above the ground they usually reach.
const WISP_RANGE = 14000.0;
const WISP_HEIGHT = 110.0;
// For each metre, in the thickest.
const WISP_EXTINCTION = 0.011;
// They drift at this share of the clouds' speed.
const WISP_DRIFT = 0.1;

// The share of the sun that the land lets through to a point among the clouds.
fn land_sunlit(point: vec3f) -> f32 {
    return air_sunlit(shadow_at(point.xz + world.frame.drift), world.shadows, point.y, 40.0);
}

fn wisp_extinction(point: vec3f, ground: f32, stride: f32) -> f32 {
    let weather = world.weather;
    let height = max(point.y - ground, 0.0) / WISP_HEIGHT;
    let valley = 1.0 - saturate((ground - weather.low) / (weather.high - weather.low + 1.0));
    let place = point - vec3f(world.frame.drift.x, 0.0, world.frame.drift.y) * WISP_DRIFT;
    let banks = cloud_noise_at(TURN_3 * (place * vec3f(1.0, 1.8, 1.0)) / 2600.0).y;
    let rags = cloud_noise_at(place / 560.0 + banks * 0.15).y;
    let shreds = cloud_noise_at(TURN_3 * place / 130.0 + rags * 0.2).y;
    let strands = cloud_noise_at(place / 37.0 + shreds * 0.25).y * resolved(200.0, stride);
    let amount = weather.mist_wisps * 1.1 + valley * 0.35 - 0.98 - height * (0.2 + 0.12 * height);
    let body = saturate((amount + banks * 0.75 + rags * 0.55 + shreds * 0.34 + strands * 0.2) * 1.8 - 0.25);
    return body * WISP_EXTINCTION * saturate(weather.mist_wisps * 6.0);
}

fn marched_wisps(origin: vec3f, ray: vec3f, span: f32, noise: f32) -> Clouds {
    let weather = world.weather;
    let to_top = (weather.high + WISP_HEIGHT * 4.0 - origin.y) / max(ray.y, 1e-7);
    let end = min(min(span, to_top), WISP_RANGE);
    // With fewer, the noise that offsets them would show as a pattern.
    let steps = max(world.panorama.steps / 3 + 12, 60);
    let sunward = dot(ray, weather.to_sun);
    let phase = 0.06 + 0.35 * phase_cornette_shanks(sunward, CLOUD_ASYMMETRY);
    var through = 1.0;
    var own = vec3f(0.0);
    var centre = 0.0;
    var travelled = 0.0;
    var stride = 0.0;
    for (var index = 0; index < steps && travelled < end && through > 0.01; index++) {
        let metres = travelled + stride * noise;
        let point = origin + ray * metres;
        let shadow = shadow_at(point.xz);
        let ground = max(shadow.z + world.shadows.datum, weather.low);
        let above = point.y - ground - WISP_HEIGHT * 3.0;
        if above < 0.0 {
            // Close by they are thinner, so that they never blind the camera.
            let clearing = saturate(metres / 600.0 + 0.05) * saturate(3.0 - 3.0 * metres / WISP_RANGE);
            let share = through * (1.0 - exp(-wisp_extinction(point, ground, stride) * clearing * stride));
            if share > 0.0 {
                // One look up and towards the sun is enough to give a wisp a light side and a dark one.
                let probe = point + (weather.to_sun + vec3f(0.0, 0.6, 0.0)) * 35.0;
                let open = 1.0 - 0.5 * wisp_extinction(probe, ground, 1e3) / WISP_EXTINCTION;
                let sunlit = air_sunlit(shadow, world.shadows, point.y, 25.0) * under_clouds(point) * open;
                let sun = sunlight_on(weather, light, point.y) * (sunlit * phase);
                own += (light.ambient * (0.3 + 0.65 * open) + sun) * share;
                centre += metres * share;
                through -= share;
            }
        }
        travelled += stride;
        // The steps that are left must reach the end, and high above the ground they may be longer.
        let even = (end - travelled) / f32(steps - index);
        stride = min(max(min(even, 10.0 + travelled * 0.2), above * 0.6), end - travelled + 0.01);
    }
    let opacity = max(1.0 - through, 1e-6);
    let hazed = behind_air(origin, ray, centre / opacity, own * weather.fog_colour / opacity) * opacity;
    return Clouds(hazed.rgb, 1.0 - hazed.a, vec2f(0.0, min(end, centre / opacity * 1.6)));
}

// `noise` is from 0 to 1.
fn clouds_in_scene(origin: vec3f, ray: vec3f, span: f32, noise: f32) -> Clouds {
    var seen = marched_sky(drifted(origin), ray, span, noise);
    seen.between = select(seen.between, vec2f(0.0, min(span, SHOWER_RANGE)), seen.between.y == 0.0);
    if world.weather.mist_wisps > 0.0 {
        let reach = select(span, min(span, seen.between.y), seen.through < 0.1);
        let wisps = marched_wisps(origin, ray, reach, noise);
        if wisps.through < 0.999 {
            seen = joined(seen, wisps);
        }
    }
    return seen;
}
