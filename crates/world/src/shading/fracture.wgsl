// Jointed rock as a solid: the facets, steps and cracks that any surface through it shows.
//
// Rock breaks along a few sets of near parallel planes: its beds, and two sets of steep joints. One octave
// cuts space into slabs along one set, each slab into rows along the next, and each row into blocks. Every
// slab and row has its own spacing and skew, so that joints end against each other as they do in nature, and
// no masonry shows. A block's face has its own tilt and tone. A joint may gape, and may have a step, whose
// lower side is shaded.
//
// The octaves run from the finest that a pixel can show to the coarsest. The finer ones displace the coarser,
// which makes long joints ragged, and each block scales all that is finer than it, which leaves some faces
// clean and others shattered. Every second octave is cut into columns first, and the others into beds.

struct Fracture {
    // The gradient of the relief.
    bump: vec3f,
    // About zero on average: how pale the rock is, and how stained with iron.
    tone: f32,
    rust: f32,
    // The share of light that cracks and steps let out, against its mean.
    light: f32,
    // In metres: how far all the octaves displace what is coarser still.
    warp: vec3f,
    // The finest noise that shows.
    grain: f32,
    // Two unrelated noises, from a hand's width to a few strides.
    mottle: vec2f,
}

// The joint of one set that is nearest to a point. Lengths are in mean spacings of the set.
struct Joint {
    // Names the slab that the point is in.
    key: u32,
    // Signed. No other joint lies within `JOINT_CLEARANCE` of the point.
    away: f32,
    // From -1 to 1: which side stands proud and how far, and how wide it gapes, if above 0.
    step: f32,
    gape: f32,
}

const JOINT_CLEARANCE = 0.12;

fn keyed4(key: u32) -> vec4f {
    return scramble((key ^ (key >> 13u)) * vec4u(0x9e3779b1u, 0x85ebca6bu, 0xc2b2ae35u, 0x27d4eb2fu));
}

// One joint lies somewhere in each unit of `along`.
fn joint_at(along: f32, family: u32) -> Joint {
    let unit = floor(along);
    let key = family * 0x2c9277b5u + bitcast<u32>(i32(unit)) * LATTICE.x;
    let random = keyed4(key);
    let away = along - unit - 0.5 - random.x * (0.5 - JOINT_CLEARANCE);
    return Joint(key + select(0u, LATTICE.x, away > 0.0), away, random.y, random.z);
}

// A little of a direction that belongs to a slab.
fn skew_of(key: u32) -> vec3f {
    return vec3f((vec3u(key * 0x9e3779b1u) >> vec3u(8u, 16u, 24u)) & vec3u(255u)) / 127.5 - 1.0;
}

// What a joint does to a surface: the gradient in xyz, and the share of light lost in w. `across` is its
// normal, and `blur` the footprint in spacings. `wear` is from 0 to 1, and varies along it.
fn joint_relief(joint: Joint, across: vec3f, normal: vec3f, blur: f32, wear: f32) -> vec4f {
    // In spacings. However near the eye comes, a crack stays a few pixels wide, since it has no depth.
    const WIDEST_CRACK = 0.014;
    const MOST_PIXELS = 2.0;
    const STEP_SLOPE = 1.5;
    const STEP_SHADE = 0.75;
    // A joint that lies along the surface would smear over it.
    let facing = dot(across, normal);
    let crossing = saturate(1.0 - facing * facing);
    let away = abs(joint.away) * inverseSqrt(max(crossing, 0.05));
    let gape = min(saturate(joint.gape + wear - 0.7) * WIDEST_CRACK, blur * MOST_PIXELS);
    let crack = saturate(1.0 - away / (gape + blur * 0.6)) * saturate(2.0 * gape / blur);
    let height = joint.step * sqrt(abs(joint.step)) * wear;
    let width = min(abs(height) * JOINT_CLEARANCE + blur * 0.5, JOINT_CLEARANCE);
    let near = saturate(1.0 - away / width);
    // The proud side is rounded off, and the other lies in its shade, most of all beneath it.
    let is_proud = joint.away * joint.step > 0.0;
    let shade = select(abs(height) * STEP_SHADE * (1.0 + 0.6 * across.y * sign(height)), 0.0, is_proud);
    let slope = across * (height * STEP_SLOPE * near);
    return vec4f(slope, max(crack, shade * near * near)) * saturate(crossing * 3.0 - 0.3);
}

// In metres: the blocks of the coarsest octave. Each next has a third of their size, down to 1 cm.
const LARGEST_BLOCK = 72.0;
const BLOCK_RATIO = 3.0;
const FINEST_OCTAVE = 8.0;

