// Turns a hit into a point of a surface with its material, by the viewport's own shading library.
// A `footprint` is the width of the ray's cone there, and detail finer than that is left out.

struct SurfaceInteraction {
    point: vec3f,
    // A kind of the material table.
    kind: u32,
    // Both face the ray. The first is the true surface's, and the second shades it.
    geometric_normal: vec3f,
    normal: vec3f,
    // Of metal and water, the alpha of their facets; of ground, how wet it is; of a leaf, its sheen.
    roughness: f32,
    // Of water, the share that foam covers.
    albedo: vec3f,
    // Of a leaf, the share of the light that comes out of its back.
    translucence: vec3f,
    glow: f32,
    // What a map gives off, beside all that it reflects.
    emitted: vec3f,
    is_inside: bool,
    // How far from the surface a new ray must start, to be clear of the rounding of `point`.
    epsilon: f32,
    // Which of `tables.waters` it is.
    water: u32,
    // Of water: its foam, and for a river or a lake, the share of the bed's light that comes through and
    // what it adds to that.
    foam_albedo: f32,
    shallows: mat2x3f,
}

const UP = vec3f(0.0, 1.0, 0.0);

fn as_foam(water: SurfaceInteraction) -> SurfaceInteraction {
    var foam = water;
    foam.kind = MATTE;
    foam.roughness = 0.0;
    foam.normal = foam_normal(water.normal);
    foam.albedo = vec3f(water.foam_albedo);
    return foam;
}

// In the model's own space, with normals of any length.
fn triangle_interaction(hit: Hit) -> SurfaceInteraction {
    let triangle = triangles[hit.triangle];
    let weights = vec3f(1.0 - hit.barycentrics.x - hit.barycentrics.y, hit.barycentrics);
    var surface: SurfaceInteraction;
    surface.geometric_normal = cross(triangle.along, triangle.across);
    for (var corner = 0; corner < 3; corner++) {
        surface.normal += octahedral_decode(triangle.normals[corner]) * weights[corner];
        surface.albedo += unpack4x8unorm(triangle.colours[corner]).rgb * weights[corner];
    }
    surface.albedo *= texel_of(triangle, hit.barycentrics).rgb;
    surface.albedo *= surface.albedo;
    return surface;
}

// `footprint` is in the land's own metres.
fn plant_interaction(hit: Hit, point: vec3f, ray: vec3f, footprint: f32) -> SurfaceInteraction {
    let plant = plant_at(hit.index);
    let turn = on_circle(plant.turn);
    let part = triangles[hit.triangle].part;
    let is_leaf = part <= PART_NEEDLE;
    var surface = triangle_interaction(hit);
    if IS_CLAY {
        surface.kind = MATTE;
        surface.albedo = vec3f(params.clay_albedo);
        surface.geometric_normal = normal_from_model(plant, turn, normalize(surface.geometric_normal));
        surface.normal = normalize(faceForward(surface.geometric_normal, ray, surface.geometric_normal));
        return surface;
    }
    // A plant's triangles hold half their colour, since a factor on the plant's may be over 1.
    var tint = plant.colour;
    if hit.twig != 0u {
        let root = unpack4x8unorm(triangles[hit.twig].colours.x).rgb;
        tint *= root * root * 2.0;
        surface.geometric_normal = to_twig(hit.twig) * surface.geometric_normal;
        surface.normal = to_twig(hit.twig) * surface.normal;
    }
    let is_tinted = (triangles[hit.triangle].colours.x >> 24u) != 0u;
    let albedo = surface.albedo * 2.0 * select(vec3f(tone_of(plant)), tint, is_tinted);
    let face = normalize(normal_from_model(plant, turn, normalize(surface.geometric_normal)));
    // A leaf's own normal is bent for the rasteriser, which cannot see its neighbours.
    var normal = select(normalize(normal_from_model(plant, turn, normalize(surface.normal))), face, is_leaf);
    normal *= select(1.0, -1.0, dot(normal, face) * dot(face, ray) > 0.0);
    // Snow lies on a twig as a whole, and shows from any side.
    let rise = select(normal, vec3f(0.0, 0.62 + 0.3 * normal.y, 0.0), is_leaf);
    let look =
        part_surface(part, min(albedo, vec3f(0.85)), point / world.rings.shrink, rise, footprint, plant.snow);
    surface.kind = select(MATTE, LEAF, is_leaf);
    surface.albedo = look.albedo;
    surface.roughness = sheen_of(part);
    // No leaf may give off more than it takes in.
    surface.translucence = min(albedo * translucence_of(part), max(0.95 - look.albedo, vec3f(0.0)));
    surface.geometric_normal = face;
    surface.normal = select(look.normal, normal, is_leaf);
    return surface;
}

