// Sorts a batch's copies that are in view into the bins of their levels of detail.

const ROW = 256u;
// How much a copy's hue moves each colour: towards yellow one way, and dark green the other.
const HUE_RANGE = vec3f(0.6, 0.4, 0.25);

// `axis` is the vector part of a unit quaternion.
fn instance_of(position: vec3f, scale: f32, axis: vec3f, hue: f32) -> array<vec4f, 4> {
    let half = sqrt(saturate(1.0 - dot(axis, axis)));
    let diagonal = 2.0 * half * half - 1.0;
    let twist = 2.0 * half * axis;
    return array(
        vec4f((2.0 * axis.x * axis + vec3f(diagonal, -twist.z, twist.y)) * scale, position.x),
        vec4f((2.0 * axis.y * axis + vec3f(twist.z, diagonal, -twist.x)) * scale, position.y),
        vec4f((2.0 * axis.z * axis + vec3f(-twist.y, twist.x, diagonal)) * scale, position.z),
        vec4f(1.0 + hue * HUE_RANGE, f32(MATTE)),
    );
}

@compute @workgroup_size(8, 8)
fn cull_batch(@builtin(global_invocation_id) id: vec3u) {
    let index = id.y * ROW + id.x;
    let placement = placements[min(index, arrayLength(&placements) - 1u)];
    var position = placement[0].xyz * world.rings.shrink;
    let away = distance(position, world.frame.eye);
    // Copies dwindle over the last tenth of their range, so that none pops.
    let scale = placement[0].w * world.rings.shrink * saturate(10.0 - 10.0 * away / cull.ranges.w);
    let is_seen = scale > 0.0 && is_in_view(position - world.frame.eye, cull.radius * scale * 3.0);
    if index < arrayLength(&placements) && is_seen {
        let true_height = ground_height(heights, world.rings, position.xz);
        position.y += (drawn_height(position.xz) - true_height) * cull.is_on_land;
        let level = u32(away >= cull.ranges.x) + u32(away >= cull.ranges.y) + u32(away >= cull.ranges.z);
        let slot = claim_slot(level);
        if slot != NO_SLOT {
            let rows = instance_of(position, scale, placement[1].xyz, placement[1].w);
            instance_rows[4u * slot] = bitcast<vec4u>(rows[0]);
            instance_rows[4u * slot + 1u] = bitcast<vec4u>(rows[1]);
            instance_rows[4u * slot + 2u] = bitcast<vec4u>(rows[2]);
            instance_rows[4u * slot + 3u] = bitcast<vec4u>(rows[3]);
        }
    }
}
