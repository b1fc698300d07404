use burysu_engine::{Aov, Clay, Render, RenderSettings, Tier};
use burysu_formats::PictureFormat;
use pollster::block_on;

use crate::{Studio, colour_at, picture};

const SIZE: [u32; 2] = [96, 54];

fn traced(studio: &Studio, settings: RenderSettings) -> Render {
    let settings = RenderSettings { drops_nan: false, ..settings };
    let mut render =
        block_on(studio.viewport(Tier::High).trace(settings, &[Aov::Light, Aov::Depth], None)).unwrap();
    while !render.is_done() {
        block_on(render.step()).unwrap();
    }
    render
}

fn raw(samples: u32) -> RenderSettings {
    RenderSettings { is_denoised: false, is_adaptive: false, ..RenderSettings::of(SIZE, samples) }
}

fn mean(render: &Render) -> f32 {
    let light = render.framebuffer().aov(Aov::Light).unwrap().as_flattened();
    assert!(light.iter().all(|value| value.is_finite() && *value >= 0.0));
    light.iter().sum::<f32>() / light.len() as f32
}

#[test]
fn light_that_is_no_number_reaches_the_tests_but_not_the_user() {
    let studio = Studio::new(&[]);
    let spoilt = RenderSettings {
        clay: Some(Clay { albedo: f32::NAN, sky: [1.0; 3], sun: 1.0, has_trees: false }),
        ..raw(2)
    };
    let is_finite = |render: &Render| {
        render.framebuffer().aov(Aov::Light).unwrap().as_flattened().iter().all(|value| value.is_finite())
    };
    assert!(!is_finite(&traced(&studio, spoilt)));
    let mut render = block_on(studio.viewport(Tier::High).trace(spoilt, &[Aov::Light], None)).unwrap();
    while !render.is_done() {
        block_on(render.step()).unwrap();
    }
    assert!(is_finite(&render));
}

#[test]
#[ignore = "long"]
fn white_things_vanish_in_a_furnace() {
    let furnace = |albedo| RenderSettings {
        clay: Some(Clay { albedo, sky: [1.0; 3], sun: 0.0, has_trees: false }),
        depth: 32,
        ..raw(16)
    };
    let studio =
        Studio::new(&["terrain size=100 height=40", "camera x=0 y=60 z=30 heading=0 pitch=-60 lens=60"]);
    for line in [
        "add sphere at -6 42 18 size=5 glass",
        "add torus at 0 42 18 size=6 mirror",
        "add cone at 6 42 18 size=5",
    ] {
        studio.run(&format!("{line} colour=#ffffff"));
    }
    assert!((mean(&traced(&studio, furnace(1.0))) - 1.0).abs() < 0.003);
    assert!(mean(&traced(&studio, furnace(0.5))) < 0.65, "the land must fill the picture");
}

#[test]
fn a_glowing_ball_and_a_lamp_light_the_floor_as_theory_says() {
    let dark = RenderSettings {
        clay: Some(Clay { albedo: 1.0, sky: [0.0; 3], sun: 0.0, has_trees: false }),
        ..raw(8)
    };
    let floor = ["finish colour=#ffffff", "camera x=0 y=0.5 z=0 pitch=-90 lens=600"];
    // Radiance 3 from a ball of radius 1 that is 2 m up, and an irradiance of 6 at 1 m from a lamp as high.
    for (line, wanted) in [
        ("add sphere at 0 2 0 size=2 glowing glow=2", 0.75),
        ("add light at 0 2 0 reach=1 brightness=1", 1.5 / std::f32::consts::PI),
    ] {
        let found = mean(&traced(
            &Studio::on_a_floor(&[floor[0], floor[1], &format!("{line} colour=#ffffff")]),
            dark,
        ));
        assert!((found / wanted - 1.0).abs() < 0.01, "{line}: {found}");
    }
}

