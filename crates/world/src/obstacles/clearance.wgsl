// Whether a wild plant would touch the user's objects or plants. `mod.rs` says how they get here.
//
// A plant is two upright cylinders: its stem, and its crown. So grass grows up to a trunk, and a tree stands
// beside a low stone, but two crowns never share their room. Lengths are the land's own metres.

struct Upright {
    // The middle of its base.
    base: vec3f,
    height: f32,
    radius: f32,
}

fn above(whole: Upright, share: f32) -> Upright {
    let skipped = whole.height * share;
    return Upright(whole.base + vec3f(0.0, skipped, 0.0), whole.height - skipped, whole.radius);
}

fn uprights_touch(one: Upright, other: Upright) -> bool {
    let rise = other.base.y - one.base.y;
    let is_level = rise < one.height && -rise < other.height;
    return is_level && distance(one.base.xz, other.base.xz) < one.radius + other.radius;
}

// The solid is widened by the cylinder's radius, which leaves a line to be tried against it. Where the solid
// runs from -1 to 1, the line is cut to that cube, and its point nearest to the round axes decides.
fn touches_solid(upright: Upright, solid: SolidNode) -> bool {
    const TINY = 1e-9;
    let axes = mat3x3f(solid.x_axis, solid.y_axis, solid.z_axis);
    let up = vec3f(solid.x_axis.y, solid.y_axis.y, solid.z_axis.y);
    let half = vec3f(solid.half_x, solid.half_y, solid.half_z) + upright.radius * sqrt(saturate(1.0 - up * up));
    let start = (upright.base - (solid.low + solid.high) * 0.5) * axes / half;
    let along = select(up * upright.height / half, vec3f(TINY), abs(up) * upright.height < TINY * half);
    let nearer = (-sign(along) - start) / along;
    let farther = (sign(along) - start) / along;
    let enter = max(max(nearer.x, nearer.y), max(nearer.z, 0.0));
    let leave = min(min(farther.x, farther.y), min(farther.z, 1.0));
    let is_round = vec3f((vec3u(solid.round_axes) >> vec3u(0u, 1u, 2u)) & vec3u(1u));
    let nearest = -dot(start * is_round, along) / max(dot(along * is_round, along), TINY * TINY);
    let point = start + along * min(max(nearest, enter), leave);
    return enter <= leave && length(point * is_round) <= 1.0;
}

fn touches_layer_plant(stem: Upright, crown: Upright, node: StemNode) -> bool {
    let size = node.high - node.low;
    let whole = Upright(node.low + size * vec3f(0.5, 0.0, 0.5), size.y, size.x * 0.5);
    let shares = unpack2x16unorm(node.proportions);
    let its_stem = Upright(whole.base, whole.height, whole.radius * shares.x);
    let its_crown = above(whole, shares.y);
    return uprights_touch(stem, its_stem)
        || uprights_touch(stem, its_crown)
        || uprights_touch(crown, its_stem)
        || uprights_touch(crown, its_crown);
}

fn is_clear(foot: vec3f, height: f32, stem_radius: f32, crown_radius: f32) -> bool {
    // The share of a wild plant's height that is under its crown.
    const BARE_HEIGHT = 0.2;
    let stem = Upright(foot, height, stem_radius);
    let crown = above(Upright(foot, height, crown_radius), BARE_HEIGHT);
    let widest = max(stem_radius, crown_radius);
    let low = foot - vec3f(widest, 0.0, widest);
    let high = foot + vec3f(widest, height, widest);
    var is_touched = false;
    for (var at = 0u; at < arrayLength(&solid_tree) && !is_touched; at++) {
        let node = solid_tree[at];
        if any(node.low > high) || any(node.high < low) {
            at += node.inside;
        } else if node.inside == 0u {
            is_touched = touches_solid(stem, node) || touches_solid(crown, node);
        }
    }
    for (var at = 0u; at < arrayLength(&stem_tree) && !is_touched; at++) {
        let node = stem_tree[at];
        if any(node.low > high) || any(node.high < low) {
            at += node.inside;
        } else if node.inside == 0u {
            is_touched = touches_layer_plant(stem, crown, node);
        }
    }
    return !is_touched;
}
