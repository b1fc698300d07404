// Pads and roads in the true ground. The twin of the terrain crate's `earthworks/network.rs`, which says
// how they shape it. `earthworks/table.rs` has the layout, which follows the samples in `heights`. Lengths
// are the land's own metres.

const VERGE = 1.5;
// A style is one of four pavings, and these.
const PAVING_BITS = 3;
const PAD_STYLE = 4;
const OUTLINE_STYLE = 8;
const LAST_RUN_STYLE = 16;
const FAR_FROM_WORKS = 1e9;

// What the works near one place ask of it.
struct Works {
    // The banks' bounds on the ground.
    lowest: f32,
    highest: f32,
    // The decks' height times their cover.
    deck: f32,
    cover: f32,
    // The part of that which is a pad's, and so is spared by rivers.
    pad_cover: f32,
    // The rest is of the nearest. Beyond `works_reach`, this is only known to be more than that.
    outside: f32,
    half_width: f32,
    style: i32,
    // From its centre line, carried straight on past the ends.
    across: f32,
    // The gradient along it, the way out from it, and the rise over run of its banks here.
    rise: vec2f,
    outward: vec2f,
    bank: f32,
}

fn whole_at(heights: texture_2d_array<f32>, index: i32) -> i32 {
    return bitcast<i32>(sample_height(heights, index)) & 0x3fffffff;
}

fn spine_point(heights: texture_2d_array<f32>, index: i32) -> vec3f {
    let level = vec2f(sample_height(heights, index), sample_height(heights, index + 2));
    return vec3f(level.x, sample_height(heights, index + 1), level.y);
}

// The address of the first run that reaches one of the terrain's cells, or 0.
fn first_run(heights: texture_2d_array<f32>, rings: Rings, cell: vec2i) -> i32 {
    let square = clamp(cell, vec2i(0), vec2i(rings.main_grid.zw) - 1) >> vec2u(u32(rings.works_shift));
    return whole_at(heights, rings.works_start + square.y * rings.works_columns + square.x);
}

fn works_at(heights: texture_2d_array<f32>, rings: Rings, ground: vec2f) -> Works {
    const SLACK = 1.5;
    const HANDOVER = 0.1;
    // An outline has no width of its own, and is drawn as if it were this wide.
    const OUTLINE_WIDTH = 1e3;
    const STEEPEST_BANK = 4.0;
    var works: Works;
    works.lowest = -FAR_FROM_WORKS;
    works.highest = FAR_FROM_WORKS;
    works.outside = FAR_FROM_WORKS;
    let cell = vec2i(floor(ground / rings.main_cell + rings.main_grid.zw * 0.5));
    var run = select(0, first_run(heights, rings, cell), ring_at(rings, ground * rings.shrink) == 0);
    // Of the work in hand: its mean height and the sum of the weights; its nearest segment, and the way
    // from that to here.
    var mean = vec2f(0.0);
    var nearest = vec3f(0.0);
    var away = vec2f(FAR_FROM_WORKS);
    var is_enclosed = false;
    while run != 0 {
        let row = rings.works_start + run;
        let last = rings.works_start + whole_at(heights, row + 2);
        let half_width = sample_height(heights, row + 3);
        let breadth = half_width + sample_height(heights, row + 4);
        let bank = sample_height(heights, row + 5);
        let slack = SLACK * sample_height(heights, row + 6);
        let style = whole_at(heights, row + 7);
        var point = rings.works_start + whole_at(heights, row + 1);
        var start = spine_point(heights, point);
        while point < last {
            point += 3;
            let end = spine_point(heights, point);
            let segment = end - start;
            let offset = ground - start.xz;
            let run_length = max(length(segment.xz), 1e-6);
            let along = dot(offset, segment.xz) / run_length;
            let held = clamp(along, 0.0, run_length);
            let y = start.y + segment.y * (held / run_length);
            let aside = offset - segment.xz * (held / run_length);
            let beyond = max(length(aside) - breadth, 0.0);
            let late = max(beyond - 0.5 * rings.works_reach, 0.0);
            let leeway = bank * (beyond + late * late / max(rings.works_reach - beyond, 1e-5))
                + slack * abs(along - held);
            works.lowest = max(works.lowest, y - leeway);
            works.highest = min(works.highest, y + leeway);
            let gap = beyond + abs(along - held) + HANDOVER;
            let weight = 1.0 / (gap * gap * gap * gap);
            mean.y += weight;
            mean.x += (y - mean.x) * (weight / mean.y);
            let is_nearer = dot(aside, aside) < dot(away, away);
            nearest = select(nearest, segment / run_length, is_nearer);
            away = select(away, aside, is_nearer);
            let onward = end.xz - ground;
            let is_crossed = (offset.y < 0.0) != (onward.y > 0.0)
                && (offset.y * onward.x - offset.x * onward.y > 0.0) == (onward.y > 0.0);
            is_enclosed = is_enclosed != is_crossed;
            start = end;
        }
        if (style & LAST_RUN_STYLE) != 0 {
            let is_outline = (style & OUTLINE_STYLE) != 0;
            let outside = select(length(away) - half_width, -length(away), is_outline && is_enclosed);
            let beyond = outside + half_width - breadth;
            let cover = 1.0 - smoothstep(0.0, VERGE, beyond);
            works.deck = works.deck * (1.0 - cover) + mean.x * cover;
            works.cover = works.cover * (1.0 - cover) + cover;
            works.pad_cover = max(works.pad_cover, select(0.0, cover, (style & PAD_STYLE) != 0));
            if outside < works.outside {
                let steepening = 0.5 * rings.works_reach / max(rings.works_reach - beyond, 0.1);
                works.outside = outside;
                works.half_width = select(half_width, OUTLINE_WIDTH, is_outline);
                works.style = style;
                works.across = abs(away.x * nearest.z - away.y * nearest.x);
                works.rise = nearest.xz * nearest.y;
                works.outward = away / max(length(away), 1e-6);
                works.bank = clamp(bank * steepening * steepening, bank, max(bank, STEEPEST_BANK));
            }
            mean = vec2f(0.0);
            away = vec2f(FAR_FROM_WORKS);
            is_enclosed = false;
        }
        run = whole_at(heights, row);
    }
    return works;
}

// What becomes of ground of this height.
fn worked_height(works: Works, height: f32) -> f32 {
    let between = 0.5 * (works.lowest + works.highest);
    let banked = select(min(max(height, works.lowest), works.highest), between, works.lowest > works.highest);
    return works.deck + (1.0 - works.cover) * banked;
}

// How far ground at this height is the face of a cutting, and of an embankment. It counts from `margin`
// metres short of either.
fn bank_shares(works: Works, height: f32, margin: f32) -> vec2f {
    return saturate(vec2f(height - works.highest, works.lowest - height) / margin + 1.0);
}

// The gradient of the works' own surface, and in z how far the ground is that.
fn worked_gradient(works: Works, banks: vec2f) -> vec3f {
    let outward = works.outward * (works.bank * (banks.x - banks.y) * (1.0 - works.cover));
    return vec3f(works.rise + outward, max(works.cover, max(banks.x, banks.y)));
}
