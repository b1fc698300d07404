// What a step reads and writes. Its own numbers are at binding 5.

@group(0) @binding(0) var<uniform> map: MapParams;
@group(0) @binding(1) var<storage> before: array<f32>;
@group(0) @binding(2) var<storage, read_write> after: array<f32>;
// Flow, sediment, ridge and occlusion, a byte each.
@group(0) @binding(3) var<storage, read_write> maps: array<u32>;
// The land smoothed, or after the stage that is being blended.
@group(0) @binding(4) var<storage> second_heights: array<f32>;

fn sample_at(place: vec2i) -> i32 {
    return index_of(place, map.cells);
}
