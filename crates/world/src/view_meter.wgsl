// Measures how much light falls on what the camera sees, against open ground, and scales the light to suit.
//
// A grid of rays is marched over the land. Each is a soft cone, which the ground and the woods take away by
// degrees, so that no reading jumps when a ridge crosses a ray. Like an incident meter it reads the light and
// not the colours, so that a dark forest stays dark from outside. Only ground as bright as snow counts for
// more, and as dark as ash for less. `view_meter.rs` says why it is done this way.

const THREADS = 64u;
const RAYS = 192u;
// The steps grow from this many metres, and the last is about 4 km long.
const STEPS = 22;
const FIRST_STEP = 2.5;
const STEP_GROWTH = 1.45;
// The tangent of half a cone.
const CONE = 0.04;
// The height of the field over its width, whatever the picture's shape.
const FIELD_SHAPE = 0.6;
// The share of the open ground's light that reaches the floor of a closed wood.
const UNDER_TREES = 0.055;
// The same where snow on the ground and the boughs throws the light about.
const UNDER_SNOWY_TREES = 0.14;
// The share of that darkness which the side of a wood has, against the sun.
const WALL_OF_TREES = 0.9;
// Metres that one sees into a closed wood.
const WOOD_SIGHT = 30.0;
// The roof over the eye is averaged over a disc of this many metres, and a little ahead, so that the exposure
// changes over some twenty paces and ignores each small gap.
const ROOF_RADIUS = 21.0;
const ROOF_AHEAD = 8.0;
// The share of the sun that open country catches, level ground and slopes together: at sunrise, and the rest.
const USUAL_FACING = vec2f(0.1, 0.65);
// Bare ground whose albedo is outside these makes the meter open up, or close down.
const USUAL_ALBEDO = vec2f(0.07, 0.35);
// A view that is all in the land's shade has no highlight to carry it, so that shade counts for more stops.
const SHADE_WEIGHT = 1.45;
// The rays' light is averaged at this power, so that neither a patch of sun nor a dark corner rules.
const AVERAGING = 0.3;
// Readings within about so many stops of open ground are left alone.
const TOLERANCE = 0.45;
// The share of the rest that is made up. Shade must still look like shade.
const MADE_UP = 0.95;
// In stops. Snow must stay white.
const MOST_CLOSED = 0.6;
const MOST_OPENED = 5.4;
// Shade is lit by the blue sky. The white balance takes out this share of its colour, once the meter has
// opened by so many stops.
const WARMING = 0.45;
const FULL_SHADE = 2.0;

var<workgroup> readings: array<f32, THREADS>;

// From 1 on the floor of a wood to 0 above its crowns.
fn below_crowns(height: f32) -> f32 {
    return 1.0 - smoothstep(0.45, 1.1, height / metering.canopy_height);
}

fn sea_level() -> f32 {
    return select(-NOTHING, world.sea.level, world.sea.is_present > 0.0);
}

// The root of its albedo, and its crown cover.
fn baked_at(place: vec2f) -> vec4f {
    return map_lookup(albedo_map, linear, world.rings, ring_at(world.rings, place), place);
}

// The light on the ground under a point, where open ground has 1.
fn light_on_ground(ground: vec3f) -> f32 {
    let shape = map_lookup(relief, linear, world.rings, ring_at(world.rings, ground.xz), ground.xz);
    let to_sun = world.weather.to_sun;
    let sun = luminance(sunlight_on(world.weather, light, ground.y)) / PI;
    let sky = luminance(light.ambient);
    let usual_sun = sun * (1.0 - world.weather.overcast) * dot(USUAL_FACING, vec2f(1.0, saturate(to_sun.y)));
    let sunlit = ground_sunlit(shadow_at(ground.xz)) * under_clouds(ground);
    let direct = sun * sunlit * saturate(dot(unpacked_normal(shape.xy), to_sun));
    // What hides the sky sends back a little of the sun.
    let indirect = mix((usual_sun + sky) * 0.15, sky, shape.w);
    let share = (direct + indirect + 1e-6) / (usual_sun + sky + 1e-6);
    return min(share, pow(share, SHADE_WEIGHT));
}

