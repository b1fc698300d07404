//! Surfaces and contracts that the tests share.

use burysu_scatter::{Contract, MeshPart, Method, Point, Surface, scatter};
use glam::{DMat4, DQuat, DVec3, DVec4, Vec3};
use proptest::test_runner::{Config, RngSeed};

pub const RELAX: Method = Method::Relax { iterations: 4 };
pub const METHODS: [Method; 7] =
    [Method::Ray, Method::Bvh, Method::Grid, Method::Area, Method::Reject, Method::Poisson, RELAX];

#[derive(Clone, Debug)]
pub struct Model {
    pub positions: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    pub matrix: DMat4,
    pub density: Option<Vec<f32>>,
}

impl Model {
    pub fn new(positions: &[Vec3], triangles: &[[u32; 3]]) -> Self {
        let (positions, triangles) = (positions.to_vec(), triangles.to_vec());
        Self { positions, triangles, matrix: DMat4::IDENTITY, density: None }
    }

    /// A square centred on the origin, split as a heightfield is.
    pub fn sheet(cells: u32, side: f32, height: impl Fn(f32, f32) -> f32) -> Self {
        let samples = cells + 1;
        let vertex = |index: u32| {
            let [x, z] = [index % samples, index / samples].map(|at| (at as f32 / cells as f32 - 0.5) * side);
            Vec3::new(x, height(x, z), z)
        };
        let pair = |cell: u32| {
            let first = cell / cells * samples + cell % cells;
            [[first, first + samples, first + 1], [first + samples + 1, first + 1, first + samples]]
        };
        let positions: Vec<_> = (0..samples * samples).map(vertex).collect();
        Self::new(&positions, &(0..cells * cells).flat_map(pair).collect::<Vec<_>>())
    }

    pub fn floor(side: f32) -> Self {
        Self::sheet(4, side, |_, _| 0.0)
    }

    pub fn hills() -> Self {
        Self::sheet(16, 32.0, |x, z| 2.5 * libm::sinf(0.3 * x) * libm::cosf(0.25 * z))
    }

    pub fn under(self, matrix: DMat4) -> Self {
        Self { matrix, ..self }
    }

    pub fn part(&self) -> MeshPart<'_> {
        let Self { positions, triangles, matrix, density } = self;
        MeshPart { positions, triangles, world_from_local: *matrix, density: density.as_deref() }
    }

    pub fn surface(&self) -> Surface<'static> {
        Surface::from_parts(&[self.part()]).unwrap()
    }

    pub fn heights(&self) -> Vec<f32> {
        self.positions.iter().map(|position| position.y).collect()
    }
}

/// Moved, turned and scaled unevenly.
pub fn stretched() -> DMat4 {
    let turn = DQuat::from_rotation_y(0.31);
    DMat4::from_scale_rotation_translation(DVec3::new(1.2, 1.1, 0.9), turn, DVec3::new(7.0, 2.0, -4.0))
}

pub fn awkward_transforms() -> [DMat4; 3] {
    let mirror = DMat4::from_scale(DVec3::new(-1.0, 2.0, 0.8));
    let shear = DMat4 { x_axis: DVec4::new(1.0, 0.3, 0.4, 0.0), ..DMat4::IDENTITY };
    [stretched(), stretched() * mirror, shear * DMat4::from_rotation_x(0.2) * mirror]
}

pub fn contract(count: usize, spacing: f64) -> Contract {
    Contract { count, spacing, ..Contract::default() }
}

/// A layout that must be complete.
pub fn place(surface: &Surface, contract: &Contract, method: Method) -> Vec<Point> {
    let layout = scatter(surface, contract, method, 25).unwrap();
    assert_eq!((layout.points.len(), layout.shortfall), (contract.count, None), "{method:?}");
    layout.points
}

pub fn upright(x: f32, y: f32, z: f32) -> Point {
    Point { position: Vec3::new(x, y, z), normal: Vec3::Y }
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
