// Where a ray meets the wild plants.

// The width of the ray's cone at its start, and its angle. A plant that is small beside it is met coarsely.
var<private> cone: vec2f;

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
        var found = 0u;
        var entry = 0.0;
        // Models are left for the outer loop, so that neighbouring rays test theirs together.
        while habitat < HABITATS && found == 0u {
            let own = (place ^ mirror) & vec2u((1u << depth) - 1u);
            let node = plant_nodes[node_index(tree, depth, own)];
            let box = box_of(tree, node);
            entry = box_entry(box[0], box[1], origin, inverse_ray, (*hit).span);
            if node.w != 0u && entry < NOTHING {
                if depth < tree.depth {
                    depth++;
                    place *= 2u;
                    continue;
                }
                found = plant_index(tree, own);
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
        if found != 0u {
            let plant = plant_at(found);
            let turn = on_circle(plant.turn);
            let model = tables.plant_models[plant.model];
            let is_fine = cone.x + cone.y * entry < model.fine_cone * plant.height;
            let roots = select(model.coarse_roots, model.fine_roots, is_fine);
            let own_origin = to_model(plant, turn, origin - plant.foot);
            let twigs = select(LEAFY_TWIGS, BARE_TWIGS, plant.is_bare);
            let root = select(roots.x, roots.y, plant.is_bare);
            if hit_mesh(root, own_origin, to_model(plant, turn, ray), is_shadow, twigs, hit) {
                (*hit).kind = PLANT;
                (*hit).index = found;
                habitat = select(habitat, HABITATS, is_shadow);
            }
        }
    }
}
