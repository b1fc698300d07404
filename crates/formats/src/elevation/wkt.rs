//! Coordinate systems as well-known text: OGC's versions 1 and 2, and ESRI's dialect.
//!
//! `proj4wkt` is not used. It gives only the map's PROJ string, so no unit or direction of heights, and it refuses a
//! method that it does not know, where we need only the unit.

use super::crs::{Crs, Ellipsoid, Projection, names_web_mercator};
use super::definition::{self, Parameters};

const DEEPEST: usize = 16;
const PROJECTED: [&str; 3] = ["PROJCS", "PROJCRS", "PROJECTEDCRS"];
const GEOGRAPHIC: [&str; 5] = ["GEOGCS", "GEOGCRS", "GEOGRAPHICCRS", "GEODCRS", "GEODETICCRS"];
const LOCAL: [&str; 3] = ["LOCAL_CS", "ENGCRS", "ENGINEERINGCRS"];
const VERTICAL: [&str; 4] = ["VERTCS", "VERT_CS", "VERTCRS", "VERTICALCRS"];

/// Words of a method's name, and the name that [`Parameters::projection`] takes. The first that fits is meant.
const METHODS: [(&str, &str); 32] = [
    ("south orientated", "tmerc +axis=wsu"),
    ("transverse mercator", "tmerc"),
    ("gauss kruger", "tmerc"),
    ("swiss oblique", "somerc"),
    ("azimuth center", "omerc"),
    ("oblique mercator (variant b)", "omerc"),
    ("skew orthomorphic center", "omerc"),
    ("oblique mercator", "hotine"),
    ("skew orthomorphic", "hotine"),
    ("mercator", "merc"),
    ("lambert con", "lcc"),
    ("albers", "aea"),
    ("lambert azimuthal", "laea"),
    ("azimuthal equidistant", "aeqd"),
    ("equidistant conic", "eqdc"),
    ("polyconic", "poly"),
    ("pol", "polar"),
    ("oblique stereographic", "sterea"),
    ("double stereographic", "sterea"),
    ("stereographic", "stere"),
    ("equirectangular", "eqc"),
    ("equidistant cylindrical", "eqc"),
    ("plate carr", "eqc"),
    ("cylindrical equal area", "cea"),
    ("cassini", "cass"),
    ("krovak", "krovak"),
    ("new zealand map grid", "nzmg"),
    ("sinusoidal", "sinu"),
    ("mollweide", "moll"),
    ("robinson", "robin"),
    ("miller", "mill"),
    ("orthographic", "ortho"),
];

/// `KEYWORD[value, ..., CHILD[...], ...]`. The root has no keyword, since ESRI lists two systems side by side.
pub(crate) struct Wkt<'a> {
    keyword: &'a str,
    /// Names without their quotes, numbers and plain words.
    values: Vec<&'a str>,
    children: Vec<Wkt<'a>>,
    pub text: &'a str,
}

impl<'a> Wkt<'a> {
    pub fn parse(text: &'a str) -> Result<Self, String> {
        Self::node("", text, &mut { text }, 0)
    }

    /// Reads from `rest`, which follows the opening bracket. `start` is the text from the keyword on.
    fn node(keyword: &'a str, start: &'a str, rest: &mut &'a str, depth: usize) -> Result<Self, String> {
        let mut values = Vec::new();
        let mut children = Vec::new();
        let is_gap = |letter: char| letter == ',' || letter <= ' ' || letter.is_whitespace();
        loop {
            *rest = rest.trim_start_matches(is_gap);
            let item = *rest;
            match (item.chars().next(), depth) {
                (None, 0) => break,
                (Some(']' | ')'), 1..) => {
                    *rest = &item[1..];
                    break;
                }
                (None | Some(']' | ')' | '[' | '('), _) | (_, DEEPEST..) => {
                    return Err("its brackets do not match".into());
                }
                (Some('"' | '“'), _) => {
                    let inside = item.trim_start_matches('“');
                    let inside = inside.strip_prefix('"').unwrap_or(inside);
                    let (name, after) = inside.split_once(['"', '”']).ok_or("a quote is not closed")?;
                    values.push(name);
                    *rest = after;
                }
                _ => {
                    let end = item.find(|letter| is_gap(letter) || "[]()\"".contains(letter));
                    let (word, after) = item.split_at(end.unwrap_or(item.len()));
                    let inside = after.trim_start().strip_prefix(['[', '(']);
                    *rest = inside.unwrap_or(after);
                    match inside {
                        Some(_) => children.push(Self::node(word, item, rest, depth + 1)?),
                        None => values.push(word),
                    }
                }
            }
        }
        Ok(Self { keyword, values, children, text: &start[..start.len() - rest.len()] })
    }

