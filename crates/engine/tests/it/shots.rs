//! Every shot shows the land, on seeds and surveys that it was not tuned on.

use burysu_scene::{Datum, Edge};
use glam::{Vec2, Vec3, Vec3Swizzles};
use pollster::block_on;

use crate::Studio;
use crate::imports::with_real_files;

const ASPECT: f32 = 16.0 / 9.0;

/// Each shot, and the least share of its frame that the terrain fills.
const SHOTS: [(&str, f32); 5] =
    [("overview", 0.15), ("top", 0.25), ("portrait", 0.12), ("scenic", 0.2), ("eye_level", 0.2)];

#[track_caller]
fn assert_each_shot_shows_the_land(studio: &Studio, name: &str) {
    let field = block_on(studio.0.heights()).unwrap();
    let size = field.grid.extent().max_element();
    let sea = studio.0.document().water().map(|sea| sea.level.y(Datum::spanning(field.range())));
    let is_block = studio.0.document().terrain().surround.edge == Edge::Block;
    for (shot, least) in SHOTS {
        // A block is shown whole, and a tall one fills little of a wide frame.
        let least = if is_block { least.min(0.15) } else { least };
        studio.run(&format!("camera {shot}"));
        let camera = *studio.0.document().camera();
        let frame = (0..400).map(|at| (Vec2::new((at % 20) as f32, (at / 20) as f32) + 0.5) / 20.0);
        // An eye just above the true ground may be under the triangles between its samples.
        let ground = studio.ground(&field);
        let hit = |ray| {
            if shot == "eye_level" { ground.hit(camera.eye(), ray) } else { field.hit(camera.eye(), ray) }
        };
        let seen = Vec::from_iter(frame.filter_map(|at| hit(camera.ray(at, ASPECT))));
        assert!(seen.len() as f32 > 400.0 * least, "{name}, {shot}: the land fills {} of 400", seen.len());
        // Someone who stands on a plain rightly has the ground at their feet in much of the picture.
        let is_underfoot = |point: &Vec3| shot == "eye_level" && point.y < camera.y;
        let is_far = |point: &Vec3| point.distance(camera.eye()) > size * 0.03;
        let open = seen.iter().filter(|point| is_far(point) || is_underfoot(point)).count();
        assert!(open * 4 > seen.len(), "{name}, {shot}: a wall fills the picture");

        // The land beyond the map must not come between the eye and what it looks at.
        let subject = seen.iter().max_by(|one, other| one.y.total_cmp(&other.y)).unwrap();
        for point in (0..20).map(|step| camera.eye().lerp(*subject, step as f32 / 20.0)) {
            let ground = studio.reply(&format!("get height at {} {}", point.x, point.z)).value;
            let ground =
                ground.and_then(|ground| ground.as_f64()).filter(|_| !field.grid.contains(point.xz()));
            assert!(
                ground.is_none_or(|ground| ground < point.y.into()),
                "{name}, {shot}: it looks through a hill"
            );
        }
        if matches!(shot, "overview" | "top") {
            for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::ZERO] {
                let point = field.point(side * field.grid.extent() * 0.45);
                let place = camera.project(point, ASPECT).unwrap();
                let is_sea = sea.is_some_and(|sea| point.y < sea + size * 0.01);
                assert!(
                    is_sea || (place - 0.5).abs().max_element() < 0.52,
                    "{name}, {shot}: {point} is at {place}"
                );
            }
        }
    }
}

#[test]
#[ignore = "long"]
fn each_shot_shows_generated_land() {
    let studio = Studio::new(&[]);
    for (index, starter) in burysu_muse::STARTERS.iter().enumerate() {
        for seed in [1, 40 + index, 700 + index] {
            studio.ask(serde_json::json!({
                "type": "script", "text": format!("preset {}\nseed {seed}\ncamera free", starter.name)
            }));
            assert_each_shot_shows_the_land(&studio, &format!("{}, seed {seed}", starter.name));
        }
    }
}

#[test]
fn each_shot_shows_real_land() {
    let Some(studio) = with_real_files() else { return };
    for file in ["../cases/steep_tile.tif", "mackay_idaho.tif", "../cases/coast.tif"] {
        for edge in ["block", "horizon"] {
            studio.run(&format!("import \"{file}\" resolution=129"));
            studio.run(&format!("surround {edge}"));
            assert_each_shot_shows_the_land(&studio, &format!("{file}, {edge}"));
        }
    }
}

#[test]
fn framing_an_object_above_the_sea_does_not_dive() {
    let studio =
        Studio::new(&["hide #1", "water level=0m", "add cube size=100 at 0 10 0", "camera pitch=20"]);
    studio.run("frame #3");
    assert!(studio.number("camera.y") > 0.0);
}
