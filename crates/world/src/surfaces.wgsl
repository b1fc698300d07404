// What the renderers share for plants and objects: rows of the material table, and packed normals.

// One of the first rows of the table, whose number is its kind.
fn plain_material(kind: u32) -> SurfaceMaterial {
    var material: SurfaceMaterial;
    material.kind = kind;
    return material;
}

// Two 16-bit coordinates on an octahedron (Meyer and others, 2010).
fn octahedral_encode(normal: vec3f) -> u32 {
    let flat = normal / (abs(normal.x) + abs(normal.y) + abs(normal.z) + 1e-20);
    let folded = (1.0 - abs(flat.zx)) * select(vec2f(-1.0), vec2f(1.0), flat.xz >= vec2f(0.0));
    return pack2x16snorm(select(flat.xz, folded, flat.y < 0.0));
}

fn octahedral_decode(word: u32) -> vec3f {
    let flat = unpack2x16snorm(word);
    let rise = 1.0 - abs(flat.x) - abs(flat.y);
    let level = flat - sign(flat) * saturate(-rise);
    return normalize(vec3f(level.x, rise, level.y));
}
