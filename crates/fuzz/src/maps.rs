//! What is laid on real land: a track, an outline or a drape.

use std::io::ErrorKind;
use std::sync::LazyLock;

use burysu_formats::{DrapeRequest, Footprint, Georeference, ShapesRequest, read_drape, read_shapes};
use burysu_scene::PictureRole;

/// 3.2 km wide, round 44.27N 71.30W.
static LAND: LazyLock<Footprint> = LazyLock::new(|| {
    let place = Georeference::new([315_000.0, 50.0, 0.0, 4_906_000.0, 0.0, -50.0]);
    Footprint::new([3200.0; 2], [65; 2], place.in_named_system("EPSG:32619").ok())
});

/// What comes before `<END>` is a world file. Says whether anything was laid.
pub fn read(bytes: &[u8]) -> bool {
    let request = ShapesRequest { land: LAND.clone(), most_points: 16, tolerance: 1.0, system: None };
    if let Ok(read) = read_shapes(&request, bytes) {
        let mut metres = read.shapes.iter().flat_map(|shape| shape.points.as_flattened());
        assert!(metres.all(|metres| metres.abs() < 1601.0));
        return true;
    }
    let (world, picture) = match bytes.windows(5).position(|mark| mark == b"<END>") {
        Some(at) => (Some(&bytes[..at]), &bytes[at + 5..]),
        None => (None, bytes),
    };
    let (name, land) = ("a.png".to_owned(), LAND.clone());
    let request = DrapeRequest { name, land, role: PictureRole::Drape, is_stretched: false, system: None };
    let beside =
        |path: &str| world.filter(|_| path == "a.pgw").map(Vec::from).ok_or(ErrorKind::NotFound.into());
    let Ok((placement, _)) = read_drape(&request, picture, beside) else { return false };
    assert!(placement.extent.iter().all(|metres| (0.0..3201.0).contains(metres)));
    true
}

#[test]
fn the_land_is_one_that_a_track_can_meet() {
    assert!(read(br#"{"type":"LineString","coordinates":[[-71.3,44.27],[-71.2,44.28]]}"#));
    assert!(!read(br#"{"type":"LineString","coordinates":[[8,46],[8.1,46]]}"#));
}
