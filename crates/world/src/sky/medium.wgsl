// The air, and the layout of the tables that describe it (Hillaire 2020). Lengths are in kilometres.
// A `rise` is the cosine of a direction's angle from the zenith.

// The Earth's values in that paper. A height is where a layer has thinned by a factor of e.
const GROUND_RADIUS = 6360.0;
const TOP_RADIUS = 6460.0;
const RAYLEIGH_SCATTERING = vec3f(0.005802, 0.013558, 0.033100);
const RAYLEIGH_HEIGHT = 8.0;
const MIE_SCATTERING = 0.003996;
const MIE_EXTINCTION = 0.004440;
const MIE_HEIGHT = 1.2;
const OZONE_ABSORPTION = vec3f(0.000650, 0.001881, 0.000085);
// Ozone is densest at this altitude, and gone this far above and below it.
const OZONE_ALTITUDE = 25.0;
const OZONE_HALF_DEPTH = 15.0;
// Successive multiples of it spread evenly round a circle.
const GOLDEN_TURN = 0.618034;

// Radiance is stored times this, since twilight would be lost at the bottom of half floats.
const TABLE_GAIN = 256.0;

struct Medium {
    rayleigh: vec3f,
    mie: f32,
    extinction: vec3f,
}

fn medium_at(air: Air, altitude: f32) -> Medium {
    let height = max(altitude, 0.0);
    let rayleigh = RAYLEIGH_SCATTERING * (air.thickness * exp(-height / RAYLEIGH_HEIGHT));
    let aerosol = air.aerosol * exp(-height / MIE_HEIGHT);
    let ozone_density = max(0.0, 1.0 - abs(height - OZONE_ALTITUDE) / OZONE_HALF_DEPTH);
    let ozone = OZONE_ABSORPTION * (air.thickness * ozone_density);
    // The floor lets a vacuum be divided by.
    return Medium(rayleigh, MIE_SCATTERING * aerosol, rayleigh + MIE_EXTINCTION * aerosol + ozone + 1e-9);
}

fn phase_rayleigh(cosine: f32) -> f32 {
    return 3.0 / (16.0 * PI) * (1.0 + cosine * cosine);
}

// The phase function of droplets and dust, of Cornette and Shanks (1992). `g` is how forward it is.
fn phase_cornette_shanks(cosine: f32, g: f32) -> f32 {
    let spread = 1.0 + g * g - 2.0 * g * cosine;
    let scale = 3.0 / (8.0 * PI) * (1.0 - g * g) / (2.0 + g * g);
    return scale * (1.0 + cosine * cosine) / (spread * sqrt(spread));
}

// The distance to the horizon. Factored, since the squares of the radii cancel badly.
fn horizon_distance(altitude: f32) -> f32 {
    return sqrt(max(altitude, 0.0) * (2.0 * GROUND_RADIUS + altitude));
}

fn distance_to_top(altitude: f32, rise: f32) -> f32 {
    let along = (GROUND_RADIUS + altitude) * rise;
    let room = (TOP_RADIUS - GROUND_RADIUS - altitude) * (TOP_RADIUS + GROUND_RADIUS + altitude);
    return max(sqrt(max(along * along + room, 0.0)) - along, 0.0);
}

// Negative when the ray misses the planet.
fn distance_to_ground(altitude: f32, rise: f32) -> f32 {
    let along = (GROUND_RADIUS + altitude) * rise;
    let excess = along * along - altitude * (2.0 * GROUND_RADIUS + altitude);
    return select(-1.0, -along - sqrt(max(excess, 0.0)), rise < 0.0 && excess > 0.0);
}

fn altitude_along(altitude: f32, rise: f32, travelled: f32) -> f32 {
    let radius = GROUND_RADIUS + altitude;
    let growth = travelled * (travelled + 2.0 * radius * rise);
    return altitude + growth / (radius + sqrt(max(radius * radius + growth, 0.0)));
}

// Every table has its ends at texel centres.
fn table_lookup(table: texture_2d<f32>, linear: sampler, place: vec2f) -> vec3f {
    let size = vec2f(textureDimensions(table));
    return textureSampleLevel(table, linear, (saturate(place) * (size - 1.0) + 0.5) / size, 0.0).rgb;
}

