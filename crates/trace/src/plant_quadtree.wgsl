// One habitat's plants as a complete quadtree over its cells. Every node is four words:
//
//        a leaf, which is a plant                            any other node, which is a box
//   x    its place                                           the place of its north-west corner
//   y    the altitude of its foot                            its floor
//   z    its height (16 bits), variant (6) and turn (10)     its ceiling
//   w    the root of its colour (24), and its species + 1    the place of its south-east corner
//
// A place is two 16-bit shares of the square that the tree spans. A variant is a shape and a level of detail.
// A node whose w is 0 is empty.

const EMPTY_NODE = vec4u(0u);
const TURN_STEPS = 1024.0;

struct TracedPlant {
    foot: vec3f,
    height: f32,
    // The cosine and the sine.
    turn: vec2f,
}

fn ground_in(tree: PlantQuadtree, place: u32) -> vec2f {
    return tree.corner + unpack2x16unorm(place) * tree.width;
}

// Its index among the plants' models.
fn model_of(leaf: vec4u) -> u32 {
    return ((leaf.w >> 24u) - 1u) * VARIANTS + ((leaf.z >> 16u) & 63u);
}

fn plant_of(tree: PlantQuadtree, leaf: vec4u) -> TracedPlant {
    let ground = ground_in(tree, leaf.x);
    let foot = vec3f(ground.x, bitcast<f32>(leaf.y), ground.y);
    return TracedPlant(foot, unpack2x16float(leaf.z).x, on_circle(f32(leaf.z >> 22u) / TURN_STEPS));
}

// Its lowest and highest corner. `extent` is a leaf's model's, and is not read for any other node.
fn box_of(tree: PlantQuadtree, node: vec4u, is_leaf: bool, extent: vec2f) -> mat2x3f {
    let size = unpack2x16float(node.z).x * extent;
    let low = ground_in(tree, node.x) - select(0.0, size.x, is_leaf);
    let high = select(ground_in(tree, node.w), low + 2.0 * size.x, is_leaf);
    let floor = bitcast<f32>(node.y);
    let ceiling = select(bitcast<f32>(node.z), floor + size.y, is_leaf);
    return mat2x3f(low.x, floor, low.y, high.x, ceiling, high.y);
}

// Levels lie end to end from the root. Siblings lie together, and the three spare nodes before the root put
// each four in one line of the cache.
fn node_index(tree: PlantQuadtree, depth: u32, place: vec2u) -> u32 {
    let first_of_level = tree.start + 3u + (1u << (2u * depth)) / 3u;
    let parent = place >> vec2u(1u);
    let parent_index = ((parent.y << depth) >> 1u) + parent.x;
    return first_of_level + (parent_index << 2u) + (place.x & 1u) + (place.y & 1u) * 2u;
}
