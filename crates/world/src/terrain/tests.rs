//! Each kernel against its twin, and the caches against a fresh build.

use burysu_gpu::Gpu;
use burysu_scene::Terrain;
use burysu_terrain::{CpuExecutor, Ground, TerrainMaps};
use serde_json::{Value, json};

use super::{LandBuilder, Quality};

fn terrain(mut groups: Value) -> Terrain {
    groups["terrain"]["resolution"] = json!(193);
    serde_json::from_value(groups).unwrap()
}

fn built(gpu: &Gpu, builder: &LandBuilder, terrain: &Terrain) -> Ground {
    let ring =
        pollster::block_on(builder.plan(terrain, CpuExecutor::default(), Quality::Full).main()).unwrap();
    Ground::new((*ring.field).clone(), pollster::block_on(gpu.read(&ring.maps)).unwrap())
}

fn stroke(brush: &str, x: i32) -> Value {
    json!({ "brush": brush, "radius": 1200, "strength": 0.8, "points": [[x, -2000], [0, 1500]] })
}

/// NaN if either side has one, which `f32::max` would pass over.
fn widest_gap(one: &[f32], other: &[f32]) -> f32 {
    assert_eq!(one.len(), other.len());
    one.iter().zip(other).map(|(one, other)| (one - other).abs()).max_by(f32::total_cmp).unwrap()
}

#[test]
fn the_comparison_does_not_pass_over_nan() {
    assert!(widest_gap(&[1.0, f32::NAN, 3.0], &[1.0, 2.0, 3.0]).is_nan());
    assert!(widest_gap(&[f32::INFINITY, 2.0], &[f32::INFINITY, 3.0]).is_nan());
}

#[test]
#[ignore = "long"]
fn fine_erosion_in_bands_agrees_with_its_twin() {
    let device = pollster::block_on(Gpu::open()).unwrap();
    let mut terrain =
        terrain(json!({ "drainage": { "amount": 1 }, "erosion": { "thermal": 0.4, "hydraulic": 0.1 } }));
    terrain.basis.resolution = 1501;
    let (gpu, cpu) =
        (built(&device, &LandBuilder::new(&device), &terrain), burysu_terrain::finished(&terrain, &[]));
    let worst = widest_gap(&gpu.land.heights, &cpu.unwrap().land.heights);
    assert!(worst < terrain.basis.height * 1e-4, "heights differ by {worst} m");
}

#[test]
fn every_kernel_agrees_with_its_twin() {
    let device = pollster::block_on(Gpu::open()).unwrap();
    let builder = LandBuilder::new(&device);
    let generators = ["ridged", "fbm", "billow", "diamond_square"]
        .map(|name| json!({ "terrain": { "generator": name, "octaves": 9 } }));
    let shapes = ["island", "coast", "rift", "dome", "crater", "volcano", "mesas"]
        .map(|shape| json!({ "landform": { "shape": shape, "warp": 0.4, "direction": 70 } }));
    let stages = [
        json!({ "landform": { "craters": 1 } }),
        json!({ "bedding": { "amount": 1, "dip": 5 } }),
        json!({ "gullies": { "amount": 1, "scale": 0.15, "concentration": 0.5 } }),
        json!({ "erosion": { "thermal": 1, "talus": 20 } }),
        json!({ "erosion": { "hydraulic": 1 } }),
        json!({ "strokes": [stroke("soften", 900), stroke("sharpen", -3000)] }),
        json!({
            "terrain": { "exact": true, "base": -40, "datum_strokes": 1 },
            "gullies": { "amount": 1, "scale": 0.15 },
            "strokes": [stroke("raise", 900), stroke("flatten", -3000)],
        }),
    ];
    // Without drainage the base is the GPU's; with it, both sides start the stage from the same bits.
    let drained = stages.clone().map(|mut groups| {
        groups["drainage"]["amount"] = json!(1);
        groups
    });
    let blended = ["normal", "invert"].map(|blend| {
        let options = json!({ "amount": 1, "scale": 0.15, "strength": 0.7, "blend": blend, "mask": 11 });
        json!({
            "stages": [
                { "id": 1, "name": "A", "kind": "drainage", "values": { "amount": 1 } },
                { "id": 2, "name": "B", "kind": "gullies", "values": options },
            ],
            "masks": [{ "id": 11, "name": "C", "kind": "noise" }],
        })
    });
    for groups in [&generators[..], &shapes, &stages[..1], &drained[1..], &blended].concat() {
        let terrain = terrain(groups.clone());
        let (gpu, cpu) =
            (built(&device, &builder, &terrain), burysu_terrain::finished(&terrain, &[]).unwrap());
        let worst = widest_gap(&gpu.land.heights, &cpu.land.heights);
        assert!(worst < terrain.basis.height * 1e-4, "{groups}: heights differ by {worst} m");
        for (gpu, cpu) in
            gpu.maps.into_iter().map(TerrainMaps::unpack).zip(cpu.maps.into_iter().map(TerrainMaps::unpack))
        {
            let gaps = [gpu.sediment - cpu.sediment, gpu.ridge - cpu.ridge, gpu.occlusion - cpu.occlusion];
            assert!(gaps.iter().all(|gap| gap.abs() < 0.01), "{groups}: {gpu:?} is not {cpu:?}");
        }
    }
}

#[test]
fn edits_and_undos_give_the_land_that_a_fresh_build_gives() {
    let gpu = pollster::block_on(Gpu::open()).unwrap();
    let builder = LandBuilder::new(&gpu);
    let strokes = [stroke("raise", 0), stroke("flatten", 800), stroke("soften", 2000), stroke("carve", -900)];
    for (count, seed, bedding) in
        [(1, 1, 0.0), (3, 1, 0.0), (4, 1, 0.5), (3, 1, 0.5), (1, 1, 0.5), (4, 2, 0.5), (0, 2, 0.0)]
    {
        let terrain = terrain(
            json!({ "terrain": { "seed": seed }, "bedding": { "amount": bedding }, "strokes": strokes[..count] }),
        );
        assert!(
            built(&gpu, &builder, &terrain) == built(&gpu, &LandBuilder::new(&gpu), &terrain),
            "{count} strokes, seed {seed}"
        );
    }
}
