//! Saved scenes keep their land. If this fails, give the stage a new `algorithm` version: the files never change.

use std::path::Path;

use pollster::block_on;

use crate::Studio;

#[test]
fn a_saved_scene_keeps_its_land() {
    let read = |name: String| {
        std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)).unwrap()
    };
    for name in ["drained", "formed"] {
        let studio = Studio::new(&[]);
        assert!(
            block_on(studio.0.open("fixture.burysu", &read(format!("{name}.burysu")), &Default::default()))
                .ok
        );
        let heights = Vec::from_iter(studio.heights().into_iter().step_by(83));
        let expected: Vec<f32> = serde_json::from_slice(&read(format!("{name}.json"))).unwrap();
        assert_eq!(heights.len(), expected.len());
        assert!(
            heights.iter().zip(expected).all(|(height, expected)| (height - expected).abs() < 0.5),
            "{name}"
        );
    }
}
