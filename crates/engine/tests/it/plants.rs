use burysu_engine::{Aov, Engine, PlantRecord, RenderSettings, Tier};
use burysu_formats::read_mesh_scene;
use burysu_vegetation::{Chance, Colour, Flora, Nature, SPECIES, Share, Species};
use glam::Vec3;
use pollster::block_on;

use crate::exports::{exported, file, order};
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
#[ignore = "long"]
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
    let living = || {
        let lists = block_on(studio.0.plants()).unwrap().into_iter();
        Vec::from_iter(
            lists.filter(|list| list.habitat.nature == Nature::Living).flat_map(|list| list.plants),
        )
    };
    let lowest = living().iter().map(|plant| plant.anchor.y).fold(f32::MAX, f32::min);
    assert!((90.0..96.0).contains(&lowest), "{lowest}");
    studio.run("material soil_to=-0.5 cover_to=-0.5");
    assert!(living().is_empty());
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

#[test]
#[ignore = "long"]
fn one_more_entry_in_the_table_is_placed_drawn_traced_and_exported() {
    let like = SPECIES.iter().find(|species| species.name == "beech").unwrap();
    let rowan = Species {
        name: "rowan",
        share: Share::Chance(Chance::of(0.3)),
        colour: Colour::Own(Vec3::new(0.6, 0.01, 0.01)),
        ..*like
    };
    let [usual, with_rowan] =
        [Flora::default(), Flora::new(&[SPECIES, &[rowan]].concat()).unwrap()].map(|flora| {
            let studio = Studio(Engine::with_flora(flora));
            for line in [
                "terrain mountains resolution=129 size=700 height=100",
                "material forest=1",
                "surround block",
            ] {
                studio.run(line);
            }
            studio
        });

    // It takes its share of the trees' places, and no other tree changes.
    let [before, after] = [&usual, &with_rowan].map(|studio| {
        // One at the very edge is listed only if all of its foot is on the land.
        Vec::from_iter(trees(studio).into_iter().filter(|tree| tree.anchor.abs().max_element() < 345.0))
    });
    assert_eq!(before.len(), after.len());
    assert!(
        before
            .iter()
            .zip(&after)
            .all(|(old, new)| old == new || (new.species, new.anchor) == ("rowan", old.anchor))
    );
    let rowans = Vec::from_iter(after.iter().filter(|tree| tree.species == "rowan").map(|tree| tree.anchor));
    assert!(
        (rowans.len() as f32 / after.len() as f32 - 0.3).abs() < 0.04,
        "{} of {}",
        rowans.len(),
        after.len()
    );
    assert_eq!(with_rowan.run("audit near")["passed"], true);

    // Nothing else in the scene is red.
    let tree = rowans[rowans.len() / 2];
    let camera = format!("camera x={} y={} z={} pitch=-50 heading=0", tree.x, tree.y + 50.0, tree.z + 35.0);
    let red_share = |studio: &Studio, tier: Tier| {
        studio.run(&camera);
        let rgba = picture(&studio.viewport(tier)).rgba;
        let red = rgba.chunks(4).filter(|pixel| pixel[0] > 60 && pixel[0] / 2 > pixel[1]);
        red.count() as f32 / (rgba.len() / 4) as f32
    };
    assert_eq!(red_share(&usual, Tier::High), 0.0);
    for tier in [Tier::Low, Tier::High] {
        assert!(red_share(&with_rowan, tier) > 0.03, "{tier:?}");
    }

    let settings = RenderSettings { depth: 2, is_denoised: false, ..RenderSettings::of([48, 27], 1) };
    let mut render = block_on(with_rowan.viewport(Tier::Low).trace(settings, &[Aov::Albedo], None)).unwrap();
    while !render.is_done() {
        block_on(render.step()).unwrap();
    }
    let albedos = render.framebuffer().aov(Aov::Albedo).unwrap();
    assert!(albedos.iter().filter(|[red, green, _]| *red > 10.0 * green).count() > albedos.len() / 30);

    let bundle = exported(&with_rowan, order("gltf", "a.glb"));
    let glb = file(&bundle, "a.glb");
    assert!(read_mesh_scene(glb, |_| unreachable!()).is_ok());
    for name in ["rowan_1", "rowan_2", "rowan_3", "beech_1"] {
        assert!(glb.windows(name.len()).any(|bytes| bytes == name.as_bytes()), "{name}");
    }
}

#[test]
fn the_wind_moves_trees_while_time_passes_and_the_seasons_turn_them() {
    let studio = forest();
    let tree = trees(&studio).into_iter().min_by_key(|tree| tree.anchor.length() as u32).unwrap().anchor;
    for line in ["water off", "sky cloud_coverage=0 cirrus=0 mist=0", "species birch amount=1"] {
        studio.run(line);
    }
    studio.run(&format!("camera x={} y={} z={} pitch=-40 heading=0", tree.x, tree.y + 35.0, tree.z + 25.0));
    let viewport = studio.viewport(Tier::Low);
    let after = |line: &str| {
        studio.run(line);
        picture(&viewport).rgba
    };
    let changed =
        |one: &[u8], other: &[u8]| one.iter().zip(other).filter(|(a, b)| a.abs_diff(**b) > 8).count();

    let still = after("sky wind_speed=0");
    assert_eq!(changed(&still, &after("time seconds=2")), 0);
    let blown = after("sky wind_speed=90");
    assert!(changed(&blown, &after("time seconds=4")) > still.len() / 50);

    let yellow =
        |rgba: &[u8]| rgba.chunks(4).filter(|pixel| pixel[0] > pixel[1] && pixel[2] < pixel[1] / 2).count();
    let [summer, autumn, winter] =
        ["summer", "autumn", "winter"].map(|season| yellow(&after(&format!("plants season={season}"))));
    assert!(autumn > 500 + 5 * summer.max(winter), "{summer}, {autumn}, {winter}");
}
