//! What the user draws on the main terrain: landforms, stamps, pads and roads.
//!
//! Each is an object with points on the map and one group of parameters. Its altitudes are true ones.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::parameter::{ANY, BEARING, FRACTION, Parameter, versions_up_to, within};
use crate::{ObjectId, ObjectKind, PictureFile, SceneError};

/// The most features in a scene.
pub const MOST_FEATURES: usize = 1000;
/// The most points in a curve, and in the outline of a pad, whose every side is tested for each pixel on it.
pub const MOST_POINTS: usize = 500;
pub const MOST_PAD_POINTS: usize = 32;

const ALTITUDE: Parameter = within(-40_000.0, 40_000.0).slider(-500.0, 4000.0).unit("m");
const BREADTH: Parameter = within(0.1, 10_000_000.0).slider(50.0, 5000.0).logarithmic().unit("m");
const SEED: Parameter = within(0.0, u32::MAX as f64).slider(0.0, 9999.0);

/// A place that a feature passes through, in metres east and south of the centre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ControlPoint {
    pub x: f32,
    pub z: f32,
    /// Of a ridge's crest, a valley's floor or a road here, in place of what it would have.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub altitude: Option<f32>,
    /// Of a ridge or a valley here, in place of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub width: Option<f32>,
}

impl ControlPoint {
    pub fn at(position: Vec2) -> Self {
        Self { x: position.x, z: position.y, ..Self::default() }
    }

    pub fn position(&self) -> Vec2 {
        Vec2::new(self.x, self.z)
    }
}

parameters! {
    /// A mountain, with spurs and valleys of its own.
    pub struct Peak as "peak" {
        /// The altitude of its summit.
        altitude: f32 = 1000.0, ALTITUDE;
        /// From the summit to its foot. Its spurs run on as far as their slope needs.
        radius: f32 = 700.0, BREADTH;
        /// Low values give a rounded hill, and high ones a horn.
        sharpness: f32 = 0.6, FRACTION;
        /// Version of the landforms.
        algorithm: u32 = 1, versions_up_to(1);
    }
}

parameters! {
    /// A crest along a curve. A point with a lower altitude of its own is a pass.
    pub struct Ridge as "ridge" {
        /// The altitude of its crest.
        altitude: f32 = 800.0, ALTITUDE;
        /// From foot to foot. Its spurs run on as far as their slope needs.
        width: f32 = 800.0, BREADTH;
        /// How deep the saddles between its points are.
        jaggedness: f32 = 0.5, FRACTION;
        /// Version of the landforms.
        algorithm: u32 = 1, versions_up_to(1);
    }
}

parameters! {
    /// A valley along a curve, whose floor falls from its first point to its last.
    pub struct Valley as "valley" {
        /// The width of its floor and its lower slopes. Its sides climb on until they meet the land.
        width: f32 = 600.0, BREADTH;
        /// The share of that width which is level floor.
        floor: f32 = 0.4, FRACTION;
        /// Version of the landforms.
        algorithm: u32 = 1, versions_up_to(1);
    }
}

choice! {
    /// What an area does to the land inside it.
    pub enum AreaForm {
        /// Nothing: it is only an outline, for masks.
        Outline = "outline",
        Plateau = "plateau",
        Basin = "basin",
        /// Sea, with its shore along the outline.
        Coast = "coast",
    }
}

parameters! {
    /// A closed outline: a mask, a plateau, a basin, or a sea with its coast.
    pub struct Area as "area" {
        /// What it does to the land inside it.
        form: AreaForm = AreaForm::Outline, ANY;
        /// That of a plateau's top, a basin's floor or a coast's shore.
        altitude: f32 = 0.0, ALTITUDE;
        /// How steeply the land rises or falls along its edge.
        steepness: f32 = 0.5, FRACTION;
        /// Keeps every plant and stone out of it, those of layers too.
        clear: bool = false, ANY;
        /// Version of the landforms.
        algorithm: u32 = 1, versions_up_to(1);
    }
}

choice! {
    /// The land that a stamp lays down.
    pub enum StampForm {
        /// Its own elevation file.
        File = "file",
        Volcano = "volcano",
        Crater = "crater",
        Dome = "dome",
        Mesas = "mesas",
        Mountains = "mountains",
    }
}

choice! {
    /// How a stamp meets the land beneath it.
    pub enum StampBlend {
        Replace = "replace",
        /// Its relief is added to the land's.
        Add = "add",
        Raise = "raise",
        Lower = "lower",
    }
}

