//! Wild plants keep clear of the user's objects and plants.

use std::collections::BTreeMap;

use burysu_engine::PlantRecord;
use burysu_geometry::Form;
use glam::{Vec2, Vec3, Vec3Swizzles};
use pollster::block_on;

use crate::Studio;
use crate::exports::{exported, order};

/// By habitat and id.
type Plants = BTreeMap<(&'static str, [i32; 2]), PlantRecord>;

/// A level square of 160 m at an altitude of about 0, with woods and grass.
fn glade() -> Studio {
    Studio::new(&[
        "terrain plains size=160 height=1",
        "water off",
        "material forest=0.7 scrub=0.2 streams=0 cover_to=1.5",
        "plants density=1",
        "camera x=0 y=50 z=0",
    ])
}

fn plants(studio: &Studio) -> Plants {
    let lists = block_on(studio.0.plants()).unwrap();
    let all =
        lists.iter().flat_map(|list| list.plants.iter().map(|plant| ((list.habitat.name, plant.id), *plant)));
    all.collect()
}

/// How near to a place the nearest plant of a habitat stands.
fn nearest(plants: &Plants, habitat: &str, place: Vec2) -> f32 {
    let own = plants.iter().filter(|((name, _), _)| *name == habitat);
    own.map(|(_, plant)| plant.anchor.xz().distance(place)).fold(f32::MAX, f32::min)
}

#[test]
fn nothing_grows_in_an_object_and_all_else_stays_as_it_was() {
    let studio = glade();
    let free = plants(&studio);
    let solids = [
        (Form::Cube, "cube blank x=-45 y=2 z=-45 heading=30 width=30 height=9 depth=12"),
        (Form::Cylinder, "cylinder blank x=45 y=1 z=-45 pitch=80 heading=20 width=8 height=30 depth=8"),
        (Form::Sphere, "sphere blank x=-45 y=4 z=45 width=30 height=14 depth=20"),
        (Form::Torus, "torus blank x=45 y=1 z=45 width=36 height=36 depth=36"),
        (Form::Cube, "cube blank x=0 y=90 z=0 width=150 height=4 depth=150"),
        (Form::Cube, "cube blank x=0 y=-9 z=0 width=150 height=4 depth=150"),
    ]
    .map(|(form, line)| {
        studio.run(&format!("add {line}"));
        (form, studio.0.document().objects().last().unwrap().place)
    });
    let cleared = plants(&studio);
    assert!(cleared.iter().all(|(id, plant)| free.get(id) == Some(plant)));

    for (form, place) in &solids[..4] {
        let local_from_world = place.world_from_local().inverse();
        let is_in =
            |plant: &&PlantRecord| form.contains(local_from_world.transform_point3(plant.anchor).as_dvec3());
        assert!(free.values().filter(is_in).count() > 100, "{form:?}");
        assert_eq!(cleared.values().find(is_in), None, "{form:?}");
    }
    // Grass grows up to the cube's wall and in the hole of the torus, but no trunk stands as close.
    let from_wall = |habitat: &str| {
        let cube = solids[0].1;
        let outside = |plant: &PlantRecord| {
            let local = cube.rotation().inverse() * (plant.anchor - cube.position());
            (local.abs() - cube.scale() * 0.5).xz().max_element()
        };
        let own = cleared.iter().filter(|((name, _), _)| *name == habitat);
        own.map(|(_, plant)| outside(plant)).fold(f32::MAX, f32::min)
    };
    assert!(from_wall("grass") < 0.7 && from_wall("trees") > 1.0);
    assert!(nearest(&cleared, "grass", Vec2::splat(45.0)) < 3.0);
    // The slabs in the air and under the ground clear nothing, so the middle has all its plants.
    let is_in_middle = |plant: &&PlantRecord| plant.anchor.xz().abs().min_element() < 12.0;
    assert!(free.values().filter(is_in_middle).eq(cleared.values().filter(is_in_middle)));

    // An export has the same trees.
    let bundle = exported(&studio, order("unity", "out"));
    let written = bundle.files.iter().filter(|(name, _)| name.ends_with(".csv"));
    let is_tree = |name: &str| {
        cleared.iter().any(|((habitat, _), plant)| *habitat == "trees" && name.contains(plant.species))
    };
    let rows = written
        .filter(|(name, _)| is_tree(name))
        .map(|(_, bytes)| bytes.split(|&byte| byte == b'\n').count() - 2);
    assert_eq!(rows.sum::<usize>(), cleared.keys().filter(|(habitat, _)| *habitat == "trees").count());

    studio.run(&format!("hide #{}", studio.0.document().objects()[1].id.0));
    let is_north_west = |plant: &&PlantRecord| plant.anchor.x < 0.0 && plant.anchor.z < 0.0;
    let after = plants(&studio);
    assert!(after.values().filter(is_north_west).eq(free.values().filter(is_north_west)));
    assert!(
        after
            .values()
            .filter(|plant| !is_north_west(plant))
            .eq(cleared.values().filter(|plant| !is_north_west(plant)))
    );
}

#[test]
fn grass_grows_up_to_the_stems_of_a_layer_and_trees_keep_out_of_their_crowns() {
    // The built-in flower, at a height of 20 m: the radius of its stem, and a little under that of its head.
    const STEM: f32 = 0.36;
    const HEAD: f32 = 5.5;
    let studio = glade();
    let free = plants(&studio);
    let places = Vec::from_iter((0..25).map(|at| Vec2::new((at % 5) as f32, (at / 5) as f32) * 28.0 - 56.0));
    let rows = places
        .iter()
        .map(|place| Vec3::new(place.x, 0.0, place.y))
        .map(|at| format!("{},{},{}\n", at.x, at.y, at.z));
    let layout = "x,y,z\n".to_owned() + &String::from_iter(rows);
    studio.0.read_files_with(move |_, _| Ok(layout.clone().into()));
    studio.run("add layout points.csv flowers size=20 variety=0");
    let cleared = plants(&studio);
    let closest = |plants: &Plants, habitat| {
        places.iter().map(|&place| nearest(plants, habitat, place)).fold(f32::MAX, f32::min)
    };
    assert!(closest(&free, "grass") < STEM && closest(&free, "trees") < 2.0);
    assert!((STEM..STEM + 0.4).contains(&closest(&cleared, "grass")));
    let tall = Plants::from_iter(cleared.into_iter().filter(|(_, plant)| plant.height > 10.0));
    assert!((HEAD..HEAD + 9.0).contains(&closest(&tall, "trees")));
}
