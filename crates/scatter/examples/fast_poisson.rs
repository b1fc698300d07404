//! Times the `fast_poisson` crate filling a rectangle, for `bench/scatter.py`: WIDTH DEPTH SPACING.

use std::time::Instant;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let numbers = std::env::args().skip(1).map(|number| number.parse()).collect::<Result<Vec<f64>, _>>()?;
    let [width, depth, spacing] = numbers[..] else { return Err("give WIDTH DEPTH SPACING".into()) };
    let start = Instant::now();
    let points =
        fast_poisson::Poisson2D::new().with_dimensions([width, depth], spacing).with_seed(1).generate();
    println!("[{}, {}]", points.len(), start.elapsed().as_secs_f64() * 1000.0);
    Ok(())
}
