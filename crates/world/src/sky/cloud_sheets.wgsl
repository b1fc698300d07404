// The high clouds, which are too thin to need a march. Each gives its own light, and in w its opacity.

// In metres: of a tile of the map, and above the summit.
const SHEET_TILE = 95000.0;
const MACKEREL_HEIGHT = 4200.0;

// Where a ray meets a sheet, which stays well above the eye: x and z, and the distance.
fn on_sheet(origin: vec3f, ray: vec3f, height: f32) -> vec3f {
    let climb = max(world.weather.high + height - origin.y, height * 0.4);
    let metres = distance_to_climb(ray, climb, 1.0 / EARTH_RADIUS);
    return vec3f(origin.xz + ray.xz * metres, metres);
}

fn sheet_map(place: vec2f) -> vec4f {
    return textureSampleLevel(cloud_map, tiling, place, 0.0);
}

// Cirrus, and the veil.
fn ice_clouds(origin: vec3f, ray: vec3f, sunward: f32) -> vec4f {
    const TURN = mat2x2f(0.87, 0.5, -0.5, 0.87);
    let weather = world.weather;
    let met = on_sheet(origin, ray, CIRRUS_HEIGHT);
    let place = met.xy / SHEET_TILE;
    let broad = sheet_map(place * 0.45);
    let bands = sheet_map(place * 0.8 + broad.w * 0.03);
    // Tufts of every size, each dragged about by the larger ones. Only here and there are they combed out.
    var tufts = 0.0;
    var within = vec3f(place.x * 5.0, bands.w * 0.2, place.y * 7.0);
    var weight = 0.42;
    for (var octave = 0; octave < 3; octave++) {
        let noise = cloud_noise_at(TURN_3 * within);
        tufts += noise.y * weight;
        within = within * 4.3 + vec3f(noise.y * 0.5, 0.0, noise.x * 0.15);
        weight *= 0.5;
    }
    let fibres = sheet_map(TURN * place * 4.3 + bands.w * 0.1 + tufts * 0.012).y * saturate(bands.z + 0.2);
    let gathered = broad.w * 0.8 + bands.w * 0.3 + weather.cirrus * 1.9 - 0.85;
    let body = max(gathered + tufts + fibres * 0.16, 0.0);
    let streaks = body * body * 0.3 * saturate(weather.cirrus * 8.0);
    let veil = weather.veil * (0.55 + 0.2 * broad.w + 0.1 * tufts);
    // It is seen through at a slant.
    let opacity = 1.0 - exp(-max(streaks + veil, 0.0) * inverseSqrt(max(ray.y, 0.0) * 2.0 + 0.25));
    // Ice bends light into a ring, 22° from the sun.
    let off_ring = (sunward - 0.923) / select(0.012, 0.003, sunward > 0.923);
    let halo = 0.05 * weather.veil * exp(-off_ring * off_ring);
    let phase = 0.1 + halo + 0.4 * phase_cornette_shanks(sunward, CLOUD_ASYMMETRY);
    let radiance = light.sun_cirrus * phase + light.clear_ambient;
    // Most of the way up there is through thin air.
    return behind_air(origin, ray, met.z * 0.55, radiance) * opacity * 0.9;
}

// The thickness of the cloudlets at a place in kilometres, or less than 0 between them.
fn cloudlets(place: vec2f, gathered: vec4f) -> f32 {
    // A slanting cut through the noise never repeats.
    let across_rows = place.x * 0.4 + place.y * 0.2;
    let rows = cloud_noise_at(TURN_3 * vec3f(across_rows, gathered.w * 0.2, place.y * 0.09)).y;
    // Eddies drag the cells out of line, and ever finer ones tear their edges.
    let eddies = cloud_noise_at(TURN_3 * vec3f(place.y * 0.37, 0.31, place.x * 0.29));
    let dragged = place + vec2f(rows, eddies.y) * 0.3;
    let slice = gathered.z * 0.7 + eddies.x * 0.2;
    let cells = cloud_noise_at(TURN_3 * vec3f(dragged.x * 0.75, slice, dragged.y * 0.6)).x;
    let edges = cloud_noise_at(TURN_3 * vec3f(dragged.y * 1.9, cells * 0.15, dragged.x * 2.3)).y;
    let patches = min(gathered.w * 1.1 + gathered.x * 0.15 + world.weather.mackerel * 2.4 - 1.2, 0.7);
    return patches + rows * 0.25 + eddies.y * 0.25 + cells * (0.26 + 0.16 * gathered.y) + edges * 0.13;
}

fn mackerel(origin: vec3f, ray: vec3f, sunward: f32) -> vec4f {
    let weather = world.weather;
    let met = on_sheet(origin, ray, MACKEREL_HEIGHT);
    let gathered = sheet_map(met.xy / SHEET_TILE + 0.37);
    let place = met.xy / 1000.0;
    let own = max(cloudlets(place, gathered), 0.0);
    let towards_sun = max(cloudlets(place + weather.sun_bearing * 0.07, gathered), 0.0);
    let opacity = 1.0 - exp(-own * own * 1.3 * inverseSqrt(max(ray.y, 0.0) * 2.0 + 0.1));
    let sunlit = exp(-towards_sun * 1.1 - own * 0.3);
    let phase = 0.03 + sunlit * (0.14 + 0.5 * phase_cornette_shanks(sunward, CLOUD_ASYMMETRY));
    let radiance = mix(light.sun_cloud, light.sun_cirrus, 0.6) * phase + light.clear_ambient * 0.9;
    return behind_air(origin, ray, met.z * 0.7, radiance) * opacity * saturate(weather.mackerel * 8.0);
}

fn sheets(origin: vec3f, ray: vec3f) -> vec4f {
    let sunward = dot(ray, world.weather.to_sun);
    var seen = ice_clouds(origin, ray, sunward);
    if world.weather.mackerel > 0.0 {
        let lower = mackerel(origin, ray, sunward);
        seen = lower + seen * (1.0 - lower.a);
    }
    return seen;
}
