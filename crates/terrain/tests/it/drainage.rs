use burysu_terrain::Heightfield;
use serde_json::json;

use crate::pits::deep_pits;
use crate::{land, mean};

fn mountains(seed: u32, resolution: u32) -> Heightfield {
    land(json!({ "terrain": { "seed": seed, "resolution": resolution }, "drainage": { "amount": 1 } }))
}

#[test]
fn rivers_reach_an_outlet_where_noise_has_pits() {
    assert!(deep_pits(&land(json!({ "terrain": { "scale": 0.25 } }))) > 0.05);
    for seed in 1..5 {
        assert!(deep_pits(&mountains(seed, 257)) < 0.01, "seed {seed}");
    }
}

#[test]
fn every_resolution_gives_the_same_land() {
    let coarse = mountains(3, 257);
    let fine = mountains(3, 1025).resampled(coarse.grid);
    let centred = |land: &Heightfield| {
        let middle = mean(land.heights.clone()) as f32;
        Vec::from_iter(land.heights.iter().map(|height| height - middle))
    };
    let (coarse, fine) = (centred(&coarse), centred(&fine));
    let product = |one: &[f32], other: &[f32]| mean(one.iter().zip(other).map(|(one, other)| one * other));
    let correlation = product(&coarse, &fine) / (product(&coarse, &coarse) * product(&fine, &fine)).sqrt();
    assert!(correlation > 0.99, "{correlation}");
}

#[test]
fn an_island_has_a_shore_and_a_seabed_that_keeps_falling() {
    let island =
        land(json!({ "landform": { "shape": "island", "width": 0.5 }, "drainage": { "amount": 1 } }));
    let ring =
        |radius: f32| mean((0..64).map(|step| island.height(glam::Vec2::from_angle(step as f32) * radius)));
    assert!(ring(800.0) > 200.0 && 0.0 > ring(4200.0) && ring(4200.0) > ring(5900.0) + 50.0);
}
