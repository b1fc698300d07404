//! Clouds lie in the scene and not behind it, and the tone is the same however the picture is made.

use burysu_engine::{Aov, Picture, RenderSettings, Tier, Viewport};
use pollster::block_on;

use crate::{Studio, colour_at};

const SIZE: [u32; 2] = [64, 36];

/// Dark, bare hills 1,000 m high, seen from 2,000 m with the horizon a quarter of the way down.
fn dark_hills() -> Studio {
    Studio::new(&[
        "terrain size=8000 height=1000",
        "material volcanic",
        "plants off",
        "sky cloud_coverage=0 cirrus=0 mist=0 haze=1 sun_elevation=40 sun_azimuth=120",
        "camera x=0 y=2000 z=3000 heading=0 pitch=-8",
    ])
}

fn drawn(viewport: &Viewport) -> Picture {
    let picture = block_on(viewport.render(SIZE)).unwrap();
    assert!(picture.rgba.chunks(4).all(|pixel| pixel[3] == 255), "some pixels are not finite");
    picture
}

/// With its linear light.
fn traced(viewport: &Viewport) -> (Picture, Vec<[f32; 3]>) {
    let settings = RenderSettings { drops_nan: false, ..RenderSettings::of(SIZE, 4) };
    let mut render = block_on(viewport.trace(settings, &[Aov::Light], None)).unwrap();
    while !render.is_done() {
        block_on(render.step()).unwrap();
    }
    let framebuffer = render.framebuffer();
    let rgba = framebuffer.picture.rgba.clone();
    assert!(rgba.chunks(4).all(|pixel| pixel[3] == 255), "some pixels are not finite");
    (Picture { width: SIZE[0], height: SIZE[1], rgba }, framebuffer.aov(Aov::Light).unwrap().to_vec())
}

/// The mean green of some rows, given as shares of the height.
fn brightness(picture: &Picture, rows: [f32; 2]) -> f32 {
    let [top, bottom] = rows.map(|share| (share * picture.height as f32) as usize * picture.width as usize);
    let greens = picture.rgba.chunks(4).take(bottom).skip(top).map(|pixel| f32::from(pixel[1]));
    greens.sum::<f32>() / (bottom - top) as f32
}

#[test]
fn a_sea_of_cloud_hides_the_land_below_it_but_not_the_land_above_it() {
    let studio = dark_hills();
    let viewports = [Tier::Low, Tier::High].map(|tier| studio.viewport(tier));
    let foregrounds = |line: &str| {
        studio.run(line);
        let pictures = [drawn(&viewports[0]), drawn(&viewports[1]), traced(&viewports[1]).0];
        pictures.map(|picture| brightness(&picture, [0.7, 1.0]))
    };
    let above = foregrounds("sky stratus=1 stratus_top=1400m stratus_depth=300");
    let below = foregrounds("sky stratus_top=-500m");
    assert!(above.iter().all(|&level| level > 150.0), "{above:?}");
    assert!(below.iter().all(|&level| level < 110.0), "{below:?}");
    assert!(above.iter().all(|level| (level - above[2]).abs() < 12.0), "{above:?}");

    // From inside, all is one even grey.
    studio.run("sky stratus_top=2400m stratus_depth=800");
    for picture in [drawn(&viewports[0]), drawn(&viewports[1]), traced(&viewports[1]).0] {
        let [sky, land] = [[0.0, 0.2], [0.8, 1.0]].map(|rows| brightness(&picture, rows));
        assert!((sky - land).abs() < 25.0 && (60.0..245.0).contains(&land), "{sky} {land}");
    }
}

