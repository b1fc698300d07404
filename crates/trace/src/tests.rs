use std::rc::Rc;

use burysu_gpu::{Batch, Binding, Gpu, Kernel, Tier, Uniform, Wgsl, bind_group, wgsl};
use burysu_scene::{Command, Editor, Group};
use burysu_terrain::Heightfield;
use burysu_world::{LandBuilder, Quality, View, World};
use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use pollster::block_on;

use crate::buffers::{SCENE, SceneBuffers};
use crate::scene::TraceScene;
use crate::settings::RenderSettings;
use crate::tracer::MICROFACET;

static HISTOGRAM: Wgsl = wgsl!("test_sampling.wgsl", MICROFACET);
static PROBE: Wgsl = wgsl!("test_heightfield.wgsl", SCENE, PROBE_BINDINGS);

bind_group! {
    struct ProbeBindings in PROBE_BINDINGS for Kernels {
        params: Uniform("TraceParams"),
        rays: StorageMut("array<array<vec4f, 2>>"),
    }
}

/// How many standard deviations Pearson's statistic lies above its mean.
fn misfit(gpu: &Gpu, sampled: &str, pdf: &str) -> f64 {
    let prelude = format!(
        "fn sampled(u: vec2f) -> vec3f {{ return {sampled}; }} fn sampled_pdf(ray: vec3f) -> f32 {{ return {pdf}; }}"
    );
    let bins = gpu.storage("bins", 8 * 256);
    let mut batch = Batch::new(gpu);
    batch.run(&Kernel::with_prelude(&HISTOGRAM, "count", prelude), [512; 2], &[(0, Binding::Buffer(&bins))]);
    batch.submit();
    let counts = block_on(gpu.read::<[u32; 2]>(&bins))
        .unwrap()
        .into_iter()
        .map(|pair| pair.map(|count| f64::from(count) / 1000.0));
    let (full, sparse): (Vec<_>, Vec<_>) = counts.partition(|[_, expected]| *expected >= 20.0);
    let pooled = sparse.iter().fold([0.0; 2], |sum, pair| [sum[0] + pair[0], sum[1] + pair[1]]);
    let statistic: f64 = full
        .iter()
        .chain([&pooled])
        .map(|[seen, expected]| (seen - expected).powi(2) / expected.max(5.0))
        .sum();
    (statistic - full.len() as f64) / (2.0 * full.len() as f64).sqrt()
}

#[test]
fn directions_are_drawn_as_densely_as_their_densities_say() {
    let gpu = block_on(Gpu::open()).unwrap();
    let mirrored =
        |alpha: f32| format!("reflect(-TO_EYE, sample_ggx_visible_normal(NORMAL, TO_EYE, {alpha}, u))");
    let density = |alpha: f32| {
        format!("ggx_reflection_pdf(NORMAL, TO_EYE, ray, {alpha}) * step(0.0, dot(NORMAL, TO_EYE + ray))")
    };
    assert!(misfit(&gpu, "sample_cosine_hemisphere(NORMAL, u)", "saturate(dot(NORMAL, ray)) / PI") < 4.0);
    assert!(
        misfit(
            &gpu,
            "orthonormal_basis(NORMAL) * sample_cone(0.7, u)",
            "step(0.3, dot(NORMAL, ray)) / (1.4 * PI)"
        ) < 4.0
    );
    for alpha in [0.15, 0.4] {
        let misfit = misfit(&gpu, &mirrored(alpha), &density(alpha));
        assert!(misfit < 4.0, "alpha {alpha}: {misfit}");
    }
    assert!(misfit(&gpu, &mirrored(0.4), &density(0.42)) > 4.0, "a slightly wrong density must be caught");
}

