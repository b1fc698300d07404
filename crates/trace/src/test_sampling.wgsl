// For tests: counts one way of sampling into 16 by 16 bins of equal solid angle, beside what its pdf
// predicts. The prelude defines `sampled` and `sampled_pdf`.

@group(0) @binding(0) var<storage, read_write> bins: array<atomic<u32>>;

const NORMAL = vec3f(0.6, 0.0, 0.8);
const TO_EYE = vec3f(0.0, 0.6, 0.8);

@compute @workgroup_size(8, 8)
fn count(@builtin(global_invocation_id) id: vec3u) {
    let index = id.y * 512u + id.x;
    // The test assumes independent samples, which one Sobol set's are not.
    let ray = sampled(owen_sobol(0u, index));
    let place = vec2f(0.5 - 0.5 * ray.z, fract(atan2(ray.y, ray.x) / (2.0 * PI)));
    let bin = vec2u(min(place * 16.0, vec2f(15.0)));
    atomicAdd(&bins[2u * (bin.y * 16u + bin.x)], 1000u);
    let expected = 4.0 * PI * sampled_pdf(sample_cone(WHOLE_SPHERE, (vec2f(id.xy) + 0.5) / 512.0));
    atomicAdd(&bins[2u * (id.y / 32u * 16u + id.x / 32u) + 1u], u32(expected * 1000.0 + 0.5));
}
