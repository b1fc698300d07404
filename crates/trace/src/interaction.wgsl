// What a ray has hit, from the viewport's own materials, and how that scatters light.

struct Spot {
    point: vec3f,
    // One of the material table's kinds.
    kind: u32,
    // Both face the ray. The first is the true surface's.
    face: vec3f,
    normal: vec3f,
    // Of metal and water, as the alpha of their facets; of ground, how wet it is.
    roughness: f32,
    albedo: vec3f,
    glow: f32,
    is_inside: bool,
    // How far from the surface a new ray must start.
    margin: f32,
    // Which water.
    water: u32,
}

const UP = vec3f(0.0, 1.0, 0.0);
// Of the light that a leaf scatters, the share that goes through it.
const TRANSLUCENCE = 0.3;

fn triangle_spot(hit: Hit) -> Spot {
    let triangle = triangles[hit.triangle];
    let shares = vec3f(1.0 - hit.shares.x - hit.shares.y, hit.shares);
    var spot: Spot;
    spot.face = cross(triangle.along, triangle.across);
    for (var corner = 0; corner < 3; corner++) {
        spot.normal += octahedral_decode(triangle.normals[corner]) * shares[corner];
        spot.albedo += unpack4x8unorm(triangle.roots[corner]).rgb * shares[corner];
    }
    spot.albedo *= texel_of(triangle, hit.shares).rgb;
    spot.albedo *= spot.albedo;
    return spot;
}

fn plant_spot(hit: Hit, point: vec3f, footprint: f32) -> Spot {
    let words = groves[hit.which >> 2u];
    let plant = rooted(lists.groves[hit.which & 3u], words);
    let turning = mat3x3f(plant.turn.x, 0.0, plant.turn.y, 0.0, 1.0, 0.0, -plant.turn.y, 0.0, plant.turn.x);
    var spot = triangle_spot(hit);
    let marks = spot.albedo;
    let place = TURN_3 * point / world.rings.shrink;
    let size = select(0.9, 0.17, footprint < 0.05);
    let clumps = noise3(place / size) * resolved(size, footprint);
    let root = unpack4x8unorm(words.w).rgb;
    spot.kind = select(MATTE, LEAF, marks.g > 0.5);
    // The crown shades its own inside here, so little of the painted shade is kept.
    spot.albedo = select(root * root, vec3f(0.11, 0.085, 0.065), marks.b > 0.5) * mix(marks.r, 1.0, 0.6) * (1.0 + 0.35 * clumps.w);
    spot.face = turning * spot.face;
    spot.normal = turning * normalize(spot.normal) + clumps.xyz * TURN_3 * 0.24;
    return spot;
}

fn object_spot(hit: Hit, point: vec3f, footprint: f32) -> Spot {
    let instance = instances[hit.which];
    let own = vec4f(point, 1.0) * own_space(instance);
    var spot: Spot;
    if HAS_MODELS && instance.root != 0u {
        spot = triangle_spot(hit);
    } else {
        spot.face = normal_on(instance.form, own);
        spot.normal = spot.face;
        spot.albedo = vec3f(1.0);
    }
    let code = u32(instance.tint.w);
    let material = lists.materials[code % MOST_MATERIALS];
    let to_world = mat3x3f(instance.east.xyz, instance.up.xyz, instance.south.xyz) * select(1.0, -1.0, csg[code / MOST_MATERIALS].role == NEGATIVE);
    let scale = 1.0 / vec3f(length(instance.east.xyz), length(instance.up.xyz), length(instance.south.xyz));
    let size = select(max(scale.x, max(scale.y, scale.z)), 60.0, instance.root == 0u && instance.form == PLANE);
    spot.kind = material.kind;
    spot.face = to_world * spot.face;
    spot.normal = normalize(to_world * spot.normal);
    spot.albedo = saturate(spot.albedo * instance.tint.rgb);
    spot.margin = size * 2e-5;
    spot.water = material.pool + 1u;
    spot.roughness = material.roughness * material.roughness;
    spot.glow = material.glow;
    if material.weathering != UNWEATHERED && !IS_CLAY {
        let is_boulder = material.weathering == BOULDER;
        let plain = Surface(spot.albedo, spot.normal, 0.0, 0.0);
        let stone = weathered(plain, own * scale, select(25.0, size * 0.3, is_boulder), footprint, select(0.6, 1.0, is_boulder));
        spot.albedo = stone.albedo;
        spot.normal = stone.normal;
    }
    return spot;
}

