//! The true ground against its twin.

use std::f32::consts::TAU;
use std::rc::Rc;

use burysu_gpu::{Batch, Gpu, Kernel, Tier, Wgsl, bind_group, wgsl};
use burysu_scene::{ControlPoint, Document, Feature, FeatureKind, ObjectId, Pad, Road, Terrain};
use burysu_terrain::{CpuExecutor, Roughness};
use glam::{DVec2, Vec2, Vec3Swizzles, Vec4, Vec4Swizzles};
use pollster::block_on;
use serde_json::json;

use crate::land::textures::GroundCuts;
use crate::plants::scatter::SEATING;
use crate::terrain::{Land, LandBuilder, Quality};
use crate::view::View;
use crate::world::World;

static PROBE: Wgsl = wgsl!("test_fine_ground.wgsl", SEATING, PROBE_BINDINGS);

bind_group! {
    struct ProbeBindings in PROBE_BINDINGS for Kernels {
        feet: StorageMut("array<vec4f>"),
    }
}

#[test]
fn the_shaders_true_ground_is_within_a_millimetre_of_its_twin_and_no_foot_shows_daylight() {
    const SIDES: [u32; 2] = [256, 64];
    const RADII: [f32; 5] = [0.05, 0.2, 0.6, 2.0, 8.0];
    let gpu = block_on(Gpu::open()).unwrap();
    let builder = LandBuilder::new(&gpu);
    let kernel = Kernel::with_prelude(&PROBE, "probe", GroundCuts::default().prelude());
    let mut world = World::new(&gpu, Tier::Low);
    // Far from the origin; drawn as a model; and steep, with its surround.
    for (size, height, span) in [(17_777.0, 3000, 0.99), (41_000.0, 2500, 0.4), (1500.0, 900, 2.5)] {
        let groups =
            json!({ "terrain": { "size": size, "height": height, "resolution": 129, "octaves": 9 } });
        let terrain: Terrain = serde_json::from_value(groups).unwrap();
        let land = block_on(builder.plan(&terrain, CpuExecutor::default(), Quality::Full).land()).unwrap();
        let sea = Some(land.main.field.percentile(0.3));
        let land = Rc::new(Land { roughness: Roughness { grain: 1.0, sea }, ..land });
        world.set_land(land.clone());

        let radius = |index: usize| RADII[index % RADII.len()];
        let feet = Vec::from_iter((0..(SIDES[0] * SIDES[1]) as usize).map(|index| {
            let share = (DVec2::new(0.754_877_666, 0.569_840_291) * index as f64).fract() - 0.5;
            (share.as_vec2() * size * span).extend(0.0).extend(radius(index))
        }));
        let feet = gpu.upload("feet", &feet);
        let frame = world.bind_ground(&View::of(&Document::default(), 0.0, [1, 1])).unwrap();
        let mut batch = Batch::new(&gpu);
        batch.dispatch(&kernel, SIDES, &[&frame, &ProbeBindings { feet: &feet }.bind(&gpu)]);
        batch.submit();

        let mut relief = 0.0f32;
        for (index, foot) in block_on(gpu.read::<Vec4>(&feet)).unwrap().into_iter().enumerate() {
            let (place, height) = (foot.xy(), land.height(foot.xy()));
            assert!((foot.z - height).abs() < 1e-3, "{size} m, at {place}: {} for {height}", foot.z);
            relief = relief.max((height - land.faceted_height(place)).abs());
            let rim =
                (0..12u8).map(|step| place + Vec2::from_angle(f32::from(step) * TAU / 12.0) * radius(index));
            if rim.clone().all(|place| land.main.field.grid.contains(place)) {
                let drop = rim.map(|place| height - land.height(place)).fold(0.0, f32::max);
                assert!(
                    foot.w >= drop,
                    "{size} m, a foot of {} m at {place}: {} for {drop}",
                    radius(index),
                    foot.w
                );
            }
        }
        assert!(relief > 1.0, "{relief}");
    }
}

#[test]
fn the_shaders_pads_roads_and_rivers_are_those_of_their_twin() {
    const SIDES: [u32; 2] = [256, 32];
    let feature = |id, kind, points: &[[f32; 2]]| Feature {
        id: ObjectId(id),
        kind,
        points: points.iter().map(|&point| ControlPoint::at(point.into())).collect(),
        file: None,
        is_hidden: false,
    };
    let groups = json!({ "terrain": { "size": 1500, "height": 150, "resolution": 129, "seed": 7 } });
    let mut terrain: Terrain = serde_json::from_value(groups).unwrap();
    let (pad, road) = (FeatureKind::Pad(Pad::default()), FeatureKind::Road(Road::default()));
    terrain.rivers.amount = 0.4;
    terrain.features = vec![
        feature(1, pad, &[[-400.0, 0.0]]),
        feature(2, pad, &[[380.0, -30.0], [450.0, -10.0], [410.0, 0.0], [400.0, 50.0]]),
        feature(3, road, &[[-400.0, 0.0], [400.0, 0.0]]),
        feature(4, road, &[[0.0, -500.0], [0.0, 500.0]]),
    ];
    let gpu = block_on(Gpu::open()).unwrap();
    let land = block_on(LandBuilder::new(&gpu).plan(&terrain, CpuExecutor::default(), Quality::Full).land());
    let land = Rc::new(Land { roughness: Roughness { grain: 1.0, sea: None }, ..land.unwrap() });
    let mut world = World::new(&gpu, Tier::Low);
    world.set_land(land.clone());

    let lines = (1..=4).flat_map(|id| land.main.earthworks.line(ObjectId(id)).unwrap());
    let rivers = land.main.waters.rivers().iter().flat_map(|river| &river.points);
    assert!(rivers.clone().count() > 500);
    let lines = lines.chain(rivers.map(|point| &point.position));
    let feet = Vec::from_iter((0..SIDES[0] * SIDES[1]).zip(lines.cycle()).map(|(index, point)| {
        let share = (DVec2::new(0.754_877_666, 0.569_840_291) * f64::from(index)).fract() - 0.5;
        (point.xz() + share.as_vec2() * 36.0).extend(0.0).extend(0.2)
    }));
    let feet = gpu.upload("feet", &feet);
    let frame = world.bind_ground(&View::of(&Document::default(), 0.0, [1, 1])).unwrap();
    let kernel = Kernel::with_prelude(&PROBE, "probe", world.cuts().prelude());
    let mut batch = Batch::new(&gpu);
    batch.dispatch(&kernel, SIDES, &[&frame, &ProbeBindings { feet: &feet }.bind(&gpu)]);
    batch.submit();

    let natural = burysu_terrain::FineGround::new(&land.main.field, land.roughness);
    let mut worked = 0;
    for foot in block_on(gpu.read::<Vec4>(&feet)).unwrap() {
        let height = land.height(foot.xy());
        assert!((foot.z - height).abs() < 1e-3, "at {}: {} for {height}", foot.xy(), foot.z);
        worked += u32::from((natural.height(foot.xy()) - height).abs() > 0.05);
    }
    assert!(worked > 1000, "{worked}");
}
