// Addresses the samples of a grid with this many cells a side.

fn is_beyond(id: vec3u, cells: vec2f) -> bool {
    return any(vec2f(id.xy) > cells);
}

fn index_of(place: vec2i, cells: vec2f) -> i32 {
    return place.y * (i32(cells.x) + 1) + place.x;
}

fn position_of(id: vec3u, cells: vec2f, cell: vec2f) -> vec2f {
    return (vec2f(id.xy) - cells * 0.5) * cell;
}
