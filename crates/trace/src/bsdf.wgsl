// How each kind of surface scatters light.
//
//   MATTE   Lambertian, with a sheen where the ground is wet
//   LEAF    Lambertian on both sides, with a sheen on the front
//   METAL   GGX, tinted by Schlick's Fresnel term
//   GLASS   a smooth dielectric
//   WATER   a GGX dielectric, whose roughness stands for the waves that are too small to see

// Of the wax on a leaf.
const LEAF_ROUGHNESS = 0.3;
// The share of the skylight that it mirrors, which is scattered with the rest.
const LEAF_SHEEN = 0.03;
const WATER_INDEX = 1.333;
const GLASS_INDEX = 1.5;
// Below this, a pdf would overflow.
const LEAST_ALPHA = 1e-3;

// Schlick's (1994) Fresnel term, with the albedo as the reflectance head on.
fn fresnel_metal(albedo: vec3f, cosine: f32) -> vec3f {
    return mix(albedo, vec3f(1.0), (fresnel_schlick(cosine) - 0.02) / 0.98);
}

// The chance that a path goes through a leaf.
fn through_chance(leaf: SurfaceInteraction) -> f32 {
    return clamp(luminance(leaf.translucence) / (luminance(leaf.translucence + leaf.albedo) + 1e-6), 0.05,
        0.5);
}

// The BSDF times the cosine, and in w the pdf with which `sample_bsdf` picks the light's direction.
fn evaluate_bsdf(surface: SurfaceInteraction, to_eye: vec3f, to_light: vec3f) -> vec4f {
    let cosine = dot(surface.normal, to_light);
    let is_in_front = dot(surface.geometric_normal, to_light) > 0.0;
    if surface.kind == LEAF {
        let sheen = specular_ggx(surface.normal, LEAF_ROUGHNESS, to_eye, to_light) * surface.roughness;
        let front = surface.albedo * abs(cosine) / PI + sheen;
        let chance = select(through_chance(surface), 1.0 - through_chance(surface), is_in_front);
        return vec4f(select(surface.translucence * abs(cosine) / PI, front, is_in_front), chance
            * abs(cosine) / PI);
    } else if surface.kind == METAL {
        let pdf = ggx_reflection_pdf(surface.normal, to_eye, to_light, max(surface.roughness, LEAST_ALPHA));
        let tint = fresnel_metal(surface.albedo, length(to_eye + to_light) * 0.5);
        return vec4f(tint * smith_masking(cosine, surface.roughness), 1.0) * pdf * f32(is_in_front);
    }
    let is_water = surface.kind == WATER;
    let alpha = select(0.2, surface.roughness + 0.02, is_water);
    let highlight = specular_ggx(surface.normal, alpha, to_eye, to_light);
    let specular = select(highlight * select(surface.roughness, 1.0, is_water), 0.0, IS_CLAY);
    let diffuse = surface.albedo * f32(!is_water) * saturate(cosine) / PI;
    return vec4f(diffuse + specular, saturate(cosine) / PI * f32(!is_water)) * f32(is_in_front);
}

struct BsdfSample {
    ray: vec3f,
    // The BSDF times the cosine, over the pdf.
    weight: vec3f,
    // 0 where no light sample could have found this direction.
    pdf: f32,
    is_diffuse: bool,
}

// `choice` is a random number that picks between reflection and transmission, or between sheen and colour.
fn sample_bsdf(surface: SurfaceInteraction, to_eye: vec3f, u: vec2f, choice: f32) -> BsdfSample {
    let normal = surface.normal;
    let face = surface.geometric_normal;
    var bounce = BsdfSample(sample_cosine_hemisphere(normal, u), surface.albedo, 0.0, true);
    var is_through = false;
    if surface.kind == LEAF {
        is_through = choice < through_chance(surface);
        let chance = select(1.0 - through_chance(surface), through_chance(surface), is_through);
        let ray = sample_cosine_hemisphere(face * select(1.0, -1.0, is_through), u);
        let scattered =
            select(surface.albedo + LEAF_SHEEN * surface.roughness, surface.translucence, is_through);
        bounce = BsdfSample(ray, scattered / chance, chance * max(abs(dot(ray, face)), 1e-4) / PI, true);
    } else if (HAS_OBJECTS || HAS_ANY_WATER) && surface.kind != MATTE {
        let facet = sample_ggx_visible_normal(normal, to_eye, max(surface.roughness, 1e-5), u);
        let cosine = saturate(dot(facet, to_eye));
        let index = select(WATER_INDEX, GLASS_INDEX, surface.kind == GLASS);
        let ratio = select(1.0 / index, index, surface.is_inside);
        is_through = surface.kind != METAL && choice >= fresnel_dielectric(cosine, ratio);
        let ray = select(reflect(-to_eye, facet), refract(-to_eye, facet, ratio), is_through);
        bounce = BsdfSample(ray, vec3f(1.0), 0.0, false);
        if surface.kind == METAL {
            let masking = smith_masking(dot(normal, ray), surface.roughness);
            bounce.weight = fresnel_metal(surface.albedo, cosine) * masking;
            let pdf = ggx_reflection_pdf(normal, to_eye, ray, max(surface.roughness, LEAST_ALPHA));
            bounce.pdf = select(0.0, pdf, surface.roughness > 0.0);
        } else if surface.kind == GLASS && is_through {
            // Going in and coming out together give its colour.
            bounce.weight = sqrt(surface.albedo);
        }
    } else if !IS_CLAY && choice < surface.roughness * (fresnel_schlick(dot(normal, to_eye)) + 0.06) {
        bounce = BsdfSample(reflect(-to_eye, normal), vec3f(1.0), 0.0, true);
    } else {
        bounce.pdf = max(dot(normal, bounce.ray), 1e-4) / PI;
    }
    // A shading normal can send a ray to the wrong side of the true surface, which then mirrors it.
    let rise = dot(bounce.ray, face);
    let is_astray = (rise < 0.0) != is_through;
    bounce.ray = normalize(bounce.ray - face * select(0.0, 2.0 * rise, is_astray) + face * 1e-9);
    return bounce;
}
