//! Exposure follows the view, smoothly, and nothing but the view.

use burysu_engine::{Tier, Viewport};
use burysu_scene::direction;
use glam::Vec3Swizzles;
use pollster::block_on;

use crate::Studio;

fn stops(viewport: &Viewport) -> f32 {
    block_on(viewport.metered_stops()).unwrap()
}

#[test]
#[ignore = "long"]
fn exposure_opens_smoothly_on_a_walk_into_a_wood_whose_picture_then_reads() {
    let studio = Studio::new(&["preset foothills", "terrain size=3000 height=100", "sky cloud_coverage=0"]);
    let viewport = studio.viewport(Tier::Low);
    studio.run("camera overview");
    assert_eq!(stops(&viewport), 0.0);

    // Clear a meadow beside the deepest wood, and walk from it into the trees.
    studio.run("camera stand at wood heading=0 pitch=0");
    let wood = studio.camera().eye().xz();
    let start = wood - direction(0.0, 0.0).xz() * 130.0;
    for _ in 0..3 {
        studio.run(&format!("brush thin radius=110 strength=1 at {} {}", start.x, start.y));
    }
    let readings = Vec::from_iter((0..=65).map(|pace| {
        let place = start.lerp(wood, pace as f32 / 65.0);
        studio.run(&format!("camera stand at {} {} heading=0 pitch=0", place.x, place.y));
        stops(&viewport)
    }));
    assert!(readings[0].abs() < 0.6 && (3.4..4.5).contains(&readings[65]), "{readings:.2?}");
    // No jump in two metres, and no flicker: the curve hardly bends.
    assert!(readings.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.25), "{readings:.2?}");
    assert!(readings.windows(3).all(|at| (at[0] + at[2] - 2.0 * at[1]).abs() < 0.06), "{readings:.2?}");

    let picture = block_on(viewport.render([96, 54])).unwrap();
    let mut greens = Vec::from_iter(picture.rgba.chunks(4).map(|pixel| pixel[1]));
    greens.sort_unstable();
    let median = greens[greens.len() / 2];
    assert!((60..170).contains(&median), "the wood's median green is {median}");

    // Neither the tier, nor what came before, nor the compensation changes the reading.
    studio.run("sky exposure=1.5");
    assert!((stops(&studio.viewport(Tier::High)) - readings[65]).abs() < 0.01);

    studio.run("plants season=winter");
    assert!(stops(&viewport) < readings[65] - 0.8, "snow lights a wood");
}

#[test]
fn exposure_closes_on_snow_and_opens_in_the_shade_of_a_cliff() {
    let studio = Studio::new(&["preset alpine", "water off", "plants off", "material arctic"]);
    let viewport = studio.viewport(Tier::Low);
    studio.run("terrain height=20");
    studio.run("material cap_from=-0.5");
    studio.run("sky cloud_coverage=0 sun_elevation=45");
    studio.run("camera stand at 0 0 heading=0 pitch=-20");
    assert!((-0.9..-0.3).contains(&stops(&viewport)), "{}", stops(&viewport));

    for line in ["preset monument", "terrain resolution=257", "plants off", "sky cloud_coverage=0"] {
        studio.run(line);
    }
    studio.run("camera stand at cliff pitch=4 lens=50");
    let facing = studio.camera().heading;
    let [shaded, sunny] = [facing, (facing + 180.0) % 360.0].map(|azimuth| {
        studio.run(&format!("sky sun_azimuth={azimuth} sun_elevation=20"));
        stops(&viewport)
    });
    assert!(shaded > 1.0 && sunny < 0.3, "{shaded} in the shade, {sunny} in the sun");
}
