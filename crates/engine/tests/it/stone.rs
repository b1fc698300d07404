use burysu_engine::{PlantRecord, Tier};
use pollster::block_on;

use crate::Studio;

/// Buttes on a plain, with nothing living.
fn buttes() -> Studio {
    Studio::new(&[
        "terrain plains size=1200 height=160",
        "landform mesas width=0.8 noise=0.3",
        "water off",
        "material lunar strata=0.45 crags=0.8",
        "sky cloud_coverage=0 cirrus=0",
    ])
}

fn placed<const N: usize>(studio: &Studio, habitats: [&str; N]) -> [Vec<PlantRecord>; N] {
    let lists = block_on(studio.0.plants()).unwrap();
    habitats.map(|name| lists.iter().find(|list| list.habitat.name == name).unwrap().plants.clone())
}

#[test]
fn crags_keep_to_cliffs_and_follow_the_material_and_not_the_plants() {
    let studio = buttes();
    let [crags, buttresses, rocks] = placed(&studio, ["crags", "buttresses", "rocks"]);
    assert!(crags.len() > 100 && buttresses.len() > 5, "{} and {}", crags.len(), buttresses.len());
    let steep = crags.iter().filter(|crag| crag.normal.y < 0.85).count();
    assert!(steep * 10 > crags.len() * 8, "{steep} of {}", crags.len());
    assert!(["crag", "bedded_crag"].iter().all(|name| crags.iter().any(|crag| crag.species == *name)));

    studio.run("plants density=0.2 size=2");
    let [same, fewer_rocks] = placed(&studio, ["crags", "rocks"]);
    assert!(same == crags && fewer_rocks.len() * 2 < rocks.len());

    studio.run("material crags=0.4");
    let [half] = placed(&studio, ["crags"]);
    assert!((half.len() as f32 / crags.len() as f32 - 0.5).abs() < 0.1);
    assert!(half.iter().all(|crag| crags.contains(crag)));

    studio.run("material crags=0");
    assert!(placed(&studio, ["crags", "buttresses"]).iter().all(Vec::is_empty));
}

#[test]
fn stone_under_a_cliff_shows_in_the_low_tier_within_its_budget() {
    let studio = buttes();
    let [crags] = placed(&studio, ["crags"]);
    let lowest = crags.iter().filter(|crag| crag.normal.z > 0.7).min_by_key(|crag| crag.anchor.y as i32);
    let foot = lowest.unwrap().anchor;
    studio.run(&format!("camera stand at {} {} heading=0 pitch=12", foot.x, foot.z + 50.0));
    let viewport = studio.viewport(Tier::Low);
    let [bare, loose, all] = ["plants density=0", "plants density=1", "material crags=1"].map(|line| {
        studio.run("material crags=0");
        studio.run(line);
        // In a smaller picture, stone is drawn less far.
        (block_on(viewport.render([480, 270])).unwrap().rgba, viewport.stats())
    });
    assert!(bare.0 != loose.0 && loose.0 != all.0);
    let triangles = all.1.triangles - bare.1.triangles;
    assert!((1_000..30_000).contains(&triangles), "{triangles}");
}
