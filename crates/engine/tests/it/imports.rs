use burysu_engine::{ExportOptions, Reply};
use burysu_formats::{read_elevation, write_png16};
use burysu_scene::{Datum, file};
use pollster::block_on;
use serde_json::json;

use crate::Studio;
use crate::exports::exported as bundle;

fn levels(count: u32) -> Vec<u16> {
    (0..count).map(|sample| (sample.wrapping_mul(2_654_435_761) >> 17) as u16 + 999).collect()
}

fn open(studio: &Studio, name: &str, bytes: &[u8]) -> Reply {
    block_on(studio.0.open(name, bytes, &Default::default()))
}

fn exported(studio: &Studio, size: Option<u32>) -> Vec<f32> {
    let files = bundle(
        studio,
        ExportOptions {
            target: "heightmap".into(),
            name: "out.png".into(),
            size,
            ..ExportOptions::default()
        },
    )
    .files;
    read_elevation("out.png", &files[0].1, &Default::default()).unwrap().samples
}

fn real_files() -> std::path::PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../../../shared/data/heightmaps"].iter().collect()
}

impl Studio {
    /// Lets lines read these files, and no others.
    pub fn offer(&self, files: impl IntoIterator<Item = (String, Vec<u8>)>) {
        let files = std::collections::HashMap::<_, _>::from_iter(files);
        self.0.read_files_with(move |name, _| {
            files.get(name).cloned().ok_or(std::io::ErrorKind::NotFound.into())
        });
    }
}

/// A studio whose lines read the real elevation files, if they are there.
pub fn with_real_files() -> Option<Studio> {
    let folder = real_files();
    if !folder.is_dir() {
        assert!(std::env::var("CI").as_deref() != Ok("true"), "{} is missing", folder.display());
        eprintln!("skipped: {} is absent", folder.display());
        return None;
    }
    let studio = Studio::new(&[]);
    studio.0.read_files_with(move |name, _| match name.strip_prefix("swapped_") {
        Some(name) => {
            Ok(std::fs::read(folder.join(name))?.chunks(2).flat_map(|pair| [pair[1], pair[0]]).collect())
        }
        None => std::fs::read(folder.join(name)),
    });
    Some(studio)
}

#[track_caller]
fn warnings(studio: &Studio, line: &str) -> String {
    let reply = studio.reply(line);
    assert_eq!(reply.error, None, "{line}");
    reply.warnings.join("\n")
}

fn distinct(samples: &[f32]) -> usize {
    std::collections::HashSet::<u32>::from_iter(samples.iter().map(|sample| sample.to_bits())).len()
}

#[test]
fn sixteen_bits_come_back_exactly_even_through_a_saved_file() {
    for (columns, rows) in [(200, 131), (33, 70), (2, 2)] {
        let (studio, reopened, levels) = (Studio::new(&[]), Studio::new(&[]), levels(columns * rows));
        let reply = open(&studio, "in.png", &write_png16(columns, rows, &levels).unwrap());
        assert!(reply.warnings.iter().any(|warning| warning.contains("assumed")), "{reply:?}");
        assert!(open(&reopened, "saved.burysu", &file::write(&studio.0.document())).ok);
        assert!(
            exported(&reopened, None).into_iter().eq(levels.into_iter().map(f32::from)),
            "{columns}x{rows}"
        );
    }
}

#[test]
fn every_stage_works_over_imported_land_and_can_be_taken_off() {
    let studio = Studio::new(&[]);
    let hill = |sample: u32| {
        (30_000.0
            + 14_000.0 * ((sample % 150) as f32 * 0.2).sin()
            + 14_000.0 * ((sample / 150) as f32 * 0.15).sin()) as u16
    };
    open(&studio, "in.png", &write_png16(150, 130, &Vec::from_iter((0..150 * 130).map(hill))).unwrap());
    let plain = studio.heights();
    for stage in [
        "landform dome amount",
        "landform warp",
        "drainage amount",
        "bedding amount",
        "gullies scale=0.1 amount",
        "erosion talus=20 thermal",
        "erosion hydraulic",
    ] {
        studio.run(&format!("{stage}=1"));
        assert!(studio.heights() != plain, "{stage}");
        studio.run(&format!("{stage}=0"));
        assert!(studio.heights() == plain, "{stage}");
    }
}