/// Möller and Trumbore's test on every triangle, in doubles.
fn brute_force(field: &Heightfield, origin: DVec3, ray: DVec3) -> f64 {
    let corner =
        |column, row| field.grid.position(column, row).extend(field.at(column, row)).xzy().as_dvec3();
    let cells =
        (0..field.grid.rows - 1).flat_map(|row| (0..field.grid.columns - 1).map(move |column| (column, row)));
    let triangles = cells.flat_map(|(x, z)| {
        [corner(x, z), corner(x + 1, z + 1)].map(|own| [own, corner(x + 1, z) - own, corner(x, z + 1) - own])
    });
    let hits = triangles.map(|[first, along, across]| {
        let sideways = ray.cross(across);
        let upward = (origin - first).cross(along);
        DVec3::new((origin - first).dot(sideways), ray.dot(upward), across.dot(upward)) / along.dot(sideways)
    });
    hits.filter(|hit| hit.is_finite() && hit.min_element() > -1e-9 && hit.x + hit.y < 1.0 + 1e-9)
        .map(|hit| hit.z)
        .fold(1e9, f64::min)
}

#[test]
fn the_maximum_mipmap_finds_the_same_hits_as_brute_force() {
    let gpu = block_on(Gpu::open()).unwrap();
    let mut editor = Editor::default();
    let basis =
        [("resolution", 141.into()), ("size", 1120.into()), ("height", 300.into()), ("octaves", 9.into())];
    editor
        .apply(
            &[Command::set(Group::Terrain, basis), Command::set(Group::Surround, [("edge", "block".into())])],
            None,
        )
        .unwrap();
    let land = Rc::new(
        block_on(
            LandBuilder::new(&gpu)
                .plan(editor.document().terrain(), burysu_terrain::CpuExecutor::default(), Quality::Full)
                .land(),
        )
        .unwrap(),
    );
    let mut world = World::new(&gpu, Tier::Low);
    world.set_land(land.clone());
    let settings = RenderSettings { clay: Some(Default::default()), ..RenderSettings::of([8, 8], 1) };
    let scene =
        TraceScene::new(&mut world, &View::of(editor.document(), 0.0, [8, 8]), &Rc::default()).unwrap();
    let buffers = block_on(SceneBuffers::new(&scene, &settings)).unwrap();

    let field = &land.main.field;
    let rays = Vec::from_iter((0..1024u16).map(|index| {
        let wave = |pace: f32| (f32::from(index) * pace).sin();
        let anywhere = Vec2::new(wave(12.9), wave(78.2)) * 500.0;
        let bearing = Vec2::from_angle(wave(3.7) * 9.0);
        let on_a_sample = (anywhere / 8.0).round() * 8.0;
        let (place, lift, ray) = match index % 8 {
            0 => (on_a_sample, 50.0, Vec3::NEG_Y),
            1 => (on_a_sample, 20.0, Vec3::new(wave(1.0).signum(), wave(5.1) * 0.3, 0.0)),
            2 => (on_a_sample, 20.0, Vec3::new(0.0, 0.0, wave(1.0).signum())),
            3 => (on_a_sample, 9.0, Vec3::new(1.0, wave(5.1) * 0.3, -1.0)),
            4 => (on_a_sample, 9.0, Vec3::new(-1.0, -0.2, -1.0)),
            5 | 6 => (
                anywhere,
                0.05,
                bearing.extend((field.height(anywhere + bearing) - field.height(anywhere)) + 0.01).xzy(),
            ),
            _ => (anywhere, 400.0, bearing.extend(wave(5.1) - 1.0).xzy()),
        };
        [(field.point(place) + Vec3::Y * lift).extend(0.0), ray.normalize().extend(f32::from(index / 8 % 2))]
    }));
    let list = gpu.upload("rays", &rays);
    let own = ProbeBindings { params: buffers.params.bytes(), rays: &list }.bind(&gpu);
    let kernel = Kernel::with_prelude(&PROBE, "probe", buffers.prelude.clone());
    let mut batch = Batch::new(&gpu);
    batch.dispatch(&kernel, [64, 16], &[&scene.frame, &buffers.group, &own]);
    batch.submit();
    let mut hits = 0;
    for [origin, ray] in block_on(gpu.read::<[glam::Vec4; 2]>(&list)).unwrap() {
        let wanted = brute_force(field, origin.truncate().as_dvec3(), ray.truncate().as_dvec3());
        assert!((f64::from(origin.w) - wanted).abs() < 0.02, "{origin} along {ray}: {wanted}");
        hits += u32::from(wanted < 1e9);
    }
    assert!((500..1000).contains(&hits), "{hits}");
}