// In the model's own space.
fn with_normal_map(normal: vec3f, hit: Hit, relief: vec4f) -> vec3f {
    let triangle = triangles[hit.triangle];
    let corners = picture_corners(triangle);
    let steps = mat2x2f(corners[1] - corners[0], corners[2] - corners[0]);
    return mapped_normal(normalize(normal), relief.xy, mat2x3f(triangle.along, triangle.across), steps);
}

// A mapped point is metal, a clear coat or the colour beneath that, by chance.
fn with_relief(matte: SurfaceInteraction, relief: vec4f, ray: vec3f, chances: vec2f) -> SurfaceInteraction {
    const HEAD_ON = 0.04;
    let grazing = fresnel_schlick(abs(dot(matte.normal, ray))) * (1.0 - relief.z) * (1.0 - relief.z);
    let is_metal = chances.x < relief.w;
    var surface = matte;
    if is_metal || chances.y < HEAD_ON + grazing {
        surface.kind = METAL;
        surface.roughness = max(relief.z * relief.z, 0.002);
        surface.albedo = select(vec3f(1.0), matte.albedo, is_metal);
    }
    return surface;
}

fn object_interaction(hit: Hit, point: vec3f, ray: vec3f, footprint: f32) -> SurfaceInteraction {
    // An endless plane has no size, so its stone is as coarse as that of an object this large.
    const PLANE_SIZE = 60.0;
    let instance = instances[hit.index];
    let material = material_of(instance);
    let own = vec4f(point, 1.0) * local_from_world(instance);
    var surface: SurfaceInteraction;
    var slices = vec2i(-1);
    var relief: vec4f;
    if HAS_MODELS && instance.root != 0u {
        surface = triangle_interaction(hit);
        slices = select(slices, maps_of(triangles[hit.triangle].texturing), HAS_MAPS);
        if HAS_MAPS && slices.x >= 0 {
            relief = slice_texel(triangles[hit.triangle], hit.barycentrics, slices.x);
            surface.normal = with_normal_map(surface.normal, hit, relief);
        }
    } else {
        surface.geometric_normal = normal_on_shape(instance.form, own);
        surface.normal = surface.geometric_normal;
        surface.albedo = vec3f(1.0);
    }
    // The wall of a hole faces into the shape that cut it.
    let outward = select(1.0, -1.0, csg[csg_face_of(instance)].role == NEGATIVE);
    let normal_matrix = mat3x3f(instance.east.xyz, instance.up.xyz, instance.south.xyz) * outward;
    let scale = 1.0 / vec3f(length(instance.east.xyz), length(instance.up.xyz), length(instance.south.xyz));
    let is_plane = instance.root == 0u && instance.form == PLANE;
    let size = select(max(scale.x, max(scale.y, scale.z)), PLANE_SIZE, is_plane);
    surface.kind = material.kind;
    surface.geometric_normal = normal_matrix * surface.geometric_normal;
    surface.normal = normalize(normal_matrix * surface.normal);
    surface.albedo = saturate(surface.albedo * instance.tint.rgb);
    surface.epsilon = size * 2e-5;
    surface.water = material.pool + 1u;
    surface.roughness = material.roughness * material.roughness;
    surface.glow = material.glow;
    if material.weathering != UNWEATHERED && !IS_CLAY {
        let offset = mat3x3f(instance.east.xyz, instance.up.xyz, instance.south.xyz) * (own * scale * scale);
        var stone = Surface(surface.albedo, surface.normal, 0.0, 0.0);
        if material.weathering == BOULDER {
            stone = boulder_surface(stone.albedo, offset, stone.normal, footprint, size);
        } else {
            stone = with_terrain_grit(stone, offset, footprint);
        }
        surface.albedo = stone.albedo;
        surface.normal = stone.normal;
    }
    // Any finish but the plain one takes the maps' place.
    let is_mapped = HAS_MAPS && u32(instance.tint.w) % MOST_MATERIALS == MATTE;
    if is_mapped && slices.x >= 0 {
        let chances = random4(bitcast<vec3i>(vec3f(hit.barycentrics, hit.span))).xy * 0.5 + 0.5;
        surface = with_relief(surface, relief, ray, chances);
    }
    if is_mapped && slices.y >= 0 {
        surface.emitted = emitted_by(slice_texel(triangles[hit.triangle], hit.barycentrics, slices.y));
    }
    return surface;
}

