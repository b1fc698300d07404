//! The formats that surveys publish, in files that are made here. `bench/survey_copies.py` has other programs write them.

use std::io::Cursor;

use burysu_formats::{Elevation, Encoding, ReadOptions, read_elevation};
use serde_json::json;

use crate::elevation::{assert_cell, read, read_with, voids};

const SIX: [f32; 6] = [10.0, 20.0, 30.0, -40.0, 50.0, 60.0];

#[track_caller]
fn assert_refused(files: &[(&str, &[u8])], words: &str) {
    let error = read_with(files, &ReadOptions::default()).unwrap_err().to_string();
    assert!(error.contains(words), "{error}");
}

#[track_caller]
fn assert_placed(land: &Elevation, expected: [f64; 6]) {
    let transform = &land.georeference.as_ref().unwrap()["transform"];
    assert!((0..6).all(|at| (transform[at].as_f64().unwrap() - expected[at]).abs() < 1e-6), "{transform}");
}

fn has_code(land: &Elevation, code: u16) -> bool {
    land.georeference.as_ref().unwrap()["geo_keys"].as_array().unwrap().contains(&json!(code))
}

/// From 0 to 1, and the same in every run.
fn random() -> impl FnMut() -> f64 {
    let mut state = 1_u64;
    move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 11) as f64 / (1_u64 << 53) as f64
    }
}

#[test]
fn xyz_is_the_same_land_however_it_is_written() {
    let write = |header: &str, line: &dyn Fn(f64, f64, f32) -> String| {
        let point = |at: usize| line(1000.5 + 2.0 * (at % 3) as f64, 507.5 - 5.0 * (at / 3) as f64, SIX[at]);
        header.to_owned() + &String::from_iter([4, 0, 5, 2, 3, 1].map(point))
    };
    for (name, text) in [
        ("a.xyz", write("", &|x, y, z| format!("  {x}  {y} {z}\r"))),
        ("a.asc", write("", &|x, y, z| format!("{x}, {y}, {z}\n\n"))),
        (
            "a.txt",
            write("\u{feff}Survey of 2024\nX;Y;Z\n", &|x, y, z| format!("{x};{y};{z}\r\n").replace('.', ",")),
        ),
        ("a.xyz", write("", &|x, y, z| format!("{x} {y} {z}\n").replace('.', ","))),
        (
            "a.csv",
            write("id,Northing,Easting,Elevation (m),note\n", &|x, y, z| format!("7,{y},{x},{z},\"a, b\"\n")),
        ),
        ("a.xyz", write("# depth y x\n", &|x, y, z| format!("{}\t{y}\t{x}\n", 100.0 - z))),
    ] {
        let land = read(&[(name, text.as_bytes())]);
        let shift = if text.contains("depth") { 100.0 } else { 0.0 };
        assert_eq!(land.samples, SIX.map(|height| height - shift), "{text}");
        assert_placed(&land, [999.5, 2.0, 0.0, 510.0, 0.0, -5.0]);
    }
}

#[test]
fn xyz_keeps_its_grid_despite_gaps_and_rounding() {
    // A diagonal corridor of arc seconds, printed to five places.
    let cells = (0..200).flat_map(|row| (row..row + 6).map(move |column| (column, row)));
    let line = |(x, y): (i32, i32)| {
        format!("{:.5},{:.5},{x}\n", 60.0 - f64::from(y) / 3600.0, 8.0 + f64::from(x) / 3600.0)
    };
    let land = read(&[("a.xyz", format!("lat,lon,ele\n{}", String::from_iter(cells.map(line))).as_bytes())]);
    assert_eq!((land.width, land.height, land.summary.nodata), (205, 200, 199 * 200));
    assert!(
        land.samples.iter().enumerate().all(|(at, &height)| height.is_nan() || height == (at % 205) as f32)
    );
    assert_cell(&land, [15.513, 30.948], "arc seconds");
    assert!(has_code(&land, 4326) && land.warnings.is_empty(), "{:?}", land.warnings);

    let land = read(&[("a.xyz", b"x,y,z\n0,9,\n9,9,2\n27,9,NaN\n0,0,4\n9,0,-9999\n27,0,6\n27,0,-9999")]);
    assert_eq!((voids(&land), land.summary.max), (vec![0, 2, 3, 5, 6], 6.0));
}

