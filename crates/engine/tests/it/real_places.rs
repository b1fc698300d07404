//! Drapes, tracks, labels, contours and the true sun, on land that knows where it lies.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::rc::Rc;

use burysu_engine::{Mark, Picture, Tier};
use burysu_formats::{Georeference, read_georeference, write_geotiff, write_png8};
use burysu_scene::shared_copy;
use pollster::block_on;
use serde_json::{Value, json};

use crate::Studio;

/// A cone 1,000 m high on 65 by 49 cells of 50 m, in UTM zone 19 with its north-west corner at 315000, 4906000.
/// That is 2.3° west of the zone's meridian, where true north lies 1.6° east of the grid's.
fn survey(files: &[(&str, &[u8])]) -> Studio {
    let cone = |at: u32| 1000.0 - 20.0 * ((at % 65) as f32 - 32.0).hypot((at / 65) as f32 - 24.0);
    let place = Georeference::new([315_000.0, 50.0, 0.0, 4_906_000.0, 0.0, -50.0])
        .in_named_system("EPSG:32619")
        .unwrap();
    let land = write_geotiff(65, 49, &Vec::from_iter((0..65 * 49).map(cone)), &place).unwrap();
    let files = files.iter().map(|&(name, bytes)| (name.to_owned(), bytes.to_vec()));
    let files = BTreeMap::from_iter(files.chain([("land.tif".to_owned(), land)]));
    let studio = Studio::new(&[]);
    studio.0.read_files_with(move |name, _| files.get(name).cloned().ok_or(ErrorKind::NotFound.into()));
    studio.script("import land.tif\nplants off\nmaterial crags=0");
    studio
}

/// Of the cone's tip, and of the place 1,000 m east and 500 m south of it on the grid. From PROJ 9.
const SUMMIT: [f64; 2] = [44.273_111_6, -71.297_759_6];
const BESIDE: [f64; 2] = [44.268_864_9, -71.285_064_7];

#[track_caller]
fn assert_near(found: &Value, wanted: &[f64], tolerance: f64) {
    let found = Vec::from_iter(found.as_array().unwrap().iter().map(|number| number.as_f64().unwrap()));
    assert!(
        found.iter().zip(wanted).all(|(own, other)| (own - other).abs() < tolerance),
        "{found:?} {wanted:?}"
    );
}

#[track_caller]
fn assert_refused(studio: &Studio, line: &str, cause: &str) {
    let before = studio.0.document();
    let error = studio.reply(line).error.unwrap_or_default();
    assert!(error.contains(cause) && studio.0.document() == before, "{line}: {error}");
}

#[track_caller]
fn assert_replays(studio: &Studio) {
    let again = Studio::new(&[]);
    again.script(&studio.0.transcript());
    assert!(again.0.document() == studio.0.document());
}

fn first_point(studio: &Studio, id: u32) -> Value {
    let points = studio.run(&format!("get #{id}.points"));
    json!([points[0]["x"], points[0]["z"]])
}

#[test]
fn latitude_and_longitude_serve_wherever_a_place_does() {
    let studio = survey(&[]);
    assert_near(&studio.run("get lat_lon at 0 0"), &SUMMIT, 1e-6);
    let [north, east] = BESIDE;
    for (id, place) in (2..).zip([format!("{north}N {}W", -east), format!("{north}, {east}")]) {
        studio.run(&format!("add label Hut at {place}"));
        assert_near(&first_point(&studio, id), &[1000.0, 500.0], 0.2);
        assert_near(&json!([studio.run(&format!("get height at {place}"))]), &[552.8], 3.0);
    }
    studio.run("add label Metres at 44.3 -71.3");
    assert_near(&first_point(&studio, 4), &[44.3, -71.3], 1e-3);
    assert_refused(&studio, "add label Far at 46N 8E", "off the land, which runs from 44.2");
    assert_refused(&Studio::new(&[]), "get height at 46N 8E", "no known place");
}