// How far out a point is: 1 at the terrain's edge.
fn share_of_reach(point: vec3f) -> f32 {
    let out = abs(point.xz) / world.rings.reach;
    return max(out.x, out.y);
}

// The outward normal of the block's nearest side.
fn block_side_normal(point: vec3f) -> vec3f {
    let out = abs(point.xz) / world.rings.reach;
    return select(vec3f(0.0, 0.0, sign(point.z)), vec3f(sign(point.x), 0.0, 0.0), out.x > out.y);
}

// The whole material is worked out only for what the eye sees, straight or in a mirror. Other rays take the
// baked colours.
fn land_interaction(hit: Hit, point: vec3f, ray: vec3f, footprint: f32, is_seen: bool) -> SurfaceInteraction {
    let ground = select(vec4f(UP, world.rings.plain), ground_under(point.xz), hit.kind == LAND);
    let block_epsilon = world.rings.reach.x * 1e-4;
    var surface: SurfaceInteraction;
    surface.kind = MATTE;
    surface.geometric_normal = ground.xyz;
    // The point is put back on the ground, so that only the rounding of x and z is left to clear.
    surface.point = vec3f(point.x, ground.w, point.z);
    surface.epsilon = (abs(point.x) + abs(point.z) + world.rings.reach.x) * 4e-7 / ground.y;
    var shaded: Surface;
    if IS_CLAY {
        shaded = Surface(vec3f(params.clay_albedo), ground.xyz, 0.0, 0.0);
    } else if IS_BLOCK && hit.kind == PLAIN {
        shaded = block_floor(point).surface;
    } else if IS_BLOCK && share_of_reach(point) > 0.9999 && point.y < ground.w - block_epsilon {
        surface.geometric_normal = block_side_normal(point);
        surface.point = point;
        surface.epsilon = block_epsilon;
        shaded = block_side(point, surface.geometric_normal, false).surface;
    } else if is_seen {
        shaded = ground_at(point, ray, footprint / world.frame.pixel).surface;
    } else {
        shaded = baked_ground(point).surface;
    }
    surface.albedo = shaded.albedo;
    surface.normal = shaded.normal;
    surface.roughness = shaded.gloss;
    return surface;
}

fn sea_interaction(point: vec3f) -> SurfaceInteraction {
    let is_side = IS_BLOCK && share_of_reach(point) > BLOCK_WATER_REACH - 1e-4;
    var surface: SurfaceInteraction;
    surface.kind = WATER;
    surface.water = THE_SEA;
    surface.geometric_normal = select(UP, block_side_normal(point), is_side);
    surface.epsilon = select(0.0, world.rings.reach.x * 2e-5, IS_BLOCK);
    return surface;
}

