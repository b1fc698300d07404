// The true ground, between the samples. The twin of the terrain crate's `fine_ground.rs`, which says how it
// is made and explains the constants. This one also gives gradients, and can leave out what is too small to
// see. Lengths are the land's own metres, except in `ground_height`.

const FINE_LATTICE = 16.0;
const OCTAVE_STEP = 2.236068;
// The first four octaves' heights over their widths, and the fifth's.
const HUMMOCKS = vec4f(0.055, 0.085, 0.12, 0.12);
const FINEST_HUMMOCKS = 0.09;
const CRAGS = vec4f(0.26, 0.26, 0.22, 0.16);
const FINEST_CRAGS = 0.1;
const STEEP_GROUND = vec2f(0.55, 1.15);
const LEVEL_GROUND = 0.008;
const SMOOTH_SHORE = 3.0;
const LEDGE_HEIGHT = 4.0;
const LEDGE_CLEARING = 2.0;

struct FinePoint {
    height: f32,
    // Above the triangles.
    lift: f32,
    // Of the whole ground, and of its bumps and ledges alone. Both are near enough for shading and marching.
    gradient: vec2f,
    bump: vec2f,
    // The rise over run of the samples round about.
    slope: f32,
    // About how steep the bumps and ledges are at their steepest, even those that were left out.
    roughness: f32,
    // The most that the samples' slope changes from one cell to the next.
    bend: f32,
    // The rise over run of the banks of any pad or road near by.
    bank: f32,
    water: Waterside,
}

// Values in the first column, and their rise for each cell in the second.
fn monotone_cubic(values: mat4x4f, along: f32) -> mat2x4f {
    let before = values[1] - values[0];
    let chord = values[2] - values[1];
    let after = values[3] - values[2];
    let start = (before * abs(chord) + abs(before) * chord) / (abs(before) + abs(chord) + 1e-12);
    let end = (after * abs(chord) + abs(after) * chord) / (abs(after) + abs(chord) + 1e-12);
    let square = 3.0 * chord - 2.0 * start - end;
    let cube = start + end - 2.0 * chord;
    return mat2x4f(
        values[1] + along * (start + along * (square + along * cube)),
        start + along * (2.0 * square + along * 3.0 * cube),
    );
}

// The rise for each cell in xy, and the height in z.
fn rounded_cell(samples: mat4x4f, within: vec2f) -> vec3f {
    let rows = monotone_cubic(samples, within.x);
    let own = rows[0];
    let across = monotone_cubic(mat4x4f(own.xxxx, own.yyyy, own.zzzz, own.wwww), within.y);
    return vec3f(mix(rows[1].y, rows[1].z, within.y), across[1].x, across[0].x);
}

fn faceted_cell(samples: mat4x4f, within: vec2f) -> vec3f {
    let twist = samples[2].z - samples[2].y - samples[1].z;
    let rise = vec2f(samples[2].y, samples[1].z);
    let beyond = within.x + within.y - 1.0;
    return vec3f(rise + twist * step(0.0, beyond), dot(rise, within) + twist * max(beyond, 0.0));
}

// The slope; 0 where the land is level, or else 1; and the bend.
fn lie_of_land(samples: mat4x4f, within: vec2f, cell: vec2f) -> vec3f {
    let own = vec4f(samples[1].yz, samples[2].yz).xzyw;
    let west = (own - vec4f(samples[0].yz, samples[1].yz).xzyw) / cell.x;
    let east = (vec4f(samples[2].yz, samples[3].yz).xzyw - own) / cell.x;
    let north = (own - vec4f(samples[1].xy, samples[2].xy).xzyw) / cell.y;
    let south = (vec4f(samples[1].zw, samples[2].zw).xzyw - own) / cell.y;
    let slopes = sqrt((west + east) * (west + east) + (north + south) * (north + south)) * 0.5;
    let least = min(abs(west), abs(east)) + min(abs(north), abs(south));
    let bends = abs(west - east) + abs(north - south);
    let weights = vec2f(1.0 - within.x, within.x).xyxy * vec2f(1.0 - within.y, within.y).xxyy;
    let bend = max(max(bends.x, bends.y), max(bends.z, bends.w)) + abs(east.x - east.z);
    return vec3f(dot(slopes, weights), dot(min(least / LEVEL_GROUND, vec4f(1.0)), weights), bend);
}

// How far a bed moves the ground in x, and how fast that changes in y.
fn ledge_of(bed: i32, within: f32) -> vec2f {
    const RISER = 0.45;
    let random = scramble(corner_keys(bitcast<u32>(bed) * LATTICE.x)).xz * 0.5 + 0.5;
    let up = saturate((within - random.x * (1.0 - RISER)) / RISER);
    let stepped = vec2f(up * up * (3.0 - 2.0 * up), 6.0 * up * (1.0 - up) / RISER);
    return (stepped - vec2f(within, 1.0)) * (0.1 + 0.8 * random.y * random.y);
}

