// The light that leaves the ground.

// Of the ground round about, which lights what it hides from the sky.
const MEAN_ALBEDO = 0.14;
const WET_ROUGHNESS = 0.2;

struct GroundPoint {
    surface: Surface,
    // The normal of the heights alone.
    normal: vec3f,
    // The share of the sky that is not hidden by other ground.
    openness: f32,
}

// As it looks from afar.
fn baked_ground(position: vec3f) -> GroundPoint {
    let ring = ring_at(world.rings, position.xz);
    let shape = map_lookup(relief, linear, world.rings, ring, position.xz);
    let baked = map_lookup(albedo_map, linear, world.rings, ring, position.xz);
    let normal = unpacked_normal(shape.xy);
    let surface = wetted(Surface(baked.rgb * baked.rgb, normal, 0.0, baked.a), world.weather.wetness);
    var plain = Surface(surface.albedo, normal, 0.0, baked.a);
    if HAS_MAP_STYLE {
        let pixel = distance(position, world.frame.eye) * world.frame.pixel;
        plain = as_map(plain, position / world.rings.shrink, normal, pixel / world.rings.shrink);
    }
    return GroundPoint(plain, normal, shape.w);
}

// The low tier's named layers, from the baked colours in `slice`.
fn baked_named_ground(site: Site, ring: i32, slice: i32, is_near: bool) -> NamedGround {
    let place = map_place(world.rings, ring, site.position.xz * world.rings.shrink);
    let baked = textureSampleLevel(albedo_map, linear, place, min(ring, 1) + slice, 0.0);
    // From afar only turf and snow matter, and their colours tell them well enough.
    let green = saturate((baked.g - baked.b) * 20.0) * saturate((baked.g - baked.r) * 40.0 + 1.0);
    var makeup = vec4f(0.0, green * (1.0 - baked.a), saturate(baked.b * 2.5 - 1.2), 0.0);
    if is_near {
        makeup = textureSampleLevel(albedo_map, linear, place, min(ring, 1) + MAKEUP_SLICE, 0.0);
    }
    return NamedGround(Surface(baked.rgb * baked.rgb, site.normal, 0.0, baked.a), makeup);
}

// What to add to the normal of turf. Seen at a slant it shows the sides of its blades, which catch a low sun
// as the ground would not. `facing` is the cosine between the ray and the ground's normal.
fn lean_of_grass(facing: f32, turf: f32) -> vec3f {
    const SLANT = 0.3;
    // The low tier draws too little grass for the far meadow to be held against.
    const TOWARDS_SUN = select(0.2, 0.5, IS_HIGH);
    return world.weather.to_sun * (TOWARDS_SUN * turf * saturate(1.0 - facing / SLANT));
}

// What the maps say of a pixel's ground.
struct SeenSite {
    site: Site,
    ring: i32,
    openness: f32,
    facing: f32,
    worked: WorkedSite,
}

fn seen_site(position: vec3f, ray: vec3f, span: f32) -> SeenSite {
    let ring = ring_at(world.rings, position.xz);
    let shape = map_lookup(relief, linear, world.rings, ring, position.xz);
    let facing = abs(dot(unpacked_normal(shape.xy), ray));
    // Between the pixel's short and long sides; averaged samples make up the rest.
    let footprint = span * world.frame.pixel * inverseSqrt(max(facing, 0.08)) * 0.8;
    var covering = vec4f(0.0);
    var density = 0.0;
    if IS_HIGH || HAS_LAYER_LIST {
        covering = cover_lookup(relief, linear, world.rings, ring, position.xz);
        density = density_mask_at(density_mask, linear, world.rings, ring, position.xz);
    }
    let site = site_of(world.rings, ring, position, shape, covering, density, footprint);
    if HAS_EARTHWORKS {
        let worked = worked_site(heights, world.rings, site);
        return SeenSite(worked.site, ring, shape.w, facing, worked);
    }
    return SeenSite(site, ring, shape.w, facing, WorkedSite());
}