parameters! {
    /// An elevation file or a landform, laid into the land with a soft edge.
    pub struct Stamp as "stamp" {
        /// The land that it lays down.
        form: StampForm = StampForm::Volcano, ANY;
        /// The length of its longer side.
        size: f32 = 2000.0, BREADTH.slider(100.0, 12_000.0);
        /// From its lowest ground to its highest.
        height: f32 = 400.0, within(0.0, 40_000.0).slider(0.0, 3000.0).unit("m");
        /// Its turn, clockwise from north.
        heading: f32 = 0.0, BEARING;
        /// How far it is raised above where its rim fits the land.
        lift: f32 = 0.0, within(-40_000.0, 40_000.0).slider(-500.0, 500.0).unit("m");
        /// The share of the way to its middle over which it fades in.
        edge: f32 = 0.4, within(0.02, 1.0);
        /// Takes the land's place, adds to it, or only raises or lowers it.
        blend: StampBlend = StampBlend::Replace, ANY;
        /// Another seed gives another landform of the same kind.
        seed: u32 = 1, SEED;
        /// Version of the stamps.
        algorithm: u32 = 1, versions_up_to(1);
    }
}

choice! {
    /// What a road or a pad is covered with.
    pub enum Paving {
        /// The land's own cover, mown.
        Turf = "turf",
        Trail = "trail",
        Gravel = "gravel",
        Paved = "paved",
    }
}

parameters! {
    /// Level ground with banks, round one point or within an outline. Nothing grows on it.
    pub struct Pad as "pad" {
        /// Of a round pad. An outlined one has no use for it.
        radius: f32 = 30.0, within(0.5, 5000.0).slider(3.0, 300.0).logarithmic().unit("m");
        /// Lies where as much is cut as is filled. Setting the altitude turns it off.
        fitted: bool = true, ANY;
        /// Its altitude, unless it is fitted.
        altitude: f32 = 0.0, ALTITUDE;
        /// The slope of its banks.
        bank: f32 = 30.0, within(5.0, 80.0).slider(10.0, 60.0).unit("°");
        /// What it is covered with.
        surface: Paving = Paving::Turf, ANY;
        /// Version of the earthworks.
        algorithm: u32 = 1, versions_up_to(1);
    }
}

parameters! {
    /// A road or a trail, which finds its own way from each of its points to the next.
    pub struct Road as "road" {
        /// Without its shoulders.
        width: f32 = 6.0, within(0.3, 60.0).slider(0.6, 20.0).logarithmic().unit("m");
        /// The steepest that it may climb or fall.
        grade: f32 = 10.0, within(0.5, 100.0).slider(2.0, 40.0).unit("%");
        /// The radius of its tightest bend.
        turn: f32 = 12.0, within(1.0, 2000.0).slider(2.0, 200.0).logarithmic().unit("m");
        /// What it is covered with.
        surface: Paving = Paving::Gravel, ANY;
        /// Version of the routing and the earthworks.
        algorithm: u32 = 1, versions_up_to(1);
    }
}

/// The body of an object that is a feature.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Drawn<P> {
    /// None in one that has yet to be placed, which does nothing.
    #[serde(default)]
    pub points: Vec<ControlPoint>,
    pub values: P,
    /// A stamp's elevation file, as a packed grid with square cells and values from 0 to 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<PictureFile>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum FeatureKind {
    Peak(Peak),
    Ridge(Ridge),
    Valley(Valley),
    Area(Area),
    Stamp(Stamp),
    Pad(Pad),
    Road(Road),
}

/// Any of them, apart from its document.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Feature {
    pub id: ObjectId,
    pub kind: FeatureKind,
    pub points: Vec<ControlPoint>,
    pub file: Option<PictureFile>,
    /// A hidden one leaves the land and the plants alone, but still serves as a mask.
    pub is_hidden: bool,
}

impl Feature {
    /// Whether it changes the land before the land is weathered. A stamp does too.
    pub fn is_landform(&self) -> bool {
        let is_form = match self.kind {
            FeatureKind::Area(area) => area.form != AreaForm::Outline,
            FeatureKind::Pad(_) | FeatureKind::Road(_) => false,
            _ => true,
        };
        is_form && self.is_in_effect()
    }

    /// Whether it is cut and filled into the finished land.
    pub fn is_earthwork(&self) -> bool {
        matches!(self.kind, FeatureKind::Pad(_) | FeatureKind::Road(_)) && self.is_in_effect()
    }

    pub fn is_road(&self) -> bool {
        matches!(self.kind, FeatureKind::Road(_)) && self.is_in_effect()
    }

    /// Whether it is an area in which nothing may grow.
    pub fn keeps_clear(&self) -> bool {
        matches!(self.kind, FeatureKind::Area(area) if area.clear) && self.is_in_effect()
    }

    /// Whether its last point leads back to its first.
    pub fn is_closed(&self) -> bool {
        matches!(self.kind, FeatureKind::Area(_) | FeatureKind::Pad(_)) && self.points.len() > 2
    }

    pub fn positions(&self) -> impl ExactSizeIterator<Item = Vec2> + DoubleEndedIterator + Clone {
        self.points.iter().map(ControlPoint::position)
    }

