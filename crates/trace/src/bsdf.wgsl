// How each kind of surface scatters light.
//
//   MATTE   Lambertian, with a sheen where the ground is wet
//   LEAF    Lambertian on both sides, and lit round the back
//   METAL   GGX, tinted by Schlick's Fresnel term
//   GLASS   a smooth dielectric
//   WATER   a GGX dielectric, whose roughness stands for the waves that are too small to see

// Of the light that a leaf scatters, the share that goes through it.
const LEAF_TRANSLUCENCE = 0.3;
// Leaves scatter so widely that, for weighing against lights, all directions count as equally likely.
const LEAF_PDF = 0.25 / PI;
const WATER_INDEX = 1.333;
const GLASS_INDEX = 1.5;
// Below this, a pdf would overflow.
const LEAST_ALPHA = 1e-3;

// Schlick's (1994) Fresnel term, with the albedo as the reflectance head on.
fn fresnel_metal(albedo: vec3f, cosine: f32) -> vec3f {
    return mix(albedo, vec3f(1.0), (fresnel_schlick(cosine) - 0.02) / 0.98);
}

// The BSDF times the cosine, and in w the pdf with which `sample_bsdf` picks the light's direction.
fn evaluate_bsdf(surface: SurfaceInteraction, to_eye: vec3f, to_light: vec3f) -> vec4f {
    let cosine = dot(surface.normal, to_light);
    let is_in_front = dot(surface.geometric_normal, to_light) > 0.0;
    if surface.kind == LEAF {
        // Each triangle stands for a spray of leaves, some of which catch the light from any side.
        let wrapped_cosine = saturate((cosine + 0.5) / 1.5);
        let backlit = saturate(-dot(to_eye, to_light));
        return vec4f(surface.albedo * (wrapped_cosine + 0.3 * backlit * backlit) / PI, LEAF_PDF);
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
        is_through = choice < LEAF_TRANSLUCENCE;
        let ray = sample_cosine_hemisphere(face * select(1.0, -1.0, is_through), u);
        bounce = BsdfSample(ray, surface.albedo / (1.0 - LEAF_TRANSLUCENCE), LEAF_PDF, true);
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
