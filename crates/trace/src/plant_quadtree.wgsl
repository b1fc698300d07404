// A layer of plants as a quadtree over its cells, in which each node is four words. A leaf is a plant:
// its place, its altitude, its height with its luck and model, and its colour. Any other node is a box.
// Places are shares of the square that the tree spans, with a margin for the crowns along its edge.

const NO_PLANT = vec4u(0u);
// How far each species spreads, against its height.
const SPREADS = vec3f(0.36, 0.68, 1.3);

struct Rooted {
    foot: vec3f,
    height: f32,
    // Its species, shape and level.
    model: u32,
    turn: vec2f,
}

fn ground_in(grove: Grove, shares: vec2f) -> vec2f {
    return grove.corner + shares * grove.width;
}

fn rooted(grove: Grove, words: vec4u) -> Rooted {
    let ground = ground_in(grove, unpack2x16unorm(words.x));
    let turn = on_circle(f32(words.z >> 22u) / 1024.0);
    return Rooted(vec3f(ground.x, bitcast<f32>(words.y), ground.y), unpack2x16float(words.z).x, (words.z >> 16u) & 63u, turn);
}

// Its lowest and highest corner. An empty one is inside out.
fn box_of(grove: Grove, words: vec4u, is_leaf: bool) -> mat2x3f {
    let height = unpack2x16float(words.z).x;
    let species = ((words.z >> 16u) & 63u) / 6u;
    let spread = height * select(select(SPREADS.y, SPREADS.x, species == 0u), SPREADS.z, species > 2u);
    let low = ground_in(grove, unpack2x16unorm(words.x)) - select(0.0, spread, is_leaf);
    let high = select(ground_in(grove, unpack2x16unorm(words.w)), low + 2.0 * spread, is_leaf);
    let floor = bitcast<f32>(words.y);
    return mat2x3f(low.x, floor, low.y, high.x, select(bitcast<f32>(words.z), floor + height * select(1.22, 1.5, species > 2u), is_leaf), high.y);
}

fn node_of(grove: Grove, depth: u32, place: vec2u) -> u32 {
    // Siblings lie together, in one line of the cache.
    let parent = place >> vec2u(1u);
    return grove.start + 3u + ((1u << (2u * depth)) / 3u) + ((((parent.y << depth) >> 1u) + parent.x) << 2u) + (place.x & 1u) + (place.y & 1u) * 2u;
}