// `is_sharp` says that the eye sees it, straight or in a mirror.
fn land_spot(hit: Hit, point: vec3f, ray: vec3f, footprint: f32, is_sharp: bool) -> Spot {
    let facet = select(vec4f(UP, world.rings.plain), facet_under(point.xz), hit.what == LAND);
    var spot: Spot;
    spot.kind = MATTE;
    spot.face = facet.xyz;
    spot.margin = (abs(point.x) + abs(point.z) + world.rings.reach.x) * 4e-7 / facet.y;
    spot.point = vec3f(point.x, facet.w, point.z);
    var surface = Surface(vec3f(job.clay_albedo), facet.xyz, 0.0, 0.0);
    let out = abs(point.xz) / world.rings.reach;
    if IS_CLAY {
    } else if IS_BLOCK && hit.what == PLAIN {
        surface = block_floor(point).surface;
    } else if IS_BLOCK && max(out.x, out.y) > 0.9999 && point.y < facet.w - world.rings.reach.x * 1e-4 {
        spot.face = select(vec3f(0.0, 0.0, sign(point.z)), vec3f(sign(point.x), 0.0, 0.0), out.x > out.y);
        spot.point = point;
        spot.margin = world.rings.reach.x * 1e-4;
        surface = block_side(point, spot.face, false).surface;
    } else if is_sharp {
        surface = ground_at(point, ray, footprint / world.frame.pixel).surface;
    } else {
        surface = baked_ground(point).surface;
    }
    spot.albedo = surface.albedo;
    spot.normal = surface.normal;
    spot.roughness = surface.gloss;
    return spot;
}

fn spot_of(hit: Hit, origin: vec3f, ray: vec3f, footprint: f32, is_sharp: bool) -> Spot {
    let point = origin + ray * hit.span;
    var spot: Spot;
    if HAS_PLANTS && hit.what == PLANT {
        spot = plant_spot(hit, point, footprint / world.rings.shrink);
    } else if HAS_OBJECTS && hit.what == OBJECT {
        spot = object_spot(hit, point, footprint);
    } else if HAS_WATER && hit.what == SEA {
        let out = abs(point.xz) / world.rings.reach;
        let side = select(vec3f(0.0, 0.0, sign(point.z)), vec3f(sign(point.x), 0.0, 0.0), out.x > out.y);
        spot.kind = WATER;
        spot.face = select(UP, side, IS_BLOCK && max(out.x, out.y) > 0.9998);
        spot.margin = select(0.0, world.rings.reach.x * 2e-5, IS_BLOCK);
    } else if HAS_LAND {
        spot = land_spot(hit, point, ray, footprint, is_sharp);
    }
    if hit.what > PLAIN {
        spot.point = point;
        spot.margin += (max(abs(point.x), max(abs(point.y), abs(point.z))) + hit.span * 2.0) * 6e-7;
    }
    if HAS_ANY_WATER && spot.kind == WATER {
        let sea = lists.waters[spot.water];
        let waves = waves_at(sea, point.xz, footprint * inverseSqrt(max(abs(ray.y), 0.004)), 6);
        let is_level = spot.face.y > 0.0;
        spot.point.y = select(point.y, sea.level, is_level && spot.water == 0u);
        spot.normal = select(spot.face, waves.normal, is_level);
        spot.roughness = waves.roughness * f32(is_level);
        let depth = max(point.y - select(-6e4, ground_height(heights, world.rings, point.xz), HAS_LAND), 0.0);
        let patchiness = noise2(point.xz / (40.0 + sea.surf * 120.0)).z * 0.6;
        // The albedo of water is its cover of foam.
        spot.albedo = vec3f(foam_at(sea, depth / max(shadow_at(point.xz).w, 0.012), waves, patchiness, footprint) * saturate(depth * 6.0) * f32(is_level));
    }
    // A model's winding may be either way, but its normals know the outside.
    spot.face = normalize(spot.face + UP * 1e-30) * select(1.0, -1.0, hit.what == OBJECT && dot(spot.face, spot.normal) < 0.0);
    spot.is_inside = hit.what > PLAIN && dot(spot.face, ray) > 0.0;
    spot.face *= select(1.0, -1.0, spot.is_inside);
    spot.normal = normalize(spot.normal + UP * 1e-9) * select(1.0, -1.0, spot.is_inside && hit.what != PLANT);
    if hit.what != PLANT && !(IS_CLAY && hit.what == LAND) {
        spot.normal = normalize(spot.normal - ray * max(0.01 + dot(spot.normal, ray), 0.0));
    }
    return spot;
}