    fn is(&self, keywords: &[&str]) -> bool {
        keywords.iter().any(|keyword| keyword.eq_ignore_ascii_case(self.keyword))
    }

    fn child(&self, keywords: &[&str]) -> Option<&Self> {
        self.children.iter().find(|child| child.is(keywords))
    }

    /// The first at any depth, outer ones first.
    fn find(&self, keywords: &[&str]) -> Option<&Self> {
        if self.is(keywords) {
            Some(self)
        } else {
            self.children.iter().find_map(|child| child.find(keywords))
        }
    }

    /// In lower case, with spaces between its words.
    fn name(&self) -> String {
        self.values.first().unwrap_or(&"").to_ascii_lowercase().replace(['_', '-'], " ")
    }

    /// The numbers follow the name.
    fn number(&self, index: usize) -> Option<f64> {
        let number: f64 = self.values.get(index + 1)?.replace('\u{2212}', "-").parse().ok()?;
        number.is_finite().then_some(number)
    }

    /// Metres or radians in this node's unit, which version 2 may give on the axes.
    fn unit(&self) -> Option<f64> {
        let unit = self.child(&["UNIT", "LENGTHUNIT", "ANGLEUNIT"]);
        unit.map_or_else(|| self.child(&["AXIS"])?.unit(), |unit| unit.number(0)).filter(|&size| size > 0.0)
    }

    /// In metres or radians. `unit` is the size of its unit if it names none.
    fn parameter(&self, names: &[&str], unit: f64) -> Option<f64> {
        let list = self.child(&["CONVERSION"]).unwrap_or(self);
        let is_wanted = |node: &&Self| node.is(&["PARAMETER"]) && names.contains(&node.name().as_str());
        let parameter = list.children.iter().find(is_wanted)?;
        Some(parameter.number(0)? * parameter.unit().unwrap_or(unit))
    }

    /// The system of the map, without that of the heights.
    pub fn horizontal(&self) -> Option<&Self> {
        self.find(&PROJECTED).or_else(|| self.find(&GEOGRAPHIC)).or_else(|| self.find(&LOCAL))
    }

    pub fn crs(&self) -> Result<Crs, String> {
        let system = self.horizontal().ok_or("it names no coordinate system")?;
        let unit = system.unit().ok_or("its coordinate system has no unit")?;
        let ellipsoid = match system.find(&["SPHEROID", "ELLIPSOID"]) {
            None => Ellipsoid::WGS84,
            Some(body) => {
                let radius = body.number(0).filter(|&radius| radius > 0.0).ok_or("its body has no radius")?;
                let radius = radius * body.unit().unwrap_or(1.0);
                Ellipsoid::from_inverse_flattening(radius, body.number(1).unwrap_or(0.0))
            }
        };
        if system.is(&GEOGRAPHIC) {
            return Ok(Crs { ellipsoid, ..Crs::new(Projection::Geographic, unit) });
        }
        let method = system.find(&["PROJECTION", "METHOD"]).map(Self::name).unwrap_or_default();
        if names_web_mercator(&method) || names_web_mercator(&system.name()) {
            return Ok(Crs::new(Projection::WebMercator, unit));
        }
        let degree = system.child(&GEOGRAPHIC).and_then(Self::unit).unwrap_or(Crs::DEGREES.unit);
        let parallels =
            ["standard parallel 1", "latitude of 1st standard parallel", "latitude of standard parallel"];
        let origin_latitude = system.parameter(&["latitude of origin", "latitude of natural origin"], degree);
        let is_polar =
            method.contains("pol") || origin_latitude.is_some_and(|latitude| latitude.abs() > 1.57);
        let has = |words: &[&str]| words.iter().any(|word| method.contains(word));
        let projection = match () {
            () if has(&["equirectangular", "equidistant cylindrical", "plate carr"]) => {
                Projection::Equirectangular
            }
            () if method.starts_with("mercator") => Projection::Mercator,
            () if has(&["cylindrical equal area", "behrmann"]) => Projection::CylindricalEqualArea,
            () if has(&["stereographic"]) && is_polar => Projection::PolarStereographic,
            () => Projection::TrueToScale,
        };
        Ok(Crs {
            projection,
            unit,
            ellipsoid,
            standard_parallel: system
                .parameter(&parallels, degree)
                .or(has(&["behrmann"]).then(|| 30f64.to_radians())),
            origin_latitude,
            scale_factor: system
                .parameter(&["scale factor", "scale factor at natural origin"], 1.0)
                .unwrap_or(1.0),
            false_origin: ["false easting", "false northing"]
                .map(|name| system.parameter(&[name], unit).unwrap_or(0.0)),
        })
    }