#[test]
fn bad_xyz_is_refused_with_its_cause() {
    let mut random = random();
    let site = String::from_iter(
        (0..400).map(|_| format!("{} {} 5\n", 5e5 + 99.0 * random(), 4e6 + 99.0 * random())),
    );
    for (text, words) in [
        ("0 0 1\n1 0 2\n0 1 3\n1 1", "line 4, \"1 1\", has too few"),
        ("0 0 1\n1 0 2\n0 1 3\n1 1 4O", "\"4O\" on line 4"),
        ("0,0,1\n1,0,2\n0,1,3\n#REF!,1,4", "\"#REF!\" on line 4"),
        ("0;0;1\n1;0;2\n0;1;3\n1;1;1,234", "ambiguous"),
        ("0 0 1\n1 0 2\n2 0 3", "one row or column"),
        ("0 0 1\n1 1 2\n2 nan 3", "no coordinate"),
        ("1,50,70,3\n2,51,70,3\n3,50,71,4", "number the points"),
        ("3\nwater\nO 0 0", "three numbers"),
        (&format!("{site}0 0 0"), "remove the strays"),
    ] {
        assert_refused(&[("a.xyz", text.as_bytes())], words);
    }
    assert_refused(&[("a.csv", b"1,2,3,4\n5,6,7,8\n1,2,3,4\n5,6,7,8")], "unknown file format");
}

#[derive(Clone, Copy, PartialEq)]
enum Packing {
    Plain,
    EvenChunks,
    /// As in a cloud-optimised file.
    CountedChunks,
}

/// LAS 1.2 in UTM zone 12, of x, y, z and the byte of the class.
fn las(points: &[([f64; 3], u8)], packing: Packing) -> Vec<u8> {
    let record = |owner: &str, number: u16, body: &[u8]| {
        let owner = format!("\0\0{owner:\0<16}");
        [owner.as_bytes(), &number.to_le_bytes(), &(body.len() as u16).to_le_bytes(), &[0; 32], body].concat()
    };
    let keys = [1_u16, 1, 0, 2, 1024, 0, 1, 1, 3072, 0, 1, 32612].map(u16::to_le_bytes);
    let items = laz::LazItemRecordBuilder::default_for_point_format_id(0, 0).unwrap();
    let scheme = match packing {
        Packing::CountedChunks => laz::LazVlrBuilder::new(items).with_variable_chunk_size().build(),
        _ => laz::LazVlrBuilder::new(items).with_fixed_chunk_size(1000).build(),
    };
    let mut scheme_bytes = Vec::new();
    scheme.write_to(&mut scheme_bytes).unwrap();
    let records = [
        record("LASF_Projection", 34735, keys.as_flattened()),
        record("laszip encoded", 22204, &scheme_bytes),
    ];
    let mut file = [&[0; 227], &records.concat()[..]].concat();
    for (at, bytes) in [
        (0, &b"LASF"[..]),
        (24, &[1, 2]),
        (94, &[227]),
        (96, &(file.len() as u32).to_le_bytes()),
        (100, &[2]),
        (104, &[128 * u8::from(packing != Packing::Plain), 20]),
        (107, &(points.len() as u32).to_le_bytes()),
        (131, [0.001, 0.001, 0.001, 5e5, 4e6].map(f64::to_le_bytes).as_flattened()),
    ] {
        file[at..][..bytes.len()].copy_from_slice(bytes);
    }
    let plain = Vec::from_iter(points.iter().flat_map(|&(point, class)| {
        let stored = point.map(|metres| ((metres * 1000.0).round() as i32).to_le_bytes());
        [stored.as_flattened(), &[0, 0, 9, class, 0, 0, 0, 0]].concat()
    }));
    if packing == Packing::Plain {
        return [file, plain].concat();
    }
    let start = file.len() as u64;
    let mut file = Cursor::new(file);
    file.set_position(start);
    let mut compressor = laz::LasZipCompressor::new(file, scheme).unwrap();
    match packing {
        Packing::CountedChunks => compressor.compress_chunks(plain.chunks(20 * 700)).unwrap(),
        _ => compressor.compress_many(&plain).unwrap(),
    }
    compressor.done().unwrap();
    compressor.into_inner().into_inner()
}

