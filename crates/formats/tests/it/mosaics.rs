//! Mosaics and archives.

use std::borrow::Cow;
use std::io::{self, ErrorKind, Write};

use burysu_formats::{
    Area, Elevation, Files, Georeference, GlobeGrid, LatLon, ReadOptions, Survey, WebTiles, read_elevation,
    write_geotiff, write_png8,
};
use burysu_scene::write_zip;

const UTM: &str = "EPSG:32612";

struct Memory<'a>(&'a [(&'a str, Vec<u8>)]);

impl Files for Memory<'_> {
    fn read(&self, path: &str) -> io::Result<Cow<'_, [u8]>> {
        Ok(self.0.iter().find(|(name, _)| *name == path).ok_or(ErrorKind::NotFound)?.1.as_slice().into())
    }

    fn list(&self, _: &str) -> io::Result<Option<Vec<String>>> {
        Ok(None)
    }
}

fn read_part(
    files: &[(&str, Vec<u8>)],
    options: &ReadOptions,
    area: Option<Area>,
) -> Result<Elevation, String> {
    let inputs = Vec::from_iter(files.iter().map(|(name, _)| *name));
    let read = Survey::open(&inputs, &Memory(files), options).and_then(|survey| survey.read(options, area));
    read.map(|surveyed| surveyed.elevation).map_err(|error| error.to_string())
}

fn read(files: &[(&str, Vec<u8>)]) -> Result<Elevation, String> {
    read_part(files, &ReadOptions::default(), None)
}

/// Hills about 3 km apart, on a slope, with no break at the antimeridian.
fn ground(LatLon { latitude, longitude }: LatLon) -> f32 {
    let east = longitude.rem_euclid(360.0);
    (1000.0 + 100.0 * (east * 170.0).sin() * (latitude * 200.0).cos() + 900.0 * (east * 3.0).sin()) as f32
}

fn truth(place: &Georeference, size: [u32; 2]) -> Vec<f32> {
    let grid = GlobeGrid::new(place, size).unwrap();
    let samples = (0..size[0] * size[1]).map(|at| [at % size[0], at / size[0]].map(f64::from));
    samples.map(|sample| ground(grid.to_lat_lon(sample).unwrap())).collect()
}

fn tile(crs: &str, [west, north]: [f64; 2], cell: f64, size: [u32; 2]) -> Vec<u8> {
    let place = Georeference::new([west, cell, 0.0, north, 0.0, -cell]).in_named_system(crs).unwrap();
    write_geotiff(size[0], size[1], &truth(&place, size), &place).unwrap()
}

/// Of 30 m cells, from a column and a row.
fn utm(column: u32, row: u32, size: [u32; 2]) -> Vec<u8> {
    tile(UTM, [4e5 + 30.0 * f64::from(column), 4e6 - 30.0 * f64::from(row)], 30.0, size)
}

/// In metres, over the samples that are no voids.
fn worst_error(land: &Elevation) -> f32 {
    let place = Georeference::from_json(land.georeference.as_ref().unwrap()).unwrap();
    let errors = truth(&place, [land.width, land.height]).into_iter().zip(&land.samples);
    errors.map(|(truth, sample)| (truth - sample).abs()).fold(0.0, f32::max)
}

#[test]
fn tiles_of_one_grid_read_as_the_file_that_they_were_cut_from() {
    let whole = utm(0, 0, [61, 47]);
    // They meet, share an edge and overlap.
    let tiles = [
        ("d.tif", utm(25, 20, [36, 27])),
        ("a.tif", utm(0, 0, [30, 21])),
        ("b.tif", utm(30, 0, [31, 20])),
        ("c.tif", utm(0, 20, [31, 27])),
    ];
    for (crop, longest_side, tolerance) in [
        (None, None, 0.0),
        (Some([29, 19, 9, 7]), None, 0.0),
        (None, Some(17), 3e-4),
        (Some([3, 5, 50, 40]), Some(9), 3e-4),
    ] {
        let options = ReadOptions { crop, longest_side, ..ReadOptions::default() };
        let (joined, expected) =
            (read_part(&tiles, &options, None).unwrap(), read_elevation("a.tif", &whole, &options).unwrap());
        assert_eq!((&joined.georeference, &joined.warnings), (&expected.georeference, &Vec::new()));
        assert_eq!(joined.samples.len(), expected.samples.len());
        assert!(
            joined.samples.iter().zip(&expected.samples).all(|(a, b)| (a - b).abs() <= tolerance),
            "{options:?}"
        );
        assert_eq!(joined.summary, expected.summary);
    }
}