// `to_sample` is the square of the distance to the nearest.
fn clear_of_samples(to_sample: f32, cell: f32, radius: f32) -> f32 {
    let reach = min(radius, cell * 0.5);
    let inside = saturate(1.0 - to_sample / (reach * reach));
    return 1.0 - inside * inside;
}

// The share of a form of this size that the samples lack, and that shows where lengths of `detail` do.
fn fine_share(size: f32, cell: f32, detail: f32) -> f32 {
    return saturate(cell / size - 0.6) * saturate(size / max(detail, 1e-6) - 0.7);
}

// Its height is counted from `corner`, as the four columns of `samples` are, and it has no lift yet.
fn between_samples(
    rings: Rings, ground: vec2f, within: vec2f, cell: vec2f, corner: f32, samples: mat4x4f, is_rounded: bool,
    detail: f32,
) -> FinePoint {
    let base = select(faceted_cell(samples, within), rounded_cell(samples, within), is_rounded);
    let lie = lie_of_land(samples, within, cell);
    let steep = smoothstep(STEEP_GROUND.x, STEEP_GROUND.y, lie.x);
    let dry = saturate(abs(corner - rings.sea + base.z) / SMOOTH_SHORE);
    let strength = rings.grain * lie.y * max(dry, steep);
    let from_sample = min(within, 1.0 - within) * cell;
    let to_sample = dot(from_sample, from_sample);
    let side = min(cell.x, cell.y);

    var whole = vec2i(floor(ground / FINE_LATTICE));
    var part = ground / FINE_LATTICE - floor(ground / FINE_LATTICE);
    let outcrop = lattice_noise(whole, part).z;
    // The lattice's x axis on the ground, in its cells a metre.
    var axis = vec2f(1.0 / FINE_LATTICE, 0.0);
    var size = FINE_LATTICE;
    var heights = mix(HUMMOCKS, CRAGS, steep);
    let roughness = heights.z * strength;
    var bumps = vec3f(0.0);
    var broadest = 0.0;
    for (var octave = 0; octave < 5; octave++) {
        part = vec2f(2.0 * part.x + part.y, 2.0 * part.y - part.x);
        whole = vec2i(2 * whole.x + whole.y, 2 * whole.y - whole.x) + vec2i(floor(part));
        part -= floor(part);
        axis = vec2f(2.0 * axis.x - axis.y, 2.0 * axis.y + axis.x);
        size /= OCTAVE_STEP;
        let noise = lattice_noise(whole, part);
        let height = heights.x * size * (1.0 - 0.5 * broadest) * strength;
        let share = fine_share(size, side, detail) * clear_of_samples(to_sample, side, size * 0.7);
        bumps += vec3f(noise.x * axis + noise.y * vec2f(-axis.y, axis.x), noise.z) * (height * share);
        broadest = select(broadest, noise.z, octave == 0);
        heights = vec4f(heights.yzw, mix(FINEST_HUMMOCKS, FINEST_CRAGS, steep));
    }

    let gradient = base.xy / cell + bumps.xy;
    let beds = corner / LEDGE_HEIGHT;
    let phase = beds - floor(beds) + (base.z + bumps.z) / LEDGE_HEIGHT + outcrop * 0.7 + broadest * 0.2;
    let ledge = ledge_of(i32(floor(beds)) + i32(floor(phase)), phase - floor(phase));
    let most_ledgy = saturate(strength * 1.5) * steep;
    // From above, the ledges of a cliff lie close together.
    let ledgy = most_ledgy * fine_share(LEDGE_HEIGHT, side, detail * max(lie.x, 1.0) * 1.5)
        * saturate(0.55 + outcrop * 0.6 + broadest) * clear_of_samples(to_sample, side, LEDGE_CLEARING);
    var point: FinePoint;
    point.height = base.z + bumps.z + ledge.x * LEDGE_HEIGHT * ledgy;
    point.bump = bumps.xy + gradient * (ledge.y * ledgy);
    point.gradient = base.xy / cell + point.bump;
    point.slope = lie.x;
    point.roughness = roughness * 3.0 + most_ledgy * lie.x * 1.5;
    point.bend = lie.z;
    return point;
}

fn column_of_samples(heights: texture_2d_array<f32>, indices: vec4i) -> vec4f {
    return vec4f(
        sample_height(heights, indices.x),
        sample_height(heights, indices.y),
        sample_height(heights, indices.z),
        sample_height(heights, indices.w),
    );
}

// Forms narrower than about `detail` are left out. It reads 16 samples, so ask once.
fn fine_ground(heights: texture_2d_array<f32>, rings: Rings, ground: vec2f, detail: f32) -> FinePoint {
    return shaped_ground(heights, rings, ground, detail, HAS_EARTHWORKS);
}

