use burysu_engine::{Picture, Tier};
use burysu_formats::{PictureFormat, write_picture};
use burysu_scene::{Group, Kind};
use nv_flip::{DEFAULT_PIXELS_PER_DEGREE, FlipImageRgb8, FlipPool, flip};

use crate::{Studio, blessed, picture};

fn rgb(picture: &Picture) -> Vec<u8> {
    picture.rgba.chunks(4).flat_map(|pixel| &pixel[..3]).copied().collect()
}

/// The mean FLIP error: 0 for the same picture, and about 0.1 between the two tiers.
fn difference(picture: &Picture, other_rgb: &[u8]) -> f32 {
    let [one, other] =
        [&rgb(picture), other_rgb].map(|rgb| FlipImageRgb8::with_data(picture.width, picture.height, rgb));
    FlipPool::from_image(&flip(one, other, DEFAULT_PIXELS_PER_DEGREE)).mean()
}

#[test]
fn three_starters_look_as_they_did() {
    compare_with_snapshots(&["alpine", "cloud_sea", "monument"]);
}

#[test]
#[ignore = "long"]
fn all_the_starters_look_as_they_did() {
    compare_with_snapshots(&burysu_muse::STARTERS.map(|starter| starter.name));
}

fn compare_with_snapshots(starters: &[&str]) {
    let studio = Studio::new(&["terrain resolution=257"]);
    let viewports = [Tier::High, Tier::Low].map(|tier| studio.viewport(tier));
    for starter in starters {
        studio.run(&format!("preset {starter}"));
        for viewport in &viewports {
            let (name, picture) = (format!("{starter}-{}.png", viewport.stats().tier), picture(viewport));
            assert!(
                picture.rgba.chunks(4).all(|pixel| pixel[3] == 255),
                "{name} has pixels that are not finite"
            );
            let file = write_picture(PictureFormat::Png, picture.width, picture.height, &picture.rgba, None)
                .unwrap();
            let snapshot = blessed(&format!("tests/snapshots/{name}"), &file);
            let mut snapshot = png::Decoder::new(std::io::Cursor::new(snapshot)).read_info().unwrap();
            let mut expected = vec![0; snapshot.output_buffer_size().unwrap()];
            snapshot.next_frame(&mut expected).unwrap();

            let path = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
            std::fs::write(&path, file).unwrap();
            let error = difference(&picture, &expected);
            assert!(error < 0.04, "{path} is {error} from its snapshot");
        }
        let cost = viewports[1].stats();
        assert!(cost.triangles < 250_000 && cost.draws < 100, "{starter}: {cost:?}");
    }
}

#[test]
#[ignore = "long"]
fn every_control_of_sky_tone_water_material_and_plants_changes_the_picture() {
    let studio = Studio::new(&[
        "terrain mountains size=3000 height=700",
        "water level=0.25 surf=0.5",
        "material alpine cover_to=0.4 cap_from=0.6",
        "sky mist=0.3",
        "time seconds=60",
        "camera x=0 y=850 z=1200 heading=0 pitch=-28",
        "camera lens=13",
    ]);
    let viewport = studio.viewport(Tier::High);
    for group in [Group::Sky, Group::Tone, Group::Water, Group::Material, Group::Plants] {
        // Plants are slow to draw, and the sky and the water show without them.
        studio.run(if matches!(group, Group::Sky | Group::Tone | Group::Water) {
            "plants off"
        } else {
            "plants reset"
        });
        for parameter in group
            .parameters()
            .iter()
            .filter(|each| !matches!(each.kind, Kind::Choice | Kind::Mask) && !each.hidden)
        {
            // What it takes for the control to show from here.
            let needs = match parameter.name {
                "moon_elevation" => "sun_elevation=-30",
                "stratus_top" | "stratus_depth" => "stratus=0.8",
                "aurora" | "milky_way" => "sun_elevation=-30 sun_azimuth=150",
                "rainbow" | "lightning" => "sun_azimuth=180",
                "rain" | "snowfall" => "cloud_coverage=0.9",
                _ => "",
            };
            // Single trees need more pixels to show.
            let is_fine =
                group == Group::Plants || ["conifers", "palms", "crags", "bloom"].contains(&parameter.name);
            let size = if is_fine { [960, 540] } else { [64, 36] };
            let [least, most] = parameter.slider;
            let values = match parameter.kind {
                Kind::Colour => ["#ff0000", "#0000ff"].map(String::from),
                _ => [least + (most - least) * 0.1, least + (most - least) * 0.95]
                    .map(|value| value.to_string()),
            };
            let before = studio.0.document();
            let [one, other] = values.map(|value| {
                studio.run(&format!("{} {needs} {}={value}", group.word(), parameter.name));
                let picture = pollster::block_on(viewport.render(size)).unwrap();
                if studio.0.document() != before {
                    studio.run("undo");
                }
                picture.rgba
            });
            assert!(
                one.iter().zip(other).any(|(one, other)| one.abs_diff(other) > 2),
                "{}.{}",
                group.word(),
                parameter.name
            );
        }
    }
}

#[test]
#[ignore = "long"]
fn a_document_settles_to_one_picture_however_it_was_reached() {
    for tier in [Tier::Low, Tier::High] {
        let studio = Studio::new(&["preset fjord"]);
        let viewport = studio.viewport(tier);
        let first = picture(&viewport);
        assert!(!viewport.needs_frame([160, 90]) && !viewport.needs_land());
        for line in ["camera x=0", "time seconds=3", "sky night", "surround block"] {
            studio.run(line);
            assert!(picture(&viewport).rgba != first.rgba, "{line}");
            studio.run("undo");
            assert!(picture(&viewport).rgba == first.rgba, "{line}");
        }
    }
}
