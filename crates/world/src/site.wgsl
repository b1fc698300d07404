// The ground as plants find it: whatever the camera does, they see the same detail.
fn site_at(place: vec2f) -> Site {
    let ring = ring_at(stage.rings, place);
    let position = vec3f(place.x, height_in(heights, stage.rings, ring, place), place.y);
    let shape = map_lookup(relief, linear, stage.rings, ring, place);
    let tended = tending_at(tending, linear, stage.rings, ring, place);
    return site_of(stage.rings, ring, position, shape, map_lookup(cover, linear, stage.rings, ring, place), tended, 4.0 * stage.rings.shrink);
}
