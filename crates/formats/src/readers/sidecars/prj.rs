//! `.prj` files: well-known text, or the `Units METERS` lines of ArcInfo.

use crate::elevation::crs::SURVEY_FOOT_M;
use crate::elevation::geokeys::{
    ANGULAR_UNIT, GEOGRAPHIC_SYSTEM, LINEAR_UNIT, MODEL_GEOGRAPHIC, MODEL_PROJECTED, MODEL_TYPE,
    PROJECTED_SYSTEM,
};
use crate::elevation::wkt::Wkt;
use crate::readers::description::Description;
use crate::text::{self, is_gap, quoted};

/// What ArcGIS writes for an unknown coordinate system.
const UNKNOWN: &str = "{B286C06B-0879-11D2-AACA-00C04FA33C20}";

/// Gives a placed grid its coordinate system, and says whether the text named one.
pub(in crate::readers) fn read(text: &str, description: &mut Description) -> Result<bool, String> {
    if text.trim().is_empty() {
        return Err("it is empty".into());
    }
    if text.contains(UNKNOWN) {
        return Ok(false);
    }
    if text.contains('[') || entry(text, "projection").is_none() {
        let wkt = Wkt::parse(text)?;
        wkt.crs()?;
        let horizontal = wkt.horizontal().unwrap_or(&wkt).text;
        description.place = description.place.take().map(|place| place.with_wkt(horizontal));
        description.unit_m = description.unit_m.or(wkt.height_unit_m());
        return Ok(true);
    }
    let codes = arcinfo_codes(text)?;
    description.place = description.place.take().map(|place| place.with_codes(&codes));
    description.unit_m = description.unit_m.or(match entry(text, "zunits").as_deref() {
        Some("meters" | "metres") => Some(1.0),
        Some("feet") => Some(SURVEY_FOOT_M),
        // A number counts the units in a metre.
        other => {
            other.and_then(|count| count.parse::<f64>().ok()).filter(|&count| count > 0.0).map(f64::recip)
        }
    });
    Ok(true)
}

/// The word after a key, in lower case.
fn entry(text: &str, key: &str) -> Option<String> {
    text::lines(text).find_map(|(_, line)| {
        let mut words = line.split(is_gap).filter(|word| !word.is_empty());
        words.next().filter(|first| first.eq_ignore_ascii_case(key)).and(words.next()).map(str::to_lowercase)
    })
}

/// As GeoTIFF keys.
fn arcinfo_codes(text: &str) -> Result<Vec<(u16, u16)>, String> {
    let [projection, datum, units, zone, shift] =
        ["projection", "datum", "units", "zone", "yshift"].map(|key| entry(text, key).unwrap_or_default());
    // The EPSG codes of the datum's longitude and latitude, and of the one before its northern UTM zones.
    let systems = match datum.as_str() {
        "wgs84" => Some((4326, 32600)),
        "nad83" => Some((4269, 26900)),
        "nad27" => Some((4267, 26700)),
        _ => None,
    };
    let unit = match (projection == "geographic", units.as_str()) {
        (true, "dd" | "") => (ANGULAR_UNIT, 9102),
        (true, "ds") => (ANGULAR_UNIT, 9104),
        (false, "meters" | "metres" | "") => (LINEAR_UNIT, 9001),
        (false, "feet") => (LINEAR_UNIT, 9003),
        (false, count) if count.starts_with("3.2808") => (LINEAR_UNIT, 9002),
        _ => return Err(format!("its unit, {}, is not known", quoted(&units))),
    };
    if unit.0 == ANGULAR_UNIT {
        let system = systems.filter(|_| unit.1 == 9102).map(|(code, _)| (GEOGRAPHIC_SYSTEM, code));
        return Ok([(MODEL_TYPE, MODEL_GEOGRAPHIC), unit].into_iter().chain(system).collect());
    }
    if ["mercator", "equirectangular"].contains(&projection.as_str()) {
        return Err(format!("the scale of {} is read only from well-known text", quoted(&projection)));
    }
    let is_plain_utm = projection == "utm" && unit.1 == 9001 && shift.parse().unwrap_or(0.0) == 0.0;
    let zone = zone
        .parse::<u16>()
        .ok()
        .filter(|&zone| is_plain_utm && (1..=if datum == "wgs84" { 60 } else { 22 }).contains(&zone));
    let system = systems
        .zip(zone)
        .map(|((_, first), zone)| [(MODEL_TYPE, MODEL_PROJECTED), (PROJECTED_SYSTEM, first + zone)]);
    Ok(system.into_iter().flatten().chain([unit]).collect())
}
