// Lists a crowd's members that are in view, by level of detail, and counts them into the arguments of their draws.

@group(0) @binding(15) var<uniform> call: Call;
@group(0) @binding(16) var<storage> members: array<array<vec4f, 2>>;
@group(0) @binding(17) var<storage, read_write> instances: array<array<vec4f, 4>>;
@group(0) @binding(18) var<storage, read_write> draws: array<atomic<u32>>;

@compute @workgroup_size(8, 8)
fn muster(@builtin(global_invocation_id) id: vec3u) {
    let index = id.y * 256u + id.x;
    let member = members[min(index, arrayLength(&members) - 1u)];
    var position = member[0].xyz * stage.rings.shrink;
    let away = distance(position, stage.frame.eye);
    let scale = member[0].w * stage.rings.shrink * saturate(10.0 - 10.0 * away / call.ranges.w);
    if index < arrayLength(&members) && scale > 0.0 && is_in_view(position - stage.frame.eye, call.radius * scale * 3.0) {
        position.y += (drawn_height(position.xz) - height_in(heights, stage.rings, 0, position.xz)) * call.is_on_land;
        let level = u32(away >= call.ranges.x) + u32(away >= call.ranges.y) + u32(away >= call.ranges.z);
        let slot = atomicAdd(&draws[level * 10u + 1u], 1u);
        let rooms = vec4u(call.rooms);
        if slot < rooms[level] {
            let axis = member[1].xyz;
            let half = sqrt(saturate(1.0 - dot(axis, axis)));
            let level_part = 2.0 * half * half - 1.0;
            let twist = 2.0 * half * axis;
            instances[slot + dot(rooms.xyz, vec3u(vec3(level > 0u, level > 1u, level > 2u)))] = array(
                vec4f((2.0 * axis.x * axis + vec3f(level_part, -twist.z, twist.y)) * scale, position.x),
                vec4f((2.0 * axis.y * axis + vec3f(twist.z, level_part, -twist.x)) * scale, position.y),
                vec4f((2.0 * axis.z * axis + vec3f(-twist.y, twist.x, level_part)) * scale, position.z),
                vec4f(1.0 + member[1].w * vec3f(0.6, 0.4, 0.25), 96.0),
            );
            atomicAdd(&draws[level * 10u + 6u], 1u);
        } else {
            atomicSub(&draws[level * 10u + 1u], 1u);
        }
    }
}
