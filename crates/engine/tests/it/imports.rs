use burysu_engine::{HeightmapFormat, Reply};
use burysu_formats::{read_elevation, write_png16};
use pollster::block_on;

use crate::Studio;

fn levels(count: u32) -> Vec<u16> {
    (0..count).map(|sample| (sample.wrapping_mul(2_654_435_761) >> 17) as u16 + 999).collect()
}

fn open(studio: &Studio, name: &str, bytes: &[u8]) -> Reply {
    block_on(studio.0.open(name, bytes, &Default::default()))
}

fn exported(studio: &Studio) -> Vec<f32> {
    let file = block_on(studio.0.export_heightmap(HeightmapFormat::Png, None)).unwrap();
    read_elevation("out.png", &file.bytes, &Default::default()).unwrap().samples
}

#[test]
fn sixteen_bits_come_back_exactly_even_through_a_saved_file() {
    for (columns, rows) in [(200, 131), (33, 70), (2, 2)] {
        let (studio, reopened, levels) = (Studio::new(&[]), Studio::new(&[]), levels(columns * rows));
        let reply = open(&studio, "in.png", &write_png16(columns, rows, &levels).unwrap());
        assert!(reply.warnings.iter().any(|warning| warning.contains("assumed")), "{reply:?}");
        assert!(open(&reopened, "saved.burysu", studio.0.document().to_file().as_bytes()).ok);
        assert!(exported(&reopened).into_iter().eq(levels.into_iter().map(f32::from)), "{columns}x{rows}");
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