fn metal_tint(albedo: vec3f, cosine: f32) -> vec3f {
    return mix(albedo, vec3f(1.0), (fresnel_schlick(cosine) - 0.02) / 0.98);
}

// The share of a light's irradiance that is sent to the eye, and in w how densely `scatter` picks its direction.
fn response(spot: Spot, to_eye: vec3f, to_light: vec3f) -> vec4f {
    let cosine = dot(spot.normal, to_light);
    let is_in_front = dot(spot.face, to_light) > 0.0;
    if spot.kind == LEAF {
        // Each triangle stands for a spray of leaves, some of which catch the light from any side.
        let backlit = saturate(-dot(to_eye, to_light));
        return vec4f(spot.albedo * (saturate((cosine + 0.5) / 1.5) + 0.3 * backlit * backlit) / PI, 0.25 / PI);
    } else if spot.kind == METAL {
        let density = mirrored_density(spot.normal, to_eye, to_light, max(spot.roughness, 1e-3));
        let tint = metal_tint(spot.albedo, length(to_eye + to_light) * 0.5);
        return vec4f(tint * unmasked(cosine, spot.roughness), 1.0) * density * f32(is_in_front);
    }
    let is_water = spot.kind == WATER;
    let gleam = specular_ggx(spot.normal, select(0.2, spot.roughness + 0.02, is_water), to_eye, to_light) * select(spot.roughness, 1.0, is_water);
    return vec4f(spot.albedo * f32(!is_water) * saturate(cosine) / PI + select(gleam, 0.0, IS_CLAY), saturate(cosine) / PI * f32(!is_water)) * f32(is_in_front);
}

struct Bounce {
    ray: vec3f,
    weight: vec3f,
    // 0 where no light sample could have found this direction.
    density: f32,
    is_diffuse: bool,
}

fn scatter(spot: Spot, to_eye: vec3f, dice: vec2f, toss: f32) -> Bounce {
    var bounce = Bounce(lambertian(spot.normal, dice), spot.albedo, 0.0, true);
    var is_through = false;
    if spot.kind == LEAF {
        is_through = toss < TRANSLUCENCE;
        bounce = Bounce(lambertian(spot.face * select(1.0, -1.0, is_through), dice), spot.albedo / (1.0 - TRANSLUCENCE), 0.25 / PI, true);
    } else if (HAS_OBJECTS || HAS_ANY_WATER) && spot.kind != MATTE {
        let facet = visible_facet(spot.normal, to_eye, max(spot.roughness, 1e-5), dice);
        let cosine = saturate(dot(facet, to_eye));
        let index = select(1.333, 1.5, spot.kind == GLASS);
        let ratio = select(1.0 / index, index, spot.is_inside);
        is_through = spot.kind != METAL && toss >= fresnel_dielectric(cosine, ratio);
        bounce = Bounce(select(reflect(-to_eye, facet), refract(-to_eye, facet, ratio), is_through), vec3f(1.0), 0.0, false);
        if spot.kind == METAL {
            bounce.weight = metal_tint(spot.albedo, cosine) * unmasked(dot(spot.normal, bounce.ray), spot.roughness);
            bounce.density = select(0.0, mirrored_density(spot.normal, to_eye, bounce.ray, max(spot.roughness, 1e-3)), spot.roughness > 0.0);
        } else if spot.kind == GLASS && is_through {
            bounce.weight = sqrt(spot.albedo);
        }
    } else if !IS_CLAY && toss < spot.roughness * (fresnel_schlick(dot(spot.normal, to_eye)) + 0.06) {
        bounce = Bounce(reflect(-to_eye, spot.normal), vec3f(1.0), 0.0, true);
    } else {
        bounce.density = max(dot(spot.normal, bounce.ray), 1e-4) / PI;
    }
    // A bent normal can send a ray to the wrong side of the true surface, which then mirrors it.
    let rise = dot(bounce.ray, spot.face);
    bounce.ray = normalize(bounce.ray - spot.face * select(0.0, 2.0 * rise, (rise < 0.0) != is_through) + spot.face * 1e-9);
    return bounce;
}
