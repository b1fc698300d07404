//! Coordinate systems. The expected positions are PROJ's, through pyproj.

use std::io::ErrorKind;

use burysu_formats::{
    CoordinateSystem, Georeference, GlobeGrid, LatLon, ReadOptions, read_elevation, read_georeference,
    write_geotiff,
};
use serde_json::json;

const BRITISH: &str = r#"PROJCS["British_National_Grid",GEOGCS["GCS_OSGB_1936",DATUM["D_OSGB_1936",SPHEROID["Airy_1830",6377563.396,299.3249646]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],PARAMETER["False_Easting",400000.0],PARAMETER["False_Northing",-100000.0],PARAMETER["Central_Meridian",-2.0],PARAMETER["Scale_Factor",0.9996012717],PARAMETER["Latitude_Of_Origin",49.0],UNIT["Meter",1.0]]"#;
const LONG_ISLAND: &str = r#"PROJCS["Long_Island",GEOGCS["GCS_North_American_1983",DATUM["D_North_American_1983",SPHEROID["GRS_1980",6378137.0,298.257222101]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],PROJECTION["Lambert_Conformal_Conic"],PARAMETER["False_Easting",984250.0],PARAMETER["False_Northing",0.0],PARAMETER["Central_Meridian",-74.0],PARAMETER["Standard_Parallel_1",41.0333333333333],PARAMETER["Standard_Parallel_2",40.6666666666667],PARAMETER["Latitude_Of_Origin",40.1666666666667],UNIT["US survey foot",0.304800609601219]]"#;

fn at(latitude: f64, longitude: f64) -> LatLon {
    LatLon { latitude, longitude }
}

#[test]
fn a_system_is_read_from_a_code_a_proj_string_or_text_and_survives_a_geotiff() {
    for (text, place, expected, tolerance) in [
        ("EPSG:32612", at(36.1, -112.1), [400_983.053, 3_995_600.076], 0.01),
        ("+proj=utm +zone=12 +datum=WGS84", at(36.1, -112.1), [400_983.053, 3_995_600.076], 0.01),
        ("epsg:27700", at(56.7969, -5.0036), [216_671.846, 771_287.333], 0.1),
        (BRITISH, at(56.7969, -5.0036), [216_671.846, 771_287.333], 0.1),
        ("2056", at(46.558, 7.835), [2_630_394.130, 1_156_378.322], 0.1),
        (LONG_ISLAND, at(40.75, -73.98), [989_791.457, 212_522.519], 0.1),
        ("EPSG:3413", at(72.0, -40.0), [171_299.441, -1_957_961.570], 0.01),
        ("EPSG:3857", at(46.558, 7.835), [872_188.210, 5_870_224.496], 0.01),
        ("EPSG:26713", at(39.0, -105.0), [500_048.860, 4_316_569.820], 10.0),
        ("+proj=eqc +R=1737400", at(10.0, 20.0), [606_467.008, 303_233.504], 0.01),
    ] {
        let named = Georeference::new([expected[0], 1.0, 0.0, expected[1], 0.0, -1.0]).in_named_system(text);
        let file = write_geotiff(2, 2, &[1.0, 2.0, 3.0, 4.0], &named.unwrap()).unwrap();
        let stored = read_elevation("a.tif", &file, &ReadOptions::default()).unwrap().georeference.unwrap();
        let system = Georeference::from_json(&stored).unwrap().system().expect(text);
        let [x, y] = system.from_lat_lon(place).unwrap();
        assert!((x - expected[0]).hypot(y - expected[1]) < tolerance, "{text}: {x} {y}");
        assert!(system.to_lat_lon([x, y]).unwrap().distance(place, 6.4e6) < 0.02, "{text}");
    }
    for text in ["EPSG:1", "EPSG:4978", "Swiss", "+proj=nothing", "PROJCS[", "+proj=merc +to_meter=0"] {
        assert!(CoordinateSystem::parse(text).unwrap_err().to_string().contains(text), "{text}");
    }
}

#[test]
fn what_the_first_release_stored_still_lies_on_the_globe() {
    let stored = |keys: &[u16], transform: [f64; 6]| {
        let json = json!({ "transform": transform, "geo_keys": keys, "geo_doubles": [], "geo_ascii": "" });
        GlobeGrid::new(&Georeference::from_json(&json).unwrap(), [100, 100])
    };
    let utm = stored(&[1, 1, 0, 1, 3072, 0, 1, 32612], [400_978.053, 10.0, 0.0, 3_995_605.076, 0.0, -10.0]);
    assert!(utm.unwrap().to_lat_lon([0.0; 2]).unwrap().distance(at(36.1, -112.1), 6.4e6) < 0.01);
    let pacific = stored(&[1, 1, 0, 1, 1024, 0, 1, 2], [179.5, 0.01, 0.0, -16.0, 0.0, -0.01]).unwrap();
    let [column, row] = pacific.to_sample(at(-16.205, -179.795)).unwrap();
    assert!((column - 70.0).hypot(row - 20.0) < 1e-6, "{column} {row}");
    assert!(GlobeGrid::new(&Georeference::local([10.0; 2], [100; 2]), [100; 2]).is_none());
}

#[test]
fn a_photograph_is_placed_by_the_files_beside_it() {
    let place = read_georeference("maps/a.JPG", &[0xFF, 0xD8, 0xFF], |path| match path {
        "maps/a.JGW" => Ok("2\n0\n0\n-2\n216671.846\n771287.333".into()),
        "maps/a.prj" => Ok(BRITISH.into()),
        _ => Err(ErrorKind::NotFound.into()),
    });
    let grid = GlobeGrid::new(&place.unwrap().unwrap(), [10, 10]).unwrap();
    assert!(grid.to_lat_lon([0.0; 2]).unwrap().distance(at(56.7969, -5.0036), 6.4e6) < 0.1);
    assert_eq!(
        read_georeference("a.png", b"", |_| Err(ErrorKind::NotFound.into())).map(|p| p.is_none()),
        Ok(true)
    );
}
