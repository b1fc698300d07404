use burysu_engine::{PlantRecord, Tier};
use pollster::block_on;

use crate::{Studio, picture};

fn forest() -> Studio {
    Studio::new(&[
        "terrain mountains size=1900 height=400",
        "gullies amount=1 scale=0.1",
        "water level=0.2",
        "camera eye_level",
    ])
}

fn trees(studio: &Studio) -> Vec<PlantRecord> {
    block_on(studio.0.plants()).unwrap().swap_remove(0).plants
}

#[test]
fn plants_pass_the_audit_far_from_the_origin_and_after_sculpting() {
    let studio = forest();
    for line in ["plants size=2", "brush carve radius=150 0 0 300 200", "terrain size=15555 height=1500"] {
        studio.run(line);
        let report = studio.run("audit");
        assert_eq!(report["passed"], true, "{line}: {report}");
        for layer in ["trees", "shrubs", "rocks"] {
            assert!(report["layers"][layer]["points"].as_u64() > Some(200), "{line}: {report}");
        }
    }
}

#[test]
fn density_and_local_edits_leave_the_other_plants_where_they_were() {
    let studio = forest();
    let all = trees(&studio);
    studio.run("plants density=0.4");
    let fewer = trees(&studio);
    assert!((fewer.len() as f32 / all.len() as f32 - 0.5).abs() < 0.05);
    assert!(
        fewer
            .iter()
            .all(|tree| all.binary_search_by_key(&tree.id, |each| each.id).is_ok_and(|at| all[at] == *tree))
    );

    // A gentle stroke leaves the summit and the lowest ground, which altitudes are counted from.
    let middle = fewer[fewer.len() / 2].anchor;
    studio.run(&format!("brush raise radius=40 strength=0.1 {} {}", middle.x, middle.z));
    let far = |trees: &[PlantRecord]| {
        Vec::from_iter(trees.iter().copied().filter(|tree| tree.anchor.distance(middle) > 350.0))
    };
    let edited = trees(&studio);
    assert!(edited != fewer && far(&edited) == far(&fewer));
}

#[test]
fn nothing_grows_under_water_or_on_bare_rock() {
    let studio = forest();
    studio.run("water level=90m");
    assert!(
        block_on(studio.0.plants())
            .unwrap()
            .iter()
            .flat_map(|layer| &layer.plants)
            .all(|plant| plant.anchor.y > 90.0)
    );
    studio.run("material soil_to=-0.5 cover_to=-0.5");
    assert!(block_on(studio.0.plants()).unwrap().iter().all(|layer| layer.plants.is_empty()));
}

#[test]
fn plants_show_in_both_tiers_and_are_counted_as_drawn() {
    let studio = forest();
    let tree = trees(&studio).into_iter().min_by_key(|tree| tree.anchor.length() as u32).unwrap().anchor;
    studio.run(&format!("camera x={} y={} z={} pitch=-40 heading=0", tree.x, tree.y + 35.0, tree.z + 35.0));
    for tier in [Tier::Low, Tier::High] {
        let viewport = studio.viewport(tier);
        let [bare, grown] = ["plants density=0", "plants density=1"].map(|line| {
            studio.run(line);
            (picture(&viewport).rgba, viewport.stats().triangles)
        });
        assert!(bare.0 != grown.0 && grown.1 > bare.1, "{tier:?}");
    }
}
