use std::rc::Rc;

use burysu_gpu::{Batch, Binding, Gpu, Kernel, Tier, Uniform, Wgsl, bind_group, wgsl};
use burysu_scene::{Camera, Command, Editor, Group};
use burysu_terrain::{CpuExecutor, Heightfield, Roughness};
use burysu_world::{Land, LandBuilder, Quality, View, World};
use glam::{DVec3, Vec2, Vec3, Vec3Swizzles, Vec4};
use pollster::block_on;

use crate::buffers::{SCENE, SceneBuffers};
use crate::scene::TraceScene;
use crate::settings::{Clay, RenderSettings};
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

/// A block of rough land with cells of 8 m, which rays can be cast at.
struct TestLand {
    gpu: Gpu,
    editor: Editor,
    land: Rc<Land>,
}

impl TestLand {
    fn new() -> Self {
        let gpu = block_on(Gpu::open()).unwrap();
        let mut editor = Editor::default();
        let basis = [
            ("resolution", 141.into()),
            ("size", 1120.into()),
            ("height", 300.into()),
            ("octaves", 9.into()),
        ];
        let block = Command::set(Group::Surround, [("edge", "block".into())]);
        editor.apply(&[Command::set(Group::Terrain, basis), block], None).unwrap();
        let builder = LandBuilder::new(&gpu);
        let build = builder.plan(editor.document().terrain(), CpuExecutor::default(), Quality::Full);
        let land = Land { roughness: Roughness { grain: 1.0, sea: None }, ..block_on(build.land()).unwrap() };
        Self { gpu, editor, land: Rc::new(land) }
    }

    /// Gives 1024 rays back, each with its span in its origin's w.
    fn cast(&self, eye: Vec3, clay: Option<Clay>, rays: &[[Vec4; 2]]) -> Vec<[Vec4; 2]> {
        let gpu = &self.gpu;
        let mut world = World::new(gpu, Tier::Low);
        world.set_land(self.land.clone());
        let mut view = View::of(self.editor.document(), 0.0, [640, 360]);
        // A long lens carries the finest relief far out.
        view.camera = Camera { lens: 400.0, ..view.camera.at(eye) };
        view.plants.density = 0.0;
        let scene = TraceScene::new(&mut world, &view, &Rc::default()).unwrap();
        let settings = RenderSettings { clay, ..RenderSettings::of([8, 8], 1) };
        let buffers = block_on(SceneBuffers::new(&scene, &settings)).unwrap();
        let list = gpu.upload("rays", rays);
        let own = ProbeBindings { params: buffers.params.bytes(), rays: &list }.bind(gpu);
        let kernel = Kernel::with_prelude(&PROBE, "probe", buffers.prelude.clone());
        let mut batch = Batch::new(gpu);
        batch.dispatch(&kernel, [64, 16], &[&scene.frame, &buffers.group, &own]);
        batch.submit();
        block_on(gpu.read(&list)).unwrap()
    }
}

#[test]
fn rays_near_the_eye_meet_the_true_ground_and_can_leave_it() {
    let rough = TestLand::new();
    let ground = rough.land.ground();
    let rays = Vec::from_iter((0..1024u16).map(|index| {
        let wave = |pace: f32| (f32::from(index) * pace).sin();
        let point = ground.point(Vec2::new(wave(12.9), wave(78.2)) * 25.0);
        let bearing = Vec2::from_angle(wave(3.7) * 9.0);
        let rise =
            |axis: Vec2| ground.height(point.xz() + axis * 0.05) - ground.height(point.xz() - axis * 0.05);
        let normal = Vec3::new(-rise(Vec2::X), 0.1, -rise(Vec2::Y)).normalize();
        let (lift, ray) = match index % 2 {
            0 => (1.7, bearing.extend(wave(5.1) * 0.6 - 0.5).xzy()),
            _ => (0.03, normal + bearing.extend(0.0).xzy() * 0.7),
        };
        [(point + Vec3::Y * lift).extend(0.0), ray.normalize().extend(f32::from(index % 2))]
    }));
    let (mut hits, mut strays) = (0, 0);
    for [origin, ray] in rough.cast(ground.point(Vec2::ZERO), None, &rays) {
        let (span, origin, ray) = (origin.w, origin.truncate(), ray.truncate());
        let wanted = ground.hit(origin, ray).map_or(1e9, |point| point.distance(origin));
        if span < 20.0 {
            let point = origin + ray * span;
            assert!((point.y - ground.height(point.xz())).abs() < 0.03, "{origin} along {ray}: {span}");
            hits += 1;
        }
        // Either may graze a bump that the other steps over.
        strays += u32::from((span.min(20.0) - wanted.min(20.0)).abs() > 0.3);
    }
    assert!(hits > 300 && strays < 10, "{hits} hits and {strays} strays");
}

#[test]
fn the_maximum_mipmap_finds_the_same_hits_as_brute_force() {
    let rough = TestLand::new();
    let field = &rough.land.main.field;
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
    let mut hits = 0;
    for [origin, ray] in rough.cast(Vec3::ZERO, Some(Clay::default()), &rays) {
        let wanted = brute_force(field, origin.truncate().as_dvec3(), ray.truncate().as_dvec3());
        assert!((f64::from(origin.w) - wanted).abs() < 0.02, "{origin} along {ray}: {wanted}");
        hits += u32::from(wanted < 1e9);
    }
    assert!((500..1000).contains(&hits), "{hits}");
}