/// A steep plane, 40 m square, with as many returns from trees, and a few from below the ground.
fn wood(ground_class: u8, tree_class: u8) -> Vec<([f64; 3], u8)> {
    let mut random = random();
    let point = |at| {
        let [x, y] = [40.0 * random(), 40.0 * random()];
        let (above, class) = match at % 100 {
            0 => (-30.0, 7),
            2 => (-30.0, ground_class | 0x80),
            _ if at % 2 == 1 => (0.0, ground_class),
            _ => (40.0, tree_class),
        };
        ([x, y, 100.0 + 0.6 * x - 0.3 * y + above], class)
    };
    (0..3200).map(point).collect()
}

/// How far each sample is from the plane of [`wood`], the nearest first.
fn errors(land: &Elevation) -> Vec<f32> {
    let (width, cell) = (land.width as usize, land.cell_m.unwrap()[0] as f32);
    let plane =
        |at: usize| 88.0 + cell * (0.6 * ((at % width) as f32 + 0.5) + 0.3 * ((at / width) as f32 + 0.5));
    let errors = land.samples.iter().enumerate().map(|(at, height)| (height - plane(at)).abs());
    let mut errors = Vec::from_iter(errors.filter(|error| !error.is_nan()));
    errors.sort_by(f32::total_cmp);
    errors
}

#[test]
fn scattered_ground_points_give_smooth_slopes_and_a_pond_is_a_void() {
    let mut points = wood(2, 5);
    points.retain(|([x, y, _], _)| !(10.0..14.0).contains(x) || !(36.0..40.0).contains(y));
    let land = read(&[("a.las", &las(&points, Packing::Plain))]);
    assert_placed(&land, [5e5, 2.0, 0.0, 4e6 + 40.0, 0.0, -2.0]);
    assert!(has_code(&land, 32612));
    assert!([5, 6, 25, 26].iter().all(|at| voids(&land).contains(at)) && land.summary.nodata < 20);
    // Plain means of the cells would be decimetres out.
    let errors = errors(&land);
    assert!(errors[errors.len() * 98 / 100] < 0.005, "{errors:?}");
    for packing in [Packing::EvenChunks, Packing::CountedChunks] {
        assert_eq!(read(&[("a.laz", &las(&points, packing))]).summary, land.summary);
    }
}

#[test]
fn an_unclassified_cloud_gives_its_lowest_returns() {
    let land = read(&[("a.las", &las(&wood(1, 1), Packing::Plain))]);
    let errors = errors(&land);
    assert!(errors[errors.len() * 3 / 4] < 0.005, "{errors:?}");
    assert!(land.warnings.concat().contains("lowest return"));
}

#[test]
fn a_cloud_that_is_cut_or_claims_too_much_is_refused() {
    for packing in [Packing::Plain, Packing::EvenChunks] {
        let mut file = las(&wood(2, 5)[..200], packing);
        for length in [4, 100, 226, 300, file.len() - 30] {
            assert_refused(&[("a.las", &file[..length])], "truncated");
        }
        file[107..111].fill(255);
        assert_refused(&[("a.las", &file)], "truncated");
    }
    assert_refused(&[("a.las", &las(&[], Packing::Plain))], "there are none");
}