// Bruneton and Neyret's (2008) mapping by distances, which spends its texels near the horizon.
fn transmittance_place(altitude: f32, rise: f32) -> vec2f {
    let longest = horizon_distance(TOP_RADIUS - GROUND_RADIUS);
    let horizon = horizon_distance(altitude);
    let shortest = TOP_RADIUS - GROUND_RADIUS - altitude;
    let across = (distance_to_top(altitude, rise) - shortest) / (horizon + longest - shortest);
    return vec2f(across, horizon / longest);
}

// The inverse of `transmittance_place`: altitude, rise and the distance to the top.
fn transmittance_ray(place: vec2f) -> vec3f {
    let longest = horizon_distance(TOP_RADIUS - GROUND_RADIUS);
    let horizon = longest * place.y;
    let radius = sqrt(horizon * horizon + GROUND_RADIUS * GROUND_RADIUS);
    let altitude = horizon * horizon / (radius + GROUND_RADIUS);
    let span = max(mix(TOP_RADIUS - GROUND_RADIUS - altitude, horizon + longest, place.x), 1e-3);
    let rise = (longest * longest - horizon * horizon - span * span) / (2.0 * radius * span);
    return vec3f(altitude, clamp(rise, -1.0, 1.0), span);
}

// The share of sunlight that reaches an altitude, with the planet's shadow.
fn sunlight_at(transmittance: texture_2d<f32>, linear: sampler, altitude: f32, sun_rise: f32) -> vec3f {
    let horizon_rise = -horizon_distance(altitude) / (GROUND_RADIUS + altitude);
    // The sun's disc takes its own width to set.
    let risen = soft_step(sun_rise - horizon_rise, 0.0047);
    let place = transmittance_place(altitude, max(sun_rise, horizon_rise));
    return table_lookup(transmittance, linear, place) * risen;
}

// Altitude is spaced by its square root, since the haze lies low.
fn multiple_place(altitude: f32, sun_rise: f32) -> vec2f {
    return vec2f(0.5 + 0.5 * sun_rise, sqrt(max(altitude, 0.0) / (TOP_RADIUS - GROUND_RADIUS)));
}

// The inverse of `multiple_place`: an altitude, and the sun's rise.
fn multiple_inputs(place: vec2f) -> vec2f {
    return vec2f(place.y * place.y * (TOP_RADIUS - GROUND_RADIUS), place.x * 2.0 - 1.0);
}

// The sky view holds only what is above the horizon, as land or sea always hides the rest.
// `sunward` is the cosine of the difference in bearing between the ray and the sun.
fn sky_view_place(rise: f32, sunward: f32) -> vec2f {
    return sqrt(saturate(vec2f(0.5 - 0.5 * sunward, rise)));
}

// The inverse of `sky_view_place`: a ray, with the sun towards +x.
fn sky_view_ray(place: vec2f) -> vec3f {
    let rise = place.y * place.y;
    let sunward = 1.0 - 2.0 * place.x * place.x;
    let level = sqrt(saturate(1.0 - rise * rise));
    return vec3f(sunward * level, rise, sqrt(saturate(1.0 - sunward * sunward)) * level);
}

// One step of a march through the air.
struct AirStep {
    // To its middle.
    travelled: f32,
    stride: f32,
}

// `index` counts from a half. Distances grow as its square, since the air is densest where a ray begins.
fn air_step(index: f32, steps: f32, span: f32) -> AirStep {
    let share = index / steps;
    return AirStep(span * share * share, 2.0 * share * span / steps);
}

// The sun's rise at altitude `here`, so far along a ray from `altitude`, over which the Earth has curved.
// `sunward` is the cosine between the ray and the sun.
fn sun_rise_along(altitude: f32, sun_rise: f32, sunward: f32, travelled: f32, here: f32) -> f32 {
    return ((GROUND_RADIUS + altitude) * sun_rise + travelled * sunward) / (GROUND_RADIUS + here);
}

// The integral of transmittance over a step through an even medium. The series avoids a cancellation.
fn step_weight(extinction: vec3f, stride: f32) -> vec3f {
    let depth = extinction * stride;
    return select((1.0 - exp(-depth)) / extinction, stride * (1.0 - 0.5 * depth), depth < vec3f(0.01));
}