#[test]
fn the_tone_is_alike_in_viewport_and_tracer_and_leaves_linear_light_alone() {
    let studio = dark_hills();
    let viewport = studio.viewport(Tier::Low);
    let (plain, light) = traced(&viewport);
    studio.run("tone monochrome vignette=0.8 contrast=0.3 white_balance=7000");
    let (toned, toned_light) = traced(&viewport);
    assert_eq!(light, toned_light);
    let viewed = drawn(&viewport);
    for place in [[0.5, 0.1], [0.03, 0.05]] {
        let [red, green, blue] = colour_at(&toned, place);
        assert!((red - green).abs() <= 1 && (blue - green).abs() <= 1, "{red} {green} {blue}");
        assert!((colour_at(&viewed, place)[1] - green).abs() <= 4, "{place:?}");
    }
    let falloff = |picture| colour_at(picture, [0.5, 0.05])[1] - colour_at(picture, [0.03, 0.05])[1];
    assert!(falloff(&toned) > falloff(&plain) + 25, "{} {}", falloff(&toned), falloff(&plain));
}

#[test]
#[ignore = "long"]
fn a_storm_is_darker_than_a_grey_day_and_its_rain_hides_the_distance_and_darkens_the_ground() {
    let studio = Studio::new(&["terrain plains height=100", "material desert", "plants off"]);
    studio.run("camera x=0 y=300 z=0 heading=0 pitch=0 lens=24");
    let viewport = studio.viewport(Tier::High);
    let levels = |line: &str| {
        studio.run(line);
        let picture = drawn(&viewport);
        [[0.0, 0.4], [0.8, 1.0]].map(|rows| brightness(&picture, rows))
    };
    let [grey, _] = levels("sky overcast");
    let [storm, wet] = levels("sky storm");
    let [_, dry] = levels("sky wetness=0");
    assert!(storm < grey - 25.0 && wet < dry - 8.0, "{storm} {grey} {wet} {dry}");
    levels("sky snowstorm snowfall=1 cloud_coverage=1");
    let far = brightness(&drawn(&viewport), [0.52, 0.58]);
    levels("sky snowfall=0");
    assert!(far > brightness(&drawn(&viewport), [0.52, 0.58]) + 5.0);
}

#[test]
fn only_heavy_snow_falls_round_the_camera() {
    let studio = dark_hills();
    studio.run("sky cloud_coverage=0.9 cloud_base=2600m");
    // Close to dark ground, little of the far showers lies before it.
    let ground = studio.number("height at 0 0");
    studio.run(&format!("camera x=0 y={} z=0 pitch=-30 lens=200", ground + 20.0));
    let viewport = studio.viewport(Tier::High);
    let flakes = |line: &str| {
        studio.run(line);
        [drawn(&viewport), traced(&viewport).0]
            .map(|picture| picture.rgba.chunks(4).filter(|pixel| pixel[1] > 170).count())
    };
    assert_eq!(flakes("sky snowfall=0.55"), [0; 2]);
    let heavy = flakes("sky snowfall=1");
    assert!(heavy.iter().all(|count| (2..500).contains(count)), "{heavy:?}");
}

#[test]
#[ignore = "long"]
fn clouds_do_not_flicker_from_one_frame_of_a_film_to_the_next() {
    let studio = dark_hills();
    studio.run("sky cloud_coverage=0.4 cloud_base=2300m stratus=0.6 mist_wisps=0.4");
    let viewport = studio.viewport(Tier::High);
    let frames = Vec::from_iter((0..8).map(|frame| {
        studio.run(&format!("time seconds={}", frame as f32 / 30.0));
        studio.run(&format!("camera z={}", 3000 - frame * 2));
        block_on(block_on(viewport.start_frame([320, 180], 4)).unwrap()).unwrap().rgba
    }));
    assert!(frames[0] != frames[7]);
    // Even motion changes a pixel evenly, so what is left of the second difference is flicker.
    for run in frames.windows(3) {
        let bend =
            |at: usize| (i32::from(run[0][at]) + i32::from(run[2][at]) - 2 * i32::from(run[1][at])).abs();
        let mean = (0..run[0].len()).map(bend).sum::<i32>() as f32 / run[0].len() as f32;
        assert!(mean < 0.8, "{mean} levels");
    }
}