#[test]
fn a_header_says_how_bare_samples_lie() {
    let shorts = |bytes: fn(i16) -> [u8; 2]| SIX.map(|height| bytes(height as i16)).concat();
    let (little, big) = (shorts(i16::to_le_bytes), shorts(i16::to_be_bytes));
    let floats = SIX.map(f32::to_le_bytes).concat();
    let esri = |more: &str| {
        format!("NROWS 2\r\nNCOLS 3\r\nULXMAP 101.25\nULYMAP 203,75\nXDIM 2,5\nYDIM 2,5\n{more}")
    };
    let envi = "ENVI\nsamples = 3\nlines   = 2\ndescription = {\nlines = 9}\nheader offset = 1\ndata type = 4\n\
        byte order = 0\nmap info = {UTM, 2, 2, 102.5, 202.5,\n 2.5, 2.5, 12, South, WGS-84}";
    for (name, samples, header) in [
        ("a.dem", big.clone(), esri("BYTEORDER M\nNBITS 16")),
        (
            "a.bil",
            [&little[..6], &[7; 8], &little[6..], &[7; 8]].concat(),
            esri("byteorder I\nnbits 16\nnbands 2\ntotalrowbytes 14"),
        ),
        (
            "a.bip",
            little.chunks(2).flat_map(|pair| [pair, &[7, 7]].concat()).collect(),
            esri("byteorder I\nnbands 2"),
        ),
        ("a.bsq", [&[7; 3], &big[..], &[7; 12]].concat(), esri("byteorder M\nnbands 2\nskipbytes 3")),
        ("a.bil", floats.clone(), esri("nbits 32\nbyteorder I")),
        (
            "a.FLT",
            floats.clone(),
            "ncols 3\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 2.5\nbyteorder LSBFIRST".into(),
        ),
        ("a", [&[7], &floats[..]].concat(), envi.into()),
    ] {
        let land = read(&[(name, &samples), ("a.hdr", header.as_bytes())]);
        assert_eq!(
            (&land.samples[..], &land.sidecars[..]),
            (&SIX[..], &["a.hdr".to_owned()][..]),
            "{header}"
        );
        assert_placed(&land, [100.0, 2.5, 0.0, 205.0, 0.0, -2.5]);
        assert_eq!(has_code(&land, 32712), header == envi);
    }

    let header = esri("nbits 16");
    assert_refused(&[("a.bil", &little)], "in a .hdr file of the same name");
    assert_refused(&[("a.hdr", header.as_bytes())], "open the .bil");
    assert_refused(
        &[("a.bil", &little[..10]), ("a.hdr", header.as_bytes())],
        "has 10 bytes, and its header describes 12",
    );
    assert_refused(
        &[("a.bil", &little), ("a.hdr", b"ncols 3")],
        "a.hdr, which lies beside it, cannot be used: it has no nrows",
    );
    assert_eq!(read(&[("a.r16", &little[..8]), ("a.hdr", b"#?RADIANCE\n")]).width, 2);
}

#[test]
fn dted_runs_north_in_signed_magnitudes() {
    let mut file = format!("{:3428}", format!("{:47}00020003", "UHL10700000W0330000S06000300")).into_bytes();
    for posts in [[1, 0x8005, 0xFFFF], [4, -7_i16 as u16, 6]] {
        let record = [&[0xAA, 0, 0, 0, 0, 0, 0, 0], posts.map(u16::to_be_bytes).as_flattened()].concat();
        file.extend(&record);
        file.extend(record.iter().map(|&byte| u32::from(byte)).sum::<u32>().to_be_bytes());
    }
    let land = read(&[("a.dt1", &file)]);
    assert_eq!((voids(&land), &land.samples[1..]), (vec![0], &[6.0, -5.0, -7.0, 1.0, 4.0][..]));
    assert_placed(&land, [-70.0 - 1.0 / 120.0, 1.0 / 60.0, 0.0, -33.0 + 2.5 / 120.0, 0.0, -1.0 / 120.0]);
    assert_eq!(land.warnings, [""; 0]);
    assert_refused(&[("a.dt1", &file[..file.len() - 1])], "truncated");
    file[3437] += 1;
    assert!(read(&[("a.dt1", &file)]).warnings.concat().contains("checksum is wrong in 1 of"));
}

