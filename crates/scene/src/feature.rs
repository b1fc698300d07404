//! What the user draws on the main terrain: landforms, stamps, pads, roads, rivers, lakes, tracks and labels.
//!
//! Each is an object with points on the map and one group of parameters. Its altitudes are true ones.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::parameter::{ALTITUDE, ANY, BEARING, FRACTION, Parameter, SEED, versions_up_to, within};
use crate::{Colour, ObjectId, PictureFile};

/// The most features in a scene.
pub const MOST_FEATURES: usize = 1000;
/// The most points in a curve, and in the outline of a pad, whose every side is tested for each pixel on it.
pub const MOST_POINTS: usize = 500;
pub const MOST_PAD_POINTS: usize = 32;
/// A track builds nothing, so it may have more.
pub const MOST_TRACK_POINTS: usize = 2000;

pub(crate) const BREADTH: Parameter = within(0.1, 10_000_000.0).slider(50.0, 5000.0).logarithmic().unit("m");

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

parameters! {
    /// A river from its first point to its last, and on from there to a lake, the sea or the map's edge.
    pub struct River as "river" {
        /// Of its water. Beyond its last point it widens with its catchment.
        width: f32 = 12.0, within(0.5, 500.0).slider(2.0, 80.0).logarithmic().unit("m");
        /// How far it winds about its line, where the ground is flat.
        meanders: f32 = 0.5, FRACTION;
        /// Version of the rivers and lakes.
        algorithm: u32 = 1, versions_up_to(1);
    }
}

parameters! {
    /// A lake that fills the hollow at a place, or is dug there with a natural outline.
    pub struct Lake as "lake" {
        /// Of a lake that is dug. At 0 it fills the hollow there, and is dug only if there is none.
        radius: f32 = 0.0, within(0.0, 100_000.0).slider(0.0, 1500.0).unit("m");
        /// Lies as high as its basin will hold it. Setting the altitude turns it off.
        fitted: bool = true, ANY;
        /// That of its surface, unless it is fitted.
        altitude: f32 = 0.0, ALTITUDE;
        /// Version of the rivers and lakes.
        algorithm: u32 = 1, versions_up_to(1);
    }
}

impl Lake {
    /// Against the map's side, for one that is dug and was given none.
    pub const USUAL_RADIUS: f32 = 0.015;
}

parameters! {
    /// A line that is drawn over the picture, such as a walk. It leaves the land alone.
    pub struct Track as "track" {
        /// Its colour.
        colour: Colour = Colour(0xd8281c), ANY;
        /// Scales its width, which follows the size of the picture.
        weight: f32 = 1.0, within(0.1, 10.0).slider(0.4, 4.0).logarithmic();
    }
}

parameters! {
    /// Its name, written over the picture, with a leader line to its place.
    pub struct Label as "label" {
        /// Scales its letters, which follow the size of the picture.
        size: f32 = 1.0, within(0.2, 5.0).slider(0.5, 3.0).logarithmic();
        /// The colour of its letters and its line.
        colour: Colour = Colour(0x1e1a16), ANY;
        /// Writes the ground's altitude under its name.
        altitude: bool = false, ANY;
        /// Makes it the picture's title, at the top and with no line.
        title: bool = false, ANY;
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
    River(River),
    Lake(Lake),
    Track(Track),
    Label(Label),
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
            FeatureKind::Peak(_) | FeatureKind::Ridge(_) | FeatureKind::Valley(_) | FeatureKind::Stamp(_) => {
                true
            }
            _ => false,
        };
        is_form && self.is_in_effect()
    }

    /// Whether it is cut and filled into the finished land.
    pub fn is_earthwork(&self) -> bool {
        matches!(self.kind, FeatureKind::Pad(_) | FeatureKind::Road(_)) && self.is_in_effect()
    }

    /// Whether it is a river or a lake.
    pub fn is_water(&self) -> bool {
        matches!(self.kind, FeatureKind::River(_) | FeatureKind::Lake(_)) && self.is_in_effect()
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
