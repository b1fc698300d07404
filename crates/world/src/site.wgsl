// The ground as plants and exports find it: whatever the camera does, they see the same detail.

// In metres. Finer detail would scatter lone plants along the edge of every wood.
const SITE_FOOTPRINT = 4.0;

// Without the plants' mask.
fn unmasked_site_at(place: vec2f) -> Site {
    let ring = ring_at(world.rings, place);
    let position = vec3f(place.x, height_in(heights, world.rings, ring, place), place.y);
    let shape = map_lookup(relief, linear, world.rings, ring, place);
    let covering = cover_lookup(relief, linear, world.rings, ring, place);
    let density = density_mask_at(density_mask, linear, world.rings, ring, place);
    let footprint = SITE_FOOTPRINT * world.rings.shrink;
    return site_of(world.rings, ring, position, shape, covering, density, footprint);
}

fn site_at(place: vec2f) -> Site {
    var site = unmasked_site_at(place);
    site.barren = barren_at(world.rings, site);
    return site;
}

fn layers_at(site: Site, detail: Detail) -> Layers {
    return listed_weights(world.palette, world.rings, site, detail);
}
