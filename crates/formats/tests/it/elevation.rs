//! Elevation files that are made here: their voids, their units and the files beside them.

use std::io::{Cursor, ErrorKind};

use burysu_formats::{
    Elevation, Encoding, FormatError, Georeference, HeightUnit, ReadOptions, Sea, Sidecars, read_elevation,
    read_elevation_with, write_geotiff, write_png16,
};
use tiff::encoder::{TiffEncoder, colortype};
use tiff::tags::Tag;

const WGS84: &str = r#"GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],UNIT["degree",0.0174532925199433]]"#;
const MOON: &str =
    r#"GEOGCS["Moon",DATUM["Moon",SPHEROID["Moon",1737400.0,0.0]],UNIT["Degree",0.0174532925199433]]"#;
const SIX_HEIGHTS: [f32; 6] = [10.0, 20.0, 30.0, 40.0, 50.0, 60.0];

/// Reads the first file, with the others beside it.
pub fn read_with(files: &[(&str, &[u8])], options: &ReadOptions) -> Result<Elevation, FormatError> {
    let (name, bytes) = files[0];
    let sidecars = Sidecars::find(name, bytes, |wanted| {
        let found = files.iter().find(|(name, _)| *name == wanted);
        found.map(|(_, bytes)| bytes.to_vec()).ok_or(ErrorKind::NotFound.into())
    })?;
    read_elevation_with(name, bytes, &sidecars, options)
}

#[track_caller]
pub fn read(files: &[(&str, &[u8])]) -> Elevation {
    read_with(files, &ReadOptions::default()).unwrap()
}

pub fn voids(land: &Elevation) -> Vec<usize> {
    (0..land.samples.len()).filter(|&at| land.samples[at].is_nan()).collect()
}

/// 3 by 2 cells around a place.
fn grid([x, y]: [f64; 2], cell: f64, heights: &str) -> Vec<u8> {
    let (west, south) = (x - 1.5 * cell, y - cell);
    format!("ncols 3\nnrows 2\nxllcorner {west}\nyllcorner {south}\ncellsize {cell}\n{heights}").into()
}

pub fn plain_tiff(metadata: &str) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut file).unwrap();
    let mut image = encoder.new_image::<colortype::Gray32Float>(3, 2).unwrap();
    image.encoder().write_tag(Tag::Unknown(42112), metadata).unwrap();
    image.write_data(&SIX_HEIGHTS).unwrap();
    file.into_inner()
}

#[track_caller]
pub fn assert_cell(land: &Elevation, expected: [f64; 2], case: &str) {
    let cell = land.cell_m.unwrap();
    assert!((0..2).all(|axis| (cell[axis] / expected[axis] - 1.0).abs() < 1e-3), "{case}: {cell:?}");
}

#[test]
fn a_grid_from_a_spreadsheet_is_read_in_its_own_notation_or_refused() {
    let highest = |heights| read_elevation("a.asc", &grid([0.0; 2], 30.0, heights), &ReadOptions::default());
    for (heights, expected) in [
        ("1,250;2,5;3\n4;5;1.000,5", 1000.5),
        ("1,250 2.5 3\n4 5 6", 1250.0),
        ("1.250;2.5;3\n4;5;6", 6.0),
        ("1,250,3\n4,5,\u{2212}600", 250.0),
    ] {
        assert_eq!(highest(heights).map(|land| land.summary.max), Ok(expected), "{heights}");
    }
    for heights in ["1,250 2 3\n4 5 6", "1.250;2;3\n4;5;6"] {
        assert!(highest(heights).unwrap_err().to_string().contains("on line 6 is ambiguous"), "{heights}");
    }
}

#[test]
fn the_edge_of_an_upland_survey_is_no_sea_floor() {
    let lowest = |heights| {
        let mut land = read(&[("a.asc", &grid([0.0; 2], 30.0, heights))]);
        land.fill_voids();
        land.samples.into_iter().fold(f32::MAX, f32::min)
    };
    assert_eq!(lowest("NA 1000 3000\nNA 1000 3000"), 1000.0);
    assert!(lowest("NA 0 3000\nNA 0 3000") < 0.0);
    assert_eq!(lowest("NA -40 3000\nNA 0 3000"), -40.0);
}