    fn is_in_effect(&self) -> bool {
        !self.is_hidden && !self.points.is_empty()
    }
}

/// Refuses points from which nothing sensible can be made.
pub(crate) fn check_points(kind: ObjectKind, points: &[ControlPoint]) -> Result<(), SceneError> {
    use ObjectKind::{Area, Pad, Peak, Ridge, Road, Stamp, Valley};
    let noun = format!("{} {}", if kind == Area { "an" } else { "a" }, kind.word());
    let refuse = |cause: String| Err(SceneError::NotApplicable(cause));
    let count = points.len();
    match kind {
        _ if count == 0 => return Ok(()),
        Peak | Stamp if count > 1 => return refuse(format!("{noun} stands at one place, not at {count}")),
        Pad if count == 2 || count > MOST_PAD_POINTS => {
            return refuse(format!(
                "a pad takes one point, or an outline of 3 to {MOST_PAD_POINTS}, not {count}"
            ));
        }
        Area if count < 3 => return refuse(format!("an area takes at least 3 points, not {count}")),
        Ridge | Valley | Road if count < 2 => return refuse(format!("{noun} takes at least 2 points")),
        _ if count > MOST_POINTS => return refuse(format!("{noun} takes at most {MOST_POINTS} points")),
        _ => {}
    }
    let is_within =
        |value: f32, limits: Parameter| (limits.range[0]..=limits.range[1]).contains(&value.into());
    for (number, point) in (1..).zip(points) {
        let fault = match (point.altitude, point.width) {
            _ if !point.position().abs().cmple(Vec2::splat(1e8)).all() => "lies too far away".to_owned(),
            (Some(_), _) if !matches!(kind, Ridge | Valley | Road) => "takes no altitude".to_owned(),
            (_, Some(_)) if !matches!(kind, Ridge | Valley) => "takes no width".to_owned(),
            (Some(altitude), _) if !is_within(altitude, ALTITUDE) => {
                format!("takes an altitude of {}", ALTITUDE.accepts())
            }
            (_, Some(width)) if !is_within(width, BREADTH) => {
                format!("takes a width of {}", BREADTH.accepts())
            }
            _ => continue,
        };
        return refuse(format!("point {number} of {noun} {fault}"));
    }
    let is_closed = matches!(kind, Area | Pad) && count > 2;
    let ends = points.iter().zip(points.iter().cycle().skip(1)).take(count - usize::from(!is_closed));
    let sides = Vec::from_iter(ends.map(|(from, to)| [from.position(), to.position()]));
    if let Some(side) = sides.iter().position(|[from, to]| from.distance(*to) < 0.01) {
        return refuse(format!(
            "points {} and {} of {noun} lie at one place",
            side + 1,
            (side + 1) % count + 1
        ));
    }
    if kind == Valley {
        check_fall(points)?;
    }
    // Ridges may branch and roads may meet, but water cannot cross itself, and an outline needs an inside.
    match crossing(&sides, is_closed).filter(|_| is_closed || kind == Valley) {
        Some([one, other]) => refuse(format!(
            "{noun} cannot cross itself, as it does after points {} and {}",
            one + 1,
            other + 1
        )),
        None => Ok(()),
    }
}

fn check_fall(points: &[ControlPoint]) -> Result<(), SceneError> {
    let fixed =
        Vec::from_iter((1..).zip(points).filter_map(|(number, point)| Some((number, point.altitude?))));
    match fixed.windows(2).find(|pair| pair[1].1 > pair[0].1) {
        Some(&[(upper, from), (lower, to)]) => Err(SceneError::NotApplicable(format!(
            "a valley falls from its head to its mouth, but would climb from {from} m at point {upper} to {to} m \
             at point {lower}"
        ))),
        _ => Ok(()),
    }
}

/// Two sides that touch, other than end to end.
fn crossing(sides: &[[Vec2; 2]], is_closed: bool) -> Option<[usize; 2]> {
    let straddles = |[from, to]: [Vec2; 2], ends: [Vec2; 2]| {
        let [one, other] = ends.map(|end| (to - from).as_dvec2().perp_dot((end - from).as_dvec2()));
        one * other <= 0.0
    };
    let overlap = |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| {
        a.min(b).cmple(c.max(d)).all() && c.min(d).cmple(a.max(b)).all()
    };
    let doubles_back =
        |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| (b - a).normalize().dot((d - c).normalize()) < -0.999_999;
    let mut pairs = (0..sides.len()).flat_map(|one| (one + 1..sides.len()).map(move |other| [one, other]));
    pairs.find(|&[one, other]| {
        let are_neighbours = other == one + 1 || (is_closed && other - one == sides.len() - 1);
        let [one, other] = [sides[one], sides[other]];
        match are_neighbours {
            true => doubles_back(one, other),
            false => overlap(one, other) && straddles(one, other) && straddles(other, one),
        }
    })
}
