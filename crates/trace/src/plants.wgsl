// Where a ray meets the wild plants.

fn to_plant_space(plant: TracedPlant, vector: vec3f) -> vec3f {
    let turn = plant.turn;
    return vec3f(dot(vector.xz, turn), vector.y, vector.z * turn.x - vector.x * turn.y) / plant.height;
}

// Walks each habitat's quadtree in Z order, mirrored so that it starts on the side that the ray comes from.
// The next node follows from the bits of the place, so it needs no stack.
fn hit_plants(origin: vec3f, ray: vec3f, is_shadow: bool, hit: ptr<function, Hit>) {
    let inverse_ray = 1.0 / nonzero(ray);
    let mirror = select(vec2u(0u), vec2u(0xffffffffu), ray.xz < vec2f(0.0));
    var habitat = 0u;
    var tree = tables.quadtrees[0];
    var depth = 0u;
    var place = vec2u(0u);
    while habitat < HABITATS {
        var found = EMPTY_NODE;
        var found_in = tree;
        var found_index = 0u;
        // Models are left for the outer loop, so that neighbouring rays test theirs together.
        while habitat < HABITATS && found.w == 0u {
            let index = node_index(tree, depth, (place ^ mirror) & vec2u((1u << depth) - 1u));
            let node = plant_nodes[index];
            let is_leaf = depth == tree.depth;
            var extent = vec2f(0.0);
            if is_leaf && node.w != 0u {
                extent = tables.plant_models[model_of(node)].extent;
            }
            let box = box_of(tree, node, is_leaf, extent);
            if node.w != 0u && box_entry(box[0], box[1], origin, inverse_ray, (*hit).span) < NOTHING {
                if !is_leaf {
                    depth++;
                    place *= 2u;
                    continue;
                }
                found = node;
                found_in = tree;
                found_index = index * HABITATS + habitat;
            }
            // Up past each last child, and on to the next sibling.
            let climb = min(firstTrailingBit(~(place.x & place.y)), depth);
            depth -= climb;
            place >>= vec2u(climb);
            place = vec2u(place.x ^ 1u, place.y | (place.x & 1u));
            if depth == 0u {
                habitat++;
                tree = tables.quadtrees[min(habitat, HABITATS - 1u)];
                place = vec2u(0u);
            }
        }
        if found.w != 0u {
            let plant = plant_of(found_in, found);
            let own_origin = to_plant_space(plant, origin - plant.foot);
            let root = tables.plant_models[model_of(found)].root;
            if hit_mesh(root, own_origin, to_plant_space(plant, ray), is_shadow, hit) {
                (*hit).kind = PLANT;
                (*hit).index = found_index;
                habitat = select(habitat, HABITATS, is_shadow);
            }
        }
    }
}
