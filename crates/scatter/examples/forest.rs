//! Plants a hill up to its tree line, audits the wood, and prints it as CSV.

use burysu_scatter::{Contract, Density, Error, Method, Surface, audit, scatter};

const SAMPLES: u32 = 129;
const CELL: f64 = 4.0;

fn height(index: u32) -> f32 {
    let [east, south] = [index % SAMPLES, index / SAMPLES].map(|sample| sample as f32 / 64.0 - 1.0);
    120.0 * (-4.0 * (east * east + south * south)).exp()
}

fn main() -> Result<(), Error> {
    let heights = Vec::from_iter((0..SAMPLES * SAMPLES).map(height));
    let hill = Surface::from_heightfield(SAMPLES, SAMPLES, [CELL; 2], &heights)?;
    let contract = Contract {
        count: 2000,
        spacing: 5.0,
        altitude: Some([2.0, 90.0]),
        density: Density::Slope { full: 10.0, none: 45.0 },
        ..Contract::default()
    };

    let wood = scatter(&hill, &contract, Method::Reject, 7)?;
    assert!(audit(&hill, &wood.points, &contract)?.passed(), "{:?}", wood.shortfall);
    println!("x,y,z");
    for tree in wood.points {
        println!("{},{},{}", tree.position.x, tree.position.y, tree.position.z);
    }
    Ok(())
}
