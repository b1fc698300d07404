// The drops and flakes that fall close to the eye.

// Lighter showers fall only in the distance.
const LEAST_DOWNPOUR = 0.6;

// How much of a ray from the eye the nearest drops or flakes hide. They fall on cylinders round the eye, one
// to a cell, and are drawn out as they would be in a photograph.
fn falling_cover(ray: vec3f, span: f32) -> f32 {
    const CYLINDERS = 5;
    const CELLS_A_METRE_OF_RADIUS = 80.0;
    // In metres a second.
    const RAIN_SPEED = 7.0;
    const SNOW_SPEED = 1.2;
    let snowy = world.weather.snowy;
    let level = max(length(ray.xz), 0.05);
    let place = vec2f(atan2(ray.x, ray.z), ray.y / level);
    var clear = 1.0;
    var metres = 1.5;
    for (var index = 0; index < CYLINDERS && metres < span * level; index++) {
        // A whole number of cells goes round, so that there is no seam.
        let cells = floor(CELLS_A_METRE_OF_RADIUS * metres);
        let fallen = place.y + world.fresh.seconds * mix(RAIN_SPEED, SNOW_SPEED, snowy) / metres;
        let aslant = place.x + fallen * (mix(0.1, 0.4, snowy) + 0.015 * f32(index));
        let within = vec2f(fract(aslant / (2.0 * PI)), fallen * mix(0.16, 0.8, snowy) / (2.0 * PI)) * cells;
        let own = random4(vec3i(vec2i(floor(within)), index));
        let offset = fract(within) - 0.5 - own.xy * 0.25;
        let size = mix(vec2f(0.012, 0.25), vec2f(0.05, 0.07) * (1.0 + 0.8 * own.z), snowy);
        // One that is finer than a pixel is wider and fainter.
        let blurred = max(size, vec2f(world.frame.pixel * cells / (2.0 * PI)));
        let falloff = saturate(1.5 - 1.5 * length(offset / blurred));
        clear *= 1.0 - falloff * (size.x / blurred.x) * mix(0.3, 0.9, snowy) * saturate(0.5 + 0.7 * own.w);
        metres *= 1.6;
    }
    let is_under_cloud = world.frame.eye.y < world.weather.heaps.base;
    return (1.0 - clear) * saturate((world.weather.showers - LEAST_DOWNPOUR) * 6.0) * f32(is_under_cloud);
}

// Their light, and in w what they let through.
fn near_precipitation(ray: vec3f, span: f32) -> vec4f {
    if world.weather.showers <= LEAST_DOWNPOUR || world.frame.map_depth > 0.0 {
        return vec4f(0.0, 0.0, 0.0, 1.0);
    }
    let hidden = falling_cover(ray, span);
    // Where the meter has opened up for the shade, they are in that shade too.
    let lit = light.ambient * mix(1.2, 2.2, world.weather.snowy) * min(2.0 / light.view_gain.g, 1.0);
    return vec4f(lit * hidden, 1.0 - hidden);
}
