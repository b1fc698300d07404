// One habitat's plants as a complete quadtree over its cells. Every node is a box in four words: the place of
// its north-west corner, its floor, its ceiling, and the place of its south-east corner. A place is two
// 16-bit shares of the square that the tree spans. A node whose last word is 0 is empty.
//
// After the nodes, each cell has two more rows for its `PosedPlant`.

const EMPTY_NODE = vec4u(0u);

// Its lowest and highest corner.
fn box_of(tree: PlantQuadtree, node: vec4u) -> mat2x3f {
    let low = tree.corner + unpack2x16unorm(node.x) * tree.width;
    let high = tree.corner + unpack2x16unorm(node.w) * tree.width;
    return mat2x3f(low.x, bitcast<f32>(node.y), low.y, high.x, bitcast<f32>(node.z), high.y);
}

fn node_of(tree: PlantQuadtree, box: mat2x3f) -> vec4u {
    // Half a step outward, so that rounding to 16 bits never shrinks the box.
    let outward = vec4f(-0.5, -0.5, 0.5, 0.5) / 65535.0;
    let places = (vec4f(box[0].xz, box[1].xz) - tree.corner.xyxy) / tree.width + outward;
    let altitudes = bitcast<vec2u>(vec2f(box[0].y, box[1].y));
    return vec4u(pack2x16unorm(places.xy), altitudes, pack2x16unorm(places.zw));
}

// Levels lie end to end from the root. Siblings lie together, and the three spare nodes before the root put
// each four in one line of the cache.
fn node_index(tree: PlantQuadtree, depth: u32, place: vec2u) -> u32 {
    let first_of_level = tree.start + 3u + (1u << (2u * depth)) / 3u;
    let parent = place >> vec2u(1u);
    let parent_index = ((parent.y << depth) >> 1u) + parent.x;
    return first_of_level + (parent_index << 2u) + (place.x & 1u) + (place.y & 1u) * 2u;
}

fn plant_index(tree: PlantQuadtree, place: vec2u) -> u32 {
    return tree.first_plant + 2u * ((place.y << tree.depth) + place.x);
}

fn plant_at(index: u32) -> PosedPlant {
    return unpacked_plant(bitcast<vec4f>(plant_nodes[index]), plant_nodes[index + 1u]);
}