#[test]
fn other_cells_and_projections_leave_no_seam() {
    let coarse = |column: f64| tile(UTM, [4e5 + column * 30.0, 4e6], 90.0, [10, 20]);
    let land =
        read(&[("b.tif", coarse(40.0)), ("a.tif", utm(0, 0, [40, 60])), ("c.tif", coarse(70.0))]).unwrap();
    assert_eq!((land.width, land.height, land.summary.nodata), (100, 60, 0));
    // Half a coarse cell of slope would be 9 m.
    assert!(worst_error(&land) < 1.5, "{}", worst_error(&land));

    let degrees = tile("EPSG:4326", [-112.105, 36.145], 0.0005, [50, 50]);
    let land = read(&[("a.tif", utm(0, 0, [40, 40])), ("b.tif", degrees)]).unwrap();
    assert!(
        land.width > 90 && land.cell_m == Some([30.0; 2]) && worst_error(&land) < 0.5,
        "{}",
        worst_error(&land)
    );
    assert!(land.samples.len() - land.summary.nodata > 7000);
    assert!(land.warnings.iter().any(|warning| warning.contains("resampled") && warning.contains("b.tif")));
}

#[test]
fn tiles_join_across_the_antimeridian() {
    let degrees = |west| tile("EPSG:4326", [west, -16.0], 0.001, [21, 21]);
    let land = read(&[("east.tif", degrees(-180.0005)), ("west.tif", degrees(179.9795))]).unwrap();
    assert_eq!((land.width, land.summary.nodata), (41, 0));
    assert!(worst_error(&land) < 1e-3);
}

