//! No mix of legal values breaks the land or the picture.

use burysu_engine::{RenderSettings, Tier};
use burysu_scene::{Group, Kind, LandformShape};
use pollster::block_on;
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::{Studio, picture};

/// A line for each group, with every parameter at its default, at one of its limits or on its slider.
fn lines(groups: &'static [Group]) -> impl Strategy<Value = Vec<String>> {
    prop::collection::vec((0..6u8, 0.0..1.0f64), 140).prop_map(move |draws| {
        let mut draws = draws.into_iter().cycle();
        let line = |group: &Group| {
            // A latitude and a longitude are legal only with a time, and then only set the sun's angles.
            let left_out = ["resolution", "preset", "shot", "hidden", "locked", "latitude", "longitude"];
            let parameters = group.parameters().iter().filter(|each| !left_out.contains(&each.name));
            let settings = parameters.zip(&mut draws).filter(|(_, (pick, _))| *pick < 4).map(
                |(parameter, (pick, share))| {
                    let [least, most] = parameter.slider;
                    let number = parameter
                        .range
                        .get(usize::from(pick))
                        .copied()
                        .unwrap_or(least + share * (most - least));
                    let value = match parameter.kind {
                        Kind::Integer => number.round().to_string(),
                        Kind::Choice => {
                            parameter.options[(share * parameter.options.len() as f64) as usize].to_owned()
                        }
                        Kind::Mask | Kind::Moment => "none".to_owned(),
                        Kind::Toggle => (share > 0.5).to_string(),
                        Kind::Colour => {
                            ["#ff2000", "#ffffff", "#3050a0", "#80ff40"][usize::from(pick)].to_owned()
                        }
                        _ => number.to_string(),
                    };
                    format!(" {}={value}", parameter.name)
                },
            );
            format!("{} reset{}", group.word(), String::from_iter(settings)).replacen(
                "terrain reset",
                "terrain reset resolution=129",
                1,
            )
        };
        groups.iter().map(line).collect()
    })
}

/// `CASES` raises the number of cases, for a stress run.
fn check(
    cases: u32,
    groups: &'static [Group],
    studio: &Studio,
    test: impl Fn() -> Result<(), TestCaseError>,
) {
    let cases = std::env::var("CASES").map_or(cases, |cases| cases.parse().unwrap());
    let config = ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Default::default()
    };
    let result = TestRunner::new(config).run(&lines(groups), |lines| {
        lines.iter().for_each(|line| drop(studio.run(line)));
        test()
    });
    result.unwrap();
}

#[test]
fn any_terrain_is_finite_and_within_reach_of_its_relief() {
    let studio = Studio::new(&["camera free"]);
    let groups =
        &[Group::Terrain, Group::Landform, Group::Drainage, Group::Bedding, Group::Gullies, Group::Erosion];
    check(60, groups, &studio, || {
        let terrain = studio.0.document().terrain().clone();
        let basis = terrain.basis;
        let burysu_scene::Operation::Gullies(gullies) = terrain.first_stage("gullies").unwrap().kind else {
            unreachable!()
        };
        // Craters and seabeds may go below the base, and gullies are as deep as they are wide.
        let reach =
            basis.height * 12.0 + gullies.amount * gullies.scale * basis.size + basis.size * 1e-5 + 0.01;
        // Land that 1.0 saved keeps its seabed, however deep.
        let has_shore = matches!(terrain.landform.shape, LandformShape::Island | LandformShape::Coast);
        let lowest = if has_shore && terrain.landform.algorithm == 1 { f32::MIN } else { -reach };
        let wild =
            studio.heights().into_iter().find(|height| !(lowest..=reach).contains(&(height - basis.base)));
        prop_assert_eq!(wild, None);
        Ok(())
    });
}

#[test]
fn a_low_island_keeps_its_seabed_within_reach() {
    let island = "landform reset shape=island width=0.111 noise=1 warp=1";
    let [old, new] = [1, 2].map(|algorithm| {
        let land = "terrain reset resolution=129 seed=0 height=1000 scale=1.327 octaves=12 roughness=0.8";
        let studio =
            Studio::new(&["new blank", "camera free", land, &format!("{island} algorithm={algorithm}")]);
        studio.heights()
    });
    let lowest = |heights: &[f32]| heights.iter().copied().fold(0.0, f32::min);
    assert!(lowest(&old) < -12_000.0 && (-8500.0..-7500.0).contains(&lowest(&new)), "{}", lowest(&new));
    assert!(old.iter().zip(&new).all(|(old, new)| *old < 0.0 || old == new));
}

#[test]
#[ignore = "long"]
fn any_sky_water_camera_and_material_give_a_finite_picture() {
    for (tier, height) in [(Tier::Low, 0), (Tier::High, 1800)] {
        let studio = Studio::new(&["camera free", &format!("terrain height={height}")]);
        let viewport = studio.viewport(tier);
        check(
            16,
            &[Group::Sky, Group::Tone, Group::Water, Group::Camera, Group::Material, Group::Plants],
            &studio,
            || {
                prop_assert_eq!(picture(&viewport).rgba.chunks(4).filter(|pixel| pixel[3] < 255).count(), 0);
                Ok(())
            },
        );
    }
}

#[test]
#[ignore = "long"]
fn any_place_and_material_give_a_finite_picture_drawn_and_traced() {
    let studio = Studio::on_a_floor(&["add torus", "add light", "add cube", "select #3 #4"]);
    let viewport = studio.viewport(Tier::Low);
    let is_finite = |drops_nan| {
        studio.run("frame #3");
        prop_assert!(picture(&viewport).rgba.chunks(4).all(|pixel| pixel[3] == 255));
        let mut render = block_on(viewport.trace(
            RenderSettings { drops_nan, ..RenderSettings::of([24, 16], 2) },
            &[],
            None,
        ))
        .unwrap();
        while !render.is_done() {
            block_on(render.step()).unwrap();
        }
        prop_assert!(render.framebuffer().picture.rgba.chunks(4).all(|pixel| pixel[3] == 255));
        Ok(())
    };
    // Out there float32 steps by more than the shapes' size, so they have no normals, and such samples are dropped.
    let is_far_out = || {
        studio.0.document().objects().iter().any(|object| object.place.position().abs().max_element() >= 1e9)
    };
    check(12, &[Group::Place, Group::Finish, Group::Light, Group::Boolean], &studio, || {
        is_finite(is_far_out())
    });
    studio.run("place reset x=1000000000 y=1000000000 z=-1000000000 heading=251.441 pitch=-143.032");
    is_finite(true).unwrap();
}