// Lays any list of material layers, any paving, a map's style and the editor's tint on the named layers.
fn finished_surface(underlay: Underlay, overlay: Overlay, seen: SeenSite) -> Surface {
    var surface = underlay.named.surface;
    surface.normal = normalize(surface.normal + lean_of_grass(seen.facing, underlay.named.makeup.y));
    if HAS_LAYER_LIST {
        let under = Underlay(NamedGround(surface, underlay.named.makeup), underlay.exposed);
        surface = overlaid(under, overlay, seen.site.normal);
    }
    if HAS_EARTHWORKS && seen.worked.works.outside < world.rings.works_reach {
        let grit = swatch_at(SOIL_SWATCH, seen.site.position.xz, seen.site.footprint);
        let earthy = underlay.named.makeup.x + underlay.named.makeup.y + surface.canopy;
        surface = paved(world.palette, seen.worked, surface, earthy, grit);
    }
    surface = wetted(surface, world.weather.wetness);
    if HAS_MAP_STYLE {
        surface = as_map(surface, seen.site.position, seen.site.normal, seen.site.footprint);
    }
    if HAS_TINT {
        surface.albedo = tinted(world.palette, world.rings, seen.site, surface.albedo);
    }
    return surface;
}

// Lays a river's gravel or a lake's shore on it. `altitude` and `normal` are the true ground's.
fn by_water(surface: Surface, side: Waterside, site: Site, altitude: f32, normal: vec3f) -> Surface {
    const TURN = mat2x2f(0.8, 0.6, -0.6, 0.8);
    let fine = swatch_at(COBBLE_SWATCH, site.position.xz, site.footprint);
    let coarse = swatch_at(enlarged(COBBLE_SWATCH, 2.7), TURN * site.position.xz, site.footprint);
    // A torrent carries off all but the large stones.
    let is_coarse = soft_step(coarse.z * 0.5 + side.stream.foam * 1.5 - 0.35, 0.15);
    var own = site;
    own.position.y = altitude;
    let cobbles = mix(fine, vec4f(coarse.xy * TURN, coarse.zw), is_coarse);
    var worn = waterworn(world.palette, side, own, surface, cobbles, normal.y);
    if HAS_MAP_STYLE {
        worn.albedo = mix(worn.albedo, surface.albedo, world.map.tint);
    }
    return worn;
}

// A picture of the user's takes the swatches' place.
fn swatched_share(underlay: Underlay, overlay: Overlay) -> f32 {
    return 1.0 - overlay.pictured * underlay.exposed;
}

// The low tier's ground: baked colours and swatches. `bump` is the gradient of the relief. Where a shader
// knows that nothing `is_near`, its compiler drops most of the work.
fn quick_ground_at(position: vec3f, ray: vec3f, span: f32, bump: vec2f, is_near: bool) -> GroundPoint {
    let seen = seen_site(position, ray, span);
    let site = seen.site;
    let slice = select(0, UNDERLAY_SLICE, HAS_LAYER_LIST);
    var underlay = Underlay(baked_named_ground(site, seen.ring, slice, is_near), 1.0);
    var overlay: Overlay;
    if HAS_LAYER_LIST {
        let place = map_place(world.rings, seen.ring, position.xz);
        let rules = textureSampleLevel(albedo_map, linear, place, min(seen.ring, 1) + RULES_SLICE, 0.0);
        underlay.exposed = rules.x;
        overlay = overlay_at(world.palette, world.rings, site, vec4f(1.0, rules.yzw));
    }
    let near = relief_shown(ranges_to(position.xz));
    let swatched = swatched_share(underlay, overlay);
    underlay.named.surface = quick_close_up(underlay.named, site, near, swatched, is_near);
    underlay.named.surface.normal -= vec3f(bump.x, 0.0, bump.y) * site.normal.y;
    var surface = finished_surface(underlay, overlay, seen);
    if HAS_RIVERS && is_near {
        let side = waterside_at(heights, world.rings, site.position.xz);
        surface = by_water(surface, side, site, site.position.y, tilted(site.normal, bump));
    }
    return GroundPoint(surface, site.normal, seen.openness);
}

