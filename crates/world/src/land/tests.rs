//! The true ground against its twin.

use std::f32::consts::TAU;
use std::rc::Rc;

use burysu_gpu::{Batch, Gpu, Kernel, Tier, Wgsl, bind_group, wgsl};
use burysu_scene::{Document, Terrain};
use burysu_terrain::{CpuExecutor, Roughness};
use glam::{DVec2, Vec2, Vec4, Vec4Swizzles};
use pollster::block_on;
use serde_json::json;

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
    let (builder, kernel) = (LandBuilder::new(&gpu), Kernel::new(&PROBE, "probe"));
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
