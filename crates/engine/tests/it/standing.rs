//! Standing on the ground: `camera stand at`, its landmarks and `eye_level`.

use burysu_scene::{Camera, Datum, Shot, direction};
use burysu_terrain::{FineGround, Heightfield, Roughness};
use glam::{Vec2, Vec3Swizzles};
use pollster::block_on;
use serde_json::json;

use crate::Studio;

impl Studio {
    pub fn camera(&self) -> Camera {
        *self.0.document().camera()
    }

    /// Of the eye, above the ground.
    pub fn clearance(&self) -> f32 {
        let Camera { x, y, z, .. } = self.camera();
        y - self.number(&format!("height at {x} {z}"))
    }

    pub fn ground<'a>(&self, field: &'a Heightfield) -> FineGround<'a> {
        FineGround::new(field, Roughness::of(&self.0.document(), Datum::spanning(field.range())))
    }

    /// From the eye to each wild tree.
    fn trees(&self) -> Vec<Vec2> {
        let lists = block_on(self.0.plants()).unwrap();
        let trees = &lists.iter().find(|list| list.habitat.name == "trees").unwrap().plants;
        let eye = self.camera().eye();
        trees.iter().map(|tree| (tree.anchor - eye).xz()).collect()
    }
}

fn within(trees: &[Vec2], metres: f32) -> usize {
    trees.iter().filter(|tree| tree.length() < metres).count()
}

#[test]
fn the_camera_stands_at_eye_height_and_faces_no_slope() {
    let studio = Studio::new(&["preset alpine", "water off", "rivers off", "plants off"]);
    let field = block_on(studio.0.heights()).unwrap();
    for place in field.grid.with_samples(4, 4).scaled(0.8).positions() {
        studio.run(&format!("camera stand at {} {}", place.x, place.y));
        let camera = studio.camera();
        assert_eq!((camera.eye().xz(), camera.shot), (place, Shot::Free));
        assert!((studio.clearance() - 1.7).abs() < 2e-3, "{place}");
        let ahead = studio.ground(&field).hit(camera.eye(), direction(camera.heading, 3.0));
        assert!(ahead.is_none_or(|hit| hit.distance(camera.eye()) > 15.0), "{place} faces a slope");

        if field.slope(place) > 0.3 {
            // One triangle of the samples may lean another way than the ground that the camera stands on.
            let ground = studio.ground(&field);
            let rise = |heading: &f32| ground.height(place + direction(*heading, 0.0).xz() * 10.0);
            let headings = (0..12).map(|step| step as f32 * 30.0);
            let uphill = headings.max_by(|a, b| rise(a).total_cmp(&rise(b))).unwrap();
            for (heading, sign) in [(uphill, 1.0), ((uphill + 180.0) % 360.0, -1.0)] {
                studio.run(&format!("camera stand at {} {} heading={heading}", place.x, place.y));
                assert!(studio.camera().pitch * sign > 3.0, "{place}, {heading}: {}", studio.camera().pitch);
            }
        }
    }
    studio.run("camera stand at 1.2km -1,400 m heading=77 pitch=-5° lens=24");
    let Camera { x, z, heading, pitch, lens, .. } = studio.camera();
    assert_eq!([x, z, heading, pitch, lens], [1200.0, -1400.0, 77.0, -5.0, 24.0]);
}

#[test]
fn standing_at_sea_is_above_the_water_and_a_bad_place_is_refused() {
    let studio = Studio::new(&["preset island", "plants off"]);
    let field = block_on(studio.0.heights()).unwrap();
    let corner = field.grid.extent() * 0.48;
    let reply = studio.reply(&format!("camera stand at {} {}", corner.x, corner.y));
    assert!(reply.message.unwrap().contains("at sea"));
    let sea = studio.0.document().water().unwrap().level.y(Datum::spanning(field.range()));
    assert!((studio.camera().y - sea - 1.7).abs() < 0.01);

    let before = studio.0.document();
    for (line, cause) in [
        ("camera stand at 90km 0 lens=20", "off the land"),
        ("camera stand at wood", "no trees"),
        ("camera stand at meadow", "no open grass"),
        ("camera stand at medow", "did you mean 'meadow'"),
        ("camera stand at 5", "write it as"),
        ("camera stand", "write it as"),
        ("camera stand at 0 0 y=9", "write it as"),
        ("camera stand at 0 0 pitch=200", "pitch"),
    ] {
        let error = studio.reply(line).error.unwrap_or_default();
        assert!(error.contains(cause), "{line}: {error}");
    }
    assert_eq!(studio.0.document(), before);
    studio.run("terrain plains");
    assert!(studio.reply("camera stand at cliff").error.unwrap().contains("no face steeper"));
}

#[test]
fn a_sentence_stands_in_a_wood_a_meadow_and_under_a_cliff() {
    let studio = Studio::new(&["preset foothills", "terrain size=2000 height=120"]);
    let say = |text: &str| studio.ask(json!({ "type": "prompt", "text": text }))["lines"].clone();
    assert_eq!(say("stand in the forest"), json!(["camera stand at wood"]));
    let trees = studio.trees();
    let in_wood = within(&trees, 30.0);
    let camera = studio.camera();
    let is_in_the_face =
        |tree: Vec2| tree.length() < 4.0 && tree.normalize().dot(camera.forward().xz()) > 0.96;
    assert!(!trees.into_iter().any(is_in_the_face));
    assert_eq!(say("stand in a meadow"), json!(["camera stand at meadow"]));
    let in_meadow = within(&studio.trees(), 30.0);
    assert!(in_wood > 25 && in_meadow < 5, "{in_wood} trees in the wood, {in_meadow} in the meadow");

    let studio = Studio::new(&["preset monument", "terrain resolution=257", "plants off"]);
    let reply = studio.ask(json!({ "type": "prompt", "text": "stand at the foot of a cliff" }));
    assert_eq!(reply["lines"], json!(["camera stand at cliff"]));
    let (field, camera) = (block_on(studio.0.heights()).unwrap(), studio.camera());
    let seen = [0.02, 0.2, 0.3, 0.4, 0.5, 0.6, 0.98]
        .map(|down| studio.ground(&field).hit(camera.eye(), camera.ray(Vec2::new(0.5, down), 16.0 / 9.0)));
    assert!(seen[0].is_none(), "there is no sky over the cliff");
    assert!(seen.iter().flatten().any(|point| field.slope(point.xz()) > 1.0), "no cliff is in view");
    assert!(seen[6].is_some_and(|ground| ground.distance(camera.eye()) < 60.0), "no ground is in view");
}

#[test]
fn eye_level_stands_low_with_trees_near_by() {
    let studio = Studio::new(&["preset alpine", "terrain size=3000 height=500", "camera eye_level"]);
    assert!((studio.clearance() - 1.7).abs() < 2e-3);
    assert!(studio.camera().y < block_on(studio.0.heights()).unwrap().percentile(0.8));
    let trees = studio.trees();
    assert!(within(&trees, 90.0) > 20 && within(&trees, 8.0) < 2);
}