// The light on what a ray meets, to the power of `AVERAGING`. `roof` is how far the eye is under trees.
fn reading_along(ray: vec3f, roof: f32) -> f32 {
    let shrink = world.rings.shrink;
    let sea = sea_level();
    // For each metre. Far things are seen by the light of the air in front of them.
    let haze = (0.2 + world.weather.fog + world.weather.mist) / 1000.0;
    let against_sun = saturate(0.7 + 0.5 * dot(ray.xz, world.weather.sun_bearing));
    let under_trees = mix(UNDER_TREES, UNDER_SNOWY_TREES, world.palette.season.w * world.palette.frost);
    var sum = 0.0;
    var unmet = 1.0;
    var roofed = roof;
    var span = FIRST_STEP * shrink;
    for (var index = 0; index < STEPS; index++) {
        let point = world.frame.eye + ray * span;
        let land = height_in(heights, world.rings, ring_at(world.rings, point.xz), point.xz);
        let floor_height = max(land, sea);
        let dry = saturate((land - sea) / (span * CONE) + 1.0);
        let baked = baked_at(point.xz);
        let low_down = below_crowns(point.y - floor_height);
        let trees = baked.a * dry * low_down;
        let in_trees = 1.0 - exp(-trees * span * (1.0 - 1.0 / STEP_GROWTH) / (WOOD_SIGHT * shrink));
        let in_ground = soft_step(floor_height - point.y, span * CONE);
        let met = unmet * (1.0 - (1.0 - in_ground) * (1.0 - in_trees));

        // A wood is dark only from within. Once a ray has left by its edge, the next shows its sunny side.
        let beyond_roof = saturate(span / (3.0 * ROOF_RADIUS * shrink));
        roofed = min(roofed, mix(1.0, baked.a * dry, beyond_roof * low_down));
        let albedo = luminance(baked.rgb * baked.rgb) + 0.01;
        let brightness = mix(albedo / clamp(albedo, USUAL_ALBEDO.x, USUAL_ALBEDO.y), 1.0, baked.a);
        // Water shows the sky as much as its own light.
        let lit = light_on_ground(vec3f(point.x, floor_height, point.z));
        let own = mix(1.0, lit * brightness, 0.5 + 0.5 * dry);
        // From a gap, the trees close by are as dark as the wood wherever the sun is not on their near side.
        let walled = WALL_OF_TREES * trees * exp(-span / (WOOD_SIGHT * shrink)) * against_sun;
        // Under trees the air is in shade too.
        let clear = exp(-haze * span * (1.0 - 0.85 * roofed));
        sum += met * mix(1.0, pow(own * pow(under_trees, max(roofed, walled)), AVERAGING), clear);
        unmet -= met;
        span *= STEP_GROWTH;
    }
    // The sky is right as it is, but its gaps in a roof of leaves are left to burn out.
    return sum + unmet * pow(under_trees, roof * roofed * AVERAGING);
}

// Like a clamp between -1 and 1, without its corners.
fn eased_to_one(value: f32) -> f32 {
    let cube = value * value * value;
    return value * pow(1.0 + cube * cube, -1.0 / 6.0);
}

@compute @workgroup_size(8, 8)
fn meter_view(@builtin(local_invocation_index) thread: u32) {
    let frame = world.frame;
    let underfoot = height_in(heights, world.rings, ring_at(world.rings, frame.eye.xz), frame.eye.xz);
    var sum = 0.0;
    for (var index = thread; index < RAYS; index += THREADS) {
        // A Fibonacci lattice, in which no two rays cross a level skyline together.
        let place = vec2f(fract(f32(index) * GOLDEN_TURN), (f32(index) + 0.5) / f32(RAYS));
        let across = (place * 2.0 - 1.0) * vec2f(1.0, FIELD_SHAPE) * metering.field;
        let around = on_circle(place.x);
        let ahead = frame.forward + frame.right * across.x + frame.up * across.y;
        let ray = normalize(mix(ahead, vec3f(around.x, across.y, around.y), metering.is_all_round));

        let in_disc = around * sqrt(fract(f32(index) * 0.7548777)) * ROOF_RADIUS;
        let overhead = frame.eye.xz + (in_disc + ray.xz * ROOF_AHEAD) * world.rings.shrink;
        let under = height_in(heights, world.rings, ring_at(world.rings, overhead), overhead);
        let crowns = baked_at(overhead).a * saturate((under - sea_level()) / world.rings.shrink);
        // On a steep slope the trees below are no roof, yet the eye is as deep in the wood as on the level.
        sum += reading_along(ray, crowns * below_crowns(frame.eye.y - max(under, underfoot)));
    }
    readings[thread] = sum;
    workgroupBarrier();

    var mean = 0.0;
    for (var other = 0u; other < THREADS; other++) {
        mean += readings[other] / f32(RAYS);
    }
    let too_dark = -log2(max(mean, 1e-3)) / AVERAGING;
    let beyond = too_dark - TOLERANCE * too_dark * inverseSqrt(too_dark * too_dark + TOLERANCE * TOLERANCE);
    let limit = select(MOST_CLOSED, MOST_OPENED, beyond > 0.0);
    let for_land = limit * eased_to_one(beyond * MADE_UP / limit) * metering.strength;
    // Against the sun the land is left in shadow, unless the eye is so deep in shade that little sky shows.
    let is_open = 1.0 - smoothstep(0.8, 2.6, for_land);
    let stops = for_land - metering.dazzle * is_open;
    // Night keeps its blue.
    let warming = WARMING * smoothstep(0.0, FULL_SHADE, stops) * (1.0 - world.weather.is_night);
    let shade_colour = clamp(light.ambient / (light.ambient.g + 1e-9), vec3f(0.3), vec3f(3.0));
    if thread < arrayLength(&adapted) {
        adapted[thread] *= vec4f(exp2(stops) * pow(shade_colour, vec3f(-warming)), 1.0);
    }
}
