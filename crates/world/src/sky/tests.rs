//! The tables against values from quadrature and brute-force Monte Carlo.

use burysu_gpu::{Batch, Gpu, Texture};
use glam::{Vec2, Vec3};
use half::f16;

use super::tables::{Air, Observer, Tables};

const PURE: Air = Air { thickness: 1.0, aerosol: 1.0, ground_albedo: 0.0, spare: 0.0 };

fn observer(sun_elevation: f32, higher_orders: f32) -> Observer {
    Observer { sun: Vec2::from_angle(sun_elevation.to_radians()).into(), altitude: 0.01, higher_orders }
}

fn update(gpu: &Gpu, tables: &mut Tables, air: Air, observer: Observer) -> usize {
    let mut batch = Batch::new(gpu);
    let rebuilt = tables.update(&mut batch, &gpu.sampler(wgpu::AddressMode::ClampToEdge), air, observer);
    batch.submit();
    rebuilt
}

fn lookup(gpu: &Gpu, table: &Texture, place: Vec2) -> Vec3 {
    let halves: Vec<u16> =
        bytemuck::pod_collect_to_vec(&pollster::block_on(gpu.read_texture(table)).unwrap());
    let last = Vec2::new(table.width() as f32, table.height() as f32) - 1.0;
    let corner = (place * last).floor().min(last - 1.0);
    let within = place * last - corner;
    let texel = |x: usize, y: usize| {
        let start = ((corner.y as usize + y) * table.width() as usize + corner.x as usize + x) * 4;
        Vec3::from_array(std::array::from_fn(|channel| f16::from_bits(halves[start + channel]).to_f32()))
    };
    texel(0, 0).lerp(texel(1, 0), within.x).lerp(texel(0, 1).lerp(texel(1, 1), within.x), within.y)
}

#[track_caller]
fn assert_near(found: Vec3, expected: [f32; 3], tolerance: f32, what: &str) {
    let error = (found / Vec3::from(expected) - 1.0).abs().max_element();
    assert!(error < tolerance, "{what}: {found} is {error:.3} away from {expected:?}");
}

#[test]
fn the_tables_match_the_reference_values_and_rebuild_only_when_due() {
    let gpu = pollster::block_on(Gpu::open()).unwrap();
    let mut tables = Tables::new(&gpu);
    assert_eq!(update(&gpu, &mut tables, PURE, observer(45.0, 1.0)), 3);
    assert_eq!(update(&gpu, &mut tables, PURE, observer(45.0, 1.0)), 0);
    assert_eq!(update(&gpu, &mut tables, PURE, observer(44.0, 1.0)), 1);

    let transmittances = [
        (90.0, [0.9404, 0.8676, 0.7623]),
        (30.0, [0.8848, 0.7539, 0.5823]),
        (10.0, [0.7129, 0.4594, 0.2216]),
        (2.0, [0.3308, 0.0853, 0.00616]),
        (0.0, [0.1064, 0.00958, 0.000052]),
    ];
    for (elevation, expected) in transmittances {
        let (ground, top) = (6360.0_f64, 6460.0_f64);
        let along = ground * f64::to_radians(elevation).sin();
        let longest = (top * top - ground * ground).sqrt();
        let across = ((along * along + longest * longest).sqrt() - along - 100.0) / (longest - 100.0);
        let found = lookup(&gpu, &tables.transmittance.texture, Vec2::new(across as f32, 0.0));
        assert_near(found, expected, 0.01, &format!("transmittance at {elevation}"));
    }

    // The sun's elevation; the view's elevation and its bearing from the sun; single scattering; all orders.
    let radiances: [(f32, f32, f32, _, _); 7] = [
        (60.0, 90.0, 0.0, [5.515, 10.60, 21.41], [5.79, 11.8, 27.5]),
        (60.0, 10.0, 90.0, [13.18, 24.36, 38.07], [15.0, 31.0, 60.9]),
        (20.0, 90.0, 0.0, [2.796, 5.438, 10.58], [3.09, 6.64, 15.9]),
        (20.0, 10.0, 180.0, [20.95, 35.56, 49.19], [23.4, 42.8, 70.6]),
        (2.0, 90.0, 0.0, [1.592, 1.819, 2.517], [1.80, 2.27, 3.95]),
        (2.0, 10.0, 0.0, [40.95, 22.39, 12.28], [43.0, 25.5, 18.0]),
        (2.0, 10.0, 180.0, [14.23, 12.41, 8.627], [15.8, 14.9, 13.4]),
    ];
    for (sun, elevation, bearing, single, all) in radiances {
        let place = Vec2::new((bearing.to_radians() / 2.0).sin(), elevation.to_radians().sin().sqrt());
        for (higher_orders, expected, tolerance) in [(0.0, single, 0.03), (1.0, all, 0.15)] {
            update(&gpu, &mut tables, PURE, observer(sun, higher_orders));
            let found = lookup(&gpu, &tables.sky_view.texture, place) * 1000.0 / 256.0;
            assert_near(found, expected, tolerance, &format!("sun {sun}, view {elevation} {bearing}"));
        }
    }
}