    /// The system of the map as a PROJ string.
    pub fn definition(&self) -> Result<String, String> {
        let crs = self.crs()?;
        let system = self.horizontal().filter(|system| !system.is(&LOCAL)).ok_or("it lies on no globe")?;
        let carried = system.child(&["EXTENSION"]).and_then(|extension| extension.values.get(1));
        if let Some(carried) = carried.filter(|text| text.contains("+proj=")) {
            return Ok(definition::without_grids(carried));
        }
        let definition = match (system.epsg_code().and_then(definition::of_epsg), crs.projection) {
            (Some(registered), _) => registered,
            (None, Projection::Geographic) => format!("+proj=longlat {}", self.datum(system, crs.ellipsoid)),
            (None, Projection::WebMercator) => definition::of_epsg(3857).unwrap_or_default(),
            (None, _) => format!("{} {}", system.projection(crs.unit)?, self.datum(system, crs.ellipsoid)),
        };
        Ok(definition::in_unit(&definition, crs.unit))
    }

    fn epsg_code(&self) -> Option<u16> {
        let id = self.child(&["AUTHORITY", "ID"]).filter(|id| id.name() == "epsg")?;
        id.values.get(1)?.parse().ok()
    }

    fn projection(&self, unit: f64) -> Result<String, String> {
        let method = self.find(&["PROJECTION", "METHOD"]).map(Self::name).unwrap_or_default();
        let known = METHODS.iter().find(|(words, _)| method.contains(words));
        let (_, name) = known.ok_or_else(|| format!("its projection, {method:?}, is not known"))?;
        let degree = self.child(&GEOGRAPHIC).and_then(Self::unit).unwrap_or(Crs::DEGREES.unit);
        // The dialects agree only on some of the words in a parameter's name.
        let list = &self.child(&["CONVERSION"]).unwrap_or(self).children;
        let value = |words: &[&str], unit: f64| {
            let is_wanted = |node: &&Self| {
                node.is(&["PARAMETER"]) && words.iter().any(|word| node.name().starts_with(word))
            };
            let parameter = list.iter().find(is_wanted)?;
            Some(parameter.number(0)? * parameter.unit().unwrap_or(unit))
        };
        // Rounding undoes the way through radians, so that a pole stays a pole.
        let angle = |words: &[&str]| Some((value(words, degree)?.to_degrees() * 1e10).round() / 1e10);
        let latitudes =
            ["origin", "natural", "false", "cent", "projection"].map(|end| format!("latitude of {end}"));
        let parameters = Parameters {
            latitude: angle(&latitudes.each_ref().map(String::as_str)),
            longitude: angle(&["central meridian", "longitude of"]),
            parallels: [
                angle(&["standard parallel 1", "latitude of 1st", "latitude of standard"]),
                angle(&["standard parallel 2", "latitude of 2nd"]),
            ],
            scale: value(&["scale factor"], 1.0),
            false_origin: [
                value(&["false easting", "easting at"], unit),
                value(&["false northing", "northing at"], unit),
            ],
            azimuth: angle(&["azimuth"]),
            grid_angle: angle(&["rectified grid angle", "angle from rectified", "xy plane rotation"]),
        };
        Ok(parameters.projection(name))
    }

    /// The words of a PROJ string that give the body and the datum of a system in this text.
    fn datum(&self, system: &Self, body: Ellipsoid) -> String {
        let stated = self.find(&["TOWGS84"]).and_then(|shift| {
            definition::shift(&Vec::from_iter(shift.values.iter().filter_map(|word| word.parse().ok())))
        });
        let base = system.find(&GEOGRAPHIC).or_else(|| system.find(&["BASEGEOGCRS", "BASEGEODCRS"]));
        let meridian = system.find(&["PRIMEM"]).and_then(|meridian| {
            Some(meridian.number(0)? * meridian.unit().map_or(1.0, f64::to_degrees))
                .filter(|&east| east != 0.0)
        });
        let meridian = meridian.map(|degrees| format!(" +pm={degrees}")).unwrap_or_default();
        let registered = || base?.epsg_code().and_then(definition::datum_of_epsg);
        let named = || Some(definition::datum_of_name(&system.find(&["DATUM"])?.name())? + &meridian);
        let known = if stated.is_none() { registered().or_else(named) } else { None };
        known.unwrap_or_else(|| body.proj_string() + &stated.unwrap_or_default() + &meridian)
    }

    /// Metres in a unit of height; negative if the system counts depths.
    pub fn height_unit_m(&self) -> Option<f64> {
        let system = self.find(&VERTICAL)?;
        let says_down = |axis: &Self| axis.values.iter().any(|word| word.eq_ignore_ascii_case("down"));
        let is_down = system.parameter(&["direction"], 1.0) == Some(-1.0)
            || system.child(&["AXIS"]).is_some_and(says_down);
        Some(if is_down { -system.unit()? } else { system.unit()? })
    }
}
