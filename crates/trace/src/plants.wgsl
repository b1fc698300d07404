// Where a ray meets the plants.

fn own_axes(plant: Rooted, world: vec3f) -> vec3f {
    return vec3f(dot(world.xz, plant.turn), world.y, world.z * plant.turn.x - world.x * plant.turn.y) / plant.height;
}

// Walks each layer's quadtree from the side that the ray comes from. Its order needs no stack.
fn hit_plants(origin: vec3f, ray: vec3f, is_shadow: bool, hit: ptr<function, Hit>) {
    let slowness = 1.0 / steady(ray);
    let backward = select(vec2u(0u), vec2u(0xffffffffu), ray.xz < vec2f(0.0));
    var layer = 0u;
    var grove = lists.groves[0];
    var depth = 0u;
    var place = vec2u(0u);
    while layer < 4u {
        var found = NO_PLANT;
        var found_in = grove;
        var which = 0u;
        // Models are left for the outer loop, so that neighbouring rays test theirs together.
        while layer < 4u && found.w == 0u {
            let index = node_of(grove, depth, (place ^ backward) & vec2u((1u << depth) - 1u));
            let words = groves[index];
            let box = box_of(grove, words, depth == grove.depth);
            if words.w != 0u && entry_of(box[0], box[1], origin, slowness, (*hit).span) < NOTHING {
                if depth < grove.depth {
                    depth++;
                    place *= 2u;
                    continue;
                }
                found = words;
                found_in = grove;
                which = index * 4u + layer;
            }
            let climb = min(firstTrailingBit(~(place.x & place.y)), depth);
            depth -= climb;
            place >>= vec2u(climb);
            place = vec2u(place.x ^ 1u, place.y | (place.x & 1u));
            if depth == 0u {
                layer++;
                grove = lists.groves[layer & 3u];
                place = vec2u(0u);
            }
        }
        if found.w != 0u {
            let plant = rooted(found_in, found);
            // The first nodes are the roots of the plants' models.
            if hit_mesh(plant.model + 1u, own_axes(plant, origin - plant.foot), own_axes(plant, ray), is_shadow, hit) {
                (*hit).what = PLANT;
                (*hit).which = which;
                layer = select(layer, 4u, is_shadow);
            }
        }
    }
}