#[test]
fn gaps_and_strangers_are_named() {
    let corner =
        [("a.tif", utm(0, 0, [10; 2])), ("b.tif", utm(10, 0, [10; 2])), ("c.tif", utm(0, 10, [10; 2]))];
    let land = read(&corner).unwrap();
    assert!(land.summary.nodata == 100 && land.warnings[0].contains("gaps in 25.0%"), "{:?}", land.warnings);
    let twice = read(&[("a.tif", utm(0, 0, [10; 2])), ("b.tif", utm(0, 0, [10; 2]))]).unwrap();
    assert!(twice.warnings[0].contains("nothing was used of a.tif"));
    for (stranger, cause) in [
        (utm(1000, 0, [10; 2]), "a.tif, b.tif, c.tif and x.tif lie far apart, about 30.0 km"),
        (tile("EPSG:32755", [5e5, 6e6], 30.0, [10; 2]), "and x.tif lie far apart"),
        (tile("+proj=eqc +R=1737400", [0.0; 2], 30.0, [10; 2]), "x.tif lie on different bodies"),
        (b"ncols 2\nnrows 2\n1 2 3 4".into(), "no position on a map for x.tif"),
        (utm(10, 10, [10; 2])[..20].into(), "x.tif: the TIFF is truncated"),
    ] {
        let error = read(&[&corner[..], &[("x.tif", stranger)]].concat()).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_centre_and_a_width_keep_a_square() {
    let centre = LatLon { latitude: 36.132, longitude: -112.1 };
    let area = |centre, width_m| Some(Area { centre, width_m });
    let options = ReadOptions::default();
    let scattered =
        [("a.tif", utm(0, 0, [30, 60])), ("b.tif", utm(30, 0, [30, 60])), ("far.tif", utm(9000, 0, [9, 9]))];
    for files in [&[("a.tif", utm(0, 0, [60; 2]))][..], &scattered] {
        let land = read_part(files, &options, area(centre, 600.0)).unwrap();
        assert_eq!((land.width, land.height, land.warnings.len()), (21, 21, 0));
        assert!(land.centre().unwrap().distance(centre, 6.4e6) < 22.0 && worst_error(&land) < 1e-3);
        assert!(
            read_part(files, &options, area(centre, 9000.0)).unwrap().warnings[0].contains("1770 by 1770 m")
        );
    }
    let error = read_part(&scattered[..2], &options, area(LatLon { longitude: 112.1, ..centre }, 600.0));
    assert!(error.unwrap_err().contains("off the land, which lies around 36.13"));
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn an_archive_gives_its_tiles_with_their_sidecars_and_without_its_litter() {
    let grid = b"ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 100\n1 2 3 4".to_vec();
    let feet = br#"LOCAL_CS["Site",UNIT["Foot",0.3048]]"#.to_vec();
    let preview = write_png8(2, 2, &[9; 12]).unwrap();
    let zip = write_zip([
        ("s/A.ASC", grid.clone()),
        ("s/a.Prj", feet.clone()),
        ("__MACOSX/s/._A.ASC", vec![0; 9]),
        ("s/README.txt", b"Hello".into()),
        ("s/look.png", preview),
    ]);
    let members = [gzip(&grid[..9]), gzip(&grid[9..])].concat();
    for files in [&[("a.zip", zip)][..], &[("a.asc.gz", members), ("a.prj.gz", gzip(&feet))]] {
        assert_eq!(read(files).unwrap().cell_m, Some([30.48; 2]));
    }
    let inner = |column| write_zip([("t.tif", utm(column, 0, [5; 2])), ("t_num.tif", utm(0, 0, [50; 2]))]);
    let land = read(&[("all.zip", write_zip([("1.zip", inner(0)), ("2.zip", inner(5))]))]).unwrap();
    assert!(land.width == 10 && worst_error(&land) == 0.0);
}

#[test]
fn a_bad_archive_is_refused_by_its_cause() {
    let good = write_zip([("a.tif", utm(0, 0, [5; 2]))]);
    let claiming = |size: u32| {
        let record = good.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
        [&good[..record + 24], &size.to_le_bytes(), &good[record + 28..]].concat()
    };
    let packed = gzip(&utm(0, 0, [5; 2]));
    for (bytes, cause) in [
        (claiming(3 << 30), "more than the limit of 1024 MiB"),
        (claiming(10), "does not unpack to its stated 10 bytes"),
        (good[..good.len() - 9].into(), "truncated"),
        (
            write_zip([("xx/a.tif", [0])])
                .iter()
                .map(|&byte| if byte == b'x' { b'.' } else { byte })
                .collect(),
            "outside itself",
        ),
        (write_zip([("notes.txt", "Hello")]), "no elevation file and no scene, only notes.txt"),
        (write_zip([("a.img", "EHFA_HEADER_TAG")]), "a.img: unsupported file format: this is an ERDAS"),
        ((0..3).fold(good.clone(), |inner, _| write_zip([("a.zip", inner)])), "more than 3 deep"),
        (packed[..packed.len() - 20].into(), "gzip file is truncated"),
    ] {
        let error = read(&[("a.zip", bytes)]).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
#[ignore = "long"]
fn a_gzip_bomb_is_refused() {
    let bomb = gzip(&vec![0; 1 << 24]).repeat(65);
    assert!(read(&[("a.hgt.gz", bomb)]).unwrap_err().contains("more than the limit"));
}

#[test]
fn a_place_takes_few_tiles_at_any_width() {
    let tiles = |latitude, width_m, samples| {
        WebTiles::of(Area { centre: LatLon { latitude, longitude: 7.96 }, width_m }, samples)
    };
    // The slippy-map formula gives 13/4277/2895 for the place itself.
    let eiger = tiles(46.56, 12e3, None).unwrap().addresses;
    assert!(eiger.iter().any(|tile| tile.url("{z}/{x}/{y}") == "13/4277/2895"), "{eiger:?}");
    for width in (0..100).map(|step| 100.0 * 1.1f64.powi(step)) {
        assert!(tiles(46.56, width, None).unwrap().addresses.len() <= 36);
        assert!(tiles(46.56, width, Some(4097)).unwrap().addresses.len() <= 324);
    }
    assert!(tiles(88.0, 1e3, None).is_err() && tiles(0.0, 1e7, None).is_err());
}