#[test]
fn a_bad_file_names_itself_and_its_cause_and_changes_nothing() {
    let studio = Studio::new(&[]);
    let (before, png) = (studio.0.document(), write_png16(40, 40, &levels(1600)).unwrap());
    let huge_tiff = [
        b"II*\0\x08\0\0\0\x02\0".as_slice(),
        b"\0\x01\x04\0\x01\0\0\0\xff\xff\xff\x7f",
        b"\x01\x01\x04\0\x01\0\0\0\xff\xff\xff\x7f",
        &[0; 4],
    ]
    .concat();
    for (name, bytes, cause) in [
        ("empty.png", &[][..], "empty"),
        ("cut.png", &png[..png.len() / 2], "truncated"),
        ("huge.tif", &huge_tiff, ""),
        ("notes.txt", b"Dear diary", "format"),
        ("new.burysu", br#"{"format": "burysu", "version": 99}"#, "newer"),
    ] {
        let error = open(&studio, name, bytes).error.unwrap_or_default();
        assert!(error.starts_with(name) && error[name.len()..].contains(cause), "{name}: {error}");
        assert_eq!(studio.0.document(), before);
    }
}

#[test]
fn real_sixteen_bits_keep_their_depth_when_resampled() {
    let Some(studio) = with_real_files() else { return };
    studio.run("import fuji_16bit.png");
    let own = exported(&studio, None);
    let file = std::fs::read(real_files().join("fuji_16bit.png")).unwrap();
    assert!(own == read_elevation("in.png", &file, &Default::default()).unwrap().samples);
    assert!(distinct(&exported(&studio, Some(300))) * 2 > distinct(&own));
}

#[test]
fn eight_bits_draw_a_warning_and_can_be_smoothed() {
    let Some(studio) = with_real_files() else { return };
    let warned = warnings(&studio, "import grand_canyon_rgb8.png");
    assert!(
        warned.contains("8-bit") && warned.contains("smooth=yes") && !warned.contains("colour"),
        "{warned}"
    );
    assert!(distinct(&studio.heights()) <= 256);
    assert!(!warnings(&studio, "import grand_canyon_rgb8.png smooth=yes").contains("terraces"));
    assert!(distinct(&studio.heights()) > 10_000);
}

#[test]
fn fractions_get_a_relief_that_is_reported_and_can_be_changed() {
    let Some(studio) = with_real_files() else { return };
    assert!(warnings(&studio, "import mountain_y_f32.exr").contains("1500 m of relief is assumed"));
    assert_eq!(block_on(studio.0.heights()).unwrap().range().1.round(), 1500.0);
    assert_eq!(warnings(&studio, "import mountain_y_f32.exr low=200 high=900 size=5000"), "");
    let field = block_on(studio.0.heights()).unwrap();
    assert_eq!(
        [field.range().0, field.range().1, field.grid.extent().x].map(f32::round),
        [200.0, 900.0, 5000.0]
    );
}

#[test]
fn voids_are_counted_filled_and_left_out_of_the_range() {
    let Some(studio) = with_real_files() else { return };
    for name in ["hugo_site.asc", "voids_predictor3.tif", "new_zealand.tif"] {
        let reply = studio.reply(&format!("import {name}"));
        let voids = &reply.value.unwrap()["voids"];
        assert!(*voids != 0 && reply.warnings.contains(&format!("{voids} voids were filled")), "{name}");
        assert!(studio.heights().iter().all(|height| (-500.0..4141.0).contains(height)), "{name}");
    }
}

#[test]
fn a_swapped_byte_order_is_detected_and_can_be_overridden() {
    let Some(studio) = with_real_files() else { return };
    studio.run("import gameplay_256.r16");
    let sound = studio.heights();
    assert!(warnings(&studio, "import swapped_gameplay_256.r16").contains("big-endian"));
    assert!(studio.heights() == sound);
    studio.run("import swapped_gameplay_256.r16 byte_order=little");
    assert!(studio.heights() != sound);
}

/// A slope in metres, 40 by 30 cells of 10 m, with one void that is not declared.
fn with_a_ramp() -> Studio {
    let height = |at: i32| if at == 100 { -9999 } else { 500 + at % 41 + at / 41 * 100 };
    let heights = Vec::from_iter((0..41 * 31).map(|at| height(at).to_string())).join(" ");
    let studio = Studio::new(&[]);
    studio.offer([("ramp.asc".to_owned(), format!("ncols 41\nnrows 31\ncellsize 10\n{heights}").into())]);
    studio
}

#[test]
fn a_line_crops_reduces_and_exaggerates_and_remembers_the_true_heights() {
    let studio = with_a_ramp();
    assert!(warnings(&studio, "import ramp.asc").contains("undeclared void"));
    let found = studio.run("import ramp.asc crop=10,5,21,11 resolution=11 exaggeration=2 material=arctic");
    assert_eq!(
        [&found["file_size"], &found["size"], &found["low"]],
        [&json!([41, 31]), &json!(200.0), &json!(1010.0)]
    );
    let (field, document) = (block_on(studio.0.heights()).unwrap(), studio.0.document());
    assert_eq!(
        (field.grid.sides(), field.at(0, 0), field.at(10, 0), field.at(0, 5)),
        ([11, 6], 1010.0, 1050.0, 3010.0)
    );
    assert_eq!(document.terrain().source.as_ref().unwrap().altitudes, Some([1010.0, 2030.0]));
    assert_eq!(studio.run("get material.preset"), "arctic");
    assert_eq!(studio.run("import ramp.asc nodata=-9999 cell=2,4")["size"], 120.0);
}

#[test]
fn a_bad_setting_says_what_it_takes_and_changes_nothing() {
    let studio = with_a_ramp();
    let before = studio.0.document();
    for (words, cause) in [
        ("crop=30,0,20,20", "41 x 31"),
        ("crop=4294967295,0,2,2", "41 x 31"),
        ("crop=1,2", "COLUMN,ROW"),
        ("low=900 high=100", "under low"),
        ("exaggeration=0", "above 0"),
        ("exaggeration=1e30", "height"),
        ("cell=nan", "above 0"),
        ("resolution=5000", "2 to 4097"),
        ("smoth=yes", "did you mean 'smooth'"),
        ("encoding=mapbox", "colour picture"),
        ("second.asc", "second.asc: "),
    ] {
        let error = studio.reply(&format!("import ramp.asc {words}")).error.unwrap_or_default();
        assert!(error.contains(cause), "{words}: {error}");
        assert_eq!(studio.0.document(), before);
    }
}

#[test]
fn masked_voids_make_no_pit_and_no_sea_and_the_moon_has_no_forest() {
    let Some(studio) = with_real_files() else { return };
    for (name, range) in [
        ("mask_band.tif", (1750.0, 3523.0)),
        ("alpha_band.tif", (1751.0, 3522.0)),
        ("scaled.tif", (1741.0, 3523.0)),
        ("feet_prj.asc", (1741.0, 3523.0)),
    ] {
        studio.run(&format!("import ../cases/{name}"));
        let (low, high) = block_on(studio.0.heights()).unwrap().range();
        assert_eq!((low.floor(), high.ceil()), range, "{name}");
        assert!(studio.0.document().water().is_none(), "{name}");
    }
    assert_eq!(studio.run("import ../cases/planet_degrees.tif")["material"], "lunar");
    assert_eq!(studio.run("get sky.air"), 0.0);
    assert_eq!(studio.run("import ../cases/undeclared_void.tif")["voids"], 282);
}

#[test]
fn our_own_heightmaps_come_back_at_their_size_and_altitude() {
    let studio = Studio::new(&["terrain size=3000 height=500 base=120", "water level=300m"]);
    let land = block_on(studio.0.heights()).unwrap();
    let heightmap = |name: &str| ExportOptions {
        target: "heightmap".into(),
        name: name.into(),
        ..ExportOptions::default()
    };
    let folder = |target: &str| ExportOptions {
        target: target.into(),
        name: "out".into(),
        plants: Some(10),
        ..ExportOptions::default()
    };
    for (order, name) in [
        (heightmap("a.png"), "a.png"),
        (heightmap("a.r16"), "a.r16"),
        (heightmap("a.r32"), "a.r32"),
        (heightmap("a.exr"), "a.exr"),
        (heightmap("a.tif"), "a.tif"),
        (folder("unity"), "heights.raw"),
    ] {
        let again = Studio::new(&[]);
        again.offer(bundle(&studio, order).files);
        assert_eq!(warnings(&again, &format!("import {name}")), "", "{name}");
        let back = block_on(again.0.heights()).unwrap();
        assert_eq!(back.grid, land.grid, "{name}");
        assert!(
            back.heights.iter().zip(&land.heights).all(|(back, own)| (back - own).abs() < 0.01),
            "{name}"
        );
        assert_eq!(again.run("get water.level"), studio.run("get water.level"), "{name}");
    }
    let again = Studio::new(&[]);
    again.offer(bundle(&studio, ExportOptions { tiles: Some([2, 2]), ..heightmap("a.png") }).files);
    assert_eq!(again.run("import a_x1_y1.png")["size"], 1500.0);
    assert!((again.heights()[0] - land.at(64, 64)).abs() < 0.01);
}

/// A level sea under a cliff, with a level top.
fn with_a_cliff() -> Studio {
    let heights = Vec::from_iter((0..20 * 14).map(|at| if at % 20 + at / 20 < 15 { "0" } else { "400" }));
    let studio = Studio::new(&[]);
    studio.offer([(
        "cliff.asc".to_owned(),
        format!("ncols 20\nnrows 14\ncellsize 50\n{}", heights.join(" ")).into(),
    )]);
    studio.run("import cliff.asc");
    studio
}

#[test]
fn resampling_stays_between_the_samples() {
    let studio = with_a_cliff();
    for size in [15, 57, 200] {
        let files = bundle(
            &studio,
            ExportOptions {
                target: "heightmap".into(),
                name: "out.r32".into(),
                size: Some(size),
                ..ExportOptions::default()
            },
        );
        assert_eq!(files.manifest.range_m, [0.0, 400.0], "{size}");
    }
    studio.run("terrain resolution=200");
    assert_eq!(block_on(studio.0.heights()).unwrap().range(), (0.0, 400.0));

    let Some(studio) = with_real_files() else { return };
    studio.run("import ../cases/coast.tif");
    let (low, high) = block_on(studio.0.heights()).unwrap().range();
    studio.run("terrain resolution=513");
    let finer = block_on(studio.0.heights()).unwrap().range();
    assert!(finer.0 >= low && finer.1 <= high && finer.1 > high - 10.0, "{finer:?}");
}

#[test]
fn an_import_that_names_no_algorithm_keeps_the_first_resampling() {
    let studio = with_a_cliff();
    studio.run("terrain resolution=200");
    let mut document = studio.0.document().to_value();
    document["objects"][0]["source"]
        .as_object_mut()
        .unwrap()
        .retain(|key, _| key != "algorithm" && key != "crop");
    assert!(open(&studio, "old.burysu", document.to_string().as_bytes()).ok);
    let (low, high) = block_on(studio.0.heights()).unwrap().range();
    // As release 1.0 gives them.
    assert_eq!([low, high].map(|metres| (metres * 100.0).round() / 100.0), [-46.75, 446.69]);
}

#[test]
fn another_crop_keeps_every_edit_on_its_own_ground() {
    let studio = with_a_ramp();
    for line in [
        "import ramp.asc exaggeration=2",
        "sky sun_elevation=7",
        "material arctic",
        "water level=0.4",
        "brush raise radius=30 strength=1 50 40",
        "add cube at 80 4750 -20",
        "lock #3",
        "camera x=10 y=4250 z=30",
        "remember camera 1",
    ] {
        studio.run(line);
    }
    let sea = |studio: &Studio| {
        let datum = Datum { range: plain_range(studio), exaggeration: studio.0.document().exaggeration() };
        studio.0.document().water().unwrap().level.y(datum)
    };
    let (before, land, old_sea) = (studio.0.document(), block_on(studio.0.heights()).unwrap(), sea(&studio));

    // The centre moves 50 m east and 30 m south.
    let scene = || studio.ask(json!({ "type": "state" }))["scene"].as_u64().unwrap();
    let first = scene();
    studio.run("import ramp.asc crop=15,10,21,17 keep=yes");
    assert_eq!(scene(), first);
    let (after, cropped) = (studio.0.document(), block_on(studio.0.heights()).unwrap());
    assert_eq!((cropped.grid.sides(), after.sky()), ([21, 17], before.sky()));
    assert_eq!(after.terrain().material, before.terrain().material);
    assert_eq!(after.terrain().strokes[0].points[0], [0.0, 10.0]);
    assert_eq!(after.objects()[2].place.position().to_array(), [30.0, 9000.0, -50.0]);
    assert_eq!(
        [after.camera().eye(), after.memory().cameras[&1].eye()].map(|eye| eye.to_array()),
        [[-40.0, 8000.0, 0.0]; 2]
    );
    assert!((sea(&studio) - old_sea).abs() < 0.01);
    assert_eq!(cropped.at(0, 0), land.at(15, 10));
    assert!((cropped.at(10, 9) - land.at(25, 19)).abs() < 0.01, "the stroke");
    assert_eq!(after.terrain().source.as_ref().unwrap().altitudes, Some([1515.0, 3135.0]));

    // What the line names does change. The cube was at a true 4750 m.
    studio.run("import ramp.asc keep=yes exaggeration=auto material=desert sea=no");
    let after = studio.0.document();
    assert_eq!((studio.number("terrain.height"), after.water()), (3040.0, None));
    assert_eq!(after.objects()[1].place.position().to_array(), [80.0, 4750.0, -20.0]);
    assert_eq!(studio.run("get material.preset"), "desert");
}

/// Of land that no stage or stroke has changed.
fn plain_range(studio: &Studio) -> (f32, f32) {
    (studio.number("terrain.base"), studio.number("terrain.base") + studio.number("terrain.height"))
}
