// Rivers and lakes in the true ground. The twin of the terrain crate's `water/channels.rs`, which says how
// they shape it. `water/table.rs` has the layout, which follows the samples in `heights`. Lengths are the
// land's own metres.

const FAR_FROM_WATER = 1e9;

// What the water near one place makes of it.
struct Waterside {
    // Of a lake that covers any ground here that is lower, and how many times deeper it looks than it is.
    lake: f32,
    depth_gain: f32,
    // The rest is of rivers. Metres beyond the waterline, and beyond the bar.
    outside: f32,
    beyond_bar: f32,
    level: f32,
    half_width: f32,
    // From 0, to 1 on the inner side of a tight bend.
    inner: f32,
    // From -1 to 1.
    ragged: f32,
    // The gradient of `outside`.
    outward: vec2f,
    stream: Stream,
}

// How a river runs at one place.
struct Stream {
    // In metres a second, and the gradient of the surface.
    current: vec2f,
    fall: vec2f,
    // Metres to the right of its middle.
    across: f32,
    foam: f32,
    // 1 between its own banks, and 0 in still water.
    banked: f32,
}

fn no_waterside() -> Waterside {
    var side: Waterside;
    side.lake = -FAR_FROM_WATER;
    side.outside = FAR_FROM_WATER;
    side.beyond_bar = FAR_FROM_WATER;
    side.half_width = 1.0;
    return side;
}

// The number of the first run that reaches a place in x, and that of its lake in y. Each is 0 for none.
fn water_square(heights: texture_2d_array<f32>, rings: Rings, ground: vec2f) -> vec2i {
    const LAKE_SHIFT = 22u;
    let grid = rings.waters_grid;
    let square = vec2i(clamp(ground * grid.xy + grid.zw * 0.5, vec2f(0.0), grid.zw - 1.0));
    let both = whole_at(heights, rings.waters_start + square.y * i32(grid.z) + square.x);
    let own = select(0, both, ring_at(rings, ground * rings.shrink) == 0);
    return vec2i(own & ((1 << LAKE_SHIFT) - 1), own >> LAKE_SHIFT);
}

// Half the width in x; then the bend, the foam, and how far it is banked.
fn river_traits(heights: texture_2d_array<f32>, point: i32) -> vec4f {
    let bytes = unpack4x8unorm(bitcast<u32>(sample_height(heights, point + 4)));
    return vec4f(sample_height(heights, point + 3), (bytes.x * 255.0 - 128.0) / 127.0, bytes.yz);
}