#[test]
#[ignore = "long"]
fn tiles_and_regions_give_the_same_pixels_as_the_whole_and_its_png_reopens_the_scene() {
    let studio = Studio::new(&[
        "terrain size=3000 height=500",
        "water level=0.3",
        "camera scenic",
        "add sphere mirror",
    ]);
    let settings = RenderSettings::of(SIZE, 2);
    let whole = traced(&studio, settings);
    assert!(
        traced(&studio, RenderSettings { tile_pixels: 10_000, ..settings }).framebuffer().picture.rgba
            == whole.framebuffer().picture.rgba
    );
    let part = traced(&studio, RenderSettings { region: [41, 20, 30, 9], ..settings });
    assert!(part.framebuffer().picture.rgba.chunks(4 * 30).eq(
        whole.framebuffer().picture.rgba.chunks(4 * 96).skip(20).take(9).map(|row| &row[4 * 41..4 * 71])
    ));

    let drawn = block_on(studio.viewport(Tier::High).render(SIZE)).unwrap();
    // With two samples, the specks of trees that are smaller than a pixel would outweigh any true difference.
    let smoother = traced(&studio, RenderSettings::of(SIZE, 8));
    let apart: u32 = drawn
        .rgba
        .iter()
        .zip(&smoother.framebuffer().picture.rgba)
        .map(|(one, other)| u32::from(one.abs_diff(*other)))
        .sum();
    assert!(apart < 12 * 3 * SIZE[0] * SIZE[1], "it must look like the viewport: {apart}");

    let (other, file) =
        (Studio::new(&[]), whole.to_file(PictureFormat::Png, burysu_engine::Embedding::Scene).unwrap());
    assert!(
        block_on(other.0.open("cut.png", &file[..200], &Default::default()))
            .error
            .unwrap()
            .contains("cut short")
    );
    assert!(block_on(other.0.open("picture.png", &file, &Default::default())).ok);
    assert_eq!(other.0.document(), studio.0.document());
    assert!(!burysu_formats::carries_scene(
        &whole.to_file(PictureFormat::Png, burysu_engine::Embedding::Nothing).unwrap()
    ));
}

#[test]
#[ignore = "long"]
fn booleans_cut_the_same_holes_in_the_tracer_and_the_viewport() {
    let studio = Studio::on_a_floor(&[
        "camera y=1 pitch=0",
        "add cube at 0 1 0 size=2 heading=0 colour=#ff0000",
        "add cylinder at 0 1 0 pitch=90",
        "scale to 1 3 1",
    ]);
    let viewport = studio.viewport(Tier::High);
    for (role, is_red) in [("negative", [false, true]), ("intersecting", [true, false])] {
        studio.run(&format!("combine #3 #4 {role}"));
        let render = traced(&studio, raw(4));
        for picture in [&render.framebuffer().picture, &picture(&viewport)] {
            let colours =
                [[0.0, 1.1, 1.0], [-0.8, 1.5, 1.0]].map(|point| colour_at(picture, studio.place_of(point)));
            assert_eq!(colours.map(|[red, green, _]| red > green + 25), is_red, "{role}: {colours:?}");
        }
        let depth = render.framebuffer().aov(Aov::Depth).unwrap()[26 * 96 + 48][0];
        assert!((depth - if is_red[0] { 5.0 } else { 0.0 }).abs() < 0.01, "{depth}");
    }
}

#[test]
#[ignore = "long"]
fn level_ground_has_no_acne_under_a_grazing_sun_and_a_closed_room_is_dark() {
    let sunlit = RenderSettings {
        clay: Some(Clay { albedo: 1.0, sky: [0.0; 3], sun: 100.0, has_trees: false }),
        ..raw(2)
    };
    let studio = Studio::new(&[
        "terrain size=16000 height=0 base=3000",
        "sky sun_elevation=0.5",
        "camera x=7000 y=3020 z=7000 pitch=-50",
    ]);
    let wanted = 100.0 * 0.5f32.to_radians().sin() / std::f32::consts::PI;
    assert!(
        traced(&studio, sunlit).framebuffer().aov(Aov::Light).unwrap().iter().all(|light| (light[0]
            / wanted
            - 1.0)
            .abs()
            < 0.01)
    );
    studio.run("add cube at 7000 3010 7000 size=40");
    studio.run("sky sun_elevation=40");
    assert_eq!(mean(&traced(&studio, sunlit)), 0.0);
}

#[test]
#[ignore = "long"]
fn a_camera_in_glass_or_under_water_sees_light_and_a_panorama_sees_all_round() {
    let studio = Studio::on_a_floor(&[
        "add sphere at 0 3 6 size=2 glass",
        "add cube at 0 3 12 size=3 colour=#ff0000",
        "water level=-1m",
    ]);
    let dry = mean(&traced(&studio, raw(2)));
    let panorama = traced(&studio, RenderSettings { is_panorama: true, ..raw(4) });
    let [behind, ahead] =
        [[0.01, 0.48], [0.5, 0.48]].map(|place| colour_at(&panorama.framebuffer().picture, place));
    assert!(behind[0] > behind[1] + 25 && ahead[0] < ahead[2], "{behind:?} {ahead:?}");
    studio.run("water level=8m");
    assert!((0.01..dry).contains(&mean(&traced(&studio, raw(2)))));
}

#[test]
fn an_impossible_picture_is_refused_at_once() {
    let viewport = Studio::new(&[]).viewport(Tier::Low);
    for settings in [
        RenderSettings::of([16_385, 9], 1),
        RenderSettings::of([0, 9], 1),
        raw(0),
        raw(u32::MAX),
        RenderSettings { region: [90, 0, 7, 1], ..raw(1) },
    ] {
        assert!(block_on(viewport.trace(settings, &[], None)).is_err() && viewport.needs_land());
    }
}