// Gives water its waves and its foam. `fresh` has no cover unless it is a river or a lake.
fn with_waves(
    still: SurfaceInteraction, fresh: FreshWaterHit, ray: vec3f, across: f32,
) -> SurfaceInteraction {
    let point = still.point;
    let is_fresh = HAS_RIVERS && fresh.cover > 0.0;
    let is_level = still.geometric_normal.y > 0.0;
    let below = fine_ground(heights, world.rings, point.xz / world.rings.shrink, 0.0);
    let shadow = shadow_at(point.xz);
    var sea = tables.waters[still.water];
    var surface = still;
    surface.point.y = select(point.y, sea.level, is_level && still.water == THE_SEA && !is_fresh);
    var depth = max(surface.point.y - select(-6e4, below.height * world.rings.shrink, HAS_LAND), 0.0);
    var stream: Stream;
    if is_fresh {
        stream = below.water.stream;
        sea = fresh_water_at(fresh.level, stream.banked);
        depth = fresh_depth(fresh, below, across);
        surface.geometric_normal = normalize(vec3f(-stream.fall.x, 1.0, -stream.fall.y));
        // It is met only from above, however it is tilted.
        surface.geometric_normal -= ray * max(0.02 + dot(surface.geometric_normal, ray), 0.0);
    }
    let footprint = footprint_on_water(across, ray, stream);
    let waves = water_surface(sea, stream, point, depth, shadow.w, footprint, HAS_RIVERS);
    surface.normal = select(still.geometric_normal, waves.normal, is_level);
    surface.roughness = waves.roughness * f32(is_level);
    surface.albedo = vec3f(waves.foam * wetness(depth) * f32(is_level));
    surface.foam_albedo = foam_albedo(waves);
    if is_fresh {
        let sunlit = air_sunlit(shadow, world.shadows, point.y, 8.0) * under_clouds(point);
        surface.shallows = through_depth(sea, waves, depth, sunlit);
    }
    return surface;
}

fn interaction_of(
    hit: Hit, fresh: FreshWaterHit, origin: vec3f, ray: vec3f, footprint: f32, is_seen: bool,
) -> SurfaceInteraction {
    let point = origin + ray * hit.span;
    let is_two_sided = hit.kind > PLAIN;
    var surface: SurfaceInteraction;
    if HAS_PLANTS && hit.kind == PLANT {
        surface = plant_interaction(hit, point, ray, footprint / world.rings.shrink);
    } else if HAS_OBJECTS && hit.kind == OBJECT {
        surface = object_interaction(hit, point, ray, footprint);
    } else if HAS_WATER && hit.kind == SEA {
        surface = sea_interaction(point);
    } else if HAS_RIVERS && hit.kind == FRESH_WATER {
        surface.kind = WATER;
        surface.geometric_normal = UP;
    } else if HAS_LAND {
        surface = land_interaction(hit, point, ray, footprint, is_seen);
    }
    if is_two_sided {
        surface.point = point;
        // A few float32 steps, at the point's place and over the way there.
        surface.epsilon += (max(abs(point.x), max(abs(point.y), abs(point.z))) + hit.span * 2.0) * 6e-7;
    }
    if HAS_ANY_WATER && surface.kind == WATER {
        surface = with_waves(surface, fresh, ray, footprint);
    }
    // A model's winding may be either way, but its normals know the outside.
    let is_wound_inward = hit.kind == OBJECT && dot(surface.geometric_normal, surface.normal) < 0.0;
    let outward = normalize(surface.geometric_normal + UP * 1e-30) * select(1.0, -1.0, is_wound_inward);
    surface.is_inside = is_two_sided && dot(outward, ray) > 0.0;
    surface.geometric_normal = outward * select(1.0, -1.0, surface.is_inside);
    // A plant's normal faces the ray already.
    let is_plant = hit.kind == PLANT;
    let is_flipped = surface.is_inside && !is_plant;
    surface.normal = normalize(surface.normal + UP * 1e-9) * select(1.0, -1.0, is_flipped);
    if !(IS_CLAY && (hit.kind == LAND || is_plant)) {
        // A shading normal that faces away from the ray is bent until it just faces it.
        surface.normal = normalize(surface.normal - ray * max(0.01 + dot(surface.normal, ray), 0.0));
    }
    return surface;
}