fn waterside_at(heights: texture_2d_array<f32>, rings: Rings, ground: vec2f) -> Waterside {
    const HANDOVER = 0.15;
    const STRAND = 0.15;
    const POINT_BAR = 1.0;
    const POINT_LENGTH = 5;
    var side = no_waterside();
    let square = water_square(heights, rings, ground);
    let lake = rings.waters_start + i32(rings.waters_grid.z) * i32(rings.waters_grid.w) + 2 * square.y - 2;
    side.lake = select(side.lake, sample_height(heights, lake), square.y > 0);
    side.depth_gain = select(1.0, sample_height(heights, lake + 1), square.y > 0);

    // The level and its gradient, with the sum of their sharp weights; and the rest, with that of the soft.
    var surface = vec4f(0.0);
    var traits = vec4f(0.0);
    var flow = vec4f(0.0);
    var run = square.x;
    var point = 0;
    var last = 0;
    var start = vec3f(0.0);
    var start_traits = vec4f(1.0);
    while run != 0 || point < last {
        // One loop is cheaper than two on a software driver, so a new run takes a turn of its own.
        let is_new = point >= last;
        let row = rings.waters_start + rings.waters_runs + 3 * max(run - 1, 0);
        point = select(point + POINT_LENGTH, rings.waters_start + whole_at(heights, row + 1), is_new);
        last = select(last, rings.waters_start + whole_at(heights, row + 2), is_new);
        run = select(run, whole_at(heights, row), is_new);
        let end = spine_point(heights, point);
        let end_traits = river_traits(heights, point);

        let segment = end - start;
        let offset = ground - start.xz;
        let run_length = max(length(segment.xz), 1e-6);
        let way = segment / run_length;
        let along = dot(offset, way.xz);
        let share = saturate(along / run_length);
        let own = mix(start_traits, end_traits, share);
        let aside = offset - segment.xz * share;
        let away = length(aside);
        let overshoot = abs(along - share * run_length);
        let across = way.x * offset.y - way.z * offset.x;
        let inner = max(own.y * clamp(across / own.x, -1.0, 1.0), 0.0);
        let outside = away - own.x;
        let beyond_bar = outside - own.x * (STRAND + POINT_BAR * inner);
        let fade = select(saturate(1.0 - beyond_bar / rings.waters_reach), 0.0, is_new);
        if fade > 0.0 {
            side.outward = select(side.outward, aside / max(away, 1e-6), outside < side.outside);
            side.outside = min(side.outside, outside);
            side.beyond_bar = min(side.beyond_bar, beyond_bar);
            let gap = max(outside, 0.0) + overshoot + HANDOVER;
            let sharp = fade * fade / (gap * gap * gap * gap);
            let level = vec3f(start.y + segment.y * share, way.xz * way.y);
            surface += vec4f((level - surface.xyz) * (sharp / (surface.w + sharp)), sharp);
            let spread = 0.6 + (away + overshoot) / own.x;
            let soft = fade * fade / (spread * spread * spread * spread);
            traits += vec4f(own.x, inner, own.zw) * soft;
            flow += vec4f(way.xz * min(0.45 + 4.0 * sqrt(max(-way.y, 0.0)), 2.6), across, 1.0) * soft;
        }
        start = end;
        start_traits = end_traits;
    }
    if flow.w > 0.0 {
        traits /= flow.w;
        let broad = lattice_noise(vec2i(floor(ground / 4.0)), fract(ground / 4.0));
        let narrow = lattice_noise(vec2i(floor(ground.yx)), fract(ground.yx));
        let ragged = 0.6 * broad * vec3f(0.25, 0.25, 1.0) + 0.4 * narrow.yxz;
        let wander = ragged * min(0.4 * traits.x, 0.9);
        side.outside += wander.z;
        side.beyond_bar += wander.z;
        side.outward += wander.xy;
        side.level = surface.x;
        side.half_width = traits.x;
        side.inner = traits.y;
        side.ragged = ragged.z;
        side.stream = Stream(flow.xy * (traits.w / flow.w), surface.yz, flow.z / flow.w, traits.z, traits.w);
    }
    return side;
}

// In metres, in the middle of a river.
fn channel_depth(half_width: f32) -> f32 {
    return min(0.22 + 0.125 * half_width, 4.0);
}

// What becomes of ground whose gradient is in xy, and whose height is in z.
fn channelled(side: Waterside, natural: vec3f, reach: f32) -> vec3f {
    const BAR_SLOPE = 0.11;
    const BAR_HEIGHT = 0.22;
    let deepest = channel_depth(side.half_width) * (1.0 - 0.6 * side.inner);
    let inward = saturate(-side.outside / (0.75 * side.half_width));
    let bed = deepest * inward * (2.0 - inward) * (1.0 + 0.25 * side.ragged);
    let bar = clamp(side.outside * BAR_SLOPE, 0.0, BAR_HEIGHT);
    let shelving = deepest * (2.0 - 2.0 * inward) / (0.75 * side.half_width);
    let rise = select(BAR_SLOPE * f32(bar < BAR_HEIGHT), shelving, side.outside < 0.0);
    let channel = vec3f(side.stream.fall + side.outward * rise, side.level - bed + bar);
    let bank = min(1.1 + 1.1 * abs(natural.z - side.level), reach - 1.0);
    let up = saturate(side.beyond_bar / bank);
    let steepening = side.outward * ((natural.z - channel.z) * 6.0 * up * (1.0 - up) / bank);
    let shaped = natural + (channel - natural) * (1.0 - up * up * (3.0 - 2.0 * up)) + vec3f(steepening, 0.0);
    return select(shaped, natural + (shaped - natural) * side.stream.banked, shaped.z > natural.z);
}