#[test]
fn a_mask_beside_the_file_marks_voids() {
    let mut mask = Cursor::new(Vec::new());
    TiffEncoder::new(&mut mask)
        .unwrap()
        .write_image::<colortype::Gray8>(3, 2, &[255, 0, 255, 1, 255, 0])
        .unwrap();
    let land = read(&[("a.tif", &plain_tiff("")), ("a.tif.msk", mask.get_ref())]);
    assert_eq!(
        (voids(&land), land.summary.max, &land.sidecars[..]),
        (vec![1, 5], 50.0, &["a.tif.msk".to_owned()][..])
    );

    let other = write_png16(2, 2, &[1, 2, 3, 4]).unwrap();
    let error = read_with(&[("a.png", &other), ("a.png.msk", mask.get_ref())], &ReadOptions::default());
    assert!(error.unwrap_err().to_string().starts_with("a.png.msk"));
}

#[test]
fn transparent_pixels_are_voids() {
    use png::ColorType::{GrayscaleAlpha, Indexed, Rgb};
    for (colour, pixels, transparency) in [
        (GrayscaleAlpha, &[9, 255, 0, 0, 8, 1, 7, 255][..], &[][..]),
        (Rgb, &[9, 9, 9, 0, 0, 0, 8, 8, 8, 7, 7, 7], &[0; 6]),
        (Indexed, &[1, 0, 1, 2], &[0, 255]),
    ] {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 2, 2);
        encoder.set_color(colour);
        if colour == Indexed {
            encoder.set_palette(&[0, 0, 0, 9, 9, 9, 7, 7, 7]);
        }
        if !transparency.is_empty() {
            encoder.set_trns(transparency);
        }
        encoder.write_header().unwrap().write_image_data(pixels).unwrap();
        let land = read(&[("a.png", &file)]);
        assert_eq!((voids(&land), land.summary.min), (vec![1], 7.0), "{colour:?}");
    }
}

#[test]
fn japanese_tiles_hold_signed_centimetres() {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 2, 2);
    encoder.set_color(png::ColorType::Rgb);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&[5, 195, 0, 128, 0, 0, 255, 254, 112, 0, 0, 1])
        .unwrap();
    assert!(read(&[("a.png", &file)]).warnings.concat().contains("set the encoding to gsi"));
    let options = ReadOptions { encoding: Some(Encoding::Gsi), ..Default::default() };
    let land = read_elevation("a.png", &file, &options).unwrap();
    assert_eq!(land.summary.corners, [Some(3776.0), None, Some(-4.0), Some(0.01_f32.into())]);
}

