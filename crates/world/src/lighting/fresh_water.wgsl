// The surface of rivers and lakes. Neither has any triangles here: a ray is cast at the solid world, and if
// it ends under water, it is traced back to the surface.

// Where a ray crossed fresh water.
struct FreshWaterHit {
    // The share of the pixel that is water, which is 0 if it crossed none.
    cover: f32,
    span: f32,
    level: f32,
    depth_gain: f32,
}

// `is_ground` tells the land from what stands on it. Its far triangles have no channels, so there the map of
// the river decides, and not the altitude.
fn fresh_water_before(
    origin: vec3f, ray: vec3f, span: f32, is_ground: bool, footprint: f32,
) -> FreshWaterHit {
    // The surface is taken for a plane. Over steps it is none, so there the way back is halved so many times.
    const HALVINGS = 6;
    let shrink = world.rings.shrink;
    var hit: FreshWaterHit;
    var wet = span;
    var halvings = 0;
    for (var turn = 0; turn <= halvings; turn++) {
        let tried = select(0.5 * (hit.span + wet), span, turn == 0);
        let point = (origin + ray * tried) / shrink;
        let side = waterside_at(heights, world.rings, point.xz);
        let is_under = side.outside < 0.2 && point.y < side.level;
        if turn > 0 {
            wet = select(wet, tried, is_under);
            hit.span = select(tried, hit.span, is_under);
            hit.level = side.level * shrink;
            continue;
        }
        let of_ground = band_share(side.outside, 2.0 * side.half_width, max(footprint / shrink, 0.02));
        let river = select(f32(is_under), of_ground, is_ground);
        // A surveyed lake is only centimetres deep, which is less than far triangles stray from the heights.
        var y = point.y;
        if is_ground && side.lake > -FAR_FROM_WATER && footprint > shrink {
            y = min(y, height_in(heights, world.rings, 0, point.xz * shrink) / shrink);
        }
        let is_lake = y < side.lake && (river == 0.0 || side.level <= side.lake + 0.01);
        let level = select(side.level, side.lake, is_lake);
        let closing = select(dot(side.stream.fall, ray.xz), 0.0, is_lake) - ray.y;
        let longest = select(8.0 * side.half_width, NOTHING, is_lake);
        let under = min(max(level - point.y, 0.0) / max(closing, 1e-4), longest) * shrink;
        let depth_gain = select(1.0, side.depth_gain, is_lake);
        let cover = select(river, 1.0, is_lake);
        hit = FreshWaterHit(cover, max(span - under, span * 0.01), level * shrink, depth_gain);
        halvings = select(0, HALVINGS, is_under && !is_lake && under > 1.5 * shrink && ray.y > -0.15);
    }
    return hit;
}

// Falling water is a thin veil, this share as deep as its bed.
const VEIL = 0.12;

fn falling_share(stream: Stream) -> f32 {
    return saturate(length(stream.fall) - 0.4);
}

// How deep it looks over the ground `below`. A river that is narrower than a pixel has its mean depth.
fn fresh_depth(hit: FreshWaterHit, below: FinePoint, footprint: f32) -> f32 {
    let shrink = world.rings.shrink;
    let side = below.water;
    let is_river = side.outside < FAR_FROM_WATER * 0.5 && below.height > side.lake;
    let own = (select(hit.level / shrink, side.level, is_river) - below.height) * hit.depth_gain;
    let blurred = saturate(footprint / (shrink * side.half_width) - 0.3) * f32(is_river);
    let veiled = mix(1.0, VEIL, falling_share(side.stream) * f32(is_river));
    return max(mix(own, 0.2 + 0.09 * side.half_width, blurred), 0.0) * veiled * shrink;
}

// Towards its mouth a river takes on the sea's look.
fn fresh_water_at(level: f32, banked: f32) -> WaterUniforms {
    var own = world.fresh;
    if HAS_WATER && abs(level - world.sea.level) < 0.05 {
        own = world.sea;
        own.colour = mix(own.colour, world.fresh.colour, banked);
        own.clarity = mix(own.clarity, world.fresh.clarity, banked);
        own.extinction = mix(own.extinction, world.fresh.extinction, banked);
        own.surf *= 1.0 - banked;
    }
    own.level = level;
    return own;
}

// The ripples and the foam of a river, over the `still` water's. A pattern that drifted for long would be
// torn apart by the current, so two take turns (Vlachos 2010, "Water Flow in Portal 2").
fn running(still: Waves, stream: Stream, point: vec3f, depth: f32, footprint: f32, octaves: i32) -> Waves {
    // In seconds, and in metres across the stream. Forms are longer than that, and longest where they fall.
    const PERIOD = 1.6;
    const WIDEST = 0.9;
    const ALONG = 0.42;
    const DOWN = vec2f(0.07, -0.05);
    let speed = length(stream.current);
    let right = vec2f(-stream.current.y, stream.current.x) / max(speed, 1e-4);
    let drift = stream.current * ALONG + DOWN * max(dot(stream.fall, stream.current), -11.0);
    let place = point.xz * ALONG + DOWN * point.y;
    var sum = vec4f(0.0);
    var weights = 0.0;
    var unseen = 0.0;
    for (var turn = 0.0; turn < 1.0; turn += 0.5) {
        let cycle = world.fresh.seconds / PERIOD + turn + 0.25;
        let weight = 1.0 - abs(2.0 * fract(cycle) - 1.0);
        let drifted = place - drift * ((fract(cycle) - 0.5) * PERIOD);
        var own = vec3f(drifted.x, stream.across + turn * 13.7, drifted.y) / WIDEST;
        var size = WIDEST;
        var strength = weight;
        unseen = f32(max(4 - octaves, 0));
        for (var octave = 0; octave < octaves; octave++) {
            let noise = noise3(own);
            let seen = resolved(size * 1.5, footprint);
            sum += noise * (seen * vec4f(vec3f(weight), strength));
            unseen += (1.0 - seen) * f32(octave < 4);
            // Each octave is warped by the last, which curls the streaks.
            own = own * 2.4 + noise.zxy * 0.22;
            size /= 2.4;
            strength *= 0.8;
        }
        weights += weight * weight;
    }
    sum *= inverseSqrt(weights);
    let steepness = 0.012 + 0.016 * speed + 0.1 * sqrt(stream.foam);
    let slope = stream.fall + (sum.xz * 1.3 + right * sum.y * 0.7) * steepness;
    // Even quiet water carries a few lines of bubbles.
    let white = max(stream.foam, 0.035);
    // Towards the edge of a fall it parts into strands, with dark rock between them.
    let falling = falling_share(stream);
    let thin = (1.0 - saturate(depth * 2.2 / mix(1.0, VEIL, falling))) * mix(0.25, 0.9, falling);
    let gathering = sum.w * mix(0.7, 0.9, falling) + white * 1.35 - 0.98 - thin;
    // In the time of an exposure, what falls smears into a translucent veil.
    let pattern = soft_step(gathering, mix(0.4, 1.0, falling)) * saturate(0.15 + white * 4.0);
    let foam = mix(pattern, white * white * 0.7, saturate(unseen * 0.5 - 1.0));
    return Waves(
        normalize(mix(still.normal, normalize(vec3f(-slope.x, 1.0, -slope.y)), stream.banked)),
        mix(still.roughness, sqrt(0.0001 + unseen * 0.5 * steepness * steepness), stream.banked),
        mix(still.churn, sum.w, stream.banked),
        foam * stream.banked,
        saturate(stream.foam * (1.1 + sum.w * 0.5)) * stream.banked * (1.0 - 0.95 * falling),
    );
}
