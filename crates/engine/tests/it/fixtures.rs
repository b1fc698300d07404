//! Saved scenes keep their land. If this fails, give the stage a new `algorithm` version; do not bless it.

use pollster::block_on;

use crate::{Studio, blessed};

#[test]
fn a_saved_scene_keeps_its_land() {
    let scenes = [
        (
            "drained",
            "terrain mountains\ndrainage glaciers=0.4 rounding=0.2\ngullies amount=0.7 scale=0.1\nerosion thermal=0.6 hydraulic=0.4",
        ),
        (
            "formed",
            "terrain diamond_square\nlandform volcano warp=0.3 craters=0.5\nbedding amount=0.6\nbrush raise 0 0 900 900\nbrush sharpen 0 0",
        ),
    ];
    for (name, script) in scenes {
        let studio = Studio::new(&Vec::from_iter(script.lines()));
        let file =
            blessed(&format!("tests/fixtures/{name}.burysu"), studio.0.document().to_file().as_bytes());
        assert!(block_on(studio.0.open("fixture.burysu", &file, &Default::default())).ok);
        let heights = Vec::from_iter(studio.heights().into_iter().step_by(83));
        let expected =
            blessed(&format!("tests/fixtures/{name}.json"), &serde_json::to_vec(&heights).unwrap());
        let expected: Vec<f32> = serde_json::from_slice(&expected).unwrap();
        assert_eq!(heights.len(), expected.len());
        assert!(
            heights.iter().zip(expected).all(|(height, expected)| (height - expected).abs() < 0.5),
            "{name}"
        );
    }
}
