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
    return GroundPoint(Surface(baked.rgb * baked.rgb, normal, 0.0, baked.a), normal, shape.w);
}

// The low tier's named layers, from the baked colours in `slice`.
fn baked_named_ground(site: Site, ring: i32, slice: i32) -> NamedGround {
    let place = map_place(world.rings, ring, site.position.xz * world.rings.shrink);
    let baked = textureSampleLevel(albedo_map, linear, place, min(ring, 1) + slice, 0.0);
    let makeup = textureSampleLevel(albedo_map, linear, place, min(ring, 1) + MAKEUP_SLICE, 0.0);
    return NamedGround(Surface(baked.rgb * baked.rgb, site.normal, 0.0, baked.a), makeup);
}

// Turf that is seen at a slant shows the sides of its blades, which catch a low sun as the ground would not.
fn as_standing_grass(normal: vec3f, facing: f32, turf: f32) -> vec3f {
    // The ground is seen at a slant from this cosine on.
    const SLANT = 0.3;
    const TOWARDS_SUN = 0.5;
    return normalize(normal + world.weather.to_sun * (TOWARDS_SUN * turf * saturate(1.0 - facing / SLANT)));
}

// The high tier works out the whole material and the true ground's relief, and the low tier takes the baked
// colours. Both lay swatches on that, and then any list of material layers.
fn ground_at(position: vec3f, ray: vec3f, span: f32) -> GroundPoint {
    let ring = ring_at(world.rings, position.xz);
    let shape = map_lookup(relief, linear, world.rings, ring, position.xz);
    // Between the pixel's short and long sides; averaged samples make up the rest.
    let slant = inverseSqrt(max(abs(dot(unpacked_normal(shape.xy), ray)), 0.08));
    let footprint = span * world.frame.pixel * slant * 0.8;
    // The low tier has no use for these two without a list, and its compiler drops them.
    let covering = cover_lookup(relief, linear, world.rings, ring, position.xz);
    let density = density_mask_at(density_mask, linear, world.rings, ring, position.xz);
    var site = site_of(world.rings, ring, position, shape, covering, density, footprint);
    var ground: GroundPoint;
    ground.normal = site.normal;
    ground.openness = shape.w;
    if IS_HIGH {
        let bump = fine_ground(heights, world.rings, site.position.xz, site.footprint * 1.5).bump;
        ground.normal = tilted(site.normal, bump);
        site.steepening = degrees(acos(saturate(ground.normal.y)) - acos(saturate(site.normal.y)));
    }

    if IS_HIGH {
        site.named_trees = named_trees_at(world.rings, site);
    }

    var underlay: Underlay;
    var overlay: Overlay;
    if IS_HIGH && HAS_LAYER_LIST {
        let listed = listed_ground(world.palette, world.rings, site);
        underlay = listed.underlay;
        overlay = listed.overlay;
    } else if IS_HIGH {
        underlay.named = plain_ground(world.palette, site);
    } else if HAS_LAYER_LIST {
        let place = map_place(world.rings, ring, position.xz);
        let rules = textureSampleLevel(albedo_map, linear, place, min(ring, 1) + RULES_SLICE, 0.0);
        underlay = Underlay(baked_named_ground(site, ring, UNDERLAY_SLICE), rules.x);
        overlay = overlay_at(world.palette, world.rings, site, vec4f(1.0, rules.yzw));
    } else {
        underlay.named = baked_named_ground(site, ring, 0);
    }
    // A picture of the user's takes the swatches' place.
    let swatched = 1.0 - overlay.pictured * underlay.exposed;
    underlay.named.surface = close_up(underlay.named, site, distance(position, world.frame.eye), swatched);
    ground.surface = underlay.named.surface;
    if HAS_LAYER_LIST {
        ground.surface = overlaid(underlay, overlay, site.normal);
    }
    if IS_HIGH {
        // Water lies level over the bumps.
        let bumps = (ground.normal - site.normal) * saturate(3.0 - 3.0 * ground.surface.gloss);
        ground.surface.normal = normalize(ground.surface.normal + bumps);
    }
    let turf = underlay.named.makeup.y * select(1.0, dot(overlay.weights, vec4f(1.0)), HAS_LAYER_LIST);
    ground.surface.normal = as_standing_grass(ground.surface.normal, abs(dot(site.normal, ray)), turf);
    if HAS_TINT {
        ground.surface.albedo = tinted(world.palette, world.rings, site, ground.surface.albedo);
    }
    return ground;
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
    // What hides the sky is lit ground, much like this.
    let sun_share = saturate(to_sun.y) * (1.0 - 0.8 * world.weather.clouded) / PI;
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