#[test]
fn scale_offset_and_unit_give_metres() {
    let item = |role: &str, value: &str| format!(r#"<Item name="X" sample="0" role="{role}">{value}</Item>"#);
    for (items, range) in [
        (item("offset", "100"), [110.0, 160.0]),
        (item("scale", "0.5") + &item("offset", "-8") + &item("unittype", "km"), [-3000.0, 22_000.0]),
        (item("scale", "-2"), [-120.0, -20.0]),
    ] {
        let land = read(&[("a.tif", &plain_tiff(&items))]);
        assert_eq!([land.summary.min, land.summary.max], range, "{items}");
        let [scale, offset] = land.unit.to_metres().unwrap();
        assert!(scale > 0.0);
        assert_eq!(Some(f64::from(land.samples[0]) * scale + offset), land.summary.corners[0]);
    }
}

#[test]
fn radii_become_heights_and_another_body_has_no_sea() {
    let radii = grid([10.0, 0.0], 0.01, "1737000 1737400 1738400\n1737400 1737400 1737400");
    let land = read(&[("a.asc", &radii), ("a.prj", MOON.as_bytes())]);
    assert_eq!((land.summary.min, land.summary.max, land.sea), (-400.0, 1000.0, Sea::OffEarth));
    assert_cell(&land, [303.23; 2], "the Moon");
}

#[test]
fn undeclared_voids_are_found_unless_the_land_reaches_them() {
    for (heights, expected) in [
        ("5 -32768 7\n8 9 900", vec![1]),
        ("-32767 -32768 -9999\n8 9 3.4028235e38", vec![0, 1, 2, 5]),
        ("0.1 0.2 -9999\n0.3 65535 0.5", vec![2, 4]),
        ("-9999 -9950 -9000\n-8000 -7000 -6000", vec![]),
        ("-999 -700 0\n100 200 300", vec![]),
    ] {
        assert_eq!(voids(&read(&[("a.asc", &grid([0.0; 2], 30.0, heights))])), expected, "{heights}");
    }
    let unguessed = ReadOptions { nodata: Some(f64::NAN), ..Default::default() };
    let land = read_elevation("a.asc", &grid([0.0; 2], 30.0, "5 -9999 7\n8 9 9"), &unguessed).unwrap();
    assert_eq!(land.summary.min, -9999.0);
    assert_eq!(read(&[("a.png", &write_png16(2, 2, &[0, 1, 2, 65535]).unwrap())]).summary.nodata, 0);
}

#[test]
fn without_a_prj_the_relief_tells_degrees_from_metres() {
    for (place, cell, heights, south) in [
        ([0.075, 0.05], 0.05, "12 12.1 12.2\n12 12 12", 0.05),
        ([30.0, 45.0], 0.02, "12 12.1 12.2\n12 12 12", 0.02),
        ([1.5, 1.0], 1.0, "100 200 300\n400 500 600", 1.0),
        ([30.0, 45.0], 0.05, "12 20 90\n12 12 12", 5556.6),
        ([30.0, 45.0], 0.25, "120 200 900\n120 120 120", 27_783.0),
        ([30.0, 45.0], 1.0 / 3600.0, "3 3 3\n3 3 3", 30.87),
    ] {
        // The crop leaves out the highest ground, which must not change the guess.
        let options = ReadOptions { crop: Some([0, 0, 2, 2]), ..Default::default() };
        let found =
            read_elevation("a.asc", &grid(place, cell, heights), &options).unwrap().cell_m.unwrap()[1];
        assert!((found / south - 1.0).abs() < 1e-3, "{cell}: {found}");
    }
}

#[test]
fn each_projection_gives_cells_as_they_measure_on_the_ground() {
    let projected = |method: &str, parameters: &[(&str, f64)]| {
        let list = String::from_iter(
            parameters.iter().map(|(name, value)| format!(r#"PARAMETER["{name}",{value}],"#)),
        );
        format!(r#"PROJCS["Map",{WGS84},PROJECTION["{method}"],{list}UNIT["metre",1]]"#)
    };
    let second_version = r#"PROJCRS["Map",BASEGEOGCRS["Mars",DATUM["Mars",ELLIPSOID["Mars",3396.19,0,LENGTHUNIT["km",1000]]]],
        CONVERSION["Map",METHOD["Equidistant Cylindrical"],
            PARAMETER["Latitude of 1st standard parallel",30,ANGLEUNIT["degree",0.0174532925199433]]],
        CS[Cartesian,2],AXIS["(E)",east,LENGTHUNIT["metre",1]],AXIS["(N)",north,LENGTHUNIT["metre",1]]]"#;
    // Each place lies at 60 degrees north, and the lengths are those of PROJ's geodesics.
    for (prj, y, cell) in [
        (projected("Plate_Carree", &[("False_Northing", 1e6)]), 7_679_169.0, [50.126, 100.083]),
        (projected("Mercator", &[("Standard_Parallel_1", 0.0)]), 8_362_699.0, [50.126, 50.126]),
        (projected("Mercator_Auxiliary_Sphere", &[]), 8_399_738.0, [50.126, 50.042]),
        (
            projected("Cylindrical_Equal_Area", &[("standard_parallel_1", 30.0)]),
            6_351_420.0,
            [57.832, 172.915],
        ),
        (projected("Polar_Stereographic", &[("latitude_of_origin", 70.0)]), -3_323_160.0, [96.207, 96.207]),
        (second_version.to_owned(), 3_556_482.0, [57.735, 100.0]),
    ] {
        let land = read(&[("a.asc", &grid([0.0, y], 100.0, "1 2 3\n4 5 6")), ("a.prj", prj.as_bytes())]);
        assert_cell(&land, cell, &prj);
        let place = Georeference::from_json(&land.georeference.unwrap()).unwrap();
        assert_cell(&read(&[("b.tif", &write_geotiff(3, 2, &SIX_HEIGHTS, &place).unwrap())]), cell, &prj);
    }
}

#[test]
fn a_prj_gives_the_units_across_and_up() {
    let feet = format!(r#"PROJCS["Map",{WGS84},PROJECTION["Transverse_Mercator"],UNIT["Foot",0.3048]]"#);
    for (prj, cell, highest) in [
        (feet.clone(), 30.48, 304.8),
        (format!(r#"{feet},VERTCS["Up",PARAMETER["Direction",1.0],UNIT["Meter",1.0]]"#), 30.48, 1000.0),
        (
            format!(r#"COMPD_CS["Both",{feet},VERT_CS["Depth",UNIT["metre",1],AXIS["Depth",DOWN]]]"#),
            30.48,
            -100.0,
        ),
        (
            "Projection    UTM\r\nZone 12\r\nDatum NAD83\r\nZunits 100\r\nUnits METERS\r\nParameters".into(),
            100.0,
            10.0,
        ),
        ("Projection STATEPLANE\nZunits METERS\nUnits FEET".into(), 30.48, 1000.0),
    ] {
        let land = read(&[
            ("A.ASC", &grid([5e5, 4e6], 100.0, "100 200 300\n400 500 1000")),
            ("A.PRJ", prj.as_bytes()),
        ]);
        assert_cell(&land, [cell; 2], &prj);
        assert!((land.summary.max - highest).abs() < 1e-9, "{prj}: {}", land.summary.max);
    }
    for damaged in [&feet[..feet.len() - 9], "Dear diary", "", &"A[".repeat(100_000)] {
        let files = [("a.asc", &grid([0.0; 2], 9.0, "1 2 3 4 5 6")[..]), ("a.prj", damaged.as_bytes())];
        assert!(read_with(&files, &ReadOptions::default()).unwrap_err().to_string().starts_with("a.prj"));
    }
}

#[test]
fn a_world_file_places_a_picture_whichever_way_up_it_lies() {
    let tiff = plain_tiff("");
    for (name, text) in [
        ("a.tfw", "2.5\n0\n0\n-4\n1001.25\n1998\n"),
        ("a.tifw", "\u{feff}2,5\r\n0\r\n0\r\n\u{2212}4\r\n1001,25\r\n1998\r\n\r\n"),
        ("a.wld", "  2.5E+0 (cell)\n0.0\n0.0\n-4.0\n1,001.25\n1,998"),
    ] {
        let land = read(&[("a.tif", &tiff), (name, text.as_bytes())]);
        assert_eq!(
            land.georeference.unwrap()["transform"],
            serde_json::json!([1000.0, 2.5, 0.0, 2000.0, 0.0, -4.0])
        );
    }
    let (picture, options) = (
        write_png16(3, 2, &[1, 2, 3, 4, 5, 6]).unwrap(),
        ReadOptions { crop: Some([0, 0, 2, 2]), ..Default::default() },
    );
    for (steps, kept) in [
        ("5\n0\n0\n5", [4.0, 5.0, 1.0, 2.0]),
        ("-5\n0\n0\n-5", [3.0, 2.0, 6.0, 5.0]),
        ("-5\n0\n0\n5", [6.0, 5.0, 3.0, 2.0]),
    ] {
        let land =
            read_with(&[("a.png", &picture), ("a.pgw", format!("{steps}\n900\n900").as_bytes())], &options)
                .unwrap();
        assert_eq!(
            (&land.samples[..], land.summary.corners),
            (&kept[..], kept.map(|height| Some(height.into())))
        );
        assert_eq!(land.unit, HeightUnit::Metres { scale: 1.0, offset: 0.0 });
    }
    let error = read_with(&[("a.tif", &tiff), ("a.tfw", b"1\n0\n0\n-1\n5")], &ReadOptions::default());
    assert!(error.unwrap_err().to_string().contains("a world file has six"));
}

#[test]
fn an_aux_xml_says_what_a_png_cannot() {
    let pam = format!(
        r#"<PAMDataset><SRS>{}</SRS><GeoTransform> 1.0e+01, 1.0e-02, 0.0, 1.0e-02, 0.0, -1.0e-02</GeoTransform>
        <PAMRasterBand band="1"><NoDataValue>7</NoDataValue><Offset>-50</Offset><Scale>0.5</Scale></PAMRasterBand></PAMDataset>"#,
        MOON.replace('"', "&quot;")
    );
    let land = read(&[
        ("a.png", &write_png16(2, 2, &[7, 100, 200, 60_000]).unwrap()),
        ("a.png.aux.xml", pam.as_bytes()),
    ]);
    assert_eq!(land.summary.corners, [None, Some(0.0), Some(50.0), Some(29_950.0)]);
    assert_cell(&land, [303.23; 2], "the Moon");
}

#[test]
fn an_srtm_tile_that_was_cut_to_a_square_length_is_refused() {
    let tile = |width: usize, samples: usize| {
        let height = |at: usize| {
            900.0 + 400.0 * ((at % width) as f32 / 37.0).sin() * ((at / width) as f32 / 29.0).cos()
        };
        Vec::from_iter((0..samples).flat_map(|at| (height(at) as i16).to_be_bytes()))
    };
    let options = ReadOptions::default();
    for (width, side) in [(1201, 1200), (1201, 1000), (1201, 601), (1201, 31), (3601, 1201)] {
        let error = read_elevation("N44W072.hgt", &tile(width, side * side), &options).unwrap_err();
        assert!(error.to_string().contains("truncated"), "{width} cut to {side}: {error}");
    }
    for side in [121, 1201] {
        assert_eq!(
            read_elevation("N44W072.hgt", &tile(side, side * side), &options).unwrap().width,
            side as u32
        );
    }
}