#[test]
fn the_true_sun_allows_for_the_grid_passes_through_a_day_and_stays_out_of_pictures() {
    let studio = survey(&[]);
    studio.run("sky time=2026-06-21T18:00-04:00");
    let sun =
        |studio: &Studio| json!([studio.run("get sky.sun_azimuth"), studio.run("get sky.sun_elevation")]);
    // From pvlib's solar position algorithm, with the 1.6° between true north and the grid's.
    assert_near(&sun(&studio), &[281.339, 24.347], 0.02);
    assert_replays(&studio);
    let shared = shared_copy(&studio.0.document()).to_json();
    assert!(!shared.contains("2026") && !shared.contains("44.2"));

    studio.run("fly through the day");
    let sky = *studio.0.document().sky();
    let hours = studio.0.document().flight().hours;
    let [dawn, noon, dusk] = [0.0, 0.5, 1.0].map(|share| sky.sun_after(hours * share).unwrap().elevation);
    assert!((-4.5..-2.0).contains(&dawn) && (noon - 69.2).abs() < 0.1 && (-4.5..-2.0).contains(&dusk));
    studio.run("camera isometric");
    studio.0.fly_to(0.5);
    let viewport = pollster::block_on(burysu_engine::Viewport::new(&studio.0, None)).unwrap();
    pollster::block_on(viewport.finish_land()).unwrap();
    let shown = viewport.shown();
    assert!(shown.camera().is_parallel() && shown.sky().sun_elevation > 60.0);
    studio.run("sky sun_elevation=30");
    assert_eq!(studio.run("get sky.time"), Value::Null);

    assert_refused(&studio, "sky time=2026-06-21T18:00", "as in 2026-06-21T18:00-05:00");
    assert_refused(&studio, "sky time=2026-02-30T18:00Z", "a date from 1800");
    assert_refused(&studio, "fly through the day", "needs a date");
    assert_refused(&Studio::new(&[]), "sky time=2026-06-21T18:00Z", "add latitude=");
}

#[test]
fn tracks_and_outlines_are_cut_to_the_land_and_those_that_miss_it_are_refused() {
    let ([north, east], [south, further]) = (SUMMIT, BESIDE);
    let gpx = format!(
        "\u{feff}<?xml version='1.0'?>\r\n<gpx xmlns='http://www.topografix.com/GPX/1/1'>\r\n\
         <wpt lat='{north}' lon='{east}'><name>Tom &amp; \"Jerry\"</name></wpt><trk><name>Down</name><trkseg>\
         <trkpt lat='{north}' lon='{east}'/><trkpt lat='{south}' lon='{further}'/><trkpt lat='{south}' lon='-71'/>\
         </trkseg></trk></gpx>"
    );
    let ring = [
        [316_125, 4_904_775],
        [317_125, 4_904_775],
        [317_125, 4_900_000],
        [316_125, 4_900_000],
        [316_125, 4_904_775],
    ];
    let wood = json!({ "type": "Feature", "properties": { "NAME": "Wood" }, "geometry": { "type": "Polygon", "coordinates": [ring] } });
    let far = json!({ "type": "LineString", "coordinates": [[8.0, 46.0], [8.1, 46.1]] }).to_string();
    let studio = survey(&[
        ("walk.gpx", gpx.as_bytes()),
        ("cut.gpx", &gpx.as_bytes()[..200]),
        ("wood.geojson", wood.to_string().as_bytes()),
        ("far.geojson", far.as_bytes()),
        ("walk.kml", b"<kml/>"),
    ]);
    let reply = studio.reply("add track walk.gpx colour=#0000ff");
    assert!(reply.created.len() == 2 && reply.warnings[0].contains("cut off"), "{reply:?}");
    let points = studio.run("get #2.points");
    assert_near(&json!([points[1]["x"], points[1]["z"], points[2]["x"]]), &[1000.0, 500.0, 1600.0], 0.2);
    assert_eq!(studio.0.document().objects()[2].name, "Tom & \"Jerry\"");
    studio.run("add area wood.geojson");
    assert_near(&json!([studio.run("get #4.length")]), &[4400.0], 1.0);
    assert_replays(&studio);
    assert_refused(&studio, "add track far.geojson", "misses the land: it lies at 46.00000,8.00000");
    assert_refused(&studio, "add track cut.gpx", "GPX is damaged");
    assert_refused(&studio, "add track walk.kml", "ogr2ogr");
    assert_refused(&studio, "add road wood.geojson", "holds no lines");
}