// `bedded` has its Y square to the beds. Forms larger than `largest` are left to the surface's own shape.
fn fracture_at(bedded: vec3f, normal: vec3f, footprint: f32, largest: f32, strata: f32) -> Fracture {
    // Pixels across a block, from which it shows.
    const LEAST_PIXELS = 1.2;
    // Against the size of a block: the noise that roughens it, and how far that and the block displace.
    const LUMP_SIZE = 0.55;
    const LUMP_WARP = 0.07;
    const BLOCK_WARP = 0.13;
    // Slopes.
    const LUMP_BUMP = 0.12;
    const FACET_BUMP = 0.44;
    const FLATTEST_PIXELS = 110.0;
    // How far the joints of one slab turn from those of the next.
    const SKEW = 0.3;
    const MEAN_LIGHT = 0.96;
    // In metres.
    const MOTTLE_SIZE = 0.9;
    const WEATHERED_SIZE = 0.6;
    var fracture = Fracture(vec3f(0.0), 0.0, 0.0, 1.0, vec3f(0.0), 0.0, vec2f(0.0));
    let least = footprint * LEAST_PIXELS;
    let finest = min(floor(log2(LARGEST_BLOCK / least) / log2(BLOCK_RATIO)), FINEST_OCTAVE);
    var size = LARGEST_BLOCK * pow(BLOCK_RATIO, -finest);
    for (var octave = i32(finest); octave >= 0 && size < largest * 2.0; octave--) {
        let seen = saturate(size / least - 1.0) * saturate(2.0 - size / largest);
        let lump = noise3(TURN_3 * (bedded + fracture.warp) / (size * LUMP_SIZE) + f32(octave) * 7.3);
        let lump_slope = lump.xyz * TURN_3;
        let place = (bedded + fracture.warp * vec3f(1.0, 1.0 - 0.7 * strata, 1.0)) / size;

        let is_columnar = (octave & 1) == 1;
        let lean = keyed4(u32(octave) * LATTICE.z + 1u).xyz * (0.45 - 0.4 * strata);
        let bed = vec3f(lean.x, 1.0, lean.y);
        let strike = vec3f(0.8, lean.z * 0.6, 0.6 + lean.x);
        // Columns are tall, and beds are flat.
        let spacings = select(vec3f(0.8 - 0.35 * strata, 1.5, 1.2), vec3f(0.8, 0.9, 2.4), is_columnar);
        let first = select(bed, strike, is_columnar);
        let slab = joint_at(dot(place, first) / spacings.x, u32(octave));
        let second = vec3f(-0.6, 0.0, 0.8) + skew_of(slab.key) * vec3f(SKEW, SKEW * (1.3 - strata), SKEW);
        let row = joint_at(dot(place, second) / spacings.y, slab.key);
        let third = select(strike, bed, is_columnar) + skew_of(row.key) * (SKEW * (2.0 - 1.6 * strata));
        let block = joint_at(dot(place, third) / spacings.z, row.key);
        let own = keyed4(block.key + LATTICE.y);

        let blur = footprint / size / spacings;
        let wear = saturate(0.6 + lump.w);
        let relief = joint_relief(slab, first, normal, blur.x, wear)
            + joint_relief(row, normalize(second), normal, blur.y, wear)
            + joint_relief(block, normalize(third), normal, blur.z, wear);
        // Weather wears the smallest blocks into mere grain.
        let broken = seen * mix(0.4, 1.0, saturate(size / WEATHERED_SIZE));
        let finer = 1.0 + own.w * 0.36 * broken;
        // From near by, the eye can tell that a large facet is not really tilted.
        let facet = own.xyz * FACET_BUMP * clamp(footprint * FLATTEST_PIXELS / size, 0.3, 1.0);
        fracture.bump = fracture.bump * finer + (facet + relief.xyz) * broken;
        fracture.bump += lump_slope * (LUMP_BUMP * seen);
        fracture.light = max(mix(1.0, fracture.light, finer), 0.0)
            * mix(1.0, saturate(1.0 - relief.w) / MEAN_LIGHT, broken);
        fracture.tone += (own.x + own.z) * 0.3 * broken + lump.w * seen;
        fracture.rust += (own.y * 0.5 + lump.x * 0.6) * seen * saturate(size / 4.0 + 0.25);
        fracture.warp += (lump_slope * (LUMP_WARP * seen) + own.zxy * (BLOCK_WARP * broken)) * size;
        fracture.grain += (lump.w + own.x * 0.5) * seen * saturate(footprint * 4.0 / size);
        let mottling = seen * sqrt(sqrt(min(size / MOTTLE_SIZE, MOTTLE_SIZE / size)));
        fracture.mottle += vec2f(lump.w, (lump.x + lump.y + lump.z) * 0.55) * mottling;
        size *= BLOCK_RATIO;
    }
    return fracture;
}