// The high tier works out the whole material and the true ground's relief, and lays swatches on that.
fn ground_at(position: vec3f, ray: vec3f, span: f32) -> GroundPoint {
    if !IS_HIGH {
        return quick_ground_at(position, ray, span, vec2f(0.0), true);
    }
    let seen = seen_site(position, ray, span);
    var site = seen.site;
    let natural = shaped_ground(heights, world.rings, site.position.xz, site.footprint * 1.5, false);
    // A channel that is narrower than a pixel would only sparkle.
    let is_channel_seen = select(1.0, resolved(3.0, site.footprint), natural.bank > 0.0);
    let bump = natural.bump * (1.0 - seen.worked.share) * is_channel_seen;
    let normal = tilted(site.normal, bump);
    site.steepening = degrees(acos(saturate(normal.y)) - acos(saturate(site.normal.y)));
    var underlay: Underlay;
    var overlay: Overlay;
    if HAS_LAYER_LIST {
        let listed = listed_ground(world.palette, world.rings, site);
        underlay = listed.underlay;
        overlay = listed.overlay;
    } else {
        underlay.named = plain_ground(world.palette, site);
    }
    let away = distance(position, world.frame.eye);
    underlay.named.surface = close_up(underlay.named, site, away, swatched_share(underlay, overlay));
    var surface = finished_surface(underlay, overlay, seen);
    if HAS_RIVERS {
        surface = by_water(surface, natural.water, site, natural.height, normal);
    }
    // Water lies level over the bumps.
    let shown = saturate(3.0 - 3.0 * surface.gloss) * select(1.0, 1.0 - world.map.tint, HAS_MAP_STYLE);
    surface.normal = normalize(surface.normal + (normal - site.normal) * shown);
    return GroundPoint(surface, normal, seen.openness);
}

// `sunlit` is the share of the sun that land and clouds let through.
fn ground_light(ground: GroundPoint, altitude: f32, sunlit: f32, to_eye: vec3f) -> vec3f {
    return ground_light_under(ground, altitude, sunlit, to_eye, 1.0);
}

// `sky` is the share of all other light that reaches it past the things that stand on it.
fn ground_light_under(ground: GroundPoint, altitude: f32, sunlit: f32, to_eye: vec3f, sky: f32) -> vec3f {
    let surface = ground.surface;
    let to_sun = world.weather.to_sun;
    let sunlight = sunlight_on(world.weather, light, altitude);
    // Bumps cannot catch a sun that the slope itself faces away from.
    let facing = saturate(dot(surface.normal, to_sun)) * saturate(dot(ground.normal, to_sun) * 7.0 + 0.5);
    let open = ground.openness * (0.55 + 0.45 * surface.normal.y);
    let sunward = light.ambient_sunward * dot(surface.normal.xz, world.weather.sun_bearing) * ground.openness;
    let skylight = max(light.ambient * open + sunward, vec3f(0.0));
    // What hides the sky is lit ground, much like this. Round a place in shade, most of it is in shade too.
    const LIT_ROUND_SHADE = 0.3;
    let lit_around = mix(LIT_ROUND_SHADE, 1.0, sunlit) * (1.0 - 0.8 * world.weather.clouded);
    let sun_share = saturate(to_sun.y) * lit_around / PI;
    let around = sunlight * sun_share + light.ambient * 0.6;
    let bounce = mix(surface.albedo, vec3f(MEAN_ALBEDO), 0.4) * around * abs(1.0 - open);
    var radiance = surface.albedo * (sunlight * (facing * sunlit / PI) + (skylight + bounce) * sky);
    if IS_HIGH {
        // What is mirrored from near the horizon is dark land.
        let of_sky = mix(0.3, 1.0, saturate(reflect(-to_eye, surface.normal).y * 3.0));
        let mirrored = light.ambient * (1.2 * fresnel_schlick(dot(surface.normal, to_eye)) + 0.1) * of_sky;
        let gleam = sunlight * sunlit * specular_ggx(surface.normal, WET_ROUGHNESS, to_eye, to_sun);
        radiance += (mirrored + gleam) * surface.gloss;
    }
    return radiance;
}

fn baked_albedo(position: vec3f) -> vec3f {
    let ring = ring_at(world.rings, position.xz);
    let root = map_lookup(albedo_map, linear, world.rings, ring, position.xz).rgb;
    return root * root;
}

// The light of level, open, low ground.
fn level_light(albedo: vec3f, sunlit: f32) -> vec3f {
    return albedo * (light.sun_low * (saturate(world.weather.to_sun.y) * sunlit / PI) + light.ambient);
}