fn pixel(picture: &Picture, [x, y]: [u32; 2]) -> [i32; 3] {
    [0, 1, 2].map(|channel| picture.rgba[((y * picture.width + x) * 4 + channel) as usize].into())
}

#[test]
fn a_map_of_real_land_shows_its_drape_contours_and_labels_where_they_lie() {
    // Red in the west and blue in the east, in degrees, with its north-west corner on the summit.
    let halves = write_png8(2, 1, &[255, 0, 0, 0, 0, 255]).unwrap();
    let world = format!("0.006\r\n0\r\n0\r\n-0.006\r\n{}\r\n{}\r\n", SUMMIT[1] + 0.003, SUMMIT[0] - 0.003);
    let studio = survey(&[
        ("air.png", &halves),
        ("air.pgw", world.as_bytes()),
        ("far.png", &halves),
        ("far.pgw", b"1\n0\n0\n-1\n8\n46\n"),
    ]);
    assert_refused(&studio, "drape far.png", "misses the land");
    assert!(studio.reply("drape air.png").warnings[0].contains("in degrees"));
    studio.script("camera map\nmap tint=0 scale_bar=on\nadd label Top at 0 0 altitude");
    assert_replays(&studio);
    let painted = Rc::new(std::cell::RefCell::new(Vec::new()));
    let kept = painted.clone();
    studio.0.annotate_with(Rc::new(move |marks, _, _| drop(kept.replace(marks.to_vec()))));

    // 20 m to a pixel, with 20 rows of paper above the land and below.
    let viewport = studio.viewport(Tier::Low);
    studio.run("contours interval=200 index=1 weight=10 opacity=1 colour=#00ff00");
    let map = block_on(viewport.render([160, 160])).unwrap();
    let [red, blue, beyond, paper] = [[86, 84], [122, 108], [74, 84], [80, 6]].map(|at| pixel(&map, at));
    assert!(red[0] > red[1] + 60 && red[0] > red[2] + 60 && blue[2] > blue[0] + 60, "{red:?} {blue:?}");
    assert!(beyond[0] < beyond[1] + 30 && paper.iter().all(|&level| level > 170), "{beyond:?} {paper:?}");
    // The 800 m line lies 500 m from the tip.
    let greenest = (45..70).max_by_key(|&x| pixel(&map, [x, 80])[1] - pixel(&map, [x, 80])[0]).unwrap();
    assert!((54..=55).contains(&greenest), "{greenest}");
    let text = |mark: &Mark| if let Mark::Text { text, .. } = mark { Some(text.clone()) } else { None };
    let texts = Vec::from_iter(painted.borrow().iter().filter_map(text));
    assert_eq!(texts, ["0", "500 m", "Contours every 200 m", "Top", "1000 m"]);

    let file = block_on(viewport.geotiff(&map, viewport.georeference([160, 160]).unwrap())).unwrap();
    let place = read_georeference("map.tif", &file, |_| Err(ErrorKind::NotFound.into())).unwrap().unwrap();
    assert_near(&json!(place.to_map([0.0, 20.0])), &[315_035.0, 4_905_965.0], 0.05);
    assert!(place.system().unwrap().proj_string().contains("zone=19"));
}