/// CDF-1 with `x`, `y` and `z(y, x)`, all of doubles.
fn netcdf(longitudes: [f64; 3]) -> Vec<u8> {
    let [x, y, z] = [b'x', b'y', b'z'].map(|letter| u32::from(letter) << 24);
    let word = |letters: &[u8; 4]| u32::from_be_bytes(*letters);
    let units = [12, 1, 5, word(b"unit"), word(b"s\0\0\0"), 2, 6, word(b"degr"), word(b"ee\0\0")];
    let header = |start: u32| {
        [
            &[word(b"CDF\x01"), 0, 10, 2, 1, x, 3, 1, y, 2, 0, 0, 11, 3][..],
            &[1, x, 1, 0],
            &units,
            &[6, 24, start],
            &[1, y, 1, 1, 0, 0, 6, 16, start + 24],
            &[1, z, 2, 1, 0, 0, 0, 6, 48, start + 40],
        ]
        .concat()
    };
    let values = [&longitudes[..], &[10.0, 11.0], &SIX.map(f64::from)].concat();
    let header = header(4 * header(0).len() as u32).into_iter().flat_map(u32::to_be_bytes);
    header.chain(values.into_iter().flat_map(f64::to_be_bytes)).collect()
}

#[test]
fn classic_netcdf_is_placed_by_its_coordinates() {
    let file = netcdf([350.0, 352.0, 354.0]);
    let land = read(&[("a.grd", &file)]);
    assert_eq!(land.samples, [&SIX[3..], &SIX[..3]].concat());
    assert_placed(&land, [-11.0, 2.0, 0.0, 11.5, 0.0, -1.0]);
    assert!(has_code(&land, 4326));
    assert_refused(&[("a.nc", &file[..file.len() - 8])], "truncated");
    assert_refused(&[("a.nc", &netcdf([0.0, 1.0, 9.0]))], "unevenly spaced");
}

#[test]
fn a_gsi_text_tile_is_placed_by_its_path() {
    let tile = format!("e{}\r\n", ",5.28".repeat(255)).repeat(256);
    let options = ReadOptions { encoding: Some(Encoding::Gsi), ..Default::default() };
    let land = read_elevation("dem/14/14547/6463.txt", tile.as_bytes(), &options).unwrap();
    assert_eq!((land.summary.nodata, land.samples[1]), (256, 5.28));
    // The tile is at 35.47 degrees north.
    assert_cell(&land, [7.791, 7.756], "Yokohama");
    assert_eq!(read(&[("dem_24-05-17.txt", tile.as_bytes())]).cell_m, None);
    assert_refused(&[("a.txt", &tile.as_bytes()[..9000])], "a whole tile has 256");
}

#[test]
fn what_is_not_read_is_refused_with_the_line_that_converts_it() {
    let mut jpeg_tiff = crate::elevation::plain_tiff("");
    let compression = jpeg_tiff.windows(4).position(|entry| entry == [3, 1, 3, 0]).unwrap();
    jpeg_tiff[compression + 8] = 7;
    for (name, bytes, words) in [
        (
            "in/my dem.img",
            &b"EHFA_HEADER_TAG"[..],
            r#"Imagine file; convert it with: gdal_translate "my dem.img" "my dem-converted.tif""#,
        ),
        (
            "a.tif",
            &jpeg_tiff,
            r#"JPEG compression; convert it with: gdal_translate "a.tif" "a-converted.tif""#,
        ),
        ("$HOME.adf", b"\0\0", "ArcInfo binary grid; convert it with: gdal_translate FILE converted.tif"),
        ("a.e57", b"ASTM-E57", r#"pdal translate "a.e57" "a-converted.laz""#),
    ] {
        assert_refused(&[(name, bytes)], words);
    }
}