// Cuts and fills a point whose height is counted from `corner`.
fn worked_point(natural: FinePoint, works: Works, corner: f32) -> FinePoint {
    // In metres. Within this of a bank's height, a foot may stand partly on the bank.
    const BESIDE = 1.5;
    let height = corner + natural.height;
    let gradient = worked_gradient(works, bank_shares(works, height, 0.05));
    let beside = bank_shares(works, height, BESIDE);
    var point = natural;
    point.height += worked_height(works, height) - height;
    point.gradient = mix(natural.gradient, gradient.xy, gradient.z);
    point.bump *= 1.0 - gradient.z;
    point.roughness += works.bank * max(beside.x, beside.y);
    point.bank = works.bank;
    return point;
}

// The same for a river's channel, which spares the share that is a `pad`.
fn channelled_point(natural: FinePoint, side: Waterside, corner: f32, reach: f32, pad: f32) -> FinePoint {
    let height = corner + natural.height;
    let before = vec3f(natural.gradient, height);
    let shaped = before + (channelled(side, before, reach) - before) * (1.0 - pad);
    // Banks are this steep, against the fall of the water and how far they climb.
    let steepest = length(side.stream.fall) + min(0.5 + 0.5 * abs(height - side.level), 3.0);
    let near = steepest * saturate(reach - side.beyond_bar);
    var point = natural;
    point.height += shaped.z - height;
    point.bump += shaped.xy - natural.gradient;
    point.gradient = shaped.xy;
    point.roughness += near * saturate(4.0 - side.beyond_bar * 0.5);
    point.bank = max(natural.bank, near);
    point.water = side;
    return point;
}

// The same, with or without its pads and roads.
fn shaped_ground(
    heights: texture_2d_array<f32>, rings: Rings, ground: vec2f, detail: f32, is_worked: bool,
) -> FinePoint {
    // The low bits of a float, without which its product with any column's number is exact.
    const TRAILING_BITS = 0x1fffu;
    const AROUND = vec4i(-1, 0, 1, 2);
    let ring = ring_at(rings, ground * rings.shrink);
    let cells = of_ring(ring, rings.main_grid, rings.near_grid, rings.far_grid).zw;
    let cell = select(select(rings.far_cell, rings.near_cell, ring == 1), rings.main_cell, ring == 0);
    let own = clamp(floor(ground / cell + cells * 0.5), vec2f(0.0), cells - 1.0);
    let leading = bitcast<vec2f>(bitcast<vec2u>(cell) & vec2u(~TRAILING_BITS));
    let from_middle = own - cells * 0.5;
    let from_corner = fma(-from_middle, leading, ground) - from_middle * (cell - leading);
    // Rounding may have picked the next cell, whose curve serves as well a hair beyond its edge.
    let within = clamp(from_corner / cell, vec2f(-0.01), vec2f(1.01));

    let last = vec2i(cells);
    let columns = clamp(i32(own.x) + AROUND, vec4i(0), vec4i(last.x));
    let rows = clamp(i32(own.y) + AROUND, vec4i(0), vec4i(last.y)) * (last.x + 1)
        + first_sample_of(rings, ring);
    let second = column_of_samples(heights, rows + columns.y);
    let samples = mat4x4f(
        column_of_samples(heights, rows + columns.x) - second.y,
        second - second.y,
        column_of_samples(heights, rows + columns.z) - second.y,
        column_of_samples(heights, rows + columns.w) - second.y,
    ) * (1.0 / rings.shrink);
    let corner = second.y / rings.shrink;

    var point = between_samples(rings, ground, within, cell, corner, samples, ring == 0, detail);
    var pad = 0.0;
    if HAS_EARTHWORKS && is_worked {
        let works = works_at(heights, rings, ground);
        point = worked_point(point, works, corner);
        pad = works.pad_cover;
    }
    point.water = no_waterside();
    if HAS_RIVERS {
        let side = waterside_at(heights, rings, ground);
        point = channelled_point(point, side, corner, rings.waters_reach, pad);
    }
    let faceted = faceted_cell(samples, within).z;
    let to_edge = min(own + within, cells - own - within);
    let inland = saturate(min(to_edge.x, to_edge.y));
    point.lift = (point.height - faceted) * inland;
    point.height = corner + (faceted + point.lift);
    point.bump *= inland;
    // The creases of the triangles show where the lift fades.
    point.roughness += point.bend * saturate(3.0 - 3.0 * inland);
    return point;
}

// The true ground, in the picture's metres.
fn ground_height(heights: texture_2d_array<f32>, rings: Rings, ground: vec2f) -> f32 {
    let height = fine_ground(heights, rings, ground / rings.shrink, 0.0).height * rings.shrink;
    return select(height, rings.plain, ring_at(rings, ground) > 0 && rings.is_block > 0.0);
}
